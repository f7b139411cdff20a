//! Keeps a connection's table complete and current, at a cost that follows what changed.

use super::crossings::Crossings;
use super::row_writer::RowWriter;
use crate::Handle;
use crate::replication::connection::table::row_state::flag::{FOLLOWER, HELD, LIVE};
use crate::replication::connection::viewers::ViewerMove;

/// Working space, shared by all connections.
#[derive(Clone, Debug, Default)]
pub(crate) struct RefreshScratch {
    /// Actors that need a row and have none. They wait for [`Refresh::finish`], so that rows move only once.
    arrivals: Vec<Handle>,
    rows: Vec<u32>,
    /// By slot; all false between uses.
    has_row: Vec<bool>,
}

pub(crate) struct Refresh<'a> {
    rows: RowWriter<'a>,
    scratch: &'a mut RefreshScratch,
}

impl<'a> Refresh<'a> {
    pub(crate) fn new(rows: RowWriter<'a>, scratch: &'a mut RefreshScratch) -> Self {
        Self { rows, scratch }
    }

    /// Takes in what happened to actors since the last frame began. A [`finish`](Self::finish) must follow.
    pub(crate) fn apply_changes(mut self, crossings: &Crossings) {
        let frame = self.rows.frame;
        for change in crossings.global(&frame.actors) {
            let row = self.refresh_family(change.slot as usize);
            let Some(row) = row else { continue };
            if change.has_lost_actor {
                self.rows.lose_actor(row);
            }
            if change.has_new_kind {
                self.rows.stream.restart(self.rows.table, row);
            }
            if change.is_due {
                self.rows.table.change(row, |state| state.signalled(change.is_forced));
            }
        }
        crossings.visit_crossed(frame.simd, &frame.actors, self.rows.viewers, |slot| self.rows.interest.touch(slot));
    }

    /// Brings all that is stale or touched up to date, and all that the viewers' move affects. Rows may move.
    pub(crate) fn finish(mut self, viewer_move: ViewerMove) {
        if self.rows.interest.take_staleness() || viewer_move == ViewerMove::Jumped {
            self.refresh_all();
        } else if viewer_move == ViewerMove::Drifted {
            self.drop_out_of_reach();
            self.search_grid();
        }
        while let Some(slot) = self.rows.interest.next_touched() {
            self.refresh_family(slot);
        }
        self.rows.compact(&mut self.scratch.rows);
        if !self.scratch.arrivals.is_empty() {
            self.insert_arrivals();
        }
    }

    fn refresh_all(&mut self) {
        (0..self.rows.table.len()).for_each(|row| self.refresh_family_of_row(row));
        let RowWriter { frame, filter, interest, .. } = &mut self.rows;
        filter.named_actors().for_each(|actor| interest.touch(actor.index()));
        frame.actors.global_slots().for_each(|slot| interest.touch(slot as usize));
        self.search_grid();
    }

    fn drop_out_of_reach(&mut self) {
        let (actors, viewers) = (&self.rows.frame.actors, self.rows.viewers);
        for row in 0..self.rows.table.len() {
            if self.rows.table.state(row).matches(LIVE, HELD | FOLLOWER) {
                let slot = self.rows.table.slot(row);
                if !viewers.reaches(actors.motion().indexed_cm(slot), actors.reach_cm(slot)) {
                    self.refresh_family_of_row(row);
                }
            }
        }
    }

    /// Touches every actor within reach that has no row.
    fn search_grid(&mut self) {
        let (actors, viewers, table) = (&self.rows.frame.actors, self.rows.viewers, &*self.rows.table);
        self.scratch.has_row.resize(actors.slot_count(), false);
        let (has_row, slots) = (&mut self.scratch.has_row[..], &table.columns().slots[..table.len()]);
        // A row left by the slot's previous actor is refreshed in any case, since that removal is among the changes.
        slots.iter().zip(table.states()).for_each(|(&slot, state)| has_row[slot as usize] = state.has(LIVE));
        for viewer in viewers.states() {
            actors.visit_near(viewer.indexed_cm, viewers.reach_scale(), |slot| {
                if !has_row[slot] && viewers.reaches(actors.motion().indexed_cm(slot), actors.reach_cm(slot)) {
                    self.rows.interest.touch(slot);
                }
            });
        }
        slots.iter().for_each(|&slot| has_row[slot as usize] = false);
    }

    fn insert_arrivals(&mut self) {
        let RefreshScratch { arrivals, rows, .. } = self.scratch;
        arrivals.sort_unstable();
        arrivals.dedup();
        self.rows.insert(arrivals, rows);
        arrivals.clear();
        // Only this step grows the table. Reserving for its whole capacity keeps a steady scene from allocating.
        let capacity = self.rows.table.shape().capacity;
        self.rows.interest.reserve(capacity);
        rows.reserve(capacity.saturating_sub(rows.len()));
        arrivals.reserve(capacity);
    }

    /// Brings `slot` and its descendants up to date, whether or not they have rows. Gives its row, if it has one.
    fn refresh_family(&mut self, slot: usize) -> Option<usize> {
        let row = self.rows.table.find(slot);
        match row {
            Some(row) => self.rows.refresh_row(row),
            None if self.rows.needs_row(slot) => self.scratch.arrivals.push(self.rows.frame.actors.occupant(slot)),
            None => {}
        }
        self.refresh_children(slot);
        row
    }

    fn refresh_family_of_row(&mut self, row: usize) {
        self.rows.refresh_row(row);
        self.refresh_children(self.rows.table.slot(row));
    }

    #[inline]
    fn refresh_children(&mut self, slot: usize) {
        for &child in self.rows.frame.actors.children(slot) {
            self.refresh_family(child as usize);
        }
    }
}
