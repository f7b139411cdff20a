//! Measures how far each client's dead reckoning is from the truth, in multiples of the limit on error.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

use super::refresh::RefreshRule;
use super::view_cone::{ErrorScale, PIXELS_PER_RADIAN, ViewCone};
use super::{FALL_STEPS, LastSent, Prediction};
use crate::clock::TICKS_PER_S;
use crate::fixed_point::{Body, STEPS_PER_CM, pose, squared_steps};
use crate::lanes::{LANES, gather_bodies, has_all, lanes};
use crate::replication::cadence::Window;
use crate::replication::connection::distance;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::RowStates;
use crate::replication::connection::table::row_state::flag::{DORMANT, FRESH, PREDICTED, STREAMED};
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

/// Writes each row's distance, and its error if its prediction needs correcting or refreshing, or else `NOT_DUE`.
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
    /// The longest gap for a streamed row.
    pub(crate) stream_gap_s: f32,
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
    pub(crate) fn of(
        body: &Body,
        sent: &LastSent,
        moving_ticks: f32,
        is_streamed: bool,
        scale: ErrorScale,
        settings: &AdaptiveSettings,
    ) -> Self {
        let [x, y, z] = sent.offset_steps(body, moving_ticks, is_streamed);
        let turn = (body.pose() & pose::YAW).wrapping_sub(sent.body.pose() & pose::YAW) as i32 as f32;
        let gains = TurnGains::new(settings);
        let turn_gain = match is_streamed {
            true if scale.gain_squared < gains.small_below_gain_squared => gains.streamed_small,
            true => gains.streamed,
            false => gains.actor,
        };
        Self {
            scale,
            offset_errors: ((x * x + y * y + z * z) * scale.gain_squared).sqrt(),
            turn_errors: if scale.is_in_view { turn.abs() * turn_gain } else { 0.0 },
            is_changed: (body.pose() ^ sent.body.pose()) & pose::STATE != 0,
        }
    }
}

/// Multiples of the limit for one unit of turn.
struct TurnGains {
    actor: f32,
    streamed: f32,
    streamed_small: f32,
    /// Says which zombies are small on screen, by their [`ErrorScale`], so that a scope counts.
    small_below_gain_squared: f32,
}

impl TurnGains {
    fn new(settings: &AdaptiveSettings) -> Self {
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
}

/// What the plain and the vector version both work out once.
struct Constants {
    turn_gains: TurnGains,
    actor_refresh: RefreshRule,
    stream_refresh: RefreshRule,
    errors_per_tick: f32,
}

impl PredictionErrorKernel<'_> {
    fn constants(&self) -> Constants {
        Constants {
            turn_gains: TurnGains::new(self.settings),
            actor_refresh: RefreshRule::new(self.window, self.settings.max_gap_s),
            stream_refresh: RefreshRule::new(self.window, self.stream_gap_s),
            errors_per_tick: (GAPS_PER_ERROR * self.settings.max_gap_s * TICKS_PER_S as f32).recip(),
        }
    }

    #[inline(always)]
    fn vector_from<S: Simd>(self, simd: S, viewers: &[ViewerState], cones: &[ViewCone]) {
        let (constants, columns, sent) = (self.constants(), self.table.columns(), self.prediction.columns());
        let chunks = columns.handles.len() / LANES;
        let (slots, states) = (lanes(columns.slots, chunks), lanes(self.table.states(), chunks));
        let (poses, sent_at_ticks) = (lanes(sent.poses, chunks), lanes(sent.at_ticks, chunks));
        let steps = sent.steps.each_ref().map(|column| lanes(column, chunks));
        let steps_per_tick = sent.steps_per_tick.each_ref().map(|column| lanes(column, chunks));
        let due_errors = &mut self.errors.as_chunks_mut::<LANES>().0[..chunks];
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

            // Most chunks have rows of only one kind.
            let (is_streamed, gains) = (row_states.matches(STREAMED, 0), &constants.turn_gains);
            let (mut turn_gain, mut needs_refresh) = (f32x8::splat(simd, gains.actor), zero.simd_gt(one));
            if is_streamed.any_true() {
                let is_falling = is_streamed & has_all(sent_pose, pose::FALLING);
                shown[2] = is_falling.select(shown[2].max(-FALL_STEPS), shown[2]);
                let is_small = gain_squared.simd_lt(gains.small_below_gain_squared);
                let gain =
                    is_small.select(f32x8::splat(simd, gains.streamed_small), f32x8::splat(simd, gains.streamed));
                turn_gain = is_streamed.select(gain, turn_gain);
                needs_refresh = is_streamed & constants.stream_refresh.are_due(simd, row_slots, age_ticks, is_fresh);
            }
            if (is_predicted & !is_streamed).any_true() {
                let run = (shown[0] * shown[0] + shown[1] * shown[1]).sqrt();
                let is_walking = !is_streamed & has_all(true_pose & sent_pose, pose::WALKING);
                shown[2] = is_walking.select(moved[2].max(-run).min(run), shown[2]);
                needs_refresh |= !is_streamed & constants.actor_refresh.are_due(simd, row_slots, age_ticks, is_fresh);
            }

            let (x, y, z) = (moved[0] - shown[0], moved[1] - shown[1], moved[2] - shown[2]);
            let offset_errors = ((x * x + y * y + z * z) * gain_squared).sqrt();
            let turn: f32x8<S> = ((true_pose & pose::YAW) - (sent_pose & pose::YAW)).bitcast::<i32x8<S>>().to_float();
            let turn_errors = is_in_view.select(turn.abs() * turn_gain, zero);
            let is_unchanged = ((true_pose ^ sent_pose) & pose::STATE).simd_eq(0);
            let change_errors = is_in_view.select(f32x8::splat(simd, NOTICEABLE_CHANGE), one);
            let errors = offset_errors.max(turn_errors).max(is_unchanged.select(zero, change_errors));

            let is_due = is_predicted & (errors.simd_ge(one) | (needs_refresh & row_states.lacks(DORMANT)));
            let errors = errors.max(age_ticks * constants.errors_per_tick);
            is_due.select(errors, f32x8::splat(simd, NOT_DUE)).store_array(&mut due_errors[chunk]);
        }
    }
}

impl Kernel for PredictionErrorKernel<'_> {
    type Output = ();

    fn plain(self) {
        let (constants, table, columns) = (self.constants(), self.table, self.table.columns());
        for (row, due_errors) in self.errors[..columns.handles.len()].iter_mut().enumerate() {
            let (body, sent) = (&self.bodies[table.slot(row)], self.prediction.last_sent(row));
            self.steps_squared[row] = distance::nearest(body, self.viewers.states(), self.viewers.height_mask());
            let scale = ErrorScale::at(body, self.cones, self.settings);
            let age_ticks = (self.window.now_ticks.wrapping_sub(sent.at_ticks) & i32::MAX as u32) as f32;
            let is_streamed = table.has(row, STREAMED);
            let PredictionError { offset_errors, turn_errors, is_changed, .. } =
                PredictionError::of(body, &sent, age_ticks.min(self.horizon_ticks), is_streamed, scale, self.settings);
            let change_errors = if scale.is_in_view { NOTICEABLE_CHANGE } else { 1.0 };
            let errors = offset_errors.max(turn_errors).max(if is_changed { change_errors } else { 0.0 });

            let refresh = if is_streamed { &constants.stream_refresh } else { &constants.actor_refresh };
            let needs_refresh = refresh.is_due(columns.slots[row], age_ticks, table.has(row, FRESH));
            let is_due = errors >= 1.0 || (needs_refresh && !table.has(row, DORMANT));
            let errors = errors.max(age_ticks * constants.errors_per_tick);
            *due_errors = if is_due && table.has(row, PREDICTED) { errors } else { NOT_DUE };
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
