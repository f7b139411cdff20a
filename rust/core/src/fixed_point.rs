//! Positions as wrapping fixed point, which is as precise far from the origin as near it, in half a double's space.
//!
//! The unit is the step, 1/64 cm. A difference of two positions is right while they are within 335 km. Past that it only
//! ever comes out too short, so it can pick candidates, and exact positions then decide.

use glam::DVec3;

use crate::clock::TICKS_PER_S;
use crate::{ActorFlags, ActorState};

pub(crate) const STEPS_PER_CM: f64 = 64.0;
pub(crate) const CM_PER_STEP: f32 = 1.0 / STEPS_PER_CM as f32;
/// Differences up to this long, and sums of three of them, cannot wrap.
pub(crate) const UNWRAPPED_CM: f64 = 1e7;
/// Adding 1.5 × 2⁵² rounds a double to a whole number and leaves that number in its low bits.
const ROUNDER: f64 = 6_755_399_441_055_744.0;
/// The same for centimetres, leaving steps.
pub(crate) const STEP_ROUNDER: f64 = ROUNDER / STEPS_PER_CM;

#[inline]
pub(crate) fn wrapped(position_cm: DVec3) -> [i32; 3] {
    position_cm.to_array().map(|coordinate_cm| (coordinate_cm + STEP_ROUNDER).to_bits() as i32)
}

/// The cap, 100 km a second, keeps every product with it finite.
#[inline]
pub(crate) fn capped_speed(velocity_cm_s: f32) -> f32 {
    velocity_cm_s.clamp(-1e7, 1e7)
}

#[inline]
pub(crate) fn steps_per_tick(velocity_cm_s: f32) -> f32 {
    exact_steps_per_tick(capped_speed(velocity_cm_s))
}

/// For a speed that is known to be under the cap.
#[inline(always)]
pub(crate) fn exact_steps_per_tick(velocity_cm_s: f32) -> f32 {
    velocity_cm_s * (STEPS_PER_CM / TICKS_PER_S) as f32
}

pub(crate) fn squared_steps(distance_cm: f32) -> f32 {
    let steps = distance_cm * STEPS_PER_CM as f32;
    steps * steps
}

/// The nearest position that fixed point holds exactly.
pub(crate) fn snapped(position_cm: DVec3) -> DVec3 {
    position_cm + STEP_ROUNDER - STEP_ROUNDER
}

/// The position that `steps` stands for, given a snapped one near it.
pub(crate) fn unwrapped(steps: [i32; 3], near_cm: DVec3) -> DVec3 {
    DVec3::from(unwrapped_steps(steps, near_cm).map(|steps| steps as f64)) / STEPS_PER_CM
}

/// The same in steps, without wrapping.
#[inline]
pub(crate) fn unwrapped_steps(steps: [i32; 3], near_cm: DVec3) -> [i64; 3] {
    let near = near_cm.to_array().map(|cm| (cm + STEP_ROUNDER).to_bits() as i64 - STEP_ROUNDER.to_bits() as i64);
    std::array::from_fn(|axis| near[axis] + i64::from(steps[axis].wrapping_sub(near[axis] as i32)))
}

/// The parts of a pose: the word that holds an actor's heading and state.
pub(crate) mod pose {
    use super::ActorFlags;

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
    pub(crate) const TRACKS_MOTION: u32 = 1 << 8;
    /// It is not falling, and its velocity is level. That is what Unreal gives for a walker, on a slope too.
    pub(crate) const WALKING: u32 = 1 << 9;
}

/// What the kernels read of an actor, in one aligned load: its position and its pose.
#[repr(align(16))]
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Body([i32; 4]);

impl Body {
    pub(crate) fn new([x, y, z]: [i32; 3], pose: u32) -> Self {
        Self([x, y, z, pose as i32])
    }

    /// The position, and then the pose.
    #[inline(always)]
    pub(crate) fn words(&self) -> &[i32; 4] {
        &self.0
    }

    #[inline(always)]
    pub(crate) fn set_steps(&mut self, steps: &[i32]) {
        self.0[..3].copy_from_slice(steps);
    }

    /// Takes the heading and the flags of `state`.
    #[inline(always)]
    pub(crate) fn set_pose(&mut self, state: &ActorState) {
        let yaw = ((f64::from(state.yaw_degrees) * (65_536.0 / 360.0) + ROUNDER).to_bits() as u32) << 16;
        let is_walking = (state.velocity_cm_s[2] == 0.0) & !state.flags.contains(ActorFlags::FALLING);
        let flags = state.flags.0 & pose::FLAGS | (u32::from(is_walking) * pose::WALKING);
        self.0[3] = (yaw | flags | self.pose() & (pose::TELEPORTS | pose::TRACKS_MOTION)) as i32;
    }

    #[inline]
    pub(crate) fn tracks_motion(&self) -> bool {
        self.pose() & pose::TRACKS_MOTION != 0
    }

    pub(crate) fn set_tracks_motion(&mut self, tracks_motion: bool) {
        self.0[3] = if tracks_motion { self.pose() | pose::TRACKS_MOTION } else { 0 } as i32;
    }

    pub(crate) fn count_teleport(&mut self) {
        let teleports = self.pose().wrapping_add(pose::ONE_TELEPORT) & pose::TELEPORTS;
        self.0[3] = (self.pose() & !pose::TELEPORTS | teleports) as i32;
    }

    #[inline]
    pub(crate) fn pose(&self) -> u32 {
        self.0[3] as u32
    }

    pub(crate) fn steps(&self) -> [i32; 3] {
        [self.0[0], self.0[1], self.0[2]]
    }
}
