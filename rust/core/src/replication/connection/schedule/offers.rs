//! The sends of one gather, from when they are listed until the host reports on them.

use super::shares::{Queue, Shares};
use crate::replication::records::{Delivery, Outcome};

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Offers {
    /// Rows do not move until these are withdrawn. A snapshot is taken as a frame begins, which does that anyway.
    #[serde(skip)]
    rows: Vec<u32>,
    /// The queue that each was taken from. It is empty if everything fitted.
    #[serde(skip)]
    queues: Vec<Queue>,
    /// What was kept for the stream's near attackers.
    #[serde(skip)]
    urgent_stream_bytes: u32,
    /// The host did not get to the end of the last list, so the next must be fair wherever it is cut.
    was_cut: bool,
}

impl Offers {
    pub(super) fn rows(&self) -> &[u32] {
        &self.rows
    }

    pub(super) fn was_cut(&self) -> bool {
        self.was_cut
    }

    pub(super) fn reserve(&mut self, capacity: usize) {
        self.rows.reserve(capacity);
        self.queues.reserve(capacity);
    }

    #[inline]
    pub(super) fn push(&mut self, row: u32, queue: Option<Queue>) {
        self.rows.push(row);
        self.queues.extend(queue);
    }

    /// Adds so many rows, for the caller to fill in.
    #[inline]
    pub(super) fn extend_by(&mut self, count: usize) -> &mut [u32] {
        let start = self.rows.len();
        self.rows.resize(start + count, 0);
        &mut self.rows[start..]
    }

    pub(super) fn note_urgent_stream(&mut self, bytes: u32) {
        self.urgent_stream_bytes = bytes;
    }

    /// A list counts as cut until it is reported, so that a snapshot, which has no rows, knows.
    pub(super) fn close(&mut self) {
        self.was_cut |= !self.rows.is_empty();
    }

    /// Charges each queue for what the host really sent, and ends the list.
    pub(super) fn settle(&mut self, outcomes: &[Outcome], shares: &mut Shares) {
        let is_sent = |outcome: &Outcome| outcome.delivery != Delivery::DROPPED;
        for (&queue, outcome) in self.queues.iter().zip(outcomes).filter(|(_, outcome)| is_sent(outcome)) {
            shares.charge_send(queue, outcome.bytes);
        }
        self.was_cut = outcomes.len() < self.rows.len() || outcomes.last().is_some_and(|last| !is_sent(last));
        self.rows.clear();
        self.queues.clear();
    }

    pub(super) fn settle_stream(&mut self, bytes: u32, shares: &mut Shares) {
        let urgent_bytes = std::mem::take(&mut self.urgent_stream_bytes).min(bytes);
        shares.charge_stream(Queue::Urgent, urgent_bytes);
        shares.charge_stream(Queue::Stream, bytes - urgent_bytes);
    }

    /// Ends a list that was never reported. What was not sent stays due.
    pub(super) fn withdraw(&mut self) {
        self.urgent_stream_bytes = 0;
        self.rows.clear();
        self.queues.clear();
    }
}
