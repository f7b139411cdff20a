//! The figures of a whole run.

use serde::Serialize;

use crate::gameplay::GameplayFigures;
use crate::replayed::Replayed;
use crate::score::Figures;
use crate::server::EngineCost;

/// What came of a run.
#[derive(Serialize)]
pub struct Outcome {
    /// The scene or the file.
    pub source: String,
    /// How many frames were run.
    pub frames: u64,
    /// How many of them came after the first second, and count in the figures.
    pub scored_frames: u64,
    /// Frames a second.
    pub tick_rate_hz: f64,
    /// The most actors in one frame.
    pub actors: usize,
    /// The most connections in one frame.
    pub connections: usize,
    /// What the modelled figures assume.
    pub modelled_engine_cost: EngineCost,
    /// The limit on each connection, if the run set one.
    pub link_bytes_per_second: Option<u32>,
    /// The limit on all of them together, if there is one.
    pub uplink_bytes_per_second: Option<u32>,
    /// How each contender did.
    pub policies: Vec<Figures>,
    /// What the gameplay rules saved, if the source is a wave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gameplay: Option<GameplayFigures>,
    /// How it replayed, if the source is a game's recording and its own sends were among the contenders.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub recording: Option<Replayed>,
    /// What looked like a mistake in the source, but could be run.
    #[serde(skip)]
    pub warnings: Vec<String>,
}
