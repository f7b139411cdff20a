//! Time and send rates as wrapping integers, so that rates stay exact however long a server runs.
//!
//! A cadence is a dial that turns once a period: it reads `rate × now + phase`, and 2³² is a full turn. An actor is due
//! when its dial passes zero. That needs no state for each connection, so connections that share a cadence share frames.

use crate::stream::{TIME_UNITS_PER_S, WireTime};

pub(crate) const TICKS_PER_S: f64 = 65_536.0;
const TICKS_PER_WIRE_UNIT: u64 = TICKS_PER_S as u64 / TIME_UNITS_PER_S as u64;
const FULL_TURN: u64 = 1 << 32;
/// 2³² divided by the golden ratio. Its multiples spread any run of indices evenly round the dial.
const GOLDEN_STEP: u32 = 0x9E37_79B9;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Clock {
    pub(super) now_s: f64,
    pub(super) frame_s: f64,
    long_ticks: u64,
}

impl Clock {
    pub(super) fn advance(&mut self, elapsed_s: f64) {
        self.now_s += elapsed_s;
        self.frame_s = elapsed_s;
        self.long_ticks = (self.now_s * TICKS_PER_S + 0.5) as u64;
    }

    pub(super) fn is_sound(&self) -> bool {
        let mut again = *self;
        again.advance(0.0);
        self.now_s.is_finite() && (0.0..=self.now_s).contains(&self.frame_s) && again.long_ticks == self.long_ticks
    }

    /// Wraps every 18 hours, so only differences mean anything.
    pub(super) fn ticks(&self) -> u32 {
        self.long_ticks() as u32
    }

    pub(super) fn long_ticks(&self) -> u64 {
        self.long_ticks
    }

    pub(super) fn wire_time(&self) -> WireTime {
        WireTime::new(self.long_ticks() / TICKS_PER_WIRE_UNIT)
    }

    /// How far something at this speed has moved since the stream's coarser clock last ticked.
    #[inline]
    pub(super) fn steps_since_wire_time(&self, steps_per_s: i32) -> i64 {
        i64::from(steps_per_s) * (self.long_ticks() % TICKS_PER_WIRE_UNIT) as i64 / TICKS_PER_S as i64
    }

    pub(super) fn frame_start_ticks(&self) -> u64 {
        ((self.now_s - self.frame_s) * TICKS_PER_S + 0.5) as u64
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Cadence {
    /// How far the dial turns in a tick.
    pub(super) rate: u32,
    pub(super) phase: u32,
}

impl Cadence {
    /// Faster than any frame, and still positive as an `i32`.
    const EVERY_FRAME: u32 = i32::MAX as u32;

    /// The cadence of the actor in `slot`, staggered against its neighbours. A rate of 0 is every frame.
    pub(super) fn staggered(slot: usize, rate_hz: f32) -> Self {
        let turn_per_tick = f64::from(rate_hz) * (FULL_TURN as f64 / TICKS_PER_S);
        let rate = if rate_hz == 0.0 { Self::EVERY_FRAME } else { ((turn_per_tick + 0.5) as u32).max(1) };
        Self { rate, phase: (slot as u32).wrapping_mul(GOLDEN_STEP) }
    }

    pub(super) fn is_sound(self) -> bool {
        self.rate <= Self::EVERY_FRAME
    }

    /// Changes speed without moving the dial, so the next send comes neither at once nor late.
    pub(super) fn continued_at(self, rate: u32, now_ticks: u32) -> Self {
        Self { rate, phase: self.phase.wrapping_add(self.rate.wrapping_sub(rate).wrapping_mul(now_ticks)) }
    }

    /// Becomes `shared` if the dials agree. If not it runs an eighth faster until it catches up, since jumping to the
    /// other dial would make a burst or a longer gap.
    pub(super) fn chasing(self, shared: Self, now_ticks: u32) -> Self {
        if shared.rate == Self::EVERY_FRAME || self.dial(now_ticks) == shared.dial(now_ticks) {
            return shared;
        }
        self.continued_at(shared.rate + shared.rate.div_ceil(8), now_ticks)
    }

    /// Whether a chasing dial is within a period's gain of `shared`.
    pub(super) fn is_about_to_meet(self, shared: Self, now_ticks: u32) -> bool {
        (shared.dial(now_ticks).wrapping_sub(self.dial(now_ticks)) as i32).unsigned_abs() <= u32::MAX / 9
    }

    pub(super) fn ticks_until_due(self, now_ticks: u32) -> u32 {
        (u32::MAX - self.dial(now_ticks)) / self.rate.max(1)
    }

    fn dial(self, now_ticks: u32) -> u32 {
        self.rate.wrapping_mul(now_ticks).wrapping_add(self.phase)
    }
}

/// The time since a connection's last gather, with what the scan needs to know about it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) now_ticks: u32,
    pub(super) length_ticks: u32,
    /// From this rate up, a dial passes zero in the window whatever its phase.
    pub(super) once_rate: u32,
    /// From this rate up, it passes zero at least twice.
    pub(super) twice_rate: u32,
}

impl Window {
    pub(super) fn between(start_ticks: u64, end_ticks: u64) -> Self {
        let length = (end_ticks - start_ticks).min(u64::from(u32::MAX));
        let rate_for = |turns: u64| (turns * FULL_TURN).div_ceil(length.max(1)).min(Cadence::EVERY_FRAME.into()) as u32;
        Self {
            now_ticks: end_ticks as u32,
            length_ticks: length as u32,
            once_rate: rate_for(1),
            twice_rate: rate_for(2),
        }
    }

    /// The oldest that something can be now, and still be at most `span_s` old in the next frame.
    pub(super) fn last_age_within(&self, span_s: f32) -> i32 {
        // Frames are rounded to ticks, which must not cost a whole frame when the span is a multiple of them.
        const ROUNDING_TICKS: f64 = 4.0;
        (f64::from(span_s) * TICKS_PER_S + ROUNDING_TICKS - f64::from(self.length_ticks)) as i32
    }

    pub(super) fn length_s(&self) -> f64 {
        f64::from(self.length_ticks) / TICKS_PER_S
    }
}
