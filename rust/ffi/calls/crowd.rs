//! The calls of a crowd, of its view, and of waves.

use zopt_core::crowd::{
    self, ActorHolds, CrowdHit, CrowdKind, CrowdRecord, CrowdStats, Drawing, Instance, InstanceBatch, Swap,
};
use zopt_core::manager::Shot;
use zopt_core::stream::Notice;
use zopt_core::{ActorState, Error, Handle, Location, Settings};

use super::registry::Registry;
use crate::object::Object;
use crate::status::Refusal;

/// The records of one server world: their health, who has an actor, and what a shot hits. It holds up to 50,000.
pub struct Crowd {
    core: crowd::Crowd,
    registry: Object<Registry>,
}

impl Crowd {
    /// Makes a crowd without records. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(registry: &Object<Registry>, settings: &str) -> Result<Self, Refusal> {
        let settings = Settings::from_toml(settings)?;
        let core = registry.read(|registry| Ok(crowd::Crowd::new(&registry.core, &settings)))?;
        Ok(Self { core, registry: registry.clone() })
    }

    /// Replaces all settings, whole or not at all.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Describes a kind, under the number that the graph has as its records' `class_id`.
    pub(crate) fn set_kind(&mut self, number: u32, kind: &CrowdKind) -> Result<(), Error> {
        self.core.set_kind(number, kind)
    }

    /// Adds a record with no actor, and gives it, with its health and its top speed.
    pub(crate) fn add(&mut self, state: &ActorState, kind: u32) -> Result<CrowdRecord, Refusal> {
        self.registry.read(|registry| self.core.add(&registry.core, state, kind))
    }

    /// Removes a record, alive or dead. Its actor, if it has one, no longer counts.
    pub(crate) fn remove(&mut self, actor: Handle) -> Result<(), Error> {
        self.core.remove(actor)
    }

    /// Moves records, those with actors too. A bad entry is skipped, and the rest apply.
    pub(crate) fn move_actors(&mut self, states: &[ActorState]) -> Result<(), Error> {
        self.core.move_actors(states)
    }

    /// Ends a frame, after its moves. Writes the swaps for the host to make, in order, and gives how many. `anchors` are
    /// the players, and anything else near which records need actors. A swap that does not fit is not made.
    pub(crate) fn update(&mut self, elapsed_s: f64, anchors: &[Location], swaps: &mut [Swap]) -> Result<usize, Error> {
        self.core.update(elapsed_s, anchors, swaps)
    }

    /// Gives a record an actor at once, from the reserve if need be. Gives whether the host is now to make one, which it
    /// is not if the record has one already.
    pub(crate) fn demand_actor(&mut self, actor: Handle) -> Result<bool, Error> {
        self.core.demand_actor(actor)
    }

    /// Says that a record has no actor after all, as when none could be spawned. It is not offered one for a while.
    pub(crate) fn release_actor(&mut self, actor: Handle) -> Result<(), Error> {
        self.core.release_actor(actor)
    }

    /// Replaces the reasons for which a record keeps its actor.
    pub(crate) fn set_holds(&mut self, actor: Handle, holds: ActorHolds) -> Result<(), Error> {
        self.core.set_holds(actor, holds)
    }

    /// Replaces the 32 bits that are the game's own.
    pub(crate) fn set_game_bits(&mut self, actor: Handle, bits: u32) -> Result<(), Error> {
        self.core.set_game_bits(actor, bits)
    }

    /// Sets a living record's health, and gives whether that killed it. A dead one stays dead, is hit by nothing, and
    /// stays until it is removed. Tell the graph with the signal `DIED`.
    pub(crate) fn set_health(&mut self, actor: Handle, health: f32) -> Result<bool, Error> {
        self.core.set_health(actor, health)
    }

    /// Takes `amount` from a record's health, and gives whether that killed it.
    pub(crate) fn damage(&mut self, actor: Handle, amount: f32) -> Result<bool, Error> {
        self.core.damage(actor, amount)
    }

    /// Gives all that is known of a record.
    pub(crate) fn record(&self, actor: Handle) -> Result<CrowdRecord, Error> {
        self.core.record(actor)
    }

    /// Writes the last move of as many records as fit, in no order, and gives how many.
    pub(crate) fn states(&self, states: &mut [ActorState]) -> usize {
        states.iter_mut().zip(self.core.states()).map(|(out, state)| *out = *state).count()
    }

    /// Writes the nearest living records that a shot touches, as they stood `age_s` before the last update, and gives how
    /// many. A shot of no length finds what its sphere overlaps. For a player's shot, the age is their round trip.
    pub(crate) fn cast(&mut self, shot: &Shot, age_s: f32, hits: &mut [CrowdHit]) -> Result<usize, Error> {
        self.core.cast(shot, age_s, hits)
    }

    /// Gives what it holds, and what it has done.
    pub(crate) fn stats(&self) -> CrowdStats {
        self.core.stats()
    }
}

/// Turns the poses of records into instances, for a client, a listen host or a standalone game.
pub struct CrowdView {
    core: crowd::CrowdView,
}

impl CrowdView {
    /// Makes a view that shows nothing. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(settings: &str) -> Result<Self, Error> {
        Ok(Self { core: crowd::CrowdView::new(&Settings::from_toml(settings)?) })
    }

    /// Replaces all settings, whole or not at all.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Describes a kind, under the server's number for it. Its records are not shown before that.
    pub(crate) fn set_kind(&mut self, number: u32, kind: &CrowdKind) -> Result<(), Error> {
        self.core.set_kind(number, kind)
    }

    /// Hears of records that entered, left or died. A bad entry is skipped, and the rest apply.
    pub(crate) fn take_in(&mut self, notices: &[Notice]) -> Result<(), Error> {
        self.core.take_in(notices)
    }

    /// Says, by 1 or 0, whether an actor stands for a record here, in which case neither it nor its corpse has an instance.
    pub(crate) fn set_has_actor(&mut self, actor: Handle, has_actor: u32) {
        self.core.set_has_actor(actor, has_actor != 0);
    }

    /// Runs a frame, and gives the room that its instances need. `eyes` are the local viewers. A record is shown only if
    /// it has a pose here. The pose of anything else is passed over, so a decoder's whole array will do.
    pub(crate) fn update(&mut self, elapsed_s: f64, eyes: &[Location], poses: &[ActorState]) -> Result<Drawing, Error> {
        self.core.update(elapsed_s, eyes, poses)
    }

    /// Writes the last update's instances, batch after batch, and the batches: for each kind, in the order in which they
    /// were first set, the near one and then the far one. Gives how many of each.
    pub(crate) fn write_instances(
        &self,
        instances: &mut [Instance],
        batches: &mut [InstanceBatch],
    ) -> Result<Drawing, Error> {
        self.core.write_instances(instances, batches)
    }

    /// As a crowd's `cast`, against the living records where the last update showed them.
    pub(crate) fn cast(&mut self, shot: &Shot, hits: &mut [CrowdHit]) -> Result<usize, Error> {
        self.core.cast(shot, hits)
    }
}

/// Spreads as many places as the array holds evenly over a level disc, for the records of a wave.
pub(crate) fn place_wave(centre: &Location, radius_cm: f32, places: &mut [Location]) -> Result<(), Error> {
    crowd::place_wave(centre, radius_cm, places)
}
