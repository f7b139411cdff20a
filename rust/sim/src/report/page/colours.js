// What an actor's bytes in a still mean, and the three ways of colouring it.

/**
 * @typedef {{ label: string, colour: string, isRing?: boolean }} Shade
 * @typedef {{ title: string, shades: Shade[], isDimOffScreen?: boolean,
 *   shadeOf: (cell: number, traits: number) => Shade }} Colouring
 */

const CELL = { absent: 0, missing: 1, dormant: 2, firstError: 3 };
const [LOD_BITS, ATTACKING, ACTORLESS] = [7, 8, 16];

/** @type {Shade} */
export const ABSENT = { label: "not on this client", colour: "#333c49" };
/** @type {Shade} */
export const MISSING = { label: "waiting to enter", colour: "#ff5c8a", isRing: true };
/** @type {Shade} */
export const DORMANT = { label: "dormant", colour: "#8791a0" };

// Both ramps grow lighter or warmer at each step, so that they can be read without telling red from green.
const ERROR_RAMP = ["#3a80c8", "#6cc4ec", "#f4e87c", "#ffb14e", "#ff7043", "#ff3355"];
const RATE_RAMP = ["#5b4bb5", "#3f7fd0", "#2fb0b8", "#58d07c", "#b9e34b", "#fff26b"];

/**
 * @param {number[]} edges
 * @param {string} unit
 * @param {string[]} ramp
 * @returns {Shade[]}
 */
function bands(edges, unit, ramp) {
  const labels = edges.map((edge, at) => (at === 0 ? `< ${edge}` : `${edges[at - 1]}–${edge}`));
  return [...labels, `≥ ${edges.at(-1)}`].map((label, at) => ({ label: `${label} ${unit}`, colour: ramp[at] }));
}

/** @param {number} traits */
export function isAttacking(traits) {
  return (traits & ATTACKING) !== 0;
}

/** @param {number} traits */
export function isActorless(traits) {
  return (traits & ACTORLESS) !== 0;
}

/** @param {number} cell */
export function isOnClient(cell) {
  return (cell & 15) >= CELL.dormant;
}

/**
 * @param {Reel} reel
 * @returns {Colouring[]}
 */
export function makeColourings({ error_edges_px, rate_edges_hz }) {
  const errors = bands(error_edges_px, "px", ERROR_RAMP);
  const rates = bands(rate_edges_hz, "Hz", RATE_RAMP);
  const lodNames = ["LOD 0", "LOD 1", "LOD 2", "LOD 3", "invisible"];
  const lods = lodNames.map((label, at) => ({ label, colour: RATE_RAMP[[5, 3, 2, 1, 0][at]] }));
  lods.push({ label: "no LOD", colour: DORMANT.colour });
  const unsent = (/** @type {number} */ cell) => [ABSENT, MISSING, DORMANT].at(cell & 15);
  return [
    {
      title: "Error",
      shades: errors,
      isDimOffScreen: true,
      shadeOf: (cell) => unsent(cell) ?? errors[(cell & 15) - CELL.firstError],
    },
    { title: "Send rate", shades: rates, shadeOf: (cell) => unsent(cell) ?? rates[cell >> 4] },
    { title: "LOD", shades: lods, shadeOf: (_, traits) => lods[traits & LOD_BITS] },
  ];
}
