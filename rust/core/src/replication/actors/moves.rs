//! Where the actors are. Nearly every move stays near its indexed position, and costs one test and one store.

use std::mem::offset_of;

use fearless_simd::{Simd, f64x4, i32x8, prelude::*};
use glam::{DVec3, Vec3};

use super::drift::{ACTOR_DRIFT_CM, is_valid_indexed_position};
use crate::error::{Error, Refusals};
use crate::extrapolation::TELEPORT_CM;
use crate::fixed_point::{Body, STEP_ROUNDER, capped_speed, pose, snapped, unwrapped, unwrapped_steps, wrapped};
use crate::records::check_position;
use crate::registry::Issuer;
use crate::simd::{Kernel, SimdLevel};
use crate::{ActorFlags, ActorState, Handle};

/// A new indexed position leads the actor by up to this share of the drift, so that a walker needs one far less often.
const LEAD_SHARE: f64 = 0.75;

/// Where the grid and the tables take an actor to be. With the handle beside it, checking a move reads one cache line.
#[repr(C, align(32))]
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct IndexedPosition {
    position_cm: DVec3,
    /// Null while the slot is empty.
    actor: Handle,
}

/// A step steeper than this is a stair or a ledge, and not a slope that the next step will follow.
const STEEPEST_GRADE: f32 = 1.1;

#[repr(C, align(16))]
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Velocity {
    /// The host's, but for a walker the last is its real rate of climb, where the host gives zero.
    real_cm_s: [f32; 3],
    given_z_cm_s: f32,
}

impl Velocity {
    /// `body` has been moved there from `old_steps`.
    #[inline(always)]
    fn after_move(old_steps: [i32; 3], body: &Body, given_cm_s: [f32; 3]) -> Self {
        let [given_x, given_y, given_z_cm_s] = given_cm_s;
        let mut real_cm_s = given_cm_s;
        if body.steps()[2] != old_steps[2] && body.pose() & pose::WALKING != 0 {
            let [x, y, z] = std::array::from_fn(|axis| body.steps()[axis].wrapping_sub(old_steps[axis]) as f32);
            let run_squared = x * x + y * y;
            if z * z <= STEEPEST_GRADE * STEEPEST_GRADE * run_squared {
                real_cm_s[2] = z * (capped_speed(given_x) * x + capped_speed(given_y) * y) / run_squared;
            }
        }
        Self { real_cm_s, given_z_cm_s }
    }
}

/// What every frame touches of the actors, as columns by slot.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Motion {
    indexed: Vec<IndexedPosition>,
    bodies: Vec<Body>,
    velocities: Vec<Velocity>,
}

impl Motion {
    #[inline]
    pub(super) fn occupant(&self, slot: usize) -> Handle {
        self.indexed.get(slot).map_or(Handle::NULL, |indexed| indexed.actor)
    }

    #[inline]
    pub(super) fn find(&self, actor: Handle) -> Option<usize> {
        (actor != Handle::NULL && self.occupant(actor.index()) == actor).then_some(actor.index())
    }

    #[inline]
    pub(crate) fn indexed_cm(&self, slot: usize) -> DVec3 {
        self.indexed[slot].position_cm
    }

    pub(crate) fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    #[inline]
    pub(crate) fn velocity_cm_s(&self, slot: usize) -> [f32; 3] {
        let Velocity { real_cm_s: [x, y, _], given_z_cm_s } = self.velocities[slot];
        [x, y, given_z_cm_s]
    }

    /// With a walker's real rate of climb.
    #[inline(always)]
    pub(crate) fn real_velocity_cm_s(&self, slot: usize) -> [f32; 3] {
        self.velocities[slot].real_cm_s
    }

    pub(crate) fn position_cm(&self, slot: usize) -> DVec3 {
        unwrapped(self.bodies[slot].steps(), self.indexed_cm(slot))
    }

    /// The position in fixed-point steps, as 64-bit numbers that do not wrap.
    #[inline]
    pub(crate) fn steps(&self, slot: usize) -> [i64; 3] {
        unwrapped_steps(self.bodies[slot].steps(), self.indexed_cm(slot))
    }

    /// As much of the actor's last state as is kept.
    pub(crate) fn state(&self, slot: usize) -> ActorState {
        let pose = self.bodies[slot].pose();
        ActorState {
            actor: self.occupant(slot),
            position_cm: self.position_cm(slot).into(),
            velocity_cm_s: self.velocity_cm_s(slot),
            yaw_degrees: (pose & pose::YAW) as f32 * (360.0 / pose::FULL_TURN),
            flags: ActorFlags(pose & pose::FLAGS),
        }
    }

    /// A move as it would be taken, or `None` if it would be refused. Bad values that would not be read become zeros.
    pub(crate) fn accepted(&self, state: &ActorState) -> Option<ActorState> {
        let tracks_motion = self.bodies[self.find(state.actor)?].tracks_motion();
        let bare = ActorState { flags: state.flags, ..ActorState::at(state.actor, state.position_cm) };
        [*state].into_iter().chain((!tracks_motion).then_some(bare)).find(|state| state.check().is_ok())
    }

    pub(super) fn grow_to(&mut self, slots: usize) {
        self.indexed.resize(slots, IndexedPosition::default());
        self.bodies.resize(slots, Body::default());
        self.velocities.resize(slots, Velocity::default());
    }

    pub(super) fn insert(&mut self, state: &ActorState, tracks_motion: bool) {
        let slot = state.actor.index();
        self.indexed[slot] = IndexedPosition { position_cm: snapped(state.position_cm.into()), actor: state.actor };
        self.set_tracks_motion(slot, tracks_motion);
        self.bodies[slot].set_steps(&wrapped(state.position_cm.into()));
        self.store(slot, state);
    }

    pub(super) fn remove(&mut self, slot: usize) {
        self.indexed[slot].actor = Handle::NULL;
    }

    /// Says whether the actor's velocity, heading and flags are to be kept.
    pub(super) fn set_tracks_motion(&mut self, slot: usize, tracks_motion: bool) {
        self.bodies[slot].set_tracks_motion(tracks_motion);
        if !tracks_motion {
            self.velocities[slot] = Velocity::default();
        }
    }

    /// Adds to `to_reindex` each slot that got a new indexed position, with its old one.
    pub(super) fn take_moves(
        &mut self,
        simd: SimdLevel,
        issuer: Issuer,
        mut states: &[ActorState],
        to_reindex: &mut Vec<(usize, DVec3)>,
    ) -> Refusals {
        let mut refusals = Refusals::default();
        to_reindex.reserve(states.len());
        loop {
            let taken = simd.run(SmallMoves { motion: self, states });
            let Some((state, rest)) = states[taken..].split_first() else { return refusals };
            refusals.note(self.take_large_move(issuer, state).map(|moved| to_reindex.push(moved)));
            states = rest;
        }
    }

    #[inline]
    fn take_large_move(&mut self, issuer: Issuer, state: &ActorState) -> Result<(usize, DVec3), Error> {
        let slot = self.find(state.actor).ok_or_else(|| issuer.refusal(state.actor))?;
        if self.bodies[slot].tracks_motion() { state.check() } else { check_position(state.position_cm) }?;
        let (position_cm, from_cm) = (DVec3::from(state.position_cm), self.indexed_cm(slot));
        let is_teleport = state.flags.contains(ActorFlags::TELEPORTED)
            || position_cm.distance_squared(self.position_cm(slot)) > TELEPORT_CM * TELEPORT_CM;
        if is_teleport {
            self.bodies[slot].count_teleport();
            // A teleport says nothing of the slope.
            self.bodies[slot].set_steps(&wrapped(position_cm));
        }
        let most_lead_cm = if is_teleport { DVec3::ZERO } else { ACTOR_DRIFT_CM * LEAD_SHARE };
        self.indexed[slot].position_cm =
            snapped(position_cm + (position_cm - from_cm).clamp(-most_lead_cm, most_lead_cm));
        self.store(slot, state);
        Ok((slot, from_cm))
    }

    /// Records a state that is within drift of the slot's indexed position.
    #[inline]
    fn store(&mut self, slot: usize, state: &ActorState) {
        let body = &mut self.bodies[slot];
        let old_steps = body.steps();
        body.set_steps(&wrapped(state.position_cm.into()));
        if body.tracks_motion() {
            body.set_pose(state);
            self.velocities[slot] = Velocity::after_move(old_steps, body, state.velocity_cm_s);
        }
    }

    pub(super) fn is_valid(&self, slots: usize) -> bool {
        let Self { indexed, bodies, velocities } = self;
        [indexed.len(), bodies.len(), velocities.len()] == [slots; 3]
            && indexed.iter().all(|indexed| is_valid_indexed_position(indexed.position_cm))
            && velocities
                .iter()
                .all(|velocity| Vec3::from(velocity.real_cm_s).extend(velocity.given_z_cm_s).is_finite())
    }
}

/// Takes moves until one is bad or has drifted too far, and gives the number taken.
struct SmallMoves<'a> {
    motion: &'a mut Motion,
    states: &'a [ActorState],
}

impl Kernel for SmallMoves<'_> {
    type Output = usize;

    fn plain(self) -> usize {
        for (taken, state) in self.states.iter().enumerate() {
            let Some(slot) = self.motion.find(state.actor) else { return taken };
            // A position that is not finite fails the test of distance.
            let drift_cm = (DVec3::from(state.position_cm) - self.motion.indexed[slot].position_cm).abs();
            let is_small = drift_cm.cmplt(ACTOR_DRIFT_CM).all() && !state.flags.contains(ActorFlags::TELEPORTED);
            if !is_small || (self.motion.bodies[slot].tracks_motion() && !state.has_finite_motion()) {
                return taken;
            }
            self.motion.store(slot, state);
        }
        self.states.len()
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> usize {
        let all_indexed = &self.motion.indexed[..];
        let bodies = &mut self.motion.bodies[..all_indexed.len()];
        let velocities = &mut self.motion.velocities[..all_indexed.len()];
        let most_drift_cm = f64x4::load_array(simd, ACTOR_DRIFT_CM.extend(0.0).to_array());

        for (taken, state) in self.states.iter().enumerate() {
            let slot = state.actor.index();
            let Some(indexed) = all_indexed.get(slot) else { return taken };
            if indexed.actor != state.actor
                || state.actor == Handle::NULL
                || state.flags.contains(ActorFlags::TELEPORTED)
            {
                return taken;
            }
            let position_cm = load_position::<_, _, { offset_of!(ActorState, position_cm) }>(simd, state);
            let indexed_cm = load_position::<_, _, { offset_of!(IndexedPosition, position_cm) }>(simd, indexed);
            if (position_cm - indexed_cm).abs().simd_lt(most_drift_cm).to_bitmask() != 0b0111 {
                return taken;
            }
            let body = &mut bodies[slot];
            let (xy, z) = (position_cm + STEP_ROUNDER).bitcast::<i32x8<S>>().split();
            let steps = xy.unzip_low(z).to_array();
            if !body.tracks_motion() {
                body.set_steps(&steps[..3]);
                continue;
            }
            if !state.has_finite_motion() {
                return taken;
            }
            let old_steps = body.steps();
            body.set_steps(&steps[..3]);
            body.set_pose(state);
            velocities[slot] = Velocity::after_move(old_steps, body, state.velocity_cm_s);
        }
        self.states.len()
    }
}

/// A record whose position is followed by eight more bytes of fields, with no padding.
trait Positioned {}
impl Positioned for ActorState {}
impl Positioned for IndexedPosition {}

/// Reads a position and whatever follows it. The compiler would otherwise build the vector from three loads, which
/// doubles the cost of a move.
#[inline(always)]
#[allow(unsafe_code)]
fn load_position<S: Simd, T: Positioned, const OFFSET: usize>(simd: S, record: &T) -> f64x4<S> {
    const { assert!(OFFSET + size_of::<[f64; 4]>() <= size_of::<T>()) };
    // SAFETY: the bytes lie within the record, are initialised, and make valid doubles whatever they hold.
    f64x4::load_array(simd, unsafe { std::ptr::from_ref(record).byte_add(OFFSET).cast::<[f64; 4]>().read_unaligned() })
}
