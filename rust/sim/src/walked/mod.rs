//! Sources whose zombies are walked over the ground by the library.

mod assault;
mod cast;
mod walkers;

use std::ops::Range;

use anyhow::{Result, ensure};
use zopt_core::{Location, Settings};

use crate::ground::Ground;
use crate::row::Row;
use crate::siege::Dice;
use crate::source::{Source, WalkFigures};
use assault::Assault;
use cast::Cast;
use walkers::Walkers;

/// What says who there is, and where the players go.
enum Script {
    Trace(Box<dyn Source>, Cast),
    Siege(Assault, u32),
}

/// A trace or the siege, whose zombies walk to the nearest viewer.
pub struct Walked {
    ground: Ground,
    walkers: Walkers,
    script: Script,
    targets: Vec<Location>,
}

impl Walked {
    /// Starts each of a trace's zombies at its first row, and walks it at its speed. All else follows the trace.
    pub fn trace(trace: Box<dyn Source>, ground: Ground, settings: &Settings, tick_rate_hz: f64) -> Result<Self> {
        ensure!(trace.provenance().is_none(), "a game's recording has its own moves, so leave out --ground");
        let walkers = Walkers::new(&ground, settings, tick_rate_hz)?;
        Ok(Self { ground, walkers, script: Script::Trace(trace, Cast::default()), targets: Vec::new() })
    }

    /// A horde that closes on players who run about their base. Its zombies are shot, and respawn far out.
    pub fn siege(
        (zombies, players, frames, seed): (usize, usize, u32, u64),
        ground: Ground,
        settings: &Settings,
        tick_rate_hz: f64,
    ) -> Result<Self> {
        let walkers = Walkers::new(&ground, settings, tick_rate_hz)?;
        let assault = Assault::new(&ground, &walkers, zombies, players, Dice::new(seed, (1.0 / tick_rate_hz) as f32))?;
        Ok(Self { ground, walkers, script: Script::Siege(assault, frames), targets: Vec::new() })
    }
}

impl Source for Walked {
    fn name(&self) -> String {
        match &self.script {
            Script::Trace(trace, _) => trace.name(),
            Script::Siege(..) => format!("siege of {}", self.ground.name()),
        }
    }

    fn frames(&self) -> Range<i64> {
        match &self.script {
            Script::Trace(trace, _) => trace.frames(),
            &Script::Siege(_, frames) => 0..frames.into(),
        }
    }

    fn read_frame(&mut self, frame: i64, rows: &mut Vec<Row>) -> Result<()> {
        self.walkers.step(&self.targets)?;
        self.targets.clear();
        match &mut self.script {
            Script::Trace(trace, cast) => {
                trace.read_frame(frame, rows).and_then(|()| cast.direct(rows, &mut self.walkers))?;
                self.targets.extend(cast.targets());
            }
            Script::Siege(assault, _) => {
                assault.direct(rows, &mut self.walkers)?;
                self.targets.extend(assault.targets());
            }
        }
        self.walkers.tell_the_rest(rows);
        Ok(())
    }

    fn ground(&self) -> Option<&Ground> {
        Some(&self.ground)
    }

    fn walk_us(&self) -> f64 {
        self.walkers.last_us
    }

    fn walk_figures(&self) -> Option<WalkFigures> {
        Some(self.walkers.figures())
    }
}
