//! How a recording begins: with all that the graph knew, twice over.
//!
//! First come the calls that build a graph of the same actors and connections, which any version can play. Then comes a
//! snapshot, which makes it the very same graph, and which only the version that wrote it can read.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::entry::Entry;
use crate::replication::actors::Actors;
use crate::replication::actors::actor::{Activity, Life};
use crate::replication::connection::Connection;
use crate::replication::records::{Dormancy, Placement, Relation, Route, Signal, Traits, Tuning};
use crate::replication::scheduler::Scheduler;
use crate::replication::snapshot::Snapshot;
use crate::{Error, Handle, Settings};

/// The library that makes or plays a recording.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug)]
pub(crate) struct Keyframe {
    settings: Settings,
    snapshot: Snapshot,
    names: BTreeMap<Handle, Arc<str>>,
}

impl Keyframe {
    pub(super) fn new(scheduler: &Scheduler, names: BTreeMap<Handle, Arc<str>>) -> Self {
        Self { settings: scheduler.frame().settings.clone(), snapshot: scheduler.snapshot(), names }
    }

    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        self.snapshot.bytes()
    }

    pub(super) fn entries(&self) -> Vec<Entry> {
        let Snapshot { actors, connections, .. } = &self.snapshot;
        let mut entries = vec![Entry::Start(actors.issuer().tag(), VERSION.to_owned())];
        entries.push(Entry::Settings(self.settings.clone().into()));
        entries.extend(actors.classes().map(|(class_id, tuning)| Entry::Class(class_id, tuning)));
        actors.occupied_slots().for_each(|slot| describe_actor(actors, slot, &mut entries));
        let followers = actors.occupied_slots().filter(|&slot| actors.parent_slot(slot).is_some());
        entries.extend(followers.map(|slot| Entry::Place(actors.occupant(slot), *actors.get(slot).placement())));
        connections.iter().for_each(|connection| describe_connection(connection, &mut entries));
        entries.extend(self.names.iter().map(|(&handle, name)| Entry::Name(handle, Arc::clone(name))));
        entries.push(Entry::Memory(encode_snapshot(&self.snapshot)));
        entries
    }
}

/// The version, the snapshot, and a checksum of both.
fn encode_snapshot(snapshot: &Snapshot) -> Vec<u8> {
    let mut bytes = postcard::to_allocvec(&(VERSION, snapshot)).expect("every length is known, and a vector has room");
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

pub(crate) fn decode_snapshot(bytes: &[u8]) -> Result<Snapshot, Error> {
    let whole = bytes.split_last_chunk().filter(|(bytes, sum)| crc32fast::hash(bytes).to_le_bytes() == **sum);
    if let Some(Ok((VERSION, rest))) = whole.map(|(bytes, _)| postcard::take_from_bytes::<&str>(bytes))
        && let Ok((snapshot, [])) = postcard::take_from_bytes(rest)
    {
        return Ok(snapshot);
    }
    Err(Error::invalid("memory", format_args!("unreadable"), "whole, and from this version of the library"))
}

fn describe_actor(actors: &Actors, slot: usize, entries: &mut Vec<Entry>) {
    let (handle, actor) = (actors.occupant(slot), actors.get(slot));
    // Until its parent has been added, a follower is owned by nobody.
    let parentless = Placement { route: Route::OWNED, target: Handle::NULL, ..*actor.placement() };
    let placement = actor.placement().parent().map_or(*actor.placement(), |_| parentless);
    // A record that has an actor became one by being without.
    let first =
        actor.life().kind().filter(|_| !actor.has_trait(Traits::ACTORLESS)).map_or(placement, Placement::record);
    entries.push(Entry::Add(actors.motion().state(slot), first));
    entries.extend((first != placement).then_some(Entry::Place(handle, placement)));
    entries.extend(matches!(actor.life(), Life::DeadRecord { .. }).then_some(Entry::Signal(handle, Signal::DIED)));
    entries.extend((*actor.own_tuning() != Tuning::default()).then_some(Entry::Tune(handle, *actor.own_tuning())));
    entries.extend((actor.dormancy() != Dormancy::AWAKE).then_some(Entry::Dormancy(handle, actor.dormancy())));
    match actor.activity() {
        Activity::Replicating => {}
        Activity::Paused => entries.push(Entry::Signal(handle, Signal::PAUSE)),
        Activity::TornOff => entries.push(Entry::Signal(handle, Signal::TEAR_OFF)),
    }
}

fn describe_connection(connection: &Connection, entries: &mut Vec<Entry>) {
    let (handle, filter) = (connection.handle(), connection.filter());
    entries.extend([
        Entry::Join(handle),
        Entry::Link(handle, *connection.link()),
        Entry::Streaming(handle, connection.stream().mode()),
        Entry::Groups(handle, filter.groups().to_vec()),
        Entry::Levels(handle, filter.levels().to_vec()),
        Entry::Focus(handle, filter.focus().to_vec()),
        Entry::Holds(handle, connection.actors_on_client().collect()),
    ]);
    for (actor, pairing) in filter.pairings() {
        if pairing.tuning != Tuning::default() {
            entries.push(Entry::ConnectionTuning(handle, actor, pairing.tuning));
        }
        if pairing.relation != Relation::NONE {
            entries.push(Entry::Relation(handle, actor, pairing.relation));
        }
    }
}
