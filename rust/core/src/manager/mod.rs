//! The zombie optimize manager: each zombie's LOD, rank, send rate, animation and target, and what it may go without.
//!
//! ```
//! use zopt_core::manager::{Lod, Manager, NetMode, Observer, ZombieProfile, ZombieStatus};
//! use zopt_core::{ActorState, Registry, Settings};
//!
//! let mut registry = Registry::new(1);
//! let mut manager = Manager::new(&registry, &Settings::default(), NetMode::DEDICATED_SERVER)?;
//! let zombie = registry.issue()?;
//! manager.add_zombie(&registry, &ActorState::at(zombie, [5_000.0, 0.0, 0.0]), &ZombieProfile::default())?;
//!
//! // Each frame:
//! manager.move_actors(&[ActorState::at(zombie, [2_000.0, 0.0, 0.0])])?;
//! manager.update(1.0 / 30.0, &[Observer::anchor([0.0; 3])])?;
//! let mut changes = [ZombieStatus::default(); 64];
//! assert_eq!(manager.take_changes(&mut changes), 1);
//! assert_eq!((changes[0].lod, changes[0].rate_hz), (Lod::LOD2, 12.0));
//! # Ok::<(), zopt_core::Error>(())
//! ```

mod animation;
mod frame_rate;
mod horde;
mod kernels;
mod marks;
mod ranking;
mod records;
mod removals;
mod report;
mod rules;
mod sight;
mod targeting;
mod update;
mod view;

use std::collections::VecDeque;

use animation::Animator;
pub use animation::{Animation, InactiveAnimation, Pose, Shot};
use frame_rate::FrameRate;
use horde::Horde;
use ranking::Ranking;
pub use records::{
    Grade, Leg, Lod, ManagerStats, NetMode, Observer, ObserverKind, Rank, Savings, StatusFields, ZombieProfile,
    ZombieStatus, ZombieTraits,
};
use removals::Removals;
use rules::Rules;
use sight::Sight;
use targeting::Targeting;
pub use targeting::{Target, TargetChange};
pub(crate) use view::Life;

use crate::error::Refusals;
use crate::records::check_position;
use crate::registry::Issuer;
use crate::simd::SimdLevel as VectorPath;
use crate::throttle::Throttle;
use crate::{ActorState, Error, Handle, MAX_COORDINATE_CM, Registry, Settings};

/// Decides for all the zombies of one world, on a server or a client.
#[derive(Clone, Debug)]
pub struct Manager {
    issuer: Issuer,
    net_mode: NetMode,
    rules: Rules,
    vector: VectorPath,
    horde: Horde,
    registrations: u64,
    removals: Removals,
    sight: Sight,
    frame_rate: FrameRate,
    ranking: Ranking,
    /// Those of the lap before. Kept for its memory.
    old_ranks: Vec<Rank>,
    /// The slots below it have been measured in this lap.
    cursor: usize,
    lap_frames: u32,
    laps: u64,
    measured: usize,
    /// Zombies and their tickets, oldest first.
    movement_queue: VecDeque<(Handle, u64)>,
    tickets_issued: u64,
    next_change: usize,
    next_rate: usize,
    animator: Animator,
    targeting: Targeting,
    now_s: f64,
    throttle: Throttle,
}

impl Manager {
    /// The most observers in one update.
    pub const MAX_OBSERVERS: usize = 65_536;

    /// Makes a manager without zombies, for the handles of `registry`.
    pub fn new(registry: &Registry, settings: &Settings, net_mode: NetMode) -> Result<Self, Error> {
        net_mode.check()?;
        Ok(Self {
            issuer: registry.issuer(),
            net_mode,
            rules: Rules::new(settings),
            vector: VectorPath::choose(settings.cpu.vector_width),
            horde: Horde::default(),
            registrations: 0,
            removals: Removals::default(),
            sight: Sight::default(),
            frame_rate: FrameRate::default(),
            ranking: Ranking::default(),
            old_ranks: Vec::new(),
            cursor: 0,
            lap_frames: 0,
            laps: 0,
            measured: 0,
            movement_queue: VecDeque::new(),
            tickets_issued: 0,
            next_change: 0,
            next_rate: 0,
            animator: Animator::default(),
            targeting: Targeting::default(),
            now_s: 0.0,
            throttle: Throttle::default(),
        })
    }

    /// Takes new settings. Every zombie follows them from the next update.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.rules = Rules::new(settings);
        self.vector = VectorPath::choose(settings.cpu.vector_width);
        for (radius_cm, zombie) in self.horde.spheres.radius_cm.iter_mut().zip(&self.horde.zombies) {
            *radius_cm = self.rules.bounds_radius_cm(&zombie.profile);
        }
        self.measure_all_next_update();
    }

    /// Changes the net mode, as when a standalone game starts to listen. Every zombie follows from the next update.
    pub fn set_net_mode(&mut self, net_mode: NetMode) -> Result<(), Error> {
        net_mode.check()?;
        if std::mem::replace(&mut self.net_mode, net_mode) != net_mode {
            self.measure_all_next_update();
        }
        Ok(())
    }

    /// Adds a zombie. It has a LOD at once, from the last update's observers, and a rank when the lap ends.
    pub fn add_zombie(
        &mut self,
        registry: &Registry,
        state: &ActorState,
        profile: &ZombieProfile,
    ) -> Result<(), Error> {
        self.issuer.admit(registry, state.actor)?;
        state.check()?;
        profile.check()?;
        match self.horde.entries.get(state.actor.index()).map_or(Handle::NULL, |entry| entry.actor) {
            Handle::NULL => {}
            holder if holder == state.actor => return Err(Error::AlreadyAdded(holder)),
            // The host released this one's handle without removing it.
            holder => self.remove_zombie(holder)?,
        }
        self.registrations += 1;
        self.horde.push(state, *profile, self.registrations);
        let mut slot = self.horde.len() - 1;
        // In mid-lap it goes behind the cursor, or a stream of spawns could keep the lap from ending.
        if self.lap_frames > 0 {
            self.horde.swap(slot, self.cursor);
            slot = self.cursor;
            self.cursor += 1;
        }
        self.movement_queue.reserve((2 * self.horde.len()).saturating_sub(self.movement_queue.len()));
        self.horde.spheres.radius_cm[slot] = self.rules.bounds_radius_cm(profile);
        self.horde.urgent.set(slot, true);
        self.measure(slot);
        Ok(())
    }

    /// Removes a zombie that died or went back to its pool, with its pending changes. The same handle may be added again.
    pub fn remove_zombie(&mut self, zombie: Handle) -> Result<(), Error> {
        let mut slot = self.slot(zombie)?;
        // The last zombie takes its place, and must not land behind the cursor unmeasured.
        if slot < self.cursor {
            self.cursor -= 1;
            self.horde.swap(slot, self.cursor);
            slot = self.cursor;
        }
        self.horde.swap(slot, self.horde.len() - 1);
        self.horde.pop();
        self.removals.push(zombie);
        Ok(())
    }

    /// Changes what kind of zombie it is, or pins its grade. The grade follows at once.
    pub fn set_profile(&mut self, zombie: Handle, profile: &ZombieProfile) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        profile.check()?;
        self.horde.zombies[slot].profile = *profile;
        self.horde.spheres.radius_cm[slot] = self.rules.bounds_radius_cm(profile);
        self.decide(slot);
        Ok(())
    }

    /// Takes the positions and flags of its zombies, and passes over every other actor.
    ///
    /// A zombie with a bad position keeps its last state and the rest apply, which [`Error::PartlyRefused`] reports.
    pub fn move_actors(&mut self, states: &[ActorState]) -> Result<(), Error> {
        let mut refusals = Refusals::default();
        let mut rest = states;
        while let Some((index, slot)) = self.move_until_news(rest) {
            let state = &rest[index];
            refusals.note(check_position(state.position_cm).map(|()| {
                self.horde.entries[state.actor.index()].flags = state.flags;
                self.decide(slot);
            }));
            rest = &rest[index + 1..];
        }
        self.throttle.warn(self.now_s, "moving zombies", refusals.into_result())
    }

    /// Stores positions, up to the first state with new flags or a bad position. Returns its index and its slot.
    fn move_until_news(&mut self, states: &[ActorState]) -> Option<(usize, usize)> {
        let (entries, spheres) = (&self.horde.entries[..], &mut self.horde.spheres);
        let xs = &mut spheres.x_cm[..];
        let (ys, zs) = (&mut spheres.y_cm[..xs.len()], &mut spheres.z_cm[..xs.len()]);
        for (index, state) in states.iter().enumerate() {
            let Some(entry) = entries.get(state.actor.index()) else { continue };
            if entry.actor != state.actor || state.actor == Handle::NULL {
                continue;
            }
            let (slot, [x, y, z]) = (entry.slot as usize, state.position_cm);
            // One comparison clears all but the world's far corners.
            let is_well_inside = x.abs() + y.abs() + z.abs() <= MAX_COORDINATE_CM;
            if !is_well_inside && !state.position_cm.iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE_CM) {
                return Some((index, slot));
            }
            (xs[slot], ys[slot], zs[slot]) = (x, y, z);
            if entry.flags != state.flags {
                return Some((index, slot));
            }
        }
        None
    }

    /// Takes the legs that have changed, after the frame's moves, and passes over every other actor. A zombie moves
    /// every frame while one longer tick could carry it past the end of its leg, or into a local camera's view.
    ///
    /// A zombie with a bad leg keeps its last and the rest apply, which [`Error::PartlyRefused`] reports.
    pub fn set_legs(&mut self, legs: &[Leg]) -> Result<(), Error> {
        let mut refusals = Refusals::default();
        for leg in legs {
            if let Some(slot) = self.horde.slot(leg.actor) {
                refusals.note(leg.check().map(|()| self.set_leg(slot, leg)));
            }
        }
        self.throttle.warn(self.now_s, "setting legs", refusals.into_result())
    }

    fn set_leg(&mut self, slot: usize, leg: &Leg) {
        let zombie = &mut self.horde.zombies[slot];
        let would_overshoot = self.rules.would_overshoot(zombie);
        // Its next tick may come before the cursor does.
        if leg.speed_cm_s > zombie.speed_cm_s
            && zombie.decision.movement_interval_s > 0.0
            && !self.sight.cameras.is_empty()
        {
            self.horde.urgent.set(slot, true);
        }
        (zombie.leg_cm, zombie.speed_cm_s) = (leg.length_cm, leg.speed_cm_s);
        if self.rules.would_overshoot(zombie) != would_overshoot {
            self.decide(slot);
        }
    }

    fn slot(&self, zombie: Handle) -> Result<usize, Error> {
        self.horde.slot(zombie).ok_or_else(|| self.issuer.refusal(zombie))
    }

    fn measure_all_next_update(&mut self) {
        (0..self.horde.len()).for_each(|slot| self.horde.urgent.set(slot, true));
    }
}
