//! Time and send rates as wrapping integers, so that rates stay exact however long a server runs.
//!
//! A cadence is a dial that turns once a period: it reads `rate × now + phase`, and 2³² is a full turn. An actor is due
//! when its dial passes zero. That needs no state for each connection, so connections that share a cadence share frames.

pub(crate) const TICKS_PER_S: f64 = 65_536.0;
const FULL_TURN: u64 = 1 << 32;
/// 2³² divided by the golden ratio. Its multiples spread any run of indices evenly round the dial.
const GOLDEN_STEP: u32 = 0x9E37_79B9;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    pub(super) now_s: f64,
    pub(super) frame_s: f64,
}

impl Clock {
    pub(super) fn advance(&mut self, elapsed_s: f64) {
        self.now_s += elapsed_s;
        self.frame_s = elapsed_s;
    }

    /// Wraps every 18 hours, so only differences mean anything.
    pub(super) fn ticks(&self) -> u32 {
        self.long_ticks() as u32
    }

    pub(super) fn long_ticks(&self) -> u64 {
        (self.now_s * TICKS_PER_S + 0.5) as u64
    }

    pub(super) fn frame_start_ticks(&self) -> u64 {
        ((self.now_s - self.frame_s) * TICKS_PER_S + 0.5) as u64
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// Changes speed without moving the dial, so the next send comes neither at once nor late.
    pub(super) fn continued_at(self, rate: u32, now_ticks: u32) -> Self {
        Self { rate, phase: self.phase.wrapping_add(self.rate.wrapping_sub(rate).wrapping_mul(now_ticks)) }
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

    pub(super) fn length_s(&self) -> f64 {
        f64::from(self.length_ticks) / TICKS_PER_S
    }
}
