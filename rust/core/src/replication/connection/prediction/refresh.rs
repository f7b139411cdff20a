//! When a zombie that needs no correction is sent anyway.
//!
//! By age alone, zombies that were once sent in the same frame, as after a hitch, would stay together for ever. So each
//! has a phase of its own, as in a [`Cadence`], and a refresh comes a little early to meet it.

use fearless_simd::{Simd, f32x8, i32x8, mask32x8, prelude::*, u32x8};

use crate::clock::TICKS_PER_S;
use crate::replication::cadence::{Cadence, GOLDEN_STEP, Window};

/// The phases' period is about a frame short of the longest gap, so that an uneven frame does not push a zombie off its
/// own. It is short by no more than the share.
const PERIOD_MARGIN_S: f32 = 1.0 / 32.0;
const MOST_MARGIN_SHARE: f32 = 1.0 / 8.0;
/// How much of a period must pass before a refresh comes early, unless the row is fresh. Less would cost sends.
const USUAL_WAIT_SHARE: f32 = 0.75;
/// A frame longer than this share of the gap holds the refreshes of many.
const HITCH_SHARE: f32 = 1.0 / 12.0;
/// The bits of a phase that a float cannot hold.
const DROPPED_BITS: u32 = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RefreshRule {
    /// Older than this, a row would pass the longest gap before the next frame.
    stale_ticks: f32,
    /// The phase of the row in slot 0.
    phase: u32,
    ticks_per_phase: f32,
    usual_wait_ticks: f32,
    fresh_wait_ticks: f32,
}

impl RefreshRule {
    /// A gap that is not finite means never.
    pub(crate) fn new(window: Window, gap_s: f32) -> Self {
        let period_s = gap_s - PERIOD_MARGIN_S.min(gap_s * MOST_MARGIN_SHARE);
        let rate = Cadence::staggered(0, period_s.recip().max(f32::MIN_POSITIVE)).rate();
        let period_ticks = period_s * TICKS_PER_S as f32;
        Self {
            stale_ticks: window.last_age_within(gap_s) as f32,
            phase: rate.wrapping_mul(window.now_ticks),
            ticks_per_phase: (1 << DROPPED_BITS) as f32 / rate as f32,
            usual_wait_ticks: period_ticks * USUAL_WAIT_SHARE,
            fresh_wait_ticks: if gap_s.is_finite() { 0.0 } else { f32::INFINITY },
        }
    }

    /// A row that is sent at this age or later goes with a crowd of others, and so counts as fresh again.
    pub(crate) fn crowded_age_ticks(frame_ticks: u32, gap_s: f32) -> u32 {
        let gap_ticks = gap_s * TICKS_PER_S as f32;
        if frame_ticks as f32 > gap_ticks * HITCH_SHARE { 0 } else { gap_ticks as u32 + frame_ticks }
    }

    #[inline]
    pub(crate) fn is_due(&self, slot: u32, age_ticks: f32, is_fresh: bool) -> bool {
        let phase = slot.wrapping_mul(GOLDEN_STEP).wrapping_add(self.phase) >> DROPPED_BITS;
        let wait_ticks = if is_fresh { self.fresh_wait_ticks } else { self.usual_wait_ticks };
        age_ticks > self.stale_ticks.min(phase as f32 * self.ticks_per_phase + wait_ticks)
    }

    #[inline(always)]
    pub(crate) fn are_due<S: Simd>(
        &self,
        simd: S,
        slots: u32x8<S>,
        age_ticks: f32x8<S>,
        is_fresh: mask32x8<S>,
    ) -> mask32x8<S> {
        let phase: f32x8<S> = ((slots * GOLDEN_STEP + self.phase) >> DROPPED_BITS).bitcast::<i32x8<S>>().to_float();
        let wait_ticks =
            is_fresh.select(f32x8::splat(simd, self.fresh_wait_ticks), f32x8::splat(simd, self.usual_wait_ticks));
        age_ticks.simd_gt((phase * self.ticks_per_phase + wait_ticks).min(self.stale_ticks))
    }
}
