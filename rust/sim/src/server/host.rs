//! The library's objects, and the parts of a server that a scene and a recording both drive.

use anyhow::Result;
use zopt_core::graph::{Graph, Link};
use zopt_core::manager::{Manager, NetMode, Observer, ZombieStatus};
use zopt_core::{Handle, Settings, Viewer};

use super::contender::Contender;
use super::send_loop::SendLoop;
use super::sizes::{EngineCost, Sizes};
use super::spatial_frequency::SpatialFrequency;
use super::stream::{self, StreamWriter};
use crate::client::Network;
use crate::relevance::CullRules;
use crate::setting_values::{UPLINK_KEY, number};
use crate::world::World;

/// The engine lets a link earn no more than one usual frame. A recording has only its mean, which half its frames pass.
const MOST_EARNING_FRAMES: f64 = 2.0;

pub(super) struct Host {
    pub(super) contender: Contender,
    pub(super) settings: Settings,
    pub(super) cull_rules: CullRules,
    pub(super) network: Network,
    pub(super) graph: Graph,
    /// A baseline has none. Its graph takes zombies as plain actors that are due in every frame.
    pub(super) manager: Option<Manager>,
    pub(super) send_loop: SendLoop,
    pub(super) stream: StreamWriter,
    /// A baseline cannot share an uplink by need, so each of its links is held to an equal part of this.
    baseline_uplink_bytes_per_second: Option<f64>,
    observers: Vec<Observer>,
}

impl Host {
    pub(super) fn new(
        contender: Contender,
        world: &World,
        settings: &Settings,
        network: Network,
        cost: EngineCost,
    ) -> Result<Self> {
        let uplink = Some(number(settings, UPLINK_KEY)).filter(|&rate| rate > 0.0 && contender.is_baseline());
        let mut settings = settings.clone();
        settings.merge_pairs(contender.pinned_settings())?;
        let manager = || Manager::new(world.registry(), &settings, NetMode::DEDICATED_SERVER);
        let spatial_frequency =
            (contender == Contender::SpatialFrequency).then(|| SpatialFrequency::new(&settings, world.tick_rate_hz));
        Ok(Self {
            contender,
            cull_rules: CullRules::new(&settings),
            network,
            graph: Graph::new(world.registry(), &settings),
            manager: (!contender.is_baseline()).then(manager).transpose()?,
            send_loop: SendLoop::new(Sizes::new(cost), spatial_frequency),
            stream: StreamWriter::new(stream::is_enabled(&settings) && !contender.is_baseline()),
            baseline_uplink_bytes_per_second: uplink,
            observers: Vec::new(),
            settings,
        })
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
