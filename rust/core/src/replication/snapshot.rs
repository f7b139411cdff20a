//! A copy of all that a scheduler knows, and the check of one that comes from a file.
//!
//! The rest of the code indexes, loops and subtracts on trust, and anyone can give a file the right checksum. So every
//! type in a snapshot has an `is_valid`, all of which are reached from [`Snapshot::check`]. Each begins by taking
//! `self` apart, so that a new field does not compile until it has been checked or passed over by name.

use super::actors::Actors;
use super::connection::Connection;
use super::uplink::Uplink;
use crate::Handle;
use crate::clock::Clock;
use crate::error::{Error, require};

#[derive(Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Snapshot {
    pub(crate) clock: Clock,
    pub(crate) actors: Actors,
    pub(crate) connections: Vec<Connection>,
    pub(crate) uplink: Uplink,
}

impl Snapshot {
    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.actors.bytes() + self.connections.iter().map(Connection::bytes).sum::<usize>()
    }

    /// Checks that a scheduler could have made it, and that it is of the same actors and connections as the given ones.
    ///
    /// Those were built by calls that check their arguments. So where the snapshot agrees with them, its handles are in
    /// their slots and its parents form no cycle.
    pub(super) fn check(&self, built_actors: &Actors, built_connections: &[Connection]) -> Result<(), Error> {
        let Self { clock, actors, connections, uplink } = self;
        let is_valid = clock.is_valid()
            && uplink.is_valid()
            && actors.is_valid()
            && have_same_members_and_families(actors, built_actors)
            && connections.iter().map(Connection::handle).eq(built_connections.iter().map(Connection::handle))
            && connections.iter().all(|connection| connection.is_valid(clock, actors.slot_count()));
        require(is_valid, "memory", format_args!("inconsistent"), "of the graph that the rows before it describe")
    }
}

fn have_same_members_and_families(actors: &Actors, built: &Actors) -> bool {
    // An orphan's parent is null, and its row names none.
    let parent_in = |actors: &Actors, slot: usize| actors.get(slot).placement().parent().unwrap_or_default();
    let is_same = |slot: usize| {
        actors.occupant(slot) == built.occupant(slot)
            && actors.children(slot) == built.children(slot)
            && (actors.occupant(slot) == Handle::NULL || parent_in(actors, slot) == parent_in(built, slot))
    };
    (actors.issuer(), actors.count()) == (built.issuer(), built.count())
        && actors.slot_count() >= built.slot_count()
        && (0..actors.slot_count()).all(is_same)
}
