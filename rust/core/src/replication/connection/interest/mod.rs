//! Interest management: which actors have rows in a connection's table, and which of those its client has.
//!
//! The table changes only when an actor is edited, or when it or a viewer has drifted some way. So an actor far from
//! every viewer costs a connection nothing. [`refresh`] keeps the rows current, told by the [`crossings`], and
//! [`enter_leave`] decides what the client gains and loses, and [`admission`] which records are next. They change
//! rows through the [`row_writer`].

pub(crate) mod admission;
pub(crate) mod crossings;
pub(crate) mod enter_leave;
pub(crate) mod refresh;
pub(crate) mod row_writer;

use std::collections::VecDeque;

use crate::replication::records::Leave;

/// Pending work: the rows that must be refreshed, and the leaves that the host must be told of.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Interest {
    /// Slots whose rows are out of date or missing.
    touched: Vec<u32>,
    /// Any row may be out of date, so the whole table is to be rebuilt.
    is_stale: bool,
    /// Leaves that the host has not taken yet.
    leaves: VecDeque<Leave>,
}

impl Interest {
    pub(crate) fn new() -> Self {
        Self { touched: Vec::new(), is_stale: true, leaves: VecDeque::new() }
    }

    /// Has one slot and its descendants looked at in the next refresh.
    #[inline]
    pub(crate) fn touch(&mut self, slot: usize) {
        self.touched.push(slot as u32);
    }

    /// Has the whole table rebuilt in the next refresh.
    pub(crate) fn invalidate(&mut self) {
        self.is_stale = true;
    }

    pub(crate) fn waiting_leaves(&self) -> &VecDeque<Leave> {
        &self.leaves
    }

    /// Writes as many of the waiting leaves as fit, and gives how many.
    pub(crate) fn take_leaves(&mut self, leaves: &mut [Leave]) -> usize {
        let count = self.leaves.len().min(leaves.len());
        leaves.iter_mut().zip(self.leaves.drain(..count)).for_each(|(out, leave)| *out = leave);
        count
    }

    fn queue_leave(&mut self, leave: Leave) {
        self.leaves.push_back(leave);
    }

    fn next_touched(&mut self) -> Option<usize> {
        self.touched.pop().map(|slot| slot as usize)
    }

    fn take_staleness(&mut self) -> bool {
        std::mem::take(&mut self.is_stale)
    }

    /// A whole table can be touched, or leave, in one frame, and that must not allocate.
    fn reserve(&mut self, rows: usize) {
        self.leaves.reserve(rows.saturating_sub(self.leaves.len()));
        self.touched.reserve(rows);
    }
}
