//! The graph's calls about actors. Each takes effect in the next frame, but a removal at once.

use super::actors::Life;
use super::{Dormancy, Graph, Placement, Signal, Traits, Tuning};
use crate::error::{Error, Refusals, require, within_limit};
use crate::recording::Entry;
use crate::settings::Policy;
use crate::{ActorState, Handle, RateChange, Registry};

impl Graph {
    /// Sets the defaults of a class's actors, present and future. A class needs no call before it is used.
    pub fn set_class(&mut self, class_id: u32, tuning: &Tuning) -> Result<(), Error> {
        tuning.check()?;
        let classes = &mut self.actors.classes;
        within_limit(classes.len() + usize::from(!classes.contains_key(&class_id)), Self::MAX_CLASSES, "classes")?;
        if classes.insert(class_id, *tuning) != Some(*tuning) {
            self.retune_where(|placement| placement.class_id == class_id);
            self.journal.note(|| Entry::Class(class_id, *tuning));
        }
        Ok(())
    }

    /// Adds an actor. A parent must be added before its followers.
    pub fn add_actor(&mut self, registry: &Registry, state: &ActorState, placement: &Placement) -> Result<(), Error> {
        self.actors.issuer.admit(registry, state.actor)?;
        let occupant = self.actors.occupant(state.actor.index());
        if occupant == state.actor || self.connection_place(state.actor).is_ok() {
            return Err(Error::AlreadyAdded(state.actor));
        }
        state.check()?;
        if occupant != Handle::NULL && placement.parent() == Some(occupant) {
            return Err(Error::StaleHandle(occupant));
        }
        self.actors.check_placement(state.actor, placement)?;
        if occupant != Handle::NULL {
            // The host released its handle without removing it.
            self.remove_actor(occupant)?;
        }
        self.actors.insert(state, placement, self.clock.now_s, self.clock.ticks());
        self.journal.note(|| Entry::Add(*state, *placement));
        self.journal.ask_name(state.actor);
        Ok(())
    }

    /// Removes an actor, which leaves every connection that has it. Its followers are then relevant to nobody until
    /// they are placed again. If the same handle is added again before the next gather, clients simply keep it.
    pub fn remove_actor(&mut self, actor: Handle) -> Result<(), Error> {
        self.actors.remove(self.actors.slot_of(actor)?);
        self.journal.note(|| Entry::Remove(actor));
        self.journal.forget_name(actor);
        for connection in &mut self.connections {
            connection.pairings.remove(&actor);
            connection.focus.retain(|&focused| focused != actor);
        }
        Ok(())
    }

    /// Gives an actor a new route, owner, group, parent, class or level.
    pub fn set_placement(&mut self, actor: Handle, placement: &Placement) -> Result<(), Error> {
        let slot = self.actors.slot_of(actor)?;
        if self.actors.details[slot].placement != *placement {
            self.actors.check_placement(actor, placement)?;
            self.actors.place(slot, placement, self.clock.ticks());
            self.journal.note(|| Entry::Place(actor, *placement));
        }
        Ok(())
    }

    /// Replaces an actor's own tier of settings.
    pub fn set_tuning(&mut self, actor: Handle, tuning: &Tuning) -> Result<(), Error> {
        self.tune(self.actors.slot_of(actor)?, tuning, || Entry::Tune(actor, *tuning))
    }

    fn tune(&mut self, slot: usize, tuning: &Tuning, entry: impl FnOnce() -> Entry) -> Result<(), Error> {
        tuning.check()?;
        let old = std::mem::replace(&mut self.actors.details[slot].own_tuning, *tuning);
        if old == *tuning {
            return Ok(());
        }
        self.journal.note(entry);
        self.actors.retune(slot, self.clock.ticks());
        // Grades change all the time, and no connection reads them under the adaptive policy.
        let is_rate_unused = self.settings.graph.policy == Policy::Adaptive
            && self.actors.details[slot].placement.traits.contains(Traits::ZOMBIE);
        if !is_rate_unused || old.with_rate_hz(0.0) != tuning.with_rate_hz(0.0) {
            self.actors.edit(slot);
        }
        Ok(())
    }

    /// Sets the rate in each actor's own tier. A bad entry is skipped, and the rest apply.
    pub fn set_rates(&mut self, changes: &[RateChange]) -> Result<(), Error> {
        let mut refusals = Refusals::default();
        for change in changes {
            refusals.note(self.actors.slot_of(change.actor).and_then(|slot| {
                self.tune(slot, &self.actors.details[slot].own_tuning.with_rate_hz(change.rate_hz), || {
                    Entry::Rate(*change)
                })
            }));
        }
        self.warnings.warn(self.clock.now_s, "setting rates", refusals.into_result())
    }

    /// Moves actors. A bad entry is skipped and counted, its actor stays where it was, and the rest apply. Only
    /// a zombie's velocity, heading and flags are kept.
    pub fn move_actors(&mut self, states: &[ActorState]) -> Result<(), Error> {
        let refusals = self.actors.take_moves(self.path, states);
        self.note_moves(states);
        self.totals.refused_moves += refusals.count() as u64;
        self.warnings.warn(self.clock.now_s, "moving actors", refusals.into_result())
    }

    /// Puts an actor to sleep or wakes it. Either way it is due once more.
    pub fn set_dormancy(&mut self, actor: Handle, dormancy: Dormancy) -> Result<(), Error> {
        let slot = self.actors.slot_of(actor)?;
        require(dormancy.0 <= Dormancy::INITIAL.0, "dormancy", dormancy.0, "one of the kinds of dormancy")?;
        if std::mem::replace(&mut self.actors.details[slot].dormancy, dormancy) != dormancy {
            self.actors.edit(slot).is_due = true;
            self.journal.note(|| Entry::Dormancy(actor, dormancy));
        }
        Ok(())
    }

    /// Tells the graph that something happened to an actor. One that was torn off takes no further notice.
    pub fn signal(&mut self, actor: Handle, signal: Signal) -> Result<(), Error> {
        let slot = self.actors.slot_of(actor)?;
        require(signal.0 <= Signal::CHANGED.0, "signal", signal.0, "one of the signals")?;
        self.journal.note(|| Entry::Signal(actor, signal));
        let details = &mut self.actors.details[slot];
        if details.life == Life::TornOff {
            return Ok(());
        }
        let is_dormant = details.dormancy != Dormancy::AWAKE;
        match signal {
            Signal::PAUSE => details.life = Life::Paused,
            Signal::RESUME => details.life = Life::Replicating,
            Signal::TEAR_OFF => details.life = Life::TornOff,
            _ if details.dormancy == Dormancy::INITIAL => details.dormancy = Dormancy::ALL,
            _ => {}
        }
        let is_forced = matches!(signal, Signal::FORCE | Signal::TEAR_OFF);
        let change = self.actors.edit(slot);
        change.is_forced |= is_forced;
        change.is_due |= is_forced || signal == Signal::CHANGED || (signal == Signal::FLUSH && is_dormant);
        self.actors.recover(slot, &self.clock);
        Ok(())
    }
}
