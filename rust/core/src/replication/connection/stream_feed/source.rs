//! A table's rows as the stream's sender sees them: how much each matters, and what its client has been told.

use glam::Vec3;

use crate::clock::TICKS_PER_S;
use crate::fixed_point::{Body, pose, squared_steps, steps_per_tick};
use crate::replication::connection::prediction::error::NOT_DUE;
use crate::replication::connection::prediction::view_cone::{ErrorScale, ViewCone};
use crate::replication::connection::prediction::{LastSent, Prediction};
use crate::replication::connection::schedule::order;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::flag::{LOST, PREDICTED, RECORD, REDUNDANT};
use crate::replication::frame::FrameContext;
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

/// Under a budget, a zombie's first update goes as if it were this many times overdue. So do those of near zombies among
/// records, and of near attackers. Only a long starvation comes before them.
const FIRST_UPDATE_OVERDUES: u32 = 4;
const NEAR_OVERDUES: u32 = 8;
const ATTACKER_OVERDUES: u32 = 64;
/// Magnifies attackers' ages enough to rank them among themselves.
const ATTACKER_AGE_SCALE: u32 = 1_024;

/// The parts of a connection that a write of its stream reads and updates.
pub(crate) struct StreamedRows<'a> {
    pub(crate) frame: &'a FrameContext,
    pub(crate) table: &'a mut Table,
    pub(crate) prediction: &'a mut Prediction,
    pub(crate) cones: &'a [ViewCone],
    pub(crate) favours_overdue: bool,
    pub(crate) crowded_age_ticks: u32,
}

pub(super) struct TableSource<'a, 'b> {
    rows: StreamedRows<'a>,
    /// By row.
    last_messages: &'b mut [u32],
    /// On a lossy link, how long the repair of a loss would take.
    repair_s: Option<f32>,
}

impl<'a, 'b> TableSource<'a, 'b> {
    pub(super) fn new(rows: StreamedRows<'a>, last_messages: &'b mut [u32], repair_s: Option<f32>) -> Self {
        Self { rows, last_messages, repair_s }
    }

    /// A turn brings a crowd of large errors into the guard band at once, and must not make those on screen wait.
    #[inline]
    fn felt_errors(&self, candidate: StreamCandidate) -> f32 {
        let StreamedRows { frame, cones, .. } = &self.rows;
        let body = &frame.actors.motion().bodies()[candidate.index as usize];
        let near_squared = squared_steps(frame.settings.adaptive.near_distance_cm);
        let sees = |cone: ViewCone| cone.measure(body, near_squared).is_in_view;
        let is_in_band = cones.iter().any(|&cone| sees(cone)) & !cones.iter().any(|cone| sees(cone.inner()));
        candidate.errors * if is_in_band { GUARD_BAND_SHARE } else { 1.0 }
    }

    /// Whether losing `new` would show before its repair. A refresh or a slow drift can wait for that.
    fn would_be_missed(&self, row: usize, new: &LastSent, repair_s: f32) -> bool {
        let StreamedRows { frame, table, prediction, cones, .. } = &self.rows;
        let (old, scale) = (prediction.last_sent(row), ErrorScale::at(&new.body, cones, &frame.settings.adaptive));
        let drift_steps =
            (Vec3::from(new.steps_per_tick) - Vec3::from(old.steps_per_tick)) * TICKS_PER_S as f32 * repair_s;
        scale.is_in_view
            && (!table.has(row, PREDICTED)
                || (old.body.pose() ^ new.body.pose()) & pose::STATE != 0
                || drift_steps.length_squared() * scale.gain_squared >= REDUNDANCY_TOLERANCES * REDUNDANCY_TOLERANCES)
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
        if candidate.is_near && !candidate.is_repeat {
            return order::rank_by_age(NEAR_OVERDUES * overdue_ticks, candidate.key);
        }
        // A zombie that is shown where it should be is not starving, however long ago it was sent.
        let is_wrong = candidate.errors >= 1.0 || state.has(LOST);
        if !state.has(PREDICTED) || (*favours_overdue && is_wrong && age_ticks >= overdue_ticks) {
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
            false => least.max(columns.biases[row] + columns.starvation_weights[row] * self.felt_errors(candidate)),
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
    fn on_written(&mut self, candidate: StreamCandidate, sample: &Sample, sequence: u32) {
        let (row, clock) = (candidate.key as usize, &self.rows.frame.clock);
        let sent = LastSent {
            body: Body::new(sample.steps_now(clock), sample.pose()),
            steps_per_tick: sample.velocity_cm_s().map(steps_per_tick),
            at_ticks: clock.ticks(),
        };
        let needs_redundancy =
            self.repair_s.is_some_and(|repair_s| !candidate.is_repeat && self.would_be_missed(row, &sent, repair_s));
        let StreamedRows { table, prediction, crowded_age_ticks, .. } = &mut self.rows;
        table.change(row, |state| state.update_written(needs_redundancy));
        prediction.record(table, row, &sent, *crowded_age_ticks);
        self.last_messages[row] = sequence;
    }
}
