//! Decides, exactly, which of the rows that the scan nominated enter and leave.

use super::actors::Actors;
use super::connection::Connection;
use super::relevance::World;
use super::table::state;
use super::{Leave, LeaveReason, Traits};

/// A row with its distance, so that a lower one is nearer and ties go to the lower handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Nearness(u64);

impl Nearness {
    const NOT_FOCUS: u64 = 1 << 63;

    pub(super) fn row(self) -> usize {
        self.0 as u32 as usize
    }

    pub(super) fn is_focus(self) -> bool {
        self.0 & Self::NOT_FOCUS == 0
    }
}

impl Connection {
    /// Queues the leaves, and lists the rows that are ready to enter. Says whether any held row must not be sent.
    pub(super) fn judge(&mut self, world: World<'_>, nominated: &[u32], enters: &mut Vec<Nearness>) -> bool {
        let mut has_lost_any = false;
        for row in nominated.iter().map(|&row| row as usize) {
            if !self.table.has(row, state::HELD) {
                continue;
            }
            if self.is_within(world.actors, row, 1.0 + f64::from(world.settings.graph.leave_margin)) {
                self.table.states[row] &= !state::LINGERING;
            } else {
                self.lose(world, row);
                has_lost_any = true;
            }
        }
        // After the leaves, since a follower's range changes when its parent leaves.
        enters.clear();
        for row in nominated.iter().map(|&row| row as usize) {
            if !self.table.has(row, state::HELD) && self.is_within(world.actors, row, 1.0) {
                enters.push(self.nearness(world.actors, row));
            }
        }
        has_lost_any | self.keep_the_nearest(world, enters)
    }

    fn is_within(&self, actors: &Actors, row: usize, cull_scale: f64) -> bool {
        let cull_cm = self.table.culls_cm[row];
        cull_cm == f32::INFINITY
            || self.sight.distance_cm(actors.position_cm(self.table.slot(row))) < f64::from(cull_cm) * cull_scale
    }

    fn nearness(&self, actors: &Actors, row: usize) -> Nearness {
        let focus = if self.table.has(row, state::FOCUS) { 0 } else { Nearness::NOT_FOCUS };
        Nearness(focus | u64::from(self.ordering_distance_cm(actors, row).to_bits()) << 32 | row as u64)
    }

    /// Zero for what is relevant at any distance. A follower comes just behind its parent.
    fn ordering_distance_cm(&self, actors: &Actors, row: usize) -> f32 {
        let slot = self.table.slot(row);
        let parent = actors.parent_slot(slot).filter(|_| self.table.has(row, state::FOLLOWER));
        match parent.and_then(|parent| self.table.find(parent)) {
            Some(parent_row) => self.ordering_distance_cm(actors, parent_row).next_up(),
            None if self.table.culls_cm[row] == f32::INFINITY => 0.0,
            None => self.sight.distance_cm(actors.position_cm(slot)) as f32,
        }
    }

    /// Handles a held row that is no longer relevant: it lingers, or leaves.
    fn lose(&mut self, world: World<'_>, row: usize) {
        let slot = self.table.slot(row);
        if !self.table.has(row, state::LINGERING) {
            self.table.states[row] |= state::LINGERING;
            self.table.absent_since_gathers[row] = self.gathers;
        }
        let absent_frames = self.gathers.wrapping_sub(self.table.absent_since_gathers[row]);
        let has_level = self.has_level(world.actors.details[slot].placement.level);
        if !has_level || absent_frames >= self.tuning(world.actors, slot).linger_frames {
            self.leave(world, row, self.leave_reason(world.actors, row));
        }
    }

    fn leave_reason(&self, actors: &Actors, row: usize) -> LeaveReason {
        let placement = &actors.details[self.table.slot(row)].placement;
        let is_by_distance = self.table.culls_cm[row] > 0.0 || self.table.has(row, state::FOLLOWER);
        let keeps_copy =
            !placement.traits.contains(Traits::ZOMBIE) && !placement.traits.contains(Traits::DROP_DORMANT_COPY);
        if !self.has_level(placement.level) {
            LeaveReason::LEVEL_UNLOADED
        } else if self.table.has(row, state::DORMANT) && is_by_distance && keeps_copy {
            LeaveReason::KEEP_DORMANT_COPY
        } else {
            LeaveReason::NOT_RELEVANT
        }
    }

    fn leave(&mut self, world: World<'_>, row: usize, reason: LeaveReason) {
        self.leaves.push_back(Leave { actor: self.table.handles[row], reason });
        self.table.blank(row);
        self.rewrite(world, row);
        self.update_followers(world, row);
    }

    /// Lets the descendants of a row that is no longer held follow it out.
    fn update_followers(&mut self, world: World<'_>, row: usize) {
        for &child in &world.actors.details[self.table.slot(row)].children {
            let Some(child_row) = self.table.find(child as usize) else { continue };
            self.rewrite(world, child_row);
            if !self.table.has(child_row, state::HELD) {
                self.update_followers(world, child_row);
            } else if self.table.culls_cm[child_row] == 0.0 {
                self.lose(world, child_row);
            }
        }
    }

    /// Gives the channels to the nearest when there are too few for all. Says whether any held row gave one up.
    fn keep_the_nearest(&mut self, world: World<'_>, enters: &mut Vec<Nearness>) -> bool {
        let channels = world.settings.graph.max_channels as usize;
        if self.table.held_count + enters.len() <= channels {
            return false;
        }
        let held = (0..self.table.len()).filter(|&row| self.table.has(row, state::HELD));
        enters.extend(held.map(|row| self.nearness(world.actors, row)));
        enters.select_nth_unstable(channels);
        enters[channels..].sort_unstable();
        for farther in enters.drain(channels..) {
            if self.table.has(farther.row(), state::HELD) {
                self.leave(world, farther.row(), self.leave_reason(world.actors, farther.row()));
            }
        }
        enters.retain(|nearer| !self.table.has(nearer.row(), state::HELD) && self.table.culls_cm[nearer.row()] > 0.0);
        true
    }
}
