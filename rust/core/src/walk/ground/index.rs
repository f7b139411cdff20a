//! Finds polygons by place.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use crate::error::{Error, within_limit};

const FINEST_CELL_CM: f64 = 128.0;
/// Each has cells four times as wide as the last, up to the widest polygon.
const LEVELS: usize = 8;
/// Joining polygons compares each with all near it, so a heap of them would take the frame.
const MAX_IN_CELL: usize = 2_048;

type Cell = (usize, i64, i64);
pub(super) type Bounds = (DVec3, DVec3);

#[derive(Clone, Copy, Debug)]
struct Entry {
    polygon: u32,
    least: DVec2,
    most: DVec2,
}

/// A polygon is in one cell: the one that has its least corner, on the finest level whose cells are as wide as it.
#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    cells: FxHashMap<Cell, Vec<Entry>>,
    counts: [usize; LEVELS],
}

fn cell_cm(level: usize) -> f64 {
    FINEST_CELL_CM * f64::from(1 << (2 * level))
}

fn cell_at(level: usize, point: DVec2) -> Cell {
    let cell = (point / cell_cm(level)).floor();
    (level, cell.x as i64, cell.y as i64)
}

fn cell_of((least, most): Bounds) -> Cell {
    let width_cm = (most - least).truncate().max_element();
    cell_at((0..LEVELS - 1).take_while(|&level| cell_cm(level) < width_cm).count(), least.truncate())
}

impl Index {
    pub(super) fn check_room(
        &self,
        polygons: impl Iterator<Item = Bounds>,
        replaced: impl Iterator<Item = Bounds>,
    ) -> Result<(), Error> {
        let mut counts = FxHashMap::default();
        replaced.map(cell_of).for_each(|cell| *counts.entry(cell).or_insert_with(|| self.cells[&cell].len()) -= 1);
        polygons.map(cell_of).try_for_each(|cell| {
            let count = counts.entry(cell).or_insert_with(|| self.cells.get(&cell).map_or(0, Vec::len));
            *count += 1;
            within_limit(*count, MAX_IN_CELL, "polygons in one place")
        })
    }

    pub(super) fn insert(&mut self, polygon: u32, bounds: Bounds) {
        let cell = cell_of(bounds);
        self.counts[cell.0] += 1;
        let entry = Entry { polygon, least: bounds.0.truncate(), most: bounds.1.truncate() };
        self.cells.entry(cell).or_default().push(entry);
    }

    pub(super) fn remove(&mut self, polygon: u32, bounds: Bounds) {
        let cell = cell_of(bounds);
        self.counts[cell.0] -= 1;
        let entries = self.cells.entry(cell).or_default();
        entries.retain(|entry| entry.polygon != polygon);
        if entries.is_empty() {
            self.cells.remove(&cell);
        }
    }

    /// Visits each polygon whose bounds meet a rectangle, in an order that must not matter.
    pub(super) fn visit(&self, least: DVec2, most: DVec2, mut visit: impl FnMut(u32)) {
        let mut visit_cell = |entries: &Vec<Entry>| {
            let met = entries.iter().filter(|entry| entry.least.cmple(most).all() & entry.most.cmpge(least).all());
            met.for_each(|entry| visit(entry.polygon));
        };
        for level in (0..LEVELS).filter(|&level| self.counts[level] > 0) {
            let ((_, left, low), (_, right, high)) = (cell_at(level, least - cell_cm(level)), cell_at(level, most));
            if (right - left).saturating_mul(high - low) > self.cells.len() as i64 {
                self.cells.iter().filter(|(cell, _)| cell.0 == level).for_each(|(_, entries)| visit_cell(entries));
            } else {
                let cells = (low..=high).flat_map(|y| (left..=right).map(move |x| (level, x, y)));
                cells.filter_map(|cell| self.cells.get(&cell)).for_each(&mut visit_cell);
            }
        }
    }
}
