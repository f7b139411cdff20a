//! What navigation takes and gives. These cross the C boundary as they are, so they never grow.

use crate::error::{Error, require};
use crate::records::check_position;

/// What came of a zombie's move request.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MoveOutcome(pub u32);

impl MoveOutcome {
    /// It is on the ground and has a path.
    pub const STARTED: MoveOutcome = MoveOutcome(0);
    /// It is on the ground and has no path, as before the tiles are built.
    pub const FAILED: MoveOutcome = MoveOutcome(1);
    /// It has not landed, so the request must wait.
    pub const IN_AIR: MoveOutcome = MoveOutcome(2);
    /// The game no longer wants the move.
    pub const CANCELLED: MoveOutcome = MoveOutcome(3);
    /// A move that had started has ended before its goal, as where the navmesh does. It is retried at once if the
    /// zombie got somewhere, and otherwise like one that failed. Report `CANCELLED` before another goal's first outcome.
    pub const FELL_SHORT: MoveOutcome = MoveOutcome(4);
}

/// What a site is.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SiteKind(pub u32);

impl SiteKind {
    /// It needs navmesh while a wave runs and a player is in range.
    pub const BUILDING: SiteKind = SiteKind(0);
    /// It needs navmesh while it can spawn and a player is in range.
    pub const SPAWNER: SiteKind = SiteKind(1);
}

/// A place that needs navmesh only some of the time.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Site {
    /// Numbered by the host.
    pub site_id: u64,
    /// Where it is.
    pub position_cm: [f64; 3],
    /// What it is.
    pub kind: SiteKind,
    /// How near a player must be; 0 takes the setting for its kind.
    pub range_cm: f32,
    /// 0 for a spawner that cannot spawn now. A building's is not read.
    pub can_spawn: u32,
}

impl Site {
    pub(super) fn check(&self) -> Result<(), Error> {
        check_position(self.position_cm)?;
        require(self.kind.0 <= SiteKind::SPAWNER.0, "kind", self.kind.0, "one of the site kinds")?;
        require((0.0..=1e9).contains(&self.range_cm), "range_cm", self.range_cm, "from 0 to 1e9")
    }
}

/// What an order asks for. Later versions may add more, which a host can ignore.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NavigationAction(pub u32);

impl NavigationAction {
    /// Switch a zombie's invoker on.
    pub const ZOMBIE_ON: NavigationAction = NavigationAction(0);
    /// Switch a zombie's invoker off. Its handle may have been released by now.
    pub const ZOMBIE_OFF: NavigationAction = NavigationAction(1);
    /// Make a zombie's move request again, and report what comes of it.
    pub const RETRY_MOVE: NavigationAction = NavigationAction(2);
    /// Fail a zombie's move request for good.
    pub const GIVE_UP_MOVE: NavigationAction = NavigationAction(3);
    /// Switch a site's invoker on.
    pub const SITE_ON: NavigationAction = NavigationAction(4);
    /// Switch a site's invoker off.
    pub const SITE_OFF: NavigationAction = NavigationAction(5);
    /// Place an invoker at one of a wave's waypoints.
    pub const PLACE_WAYPOINT: NavigationAction = NavigationAction(6);
    /// Remove that invoker.
    pub const REMOVE_WAYPOINT: NavigationAction = NavigationAction(7);
}

/// One thing for the host to do.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct NavigationOrder {
    /// The zombie's handle, or the number of the site or the wave.
    pub id: u64,
    /// Where the waypoint is. Zero in other orders.
    pub position_cm: [f64; 3],
    /// What to do.
    pub action: NavigationAction,
    /// Which of the wave's waypoints, from 0.
    pub waypoint: u32,
    /// How far around it an invoker builds navmesh.
    pub generation_radius_cm: f32,
    /// How far around it an invoker keeps navmesh.
    pub removal_radius_cm: f32,
}

/// What is running, counting the orders not yet taken.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NavigationStats {
    /// Waves.
    pub waves: u32,
    /// Zombies whose invoker is on.
    pub zombie_invokers: u32,
    /// Waypoints that have an invoker.
    pub waypoint_invokers: u32,
    /// Buildings and spawners whose invoker is on.
    pub site_invokers: u32,
    /// Move requests that have not yet started, nor been given up.
    pub moves_waiting: u32,
}
