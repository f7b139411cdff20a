//! Orders the horde by distance in linear time, so that the end of a lap is no spike.

use std::ops::Range;

use super::columns::columns;
use super::records::Rank;

const DIGIT_BITS: u32 = 10;
const DIGITS: usize = 1 << DIGIT_BITS;
const KEY_BITS: u32 = 2 * DIGIT_BITS;
/// Keys tell squared distances apart over 32 doublings from here: from 16 cm to 10 km.
const LEAST_SQUARED: f64 = 256.0;
const MOST_SQUARED: f64 = (LEAST_SQUARED * (1_u64 << 32) as f64).next_down();
const KEY_SHIFT: u32 = 52 + 5 - KEY_BITS;

/// The leading bits of a squared distance. A lower key is a shorter distance.
#[inline]
fn key(distance_squared: f64) -> u32 {
    ((distance_squared.clamp(LEAST_SQUARED, MOST_SQUARED).to_bits() - LEAST_SQUARED.to_bits()) >> KEY_SHIFT) as u32
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ranking {
    ranks: Vec<Rank>,
    /// The ranks that the last `rank` replaced.
    previous: Vec<Rank>,
    sorter: RadixSorter,
}

columns!(Ranking: ranks);

impl Ranking {
    pub(super) fn push(&mut self) {
        self.ranks.push(Rank::NONE);
    }

    /// By slot.
    #[inline]
    pub(super) fn ranks(&self) -> &[Rank] {
        &self.ranks
    }

    /// Ranks every zombie. Of two at one distance, that with the lower `registration` comes first.
    pub(super) fn rank(&mut self, distances_squared: &[f64], registration: impl Fn(usize) -> u64) {
        self.previous.clone_from(&self.ranks);
        self.sorter.rank(distances_squared, registration, &mut self.ranks);
    }

    /// Straight after `rank`, gives a bit for each slot of a block whose change of rank `matters`.
    #[inline]
    pub(super) fn changes(&self, block: Range<usize>, matters: &impl Fn(Rank, Rank) -> bool) -> u64 {
        let changes = self.previous[block.clone()].iter().zip(&self.ranks[block]).map(|(&old, &new)| matters(old, new));
        // Few changes matter, and this test of a whole block has no branches.
        if !changes.clone().fold(false, |any, matters| any | matters) {
            return 0;
        }
        changes.enumerate().fold(0, |word, (bit, matters)| word | u64::from(matters) << bit)
    }
}

#[derive(Clone, Debug, Default)]
struct RadixSorter {
    keys: Vec<u32>,
    /// The slots, in the order of their keys' low digits.
    halfway: Vec<u32>,
    /// The slots that share their key with another.
    tied: Vec<u32>,
}

impl RadixSorter {
    /// Ranks by key in two counting passes, and then settles the few equal keys by exact distance and age.
    fn rank(&mut self, distances_squared: &[f64], registration: impl Fn(usize) -> u64, ranks: &mut [Rank]) {
        self.keys.clear();
        self.keys.extend(distances_squared.iter().map(|&distance_squared| key(distance_squared)));
        self.halfway.resize(self.keys.len(), 0);
        self.tied.clear();
        self.tied.reserve(2 * self.keys.len());
        self.rank_by_key(ranks);

        let keys = &self.keys;
        self.tied.sort_unstable_by(|&a, &b| {
            let (a, b) = (a as usize, b as usize);
            distances_squared[a].total_cmp(&distances_squared[b]).then_with(|| registration(a).cmp(&registration(b)))
        });
        self.tied.dedup();
        for tie in self.tied.chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]) {
            let first = tie.iter().map(|&slot| ranks[slot as usize].0).fold(u32::MAX, u32::min);
            tie.iter().zip(first..).for_each(|(&slot, rank)| ranks[slot as usize] = Rank(rank));
        }
    }

    fn rank_by_key(&mut self, ranks: &mut [Rank]) {
        let (keys, halfway) = (&self.keys[..], &mut self.halfway[..]);
        let ranks = &mut ranks[..keys.len()];
        let low = |key: u32| key as usize % DIGITS;
        let high = |key: u32| (key >> DIGIT_BITS) as usize % DIGITS;
        let take = |next: &mut u32| std::mem::replace(next, *next + 1);

        // One 64-bit running sum serves the counts of both digits.
        let mut starts = [[0_u32; 2]; DIGITS];
        let count = |key| {
            starts[low(key)][0] += 1;
            starts[high(key)][1] += 1;
        };
        in_two_stages(keys, |_, key| key, count);
        let mut total = 0_u64;
        for start in &mut starts {
            let counts = u64::from(start[0]) | u64::from(start[1]) << 32;
            *start = [total as u32, (total >> 32) as u32];
            total += counts;
        }
        let find_index = |slot, key| (slot as u32, take(&mut starts[low(key)][0]));
        in_two_stages(keys, find_index, |(slot, index)| halfway[index as usize] = slot);

        // Equal keys come one after the other among those with their high digit.
        let mut latest = [u64::MAX; DIGITS];
        let rank = |(slot, key): (u32, u32)| {
            ranks[slot as usize] = Rank(take(&mut starts[high(key)][1]));
            let before = std::mem::replace(&mut latest[high(key)], u64::from(slot) << 32 | u64::from(key));
            if before as u32 == key {
                self.tied.extend([(before >> 32) as u32, slot]);
            }
        };
        in_two_stages(halfway, |_, slot| (slot, keys[slot as usize]), rank);
    }
}

/// Passes each item, with its index, through `first` and `second`, several at a time, so that their loads overlap.
#[inline(always)]
fn in_two_stages<T: Copy>(items: &[u32], mut first: impl FnMut(usize, u32) -> T, mut second: impl FnMut(T)) {
    const BATCH: usize = 8;
    let (batches, rest) = items.as_chunks::<BATCH>();
    for (number, &batch) in batches.iter().enumerate() {
        let staged: [T; BATCH] = std::array::from_fn(|index| first(number * BATCH + index, batch[index]));
        for item in staged {
            second(item);
        }
    }
    for (index, &item) in (batches.len() * BATCH..).zip(rest) {
        second(first(index, item));
    }
}
