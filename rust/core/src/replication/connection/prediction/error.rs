//! Measures how far each client's dead reckoning is from the truth, and turns that into an urgency.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

use super::refresh::RefreshRule;
use super::view_cone::{ErrorScale, ViewCone};
use super::{LastSent, Prediction};
use crate::clock::TICKS_PER_S;
use crate::fixed_point::{Body, pose, squared_steps};
use crate::lanes::{LANES, gather_bodies, lanes};
use crate::replication::cadence::Window;
use crate::replication::connection::distance;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::RowStates;
use crate::replication::connection::table::row_state::flag::{DORMANT, FRESH, PREDICTED};
use crate::replication::connection::viewers::{ViewerState, Viewers};
use crate::settings::AdaptiveSettings;
use crate::simd::Kernel;

/// The urgency of a row that need not be sent.
pub(crate) const NOT_DUE: f32 = f32::NEG_INFINITY;
/// A prediction this many longest gaps old counts as an error at the limit, so refreshes go oldest first.
const GAPS_PER_ERROR: f32 = 8.0;
/// A change that a player would notice counts as an error this many times the limit.
pub(crate) const NOTICEABLE_CHANGE: f32 = 16.0;

/// Writes each row's distance, and its urgency: a score if its prediction needs correcting, and `NOT_DUE` if not.
pub(crate) struct PredictionErrorKernel<'a> {
    pub(crate) table: &'a Table,
    pub(crate) prediction: &'a Prediction,
    pub(crate) bodies: &'a [Body],
    pub(crate) viewers: &'a Viewers,
    pub(crate) cones: &'a [ViewCone],
    pub(crate) window: Window,
    pub(crate) settings: &'a AdaptiveSettings,
    /// For how long the client extrapolates.
    pub(crate) horizon_ticks: f32,
    pub(crate) steps_squared: &'a mut [f32],
    pub(crate) urgencies: &'a mut [f32],
}

/// How a zombie differs from what a client shows.
pub(crate) struct PredictionError {
    pub(crate) scale: ErrorScale,
    /// The error of its position, in multiples of the limit on error.
    pub(crate) offset_errors: f32,
    pub(crate) turn_errors: f32,
    /// Its flags differ, or it has teleported.
    pub(crate) is_changed: bool,
}

impl PredictionError {
    pub(crate) fn of(
        body: &Body,
        sent: &LastSent,
        extrapolated_ticks: f32,
        scale: ErrorScale,
        settings: &AdaptiveSettings,
    ) -> Self {
        let [x, y, z] = std::array::from_fn(|axis| {
            let moved = body.words()[axis].wrapping_sub(sent.body.words()[axis]) as f32;
            moved - sent.steps_per_tick[axis] * extrapolated_ticks
        });
        let turn = (body.pose() & pose::YAW).wrapping_sub(sent.body.pose() & pose::YAW) as i32 as f32;
        Self {
            scale,
            offset_errors: ((x * x + y * y + z * z) * scale.gain_squared).sqrt(),
            turn_errors: if scale.is_in_view { turn.abs() * turn_gain(settings) } else { 0.0 },
            is_changed: (body.pose() ^ sent.body.pose()) & pose::STATE != 0,
        }
    }
}

fn turn_gain(settings: &AdaptiveSettings) -> f32 {
    360.0 / pose::FULL_TURN / settings.max_turn_degrees
}

/// What the plain and the vector version both work out once.
struct Constants {
    /// Multiples of the limit for one unit of turn.
    turn_gain: f32,
    refresh: RefreshRule,
    errors_per_tick: f32,
}

impl PredictionErrorKernel<'_> {
    fn constants(&self) -> Constants {
        Constants {
            turn_gain: turn_gain(self.settings),
            refresh: RefreshRule::new(self.window, self.settings.max_gap_s),
            errors_per_tick: (GAPS_PER_ERROR * self.settings.max_gap_s * TICKS_PER_S as f32).recip(),
        }
    }

    #[inline(always)]
    fn vector_from<S: Simd>(self, simd: S, viewers: &[ViewerState], cones: &[ViewCone]) {
        let (constants, columns, sent) = (self.constants(), self.table.columns(), self.prediction.columns());
        let chunks = columns.handles.len() / LANES;
        let (slots, states) = (lanes(columns.slots, chunks), lanes(self.table.states(), chunks));
        let biases = lanes(columns.biases, chunks);
        let (weights, poses) = (lanes(columns.starvation_weights, chunks), lanes(sent.poses, chunks));
        let sent_at_ticks = lanes(sent.at_ticks, chunks);
        let steps = sent.steps.each_ref().map(|column| lanes(column, chunks));
        let steps_per_tick = sent.steps_per_tick.each_ref().map(|column| lanes(column, chunks));
        let urgencies = &mut self.urgencies.as_chunks_mut::<LANES>().0[..chunks];
        let steps_squared = &mut self.steps_squared.as_chunks_mut::<LANES>().0[..chunks];
        let height_mask = self.viewers.height_mask();
        let near_squared = squared_steps(self.settings.near_distance_cm);
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));

        for chunk in 0..chunks {
            let body = gather_bodies(simd, self.bodies, &slots[chunk]);
            distance::nearest_of_lanes(simd, &body, viewers, height_mask).store_array(&mut steps_squared[chunk]);
            let row_states = RowStates::load(simd, &states[chunk]);
            let is_predicted = row_states.matches(PREDICTED, 0);
            if !is_predicted.any_true() {
                urgencies[chunk] = [NOT_DUE; LANES];
                continue;
            }

            let mut gain_squared = zero;
            let mut is_in_view = zero.simd_gt(one);
            for cone in cones {
                let (cone_gain_squared, is_seen) = cone.measure_lanes(simd, [body[0], body[1], body[2]], near_squared);
                gain_squared = gain_squared.max(cone_gain_squared);
                is_in_view |= is_seen;
            }

            let age_ticks =
                u32x8::splat(simd, self.window.now_ticks) - u32x8::load_array_ref(simd, &sent_at_ticks[chunk]);
            let age_ticks: f32x8<S> = (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).to_float();
            let mut offset_squared = zero;
            for axis in 0..3 {
                let moved: f32x8<S> = (body[axis] - i32x8::load_array_ref(simd, &steps[axis][chunk])).to_float();
                let offset = moved
                    - f32x8::load_array_ref(simd, &steps_per_tick[axis][chunk]) * age_ticks.min(self.horizon_ticks);
                offset_squared += offset * offset;
            }
            let offset_errors = (offset_squared * gain_squared).sqrt();
            let (true_pose, sent_pose): (u32x8<S>, _) = (body[3].bitcast(), u32x8::load_array_ref(simd, &poses[chunk]));
            let turn: f32x8<S> = ((true_pose & pose::YAW) - (sent_pose & pose::YAW)).bitcast::<i32x8<S>>().to_float();
            let turn_errors = is_in_view.select(turn.abs() * constants.turn_gain, zero);
            let is_unchanged = ((true_pose ^ sent_pose) & pose::STATE).simd_eq(0);
            let change_errors = is_in_view.select(f32x8::splat(simd, NOTICEABLE_CHANGE), one);
            let errors = offset_errors.max(turn_errors).max(is_unchanged.select(zero, change_errors));

            let (row_slots, is_fresh) = (u32x8::load_array_ref(simd, &slots[chunk]), row_states.matches(FRESH, 0));
            let is_due = errors.simd_ge(one)
                | (constants.refresh.are_due(simd, row_slots, age_ticks, is_fresh) & row_states.lacks(DORMANT));
            let errors = errors.max(age_ticks * constants.errors_per_tick);
            let urgency =
                f32x8::load_array_ref(simd, &biases[chunk]) + f32x8::load_array_ref(simd, &weights[chunk]) * errors;
            (is_due & is_predicted).select(urgency, f32x8::splat(simd, NOT_DUE)).store_array(&mut urgencies[chunk]);
        }
    }
}

impl Kernel for PredictionErrorKernel<'_> {
    type Output = ();

    fn plain(self) {
        let (constants, table, columns) = (self.constants(), self.table, self.table.columns());
        for (row, urgency) in self.urgencies[..columns.handles.len()].iter_mut().enumerate() {
            let (body, sent) = (&self.bodies[table.slot(row)], self.prediction.last_sent(row));
            self.steps_squared[row] = distance::nearest(body, self.viewers.states(), self.viewers.height_mask());
            let scale = ErrorScale::at(body, self.cones, self.settings);
            let age_ticks = (self.window.now_ticks.wrapping_sub(sent.at_ticks) & i32::MAX as u32) as f32;
            let PredictionError { offset_errors, turn_errors, is_changed, .. } =
                PredictionError::of(body, &sent, age_ticks.min(self.horizon_ticks), scale, self.settings);
            let change_errors = if scale.is_in_view { NOTICEABLE_CHANGE } else { 1.0 };
            let errors = offset_errors.max(turn_errors).max(if is_changed { change_errors } else { 0.0 });

            let needs_refresh = constants.refresh.is_due(columns.slots[row], age_ticks, table.has(row, FRESH));
            let is_due = errors >= 1.0 || (needs_refresh && !table.has(row, DORMANT));
            let score = columns.biases[row]
                + columns.starvation_weights[row] * errors.max(age_ticks * constants.errors_per_tick);
            *urgency = if is_due && table.has(row, PREDICTED) { score } else { NOT_DUE };
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        match (self.viewers.states(), self.cones) {
            // The usual case, compiled apart so that it has no inner loops.
            (&[viewer], &[cone]) => self.vector_from(simd, &[viewer], &[cone]),
            (viewers, cones) => self.vector_from(simd, viewers, cones),
        }
    }
}
