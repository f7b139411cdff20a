//! Measures how far each client's dead reckoning is from the truth, in multiples of the limit on error.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

use super::refresh::RefreshRule;
use super::view_cone::{ErrorScale, PIXELS_PER_RADIAN, TurnLimits, ViewCone};
use super::{LastSent, Prediction};
use crate::clock::TICKS_PER_S;
use crate::fixed_point::{Body, STEPS_PER_CM, pose, squared_steps};
use crate::lanes::{LANES, axes, gather_bodies, has_all, lanes};
use crate::replication::cadence::Window;
use crate::replication::connection::distance;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::RowStates;
use crate::replication::connection::table::row_state::flag::{ADAPTIVE, DORMANT, FRESH, PREDICTED, STREAMED};
use crate::replication::connection::viewers::{ViewerState, Viewers};
use crate::settings::AdaptiveSettings;
use crate::simd::Kernel;
use crate::stream::wire::sample::HeadingDetail;

/// The error of a row that need not be sent.
pub(crate) const NOT_DUE: f32 = f32::NEG_INFINITY;
/// A prediction this many longest gaps old counts as an error at the limit, so refreshes go oldest first.
const GAPS_PER_ERROR: f32 = 8.0;
/// A change that a player would notice counts as an error this many times the limit.
pub(crate) const NOTICEABLE_CHANGE: f32 = 16.0;

/// Beyond this a zombie is about 15 pixels wide, so on the stream it may turn this many times as far.
const SMALL_ON_SCREEN_CM: f32 = 3_000.0;
const SMALL_ON_SCREEN_TURNS: f32 = 2.0;

/// For the zombies whose actors carry their movement, writes the error of each that needs correcting or refreshing, or
/// else `NOT_DUE`. With `MEASURES_ALL` it writes every row's distance too.
pub(crate) struct PredictionErrorKernel<'a, const MEASURES_ALL: bool> {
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
    pub(crate) errors: &'a mut [f32],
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
    #[inline]
    pub(crate) fn of(
        body: &Body,
        sent: &LastSent,
        moving_ticks: f32,
        is_streamed: bool,
        scale: ErrorScale,
        gains: &TurnGains,
    ) -> Self {
        let [x, y, z] = sent.offset_steps(body, moving_ticks, is_streamed);
        let turn = sent.turn(body);
        let turn_gain = match is_streamed {
            true if scale.gain_squared < gains.small_below_gain_squared => gains.streamed_small,
            true => gains.streamed,
            false => gains.actor,
        };
        Self {
            scale,
            offset_errors: ((x * x + y * y + z * z) * scale.gain_squared).sqrt(),
            turn_errors: if scale.is_in_view { turn.abs() * turn_gain } else { 0.0 },
            is_changed: sent.is_changed(body),
        }
    }

    /// The largest of its parts, in multiples of their limits.
    #[inline]
    pub(crate) fn errors(&self) -> f32 {
        let change_errors = if self.scale.is_in_view { NOTICEABLE_CHANGE } else { 1.0 };
        self.offset_errors.max(self.turn_errors).max(if self.is_changed { change_errors } else { 0.0 })
    }
}

/// What each tick of a prediction's age counts for.
pub(crate) fn errors_per_tick(settings: &AdaptiveSettings) -> f32 {
    (GAPS_PER_ERROR * settings.max_gap_s * TICKS_PER_S as f32).recip()
}

/// Multiples of the limit for one unit of turn.
pub(crate) struct TurnGains {
    actor: f32,
    streamed: f32,
    streamed_small: f32,
    /// Says which zombies are small on screen, by their [`ErrorScale`], so that a scope counts.
    small_below_gain_squared: f32,
}

impl TurnGains {
    pub(crate) fn new(settings: &AdaptiveSettings) -> Self {
        let gain = |limit_degrees: f32| 360.0 / pose::FULL_TURN / limit_degrees;
        let streamed = gain(settings.max_turn_degrees.max(HeadingDetail::FINEST_DEGREES));
        let small_gain = PIXELS_PER_RADIAN / (settings.max_error_px * SMALL_ON_SCREEN_CM * STEPS_PER_CM as f32);
        Self {
            actor: gain(settings.max_turn_degrees),
            streamed,
            streamed_small: streamed / SMALL_ON_SCREEN_TURNS,
            small_below_gain_squared: small_gain * small_gain,
        }
    }

    pub(super) fn limits(&self) -> TurnLimits {
        let (large, small) = (self.streamed.recip(), self.streamed_small.recip());
        TurnLimits { large, small, small_below_gain_squared: self.small_below_gain_squared }
    }
}

impl<const MEASURES_ALL: bool> PredictionErrorKernel<'_, MEASURES_ALL> {
    #[inline(always)]
    fn vector_from<S: Simd>(self, simd: S, viewers: &[ViewerState], cones: &[ViewCone]) {
        let (columns, sent) = (self.table.columns(), self.prediction.columns());
        let (refresh, turn_gain) =
            (RefreshRule::new(self.window, self.settings.max_gap_s), TurnGains::new(self.settings).actor);
        let errors_per_tick = errors_per_tick(self.settings);
        let chunks = columns.handles.len() / LANES;
        let (slots, states) = (lanes(columns.slots, chunks), lanes(self.table.states(), chunks));
        let (poses, sent_at_ticks) = (lanes(sent.poses, chunks), lanes(sent.at_ticks, chunks));
        let (steps, steps_per_tick) = (axes(sent.steps, chunks), axes(sent.steps_per_tick, chunks));
        let due_errors = &mut self.errors.as_chunks_mut::<LANES>().0[..chunks];
        let steps_squared = &mut self.steps_squared.as_chunks_mut::<LANES>().0[..chunks];
        let height_mask = self.viewers.height_mask();
        let near_squared = squared_steps(self.settings.near_distance_cm);
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));

        for chunk in 0..chunks {
            let row_states = RowStates::load(simd, &states[chunk]);
            if !MEASURES_ALL && !row_states.matches(ADAPTIVE, STREAMED).any_true() {
                continue;
            }
            let body = gather_bodies(simd, self.bodies, &slots[chunk]);
            if MEASURES_ALL {
                distance::nearest_of_lanes(simd, &body, viewers, height_mask).store_array(&mut steps_squared[chunk]);
            }
            let is_predicted = row_states.matches(PREDICTED, STREAMED);
            if !is_predicted.any_true() {
                due_errors[chunk] = [NOT_DUE; LANES];
                continue;
            }

            let (mut gain_squared, mut is_in_view) = (zero, zero.simd_gt(one));
            for cone in cones {
                let (cone_gain_squared, is_seen) = cone.measure_lanes(simd, [body[0], body[1], body[2]], near_squared);
                gain_squared = gain_squared.max(cone_gain_squared);
                is_in_view |= is_seen;
            }

            let age_ticks =
                u32x8::splat(simd, self.window.now_ticks) - u32x8::load_array_ref(simd, &sent_at_ticks[chunk]);
            let age_ticks: f32x8<S> = (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).to_float();
            let (true_pose, sent_pose): (u32x8<S>, _) = (body[3].bitcast(), u32x8::load_array_ref(simd, &poses[chunk]));
            let (row_slots, is_fresh) = (u32x8::load_array_ref(simd, &slots[chunk]), row_states.matches(FRESH, 0));
            let (mut moved, mut shown) = ([zero; 3], [zero; 3]);
            for axis in 0..3 {
                moved[axis] = (body[axis] - i32x8::load_array_ref(simd, &steps[axis][chunk])).to_float();
                shown[axis] =
                    f32x8::load_array_ref(simd, &steps_per_tick[axis][chunk]) * age_ticks.min(self.horizon_ticks);
            }

            let run = (shown[0] * shown[0] + shown[1] * shown[1]).sqrt();
            shown[2] = has_all(true_pose & sent_pose, pose::WALKING).select(moved[2].max(-run).min(run), shown[2]);
            let needs_refresh = refresh.are_due(simd, row_slots, age_ticks, is_fresh);

            let (x, y, z) = (moved[0] - shown[0], moved[1] - shown[1], moved[2] - shown[2]);
            let offset_errors = ((x * x + y * y + z * z) * gain_squared).sqrt();
            let turn: f32x8<S> = ((true_pose & pose::YAW) - (sent_pose & pose::YAW)).bitcast::<i32x8<S>>().to_float();
            let turn_errors = is_in_view.select(turn.abs() * turn_gain, zero);
            let is_unchanged = ((true_pose ^ sent_pose) & pose::STATE).simd_eq(0);
            let change_errors = is_in_view.select(f32x8::splat(simd, NOTICEABLE_CHANGE), one);
            let errors = offset_errors.max(turn_errors).max(is_unchanged.select(zero, change_errors));

            let is_due = is_predicted & (errors.simd_ge(one) | (needs_refresh & row_states.lacks(DORMANT)));
            let errors = errors.max(age_ticks * errors_per_tick);
            is_due.select(errors, f32x8::splat(simd, NOT_DUE)).store_array(&mut due_errors[chunk]);
        }
    }
}

impl<const MEASURES_ALL: bool> Kernel for PredictionErrorKernel<'_, MEASURES_ALL> {
    type Output = ();

    fn plain(self) {
        let (table, columns) = (self.table, self.table.columns());
        let (refresh, gains) = (RefreshRule::new(self.window, self.settings.max_gap_s), TurnGains::new(self.settings));
        for (row, due_errors) in self.errors[..columns.handles.len()].iter_mut().enumerate() {
            let (body, sent) = (&self.bodies[table.slot(row)], self.prediction.last_sent(row));
            if MEASURES_ALL {
                self.steps_squared[row] = distance::nearest(body, self.viewers.states(), self.viewers.height_mask());
            }
            let scale = ErrorScale::at(body, self.cones, self.settings);
            let age_ticks = (self.window.now_ticks.wrapping_sub(sent.at_ticks) & i32::MAX as u32) as f32;
            let errors =
                PredictionError::of(body, &sent, age_ticks.min(self.horizon_ticks), false, scale, &gains).errors();
            let needs_refresh = refresh.is_due(columns.slots[row], age_ticks, table.has(row, FRESH));
            let is_due = errors >= 1.0 || (needs_refresh && !table.has(row, DORMANT));
            let errors = errors.max(age_ticks * errors_per_tick(self.settings));
            *due_errors = if is_due && table.state(row).matches(PREDICTED, STREAMED) { errors } else { NOT_DUE };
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
