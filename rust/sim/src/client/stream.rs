//! One client's end of the movement stream, with the links both ways. Real bytes cross them.

use std::time::Instant;

use anyhow::Result;
use zopt_core::graph::SendFlags;
use zopt_core::stream::{Notice, StreamDecoder, StreamTime, Streamed};
use zopt_core::{ActorState, Handle, Settings};

use super::Network;
use super::link::Pipe;
use crate::lists::List;

/// The stream's clock wraps after this long, and a decoder counts from the first wrap that it hears of.
const CLOCK_WRAP_S: f64 = 1_024.0;

pub(crate) struct StreamClient {
    decoder: StreamDecoder,
    /// Spawns, with their moments, and leaves.
    channels: Pipe<(Handle, Option<StreamTime>)>,
    messages: Pipe<Vec<u8>>,
    acknowledgements: Pipe<Vec<u8>>,
    render_time_s: f64,
    /// In the same order.
    extrapolated: Vec<ActorState>,
    blended: Vec<ActorState>,
    shown_count: usize,
    /// The records that came and went in the last frame.
    pub(crate) notices: Vec<Notice>,
}

/// What a client's frame took.
pub(crate) struct Decoding {
    pub(crate) time_us: f64,
    pub(crate) acknowledgement_bytes: usize,
}

impl StreamClient {
    pub(crate) fn new(settings: &Settings, network: &Network, tick_rate_hz: f64, seed: u64) -> Self {
        Self {
            decoder: StreamDecoder::new(settings),
            channels: Pipe::new(network, tick_rate_hz, seed),
            messages: Pipe::new(network, tick_rate_hz, seed ^ 1),
            acknowledgements: Pipe::new(network, tick_rate_hz, seed ^ 2),
            render_time_s: 0.0,
            extrapolated: Vec::new(),
            blended: Vec::new(),
            shown_count: 0,
            notices: Vec::new(),
        }
    }

    /// Gives it actors that it had before the run began.
    pub(crate) fn take_over(&mut self, actors: &[Handle]) -> Result<()> {
        Ok(actors.iter().try_for_each(|&actor| self.decoder.watch(actor, StreamTime::UNKNOWN))?)
    }

    pub(crate) fn post_list(&mut self, tick: u64, list: List<'_>, time: StreamTime) {
        list.leaves.iter().for_each(|leave| self.channels.send_reliably(tick, (leave.actor, None)));
        for send in list.sends {
            if send.flags.contains(SendFlags::TEAR_OFF) {
                self.channels.send_reliably(tick, (send.actor, None));
            } else if send.flags.contains(SendFlags::ENTER) {
                self.channels.send_reliably(tick, (send.actor, Some(time)));
            }
        }
    }

    pub(crate) fn post_message(&mut self, tick: u64, message: Vec<u8>) {
        self.messages.send_with_jitter(tick, message);
    }

    /// What the client said in an earlier frame.
    pub(crate) fn take_acknowledgement(&mut self, tick: u64) -> Option<Vec<u8>> {
        self.acknowledgements.receive(tick.checked_sub(1)?)
    }

    /// Runs the client's frame, in which it shows the moment `shown_s` of the server's clock.
    pub(crate) fn run_frame(&mut self, tick: u64, shown_s: f64) -> Result<Decoding> {
        while let Some((actor, entered_at)) = self.channels.receive(tick) {
            match entered_at {
                Some(entered_at) => self.decoder.watch(actor, entered_at)?,
                None => self.decoder.forget(actor),
            }
        }
        let mut bytes = [0; Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize];

        let start = Instant::now();
        while let Some(message) = self.messages.receive(tick) {
            self.decoder.receive(&message, shown_s)?;
        }
        let acknowledgement_bytes = self.decoder.acknowledge(&mut bytes)?;
        // The truth is known here, so the decoder's own clock serves only to count the wraps.
        let wraps = ((self.decoder.render_time_s(shown_s)? - shown_s) / CLOCK_WRAP_S).round();
        self.render_time_s = shown_s + wraps * CLOCK_WRAP_S;
        self.blended.resize(self.blended.len().max(self.decoder.most_shown()), ActorState::default());
        self.shown_count = self.decoder.show(self.render_time_s, &mut self.blended)?;
        self.notices.clear();
        let mut notices = [Notice::default(); 64];
        while let count @ 1.. = self.decoder.take_notices(&mut notices) {
            self.notices.extend(&notices[..count]);
        }
        let time_us = start.elapsed().as_secs_f64() * 1e6;

        if acknowledgement_bytes > 0 {
            self.acknowledgements.send_with_jitter(tick, bytes[..acknowledgement_bytes].to_vec());
        }
        Ok(Decoding { time_us, acknowledgement_bytes })
    }

    /// Where the last frame put each zombie.
    pub(crate) fn poses(&mut self) -> Result<impl Iterator<Item = Pose>> {
        self.extrapolated.resize(self.blended.len(), ActorState::default());
        self.decoder.extrapolate(self.render_time_s, &mut self.extrapolated)?;
        Ok(self.extrapolated.iter().zip(&self.blended[..self.shown_count]).map(|(extrapolated, blended)| Pose {
            actor: extrapolated.actor,
            position_cm: extrapolated.position_cm,
            blended_cm: blended.position_cm,
            age_s: self.decoder.updated_at_s(extrapolated.actor).map_or(0.0, |time_s| self.render_time_s - time_s),
        }))
    }
}

/// Where the stream has put a zombie.
#[derive(Clone, Copy)]
pub(crate) struct Pose {
    pub(crate) actor: Handle,
    pub(crate) position_cm: [f64; 3],
    pub(crate) blended_cm: [f64; 3],
    /// Of its last update.
    pub(crate) age_s: f64,
}
