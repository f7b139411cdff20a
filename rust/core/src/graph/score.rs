//! Scores the rows that are due.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

use super::clock::Window;
use super::foresight::{NOT_DUE, NOTICEABLE_CHANGE};
use super::lanes::{has_all, pick};
use super::order::{self, Entry};
use super::position::CM_PER_STEP;
use super::table::{LANES, Table, state};
use crate::vector::Kernel;

const TURNS_PER_RATE: f32 = 1.0 / (1_u64 << 32) as f32;
/// Keeps a cull distance of zero from being divided by.
const LEAST_CULL_CM: f32 = 0.05;
/// Masks the bits that are `PREDICTED` alone when the actor itself carries the correction of its error.
pub(super) const CARRIER: u32 = state::PREDICTED | state::STREAMED;

/// Turns row numbers into entries.
pub(super) struct Score<'a> {
    pub(super) table: &'a Table,
    pub(super) window: Window,
    /// By row.
    pub(super) steps_squared: &'a [f32],
    /// By row; unused unless the table has predictions.
    pub(super) urgencies: &'a [f32],
    /// Padded with any rows to a multiple of `LANES`.
    pub(super) due: &'a mut [Entry],
}

impl Score<'_> {
    /// No rate counts as more than one period a frame.
    fn most_turns_per_tick(&self) -> f32 {
        1.0 / self.window.length_ticks.max(1) as f32
    }
}

impl Kernel for Score<'_> {
    type Output = ();

    fn plain(self) {
        let (table, most_turns_per_tick) = (self.table, self.most_turns_per_tick());
        for entry in self.due {
            let row = *entry as usize;
            let (bias, weight) = (table.biases[row], table.starvation_weights[row]);
            let score = if table.states[row] & CARRIER == state::PREDICTED || table.has(row, state::MARKED) {
                let for_change =
                    if table.has(row, state::PENDING) { bias + weight * NOTICEABLE_CHANGE } else { NOT_DUE };
                // A repeat, or a send for the floor's sake, counts as an error just at the limit.
                (if self.urgencies[row] > NOT_DUE { self.urgencies[row] } else { bias + weight }).max(for_change)
            } else {
                let age_ticks = (self.window.now_ticks.wrapping_sub(table.sent_at_ticks[row]) & i32::MAX as u32) as f32;
                let periods = age_ticks * (table.rates[row] as f32 * TURNS_PER_RATE).min(most_turns_per_tick);
                let distance_cm = self.steps_squared[row].sqrt() * CM_PER_STEP;
                let nearness = 1.0 - (distance_cm / table.culls_cm[row].max(LEAST_CULL_CM)).min(2.0);
                bias + weight * periods + table.nearness_weights[row] * nearness
            };
            *entry = order::entry(score, *entry);
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        let (table, most_turns_per_tick) = (self.table, self.most_turns_per_tick());
        // With equal lengths, one bounds check serves every column.
        let len = table.handles.len();
        let (biases, weights) = (&table.biases[..len], &table.starvation_weights[..len]);
        let (nearness_weights, culls_cm) = (&table.nearness_weights[..len], &table.culls_cm[..len]);
        let (sent_at_ticks, rates) = (&table.sent_at_ticks[..len], &table.rates[..len]);
        let steps_squared = &self.steps_squared[..len];
        for entries in self.due.as_chunks_mut::<LANES>().0 {
            let rows = *entries;
            let (bias, weight) =
                (f32x8::load_array(simd, pick(biases, rows)), f32x8::load_array(simd, pick(weights, rows)));
            let age_ticks =
                u32x8::splat(simd, self.window.now_ticks) - u32x8::load_array(simd, pick(sent_at_ticks, rows));
            let age_ticks: f32x8<S> = (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).to_float();
            let rate: f32x8<S> = u32x8::load_array(simd, pick(rates, rows)).bitcast::<i32x8<S>>().to_float();
            let periods = age_ticks * (rate * TURNS_PER_RATE).min(most_turns_per_tick);
            let distance_cm = f32x8::load_array(simd, pick(steps_squared, rows)).sqrt() * CM_PER_STEP;
            let cull_cm = f32x8::load_array(simd, pick(culls_cm, rows)).max(LEAST_CULL_CM);
            let nearness = f32x8::splat(simd, 1.0) - (distance_cm / cull_cm).min(2.0);
            let mut scores = bias + weight * periods + f32x8::load_array(simd, pick(nearness_weights, rows)) * nearness;
            if table.has_predictions {
                let row_states = u32x8::load_array(simd, pick(&table.states, rows));
                let for_change = has_all(row_states, state::PENDING)
                    .select(bias + weight * NOTICEABLE_CHANGE, f32x8::splat(simd, NOT_DUE));
                let urgency = f32x8::load_array(simd, pick(self.urgencies, rows));
                let urgency = urgency.simd_gt(NOT_DUE).select(urgency, bias + weight).max(for_change);
                let goes_by_error =
                    (row_states & CARRIER).simd_eq(state::PREDICTED) | has_all(row_states, state::MARKED);
                scores = goes_by_error.select(urgency, scores);
            }
            order::entries(simd, scores, u32x8::load_array(simd, rows)).store_array(entries);
        }
    }
}
