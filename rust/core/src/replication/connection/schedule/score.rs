//! Scores the rows that are due: by their prediction error if they have one, and else by starvation and nearness.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

use super::order::{self, RankedRow};
use crate::fixed_point::CM_PER_STEP;
use crate::lanes::{LANES, pick};
use crate::replication::cadence::Window;
use crate::replication::connection::prediction::error::{NOT_DUE, NOTICEABLE_CHANGE};
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::RowStates;
use crate::replication::connection::table::row_state::flag::{MARKED, PENDING, PREDICTED, STREAMED};
use crate::simd::Kernel;

const PERIODS_PER_PHASE: f32 = 1.0 / (1_u64 << 32) as f32;
/// Keeps a cull distance of zero from being divided by.
const LEAST_CULL_CM: f32 = 0.05;

/// Puts a rank on each of `due`.
pub(super) struct ScoreKernel<'a> {
    pub(super) table: &'a Table,
    pub(super) window: Window,
    /// By row.
    pub(super) steps_squared: &'a [f32],
    /// By row; `None` if no row is predicted. Only those of adaptive rows that are not streamed mean anything.
    pub(super) errors: Option<&'a [f32]>,
    /// Padded with any rows to a multiple of `LANES`.
    pub(super) due: &'a mut [RankedRow],
}

impl ScoreKernel<'_> {
    /// Caps the rate that starvation is measured by at one period a frame, since nothing can be sent more often.
    fn most_periods_per_tick(&self) -> f32 {
        1.0 / self.window.length_ticks.max(1) as f32
    }
}

impl Kernel for ScoreKernel<'_> {
    type Output = ();

    fn plain(self) {
        let (states, columns) = (self.table.states(), self.table.columns());
        let most_periods_per_tick = self.most_periods_per_tick();
        for ranked in self.due {
            let row = *ranked as usize;
            let (bias, weight) = (columns.biases[row], columns.starvation_weights[row]);
            let goes_by_error = states[row].matches(PREDICTED, STREAMED) || states[row].has(MARKED);
            let score = if let Some(errors) = self.errors.filter(|_| goes_by_error) {
                let for_change = if states[row].has(PENDING) { bias + weight * NOTICEABLE_CHANGE } else { NOT_DUE };
                // A repeat, or a send that keeps up an unmarked zombie's least rate, counts as an error just at the
                // limit.
                (bias + weight * if errors[row] > NOT_DUE && !states[row].has(STREAMED) { errors[row] } else { 1.0 })
                    .max(for_change)
            } else {
                let age_ticks =
                    (self.window.now_ticks.wrapping_sub(columns.sent_at_ticks[row]) & i32::MAX as u32) as f32;
                let periods = age_ticks * (columns.rates[row] as f32 * PERIODS_PER_PHASE).min(most_periods_per_tick);
                let distance_cm = self.steps_squared[row].sqrt() * CM_PER_STEP;
                let nearness = 1.0 - (distance_cm / columns.culls_cm[row].max(LEAST_CULL_CM)).min(2.0);
                bias + weight * periods + columns.nearness_weights[row] * nearness
            };
            *ranked = order::rank(score, *ranked);
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        let (states, columns) = (self.table.states(), self.table.columns());
        let most_periods_per_tick = self.most_periods_per_tick();
        // With equal lengths, one bounds check serves every column.
        let len = columns.handles.len();
        let (biases, weights) = (&columns.biases[..len], &columns.starvation_weights[..len]);
        let (nearness_weights, culls_cm) = (&columns.nearness_weights[..len], &columns.culls_cm[..len]);
        let (sent_at_ticks, rates) = (&columns.sent_at_ticks[..len], &columns.rates[..len]);
        let steps_squared = &self.steps_squared[..len];
        for chunk in self.due.as_chunks_mut::<LANES>().0 {
            let rows = *chunk;
            let (bias, weight) =
                (f32x8::load_array(simd, pick(biases, rows)), f32x8::load_array(simd, pick(weights, rows)));
            let age_ticks =
                u32x8::splat(simd, self.window.now_ticks) - u32x8::load_array(simd, pick(sent_at_ticks, rows));
            let age_ticks: f32x8<S> = (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).to_float();
            let rate: f32x8<S> = u32x8::load_array(simd, pick(rates, rows)).bitcast::<i32x8<S>>().to_float();
            let periods = age_ticks * (rate * PERIODS_PER_PHASE).min(most_periods_per_tick);
            let distance_cm = f32x8::load_array(simd, pick(steps_squared, rows)).sqrt() * CM_PER_STEP;
            let cull_cm = f32x8::load_array(simd, pick(culls_cm, rows)).max(LEAST_CULL_CM);
            let nearness = f32x8::splat(simd, 1.0) - (distance_cm / cull_cm).min(2.0);
            let mut scores = bias + weight * periods + f32x8::load_array(simd, pick(nearness_weights, rows)) * nearness;
            if let Some(errors) = self.errors {
                let row_states = RowStates::load(simd, &pick(states, rows));
                let for_change = row_states
                    .matches(PENDING, 0)
                    .select(bias + weight * NOTICEABLE_CHANGE, f32x8::splat(simd, NOT_DUE));
                let errors = f32x8::load_array(simd, pick(errors, rows));
                let has_errors = errors.simd_gt(NOT_DUE) & row_states.lacks(STREAMED);
                let by_error = bias + weight * has_errors.select(errors, f32x8::splat(simd, 1.0));
                let goes_by_error = row_states.matches(PREDICTED, STREAMED) | row_states.matches(MARKED, 0);
                scores = goes_by_error.select(by_error.max(for_change), scores);
            }
            order::rank_lanes(simd, scores, u32x8::load_array(simd, rows)).store_array(chunk);
        }
    }
}
