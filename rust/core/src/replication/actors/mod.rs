//! The graph's actors. An actor's slot is its handle's index.

pub(crate) mod actor;
mod back_off;
pub(crate) mod changes;
pub(crate) mod drift;
mod grid;
pub(crate) mod moves;

use std::collections::{BTreeMap, BTreeSet};

use actor::{Activity, Actor, Life};
use back_off::BackOff;
use changes::{Change, Changes};
use drift::reach_cm;
use glam::DVec3;
use grid::Grid;
use moves::Motion;

use super::limits::{MAX_ANCESTORS, MAX_CLASSES};
use super::records::{Delivery, Dormancy, Placement, Signal, Traits, Tuning, TuningFields};
use crate::clock::Clock;
use crate::error::{Error, Refusals, within_limit};
use crate::registry::Issuer;
use crate::settings::{GraphSettings, Policy};
use crate::simd::SimdLevel;
use crate::{ActorState, Handle};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Actors {
    issuer: Issuer,
    motion: Motion,
    details: Vec<Actor>,
    /// By slot; 0 for an actor that the grid does not list.
    reaches_cm: Vec<f64>,
    grid: Grid,
    /// The slots that can be relevant at any distance, which a search of the grid may miss.
    global: BTreeSet<u32>,
    changes: Changes,
    defaults: Tuning,
    classes: BTreeMap<u32, Tuning>,
    count: usize,
    /// Working space: the slots whose indexed positions have just been renewed, and the old positions.
    #[serde(skip)]
    to_reindex: Vec<(usize, DVec3)>,
}

impl Actors {
    pub(crate) fn new(issuer: Issuer, settings: &GraphSettings) -> Self {
        Self {
            issuer,
            motion: Motion::default(),
            details: Vec::new(),
            reaches_cm: Vec::new(),
            grid: Grid::default(),
            global: BTreeSet::new(),
            changes: Changes::default(),
            defaults: Tuning::from_settings(settings),
            classes: BTreeMap::new(),
            count: 0,
            to_reindex: Vec::new(),
        }
    }

    pub(crate) fn issuer(&self) -> Issuer {
        self.issuer
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    /// How many slots there are, with the empty ones.
    pub(crate) fn slot_count(&self) -> usize {
        self.details.len()
    }

    pub(crate) fn occupied_slots(&self) -> impl Iterator<Item = usize> {
        (0..self.slot_count()).filter(|&slot| self.occupant(slot) != Handle::NULL)
    }

    /// The actor in `slot`, or null.
    #[inline]
    pub(crate) fn occupant(&self, slot: usize) -> Handle {
        self.motion.occupant(slot)
    }

    #[inline]
    pub(crate) fn find(&self, actor: Handle) -> Option<usize> {
        self.motion.find(actor)
    }

    pub(crate) fn slot_of(&self, actor: Handle) -> Result<usize, Error> {
        self.find(actor).ok_or_else(|| self.issuer.refusal(actor))
    }

    #[inline]
    pub(crate) fn get(&self, slot: usize) -> &Actor {
        &self.details[slot]
    }

    pub(crate) fn motion(&self) -> &Motion {
        &self.motion
    }

    pub(crate) fn parent_slot(&self, slot: usize) -> Option<usize> {
        self.find(self.details[slot].placement().parent()?)
    }

    /// The slots of the actor's followers. A slot that is out of range has none.
    pub(crate) fn children(&self, slot: usize) -> &[u32] {
        self.details.get(slot).map_or(&[], Actor::children)
    }

    pub(crate) fn classes(&self) -> impl Iterator<Item = (u32, Tuning)> {
        self.classes.iter().map(|(&class_id, &tuning)| (class_id, tuning))
    }

    /// How near a viewer's indexed position must be to the actor's for the grid to matter.
    #[inline]
    pub(crate) fn reach_cm(&self, slot: usize) -> f64 {
        self.reaches_cm[slot]
    }

    /// Visits every slot whose reach includes `point_cm`, and some others.
    pub(crate) fn visit_near(&self, point_cm: DVec3, reach_scale: f64, visit: impl FnMut(usize)) {
        self.grid.visit_near(point_cm, reach_scale, visit);
    }

    /// The slots that a connection can need from any distance.
    pub(crate) fn global_slots(&self) -> impl Iterator<Item = u32> {
        self.global.iter().copied()
    }

    pub(crate) fn changes(&self) -> &Changes {
        &self.changes
    }

    pub(crate) fn changes_mut(&mut self) -> &mut Changes {
        &mut self.changes
    }

    /// Checks that `actor`, which need not have been added yet, can take `placement`.
    pub(crate) fn check_placement(&self, actor: Handle, placement: &Placement) -> Result<(), Error> {
        placement.check()?;
        let Some(parent) = placement.parent() else { return Ok(()) };
        if parent == actor {
            return Err(Error::ParentCycle(actor));
        }
        let mut depth = self.find(actor).map_or(0, |slot| self.generations_below(slot));
        for ancestor in std::iter::successors(Some(self.slot_of(parent)?), |&slot| self.parent_slot(slot)) {
            if self.occupant(ancestor) == actor {
                return Err(Error::ParentCycle(actor));
            }
            depth += 1;
        }
        within_limit(depth, MAX_ANCESTORS, "ancestors of one actor")
    }

    /// Fills an empty slot. The state and the placement have been checked.
    pub(crate) fn insert(&mut self, state: &ActorState, placement: &Placement, clock: &Clock) {
        let slot = state.actor.index();
        if slot >= self.slot_count() {
            self.motion.grow_to(slot + 1);
            self.details.resize(slot + 1, Actor::default());
            self.reaches_cm.resize(slot + 1, 0.0);
            self.grid.grow_to(slot + 1);
            self.changes.grow_to(slot + 1);
        }
        // A client may still hold this very handle, if it was removed only a moment ago.
        self.changes.entry(slot, None).is_due = true;
        self.motion.insert(state, placement.traits.contains(Traits::ZOMBIE));
        self.details[slot] = Actor::new(slot, BackOff::reset(clock));
        self.count += 1;
        self.set_placement(slot, placement, clock);
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        self.note_edit(slot).is_removed = true;
        self.leave_parent(slot);
        for child in self.details[slot].take_children() {
            // The handle could be added again, and must not get its old children back unasked.
            self.details[child as usize].forget_parent();
            self.note_edit(child as usize);
        }
        self.motion.remove(slot);
        self.reaches_cm[slot] = 0.0;
        self.grid.remove(slot);
        self.global.remove(&(slot as u32));
        self.count -= 1;
    }

    pub(crate) fn take_moves(&mut self, simd: SimdLevel, states: &[ActorState]) -> Refusals {
        let refusals = self.motion.take_moves(simd, self.issuer, states, &mut self.to_reindex);
        // Reindexing has a loop of its own, so that the cache misses of several actors overlap.
        self.to_reindex.iter().for_each(|&(slot, from_cm)| _ = self.changes.entry(slot, Some(from_cm)));
        self.to_reindex.drain(..).for_each(|(slot, _)| self.grid.relocate(slot, self.motion.indexed_cm(slot)));
        refusals
    }

    /// The placement has been checked.
    pub(crate) fn set_placement(&mut self, slot: usize, placement: &Placement, clock: &Clock) {
        self.leave_parent(slot);
        let actor = &mut self.details[slot];
        let (had_actor, old_life) = (!actor.has_trait(Traits::ACTORLESS), actor.life());
        actor.set_placement(placement);
        let (has_lost_actor, has_new_kind) =
            (had_actor && actor.has_trait(Traits::ACTORLESS), actor.life() != old_life);
        self.motion.set_tracks_motion(slot, placement.traits.contains(Traits::ZOMBIE));
        if let Some(parent) = self.parent_slot(slot) {
            self.details[parent].add_child(slot);
            self.note_edit(parent);
        }
        self.retune(slot, clock);
        let change = self.note_edit(slot);
        change.has_lost_actor |= has_lost_actor;
        change.has_new_kind |= has_new_kind;
    }

    /// Gives whether that was a change.
    pub(crate) fn set_tuning(&mut self, slot: usize, tuning: &Tuning, policy: Policy, clock: &Clock) -> bool {
        let old = *self.details[slot].own_tuning();
        if old == *tuning {
            return false;
        }
        self.details[slot].set_own_tuning(tuning);
        self.retune(slot, clock);
        // Zombies' rates change all the time, and no connection reads them under the adaptive policy.
        let actor = &self.details[slot];
        let is_moved_both_ways = actor.life() != Life::OnlyActor && !actor.has_trait(Traits::STREAMED);
        let is_rate_unused = policy == Policy::Adaptive && actor.has_trait(Traits::ZOMBIE) && !is_moved_both_ways;
        if !is_rate_unused || old.with_rate_hz(0.0) != tuning.with_rate_hz(0.0) {
            self.note_edit(slot);
        }
        true
    }

    /// Gives whether that was a change.
    pub(crate) fn set_dormancy(&mut self, slot: usize, dormancy: Dormancy) -> bool {
        let is_changed = self.details[slot].dormancy() != dormancy;
        if is_changed {
            self.details[slot].set_dormancy(dormancy);
            self.note_edit(slot).is_due = true;
        }
        is_changed
    }

    pub(crate) fn signal(&mut self, slot: usize, signal: Signal, clock: &Clock) {
        let actor = &mut self.details[slot];
        if actor.activity() == Activity::TornOff {
            return;
        }
        let (was_dormant, is_forced) =
            (actor.dormancy() != Dormancy::AWAKE, matches!(signal, Signal::FORCE | Signal::TEAR_OFF));
        let is_death = signal == Signal::DIED && matches!(actor.life(), Life::Record { .. });
        actor.take_signal(signal);
        let change = self.note_edit(slot);
        change.is_forced |= is_forced;
        change.is_due |= is_forced || signal == Signal::CHANGED || (signal == Signal::FLUSH && was_dormant);
        if is_death {
            self.changes.note_death(self.motion.occupant(slot), self.motion.position_cm(slot));
        }
        self.set_back_off(slot, BackOff::reset(clock), clock);
    }

    /// Backs an actor off, or restores its rate, by whether a send that was made at `rate` carried a change.
    pub(crate) fn adapt_rate(
        &mut self,
        slot: usize,
        rate: u32,
        delivery: Delivery,
        settings: &GraphSettings,
        clock: &Clock,
    ) {
        let (cadence, back_off) = (self.details[slot].cadence(), self.details[slot].back_off());
        // Several connections report the same send, and only the first finds its rate still in force.
        if delivery == Delivery::UNCHANGED && cadence.rate() == rate {
            self.set_back_off(slot, back_off.after_idle_send(cadence.rate_hz(), settings, clock), clock);
        } else if delivery == Delivery::SENT {
            self.set_back_off(slot, BackOff::reset(clock), clock);
        }
    }

    /// Stores a class's tuning, and gives whether that was a change. Its actors take it at
    /// [`retune_where`](Self::retune_where).
    pub(crate) fn set_class(&mut self, class_id: u32, tuning: &Tuning) -> Result<bool, Error> {
        within_limit(self.classes.len() + usize::from(!self.classes.contains_key(&class_id)), MAX_CLASSES, "classes")?;
        Ok(self.classes.insert(class_id, *tuning) != Some(*tuning))
    }

    /// Stores the default tuning, and ends all backing off. Actors take that at [`retune_where`](Self::retune_where).
    pub(crate) fn set_defaults(&mut self, settings: &GraphSettings) {
        self.defaults = Tuning::from_settings(settings);
        self.details.iter_mut().for_each(|actor| actor.set_back_off(actor.back_off().uncapped()));
    }

    /// Retunes many actors without listing them as changes, and gives whether there were any.
    pub(crate) fn retune_where(&mut self, clock: &Clock, is_affected: impl Fn(&Placement) -> bool) -> bool {
        let mut is_any_affected = false;
        for slot in 0..self.slot_count() {
            if self.occupant(slot) != Handle::NULL && is_affected(self.details[slot].placement()) {
                self.retune(slot, clock);
                is_any_affected = true;
            }
        }
        is_any_affected
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        const OTHER_COLUMNS_BYTES: usize = 120;
        self.slot_count() * (size_of::<Actor>() + OTHER_COLUMNS_BYTES)
    }

    pub(crate) fn is_valid(&self) -> bool {
        // The issuer and the count are checked against those of the graph that the snapshot replaces.
        let Self {
            issuer: _,
            motion,
            details,
            reaches_cm,
            grid,
            global,
            changes,
            defaults,
            classes,
            count: _,
            to_reindex: _,
        } = self;
        let is_valid_slot = |(slot, actor): (usize, &Actor)| {
            let is_occupied = motion.occupant(slot) != Handle::NULL;
            actor.is_valid(is_occupied)
                && reaches_cm[slot] == actor.spatial_cull_cm().filter(|_| is_occupied).map_or(0.0, reach_cm)
        };
        motion.is_valid(details.len())
            && reaches_cm.len() == details.len()
            && details.iter().enumerate().all(is_valid_slot)
            && grid.is_valid(reaches_cm)
            && global.iter().all(|&slot| (slot as usize) < details.len())
            && changes.is_valid(details.len())
            && defaults.fields == TuningFields::ALL
            && classes.values().chain([defaults]).all(|tuning| tuning.check().is_ok())
    }

    /// Lists the actor in `slot` as changed in more than its position, so that every connection looks at it.
    fn note_edit(&mut self, slot: usize) -> &mut Change {
        let change = self.changes.entry(slot, Some(self.motion.indexed_cm(slot)));
        change.is_edited = true;
        change
    }

    /// Works out what follows from the actor's tuning and placement, and files it in the index accordingly.
    fn retune(&mut self, slot: usize, clock: &Clock) {
        let actor = &mut self.details[slot];
        let class = self.classes.get(&actor.placement().class_id).copied().unwrap_or_default();
        actor.retune(slot, &class, &self.defaults, clock.ticks());

        let reach_cm = actor.spatial_cull_cm().map_or(0.0, reach_cm);
        if std::mem::replace(&mut self.reaches_cm[slot], reach_cm) != reach_cm {
            match actor.spatial_cull_cm() {
                Some(_) => self.grid.insert(slot, self.motion.indexed_cm(slot), reach_cm),
                None => self.grid.remove(slot),
            }
        }
        if actor.is_global() {
            self.global.insert(slot as u32);
        } else {
            self.global.remove(&(slot as u32));
        }
    }

    fn set_back_off(&mut self, slot: usize, back_off: BackOff, clock: &Clock) {
        let is_rate_changed = self.details[slot].back_off().most_hz() != back_off.most_hz();
        self.details[slot].set_back_off(back_off);
        if is_rate_changed {
            self.retune(slot, clock);
            self.note_edit(slot);
        }
    }

    fn leave_parent(&mut self, slot: usize) {
        if let Some(parent) = self.parent_slot(slot) {
            self.details[parent].remove_child(slot);
            self.note_edit(parent);
        }
    }

    fn generations_below(&self, slot: usize) -> usize {
        self.children(slot).iter().map(|&child| 1 + self.generations_below(child as usize)).max().unwrap_or(0)
    }
}
