//! Puts due rows in order of score, by a counting sort.

use fearless_simd::{Simd, f32x8, prelude::*, u32x8};

use crate::handle::INDEX_BITS;

/// A due row in the low bits and its rank in the high bits, so that a lower value goes first and ties go to the lower
/// handle.
pub(crate) type RankedRow = u32;

const RANKS: usize = 1 << (32 - INDEX_BITS);
const RANK_OF_ZERO: u32 = RANKS as u32 / 2;
/// Scores beyond this, either way, all tie.
const HIGHEST_SCORE: f32 = 60_000.0;
/// Ranks are the top bits of `1 + |score|`: seven of them after the point, so neighbours differ by under 1 %.
const DROPPED_BITS: u32 = 16;
/// Takes away the bits of 1.0 and rounds to the nearest rank, so that scores which should tie do, despite rounding.
const RANK_OFFSET: u32 = 1_f32.to_bits() - (1 << (DROPPED_BITS - 1));

#[inline]
pub(crate) fn row_of(ranked: RankedRow) -> usize {
    (ranked & ((1 << INDEX_BITS) - 1)) as usize
}

pub(crate) fn rank(score: f32, row: u32) -> RankedRow {
    let steps = ((score.abs().min(HIGHEST_SCORE) + 1.0).to_bits() - RANK_OFFSET) >> DROPPED_BITS;
    let rank = if score < 0.0 { RANK_OF_ZERO + steps } else { RANK_OF_ZERO - steps };
    rank << INDEX_BITS | row
}

/// Ranks by age take 32 steps to each doubling, over the 24 doublings from 4 ms up. They overlap the highest scores.
const AGE_RANKS: u32 = 24 * 32;
const AGE_DROPPED_BITS: u32 = 18;
const YOUNGEST_TICKS: f32 = 256.0;

/// The oldest goes first.
#[inline]
pub(crate) fn rank_by_age(age_ticks: u32, row: u32) -> RankedRow {
    let steps = ((age_ticks as f32).max(YOUNGEST_TICKS).to_bits() - YOUNGEST_TICKS.to_bits()) >> AGE_DROPPED_BITS;
    (AGE_RANKS - steps) << INDEX_BITS | row
}

/// Moves a rank by score behind every rank by age. Scores above about 1,000 then tie.
#[inline]
pub(crate) fn behind_overdue(ranked: RankedRow) -> RankedRow {
    ranked.max((AGE_RANKS + 1) << INDEX_BITS | row_of(ranked) as u32)
}

#[inline(always)]
pub(crate) fn rank_lanes<S: Simd>(simd: S, scores: f32x8<S>, rows: u32x8<S>) -> u32x8<S> {
    let steps = ((scores.abs().min(HIGHEST_SCORE) + 1.0).bitcast::<u32x8<S>>() - RANK_OFFSET) >> DROPPED_BITS;
    let zero = u32x8::splat(simd, RANK_OF_ZERO);
    scores.simd_lt(0.0).select(zero + steps, zero - steps) << INDEX_BITS | rows
}

/// A counting sort, with its working space.
#[derive(Clone, Debug)]
pub(crate) struct Sorter {
    /// All zero between uses.
    counts: Box<[u32; RANKS]>,
    sorted: Vec<RankedRow>,
}

impl Default for Sorter {
    fn default() -> Self {
        Self { counts: Box::new([0; RANKS]), sorted: Vec::new() }
    }
}

impl Sorter {
    pub(crate) fn make_room(&mut self, rows: usize) {
        self.sorted.resize(self.sorted.len().max(rows), 0);
    }

    /// Sorts rows that are given in row order.
    pub(crate) fn sort(&mut self, ranked_rows: &[RankedRow]) -> &[RankedRow] {
        let sorted = &mut self.sorted[..ranked_rows.len()];
        scatter(&mut self.counts, ranked_rows, |index, ranked| sorted[index] = ranked);
        sorted
    }

    /// Visits rows in their own order, which is kind to the cache, each with its index in the sorted one.
    #[inline(always)]
    pub(crate) fn scatter(&mut self, ranked_rows: &[RankedRow], visit: impl FnMut(usize, RankedRow)) {
        scatter(&mut self.counts, ranked_rows, visit);
    }
}

#[inline(always)]
fn scatter(counts: &mut [u32; RANKS], ranked_rows: &[RankedRow], mut visit: impl FnMut(usize, RankedRow)) {
    if ranked_rows.is_empty() {
        return;
    }
    let rank_of = |ranked: RankedRow| (ranked >> INDEX_BITS) as usize;
    // As `i16`, since that is the type for which every x86-64 has a vector minimum and maximum.
    let ranks = ranked_rows.iter().map(|&ranked| rank_of(ranked) as i16);
    let (lowest, highest) = ranks.fold((i16::MAX, 0), |(low, high), rank| (low.min(rank), high.max(rank)));
    let used = lowest as usize..=highest as usize;
    ranked_rows.iter().for_each(|&ranked| counts[rank_of(ranked)] += 1);
    let mut start = 0;
    for count in &mut counts[used.clone()] {
        start += std::mem::replace(count, start);
    }
    for &ranked in ranked_rows {
        let index = counts[rank_of(ranked)];
        counts[rank_of(ranked)] = index + 1;
        visit(index as usize, ranked);
    }
    counts[used].fill(0);
}
