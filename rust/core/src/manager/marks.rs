//! One bit for each zombie.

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

    pub(super) fn swap(&mut self, a: usize, b: usize) {
        let (had_a, had_b) = (self.has(a), self.has(b));
        self.set(a, had_b);
        self.set(b, had_a);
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
