//! Works out the truth from the calls that a game made on its graph.

use anyhow::{Result, ensure};
use rustc_hash::{FxHashMap, FxHashSet};
use zopt_core::graph::{Dormancy, Placement, Signal, Traits, Tuning, TuningFields};
use zopt_core::recording::Entry;
use zopt_core::{ActorState, Handle};

use super::ids::Ids;
use super::snapshot::{Actor, Changes, Connection, Snapshot};
use crate::limits;
use crate::row::{Kind, Name};

/// What a recording says of an actor that the snapshot has no place for.
#[derive(Clone, Copy, Default)]
struct Facts {
    tuning: Tuning,
    dormancy: Dormancy,
    is_paused: bool,
    is_torn_off: bool,
    is_dead_record: bool,
}

#[derive(Default)]
pub(super) struct Recorded {
    classes: FxHashMap<u32, Tuning>,
    actors: FxHashMap<Handle, Facts>,
    parents: FxHashSet<Handle>,
    /// By index.
    holders: Vec<IndexHolders>,
    /// How many indices the rows so far could have used.
    indices_accounted_for: usize,
}

/// Who has an index. A game reuses one at once, while the leaves of its former actor are still to come.
#[derive(Clone, Default)]
struct IndexHolders {
    present: Handle,
    former: (Handle, Name),
}

impl Recorded {
    /// An index sizes every array of actors, so one short row could otherwise ask for gigabytes.
    pub(super) fn check_indices(&mut self, calls: &[Entry]) -> Result<()> {
        const FEWEST_BYTES_PER_SLOT: usize = 64;
        let mut highest = Handle::NULL;
        for call in calls {
            let (handle, indices) = match call {
                Entry::Add(ActorState { actor: handle, .. }, _) | Entry::Join(handle) => (Some(*handle), 1),
                Entry::Place(actor, _) => (Some(*actor), 0),
                Entry::Holds(_, actors) => (actors.iter().copied().max(), 0),
                Entry::Gather(gather) => (gather.sends.iter().map(|send| send.actor).max(), 0),
                Entry::Memory(memory) => (None, memory.len() / FEWEST_BYTES_PER_SLOT),
                _ => (None, 0),
            };
            highest = highest.max(handle.unwrap_or_default());
            self.indices_accounted_for += indices;
        }
        let limit = self.indices_accounted_for + limits::UNUSED_INDICES;
        ensure!(
            highest.index() <= limit,
            "the index of {highest:?} is too high for so few actors: the limit is {limit}"
        );
        Ok(())
    }

    pub(super) fn actor_count(&self) -> usize {
        self.actors.len()
    }

    pub(super) fn follower<'a>(
        &'a mut self,
        now: &'a mut Snapshot,
        changes: &'a mut Changes,
        ids: &'a mut Ids,
    ) -> Follower<'a> {
        Follower { recorded: self, now, changes, ids }
    }

    pub(super) fn former_name(&self, handle: Handle) -> Option<&str> {
        let IndexHolders { present, former: (former, name) } = self.holders.get(handle.index())?;
        (*former == handle && *present != handle).then_some(name)
    }
}

/// What a recording's rows call a handle.
pub(crate) fn recorded_id(handle: Handle) -> Name {
    format!("{handle:?}").trim_start_matches("handle ").into()
}

/// What one frame's calls change.
pub(super) struct Follower<'a> {
    recorded: &'a mut Recorded,
    now: &'a mut Snapshot,
    changes: &'a mut Changes,
    ids: &'a mut Ids,
}

impl Follower<'_> {
    /// The graph refuses the calls that make no sense.
    pub(super) fn follow(mut self, calls: &[Entry]) -> Result<()> {
        self.now.is_unsettled = false;
        self.now.connections.values_mut().for_each(|connection| connection.is_skipped = true);
        let mut has_begun = false;
        for call in calls {
            let is_about_actors = self.follow_actors(call);
            self.follow_connections(call);
            self.now.is_unsettled |= has_begun && is_about_actors;
            if let Entry::Frame(elapsed_s) = call {
                (self.now.time_s, has_begun) = (self.now.time_s + elapsed_s, true);
            }
        }
        let (actors, connections) = (self.recorded.actors.len(), self.now.connections.len());
        ensure!(actors <= limits::ACTORS, "too many actors: the limit is {}", limits::ACTORS);
        ensure!(
            actors * connections <= limits::PAIRS,
            "too many actors for so many connections: the limit on their product is {}",
            limits::PAIRS
        );
        Ok(())
    }

    /// Says whether the call was about actors.
    fn follow_actors(&mut self, call: &Entry) -> bool {
        match call {
            Entry::Add(state, placement) => self.add(state, placement),
            Entry::Remove(actor) => self.remove(*actor),
            Entry::Moves(states) => {
                for state in states {
                    self.now.actor_mut(state.actor).into_iter().for_each(|actor| actor.state = *state);
                }
            }
            Entry::Place(actor, placement) => self.edit(*actor, |actor, _| actor.placement = *placement),
            Entry::Tune(actor, tuning) => self.edit(*actor, |_, facts| facts.tuning = *tuning),
            Entry::Dormancy(actor, dormancy) => self.edit(*actor, |_, facts| facts.dormancy = *dormancy),
            &Entry::Signal(actor, signal) => {
                let tick = self.now.tick;
                self.edit(actor, |actor, facts| {
                    match signal {
                        Signal::PAUSE | Signal::RESUME => facts.is_paused = signal == Signal::PAUSE,
                        Signal::TEAR_OFF => facts.is_torn_off = true,
                        Signal::DIED => facts.is_dead_record = actor.is_record,
                        _ if facts.dormancy == Dormancy::INITIAL => facts.dormancy = Dormancy::ALL,
                        _ => {}
                    }
                    actor.forced_at = if signal == Signal::FORCE { Some(tick) } else { actor.forced_at };
                });
            }
            Entry::Class(class_id, tuning) => {
                self.recorded.classes.insert(*class_id, *tuning);
                self.edit_where(|actor| actor.placement.class_id == *class_id, |_| {});
            }
            _ => return false,
        }
        true
    }

    fn follow_connections(&mut self, call: &Entry) {
        let mut edit = |connection: &Handle, change: &dyn Fn(&mut Connection)| {
            self.now.connections.get_mut(connection).into_iter().for_each(change);
        };
        match call {
            Entry::Groups(connection, groups) => edit(connection, &|known| known.groups.clone_from(groups)),
            Entry::Levels(connection, levels) => edit(connection, &|known| known.levels.clone_from(levels)),
            Entry::Focus(connection, actors) => edit(connection, &|known| known.focus.clone_from(actors)),
            Entry::ConnectionTuning(connection, actor, _) | Entry::Relation(connection, actor, _) => {
                edit(connection, &|known| _ = known.exceptions.insert(*actor));
            }
            Entry::Gather(gather) => edit(&gather.connection, &|known| {
                known.viewers.clone_from(&gather.viewers);
                known.is_skipped = false;
            }),
            &Entry::Join(connection) => {
                self.bear(connection);
                self.now.connections.insert(connection, Connection { is_skipped: true, ..Connection::default() });
            }
            &Entry::Quit(connection) => {
                self.now.connections.remove(&connection);
                self.changes.departed.push(connection);
            }
            // An actor that was removed just before the recording began has a leave to come, and no name.
            Entry::Holds(_, actors) => {
                for &gone in actors {
                    if self.now.actor(gone).is_none() {
                        self.holders(gone).former = (gone, recorded_id(gone));
                    }
                }
            }
            Entry::Name(handle, name) if !name.is_empty() && handle.index() < self.ids.slot_count() => {
                self.ids.rename(*handle, name.as_ref().into());
            }
            _ => {}
        }
    }

    fn holders(&mut self, handle: Handle) -> &mut IndexHolders {
        self.ids.make_slot(self.now, handle);
        self.recorded.holders.resize(self.ids.slot_count(), IndexHolders::default());
        &mut self.recorded.holders[handle.index()]
    }

    fn bear(&mut self, handle: Handle) {
        let former = std::mem::replace(&mut self.holders(handle).present, handle);
        if former != handle {
            let name = self.ids.rename(handle, recorded_id(handle));
            if former != Handle::NULL {
                self.holders(handle).former = (former, name);
            }
        }
    }

    fn add(&mut self, state: &ActorState, placement: &Placement) {
        self.bear(state.actor);
        self.now.actors[state.actor.index()] = Some(Actor::new(*state, Kind::Dynamic, *placement, self.now.tick));
        self.recorded.actors.insert(state.actor, Facts::default());
        self.edit(state.actor, |_, _| {});
    }

    fn remove(&mut self, handle: Handle) {
        if self.recorded.actors.remove(&handle).is_some() {
            self.now.actors[handle.index()] = None;
            self.now.connections.values_mut().for_each(|connection| _ = connection.exceptions.remove(&handle));
        }
        if self.recorded.parents.remove(&handle) {
            self.edit_where(|actor| actor.parent() == Some(handle), |actor| actor.placement.target = Handle::NULL);
        }
    }

    fn edit_where(&mut self, is_chosen: impl Fn(&Actor) -> bool, change: impl Fn(&mut Actor)) {
        let chosen = self.now.actors.iter().flatten().filter(|actor| is_chosen(actor));
        for handle in chosen.map(|actor| actor.state.actor).collect::<Vec<_>>() {
            self.edit(handle, |actor, _| change(actor));
        }
    }

    /// Changes an actor, and then all that follows from its facts.
    fn edit(&mut self, handle: Handle, change: impl FnOnce(&mut Actor, &mut Facts)) {
        let tick = self.now.tick;
        let (Some(actor), Some(facts)) = (self.now.actor_mut(handle), self.recorded.actors.get_mut(&handle)) else {
            return;
        };
        change(actor, facts);
        let tiers = [facts.tuning, self.recorded.classes.get(&actor.placement.class_id).copied().unwrap_or_default()];
        let tier_with = |field| tiers.iter().find(|tier| tier.fields.contains(field));
        let is_replicating = !facts.is_paused && !facts.is_torn_off;
        actor.kind = if actor.placement.traits.contains(Traits::ZOMBIE) { Kind::Zombie } else { Kind::Dynamic };
        actor.cull_distance_cm = tier_with(TuningFields::CULL_DISTANCE).map(|tier| tier.cull_distance_cm);
        actor.linger_frames = tier_with(TuningFields::LINGER).map(|tier| tier.linger_frames);
        actor.is_record |= actor.placement.traits.contains(Traits::ACTORLESS);
        actor.is_exception = !is_replicating || facts.is_dead_record || facts.dormancy == Dormancy::INITIAL;
        actor.awake_since =
            actor.awake_since.or(Some(tick)).filter(|_| is_replicating && facts.dormancy == Dormancy::AWAKE);
        self.recorded.parents.extend(actor.parent());
    }
}
