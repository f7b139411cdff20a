//! One connection of the overloaded server: what it is sent, against what the graph promises under a budget.

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use rustc_hash::FxHashMap;
use zopt_core::graph::{Delivery, DueActor, Leave, Outcome, SendFlags};
use zopt_core::stream::{Streamed, Streaming};
use zopt_core::transport::{StreamRoom, Transport};
use zopt_core::{Graph, Handle, Viewer};

use super::SEATS;
use super::act::{Act, Budget, Frame, SEND_BYTES};
use super::arena::{Actor, Arena, OTHER_ACTORS, Role, WAVE_ZOMBIES};
use super::promises::{Ceiling, Floor, Queue, Shares};
use crate::engine_link::EngineLink;
use crate::soak::SoakTally;

const ROOM: usize = 256;
const MOST_MESSAGES: usize = 16;
/// A message of the stream with any one update fits in this.
const MESSAGE_BYTES: usize = 64;
/// Above the default limit out of view, and the stream's rounding.
const DUE_ERROR_PX: f64 = 32.0;
/// The default of `adaptive.overdue_s`.
const OVERDUE_S: f64 = 3.5;
/// An overdue actor has its turn in one frame of four at least. So twice that many rounds of its queue is starvation.
const MOST_ROUNDS_OVERDUE: u64 = 8;
/// A budget that is short must be used this far.
const LEAST_USE: f64 = 0.9;
/// A still wave is refreshed once a second, and no frame may have this many times its part of that.
const MOST_BUNCHING: f64 = 3.0;

/// An actor as the client has it.
struct Held {
    position_cm: DVec3,
    has_news: bool,
    /// Since when it has been due and unsent, and the count of its queue's sends when that became overdue.
    due_since_s: Option<f64>,
    overdue_at_sends: Option<u64>,
    /// A spawn has overrun the link since it became due.
    was_overrun: bool,
}

/// What a frame sent.
#[derive(Default)]
struct Spending {
    /// By queue. In bytes, or under a budget of sends as if all were of one size.
    shared: [f64; 4],
    bytes: f64,
    /// With the engine's headers around the stream.
    link_bytes: f64,
    sends: u32,
    /// Of far zombies, by either transport.
    far_updates: u32,
    /// Enters of actors that are not urgent, and sends of far zombies.
    has_late_sends: bool,
    has_far_stream: bool,
    /// A spawn overran the link, and took the room of the stream.
    has_overrun: bool,
}

pub(super) struct Seat {
    connection: Handle,
    is_streamed: bool,
    link: EngineLink,
    held: FxHashMap<Handle, Held>,
    /// By queue, the sends and updates so far.
    served: [u64; 4],
    /// When an actor last entered.
    entered_s: f64,
    ceiling: Ceiling,
    floor: Floor,
    shares: Shares,
    sends: Vec<DueActor>,
    leaves: Vec<Leave>,
    outcomes: Vec<Outcome>,
    bytes: Vec<u8>,
    /// By the index of a handle, where the actor is in the arena.
    places: Vec<usize>,
}

impl Seat {
    /// The first seat's zombies move by their actors' sends, and the others' by the stream.
    pub(super) fn join(graph: &mut Graph, arena: &mut Arena, number: usize) -> Result<Self> {
        let (connection, is_streamed) = (arena.registry.issue()?, number > 0);
        graph.add_connection(&arena.registry, connection)?;
        graph.set_streaming(connection, if is_streamed { Streaming::ONE_WAY } else { Streaming::OFF })?;
        let (link, held, served, ceiling, floor, shares, outcomes, places) = Default::default();
        Ok(Self {
            connection,
            is_streamed,
            link,
            held,
            served,
            entered_s: 0.0,
            ceiling,
            floor,
            shares,
            sends: vec![DueActor::default(); ROOM],
            leaves: vec![Leave::default(); ROOM],
            outcomes,
            bytes: vec![0; MOST_MESSAGES * Streamed::MAX_MESSAGE_BYTES as usize],
            places,
        })
    }

    pub(super) fn quit(self, graph: &mut Graph, arena: &mut Arena) -> Result<()> {
        graph.remove_connection(self.connection)?;
        Ok(arena.registry.release(self.connection)?)
    }

    pub(super) fn begin_act(&mut self, graph: &mut Graph, act: &Act) -> Result<()> {
        (self.link, self.ceiling, self.floor, self.shares) = Default::default();
        self.link.set_speed(act.link().speed_bytes_per_second);
        Ok(graph.set_link(self.connection, &act.link())?)
    }

    /// Gives the bytes that the graph counts as sent.
    pub(super) fn step(
        &mut self,
        graph: &mut Graph,
        arena: &Arena,
        act: &Act,
        frame: Frame,
        tally: &mut SoakTally,
    ) -> Result<f64> {
        for (place, actor) in arena.actors.iter().enumerate() {
            self.places.resize(self.places.len().max(actor.handle.index() + 1), 0);
            self.places[actor.handle.index()] = place;
            if let Some(held) = self.held.get_mut(&actor.handle) {
                held.has_news |= actor.has_news;
            }
        }
        self.link.drain(frame.earning_s, None);
        let mut spending = Spending::default();
        self.send(graph, arena, act, frame, &mut spending)?;
        self.stream(graph, arena, &mut spending)?;
        let is_waiting = self.check_actors(arena, frame, &spending)?;
        tally.overloaded_frames += u64::from(is_waiting.contains(&true));
        self.check_budget(act, frame, &spending, is_waiting)?;
        Ok(spending.bytes)
    }

    fn send(
        &mut self,
        graph: &mut Graph,
        arena: &Arena,
        act: &Act,
        frame: Frame,
        spending: &mut Spending,
    ) -> Result<()> {
        let gathered = graph.gather(self.connection, &[Viewer::at([0.0; 3])], &mut self.sends, &mut self.leaves)?;
        self.leaves[..gathered.leaves as usize].iter().for_each(|leave| _ = self.held.remove(&leave.actor));
        let sends = &self.sends[..gathered.sends as usize];
        let is_enter = |send: &DueActor| send.flags.contains(SendFlags::ENTER);
        let sized = sends.iter().map(|send| (*send, if is_enter(send) { act.spawn_bytes } else { SEND_BYTES }));
        let reserve_bytes = graph.stream_reserve_bytes(self.connection, StreamRoom::HEADER_BYTES)?;
        self.link.send(sized, &gathered, reserve_bytes, &mut self.outcomes);
        graph.report(self.connection, &self.outcomes)?;

        for (send, outcome) in sends.iter().zip(&self.outcomes).filter(|(_, it)| it.delivery != Delivery::DROPPED) {
            let actor = &arena.actors[self.places[send.actor.index()]];
            let queue = match actor.role {
                Role::Attacker | Role::Marked if send.flags.contains(SendFlags::URGENT) => None,
                _ if is_enter(send) => Some(Queue::Enters),
                Role::Other => Some(Queue::Others),
                _ => Some(Queue::Zombies),
            };
            if let Some(queue) = queue {
                spending.shared[queue as usize] +=
                    f64::from(if act.budget == Budget::Sends { SEND_BYTES } else { outcome.bytes });
                self.served[queue as usize] += 1;
            }
            spending.sends += 1;
            spending.bytes += f64::from(outcome.bytes);
            spending.link_bytes += f64::from(outcome.bytes);
            spending.far_updates += u32::from(actor.role == Role::Far && !is_enter(send));
            // On a link, other actors may go while zombies wait for their own share of it.
            let is_rival = actor.role == Role::Other && is_enter(send) && act.budget != Budget::Link;
            spending.has_late_sends |= actor.role == Role::Far || is_rival;
            if is_enter(send) {
                self.entered_s = frame.time_s;
                spending.has_overrun =
                    act.budget == Budget::Link && self.link.stream_room(Transport::AFTER_ACTORS)?.0 < MESSAGE_BYTES;
            }
            if is_enter(send) || !self.is_in_stream(actor) {
                self.held.insert(send.actor, Held::of(actor));
            }
        }
        Ok(())
    }

    fn stream(&mut self, graph: &mut Graph, arena: &Arena, spending: &mut Spending) -> Result<()> {
        let room_bytes = self.link.stream_room(Transport::AFTER_ACTORS)?.0.min(self.bytes.len());
        let written = graph.write_stream(self.connection, &mut self.bytes[..room_bytes], &mut [0; MOST_MESSAGES])?;
        self.link.charge_stream(&written);
        spending.shared[Queue::Stream as usize] = written.bytes.into();
        spending.bytes += f64::from(written.bytes);
        spending.link_bytes += f64::from(written.bytes + written.messages * StreamRoom::HEADER_BYTES);
        for handle in graph.streamed_actors(&written) {
            let actor = &arena.actors[self.places[handle.index()]];
            if actor.role != Role::Marked {
                *self.held.get_mut(&handle).context("a zombie was streamed before it entered")? = Held::of(actor);
            }
            self.served[Queue::Stream as usize] += 1;
            spending.far_updates += u32::from(actor.role == Role::Far);
            spending.has_far_stream |= actor.role == Role::Far;
        }
        Ok(())
    }

    /// Whether what is new of an actor goes by the stream. A mark is of its other properties, which never do.
    fn is_in_stream(&self, actor: &Actor) -> bool {
        self.is_streamed && matches!(actor.role, Role::Attacker | Role::Far)
    }

    /// Checks that nothing urgent waited and that nothing starves. Gives the queues that have something waiting.
    fn check_actors(&mut self, arena: &Arena, frame: Frame, spending: &Spending) -> Result<[bool; 4]> {
        let mut is_waiting = [false; 4];
        for actor in &arena.actors {
            let (is_in_stream, handle, role) = (self.is_in_stream(actor), actor.handle, actor.role);
            let Some(held) = self.held.get_mut(&handle) else {
                let was_passed = role == Role::Attacker && spending.has_late_sends;
                ensure!(!was_passed, "the enter of the attacker {handle:?} waited behind enters or far zombies");
                is_waiting[Queue::Enters as usize] = true;
                continue;
            };
            if !held.is_due(actor) {
                (held.due_since_s, held.overdue_at_sends) = (None, None);
                continue;
            }
            let (queue, count) = match role {
                Role::Attacker | Role::Marked => {
                    let was_passed = spending.has_late_sends || (is_in_stream && spending.has_far_stream);
                    // A spawn cannot be split, and its size may be news. So one may cost the stream its turn, but not two.
                    let is_excused =
                        is_in_stream && spending.has_overrun && !std::mem::replace(&mut held.was_overrun, true);
                    ensure!(!was_passed || is_excused, "{role:?} {handle:?} waited behind enters or far zombies");
                    continue;
                }
                Role::Other => (Queue::Others, OTHER_ACTORS),
                Role::Far => (if is_in_stream { Queue::Stream } else { Queue::Zombies }, WAVE_ZOMBIES),
            };
            is_waiting[queue as usize] = true;
            if frame.time_s - *held.due_since_s.get_or_insert(frame.time_s) > OVERDUE_S {
                let served = self.served[queue as usize];
                let passed = served - *held.overdue_at_sends.get_or_insert(served);
                ensure!(
                    passed <= MOST_ROUNDS_OVERDUE * count as u64,
                    "{handle:?} is starved: {passed} sends passed it"
                );
            }
        }
        Ok(is_waiting)
    }

    fn check_budget(&mut self, act: &Act, frame: Frame, spending: &Spending, is_waiting: [bool; 4]) -> Result<()> {
        let (rate, slack_bytes) = (act.bytes_per_second(), act.slack_bytes());
        let (mut shared, mut is_sharing) = (spending.shared, is_waiting);
        let is_short = frame.is_steady && is_waiting[Queue::Others as usize];
        match act.budget {
            Budget::None => return self.check_refreshes(act, frame, spending, is_waiting),
            Budget::Sends => {
                let (sends, most) = (spending.sends, act.sends_per_frame);
                ensure!(sends <= most, "{sends} sends are over the budget");
                ensure!(sends == most || !is_short, "{} sends were left unused while sends waited", most - sends);
                // The stream takes no send.
                (shared[Queue::Stream as usize], is_sharing[Queue::Stream as usize]) = (0.0, false);
            }
            Budget::Bytes => self.ceiling.check(spending.bytes, rate * frame.elapsed_s, slack_bytes)?,
            Budget::Link | Budget::Uplink => {}
        }
        if act.budget != Budget::Sends {
            let bytes = if act.budget == Budget::Link { spending.link_bytes } else { spending.bytes };
            // All connections repay what one has overspent of the uplink.
            let sharers = if act.budget == Budget::Uplink { SEATS as f64 } else { 1.0 };
            let expected_bytes = if is_short { LEAST_USE * rate * frame.elapsed_s } else { 0.0 };
            self.floor.check(bytes, expected_bytes, sharers * slack_bytes)?;
        }
        let slack = if act.budget == Budget::Sends { 4.0 * act.frame_bytes() } else { slack_bytes };
        self.shares.check(shared, is_sharing, slack)
    }

    fn check_refreshes(&self, act: &Act, frame: Frame, spending: &Spending, is_waiting: [bool; 4]) -> Result<()> {
        ensure!(!is_waiting.contains(&true), "something waits though there is no budget");
        let (count, most) = (spending.far_updates, MOST_BUNCHING * WAVE_ZOMBIES as f64 / act.tick_rate_hz);
        let is_settled = frame.is_steady && frame.time_s > self.entered_s + 1.0;
        ensure!(!is_settled || f64::from(count) <= most, "{count} refreshes are bunched in one frame");
        Ok(())
    }
}

impl Held {
    fn of(actor: &Actor) -> Self {
        Self {
            position_cm: actor.position_cm,
            has_news: false,
            due_since_s: None,
            overdue_at_sends: None,
            was_overrun: false,
        }
    }

    fn is_due(&self, actor: &Actor) -> bool {
        let truth_cm = actor.position_cm;
        match actor.role {
            Role::Marked | Role::Other => self.has_news,
            Role::Attacker | Role::Far => {
                960.0 * self.position_cm.distance(truth_cm) > DUE_ERROR_PX * truth_cm.length()
            }
        }
    }
}
