//! The graph's calls about connections. Each takes effect at that connection's next gather.

use super::connection::{Connection, Pairing};
use super::relevance::Range;
use super::{Graph, Link, Relation, Tuning};
use crate::error::{Error, require, within_limit};
use crate::recording::Entry;
use crate::{Handle, Registry};

impl Graph {
    /// Adds a connection, under a handle from the same registry as the actors'.
    pub fn add_connection(&mut self, registry: &Registry, connection: Handle) -> Result<(), Error> {
        self.actors.issuer.admit(registry, connection)?;
        let place = match self.connections.binary_search_by_key(&connection, |known| known.handle) {
            Err(place) if self.actors.find(connection).is_none() => place,
            _ => return Err(Error::AlreadyAdded(connection)),
        };
        within_limit(self.connections.len() + 1, Self::MAX_CONNECTIONS, "connections")?;
        self.connections.insert(place, Connection::new(connection));
        self.journal.note(|| Entry::Join(connection));
        self.journal.ask_name(connection);
        Ok(())
    }

    /// Removes a connection, with no leaves, and frees its memory.
    pub fn remove_connection(&mut self, connection: Handle) -> Result<(), Error> {
        self.connections.remove(self.connection_place(connection)?);
        self.journal.note(|| Entry::Quit(connection));
        self.journal.forget_name(connection);
        Ok(())
    }

    /// Says what is known of a connection's link, and gives it a budget of its own.
    pub fn set_link(&mut self, connection: Handle, link: &Link) -> Result<(), Error> {
        let known = self.connection_mut(connection)?;
        link.check()?;
        if std::mem::replace(&mut known.link, *link) != *link {
            self.journal.note(|| Entry::Link(connection, *link));
        }
        Ok(())
    }

    /// Replaces the groups that a connection is in.
    pub fn set_groups(&mut self, connection: Handle, groups: &[u32]) -> Result<(), Error> {
        let known = self.connection_mut(connection)?;
        if replace_set(&mut known.groups, groups, "groups of one connection")? {
            known.is_stale = true;
            self.journal.note(|| Entry::Groups(connection, groups.to_vec()));
        }
        Ok(())
    }

    /// Replaces the levels that a connection has loaded, besides level 0.
    pub fn set_levels(&mut self, connection: Handle, levels: &[u32]) -> Result<(), Error> {
        let known = self.connection_mut(connection)?;
        if replace_set(&mut known.levels, levels, "levels of one connection")? {
            known.is_stale = true;
            self.journal.note(|| Entry::Levels(connection, levels.to_vec()));
        }
        Ok(())
    }

    /// Replaces a connection's own controllers, pawns and view targets. It always has them, and they go first.
    pub fn set_focus(&mut self, connection: Handle, actors: &[Handle]) -> Result<(), Error> {
        within_limit(actors.len(), Self::MAX_FOCUS, "actors in focus")?;
        actors.iter().try_for_each(|&actor| self.actors.slot_of(actor).map(drop))?;
        let known = self.connection_mut(connection)?;
        if known.focus != actors {
            known.touched.extend(known.focus.iter().chain(actors).map(|actor| actor.index() as u32));
            actors.clone_into(&mut known.focus);
            self.journal.note(|| Entry::Focus(connection, actors.to_vec()));
        }
        Ok(())
    }

    /// Replaces one connection's tier of an actor's settings.
    pub fn set_connection_tuning(&mut self, connection: Handle, actor: Handle, tuning: &Tuning) -> Result<(), Error> {
        tuning.check()?;
        self.change_pairing(
            connection,
            actor,
            |pairing| pairing.tuning = *tuning,
            || Entry::ConnectionTuning(connection, actor, *tuning),
        )
    }

    /// Hides an actor from one connection, shows it at any distance, or makes it dormant there.
    pub fn set_relation(&mut self, connection: Handle, actor: Handle, relation: Relation) -> Result<(), Error> {
        let known = Relation::HIDDEN | Relation::SHOWN | Relation::DORMANT;
        require(known.contains(relation), "relation", relation.0, "made of the known relations")?;
        self.change_pairing(
            connection,
            actor,
            |pairing| pairing.relation = relation,
            || Entry::Relation(connection, actor, relation),
        )
    }

    /// Whether a connection has been sent an actor that has not left since.
    pub fn holds(&self, connection: Handle, actor: Handle) -> Result<bool, Error> {
        self.actors.slot_of(actor)?;
        Ok(self.connections[self.connection_place(connection)?].table.find_held(actor).is_some())
    }

    /// Whether a connection is to have an actor, as seen from its last viewers, even if it has not been sent it yet.
    pub fn is_relevant(&self, connection: Handle, actor: Handle) -> Result<bool, Error> {
        let mut slot = self.actors.slot_of(actor)?;
        let connection = &self.connections[self.connection_place(connection)?];
        loop {
            match connection.range(&self.actors, slot, &connection.pairing(self.actors.occupant(slot)), false) {
                Range::Nowhere(_) => return Ok(false),
                Range::Anywhere => return Ok(true),
                Range::WithParent { slot: parent } => slot = parent,
                Range::Within { cull_cm } => {
                    return Ok(connection.sight.distance_cm(self.actors.position_cm(slot)) < cull_cm.into());
                }
            }
        }
    }

    fn change_pairing(
        &mut self,
        connection: Handle,
        actor: Handle,
        change: impl Fn(&mut Pairing),
        entry: impl FnOnce() -> Entry,
    ) -> Result<(), Error> {
        let slot = self.actors.slot_of(actor)?;
        let connection = self.connection_mut(connection)?;
        let old = connection.pairing(actor);
        let mut new = old;
        change(&mut new);
        if new == old {
            return Ok(());
        }
        if new == Pairing::default() {
            connection.pairings.remove(&actor);
        } else {
            connection.pairings.insert(actor, new);
        }
        connection.touched.push(slot as u32);
        self.journal.note(entry);
        Ok(())
    }

    pub(super) fn connection_place(&self, connection: Handle) -> Result<usize, Error> {
        let found = self.connections.binary_search_by_key(&connection, |known| known.handle);
        found.map_err(|_| self.actors.issuer.refusal(connection))
    }

    pub(super) fn connection_mut(&mut self, connection: Handle) -> Result<&mut Connection, Error> {
        self.connection_place(connection).map(|place| &mut self.connections[place])
    }
}

/// Makes `set` hold `members`, in order, and says whether that changed it. Repeating a call allocates nothing.
fn replace_set(set: &mut Vec<u32>, members: &[u32], what: &'static str) -> Result<bool, Error> {
    within_limit(members.len(), Graph::MAX_MEMBERSHIPS, what)?;
    let old_len = set.len();
    set.extend_from_slice(members);
    let (old, new) = set.split_at_mut(old_len);
    new.sort_unstable();
    let is_changed = !old.iter().eq(new.chunk_by(u32::eq).map(|repeats| &repeats[0]));
    set.drain(..old_len);
    set.dedup();
    Ok(is_changed)
}
