//! Measures how far each row of a table is from the nearest viewer, as a square, since few rows need the root.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*};

use super::viewers::{ViewerState, Viewers};
use crate::fixed_point::Body;
use crate::lanes::gather_bodies;
use crate::simd::Kernel;

/// The square of the distance when there is no viewer: beyond any cull distance, yet finite.
const UNSEEN_STEPS_SQUARED: f32 = 1e32;

pub(super) fn nearest(body: &Body, viewers: &[ViewerState], height_mask: i32) -> f32 {
    viewers.iter().fold(UNSEEN_STEPS_SQUARED, |nearest, viewer| {
        let offset = |axis: usize| body.words()[axis].wrapping_sub(viewer.steps[axis]);
        let (x, y, z) = (offset(0) as f32, offset(1) as f32, (offset(2) & height_mask) as f32);
        nearest.min(x * x + y * y + z * z)
    })
}

#[inline(always)]
pub(super) fn nearest_of_lanes<S: Simd>(
    simd: S,
    body: &[i32x8<S>; 4],
    viewers: &[ViewerState],
    height_mask: i32,
) -> f32x8<S> {
    let mut steps_squared = f32x8::splat(simd, UNSEEN_STEPS_SQUARED);
    for viewer in viewers {
        let (x, y): (f32x8<S>, f32x8<S>) =
            ((body[0] - viewer.steps[0]).to_float(), (body[1] - viewer.steps[1]).to_float());
        let z: f32x8<S> = ((body[2] - viewer.steps[2]) & height_mask).to_float();
        steps_squared = steps_squared.min(x * x + y * y + z * z);
    }
    steps_squared
}

/// Writes a distance for each of `slots`.
pub(super) struct DistanceKernel<'a> {
    pub(super) slots: &'a [u32],
    pub(super) bodies: &'a [Body],
    pub(super) viewers: &'a Viewers,
    pub(super) steps_squared: &'a mut [f32],
}

impl DistanceKernel<'_> {
    #[inline(always)]
    fn vector_from<S: Simd>(self, simd: S, viewers: &[ViewerState]) {
        let height_mask = self.viewers.height_mask();
        for (slots, out) in self.slots.as_chunks().0.iter().zip(self.steps_squared.as_chunks_mut().0) {
            nearest_of_lanes(simd, &gather_bodies(simd, self.bodies, slots), viewers, height_mask).store_array(out);
        }
    }
}

impl Kernel for DistanceKernel<'_> {
    type Output = ();

    fn plain(self) {
        for (&slot, out) in self.slots.iter().zip(self.steps_squared) {
            *out = nearest(&self.bodies[slot as usize], self.viewers.states(), self.viewers.height_mask());
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        match self.viewers.states() {
            // The usual case, compiled apart so that the viewer stays in registers.
            &[viewer] => self.vector_from(simd, &[viewer]),
            viewers => self.vector_from(simd, viewers),
        }
    }
}
