//! Gathers each connection's list, and sends as much of it as its link takes.

use anyhow::Result;
use rustc_hash::FxHashMap;
use zopt_core::graph::{Delivery, DueActor, Gathered, Graph, Leave, Outcome, SendFlags};
use zopt_core::transport::StreamRoom;
use zopt_core::{Handle, Viewer};

use super::sizes::Sizes;
use super::spatial_frequency::SpatialFrequency;
use crate::engine_link::EngineLink;
use crate::lists::{CLOSED, Lists};
use crate::world::Snapshot;

pub(super) struct SendLoop {
    /// What this frame has sent, and its size.
    pub(super) lists: Lists,
    pub(super) sent_bytes: u64,
    pub(super) sizes: Sizes,
    /// A connection, and the actor to ask why about when it is next gathered.
    pub(super) question: Option<(Handle, Handle)>,
    links: FxHashMap<Handle, EngineLink>,
    spatial_frequency: Option<SpatialFrequency>,
    outcomes: Vec<Outcome>,
    /// Connections and the actors of records whose channels are to close in their next lists.
    closings: Vec<(Handle, Handle)>,
}

impl SendLoop {
    pub(super) fn new(sizes: Sizes, spatial_frequency: Option<SpatialFrequency>) -> Self {
        let (lists, links, outcomes, closings) = Default::default();
        Self { lists, sent_bytes: 0, sizes, question: None, links, spatial_frequency, outcomes, closings }
    }

    pub(super) fn begin_frame(&mut self) {
        self.lists.clear();
        self.sent_bytes = 0;
    }

    pub(super) fn link(&mut self, connection: Handle) -> &mut EngineLink {
        self.links.entry(connection).or_default()
    }

    pub(super) fn set_speed(&mut self, connection: Handle, bytes_per_second: u32) {
        self.link(connection).set_speed(bytes_per_second);
    }

    pub(super) fn drain_links(&mut self, elapsed_s: f64, uplink_part: Option<f64>) {
        self.links.values_mut().for_each(|link| link.drain(elapsed_s, uplink_part));
    }

    pub(super) fn forget(&mut self, connection: Handle) {
        self.links.remove(&connection);
        self.closings.retain(|&(closing, _)| closing != connection);
        self.spatial_frequency.iter_mut().for_each(|model| model.forget(connection));
    }

    /// Gathers into the lists' room for `most`, of which the graph is given so much for sends and for leaves.
    pub(super) fn gather(
        &mut self,
        graph: &mut Graph,
        connection: Handle,
        viewers: &[Viewer],
        most: usize,
        room: (usize, usize),
    ) -> Result<Gathered> {
        if let Some((connection, actor)) = self.question.take_if(|(asked, _)| *asked == connection) {
            graph.ask_why(connection, actor)?;
        }
        let (sends, leaves) = self.lists.room(most);
        Ok(graph.gather(connection, viewers, &mut sends[..room.0], &mut leaves[..room.1])?)
    }

    /// Sends what was just gathered, reports on it, and keeps what went as the connection's list.
    pub(super) fn deliver(
        &mut self,
        graph: &mut Graph,
        now: &Snapshot,
        connection: Handle,
        viewers: &[Viewer],
        gathered: &Gathered,
    ) -> Result<()> {
        let Self { lists, sizes, links, spatial_frequency, outcomes, .. } = self;
        let (link, listed) = (links.entry(connection).or_default(), &mut lists.room(0).0[..gathered.sends as usize]);
        let reserve_bytes = graph.stream_reserve_bytes(connection, StreamRoom::HEADER_BYTES)?;
        let chosen = match spatial_frequency {
            Some(model) => model.thin_out(now, connection, viewers, listed),
            None => listed.len(),
        };
        link.send(listed[..chosen].iter().map(|send| (*send, sizes.of(send))), gathered, reserve_bytes, outcomes);
        let count = keep_sent(listed, outcomes);
        self.sent_bytes += outcomes.iter().map(|outcome| u64::from(outcome.bytes)).sum::<u64>();
        let report = match spatial_frequency {
            Some(model) => model.settle(now.tick, connection, &listed[..count], outcomes),
            None => outcomes,
        };
        graph.report(connection, report)?;
        self.keep(connection, count, gathered.leaves as usize);
        Ok(())
    }

    /// The graph lists no leave when a record gives up its actor, so its host closes the channel.
    pub(super) fn close_channel(&mut self, connection: Handle, actor: Handle) {
        self.closings.push((connection, actor));
    }

    /// Makes the start of the lists' room the list of `connection`, with the channels that were closed as leaves.
    pub(super) fn keep(&mut self, connection: Handle, send_count: usize, mut leave_count: usize) {
        for (_, actor) in self.closings.extract_if(.., |(closing, _)| *closing == connection) {
            self.lists.room(leave_count + 1).1[leave_count] = Leave { actor, reason: CLOSED };
            leave_count += 1;
        }
        self.lists.keep(connection, send_count, leave_count);
    }

    /// Tells the graph that all that was just gathered went, and keeps none of it.
    pub(super) fn report_all_sent(&mut self, graph: &mut Graph, connection: Handle, gathered: &Gathered) -> Result<()> {
        self.outcomes.clear();
        self.outcomes.extend(self.lists.room(0).0[..gathered.sends as usize].iter().map(|send| {
            let outcome = if send.flags.contains(SendFlags::DORMANT) { Outcome::settled } else { Outcome::sent };
            outcome(self.sizes.of(send))
        }));
        Ok(graph.report(connection, &self.outcomes)?)
    }
}

/// Moves the sends that were made to the start, and counts them.
fn keep_sent(sends: &mut [DueActor], outcomes: &[Outcome]) -> usize {
    let mut count = 0;
    for (index, _) in outcomes.iter().enumerate().filter(|(_, outcome)| outcome.delivery != Delivery::DROPPED) {
        sends[count] = sends[index];
        count += 1;
    }
    count
}
