//! The figures of zombies without actors.

use serde::Serialize;

use crate::histogram::{Histogram, rounded};
use crate::server::RecordFrame;

/// How many records there were, and how many had actors.
#[derive(Clone, Debug, Serialize)]
pub struct RecordFigures {
    /// The most in one frame, with those that have actors.
    pub most_records: u64,
    /// The most of them that had actors in one frame.
    pub most_records_with_actors: u64,
    /// How often a record got an actor.
    pub promotions_per_second: f64,
    /// The part of `decide_us_median` that moves the records and chooses who has an actor. 0 if a recording chose.
    pub crowd_us_median: f64,
}

pub(super) struct RecordScore {
    most_records: u64,
    most_actors: u64,
    frames: u64,
    promotions: u64,
    crowd_us: Histogram,
}

impl RecordScore {
    pub(super) fn new() -> Self {
        Self { most_records: 0, most_actors: 0, frames: 0, promotions: 0, crowd_us: Histogram::new() }
    }

    pub(super) fn count_frame(&mut self, frame: &RecordFrame, is_scored: bool) {
        self.most_records = self.most_records.max(frame.records);
        self.most_actors = self.most_actors.max(frame.actors);
        if is_scored {
            self.frames += 1;
            self.promotions += frame.promotions;
            self.crowd_us.add(frame.crowd_us);
        }
    }

    pub(super) fn figures(&self, tick_rate_hz: f64) -> RecordFigures {
        RecordFigures {
            most_records: self.most_records,
            most_records_with_actors: self.most_actors,
            promotions_per_second: rounded(self.promotions as f64 / self.frames.max(1) as f64 * tick_rate_hz, 1),
            crowd_us_median: self.crowd_us.percentile(50.0),
        }
    }
}
