// Fills the page from its data.

import { showCharts } from "./charts.js";
import { counted, find } from "./dom.js";
import { unpackGround, unpackStills } from "./film.js";
import { MapPlayer } from "./player.js";
import { showSummary } from "./summary.js";

/**
 * @param {Data} data
 * @param {Still[]} stills
 */
function mapNote({ outcome, plan }, stills) {
  const stride = stills.length > 1 ? stills[1].frame - stills[0].frame : 1;
  const omitted = Math.max(...stills.map((still) => still.omitted));
  const players = Math.max(...stills.map((still) => still.players.length));
  const sentences = [
    "Drag to pan, Ctrl and the wheel to zoom, and point at an actor for its name.",
    "The wedge is the player's view, outside which errors are dimmed.",
    "The dashed ring is the default cull distance, and a square is an attacker.",
    plan && "The lighter area is the ground.",
    stride > 1 && `The map has one frame in ${stride}; --map-frames shows part of a run in more detail.`,
    omitted > 0 && `It leaves out up to ${counted(omitted, "actor")}.`,
    players < outcome.connections && `It has ${players} of the connections.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Data} data */
async function showReport(data) {
  showSummary(data);
  const stills = await unpackStills(data.reel);
  const map = new MapPlayer(data, stills, data.plan && (await unpackGround(data.plan)));
  find("#map-note", HTMLElement).textContent = mapNote(data, stills);
  showCharts(data, (time_s) => {
    map.seek(time_s);
    find("#horde", HTMLElement).scrollIntoView({ behavior: "smooth", block: "nearest" });
  });
}

await showReport(JSON.parse(find("#data", HTMLScriptElement).text));
