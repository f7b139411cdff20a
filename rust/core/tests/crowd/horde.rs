//! A crowd with one kind, and the players near it.

use zopt_core::crowd::{Crowd, CrowdKind, Swap};
use zopt_core::{ActorState, Handle, Location, Registry, Settings};

pub(crate) const FRAME_S: f64 = 1.0 / 32.0;

pub(crate) struct Horde {
    pub(crate) registry: Registry,
    pub(crate) crowd: Crowd,
    pub(crate) players: Vec<Location>,
}

impl Horde {
    pub(crate) fn new(settings: &str) -> Self {
        let registry = Registry::new(1);
        let mut crowd = Crowd::new(&registry, &Settings::from_toml(settings).unwrap());
        crowd.set_kind(0, &CrowdKind::walker()).unwrap();
        Self { registry, crowd, players: vec![Location::default()] }
    }

    pub(crate) fn add(&mut self, position_cm: [f64; 3], kind: u32) -> Handle {
        let actor = self.registry.issue().unwrap();
        self.crowd.add(&self.registry, &ActorState::at(actor, position_cm), kind).unwrap();
        actor
    }

    pub(crate) fn add_at(&mut self, x_cm: f64) -> Handle {
        self.add([x_cm, 0.0, 0.0], 0)
    }

    pub(crate) fn place(&mut self, actor: Handle, x_cm: f64) {
        self.crowd.move_actors(&[ActorState::at(actor, [x_cm, 0.0, 0.0])]).unwrap();
    }

    /// Each swap's record, and whether it gets an actor.
    pub(crate) fn step(&mut self, elapsed_s: f64) -> Vec<(Handle, bool)> {
        let mut swaps = [Swap::default(); 32];
        let count = self.crowd.update(elapsed_s, &self.players, &mut swaps).unwrap();
        swaps[..count].iter().map(|swap| (swap.actor, swap.gets_actor == 1)).collect()
    }
}
