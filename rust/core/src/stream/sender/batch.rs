//! One write's updates, and the choice of those that fit.

use super::source::StreamCandidate;
use crate::stream::wire::block::{Block, Inputs, PLACES};
use crate::stream::wire::message::{Entry, Header, Size, StreamOutput, gap_order, pack};
use crate::stream::wire::residuals::Orders;
use crate::stream::wire::sample::Sample;
use crate::stream::wire::update::Slots;

/// A frame's updates are hardly ever shorter than this on average, which bounds how many are worth coding.
const FEWEST_UPDATE_BITS: usize = 12;
/// What is assumed of an update that was not coded.
pub(crate) const TYPICAL_UPDATE_BYTES: usize = 3;

/// Working space, which any number of senders can share. A candidate's place is its position in the shortlist.
#[derive(Clone, Debug, Default)]
pub(crate) struct Batch {
    inputs: Box<Inputs>,
    blocks: Vec<Block>,
    /// The updates that have been coded and not held back, in order of index.
    entries: Vec<Entry>,
    /// Candidates that were dropped without being coded.
    uncoded: usize,
    priorities: Vec<u32>,
    ranking: Vec<u32>,
}

impl Batch {
    /// The indices of the handles in the last write.
    pub(crate) fn written_indices(&self) -> impl Iterator<Item = usize> {
        self.entries.iter().map(|entry| entry.index as usize)
    }

    /// Starts a write, by dropping the candidates that could not fit even if the updates were very short.
    pub(super) fn shortlist(
        &mut self,
        candidates: &mut Vec<StreamCandidate>,
        most_bytes: usize,
        priority_of: impl Fn(StreamCandidate) -> u32,
    ) {
        self.blocks.resize_with(self.blocks.len().max(candidates.capacity().div_ceil(PLACES)), Block::default);
        self.entries.clear();
        self.entries.reserve(candidates.capacity());
        for list in [&mut self.priorities, &mut self.ranking] {
            list.clear();
            list.reserve(candidates.capacity());
        }
        let most = 8 * most_bytes / FEWEST_UPDATE_BITS;
        self.uncoded = candidates.len().saturating_sub(most);
        if self.uncoded > 0 {
            self.priorities.extend(candidates.iter().copied().map(priority_of));
            keep_first(candidates, most, &mut self.priorities, &mut self.ranking);
        }
    }

    #[inline(always)]
    pub(super) fn inputs_and_blocks(&mut self) -> (&mut Inputs, &mut [Block]) {
        (&mut self.inputs, &mut self.blocks)
    }

    /// Codes the blocks, once they hold the updates of `candidates`.
    #[inline(always)]
    pub(super) fn code(&mut self, candidates: &[StreamCandidate], orders: &Orders) {
        for (candidates, block) in candidates.chunks(PLACES).zip(&self.blocks) {
            let ((values, bits), first) = (block.codes(orders), self.entries.len() as u32);
            let coded = candidates.iter().zip(values.iter().zip(&bits)).enumerate();
            self.entries.extend(coded.map(|(place, (candidate, (&value, &bits)))| {
                Entry::new(candidate.index, first + place as u32, value, bits)
            }));
        }
    }

    /// Packs the updates, and drops the last in priority until the rest fit exactly. Gives their size, and what every
    /// candidate together would have taken. `priority_of` takes a place.
    #[inline(always)]
    pub(super) fn pack(
        &mut self,
        header: &Header,
        output: &mut StreamOutput<'_>,
        priority_of: impl Fn(usize) -> u32,
    ) -> (Size, usize) {
        let mut demand_bytes = self.uncoded * TYPICAL_UPDATE_BYTES;
        let mut is_first_try = true;
        while let Some(last) = self.entries.last() {
            let header = Header { gap_order: gap_order(self.entries.len(), last.index), ..*header };
            let size = pack(&header, &mut self.entries, &self.blocks, output);
            demand_bytes += if std::mem::take(&mut is_first_try) { size.bytes } else { 0 };
            if output.holds(size) {
                return (size, demand_bytes);
            }
            if self.priorities.is_empty() {
                self.priorities.extend((0..self.entries.len()).map(&priority_of));
            }
            let fitting = (self.entries.len() * output.room_bytes() / size.bytes).min(self.entries.len() - 1);
            keep_first(&mut self.entries, fitting, &mut self.priorities, &mut self.ranking);
        }
        (Size::default(), demand_bytes)
    }

    #[inline(always)]
    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// What the client will make of an entry, and where it will keep that.
    #[inline(always)]
    pub(super) fn outcome(&self, entry: &Entry) -> (Sample, Slots) {
        let (block, place) = (&self.blocks[entry.place as usize / PLACES], entry.place as usize % PLACES);
        (block.sample(place), block.slots(place))
    }
}

/// Keeps the `count` items that come first in priority, and their priorities, in the order that they had. There must be
/// more than that. `ranking` is working space.
fn keep_first<T: Copy>(items: &mut Vec<T>, count: usize, priorities: &mut Vec<u32>, ranking: &mut Vec<u32>) {
    ranking.clone_from(priorities);
    let (first_dropped, mut kept) = (*ranking.select_nth_unstable(count).1, 0);
    // Copying every item costs less than a branch that cannot be predicted.
    for index in 0..items.len() {
        (items[kept], priorities[kept]) = (items[index], priorities[index]);
        kept += usize::from(priorities[index] < first_dropped);
    }
    items.truncate(kept);
    priorities.truncate(kept);
}
