//! What a client knows of a zombie at one moment. Both ends work it out in integers, so they always agree.

use super::time::{TIME_UNITS_PER_S, WireTime, ticks_since_wire_time};
use crate::clock::Clock;
use crate::extrapolation::STREAM_EXTRAPOLATION_S;

const EXTRAPOLATION_UNITS: i32 = (STREAM_EXTRAPOLATION_S * TIME_UNITS_PER_S as f64) as i32;
/// A change of velocity is taken to have come halfway since the baseline, but no longer ago than this. An earlier one
/// would have brought an earlier update.
const MOST_TURN_UNITS: i32 = TIME_UNITS_PER_S as i32 / 8;
/// The unit of a sample's velocity.
pub(crate) const VELOCITY_UNIT_CM_S: f32 = 4.0;

/// How coarsely an update is rounded. Each level doubles the position's step, from 1/16 cm to 128 cm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Precision(u32);

impl Precision {
    pub(super) const BITS: u32 = 4;
    const MASK: u32 = (1 << Self::BITS) - 1;
    const COARSEST: u32 = 11;
    const FINEST_SHIFT: u32 = 2;
    /// The longest step whose rounding, on all three axes, stays within the tolerance. Finer costs bits in every update.
    const STEP_PER_TOLERANCE: f32 = 1.12;

    /// The level for a zombie whose tolerance, in steps, is one over the root of `gain_squared`.
    #[inline(always)]
    pub(crate) fn within(gain_squared: f32) -> Self {
        // Halving a float's exponent takes the logarithm of its root.
        let exponent = ((gain_squared * Self::STEP_PER_TOLERANCE.powi(-2)).to_bits() >> 23) as i32 - 127;
        Self((((-1 - exponent) >> 1) - Self::FINEST_SHIFT as i32).clamp(0, Self::COARSEST as i32) as u32)
    }

    /// The change from `other`, in `BITS` bits that wrap.
    #[inline(always)]
    pub(super) fn change_from(self, other: Self) -> u32 {
        self.0.wrapping_sub(other.0) & Self::MASK
    }

    pub(super) fn changed_by(self, change: u32) -> Self {
        Self(((self.0 + change) & Self::MASK).min(Self::COARSEST))
    }

    #[inline(always)]
    pub(crate) fn position_shift(self) -> u32 {
        self.0 + Self::FINEST_SHIFT
    }

    /// For each of a sample's rates. A velocity's step is two of the position's each second, from 4 to 32 cm/s, which
    /// animation can still use. A heading's is from 2.8° to 22.5°, less the message's halvings.
    #[inline(always)]
    pub(super) fn rate_shifts(self, heading: HeadingDetail) -> [u32; 4] {
        let velocity = self.0.clamp(5, 8) - 5;
        [velocity, velocity, velocity, self.0.clamp(3, 6) + 6 - heading.0]
    }
}

/// How many times a message halves the steps of its headings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct HeadingDetail(pub(super) u32);

impl HeadingDetail {
    pub(super) const BITS: u32 = 2;
    /// The limit on turning that the coarsest steps stay within.
    const COARSEST_DEGREES: f32 = 20.0;
    const MOST_HALVINGS: u32 = (1 << Self::BITS) - 1;
    /// The same for the finest. No zombie can be held to less.
    pub(crate) const FINEST_DEGREES: f32 = Self::COARSEST_DEGREES / (1 << Self::MOST_HALVINGS) as f32;

    pub(crate) fn within(limit_degrees: f32) -> Self {
        let is_too_coarse = |halvings: &u32| Self::COARSEST_DEGREES > limit_degrees * (1 << halvings) as f32;
        Self((0..Self::MOST_HALVINGS).take_while(is_too_coarse).count() as u32)
    }
}

/// Six words, so that a zombie's two baselines share a cache line: the position in wrapping steps; the time, the
/// precision and the state; and the four rates, of 16 bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Sample {
    pub(super) words: [i32; 6],
}

impl Sample {
    const STATE_SHIFT: u32 = WireTime::BITS + Precision::BITS;

    /// `state` is the state bits of a pose.
    #[inline(always)]
    pub(super) fn new([x, y, z]: [i32; 3], rates: [i32; 4], time: WireTime, precision: Precision, state: u32) -> Self {
        let stamp = time.units() | precision.0 << WireTime::BITS | state << Self::STATE_SHIFT;
        Self { words: [x, y, z, stamp as i32, rates[0] & 0xFFFF | rates[1] << 16, rates[2] & 0xFFFF | rates[3] << 16] }
    }

    #[inline(always)]
    pub(crate) fn steps(&self) -> [i32; 3] {
        [self.words[0], self.words[1], self.words[2]]
    }

    /// The velocity, and then the heading, of which a full turn is 65,536.
    #[inline(always)]
    pub(super) fn rates(&self) -> [i32; 4] {
        let [.., first, second] = self.words;
        [first << 16 >> 16, first >> 16, second << 16 >> 16, second >> 16]
    }

    #[inline(always)]
    pub(crate) fn velocity_cm_s(&self) -> [f32; 3] {
        std::array::from_fn(|axis| self.rates()[axis] as f32 * VELOCITY_UNIT_CM_S)
    }

    #[inline(always)]
    pub(crate) fn is_moving(&self) -> bool {
        self.words[4] | self.words[5] << 16 != 0
    }

    /// The heading and the state, as a body has them.
    #[inline(always)]
    pub(crate) fn pose(&self) -> u32 {
        (self.rates()[3] as u32) << 16 | self.state()
    }

    #[inline(always)]
    pub(crate) fn state(&self) -> u32 {
        self.words[3] as u32 >> Self::STATE_SHIFT
    }

    #[inline(always)]
    pub(crate) fn time(&self) -> WireTime {
        WireTime::new(self.words[3] as u32)
    }

    #[inline(always)]
    pub(crate) fn precision(&self) -> Precision {
        Precision(self.words[3] as u32 >> WireTime::BITS & Precision::MASK)
    }

    /// Where a sample that was captured in this frame puts the zombie now.
    #[inline(always)]
    pub(crate) fn steps_now(&self, clock: &Clock) -> [i32; 3] {
        let moved = steps_since_wire_time(self.rates(), clock);
        std::array::from_fn(|axis| self.words[axis].wrapping_add(moved[axis]))
    }

    /// Where the zombie is likely to be at `time`, given that it has `rates` by then.
    #[inline(always)]
    pub(super) fn expected_steps(&self, time: WireTime, rates: [i32; 4]) -> [i32; 3] {
        let age_units = time.units_since(self.time()).min(EXTRAPOLATION_UNITS);
        let new_units = (age_units >> 1).min(MOST_TURN_UNITS);
        // A unit of velocity moves a quarter of a step in a unit of time.
        std::array::from_fn(|lane| {
            let moved = self.rates()[lane] * (age_units - new_units) + rates[lane] * new_units;
            self.words[lane].wrapping_add(moved >> 2)
        })
    }
}

/// How far something has moved between the clock's wire time, which is rounded down, and now.
#[inline(always)]
pub(super) fn steps_since_wire_time(rates: [i32; 4], clock: &Clock) -> [i32; 3] {
    // A unit of velocity moves a step in 256 ticks.
    std::array::from_fn(|lane| (rates[lane] * ticks_since_wire_time(clock)) >> 8)
}

/// `value / 2^shift`, to the nearest.
#[inline(always)]
pub(super) fn in_units(value: i32, shift: u32) -> i32 {
    value.wrapping_add(1_i32.wrapping_shl(shift) >> 1).wrapping_shr(shift)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_is_the_longest_that_rounds_within_the_tolerance() {
        for tolerance_steps in (40..70_000).map(|tenths| tenths as f32 / 10.0 + 0.01) {
            let step = (1 << Precision::within(tolerance_steps.powi(-2)).position_shift()) as f32;
            assert!((0.5599..=1.1201).contains(&(step / tolerance_steps)), "{step} for {tolerance_steps}");
        }
        assert_eq!([0.0, 1e30].map(|gain_squared| Precision::within(gain_squared).position_shift()), [13, 2]);
    }

    #[test]
    fn a_tighter_limit_on_turning_gets_finer_headings() {
        assert_eq!([180.0, 20.0, 19.0, 5.0, 1.0].map(|degrees| HeadingDetail::within(degrees).0), [0, 0, 1, 2, 3]);
    }
}
