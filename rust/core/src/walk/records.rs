//! What the walk takes and gives. These cross the C boundary as they are, so they never grow.

use glam::Vec3;

use crate::error::{Error, require};
use crate::records::check_position;

fn check_radius(radius_cm: f32) -> Result<(), Error> {
    require((1.0..=1_000.0).contains(&radius_cm), "radius_cm", radius_cm, "from 1 to 1,000")
}

/// How large and how fast a walker is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WalkerBody {
    /// Its top speed, seen from above, from 0 to 3,000.
    pub speed_cm_s: f32,
    /// The room that it keeps from others, from 1 to 1,000. Walls do not count it, as a navmesh is already shrunk.
    pub radius_cm: f32,
    /// How far its position is over the ground, from 0 to 10,000.
    pub centre_height_cm: f32,
}

impl WalkerBody {
    /// The most that `speed_cm_s` may be.
    pub const MAX_SPEED_CM_S: f32 = 3_000.0;

    pub(super) fn check(&self) -> Result<(), Error> {
        let Self { speed_cm_s, radius_cm, centre_height_cm: height_cm } = *self;
        require((0.0..=Self::MAX_SPEED_CM_S).contains(&speed_cm_s), "speed_cm_s", speed_cm_s, "from 0 to 3,000")?;
        require((0.0..=10_000.0).contains(&height_cm), "centre_height_cm", height_cm, "from 0 to 10,000")?;
        check_radius(radius_cm)
    }
}

/// Something that walkers keep apart from and cannot push, such as a zombie that has an actor.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct WalkObstacle {
    /// Its centre.
    pub position_cm: [f64; 3],
    /// Its velocity, in centimetres a second.
    pub velocity_cm_s: [f32; 3],
    /// Its radius, from 1 to 1,000.
    pub radius_cm: f32,
}

impl WalkObstacle {
    pub(super) fn check(&self) -> Result<(), Error> {
        check_position(self.position_cm)?;
        require(Vec3::from(self.velocity_cm_s).is_finite(), "velocity_cm_s", self.velocity_cm_s, "finite")?;
        check_radius(self.radius_cm)
    }
}

/// A one-way passage between two points on the ground, such as a drop from a ledge.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroundLink {
    /// Where a walker leaves the ground.
    pub start_cm: [f64; 3],
    /// Where it lands.
    pub end_cm: [f64; 3],
}

/// The result of looking for ground.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroundPoint {
    /// The point on the ground, if there is one.
    pub position_cm: [f64; 3],
    /// 0 if there is none.
    pub is_found: u32,
}

/// A place around which the engine should build navmesh.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GroundInvoker {
    /// The same for as long as an invoker is wanted in this place.
    pub invoker_id: u64,
    /// Where it stands.
    pub position_cm: [f64; 3],
    /// How far around it navmesh is built.
    pub generation_radius_cm: f32,
    /// How far around it navmesh is kept.
    pub removal_radius_cm: f32,
}

impl GroundInvoker {
    /// The most that any settings ask for.
    pub const MAX_COUNT: u32 = 1_024;
}

/// What a walker is doing.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WalkStatus(pub u32);

impl WalkStatus {
    /// It has a way to a target, though others may hold it up.
    pub const WALKING: WalkStatus = WalkStatus(0);
    /// It is within the stopping distance of a target.
    pub const ARRIVED: WalkStatus = WalkStatus(1);
    /// It waits for ground to stand on.
    pub const NO_GROUND: WalkStatus = WalkStatus(2);
    /// It waits for a way to any target.
    pub const NO_WAY: WalkStatus = WalkStatus(3);
}

/// The walk's counters.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WalkStats {
    /// All walkers.
    pub walkers: u32,
    /// Those that are within the stopping distance of a target.
    pub arrived: u32,
    /// Those that wait for ground.
    pub without_ground: u32,
    /// Those that wait for a way.
    pub without_way: u32,
    /// Tiles of ground.
    pub tiles: u32,
    /// Their polygons.
    pub polygons: u32,
    /// Searches finished so far. It wraps.
    pub searches: u32,
}
