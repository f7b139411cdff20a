//! Amounts, as people say them.

use crate::clock::TICKS_PER_S;

/// A number without zeros at the end of its decimals.
pub(super) fn number(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').to_owned() }
}

pub(super) fn length(length_cm: f64) -> String {
    if length_cm < 100.0 { number(length_cm, 1) + " cm" } else { number(length_cm / 100.0, 2) + " m" }
}

pub(super) fn duration(ticks: u32) -> String {
    let seconds = f64::from(ticks) / TICKS_PER_S;
    if seconds < 1.0 { number(seconds * 1e3, 0) + " ms" } else { number(seconds, 2) + " s" }
}

pub(super) fn counted(count: u32, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
