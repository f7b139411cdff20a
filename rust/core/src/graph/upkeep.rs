//! Keeps a connection's table complete and current, at a cost that follows what changed.

use super::connection::Connection;
use super::crossings::Crossings;
use super::relevance::World;
use super::sight::Shift;
use super::table::state;
use crate::vector::VectorPath;
use crate::{Handle, Viewer};

/// Working space, shared by all connections.
#[derive(Clone, Debug, Default)]
pub(super) struct Upkeep {
    /// Actors that need a row and have none.
    arrivals: Vec<Handle>,
    rows: Vec<u32>,
    /// By slot; all false between uses.
    has_row: Vec<bool>,
}

impl Connection {
    /// Applies the changes since the last frame.
    pub(super) fn catch_up(&mut self, world: World<'_>, path: VectorPath, crossings: &Crossings, upkeep: &mut Upkeep) {
        for &place in &crossings.global {
            let change = &world.actors.changes.list()[place as usize];
            let Some(row) = self.table.find(change.slot as usize) else {
                self.refresh(world, change.slot as usize, upkeep);
                continue;
            };
            self.refresh_row(world, row, upkeep);
            if change.is_due && self.table.states[row] & (state::HELD | state::PAUSED) == state::HELD {
                let forced = if change.is_forced { state::FORCED } else { 0 };
                let is_watched = self.table.states[row] & (state::ADAPTIVE | state::DORMANT) == state::ADAPTIVE;
                let marked = if is_watched { state::MARKED } else { 0 };
                self.table.states[row] |= state::PENDING | forced | marked;
            }
        }
        crossings.find(path, world.actors, &self.sight, &mut self.touched);
        self.sight.ignores_height = world.settings.graph.cull_on_ground_plane;
        if std::mem::take(&mut self.is_stale) {
            self.refresh_all(world, upkeep);
        }
        self.finish_upkeep(world, upkeep);
    }

    /// Takes this frame's viewers, and whatever else cannot wait for the next frame.
    pub(super) fn prepare(&mut self, world: World<'_>, viewers: &[Viewer], upkeep: &mut Upkeep) {
        // Game code runs while the host sends to earlier connections, and may have destroyed an actor.
        let removals = world.actors.changes.list().iter().filter(|change| change.is_removed);
        self.touched.extend(removals.map(|change| change.slot));

        self.sight.ignores_height = world.settings.graph.cull_on_ground_plane;
        let shift = self.sight.look(viewers);
        if std::mem::take(&mut self.is_stale) || shift == Shift::Jumped {
            self.refresh_all(world, upkeep);
        } else if shift == Shift::Drifted {
            self.drop_out_of_reach(world, upkeep);
            self.search_grid(world, upkeep);
        }
        self.finish_upkeep(world, upkeep);
    }

    fn refresh_all(&mut self, world: World<'_>, upkeep: &mut Upkeep) {
        (0..self.table.len()).for_each(|row| self.refresh_row(world, row, upkeep));
        let named = self.focus.iter().chain(self.pairings.keys()).map(|actor| actor.index() as u32);
        self.touched.extend(named.chain(world.actors.unplaced.iter().copied()));
        self.search_grid(world, upkeep);
    }

    fn drop_out_of_reach(&mut self, world: World<'_>, upkeep: &mut Upkeep) {
        for row in 0..self.table.len() {
            let slot = self.table.slot(row);
            let is_idle = self.table.states[row] & (state::LIVE | state::HELD | state::FOLLOWER) == state::LIVE;
            if is_idle && !self.sight.reaches(world.actors.anchors[slot].position_cm, world.actors.reaches_cm[slot]) {
                self.refresh_row(world, row, upkeep);
            }
        }
    }

    fn search_grid(&mut self, world: World<'_>, upkeep: &mut Upkeep) {
        let (actors, table, sight) = (world.actors, &self.table, &self.sight);
        upkeep.has_row.resize(actors.anchors.len(), false);
        // A row left by the slot's previous actor is rewritten in any case, since that removal is among the changes.
        (0..table.len()).for_each(|row| upkeep.has_row[table.slot(row)] = table.has(row, state::LIVE));
        for eye in &sight.eyes {
            actors.grid.visit_near(eye.anchor_cm, |slot| {
                if !upkeep.has_row[slot] && sight.reaches(actors.anchors[slot].position_cm, actors.reaches_cm[slot]) {
                    self.touched.push(slot as u32);
                }
            });
        }
        (0..table.len()).for_each(|row| upkeep.has_row[table.slot(row)] = false);
    }

    fn finish_upkeep(&mut self, world: World<'_>, upkeep: &mut Upkeep) {
        while let Some(slot) = self.touched.pop() {
            self.refresh(world, slot as usize, upkeep);
        }
        self.table.compact(&mut upkeep.rows);
        if upkeep.arrivals.is_empty() {
            return;
        }
        upkeep.arrivals.sort_unstable();
        upkeep.arrivals.dedup();
        // Once one has to move the whole table, the rest may as well go with it.
        let mut placed = 0;
        while let Some(row) = upkeep.arrivals.get(placed).and_then(|&actor| self.table.insert_nearby(actor)) {
            self.rewrite(world, row);
            placed += 1;
        }
        self.table.insert(&upkeep.arrivals[placed..], &mut upkeep.rows);
        upkeep.rows.iter().for_each(|&row| self.rewrite(world, row as usize));
        upkeep.arrivals.clear();
        // The whole table can leave, or be offered, in one frame.
        let most = self.table.handles.capacity();
        self.leaves.reserve(most.saturating_sub(self.leaves.len()));
        self.offered.reserve(most);
        self.touched.reserve(most);
        upkeep.rows.reserve(most.saturating_sub(upkeep.rows.len()));
        upkeep.arrivals.reserve(most);
    }

    /// Brings `slot` and its descendants up to date, whether or not they have rows.
    fn refresh(&mut self, world: World<'_>, slot: usize, upkeep: &mut Upkeep) {
        if let Some(row) = self.table.find(slot) {
            return self.refresh_row(world, row, upkeep);
        }
        if self.needs_row(world.actors, slot) {
            upkeep.arrivals.push(world.actors.occupant(slot));
        }
        self.refresh_children(world, slot, upkeep);
    }

    fn refresh_row(&mut self, world: World<'_>, row: usize, upkeep: &mut Upkeep) {
        self.rewrite(world, row);
        self.refresh_children(world, self.table.slot(row), upkeep);
    }

    fn refresh_children(&mut self, world: World<'_>, slot: usize, upkeep: &mut Upkeep) {
        for &child in world.actors.details.get(slot).map_or(&[][..], |actor| &actor.children) {
            self.refresh(world, child as usize, upkeep);
        }
    }
}
