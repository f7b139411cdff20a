//! What happened to actors since the last frame began, kept once for each, for the connections to catch up on.

use glam::DVec3;

use super::audit::is_in_world;

const UNCHANGED: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Change {
    pub(super) slot: u32,
    /// Where the actor was anchored before; `None` if its slot was empty.
    pub(super) from_cm: Option<DVec3>,
    /// Something other than its position changed.
    pub(super) is_edited: bool,
    /// An actor was removed from the slot.
    pub(super) is_removed: bool,
    /// It is due wherever it is held.
    pub(super) is_due: bool,
    pub(super) is_forced: bool,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Changes {
    list: Vec<Change>,
    /// By slot, its place in the list.
    places: Vec<u32>,
    /// How many had been made when a connection last gathered. It may have seen those half-way.
    half_seen: usize,
}

impl Changes {
    pub(super) fn grow_to(&mut self, slots: usize) {
        self.places.resize(slots, UNCHANGED);
    }

    /// The change of `slot`, which starts from `from_cm` if it is the first.
    pub(super) fn entry(&mut self, slot: usize, from_cm: Option<DVec3>) -> &mut Change {
        if self.places[slot] == UNCHANGED {
            self.places[slot] = self.list.len() as u32;
            self.list.push(Change { slot: slot as u32, from_cm, ..Change::default() });
        }
        &mut self.list[self.places[slot] as usize]
    }

    pub(super) fn list(&self) -> &[Change] {
        &self.list
    }

    pub(super) fn note_gather(&mut self) {
        self.half_seen = self.list.len();
    }

    pub(super) fn was_half_seen(&self, place: usize) -> bool {
        place < self.half_seen
    }

    pub(super) fn is_sound(&self, slots: usize) -> bool {
        let is_in_place = |(place, change): (usize, &Change)| {
            self.places.get(change.slot as usize) == Some(&(place as u32)) && change.from_cm.is_none_or(is_in_world)
        };
        self.places.len() == slots
            && self.list.iter().enumerate().all(is_in_place)
            && self.places.iter().filter(|&&place| place != UNCHANGED).count() == self.list.len()
    }

    pub(super) fn clear(&mut self) {
        self.list.drain(..).for_each(|change| self.places[change.slot as usize] = UNCHANGED);
        self.half_seen = 0;
    }
}
