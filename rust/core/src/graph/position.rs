//! Positions as wrapping fixed point, which is as precise far from the origin as near it, in half a double's space.
//!
//! A difference of two is right while they are within 335 km. Past that it only ever comes out too short, so the scan
//! can use it to nominate pairs, and exact positions then decide.

use glam::DVec3;

use super::clock::TICKS_PER_S;
use crate::ActorState;

pub(crate) const STEPS_PER_CM: f64 = 64.0;
pub(crate) const CM_PER_STEP: f32 = 1.0 / STEPS_PER_CM as f32;
/// Differences up to this long, and sums of three of them, cannot wrap.
pub(super) const UNWRAPPED_CM: f64 = 1e7;
/// Adding 1.5 × 2⁵² rounds a double to a whole number and leaves that number in its low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;
/// The same for centimetres, leaving steps.
pub(super) const STEP_ROUNDER: f64 = ROUNDER / STEPS_PER_CM;

#[inline]
pub(crate) fn wrapped(position_cm: DVec3) -> [i32; 3] {
    position_cm.to_array().map(|coordinate_cm| (coordinate_cm + STEP_ROUNDER).to_bits() as i32)
}

/// The cap, 100 km a second, keeps every product with it finite.
#[inline]
pub(super) fn capped_speed(velocity_cm_s: f32) -> f32 {
    velocity_cm_s.clamp(-1e7, 1e7)
}

#[inline]
pub(super) fn steps_per_tick(velocity_cm_s: f32) -> f32 {
    capped_speed(velocity_cm_s) * (STEPS_PER_CM / TICKS_PER_S) as f32
}

/// The nearest position that fixed point holds exactly.
pub(super) fn snapped(position_cm: DVec3) -> DVec3 {
    position_cm + STEP_ROUNDER - STEP_ROUNDER
}

/// The position that `steps` stands for, given a snapped one near it.
pub(crate) fn unwrapped(steps: [i32; 3], near_cm: DVec3) -> DVec3 {
    DVec3::from(unwrapped_steps(steps, near_cm).map(|steps| steps as f64)) / STEPS_PER_CM
}

/// The same in steps, without wrapping.
#[inline]
pub(super) fn unwrapped_steps(steps: [i32; 3], near_cm: DVec3) -> [i64; 3] {
    let near = near_cm.to_array().map(|cm| (cm + STEP_ROUNDER).to_bits() as i64 - STEP_ROUNDER.to_bits() as i64);
    std::array::from_fn(|axis| near[axis] + i64::from(steps[axis].wrapping_sub(near[axis] as i32)))
}

/// The parts of the word that holds an actor's heading and state.
pub(crate) mod pose {
    use crate::{ActorFlags, ActorState};

    /// The heading, in the top bits so that it wraps with the word.
    pub(crate) const YAW: u32 = 0xFFFF_0000;
    pub(crate) const FULL_TURN: f32 = (1_u64 << 32) as f32;
    pub(crate) const ATTACKING: u32 = ActorFlags::ATTACKING.0;
    pub(crate) const FALLING: u32 = ActorFlags::FALLING.0;
    pub(crate) const FLAGS: u32 = ATTACKING | FALLING | ActorFlags::GAME.0;
    /// Counts teleports, in the two bits between the flags. A count survives a lost update, where a flag would not.
    pub(crate) const TELEPORTS: u32 = 0b1100;
    pub(crate) const ONE_TELEPORT: u32 = 0b0100;
    pub(crate) const STATE: u32 = FLAGS | TELEPORTS;
    /// The actor is a zombie. Nothing reads the heading, flags or velocity of any other, so they are not kept.
    pub(crate) const FOLLOWED: u32 = 1 << 8;

    /// The pose that follows `old` when the actor takes `state`.
    #[inline]
    pub(crate) fn after(old: u32, state: &ActorState) -> u32 {
        let yaw = ((f64::from(state.yaw_degrees) * (65_536.0 / 360.0) + super::ROUNDER).to_bits() as u32) << 16;
        yaw | state.flags.0 & FLAGS | old & (TELEPORTS | FOLLOWED)
    }
}

/// What the kernels read of an actor, in one aligned load: its position and its pose.
#[repr(align(16))]
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Body(pub(super) [i32; 4]);

impl Body {
    /// The body that follows this one when the actor takes `state`.
    #[inline]
    pub(super) fn moved_to(&self, state: &ActorState) -> Self {
        let [x, y, z] = wrapped(state.position_cm.into());
        Self([x, y, z, if self.is_followed() { pose::after(self.pose(), state) } else { self.pose() } as i32])
    }

    #[inline]
    pub(super) fn is_followed(&self) -> bool {
        self.pose() & pose::FOLLOWED != 0
    }

    pub(super) fn follow_pose(&mut self, is_followed: bool) {
        self.0[3] = if is_followed { self.pose() | pose::FOLLOWED } else { 0 } as i32;
    }

    pub(super) fn count_teleport(&mut self) {
        let teleports = self.pose().wrapping_add(pose::ONE_TELEPORT) & pose::TELEPORTS;
        self.0[3] = (self.pose() & !pose::TELEPORTS | teleports) as i32;
    }

    #[inline]
    pub(super) fn pose(&self) -> u32 {
        self.0[3] as u32
    }

    pub(super) fn steps(&self) -> [i32; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }
}
