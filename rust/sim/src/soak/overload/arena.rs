//! The overloaded server's actors, who all stand around its players.
//!
//! They have no velocity and move in jumps that are far over any limit on error, so it is plain when each is due.

use anyhow::Result;
use glam::DVec3;
use zopt_core::graph::{Placement, Signal, Traits, Tuning};
use zopt_core::{ActorFlags, ActorState, Graph, Handle, Registry};

use super::act::{Act, Budget, Frame};
use crate::soak::scene::Dice;

pub(super) const WAVE_ZOMBIES: usize = 120;
pub(super) const OTHER_ACTORS: usize = 30;
/// Of those, so many have the highest priority that there is. They alone would fill any budget here.
const FAVOURITES: usize = 24;
const JUMP_RADIANS: f64 = 0.1;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Role {
    /// A zombie that attacks at arm's length.
    Attacker,
    /// A near zombie that the game marks now and then.
    Marked,
    /// Not a zombie, and due in every frame.
    Other,
    /// One of the wave, far off.
    Far,
}

pub(super) struct Actor {
    pub(super) handle: Handle,
    pub(super) role: Role,
    radius_cm: f64,
    angle_radians: f64,
    pub(super) position_cm: DVec3,
    /// It jumped or was marked in this frame.
    pub(super) has_news: bool,
}

impl Actor {
    fn jump(&mut self) {
        // It climbs as it goes round, so that it seldom comes back to where a client has it.
        self.angle_radians += JUMP_RADIANS;
        let (sin, cos) = libm::sincos(self.angle_radians);
        let height = libm::sin(self.angle_radians * 0.137) / 4.0;
        self.position_cm = DVec3::new(cos, sin, height) * self.radius_cm;
    }

    fn state(&self) -> ActorState {
        let flags = if self.role == Role::Attacker { ActorFlags::ATTACKING } else { ActorFlags::NONE };
        ActorState { flags, ..ActorState::at(self.handle, self.position_cm.into()) }
    }
}

pub(super) struct Arena {
    pub(super) registry: Registry,
    pub(super) actors: Vec<Actor>,
    moves: Vec<ActorState>,
}

impl Arena {
    pub(super) fn new() -> Self {
        Self { registry: Registry::new(2), actors: Vec::new(), moves: Vec::new() }
    }

    pub(super) fn populate(&mut self, graph: &mut Graph) -> Result<()> {
        self.spawn(graph, Role::Marked, 900.0)?;
        for number in 0..OTHER_ACTORS {
            let actor = self.spawn(graph, Role::Other, 300.0 + 100.0 * number as f64)?;
            let priority = if number < OTHER_ACTORS - FAVOURITES { 1.0 } else { 10_000.0 };
            graph.set_tuning(actor, &Tuning::default().with_priority(priority))?;
        }
        self.spawn(graph, Role::Attacker, 200.0).map(drop)
    }

    /// The wave brings an attacker of its own, which spawns last.
    pub(super) fn spawn_wave(&mut self, graph: &mut Graph) -> Result<()> {
        for number in 0..WAVE_ZOMBIES {
            self.spawn(graph, Role::Far, 2_000.0 + 50.0 * number as f64)?;
        }
        self.spawn(graph, Role::Attacker, 450.0).map(drop)
    }

    pub(super) fn kill_wave(&mut self, graph: &mut Graph) -> Result<()> {
        for actor in self.actors.drain(OTHER_ACTORS + 2..) {
            graph.remove_actor(actor.handle)?;
            self.registry.release(actor.handle)?;
        }
        Ok(())
    }

    fn spawn(&mut self, graph: &mut Graph, role: Role, radius_cm: f64) -> Result<Handle> {
        let (handle, angle_radians) = (self.registry.issue()?, self.actors.len() as f64);
        let mut actor = Actor { handle, role, radius_cm, angle_radians, position_cm: DVec3::ZERO, has_news: false };
        actor.jump();
        let traits = if role == Role::Other { Traits::NONE } else { Placement::zombie().traits | Traits::STREAMED };
        graph.add_actor(&self.registry, &actor.state(), &Placement { traits, ..Placement::default() })?;
        self.actors.push(actor);
        Ok(handle)
    }

    /// In a pause nothing happens.
    pub(super) fn step(&mut self, graph: &mut Graph, act: &Act, frame: Frame, dice: &mut Dice) -> Result<()> {
        self.moves.clear();
        for actor in &mut self.actors {
            actor.has_news = frame.elapsed_s > 0.0
                && match actor.role {
                    Role::Attacker | Role::Marked => dice.about_every(1.0),
                    Role::Far => act.budget != Budget::None && dice.about_every(0.15),
                    Role::Other => true,
                };
            match actor.role {
                Role::Marked if actor.has_news => graph.signal(actor.handle, Signal::CHANGED)?,
                Role::Attacker | Role::Far if actor.has_news => {
                    actor.jump();
                    self.moves.push(actor.state());
                }
                _ => {}
            }
        }
        Ok(graph.move_actors(&self.moves)?)
    }
}
