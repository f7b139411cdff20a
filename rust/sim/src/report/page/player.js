// The map's controls: who, when, and from how far.

import { ABSENT, isActorless, isAttacking, isOnClient, MISSING, makeColourings } from "./colours.js";
import { counted, figure, find, hideTip, html, showTip, swatch } from "./dom.js";
import { cellsOf, glide, stillAt } from "./film.js";
import { drawMap, pickActor, projection } from "./map.js";

const ZOOM_STEP = 1.5;
const [NEAREST_CM, FARTHEST_CM] = [300, 1e9];
/** Stills that are far apart play at this pace, not in real time. */
const LEAST_STILLS_PER_S = 2;

export class MapPlayer {
  #data;
  #stills;
  #ground;
  #colourings;
  #colouring;
  #hasRecords;
  #time_s;
  #radius_cm = 0;
  #pan_cm = [0, 0];
  /** The last place of the chosen player, where the camera stays while they are away. */
  #centre_cm = [0, 0];
  #animation = 0;
  #players = find("#player", HTMLSelectElement);
  #scrub = find("#scrub", HTMLInputElement);
  #playButton = find("#play", HTMLButtonElement);
  #panes = [...document.querySelectorAll("figure")].map((pane) => ({
    canvas: find("canvas", HTMLCanvasElement, pane),
    policy: find("select", HTMLSelectElement, pane),
    caption: find("span", HTMLElement, pane),
  }));

  /**
   * @param {Data} data
   * @param {Still[]} stills
   * @param {Ground | null} ground
   */
  constructor(data, stills, ground) {
    this.#data = data;
    this.#stills = stills;
    this.#ground = ground;
    this.#colourings = makeColourings(data.reel);
    this.#colouring = this.#colourings[0];
    this.#hasRecords = stills.some((still) => still.traits.some(isActorless));
    // In the very first frames everything has just been sent, and there is no error to see.
    this.#time_s = stills[stillAt(stills, 2)].time_s;
    this.#fillControls();
    this.#listenToControls();
    for (const { canvas } of this.#panes) this.#listenToPointer(canvas);
    this.#showKey();
    this.#resetView();
    new ResizeObserver(() => this.#draw()).observe(this.#panes[0].canvas);
  }

  /** @param {number} time_s */
  seek(time_s) {
    this.#pause();
    this.#time_s = this.#stills[stillAt(this.#stills, time_s)].time_s;
    this.#draw();
  }

  #fillControls() {
    const { outcome, followed } = this.#data;
    const names = new Set(this.#stills.flatMap((still) => still.players.map((player) => player.name)));
    const ordered = [...names].sort((a, b) => a.localeCompare(b, "en", { numeric: true }));
    this.#players.append(...ordered.map((name) => new Option(name, name)));
    this.#scrub.max = String(this.#stills.length - 1);

    const distinct = outcome.policies.flatMap((policy, index) => (policy.same_as ? [] : index));
    const rival = distinct.find((index) => index !== followed);
    if (rival === undefined) this.#panes.pop()?.canvas.closest("figure")?.remove();
    this.#panes.forEach(({ policy }, side) => {
      policy.append(...distinct.map((index) => new Option(outcome.policies[index].name, String(index))));
      policy.value = String(side === 0 ? followed : rival);
    });
    for (const colouring of this.#colourings) {
      const button = html("input", { type: "radio", name: "colouring" });
      button.checked = colouring === this.#colouring;
      button.addEventListener("change", () => {
        this.#colouring = colouring;
        this.#showKey();
        this.#draw();
      });
      find("#colourings", HTMLElement).append(html("label", {}, button, colouring.title));
    }
  }

  #listenToControls() {
    this.#playButton.addEventListener("click", () => (this.#animation ? this.seek(this.#time_s) : this.#play()));
    this.#scrub.addEventListener("input", () => this.seek(this.#stills[this.#scrub.valueAsNumber].time_s));
    find("#zoom-in", HTMLElement).addEventListener("click", () => this.#zoom(1 / ZOOM_STEP));
    find("#zoom-out", HTMLElement).addEventListener("click", () => this.#zoom(ZOOM_STEP));
    find("#recentre", HTMLElement).addEventListener("click", () => this.#resetView());
    for (const select of [this.#players, ...this.#panes.map((pane) => pane.policy)]) {
      select.addEventListener("change", () => this.#draw());
    }
  }

  /** @param {HTMLCanvasElement} canvas */
  #listenToPointer(canvas) {
    canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
    canvas.addEventListener("pointerleave", hideTip);
    canvas.addEventListener("pointermove", (event) => {
      hideTip();
      if (!canvas.hasPointerCapture(event.pointerId)) return this.#describe(canvas, event);
      const { scale } = projection(canvas, this.#shot().camera);
      this.#pan_cm = [this.#pan_cm[0] - event.movementX / scale, this.#pan_cm[1] - event.movementY / scale];
      this.#draw();
    });
    // A plain wheel still scrolls the page. A pinch on a touchpad arrives with Ctrl.
    canvas.addEventListener("wheel", (event) => {
      if (!event.ctrlKey && !event.metaKey) return;
      event.preventDefault();
      this.#zoom(ZOOM_STEP ** Math.max(-1, Math.min(1, event.deltaY / 100)));
    });
  }

  #play() {
    const [start_s, end_s] = [this.#stills[0].time_s, this.#stills[this.#stills.length - 1].time_s];
    const pace = Math.max(1, (LEAST_STILLS_PER_S * (end_s - start_s)) / this.#stills.length);
    let last_ms = performance.now();
    const step = () => {
      const speed = pace * Number(find("#speed", HTMLSelectElement).value);
      const now_ms = performance.now();
      this.#time_s = Math.min(end_s, this.#time_s + (speed * (now_ms - last_ms)) / 1000);
      last_ms = now_ms;
      this.#draw();
      if (this.#time_s < end_s) this.#animation = requestAnimationFrame(step);
      else this.#pause();
    };
    if (this.#time_s >= end_s) this.#time_s = start_s;
    this.#playButton.textContent = "Pause";
    step();
  }

  #pause() {
    cancelAnimationFrame(this.#animation);
    this.#animation = 0;
    this.#playButton.textContent = "Play";
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.#radius_cm = Math.max(NEAREST_CM, Math.min(FARTHEST_CM, this.#radius_cm * factor));
    this.#draw();
  }

  /** Fits the nearer two thirds of the actors that the player has. */
  #resetView() {
    this.#pan_cm = [0, 0];
    const { still, player, camera } = this.#shot();
    const cells = cellsOf(still, this.#data.followed, player);
    const distances_cm = still.xs_cm.map((x_cm, at) => Math.hypot(x_cm - camera.x_cm, still.ys_cm[at] - camera.y_cm));
    const held_cm = distances_cm.filter((_, at) => isOnClient(cells[at])).sort();
    this.#radius_cm = held_cm[Math.floor((2 / 3) * held_cm.length)] ?? this.#data.cull_distance_cm;
    this.#zoom(1.1);
  }

  /** @returns {import("./map.js").Shot} */
  #shot() {
    const still = glide(this.#stills, this.#time_s);
    const player = still.players.findIndex(({ name }) => name === this.#players.value);
    this.#centre_cm = still.players[player]?.viewers[0] ?? this.#centre_cm;
    const [x_cm, y_cm] = this.#pan_cm.map((pan_cm, axis) => this.#centre_cm[axis] + pan_cm);
    const camera = { x_cm, y_cm, radius_cm: this.#radius_cm };
    return { still, player, camera, cull_cm: this.#data.cull_distance_cm, ground: this.#ground };
  }

  #showKey() {
    const isAnyMissing = this.#data.outcome.policies.some((policy) => policy.missing > 0);
    const others = this.#colouring.title === "LOD" ? [] : isAnyMissing ? [ABSENT, MISSING] : [ABSENT];
    const entries = [...this.#colouring.shades, ...others].map((it) =>
      html("li", {}, swatch(it.colour, it.isRing), it.label),
    );
    if (this.#colouring.isDimOffScreen) entries.push(html("li", {}, "dimmed: off screen"));
    if (this.#hasRecords) entries.push(html("li", {}, "outlined: has an actor"));
    find("#key", HTMLElement).replaceChildren(...entries);
  }

  #draw() {
    const shot = this.#shot();
    for (const { canvas, policy, caption } of this.#panes) {
      const cells = cellsOf(shot.still, Number(policy.value), shot.player);
      drawMap(canvas, shot, cells, this.#colouring);
      const count = cells.filter(isOnClient).length;
      const held = `${this.#hasRecords ? figure(count) : counted(count, "actor")} on this client`;
      caption.textContent = shot.player < 0 ? "not connected" : held;
    }
    this.#scrub.value = String(stillAt(this.#stills, this.#time_s));
    find("#clock", HTMLElement).textContent = `frame ${shot.still.frame} · ${this.#time_s.toFixed(1)} s`;
  }

  /**
   * Shows the actor under the pointer, under the policies of both panes.
   * @param {HTMLCanvasElement} canvas
   * @param {MouseEvent} event
   */
  #describe(canvas, event) {
    const shot = this.#shot();
    const [{ still, player }, at] = [shot, pickActor(canvas, shot, event)];
    if (at < 0) return;
    const [error, rate, lod] = this.#colourings;
    const distances_cm = (still.players[player]?.viewers ?? []).map(([x, y]) =>
      Math.hypot(still.xs_cm[at] - x, still.ys_cm[at] - y),
    );
    const facts = [
      distances_cm.length > 0 && `${figure(Math.round(Math.min(...distances_cm) / 10) / 10)} m away`,
      isActorless(still.traits[at]) ? "no actor" : lod.shadeOf(0, still.traits[at]).label,
      isAttacking(still.traits[at]) && "attacking",
    ];
    const lines = this.#panes.map(({ policy }) => {
      const cell = cellsOf(still, Number(policy.value), player)[at];
      const labels = new Set([rate, error].map(({ shadeOf }) => shadeOf(cell, 0).label));
      const { colour, isRing } = this.#colouring.shadeOf(cell, still.traits[at]);
      return [swatch(colour, isRing), `${policy.selectedOptions[0].text}: ${[...labels].join(", ")}`];
    });
    showTip(event, still.names[at], [[facts.filter(Boolean).join(", ")], ...lines]);
  }
}
