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
mod columns;
mod decisions;
mod frame_rate;
mod horde;
mod inputs;
mod kernels;
mod lap;
mod lods;
mod marks;
mod movement_queue;
mod observers;
mod poses;
mod ranking;
mod records;
mod removals;
mod rules;
mod targeting;

use animation::AnimationReports;
use columns::{Columns, columns};
use decisions::Decisions;
use frame_rate::FrameRate;
use horde::Horde;
pub(crate) use horde::Life;
use inputs::Inputs;
use lap::Lap;
use lods::Lods;
use marks::{blocks, marked_slots};
use movement_queue::MovementQueue;
use observers::Observers;
use poses::Poses;
use ranking::Ranking;
pub use records::{
    Animation, CorpseStatus, Grade, InactiveAnimation, Leg, Lod, ManagerStats, NetMode, Observer, ObserverKind, Pose,
    Rank, Savings, Shot, StatusFields, Target, TargetChange, ZombieProfile, ZombieStatus, ZombieTraits,
};
use removals::Removals;
use rules::{Rules, Situation};
use targeting::Targeting;

use crate::error::{Refusals, check_elapsed, require, within_limit};
use crate::records::check_position;
use crate::registry::Issuer;
use crate::simd::SimdLevel;
use crate::throttle::Throttle;
use crate::{ActorState, Error, Handle, RateChange, Registry, Settings};

/// Decides for all the zombies of one world, on a server or a client.
#[derive(Clone, Debug)]
pub struct Manager {
    // Each part writes only its own state. When that changes for a zombie, `decide` reads them all.
    issuer: Issuer,
    inputs: Inputs,
    frame_rate: FrameRate,
    lap: Lap,
    lods: Lods,
    ranking: Ranking,
    movement: MovementQueue,
    poses: Poses,
    decisions: Decisions,
    animations: AnimationReports,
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
            inputs: Inputs {
                net_mode,
                rules: Rules::new(settings),
                simd: SimdLevel::choose(settings.cpu.vector_width),
                horde: Horde::default(),
                observers: Observers::default(),
            },
            frame_rate: FrameRate::default(),
            lap: Lap::default(),
            lods: Lods::default(),
            ranking: Ranking::default(),
            movement: MovementQueue::default(),
            poses: Poses::default(),
            decisions: Decisions::default(),
            animations: AnimationReports::default(),
            targeting: Targeting::default(),
            now_s: 0.0,
            throttle: Throttle::default(),
        })
    }

    /// Takes new settings. Every zombie follows them from the next update.
    pub fn apply_settings(&mut self, settings: &Settings) {
        let Inputs { rules, simd, horde, .. } = &mut self.inputs;
        (*rules, *simd) = (Rules::new(settings), SimdLevel::choose(settings.cpu.vector_width));
        horde.set_radii(|profile| rules.bounds_radius_cm(profile));
        self.lods.mark_all_urgent();
    }

    /// Changes the net mode, as when a standalone game starts to listen. Every zombie follows from the next update.
    pub fn set_net_mode(&mut self, net_mode: NetMode) -> Result<(), Error> {
        net_mode.check()?;
        if std::mem::replace(&mut self.inputs.net_mode, net_mode) != net_mode {
            self.lods.mark_all_urgent();
        }
        Ok(())
    }

    /// The counters. This visits every zombie.
    pub fn stats(&self) -> ManagerStats {
        ManagerStats {
            laps: self.lap.completed(),
            zombies: self.zombie_count() as u32,
            zombies_by_lod: self.lods.count_by_lod(),
            measured: self.lap.measured_in_frame() as u32,
            waiting_for_movement: self.movement.waiting_count() as u32,
            waiting_changes: self.decisions.unreported_count(),
            waiting_rates: self.decisions.unreported_rate_count(),
        }
    }

    // Zombies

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
        match self.inputs.horde.holder_of_index(state.actor) {
            Handle::NULL => {}
            holder if holder == state.actor => return Err(Error::AlreadyAdded(holder)),
            // The host released this one's handle without removing it.
            holder => self.remove_zombie(holder)?,
        }
        let last = self.zombie_count();
        self.inputs.horde.push(state, *profile, self.inputs.rules.bounds_radius_cm(profile));
        self.lods.push();
        self.ranking.push();
        self.movement.push();
        self.poses.push();
        self.decisions.push();
        self.animations.push();
        self.targeting.push();
        let slot = self.lap.admit().unwrap_or(last);
        self.swap(last, slot);
        self.measure(slot);
        Ok(())
    }

    /// Removes a zombie that died or went back to its pool, with its pending changes. The same handle may be added
    /// again.
    pub fn remove_zombie(&mut self, zombie: Handle) -> Result<(), Error> {
        let (slot, last) = (self.slot(zombie)?, self.zombie_count() - 1);
        let vacated = self.lap.release(slot).unwrap_or(slot);
        self.swap(slot, vacated);
        self.swap(vacated, last);
        self.remove_last(last);
        Ok(())
    }

    /// Changes what kind of zombie it is, or pins its grade. The grade follows at once.
    pub fn set_profile(&mut self, zombie: Handle, profile: &ZombieProfile) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        profile.check()?;
        self.inputs.horde.set_profile(slot, *profile, self.inputs.rules.bounds_radius_cm(profile));
        self.decide(slot);
        Ok(())
    }

    /// Says from how far away a client can have a zombie, so that it moves in every frame while such a client looks.
    /// It may be infinite. With 0, as for a new zombie, it is `graph.cull_distance_cm`.
    pub fn set_cull_distance(&mut self, zombie: Handle, cull_distance_cm: f32) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        require(cull_distance_cm >= 0.0, "cull_distance_cm", cull_distance_cm, "0 or more")?;
        self.inputs.horde.set_cull_cm(slot, cull_distance_cm);
        self.lods.mark_urgent(slot);
        Ok(())
    }

    /// The status of a corpse, which is not in the manager. It has had `savings` so far, and has neither moved nor
    /// changed for `still_s`.
    pub fn corpse_status(&self, savings: Savings, still_s: f64) -> Result<CorpseStatus, Error> {
        require(still_s >= 0.0, "still_s", still_s, "0 or more")?;
        Ok(self.inputs.rules.corpse(savings, still_s))
    }

    /// One zombie's status now. Reading it takes nothing from the pending changes.
    pub fn status(&self, zombie: Handle) -> Result<ZombieStatus, Error> {
        Ok(self.decisions.status(&self.inputs.horde, self.ranking.ranks(), self.slot(zombie)?))
    }

    // The frame

    /// Takes the positions and flags of its zombies, and passes over every other actor.
    ///
    /// A zombie with a bad position keeps its last state and the rest apply, which [`Error::PartlyRefused`] reports.
    pub fn move_actors(&mut self, states: &[ActorState]) -> Result<(), Error> {
        let mut refusals = Refusals::default();
        let mut rest = states;
        while let Some((index, slot)) = self.inputs.horde.move_until_news(rest) {
            let state = &rest[index];
            refusals.note(check_position(state.position_cm).map(|()| {
                self.inputs.horde.set_flags(state.actor, state.flags);
                self.decide(slot);
            }));
            rest = &rest[index + 1..];
        }
        self.throttle.warn(self.now_s, "moving zombies", refusals.into_result())
    }

    /// Takes the legs that have changed, after the frame's moves, and passes over every other actor. A zombie moves
    /// every frame while one longer tick could carry it past the end of its leg, or into a local camera's view.
    ///
    /// A zombie with a bad leg keeps its last and the rest apply, which [`Error::PartlyRefused`] reports.
    pub fn set_legs(&mut self, legs: &[Leg]) -> Result<(), Error> {
        let mut refusals = Refusals::default();
        for leg in legs {
            if let Some(slot) = self.inputs.horde.slot(leg.actor) {
                refusals.note(leg.check().map(|()| self.set_leg(slot, leg)));
            }
        }
        self.throttle.warn(self.now_s, "setting legs", refusals.into_result())
    }

    /// Runs a frame, after its moves. `elapsed_s` is the real time since the last one.
    ///
    /// A bad observer is skipped and the frame still runs, which [`Error::PartlyRefused`] reports.
    pub fn update(&mut self, elapsed_s: f64, observers: &[Observer]) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        within_limit(observers.len(), Self::MAX_OBSERVERS, "observers")?;
        self.now_s += elapsed_s;
        let refusals = self.take_observers(observers);
        self.follow_frame_rate(elapsed_s);
        self.measure_urgent();
        self.advance_lap();
        self.serve_movement_queue();
        self.throttle.warn(self.now_s, "updating zombies", refusals.into_result())
    }

    /// Writes the status of each zombie that changed since its last report, and returns how many. Those that do not
    /// fit stay pending, and come first in the next call.
    pub fn take_changes(&mut self, changes: &mut [ZombieStatus]) -> usize {
        self.decisions.take_changes(&self.inputs.horde, self.ranking.ranks(), changes)
    }

    /// The same for send rates alone, in the form that the graph takes. A host without a graph need not call it.
    pub fn take_rates(&mut self, rates: &mut [RateChange]) -> usize {
        self.decisions.take_rates(&self.inputs.horde, rates)
    }

    // Animation

    /// Runs a frame of animation, after [`Manager::update`], whose cameras are the lines of aim. `elapsed_s` is the
    /// game's time since the last one.
    pub fn update_animation(&mut self, elapsed_s: f64) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        self.poses.begin_frame(&self.inputs, elapsed_s);
        // Every zombie is tested in every frame, since a player turns faster than a lap goes round.
        for block in blocks(0..self.zombie_count()) {
            for slot in marked_slots(block.start, self.poses.update_block(&self.inputs, block)) {
                self.follow_pose(slot);
            }
        }
        // Significance follows angles and ranks, which change all the time, so it is reviewed at the pace of the lap.
        if self.inputs.net_mode != NetMode::DEDICATED_SERVER {
            self.animations.mark_next(self.inputs.rules.distance_updates_per_frame(self.zombie_count()));
        }
        Ok(())
    }

    /// Says whether a zombie is in combat. An attack counts as combat without this.
    pub fn set_in_combat(&mut self, zombie: Handle, is_in_combat: bool) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        self.poses.set_in_combat(slot, is_in_combat);
        self.follow_pose(slot);
        Ok(())
    }

    /// Says whether a zombie is playing a montage that has notifies.
    pub fn set_has_notifies(&mut self, zombie: Handle, has_notifies: bool) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        self.poses.set_has_notifies(slot, has_notifies);
        self.follow_pose(slot);
        Ok(())
    }

    /// Refreshes a zombie's pose for at least `grace_s` from now. The time runs down in or out of combat.
    pub fn request_pose(&mut self, zombie: Handle, grace_s: f64) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        require((0.0..=1e9).contains(&grace_s), "grace_s", grace_s, "from 0 to 1e9 seconds")?;
        self.poses.grant_grace(slot, grace_s);
        self.follow_pose(slot);
        Ok(())
    }

    /// Writes the zombies along a shot whose bones are stale, for the host to refresh before it traces, and returns
    /// how many. Each gets a grace period, so a second call finds those that did not fit.
    pub fn find_stale_poses(&mut self, shot: &Shot, zombies: &mut [Handle]) -> Result<usize, Error> {
        shot.check()?;
        if self.inputs.net_mode == NetMode::CLIENT {
            return Ok(0);
        }
        // Even with no lingering, the grace must outlast this frame.
        let (grace_s, mut start) = (f64::from(self.inputs.rules.pose().aim_linger_s).max(0.001), 0);
        for (written, zombie) in zombies.iter_mut().enumerate() {
            let Some(slot) = self.poses.find_stale(&self.inputs, shot, start) else { return Ok(written) };
            (*zombie, start) = (self.inputs.horde.actor(slot), slot + 1);
            self.poses.grant_grace(slot, grace_s);
            self.follow_pose(slot);
        }
        Ok(zombies.len())
    }

    /// Writes the animation of each zombie that is new or has changed since its last report, and returns how many.
    /// Those that do not fit stay pending.
    pub fn take_animations(&mut self, animations: &mut [Animation]) -> usize {
        let Self { inputs, lods, ranking, poses, .. } = self;
        let tolerance = inputs.rules.significance().tolerance;
        self.animations.take(animations, tolerance, |slot| animation::current(inputs, lods, ranking, poses, slot))
    }

    /// One zombie's animation now. Reading it takes nothing from the pending changes.
    pub fn animation(&self, zombie: Handle) -> Result<Animation, Error> {
        Ok(animation::current(&self.inputs, &self.lods, &self.ranking, &self.poses, self.slot(zombie)?))
    }

    /// The animation of a zombie that left the manager `inactive_s` ago, with the significance that it had last.
    pub fn inactive_animation(&self, significance: f32, inactive_s: f64) -> Result<InactiveAnimation, Error> {
        require(significance.is_finite(), "significance", significance, "finite")?;
        require(inactive_s >= 0.0, "inactive_s", inactive_s, "0 or more")?;
        Ok(animation::inactive(self.inputs.rules.significance(), significance, inactive_s))
    }

    // Targets

    /// Starts or stops choosing a zombie's target. It gets its first in the next update, and loses it on stopping.
    pub fn set_wave_targeting(&mut self, zombie: Handle, is_on: bool) -> Result<(), Error> {
        self.slot(zombie).map(|slot| self.targeting.switch(slot, is_on))
    }

    /// Chooses for the zombies whose turn has come, after the frame's moves. `elapsed_s` is the game's time since the
    /// last call.
    ///
    /// A bad target is skipped and the frame still runs, which [`Error::PartlyRefused`] reports.
    pub fn update_targets(&mut self, elapsed_s: f64, targets: &[Target]) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        within_limit(targets.len(), Self::MAX_OBSERVERS, "targets")?;
        let refusals = self.targeting.update(&self.inputs.horde, self.inputs.rules.targeting(), elapsed_s, targets);
        self.throttle.warn(self.now_s, "choosing targets", refusals.into_result())
    }

    /// Writes each target that changed since its last report, and returns how many. Those that do not fit stay pending.
    pub fn take_targets(&mut self, changes: &mut [TargetChange]) -> usize {
        self.targeting.take_changes(&self.inputs.horde, changes)
    }

    /// One zombie's target now, or null. Reading it takes nothing from the pending changes.
    pub fn target(&self, zombie: Handle) -> Result<Handle, Error> {
        Ok(self.targeting.target_of(self.slot(zombie)?))
    }

    // What the crate's other objects may know

    #[inline]
    pub(crate) fn zombie_count(&self) -> usize {
        self.inputs.horde.len()
    }

    pub(crate) fn removals(&self) -> &Removals {
        self.inputs.horde.removals()
    }

    #[inline]
    pub(crate) fn look_up(&self, zombie: Handle) -> Result<(Life, ZombieTraits), Error> {
        let slot = self.slot(zombie)?;
        Ok((self.inputs.horde.life(slot), self.inputs.horde.profile(slot).traits))
    }

    #[inline]
    pub(crate) fn is_alive(&self, life: Life) -> bool {
        self.inputs.horde.is_alive(life)
    }

    #[inline]
    pub(crate) fn position_cm(&self, zombie: Handle) -> Option<[f64; 3]> {
        self.inputs.horde.slot(zombie).map(|slot| self.inputs.horde.spheres().position_cm(slot))
    }

    /// The targets of the last update.
    pub(crate) fn wave_targets(&self) -> &[Target] {
        self.targeting.targets()
    }

    // The steps of an update

    fn take_observers(&mut self, observers: &[Observer]) -> Refusals {
        let Inputs { observers: known, rules, net_mode, .. } = &mut self.inputs;
        let kinds_of_view = |known: &Observers| (known.cameras().is_empty(), known.remote_views().is_empty());
        let (kinds_before, mut refusals) = (kinds_of_view(known), Refusals::default());
        known.clear();
        for observer in observers {
            refusals.note(observer.check().map(|()| known.add(observer, *net_mode, rules.zombies())));
        }
        // The lap passes over zombies for which only distance mattered, and would miss that there is now a view.
        if kinds_of_view(known) != kinds_before {
            self.lods.mark_all_urgent();
        }
        refusals
    }

    fn follow_frame_rate(&mut self, elapsed_s: f64) {
        let was_high = self.frame_rate.is_high();
        self.frame_rate.note_frame(elapsed_s, self.inputs.rules.zombies().smoothing_frame_rate_hz);
        if self.frame_rate.is_high() != was_high {
            for slot in 0..self.zombie_count() {
                if self.ranking.ranks()[slot].0 < self.inputs.rules.zombies().smoothed_ranks {
                    self.decide(slot);
                }
            }
        }
    }

    fn measure_urgent(&mut self) {
        self.lods.mark_coming_into_view(&self.inputs);
        let mut start = 0;
        while let Some(slot) = self.lods.take_urgent(start) {
            self.measure(slot);
            self.lods.settle(slot);
            start = slot;
        }
    }

    fn advance_lap(&mut self) {
        let slots = self.lap.advance(self.zombie_count(), &self.inputs.rules);
        for block in blocks(slots.clone()) {
            for slot in marked_slots(block.start, self.lods.measure_block(&self.inputs, block)) {
                if self.lods.classify(&self.inputs, slot) {
                    self.movement.follow_lod(&self.inputs, &self.lods, slot);
                    self.decide(slot);
                }
            }
        }
        if slots.end == self.zombie_count() {
            self.publish_ranks();
        }
    }

    fn publish_ranks(&mut self) {
        self.ranking.rank(self.lods.distances_squared(), |slot| self.inputs.horde.registration(slot));
        let rank_matters = self.inputs.rules.rank_matters();
        for block in blocks(0..self.zombie_count()) {
            for slot in marked_slots(block.start, self.ranking.changes(block, &rank_matters)) {
                self.decide(slot);
            }
        }
    }

    fn serve_movement_queue(&mut self) {
        for _ in 0..self.inputs.rules.movement_updates_per_frame(self.zombie_count()) {
            let Some(slot) = self.movement.serve(&self.inputs.horde, &self.lods) else { break };
            self.decide(slot);
        }
    }

    // One zombie

    #[inline]
    fn slot(&self, zombie: Handle) -> Result<usize, Error> {
        self.inputs.horde.slot(zombie).ok_or_else(|| self.issuer.refusal(zombie))
    }

    fn swap(&mut self, a: usize, b: usize) {
        if a != b {
            self.swap_slots(a, b);
        }
    }

    fn set_leg(&mut self, slot: usize, leg: &Leg) {
        let Inputs { horde, observers, rules, .. } = &mut self.inputs;
        let (old, movement_lod) = (*horde.leg(slot), self.movement.lod(slot));
        // Its next movement tick may carry it into view before the lap comes round to it.
        if leg.speed_cm_s > old.speed_cm_s
            && self.decisions.get(slot).movement_interval_s > 0.0
            && !observers.cameras().is_empty()
        {
            self.lods.mark_urgent(slot);
        }
        horde.set_leg(slot, leg);
        if rules.would_overshoot(leg, movement_lod) != rules.would_overshoot(&old, movement_lod) {
            self.decide(slot);
        }
    }

    /// Measures a zombie outside the lap, and decides for it.
    fn measure(&mut self, slot: usize) {
        if self.lods.measure(&self.inputs, slot) {
            self.movement.follow_lod(&self.inputs, &self.lods, slot);
        }
        self.decide(slot);
    }

    /// Fresh bones are no use as hitboxes unless their bodies follow them, so a pose can change a status too.
    fn follow_pose(&mut self, slot: usize) {
        self.animations.mark(slot);
        if self.inputs.rules.stops_bone_physics(self.lods.state(slot).lod) {
            self.decide(slot);
        }
    }

    /// Decides for a zombie from all that is known of it. What that changes waits for the host.
    fn decide(&mut self, slot: usize) {
        let Inputs { horde, rules, net_mode, .. } = &self.inputs;
        let situation = Situation {
            profile: horde.profile(slot),
            leg: horde.leg(slot),
            lods: self.lods.state(slot),
            movement_lod: self.movement.lod(slot),
            flags: horde.flags(slot),
            rank: self.ranking.ranks()[slot],
            is_in_local_view: self.lods.is_in_local_view(slot),
            has_fresh_bones: self.poses.get(&self.inputs, slot) == Pose::REFRESH,
            is_dedicated_server: *net_mode == NetMode::DEDICATED_SERVER,
            is_frame_rate_high: self.frame_rate.is_high(),
        };
        self.decisions.set(slot, rules.decide(&situation));
        self.animations.mark(slot);
    }
}

columns!(Manager: inputs, lods, ranking, movement, poses, decisions, animations, targeting);
