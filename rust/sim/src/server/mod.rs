//! A dedicated server: drives the manager and the graph from the world's changes, as the plugin does.

mod contender;
mod follow;
mod host;
mod playback;
mod send_loop;
mod sizes;
mod spatial_frequency;
mod stream;

use anyhow::Result;
use zopt_core::graph::{DueActor, Reason, Traits};
use zopt_core::manager::ZombieStatus;
use zopt_core::{Handle, Settings, Viewer};

use crate::client::{Client, Network, Pose};
use crate::copies::CopyLimit;
use crate::lists::Lists;
use crate::relevance::CullRules;
use crate::world::World;
pub use contender::Contender;
use host::Host;
pub use playback::Difference;
use playback::Playback;
pub use sizes::EngineCost;
use stream::StreamClients;
pub(crate) use stream::StreamFrame;
pub use stream::{STREAM_KEY, is_enabled as is_stream_enabled};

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
    pub(crate) fn new(
        contender: Contender,
        world: &World,
        settings: &Settings,
        network: Network,
        cost: EngineCost,
    ) -> Result<Self> {
        Ok(Self {
            host: Host::new(contender, world, settings, network, cost)?,
            stream_clients: StreamClients::default(),
            playback: Playback::default(),
            served_connections: usize::MAX,
        })
    }

    /// Holds the stream to what Iris carries in a frame.
    pub(crate) fn set_iris(&mut self, is_iris: bool) {
        self.host.stream.is_queued = is_iris;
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
        if !host.stream.is_on || host.contender == Contender::Recorded {
            self.stream_clients.clear();
            return Ok(());
        }
        self.stream_clients.begin_frame(host.graph.time_s(), host.network.latency_frames(world.tick_rate_hz));
        for &connection in world.now.connections.keys().take(self.served_connections) {
            host.write_stream(connection)?;
            self.stream_clients.admit(world, connection, &host.graph, &host.settings, &host.network)?;
            let lists = host.send_loop.lists.iter().filter(|list| list.connection == connection);
            self.stream_clients.run_frame(connection, world.now.tick, lists, &host.graph, &mut host.stream)?;
        }
        Ok(())
    }

    /// Moves a client's streamed zombies to where the stream has put them.
    pub(crate) fn pose_zombies(&mut self, world: &World, connection: Handle, client: &mut Client) -> Result<()> {
        let Host { graph, stream, network, .. } = &self.host;
        let shown_tick = world.now.tick.saturating_sub(network.latency_frames(world.tick_rate_hz));
        let is_streamed = |pose: &Pose| {
            stream.takes_all
                || world.now.actor(pose.actor).is_some_and(|it| it.placement.traits.contains(Traits::STREAMED))
        };
        let with_tick = |pose: Pose| {
            let age_frames = (pose.age_s * world.tick_rate_hz + 0.5) as u64;
            (pose, shown_tick.saturating_sub(age_frames))
        };
        match self.stream_clients.get_mut(connection) {
            Some(stream) => client.pose(stream.poses()?.filter(is_streamed).map(with_tick)),
            // A recording lacks the samples that its clients held, so this is what its server took them to show.
            None if stream.is_on => {
                let predicted = |actor: Handle| {
                    let (position_cm, age_s) = graph.prediction(connection, actor).ok()??;
                    Some(Pose { actor, position_cm, blended_cm: position_cm, age_s })
                };
                let actors = world.now.actors.iter().flatten().map(|actor| actor.state.actor);
                client.pose(actors.filter_map(predicted).filter(is_streamed).map(with_tick));
            }
            None => {}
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
        for contender in Contender::all().into_iter().filter(|contender| !contender.is_baseline()) {
            let (mut siege, mut world) = (Siege::new(600, 4, 450, 1, 30.0), World::new(30.0));
            let mut server =
                Server::new(contender, &world, &Settings::default(), Network::default(), EngineCost::default())
                    .unwrap();
            let (mut allocations, mut deaths, mut sends) = (Vec::new(), 0, 0);
            for frame in siege.frames() {
                let mut rows = Vec::new();
                siege.read_frame(frame, &mut rows).unwrap();
                world.step(&rows).unwrap();
                let connections = world.now.connections.iter();
                let views: Vec<_> = connections.map(|(&handle, players)| (handle, players.viewers.clone())).collect();
                allocations.push(
                    allocation_counter::measure(|| server.step(&world, &views, &mut CopyLimit::default()).unwrap())
                        .count_total,
                );
                deaths += world.changes.removed.len();
                sends += server.lists().iter().map(|list| list.sends.len()).sum::<usize>();
            }
            assert!(allocations[0] > 0 && deaths > 20 && sends > 10_000, "the siege must have work in it");
            let late: Vec<_> = allocations.iter().enumerate().skip(240).filter(|(_, count)| **count > 0).collect();
            assert!(late.is_empty(), "{contender:?} allocated in these frames, this often: {late:?}");
        }
    }
}
