//! What a send costs the engine.

use serde::Serialize;
use zopt_core::graph::{DueActor, SendFlags};

/// How many of a game's sends a mean covers, so that it follows what the horde is doing.
const MEMORY_SENDS: f64 = 1_000.0;

/// What one send is taken to cost the engine. Nothing here measures it.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct EngineCost {
    /// The server's time.
    pub us_per_send: f64,
    /// The size on the wire.
    pub bytes_per_send: u32,
    /// The size of an enter, which spawns an actor on the client.
    pub bytes_per_spawn: u32,
    /// That size stands even where a recording has the game's own.
    #[serde(skip)]
    pub overrides_recorded_spawns: bool,
}

impl EngineCost {
    /// The size of a spawn that the library assumes.
    pub const USUAL_SPAWN_BYTES: u32 = 96;
}

impl Default for EngineCost {
    fn default() -> Self {
        Self { us_per_send: 3.0, bytes_per_send: 24, bytes_per_spawn: 24, overrides_recorded_spawns: false }
    }
}

pub(super) struct Sizes {
    pub(super) cost: EngineCost,
    /// The count and the mean of those that a recorded engine reported, by kind of send.
    reported: [(f64, f64); 4],
}

impl Sizes {
    pub(super) fn new(cost: EngineCost) -> Self {
        Self { cost, reported: Default::default() }
    }

    fn kind(send: &DueActor) -> usize {
        usize::from(send.flags.contains(SendFlags::ENTER)) + 2 * usize::from(send.flags.contains(SendFlags::ZOMBIE))
    }

    pub(super) fn learn(&mut self, send: &DueActor, bytes: u32) {
        let (count, mean) = &mut self.reported[Self::kind(send)];
        *count = MEMORY_SENDS.min(*count + 1.0);
        *mean += (f64::from(bytes) - *mean) / *count;
    }

    /// The game's own mean for such a send, once it has made one, or else the model's.
    pub(super) fn of(&self, send: &DueActor) -> u32 {
        let (is_spawn, (count, mean)) = (send.flags.contains(SendFlags::ENTER), self.reported[Self::kind(send)]);
        if count > 0.0 && !(is_spawn && self.cost.overrides_recorded_spawns) {
            mean.round() as u32
        } else if is_spawn {
            self.cost.bytes_per_spawn
        } else {
            self.cost.bytes_per_send
        }
    }
}
