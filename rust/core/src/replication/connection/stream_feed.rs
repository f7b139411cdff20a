//! Joins a connection's table to its [`StreamSender`]: finds the rows that need an update, and records what became of
//! each.

use fearless_simd::{Simd, f32x8, prelude::*};
use glam::Vec3;

use super::prediction::error::NOT_DUE;
use super::prediction::view_cone::{ErrorScale, ViewCone};
use super::prediction::{LastSent, Prediction};
use super::schedule::order;
use super::schedule::urgent::UrgentRule;
use super::table::Table;
use super::table::column::{LazyColumn, RowMove, Shape};
use super::table::row_state::flag::{HELD, LINGERING, LOST, PREDICTED, REDUNDANT, STREAMED};
use super::table::row_state::{RowState, RowStates};
use crate::Settings;
use crate::clock::TICKS_PER_S;
use crate::extrapolation::{ASSUMED_ACTOR_EXTRAPOLATION_S, STREAM_EXTRAPOLATION_S};
use crate::fixed_point::{Body, pose};
use crate::lanes::{LANES, lanes};
use crate::replication::frame::FrameContext;
use crate::simd::Kernel;
use crate::stream::sender::{Offer, Receipt, SenderScratch, StreamCandidate, StreamOutput, StreamSender, StreamSource};
use crate::stream::wire::acknowledgement::Acknowledgement;
use crate::stream::wire::sample::{Precision, Sample};
use crate::stream::{Streamed, Streaming};

/// Under a budget, a lost update counts as an error this many times the limit.
const LOST_URGENCY: f32 = 4.0;
/// A redundant update is only a precaution, and comes after any real error.
const REDUNDANT_URGENCY: f32 = 0.5;
/// An update is sent twice if losing it would add this many times the limit to the error. Less costs many more bytes.
const REDUNDANCY_TOLERANCES: f32 = 1.75;

/// Under a budget, a zombie's first update goes as if it were this many times overdue, and a near attacker's as if it
/// were this many. So only a starvation of minutes comes before them.
const FIRST_UPDATE_OVERDUES: u32 = 4;
const ATTACKER_OVERDUES: u32 = 64;
/// Magnifies attackers' ages enough to rank them among themselves.
const ATTACKER_AGE_SCALE: u32 = 1_024;
/// What an update is assumed to take before it is coded, and a message's header.
const TYPICAL_UPDATE_BYTES: usize = 4;
const HEADER_BYTES: usize = 8;

/// The parts of a connection that a write of its stream reads and updates.
pub(super) struct StreamedRows<'a> {
    pub(super) frame: &'a FrameContext,
    pub(super) table: &'a mut Table,
    pub(super) prediction: &'a mut Prediction,
    pub(super) cones: &'a [ViewCone],
    pub(super) favours_overdue: bool,
    pub(super) crowded_age_ticks: u32,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct StreamFeed {
    sender: StreamSender,
    /// By row.
    receipts: LazyColumn<Receipt>,
    /// Keyed by row and in row order, from a gather until they are written. Rows do not move in the meantime.
    #[serde(skip)]
    candidates: Vec<StreamCandidate>,
    /// How many of those the client has or is about to have, and how many are near attackers.
    #[serde(skip)]
    ready_candidates: usize,
    #[serde(skip)]
    attackers: usize,
}

impl StreamFeed {
    pub(crate) fn mode(&self) -> Streaming {
        self.sender.mode()
    }

    pub(super) fn set_mode(&mut self, mode: Streaming) {
        self.sender.set_mode(mode);
    }

    pub(crate) fn is_on(&self, settings: &Settings) -> bool {
        settings.stream.enabled && self.mode() != Streaming::OFF
    }

    pub(super) fn is_lossy(&self, settings: &Settings) -> bool {
        self.is_on(settings) && self.sender.loss() > settings.stream.repeat_above_loss
    }

    /// For how long the client is taken to extrapolate.
    pub(crate) fn horizon_ticks(&self, settings: &Settings) -> f32 {
        (if self.is_on(settings) { STREAM_EXTRAPOLATION_S } else { ASSUMED_ACTOR_EXTRAPOLATION_S } * TICKS_PER_S) as f32
    }

    /// What this frame's write is likely to want.
    pub(super) fn demand_bytes(&self) -> i32 {
        let ready = self.ready_candidates;
        let bytes = (ready * TYPICAL_UPDATE_BYTES + HEADER_BYTES).max(self.sender.demand_bytes());
        if ready > 0 { bytes as i32 } else { 0 }
    }

    /// How many of this frame's updates are of near attackers.
    pub(super) fn attackers(&self) -> usize {
        self.attackers
    }

    /// Whether the last gather found that a row needs an update, which has not been written yet.
    pub(crate) fn is_candidate(&self, row: usize) -> bool {
        self.candidates.iter().any(|candidate| candidate.key as usize == row)
    }

    /// Allocates the column of receipts. Call it before any row becomes `STREAMED`.
    #[inline]
    pub(crate) fn start(&mut self, shape: Shape) {
        self.receipts.start(shape);
    }

    #[inline]
    pub(crate) fn follow(&mut self, moved: &RowMove<'_>) {
        self.receipts.follow(moved);
    }

    /// Drops a row's baseline, if it is streamed. Call it before the row loses its `STREAMED` flag.
    #[inline]
    pub(crate) fn forget(&mut self, table: &Table, row: usize) {
        if table.has(row, STREAMED) {
            self.sender.forget(&mut self.receipts.values_mut()[row]);
        }
    }

    /// What was not written stays due.
    pub(super) fn withdraw_candidates(&mut self) {
        self.candidates.clear();
        (self.ready_candidates, self.attackers) = (0, 0);
    }

    pub(super) fn acknowledge(&mut self, table: &mut Table, acknowledgement: &Acknowledgement<'_>, now_s: f64) {
        self.sender.acknowledge(acknowledgement, now_s);
        // The client has asked for these zombies in full, as it lacks their baselines.
        for slot in acknowledgement.requested_indices() {
            if let Some(row) = table.find(slot).filter(|&row| table.has(row, STREAMED)) {
                self.forget(table, row);
                table.change(row, RowState::update_lost);
            }
        }
    }

    /// Lists the rows that are out of place, or whose last update was lost or may be. `urgencies` is by row.
    pub(super) fn find_candidates(
        &mut self,
        frame: &FrameContext,
        table: &mut Table,
        frame_s: f64,
        urgencies: &[f32],
        urgent: &UrgentRule<'_>,
    ) {
        if let Some(losses) = self.sender.detect_losses(frame.clock.now_s(), frame_s) {
            for (state, receipt) in table.states_mut_and_columns().0.iter_mut().zip(self.receipts.values()) {
                if losses.includes(receipt) && state.has(STREAMED) {
                    *state = state.update_lost();
                }
            }
        }
        self.candidates.reserve_exact(table.shape().capacity);
        frame.simd.run(CandidateKernel { states: table.states(), urgencies, candidates: &mut self.candidates });
        for candidate in &mut self.candidates {
            let row = candidate.key as usize;
            candidate.is_urgent = urgent.is_near_attacker(table, row);
            self.attackers += usize::from(candidate.is_urgent);
            self.ready_candidates += usize::from(table.has(row, HELD) || candidate.is_urgent);
        }
    }

    pub(super) fn write(
        &mut self,
        rows: StreamedRows<'_>,
        budget_bytes: usize,
        output: StreamOutput<'_>,
        scratch: &mut SenderScratch,
    ) -> Streamed {
        let (frame, table) = (rows.frame, &*rows.table);
        self.candidates.retain(|candidate| {
            // An enter may have been held back. Game code ran during the sends too, and may have destroyed the actor.
            let row = candidate.key as usize;
            table.state(row).matches(HELD, LINGERING) && frame.actors.find(table.handle(row)).is_some()
        });
        let repair_s = self.is_lossy(&frame.settings).then(|| self.sender.repair_s(frame.clock.frame_s()) as f32);
        let mut source = TableSource { rows, receipts: self.receipts.values_mut(), repair_s };
        self.sender.write(&frame.clock, &mut self.candidates, &mut source, budget_bytes, output, scratch)
    }

    /// About how much memory it takes beside its column.
    pub(super) fn bytes(&self) -> usize {
        self.sender.bytes()
    }

    pub(super) fn is_valid(&self, table: &Table) -> bool {
        let Self { sender, receipts, candidates: _, ready_candidates: _, attackers: _ } = self;
        receipts.is_valid(table.shape())
            && (receipts.is_started() || !table.states().iter().any(|state| state.has(STREAMED)))
            && sender.is_valid(receipts.values())
    }
}

/// A table's rows, as the sender sees them.
struct TableSource<'a, 'b> {
    rows: StreamedRows<'a>,
    receipts: &'b mut [Receipt],
    /// On a lossy link, how long the repair of a loss would take.
    repair_s: Option<f32>,
}

impl TableSource<'_, '_> {
    /// Whether losing `sample` would show before its repair. A refresh or a slow drift can wait for that.
    fn would_be_missed(&self, row: usize, sample: &Sample, tolerance_steps: f32, repair_s: f32) -> bool {
        let (sent, missed_steps) = (self.rows.prediction.columns(), REDUNDANCY_TOLERANCES * tolerance_steps);
        let drift = |axis: usize| {
            (sample.steps_per_s[axis] as f32 - sent.steps_per_tick[axis][row] * TICKS_PER_S as f32) * repair_s
        };
        !self.rows.table.has(row, PREDICTED)
            || sent.poses[row] & pose::STATE != u32::from(sample.state)
            || Vec3::new(drift(0), drift(1), drift(2)).length_squared() >= missed_steps * missed_steps
    }
}

impl StreamSource for TableSource<'_, '_> {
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
        if !state.has(PREDICTED) || (*favours_overdue && age_ticks >= overdue_ticks) {
            return order::rank_by_age(age_ticks, candidate.key);
        }
        let least = match state {
            state if state.has(LOST) => LOST_URGENCY,
            state if state.has(REDUNDANT) => REDUNDANT_URGENCY,
            _ => NOT_DUE,
        };
        order::behind_overdue(order::rank(candidate.urgency.max(least), candidate.key))
    }

    #[inline]
    fn receipt(&mut self, key: u32) -> &mut Receipt {
        &mut self.receipts[key as usize]
    }

    #[inline]
    fn offer(&self, candidate: StreamCandidate) -> Offer {
        let StreamedRows { frame, table, cones, .. } = &self.rows;
        let (row, motion) = (candidate.key as usize, frame.actors.motion());
        let (actor, slot) = (table.handle(row), table.handle(row).index());
        let body = &motion.bodies()[slot];
        let scale = ErrorScale::at(body, cones, &frame.settings.adaptive);
        let tolerance_steps = scale.tolerance_steps();
        let precision = Precision::within(tolerance_steps);
        let sample =
            Sample::capture(&frame.clock, motion.steps(slot), motion.velocity_cm_s(slot), body.pose(), precision);

        let is_repeat = candidate.urgency == NOT_DUE && table.has(row, PREDICTED);
        let needs_redundancy = self.repair_s.is_some_and(|repair_s| {
            !is_repeat && scale.is_in_view && self.would_be_missed(row, &sample, tolerance_steps, repair_s)
        });
        Offer { actor, sample, is_repeat, needs_redundancy }
    }

    /// Predicts from the rounded values, so that the limit on error counts the rounding.
    #[inline]
    fn on_written(&mut self, key: u32, offer: &Offer) {
        let StreamedRows { frame, table, prediction, crowded_age_ticks, .. } = &mut self.rows;
        let pose = frame.actors.motion().bodies()[offer.actor.index()].pose();
        let sent = LastSent {
            body: Body::new(offer.sample.steps_now(&frame.clock), pose),
            steps_per_tick: offer.sample.steps_per_s.map(|speed| speed as f32 / TICKS_PER_S as f32),
            at_ticks: frame.clock.ticks(),
        };
        table.change(key as usize, |state| state.update_written(offer.needs_redundancy));
        prediction.record(table, key as usize, &sent, *crowded_age_ticks);
    }
}

/// Lists the streamed rows that need an update. That includes rows that are not held yet, since they may enter before
/// the stream is written.
struct CandidateKernel<'a> {
    states: &'a [RowState],
    urgencies: &'a [f32],
    candidates: &'a mut Vec<StreamCandidate>,
}

impl Kernel for CandidateKernel<'_> {
    type Output = ();

    fn plain(self) {
        for (row, (state, &urgency)) in self.states.iter().zip(self.urgencies).enumerate() {
            if state.has(STREAMED) && (urgency > NOT_DUE || !state.matches(PREDICTED, LOST | REDUNDANT)) {
                self.candidates.push(StreamCandidate { key: row as u32, urgency, is_urgent: false });
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        // Collecting a bit for each of 64 rows avoids a branch on every eight, which would often be mispredicted.
        const RUN_CHUNKS: usize = u64::BITS as usize / LANES;
        let chunks = self.states.len() / LANES;
        let runs = lanes(self.states, chunks).chunks(RUN_CHUNKS).zip(lanes(self.urgencies, chunks).chunks(RUN_CHUNKS));
        for (run, (states, urgencies)) in runs.enumerate() {
            let mut bits = 0;
            for (chunk, (states, urgencies)) in states.iter().zip(urgencies).enumerate() {
                let states = RowStates::load(simd, states);
                let is_due = f32x8::load_array_ref(simd, urgencies).simd_gt(NOT_DUE)
                    | !states.matches(PREDICTED, LOST | REDUNDANT);
                bits |= (is_due & states.matches(STREAMED, 0)).to_bitmask() << (chunk * LANES);
            }
            while bits != 0 {
                let row = run as u32 * u64::BITS + bits.trailing_zeros();
                self.candidates.push(StreamCandidate {
                    key: row,
                    urgency: self.urgencies[row as usize],
                    is_urgent: false,
                });
                bits &= bits - 1;
            }
        }
    }
}
