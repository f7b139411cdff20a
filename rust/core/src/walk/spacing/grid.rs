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

/// Cells are twice as long in Y, so two rows of three cells hold all within a cell's width of a point. Rows wrap onto a
/// table, in which far places may share a cell.
#[derive(Clone, Debug, Default)]
pub(super) struct Grid {
    /// One for each word, with room for a last whole vector.
    columns: [Vec<i32>; 5],
    /// The first entry of each cell, and then their number.
    starts: Vec<u32>,
    cell_mask: usize,
    row_stride: i32,
    cell_shift: u32,
    unsorted: Vec<Unsorted>,
    /// The index in `unsorted` of each entry.
    order: Vec<u32>,
    turns: Vec<Turn>,
}

impl Grid {
    /// `count` is how many there will be, and neighbours matter up to `reach_cm` apart.
    pub(super) fn fill(&mut self, count: usize, reach_cm: f32, everyone: impl Iterator<Item = (u32, Presence)>) {
        let cells = (count + count / 2).next_power_of_two().max(64);
        self.cell_shift = ((reach_cm * STEPS_PER_CM) as u32).next_power_of_two().ilog2();
        (self.cell_mask, self.row_stride) = (cells - 1, (2 * cells).isqrt() as i32 | 1);
        self.starts.clear();
        self.starts.resize(cells + 2, 0);
        self.unsorted.clear();
        self.unsorted.reserve(count);
        let mut group_starts = [0; GROUPS + 3];
        let group_of = |slot| if slot == NO_SLOT { GROUPS } else { slot as usize % GROUPS };
        for (slot, presence) in everyone {
            let words @ [x, y, ..] = presence.words();
            let cell = self.cell(x, y);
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
    pub(super) fn cell_cm(&self) -> f32 {
        (1 << self.cell_shift) as f32 / STEPS_PER_CM
    }

    #[inline]
    fn cell(&self, x: i32, y: i32) -> usize {
        (y >> (self.cell_shift + 1)).wrapping_mul(self.row_stride).wrapping_add(x >> self.cell_shift) as usize
            & self.cell_mask
    }

    /// Visits runs of entries that include all within a cell's width of a point.
    #[inline(always)]
    pub(super) fn around(&self, x: i32, y: i32, mut visit: impl FnMut(Range<usize>)) {
        let width = 1 << self.cell_shift;
        for y in [y.wrapping_sub(width), y.wrapping_add(width)] {
            let (first, cells) = (self.cell(x.wrapping_sub(width), y), self.cell_mask + 1);
            visit(self.starts[first] as usize..self.starts[cells.min(first + 3)] as usize);
            if first + 3 > cells {
                visit(0..self.starts[first + 3 - cells] as usize);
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
