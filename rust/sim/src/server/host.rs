//! The library's objects, and the parts of a server that a scene and a recording both drive.

use anyhow::Result;
use zopt_core::graph::{Graph, Link, Placement, Traits};
use zopt_core::manager::{Manager, NetMode, Observer, ZombieProfile, ZombieStatus, ZombieTraits};
use zopt_core::{ActorState, Handle, Registry, Settings, Viewer};

use super::contender::Contender;
use super::records::Records;
use super::send_loop::SendLoop;
use super::sizes::{EngineCost, Sizes};
use super::spatial_frequency::SpatialFrequency;
use super::stream::{self, StreamWriter};
use crate::client::Network;
use crate::relevance::CullRules;
use crate::row::Kind;
use crate::setting_values::{UPLINK_KEY, number};
use crate::world::World;

/// The engine lets a link earn no more than one usual frame. A recording has only its mean, which half its frames pass.
const MOST_EARNING_FRAMES: f64 = 2.0;

/// What the servers of a run have in common.
#[derive(Clone, Default)]
pub(crate) struct Setup {
    pub(crate) settings: Settings,
    pub(crate) network: Network,
    pub(crate) engine_cost: EngineCost,
    /// A policy's zombies are all records.
    pub(crate) is_crowd: bool,
}

pub(super) struct Host {
    pub(super) contender: Contender,
    pub(super) settings: Settings,
    pub(super) cull_rules: CullRules,
    pub(super) network: Network,
    pub(super) graph: Graph,
    /// A baseline has none. Its graph takes zombies as plain actors that are due in every frame.
    pub(super) manager: Option<Manager>,
    pub(super) records: Records,
    pub(super) send_loop: SendLoop,
    pub(super) stream: StreamWriter,
    /// A baseline cannot share an uplink by need, so each of its links is held to an equal part of this.
    baseline_uplink_bytes_per_second: Option<f64>,
    observers: Vec<Observer>,
    swapped: Vec<Handle>,
}

impl Host {
    pub(super) fn new(contender: Contender, world: &World, setup: Setup) -> Result<Self> {
        let Setup { mut settings, network, engine_cost, is_crowd } = setup;
        let uplink = Some(number(&settings, UPLINK_KEY)).filter(|&rate| rate > 0.0 && contender.is_baseline());
        settings.merge_pairs(contender.pinned_settings())?;
        let manager = || Manager::new(world.registry(), &settings, NetMode::DEDICATED_SERVER);
        let spatial_frequency =
            (contender == Contender::SpatialFrequency).then(|| SpatialFrequency::new(&settings, world.tick_rate_hz));
        let mut records = Records::new(is_crowd && matches!(contender, Contender::Policy(_)));
        if records.takes_all {
            records.start_crowd(world.registry(), &settings)?;
        }
        Ok(Self {
            contender,
            cull_rules: CullRules::new(&settings).with_records(records.takes_all),
            network,
            graph: Graph::new(world.registry(), &settings),
            manager: (!contender.is_baseline()).then(manager).transpose()?,
            send_loop: SendLoop::new(Sizes::new(engine_cost), spatial_frequency),
            stream: StreamWriter::new((stream::is_enabled(&settings) && !contender.is_baseline()) || records.takes_all),
            records,
            baseline_uplink_bytes_per_second: uplink,
            observers: Vec::new(),
            swapped: Vec::new(),
            settings,
        })
    }

    /// Places an actor that the graph has, as a record if it is to be one.
    pub(super) fn place(
        &mut self,
        world: &World,
        registry: &Registry,
        actor: Handle,
        placement: Placement,
    ) -> Result<()> {
        self.records.take(registry, &state_of(world, actor), placement)?;
        self.settle(world, registry, actor)
    }

    /// Tells the graph whether a zombie has an actor. The manager knows only those that have.
    fn settle(&mut self, world: &World, registry: &Registry, actor: Handle) -> Result<()> {
        let (placement, loses_actor) = self.records.settle(actor);
        for &connection in world.now.connections.keys().filter(|_| loses_actor) {
            if self.graph.holds(connection, actor) == Ok(true) {
                self.send_loop.close_channel(connection, actor);
            }
        }
        self.graph.set_placement(actor, &placement)?;
        self.stream.is_on |= self.records.need_stream();

        let is_managed = placement.traits.contains(Traits::ZOMBIE) && !placement.traits.contains(Traits::ACTORLESS);
        let Some(manager) = &mut self.manager else { return Ok(()) };
        match (is_managed, manager.status(actor).is_ok()) {
            (true, false) => {
                let is_giant = world.now.actor(actor).is_some_and(|actor| actor.kind == Kind::Giant);
                let profile = ZombieProfile::with(if is_giant { ZombieTraits::GIANT } else { ZombieTraits::NONE });
                manager.add_zombie(registry, &state_of(world, actor), &profile)?;
            }
            (false, true) => manager.remove_zombie(actor)?,
            _ => {}
        }
        Ok(())
    }

    pub(super) fn remove(&mut self, actor: Handle) -> Result<()> {
        self.graph.remove_actor(actor)?;
        if let Some(manager) = self.manager.as_mut().filter(|manager| manager.status(actor).is_ok()) {
            manager.remove_zombie(actor)?;
        }
        self.records.remove(actor)
    }

    pub(super) fn move_actors(&mut self, states: &[ActorState]) -> Result<()> {
        self.graph.move_actors(states)?;
        self.records.move_actors(states);
        Ok(self.manager.iter_mut().try_for_each(|manager| manager.move_actors(states))?)
    }

    /// Gives actors to the records nearest the viewers, if this server is the one to choose.
    pub(super) fn swap_actors<'a>(
        &mut self,
        world: &World,
        registry: &Registry,
        elapsed_s: f64,
        viewers: impl Iterator<Item = &'a Viewer>,
    ) -> Result<()> {
        self.swapped.clear();
        self.records.choose(elapsed_s, viewers, &mut self.swapped)?;
        (0..self.swapped.len()).try_for_each(|number| self.settle(world, registry, self.swapped[number]))
    }

    pub(super) fn status(&self, zombie: Handle) -> Option<ZombieStatus> {
        self.manager.as_ref()?.status(zombie).ok()
    }

    /// Gives the link to tell the graph of: a game's own, at the run's speed if the run has one.
    pub(super) fn connect(&mut self, connection: Handle, link: Link) -> Link {
        let speed = match self.network.link_bytes_per_second {
            Some(speed) if self.contender != Contender::Recorded && link.speed_bytes_per_second != Link::UNMETERED => {
                speed
            }
            _ => link.speed_bytes_per_second,
        };
        self.send_loop.set_speed(connection, speed);
        if self.contender.is_baseline() { Link::default() } else { Link { speed_bytes_per_second: speed, ..link } }
    }

    /// Lets the links carry away a frame's bytes.
    pub(super) fn begin_frame(&mut self, world: &World, elapsed_s: f64) {
        let part = self.baseline_uplink_bytes_per_second.map(|rate| rate / world.now.connections.len() as f64);
        self.send_loop.drain_links(elapsed_s.min(MOST_EARNING_FRAMES / world.tick_rate_hz), part);
    }

    /// Runs the manager's frame, if there is one, with the viewers for its players.
    pub(super) fn update_manager<'a>(
        &mut self,
        elapsed_s: f64,
        viewers: impl Iterator<Item = &'a Viewer>,
    ) -> Result<()> {
        let Some(manager) = &mut self.manager else { return Ok(()) };
        self.observers.clear();
        self.observers.extend(viewers.map(|viewer| Observer::anchor(viewer.position_cm)));
        manager.update(elapsed_s, &self.observers)?;
        // Nothing here moves or draws, but a game takes these, so the time is counted.
        while manager.take_changes(&mut [ZombieStatus::default(); 64]) > 0 {}
        Ok(())
    }

    /// Writes a connection's messages straight after its report, as the plugin does, unless that has been done.
    pub(super) fn write_stream(&mut self, connection: Handle) -> Result<()> {
        self.stream.write_for_client(&mut self.graph, connection, self.send_loop.link(connection))
    }
}

/// A recording can place an actor that is gone by the end of the frame, which is when the world has its truth.
fn state_of(world: &World, actor: Handle) -> ActorState {
    world.now.actor(actor).map_or(ActorState::at(actor, [0.0; 3]), |actor| actor.state)
}
