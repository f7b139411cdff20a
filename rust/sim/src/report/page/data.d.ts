// What `zopt` puts in the page: `Data` in ../mod.rs.

interface Figures {
  name: string;
  baseline: boolean;
  same_as: string | null;
  sends_per_second_per_connection: number;
  bytes_per_second_per_connection: number;
  shown_error_px_p999: number;
  longest_wait_for_horde_s: number;
  horde_whole_at_s: number | null;
  longest_gap_s: number;
  missing: number;
  ghosts: number;
  stream_updates_per_second_per_connection?: number;
  modelled_engine_ms_per_frame: number;
  most_records?: number;
  most_records_with_actors?: number;
}

interface Replayed {
  version: string;
  is_other_version: boolean;
  first_difference: { frame: number; connection: string } | null;
  is_cut_short: boolean;
  dropped_sends: number;
  measured_bytes_per_second_per_connection: number;
}

interface Outcome {
  source: string;
  frames: number;
  scored_frames: number;
  tick_rate_hz: number;
  actors: number;
  connections: number;
  modelled_engine_cost: { us_per_send: number; bytes_per_send: number; bytes_per_spawn: number };
  link_bytes_per_second: number | null;
  uplink_bytes_per_second: number | null;
  policies: Figures[];
  recording?: Replayed;
}

interface Point {
  at: number;
  sends_per_second: number;
  bytes_per_second: number;
  error_px: number | null;
  missing: number;
}

interface Curves {
  over_time: Point[];
  by_distance: Point[];
}

interface Reel {
  step_cm: number;
  error_edges_px: number[];
  rate_edges_hz: number[];
  stills: { frame: number; time_s: number; base64: string }[];
}

interface Plan {
  corner_cm: [number, number];
  pixel_cm: number;
  width: number;
  base64: string;
}

/** A plan, unpacked. */
type Ground = Plan & { picture: ImageBitmap };

interface Data {
  outcome: Outcome;
  followed: number;
  network: { loss_percent: number; latency_ms: number };
  cull_distance_cm: number;
  ini: string;
  curves: Curves[];
  reel: Reel;
  plan: Plan | null;
}

/** Its x and y in centimetres, and its yaw and field of view in degrees. */
type View = [number, number, number, number];

interface Player {
  name: string;
  viewers: View[];
}

/** One of the reel's stills, unpacked. Each array has an entry for each actor. */
interface Still {
  frame: number;
  time_s: number;
  names: string[];
  players: Player[];
  omitted: number;
  xs_cm: Float64Array;
  ys_cm: Float64Array;
  traits: Uint8Array;
  /** By contender, player and actor. */
  cells: Uint8Array;
}
