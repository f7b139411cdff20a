//! The server's end of the movement stream, and the way to each client's.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Instant;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use zopt_core::graph::{Graph, Placement, Traits};
use zopt_core::stream::Streamed;
use zopt_core::transport::Transport;
use zopt_core::{Handle, Settings};

use super::host::Host;
use crate::client::{Pose, StreamClient};
use crate::engine_link::{EngineLink, UNLIMITED_MESSAGES};
use crate::lists::List;
use crate::setting_values::is_on;
use crate::world::World;

/// The setting that `--stream` turns on.
pub const STREAM_KEY: &str = "stream.enabled";

/// Whether the settings turn the stream on.
pub(super) fn is_enabled(settings: &Settings) -> bool {
    is_on(settings, STREAM_KEY)
}

/// A zombie's placement with its movement left to the stream.
pub(super) fn streamed(placement: Placement) -> Placement {
    let is_zombie = placement.traits.contains(Traits::ZOMBIE);
    Placement { traits: placement.traits | if is_zombie { Traits::STREAMED } else { Traits::NONE }, ..placement }
}

/// What was written for one connection.
pub(crate) struct Written {
    pub(crate) connection: Handle,
    pub(crate) streamed: Streamed,
    /// Its part of the frame's zombies.
    zombies: Range<usize>,
}

/// What the stream did in the last step.
#[derive(Default)]
pub(crate) struct StreamFrame {
    pub(crate) written: Vec<Written>,
    zombies: Vec<Handle>,
    pub(crate) encode_us: f64,
    pub(crate) acknowledgement_bytes: usize,
    /// For each client.
    pub(crate) decode_us: Vec<f64>,
}

impl StreamFrame {
    pub(crate) fn zombies_of(&self, written: &Written) -> &[Handle] {
        &self.zombies[written.zombies.clone()]
    }
}

/// The server's end.
#[derive(Default)]
pub(super) struct StreamWriter {
    pub(super) is_on: bool,
    /// Every zombie is streamed, whatever the source says.
    pub(super) takes_all: bool,
    pub(super) transport: Transport,
    pub(super) frame: StreamFrame,
    bytes: Vec<u8>,
    lengths: Vec<u32>,
    /// This frame's messages for clients: each one's connection and its part of the bytes.
    unposted: Vec<(Handle, Range<usize>)>,
    unposted_bytes: Vec<u8>,
}

impl StreamWriter {
    pub(super) fn new(is_on: bool) -> Self {
        Self { is_on, takes_all: is_on, ..Self::default() }
    }

    pub(super) fn begin_frame(&mut self) {
        let StreamFrame { written, zombies, encode_us, acknowledgement_bytes, decode_us } = &mut self.frame;
        (*encode_us, *acknowledgement_bytes) = (0.0, 0);
        written.clear();
        zombies.clear();
        decode_us.clear();
        self.unposted.clear();
        self.unposted_bytes.clear();
    }

    pub(super) fn write(
        &mut self,
        graph: &mut Graph,
        connection: Handle,
        (byte_room, message_room): (usize, usize),
    ) -> Result<Streamed> {
        let Self { bytes, lengths, frame, .. } = self;
        let byte_room = byte_room.min(UNLIMITED_MESSAGES * Streamed::MAX_MESSAGE_BYTES as usize);
        bytes.resize(bytes.len().max(byte_room), 0);
        lengths.resize(message_room.min(UNLIMITED_MESSAGES), 0);
        let (start, first) = (Instant::now(), frame.zombies.len());
        let streamed = graph.write_stream(connection, &mut bytes[..byte_room], lengths)?;
        frame.zombies.extend(graph.streamed_actors(&streamed));
        frame.encode_us += start.elapsed().as_secs_f64() * 1e6;
        frame.written.push(Written { connection, streamed, zombies: first..frame.zombies.len() });
        Ok(streamed)
    }

    /// Writes what the link has room for, once in a frame, and keeps the messages for the connection's client.
    pub(super) fn write_for_client(
        &mut self,
        graph: &mut Graph,
        connection: Handle,
        link: &mut EngineLink,
    ) -> Result<()> {
        if !self.is_on || self.frame.written.iter().any(|written| written.connection == connection) {
            return Ok(());
        }
        let streamed = self.write(graph, connection, link.stream_room(self.transport)?)?;
        link.charge_stream(&streamed);
        let mut end = self.unposted_bytes.len();
        self.unposted_bytes.extend(&self.bytes[..streamed.bytes as usize]);
        for &length in &self.lengths[..streamed.messages as usize] {
            end += length as usize;
            self.unposted.push((connection, end - length as usize..end));
        }
        Ok(())
    }
}

/// The clients' ends.
#[derive(Default)]
pub(super) struct StreamClients {
    clients: FxHashMap<Handle, StreamClient>,
    /// The graph's clock in the frames of the last latency, oldest first.
    times_s: VecDeque<f64>,
    /// For a recorded game's connections, which have no clients: what its server took each to show in those frames.
    assumed: FxHashMap<Handle, VecDeque<Vec<Pose>>>,
}

impl StreamClients {
    pub(super) fn get_mut(&mut self, connection: Handle) -> Option<&mut StreamClient> {
        self.clients.get_mut(&connection)
    }

    pub(super) fn clear(&mut self) {
        self.clients.clear();
        self.assumed.clear();
    }

    /// Stands in for the clients' frame, since a recording lacks the samples that they held.
    pub(super) fn assume(&mut self, world: &World, graph: &Graph, latency_frames: u64) {
        self.assumed.retain(|connection, _| world.now.connections.contains_key(connection));
        for &connection in world.now.connections.keys() {
            let predicted = |actor: Handle| {
                let (position_cm, age_s) = graph.prediction(connection, actor).ok()??;
                Some(Pose { actor, position_cm, blended_cm: position_cm, age_s })
            };
            let actors = world.now.actors.iter().flatten().map(|actor| actor.state.actor);
            let frames = self.assumed.entry(connection).or_default();
            frames.push_back(actors.filter_map(predicted).collect());
            frames.drain(..frames.len().saturating_sub(latency_frames as usize + 1));
        }
    }

    pub(super) fn assumed_poses(&self, connection: Handle) -> impl Iterator<Item = Pose> {
        self.assumed.get(&connection).and_then(VecDeque::front).into_iter().flatten().copied()
    }

    /// Hands the graph the answers that have arrived.
    pub(super) fn acknowledge(&mut self, world: &World, graph: &mut Graph, frame: &mut StreamFrame) -> Result<()> {
        world.changes.departed.iter().for_each(|connection| _ = self.clients.remove(connection));
        for (&connection, client) in &mut self.clients {
            while let Some(bytes) = client.take_acknowledgement(world.now.tick) {
                let start = Instant::now();
                graph.acknowledge(connection, &bytes)?;
                frame.encode_us += start.elapsed().as_secs_f64() * 1e6;
            }
        }
        Ok(())
    }

    pub(super) fn begin_frame(&mut self, time_s: f64, latency_frames: u64) {
        self.times_s.push_back(time_s);
        self.times_s.drain(..self.times_s.len().saturating_sub(latency_frames as usize + 1));
    }

    /// Gives a connection a client, with the actors that it holds, unless it has one.
    pub(super) fn admit(&mut self, world: &World, connection: Handle, host: &Host) -> Result<()> {
        if self.clients.contains_key(&connection) {
            return Ok(());
        }
        let mut client =
            StreamClient::new(&host.settings, &host.network, world.tick_rate_hz, world.name_hash(connection));
        let is_held =
            |&actor: &Handle| host.graph.holds(connection, actor) == Ok(true) && !host.records.is_actorless(actor);
        let actors = world.now.actors.iter().flatten().map(|actor| actor.state.actor);
        client.take_over(&actors.filter(is_held).collect::<Vec<_>>())?;
        self.clients.insert(connection, client);
        Ok(())
    }

    /// Posts a connection's lists and messages, and runs its client's frame.
    pub(super) fn run_frame<'a>(
        &mut self,
        connection: Handle,
        tick: u64,
        lists: impl Iterator<Item = List<'a>>,
        graph: &Graph,
        writer: &mut StreamWriter,
    ) -> Result<()> {
        let client = self.clients.get_mut(&connection).context("the connection has no client")?;
        lists.for_each(|list| client.post_list(tick, list, graph.stream_time()));
        for (_, part) in writer.unposted.iter().filter(|(to, _)| *to == connection) {
            client.post_message(tick, writer.unposted_bytes[part.clone()].to_vec());
        }
        let decoding = client.run_frame(tick, self.times_s[0])?;
        writer.frame.decode_us.push(decoding.time_us);
        writer.frame.acknowledgement_bytes += decoding.acknowledgement_bytes;
        Ok(())
    }
}
