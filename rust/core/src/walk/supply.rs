//! Keeps a horde that has no actors supplied with ground: where navmesh should be built, and which of it to copy first.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use super::records::{GroundInvoker, WalkStatus};
use super::targets::Targets;
use crate::Location;
use crate::settings::{NavigationSettings, WalkSettings};

/// The time between plans. The engine looks at its invokers no more often.
const PLAN_S: f64 = 1.0;
/// The ground is widened by a ring of cells each time that walkers have had no way for this long, up to the limit.
const WIDEN_AFTER_S: f64 = 5.0;
const MOST_RINGS: u32 = 2;
/// It stays wide for this long, as the way that was found needs it.
const STAY_WIDE_S: f64 = 120.0;
/// While walkers wait, this many times as many tiles are copied.
const HURRY: usize = 4;

type Cell = [i32; 2];

/// Invokers stand on a square lattice, so they stay put while the horde moves, and a tile is built once.
#[derive(Clone, Debug, Default)]
pub(super) struct Supply {
    now_s: f64,
    next_plan_s: f64,
    lacks_way_since_s: Option<f64>,
    rings: u32,
    wide_until_s: f64,
    /// Each wanted cell with its ring, which is 0 on the straight way, and a height.
    cells: FxHashMap<Cell, (u32, f64)>,
    /// Cells by ring and by distance from a target.
    ranked: Vec<(u32, u64, Cell)>,
    invokers: Vec<GroundInvoker>,
    tile_order: Vec<(u64, u32)>,
}

impl Supply {
    pub(super) fn advance(&mut self, elapsed_s: f64) {
        self.now_s += elapsed_s;
    }

    /// The last plan, or a new one if that is due.
    pub(super) fn invokers(
        &mut self,
        walkers: impl Iterator<Item = (DVec3, WalkStatus)>,
        targets: &Targets,
        (settings, navigation): (&WalkSettings, &NavigationSettings),
    ) -> &[GroundInvoker] {
        if self.now_s >= self.next_plan_s || self.invokers.is_empty() {
            self.next_plan_s = self.now_s + PLAN_S;
            // An invoker then builds well past the corners of its cell.
            let lattice = Lattice { cell_cm: navigation.generation_radius_cm.max(500.0).into() };
            let most = settings.max_invokers as usize;
            self.cells.clear();
            let mut lacks_way = false;
            for (position, status) in walkers {
                self.cells.entry(lattice.cell(position.truncate())).or_insert((0, position.z));
                lacks_way |= status == WalkStatus::NO_WAY && targets.nearest(DVec2::ZERO).is_some();
            }
            self.choose_width(lacks_way);
            self.add_ways(lattice, targets, most);
            (1..=self.rings).for_each(|ring| self.add_ring(ring, lattice, targets, most));
            self.rank(lattice, targets, most);
            self.invokers.clear();
            self.invokers.extend(self.ranked.iter().map(|&(.., cell)| GroundInvoker {
                invoker_id: u64::from(cell[0] as u32) << 32 | u64::from(cell[1] as u32),
                position_cm: lattice.centre(cell).extend(self.cells[&cell].1).into(),
                generation_radius_cm: lattice.cell_cm as f32,
                removal_radius_cm: navigation.removal_radius_cm.max(lattice.cell_cm as f32),
            }));
        }
        &self.invokers
    }

    fn choose_width(&mut self, lacks_way: bool) {
        self.lacks_way_since_s = lacks_way.then(|| self.lacks_way_since_s.unwrap_or(self.now_s));
        if self.lacks_way_since_s.take_if(|since_s| self.now_s - *since_s >= WIDEN_AFTER_S).is_some() {
            (self.rings, self.wide_until_s) = (MOST_RINGS.min(self.rings + 1), self.now_s + STAY_WIDE_S);
        } else if self.now_s > self.wide_until_s {
            self.rings = 0;
        }
    }

    /// Adds the cells from each walker's nearest target toward the walker.
    fn add_ways(&mut self, lattice: Lattice, targets: &Targets, most: usize) {
        self.rank(lattice, targets, most);
        for &(.., cell) in &self.ranked {
            let start = lattice.centre(cell);
            let Some(target) = targets.nearest(start) else { return };
            let way = start - target.truncate();
            let steps = (way.abs().max_element() / lattice.cell_cm).ceil();
            for step in 0..most.min(steps as usize) {
                let point = target.truncate() + way * (step as f64 / steps);
                self.cells.entry(lattice.cell(point)).or_insert((0, target.z));
            }
        }
    }

    fn add_ring(&mut self, ring: u32, lattice: Lattice, targets: &Targets, most: usize) {
        self.rank(lattice, targets, most);
        for &(.., [x, y]) in &self.ranked {
            let height = self.cells[&[x, y]].1;
            for [right, up] in [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]] {
                self.cells.entry([x.saturating_add(right), y.saturating_add(up)]).or_insert((ring, height));
            }
        }
    }

    /// Keeps the `most` that matter. Ground near a target goes first, as no way can do without it.
    fn rank(&mut self, lattice: Lattice, targets: &Targets, most: usize) {
        self.ranked.clear();
        let rank = |(&cell, &(ring, _)): (&Cell, &(u32, f64))| (ring, remoteness(targets, lattice.centre(cell)), cell);
        self.ranked.extend(self.cells.iter().map(rank));
        self.ranked.sort_unstable();
        self.ranked.truncate(most);
    }

    /// Writes which of the tiles at `centres` to copy now, and gives how many.
    pub(super) fn choose_tiles(
        &mut self,
        centres: &[Location],
        targets: &Targets,
        (settings, is_awaited): (&WalkSettings, bool),
        chosen: &mut [u32],
    ) -> usize {
        let most = settings.tiles_per_frame as usize * if is_awaited { HURRY } else { 1 };
        let count = most.min(centres.len()).min(chosen.len());
        let rank = |(index, centre): (u32, &Location)| {
            (remoteness(targets, DVec3::from(centre.position_cm).truncate()), index)
        };
        self.tile_order.clear();
        self.tile_order.extend((0..).zip(centres).map(rank));
        if count < centres.len() {
            self.tile_order.select_nth_unstable(count);
        }
        self.tile_order[..count].sort_unstable();
        chosen.iter_mut().zip(&self.tile_order[..count]).for_each(|(chosen, &(_, index))| *chosen = index);
        count
    }
}

/// Sorts as the distance to the nearest target does.
fn remoteness(targets: &Targets, point: DVec2) -> u64 {
    targets.nearest(point).map_or(0, |target| target.truncate().distance_squared(point) as u64)
}

#[derive(Clone, Copy)]
struct Lattice {
    cell_cm: f64,
}

impl Lattice {
    fn cell(self, point: DVec2) -> Cell {
        (point / self.cell_cm).floor().to_array().map(|index| index as i32)
    }

    fn centre(self, cell: Cell) -> DVec2 {
        (DVec2::from(cell.map(f64::from)) + 0.5) * self.cell_cm
    }
}
