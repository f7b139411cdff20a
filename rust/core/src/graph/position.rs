//! Positions as wrapping fixed point, which is as precise far from the origin as near it, in half a double's space.
//!
//! A difference of two is right while they are within 335 km. Past that it only ever comes out too short, so the scan
//! can use it to nominate pairs, and exact positions then decide.

use glam::DVec3;

pub(crate) const STEPS_PER_CM: f64 = 64.0;
pub(crate) const CM_PER_STEP: f32 = 1.0 / STEPS_PER_CM as f32;
/// Differences up to this long, and sums of three of them, cannot wrap.
pub(super) const UNWRAPPED_CM: f64 = 1e7;
/// Adding 1.5 × 2⁵² rounds a double to a whole number and leaves that number in its low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;

#[inline]
pub(crate) fn wrapped(position_cm: DVec3) -> [i32; 3] {
    position_cm.to_array().map(|coordinate_cm| (coordinate_cm * STEPS_PER_CM + ROUNDER).to_bits() as i32)
}

/// The nearest position that fixed point holds exactly.
pub(super) fn snapped(position_cm: DVec3) -> DVec3 {
    (position_cm * STEPS_PER_CM + ROUNDER - ROUNDER) / STEPS_PER_CM
}

/// The position that `steps` stands for, given a snapped one near it.
pub(crate) fn unwrapped(steps: [i32; 3], near_cm: DVec3) -> DVec3 {
    let near = wrapped(near_cm);
    near_cm + DVec3::from(std::array::from_fn(|axis| f64::from(steps[axis].wrapping_sub(near[axis])))) / STEPS_PER_CM
}

/// What the scan reads of an actor, in one aligned load.
#[repr(align(16))]
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Body(pub(super) [i32; 4]);

impl Body {
    #[inline]
    pub(super) fn new(position_cm: DVec3) -> Self {
        let [x, y, z] = wrapped(position_cm);
        Self([x, y, z, 0])
    }

    pub(super) fn steps(&self) -> [i32; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }
}
