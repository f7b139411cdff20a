// The heading, the notices and the table of policies.

import { colourOf, counted, figure, find, html, swatch } from "./dom.js";

/** @type {{ title: string, unit: string, decimals: number, value: (figures: Figures) => number }[]} */
const COLUMNS = [
  { title: "Sends", unit: "a second, per player", decimals: 0, value: (it) => it.sends_per_second_per_connection },
  { title: "Error shown", unit: "px, 99.9th percentile", decimals: 1, value: (it) => it.shown_error_px_p999 },
  { title: "Engine time", unit: "ms a frame, modelled", decimals: 2, value: (it) => it.modelled_engine_ms_per_frame },
  {
    title: "Bandwidth",
    unit: "KB/s per player, in all",
    decimals: 1,
    value: (it) => it.bytes_per_second_per_connection / 1000,
  },
  { title: "Longest gap", unit: "s without an update", decimals: 2, value: (it) => it.longest_gap_s },
];

/** @type {Record<string, string>} */
const BASELINES = {
  "unreal-dsf": "unreal-dsf models Unreal's DynamicSpatialFrequency node.",
  unmanaged: "unmanaged sends every zombie in every frame that it can.",
};

/** @param {Data} data */
export function showSummary({ outcome, network, ini }) {
  document.title = `${outcome.source} · Zombie Optimize`;
  find("#source", HTMLElement).textContent = outcome.source;
  find("#ini", HTMLElement).textContent = ini.includes("\n") ? ini : `${ini}\n; Every setting has its default.`;
  const facts = [
    counted(outcome.actors, "actor"),
    counted(outcome.connections, "connection"),
    `${counted(outcome.frames, "frame")} at ${figure(outcome.tick_rate_hz)} Hz`,
    outcome.link_bytes_per_second && `${figure(outcome.link_bytes_per_second / 1000)} KB/s links`,
    outcome.uplink_bytes_per_second && `${figure(outcome.uplink_bytes_per_second / 1000)} KB/s uplink`,
    network.loss_percent > 0 && `${figure(network.loss_percent)} % loss`,
    network.latency_ms > 0 && `${figure(network.latency_ms)} ms each way`,
  ];
  find("#facts", HTMLElement).append(...facts.flatMap((fact) => (fact ? html("li", {}, fact) : [])));
  find("#notices", HTMLElement).append(...notices(outcome));
  showPolicies(outcome);
}

/** @param {Figures} figures */
function wait({ name, longest_wait_for_horde_s: wait_s, horde_whole_at_s: at_s }) {
  return at_s === null
    ? `Under ${name}, a player had lacked part of the horde for ${figure(wait_s)} s by the end.`
    : `Under ${name}, the horde was whole at ${figure(at_s)} s, after a wait of ${figure(wait_s)} s.`;
}

/** @param {Outcome} outcome */
function notices({ recording, scored_frames, connections, policies: all }) {
  const policies = all.filter((policy) => !policy.same_as);
  const difference = recording?.first_difference;
  const faults = [
    difference &&
      !recording.is_other_version &&
      `The replay is not exact: it differs from the game from frame ${difference.frame}, for ${difference.connection}.`,
    recording?.is_cut_short && "The recording was cut short, as by a crash. This is all that it holds.",
    connections === 0 && "There was no viewer, so nothing was sent.",
    scored_frames === 0 && "The figures leave out the first second, and the run was no longer than that.",
    ...policies.map(
      ({ name, ghosts }) =>
        ghosts > 0 && `Under ${name}, clients kept actors ${counted(ghosts, "actor-frame")} too long.`,
    ),
  ];
  const shown = faults.flatMap((text) => (text ? html("p", { class: "notice bad" }, text) : []));
  const waits = policies.filter((policy) => policy.longest_wait_for_horde_s > 0).map(wait);
  const notes = [recording && verdict(recording), waits.join(" ")];
  return [...notes.flatMap((text) => (text ? html("p", { class: "notice" }, text) : [])), ...shown];
}

/** @param {Replayed} recording */
function verdict(recording) {
  const report = `The engine reported ${figure(recording.measured_bytes_per_second_per_connection / 1000)} KB/s per player, and dropped ${counted(recording.dropped_sends, "send")}.`;
  if (!recording.first_difference) return `The replay chose exactly the game's sends. ${report}`;
  if (!recording.is_other_version) return report;
  return `Version ${recording.version} made this recording, and the replay decides again by today's rules. ${report}`;
}

/** @param {Outcome} outcome */
function showPolicies({ policies: all, modelled_engine_cost: cost }) {
  const policies = all.filter((policy) => !policy.same_as);
  const titles = COLUMNS.map(({ title, unit }) => html("th", { scope: "col" }, title, html("small", {}, unit)));
  const rows = policies.map((policy) => {
    const cells = COLUMNS.map(({ value, decimals }) => {
      const share = (100 * value(policy)) / Math.max(...policies.map(value), Number.MIN_VALUE);
      const text = value(policy).toLocaleString("en-US", {
        minimumFractionDigits: decimals,
        maximumFractionDigits: decimals,
      });
      const bar = html("span", { class: "bar", style: `--share: ${share}%` });
      return html("td", {}, html("div", { class: "measure" }, html("span", {}, text), bar));
    });
    const name = html(
      "th",
      { scope: "row" },
      swatch(colourOf(policy)),
      policy.name,
      html("small", {}, policy.baseline ? "baseline" : ""),
    );
    return html("tr", { style: `--colour: ${colourOf(policy)}` }, name, ...cells);
  });
  const head = html("thead", {}, html("tr", {}, html("th", { scope: "col" }, "Policy"), ...titles));
  find("#policies", HTMLElement).append(head, html("tbody", {}, ...rows));
  find("#policies-note", HTMLElement).textContent = [
    "Lower is better. Error is how far out of place a client shows an actor, on a screen 1,920 wide.",
    `Modelled: ${cost.us_per_send} µs and ${cost.bytes_per_send} bytes a send, and ${cost.bytes_per_spawn} bytes a spawn.`,
    ...all.flatMap(({ name, same_as }) => (same_as ? `${name} sent exactly what ${same_as} did.` : [])),
    ...policies.flatMap(({ name, stream_updates_per_second_per_connection: updates }) =>
      updates
        ? `${name} also streams ${figure(updates)} updates a second, whose real bytes count in its bandwidth.`
        : [],
    ),
    ...policies.flatMap(({ name, most_records: records, most_records_with_actors: actors = 0 }) =>
      records ? `${name} has up to ${counted(records, "record")}, and actors for at most ${figure(actors)}.` : [],
    ),
    ...policies.flatMap(({ name }) => BASELINES[name] ?? []),
  ].join(" ");
}
