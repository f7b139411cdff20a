//! A world that the tests step.

use zopt_core::manager::{Manager, NetMode, Observer, ZombieProfile, ZombieStatus};
use zopt_core::{ActorFlags, ActorState, Handle, Registry, Settings};

pub(crate) const NO_LIMITS: &str = "zombies.distance_updates_per_frame = 0\nzombies.movement_updates_per_frame = 0\n";

pub(crate) struct World {
    pub(crate) registry: Registry,
    pub(crate) manager: Manager,
    pub(crate) observers: Vec<Observer>,
    pub(crate) frame_s: f64,
}

impl World {
    pub(crate) fn new(net_mode: NetMode, settings: &str, observers: &[Observer]) -> Self {
        let registry = Registry::new(1);
        let manager = Manager::new(&registry, &Settings::from_toml(settings).unwrap(), net_mode).unwrap();
        Self { registry, manager, observers: observers.to_vec(), frame_s: 1.0 / 60.0 }
    }

    /// A dedicated server with one player at the origin.
    pub(crate) fn server(settings: &str) -> Self {
        Self::new(NetMode::DEDICATED_SERVER, settings, &[Observer::anchor([0.0; 3])])
    }

    pub(crate) fn spawn_as(&mut self, position_cm: [f64; 3], profile: ZombieProfile) -> Handle {
        let zombie = self.registry.issue().unwrap();
        self.manager.add_zombie(&self.registry, &ActorState::at(zombie, position_cm), &profile).unwrap();
        zombie
    }

    pub(crate) fn spawn(&mut self, x_cm: f64) -> Handle {
        self.spawn_as([x_cm, 0.0, 0.0], ZombieProfile::default())
    }

    /// Zombies one centimetre apart along X.
    pub(crate) fn spawn_row(&mut self, count: u32, first_x_cm: f64) -> Vec<Handle> {
        (0..count).map(|place| self.spawn(first_x_cm + f64::from(place))).collect()
    }

    pub(crate) fn kill(&mut self, zombie: Handle) {
        self.manager.remove_zombie(zombie).unwrap();
        self.registry.release(zombie).unwrap();
    }

    pub(crate) fn put(&mut self, zombie: Handle, x_cm: f64, flags: ActorFlags) {
        self.manager.move_actors(&[ActorState { flags, ..ActorState::at(zombie, [x_cm, 0.0, 0.0]) }]).unwrap();
    }

    /// Runs a frame, and returns its changes.
    pub(crate) fn step(&mut self) -> Vec<ZombieStatus> {
        self.manager.update(self.frame_s, &self.observers).unwrap();
        let mut changes = vec![ZombieStatus::default(); self.manager.stats().waiting_changes as usize];
        assert_eq!(self.manager.take_changes(&mut changes), changes.len());
        changes
    }

    /// Runs to the end of the lap, and returns how many frames that took.
    pub(crate) fn finish_lap(&mut self) -> u32 {
        let laps = self.manager.stats().laps;
        let mut ends_lap = || {
            self.step();
            self.manager.stats().laps > laps
        };
        (1..1_000).find(|_| ends_lap()).expect("the lap never ended")
    }

    pub(crate) fn status(&self, zombie: Handle) -> ZombieStatus {
        self.manager.status(zombie).unwrap()
    }
}
