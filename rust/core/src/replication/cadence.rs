//! Send rates as wrapping integers, so that they stay exact however long a server runs.
//!
//! A cadence is a phase accumulator: its phase is `rate × now + offset`, and 2³² is one period. An actor is due when
//! the phase wraps. That needs no state for each connection, so connections that share a cadence send in the same
//! frames.

use crate::clock::TICKS_PER_S;

const PERIOD: u64 = 1 << 32;
/// 2³² divided by the golden ratio. Its multiples spread any run of indices evenly over the period.
pub(crate) const GOLDEN_STEP: u32 = 0x9E37_79B9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Cadence {
    /// How far the phase advances in a tick.
    rate: u32,
    offset: u32,
}

impl Cadence {
    /// The rate of an actor that is due in every frame. It is still positive as an `i32`.
    const EVERY_FRAME: u32 = i32::MAX as u32;

    /// The cadence of the actor in `slot`, staggered against its neighbours. A rate of 0 is every frame.
    pub(crate) fn staggered(slot: usize, rate_hz: f32) -> Self {
        let phase_per_tick = f64::from(rate_hz) * (PERIOD as f64 / TICKS_PER_S);
        let rate = if rate_hz == 0.0 { Self::EVERY_FRAME } else { ((phase_per_tick + 0.5) as u32).max(1) };
        Self { rate, offset: (slot as u32).wrapping_mul(GOLDEN_STEP) }
    }

    pub(crate) fn from_parts(rate: u32, offset: u32) -> Self {
        Self { rate, offset }
    }

    pub(crate) fn rate(self) -> u32 {
        self.rate
    }

    pub(crate) fn offset(self) -> u32 {
        self.offset
    }

    pub(crate) fn rate_hz(self) -> f64 {
        f64::from(self.rate) * (TICKS_PER_S / PERIOD as f64)
    }

    pub(crate) fn is_valid(self) -> bool {
        self.rate <= Self::EVERY_FRAME
    }

    /// Changes the rate and keeps the phase, so the next send comes neither at once nor late.
    pub(crate) fn continued_at(self, rate: u32, now_ticks: u32) -> Self {
        Self { rate, offset: self.offset.wrapping_add(self.rate.wrapping_sub(rate).wrapping_mul(now_ticks)) }
    }

    /// Becomes `shared` if the phases agree. If not it runs an eighth faster until it catches up, since jumping to the
    /// other phase would make a burst or a longer gap.
    pub(crate) fn converging_to(self, shared: Self, now_ticks: u32) -> Self {
        if shared.rate == Self::EVERY_FRAME || self.phase_at(now_ticks) == shared.phase_at(now_ticks) {
            return shared;
        }
        self.continued_at(shared.rate + shared.rate.div_ceil(8), now_ticks)
    }

    /// Whether a converging cadence will have caught up with `shared` within one more period.
    pub(crate) fn is_about_to_meet(self, shared: Self, now_ticks: u32) -> bool {
        (shared.phase_at(now_ticks).wrapping_sub(self.phase_at(now_ticks)) as i32).unsigned_abs() <= u32::MAX / 9
    }

    pub(crate) fn ticks_until_due(self, now_ticks: u32) -> u32 {
        (u32::MAX - self.phase_at(now_ticks)) / self.rate.max(1)
    }

    fn phase_at(self, now_ticks: u32) -> u32 {
        self.rate.wrapping_mul(now_ticks).wrapping_add(self.offset)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sends {
    None,
    One,
    Two,
}

/// The time since a connection's last gather, over which its cadences are tested.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    pub(crate) now_ticks: u32,
    pub(crate) length_ticks: u32,
    /// From this rate up, a phase wraps within the window wherever it began.
    pub(crate) once_rate: u32,
    /// From this rate up, it wraps at least twice.
    pub(crate) twice_rate: u32,
}

impl Window {
    pub(crate) fn between(start_ticks: u64, end_ticks: u64) -> Self {
        let length = (end_ticks - start_ticks).min(u64::from(u32::MAX));
        let rate_for = |wraps: u64| (wraps * PERIOD).div_ceil(length.max(1)).min(Cadence::EVERY_FRAME.into()) as u32;
        Self {
            now_ticks: end_ticks as u32,
            length_ticks: length as u32,
            once_rate: rate_for(1),
            twice_rate: rate_for(2),
        }
    }

    /// How many sends of `cadence` fall in the window.
    pub(crate) fn sends(&self, cadence: Cadence) -> Sends {
        // For a cadence that wraps in every window, this is whether it did so once more than usual.
        let has_wrapped = cadence.phase_at(self.now_ticks) < cadence.rate.wrapping_mul(self.length_ticks);
        let always_wraps = cadence.rate >= self.once_rate;
        match () {
            // After a real hitch no send is carried over: two full frames in a row would only cause another hitch.
            () if has_wrapped && always_wraps && cadence.rate < self.twice_rate => Sends::Two,
            () if has_wrapped || always_wraps => Sends::One,
            () => Sends::None,
        }
    }

    /// The oldest that something can be now, and still be at most `span_s` old in the next frame.
    pub(crate) fn last_age_within(&self, span_s: f32) -> i32 {
        // Frames are rounded to ticks, which must not cost a whole frame when the span is a multiple of them.
        const ROUNDING_TICKS: f64 = 4.0;
        (f64::from(span_s) * TICKS_PER_S + ROUNDING_TICKS - f64::from(self.length_ticks)) as i32
    }

    pub(crate) fn length_s(&self) -> f64 {
        f64::from(self.length_ticks) / TICKS_PER_S
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A thirty-second of a second.
    const FRAME_TICKS: u64 = 2_048;

    fn sends_in(cadence: Cadence, frame: u64) -> Sends {
        Window::between(frame * FRAME_TICKS, (frame + 1) * FRAME_TICKS).sends(cadence)
    }

    #[test]
    fn a_rate_stays_exact_across_the_wrap_of_the_clock() {
        let (cadence, wrap_frame) = (Cadence::staggered(3, 7.5), (1 << 32) / FRAME_TICKS);
        let due = (wrap_frame - 1_600..wrap_frame + 1_600).filter(|&frame| sends_in(cadence, frame) != Sends::None);
        assert_eq!((due.count(), cadence.rate_hz()), (750, 7.5));
    }

    #[test]
    fn neighbours_are_spread_evenly_over_the_frames() {
        for frame in 0..8 {
            let due = (0..800).filter(|&slot| sends_in(Cadence::staggered(slot, 4.0), frame) == Sends::One);
            assert!((97..=103).contains(&due.count()), "frame {frame}");
        }
    }

    #[test]
    fn a_frame_of_under_two_periods_can_hold_two_sends_but_a_hitch_holds_one() {
        let twos = (0..100).filter(|&frame| sends_in(Cadence::staggered(1, 48.0), frame) == Sends::Two);
        assert_eq!(twos.count(), 50);
        for rate_hz in [64.0, 500.0, 0.0] {
            assert!((0..100).all(|frame| sends_in(Cadence::staggered(1, rate_hz), frame) == Sends::One));
        }
    }

    #[test]
    fn a_change_of_rate_keeps_the_phase_and_then_converges() {
        let (old, shared, now_ticks) = (Cadence::staggered(5, 2.0), Cadence::staggered(5, 8.0), 77_777);
        let converging = old.converging_to(shared, now_ticks);
        assert_eq!((converging.phase_at(now_ticks), converging.rate_hz()), (old.phase_at(now_ticks), 9.0));
        let period_ticks = TICKS_PER_S as u32 / 9;
        assert!((0..=9).any(|periods| converging.is_about_to_meet(shared, now_ticks + periods * period_ticks)));
        assert_eq!(shared.converging_to(shared, now_ticks), shared);
    }
}
