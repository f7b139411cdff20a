//! What happened to actors since the last frame began, kept once for each, for the connections to catch up on.

use std::num::NonZeroU32;

use glam::DVec3;

use super::drift::is_valid_indexed_position;
use crate::Handle;
use crate::stream::wire::departure::{Departure, Reason};

const UNCHANGED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Change {
    pub(crate) slot: u32,
    /// Its indexed position before; `None` if its slot was empty.
    pub(crate) from_cm: Option<DVec3>,
    /// Something other than its position changed.
    pub(crate) is_edited: bool,
    /// An actor was removed from the slot.
    pub(crate) is_removed: bool,
    /// It is to be sent to every client that has it.
    pub(crate) is_due: bool,
    pub(crate) is_forced: bool,
    /// It has become `ACTORLESS`, though it may not be so now.
    pub(crate) has_lost_actor: bool,
    /// It has become a record, or one of another kind.
    pub(crate) has_new_kind: bool,
    /// Where in the list of deaths that of its first record is, counted from 1.
    pub(super) death: Option<NonZeroU32>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Changes {
    list: Vec<Change>,
    /// By slot, its index in the list.
    indices: Vec<u32>,
    /// How long the list was when a connection last gathered.
    listed_at_gather: usize,
    deaths: Vec<Departure>,
}

impl Changes {
    pub(super) fn grow_to(&mut self, slots: usize) {
        self.indices.resize(slots, UNCHANGED);
    }

    /// The record of what happened to `slot`. If there is none yet, a new one gets `from_cm`.
    pub(super) fn entry(&mut self, slot: usize, from_cm: Option<DVec3>) -> &mut Change {
        if self.indices[slot] == UNCHANGED {
            self.indices[slot] = self.list.len() as u32;
            self.list.push(Change { slot: slot as u32, from_cm, ..Change::default() });
        }
        &mut self.list[self.indices[slot] as usize]
    }

    /// The record has been listed as changed.
    pub(super) fn note_death(&mut self, actor: Handle, position_cm: DVec3) {
        let position_cm = position_cm.to_array().map(|cm| libm::round(cm) as i64);
        self.deaths.push(Departure { actor, reason: Reason::Died { position_cm } });
        let change = &mut self.list[self.indices[actor.index()] as usize];
        change.death = change.death.or(NonZeroU32::new(self.deaths.len() as u32));
    }

    pub(crate) fn death_of(&self, actor: Handle) -> Option<Reason> {
        let first = self.list.get(*self.indices.get(actor.index())? as usize)?.death?;
        // It is the first, unless its slot has been reused in this frame.
        let mut deaths = self.deaths.iter().skip(first.get() as usize - 1);
        deaths.find(|death| death.actor == actor).map(|death| death.reason)
    }

    pub(crate) fn list(&self) -> &[Change] {
        &self.list
    }

    pub(crate) fn note_gather(&mut self) {
        self.listed_at_gather = self.list.len();
    }

    /// Whether a connection may have seen the actor part of the way through this change, so that `from_cm` is not
    /// where every table has it.
    pub(crate) fn predates_a_gather(&self, index: usize) -> bool {
        index < self.listed_at_gather
    }

    pub(super) fn is_valid(&self, slots: usize) -> bool {
        let Self { list, indices, listed_at_gather: _, deaths } = self;
        let is_indexed = |(index, change): (usize, &Change)| {
            indices.get(change.slot as usize) == Some(&(index as u32))
                && change.from_cm.is_none_or(is_valid_indexed_position)
        };
        indices.len() == slots
            && deaths.iter().all(|death| death.reason.is_valid())
            && list.iter().enumerate().all(is_indexed)
            && indices.iter().filter(|&&index| index != UNCHANGED).count() == list.len()
    }

    pub(crate) fn clear(&mut self) {
        self.list.drain(..).for_each(|change| self.indices[change.slot as usize] = UNCHANGED);
        self.listed_at_gather = 0;
        self.deaths.clear();
    }
}
