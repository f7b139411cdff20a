//! Walks zombies that have no actor to the nearest target, over a copy of the navmesh.
//!
//! ```
//! use zopt_core::walk::{Walk, WalkStatus, WalkerBody};
//! use zopt_core::{ActorState, Location, Registry, Settings};
//!
//! let mut registry = Registry::new(1);
//! let mut walk = Walk::new(&registry, &Settings::default());
//! let yard = [[0.0, 0.0, 0.0], [1_000.0, 0.0, 0.0], [1_000.0, 1_000.0, 0.0], [0.0, 1_000.0, 0.0]];
//! walk.set_tile(1, &yard.map(Location::from), &[4], &[])?;
//! walk.set_targets(&[[900.0, 900.0, 90.0].into()])?;
//!
//! let zombie = registry.issue()?;
//! let body = WalkerBody { speed_cm_s: 300.0, radius_cm: 35.0, centre_height_cm: 90.0 };
//! walk.add(&registry, &ActorState::at(zombie, [100.0, 100.0, 90.0]), &body)?;
//! let mut states = [ActorState::default()];
//! for _ in 0..150 {
//!     walk.update(1.0 / 30.0, &mut states)?;
//! }
//! assert_eq!(walk.status(zombie)?, WalkStatus::ARRIVED);
//! # Ok::<(), zopt_core::Error>(())
//! ```

mod access;
mod ground;
mod horde;
mod motion;
mod plane;
mod records;
mod route;
mod search;
mod spacing;
mod stranded;
mod supply;
mod targets;
mod walker;

use ground::Ground;
use horde::Horde;
use motion::Motion;
pub use records::{GroundInvoker, GroundLink, GroundPoint, WalkObstacle, WalkStats, WalkStatus, WalkerBody};
use route::Map;
use search::Search;
use spacing::Spacing;
use stranded::Looks;
use supply::Supply;
use targets::Targets;
use walker::{TURN_S, Walker};

use crate::error::{check_elapsed, require};
use crate::records::check_position;
use crate::registry::Issuer;
use crate::settings::{NavigationSettings, WalkSettings};
use crate::simd::SimdLevel;
use crate::{ActorFlags, ActorState, Error, Handle, Location, Registry, Settings};

/// The rest of a longer frame is not walked.
const LONGEST_FRAME_S: f64 = 1.0;

/// The ground of one server world, and the zombies that walk on it.
#[derive(Clone, Debug)]
pub struct Walk {
    issuer: Issuer,
    settings: WalkSettings,
    navigation: NavigationSettings,
    ground: Ground,
    targets: Targets,
    search: Search,
    spacing: Spacing,
    horde: Horde,
    supply: Supply,
    /// Since the first walker began.
    now_s: f64,
}

impl Walk {
    /// The most polygons of all tiles together.
    pub const MAX_POLYGONS: usize = ground::MAX_POLYGONS;
    /// The most corners of one polygon.
    pub const MAX_CORNERS: usize = ground::MAX_CORNERS;
    /// The most targets.
    pub const MAX_TARGETS: usize = targets::MAX_TARGETS;

    /// Makes one without ground, targets or walkers.
    pub fn new(registry: &Registry, settings: &Settings) -> Self {
        let (ground, targets, search, horde, supply) = Default::default();
        let (issuer, spacing) = (registry.issuer(), Spacing::new(SimdLevel::choose(settings.cpu.vector_width)));
        let (settings, navigation) = (settings.walk, settings.navigation);
        Self { issuer, settings, navigation, ground, targets, search, spacing, horde, supply, now_s: 0.0 }
    }

    /// Takes new settings.
    pub fn apply_settings(&mut self, settings: &Settings) {
        (self.settings, self.navigation) = (settings.walk, settings.navigation);
        self.spacing.set_simd(SimdLevel::choose(settings.cpu.vector_width));
    }

    /// Adds a tile of ground, or replaces the one with this id. Its polygons take their corners from `corners` in turn.
    ///
    /// They are convex from above, in either order, and are joined to all polygons of any tile whose sides they touch.
    /// A link works while both of its ends have ground. A bad polygon or link is skipped, which
    /// [`Error::PartlyRefused`] reports.
    pub fn set_tile(
        &mut self,
        tile_id: u64,
        corners: &[Location],
        corner_counts: &[u32],
        links: &[GroundLink],
    ) -> Result<(), Error> {
        self.ground.set_tile(tile_id, corners, corner_counts, links)
    }

    /// Removes a tile. Its walkers wait where they are. An unknown one is ignored.
    pub fn remove_tile(&mut self, tile_id: u64) {
        self.ground.remove_tile(tile_id);
    }

    /// Removes every tile.
    pub fn clear_ground(&mut self) {
        self.ground.clear();
    }

    /// Chooses which out-of-date tiles the host copies in this frame. Writes their indices in `centres`, and returns
    /// how many.
    pub fn choose_tiles(&mut self, centres: &[Location], chosen: &mut [u32]) -> usize {
        let is_awaited = centres.len() > self.settings.tiles_per_frame as usize
            && self.horde.iter().any(|(_, status)| [WalkStatus::NO_GROUND, WalkStatus::NO_WAY].contains(&status));
        self.supply.choose_tiles(centres, &self.targets, (&self.settings, is_awaited), chosen)
    }

    /// Writes all the invokers that the walkers need, most needed first, and returns how many. They change once a second.
    pub fn invokers(&mut self, invokers: &mut [GroundInvoker]) -> usize {
        let wanted = self.supply.invokers(self.horde.iter(), &self.targets, (&self.settings, &self.navigation));
        invokers.iter_mut().zip(wanted).map(|(invoker, wanted)| *invoker = *wanted).count()
    }

    /// The nearest point of the ground, if there is one within `within_cm`.
    pub fn nearest_ground(&self, position_cm: [f64; 3], within_cm: f64) -> Result<GroundPoint, Error> {
        check_position(position_cm)?;
        require((0.0..=1e14).contains(&within_cm), "within_cm", within_cm, "from 0 to 1e14")?;
        let place = self.ground.mesh().nearest(position_cm.into(), 0.0, within_cm);
        Ok(place.map(|place| GroundPoint { position_cm: place.position.into(), is_found: 1 }).unwrap_or_default())
    }

    /// Adds a walker, on the nearest ground that is no mere roof or inside of a prop.
    ///
    /// It keeps the state's heading and game flags, and its velocity up to its top speed.
    pub fn add(&mut self, registry: &Registry, state: &ActorState, body: &WalkerBody) -> Result<(), Error> {
        self.issuer.admit(registry, state.actor)?;
        state.check().and(body.check())?;
        if self.horde.has(state.actor) {
            return Err(Error::AlreadyAdded(state.actor));
        }
        let mut motion = Motion {
            actor: state.actor,
            position: state.position_cm.into(),
            velocity: state.velocity_cm_s.map(|part| part.clamp(-1e6, 1e6)).into(),
            yaw_degrees: libm::remainderf(state.yaw_degrees, 360.0),
            flags: ActorFlags(state.flags.0 & (ActorFlags::GAME.0 | ActorFlags::TELEPORTED.0)),
            ..Motion::default()
        };
        let mut walker = Walker::new(*body);
        self.horde.follow(&mut self.ground);
        // Ground that is laid before anyone walks is taken to be all there.
        if self.now_s == 0.0 {
            self.ground.survey_all();
        }
        walker.start(&mut motion, self.ground.mesh(), self.settings.snap_cm.into());
        let island = walker.polygon().and_then(|polygon| self.ground.island(polygon));
        if island.is_some_and(|island| island.is_minor_beside(self.ground.chart().largest_cm2)) {
            self.find_targets();
            let mut looks = Looks::new(&self.ground, self.targets.access(), &self.settings, self.now_s);
            walker.look_wide(&mut motion, &mut looks);
        }
        self.horde.insert(motion, walker);
        Ok(())
    }

    fn find_targets(&mut self) {
        self.targets.find_ground(&self.ground, self.horde.polygons(), &self.settings, self.now_s as f32);
    }

    /// Where a walker's centre is. A new one may have been put elsewhere than its state said.
    pub fn position_cm(&self, walker: Handle) -> Result<[f64; 3], Error> {
        self.check_has(walker).map(|()| self.horde.position(walker).into())
    }

    /// Removes a walker, as when it dies or gets an actor. The same handle may be added again.
    pub fn remove(&mut self, walker: Handle) -> Result<(), Error> {
        self.check_has(walker).map(|()| self.horde.remove(walker))
    }

    /// Replaces the targets. Keep their order from frame to frame. A bad one is skipped.
    pub fn set_targets(&mut self, targets: &[Location]) -> Result<(), Error> {
        self.targets.replace(targets)
    }

    /// Replaces the obstacles. A bad one is skipped.
    pub fn set_obstacles(&mut self, obstacles: &[WalkObstacle]) -> Result<(), Error> {
        self.spacing.set_obstacles(obstacles)
    }

    /// How many walkers there are.
    pub fn count(&self) -> usize {
        self.horde.count()
    }

    /// Walks for `elapsed_s` of the game's time, writes every walker in handle order, and returns how many.
    pub fn update(&mut self, elapsed_s: f64, states: &mut [ActorState]) -> Result<usize, Error> {
        check_elapsed(elapsed_s)?;
        require(states.len() >= self.count(), "the length of states", states.len(), "at least the count of walkers")?;
        self.supply.advance(elapsed_s);
        self.search.follow(&mut self.ground);
        self.horde.follow(&mut self.ground);
        if self.count() > 0 || self.now_s > 0.0 {
            self.now_s += elapsed_s.min(LONGEST_FRAME_S);
            self.ground.survey(self.now_s as f32);
        }
        if self.count() > 0 {
            self.find_targets();
            let frame_s = elapsed_s.min(LONGEST_FRAME_S) as f32;
            let steps = (frame_s / TURN_S) as u32 + 1;
            (1..=steps).for_each(|step| self.step(frame_s / steps as f32, step == steps, states));
        }
        Ok(self.count())
    }

    fn step(&mut self, step_s: f32, is_last: bool, states: &mut [ActorState]) {
        let Self { settings, ground, targets, search, spacing, horde, now_s, .. } = self;
        if step_s > 0.0 {
            search.advance(ground, targets, horde.polygons(), settings, step_s);
            let map = Map { mesh: ground.mesh(), field: search.field(), targets };
            let mut looks = Looks::new(ground, targets.access(), settings, *now_s);
            horde.steer(&map, spacing, &looks, step_s);
            horde.sweep(&mut looks);
        }
        horde.advance(ground, step_s, is_last, states);
    }

    /// What a walker is doing.
    pub fn status(&self, walker: Handle) -> Result<WalkStatus, Error> {
        self.check_has(walker).map(|()| self.horde.status(walker))
    }

    /// The counters. This visits every walker.
    pub fn stats(&self) -> WalkStats {
        let mut counts = [0; 4];
        self.horde.iter().for_each(|(_, status)| counts[status.0 as usize] += 1);
        WalkStats {
            walkers: self.count() as u32,
            arrived: counts[WalkStatus::ARRIVED.0 as usize],
            without_ground: counts[WalkStatus::NO_GROUND.0 as usize],
            without_way: counts[WalkStatus::NO_WAY.0 as usize],
            tiles: self.ground.tile_count() as u32,
            polygons: self.ground.mesh().polygon_count() as u32,
            searches: self.search.finished(),
        }
    }

    fn check_has(&self, walker: Handle) -> Result<(), Error> {
        if self.horde.has(walker) { Ok(()) } else { Err(self.issuer.refusal(walker)) }
    }
}
