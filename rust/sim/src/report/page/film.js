// Unpacks the ground and the stills, and finds where things are between two stills.

/** Farther apart than this, stills are shown as they are, since a straight line between them would be invented. */
const LONGEST_GLIDE_S = 1.1;
/** Anything faster has teleported, or is another actor with the same name. */
const FASTEST_GLIDE_CM_S = 3000;
const GROUND_RGBA = [26, 33, 43, 255];

/** @param {string} base64 */
async function unpack(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/**
 * @param {Plan} plan
 * @returns {Promise<Ground>}
 */
export async function unpackGround(plan) {
  const pixels = await unpack(plan.base64);
  const colours = new Uint8ClampedArray(4 * pixels.length).map((_, at) => pixels[at >> 2] * GROUND_RGBA[at & 3]);
  return { ...plan, picture: await createImageBitmap(new ImageData(colours, plan.width)) };
}

/**
 * @param {Reel} reel
 * @returns {Promise<Still[]>}
 */
export function unpackStills({ stills, step_cm }) {
  return Promise.all(
    stills.map(async ({ frame, time_s, base64 }) => {
      const bytes = await unpack(base64);
      const start = 4 + new DataView(bytes.buffer).getUint32(0, true);
      /** @type {Pick<Still, "names" | "players" | "omitted">} */
      const caption = JSON.parse(new TextDecoder().decode(bytes.subarray(4, start)));
      const count = caption.names.length;
      const column = (/** @type {number} */ number) =>
        bytes.subarray(start + number * count, start + (number + 1) * count);
      const coordinates = (/** @type {number} */ first) => {
        const [a, b, c, d] = [0, 1, 2, 3].map((byte) => column(first + byte));
        return new Float64Array(count).map((_, at) => step_cm * (a[at] | (b[at] << 8) | (c[at] << 16) | (d[at] << 24)));
      };
      const cells = bytes.subarray(start + 9 * count);
      return { ...caption, frame, time_s, xs_cm: coordinates(0), ys_cm: coordinates(4), traits: column(8), cells };
    }),
  );
}

/**
 * What one player's client has of each actor under one contender. A player who is not there has nothing.
 * @param {Still} still
 * @param {number} contender
 * @param {number} player
 */
export function cellsOf({ cells, names, players }, contender, player) {
  const start = (contender * players.length + player) * names.length;
  return player < 0 ? new Uint8Array(names.length) : cells.subarray(start, start + names.length);
}

/**
 * The number of the last still at or before a time.
 * @param {Still[]} stills
 * @param {number} time_s
 */
export function stillAt(stills, time_s) {
  return Math.max(
    0,
    stills.findLastIndex((still) => still.time_s <= time_s),
  );
}

/**
 * The still at a time, with its actors and viewers moved on toward the next.
 * @param {Still[]} stills
 * @param {number} time_s
 * @returns {Still}
 */
export function glide(stills, time_s) {
  const number = stillAt(stills, time_s);
  const [still, next] = [stills[number], stills.at(number + 1)];
  if (!next || time_s <= still.time_s || next.time_s - still.time_s > LONGEST_GLIDE_S) return still;
  const gap_s = next.time_s - still.time_s;
  const share = (time_s - still.time_s) / gap_s;
  const between = (/** @type {number} */ from, /** @type {number | undefined} */ to) =>
    to === undefined || Math.abs(to - from) > FASTEST_GLIDE_CM_S * gap_s ? from : from + (to - from) * share;

  const places = new Map(next.names.map((name, at) => [name, at]));
  const moved = (/** @type {"xs_cm" | "ys_cm"} */ column) =>
    still[column].map((from, at) => between(from, next[column][places.get(still.names[at]) ?? -1]));
  const players = still.players.map(({ name, viewers }) => {
    const later = next.players.find((player) => player.name === name)?.viewers ?? [];
    const turned = viewers.map(([x, y, yaw, fov], seat) => {
      const [nextX, nextY, nextYaw] = later[seat] ?? [x, y, yaw];
      const turn = ((nextYaw - yaw + 540) % 360) - 180;
      return /** @type {View} */ ([between(x, nextX), between(y, nextY), yaw + turn * share, fov]);
    });
    return { name, viewers: turned };
  });
  return { ...still, xs_cm: moved("xs_cm"), ys_cm: moved("ys_cm"), players };
}
