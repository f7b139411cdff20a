//! Everyone's position and velocity, sorted by place.

use std::ops::Range;

use glam::{DVec3, Vec2};

use crate::lanes::LANES;

/// Positions are integers that wrap, so they are as exact far from the origin as near it.
pub(super) const STEPS_PER_CM: f32 = 8.0;
pub(super) const STEPS_PER_CM_S: f32 = 8.0;
pub(super) const STEPS_PER_UNIT: f32 = 16_384.0;
/// Walkers steer in this many groups, so that neighbours mostly take turns.
const GROUPS: usize = 4;
/// The area that is looked at around a point, in squares of a cell's width.
pub(super) const SQUARES_AROUND: f32 = 12.0;
/// Neighbours must be found up to this many times the sum of their radii apart.
const REACH_RADII: f32 = 1.25;
/// A body is in the narrowest cells that are as wide as its reach to another of its size. They are 128 cm wide at level 0,
/// and double with each level.
pub(super) const LEVELS: usize = 6;
const NARROWEST_SHIFT: u32 = 10;
/// The slot of an obstacle.
pub(crate) const NO_SLOT: u32 = u32::MAX;

/// A walker or an obstacle, as others see it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Presence {
    pub(crate) position: DVec3,
    pub(crate) velocity: Vec2,
    /// The direction in which it wants to go, or zero.
    pub(crate) wish: Vec2,
    pub(crate) radius_cm: f32,
}

/// X, Y, the height over the radius, the velocity and the wish. The last three are pairs of 16 bits.
pub(super) type Words = [i32; 5];

#[inline]
fn pair(vector: Vec2) -> i32 {
    // Adding this leaves the nearest whole number in a float's low bits.
    let shifted = vector + 12_582_912.0;
    (shifted.x.to_bits() & 0xFFFF | shifted.y.to_bits() << 16) as i32
}

impl Presence {
    #[inline]
    pub(super) fn words(&self) -> Words {
        // The same trick in double precision.
        let whole = |value: f64| (value + 6_755_399_441_055_744.0).to_bits() as i32;
        let steps = self.position.truncate() * f64::from(STEPS_PER_CM);
        let body = whole(self.position.z) << 16 | whole(self.radius_cm.into());
        [whole(steps.x), whole(steps.y), body, pair(self.velocity * STEPS_PER_CM_S), pair(self.wish * STEPS_PER_UNIT)]
    }
}

/// A walker's turn to steer.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Turn {
    pub(crate) slot: u32,
    /// Where it is in the grid.
    pub(super) entry: u32,
}

#[derive(Clone, Copy, Debug)]
struct Unsorted {
    words: Words,
    slot: u32,
    cell: u32,
}

/// A run of the grid's cells.
#[derive(Clone, Copy, Debug, Default)]
struct Table {
    first: usize,
    /// A power of two.
    cells: usize,
    row_stride: i32,
}

impl Table {
    fn new(first: usize, cells: usize) -> Self {
        Self { first, cells, row_stride: (2 * cells).isqrt() as i32 | 1 }
    }

    /// Counted from the table's first.
    #[inline]
    fn cell(&self, x: i32, y: i32, level: usize) -> usize {
        let shift = NARROWEST_SHIFT + level as u32;
        (y >> (shift + 1)).wrapping_mul(self.row_stride).wrapping_add(x >> shift) as usize & (self.cells - 1)
    }
}

#[inline]
pub(super) fn level_of(radius_cm: f32) -> usize {
    let reach_steps = (radius_cm * (2.0 * REACH_RADII * STEPS_PER_CM)) as u32;
    ((u32::BITS - (reach_steps.saturating_sub(1) >> NARROWEST_SHIFT).leading_zeros()) as usize).min(LEVELS - 1)
}

#[inline]
pub(super) fn cell_cm(level: usize) -> f32 {
    (1 << (NARROWEST_SHIFT as usize + level)) as f32 / STEPS_PER_CM
}

/// Cells are twice as long in Y, so two rows of three cells hold all within a cell's width of a point. Rows wrap onto a
/// table, in which far places may share a cell. The commonest level has a table of its own, and the others share a
/// smaller one, so that one giant costs a horde next to nothing.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// One for each word, with room for a last whole vector.
    columns: [Vec<i32>; 5],
    /// The first entry of each cell, and then their number.
    starts: Vec<u32>,
    /// For the commonest level, and for the others.
    tables: [Table; 2],
    commonest: usize,
    /// How many bodies each level has.
    populations: [u32; LEVELS],
    unsorted: Vec<Unsorted>,
    /// The index in `unsorted` of each entry.
    order: Vec<u32>,
    turns: Vec<Turn>,
}

impl Grid {
    /// `count` is how many there will be.
    pub(super) fn fill(&mut self, count: usize, everyone: impl Iterator<Item = (u32, Presence)>) {
        let cells = (count + count / 2).next_power_of_two().max(64);
        self.tables = [Table::new(0, cells), Table::new(cells, (cells / 4).max(64))];
        let populations = std::mem::take(&mut self.populations);
        self.commonest = (0..LEVELS).rev().max_by_key(|&level| populations[level]).unwrap_or(0);
        self.starts.clear();
        self.starts.resize(cells + self.tables[1].cells + 2, 0);
        self.unsorted.clear();
        self.unsorted.reserve(count);
        let mut group_starts = [0; GROUPS + 3];
        let group_of = |slot| if slot == NO_SLOT { GROUPS } else { slot as usize % GROUPS };
        for (slot, presence) in everyone {
            let words @ [x, y, ..] = presence.words();
            let level = level_of(presence.radius_cm);
            let table = self.table(level);
            let cell = table.first + table.cell(x, y, level);
            self.populations[level] += 1;
            self.starts[cell + 2] += 1;
            group_starts[group_of(slot) + 2] += 1;
            self.unsorted.push(Unsorted { words, slot, cell: cell as u32 });
        }
        accumulate(&mut self.starts);
        accumulate(&mut group_starts);

        let count = self.unsorted.len();
        self.order.resize(count, 0);
        for (index, unsorted) in (0..).zip(&self.unsorted) {
            self.order[take_next(&mut self.starts[unsorted.cell as usize + 1])] = index;
        }
        self.turns.resize(count, Turn::default());
        let [xs, ys, bodies, velocities, wishes] = self.columns.each_mut().map(|column| {
            column.resize(count + LANES, 0);
            &mut column[..count]
        });
        for (entry, &index) in self.order[..count].iter().enumerate() {
            let Unsorted { words, slot, .. } = self.unsorted[index as usize];
            [xs[entry], ys[entry], bodies[entry], velocities[entry], wishes[entry]] = words;
            self.turns[take_next(&mut group_starts[group_of(slot) + 1])] = Turn { slot, entry: entry as u32 };
        }
        self.turns.truncate(group_starts[GROUPS] as usize);
    }

    /// Every walker, group by group. Within a group, each is near the last, and so is what it reads.
    pub(super) fn turns(&self) -> &[Turn] {
        &self.turns
    }

    #[inline]
    pub(super) fn columns(&self) -> &[Vec<i32>; 5] {
        &self.columns
    }

    /// Changes an entry, which stays in its cell.
    #[inline]
    pub(super) fn set(&mut self, entry: u32, words: Words) {
        self.columns.iter_mut().zip(words).for_each(|(column, word)| column[entry as usize] = word);
    }

    #[inline]
    pub(super) fn commonest_level(&self) -> usize {
        self.commonest
    }

    /// The other levels that have bodies, as bits.
    pub(super) fn rare_levels(&self) -> u32 {
        (0..LEVELS)
            .filter(|&level| level != self.commonest && self.populations[level] > 0)
            .map(|level| 1 << level)
            .sum()
    }

    #[inline]
    fn table(&self, level: usize) -> Table {
        self.tables[usize::from(level != self.commonest)]
    }

    /// Visits runs of entries that include all of a level within a cell's width of a point.
    #[inline(always)]
    pub(super) fn around(&self, x: i32, y: i32, level: usize, mut visit: impl FnMut(Range<usize>)) {
        let (table, width) = (self.table(level), 1 << (NARROWEST_SHIFT as usize + level));
        let start = |cell: usize| self.starts[table.first + cell] as usize;
        for y in [y.wrapping_sub(width), y.wrapping_add(width)] {
            let first = table.cell(x.wrapping_sub(width), y, level);
            visit(start(first)..start(table.cells.min(first + 3)));
            if first + 3 > table.cells {
                visit(start(0)..start(first + 3 - table.cells));
            }
        }
    }
}

#[inline]
fn accumulate(counts: &mut [u32]) {
    let mut total = 0;
    for count in counts {
        total += *count;
        *count = total;
    }
}

#[inline]
fn take_next(next: &mut u32) -> usize {
    *next += 1;
    *next as usize - 1
}
