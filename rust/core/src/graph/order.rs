//! Puts due rows in order of score without comparing them.

use fearless_simd::{Simd, f32x8, prelude::*, u32x8};

use crate::handle::INDEX_BITS;

/// A due row with its rank above it, so that a lower entry goes first and ties go to the lower handle.
pub(super) type Entry = u32;

const RANKS: usize = 1 << (32 - INDEX_BITS);
const RANK_OF_ZERO: u32 = RANKS as u32 / 2;
/// Scores beyond this, either way, all tie.
pub(super) const HIGHEST_SCORE: f32 = 60_000.0;
/// Ranks are the top bits of `1 + |score|`: seven of them after the point, so neighbours differ by under 1 %.
const DROPPED_BITS: u32 = 16;
/// Takes away the bits of 1.0 and rounds to the nearest rank, so that scores which should tie do, despite rounding.
const RANK_OFFSET: u32 = 1_f32.to_bits() - (1 << (DROPPED_BITS - 1));

#[inline]
pub(super) fn row_of(entry: Entry) -> usize {
    (entry & ((1 << INDEX_BITS) - 1)) as usize
}

pub(super) fn entry(score: f32, row: u32) -> Entry {
    let steps = ((score.abs().min(HIGHEST_SCORE) + 1.0).to_bits() - RANK_OFFSET) >> DROPPED_BITS;
    let rank = if score < 0.0 { RANK_OF_ZERO + steps } else { RANK_OF_ZERO - steps };
    rank << INDEX_BITS | row
}

#[inline(always)]
pub(super) fn entries<S: Simd>(simd: S, scores: f32x8<S>, rows: u32x8<S>) -> u32x8<S> {
    let steps = ((scores.abs().min(HIGHEST_SCORE) + 1.0).bitcast::<u32x8<S>>() - RANK_OFFSET) >> DROPPED_BITS;
    let zero = u32x8::splat(simd, RANK_OF_ZERO);
    scores.simd_lt(0.0).select(zero + steps, zero - steps) << INDEX_BITS | rows
}

/// A counting sort, with its working space.
#[derive(Clone, Debug)]
pub(super) struct Sorter {
    /// All zero between uses.
    counts: Box<[u32; RANKS]>,
    sorted: Vec<Entry>,
}

impl Default for Sorter {
    fn default() -> Self {
        Self { counts: Box::new([0; RANKS]), sorted: Vec::new() }
    }
}

impl Sorter {
    pub(super) fn make_room(&mut self, entries: usize) {
        self.sorted.resize(self.sorted.len().max(entries), 0);
    }

    /// Sorts entries that are in row order.
    pub(super) fn sort(&mut self, entries: &[Entry]) -> &[Entry] {
        let sorted = &mut self.sorted[..entries.len()];
        deal(&mut self.counts, entries, |place, entry| sorted[place] = entry);
        sorted
    }

    /// Visits entries in their own order, which is kind to the cache, each with its place in the sorted one.
    #[inline(always)]
    pub(super) fn deal(&mut self, entries: &[Entry], visit: impl FnMut(usize, Entry)) {
        deal(&mut self.counts, entries, visit);
    }
}

#[inline(always)]
fn deal(counts: &mut [u32; RANKS], entries: &[Entry], mut visit: impl FnMut(usize, Entry)) {
    if entries.is_empty() {
        return;
    }
    let rank_of = |entry: Entry| (entry >> INDEX_BITS) as usize;
    // Every x86-64 has a vector minimum for this type.
    let ranks = entries.iter().map(|&entry| rank_of(entry) as i16);
    let (lowest, highest) = ranks.fold((i16::MAX, 0), |(low, high), rank| (low.min(rank), high.max(rank)));
    let used = lowest as usize..=highest as usize;
    entries.iter().for_each(|&entry| counts[rank_of(entry)] += 1);
    let mut start = 0;
    for count in &mut counts[used.clone()] {
        start += std::mem::replace(count, start);
    }
    for &entry in entries {
        let place = counts[rank_of(entry)];
        counts[rank_of(entry)] = place + 1;
        visit(place as usize, entry);
    }
    counts[used].fill(0);
}
