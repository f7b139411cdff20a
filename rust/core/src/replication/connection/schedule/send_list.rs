//! Writes a connection's sends within its allowance, with each parent's followers behind it. This is where the order of
//! sends is decided.

use super::due::DueRows;
use super::offers::Offers;
use super::order::{RankedRow, Sorter, row_of};
use super::shares::{Queue, Shares};
use crate::replication::actors::Actors;
use crate::replication::connection::budget::{Allowance, Amounts, STREAM_PIECE_BYTES};
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::RowState;
use crate::replication::connection::table::row_state::flag::*;
use crate::replication::records::{DueActor, SendFlags};

/// What is kept for the stream's update of each near attacker after the first.
const ATTACKER_UPDATE_BYTES: i32 = 8;

/// All that wants to go in one gather.
pub(crate) struct Demand<'a, Enters> {
    pub(crate) due: &'a mut DueRows,
    /// The rows that are ready to enter, in order: of the focus, of near attackers, and the rest.
    pub(crate) enters: [Enters; 3],
    pub(crate) stream_bytes: i32,
    /// The near attackers among the stream's updates.
    pub(crate) stream_attackers: usize,
    pub(crate) now_ticks: u32,
    pub(crate) overdue_ticks: u32,
}

/// What the shared queues have yet to offer.
struct Backlog<'a, Enters> {
    enters: Enters,
    /// In order. Each holds the other's rows too, and passes over them.
    others: &'a [RankedRow],
    zombies: &'a [RankedRow],
    stream_bytes: i32,
}

pub(crate) struct SendList<'a> {
    table: &'a mut Table,
    actors: &'a Actors,
    allowance: Allowance,
    /// The largest allowance that a family, which is a parent and its followers, can expect in any frame.
    best_case: Amounts,
    sends: &'a mut [DueActor],
    offers: &'a mut Offers,
    /// Working space.
    family: &'a mut Vec<u32>,
    /// The shares as they would be if all that is listed were sent. `None` if everything fits.
    shares: Option<Shares>,
    /// The queue that is being served.
    queue: Queue,
    has_families: bool,
    waiting: usize,
}

impl<'a> SendList<'a> {
    pub(super) fn new(
        table: &'a mut Table,
        actors: &'a Actors,
        allowance: Allowance,
        sends: &'a mut [DueActor],
        offers: &'a mut Offers,
        family: &'a mut Vec<u32>,
    ) -> Self {
        let (best_case, shares, queue) = (allowance.left(), None, Queue::Urgent);
        Self {
            table,
            actors,
            allowance,
            best_case,
            sends,
            offers,
            family,
            shares,
            queue,
            has_families: false,
            waiting: 0,
        }
    }

    /// Lists what goes first, and then the shared queues: one after another if everything fits, and in fair turns if not.
    ///
    /// Gives what is left of the allowance, and how many sends did not fit.
    #[inline]
    pub(crate) fn write(
        mut self,
        demand: Demand<'_, impl ExactSizeIterator<Item = usize>>,
        shares: &mut Shares,
        sorter: &mut Sorter,
    ) -> (Allowance, usize) {
        let due = &*demand.due;
        let updates = due.ordinary().len() + due.focus().len() + due.forced().len() + due.urgent().len();
        let enters = demand.enters.iter().map(ExactSizeIterator::len).sum();
        // Nobody can tell how many followers a parent brings.
        let may_overflow = due.any_has(PARENT) && self.allowance.is_limited(self.table.len());
        if self.offers.was_cut() || may_overflow || !self.allowance.has_room_for(updates, enters, demand.stream_bytes) {
            self.write_in_turns(demand, shares, sorter);
        } else {
            *shares = Shares::default();
            self.write_all(demand, sorter);
        }
        if self.has_families {
            self.offers.rows().iter().for_each(|&row| self.table.change(row as usize, |state| state.listed(false)));
        }
        (self.allowance, self.waiting)
    }

    fn write_all(&mut self, demand: Demand<'_, impl Iterator<Item = usize>>, sorter: &mut Sorter) {
        let Demand { due, enters: [focus_enters, urgent_enters, enters], stream_bytes, .. } = demand;
        self.allowance.keep_for_stream(stream_bytes);
        self.offer_focus(due, focus_enters);
        let forced_early = self.offer_urgent(due, urgent_enters, 0);
        self.offer_late_forced(due, forced_early);
        enters.for_each(|row| self.offer(row));
        let rows = due.ordinary();
        if due.any_has(PARENT | FOLLOWER) || !self.allowance.has_room_for(rows.len(), 0, 0) {
            sorter.sort(rows).iter().for_each(|&ranked| self.offer(row_of(ranked)));
        } else {
            self.scatter(rows, sorter);
        }
    }

    /// Sends each of some held rows straight to where it belongs in the list.
    #[inline(never)]
    fn scatter(&mut self, rows: &[RankedRow], sorter: &mut Sorter) {
        let handles = self.table.columns().handles;
        let (states, listed) = (&self.table.states()[..handles.len()], self.offers.rows().len());
        let offered = self.offers.extend_by(rows.len());
        let sends = &mut self.sends[listed..][..offered.len()];
        sorter.scatter(rows, |index, ranked| {
            let row = row_of(ranked);
            (sends[index], offered[index]) =
                (DueActor { actor: handles[row], flags: states[row].send_flags() }, row as u32);
        });
    }

    #[inline(never)]
    fn write_in_turns(
        &mut self,
        demand: Demand<'_, impl ExactSizeIterator<Item = usize>>,
        shares: &mut Shares,
        sorter: &mut Sorter,
    ) {
        let Demand { due, enters: [focus_enters, urgent_enters, enters], stream_bytes, .. } = demand;
        shares.open(&self.allowance);
        if due.ordinary().is_empty() && enters.len() == 0 && stream_bytes == 0 {
            shares.forgive_urgent();
        }
        self.shares = Some(*shares);
        let is_favoured = |state| shares.favours_overdue(queue_of(state));
        due.put_overdue_first(self.table, demand.now_ticks, demand.overdue_ticks, is_favoured);
        let sorted = sorter.sort(due.ordinary());
        let mut backlog = Backlog { enters, others: sorted, zombies: sorted, stream_bytes };

        if shares.is_focus_overdrawn() {
            self.take_a_quarter(&mut backlog, 1);
        }
        self.offer_focus(due, focus_enters);
        if shares.is_urgent_overdrawn() && !shares.is_focus_overdrawn() {
            self.allowance.end_loan();
            self.take_a_quarter(&mut backlog, 1);
        }
        let kept_before = self.allowance.stream_bytes();
        let forced_early = self.offer_urgent(due, urgent_enters, demand.stream_attackers);
        backlog.stream_bytes -= self.allowance.stream_bytes() - kept_before;
        // If forced updates must wait anyway, they need not hold up everything else meanwhile.
        let passed_over = due.forced()[..forced_early].iter().filter(|&&ranked| self.table.has(row_of(ranked), ZOMBIE));
        let late_forced = passed_over.count() + due.forced().len() - forced_early;
        if late_forced > 0 && !self.allowance.has_room_for(late_forced, 0, 0) {
            self.take_a_quarter(&mut backlog, 0);
        }
        self.offer_late_forced(due, forced_early);
        self.take_turns(&mut backlog, |_| false);
    }

    fn take_a_quarter(&mut self, backlog: &mut Backlog<'_, impl ExactSizeIterator<Item = usize>>, least: i32) {
        let floor = self.allowance.left().after_using(4, least);
        self.take_turns(backlog, |left| left.is_below(&floor));
    }

    /// Opens the loan that it and the urgent sends share.
    fn offer_focus(&mut self, due: &DueRows, enters: impl Iterator<Item = usize>) {
        self.queue = Queue::Urgent;
        self.allowance.lend();
        let start = self.offers.rows().len();
        enters.chain(due.focus().iter().copied().map(row_of)).for_each(|row| self.offer(row));
        self.flag_from(start, if start == 0 { SendFlags::FOCUS } else { SendFlags::URGENT });
    }

    fn flag_from(&mut self, start: usize, flag: SendFlags) {
        self.sends[start..self.offers.rows().len()].iter_mut().for_each(|send| send.flags = send.flags | flag);
    }

    /// Lists the first forced updates and the urgent zombies. Gives how many forced rows it has been through.
    fn offer_urgent(
        &mut self,
        due: &DueRows,
        urgent_enters: impl Iterator<Item = usize>,
        stream_attackers: usize,
    ) -> usize {
        self.queue = Queue::Urgent;
        let start = self.offers.rows().len();

        // A game can force a whole base or horde at once, so only other actors, and only half a frame of them, come
        // before the zombies at a player's throat.
        let half_used = self.allowance.left().after_using(2, 1);
        let mut forced_early = 0;
        for row in due.forced().iter().copied().map(row_of) {
            if self.allowance.left().is_below(&half_used) {
                break;
            }
            if !self.table.has(row, ZOMBIE) {
                self.offer(row);
            }
            forced_early += 1;
        }
        urgent_enters.chain(due.urgent().iter().copied().map(row_of)).for_each(|row| self.offer(row));
        let pieces =
            (0..stream_attackers).map(|index| if index == 0 { STREAM_PIECE_BYTES } else { ATTACKER_UPDATE_BYTES });
        let kept_bytes: i32 = pieces.take_while(|&bytes| self.keep_for_stream(bytes)).sum();
        self.offers.note_urgent_stream(kept_bytes as u32);
        self.allowance.end_loan();
        self.flag_from(start, SendFlags::URGENT);
        forced_early
    }

    fn offer_late_forced(&mut self, due: &DueRows, forced_early: usize) {
        self.queue = Queue::Urgent;
        for (index, row) in due.forced().iter().copied().map(row_of).enumerate() {
            if index >= forced_early || self.table.has(row, ZOMBIE) {
                self.offer(row);
            }
        }
        // The sends so far may come first in every frame, so no later family can count on what they took.
        self.best_case = self.allowance.left();
    }

    /// Serves the shared queues until they are empty, or what is left of the allowance is `enough`.
    fn take_turns(
        &mut self,
        backlog: &mut Backlog<'_, impl ExactSizeIterator<Item = usize>>,
        is_enough: impl Fn(&Amounts) -> bool,
    ) {
        loop {
            let Backlog { enters, others, zombies, stream_bytes } = backlog;
            for (rows, queue) in [(&mut *others, Queue::Others), (&mut *zombies, Queue::Zombies)] {
                let foreign = rows.iter().take_while(|&&ranked| queue_of(self.table.state(row_of(ranked))) != queue);
                *rows = &rows[foreign.count()..];
            }
            let is_waiting = [enters.len() > 0, !others.is_empty(), !zombies.is_empty(), *stream_bytes > 0];
            let next = self.shares.as_ref().and_then(|shares| shares.next(is_waiting));
            let Some(queue) = next.filter(|_| !is_enough(&self.allowance.left())) else { return };
            self.queue = queue;
            let row = match queue {
                Queue::Enters => enters.next(),
                Queue::Others => others.split_off_first().copied().map(row_of),
                Queue::Zombies => zombies.split_off_first().copied().map(row_of),
                Queue::Stream | Queue::Urgent => {
                    let fits = self.keep_for_stream(STREAM_PIECE_BYTES);
                    *stream_bytes = if fits { *stream_bytes - STREAM_PIECE_BYTES } else { 0 };
                    None
                }
            };
            row.into_iter().for_each(|row| self.offer(row));
        }
    }

    fn keep_for_stream(&mut self, bytes: i32) -> bool {
        let fits = self.allowance.keep_for_stream(bytes);
        if let Some(shares) = self.shares.as_mut().filter(|_| fits) {
            shares.charge_stream(self.queue, bytes as u32);
        }
        fits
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
        if !self.allowance.take(state.send_kind()) {
            self.waiting += 1;
            return false;
        }
        self.sends[self.offers.rows().len()] = DueActor { actor: self.table.handle(row), flags: state.send_flags() };
        self.offers.push(row as u32, self.shares.is_some().then_some(self.queue));
        if let Some(shares) = &mut self.shares {
            shares.charge_send(self.queue, self.allowance.cost(state.send_kind()).bytes as u32);
        }
        true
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
            if self.table.state(member).is_spawned() {
                self.table.change(member, RowState::kept_due);
            }
        }
    }

    fn collect_family(&mut self, row: usize) {
        self.family.push(row as u32);
        let is_entering = !self.table.state(row).is_spawned();
        for &child in self.actors.children(self.table.slot(row)) {
            let Some(child_row) = self.table.find(child as usize) else { continue };
            let state = self.table.state(child_row);
            let goes_along = match state.is_spawned() {
                true => state.has(DEPENDENT) && (state.has(PENDING) || !state.has(DORMANT)),
                false => state.has(DEPENDENT) || (state.has(FOLLOWER) && is_entering),
            };
            if goes_along && !state.has(LISTED | PAUSED | LINGERING) {
                self.collect_family(child_row);
            }
        }
    }
}

/// The queue of a held row's ordinary updates.
#[inline]
fn queue_of(state: RowState) -> Queue {
    if state.has(ZOMBIE) { Queue::Zombies } else { Queue::Others }
}
