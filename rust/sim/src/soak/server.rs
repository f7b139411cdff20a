//! Makes a host's calls for the scene.

use anyhow::{Context, Result};
use zopt_core::crowd::{Crowd, CrowdKind, Swap};
use zopt_core::graph::{Dormancy, Placement, Signal, Traits};
use zopt_core::manager::{Manager, NetMode, Observer, ZombieProfile};
use zopt_core::{ActorState, Graph, Location, RateChange, Settings};

use super::lods::Lods;
use super::queries::{self, Queries};
use super::records::{self, KIND};
use super::scene::{Actor, Event, SEATS, Scene};
use super::seat::{self, Seat};
use super::{FRAME_S, SoakTally};

/// The graph's ticks wrap at 65,536 s, and the stream's time does at each 1,024 s. Both come 20 s into the night.
const FIRST_FRAME_S: f64 = 65_516.0;

pub(super) struct Server {
    settings: Settings,
    manager: Manager,
    graph: Graph,
    crowd: Crowd,
    lods: Lods,
    queries: Queries,
    seats: [Option<Seat>; SEATS],
    states: Vec<ActorState>,
    observers: Vec<Observer>,
}

impl Server {
    pub(super) fn new(scene: &Scene, changed_settings: &str) -> Result<Self> {
        let mut settings = Settings::from_toml(&(seat::settings() + &queries::settings() + &records::settings()))?;
        settings.merge_toml(changed_settings)?;
        let mut manager = Manager::new(&scene.registry, &settings, NetMode::DEDICATED_SERVER)?;
        let mut graph = Graph::new(&scene.registry, &settings);
        let mut crowd = Crowd::new(&scene.registry, &settings);
        crowd.set_kind(KIND, &CrowdKind::walker())?;
        crowd.update(FIRST_FRAME_S, &[], &mut [])?;
        manager.update(FIRST_FRAME_S, &[])?;
        graph.begin_frame(FIRST_FRAME_S)?;
        let queries = Queries::new(&manager, &settings, FIRST_FRAME_S)?;
        let (lods, seats, states, observers) = Default::default();
        Ok(Self { settings, manager, graph, crowd, lods, queries, seats, states, observers })
    }

    pub(super) fn step(&mut self, scene: &mut Scene, tally: &mut SoakTally) -> Result<()> {
        scene.events.iter().try_for_each(|&event| self.take(scene, event))?;
        self.states.clear();
        let moving =
            scene.actors.iter().filter(|(_, it)| it.is_zombie && (!it.is_dormant || it.changed_at == scene.tick));
        self.states.extend(moving.map(|(&handle, actor)| actor.state(handle)));
        self.manager.move_actors(&self.states)?;
        self.graph.move_actors(&self.states)?;
        self.swap_actors(scene, tally)?;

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
                seat.step(&mut self.graph, &self.crowd, scene, &player.body, tally)
                    .with_context(|| format!("player {number}"))?;
            }
        }
        Ok(())
    }

    fn swap_actors(&mut self, scene: &Scene, tally: &mut SoakTally) -> Result<()> {
        self.states.retain(|state| scene.actors[&state.actor].is_record);
        self.crowd.move_actors(&self.states)?;
        let players = scene.players.iter().flatten();
        let anchors: Vec<_> = players.map(|player| Location::from(player.body.position_cm.to_array())).collect();
        let mut swaps = [Swap::default(); 8];
        let count = self.crowd.update(FRAME_S, &anchors, &mut swaps)?;
        tally.swaps += count as u64;
        for &Swap { actor, gets_actor, .. } in &swaps[..count] {
            self.graph.set_placement(actor, &placement(&scene.actors[&actor], gets_actor != 0))?;
            if gets_actor == 0 {
                self.seats.iter_mut().flatten().for_each(|seat| seat.close_channel(actor, scene.tick));
            }
        }
        records::check_swaps(&self.crowd, &swaps[..count], scene)
    }

    fn take(&mut self, scene: &Scene, event: Event) -> Result<()> {
        match event {
            Event::Spawn(handle) => {
                let (actor, state) = (&scene.actors[&handle], scene.actors[&handle].state(handle));
                self.graph.add_actor(&scene.registry, &state, &placement(actor, !actor.is_record))?;
                if actor.is_record {
                    self.crowd.add(&scene.registry, &state, KIND)?;
                }
                if actor.is_zombie {
                    self.manager.add_zombie(&scene.registry, &state, &ZombieProfile::default())?;
                }
            }
            Event::Death(handle) => {
                if self.crowd.record(handle).is_ok() {
                    self.graph.signal(handle, Signal::DIED).and(self.crowd.remove(handle))?;
                }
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

fn placement(actor: &Actor, has_actor: bool) -> Placement {
    let traits = if actor.is_zombie { Placement::zombie().traits | Traits::STREAMED } else { Traits::NONE };
    let placement = if has_actor { Placement { traits, ..Placement::default() } } else { Placement::record(KIND) };
    Placement { level: actor.body.level(), ..placement }
}
