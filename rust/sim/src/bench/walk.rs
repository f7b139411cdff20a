//! The walk alone, in the siege of the town.

use anyhow::{Context, Result};
use serde::Serialize;
use zopt_core::Settings;

use crate::ground::Ground;
use crate::siege::Siege;
use crate::source::{Source, WalkFigures};
use crate::walked::Walked;

/// What the command line calls it.
pub const NAME: &str = "walk";
const HORDES: [usize; 2] = [2_000, 10_000];
/// Also the frames at the start that are not timed.
const TICK_RATE_HZ: u32 = 30;

/// What walking one horde took.
#[derive(Serialize)]
pub struct WalkCost {
    /// Its size.
    pub zombies: usize,
    /// Its times.
    #[serde(flatten)]
    pub figures: WalkFigures,
}

/// Times this many frames of each horde.
pub fn run(frames: u32, settings: &Settings) -> Result<Vec<WalkCost>> {
    let time = |zombies| {
        let cast = (zombies, Siege::PLAYERS, TICK_RATE_HZ + frames, 1);
        let (mut siege, mut rows) = (Walked::siege(cast, Ground::town(1), settings, TICK_RATE_HZ.into())?, Vec::new());
        for frame in siege.frames() {
            rows.clear();
            siege.read_frame(frame, &mut rows)?;
        }
        Ok(WalkCost { zombies, figures: siege.walk_figures().context("the siege was not walked")? })
    };
    HORDES.into_iter().map(time).collect()
}
