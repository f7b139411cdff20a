//! What a client knows of a zombie at one moment. Both ends work it out in integers, so they always agree.

use super::StreamTime;

pub(crate) const TIME_UNITS_PER_S: i64 = 1024;
/// How long a client moves a zombie on after its last update. Then it comes to rest.
pub(crate) const COAST_S: f64 = 1.5;
const COAST_UNITS: i64 = (COAST_S * TIME_UNITS_PER_S as f64) as i64;

/// The low bits of the server's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct WireTime(pub(super) u32);

impl WireTime {
    pub(super) const BITS: u32 = 20;
    const MASK: u32 = (1 << Self::BITS) - 1;

    pub(crate) fn new(units: u64) -> Self {
        Self(units as u32 & Self::MASK)
    }

    /// Taking `self` to be the later.
    pub(super) fn units_since(self, earlier: Self) -> i64 {
        (self.0.wrapping_sub(earlier.0) & Self::MASK).into()
    }

    /// Taking the two to be within half a wrap of each other.
    pub(super) fn is_before(self, time: StreamTime) -> bool {
        time != StreamTime::UNKNOWN && self.units_since(Self(time.0)) > i64::from(Self::MASK / 2)
    }
}

impl From<WireTime> for StreamTime {
    fn from(time: WireTime) -> Self {
        // The bit above keeps it from ever being `UNKNOWN`.
        Self(time.0 | 1 << WireTime::BITS)
    }
}

/// How coarsely an update is rounded. Each level doubles the position's step, from 1/16 cm to 128 cm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Precision(pub(super) u8);

impl Precision {
    pub(super) const COARSEST: Self = Self(11);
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
    pub(super) fn position_shift(self) -> u32 {
        u32::from(self.0) + Self::FINEST_SHIFT
    }

    /// Two of the position's steps each second, but no finer than 4 cm/s, and at most 32 cm/s so that animation can use it.
    #[inline]
    pub(super) fn velocity_shift(self) -> u32 {
        (self.position_shift() + 1).clamp(8, 11)
    }

    /// From 1.4° to 11°.
    #[inline]
    pub(super) fn yaw_shift(self) -> u32 {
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
    /// Where a client that knows only this shows the zombie at `time`.
    #[inline]
    pub(super) fn steps_at(&self, time: WireTime) -> [i64; 3] {
        let moving_units = time.units_since(self.time).min(COAST_UNITS);
        let moved = |axis: usize| i64::from(self.steps_per_s[axis]) * moving_units / TIME_UNITS_PER_S;
        std::array::from_fn(|axis| self.steps[axis].wrapping_add(moved(axis)))
    }

    /// Whether an update could be coded against it.
    pub(super) fn is_sound(&self) -> bool {
        // A little over the farthest position and the highest speed that the graph takes.
        self.steps.iter().all(|steps| steps.unsigned_abs() < 1 << 50)
            && self.steps_per_s.iter().all(|speed| speed.unsigned_abs() < 1 << 30)
            && self.precision.0 <= Precision::COARSEST.0
    }

    /// The nearest sample that its precision can carry. Zero stays zero, so a zombie at rest does not creep.
    #[inline]
    pub(crate) fn rounded(&self) -> Self {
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
pub(super) fn in_units(value: i64, shift: u32) -> i64 {
    value.wrapping_add(1 << shift >> 1) >> shift
}
