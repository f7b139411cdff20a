//! What the kernels share for working on eight rows at once.

use fearless_simd::{Simd, i32x4, i32x8, mask32x8, prelude::*, u32x8};

use super::position::Body;
use super::table::LANES;
use crate::Handle;

/// A column as `chunks` arrays. Stating the length once spares the loop its bounds checks.
#[inline(always)]
pub(super) fn lanes<T>(column: &[T], chunks: usize) -> &[[T; LANES]] {
    &column.as_chunks().0[..chunks]
}

#[inline(always)]
pub(super) fn has_all<S: Simd>(states: u32x8<S>, bits: u32) -> mask32x8<S> {
    (states & bits).simd_eq(bits)
}

#[inline(always)]
pub(super) fn bit_where<S: Simd>(mask: mask32x8<S>, bit: u32) -> u32x8<S> {
    mask.to_vector().bitcast::<u32x8<S>>() & bit
}

/// The bodies of eight actors, turned into one vector for each field.
#[inline(always)]
pub(super) fn gather_bodies<S: Simd>(simd: S, bodies: &[Body], actors: &[Handle; LANES]) -> [i32x8<S>; 4] {
    let [low_x, low_y, low_z, low_w] = gather_four(simd, bodies, &actors[..4]);
    let [high_x, high_y, high_z, high_w] = gather_four(simd, bodies, &actors[4..]);
    [low_x.combine(high_x), low_y.combine(high_y), low_z.combine(high_z), low_w.combine(high_w)]
}

#[inline(always)]
fn gather_four<S: Simd>(simd: S, bodies: &[Body], actors: &[Handle]) -> [i32x4<S>; 4] {
    let (a, b) = (
        i32x4::load_array_ref(simd, &bodies[actors[0].index()].0),
        i32x4::load_array_ref(simd, &bodies[actors[1].index()].0),
    );
    let (c, d) = (
        i32x4::load_array_ref(simd, &bodies[actors[2].index()].0),
        i32x4::load_array_ref(simd, &bodies[actors[3].index()].0),
    );
    let ((ac_low, ac_high), (bd_low, bd_high)) = (a.interleave(c), b.interleave(d));
    let ((x, y), (z, w)) = (ac_low.interleave(bd_low), ac_high.interleave(bd_high));
    [x, y, z, w]
}
