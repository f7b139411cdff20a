//! What a run plays: a scene, a trace or a game's recording.

use std::ops::Range;

use anyhow::Result;
use zopt_core::Settings;
use zopt_core::recording::Entry;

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

    /// The names of the columns that mean nothing here, in quotes. One of them may be a misspelling.
    fn ignored_columns(&self) -> &[String] {
        &[]
    }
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
}
