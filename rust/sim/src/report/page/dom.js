// Making elements, the tooltip, and numbers. Text only ever goes in as text nodes.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [parent]
 * @returns {T}
 */
export function find(selector, type, parent = document) {
  const found = parent.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`The page has no ${selector}.`);
  return found;
}

/**
 * @template {Element} T
 * @param {T} made
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function html(tag, attributes, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} colour */
export function swatch(colour, isRing = false) {
  return html("span", { class: isRing ? "swatch ring" : "swatch", style: `--colour: ${colour}` });
}

const tip = find("#tip", HTMLElement);

/**
 * @param {MouseEvent} event
 * @param {string} title
 * @param {(Node | string)[][]} lines
 */
export function showTip(event, title, lines) {
  const gap = 14;
  tip.replaceChildren(html("strong", {}, title), ...lines.map((line) => html("div", {}, ...line)));
  tip.hidden = false;
  const place = (/** @type {number} */ at, /** @type {number} */ size, /** @type {number} */ room) =>
    `${at + gap + size < room ? at + gap : Math.max(0, at - gap - size)}px`;
  tip.style.left = place(event.clientX, tip.offsetWidth, document.documentElement.clientWidth);
  tip.style.top = place(event.clientY, tip.offsetHeight, innerHeight);
}

export function hideTip() {
  tip.hidden = true;
}

/**
 * Three significant digits, but never fewer than the whole number has.
 * @param {number} value
 */
export function figure(value) {
  return value.toLocaleString("en-US", { maximumFractionDigits: value >= 100 ? 0 : value >= 10 ? 1 : 2 });
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * The least of 1, 2, 5, 10, 20 and so on that is at least `value`.
 * @param {number} value
 */
export function roundStep(value) {
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((multiple) => multiple * power >= value) ?? 10);
}

/** @type {Record<string, string>} */
const POLICY_COLOURS = { recorded: "#f2f4f8", adaptive: "#7ddc8b", graded: "#62aaff", "unreal-dsf": "#ffb454" };

/** @param {Figures} policy */
export function colourOf(policy) {
  return POLICY_COLOURS[policy.name] ?? "#b79bf0";
}
