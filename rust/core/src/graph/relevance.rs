//! The routes: whether an actor can be relevant to a connection, and what its row then says.

use super::actors::{Actors, Life, reach_cm};
use super::clock::{Cadence, Clock};
use super::connection::{Connection, Pairing};
use super::position::UNWRAPPED_CM;
use super::table::state;
use super::{Dormancy, Leave, LeaveReason, Relation, Route, Traits, Tuning, TuningFields};
use crate::Handle;
use crate::settings::{Policy, Settings};

/// What a connection needs from the rest of the graph.
#[derive(Clone, Copy)]
pub(super) struct World<'a> {
    pub(super) actors: &'a Actors,
    pub(super) settings: &'a Settings,
    pub(super) now_ticks: u32,
    pub(super) clock: &'a Clock,
}

impl<'a> World<'a> {
    pub(super) fn new(actors: &'a Actors, settings: &'a Settings, clock: &'a Clock) -> Self {
        Self { actors, settings, now_ticks: clock.ticks(), clock }
    }
}

/// From where a connection is to have an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Range {
    Nowhere(Bar),
    Within { cull_cm: f32 },
    Anywhere,
    WithParent { slot: usize },
}

/// What keeps an actor from a connection at any distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Bar {
    Level,
    NeverFlushed,
    NotReplicating,
    Hidden,
    Owner,
    Group,
    Orphan,
}

impl Connection {
    pub(super) fn tuning(&self, actors: &Actors, slot: usize) -> Tuning {
        self.pairing(actors.occupant(slot)).tuning.over(&actors.details[slot].tuning)
    }

    pub(super) fn range(&self, actors: &Actors, slot: usize, pairing: &Pairing, is_held: bool) -> Range {
        let actor = &actors.details[slot];
        let placement = &actor.placement;
        let anywhere_if = |condition: bool, bar: Bar| if condition { Range::Anywhere } else { Range::Nowhere(bar) };
        if !self.has_level(placement.level) {
            return Range::Nowhere(Bar::Level);
        }
        if actor.dormancy == Dormancy::INITIAL && !is_held {
            return Range::Nowhere(Bar::NeverFlushed);
        }
        if actor.life != Life::Replicating {
            return anywhere_if(is_held, Bar::NotReplicating);
        }
        if self.focus.contains(&actors.occupant(slot)) {
            return Range::Anywhere;
        }
        if pairing.relation.contains(Relation::HIDDEN) || pairing.relation.contains(Relation::SHOWN) {
            return anywhere_if(!pairing.relation.contains(Relation::HIDDEN), Bar::Hidden);
        }
        let is_member = || self.groups.binary_search(&placement.group).is_ok();
        match placement.route {
            Route::ALWAYS => Range::Anywhere,
            Route::OWNED => anywhere_if(placement.target == self.handle, Bar::Owner),
            Route::GROUP => anywhere_if(is_member(), Bar::Group),
            Route::GROUP_OR_SPATIAL if is_member() => Range::Anywhere,
            Route::DEPENDENT | Route::ATTACHED => {
                actors.parent_slot(slot).map_or(Range::Nowhere(Bar::Orphan), |slot| Range::WithParent { slot })
            }
            _ => {
                let cull_cm = pairing.tuning.over(&actor.tuning).cull_cm();
                cull_cm.map_or(Range::Anywhere, |cull_cm| Range::Within { cull_cm })
            }
        }
    }

    /// Whether the actor in `slot` is held, or could enter before an anchor moves or something is edited.
    pub(super) fn needs_row(&self, actors: &Actors, slot: usize) -> bool {
        let actor = actors.occupant(slot);
        actor != Handle::NULL
            && (self.table.find_held(actor).is_some() || {
                let pairing = self.pairing(actor);
                self.could_enter(actors, slot, &pairing, self.range(actors, slot, &pairing, false))
            })
    }

    fn could_enter(&self, actors: &Actors, slot: usize, pairing: &Pairing, range: Range) -> bool {
        match range {
            Range::Nowhere(_) => false,
            Range::Anywhere => true,
            Range::WithParent { slot } => self.needs_row(actors, slot),
            // The grid knows nothing of one connection's cull distance, so such a row is always kept.
            Range::Within { .. } if pairing.tuning.fields.contains(TuningFields::CULL_DISTANCE) => true,
            Range::Within { cull_cm } => self.sight.reaches(actors.anchors[slot].position_cm, reach_cm(cull_cm)),
        }
    }

    /// Brings a row up to date with its slot. No row moves.
    pub(super) fn rewrite(&mut self, world: World<'_>, row: usize) {
        let (actors, slot) = (world.actors, self.table.slot(row));
        let actor = actors.occupant(slot);
        if self.table.handles[row] != actor {
            self.forget(row);
            if actor == Handle::NULL {
                return;
            }
            self.table.handles[row] = actor;
        }
        let (pairing, old_state) = (self.pairing(actor), self.table.states[row]);
        let is_held = old_state & state::HELD != 0;
        let range = self.range(actors, slot, &pairing, is_held);
        if !is_held && !self.could_enter(actors, slot, &pairing, range) {
            return self.table.blank(row);
        }

        let mut described = self.describe(world, slot, &pairing, range);
        let mut progress = old_state & (state::HELD | state::PENDING | state::OWED | state::FORCED | state::LINGERING);
        let is_streamed = described & state::STREAMED != 0;
        if described & state::ADAPTIVE != 0 {
            self.table.start_predicting();
            if described & state::CLOCKED != 0 {
                progress |= old_state & (state::MARKED | state::REPEATING | state::REPEATING_TWICE);
            }
            // What the client knows by one way is no use to the other.
            if (old_state ^ described) & state::STREAMED == 0 {
                progress |= old_state & (state::PREDICTED | state::FRESH | state::LOST | state::ECHO);
            }
        }
        if !is_streamed {
            self.table.close_track(row);
        }
        if progress & state::PREDICTED != 0 && !is_streamed {
            described &= !state::CLOCKED;
        }
        if is_held && (old_state ^ described) & (state::DORMANT | state::PAUSED | state::STREAMED) != 0 {
            progress |= state::PENDING;
        }
        if described & state::PAUSED != 0 {
            progress &= !(state::PENDING | state::OWED | state::FORCED);
        }
        let is_at_floor = is_streamed && !pairing.tuning.fields.contains(TuningFields::RATE);
        let shared =
            if is_at_floor { floor_cadence(world, slot, described) } else { shared_cadence(actors, slot, &pairing) };
        let is_ticking = is_held && described & state::CLOCKED != 0 && !is_at_floor;
        let cadence = if is_ticking { self.table.cadence(row).chasing(shared, world.now_ticks) } else { shared };
        if cadence != shared {
            progress |= state::OUT_OF_STEP;
        }

        let tuning = pairing.tuning.over(&actors.details[slot].tuning);
        let table = &mut self.table;
        table.live_count += usize::from(old_state & state::LIVE == 0);
        table.states[row] = described | progress;
        table.culls_cm[row] = match range {
            Range::Within { cull_cm } => cull_cm,
            Range::Anywhere => f32::INFINITY,
            Range::WithParent { slot } if table.find_held(actors.occupant(slot)).is_some() => f32::INFINITY,
            Range::WithParent { .. } | Range::Nowhere(_) => 0.0,
        };
        (table.rates[row], table.phases[row]) = (cadence.rate, cadence.phase);
        table.biases[row] = tuning.bias;
        table.starvation_weights[row] = tuning.priority * tuning.starvation_scale;
        table.nearness_weights[row] = tuning.priority * tuning.distance_scale;
    }

    /// Blanks the row of an actor that was removed.
    pub(super) fn forget(&mut self, row: usize) {
        if self.table.has(row, state::HELD) {
            self.leaves.push_back(Leave { actor: self.table.handles[row], reason: LeaveReason::REMOVED });
        }
        self.table.blank(row);
    }

    /// The bits of a row's state that do not depend on its history.
    fn describe(&self, world: World<'_>, slot: usize, pairing: &Pairing, range: Range) -> u32 {
        let (actors, actor) = (world.actors, &world.actors.details[slot]);
        let bit_if = |condition: bool, bit: u32| if condition { bit } else { 0 };
        let is_dormant = match actor.dormancy {
            Dormancy::AWAKE => false,
            Dormancy::PARTIAL => pairing.relation.contains(Relation::DORMANT),
            _ => true,
        };
        let is_follower = matches!(range, Range::WithParent { .. });
        let is_dependent = is_follower && actor.placement.route == Route::DEPENDENT;
        let is_far = matches!(range, Range::Within { cull_cm } if f64::from(cull_cm) > UNWRAPPED_CM
            || !self.sight.reaches(actors.anchors[slot].position_cm, UNWRAPPED_CM + reach_cm(0.0)));
        let is_clocked = actor.life == Life::Replicating && !is_dormant && !is_dependent;
        let is_zombie = actor.placement.traits.contains(Traits::ZOMBIE);
        // A rate that the game chose for this very connection is taken at its word.
        let is_adaptive = is_zombie
            && is_clocked
            && world.settings.graph.policy == Policy::Adaptive
            && !pairing.tuning.fields.contains(TuningFields::RATE);
        // The engine no longer moves such a zombie, so the stream must, whatever its policy, route or rate.
        let is_streamed = is_zombie
            && actor.placement.traits.contains(Traits::STREAMED)
            && actor.life == Life::Replicating
            && self.is_streaming(world);
        let needs_floor =
            (is_adaptive || is_streamed) && is_clocked && !actor.placement.traits.contains(Traits::MARKS_CHANGES);
        state::LIVE
            | bit_if(is_adaptive || is_streamed, state::ADAPTIVE)
            | bit_if(is_streamed, state::STREAMED)
            | bit_if(needs_floor, state::UNMARKED)
            | bit_if(is_dormant, state::DORMANT)
            | bit_if(actor.life == Life::TornOff, state::TEAR_OFF)
            | bit_if(actor.life == Life::Paused, state::PAUSED)
            | bit_if(is_zombie, state::ZOMBIE)
            | bit_if(is_clocked, state::CLOCKED)
            | bit_if(self.focus.contains(&actors.occupant(slot)), state::FOCUS)
            | bit_if(is_far, state::FAR)
            | bit_if(!actor.children.is_empty(), state::PARENT)
            | bit_if(is_follower, state::FOLLOWER)
            | bit_if(is_dependent, state::DEPENDENT)
    }
}

/// The cadence of every connection that gets the actor at this pairing's rate.
pub(super) fn shared_cadence(actors: &Actors, slot: usize, pairing: &Pairing) -> Cadence {
    let own = actors.details[slot].cadence;
    let overridden =
        pairing.tuning.fields.contains(TuningFields::RATE).then(|| Cadence::staggered(slot, pairing.tuning.rate_hz));
    overridden.filter(|overridden| overridden.rate != own.rate).unwrap_or(own)
}

/// The cadence of a streamed zombie's actor.
fn floor_cadence(world: World<'_>, slot: usize, row_state: u32) -> Cadence {
    let unmarked_hz = if row_state & state::UNMARKED != 0 { world.settings.adaptive.max_gap_s.recip() } else { 0.0 };
    Cadence::staggered(slot, world.settings.stream.floor_rate_hz.max(unmarked_hz))
}
