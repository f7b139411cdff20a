//! Writes a connection's sends, in order and within its allowance, with each parent's followers behind it.

use super::DueActor;
use super::actors::Actors;
use super::budget::{Allowance, Amounts};
use super::order::{Entry, Sorter, row_of};
use super::table::{Table, send_flags, state};

pub(super) struct Listing<'a> {
    pub(super) table: &'a mut Table,
    pub(super) actors: &'a Actors,
    pub(super) allowance: Allowance,
    /// The most that a parent and its followers can expect in any frame.
    pub(super) best_case: Amounts,
    pub(super) sends: &'a mut [DueActor],
    pub(super) offered: &'a mut Vec<u32>,
    /// Working space.
    pub(super) family: &'a mut Vec<u32>,
    pub(super) has_followers: bool,
    pub(super) waiting: usize,
}

impl Listing<'_> {
    /// Lists held rows, given in row order. `joined_states` are their states, joined with `|`.
    #[inline(never)]
    pub(super) fn offer_all(&mut self, sorter: &mut Sorter, entries: &[Entry], joined_states: u32) {
        let has_families = joined_states & (state::PARENT | state::FOLLOWER) != 0;
        if has_families || !self.allowance.has_room_for(entries.len()) {
            return sorter.sort(entries).iter().for_each(|&entry| self.offer(row_of(entry)));
        }
        let (handles, states) = (&self.table.handles[..], &self.table.states[..self.table.handles.len()]);
        let listed = self.offered.len();
        self.offered.resize(listed + entries.len(), 0);
        let offered = &mut self.offered[listed..];
        let sends = &mut self.sends[listed..][..offered.len()];
        sorter.deal(entries, |place, entry| {
            let row = row_of(entry);
            (sends[place], offered[place]) =
                (DueActor { actor: handles[row], flags: send_flags(states[row]) }, row as u32);
        });
    }

    #[inline]
    pub(super) fn offer(&mut self, row: usize) {
        if self.table.has(row, state::PARENT | state::FOLLOWER) {
            self.offer_family(row);
        } else {
            self.offer_alone(row);
        }
    }

    pub(super) fn finish(&mut self) {
        if self.has_followers {
            self.offered.iter().for_each(|&row| self.table.states[row as usize] &= !state::LISTED);
        }
    }

    #[inline]
    fn offer_alone(&mut self, row: usize) -> bool {
        let row_state = self.table.states[row];
        let fits = self.allowance.take(row_state);
        if fits {
            self.sends[self.offered.len()] = DueActor { actor: self.table.handles[row], flags: send_flags(row_state) };
            self.offered.push(row as u32);
        } else {
            self.waiting += 1;
        }
        fits
    }

    /// A family waits for a frame that it fits in whole. One too large for any frame goes in parts.
    fn offer_family(&mut self, row: usize) {
        if self.table.has(row, state::LISTED) {
            return;
        }
        self.has_followers = true;
        self.family.clear();
        self.collect_family(row);
        let paid_from = |amounts: Amounts| {
            self.family
                .iter()
                .fold(amounts, |left, &row| left.minus(self.allowance.cost(self.table.states[row as usize])))
        };
        let after = paid_from(self.allowance.left);
        if after.is_overdrawn() && !paid_from(self.best_case).is_overdrawn() {
            self.allowance.refuse(&after);
            self.waiting += self.family.len();
            return;
        }
        let mut has_room = true;
        for position in 0..self.family.len() {
            let member = self.family[position] as usize;
            has_room = has_room && self.offer_alone(member);
            if has_room {
                self.table.states[member] |= state::LISTED;
            } else if position == 0 {
                return;
            }
            // A dependent has no cadence, so this is what keeps it due if it does not fit, or the host drops it.
            if self.table.has(member, state::HELD) {
                self.table.states[member] |= state::PENDING;
            }
        }
    }

    fn collect_family(&mut self, row: usize) {
        self.family.push(row as u32);
        let is_entering = !self.table.has(row, state::HELD);
        for &child in &self.actors.details[self.table.slot(row)].children {
            let Some(child_row) = self.table.find(child as usize) else { continue };
            let has = |bits: u32| self.table.has(child_row, bits);
            let goes_along = match has(state::HELD) {
                true => has(state::DEPENDENT) && (has(state::PENDING) || !has(state::DORMANT)),
                false => has(state::DEPENDENT) || (has(state::FOLLOWER) && is_entering),
            };
            if goes_along && !has(state::LISTED | state::PAUSED | state::LINGERING) {
                self.collect_family(child_row);
            }
        }
    }
}
