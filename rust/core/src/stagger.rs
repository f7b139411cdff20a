//! Spreads a check that many things repeat over the frames of its interval.

/// The first time after `now_s` at which the thing numbered `ordinal` has its turn.
///
/// Multiples of the golden ratio fill the interval evenly, however many things there are.
pub(crate) fn next_turn_s(now_s: f64, interval_s: f32, ordinal: u64) -> f64 {
    let interval_s = f64::from(interval_s);
    let phase = f64::from((ordinal as u32).wrapping_mul(0x9e37_79b9)) / f64::from(u32::MAX);
    (libm::floor(now_s / interval_s - phase) + 1.0 + phase) * interval_s
}
