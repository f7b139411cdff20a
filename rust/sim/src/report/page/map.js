// Draws the horde from above. X runs right and Y down, so that a positive yaw turns clockwise, as in Unreal.

import { ABSENT, DORMANT, isActorless, isAttacking, MISSING } from "./colours.js";
import { figure, roundStep } from "./dom.js";

/**
 * @typedef {{ x_cm: number, y_cm: number, radius_cm: number }} Camera
 * @typedef {{ still: Still, player: number, camera: Camera, cull_cm: number, ground: Ground | null }} Shot
 */

const INK = {
  rings: "#2a3340",
  cull: "#4b5767",
  text: "#98a3b3",
  view: "#ffffff0f",
  player: "#ffffff",
  ground: "#0a0d12",
};
const TURN = 2 * Math.PI;
const OFF_SCREEN_ALPHA = 0.33;
const PICK_PX = 10;
const BODY_RADIUS_CM = 35;

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Camera} camera
 */
export function projection({ clientWidth, clientHeight }, { x_cm, y_cm, radius_cm }) {
  const scale = Math.min(clientWidth, clientHeight) / 2 / radius_cm;
  return {
    scale,
    x: (/** @type {number} */ at_cm) => clientWidth / 2 + (at_cm - x_cm) * scale,
    y: (/** @type {number} */ at_cm) => clientHeight / 2 + (at_cm - y_cm) * scale,
  };
}

/**
 * The number of the actor under the pointer, or -1.
 * @param {HTMLCanvasElement} canvas
 * @param {Shot} shot
 * @param {MouseEvent} event
 */
export function pickActor(canvas, { still, camera }, { offsetX, offsetY }) {
  const to = projection(canvas, camera);
  const misses = still.xs_cm.map((x_cm, at) => Math.hypot(to.x(x_cm) - offsetX, to.y(still.ys_cm[at]) - offsetY));
  return misses.indexOf(misses.reduce((least, miss) => Math.min(least, miss), PICK_PX));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Shot} shot
 * @param {Uint8Array} cells
 * @param {import("./colours.js").Colouring} colouring
 */
export function drawMap(canvas, shot, cells, colouring) {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  canvas.width = Math.round(canvas.clientWidth * devicePixelRatio);
  canvas.height = Math.round(canvas.clientHeight * devicePixelRatio);
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.font = `11px ${getComputedStyle(canvas).fontFamily}`;
  drawGround(pen, shot);
  const view = fieldOfView(canvas, shot);
  pen.fillStyle = INK.view;
  pen.fill(view);
  drawRings(pen, shot);
  pen.save();
  if (colouring.isDimOffScreen) {
    pen.globalAlpha = OFF_SCREEN_ALPHA;
    drawActors(pen, shot, cells, colouring);
    pen.globalAlpha = 1;
    pen.clip(view);
  }
  drawActors(pen, shot, cells, colouring);
  pen.restore();
  drawPlayers(pen, shot);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Shot} shot
 */
function fieldOfView(canvas, { still, player, camera }) {
  const [to, path] = [projection(canvas, camera), new Path2D()];
  for (const [x_cm, y_cm, yaw, fov] of still.players[player]?.viewers ?? []) {
    const [x, y] = [to.x(x_cm), to.y(y_cm)];
    const pastTheEdge = Math.hypot(x, y) + canvas.clientWidth + canvas.clientHeight;
    path.moveTo(x, y);
    path.arc(x, y, pastTheEdge, ((yaw - fov / 2) * TURN) / 360, ((yaw + fov / 2) * TURN) / 360);
    path.closePath();
  }
  return path;
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shot} shot
 */
function drawGround(pen, { ground, camera }) {
  if (!ground) return;
  const [to, { picture, corner_cm, pixel_cm }] = [projection(pen.canvas, camera), ground];
  const scale = pixel_cm * to.scale;
  pen.drawImage(picture, to.x(corner_cm[0]), to.y(corner_cm[1]), picture.width * scale, picture.height * scale);
}

/**
 * The chosen player's rings of distance and cull distance, and the scale.
 * @param {CanvasRenderingContext2D} pen
 * @param {Shot} shot
 */
function drawRings(pen, { still, player, camera, cull_cm }) {
  const to = projection(pen.canvas, camera);
  const step_cm = roundStep(camera.radius_cm / 4);
  const farthest_cm = cull_cm || 3 * camera.radius_cm;
  for (const [x_cm, y_cm] of still.players[player]?.viewers ?? []) {
    const [x, y] = [to.x(x_cm), to.y(y_cm)];
    const ring = (/** @type {number} */ radius_cm, /** @type {string} */ colour, /** @type {number[]} */ dashes) => {
      pen.strokeStyle = colour;
      pen.setLineDash(dashes);
      pen.beginPath();
      pen.arc(x, y, radius_cm * to.scale, 0, TURN);
      pen.stroke();
    };
    if (cull_cm < 20 * camera.radius_cm) ring(cull_cm, INK.cull, [4, 4]);
    for (let count = 1; count <= 12 && count * step_cm < farthest_cm; count++) ring(count * step_cm, INK.rings, []);
  }
  pen.setLineDash([]);
  const bottom = pen.canvas.clientHeight - 14;
  pen.fillStyle = INK.text;
  pen.fillRect(14, bottom, step_cm * to.scale, 2);
  pen.fillText(`${figure(step_cm / 100)} m`, 14, bottom - 6);
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shot} shot
 * @param {Uint8Array} cells
 * @param {import("./colours.js").Colouring} colouring
 */
function drawActors(pen, { still, camera }, cells, { shades, shadeOf }) {
  const to = projection(pen.canvas, camera);
  const drawSome = (/** @type {boolean} */ areRecords, /** @type {number} */ radius, isOutlined = false) => {
    // The shades that matter most come last, and so on top.
    const layers = new Map([ABSENT, DORMANT, ...shades, MISSING].map((shade) => [shade, new Path2D()]));
    cells.forEach((cell, at) => {
      if (isActorless(still.traits[at]) !== areRecords) return;
      const [x, y] = [to.x(still.xs_cm[at]), to.y(still.ys_cm[at])];
      const layer = layers.get(shadeOf(cell, still.traits[at]));
      if (isAttacking(still.traits[at])) {
        layer?.rect(x - radius, y - radius, 2 * radius, 2 * radius);
      } else {
        layer?.moveTo(x + radius, y);
        layer?.arc(x, y, radius, 0, TURN);
      }
    });
    for (const [{ colour, isRing }, layer] of layers) {
      [pen.fillStyle, pen.strokeStyle] = [colour, isRing ? colour : INK.player];
      if (!isRing) pen.fill(layer);
      if (isRing || isOutlined) pen.stroke(layer);
    }
  };
  const radius = Math.min(7, BODY_RADIUS_CM * to.scale);
  drawSome(true, Math.max(1.3, radius));
  drawSome(false, Math.max(2.3, radius), still.traits.some(isActorless));
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Shot} shot
 */
function drawPlayers(pen, { still, player, camera }) {
  const to = projection(pen.canvas, camera);
  const drawViewers = (/** @type {Player} */ { viewers }, /** @type {number} */ size, /** @type {string} */ colour) => {
    for (const [x_cm, y_cm, yaw] of viewers) {
      pen.save();
      pen.translate(to.x(x_cm), to.y(y_cm));
      pen.rotate((yaw * TURN) / 360);
      const arrow = new Path2D(`M${size} 0L${-size} ${0.8 * size}L${-size / 2} 0L${-size} ${-0.8 * size}Z`);
      [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [colour, INK.ground, 3];
      pen.stroke(arrow);
      pen.fill(arrow);
      pen.restore();
    }
  };
  for (const other of still.players) drawViewers(other, 4, INK.text);
  if (player >= 0) drawViewers(still.players[player], 7, INK.player);
}
