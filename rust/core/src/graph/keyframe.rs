//! A copy of all that a graph knows, with which a recording begins.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::actors::{Actor, Actors, Life};
use super::clock::Clock;
use super::connection::Connection;
use super::position::pose;
use super::table::state;
use super::{Dormancy, Graph, Placement, Relation, Route, Signal, Tuning};
use crate::error::require;
use crate::recording::{Entry, VERSION};
use crate::stream::Outbox;
use crate::{ActorFlags, ActorState, Error, Handle, Settings};

/// About what an actor's columns take beside its details, and what a row of a table takes.
const SLOT_BYTES: usize = 120;
const ROW_BYTES: usize = 92;

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Keyframe {
    version: String,
    /// A recording has these in a row that people can read.
    #[serde(skip)]
    settings: Settings,
    clock: Clock,
    actors: Actors,
    connections: Vec<Connection>,
}

impl Keyframe {
    pub(super) fn new(settings: &Settings, clock: Clock, actors: &Actors, connections: &[Connection]) -> Self {
        let (settings, actors) = (settings.clone(), actors.clone());
        Self { version: VERSION.to_owned(), settings, clock, actors, connections: connections.to_vec() }
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        let bytes_of = |connection: &Connection| {
            let outbox_bytes = connection.stream.outbox.as_ref().map_or(0, |_| Outbox::BYTES);
            connection.table.len() * ROW_BYTES + connection.table.tracks.bytes() + outbox_bytes
        };
        self.actors.details.len() * (size_of::<Actor>() + SLOT_BYTES)
            + self.connections.iter().map(bytes_of).sum::<usize>()
    }

    /// The calls that make a graph of the same actors and connections in any version, and then the memory that makes
    /// it the very same graph in this one.
    pub(crate) fn entries(&self, names: &BTreeMap<Handle, Arc<str>>) -> Vec<Entry> {
        let actors = &self.actors;
        let mut entries = vec![Entry::Start(actors.issuer.tag(), self.version.clone())];
        entries.push(Entry::Settings(self.settings.clone().into()));
        entries.extend(actors.classes.iter().map(|(&class_id, &tuning)| Entry::Class(class_id, tuning)));
        let slots = || (0..actors.details.len()).filter(|&slot| actors.occupant(slot) != Handle::NULL);
        slots().for_each(|slot| self.describe_actor(slot, &mut entries));
        let followers = slots().filter(|&slot| actors.parent_slot(slot).is_some());
        entries.extend(followers.map(|slot| Entry::Place(actors.occupant(slot), actors.details[slot].placement)));
        self.connections.iter().for_each(|connection| describe_connection(connection, &mut entries));
        entries.extend(names.iter().map(|(&handle, name)| Entry::Name(handle, Arc::clone(name))));

        let mut memory = postcard::to_allocvec(self).expect("every length is known, and a vector has room");
        memory.extend(crc32fast::hash(&memory).to_le_bytes());
        entries.push(Entry::Memory(memory));
        entries
    }

    fn describe_actor(&self, slot: usize, entries: &mut Vec<Entry>) {
        let (actor, details, pose) =
            (self.actors.occupant(slot), &self.actors.details[slot], self.actors.bodies[slot].pose());
        let state = ActorState {
            actor,
            position_cm: self.actors.position_cm(slot).into(),
            velocity_cm_s: self.actors.velocities_cm_s[slot],
            yaw_degrees: (pose & pose::YAW) as f32 * (360.0 / pose::FULL_TURN),
            flags: ActorFlags(pose & pose::FLAGS),
        };
        // Until its parent has been added, a follower is owned by nobody.
        let parentless = Placement { route: Route::OWNED, target: Handle::NULL, ..details.placement };
        entries.push(Entry::Add(state, details.placement.parent().map_or(details.placement, |_| parentless)));
        entries.extend((details.own_tuning != Tuning::default()).then_some(Entry::Tune(actor, details.own_tuning)));
        entries.extend((details.dormancy != Dormancy::AWAKE).then_some(Entry::Dormancy(actor, details.dormancy)));
        match details.life {
            Life::Replicating => {}
            Life::Paused => entries.push(Entry::Signal(actor, Signal::PAUSE)),
            Life::TornOff => entries.push(Entry::Signal(actor, Signal::TEAR_OFF)),
        }
    }
}

fn describe_connection(connection: &Connection, entries: &mut Vec<Entry>) {
    let (handle, table) = (connection.handle, &connection.table);
    let held = (0..table.len()).filter(|&row| table.has(row, state::HELD)).map(|row| table.handles[row]);
    entries.extend([
        Entry::Join(handle),
        Entry::Link(handle, connection.link),
        Entry::Streaming(handle, connection.stream.mode),
        Entry::Groups(handle, connection.groups.clone()),
        Entry::Levels(handle, connection.levels.clone()),
        Entry::Focus(handle, connection.focus.clone()),
        Entry::Holds(handle, held.chain(connection.leaves.iter().map(|leave| leave.actor)).collect()),
    ]);
    for (&actor, pairing) in &connection.pairings {
        entries.extend((pairing.tuning != Tuning::default()).then_some(Entry::ConnectionTuning(
            handle,
            actor,
            pairing.tuning,
        )));
        entries.extend((pairing.relation != Relation::NONE).then_some(Entry::Relation(
            handle,
            actor,
            pairing.relation,
        )));
    }
}

impl Graph {
    /// Takes the memory of a keyframe. The calls that come before it in a recording must have been made.
    pub(super) fn remember(&mut self, memory: &[u8]) -> Result<(), Error> {
        let whole = memory.split_last_chunk().filter(|(bytes, sum)| crc32fast::hash(bytes).to_le_bytes() == **sum);
        let ours = whole.filter(|(bytes, _)| postcard::from_bytes::<&str>(bytes) == Ok(VERSION));
        let Some(Ok((Keyframe { clock, actors, connections, .. }, []))) =
            ours.map(|(bytes, _)| postcard::take_from_bytes(bytes))
        else {
            return Err(Error::invalid(
                "memory",
                format_args!("unreadable"),
                "whole, and from this version of the library",
            ));
        };
        let is_sound = self.is_sound_memory(&clock, &actors, &connections);
        require(is_sound, "memory", format_args!("inconsistent"), "of the graph that the rows before it describe")?;
        (self.clock, self.actors, self.connections) = (clock, actors, connections);
        // The frame that follows would do so in any case.
        self.connections.iter_mut().for_each(Connection::withdraw_offers);
        Ok(())
    }
}
