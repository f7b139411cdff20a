//! The server's end of the movement stream, and the way to each client's.

use std::collections::VecDeque;
use std::time::Instant;

use anyhow::Result;
use rustc_hash::FxHashMap;
use zopt_core::graph::{Placement, Traits};
use zopt_core::recording::Entry;
use zopt_core::settings::Value;
use zopt_core::stream::Streamed;
use zopt_core::{Handle, Settings};

use super::{Contender, Server};
use crate::client::{Client, Network, Pose, StreamClient};
use crate::world::World;

/// The setting that `--stream` turns on.
pub const STREAM_KEY: &str = "stream.enabled";
/// Room for every zombie that a connection can hold, each in full.
const MOST_MESSAGES: usize = 1_024;

pub(super) fn is_enabled(settings: &Settings) -> bool {
    settings.get(STREAM_KEY) == Some(Value::Switch(true))
}

/// A zombie's placement with its movement left to the stream.
pub(super) fn streamed(placement: Placement) -> Placement {
    let is_zombie = placement.traits.contains(Traits::ZOMBIE);
    Placement { traits: placement.traits | if is_zombie { Traits::STREAMED } else { Traits::NONE }, ..placement }
}

/// What the stream did in the last step.
#[derive(Default)]
pub(crate) struct StreamFrame {
    pub(crate) written: Vec<(Handle, Streamed)>,
    pub(crate) encode_us: f64,
    pub(crate) acknowledgement_bytes: usize,
    /// For each client.
    pub(crate) decode_us: Vec<f64>,
}

#[derive(Default)]
pub(super) struct Streams {
    pub(super) is_on: bool,
    /// Every zombie is streamed, whatever the source says.
    pub(super) takes_all: bool,
    pub(super) frame: StreamFrame,
    clients: FxHashMap<Handle, StreamClient>,
    /// The graph's clock in the frames of the last latency, oldest first.
    times_s: VecDeque<f64>,
    bytes: Vec<u8>,
    lengths: Vec<u32>,
    unposted: FxHashMap<Handle, Vec<Vec<u8>>>,
}

impl Server {
    /// What the stream did in the last step, if it is on.
    pub(crate) fn stream_frame(&self) -> Option<&StreamFrame> {
        self.streams.is_on.then_some(&self.streams.frame)
    }

    pub(super) fn write_stream(
        &mut self,
        connection: Handle,
        byte_room: usize,
        message_room: usize,
    ) -> Result<Streamed> {
        let Streams { bytes, lengths, frame, .. } = &mut self.streams;
        bytes.resize(byte_room.min(MOST_MESSAGES * Streamed::MAX_MESSAGE_BYTES as usize), 0);
        lengths.resize(message_room.min(MOST_MESSAGES), 0);
        let start = Instant::now();
        let written = self.graph.write_stream(connection, bytes, lengths)?;
        frame.encode_us += start.elapsed().as_secs_f64() * 1e6;
        frame.written.push((connection, written));
        Ok(written)
    }

    /// Writes a connection's messages straight after its report, as the plugin does, and keeps them for its client.
    pub(super) fn write_for_client(&mut self, connection: Handle) -> Result<()> {
        if !self.streams.is_on || self.streams.frame.written.iter().any(|(done, _)| *done == connection) {
            return Ok(());
        }
        let written = self.write_stream(connection, usize::MAX, usize::MAX)?;
        let Streams { bytes, lengths, unposted, .. } = &mut self.streams;
        let mut rest = &bytes[..];
        let messages =
            lengths[..written.messages as usize].iter().filter_map(|&length| rest.split_off(..length as usize));
        unposted.insert(connection, messages.map(<[u8]>::to_vec).collect());
        Ok(())
    }

    /// Comes before a step: takes in what the clients have said.
    pub(crate) fn hear_clients(&mut self, world: &World) -> Result<()> {
        let Streams { clients, frame, .. } = &mut self.streams;
        *frame = StreamFrame::default();
        world.changes.departed.iter().for_each(|connection| _ = clients.remove(connection));
        for (&connection, client) in clients {
            while let Some(bytes) = client.take_acknowledgement(world.now.tick) {
                let start = Instant::now();
                self.graph.acknowledge(connection, &bytes)?;
                frame.encode_us += start.elapsed().as_secs_f64() * 1e6;
            }
        }
        Ok(())
    }

    /// Comes after a step: posts each connection's messages, and runs its client's frame. A recorded game has
    /// written its own, and its clients' answers are in the recording.
    pub(crate) fn stream(&mut self, world: &World, network: &Network) -> Result<()> {
        if !self.streams.is_on || self.contender == Contender::Recorded {
            self.streams.clients.clear();
            return Ok(());
        }
        let times_s = &mut self.streams.times_s;
        times_s.push_back(self.graph.time_s());
        times_s.drain(..times_s.len().saturating_sub(network.latency_frames(world.tick_rate_hz) as usize + 1));
        let (tick, shown_s) = (world.now.tick, times_s[0]);

        for &connection in world.now.connections.keys() {
            let mut client = match self.streams.clients.remove(&connection) {
                Some(client) => client,
                None => self.new_stream_client(world, network, connection)?,
            };
            for list in self.lists.iter().filter(|list| list.connection == connection) {
                client.post_list(tick, list, self.graph.stream_time());
            }
            self.write_for_client(connection)?;
            for message in self.streams.unposted.remove(&connection).unwrap_or_default() {
                client.post_message(tick, message);
            }
            let decoding = client.run_frame(tick, shown_s)?;
            self.streams.frame.decode_us.push(decoding.time_us);
            self.streams.frame.acknowledgement_bytes += decoding.acknowledgement_bytes;
            self.streams.clients.insert(connection, client);
        }
        Ok(())
    }

    fn new_stream_client(&self, world: &World, network: &Network, connection: Handle) -> Result<StreamClient> {
        let mut client = StreamClient::new(&self.settings, network, world.tick_rate_hz, world.name_hash(connection));
        let is_held = |&actor: &Handle| self.graph.holds(connection, actor) == Ok(true);
        let actors = world.now.actors.iter().flatten().map(|actor| actor.state.actor);
        client.take_over(&actors.filter(is_held).collect::<Vec<_>>())?;
        Ok(client)
    }

    /// Moves a client's streamed zombies to where the stream has put them.
    pub(crate) fn pose_zombies(&self, world: &World, connection: Handle, client: &mut Client, shown_tick: u64) {
        let is_streamed = |actor: Handle| {
            self.streams.takes_all
                || world.now.actor(actor).is_some_and(|it| it.placement.traits.contains(Traits::STREAMED))
        };
        let mut pose = |pose: Pose| {
            if is_streamed(pose.actor) {
                client.pose(&pose, shown_tick.saturating_sub((pose.age_s * world.tick_rate_hz).round() as u64));
            }
        };
        match self.streams.clients.get(&connection) {
            Some(stream) => stream.poses().for_each(pose),
            // A recording lacks the samples that its clients held, so this is what its server took them to show.
            None if self.streams.is_on => {
                for actor in world.now.actors.iter().flatten().map(|actor| actor.state.actor) {
                    if let Ok(Some((position_cm, age_s))) = self.graph.prediction(connection, actor) {
                        pose(Pose { actor, position_cm, blended_cm: position_cm, age_s });
                    }
                }
            }
            None => {}
        }
    }

    /// What a recorded call becomes when the stream is tried on a game that had it off.
    pub(super) fn with_stream(&self, call: &Entry) -> Option<Entry> {
        match *call {
            _ if !self.streams.takes_all => None,
            Entry::Add(state, placement) => Some(Entry::Place(state.actor, streamed(placement))),
            Entry::Place(actor, placement) => Some(Entry::Place(actor, streamed(placement))),
            Entry::Join(connection) | Entry::Streaming(connection, _) => {
                Some(Entry::Streaming(connection, zopt_core::stream::Streaming::ACKNOWLEDGED))
            }
            _ => None,
        }
    }
}
