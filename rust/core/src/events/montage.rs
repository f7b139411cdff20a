//! What every machine must work out alike when it plays an event.

use crate::Error;
use crate::error::require;

/// A montage that a client has just heard of.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MontageEvent {
    /// When the server started it.
    pub started_s: f64,
    /// The server's time now, as the client knows it.
    pub now_s: f64,
    /// Its play rate, times the asset's own scale.
    pub play_rate: f32,
    /// Its length at a rate of 1.
    pub length_s: f32,
    /// Its number among the zombie's events, from 1. It may wrap.
    pub sequence: u32,
    /// The newest of those that this client has handled, or 0.
    pub last_sequence: u32,
}

/// Whether and where a montage starts.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MontageStart {
    /// The position to start from.
    pub position_s: f32,
    /// 0 if it is over, was handled before, or was overtaken by a later event.
    pub plays: u32,
}

/// Catches a client up with a montage that the server may have started a while ago.
pub fn montage_start(event: &MontageEvent) -> Result<MontageStart, Error> {
    let MontageEvent { started_s, now_s, play_rate, length_s, sequence, last_sequence } = *event;
    require(started_s.is_finite(), "started_s", started_s, "finite")?;
    require(now_s.is_finite(), "now_s", now_s, "finite")?;
    require(play_rate.is_finite() && play_rate > 0.0, "play_rate", play_rate, "finite and above 0")?;
    require(length_s.is_finite() && length_s >= 0.0, "length_s", length_s, "finite, and 0 or more")?;
    let is_news = last_sequence == 0 || sequence.wrapping_sub(last_sequence).cast_signed() > 0;
    // A client's idea of the server's time lags, so an event can seem to come from the future.
    let position_s = ((now_s - started_s).max(0.0) * f64::from(play_rate)) as f32;
    Ok(if is_news && position_s < length_s { MontageStart { position_s, plays: 1 } } else { MontageStart::default() })
}

/// Picks one of `variants` hit reactions, from 0. Every platform and every version picks the same for a seed, and
/// seeds that count up are as good as random ones.
pub fn hit_variant(seed: u32, variants: u32) -> Result<u32, Error> {
    require(variants > 0, "variants", variants, "at least 1")?;
    // The finaliser of MurmurHash3.
    let mixed = (seed ^ seed >> 16).wrapping_mul(0x85eb_ca6b);
    let mixed = (mixed ^ mixed >> 13).wrapping_mul(0xc2b2_ae35);
    Ok(((u64::from(mixed ^ mixed >> 16) * u64::from(variants)) >> 32) as u32)
}
