//! One write's updates, and the choice of those that fit.

use super::source::{Offer, StreamCandidate};
use crate::Handle;
use crate::stream::wire::bits::Code;
use crate::stream::wire::message::{MessageSizes, gap_order};
use crate::stream::wire::update::Update;

/// No update is shorter, which bounds how many are worth coding for a given room.
const FEWEST_UPDATE_BYTES: usize = 2;
/// What is assumed of an update that was not coded.
const TYPICAL_UPDATE_BYTES: usize = 4;

/// An update that has been coded, and may yet be held back.
#[derive(Clone, Copy, Debug)]
pub(super) struct PendingUpdate {
    pub(super) key: u32,
    pub(super) priority: u32,
    pub(super) offer: Offer,
    pub(super) update: Update,
    pub(super) code: Code,
}

impl PendingUpdate {
    #[inline]
    pub(super) fn index(&self) -> u32 {
        self.offer.actor.index() as u32
    }
}

/// What came of fitting a batch into its room.
pub(super) struct Fit {
    pub(super) gap_order: u32,
    /// What every candidate together would have taken.
    pub(super) demand_bytes: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Batch {
    /// In order of index.
    updates: Vec<PendingUpdate>,
    /// Candidates that were dropped without being coded.
    uncoded: usize,
    priorities: Vec<u32>,
}

impl Batch {
    pub(super) fn reset(&mut self, capacity: usize) {
        self.updates.clear();
        self.updates.reserve(capacity);
        self.priorities.clear();
        self.priorities.reserve(capacity);
    }

    /// Drops the candidates that could not fit even if every update were of the shortest kind.
    pub(super) fn shortlist(
        &mut self,
        candidates: &mut Vec<StreamCandidate>,
        most_bytes: usize,
        priority_of: impl Fn(&StreamCandidate) -> u32,
    ) {
        let count = candidates.len();
        keep_first(candidates, most_bytes / FEWEST_UPDATE_BYTES, &mut self.priorities, priority_of);
        self.uncoded = count - candidates.len();
    }

    #[inline]
    pub(super) fn push(&mut self, update: PendingUpdate) {
        self.updates.push(update);
    }

    /// Drops updates, last in priority first, until the rest fit exactly.
    pub(super) fn fit(&mut self, most_bytes: usize, most_messages: usize) -> Fit {
        let (mut sizes, mut gap_order) = self.measure();
        let demand_bytes = sizes.bytes() + self.uncoded * TYPICAL_UPDATE_BYTES;
        while sizes.bytes() > most_bytes || sizes.messages() > most_messages {
            let fitting = (self.updates.len() * most_bytes / sizes.bytes()).min(self.updates.len() - 1);
            keep_first(&mut self.updates, fitting, &mut self.priorities, |update| update.priority);
            (sizes, gap_order) = self.measure();
        }
        Fit { gap_order, demand_bytes }
    }

    pub(super) fn updates(&self) -> &[PendingUpdate] {
        &self.updates
    }

    pub(super) fn actors(&self) -> impl Iterator<Item = Handle> {
        self.updates.iter().map(|update| update.offer.actor)
    }

    fn measure(&self) -> (MessageSizes, u32) {
        let order = gap_order(self.updates.len(), self.updates.last().map_or(0, PendingUpdate::index));
        let mut sizes = MessageSizes::default();
        self.updates.iter().for_each(|update| _ = sizes.add(update.index(), update.code.bits(), order));
        (sizes, order)
    }
}

/// Keeps the `count` items that come first in priority, in the order that they had.
fn keep_first<T>(items: &mut Vec<T>, count: usize, priorities: &mut Vec<u32>, priority_of: impl Fn(&T) -> u32) {
    if count < items.len() {
        priorities.clear();
        priorities.extend(items.iter().map(&priority_of));
        let first_dropped = *priorities.select_nth_unstable(count).1;
        items.retain(|item| priority_of(item) < first_dropped);
    }
}
