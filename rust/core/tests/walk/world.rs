//! A walk on a level, whose every frame is held to the rules of motion.

use glam::{DVec3, Vec3};
use zopt_core::walk::{Walk, WalkStatus, WalkerBody};
use zopt_core::{ActorFlags, ActorState, Handle, Location, Registry, Settings};

use crate::level::{Level, Spot};

pub(crate) const CENTRE_CM: f64 = 90.0;

pub(crate) fn body(speed_cm_s: f32) -> WalkerBody {
    WalkerBody { speed_cm_s, radius_cm: 35.0, centre_height_cm: CENTRE_CM as f32 }
}

pub(crate) struct World {
    pub(crate) level: Level,
    pub(crate) walk: Walk,
    pub(crate) registry: Registry,
    /// In the order of spawning.
    pub(crate) states: Vec<ActorState>,
    speeds_cm_s: Vec<f32>,
    pub(crate) frame_s: f64,
    /// Off where the level is not the whole ground.
    pub(crate) checks_ground: bool,
}

impl World {
    pub(crate) fn new(level: Level) -> Self {
        let mut world = Self::without_ground(level);
        world.level.set_tiles(&mut world.walk);
        Self { checks_ground: true, ..world }
    }

    pub(crate) fn without_ground(level: Level) -> Self {
        let registry = Registry::new(1);
        let walk = Walk::new(&registry, &Settings::default());
        let (states, speeds_cm_s) = Default::default();
        Self { level, walk, registry, states, speeds_cm_s, frame_s: 1.0 / 30.0, checks_ground: false }
    }

    pub(crate) fn set(&mut self, settings: &str) {
        self.walk.apply_settings(&Settings::from_toml(settings).unwrap());
    }

    pub(crate) fn aim_at(&mut self, targets: &[Spot]) {
        let targets: Vec<Location> = targets.iter().map(|&it| self.level.position_cm(it, CENTRE_CM).into()).collect();
        self.walk.set_targets(&targets).unwrap();
    }

    pub(crate) fn spawn(&mut self, spot: Spot, speed_cm_s: f32) -> Handle {
        self.spawn_at(self.level.position_cm(spot, CENTRE_CM), body(speed_cm_s))
    }

    pub(crate) fn spawn_at(&mut self, position_cm: [f64; 3], body: WalkerBody) -> Handle {
        let state = ActorState::at(self.registry.issue().unwrap(), position_cm);
        self.walk.add(&self.registry, &state, &body).unwrap();
        self.states.push(state);
        self.speeds_cm_s.push(body.speed_cm_s);
        state.actor
    }

    pub(crate) fn spot(&self, walker: Handle) -> Spot {
        self.level.spot(self.states[walker.index()].position_cm)
    }

    pub(crate) fn status(&self, walker: Handle) -> WalkStatus {
        self.walk.status(walker).unwrap()
    }

    pub(crate) fn step(&mut self) {
        let mut states = vec![ActorState::default(); self.walk.count()];
        assert_eq!(self.walk.update(self.frame_s, &mut states), Ok(states.len()));
        for state in states {
            let before = std::mem::replace(&mut self.states[state.actor.index()], state);
            let top_cm_s = self.speeds_cm_s[state.actor.index()] * 1.0001;
            let moved_cm = (DVec3::from(state.position_cm) - DVec3::from(before.position_cm)).truncate().length();
            let is_fair = moved_cm <= f64::from(top_cm_s) * self.frame_s + 2.0;
            assert!(is_fair || state.flags == ActorFlags::TELEPORTED, "{before:?} leapt to {state:?}");
            assert!(Vec3::from(state.velocity_cm_s).truncate().length() <= top_cm_s, "{state:?} is too fast");
            let spot = self.level.spot(state.position_cm);
            assert!(!self.checks_ground || self.level.has_ground(spot, 0.02), "{state:?} is in a wall at {spot:?}");
        }
    }

    pub(crate) fn run(&mut self, seconds: f64) {
        (0..(seconds / self.frame_s).round() as u32).for_each(|_| self.step());
    }

    /// Gives how long it took, if it was within the limit.
    pub(crate) fn run_until(&mut self, limit_s: f64, mut is_done: impl FnMut(&mut Self) -> bool) -> Option<f64> {
        let frames = (0..(limit_s / self.frame_s) as u32).position(|_| {
            self.step();
            is_done(self)
        });
        frames.map(|frames| (frames + 1) as f64 * self.frame_s)
    }

    pub(crate) fn arrives(&mut self, walker: Handle, limit_s: f64) -> bool {
        self.run_until(limit_s, |world| world.status(walker) == WalkStatus::ARRIVED).is_some()
    }

    /// How many walkers have another's centre within a radius.
    pub(crate) fn overlapping(&self) -> usize {
        let present = self.states.iter().filter(|state| self.walk.status(state.actor).is_ok());
        let points: Vec<_> = present.map(|state| DVec3::from(state.position_cm)).collect();
        points.iter().filter(|a| points.iter().filter(|b| a.distance_squared(**b) < 35.0 * 35.0).count() > 1).count()
    }
}
