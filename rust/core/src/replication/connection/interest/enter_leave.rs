//! Decides, by exact distances, which of the rows near the boundary of relevance enter and leave.

use super::row_writer::RowWriter;
use crate::replication::connection::schedule::urgent::UrgentRule;
use crate::replication::connection::table::row_state::RowState;
use crate::replication::connection::table::row_state::flag::{
    DORMANT, FOCUS, FOLLOWER, HELD, LINGERING, RECORD, UNSPAWNED,
};
use crate::replication::records::{LeaveReason, Traits};

/// A row's claim to a channel. A lower one is stronger: the focus, near attackers, the nearer, then the lower handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Claim(u64);

impl Claim {
    const NOT_FOCUS: u64 = 1 << 63;
    const NOT_URGENT: u64 = 1 << 62;
    const ROW_BITS: u32 = 31;

    fn new(row: usize, is_focus: bool, is_urgent: bool, distance_cm: f32) -> Self {
        let class = match () {
            () if is_focus => 0,
            () if is_urgent => Self::NOT_FOCUS,
            () => Self::NOT_FOCUS | Self::NOT_URGENT,
        };
        Self(class | u64::from(distance_cm.to_bits()) << Self::ROW_BITS | row as u64)
    }

    pub(crate) fn row(self) -> usize {
        (self.0 & ((1 << Self::ROW_BITS) - 1)) as usize
    }

    pub(crate) fn is_focus(self) -> bool {
        self.0 & Self::NOT_FOCUS == 0
    }

    /// The focus is too.
    pub(crate) fn is_urgent(self) -> bool {
        self.0 & Self::NOT_URGENT == 0
    }
}

pub(crate) struct EnterLeave<'a> {
    rows: RowWriter<'a>,
    urgent: &'a UrgentRule<'a>,
    /// The number of the connection's gather, by which lingering is counted.
    gather: u32,
}

impl<'a> EnterLeave<'a> {
    pub(crate) fn new(rows: RowWriter<'a>, urgent: &'a UrgentRule<'a>, gather: u32) -> Self {
        Self { rows, urgent, gather }
    }

    /// Queues the leaves, and replaces `enters` with the rows that are ready to enter, strongest claim first.
    ///
    /// Gives whether any row that was held has stopped being relevant, and so must not be sent.
    pub(crate) fn decide_enters_and_leaves(mut self, boundary_rows: &[u32], enters: &mut Vec<Claim>) -> bool {
        let leave_scale = 1.0 + f64::from(self.rows.frame.settings.graph.leave_margin);
        let mut has_lost_any = false;
        for row in boundary_rows.iter().map(|&row| row as usize) {
            if !self.rows.table.has(row, HELD) {
                continue;
            }
            if self.rows.is_within(row, leave_scale) {
                self.rows.table.change(row, RowState::relevant_again);
            } else {
                self.linger_or_leave(row);
                has_lost_any = true;
            }
        }
        // After the leaves, since a follower's relevance changes when its parent leaves.
        enters.clear();
        for row in boundary_rows.iter().map(|&row| row as usize) {
            let state = self.rows.table.state(row);
            // A record enters by the stream first, and only then claims a channel for its actor.
            if state.matches(UNSPAWNED, LINGERING) || (!state.has(HELD | RECORD) && self.rows.is_within(row, 1.0)) {
                enters.push(self.claim(row));
            }
        }
        has_lost_any |= self.ration_channels(enters);
        enters.sort_unstable();
        has_lost_any
    }

    #[inline(always)]
    fn distance_cm(&self, row: usize) -> f64 {
        self.rows.viewers.distance_cm(self.rows.frame.actors.motion().position_cm(self.rows.table.slot(row)))
    }

    fn claim(&self, row: usize) -> Claim {
        let table = &*self.rows.table;
        Claim::new(row, table.has(row, FOCUS), self.urgent.is_near_attacker(table, row), self.ordering_distance_cm(row))
    }

    /// Zero for what is relevant at any distance. A follower comes just behind its parent.
    fn ordering_distance_cm(&self, row: usize) -> f32 {
        let table = &*self.rows.table;
        let parent = table.has(row, FOLLOWER).then(|| self.rows.frame.actors.parent_slot(table.slot(row))).flatten();
        match parent.and_then(|parent| table.find(parent)) {
            Some(parent_row) => self.ordering_distance_cm(parent_row).next_up(),
            None if table.cull_cm(row) == f32::INFINITY => 0.0,
            None => self.distance_cm(row) as f32,
        }
    }

    /// For a held row that is no longer relevant.
    fn linger_or_leave(&mut self, row: usize) {
        let (actors, filter, slot) = (&self.rows.frame.actors, self.rows.filter, self.rows.table.slot(row));
        let (actor, lingered_frames) = (actors.get(slot), self.rows.table.linger(row, self.gather));
        let linger_frames = filter.pairing(actors.occupant(slot)).tuning.over(actor.tuning()).linger_frames;
        if !filter.has_level(actor.placement().level) || lingered_frames >= linger_frames {
            self.leave(row);
        }
    }

    fn leave(&mut self, row: usize) {
        self.rows.leave(row, self.leave_reason(row));
        self.rows.refresh_row(row);
        self.update_followers(row);
    }

    fn leave_reason(&self, row: usize) -> LeaveReason {
        let table = &*self.rows.table;
        let actor = self.rows.frame.actors.get(table.slot(row));
        let is_by_distance = table.cull_cm(row) > 0.0 || table.has(row, FOLLOWER);
        let keeps_copy = !actor.has_trait(Traits::ZOMBIE) && !actor.has_trait(Traits::DROP_DORMANT_COPY);
        if !self.rows.filter.has_level(actor.placement().level) {
            LeaveReason::LEVEL_UNLOADED
        } else if table.has(row, DORMANT) && is_by_distance && keeps_copy {
            LeaveReason::KEEP_DORMANT_COPY
        } else {
            LeaveReason::NOT_RELEVANT
        }
    }

    /// Lets the descendants of a row that is no longer held follow it out.
    fn update_followers(&mut self, row: usize) {
        for &child in self.rows.frame.actors.children(self.rows.table.slot(row)) {
            let Some(child_row) = self.rows.table.find(child as usize) else { continue };
            self.rows.refresh_row(child_row);
            if !self.rows.table.has(child_row, HELD) {
                self.update_followers(child_row);
            } else if self.rows.table.cull_cm(child_row) == 0.0 {
                self.linger_or_leave(child_row);
            }
        }
    }

    /// Gives the channels to the strongest claims when there are too few for all. Gives whether there were too few.
    fn ration_channels(&mut self, claims: &mut Vec<Claim>) -> bool {
        let channels = self.rows.frame.settings.graph.max_channels as usize;
        if self.rows.table.spawned_count() + claims.len() <= channels {
            return false;
        }
        claims.extend(self.rows.table.spawned_rows().map(|row| self.claim(row)));
        claims.select_nth_unstable(channels);
        claims[channels..].sort_unstable();
        for weaker in claims.drain(channels..) {
            match self.rows.table.state(weaker.row()) {
                state if !state.is_spawned() => {}
                state if state.has(RECORD) => {
                    self.rows.despawn(weaker.row());
                    self.update_followers(weaker.row());
                }
                _ => self.leave(weaker.row()),
            }
        }
        let table = &*self.rows.table;
        claims.retain(|claim| !table.state(claim.row()).is_spawned() && table.cull_cm(claim.row()) > 0.0);
        true
    }
}
