//! Moves a walker over the ground.
//!
//! A walker knows how long its velocity holds good, so in most frames it moves without a look at the ground.

use glam::{DVec2, DVec3, Vec2, Vec3};

use super::ground::Mesh;
use crate::{ActorFlags, ActorState, Handle};

const TURN_DEGREES_S: f32 = 270.0;
/// The most polygons and walls that one move meets.
const MOST_EVENTS: usize = 12;
/// A walker goes at least this far through a portal, or rounding could hand it back and forth.
const THRESHOLD_CM: f32 = 0.1;
/// A slide leaves its wall by this share of its speed, for the same reason.
const REBOUND: f32 = 0.002;
/// A step, or the error of a rough slope, is climbed in this time.
const SETTLE_S: f32 = 0.1;
const MOST_SETTLING_CM_S: f32 = 500.0;
/// A navmesh has slivers that are far steeper than anything walkable.
const STEEPEST_SLOPE: f32 = 1.5;

/// What every frame needs of a walker, in one cache line.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Motion {
    /// Null in an empty slot.
    pub(super) actor: Handle,
    /// Of its centre.
    pub(super) position: DVec3,
    pub(super) velocity: Vec3,
    pub(super) yaw_degrees: f32,
    pub(super) flags: ActorFlags,
    /// How long the velocity holds good.
    pub(super) clear_s: f32,
    /// How far it has yet to turn.
    pub(super) turn_degrees: f32,
}

impl Motion {
    #[inline]
    pub(super) fn point(&self) -> DVec2 {
        self.position.truncate()
    }

    pub(super) fn halt(&mut self) {
        (self.velocity, self.clear_s) = (Vec3::ZERO, f32::INFINITY);
    }

    #[inline]
    pub(super) fn coast(&mut self, step_s: f32) {
        self.position += (self.velocity * step_s).as_dvec3();
        self.clear_s -= step_s;
    }

    pub(super) fn face(&mut self, direction: Vec2) {
        self.turn_degrees = wrapped(libm::atan2f(direction.y, direction.x).to_degrees() - self.yaw_degrees);
    }

    /// Coasts and turns, and gives the result. A teleport is forgotten once it `is_told` to the host.
    #[inline]
    pub(super) fn advance(&mut self, coast_s: f32, turn_s: f32, is_told: bool) -> ActorState {
        let Self { actor, velocity, flags, turn_degrees, .. } = *self;
        let most_degrees = TURN_DEGREES_S * turn_s;
        let degrees = if turn_degrees > most_degrees { most_degrees } else { turn_degrees };
        let degrees = if degrees < -most_degrees { -most_degrees } else { degrees };
        let (position, yaw_degrees) =
            (self.position + (velocity * coast_s).as_dvec3(), wrapped(self.yaw_degrees + degrees));
        (self.position, self.yaw_degrees, self.turn_degrees) = (position, yaw_degrees, turn_degrees - degrees);
        self.clear_s -= coast_s;
        self.flags.0 = flags.0 & !(ActorFlags::TELEPORTED.0 * u32::from(is_told));
        ActorState { actor, position_cm: position.into(), velocity_cm_s: velocity.into(), yaw_degrees, flags }
    }

    /// Moves through portals and along walls, and works out how long the velocity that is left holds good.
    pub(super) fn stride(&mut self, mesh: &Mesh, polygon: &mut u32, centre_height_cm: f32, mut left_s: f32) {
        let first_velocity = self.velocity.truncate();
        let mut last_wall = Vec2::ZERO;
        for _ in 0..MOST_EVENTS {
            let (patch, velocity) = (mesh.patch(*polygon), self.velocity.truncate());
            let (exit_s, side) = patch.shape.exit(self.point(), velocity);
            let (height, slope) = patch.shape.surface(self.point());
            let speed_cm_s = velocity.length_squared().sqrt();
            let sunk_cm = (height - self.position.z) as f32 + centre_height_cm;
            let is_settled = sunk_cm.abs() < 1.5;
            let settling_cm_s = if is_settled { 0.0 } else { sunk_cm / SETTLE_S.max(left_s) };
            let steepest_cm_s = STEEPEST_SLOPE * speed_cm_s;
            self.velocity.z = slope.dot(velocity).clamp(-steepest_cm_s, steepest_cm_s)
                + settling_cm_s.clamp(-MOST_SETTLING_CM_S, MOST_SETTLING_CM_S);
            if exit_s > left_s {
                let keeps_slope = is_settled && (patch.shape.is_flat() || speed_cm_s == 0.0);
                self.clear_s = if keeps_slope { exit_s } else { exit_s.min(SETTLE_S) };
                return self.coast(left_s);
            }
            self.coast(exit_s);
            left_s -= exit_s;
            if let Some(next) = mesh.across(patch, side, self.point()) {
                let threshold_s = (THRESHOLD_CM / speed_cm_s).min(left_s);
                self.coast(threshold_s);
                (*polygon, left_s) = (next, left_s - threshold_s);
                continue;
            }
            let wall = patch.shape.sides()[side];
            let beyond_cm = wall.normal.dot(patch.shape.offset_of(self.point())) - wall.distance_cm;
            self.position -= (wall.normal * beyond_cm.max(0.0)).as_dvec2().extend(0.0);
            let along = velocity - wall.normal * wall.normal.dot(velocity);
            let slide = along * (1.0 - REBOUND) - wall.normal * (REBOUND * along.length_squared().sqrt());
            let is_cornered = slide.dot(last_wall) > REBOUND * speed_cm_s || slide.dot(first_velocity) < 1.0;
            self.velocity = if is_cornered { Vec3::ZERO } else { slide.extend(0.0) };
            last_wall = wall.normal;
        }
        self.clear_s = 0.0;
    }
}

/// For an angle that is less than a turn out of range.
#[inline]
fn wrapped(degrees: f32) -> f32 {
    degrees - if degrees.abs() > 180.0 { 360_f32.copysign(degrees) } else { 0.0 }
}
