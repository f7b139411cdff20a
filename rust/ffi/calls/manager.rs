//! The manager's calls.

use zopt_core::manager::{
    self, Animation, CorpseStatus, InactiveAnimation, Leg, ManagerStats, NetMode, Observer, Savings, Shot, Target,
    TargetChange, ZombieProfile, ZombieStatus,
};
use zopt_core::{ActorState, Error, Handle, RateChange, Settings};

use super::registry::Registry;
use crate::object::Object;
use crate::status::Refusal;

/// Decides each zombie's LOD, rank, send rate, animation and target, for one world on a server or a client.
pub struct Manager {
    pub(super) core: manager::Manager,
    registry: Object<Registry>,
}

impl Manager {
    /// Makes a manager without zombies. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(registry: &Object<Registry>, settings: &str, net_mode: NetMode) -> Result<Self, Refusal> {
        let settings = Settings::from_toml(settings)?;
        let core = registry.read(|registry| manager::Manager::new(&registry.core, &settings, net_mode))?;
        Ok(Self { core, registry: registry.clone() })
    }

    /// Replaces all settings, whole or not at all. Every zombie follows them from the next update.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Changes the net mode, as when a standalone game starts to listen. Setting the present one costs nothing.
    pub(crate) fn set_net_mode(&mut self, net_mode: NetMode) -> Result<(), Error> {
        self.core.set_net_mode(net_mode)
    }

    /// Adds a zombie. It has a LOD at once, from the last update's observers, and a rank when the lap ends.
    pub(crate) fn add_zombie(&mut self, state: &ActorState, profile: &ZombieProfile) -> Result<(), Refusal> {
        self.registry.read(|registry| self.core.add_zombie(&registry.core, state, profile))
    }

    /// Removes a zombie that died or went back to its pool. The same handle may be added again.
    pub(crate) fn remove_zombie(&mut self, zombie: Handle) -> Result<(), Error> {
        self.core.remove_zombie(zombie)
    }

    /// Changes what kind of zombie it is, or pins its grade. The grade follows at once.
    pub(crate) fn set_profile(&mut self, zombie: Handle, profile: &ZombieProfile) -> Result<(), Error> {
        self.core.set_profile(zombie, profile)
    }

    /// Says from how far away a client can have a zombie, so that it moves in every frame while such a client looks.
    /// It may be infinite. With 0, as for a new zombie, it is `graph.cull_distance_cm`.
    pub(crate) fn set_cull_distance(&mut self, zombie: Handle, cull_distance_cm: f32) -> Result<(), Error> {
        self.core.set_cull_distance(zombie, cull_distance_cm)
    }

    /// Gives the status of a corpse, which is not in the manager. It has had `savings` so far, and has neither moved nor
    /// changed for `still_s`.
    pub(crate) fn corpse_status(&self, savings: Savings, still_s: f64) -> Result<CorpseStatus, Error> {
        self.core.corpse_status(savings, still_s)
    }

    /// Takes the positions and flags of its zombies, and passes over every other actor.
    pub(crate) fn move_actors(&mut self, states: &[ActorState]) -> Result<(), Error> {
        self.core.move_actors(states)
    }

    /// Takes the legs that have changed, after the frame's moves, and passes over every other actor. A zombie moves
    /// every frame while one longer tick could carry it past the end of its leg, or into a local camera's view.
    pub(crate) fn set_legs(&mut self, legs: &[Leg]) -> Result<(), Error> {
        self.core.set_legs(legs)
    }

    /// Runs a frame, after its moves. `elapsed_s` is the real time since the last one. A bad observer is skipped.
    pub(crate) fn update(&mut self, elapsed_s: f64, observers: &[Observer]) -> Result<(), Error> {
        self.core.update(elapsed_s, observers)
    }

    /// Writes the status of each zombie that changed since its last report, and gives how many. Those that do not fit
    /// stay pending.
    pub(crate) fn take_changes(&mut self, changes: &mut [ZombieStatus]) -> usize {
        self.core.take_changes(changes)
    }

    /// Writes each changed send rate, for the graph, and gives how many. Those that do not fit stay pending.
    pub(crate) fn take_rates(&mut self, rates: &mut [RateChange]) -> usize {
        self.core.take_rates(rates)
    }

    /// Gives one zombie's status now. Reading it takes nothing from the pending changes.
    pub(crate) fn status(&self, zombie: Handle) -> Result<ZombieStatus, Error> {
        self.core.status(zombie)
    }

    /// Runs a frame of animation, after `update`, whose cameras are the lines of aim. `elapsed_s` is the game's time
    /// since the last one.
    pub(crate) fn update_animation(&mut self, elapsed_s: f64) -> Result<(), Error> {
        self.core.update_animation(elapsed_s)
    }

    /// Says whether a zombie is in combat; 0 is no. An attack counts as combat without this.
    pub(crate) fn set_in_combat(&mut self, zombie: Handle, is_in_combat: u32) -> Result<(), Error> {
        self.core.set_in_combat(zombie, is_in_combat != 0)
    }

    /// Says whether a zombie is playing a montage that has notifies; 0 is no.
    pub(crate) fn set_has_notifies(&mut self, zombie: Handle, has_notifies: u32) -> Result<(), Error> {
        self.core.set_has_notifies(zombie, has_notifies != 0)
    }

    /// Gives the animation of a zombie that left the manager `inactive_s` ago, with the significance that it had last.
    pub(crate) fn inactive_animation(&self, significance: f32, inactive_s: f64) -> Result<InactiveAnimation, Error> {
        self.core.inactive_animation(significance, inactive_s)
    }

    /// Refreshes a zombie's pose for at least `grace_s` from now. The time runs down in or out of combat.
    pub(crate) fn request_pose(&mut self, zombie: Handle, grace_s: f64) -> Result<(), Error> {
        self.core.request_pose(zombie, grace_s)
    }

    /// Writes the zombies along a shot whose bones are stale, for the host to refresh before it traces, and gives how
    /// many. Each gets a grace period, so a second call finds those that did not fit.
    pub(crate) fn find_stale_poses(&mut self, shot: &Shot, zombies: &mut [Handle]) -> Result<usize, Error> {
        self.core.find_stale_poses(shot, zombies)
    }

    /// Writes the animation of each zombie that is new or has changed since its last report, and gives how many. Those
    /// that do not fit stay pending.
    pub(crate) fn take_animations(&mut self, animations: &mut [Animation]) -> usize {
        self.core.take_animations(animations)
    }

    /// Gives one zombie's animation now. Reading it takes nothing from the pending changes.
    pub(crate) fn animation(&self, zombie: Handle) -> Result<Animation, Error> {
        self.core.animation(zombie)
    }

    /// Starts choosing a zombie's target or, with 0, stops. It gets its first in the next update, and loses it on
    /// stopping.
    pub(crate) fn set_wave_targeting(&mut self, zombie: Handle, is_on: u32) -> Result<(), Error> {
        self.core.set_wave_targeting(zombie, is_on != 0)
    }

    /// Chooses among the living players and followers for the zombies whose turn has come. `elapsed_s` is the game's
    /// time since the last call. A bad target is skipped.
    pub(crate) fn update_targets(&mut self, elapsed_s: f64, targets: &[Target]) -> Result<(), Error> {
        self.core.update_targets(elapsed_s, targets)
    }

    /// Writes each target that changed since its last report, and gives how many. Those that do not fit stay pending.
    pub(crate) fn take_targets(&mut self, changes: &mut [TargetChange]) -> usize {
        self.core.take_targets(changes)
    }

    /// Gives one zombie's target now, or null. Reading it takes nothing from the pending changes.
    pub(crate) fn target(&self, zombie: Handle) -> Result<Handle, Error> {
        self.core.target(zombie)
    }

    /// Gives the counters. This visits every zombie.
    pub(crate) fn stats(&self) -> ManagerStats {
        self.core.stats()
    }
}
