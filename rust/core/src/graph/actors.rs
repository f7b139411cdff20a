//! The graph's actors, by slot, with what every frame touches packed apart from the rest.

use std::collections::{BTreeMap, BTreeSet};

use glam::DVec3;

use super::changes::{Change, Changes};
use super::clock::Cadence;
use super::grid::Grid;
use super::position::{Body, snapped, unwrapped, unwrapped_steps};
use super::{Dormancy, Graph, Placement, Route, Traits, Tuning};
use crate::error::{Error, within_limit};
use crate::handle::Issuer;
use crate::{ActorState, Handle};

/// How far a viewer may drift from its anchor before its table is told. More means longer tables to scan, and less
/// means more upkeep.
pub(super) const VIEWER_DRIFT_CM: f64 = 500.0;
/// The same for an actor, along each axis.
pub(super) const ACTOR_DRIFT_CM: DVec3 = DVec3::new(400.0, 400.0, 200.0);

/// How near two anchors must be for their owners possibly to be within `cull_cm`.
pub(super) fn reach_cm(cull_cm: f32) -> f64 {
    f64::from(cull_cm) + VIEWER_DRIFT_CM + ACTOR_DRIFT_CM.length() + 1.0
}

/// What taking in a move reads.
#[repr(C, align(32))]
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Anchor {
    /// Where the grid and the tables think the actor is.
    pub(super) position_cm: DVec3,
    /// Null while the slot is empty.
    pub(super) actor: Handle,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) enum Life {
    #[default]
    Replicating,
    Paused,
    TornOff,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Actor {
    pub(super) placement: Placement,
    pub(super) own_tuning: Tuning,
    /// Its own tier over its class's and the settings'.
    pub(super) tuning: Tuning,
    pub(super) cadence: Cadence,
    pub(super) dormancy: Dormancy,
    pub(super) life: Life,
    /// When a send last carried a change.
    pub(super) changed_at_s: f64,
    pub(super) backed_off_hz: Option<f32>,
    /// The slots that depend on it or are attached to it, in order.
    pub(super) children: Vec<u32>,
}

impl Actor {
    /// The cull distance, if distance decides for any connection.
    pub(super) fn spatial_cull_cm(&self) -> Option<f32> {
        self.tuning.cull_cm().filter(|_| matches!(self.placement.route, Route::SPATIAL | Route::GROUP_OR_SPATIAL))
    }

    /// Whether a connection can need it though the grid does not list it nearby, and not through a parent.
    pub(super) fn is_unplaced(&self) -> bool {
        match self.placement.route {
            Route::SPATIAL => self.tuning.cull_cm().is_none(),
            _ => self.placement.parent().is_none(),
        }
    }
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Actors {
    pub(super) issuer: Issuer,
    pub(super) anchors: Vec<Anchor>,
    pub(super) bodies: Vec<Body>,
    pub(super) velocities_cm_s: Vec<[f32; 3]>,
    pub(super) details: Vec<Actor>,
    /// How near a viewer's anchor must be, by slot; 0 for an actor that the grid does not list.
    pub(super) reaches_cm: Vec<f64>,
    pub(super) grid: Grid,
    pub(super) unplaced: BTreeSet<u32>,
    pub(super) changes: Changes,
    /// Working space: the slots that have just left their anchors, and where those were.
    #[serde(skip)]
    pub(super) uprooted: Vec<(usize, DVec3)>,
    pub(super) defaults: Tuning,
    pub(super) classes: BTreeMap<u32, Tuning>,
    pub(super) count: usize,
}

impl Actors {
    pub(super) fn new(issuer: Issuer, defaults: Tuning) -> Self {
        Self {
            issuer,
            anchors: Vec::new(),
            bodies: Vec::new(),
            velocities_cm_s: Vec::new(),
            details: Vec::new(),
            reaches_cm: Vec::new(),
            grid: Grid::default(),
            unplaced: BTreeSet::new(),
            changes: Changes::default(),
            uprooted: Vec::new(),
            defaults,
            classes: BTreeMap::new(),
            count: 0,
        }
    }

    pub(super) fn find(&self, actor: Handle) -> Option<usize> {
        (actor != Handle::NULL && self.occupant(actor.index()) == actor).then_some(actor.index())
    }

    pub(super) fn slot_of(&self, actor: Handle) -> Result<usize, Error> {
        self.find(actor).ok_or_else(|| self.issuer.refusal(actor))
    }

    /// The actor in `slot`, or null.
    pub(super) fn occupant(&self, slot: usize) -> Handle {
        self.anchors.get(slot).map_or(Handle::NULL, |anchor| anchor.actor)
    }

    pub(super) fn position_cm(&self, slot: usize) -> DVec3 {
        unwrapped(self.bodies[slot].steps(), self.anchors[slot].position_cm)
    }

    #[inline]
    pub(super) fn steps(&self, slot: usize) -> [i64; 3] {
        unwrapped_steps(self.bodies[slot].steps(), self.anchors[slot].position_cm)
    }

    pub(super) fn parent_slot(&self, slot: usize) -> Option<usize> {
        self.find(self.details[slot].placement.parent()?)
    }

    /// Notes that the actor in `slot` changed in more than its position.
    pub(super) fn edit(&mut self, slot: usize) -> &mut Change {
        let change = self.changes.entry(slot, Some(self.anchors[slot].position_cm));
        change.is_edited = true;
        change
    }

    /// Fills an empty slot. The state and the placement have been checked.
    pub(super) fn insert(&mut self, state: &ActorState, placement: &Placement, now_s: f64, now_ticks: u32) {
        let slot = state.actor.index();
        if slot >= self.anchors.len() {
            self.anchors.resize(slot + 1, Anchor::default());
            self.bodies.resize(slot + 1, Body::default());
            self.velocities_cm_s.resize(slot + 1, [0.0; 3]);
            self.details.resize(slot + 1, Actor::default());
            self.reaches_cm.resize(slot + 1, 0.0);
            self.grid.grow_to(slot + 1);
            self.changes.grow_to(slot + 1);
        }
        // A client may still hold this very handle, if it was removed only a moment ago.
        self.changes.entry(slot, None).is_due = true;
        self.anchors[slot] = Anchor { position_cm: snapped(state.position_cm.into()), actor: state.actor };
        self.details[slot] = Actor { cadence: Cadence::staggered(slot, 0.0), changed_at_s: now_s, ..Actor::default() };
        self.count += 1;
        self.place(slot, placement, now_ticks);
        self.store(slot, state);
    }

    /// Records a state whose position is within drift of the slot's anchor.
    #[inline]
    pub(super) fn store(&mut self, slot: usize, state: &ActorState) {
        self.bodies[slot] = self.bodies[slot].moved_to(state);
        if self.bodies[slot].is_followed() {
            self.velocities_cm_s[slot] = state.velocity_cm_s;
        }
    }

    pub(super) fn remove(&mut self, slot: usize) {
        self.edit(slot).is_removed = true;
        self.leave_parent(slot);
        for child in std::mem::take(&mut self.details[slot].children) {
            // The handle could be added again, and must not get its old children back unasked.
            self.details[child as usize].placement.target = Handle::NULL;
            self.edit(child as usize);
        }
        self.anchors[slot].actor = Handle::NULL;
        self.reaches_cm[slot] = 0.0;
        self.grid.remove(slot);
        self.unplaced.remove(&(slot as u32));
        self.count -= 1;
    }

    /// Checks that `actor`, which need not have been added yet, can take `placement`.
    pub(super) fn check_placement(&self, actor: Handle, placement: &Placement) -> Result<(), Error> {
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
        within_limit(depth, Graph::MAX_ANCESTORS, "ancestors of one actor")
    }

    pub(super) fn place(&mut self, slot: usize, placement: &Placement, now_ticks: u32) {
        self.leave_parent(slot);
        self.details[slot].placement = *placement;
        let is_zombie = placement.traits.contains(Traits::ZOMBIE);
        self.bodies[slot].follow_pose(is_zombie);
        if !is_zombie {
            self.velocities_cm_s[slot] = [0.0; 3];
        }
        if let Some(parent) = self.parent_slot(slot) {
            let children = &mut self.details[parent].children;
            children.insert(children.partition_point(|&child| child < slot as u32), slot as u32);
            self.edit(parent);
        }
        self.retune(slot, now_ticks);
        self.edit(slot);
    }

    /// Works out what follows from the actor's tiers and placement. The caller tells the connections.
    pub(super) fn retune(&mut self, slot: usize, now_ticks: u32) {
        let actor = &mut self.details[slot];
        let class = self.classes.get(&actor.placement.class_id).copied().unwrap_or_default();
        actor.tuning = actor.own_tuning.over(&class).over(&self.defaults);
        let rate_for = |rate_hz| Cadence::staggered(slot, rate_hz).rate;
        let rate = rate_for(actor.tuning.rate_hz).min(actor.backed_off_hz.map_or(u32::MAX, rate_for));
        actor.cadence = actor.cadence.continued_at(rate, now_ticks);

        let reach_cm = actor.spatial_cull_cm().map_or(0.0, reach_cm);
        if std::mem::replace(&mut self.reaches_cm[slot], reach_cm) != reach_cm {
            match actor.spatial_cull_cm() {
                Some(_) => self.grid.insert(slot, self.anchors[slot].position_cm, reach_cm),
                None => self.grid.remove(slot),
            }
        }
        if actor.is_unplaced() {
            self.unplaced.insert(slot as u32);
        } else {
            self.unplaced.remove(&(slot as u32));
        }
    }

    fn leave_parent(&mut self, slot: usize) {
        if let Some(parent) = self.parent_slot(slot) {
            self.details[parent].children.retain(|&child| child != slot as u32);
            self.edit(parent);
        }
    }

    fn generations_below(&self, slot: usize) -> usize {
        self.details[slot].children.iter().map(|&child| 1 + self.generations_below(child as usize)).max().unwrap_or(0)
    }
}
