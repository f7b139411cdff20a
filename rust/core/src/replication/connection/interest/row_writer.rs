//! Creates, describes and blanks single rows, and keeps the columns beside the table in step.

use super::Interest;
use crate::Handle;
use crate::fixed_point::UNWRAPPED_CM;
use crate::replication::actors::actor::{Activity, Life};
use crate::replication::actors::drift::reach_cm;
use crate::replication::cadence::Cadence;
use crate::replication::connection::filter::{Filter, Pairing, Relevance};
use crate::replication::connection::prediction::Prediction;
use crate::replication::connection::stream_feed::StreamFeed;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::column::RowMove;
use crate::replication::connection::table::row_state::flag::*;
use crate::replication::connection::table::row_state::flag_if;
use crate::replication::connection::viewers::Viewers;
use crate::replication::frame::FrameContext;
use crate::replication::records::{Dormancy, Leave, LeaveReason, Relation, Route, Traits, TuningFields};
use crate::settings::Policy;
use crate::stream::Streaming;
use crate::stream::wire::departure::{Departure, Reason};

/// The parts of a connection that a row depends on, borrowed for one step.
pub(crate) struct RowWriter<'a> {
    pub(crate) frame: &'a FrameContext,
    pub(crate) filter: &'a Filter,
    pub(crate) viewers: &'a Viewers,
    pub(crate) interest: &'a mut Interest,
    pub(crate) table: &'a mut Table,
    pub(crate) prediction: &'a mut Prediction,
    pub(crate) stream: &'a mut StreamFeed,
}

impl RowWriter<'_> {
    /// The client has been sent an actor that it did not have.
    pub(crate) fn confirm_entered(&mut self, row: usize) {
        if !self.table.has(row, HELD) {
            self.stream.note_entered(self.table, row);
        }
        self.table.hold(row);
        self.touch_if_parent(row);
    }

    /// The client has been sent a torn-off actor's last update. It keeps its copy, and gets no leave.
    pub(crate) fn confirm_torn_off(&mut self, row: usize) {
        self.touch_if_parent(row);
        self.blank(row);
    }

    /// Takes a held row's actor and its record from the client.
    pub(super) fn leave(&mut self, row: usize, reason: LeaveReason) {
        if self.table.state(row).is_spawned() {
            self.interest.queue_leave(Leave { actor: self.table.handle(row), reason });
        }
        self.end_record(row, if reason == LeaveReason::REMOVED { Reason::Removed } else { Reason::OutOfRange });
        self.blank(row);
    }

    /// Takes a record's actor from the client, which keeps the record.
    pub(super) fn despawn(&mut self, row: usize) {
        self.interest.queue_leave(Leave { actor: self.table.handle(row), reason: LeaveReason::NOT_RELEVANT });
        self.table.hold_record(row, self.frame.clock.ticks());
    }

    /// The host has taken the row's actor from the client, and may have made another since.
    pub(super) fn lose_actor(&mut self, row: usize) {
        if self.table.state(row).matches(HELD | RECORD, 0) {
            self.table.hold_record(row, self.frame.clock.ticks());
        } else if self.table.has(row, HELD) {
            self.blank(row);
            self.refresh_row(row);
        }
    }

    /// Has the stream announce that a row has left, if it is a held record. A death outranks `reason`.
    fn end_record(&mut self, row: usize, reason: Reason) {
        if self.table.state(row).matches(HELD | RECORD, 0) {
            let actor = self.table.handle(row);
            self.stream
                .announce(Departure { actor, reason: self.frame.actors.changes().death_of(actor).unwrap_or(reason) });
        }
    }

    /// Whether the stream carries the movement of the actor in `slot`. The engine no longer moves such a zombie, so the
    /// stream must, whatever its policy, route or rate.
    fn is_streamed(&self, slot: usize) -> bool {
        let actor = self.frame.actors.get(slot);
        // A client that lacks a record's actor has nothing but the stream, even while the engine moves that actor.
        actor.has_trait(Traits::ZOMBIE)
            && (actor.has_trait(Traits::STREAMED) || matches!(actor.life(), Life::Record { .. }))
            && actor.activity() == Activity::Replicating
            && self.stream.mode() != Streaming::OFF
            && (self.frame.settings.stream.enabled || actor.life() != Life::OnlyActor)
    }

    fn is_record(&self, slot: usize) -> bool {
        matches!(self.frame.actors.get(slot).life(), Life::Record { .. }) && self.is_streamed(slot)
    }

    /// Whether it has no actor, and the stream cannot tell of it either.
    fn is_unsendable(&self, slot: usize) -> bool {
        self.frame.actors.get(slot).has_trait(Traits::ACTORLESS) && !self.is_record(slot)
    }

    /// Whether a row is within so many times its cull distance, by exact positions.
    pub(super) fn is_within(&self, row: usize, cull_scale: f64) -> bool {
        let Self { frame, viewers, table, .. } = self;
        let distance_cm = || {
            let position_cm = frame.actors.motion().position_cm(table.slot(row));
            viewers.culling_distance_cm(position_cm, table.has(row, ZOMBIE), table.has(row, HELD))
        };
        table.cull_cm(row) == f32::INFINITY || distance_cm() < f64::from(table.cull_cm(row)) * cull_scale
    }

    /// Whether the actor in `slot` is held, or could enter before anything is reindexed or edited.
    pub(super) fn needs_row(&self, slot: usize) -> bool {
        let actor = self.frame.actors.occupant(slot);
        actor != Handle::NULL
            && (self.table.find_held(actor).is_some() || {
                let pairing = self.filter.pairing(actor);
                self.could_enter(slot, &pairing, self.filter.relevance(&self.frame.actors, slot, &pairing, false))
            })
    }

    /// Brings a row up to date with its slot. No row moves.
    pub(super) fn refresh_row(&mut self, row: usize) {
        let (actors, slot) = (&self.frame.actors, self.table.slot(row));
        let actor = actors.occupant(slot);
        if self.table.handle(row) != actor {
            if self.table.has(row, HELD) {
                self.leave(row, LeaveReason::REMOVED)
            } else {
                self.blank(row)
            }
            if actor == Handle::NULL {
                return;
            }
            self.table.reassign(row, actor);
        }
        if self.is_unsendable(slot) || (self.table.has(row, RECORD) && !self.is_record(slot)) {
            self.end_record(row, Reason::Removed);
            if self.is_unsendable(slot) || !self.table.state(row).is_spawned() {
                self.blank(row);
            }
        }
        let (pairing, is_held) = (self.filter.pairing(actor), self.table.has(row, HELD));
        let relevance = self.filter.relevance(actors, slot, &pairing, is_held);
        if !is_held && !self.could_enter(slot, &pairing, relevance) {
            return self.blank(row);
        }

        let description = self.description(slot, &pairing, relevance);
        if description & ADAPTIVE != 0 {
            self.prediction.start(self.table.shape());
            self.table.allow_repeats();
        }
        if description & STREAMED != 0 {
            self.stream.start(self.table.shape());
        } else {
            self.stream.forget(self.table, row);
        }
        if description & RECORD != 0 {
            self.stream.expect_records(actor.tag(), self.table.shape());
            if self.table.state(row).matches(HELD, RECORD) {
                self.stream.withdraw_departure(actor);
            }
        }
        let cull_cm = match relevance {
            Relevance::Within { cull_cm } => cull_cm,
            Relevance::Anywhere => f32::INFINITY,
            Relevance::WithParent { slot } if self.table.has_spawned(actors.occupant(slot)) => f32::INFINITY,
            Relevance::WithParent { .. } | Relevance::Nowhere(_) => 0.0,
        };
        self.table.describe(row, description, cull_cm, &pairing.tuning.over(actors.get(slot).tuning()));
        self.refresh_cadence(row, slot, &pairing);
    }

    /// Gives each of `actors`, which are in order and have none yet, a row. `new_rows` is working space.
    pub(super) fn insert(&mut self, mut actors: &[Handle], new_rows: &mut Vec<u32>) {
        while let Some((row, moved)) = actors.first().and_then(|&actor| self.table.insert_nearby(actor)) {
            self.follow(&moved);
            self.refresh_row(row);
            actors = &actors[1..];
        }
        // If one actor finds no blank row nearby, the whole table must move, so the rest go in in the same pass.
        if !actors.is_empty() {
            let moved = self.table.insert(actors, new_rows);
            self.follow(&moved);
            new_rows.iter().for_each(|&row| self.refresh_row(row as usize));
        }
    }

    /// `kept` is working space.
    pub(super) fn compact(&mut self, kept: &mut Vec<u32>) {
        if let Some(moved) = self.table.compact(kept) {
            self.follow(&moved);
        }
    }

    #[inline(always)]
    fn follow(&mut self, moved: &RowMove<'_>) {
        self.prediction.follow(moved);
        self.stream.follow(moved);
    }

    fn blank(&mut self, row: usize) {
        self.stream.forget(self.table, row);
        self.table.blank(row);
    }

    /// Followers are relevant while their parent is held.
    fn touch_if_parent(&mut self, row: usize) {
        if self.table.has(row, PARENT) {
            self.interest.touch(self.table.slot(row));
        }
    }

    fn could_enter(&self, slot: usize, pairing: &Pairing, relevance: Relevance) -> bool {
        match relevance {
            _ if self.is_unsendable(slot) => false,
            Relevance::Nowhere(_) => false,
            Relevance::Anywhere => true,
            Relevance::WithParent { slot } => self.needs_row(slot),
            // The grid knows nothing of one connection's cull distance, so such a row is always kept.
            Relevance::Within { .. } if pairing.sets(TuningFields::CULL_DISTANCE) => true,
            Relevance::Within { cull_cm } => {
                self.viewers.reaches(self.frame.actors.motion().indexed_cm(slot), reach_cm(cull_cm))
            }
        }
    }

    /// The flags of a row that do not depend on its history.
    fn description(&self, slot: usize, pairing: &Pairing, relevance: Relevance) -> u32 {
        let (actors, settings) = (&self.frame.actors, &self.frame.settings);
        let actor = actors.get(slot);
        let is_actorless = actor.has_trait(Traits::ACTORLESS);
        let is_dormant = match actor.dormancy() {
            _ if is_actorless => false,
            Dormancy::AWAKE => false,
            Dormancy::PARTIAL => pairing.relation.contains(Relation::DORMANT),
            _ => true,
        };
        let is_follower = matches!(relevance, Relevance::WithParent { .. });
        let is_dependent = is_follower && actor.placement().route == Route::DEPENDENT;
        let is_far = matches!(relevance, Relevance::Within { cull_cm } if f64::from(cull_cm) * self.viewers.reach_scale() > UNWRAPPED_CM
            || !self.viewers.is_indexed_within(actors.motion().indexed_cm(slot), UNWRAPPED_CM + reach_cm(0.0)));
        let is_clocked = actor.activity() == Activity::Replicating && !is_dormant && !is_dependent && !is_actorless;
        let is_zombie = actor.has_trait(Traits::ZOMBIE);
        // A rate that the game set for this connection overrides the adaptive policy.
        let has_own_rate = pairing.sets(TuningFields::RATE) || actor.has_trait(Traits::SETTLED);
        let is_adaptive = is_zombie && is_clocked && settings.graph.policy == Policy::Adaptive && !has_own_rate;
        let is_streamed = self.is_streamed(slot);
        let needs_floor = (is_adaptive || is_streamed) && is_clocked && !actor.has_trait(Traits::MARKS_CHANGES);
        LIVE | flag_if(is_adaptive || is_streamed, ADAPTIVE)
            | flag_if(is_streamed, STREAMED)
            | flag_if(self.is_record(slot), RECORD)
            | flag_if(is_actorless, ACTORLESS)
            | flag_if(needs_floor, UNMARKED)
            | flag_if(is_dormant, DORMANT)
            | flag_if(actor.activity() == Activity::TornOff, TEAR_OFF)
            | flag_if(actor.activity() == Activity::Paused, PAUSED)
            | flag_if(is_zombie, ZOMBIE)
            | flag_if(is_clocked, CLOCKED)
            | flag_if(self.filter.focus().contains(&actors.occupant(slot)), FOCUS)
            | flag_if(is_far, FAR)
            | flag_if(!actor.children().is_empty(), PARENT)
            | flag_if(is_follower, FOLLOWER)
            | flag_if(is_dependent, DEPENDENT)
    }

    #[inline]
    fn refresh_cadence(&mut self, row: usize, slot: usize, pairing: &Pairing) {
        let (state, settings, actor) = (self.table.state(row), &self.frame.settings, self.frame.actors.get(slot));
        if state.has(STREAMED) && actor.has_trait(Traits::STREAMED) && !pairing.sets(TuningFields::RATE) {
            // The stream carries its movement, so its actor needs only a minimum rate, for changes that the game does
            // not signal.
            let unmarked_hz = if state.has(UNMARKED) { settings.adaptive.max_gap_s.recip() } else { 0.0 };
            let floor = Cadence::staggered(slot, settings.stream.floor_rate_hz.max(unmarked_hz));
            return self.table.set_cadence(row, floor, true);
        }
        if actor.has_trait(Traits::SETTLED) && !pairing.sets(TuningFields::RATE) {
            let is_marked = actor.has_trait(Traits::MARKS_CHANGES);
            let rate_hz = if is_marked { settings.corpses.marked_rate_hz } else { settings.corpses.rate_hz };
            return self.table.set_cadence(row, Cadence::staggered(slot, rate_hz), true);
        }
        let shared = pairing.shared_cadence(&self.frame.actors, slot);
        let cadence = match state.matches(HELD | CLOCKED, 0) {
            true => self.table.cadence(row).converging_to(shared, self.frame.clock.ticks()),
            false => shared,
        };
        self.table.set_cadence(row, cadence, cadence == shared);
    }
}
