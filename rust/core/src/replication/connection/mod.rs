//! One connection, and the order of the steps in its frame.
//!
//! | Part | Answers |
//! |---|---|
//! | [`filter`] | From where is an actor relevant to this client? |
//! | [`viewers`] | Where is the client looking from? |
//! | [`table`] | What is known of each actor that the client has, or might soon? |
//! | [`interest`] | Which actors have rows, and which enter and leave? |
//! | [`prediction`] | Where does the client show each zombie, and how wrong is that? |
//! | [`schedule`] | Which rows are due, and in what order? |
//! | [`budget`] | How many of them fit? |
//! | [`stream_feed`] | Which zombies go to the stream's sender? |

pub(crate) mod budget;
mod distance;
pub(crate) mod filter;
pub(crate) mod interest;
pub(crate) mod prediction;
mod report;
pub(crate) mod schedule;
mod scope;
pub(crate) mod scratch;
pub(crate) mod stream_feed;
pub(crate) mod table;
pub(crate) mod viewers;

use budget::{Allowance, Budget, Room};
use distance::DistanceKernel;
use filter::{Filter, Pairing, Relevance};
use interest::Interest;
use interest::admission::Admission;
use interest::crossings::Crossings;
use interest::enter_leave::EnterLeave;
use interest::refresh::Refresh;
use interest::row_writer::RowWriter;
use prediction::Prediction;
use prediction::error::{NOT_DUE, PredictionErrorKernel};
use prediction::refresh::RefreshRule;
use prediction::scan::StreamScanKernel;
use prediction::view_cone::ViewCone;
use report::Report;
use schedule::Schedule;
use schedule::due::DueKernel;
use schedule::send_list::Demand;
use schedule::urgent::UrgentRule;
use scratch::Scratch;
use stream_feed::{StreamFeed, StreamedRows};
use table::Table;
use table::row_state::flag::{ADAPTIVE, MARKED, PREDICTED, REPEATING, STREAMED, UNSPAWNED};
use viewers::{ViewerMove, Viewers};

use super::actors::Actors;
use super::cadence::{Cadence, Window};
use super::frame::FrameContext;
use super::records::{Delivery, DueActor, Gathered, Leave, Link, Outcome, Traits};
use super::uplink::{UplinkAccount, UplinkUser};
use crate::clock::{Clock, TICKS_PER_S};
use crate::error::{Error, require};
use crate::fixed_point::unwrapped;
use crate::stream::wire::acknowledgement::Acknowledgement;
use crate::stream::wire::message::StreamOutput;
use crate::stream::{Streamed, Streaming};
use crate::{Handle, Viewer};

/// Its setters give whether they made a change, which takes effect at the next refresh of the table.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Connection {
    link: Link,
    filter: Filter,
    viewers: Viewers,
    table: Table,
    interest: Interest,
    prediction: Prediction,
    schedule: Schedule,
    budget: Budget,
    stream: StreamFeed,
}

impl Connection {
    pub(crate) fn new(handle: Handle) -> Self {
        Self {
            link: Link::default(),
            filter: Filter::new(handle),
            viewers: Viewers::default(),
            table: Table::default(),
            interest: Interest::new(),
            prediction: Prediction::default(),
            schedule: Schedule::new(),
            budget: Budget::default(),
            stream: StreamFeed::default(),
        }
    }

    // The frame

    /// Applies what happened to actors since the last frame began.
    pub(crate) fn begin_frame(&mut self, frame: &FrameContext, crossings: &Crossings, scratch: &mut Scratch) {
        self.withdraw_offers();
        Refresh::new(self.rows(frame), &mut scratch.refresh).apply_changes(crossings);
        self.viewers.set_ignores_height(frame.settings.graph.cull_on_ground_plane);
        Refresh::new(self.rows(frame), &mut scratch.refresh).finish(ViewerMove::None);
    }

    pub(crate) fn gather(
        &mut self,
        frame: &FrameContext,
        viewers: &[Viewer],
        sends: &mut [DueActor],
        leaves: &mut [Leave],
        scratch: &mut Scratch,
    ) -> Gathered {
        self.withdraw_offers();
        self.follow_viewers(frame, viewers, scratch);
        let window = self.schedule.begin_gather(&frame.clock);
        scratch.reset(self.table.shape().capacity);

        let is_streaming = self.stream.is_on(&frame.settings) && self.prediction.is_started();
        if self.prediction.is_started() {
            self.fill_view_cones(frame, &mut scratch.cones);
            scratch.errors.resize(scratch.errors.len().max(self.table.shape().capacity), NOT_DUE);
        }
        if is_streaming {
            self.stream.note_losses(frame, &mut self.table, window.length_s());
            if self.scan_streamed_rows(frame, window, scratch) {
                self.measure_prediction_error::<false>(frame, window, scratch);
            }
        } else if self.prediction.is_started() {
            self.measure_prediction_error::<true>(frame, window, scratch);
        } else {
            self.measure_distance(frame, scratch);
        }
        self.find_and_score_due_rows(frame, window, scratch);
        self.decide_enters_and_leaves(frame, scratch);
        if is_streaming {
            let urgent = UrgentRule::new(&frame.settings, frame.actors.motion().bodies(), &scratch.steps_squared);
            self.stream.find_candidates(&self.table, &scratch.scan, &urgent);
            let urgent_enters = scratch.enters.iter().take_while(|claim| claim.is_urgent());
            self.stream.expect_enters(&self.table, urgent_enters.map(|claim| claim.row()), &urgent);
        }
        self.write_lists(frame, window, sends, leaves, scratch)
    }

    /// Takes outcomes that have been checked, one for each of the first offered sends.
    pub(crate) fn report(&mut self, frame: &FrameContext, outcomes: &[Outcome]) {
        let Self { link, filter, viewers, table, interest, prediction, schedule, budget, stream } = self;
        let sent = schedule.offered().iter().zip(outcomes).filter(|(_, outcome)| outcome.delivery != Delivery::DROPPED);
        budget.charge(sent.map(|(&row, outcome)| (table.state(row as usize).send_kind(), outcome.bytes)));
        let rows = RowWriter { frame, filter, viewers, interest, table, prediction, stream };
        Report::new(rows, link.round_trip_s, schedule.frame_ticks()).record(schedule.offered(), outcomes);
        schedule.settle(outcomes);
    }

    pub(crate) fn write_stream(
        &mut self,
        frame: &FrameContext,
        output: StreamOutput<'_>,
        scratch: &mut Scratch,
    ) -> Streamed {
        self.fill_view_cones(frame, &mut scratch.cones);
        let rows = StreamedRows {
            frame,
            table: &mut self.table,
            prediction: &mut self.prediction,
            cones: &scratch.cones,
            settings: self.stream.adaptive_settings(&frame.settings),
            favours_overdue: self.schedule.stream_favours_overdue(),
            crowded_age_ticks: RefreshRule::crowded_age_ticks(
                self.schedule.frame_ticks(),
                self.stream.longest_gap_s(&frame.settings),
            ),
        };
        let streamed = self.stream.write(rows, self.budget.left_for_stream(), output, &mut scratch.batch);
        self.budget.charge_stream(streamed.bytes, streamed.waiting > 0);
        self.schedule.settle_stream(streamed.bytes);
        Streamed { waiting: streamed.waiting + self.stream.waiting_records(), ..streamed }
    }

    pub(crate) fn stream_reserve_bytes(&self, header_bytes: u32) -> u32 {
        self.link.known_speed().map_or(0, |_| self.budget.stream_reserve_bytes(header_bytes))
    }

    pub(crate) fn acknowledge(&mut self, acknowledgement: &Acknowledgement<'_>, now_s: f64) {
        self.stream.acknowledge(&mut self.table, acknowledgement, now_s);
    }

    // The steps of a gather

    /// Forgets the last gather's rows, which are about to move. What was not sent stays due.
    fn withdraw_offers(&mut self) {
        self.schedule.withdraw_offers();
        self.stream.withdraw_candidates();
    }

    fn follow_viewers(&mut self, frame: &FrameContext, viewers: &[Viewer], scratch: &mut Scratch) {
        // Game code runs while the host sends to earlier connections. An actor that goes cannot wait for the next frame.
        let removals = frame.actors.changes().list().iter().filter(|change| change.is_removed || change.has_lost_actor);
        removals.for_each(|change| self.interest.touch(change.slot as usize));
        self.viewers.set_ignores_height(frame.settings.graph.cull_on_ground_plane);
        let viewer_move = self.viewers.update(viewers, frame.settings.graph.max_scope_reach);
        Refresh::new(self.rows(frame), &mut scratch.refresh).finish(viewer_move);
    }

    fn measure_distance(&self, frame: &FrameContext, scratch: &mut Scratch) {
        frame.simd.run(DistanceKernel {
            slots: self.table.columns().slots,
            bodies: frame.actors.motion().bodies(),
            viewers: &self.viewers,
            steps_squared: &mut scratch.steps_squared,
        });
    }

    /// Measures distances too. Gives whether there are errors left to measure.
    fn scan_streamed_rows(&self, frame: &FrameContext, window: Window, scratch: &mut Scratch) -> bool {
        scratch.scan.reset(self.table.shape().capacity);
        frame.simd.run(StreamScanKernel {
            table: &self.table,
            prediction: &self.prediction,
            bodies: frame.actors.motion().bodies(),
            viewers: &self.viewers,
            cones: &scratch.cones,
            window,
            settings: &self.stream.adaptive_settings(&frame.settings),
            horizon_ticks: self.stream.horizon_ticks(&frame.settings),
            gap_s: self.stream.longest_gap_s(&frame.settings),
            steps_squared: &mut scratch.steps_squared,
            bits: &mut scratch.scan,
        })
    }

    fn measure_prediction_error<const MEASURES_ALL: bool>(
        &self,
        frame: &FrameContext,
        window: Window,
        scratch: &mut Scratch,
    ) {
        frame.simd.run(PredictionErrorKernel::<MEASURES_ALL> {
            table: &self.table,
            prediction: &self.prediction,
            bodies: frame.actors.motion().bodies(),
            viewers: &self.viewers,
            cones: &scratch.cones,
            window,
            settings: &self.stream.adaptive_settings(&frame.settings),
            horizon_ticks: self.stream.horizon_ticks(&frame.settings),
            steps_squared: &mut scratch.steps_squared,
            errors: &mut scratch.errors,
        });
    }

    fn find_and_score_due_rows(&mut self, frame: &FrameContext, window: Window, scratch: &mut Scratch) {
        let errors = self.prediction.is_started().then_some(&scratch.errors[..]);
        let (wave, samples) = (self.schedule.wave(), &mut scratch.boundary_rows);
        let front = wave.front_steps_squared(&self.table, &frame.settings, &scratch.steps_squared, samples);
        scratch.boundary_rows.clear();
        scratch.deferred_enters = frame.simd.run(DueKernel {
            front_steps_squared: front.filter(|_| !self.viewers.is_scattered()),
            table: &mut self.table,
            window,
            settings: &frame.settings,
            is_scattered: self.viewers.is_scattered(),
            reach_scale: self.viewers.reach_scale() as f32,
            steps_squared: &scratch.steps_squared,
            errors,
            due: &mut scratch.due,
            boundary_rows: &mut scratch.boundary_rows,
        });
        scratch.due.score(frame.simd, &self.table, window, &scratch.steps_squared, errors);
    }

    fn decide_enters_and_leaves(&mut self, frame: &FrameContext, scratch: &mut Scratch) {
        let gather = self.schedule.gathers();
        let urgent = UrgentRule::new(&frame.settings, frame.actors.motion().bodies(), &scratch.steps_squared);
        let has_lost_any = EnterLeave::new(self.rows(frame), &urgent, gather)
            .decide_enters_and_leaves(&scratch.boundary_rows, &mut scratch.enters);
        scratch.due.sift(&self.table, has_lost_any, &urgent, frame.clock.ticks());
    }

    fn write_lists(
        &mut self,
        frame: &FrameContext,
        window: Window,
        sends: &mut [DueActor],
        leaves: &mut [Leave],
        scratch: &mut Scratch,
    ) -> Gathered {
        let settings = &frame.settings.graph;
        let (leave_count, waiting_leaves) = (self.interest.take_leaves(leaves), self.interest.waiting_leaves().len());
        // An actor must not enter again before the host has heard that it left.
        let free_channels =
            if waiting_leaves == 0 { settings.max_channels as usize - self.table.spawned_count() } else { 0 };
        let room = Room { sends: sends.len().min(self.table.len()) as i32, enters: free_channels as i32 };
        let allowance = self.budget.open(settings, &self.link, window.length_s(), room);
        if self.stream.carries_records() {
            self.admit_records(frame, &allowance, scratch);
        }

        let (first, others) = scratch.enters.split_at(scratch.enters.partition_point(|claim| claim.is_urgent()));
        let (focus, attackers) = first.split_at(first.partition_point(|claim| claim.is_focus()));
        let demand = Demand {
            due: &mut scratch.due,
            enters: [focus, attackers, others].map(|claims| claims.iter().map(|claim| claim.row())),
            stream_bytes: self.stream.demand_bytes(frame),
            stream_attackers: self.stream.attackers(),
            now_ticks: window.now_ticks,
            overdue_ticks: frame.settings.adaptive.overdue_ticks(),
        };
        let (list, shares) =
            self.schedule.send_list(&mut self.table, &frame.actors, allowance, sends, &mut scratch.family);
        let waiting_sends;
        (scratch.allowance, waiting_sends) = list.write(demand, shares, &mut scratch.sorter);
        self.budget.close(&scratch.allowance);
        self.schedule.end_gather(&self.table, scratch.enters.len() + scratch.deferred_enters as usize);
        let [allowed_bytes, allowed_zombie_bytes] = scratch.allowance.allowed_bytes();
        Gathered {
            sends: self.schedule.offered().len() as u32,
            leaves: leave_count as u32,
            waiting_sends: waiting_sends as u32 + scratch.deferred_enters,
            waiting_leaves: waiting_leaves as u32,
            allowed_bytes,
            allowed_zombie_bytes,
        }
    }

    fn admit_records(&mut self, frame: &FrameContext, allowance: &Allowance, scratch: &mut Scratch) {
        let Scratch { cones, steps_squared, boundary_rows, record_claims, .. } = scratch;
        let left = allowance.left();
        let budget_bytes = left.bytes.min(left.zombie_bytes).min(left.link_bytes).max(0) as usize;
        let urgent = &UrgentRule::new(&frame.settings, frame.actors.motion().bodies(), steps_squared);
        let room = self.stream.enter_room(&self.table, urgent, budget_bytes);
        let admission = Admission { rows: self.rows(frame), cones, urgent, steps_squared };
        let waiting = admission.admit(boundary_rows, room, record_claims);
        self.stream.note_waiting_records(waiting);
    }

    fn fill_view_cones(&self, frame: &FrameContext, cones: &mut Vec<ViewCone>) {
        let settings = &self.stream.adaptive_settings(&frame.settings);
        cones.clear();
        cones.extend(self.viewers.states().iter().map(|state| ViewCone::new(state, settings, self.link.round_trip_s)));
    }

    fn rows<'a>(&'a mut self, frame: &'a FrameContext) -> RowWriter<'a> {
        let Self { filter, viewers, interest, table, prediction, stream, .. } = self;
        RowWriter { frame, filter, viewers, interest, table, prediction, stream }
    }

    // What the game sets

    pub(crate) fn set_link(&mut self, link: &Link) -> Result<bool, Error> {
        link.check()?;
        Ok(std::mem::replace(&mut self.link, *link) != *link)
    }

    pub(crate) fn set_streaming(&mut self, mode: Streaming) -> Result<bool, Error> {
        require(mode.0 <= Streaming::ONE_WAY.0, "streaming", mode.0, "one of the kinds of streaming")?;
        let is_changed = mode != self.stream.mode();
        self.stream.set_mode(mode);
        Ok(self.invalidate_if(is_changed))
    }

    pub(crate) fn set_groups(&mut self, groups: &[u32]) -> Result<bool, Error> {
        self.filter.set_groups(groups).map(|is_changed| self.invalidate_if(is_changed))
    }

    pub(crate) fn set_levels(&mut self, levels: &[u32]) -> Result<bool, Error> {
        self.filter.set_levels(levels).map(|is_changed| self.invalidate_if(is_changed))
    }

    pub(crate) fn set_focus(&mut self, actors: &[Handle]) -> bool {
        let is_changed = self.filter.focus() != actors;
        if is_changed {
            self.filter.focus().iter().chain(actors).for_each(|actor| self.interest.touch(actor.index()));
            self.filter.replace_focus(actors);
        }
        is_changed
    }

    /// Replaces the connection's pairing with an actor by what `change` makes of it.
    pub(crate) fn change_pairing(&mut self, actor: Handle, change: impl FnOnce(Pairing) -> Pairing) -> bool {
        let is_changed = self.filter.set_pairing(actor, change(self.filter.pairing(actor)));
        if is_changed {
            self.interest.touch(actor.index());
        }
        is_changed
    }

    pub(crate) fn forget_actor(&mut self, actor: Handle) {
        self.filter.forget_actor(actor);
    }

    /// Has the whole table rebuilt.
    pub(crate) fn invalidate(&mut self) {
        self.interest.invalidate();
    }

    fn invalidate_if(&mut self, is_changed: bool) -> bool {
        if is_changed {
            self.invalidate();
        }
        is_changed
    }

    // What others may read

    pub(crate) fn handle(&self) -> Handle {
        self.filter.connection()
    }

    pub(crate) fn link(&self) -> &Link {
        &self.link
    }

    pub(crate) fn filter(&self) -> &Filter {
        &self.filter
    }

    pub(crate) fn viewers(&self) -> &Viewers {
        &self.viewers
    }

    pub(crate) fn table(&self) -> &Table {
        &self.table
    }

    pub(crate) fn prediction(&self) -> &Prediction {
        &self.prediction
    }

    pub(crate) fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    pub(crate) fn stream(&self) -> &StreamFeed {
        &self.stream
    }

    /// The unreported sends, each with the cadence at which it was made.
    pub(crate) fn offers(&self) -> impl Iterator<Item = (Handle, Cadence)> {
        self.schedule.offered().iter().map(|&row| (self.table.handle(row as usize), self.table.cadence(row as usize)))
    }

    /// The actors that the client has, including those whose leaves the host has not taken yet.
    pub(crate) fn actors_on_client(&self) -> impl Iterator<Item = Handle> {
        let held = self.table.spawned_rows().map(|row| self.table.handle(row));
        held.chain(self.interest.waiting_leaves().iter().map(|leave| leave.actor))
    }

    /// Whether the client has an actor or, while that is `ACTORLESS`, its record.
    pub(crate) fn holds(&self, actor: Handle) -> bool {
        self.table.find_held(actor).is_some_and(|row| !self.table.has(row, UNSPAWNED))
    }

    /// Whether the client is to have the actor in `slot`, as seen from its last viewers.
    pub(crate) fn is_relevant(&self, actors: &Actors, slot: usize) -> bool {
        match self.filter.relevance(actors, slot, &self.filter.pairing(actors.occupant(slot)), false) {
            Relevance::Nowhere(_) => false,
            Relevance::Anywhere => true,
            Relevance::WithParent { slot } => self.is_relevant(actors, slot),
            Relevance::Within { cull_cm } => self.culling_distance_cm(actors, slot) < cull_cm.into(),
        }
    }

    /// The distance that decides whether the actor in `slot` enters.
    pub(crate) fn culling_distance_cm(&self, actors: &Actors, slot: usize) -> f64 {
        let is_zombie = actors.get(slot).has_trait(Traits::ZOMBIE);
        self.viewers.culling_distance_cm(actors.motion().position_cm(slot), is_zombie, false)
    }

    /// Where the client is taken to show a zombie now, and how many seconds ago that was last corrected.
    pub(crate) fn shown_position_cm(&self, frame: &FrameContext, actor: Handle) -> Option<([f64; 3], f64)> {
        let row = self.table.find_held(actor).filter(|&row| self.table.has(row, PREDICTED))?;
        let (sent, body) = (self.prediction.last_sent(row), &frame.actors.motion().bodies()[actor.index()]);
        let age_ticks = frame.clock.ticks().wrapping_sub(sent.at_ticks) as f32;
        let moving_ticks = age_ticks.min(self.stream.horizon_ticks(&frame.settings));
        let offset = sent.offset_steps(body, moving_ticks, self.table.has(row, STREAMED));
        let steps = std::array::from_fn(|axis| body.steps()[axis].wrapping_sub(offset[axis].round() as i32));
        let position_cm = unwrapped(steps, frame.actors.motion().indexed_cm(actor.index()));
        Some((position_cm.into(), f64::from(age_ticks) / TICKS_PER_S))
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        const ROW_BYTES: usize = 92;
        self.table.len() * ROW_BYTES + self.stream.bytes()
    }

    pub(crate) fn is_valid(&self, clock: &Clock, slot_count: usize) -> bool {
        // Interest's slots are looked up before they are used, and its leaves are only handed on.
        let Self { link, filter, viewers, table, interest: _, prediction, schedule, budget, stream } = self;
        let needs_prediction =
            table.states().iter().any(|state| state.has(ADAPTIVE | PREDICTED | MARKED | REPEATING | STREAMED));
        link.check().is_ok()
            && filter.is_valid()
            && viewers.is_valid()
            && table.is_valid(slot_count)
            && prediction.is_valid(table.shape())
            && prediction.is_started() == table.allows_repeats()
            && (prediction.is_started() || !needs_prediction)
            && schedule.is_valid(clock)
            && budget.is_valid()
            && stream.is_valid(table)
    }
}

impl UplinkUser for Connection {
    fn account(&mut self) -> &mut UplinkAccount {
        self.budget.uplink_account()
    }

    fn is_on_uplink(&self) -> bool {
        self.link.speed_bytes_per_second != Link::UNMETERED
    }
}
