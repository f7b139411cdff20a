// The charts, and the switches for the policies in them.

import { colourOf, figure, find, hideTip, html, roundStep, showTip, svg, swatch } from "./dom.js";

/**
 * @typedef {{ title: string, unit: string, curve: keyof Curves, value: (point: Point) => number | null }} Chart
 * @typedef {{ policy: Figures, curves: Curves }} Series
 */

const PLOT = { width: 400, height: 200, left: 46, right: 388, top: 10, bottom: 176 };

/** @param {Point} point */
const kilobytes = (point) => point.bytes_per_second / 1000;

/** @type {Chart[]} */
const CHARTS = [
  { title: "Sends", unit: "a second, per player", curve: "over_time", value: (it) => it.sends_per_second },
  { title: "Bandwidth", unit: "KB/s per player, in all", curve: "over_time", value: kilobytes },
  { title: "Error shown", unit: "px, 99th percentile", curve: "over_time", value: (it) => it.error_px },
  {
    title: "Updates by distance",
    unit: "a second for one actor, sent or streamed",
    curve: "by_distance",
    value: (it) => it.sends_per_second,
  },
  {
    title: "Bandwidth by distance",
    unit: "KB/s per player in each band",
    curve: "by_distance",
    value: kilobytes,
  },
  {
    title: "Error by distance",
    unit: "px on screen, 99th percentile",
    curve: "by_distance",
    value: (it) => it.error_px,
  },
];

/** @type {Chart} */
const MISSING_CHART = {
  title: "Waiting to enter",
  unit: "actors, per player",
  curve: "over_time",
  value: (it) => it.missing,
};

/**
 * @param {Data} data
 * @param {(time_s: number) => void} seek
 */
export function showCharts({ outcome, curves }, seek) {
  const isAnyMissing = outcome.policies.some((policy) => policy.missing > 0);
  const charts = isAnyMissing ? [...CHARTS, MISSING_CHART] : CHARTS;
  const all = outcome.policies.flatMap((policy, index) => {
    if (policy.same_as) return [];
    const box = html("input", { type: "checkbox" });
    // It would flatten every other line.
    box.checked = policy.name !== "unmanaged" || outcome.policies.length === 1;
    find("#series", HTMLElement).append(html("label", { style: `--colour: ${colourOf(policy)}` }, box, policy.name));
    return { policy, curves: curves[index], box };
  });
  const draw = () => {
    const shown = all.filter(({ box }) => box.checked);
    find("#charts", HTMLElement).replaceChildren(...charts.map((chart) => chartCard(chart, shown, seek)));
  };
  find("#series", HTMLElement).addEventListener("change", draw);
  draw();
}

/**
 * An axis from zero.
 * @param {number} most
 * @param {[number, number]} ends
 * @param {boolean} endsOnTick
 */
function axis(most, [start, end], endsOnTick) {
  const step = roundStep((most || 1) / 5);
  const span = endsOnTick || most === 0 ? Math.ceil((most || 1) / step) * step : most;
  return {
    ticks: Array.from({ length: Math.floor(span / step + 1e-9) + 1 }, (_, index) => index * step),
    place: (/** @type {number} */ value) => start + (value / span) * (end - start),
  };
}

/**
 * @param {Chart} chart
 * @param {Series[]} shown
 * @param {(time_s: number) => void} seek
 */
function chartCard({ title, unit, curve, value }, shown, seek) {
  const points = shown.flatMap(({ curves }) => curves[curve]);
  const across = axis(Math.max(0, ...points.map((point) => point.at)), [PLOT.left, PLOT.right], false);
  const up = axis(Math.max(0, ...points.map((point) => value(point) ?? 0)), [PLOT.bottom, PLOT.top], true);
  const label = (/** @type {number} */ at) => `${figure(at)} ${curve === "over_time" ? "s" : "m"}`;

  const plot = svg("svg", {
    viewBox: `0 0 ${PLOT.width} ${PLOT.height}`,
    role: "img",
    "aria-label": `${title}, ${unit}`,
  });
  for (const tick of up.ticks) {
    const y = up.place(tick);
    plot.append(svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y, y2: y }));
    plot.append(svg("text", { x: PLOT.left - 6, y: y + 4, "text-anchor": "end" }, figure(tick)));
  }
  for (const tick of across.ticks) {
    plot.append(svg("text", { x: across.place(tick), y: PLOT.bottom + 17, "text-anchor": "middle" }, label(tick)));
  }
  for (const { policy, curves } of shown) {
    const steps = curves[curve].map((point, index, line) => {
      const height = value(point);
      const isJoined = index > 0 && value(line[index - 1]) !== null;
      // The step of no length makes a point that stands alone show as a dot.
      return height === null
        ? ""
        : `${isJoined ? "L" : "M"}${across.place(point.at).toFixed(1)} ${up.place(height).toFixed(1)}h0`;
    });
    plot.append(svg("path", { d: steps.join(""), stroke: colourOf(policy) }));
  }

  const cursor = svg("line", { class: "cursor", y1: PLOT.top, y2: PLOT.bottom });
  const nearestAt = (/** @type {MouseEvent} */ event) => {
    const bounds = plot.getBoundingClientRect();
    const x = ((event.clientX - bounds.left) / bounds.width) * PLOT.width;
    const miss = (/** @type {Point} */ point) => Math.abs(across.place(point.at) - x);
    return points.reduce((best, point) => (miss(point) < miss(best) ? point : best)).at;
  };
  if (points.length > 0) {
    plot.addEventListener("pointermove", (event) => {
      const at = nearestAt(event);
      for (const end of ["x1", "x2"]) cursor.setAttribute(end, String(across.place(at)));
      plot.append(cursor);
      const lines = shown.map(({ policy, curves }) => {
        const [height] = curves[curve].filter((point) => point.at === at).map(value);
        return [swatch(colourOf(policy)), `${policy.name}: ${typeof height === "number" ? figure(height) : "none"}`];
      });
      showTip(event, label(at), lines);
    });
    plot.addEventListener("pointerleave", () => {
      cursor.remove();
      hideTip();
    });
    if (curve === "over_time") plot.addEventListener("click", (event) => seek(nearestAt(event)));
  }
  return html("div", { class: "card" }, html("h3", {}, title, html("small", {}, unit)), plot);
}
