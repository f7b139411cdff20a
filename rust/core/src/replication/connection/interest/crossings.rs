//! Sorts a frame's changes by whom they concern, once for all connections.
//!
//! An actor that only appeared or moved concerns just the connections whose reach it may have entered or left.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*};
use glam::DVec3;

use crate::fixed_point::{STEPS_PER_CM, UNWRAPPED_CM, wrapped};
use crate::lanes::LANES;
use crate::replication::actors::Actors;
use crate::replication::actors::changes::Change;
use crate::replication::connection::viewers::Viewers;
use crate::simd::{Kernel, SimdLevel};

/// Changes are named by their indices in the actors' list.
#[derive(Clone, Debug, Default)]
pub(crate) struct Crossings {
    /// Changes that every connection has to look at.
    global: Vec<u32>,
    /// Changes that concern only nearby viewers. Each has a circle on the ground, outside which no viewer is affected.
    local: Vec<u32>,
    xs: Vec<i32>,
    ys: Vec<i32>,
    radii_squared: Vec<f32>,
}

impl Crossings {
    pub(crate) fn collect(&mut self, actors: &Actors) {
        let changes = actors.changes().list();
        for list in [&mut self.global, &mut self.local] {
            list.clear();
            list.reserve(changes.len() + LANES);
        }
        self.xs.clear();
        self.ys.clear();
        self.radii_squared.clear();
        for (index, change) in changes.iter().enumerate() {
            let slot = change.slot as usize;
            let (indexed_cm, reach_cm) = (actors.motion().indexed_cm(slot), actors.reach_cm(slot));
            let moved_cm = change.from_cm.map_or(0.0, |from_cm| from_cm.distance(indexed_cm));
            if actors.changes().predates_a_gather(index) || !is_only_spatial(actors, change) || moved_cm > UNWRAPPED_CM
            {
                self.global.push(index as u32);
            } else if reach_cm > 0.0 {
                self.push_local(index, indexed_cm, reach_cm + moved_cm);
            }
        }
        let padded_len = self.local.len().next_multiple_of(LANES);
        self.xs.resize(padded_len, 0);
        self.ys.resize(padded_len, 0);
        self.radii_squared.resize(padded_len, 0.0);
    }

    fn push_local(&mut self, index: usize, centre_cm: DVec3, radius_cm: f64) {
        let [x, y, _] = wrapped(centre_cm);
        // The extra covers the rounding of single precision.
        let radius = (radius_cm * STEPS_PER_CM * 1.001) as f32;
        self.local.push(index as u32);
        self.xs.push(x);
        self.ys.push(y);
        self.radii_squared.push(radius * radius);
    }

    pub(super) fn global<'a>(&'a self, actors: &'a Actors) -> impl Iterator<Item = &'a Change> {
        self.global.iter().map(|&index| &actors.changes().list()[index as usize])
    }

    /// Visits the slots of the actors that came within reach of `viewers`, or went out of it.
    pub(super) fn visit_crossed(
        &self,
        simd: SimdLevel,
        actors: &Actors,
        viewers: &Viewers,
        mut on_crossed: impl FnMut(usize),
    ) {
        let mut visit = |circle: usize| {
            let change = &actors.changes().list()[self.local[circle] as usize];
            let slot = change.slot as usize;
            let reaches = |indexed_cm| viewers.reaches(indexed_cm, actors.reach_cm(slot));
            if change.from_cm.is_some_and(reaches) != reaches(actors.motion().indexed_cm(slot)) {
                on_crossed(slot);
            }
        };
        // A scope reaches past the circles.
        if viewers.reach_scale() > 1.0 {
            return (0..self.local.len()).for_each(visit);
        }
        for viewer in viewers.states() {
            simd.run(CoverKernel { circles: self, point: wrapped(viewer.indexed_cm), visit: &mut visit });
        }
    }
}

fn is_only_spatial(actors: &Actors, change: &Change) -> bool {
    match change.from_cm {
        Some(_) => !change.is_edited,
        // No connection has a row for a new actor yet, so its edits do not matter.
        None => {
            let actor = actors.get(change.slot as usize);
            !change.is_removed && actor.spatial_cull_cm().is_some() && !actor.is_global()
        }
    }
}

/// Visits the circles that cover a point.
struct CoverKernel<'a, F> {
    circles: &'a Crossings,
    point: [i32; 3],
    visit: F,
}

impl<F: FnMut(usize)> Kernel for CoverKernel<'_, F> {
    type Output = ();

    fn plain(mut self) {
        for circle in 0..self.circles.local.len() {
            let x = self.circles.xs[circle].wrapping_sub(self.point[0]) as f32;
            let y = self.circles.ys[circle].wrapping_sub(self.point[1]) as f32;
            if x * x + y * y < self.circles.radii_squared[circle] {
                (self.visit)(circle);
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
