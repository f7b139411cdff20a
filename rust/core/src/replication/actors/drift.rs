//! The slack that keeps the spatial index quiet.
//!
//! The grid and the connections' tables know an actor or a viewer by an indexed position, which is renewed only when
//! the real one has drifted some way from it. In return, every search reaches that much farther.

use glam::DVec3;

use crate::MAX_COORDINATE_CM;

/// How far a viewer moves before it is indexed again. More means longer tables to scan, and less means more searches of
/// the grid.
pub(crate) const VIEWER_DRIFT_CM: f64 = 500.0;
/// How far an actor moves along each axis before it is indexed again.
pub(super) const ACTOR_DRIFT_CM: DVec3 = DVec3::new(400.0, 400.0, 200.0);

/// How near two indexed positions must be for the real ones possibly to be within `cull_cm`.
pub(crate) fn reach_cm(cull_cm: f32) -> f64 {
    f64::from(cull_cm) + VIEWER_DRIFT_CM + ACTOR_DRIFT_CM.length() + 1.0
}

/// An indexed position is set ahead of a walking actor, and so may lie a little past the edge of the world.
pub(crate) fn is_valid_indexed_position(position_cm: DVec3) -> bool {
    position_cm.abs().cmple(ACTOR_DRIFT_CM + MAX_COORDINATE_CM).all()
}
