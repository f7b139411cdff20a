//! How large a run may be. Each limit is far above a real game, and keeps a broken file from taking the machine.

/// Actors alive at once.
pub const ACTORS: usize = 500_000;
/// Viewers alive at once, and so connections.
pub const VIEWERS: usize = 1_000;
/// Viewers that share one connection.
pub(crate) const VIEWERS_PER_CONNECTION: usize = 16;
/// Actors times connections, as the score looks at every pair.
pub(crate) const PAIRS: usize = 50_000_000;
/// Zombies in the siege, which has no room for more.
pub const SIEGE_ZOMBIES: usize = 100_000;
/// Copies of actors on all clients together.
pub const COPIES: usize = 4_000_000;
/// The same, with the actors just out of range, for which a graph also keeps rows.
pub(crate) const NEAR_COPIES: usize = 2 * COPIES;
/// Frames from the first to the last: nearly four days at 30 Hz.
pub const FRAMES: u64 = 10_000_000;
/// Rows of one frame.
pub(crate) const ROWS_PER_FRAME: usize = 1_000_000;
/// Rows of one frame of a recording, whose first frame describes every actor.
pub(crate) const CALLS_PER_FRAME: usize = 4_000_000;
/// Indices that a recording may pass over, as those of handles that the game never gave its graph.
pub(crate) const UNUSED_INDICES: usize = 65_536;
/// Bytes in a row.
pub const ROW_BYTES: usize = 65_536;
/// Lines above the header.
pub(crate) const TITLE_LINES: u64 = 100;
/// Ancestors of one actor.
pub(crate) const PARENT_DEPTH: usize = zopt_core::graph::Graph::MAX_ANCESTORS;
/// Bytes of memory for sorting a trace whose rows are not in frame order.
pub(crate) const SORTING_BYTES: usize = 1 << 30;
/// Bytes from a pipe, which go to a temporary file so that they can be read twice.
pub(crate) const PIPE_BYTES: u64 = 4 << 30;
/// Triangles of the ground, once its faces are cut up.
pub(crate) const GROUND_TRIANGLES: usize = 500_000;
/// Bytes of its vertices and faces.
pub(crate) const GROUND_BYTES: usize = 256 << 20;
/// From the first corner of one of its faces to any other.
pub(crate) const GROUND_FACE_CM: f64 = 500_000.0;
/// Bytes in a settings file.
pub(crate) const SETTINGS_BYTES: usize = 1 << 20;

/// Refuses more than [`COPIES`].
pub fn check_copies(count: usize) -> anyhow::Result<()> {
    anyhow::ensure!(count <= COPIES, "too many actors on all clients together: the limit is {COPIES}");
    Ok(())
}
