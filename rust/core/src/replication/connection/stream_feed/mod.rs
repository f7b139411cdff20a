//! Joins a connection's table to its [`StreamSender`]: finds the rows that need an update, and records what became of
//! each.

mod candidates;
mod pacing;
mod source;

use candidates::Candidates;
pub(super) use pacing::EnterRoom;
use pacing::{Competition, ENTER_BYTES, PATIENCES, Pacing};
pub(super) use source::StreamedRows;
use source::TableSource;

use super::prediction::scan::ScanBits;
use super::schedule::urgent::UrgentRule;
use super::table::Table;
use super::table::column::{LazyColumn, RowMove, Shape};
use super::table::row_state::RowState;
use super::table::row_state::flag::{HELD, PREDICTED, RECORD, STREAMED};
use crate::clock::TICKS_PER_S;
use crate::extrapolation::{ASSUMED_ACTOR_EXTRAPOLATION_S, STREAM_EXTRAPOLATION_S};
use crate::replication::frame::FrameContext;
use crate::settings::AdaptiveSettings;
use crate::stream::sender::{Batch, Receipt, StreamSender, TYPICAL_UPDATE_BYTES, Write};
use crate::stream::wire::acknowledgement::Acknowledgement;
use crate::stream::wire::departure::Departure;
use crate::stream::wire::message::{HEADER_BYTES, StreamOutput};
use crate::stream::{Streamed, Streaming};
use crate::{Handle, Settings};

/// With losses repaired, a refresh only keeps a walker from its horizon and a client from dropping early news.
const ACKNOWLEDGED_GAPS: f32 = 4.0;
/// On a one-way stream a client drops a record that has long had no news, so each must have some this often.
const LONGEST_ONE_WAY_GAP_S: f32 = 4.0;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct StreamFeed {
    sender: StreamSender,
    /// By row.
    receipts: LazyColumn<Receipt>,
    /// By row, the message with its last update. The loss of an earlier one does not matter.
    last_messages: LazyColumn<u32>,
    /// The client's decoder is new, and every row is to be sent in full.
    needs_restart: bool,
    pacing: Pacing,
    #[serde(skip)]
    candidates: Candidates,
}

impl StreamFeed {
    pub(crate) fn mode(&self) -> Streaming {
        self.sender.mode()
    }

    pub(super) fn set_mode(&mut self, mode: Streaming) {
        self.sender.set_mode(mode);
    }

    pub(crate) fn is_on(&self, settings: &Settings) -> bool {
        (settings.stream.enabled && self.mode() != Streaming::OFF) || self.carries_records()
    }

    pub(super) fn carries_records(&self) -> bool {
        self.sender.has_had_records() && self.mode() != Streaming::OFF
    }

    /// Call it before any row becomes a `RECORD`.
    #[inline]
    pub(crate) fn expect_records(&mut self, tag: u16, shape: Shape) {
        self.sender.expect_records(tag, shape.capacity);
    }

    pub(crate) fn announce(&mut self, departure: Departure) {
        self.sender.announce(departure);
    }

    /// The settings in force for this client, whose limit on error may have given way to a full link.
    pub(crate) fn adaptive_settings(&self, settings: &Settings) -> AdaptiveSettings {
        AdaptiveSettings {
            max_error_px: settings.adaptive.max_error_px * self.pacing.error_scale(),
            ..settings.adaptive
        }
    }

    /// A held row has become a record again, with no enter to withdraw its leave.
    pub(crate) fn withdraw_departure(&mut self, actor: Handle) {
        self.sender.withdraw_departures(|departed| departed == actor);
    }

    /// Call it once the candidates have been found. While records wait, it also says which zombies go ahead of them.
    pub(super) fn enter_room(&mut self, table: &Table, urgent: &UrgentRule<'_>, budget_bytes: usize) -> EnterRoom {
        let mut competition = Competition { departure_bytes: self.sender.departure_bytes(), ..Competition::default() };
        let is_near = |row: usize| table.has(row, PREDICTED) & urgent.is_near(row);
        for row in self.candidates.held_rows() {
            competition.backlog += usize::from(table.state(row).matches(RECORD, PREDICTED));
            competition.near_updates += usize::from(is_near(row));
        }
        let (room, do_near_fit) = self.pacing.enter_room(budget_bytes, competition);
        // If the near alone do not fit, they are better served in order of error.
        if self.pacing.waiting_records() > 0 || competition.backlog > 0 {
            let [near, close, far] = PATIENCES;
            self.candidates.set_patience(|row| match () {
                () if do_near_fit && is_near(row) => near,
                () if urgent.is_close(row) => close,
                () => far,
            });
        }
        room
    }

    /// Starts records on the stream. Their first updates go in this frame.
    pub(crate) fn admit(&mut self, table: &mut Table, rows: impl Iterator<Item = usize>, now_ticks: u32) {
        for row in rows {
            table.hold_record(row, now_ticks);
            self.candidates.add_entered(row);
        }
        self.withdraw_departures(table);
    }

    fn withdraw_departures(&mut self, table: &Table) {
        if self.candidates.entered() > 0 {
            self.sender.withdraw_departures(|actor| table.find_held(actor).is_some_and(|row| table.has(row, RECORD)));
        }
    }

    pub(super) fn note_waiting_records(&mut self, count: usize) {
        self.pacing.set_waiting_records(count);
    }

    /// How many were in range at the last gather, and had no room to enter.
    pub(super) fn waiting_records(&self) -> u32 {
        if self.carries_records() { self.pacing.waiting_records() } else { 0 }
    }

    /// For how long the client is taken to extrapolate.
    pub(crate) fn horizon_ticks(&self, settings: &Settings) -> f32 {
        (if self.is_on(settings) { STREAM_EXTRAPOLATION_S } else { ASSUMED_ACTOR_EXTRAPOLATION_S } * TICKS_PER_S) as f32
    }

    /// How long a zombie that needs no correction goes without an update.
    pub(super) fn longest_gap_s(&self, settings: &Settings) -> f32 {
        match self.mode() {
            Streaming::ACKNOWLEDGED => settings.adaptive.max_gap_s * ACKNOWLEDGED_GAPS,
            _ if self.carries_records() => settings.adaptive.max_gap_s.min(LONGEST_ONE_WAY_GAP_S),
            _ => settings.adaptive.max_gap_s,
        }
    }

    /// What this frame's write is likely to want.
    pub(super) fn demand_bytes(&self, frame: &FrameContext) -> i32 {
        let update_bytes = match (self.candidates.expected(), self.candidates.entered()) {
            (0, 0) if self.sender.needs_heartbeat(frame.clock.now_s()) => HEADER_BYTES,
            (0, 0) => 0,
            // The last byte is padded.
            (updates, enters) => (updates * TYPICAL_UPDATE_BYTES + enters * ENTER_BYTES + 1 + HEADER_BYTES)
                .max(self.sender.demand_bytes()),
        };
        (update_bytes + self.sender.departure_bytes()).min(i32::MAX as usize) as i32
    }

    /// How many of this frame's updates are of near attackers.
    pub(super) fn attackers(&self) -> usize {
        self.candidates.attackers()
    }

    /// Whether a row needs an update in this frame, which has not been written yet.
    pub(crate) fn is_candidate(&self, row: usize) -> bool {
        self.candidates.contains(row)
    }

    /// Allocates the columns. Call it before any row becomes `STREAMED`.
    #[inline]
    pub(crate) fn start(&mut self, shape: Shape) {
        self.receipts.start(shape);
        self.last_messages.start(shape);
    }

    #[inline]
    pub(crate) fn follow(&mut self, moved: &RowMove<'_>) {
        self.receipts.follow(moved);
        self.last_messages.follow(moved);
    }

    /// Drops a row's baselines, if it is streamed. Call it before the row loses its `STREAMED` flag.
    #[inline]
    pub(crate) fn forget(&mut self, table: &Table, row: usize) {
        if table.has(row, STREAMED) {
            self.receipts.values_mut()[row] = Receipt::default();
        }
    }

    /// What was not written stays due.
    pub(super) fn withdraw_candidates(&mut self) {
        self.candidates.clear();
    }

    pub(super) fn acknowledge(&mut self, table: &mut Table, acknowledgement: &Acknowledgement<'_>, now_s: f64) {
        self.needs_restart |= self.sender.acknowledge(acknowledgement, now_s);
        // The client has asked for these zombies in full, as it lacks their baselines.
        for slot in acknowledgement.requested_indices() {
            table.find(slot).into_iter().for_each(|row| self.restart(table, row));
        }
    }

    /// Has a held row sent in full.
    pub(crate) fn restart(&mut self, table: &mut Table, row: usize) {
        if table.state(row).matches(HELD | STREAMED, 0) {
            self.forget(table, row);
            table.change(row, RowState::update_lost);
        }
    }

    /// Marks the rows whose last updates did not arrive.
    pub(super) fn note_losses(&mut self, frame: &FrameContext, table: &mut Table, frame_s: f64) {
        if std::mem::take(&mut self.needs_restart) {
            (0..table.len()).for_each(|row| self.restart(table, row));
        }
        if let Some(losses) = self.sender.detect_losses(frame.clock.now_s(), frame_s) {
            for (state, &sequence) in table.states_mut_and_columns().0.iter_mut().zip(self.last_messages.values()) {
                if losses.includes(sequence) && state.has(STREAMED) {
                    *state = state.update_lost();
                }
            }
        }
        self.sender.settle_departures(self.is_lossy(&frame.settings));
    }

    /// Lists the rows that the scan found, and that the client is still to have.
    pub(super) fn find_candidates(&mut self, table: &Table, bits: &ScanBits, urgent: &UrgentRule<'_>) {
        self.candidates.find(table, bits, urgent);
    }

    fn is_lossy(&self, settings: &Settings) -> bool {
        self.sender.loss() > settings.stream.repeat_above_loss
    }

    /// Keeps room for the first updates of those of `rows` that are near attackers, in case they enter in this frame.
    pub(super) fn expect_enters(&mut self, table: &Table, rows: impl Iterator<Item = usize>, urgent: &UrgentRule<'_>) {
        let attackers =
            rows.filter(|&row| table.state(row).matches(STREAMED, HELD) && urgent.is_near_attacker(table, row));
        attackers.for_each(|row| self.candidates.expect_attacker(row));
    }

    /// A row's first update goes in the frame of its enter.
    #[inline]
    pub(crate) fn note_entered(&mut self, table: &Table, row: usize) {
        if table.has(row, STREAMED) {
            self.candidates.add_entered(row);
        }
    }

    pub(super) fn write(
        &mut self,
        rows: StreamedRows<'_>,
        budget_bytes: usize,
        output: StreamOutput<'_>,
        batch: &mut Batch,
    ) -> Streamed {
        let frame = rows.frame;
        let array_bytes = output.room_bytes();
        self.withdraw_departures(rows.table);
        let repair_s = self.is_lossy(&frame.settings).then(|| self.sender.repair_s(frame.clock.frame_s()) as f32);
        let candidates = self.candidates.finish(rows.table, &frame.actors);
        let source = TableSource::new(rows, self.last_messages.values_mut(), repair_s);
        let receipts = self.receipts.values_mut();
        let write = Write { clock: &frame.clock, candidates, receipts, source, budget_bytes, output, batch };
        let streamed = self.sender.write(frame.simd, write);
        if self.sender.has_had_records() {
            self.pacing.note_write(array_bytes, &streamed, frame.clock.frame_s());
        }
        streamed
    }

    /// About how much memory it takes.
    pub(super) fn bytes(&self) -> usize {
        self.sender.bytes() + size_of_val(self.receipts.values())
    }

    pub(super) fn is_valid(&self, table: &Table) -> bool {
        let Self { sender, receipts, last_messages, needs_restart: _, pacing, candidates: _ } = self;
        receipts.is_valid(table.shape())
            && last_messages.is_valid(table.shape())
            && receipts.is_started() == last_messages.is_started()
            && (receipts.is_started() || !table.states().iter().any(|state| state.has(STREAMED)))
            && (sender.has_had_records() || !table.states().iter().any(|state| state.has(RECORD)))
            && pacing.is_valid()
            && sender.is_valid()
    }
}
