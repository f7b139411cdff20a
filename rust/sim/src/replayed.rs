//! How a game's recording replayed.

use serde::Serialize;

use crate::histogram::rounded;
use crate::server::{Difference, Server};
use crate::{Provenance, Source};

/// What a recording's own calls gave when they were made again, and what the engine had reported.
#[derive(Serialize)]
pub struct Replayed {
    /// Of the library that made it.
    pub version: String,
    /// Whether that is not this one, whose rules may differ.
    pub is_other_version: bool,
    /// Whether every list was the game's.
    pub is_exact: bool,
    /// The first that was not.
    pub first_difference: Option<Difference>,
    /// Whether the replay could begin with the game's own graph, and not one built from its actors.
    pub is_resumed: bool,
    /// Whether the file stops without its last row, as after a crash.
    pub is_cut_short: bool,
    /// Sends that were in a list and that the engine did not make.
    pub dropped_sends: u64,
    /// The sizes that the engine reported.
    pub measured_bytes_per_second_per_connection: f64,
}

/// Adds up what the engine reported.
#[derive(Default)]
pub(crate) struct Reports {
    bytes: u64,
    dropped_sends: u64,
    lists: u64,
}

impl Reports {
    pub(crate) fn add(&mut self, recorded: &Server, is_scored: bool) {
        self.dropped_sends += recorded.playback.reported.1;
        if is_scored {
            self.bytes += recorded.playback.reported.0;
            self.lists += recorded.lists().iter().count() as u64;
        }
    }

    pub(crate) fn finish(&self, source: &dyn Source, recorded: &Server) -> Option<Replayed> {
        let Provenance { version, tick_rate_hz, cut, .. } = source.provenance()?;
        Some(Replayed {
            version: version.clone(),
            is_other_version: version != env!("CARGO_PKG_VERSION"),
            is_exact: recorded.playback.difference.is_none(),
            first_difference: recorded.playback.difference.clone(),
            is_resumed: recorded.playback.is_resumed,
            is_cut_short: cut.is_some(),
            dropped_sends: self.dropped_sends,
            measured_bytes_per_second_per_connection: rounded(
                self.bytes as f64 / self.lists.max(1) as f64 * tick_rate_hz,
                0,
            ),
        })
    }
}
