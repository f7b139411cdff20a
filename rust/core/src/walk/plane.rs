//! Vectors seen from above. Lengths use the CPU's square root, which is exact and so the same everywhere.

use glam::{DVec2, Vec2};

#[inline]
pub(super) fn length(vector: Vec2) -> f32 {
    vector.length_squared().sqrt()
}

#[inline]
pub(super) fn distance(from: DVec2, to: DVec2) -> f32 {
    length(offset(from, to))
}

/// Positions need double precision far from the origin, but the way between two does not.
#[inline]
pub(super) fn offset(from: DVec2, to: DVec2) -> Vec2 {
    (to - from).as_vec2()
}

/// A vector's direction, which is zero if it has next to no length, and that length.
#[inline]
pub(super) fn direction_and_length(vector: Vec2) -> (Vec2, f32) {
    let length = length(vector);
    (if length > 1e-3 { vector * length.recip() } else { Vec2::ZERO }, length)
}

#[inline]
pub(super) fn at_most(vector: Vec2, longest: f32) -> Vec2 {
    if vector.length_squared() > longest * longest { vector * (longest / length(vector)) } else { vector }
}
