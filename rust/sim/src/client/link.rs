//! The network between the server and one client.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// What the network does to every connection.
#[derive(Clone, Copy, Debug, Default, serde::Serialize)]
pub struct Network {
    /// The chance that an unreliable message is lost.
    pub loss_percent: f64,
    /// The time that a message takes, one way.
    pub latency_ms: f64,
    /// The most by which a message of the stream, or an acknowledgement, takes longer than that.
    pub jitter_ms: f64,
    /// The engine's limit on each connection; 0 for no limit. Unless it is given, only a game's recording has one.
    pub link_bytes_per_second: Option<u32>,
}

impl Network {
    /// The engine's default limit on a connection.
    pub const DEFAULT_LINK_BYTES_PER_SECOND: u32 = 100_000;

    /// Messages arrive between frames, so the latency counts in whole ones.
    pub(crate) fn latency_frames(&self, tick_rate_hz: f64) -> u64 {
        (self.latency_ms / 1_000.0 * tick_rate_hz).round() as u64
    }
}

/// One direction of a link, for any kind of message.
pub(super) struct Pipe<Message> {
    loss: f64,
    latency_frames: u64,
    /// In frames, and not yet rounded.
    jitter: f64,
    random: Pcg32,
    /// With the ticks at which they arrive, earliest first.
    in_flight: VecDeque<(u64, Message)>,
}

impl<Message> Pipe<Message> {
    pub(super) fn new(network: &Network, tick_rate_hz: f64, seed: u64) -> Self {
        Self {
            loss: network.loss_percent / 100.0,
            latency_frames: network.latency_frames(tick_rate_hz),
            jitter: network.jitter_ms / 1_000.0 * tick_rate_hz,
            random: Pcg32::seed_from_u64(seed),
            in_flight: VecDeque::new(),
        }
    }

    pub(super) fn send_reliably(&mut self, tick: u64, message: Message) {
        self.in_flight.push_back((tick + self.latency_frames, message));
    }

    /// The sender is not told of a loss.
    pub(super) fn send(&mut self, tick: u64, message: Message) {
        if self.loss == 0.0 || !self.random.random_bool(self.loss) {
            self.send_reliably(tick, message);
        }
    }

    /// As `send`, and the message may be overtaken.
    pub(super) fn send_with_jitter(&mut self, tick: u64, message: Message) {
        if !self.random.random_bool(self.loss) {
            let arrival = tick + self.latency_frames + (self.random.random::<f64>() * self.jitter).round() as u64;
            self.in_flight
                .insert(self.in_flight.partition_point(|(earlier, _)| *earlier <= arrival), (arrival, message));
        }
    }

    pub(super) fn receive(&mut self, tick: u64) -> Option<Message> {
        self.in_flight.pop_front_if(|(arrival, _)| *arrival <= tick).map(|(_, message)| message)
    }
}
