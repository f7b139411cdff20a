//! Spares a gather the zombies of a wave that are too far back in the queue to enter in this frame.
//!
//! Zombies enter nearest first and a few at a time, so putting thousands in order in every frame would be wasted.

use crate::Settings;
use crate::fixed_point::squared_steps;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::flag::{FAR, FOCUS, FOLLOWER, HELD, RECORD, ZOMBIE};

/// A row may be put off if it has the first of these flags and none of the second, and has a cull distance.
pub(super) const DEFERRABLE: (u32, u32) = (ZOMBIE, HELD | FOCUS | FOLLOWER | FAR | RECORD);
/// One row in this many is looked at.
const STRIDE: usize = 8;
/// Room is left for this many more enters than there were in the last frame, and about `STRIDE` times that many.
const SPARE_ENTERS: usize = 8;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Wave {
    /// In the last gather: how many rows were ready to enter, and how many of those were listed.
    ready: u32,
    listed: u32,
}

impl Wave {
    pub(crate) fn new(ready: usize, listed: usize) -> Self {
        Self { ready: ready as u32, listed: listed as u32 }
    }

    /// The square of a distance within which more zombies are waiting than are likely to enter, if the queue is long.
    /// `steps_squared` is by row, and `samples` is working space.
    pub(crate) fn front_steps_squared(
        self,
        table: &Table,
        settings: &Settings,
        steps_squared: &[f32],
        samples: &mut Vec<u32>,
    ) -> Option<f32> {
        let wanted = self.listed as usize + SPARE_ENTERS;
        // When channels are short, a far claim may have to be weighed against every other.
        if (self.ready as usize) < 2 * STRIDE * wanted || table.len() > settings.graph.max_channels as usize {
            return None;
        }
        let is_waiting = |&row: &usize| {
            let cull_cm = table.cull_cm(row);
            table.state(row).matches(DEFERRABLE.0, DEFERRABLE.1)
                && cull_cm.is_finite()
                && steps_squared[row] < squared_steps(cull_cm)
        };
        samples.clear();
        // The bits of floats that are not negative sort as the floats do.
        samples.extend((0..table.len()).step_by(STRIDE).filter(is_waiting).map(|row| steps_squared[row].to_bits()));
        let front = (wanted < samples.len()).then(|| f32::from_bits(*samples.select_nth_unstable(wanted).1))?;
        Some(front.max(squared_steps(settings.adaptive.attacker_distance_cm)))
    }
}
