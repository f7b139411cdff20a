//! Writes a connection's sends, in order and within its allowance, with each parent's followers behind it.

use super::due::DueRows;
use super::order::{RankedRow, Sorter, row_of};
use crate::replication::actors::Actors;
use crate::replication::connection::budget::{Allowance, Amounts};
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::RowState;
use crate::replication::connection::table::row_state::flag::*;
use crate::replication::records::{DueActor, SendFlags};

pub(crate) struct SendList<'a> {
    table: &'a mut Table,
    actors: &'a Actors,
    allowance: Allowance,
    /// The largest allowance that a family, which is a parent and its followers, can expect in any frame.
    best_case: Amounts,
    sends: &'a mut [DueActor],
    /// The rows of the sends so far.
    offered: &'a mut Vec<u32>,
    /// Working space.
    family: &'a mut Vec<u32>,
    has_families: bool,
    waiting: usize,
}

impl<'a> SendList<'a> {
    pub(super) fn new(
        table: &'a mut Table,
        actors: &'a Actors,
        allowance: Allowance,
        sends: &'a mut [DueActor],
        offered: &'a mut Vec<u32>,
        family: &'a mut Vec<u32>,
    ) -> Self {
        let best_case = allowance.left();
        Self { table, actors, allowance, best_case, sends, offered, family, has_families: false, waiting: 0 }
    }

    /// Lists the focus, then forced updates, then enters, then the rest by score. The enters are given in their order.
    ///
    /// Gives what is left of the allowance, and how many sends did not fit.
    #[inline]
    pub(crate) fn write(
        mut self,
        due: &DueRows,
        focus_enters: impl Iterator<Item = usize>,
        other_enters: impl Iterator<Item = usize>,
        sorter: &mut Sorter,
    ) -> (Allowance, usize) {
        focus_enters.for_each(|row| self.offer(row));
        due.focus().iter().for_each(|&ranked| self.offer(row_of(ranked)));
        self.sends[..self.offered.len()].iter_mut().for_each(|send| send.flags = send.flags | SendFlags::FOCUS);
        due.forced().iter().for_each(|&ranked| self.offer(row_of(ranked)));
        // The sends so far may come first in every frame, so no later family can count on what they took.
        self.best_case = self.allowance.left();
        other_enters.for_each(|row| self.offer(row));
        self.offer_by_score(due.ordinary(), due.any_has(PARENT | FOLLOWER), sorter);

        if self.has_families {
            self.offered.iter().for_each(|&row| self.table.change(row as usize, |state| state.listed(false)));
        }
        (self.allowance, self.waiting)
    }

    /// Takes held rows, in row order.
    #[inline(never)]
    fn offer_by_score(&mut self, rows: &[RankedRow], has_families: bool, sorter: &mut Sorter) {
        if has_families || !self.allowance.has_room_for(rows.len()) {
            return sorter.sort(rows).iter().for_each(|&ranked| self.offer(row_of(ranked)));
        }
        // All fit, so each can go straight to where it belongs.
        let handles = self.table.columns().handles;
        let (states, listed) = (&self.table.states()[..handles.len()], self.offered.len());
        self.offered.resize(listed + rows.len(), 0);
        let offered = &mut self.offered[listed..];
        let sends = &mut self.sends[listed..][..offered.len()];
        sorter.scatter(rows, |index, ranked| {
            let row = row_of(ranked);
            (sends[index], offered[index]) =
                (DueActor { actor: handles[row], flags: states[row].send_flags() }, row as u32);
        });
    }

    #[inline]
    fn offer(&mut self, row: usize) {
        if self.table.has(row, PARENT | FOLLOWER) {
            self.offer_family(row);
        } else {
            self.offer_alone(row);
        }
    }

    #[inline]
    fn offer_alone(&mut self, row: usize) -> bool {
        let state = self.table.state(row);
        let fits = self.allowance.take(state.send_kind());
        if fits {
            self.sends[self.offered.len()] = DueActor { actor: self.table.handle(row), flags: state.send_flags() };
            self.offered.push(row as u32);
        } else {
            self.waiting += 1;
        }
        fits
    }

    /// A family waits for a frame that it fits in whole. One too large for any frame goes in parts.
    fn offer_family(&mut self, row: usize) {
        if self.table.has(row, LISTED) {
            return;
        }
        self.has_families = true;
        self.family.clear();
        self.collect_family(row);
        let cost_of = |row: u32| self.allowance.cost(self.table.state(row as usize).send_kind());
        let paid_from = |amounts: Amounts| self.family.iter().fold(amounts, |left, &row| left.minus(cost_of(row)));
        let after = paid_from(self.allowance.left());
        if after.is_overdrawn() && !paid_from(self.best_case).is_overdrawn() {
            self.allowance.refuse(&after);
            self.waiting += self.family.len();
            return;
        }
        let mut has_room = true;
        for index in 0..self.family.len() {
            let member = self.family[index] as usize;
            has_room = has_room && self.offer_alone(member);
            if has_room {
                self.table.change(member, |state| state.listed(true));
            } else if index == 0 {
                return;
            }
            // A dependent has no cadence, so this is what keeps it due if it does not fit, or the host drops it.
            if self.table.has(member, HELD) {
                self.table.change(member, RowState::kept_due);
            }
        }
    }

    fn collect_family(&mut self, row: usize) {
        self.family.push(row as u32);
        let is_entering = !self.table.has(row, HELD);
        for &child in self.actors.children(self.table.slot(row)) {
            let Some(child_row) = self.table.find(child as usize) else { continue };
            let state = self.table.state(child_row);
            let goes_along = match state.has(HELD) {
                true => state.has(DEPENDENT) && (state.has(PENDING) || !state.has(DORMANT)),
                false => state.has(DEPENDENT) || (state.has(FOLLOWER) && is_entering),
            };
            if goes_along && !state.has(LISTED | PAUSED | LINGERING) {
                self.collect_family(child_row);
            }
        }
    }
}
