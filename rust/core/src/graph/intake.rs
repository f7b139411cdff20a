//! Takes in a frame's moves. Nearly all stay near their anchors, and cost one test and one store.

use fearless_simd::Simd;
use glam::DVec3;

use super::actors::{Actors, DRIFT_CM};
use super::position::snapped;
use crate::error::{Error, Refusals};
use crate::vector::{Kernel, VectorPath};
use crate::{ActorFlags, ActorState, Handle};

const TELEPORT_CM: f64 = 2.0 * DRIFT_CM;

impl Actors {
    pub(super) fn take_moves(&mut self, path: VectorPath, mut states: &[ActorState]) -> Refusals {
        let mut refusals = Refusals::default();
        loop {
            let taken = path.run(SmallMoves { actors: self, states });
            let Some((state, rest)) = states[taken..].split_first() else { return refusals };
            refusals.note(self.take_large_move(state));
            states = rest;
        }
    }

    fn take_large_move(&mut self, state: &ActorState) -> Result<(), Error> {
        let slot = self.slot_of(state.actor)?;
        state.check()?;
        let position_cm = snapped(state.position_cm.into());
        // Nothing walks that far in a frame, so it is a teleport even if the host does not say so.
        if state.flags.contains(ActorFlags::TELEPORTED) || position_cm.distance(self.position_cm(slot)) > TELEPORT_CM {
            self.bodies[slot].count_teleport();
        }
        self.changes.entry(slot, Some(self.anchors[slot].position_cm));
        self.anchors[slot].position_cm = position_cm;
        self.grid.relocate(slot, position_cm);
        self.store(slot, state);
        Ok(())
    }
}

/// Takes moves until one is bad or has left its anchor, and gives the number taken.
struct SmallMoves<'a> {
    actors: &'a mut Actors,
    states: &'a [ActorState],
}

impl Kernel for SmallMoves<'_> {
    type Output = usize;

    #[inline(always)]
    fn plain(self) -> usize {
        for (taken, state) in self.states.iter().enumerate() {
            let slot = state.actor.index();
            let Some(anchor) = self.actors.anchors.get(slot) else { return taken };
            // A position that is not finite fails the test of distance.
            let is_small = DVec3::from(state.position_cm).distance_squared(anchor.position_cm) < DRIFT_CM * DRIFT_CM
                && !state.flags.contains(ActorFlags::TELEPORTED);
            let is_finite = state.velocity_cm_s.iter().all(|part| part.is_finite()) && state.yaw_degrees.is_finite();
            if anchor.actor != state.actor || state.actor == Handle::NULL || !is_small || !is_finite {
                return taken;
            }
            self.actors.store(slot, state);
        }
        self.states.len()
    }

    #[inline(always)]
    fn vector<S: Simd>(self, _simd: S) -> usize {
        self.plain()
    }
}
