//! Spreads a check that many things repeat over the frames of its interval.

/// A share from 0 to 1. Multiples of the golden ratio fill that evenly, however many things there are.
pub(crate) fn phase_of(ordinal: u64) -> f64 {
    f64::from((ordinal as u32).wrapping_mul(0x9e37_79b9)) / f64::from(u32::MAX)
}

/// The first time after `now_s` at which the thing numbered `ordinal` has its turn.
pub(crate) fn next_turn_s(now_s: f64, interval_s: f32, ordinal: u64) -> f64 {
    let (interval_s, phase) = (f64::from(interval_s), phase_of(ordinal));
    (libm::floor(now_s / interval_s - phase) + 1.0 + phase) * interval_s
}
