//! Reads the cause of one decision out of the gather that has just made it.

use super::records::Reason;
use super::wording::{counted, duration, length, number};
use crate::Handle;
use crate::clock::TICKS_PER_S;
use crate::replication::actors::actor::{Activity, Life};
use crate::replication::connection::Connection;
use crate::replication::connection::filter::{Exclusion, Relevance};
use crate::replication::connection::prediction::error::{NOT_DUE, PredictionError, TurnGains};
use crate::replication::connection::prediction::view_cone::ErrorScale;
use crate::replication::connection::scratch::Scratch;
use crate::replication::connection::table::row_state::flag;
use crate::replication::frame::FrameContext;
use crate::replication::records::{Gathered, Traits};
use crate::stream::Streaming;

/// A gather that has ended and has not been reported.
pub(super) struct Evidence<'a> {
    pub(super) frame: &'a FrameContext,
    pub(super) connection: &'a Connection,
    pub(super) scratch: &'a Scratch,
    pub(super) gathered: &'a Gathered,
    pub(super) is_array_full: bool,
    pub(super) has_left: bool,
}

impl Evidence<'_> {
    /// The reason, and sentences of which the first follows "Sent:" or "Not sent:". `index` is in the list of sends.
    pub(super) fn cause(&self, actor: Handle, index: Option<usize>) -> (Reason, String) {
        let (actors, table) = (&self.frame.actors, self.connection.table());
        let Some(slot) = actors.find(actor) else { return (Reason::REMOVED, "it was removed from the graph.".into()) };
        let row = table.find(slot).filter(|&row| table.handle(row) == actor && table.has(row, flag::LIVE));
        let held_row = row.filter(|&row| table.has(row, flag::HELD));
        let relevance = self.connection.filter().relevance(
            actors,
            slot,
            &self.connection.filter().pairing(actor),
            held_row.is_some(),
        );

        let spawned_row = held_row.filter(|&row| table.state(row).is_spawned());
        let (reason, mut text) = match (index, spawned_row) {
            (Some(index), _) => {
                let cause = spawned_row.map_or_else(|| self.entering(slot, relevance), |row| self.due(row));
                (Reason::SENT, format!("{cause}. It was number {} of {} in the list.", index + 1, self.gathered.sends))
            }
            (None, Some(row)) if !table.has(row, flag::LINGERING) => self.held_back(row),
            (None, _) => self.as_record(slot, row, relevance).unwrap_or_else(|| {
                self.absent(slot, row, relevance, row.is_some_and(|row| table.has(row, flag::LINGERING)))
            }),
        };
        if let Some(row) = held_row.filter(|&row| table.has(row, flag::STREAMED) && table.has(row, flag::PREDICTED)) {
            text += &format!(" By the stream, {}.", self.describe_error(&self.prediction_error(row)));
        }
        if self.has_left {
            text += " It left the client in this frame.";
        }
        if actors.changes().list().iter().any(|change| change.slot as usize == slot && change.is_edited) {
            text += " The game changed it during this frame, and that counts from the next.";
        }
        (reason, text)
    }

    /// The cause, if it lies in the actor's being a record.
    fn as_record(&self, slot: usize, row: Option<usize>, relevance: Relevance) -> Option<(Reason, String)> {
        let (actor, state) = (self.frame.actors.get(slot), row.map(|row| self.connection.table().state(row)));
        let (state, is_actorless) = (state.unwrap_or_default(), actor.has_trait(Traits::ACTORLESS));
        let is_in_range = match relevance {
            Relevance::Within { cull_cm } => {
                self.connection.culling_distance_cm(&self.frame.actors, slot) < cull_cm.into()
            }
            relevance => relevance == Relevance::Anywhere,
        };
        let (reason, cause) = match () {
            () if is_actorless && matches!(actor.life(), Life::DeadRecord { .. }) => {
                (Reason::NOT_REPLICATING, "it is a record that has died.")
            }
            () if is_actorless && self.connection.stream().mode() == Streaming::OFF => {
                (Reason::NOT_RELEVANT, "it is a record, and this connection does not take the stream.")
            }
            () if state.matches(flag::HELD | flag::ACTORLESS, flag::LINGERING) => {
                (Reason::NOT_DUE, "it is a record with no actor, and the client has it.")
            }
            () if state.matches(flag::RECORD, flag::HELD) && is_in_range => (
                Reason::OVER_BUDGET,
                "it is a record that is waiting to enter, as the stream's room goes to those that are nearer or in view.",
            ),
            () => return None,
        };
        Some((reason, cause.into()))
    }

    fn distance_cm(&self, slot: usize) -> f64 {
        self.connection.viewers().distance_cm(self.frame.actors.motion().position_cm(slot))
    }

    fn entering(&self, slot: usize, relevance: Relevance) -> String {
        match relevance {
            Relevance::Within { cull_cm } if self.distance_cm(slot) >= cull_cm.into() => {
                format!("it is new to the client, at {} and in view of a scope", length(self.distance_cm(slot)))
            }
            Relevance::Within { cull_cm } => {
                let (distance, cull) = (length(self.distance_cm(slot)), length(cull_cm.into()));
                format!(
                    "it is new to the client, at {distance} from the nearest viewer and within its cull distance of {cull}"
                )
            }
            Relevance::WithParent { .. } => "it is new to the client, and comes with its parent".into(),
            _ => "it is new to the client, and relevant at any distance".into(),
        }
    }

    /// Why the client does not have the actor, or is about to lose it.
    fn absent(&self, slot: usize, row: Option<usize>, relevance: Relevance, is_lingering: bool) -> (Reason, String) {
        let (actors, table) = (&self.frame.actors, self.connection.table());
        let (reason, cause) = match (relevance, row) {
            (Relevance::Nowhere(exclusion), _) => self.excluded(slot, exclusion),
            (Relevance::Within { .. }, _) if self.connection.viewers().states().is_empty() => {
                (Reason::OUT_OF_RANGE, "the connection has no viewer, so nothing is in range".into())
            }
            (Relevance::Within { cull_cm }, _)
                if self.connection.culling_distance_cm(actors, slot) >= cull_cm.into() =>
            {
                let distance_cm = self.distance_cm(slot);
                let [distance, excess, cull] =
                    [distance_cm, distance_cm - f64::from(cull_cm), cull_cm.into()].map(length);
                let cause = format!(
                    "it is out of range by {excess}: {distance} from the nearest viewer, with a cull distance of {cull}"
                );
                (Reason::OUT_OF_RANGE, cause)
            }
            (Relevance::WithParent { slot }, _) if !table.has_spawned(actors.occupant(slot)) => {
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

    fn excluded(&self, slot: usize, exclusion: Exclusion) -> (Reason, String) {
        let actor = self.frame.actors.get(slot);
        let (level, group) = (actor.placement().level, actor.placement().group);
        let (reason, cause) = match exclusion {
            Exclusion::Level => {
                return (Reason::LEVEL_NOT_LOADED, format!("the client has not loaded its level, number {level}"));
            }
            Exclusion::Group => {
                return (
                    Reason::NOT_RELEVANT,
                    format!("it is only for group {group}, and this connection is not in it"),
                );
            }
            Exclusion::NeverFlushed => {
                (Reason::DORMANT, "it has been dormant since its level began, and was never flushed")
            }
            Exclusion::NotReplicating if actor.activity() == Activity::TornOff => {
                (Reason::NOT_REPLICATING, "it was torn off")
            }
            Exclusion::NotReplicating => (Reason::NOT_REPLICATING, "it has stopped replicating"),
            Exclusion::Hidden => (Reason::NOT_RELEVANT, "the game has hidden it from this connection"),
            Exclusion::Owner if actor.placement().target == Handle::NULL => {
                (Reason::NOT_RELEVANT, "it is only for its owner, and has none")
            }
            Exclusion::Owner => (Reason::NOT_RELEVANT, "it is only for its owner, which is another connection"),
            Exclusion::Orphan => (Reason::NOT_RELEVANT, "it goes with its parent, which was removed"),
        };
        (reason, cause.into())
    }

    /// Why an actor that the client has is not in the list.
    fn held_back(&self, row: usize) -> (Reason, String) {
        let has = |flags: u32| self.connection.table().has(row, flags);
        let (reason, cause) = if has(flag::PAUSED) {
            (Reason::NOT_REPLICATING, "it has stopped replicating".into())
        } else if has(flag::PENDING) || self.scratch.due.contains(row) {
            (
                Reason::OVER_BUDGET,
                format!("it is over budget, as {}. It stays due because {}", self.shortage(row), self.due(row)),
            )
        } else if has(flag::DORMANT) {
            (Reason::DORMANT, "it is dormant, and the client is up to date until the next flush".into())
        } else if has(flag::DEPENDENT) {
            (Reason::NOT_DUE, "it is sent with its parent, which was not sent".into())
        } else if has(flag::STREAMED) {
            let rate = self.rate(row);
            (Reason::NOT_DUE, format!("nothing has marked it, and as its movement goes by the stream, {rate}"))
        } else if has(flag::PREDICTED) {
            let gap = duration((f64::from(self.frame.settings.adaptive.max_gap_s) * TICKS_PER_S) as u32);
            (
                Reason::WITHIN_ERROR,
                format!("{}. It is sent at least every {gap}", self.describe_error(&self.prediction_error(row))),
            )
        } else {
            let wait_ticks = self.connection.table().cadence(row).ticks_until_due(self.frame.clock.ticks());
            (Reason::NOT_DUE, format!("it is not due for another {}, as {}", duration(wait_ticks), self.rate(row)))
        };
        let age = duration(self.frame.clock.ticks().wrapping_sub(self.connection.table().columns().sent_at_ticks[row]));
        (reason, format!("{cause}. The client has it, and it was last sent {age} ago."))
    }

    /// What made a held row due.
    fn due(&self, row: usize) -> String {
        let has = |flags: u32| self.connection.table().has(row, flags);
        match () {
            () if has(flag::TEAR_OFF) => "it was torn off, and this is its last update".into(),
            () if has(flag::FORCED) => "the game forced an update".into(),
            () if has(flag::DORMANT) => "it is dormant, and the client is not yet up to date".into(),
            () if has(flag::DEPENDENT) => "it goes with its parent".into(),
            () if has(flag::MARKED) => "the game marked a change".into(),
            () if has(flag::STREAMED) && has(flag::PENDING) => self.rate(row),
            () if has(flag::PREDICTED) => self.due_by_prediction(row),
            () => self.rate(row),
        }
    }

    fn due_by_prediction(&self, row: usize) -> String {
        let (table, settings, error) =
            (self.connection.table(), &self.frame.settings.adaptive, self.prediction_error(row));
        let is_repeat_due = table.is_repeat_due(row, self.frame.clock.ticks());
        match () {
            () if table.has(row, flag::STREAMED) && is_repeat_due => "a change is repeated, in case it was lost".into(),
            () if table.has(row, flag::STREAMED) => "its class does not mark its changes, and it is near".into(),
            () if error.offset_errors >= 1.0 => self.describe_error(&error),
            () if error.turn_errors >= 1.0 => {
                let turn = number((error.turn_errors * settings.max_turn_degrees).into(), 0);
                format!("it has turned by {turn} degrees in view, and the limit is {}", settings.max_turn_degrees)
            }
            () if error.is_changed => {
                "it has teleported, or started or stopped attacking, falling or a state of the game's".into()
            }
            () if table.has(row, flag::PENDING) => "it has woken or resumed, or goes with its parent".into(),
            () if is_repeat_due => "a change is repeated, in case it was lost".into(),
            () if table.has(row, flag::UNMARKED) && !self.was_due_by_error(row) => {
                format!(
                    "its class does not mark its changes, so nearby it is sent at {} Hz at least",
                    settings.unmarked_rate_hz
                )
            }
            () => format!("it gets a refresh at least every {} s", settings.max_gap_s),
        }
    }

    fn prediction_error(&self, row: usize) -> PredictionError {
        let (settings, sent) = (&self.frame.settings, self.connection.prediction().last_sent(row));
        let body = &self.frame.actors.motion().bodies()[self.connection.table().slot(row)];
        let age_ticks = self.frame.clock.ticks().wrapping_sub(sent.at_ticks) as f32;
        let moving_ticks = age_ticks.min(self.connection.stream().horizon_ticks(settings));
        let scale = ErrorScale::at(body, &self.scratch.cones, &settings.adaptive);
        let is_streamed = self.connection.table().has(row, flag::STREAMED);
        PredictionError::of(
            body,
            &sent,
            moving_ticks,
            is_streamed,
            scale,
            &TurnGains::new(&self.connection.stream().adaptive_settings(settings)),
        )
    }

    /// Whether a predicted row was due because its error had passed the limit, or its prediction had grown too old.
    fn was_due_by_error(&self, row: usize) -> bool {
        self.scratch.errors[row] > NOT_DUE
    }

    fn describe_error(&self, error: &PredictionError) -> String {
        let settings = self.connection.stream().adaptive_settings(&self.frame.settings);
        let (limit_px, whereabouts) = match error.scale.is_in_view {
            true => (settings.max_error_px, "in or near the view"),
            false => (settings.max_offscreen_error_px.max(settings.max_error_px), "out of view"),
        };
        let error_px = number((error.offset_errors * limit_px).into(), 2);
        let limit_px = number(limit_px.into(), 2);
        let verdict = if error.offset_errors >= 1.0 { "past" } else { "within" };
        format!(
            "the client shows it {error_px} px out of place, {verdict} the limit of {limit_px} px for a zombie {whereabouts}"
        )
    }

    fn rate(&self, row: usize) -> String {
        let rate_hz = self.connection.table().cadence(row).rate_hz();
        let actor = self.frame.actors.get(self.connection.table().slot(row));
        match actor.is_backing_off() {
            _ if rate_hz * f64::from(self.connection.schedule().frame_ticks()) >= TICKS_PER_S => {
                "its rate is every frame".into()
            }
            true => format!("it has backed off to {} Hz, since its sends carry no change", number(rate_hz, 2)),
            false if self.connection.table().has(row, flag::OUT_OF_STEP) => {
                format!("its rate is {} Hz while it falls in step with the other connections", number(rate_hz, 2))
            }
            false => format!("its rate is {} Hz", number(rate_hz, 2)),
        }
    }

    /// Which limit kept a due row out of the list.
    fn shortage(&self, row: usize) -> String {
        let (table, settings) = (self.connection.table(), &self.frame.settings.graph);
        let allowance = &self.scratch.allowance;
        let after = allowance.left().minus(allowance.cost(table.state(row).send_kind()));
        let entered =
            self.connection.schedule().offered().iter().filter(|&&row| !table.state(row as usize).is_spawned()).count();
        let limit = match () {
            () if after.sends < 0 && self.is_array_full => "the host's array of sends is full".into(),
            () if after.sends < 0 => {
                format!("the limit of {} a frame is used up", counted(self.gathered.sends, "send"))
            }
            () if after.enters < 0 && self.gathered.waiting_leaves > 0 => {
                "the host has not taken all of the leaves".into()
            }
            () if !table.state(row).is_spawned()
                && table.spawned_count() + entered >= settings.max_channels as usize =>
            {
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
            () if table.has(row, flag::PARENT | flag::FOLLOWER) => "its whole family does not fit in this frame".into(),
            () => "there was no room for it".to_owned(),
        };
        format!("{limit}, with {} listed and {} waiting", self.gathered.sends, self.gathered.waiting_sends)
    }
}
