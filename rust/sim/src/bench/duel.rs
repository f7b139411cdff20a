//! Races one of the library's other objects against a rival: the plain way to do its job, or the graph.

use std::time::Instant;

use anyhow::{Result, ensure};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use serde::Serialize;
use zopt_core::manager::{Manager, NetMode, ZombieProfile};
use zopt_core::{ActorState, Registry, Settings};

use super::{TURN_FRAMES, WARM_UP_FRAMES, cache, decisions, manager};
use crate::histogram::Histogram;

const ZOMBIES: usize = 2_000;
const SIDE_CM: f64 = 20_000.0;
pub(super) const FRAME_S: f64 = 1.0 / 30.0;

/// Zombies that run in straight lines about a square, and turn back at its sides.
#[derive(Clone)]
pub(super) struct Crowd {
    pub(super) states: Vec<ActorState>,
    /// Sixteen places in the square.
    pub(super) players_cm: Vec<[f64; 3]>,
    pub(super) registry: Registry,
    side_cm: f64,
}

impl Crowd {
    pub(super) fn new(zombies: usize, side_cm: f64) -> Result<Self> {
        let (mut random, mut registry) = (Pcg64::seed_from_u64(1), Registry::new(1));
        let mut somewhere = || [random.random_range(0.0..side_cm), random.random_range(0.0..side_cm), 0.0];
        let players_cm = (0..16).map(|_| somewhere()).collect();
        let mut states = Vec::new();
        for _ in 0..zombies {
            let [x, y, _] = somewhere().map(|coordinate| ((coordinate / side_cm - 0.5) * 800.0) as f32);
            states.push(ActorState { velocity_cm_s: [x, y, 0.0], ..ActorState::at(registry.issue()?, somewhere()) });
        }
        Ok(Self { states, players_cm, registry, side_cm })
    }

    /// A dedicated server's manager that holds every zombie.
    pub(super) fn manager(&self, settings: &Settings) -> Result<Manager> {
        let mut manager = Manager::new(&self.registry, settings, NetMode::DEDICATED_SERVER)?;
        for state in &self.states {
            manager.add_zombie(&self.registry, state, &ZombieProfile::default())?;
        }
        Ok(manager)
    }

    pub(super) fn step(&mut self) {
        for state in &mut self.states {
            for (position_cm, velocity_cm_s) in state.position_cm.iter_mut().zip(&mut state.velocity_cm_s) {
                *position_cm += f64::from(*velocity_cm_s) * FRAME_S;
                if !(0.0..=self.side_cm).contains(position_cm) {
                    *velocity_cm_s = -*velocity_cm_s;
                }
            }
        }
    }
}

/// One side of a duel.
pub(super) trait Duellist {
    /// Does the part of a frame that belongs to another object, untimed.
    fn prepare(&mut self, _crowd: &Crowd) -> Result<()> {
        Ok(())
    }

    fn run_frame(&mut self, crowd: &Crowd) -> Result<()>;

    /// The last frame's results, which both sides must agree on. Sides with different jobs give none.
    fn results(&self, _crowd: &Crowd) -> Result<Vec<u64>> {
        Ok(Vec::new())
    }
}

/// The library's side, and then its rival's.
pub(super) type Sides = [Box<dyn Duellist>; 2];

/// A job, done by the library and by a rival.
#[derive(Clone, Copy)]
pub struct Duel {
    /// What the command line calls it.
    pub name: &'static str,
    about: &'static str,
    warm_up_frames: u32,
    start: fn(&Crowd, &Settings) -> Result<Sides>,
}

/// How a duel went.
#[derive(Serialize)]
pub struct DuelResults {
    /// The duel's name.
    pub name: &'static str,
    /// What a frame's time covers.
    pub about: &'static str,
    /// The library's median time for a frame.
    pub median_us: f64,
    /// The 99th percentile of that time.
    pub p99_us: f64,
    /// The rival's median time for a frame.
    pub rival_median_us: f64,
    /// The share of the library's timed frames in which it allocated.
    pub allocating_frames: f64,
}

impl Duel {
    /// Every duel.
    pub const ALL: [Self; 4] = [
        Self {
            name: "manager",
            about: "moves, LODs, ranks and rates of 2,000 zombies for 16 players, with no limits, against a loop and a sort",
            warm_up_frames: WARM_UP_FRAMES,
            start: manager::sides,
        },
        Self {
            name: "cache",
            about: "100 lookups among 2,000 moving holders, against linear scans",
            warm_up_frames: WARM_UP_FRAMES,
            start: cache::lookups,
        },
        Self {
            name: "cache-upkeep",
            about: "the same, counting also the asking and storing by which those that missed renew their answers",
            warm_up_frames: WARM_UP_FRAMES,
            start: cache::lookups_and_upkeep,
        },
        Self {
            name: "decisions",
            about: "LODs, poses, targets, queries, hits and invokers of 2,000 zombies for 16 players, against their graph",
            // The cache grows until its first answers age, at 30 s.
            warm_up_frames: 1_000,
            start: decisions::sides,
        },
    ];

    /// Runs it, and fails if the sides ever disagree. Of `settings`, only the vector width is used.
    pub fn run(&self, frames: u32, settings: &Settings) -> Result<DuelResults> {
        let mut crowds = [Crowd::new(ZOMBIES, SIDE_CM)?, Crowd::new(ZOMBIES, SIDE_CM)?];
        let mut sides = (self.start)(&crowds[0], &with_vector_width(settings)?)?;
        let mut times_us = [Histogram::new(), Histogram::new()];
        let mut allocating_frames = 0;
        let all_frames = self.warm_up_frames + frames;
        for first in (0..all_frames).step_by(TURN_FRAMES as usize) {
            for (index, (side, crowd)) in sides.iter_mut().zip(&mut crowds).enumerate() {
                for frame in first..all_frames.min(first + TURN_FRAMES) {
                    crowd.step();
                    side.prepare(crowd)?;
                    let mut time_us = Ok(0.0);
                    let heap = allocation_counter::measure(|| {
                        let start = Instant::now();
                        time_us = side.run_frame(crowd).map(|()| start.elapsed().as_secs_f64() * 1e6);
                    });
                    let time_us = time_us?;
                    if frame >= self.warm_up_frames {
                        times_us[index].add(time_us);
                        allocating_frames += u32::from(index == 0 && heap.count_total > 0);
                    }
                }
            }
            let agree = sides[0].results(&crowds[0])? == sides[1].results(&crowds[1])?;
            ensure!(agree, "the {} and its plain version disagree", self.name);
        }
        Ok(DuelResults {
            name: self.name,
            about: self.about,
            median_us: times_us[0].percentile(50.0),
            p99_us: times_us[0].percentile(99.0),
            rival_median_us: times_us[1].percentile(50.0),
            allocating_frames: f64::from(allocating_frames) / f64::from(frames),
        })
    }
}

/// The default settings, but for the vector width of `settings`.
pub(super) fn with_vector_width(settings: &Settings) -> Result<Settings> {
    let width = settings.get("cpu.vector_width").map(|width| format!("cpu.vector_width = {width}"));
    Ok(Settings::from_toml(&width.unwrap_or_default())?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_sides_agree_and_a_steady_frame_of_the_library_allocates_nothing() {
        for duel in Duel::ALL {
            assert_eq!(duel.run(100, &Settings::default()).unwrap().allocating_frames, 0.0, "{}", duel.name);
        }
    }
}
