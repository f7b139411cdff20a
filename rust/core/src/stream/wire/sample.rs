//! What a client knows of a zombie at one moment. Both ends work it out in integers, so they always agree.

use super::time::{TIME_UNITS_PER_S, WireTime, steps_since_wire_time};
use crate::clock::Clock;
use crate::extrapolation::STREAM_EXTRAPOLATION_S;
use crate::fixed_point::{STEPS_PER_CM, capped_speed, pose};

const EXTRAPOLATION_UNITS: i64 = (STREAM_EXTRAPOLATION_S * TIME_UNITS_PER_S as f64) as i64;

/// How coarsely an update is rounded. Each level doubles the position's step, from 1/16 cm to 128 cm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Precision(u8);

impl Precision {
    const COARSEST: Self = Self(11);
    const FINEST_SHIFT: u32 = 2;
    /// Finer costs bits in every update, and coarser uses up the tolerance and so brings the next one sooner.
    const SHARE_OF_TOLERANCE: f32 = 0.9;

    /// The level for a zombie that may be `tolerance_steps` out of place.
    #[inline]
    pub(crate) fn within(tolerance_steps: f32) -> Self {
        let shift = ((tolerance_steps * Self::SHARE_OF_TOLERANCE) as u32).max(1).ilog2();
        Self((shift.saturating_sub(Self::FINEST_SHIFT) as u8).min(Self::COARSEST.0))
    }

    #[inline]
    pub(crate) fn levels_above(self, other: Self) -> i8 {
        self.0 as i8 - other.0 as i8
    }

    /// Stops at the finest and the coarsest.
    #[inline]
    pub(crate) fn raised_by(self, levels: i8) -> Self {
        Self(self.0.saturating_add_signed(levels).min(Self::COARSEST.0))
    }

    #[inline]
    pub(crate) fn position_shift(self) -> u32 {
        u32::from(self.0) + Self::FINEST_SHIFT
    }

    /// Two of the position's steps each second, but no finer than 4 cm/s, and at most 32 cm/s so that animation can use
    /// it.
    #[inline]
    pub(crate) fn velocity_shift(self) -> u32 {
        (self.position_shift() + 1).clamp(8, 11)
    }

    /// From 1.4° to 11°.
    #[inline]
    pub(crate) fn yaw_shift(self) -> u32 {
        (u32::from(self.0).saturating_sub(3) / 2).min(3)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sample {
    /// In 1/64 cm.
    pub(crate) steps: [i64; 3],
    pub(crate) steps_per_s: [i32; 3],
    pub(crate) time: WireTime,
    /// A full turn is 256.
    pub(crate) yaw: u8,
    /// The state bits of a pose.
    pub(crate) state: u8,
    pub(crate) precision: Precision,
}

impl Sample {
    /// A zombie as it is now, moved back to the message's time, which is up to a millisecond earlier, and rounded.
    #[inline]
    pub(crate) fn capture(
        clock: &Clock,
        steps: [i64; 3],
        velocity_cm_s: [f32; 3],
        pose: u32,
        precision: Precision,
    ) -> Self {
        let steps_per_s = velocity_cm_s.map(|cm_s| (capped_speed(cm_s) * STEPS_PER_CM as f32) as i32);
        let exact = Self {
            steps: std::array::from_fn(|axis| steps[axis] - steps_since_wire_time(clock, steps_per_s[axis])),
            steps_per_s,
            time: WireTime::of(clock),
            yaw: (pose.wrapping_add(1 << 23) >> 24) as u8,
            state: (pose & pose::STATE) as u8,
            precision,
        };
        exact.rounded()
    }

    /// Where a sample that was captured in this frame puts the zombie now, in wrapping steps.
    #[inline]
    pub(crate) fn steps_now(&self, clock: &Clock) -> [i32; 3] {
        std::array::from_fn(|axis| (self.steps[axis] + steps_since_wire_time(clock, self.steps_per_s[axis])) as i32)
    }

    /// Where a client that knows only this shows the zombie at `time`.
    #[inline]
    pub(crate) fn steps_at(&self, time: WireTime) -> [i64; 3] {
        let moving_units = time.units_since(self.time).min(EXTRAPOLATION_UNITS);
        let moved = |axis: usize| i64::from(self.steps_per_s[axis]) * moving_units / TIME_UNITS_PER_S;
        std::array::from_fn(|axis| self.steps[axis].wrapping_add(moved(axis)))
    }

    /// Whether a delta could be coded against it without overflow.
    pub(crate) fn is_valid(&self) -> bool {
        // A little over the farthest position and the highest speed that the graph takes.
        self.steps.iter().all(|steps| steps.unsigned_abs() < 1 << 50)
            && self.steps_per_s.iter().all(|speed| speed.unsigned_abs() < 1 << 30)
            && self.precision.0 <= Precision::COARSEST.0
    }

    /// The nearest sample that its precision can carry. Zero stays zero, so a zombie at rest does not creep.
    #[inline]
    fn rounded(&self) -> Self {
        let round = |value: i64, shift: u32| in_units(value, shift) << shift;
        Self {
            steps: self.steps.map(|steps| round(steps, self.precision.position_shift())),
            steps_per_s: self.steps_per_s.map(|speed| round(speed.into(), self.precision.velocity_shift()) as i32),
            yaw: round(self.yaw.into(), self.precision.yaw_shift()) as u8,
            ..*self
        }
    }
}

/// `value / 2^shift`, to the nearest.
#[inline]
pub(crate) fn in_units(value: i64, shift: u32) -> i64 {
    value.wrapping_add(1 << shift >> 1) >> shift
}
