//! A dedicated server: drives the manager and the graph from the world's changes, as the plugin does.

mod contender;
mod follow;
mod host;
mod playback;
mod records;
mod send_loop;
mod sizes;
mod spatial_frequency;
mod stream;

use anyhow::Result;
use zopt_core::graph::{DueActor, Reason, Traits};
use zopt_core::manager::ZombieStatus;
use zopt_core::transport::Transport;
use zopt_core::{Handle, Viewer};

use crate::client::{Client, Pose};
use crate::copies::CopyLimit;
use crate::lists::Lists;
use crate::relevance::CullRules;
use crate::world::World;
pub use contender::Contender;
use host::Host;
pub(crate) use host::Setup;
pub use playback::Difference;
use playback::Playback;
pub(crate) use records::RecordFrame;
pub use sizes::EngineCost;
pub use stream::STREAM_KEY;
use stream::StreamClients;
pub(crate) use stream::StreamFrame;

/// Each connection's viewers as the server knows them.
pub(crate) type Views = [(Handle, Vec<Viewer>)];

pub(crate) struct Server {
    host: Host,
    stream_clients: StreamClients,
    /// Idle, unless the source is a recording.
    pub(crate) playback: Playback,
    /// The first so many connections are replicated to. The others are only players, whom the manager sees.
    pub(crate) served_connections: usize,
}

impl Server {
    pub(crate) fn new(contender: Contender, world: &World, setup: Setup) -> Result<Self> {
        Ok(Self {
            host: Host::new(contender, world, setup)?,
            stream_clients: StreamClients::default(),
            playback: Playback::default(),
            served_connections: usize::MAX,
        })
    }

    /// Holds the stream to what Iris carries in a frame.
    pub(crate) fn set_iris(&mut self, is_iris: bool) {
        self.host.stream.transport = if is_iris { Transport::QUEUED } else { Transport::AFTER_ACTORS };
    }

    /// Takes another setup's links and budgets.
    pub(crate) fn set_limits(&mut self, world: &World, setup: Setup) -> Result<()> {
        (self.host.network, self.host.settings) = (setup.network, setup.settings);
        self.host.graph.apply_settings(&self.host.settings);
        world.now.connections.keys().try_for_each(|&connection| follow::link(&mut self.host, connection))
    }

    /// Comes before a step: takes in what the clients have said.
    pub(crate) fn hear_clients(&mut self, world: &World) -> Result<()> {
        self.host.stream.begin_frame();
        self.stream_clients.acknowledge(world, &mut self.host.graph, &mut self.host.stream.frame)
    }

    /// Takes in the world's last frame, and chooses every connection's sends.
    pub(crate) fn step(&mut self, world: &World, views: &Views, limit: &mut CopyLimit) -> Result<()> {
        let host = &mut self.host;
        host.send_loop.begin_frame();
        if let Some(calls) = &world.calls {
            return self.playback.play(host, world, calls, limit);
        }
        limit.check(&world.now, host.cull_rules)?;
        follow::follow(host, world, views)?;
        host.begin_frame(world, 1.0 / world.tick_rate_hz);
        host.graph.begin_frame(1.0 / world.tick_rate_hz)?;
        let most = world.now.actors.len();
        for (connection, viewers) in views.iter().take(self.served_connections) {
            let gathered = host.send_loop.gather(&mut host.graph, *connection, viewers, most, (most, most))?;
            host.send_loop.deliver(&mut host.graph, &world.now, *connection, viewers, &gathered)?;
            host.write_stream(*connection)?;
        }
        Ok(())
    }

    /// Comes after a step: posts each connection's messages, and runs its client's frame. A recorded game has
    /// written its own, and its clients' answers are in the recording.
    pub(crate) fn run_stream_clients(&mut self, world: &World) -> Result<()> {
        let host = &mut self.host;
        let latency_frames = host.network.latency_frames(world.tick_rate_hz);
        if !host.stream.is_on {
            self.stream_clients.clear();
            return Ok(());
        }
        if host.contender == Contender::Recorded {
            self.stream_clients.assume(world, &host.graph, latency_frames);
            return Ok(());
        }
        self.stream_clients.begin_frame(host.graph.time_s(), latency_frames);
        for &connection in world.now.connections.keys().take(self.served_connections) {
            host.write_stream(connection)?;
            self.stream_clients.admit(world, connection, host)?;
            let lists = host.send_loop.lists.iter().filter(|list| list.connection == connection);
            self.stream_clients.run_frame(connection, world.now.tick, lists, &host.graph, &mut host.stream)?;
        }
        Ok(())
    }

    /// Moves a client's records and streamed zombies to where the stream has put them.
    pub(crate) fn pose_zombies(&mut self, world: &World, connection: Handle, client: &mut Client) -> Result<()> {
        let Host { stream, network, .. } = &self.host;
        if !stream.is_on {
            return Ok(());
        }
        let shown_tick = world.now.tick.saturating_sub(network.latency_frames(world.tick_rate_hz));
        let is_streamed = |actor: Handle| {
            stream.takes_all || world.now.actor(actor).is_some_and(|it| it.placement.traits.contains(Traits::STREAMED))
        };
        let with_tick = |pose: Pose| {
            let age_frames = (pose.age_s * world.tick_rate_hz + 0.5) as u64;
            (pose, shown_tick.saturating_sub(age_frames))
        };
        match self.stream_clients.get_mut(connection) {
            Some(stream) => client.pose(stream.poses()?.map(with_tick), is_streamed),
            None => client.pose(self.stream_clients.assumed_poses(connection).map(with_tick), is_streamed),
        }
        Ok(())
    }

    /// What the last step sent.
    pub(crate) fn lists(&self) -> &Lists {
        &self.host.send_loop.lists
    }

    /// The size of those sends.
    pub(crate) fn actor_bytes(&self) -> u64 {
        self.host.send_loop.sent_bytes
    }

    /// What the stream did in the last step, if it is on.
    pub(crate) fn stream_frame(&self) -> Option<&StreamFrame> {
        self.host.stream.is_on.then_some(&self.host.stream.frame)
    }

    /// What the last step left of the records, if there have been any.
    pub(crate) fn take_record_frame(&mut self) -> Option<RecordFrame> {
        self.host.records.end_frame()
    }

    /// Whether a zombie is a record that has no actor now.
    pub(crate) fn is_actorless(&self, zombie: Handle) -> bool {
        self.host.records.is_actorless(zombie)
    }

    pub(crate) fn bytes_of(&self, send: &DueActor) -> u32 {
        self.host.send_loop.sizes.of(send)
    }

    pub(crate) fn set_cost(&mut self, cost: EngineCost) {
        self.host.send_loop.sizes.cost = cost;
    }

    pub(crate) fn cull_rules(&self) -> CullRules {
        self.host.cull_rules
    }

    /// Whether its clients begin with what a recorded game's had.
    pub(crate) fn has_taken_over(&self) -> bool {
        self.playback.is_resumed || self.host.contender == Contender::Recorded
    }

    /// Asks why about an actor, when the connection is next gathered.
    pub(crate) fn ask_why(&mut self, connection: Handle, actor: Handle) {
        self.host.send_loop.question = Some((connection, actor));
    }

    pub(crate) fn take_answer(&mut self) -> Option<(Reason, String)> {
        self.host.graph.take_answer()
    }

    /// What the manager has decided for a zombie.
    pub(crate) fn status(&self, zombie: Handle) -> Option<ZombieStatus> {
        self.host.status(zombie)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Siege, Source};

    #[test]
    fn a_steady_siege_frame_allocates_nothing() {
        let policies = Contender::all().into_iter().filter(|contender| !contender.is_baseline());
        for (contender, is_crowd) in policies.flat_map(|contender| [(contender, false), (contender, true)]) {
            let (mut siege, mut world) = (Siege::new(600, 4, 450, 1, 30.0), World::new(30.0));
            let mut server = Server::new(contender, &world, Setup { is_crowd, ..Setup::default() }).unwrap();
            let (mut allocations, mut deaths, mut sends) = (Vec::new(), 0, 0);
            for frame in siege.frames() {
                let mut rows = Vec::new();
                siege.read_frame(frame, &mut rows).unwrap();
                world.step(&rows).unwrap();
                let connections = world.now.connections.iter();
                let views: Vec<_> = connections.map(|(&handle, players)| (handle, players.viewers.clone())).collect();
                server.hear_clients(&world).unwrap();
                allocations.push(
                    allocation_counter::measure(|| server.step(&world, &views, &mut CopyLimit::default()).unwrap())
                        .count_total,
                );
                server.run_stream_clients(&world).unwrap();
                deaths += world.changes.removed.len();
                sends += server.lists().iter().map(|list| list.sends.len()).sum::<usize>();
            }
            assert!(allocations[0] > 0 && deaths > 20 && sends > 1_000, "the siege must have work in it");
            let late: Vec<_> = allocations.iter().enumerate().skip(240).filter(|(_, count)| **count > 0).collect();
            assert!(late.is_empty(), "{contender:?}, {is_crowd}: allocated in these frames, this often: {late:?}");
        }
    }
}
