//! The walk's calls.

use zopt_core::walk::{self, GroundInvoker, GroundLink, GroundPoint, WalkObstacle, WalkStats, WalkStatus, WalkerBody};
use zopt_core::{ActorState, Error, Handle, Location, Settings};

use super::registry::Registry;
use crate::object::Object;
use crate::status::Refusal;

/// Walks the zombies of one server world that have no actor to the nearest target, over a copy of the navmesh.
pub struct Walk {
    core: walk::Walk,
    registry: Object<Registry>,
}

impl Walk {
    /// Makes one without ground, targets or walkers. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(registry: &Object<Registry>, settings: &str) -> Result<Self, Refusal> {
        let settings = Settings::from_toml(settings)?;
        let core = registry.read(|registry| Ok(walk::Walk::new(&registry.core, &settings)))?;
        Ok(Self { core, registry: registry.clone() })
    }

    /// Replaces all settings, whole or not at all.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Adds a tile of ground, or replaces the one with this id. Each polygon takes its count of `corners` in turn, from
    /// 3 to 32. It is convex from above, in either order, and is joined to all polygons of any tile whose sides it
    /// touches. A link works while both of its ends have ground. A bad polygon or link is skipped.
    pub(crate) fn set_tile(
        &mut self,
        tile_id: u64,
        corners: &[Location],
        corner_counts: &[u32],
        links: &[GroundLink],
    ) -> Result<(), Error> {
        self.core.set_tile(tile_id, corners, corner_counts, links)
    }

    /// Removes a tile. Its walkers wait where they are. An unknown one is ignored.
    pub(crate) fn remove_tile(&mut self, tile_id: u64) {
        self.core.remove_tile(tile_id);
    }

    /// Removes every tile.
    pub(crate) fn clear_ground(&mut self) {
        self.core.clear_ground();
    }

    /// Chooses which out-of-date tiles the host copies in this frame. Writes their indices in `centres`, and gives how
    /// many.
    pub(crate) fn choose_tiles(&mut self, centres: &[Location], chosen: &mut [u32]) -> usize {
        self.core.choose_tiles(centres, chosen)
    }

    /// Writes all the invokers that the walkers need, most needed first, and gives how many: at most
    /// `walk.max_invokers`. They change once a second.
    pub(crate) fn invokers(&mut self, invokers: &mut [GroundInvoker]) -> usize {
        self.core.invokers(invokers)
    }

    /// Gives the nearest point of the ground, if there is one within `within_cm`.
    pub(crate) fn nearest_ground(&self, location: &Location, within_cm: f64) -> Result<GroundPoint, Error> {
        self.core.nearest_ground(location.position_cm, within_cm)
    }

    /// Adds a walker, on the nearest ground. It keeps the state's heading and game flags, and its velocity up to its top speed.
    pub(crate) fn add(&mut self, state: &ActorState, body: &WalkerBody) -> Result<(), Refusal> {
        self.registry.read(|registry| self.core.add(&registry.core, state, body))
    }

    /// Removes a walker, as when it dies or gets an actor. The same handle may be added again.
    pub(crate) fn remove(&mut self, walker: Handle) -> Result<(), Error> {
        self.core.remove(walker)
    }

    /// Replaces the targets, of which there may be 1,024. Keep their order from frame to frame. A bad one is skipped.
    pub(crate) fn set_targets(&mut self, targets: &[Location]) -> Result<(), Error> {
        self.core.set_targets(targets)
    }

    /// Replaces the obstacles. A bad one is skipped.
    pub(crate) fn set_obstacles(&mut self, obstacles: &[WalkObstacle]) -> Result<(), Error> {
        self.core.set_obstacles(obstacles)
    }

    /// Gives how many walkers there are.
    pub(crate) fn count(&self) -> usize {
        self.core.count()
    }

    /// Walks for `elapsed_s` of the game's time, writes every walker in handle order, and gives how many. `states` must
    /// have room for all.
    pub(crate) fn update(&mut self, elapsed_s: f64, states: &mut [ActorState]) -> Result<usize, Error> {
        self.core.update(elapsed_s, states)
    }

    /// Gives what a walker is doing.
    pub(crate) fn status(&self, walker: Handle) -> Result<WalkStatus, Error> {
        self.core.status(walker)
    }

    /// Gives the counters. This visits every walker.
    pub(crate) fn stats(&self) -> WalkStats {
        self.core.stats()
    }
}
