//! Checks that a graph's memory from a file is one that the graph could have made.
//!
//! The rest of the graph indexes, loops and subtracts on trust, and anyone can give a file the right checksum.

use glam::{DVec3, Vec3};

use super::Graph;
use super::actors::{ACTOR_DRIFT_CM, Actors, reach_cm};
use super::clock::Clock;
use super::connection::Connection;
use super::records::TuningFields;
use crate::{Handle, MAX_COORDINATE_CM};

/// An anchor may lead its actor past the edge of the world.
pub(super) fn is_in_world(position_cm: DVec3) -> bool {
    position_cm.abs().cmple(ACTOR_DRIFT_CM + MAX_COORDINATE_CM).all()
}

impl Graph {
    /// This graph has been built from the same recording's rows, by calls that check their arguments. So where the
    /// memory agrees with it, its handles are in their slots and its parents form no cycle.
    pub(super) fn is_sound_memory(&self, clock: &Clock, actors: &Actors, connections: &[Connection]) -> bool {
        let handle = |connection: &Connection| connection.handle;
        clock.is_sound()
            && actors.has_sound_columns()
            && actors.agrees_with(&self.actors)
            && (0..actors.anchors.len()).all(|slot| actors.has_sound_slot(slot))
            && connections.iter().map(handle).eq(self.connections.iter().map(handle))
            && connections.iter().all(|connection| connection.is_sound(clock, actors.anchors.len()))
    }
}

impl Actors {
    fn has_sound_columns(&self) -> bool {
        let slots = self.anchors.len();
        [self.bodies.len(), self.velocities_cm_s.len(), self.details.len(), self.reaches_cm.len()] == [slots; 4]
            && self.grid.is_sound(&self.reaches_cm)
            && self.changes.is_sound(slots)
            && self.unplaced.iter().all(|&slot| (slot as usize) < slots)
            && self.defaults.fields == TuningFields::ALL
            && self.classes.values().chain([&self.defaults]).all(|tuning| tuning.check().is_ok())
    }

    fn agrees_with(&self, built: &Self) -> bool {
        // An orphan's parent is null, and its row names none.
        let parent_in = |actors: &Self, slot: usize| actors.details[slot].placement.parent().unwrap_or_default();
        let is_same = |slot: usize| {
            let children = built.details.get(slot).map_or(&[][..], |actor| &actor.children);
            self.occupant(slot) == built.occupant(slot)
                && self.details[slot].children == children
                && (self.occupant(slot) == Handle::NULL || parent_in(self, slot) == parent_in(built, slot))
        };
        (self.issuer, self.count) == (built.issuer, built.count)
            && self.anchors.len() >= built.anchors.len()
            && (0..self.anchors.len()).all(is_same)
    }

    fn has_sound_slot(&self, slot: usize) -> bool {
        let (actor, is_occupied) = (&self.details[slot], self.occupant(slot) != Handle::NULL);
        is_in_world(self.anchors[slot].position_cm)
            && Vec3::from(self.velocities_cm_s[slot]).is_finite()
            && actor.placement.check().and(actor.own_tuning.check()).and(actor.tuning.check()).is_ok()
            && (!is_occupied || actor.tuning.fields == TuningFields::ALL)
            && actor.cadence.is_sound()
            && actor.backed_off_hz.is_none_or(|rate_hz| actor.tuning.with_rate_hz(rate_hz).check().is_ok())
            && self.reaches_cm[slot] == actor.spatial_cull_cm().filter(|_| is_occupied).map_or(0.0, reach_cm)
    }
}

impl Connection {
    fn is_sound(&self, clock: &Clock, slots: usize) -> bool {
        self.link.check().is_ok()
            && self.pairings.values().all(|pairing| pairing.tuning.check().is_ok())
            && self.sight.eyes.len() <= Graph::MAX_VIEWERS
            && self.sight.eyes.iter().all(|eye| eye.viewer.check().is_ok() && is_in_world(eye.anchor_cm))
            && self.table.is_sound(slots)
            && self.budget.is_sound()
            && self.stream.outbox.as_ref().is_none_or(|outbox| outbox.is_sound())
            && i32::try_from(self.stream.demand_bytes).is_ok()
            && self.gathered_at_ticks.is_none_or(|ticks| ticks <= clock.long_ticks())
    }
}
