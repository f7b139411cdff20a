//! Takes in a frame's moves. Nearly all stay near their anchors, and cost one test and one store.

use std::mem::offset_of;

use fearless_simd::{Simd, f64x4, i32x8, prelude::*};
use glam::DVec3;

use super::actors::{ACTOR_DRIFT_CM, Actors, Anchor};
use super::position::{STEP_ROUNDER, pose, snapped};
use crate::error::{Error, Refusals};
use crate::records::check_position;
use crate::vector::{Kernel, VectorPath};
use crate::{ActorFlags, ActorState, Handle};

/// Nothing walks this far in a frame, so it is a teleport even if the host does not say so.
const TELEPORT_CM: f64 = 1_000.0;
/// A new anchor goes ahead of the actor by up to this share of the drift, so that a walker needs one far less often.
const LEAD_SHARE: f64 = 0.75;

impl Actors {
    pub(super) fn take_moves(&mut self, path: VectorPath, mut states: &[ActorState]) -> Refusals {
        let mut refusals = Refusals::default();
        self.uprooted.reserve(states.len());
        loop {
            let taken = path.run(SmallMoves { actors: self, states });
            let Some((state, rest)) = states[taken..].split_first() else { break };
            refusals.note(self.take_large_move(state));
            states = rest;
        }
        // In a loop of their own, the cache misses of several overlap.
        self.uprooted.iter().for_each(|&(slot, from_cm)| _ = self.changes.entry(slot, Some(from_cm)));
        self.uprooted.drain(..).for_each(|(slot, _)| self.grid.relocate(slot, self.anchors[slot].position_cm));
        refusals
    }

    fn take_large_move(&mut self, state: &ActorState) -> Result<(), Error> {
        let slot = self.slot_of(state.actor)?;
        if self.bodies[slot].is_followed() { state.check() } else { check_position(state.position_cm) }?;
        let (position_cm, from_cm) = (DVec3::from(state.position_cm), self.anchors[slot].position_cm);
        let is_teleport = state.flags.contains(ActorFlags::TELEPORTED)
            || position_cm.distance_squared(self.position_cm(slot)) > TELEPORT_CM * TELEPORT_CM;
        let most_lead_cm = if is_teleport { DVec3::ZERO } else { ACTOR_DRIFT_CM * LEAD_SHARE };
        let anchor_cm = snapped(position_cm + (position_cm - from_cm).clamp(-most_lead_cm, most_lead_cm));
        if is_teleport {
            self.bodies[slot].count_teleport();
        }
        self.uprooted.push((slot, from_cm));
        self.anchors[slot].position_cm = anchor_cm;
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

    fn plain(self) -> usize {
        for (taken, state) in self.states.iter().enumerate() {
            let Some(slot) = self.actors.find(state.actor) else { return taken };
            // A position that is not finite fails the test of distance.
            let drift_cm = (DVec3::from(state.position_cm) - self.actors.anchors[slot].position_cm).abs();
            let is_small = drift_cm.cmplt(ACTOR_DRIFT_CM).all() && !state.flags.contains(ActorFlags::TELEPORTED);
            if !is_small || (self.actors.bodies[slot].is_followed() && !has_finite_motion(state)) {
                return taken;
            }
            self.actors.store(slot, state);
        }
        self.states.len()
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> usize {
        let anchors = &self.actors.anchors[..];
        let bodies = &mut self.actors.bodies[..anchors.len()];
        let velocities_cm_s = &mut self.actors.velocities_cm_s[..anchors.len()];
        let most_drift_cm = f64x4::load_array(simd, ACTOR_DRIFT_CM.extend(0.0).to_array());

        for (taken, state) in self.states.iter().enumerate() {
            let slot = state.actor.index();
            let Some(anchor) = anchors.get(slot) else { return taken };
            if anchor.actor != state.actor
                || state.actor == Handle::NULL
                || state.flags.contains(ActorFlags::TELEPORTED)
            {
                return taken;
            }
            let position_cm = load_position::<_, _, { offset_of!(ActorState, position_cm) }>(simd, state);
            let anchor_cm = load_position::<_, _, { offset_of!(Anchor, position_cm) }>(simd, anchor);
            if (position_cm - anchor_cm).abs().simd_lt(most_drift_cm).to_bitmask() != 0b0111 {
                return taken;
            }
            let body = &mut bodies[slot];
            if body.is_followed() {
                if !has_finite_motion(state) {
                    return taken;
                }
                body.0[3] = pose::after(body.pose(), state) as i32;
                velocities_cm_s[slot] = state.velocity_cm_s;
            }
            let (xy, z) = (position_cm + STEP_ROUNDER).bitcast::<i32x8<S>>().split();
            body.0[..3].copy_from_slice(&xy.unzip_low(z).to_array()[..3]);
        }
        self.states.len()
    }
}

#[inline(always)]
fn has_finite_motion(state: &ActorState) -> bool {
    let [x, y, z] = state.velocity_cm_s;
    // Only what is not finite survives being multiplied by zero.
    (x * 0.0 + y * 0.0) + (z * 0.0 + state.yaw_degrees * 0.0) == 0.0
}

/// A record whose position is followed by eight more bytes of fields, with no padding.
trait Positioned {}
impl Positioned for ActorState {}
impl Positioned for Anchor {}

/// Reads a position and whatever follows it. The compiler would otherwise build the vector from three loads, which
/// doubles the cost of a move.
#[inline(always)]
#[allow(unsafe_code)]
fn load_position<S: Simd, T: Positioned, const OFFSET: usize>(simd: S, record: &T) -> f64x4<S> {
    const { assert!(OFFSET + size_of::<[f64; 4]>() <= size_of::<T>()) };
    // SAFETY: the bytes lie within the record, are initialised, and make valid doubles whatever they hold.
    f64x4::load_array(simd, unsafe { std::ptr::from_ref(record).byte_add(OFFSET).cast::<[f64; 4]>().read_unaligned() })
}
