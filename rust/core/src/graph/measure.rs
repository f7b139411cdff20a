//! Measures how far each row of a table is from the nearest viewer, as a square, since few rows need the root.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*};

use super::lanes::gather_bodies;
use super::position::Body;
use super::sight::{Eye, Sight};

use crate::vector::Kernel;

/// The square of the distance when there is no viewer: beyond any cull distance, yet finite.
const UNSEEN_STEPS_SQUARED: f32 = 1e32;

impl Sight {
    /// All ones, or zero to ignore height.
    #[inline]
    pub(super) fn height_mask(&self) -> i32 {
        if self.ignores_height { 0 } else { -1 }
    }
}

pub(super) fn nearest(body: &Body, eyes: &[Eye], height_mask: i32) -> f32 {
    eyes.iter().fold(UNSEEN_STEPS_SQUARED, |nearest, eye| {
        let offset = |axis: usize| body.0[axis].wrapping_sub(eye.steps[axis]);
        let (x, y, z) = (offset(0) as f32, offset(1) as f32, (offset(2) & height_mask) as f32);
        nearest.min(x * x + y * y + z * z)
    })
}

#[inline(always)]
pub(super) fn nearest_of_lanes<S: Simd>(simd: S, body: &[i32x8<S>; 4], eyes: &[Eye], height_mask: i32) -> f32x8<S> {
    let mut steps_squared = f32x8::splat(simd, UNSEEN_STEPS_SQUARED);
    for eye in eyes {
        let (x, y): (f32x8<S>, f32x8<S>) = ((body[0] - eye.steps[0]).to_float(), (body[1] - eye.steps[1]).to_float());
        let z: f32x8<S> = ((body[2] - eye.steps[2]) & height_mask).to_float();
        steps_squared = steps_squared.min(x * x + y * y + z * z);
    }
    steps_squared
}

/// Writes a distance for each of `slots`.
pub(super) struct Measure<'a> {
    pub(super) slots: &'a [u32],
    pub(super) bodies: &'a [Body],
    pub(super) sight: &'a Sight,
    pub(super) steps_squared: &'a mut [f32],
}

impl Measure<'_> {
    #[inline(always)]
    fn vector_from<S: Simd>(self, simd: S, eyes: &[Eye]) {
        let height_mask = self.sight.height_mask();
        for (slots, out) in self.slots.as_chunks().0.iter().zip(self.steps_squared.as_chunks_mut().0) {
            nearest_of_lanes(simd, &gather_bodies(simd, self.bodies, slots), eyes, height_mask).store_array(out);
        }
    }
}

impl Kernel for Measure<'_> {
    type Output = ();

    fn plain(self) {
        for (&slot, out) in self.slots.iter().zip(self.steps_squared) {
            *out = nearest(&self.bodies[slot as usize], &self.sight.eyes, self.sight.height_mask());
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        match &self.sight.eyes[..] {
            // The usual case, compiled apart so that the eye stays in registers.
            &[eye] => self.vector_from(simd, &[eye]),
            eyes => self.vector_from(simd, eyes),
        }
    }
}
