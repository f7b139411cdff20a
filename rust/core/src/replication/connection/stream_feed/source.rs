//! A table's rows as the stream's sender sees them: how much each matters, and what its client has been told.

use glam::Vec3;

use crate::clock::TICKS_PER_S;
use crate::extrapolation::STREAM_EXTRAPOLATION_S;
use crate::fixed_point::{Body, exact_steps_per_tick, squared_steps};
use crate::replication::connection::prediction::error::{NOT_DUE, PredictionError, TurnGains, errors_per_tick};
use crate::replication::connection::prediction::view_cone::{ErrorScale, ViewCone};
use crate::replication::connection::prediction::{LastSent, Prediction};
use crate::replication::connection::schedule::order;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::flag::{LOST, PREDICTED, RECORD, REDUNDANT};
use crate::replication::frame::FrameContext;
use crate::settings::AdaptiveSettings;
use crate::stream::sender::{StreamCandidate, StreamSource};
use crate::stream::wire::block::{Column, Inputs, PLACES};
use crate::stream::wire::sample::{HeadingDetail, Sample};
use crate::stream::wire::update::Identity;

/// Under a budget, a lost update has at least this score.
const LOST_SCORE: f32 = 4.0;
/// A redundant update is only a precaution, and comes after any real error.
const REDUNDANT_SCORE: f32 = 0.5;
/// Under a budget, an error in the outer part of the guard band counts for this share of one on screen.
const GUARD_BAND_SHARE: f32 = 0.5;
/// An update is sent twice if losing it would add this many times the limit to the error. Less costs many more bytes.
const REDUNDANCY_TOLERANCES: f32 = 1.75;

/// Under a budget, a zombie's first update goes as if it were this many times overdue, so only a long starvation comes
/// before it. So do those of a zombie whose patience with entering records has run out, of one that has none, and of a
/// near attacker.
const FIRST_UPDATE_OVERDUES: u32 = 4;
const IMPATIENT_OVERDUES: f32 = 6.0;
const NEAR_OVERDUES: f32 = 48.0;
const ATTACKER_OVERDUES: u32 = 64;
/// Magnifies attackers' ages enough to rank them among themselves.
const ATTACKER_AGE_SCALE: u32 = 1_024;

/// The parts of a connection that a write of its stream reads and updates.
pub(crate) struct StreamedRows<'a> {
    pub(crate) frame: &'a FrameContext,
    pub(crate) table: &'a mut Table,
    pub(crate) prediction: &'a mut Prediction,
    pub(crate) cones: &'a [ViewCone],
    /// As they stand for this client.
    pub(crate) settings: AdaptiveSettings,
    pub(crate) favours_overdue: bool,
    pub(crate) crowded_age_ticks: u32,
}

pub(super) struct TableSource<'a, 'b> {
    rows: StreamedRows<'a>,
    /// By row.
    last_messages: &'b mut [u32],
    /// On a lossy link, how long the repair of a loss would take.
    repair_s: Option<f32>,
    turn_gains: TurnGains,
    errors_per_tick: f32,
}

impl<'a, 'b> TableSource<'a, 'b> {
    pub(super) fn new(rows: StreamedRows<'a>, last_messages: &'b mut [u32], repair_s: Option<f32>) -> Self {
        let (turn_gains, errors_per_tick) = (TurnGains::new(&rows.settings), errors_per_tick(&rows.settings));
        Self { rows, last_messages, repair_s, turn_gains, errors_per_tick }
    }

    /// A predicted candidate's error in multiples of the limit, and what that counts for.
    #[inline]
    fn errors(&self, candidate: StreamCandidate, age_ticks: u32) -> (f32, f32) {
        let StreamedRows { frame, prediction, cones, settings, .. } = &self.rows;
        let body = &frame.actors.motion().bodies()[candidate.index as usize];
        let (sent, scale) = (prediction.last_sent(candidate.key as usize), ErrorScale::at(body, cones, settings));
        let moving_ticks = (age_ticks as f32).min((STREAM_EXTRAPOLATION_S * TICKS_PER_S) as f32);
        let errors = PredictionError::of(body, &sent, moving_ticks, true, scale, &self.turn_gains).errors();
        let errors = errors.max(age_ticks as f32 * self.errors_per_tick);
        // A turn brings a crowd of large errors into the guard band at once, and must not make those on screen wait.
        let near_squared = squared_steps(settings.near_distance_cm);
        let is_on_screen =
            cones.iter().fold(false, |any, cone| any | cone.inner().measure(body, near_squared).is_in_view);
        (errors, if scale.is_in_view & !is_on_screen { errors * GUARD_BAND_SHARE } else { errors })
    }
}

impl StreamSource for TableSource<'_, '_> {
    fn heading_detail(&self) -> HeadingDetail {
        HeadingDetail::within(self.rows.frame.settings.adaptive.max_turn_degrees)
    }

    #[inline]
    fn priority(&self, candidate: StreamCandidate) -> u32 {
        let StreamedRows { frame, table, prediction, favours_overdue, .. } = &self.rows;
        let (row, now_ticks) = (candidate.key as usize, frame.clock.ticks());
        let (state, overdue_ticks) = (table.state(row), frame.settings.adaptive.overdue_ticks());
        let age_ticks = match state.has(PREDICTED) {
            true => now_ticks.wrapping_sub(prediction.columns().at_ticks[row]),
            false => table.age_ticks(row, now_ticks).saturating_add(FIRST_UPDATE_OVERDUES * overdue_ticks),
        };
        if candidate.is_urgent {
            let magnified_ticks = age_ticks.saturating_mul(ATTACKER_AGE_SCALE);
            return order::rank_by_age(
                magnified_ticks.saturating_add(ATTACKER_OVERDUES * overdue_ticks),
                candidate.key,
            );
        }
        if !state.has(PREDICTED) {
            return order::rank_by_age(age_ticks, candidate.key);
        }
        // A zombie that is shown where it should be is not starving, however long ago it was sent.
        let (errors, felt_errors) = self.errors(candidate, age_ticks);
        if let Some(patience) =
            candidate.patience.filter(|&patience| felt_errors >= patience.into() && !candidate.is_repeat)
        {
            let overdues = (IMPATIENT_OVERDUES * felt_errors / f32::from(patience)).min(NEAR_OVERDUES);
            return order::rank_by_age((overdues * overdue_ticks as f32) as u32, candidate.key);
        }
        if *favours_overdue && age_ticks >= overdue_ticks && (errors >= 1.0 || state.has(LOST)) {
            return order::rank_by_age(age_ticks, candidate.key);
        }
        let least = match state {
            state if state.has(LOST) => LOST_SCORE,
            state if state.has(REDUNDANT) => REDUNDANT_SCORE,
            _ => NOT_DUE,
        };
        let columns = table.columns();
        let score = match candidate.is_repeat {
            true => least,
            false => least.max(columns.biases[row] + columns.starvation_weights[row] * felt_errors),
        };
        order::behind_overdue(order::rank(score, candidate.key))
    }

    #[inline(always)]
    fn describe(&self, candidate: StreamCandidate) -> (&Body, [f32; 3]) {
        let (slot, motion) = (candidate.index as usize, self.rows.frame.actors.motion());
        (&motion.bodies()[slot], motion.real_velocity_cm_s(slot))
    }

    #[inline(always)]
    fn gains_squared(&self, inputs: &Inputs) -> Column<f32> {
        let (mut gains_squared, near_squared) =
            ([0.0; PLACES], squared_steps(self.rows.frame.settings.adaptive.near_distance_cm));
        for &cone in self.rows.cones {
            for (place, gain_squared) in gains_squared.iter_mut().enumerate() {
                *gain_squared = cone.measure(&inputs.body(place), near_squared).gain_squared.max(*gain_squared);
            }
        }
        gains_squared
    }

    fn identify(&self, candidate: StreamCandidate) -> Identity {
        let (row, actors) = (candidate.key as usize, &self.rows.frame.actors);
        let actor = self.rows.table.handle(row);
        let kind = self.rows.table.has(row, RECORD).then(|| actors.get(actor.index()).life().kind()).flatten();
        Identity { generation: actor.generation(), kind, steps: actors.motion().steps(actor.index()) }
    }

    /// Predicts from the rounded values, so that the limits count the rounding.
    #[inline(always)]
    fn on_written(&mut self, count: usize, mut take: impl FnMut(usize) -> (StreamCandidate, Sample, u32)) {
        let StreamedRows { frame, table, prediction, cones, settings, crowded_age_ticks, .. } = &mut self.rows;
        // The columns are empty until some row is streamed.
        if count == 0 {
            return;
        }
        let (clock, crowded_age_ticks, repair_s) = (frame.clock, *crowded_age_ticks, self.repair_s);
        let states = table.states_mut_and_columns().0;
        let (mut recorder, last_messages) =
            (prediction.recorder(states.len()), &mut self.last_messages[..states.len()]);
        for number in 0..count {
            let (candidate, sample, sequence) = take(number);
            let (row, state) = (candidate.key as usize, states[candidate.key as usize]);
            let sent = LastSent {
                body: Body::new(sample.steps_now(&clock), sample.pose()),
                steps_per_tick: sample.velocity_cm_s().map(exact_steps_per_tick),
                at_ticks: clock.ticks(),
            };
            let needs_redundancy = repair_s.filter(|_| !candidate.is_repeat).is_some_and(|repair_s| {
                let old = state.has(PREDICTED).then(|| recorder.last_sent(row));
                would_be_missed(old, sent, ErrorScale::at(&sent.body, cones, settings), repair_s)
            });
            states[row] = recorder.record(row, state.update_written(needs_redundancy), &sent, crowded_age_ticks);
            last_messages[row] = sequence;
        }
    }
}

/// Whether losing `new` would show before its repair. A refresh or a slow drift can wait for that.
#[inline(always)]
fn would_be_missed(old: Option<LastSent>, new: LastSent, scale: ErrorScale, repair_s: f32) -> bool {
    scale.is_in_view
        && old.is_none_or(|old| {
            let drift_steps =
                (Vec3::from(new.steps_per_tick) - Vec3::from(old.steps_per_tick)) * TICKS_PER_S as f32 * repair_s;
            old.is_changed(&new.body)
                || drift_steps.length_squared() * scale.gain_squared >= REDUNDANCY_TOLERANCES * REDUNDANCY_TOLERANCES
        })
}
