//! What a run plays: a scene, a trace or a game's recording.

use std::ops::Range;

use anyhow::Result;
use zopt_core::Settings;
use zopt_core::recording::Entry;

use crate::ground::Ground;
use crate::row::Row;

/// A scene or a trace.
pub trait Source {
    /// What messages call it.
    fn name(&self) -> String;

    /// The numbers of its frames.
    fn frames(&self) -> Range<i64>;

    /// Whether its zombies are one wave, whose queries, poses and invokers can be modelled.
    fn is_wave(&self) -> bool {
        false
    }

    /// Appends the rows of `frame`. Every frame is asked for once, in order.
    fn read_frame(&mut self, frame: i64, rows: &mut Vec<Row>) -> Result<()>;

    /// The next frame's calls on the graph, if this is a game's recording, which has those in place of rows.
    fn read_calls(&mut self) -> Result<Option<Vec<Entry>>> {
        Ok(None)
    }

    /// What it says about itself, if it is a game's recording.
    fn provenance(&self) -> Option<&Provenance> {
        None
    }

    /// What its zombies are walked over, if they are.
    fn ground(&self) -> Option<&Ground> {
        None
    }

    /// The time of that walk in the frame that was read last.
    fn walk_us(&self) -> f64 {
        0.0
    }

    /// What that walk has taken so far.
    fn walk_figures(&self) -> Option<WalkFigures> {
        None
    }

    /// The names of the columns that mean nothing here, in quotes. One of them may be a misspelling.
    fn ignored_columns(&self) -> &[String] {
        &[]
    }
}

/// How a horde was walked. The times leave out the first second.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct WalkFigures {
    /// The median time of a frame's walk, with its share of the search.
    pub walk_us_median: f64,
    /// The 99th percentile of that time.
    pub walk_us_p99: f64,
    /// How often it allocated in all those frames. Only a horde that grows should make it.
    pub walk_allocations: u64,
    /// The zombies that had no way to a viewer in the last frame.
    pub walk_without_way: u32,
}

/// What a recording says about itself.
#[derive(Clone, Debug, Default)]
pub struct Provenance {
    /// Of the library that made it.
    pub version: String,
    /// As they were in its first frame.
    pub settings: Settings,
    /// The mean over its frames.
    pub tick_rate_hz: f64,
    /// Where and why it stops, if not at its last row.
    pub cut: Option<String>,
    /// The line at which it ends, if the file goes on after that.
    pub early_end: Option<u64>,
    /// Whether any of its zombies is ever without an actor.
    pub has_records: bool,
}
