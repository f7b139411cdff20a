//! Reads the cause of one decision out of the gather that has just made it.

use super::Reason;
use super::wording::{counted, duration, length, number};
use crate::Handle;
use crate::graph::Gathered;
use crate::graph::actors::Life;
use crate::graph::clock::TICKS_PER_S;
use crate::graph::connection::Connection;
use crate::graph::foresight::{Deviation, Scrutiny};
use crate::graph::gather::Workspace;
use crate::graph::relevance::{Bar, Range, World};
use crate::graph::table::state;

/// A gather that has ended and has not been reported.
pub(super) struct Evidence<'a> {
    pub(super) world: World<'a>,
    pub(super) connection: &'a Connection,
    pub(super) workspace: &'a Workspace,
    pub(super) gathered: &'a Gathered,
    pub(super) is_array_full: bool,
    pub(super) has_left: bool,
}

impl Evidence<'_> {
    /// The reason, and sentences of which the first follows "Sent:" or "Not sent:". `place` is in the list of sends.
    pub(super) fn cause(&self, actor: Handle, place: Option<usize>) -> (Reason, String) {
        let (actors, table) = (self.world.actors, &self.connection.table);
        let Some(slot) = actors.find(actor) else { return (Reason::REMOVED, "it was removed from the graph.".into()) };
        let row = table.find(slot).filter(|&row| table.handles[row] == actor && table.has(row, state::LIVE));
        let held_row = row.filter(|&row| table.has(row, state::HELD));
        let range = self.connection.range(actors, slot, &self.connection.pairing(actor), held_row.is_some());

        let (reason, mut text) = match (place, held_row) {
            (Some(place), _) => {
                let cause = held_row.map_or_else(|| self.entering(slot, range), |row| self.due(row));
                (Reason::SENT, format!("{cause}. It was number {} of {} in the list.", place + 1, self.gathered.sends))
            }
            (None, Some(row)) if !table.has(row, state::LINGERING) => self.held_back(row),
            (None, _) => self.absent(slot, row, range, held_row.is_some()),
        };
        if let Some(row) = held_row.filter(|&row| table.has(row, state::STREAMED) && table.has(row, state::PREDICTED)) {
            text += &format!(" By the stream, {}.", self.error(&self.deviation(row)));
        }
        if self.has_left {
            text += " It left the client in this frame.";
        }
        if actors.changes.list().iter().any(|change| change.slot as usize == slot && change.is_edited) {
            text += " The game changed it during this frame, and that counts from the next.";
        }
        (reason, text)
    }

    fn distance_cm(&self, slot: usize) -> f64 {
        self.connection.sight.distance_cm(self.world.actors.position_cm(slot))
    }

    fn entering(&self, slot: usize, range: Range) -> String {
        match range {
            Range::Within { cull_cm } => {
                let (distance, cull) = (length(self.distance_cm(slot)), length(cull_cm.into()));
                format!(
                    "it is new to the client, at {distance} from the nearest viewer and within its cull distance of {cull}"
                )
            }
            Range::WithParent { .. } => "it is new to the client, and comes with its parent".into(),
            _ => "it is new to the client, and relevant at any distance".into(),
        }
    }

    /// Why the client does not have the actor, or is about to lose it.
    fn absent(&self, slot: usize, row: Option<usize>, range: Range, is_lingering: bool) -> (Reason, String) {
        let (actors, table) = (self.world.actors, &self.connection.table);
        let (reason, cause) = match (range, row) {
            (Range::Nowhere(bar), _) => self.barred(slot, bar),
            (Range::Within { .. }, _) if self.connection.sight.eyes.is_empty() => {
                (Reason::OUT_OF_RANGE, "the connection has no viewer, so nothing is in range".into())
            }
            (Range::Within { cull_cm }, _) if self.distance_cm(slot) >= cull_cm.into() => {
                let distance_cm = self.distance_cm(slot);
                let [distance, excess, cull] =
                    [distance_cm, distance_cm - f64::from(cull_cm), cull_cm.into()].map(length);
                let cause = format!(
                    "it is out of range by {excess}: {distance} from the nearest viewer, with a cull distance of {cull}"
                );
                (Reason::OUT_OF_RANGE, cause)
            }
            (Range::WithParent { slot }, _) if table.find_held(actors.occupant(slot)).is_none() => {
                (Reason::NOT_RELEVANT, "it goes with its parent, which the client does not have".into())
            }
            (_, Some(row)) if !is_lingering => {
                (Reason::OVER_BUDGET, format!("it is waiting to enter, as {}", self.shortage(row)))
            }
            _ => (Reason::NOT_RELEVANT, "it was not relevant when the frame began".into()),
        };
        let note = if is_lingering { " The client keeps its copy until it has lingered long enough." } else { "" };
        (reason, format!("{cause}.{note}"))
    }

    fn barred(&self, slot: usize, bar: Bar) -> (Reason, String) {
        let actor = &self.world.actors.details[slot];
        let (level, group) = (actor.placement.level, actor.placement.group);
        let (reason, cause) = match bar {
            Bar::Level => {
                return (Reason::LEVEL_NOT_LOADED, format!("the client has not loaded its level, number {level}"));
            }
            Bar::Group => {
                return (
                    Reason::NOT_RELEVANT,
                    format!("it is only for group {group}, and this connection is not in it"),
                );
            }
            Bar::NeverFlushed => (Reason::DORMANT, "it has been dormant since its level began, and was never flushed"),
            Bar::NotReplicating if actor.life == Life::TornOff => (Reason::NOT_REPLICATING, "it was torn off"),
            Bar::NotReplicating => (Reason::NOT_REPLICATING, "it has stopped replicating"),
            Bar::Hidden => (Reason::NOT_RELEVANT, "the game has hidden it from this connection"),
            Bar::Owner if actor.placement.target == Handle::NULL => {
                (Reason::NOT_RELEVANT, "it is only for its owner, and has none")
            }
            Bar::Owner => (Reason::NOT_RELEVANT, "it is only for its owner, which is another connection"),
            Bar::Orphan => (Reason::NOT_RELEVANT, "it goes with its parent, which was removed"),
        };
        (reason, cause.into())
    }

    /// Why an actor that the client has is not in the list.
    fn held_back(&self, row: usize) -> (Reason, String) {
        let has = |bits: u32| self.connection.table.has(row, bits);
        let (reason, cause) = if has(state::PAUSED) {
            (Reason::NOT_REPLICATING, "it has stopped replicating".into())
        } else if has(state::PENDING) || self.workspace.was_due(row) {
            (
                Reason::OVER_BUDGET,
                format!("it is over budget, as {}. It stays due because {}", self.shortage(row), self.due(row)),
            )
        } else if has(state::DORMANT) {
            (Reason::DORMANT, "it is dormant, and the client is up to date until the next flush".into())
        } else if has(state::DEPENDENT) {
            (Reason::NOT_DUE, "it is sent with its parent, which was not sent".into())
        } else if has(state::STREAMED) {
            let rate = self.rate(row);
            (Reason::NOT_DUE, format!("nothing has marked it, and as its movement goes by the stream, {rate}"))
        } else if has(state::PREDICTED) {
            let gap = duration((f64::from(self.world.settings.adaptive.max_gap_s) * TICKS_PER_S) as u32);
            (Reason::WITHIN_ERROR, format!("{}. It is sent at least every {gap}", self.error(&self.deviation(row))))
        } else {
            let wait_ticks = self.connection.table.cadence(row).ticks_until_due(self.world.now_ticks);
            (Reason::NOT_DUE, format!("it is not due for another {}, as {}", duration(wait_ticks), self.rate(row)))
        };
        let age = duration(self.world.now_ticks.wrapping_sub(self.connection.table.sent_at_ticks[row]));
        (reason, format!("{cause}. The client has it, and it was last sent {age} ago."))
    }

    /// What made a held row due.
    fn due(&self, row: usize) -> String {
        let has = |bits: u32| self.connection.table.has(row, bits);
        match () {
            () if has(state::TEAR_OFF) => "it was torn off, and this is its last update".into(),
            () if has(state::FORCED) => "the game forced an update".into(),
            () if has(state::DORMANT) => "it is dormant, and the client is not yet up to date".into(),
            () if has(state::DEPENDENT) => "it goes with its parent".into(),
            () if has(state::MARKED) => "the game marked a change".into(),
            () if has(state::STREAMED) && has(state::PENDING) => self.rate(row),
            () if has(state::PREDICTED) => self.due_by_prediction(row),
            () => self.rate(row),
        }
    }

    fn due_by_prediction(&self, row: usize) -> String {
        let (table, settings, deviation) = (&self.connection.table, &self.world.settings.adaptive, self.deviation(row));
        let is_repeat_due = self.world.now_ticks.wrapping_sub(table.predictions.repeat_at_ticks[row]) as i32 >= 0;
        match () {
            () if table.has(row, state::STREAMED) && table.has(row, state::REPEATING) && is_repeat_due => {
                "a change is repeated, in case it was lost".into()
            }
            () if table.has(row, state::STREAMED) => "its class does not mark its changes, and it is near".into(),
            () if deviation.offset_errors >= 1.0 => self.error(&deviation),
            () if deviation.turn_errors >= 1.0 => {
                let turn = number((deviation.turn_errors * settings.max_turn_degrees).into(), 0);
                format!("it has turned by {turn} degrees in view, and the limit is {}", settings.max_turn_degrees)
            }
            () if deviation.is_changed => {
                "it has teleported, or started or stopped attacking, falling or a state of the game's".into()
            }
            () if table.has(row, state::PENDING) => "it has woken or resumed, or goes with its parent".into(),
            () if table.has(row, state::REPEATING) && is_repeat_due => {
                "a change is repeated, in case it was lost".into()
            }
            () if table.has(row, state::UNMARKED) && !self.workspace.was_foreseen(row) => {
                format!(
                    "its class does not mark its changes, so nearby it is sent at {} Hz at least",
                    settings.unmarked_rate_hz
                )
            }
            () => format!("it gets a refresh at least every {} s", settings.max_gap_s),
        }
    }

    fn deviation(&self, row: usize) -> Deviation {
        let (table, settings) = (&self.connection.table, &self.world.settings.adaptive);
        let body = &self.world.actors.bodies[table.slot(row)];
        let age_ticks = self.world.now_ticks.wrapping_sub(table.predictions.made_at_ticks[row]);
        let scrutiny = Scrutiny::of(body, self.workspace.lenses(), settings);
        Deviation::of(
            &table.predictions,
            row,
            body,
            scrutiny,
            (age_ticks as f32).min(self.connection.coast_ticks(self.world)),
            settings,
        )
    }

    fn error(&self, deviation: &Deviation) -> String {
        let settings = &self.world.settings.adaptive;
        let (limit_px, place) = match deviation.scrutiny.is_in_view {
            true => (settings.max_error_px, "in or near the view"),
            false => (settings.max_offscreen_error_px.max(settings.max_error_px), "out of view"),
        };
        let error_px = number((deviation.offset_errors * limit_px).into(), 2);
        let verdict = if deviation.offset_errors >= 1.0 { "past" } else { "within" };
        format!(
            "the client shows it {error_px} px out of place, {verdict} the limit of {limit_px} px for a zombie {place}"
        )
    }

    fn rate(&self, row: usize) -> String {
        let rate_hz = f64::from(self.connection.table.rates[row]) / TICKS_PER_S;
        let actor = &self.world.actors.details[self.connection.table.slot(row)];
        match actor.backed_off_hz {
            _ if rate_hz * f64::from(self.connection.frame_ticks) >= TICKS_PER_S => "its rate is every frame".into(),
            Some(_) => format!("it has backed off to {} Hz, since its sends carry no change", number(rate_hz, 2)),
            None if self.connection.table.has(row, state::OUT_OF_STEP) => {
                format!("its rate is {} Hz while it falls in step with the other connections", number(rate_hz, 2))
            }
            None => format!("its rate is {} Hz", number(rate_hz, 2)),
        }
    }

    /// Which limit kept a due row out of the list.
    fn shortage(&self, row: usize) -> String {
        let (table, settings) = (&self.connection.table, &self.world.settings.graph);
        let allowance = self.workspace.allowance();
        let after = allowance.left.minus(allowance.cost(table.states[row]));
        let entered = self.connection.offered.iter().filter(|&&row| !table.has(row as usize, state::HELD)).count();
        let limit = match () {
            () if after.sends < 0 && self.is_array_full => "the host's array of sends is full".into(),
            () if after.sends < 0 => {
                format!("the limit of {} a frame is used up", counted(self.gathered.sends, "send"))
            }
            () if after.enters < 0 && self.gathered.waiting_leaves > 0 => {
                "the host has not taken all of the leaves".into()
            }
            () if !table.has(row, state::HELD) && table.held_count + entered >= settings.max_channels as usize => {
                format!("nearer actors hold all {} (graph.max_channels)", counted(settings.max_channels, "channel"))
            }
            () if after.enters < 0 => format!("the limit of {} a frame is used up", counted(entered as u32, "enter")),
            () if after.zombie_enters < 0 => {
                format!(
                    "only {} may enter in a frame (graph.zombie_enters_per_frame)",
                    counted(settings.zombie_enters_per_frame, "zombie")
                )
            }
            () if after.zombie_bytes < 0 => {
                format!(
                    "the zombies' share of the link, {} in this frame, is used up",
                    counted(self.gathered.allowed_zombie_bytes, "byte")
                )
            }
            () if after.bytes < 0 => {
                format!("this frame's budget of {} is used up", counted(self.gathered.allowed_bytes, "byte"))
            }
            () if table.has(row, state::PARENT | state::FOLLOWER) => {
                "its whole family does not fit in this frame".into()
            }
            () => "there was no room for it".to_owned(),
        };
        format!("{limit}, with {} listed and {} waiting", self.gathered.sends, self.gathered.waiting_sends)
    }
}
