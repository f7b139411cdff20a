//! Makes a host's calls for the scene.

use anyhow::{Context, Result};
use zopt_core::graph::{Dormancy, Placement, Signal, Traits};
use zopt_core::manager::{Manager, NetMode, Observer, ZombieProfile};
use zopt_core::{ActorState, Graph, RateChange, Settings};

use super::lods::Lods;
use super::queries::{self, Queries};
use super::scene::{Event, SEATS, Scene};
use super::seat::{self, Seat};
use super::{FRAME_S, SoakTally};

/// The graph's ticks wrap at 65,536 s, and the stream's time does at each 1,024 s. Both come 20 s into the night.
const FIRST_FRAME_S: f64 = 65_516.0;

pub(super) struct Server {
    settings: Settings,
    manager: Manager,
    graph: Graph,
    lods: Lods,
    queries: Queries,
    seats: [Option<Seat>; SEATS],
    states: Vec<ActorState>,
    observers: Vec<Observer>,
}

impl Server {
    pub(super) fn new(scene: &Scene, changed_settings: &str) -> Result<Self> {
        let mut settings = Settings::from_toml(&(seat::settings() + &queries::settings()))?;
        settings.merge_toml(changed_settings)?;
        let mut manager = Manager::new(&scene.registry, &settings, NetMode::DEDICATED_SERVER)?;
        let mut graph = Graph::new(&scene.registry, &settings);
        manager.update(FIRST_FRAME_S, &[])?;
        graph.begin_frame(FIRST_FRAME_S)?;
        let queries = Queries::new(&manager, &settings, FIRST_FRAME_S)?;
        let (lods, seats, states, observers) = Default::default();
        Ok(Self { settings, manager, graph, lods, queries, seats, states, observers })
    }

    pub(super) fn step(&mut self, scene: &mut Scene, tally: &mut SoakTally) -> Result<()> {
        scene.events.iter().try_for_each(|&event| self.take(scene, event))?;
        self.states.clear();
        let moving =
            scene.actors.iter().filter(|(_, it)| it.is_zombie && (!it.is_dormant || it.changed_at == scene.tick));
        self.states.extend(moving.map(|(&handle, actor)| actor.state(handle)));
        self.manager.move_actors(&self.states)?;
        self.graph.move_actors(&self.states)?;

        self.observers.clear();
        self.observers.extend(scene.players.iter().flatten().map(|it| Observer::anchor(it.body.position_cm.into())));
        self.manager.update(FRAME_S, &self.observers)?;
        self.lods.check(&mut self.manager, scene)?;
        let mut rates = [RateChange::default(); 16];
        while let count @ 1.. = self.manager.take_rates(&mut rates) {
            self.graph.set_rates(&rates[..count])?;
        }
        self.queries.step(&self.manager, scene, tally)?;

        self.graph.begin_frame(FRAME_S)?;
        for (number, seat) in self.seats.iter_mut().enumerate() {
            if let (Some(seat), Some(player)) = (seat, &scene.players[number]) {
                seat.step(&mut self.graph, scene, &player.body, tally).with_context(|| format!("player {number}"))?;
            }
        }
        Ok(())
    }

    fn take(&mut self, scene: &Scene, event: Event) -> Result<()> {
        match event {
            Event::Spawn(handle) => {
                let (actor, state) = (&scene.actors[&handle], scene.actors[&handle].state(handle));
                let traits = if actor.is_zombie { Placement::zombie().traits | Traits::STREAMED } else { Traits::NONE };
                let placement = Placement { traits, level: actor.body.level(), ..Placement::default() };
                self.graph.add_actor(&scene.registry, &state, &placement)?;
                if actor.is_zombie {
                    self.manager.add_zombie(&scene.registry, &state, &ZombieProfile::default())?;
                }
            }
            Event::Death(handle) => {
                self.graph.remove_actor(handle)?;
                self.manager.remove_zombie(handle)?;
                self.lods.forget(handle);
                self.queries.forget(handle);
            }
            Event::Dormancy(handle) => {
                let is_dormant = scene.actors[&handle].is_dormant;
                self.graph.set_dormancy(handle, if is_dormant { Dormancy::ALL } else { Dormancy::AWAKE })?;
            }
            Event::Flush(handle) => self.graph.signal(handle, Signal::FLUSH)?,
            Event::Quit(seat) => {
                self.graph.remove_connection(self.seats[seat].take().context("the seat is empty")?.connection)?;
                self.lods.allow_a_lap(scene.tick);
            }
            Event::Join(seat) | Event::Travel(seat) => {
                let player = scene.players[seat].as_ref().context("the seat is empty")?;
                if self.seats[seat].is_none() {
                    self.graph.add_connection(&scene.registry, player.connection)?;
                    self.seats[seat] = Some(Seat::new(&mut self.graph, &self.settings, player.connection, seat)?);
                }
                self.graph.set_levels(player.connection, &[player.body.level()])?;
                self.lods.allow_a_lap(scene.tick);
            }
        }
        Ok(())
    }
}
