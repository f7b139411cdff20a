//! The actors that only appeared or moved, which concern only the connections whose reach they may have crossed.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*};
use glam::DVec3;

use super::actors::Actors;
use super::changes::Change;
use super::position::{STEPS_PER_CM, UNWRAPPED_CM, wrapped};
use super::sight::Sight;
use super::table::LANES;
use crate::vector::{Kernel, VectorPath};

/// A frame's changes, sorted by whom they concern.
#[derive(Clone, Debug, Default)]
pub(super) struct Crossings {
    /// Changes that every connection has to look at.
    pub(super) global: Vec<u32>,
    /// The others. Each has a circle on the ground, outside which no viewer is affected.
    local: Vec<u32>,
    xs: Vec<i32>,
    ys: Vec<i32>,
    radii_squared: Vec<f32>,
}

impl Crossings {
    pub(super) fn sort_out(&mut self, actors: &Actors) {
        let changes = actors.changes.list();
        for list in [&mut self.global, &mut self.local] {
            list.clear();
            list.reserve(changes.len() + LANES);
        }
        self.xs.clear();
        self.ys.clear();
        self.radii_squared.clear();
        for (place, change) in changes.iter().enumerate() {
            let slot = change.slot as usize;
            let (anchor_cm, reach_cm) = (actors.anchors[slot].position_cm, actors.reaches_cm[slot]);
            let moved_cm = change.from_cm.map_or(0.0, |from_cm| from_cm.distance(anchor_cm));
            if actors.changes.was_half_seen(place) || !is_only_spatial(actors, change) || moved_cm > UNWRAPPED_CM {
                self.global.push(place as u32);
            } else if reach_cm > 0.0 {
                self.push_local(place, anchor_cm, reach_cm + moved_cm);
            }
        }
        let padded_len = self.local.len().next_multiple_of(LANES);
        self.xs.resize(padded_len, 0);
        self.ys.resize(padded_len, 0);
        self.radii_squared.resize(padded_len, 0.0);
    }

    fn push_local(&mut self, place: usize, centre_cm: DVec3, radius_cm: f64) {
        let [x, y, _] = wrapped(centre_cm);
        // The extra covers the rounding of single precision.
        let radius = (radius_cm * STEPS_PER_CM * 1.001) as f32;
        self.local.push(place as u32);
        self.xs.push(x);
        self.ys.push(y);
        self.radii_squared.push(radius * radius);
    }

    /// Adds to `slots` the actors that came within reach of `sight`, or went out of it.
    pub(super) fn find(&self, path: VectorPath, actors: &Actors, sight: &Sight, slots: &mut Vec<u32>) {
        for eye in &sight.eyes {
            let visit = |position: usize| {
                let change = &actors.changes.list()[self.local[position] as usize];
                let slot = change.slot as usize;
                let reaches = |anchor_cm| sight.reaches(anchor_cm, actors.reaches_cm[slot]);
                if change.from_cm.is_some_and(reaches) != reaches(actors.anchors[slot].position_cm) {
                    slots.push(change.slot);
                }
            };
            path.run(Covering { circles: self, point: wrapped(eye.anchor_cm), visit });
        }
    }
}

fn is_only_spatial(actors: &Actors, change: &Change) -> bool {
    match change.from_cm {
        Some(_) => !change.is_edited,
        // No connection has a row for a new actor yet, so its edits do not matter.
        None => {
            let actor = &actors.details[change.slot as usize];
            !change.is_removed && actor.spatial_cull_cm().is_some() && !actor.is_unplaced()
        }
    }
}

/// Visits the circles that cover a point.
struct Covering<'a, F> {
    circles: &'a Crossings,
    point: [i32; 3],
    visit: F,
}

impl<F: FnMut(usize)> Kernel for Covering<'_, F> {
    type Output = ();

    fn plain(mut self) {
        for position in 0..self.circles.local.len() {
            let x = self.circles.xs[position].wrapping_sub(self.point[0]) as f32;
            let y = self.circles.ys[position].wrapping_sub(self.point[1]) as f32;
            if x * x + y * y < self.circles.radii_squared[position] {
                (self.visit)(position);
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(mut self, simd: S) {
        let Crossings { xs, ys, radii_squared, .. } = self.circles;
        let chunks = xs.as_chunks().0.iter().zip(ys.as_chunks().0).zip(radii_squared.as_chunks().0);
        for (chunk, ((xs, ys), radii_squared)) in chunks.enumerate() {
            let x: f32x8<S> = (i32x8::load_array_ref(simd, xs) - self.point[0]).to_float();
            let y: f32x8<S> = (i32x8::load_array_ref(simd, ys) - self.point[1]).to_float();
            let mut lanes = (x * x + y * y).simd_lt(f32x8::load_array_ref(simd, radii_squared)).to_bitmask();
            while lanes != 0 {
                (self.visit)(chunk * LANES + lanes.trailing_zeros() as usize);
                lanes &= lanes - 1;
            }
        }
    }
}
