//! Records in a connection's rows what the host really sent.

use super::interest::row_writer::RowWriter;
use super::prediction::LastSent;
use super::prediction::refresh::RefreshRule;
use super::table::Table;
use super::table::row_state::RowState;
use super::table::row_state::flag::*;
use crate::clock::TICKS_PER_S;
use crate::fixed_point::steps_per_tick;
use crate::replication::records::{Delivery, Outcome};

/// How much longer than the first repeat the second waits.
const SECOND_REPEAT_TICKS: u32 = TICKS_PER_S as u32 / 4;
/// A row with any of these needs more bookkeeping than most, as does one that enters.
const UNUSUAL: u32 = DORMANT | TEAR_OFF | OUT_OF_STEP | UNSPAWNED;

pub(super) struct Report<'a> {
    rows: RowWriter<'a>,
    now_ticks: u32,
    /// How long after a change it is sent again, in case it was lost.
    repeat_after_ticks: u32,
    crowded_age_ticks: u32,
}

impl<'a> Report<'a> {
    pub(super) fn new(rows: RowWriter<'a>, round_trip_s: f32, frame_ticks: u32) -> Self {
        // The engine resends what was lost only once it has learnt of the loss, and only with a later send.
        let repeat_after_ticks = (f64::from(round_trip_s) * TICKS_PER_S) as u32 + frame_ticks.min(1 << 16) / 2;
        let crowded_age_ticks = RefreshRule::crowded_age_ticks(frame_ticks, rows.frame.settings.adaptive.max_gap_s);
        Self { now_ticks: rows.frame.clock.ticks(), rows, repeat_after_ticks, crowded_age_ticks }
    }

    /// Takes the rows that were offered, and checked outcomes for the first of them.
    pub(super) fn record(self, offered: &[u32], outcomes: &[Outcome]) {
        // Compiled apart, so that without zombies to predict the loop has all the registers to itself.
        if self.rows.prediction.is_started() {
            self.record_for::<true>(offered, outcomes);
        } else {
            self.record_for::<false>(offered, outcomes);
        }
    }

    #[inline(never)]
    fn record_for<const PREDICTS: bool>(mut self, offered: &[u32], outcomes: &[Outcome]) {
        let mut rest = offered.iter().zip(outcomes);
        while let Some((row, before, delivery)) = record_plain_sends(self.rows.table, self.now_ticks, &mut rest) {
            if PREDICTS && before.has(ADAPTIVE) {
                self.record_zombie(row);
            }
            if !before.matches(HELD, UNUSUAL) {
                self.record_unusual(row, delivery);
            }
        }
    }

    #[inline]
    fn record_zombie(&mut self, row: usize) {
        let RowWriter { frame, table, prediction, .. } = &mut self.rows;
        let (motion, slot, mut state) = (frame.actors.motion(), table.slot(row), table.state(row));
        let steps_per_tick = motion.velocity_cm_s(slot).map(steps_per_tick);
        let sent = LastSent { body: motion.bodies()[slot], steps_per_tick, at_ticks: self.now_ticks };

        let is_abrupt = state.matches(PREDICTED, STREAMED) && prediction.is_abrupt_change(row, &sent);
        if state.has(MARKED) || is_abrupt {
            table.set_repeat_time(row, self.now_ticks.wrapping_add(self.repeat_after_ticks.max(1)));
            // A zombie that changed abruptly, or is streamed, may not be sent again for long, so it gets two repeats.
            state = state.awaiting_repeat(is_abrupt || state.has(STREAMED));
        } else if table.has_reached_repeat_time(row, self.now_ticks) {
            table.set_repeat_time(row, self.now_ticks.wrapping_add(self.repeat_after_ticks + SECOND_REPEAT_TICKS));
            state = state.repeated();
        }
        // A streamed zombie's actor carries no movement, so the client learns nothing to extrapolate from.
        if !state.has(STREAMED) {
            state = prediction.recorder(table.len()).record(row, state.off_cadence(), &sent, self.crowded_age_ticks);
        }
        table.change(row, |_| state);
    }

    #[cold]
    fn record_unusual(&mut self, row: usize, delivery: Delivery) {
        let (actor, state) = (self.rows.table.handle(row), self.rows.table.state(row));
        if !state.is_spawned() {
            self.rows.confirm_entered(row);
        }
        if state.has(DORMANT) && delivery != Delivery::SETTLED {
            self.rows.table.change(row, RowState::kept_due);
        }
        if state.has(OUT_OF_STEP) {
            let shared = self.rows.filter.pairing(actor).shared_cadence(&self.rows.frame.actors, actor.index());
            if self.rows.table.cadence(row).is_about_to_meet(shared, self.now_ticks) {
                self.rows.table.set_cadence(row, shared, true);
            }
        }
        if state.has(TEAR_OFF) {
            self.rows.confirm_torn_off(row);
        }
    }
}

/// Does what every send needs, up to and including the first that needs more. Gives that one's row and its state
/// before.
///
/// With no calls in this loop, the columns stay in registers.
#[inline(always)]
fn record_plain_sends<'a>(
    table: &mut Table,
    now_ticks: u32,
    sends: &mut impl Iterator<Item = (&'a u32, &'a Outcome)>,
) -> Option<(usize, RowState, Delivery)> {
    let (states, sent_at_ticks) = table.states_and_send_times_mut();
    let sent_at_ticks = &mut sent_at_ticks[..states.len()];
    for (&row, outcome) in sends.filter(|(_, outcome)| outcome.delivery != Delivery::DROPPED) {
        let (row, before) = (row as usize, states[row as usize]);
        (states[row], sent_at_ticks[row]) = (before.sent(), now_ticks);
        if !before.matches(HELD, UNUSUAL | ADAPTIVE) {
            return Some((row, before, outcome.delivery));
        }
    }
    None
}
