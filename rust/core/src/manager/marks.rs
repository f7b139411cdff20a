//! Sets of zombies, as one bit for each slot.

use std::ops::Range;

use super::columns::{Columns, columns};

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    words: Vec<u64>,
}

impl Marks {
    pub(super) fn make_room(&mut self, slots: usize) {
        self.words.resize(self.words.len().max(slots.div_ceil(64)), 0);
    }

    #[inline]
    pub(super) fn has(&self, slot: usize) -> bool {
        self.words[slot / 64] >> (slot % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn set(&mut self, slot: usize, is_marked: bool) {
        let word = &mut self.words[slot / 64];
        *word = *word & !(1 << (slot % 64)) | u64::from(is_marked) << (slot % 64);
    }

    pub(super) fn count(&self) -> u32 {
        self.words.iter().map(|word| word.count_ones()).sum()
    }

    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    pub(super) fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// Clears and returns the first mark from `start` on, going round at the end.
    #[inline]
    pub(super) fn take_next(&mut self, start: usize) -> Option<usize> {
        let slot = self.first_from(start).or_else(|| self.first_from(0))?;
        self.set(slot, false);
        Some(slot)
    }

    #[inline]
    fn first_from(&self, start: usize) -> Option<usize> {
        let mut index = start / 64;
        let mut word = self.words.get(index)? & u64::MAX << (start % 64);
        while word == 0 {
            index += 1;
            word = *self.words.get(index)?;
        }
        Some(index * 64 + word.trailing_zeros() as usize)
    }
}

impl Columns for Marks {
    #[inline]
    fn swap_slots(&mut self, a: usize, b: usize) {
        let (had_a, had_b) = (self.has(a), self.has(b));
        self.set(a, had_b);
        self.set(b, had_a);
    }

    #[inline]
    fn remove_last(&mut self, slot: usize) {
        self.set(slot, false);
    }
}

/// Zombies that the host has yet to hear of. They are taken round robin, so a host with a short array starves none.
#[derive(Clone, Debug, Default)]
pub(super) struct Backlog {
    marks: Marks,
    next_slot: usize,
}

columns!(Backlog: marks);

impl Backlog {
    pub(super) fn make_room(&mut self, slots: usize) {
        self.marks.make_room(slots);
    }

    #[inline]
    pub(super) fn set(&mut self, slot: usize, is_pending: bool) {
        self.marks.set(slot, is_pending);
    }

    pub(super) fn count(&self) -> u32 {
        self.marks.count()
    }

    #[inline]
    pub(super) fn take(&mut self) -> Option<usize> {
        self.marks.take_next(self.next_slot).inspect(|slot| self.next_slot = slot + 1)
    }

    /// Fills the start of `out` with what `report` makes of each slot taken, and gives how many.
    #[inline]
    pub(super) fn take_into<T>(&mut self, out: &mut [T], mut report: impl FnMut(usize) -> T) -> usize {
        for (written, entry) in out.iter_mut().enumerate() {
            let Some(slot) = self.take() else { return written };
            *entry = report(slot);
        }
        out.len()
    }
}

/// Cuts a run of slots into blocks of at most 64, so that one word can have a bit for each slot of a block.
#[inline]
pub(super) fn blocks(slots: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    slots.clone().step_by(64).map(move |start| start..slots.end.min(start + 64))
}

/// The slots whose bits are set, in the word of a block that begins at `start`.
#[inline]
pub(super) fn marked_slots(start: usize, mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(start + bit)
    })
}
