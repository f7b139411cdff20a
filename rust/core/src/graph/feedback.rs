//! Records what the host really sent.

use super::actors::Actors;
use super::clock::{Clock, TICKS_PER_S};
use super::connection::Connection;
use super::position::{pose, steps_per_tick};
use super::relevance::{World, shared_cadence};
use super::table::state;
use super::{Delivery, Outcome};
use crate::settings::GraphSettings;

const SECOND_REPEAT_TICKS: u32 = TICKS_PER_S as u32 / 4;
/// A send needs no more than the usual bookkeeping if `HELD` is the only one of these that its row has.
const UNUSUAL: u32 = state::HELD | state::DORMANT | state::TEAR_OFF | state::OUT_OF_STEP;

impl Connection {
    /// Takes outcomes that have been checked, one for each of the first offered sends.
    pub(super) fn record(&mut self, world: World<'_>, outcomes: &[Outcome]) {
        let offered = std::mem::take(&mut self.offered);
        let sent = offered.iter().zip(outcomes).filter(|(_, outcome)| outcome.delivery != Delivery::DROPPED);
        self.budget.charge(sent.map(|(&row, outcome)| (self.table.states[row as usize], outcome.bytes)));
        let mut rest = offered.iter().zip(outcomes);
        while let Some((row, row_state, delivery)) = self.record_plain(world.now_ticks, &mut rest) {
            if row_state & state::ADAPTIVE != 0 {
                self.record_zombie(world, row);
            }
            if row_state & UNUSUAL != state::HELD {
                self.record_unusual(world, row, delivery);
            }
        }
        self.offered = offered;
        self.offered.clear();
    }

    /// Does what every send needs, up to and including the first that needs more. Gives that one's row and old state.
    #[inline(always)]
    fn record_plain<'a>(
        &mut self,
        now_ticks: u32,
        sends: &mut impl Iterator<Item = (&'a u32, &'a Outcome)>,
    ) -> Option<(usize, u32, Delivery)> {
        let states = &mut self.table.states[..];
        let sent_at_ticks = &mut self.table.sent_at_ticks[..states.len()];
        for (&row, outcome) in sends.filter(|(_, outcome)| outcome.delivery != Delivery::DROPPED) {
            let (row, row_state) = (row as usize, states[row as usize]);
            states[row] = row_state & !(state::PENDING | state::FORCED);
            sent_at_ticks[row] = now_ticks;
            if row_state & (UNUSUAL | state::ADAPTIVE) != state::HELD {
                return Some((row, row_state, outcome.delivery));
            }
        }
        None
    }

    fn record_zombie(&mut self, world: World<'_>, row: usize) {
        let (slot, table) = (self.table.slot(row), &mut self.table);
        let body = &world.actors.bodies[slot];
        let is_streamed = table.has(row, state::STREAMED);
        let velocity = world.actors.velocities_cm_s[slot].map(steps_per_tick);
        // After one of these the zombie may do nothing that would bring another send, and so repair a lost one.
        let is_abrupt = !is_streamed && table.has(row, state::PREDICTED) && {
            let was_moving = table.predictions.steps_per_tick.iter().any(|column| column[row] != 0.0);
            (table.predictions.poses[row] ^ body.pose()) & (pose::FALLING | pose::TELEPORTS) != 0
                || (velocity == [0.0; 3] && was_moving)
        };
        // The engine resends what was lost only once it has learnt of the loss, and only with a later send.
        let wait_ticks = (f64::from(self.link.round_trip_s) * TICKS_PER_S) as u32 + self.frame_ticks.min(1 << 16) / 2;
        let repeat_at_ticks = &mut table.predictions.repeat_at_ticks[row];
        let mut row_state = table.states[row];
        if row_state & state::MARKED != 0 || is_abrupt {
            *repeat_at_ticks = world.now_ticks.wrapping_add(wait_ticks.max(1));
            // Its next send may be a long way off, so it gets a second chance.
            row_state |= state::REPEATING | if is_streamed || is_abrupt { state::REPEATING_TWICE } else { 0 };
        } else if world.now_ticks.wrapping_sub(*repeat_at_ticks) as i32 >= 0 {
            *repeat_at_ticks = world.now_ticks.wrapping_add(wait_ticks + SECOND_REPEAT_TICKS);
            row_state &=
                if row_state & state::REPEATING_TWICE != 0 { !state::REPEATING_TWICE } else { !state::REPEATING };
        }
        if is_streamed {
            table.states[row] = row_state & !state::MARKED;
        } else {
            table.states[row] = row_state & !(state::MARKED | state::CLOCKED | state::OWED);
            table.predict(row, body, velocity, world.now_ticks);
        }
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
