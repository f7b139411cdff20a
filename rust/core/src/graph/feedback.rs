//! Records what the host really sent.

use super::actors::Actors;
use super::clock::{Clock, TICKS_PER_S};
use super::connection::Connection;
use super::position::{pose, steps_per_tick};
use super::relevance::{World, shared_cadence};
use super::table::state;
use super::{Delivery, Outcome};
use crate::settings::GraphSettings;

impl Connection {
    /// Takes outcomes that have been checked, one for each of the first offered sends.
    pub(super) fn record(&mut self, world: World<'_>, outcomes: &[Outcome]) {
        let offered = std::mem::take(&mut self.offered);
        let sent = || {
            offered
                .iter()
                .map(|&row| row as usize)
                .zip(outcomes)
                .filter(|(_, outcome)| outcome.delivery != Delivery::DROPPED)
        };
        self.budget.charge(sent().map(|(row, outcome)| (self.table.states[row], outcome.bytes)));
        for (row, outcome) in sent() {
            let row_state = self.table.states[row];
            self.table.states[row] = row_state & !(state::PENDING | state::FORCED);
            self.table.sent_at_ticks[row] = world.now_ticks;
            if row_state & state::ADAPTIVE != 0 {
                self.record_zombie(world, row);
            }
            if row_state & (state::HELD | state::DORMANT | state::TEAR_OFF | state::OUT_OF_STEP) != state::HELD {
                self.record_unusual(world, row, outcome.delivery);
            }
        }
        self.offered = offered;
        self.offered.clear();
    }

    fn record_zombie(&mut self, world: World<'_>, row: usize) {
        let (slot, table) = (self.table.slot(row), &mut self.table);
        let body = &world.actors.bodies[slot];
        let has_new_movement_mode =
            table.has(row, state::PREDICTED) && (table.predictions.poses[row] ^ body.pose()) & pose::FALLING != 0;
        if table.has(row, state::MARKED) || has_new_movement_mode {
            // The engine resends what was lost only once it has learnt of the loss, and only with a later send.
            let wait_ticks =
                (f64::from(self.link.round_trip_s) * TICKS_PER_S) as u32 + self.frame_ticks.min(1 << 16) / 2;
            table.predictions.repeat_at_ticks[row] = world.now_ticks.wrapping_add(wait_ticks.max(1));
            table.states[row] |= state::REPEATING;
        } else if world.now_ticks.wrapping_sub(table.predictions.repeat_at_ticks[row]) as i32 >= 0 {
            table.states[row] &= !state::REPEATING;
        }
        table.states[row] &= !(state::MARKED | state::CLOCKED | state::OWED);
        table.predict(row, body, world.actors.velocities_cm_s[slot].map(steps_per_tick), world.now_ticks);
    }

    #[cold]
    fn record_unusual(&mut self, world: World<'_>, row: usize, delivery: Delivery) {
        let (actor, row_state) = (self.table.handles[row], self.table.states[row]);
        let is_entering = row_state & state::HELD == 0;
        if is_entering {
            self.table.states[row] |= state::HELD;
            self.table.held_count += 1;
        }
        if row_state & state::DORMANT != 0 && delivery != Delivery::SETTLED {
            self.table.states[row] |= state::PENDING;
        }
        if row_state & state::OUT_OF_STEP != 0 {
            let shared = shared_cadence(world.actors, actor.index(), &self.pairing(actor));
            if self.table.cadence(row).is_about_to_meet(shared, world.now_ticks) {
                (self.table.rates[row], self.table.phases[row]) = (shared.rate, shared.phase);
                self.table.states[row] &= !state::OUT_OF_STEP;
            }
        }
        if row_state & state::TEAR_OFF != 0 {
            self.table.blank(row);
        }
        if row_state & state::PARENT != 0 && (is_entering || row_state & state::TEAR_OFF != 0) {
            self.touched.push(actor.index() as u32);
        }
    }

    /// Halves the rate of each actor whose sends have long carried no change, and restores that of each that changed.
    pub(super) fn back_off(&self, actors: &mut Actors, settings: &GraphSettings, clock: &Clock, outcomes: &[Outcome]) {
        for (&row, outcome) in self.offered.iter().zip(outcomes) {
            let Some(slot) = actors.find(self.table.handles[row as usize]) else { continue };
            let actor = &mut actors.details[slot];
            // Several connections report the same send, and only the first finds its rate still in force.
            let is_first_report = actor.cadence.rate == self.table.rates[row as usize];
            let is_idle = clock.now_s - actor.changed_at_s >= settings.back_off_after_s.into();
            if outcome.delivery == Delivery::UNCHANGED && is_idle && is_first_report {
                let rate_hz = (f64::from(actor.cadence.rate) / TICKS_PER_S).min(clock.frame_s.recip());
                actors.set_back_off(slot, Some((rate_hz as f32 / 2.0).max(settings.back_off_rate_hz)), clock);
            } else if outcome.delivery == Delivery::SENT {
                actors.recover(slot, clock);
            }
        }
    }
}

impl Actors {
    /// Notes that the actor has changed, which ends any backing off.
    pub(super) fn recover(&mut self, slot: usize, clock: &Clock) {
        self.details[slot].changed_at_s = clock.now_s;
        self.set_back_off(slot, None, clock);
    }

    fn set_back_off(&mut self, slot: usize, rate_hz: Option<f32>, clock: &Clock) {
        if std::mem::replace(&mut self.details[slot].backed_off_hz, rate_hz) != rate_hz {
            self.retune(slot, clock.ticks());
            self.edit(slot);
        }
    }
}
