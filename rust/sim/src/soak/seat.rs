//! One player's connection: what it is sent, over a link that comes and goes, against what it should have.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Context, Result, ensure};
use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zopt_core::crowd::Crowd;
use zopt_core::graph::{DueActor, Leave, Link, Outcome, SendFlags};
use zopt_core::stream::{StreamTime, Streamed, Streaming};
use zopt_core::{Graph, Handle, Settings};

use super::records::{ENTERING_FRAMES, Roll};
use super::scene::{Body, Dice, REMEMBERED_FRAMES, SEATS, Scene};
use super::{FRAME_S, SoakTally, TICK_RATE_HZ};
use crate::client::{Network, StreamClient};
use crate::lists::List;

pub(super) const CULL_CM: f64 = 4_000.0;
pub(super) const LEAVE_CM: f64 = CULL_CM * 1.05;
pub(super) const SLACK_CM: f64 = 1.0;
const PROP_RATE_HZ: f64 = 5.0;
/// The longest gap between sends of an awake prop, and of a zombie that is not streamed: its period plus a frame.
const LONGEST_GAP_FRAMES: [u64; 2] = [(TICK_RATE_HZ / PROP_RATE_HZ) as u64 + 1, TICK_RATE_HZ as u64 + 1];
/// Out of view and in it: the default limits, and a little for rounding.
const MOST_ERROR_PX: [f64; 2] = [16.5, 2.5];
/// How long after a period of loss the stream has to be right again.
const RECOVERY_FRAMES: u64 = 60;
const LATENCY_FRAMES: [u64; SEATS] = [2, 0, 5, 1];
const _: () = assert!(LATENCY_FRAMES[2] < REMEMBERED_FRAMES);
const ROOM: usize = 512;
const MOST_MESSAGES: usize = 16;

pub(super) fn settings() -> String {
    format!("stream.enabled = true\ngraph = {{ cull_distance_cm = {CULL_CM}, rate_hz = {PROP_RATE_HZ} }}\n")
}

/// An actor, as it was last sent.
struct Sent {
    tick: u64,
    entered_at: u64,
    position_cm: DVec3,
    velocity_cm_s: DVec3,
}

pub(super) struct Seat {
    pub(super) connection: Handle,
    held: BTreeMap<Handle, Sent>,
    records: Roll,
    /// For how many frames the actor of each record has been in range without entering.
    awaited: BTreeMap<Handle, u64>,
    /// `None` for the last seat, whose zombies move by their actors' sends.
    stream: Option<StreamClient>,
    latency_frames: u64,
    dice: Dice,
    loss: f64,
    reliable_from: u64,
    /// Messages that will arrive late, or twice.
    stragglers: VecDeque<Vec<u8>>,
    sends: Vec<DueActor>,
    leaves: Vec<Leave>,
    bytes: Vec<u8>,
}

impl Seat {
    pub(super) fn new(graph: &mut Graph, settings: &Settings, connection: Handle, number: usize) -> Result<Self> {
        let (latency_frames, is_streamed) = (LATENCY_FRAMES[number], number < SEATS - 1);
        let latency_s = latency_frames as f64 * FRAME_S;
        graph.set_link(connection, &Link { round_trip_s: 2.0 * latency_s as f32, ..Link::default() })?;
        graph.set_streaming(connection, if is_streamed { Streaming::ACKNOWLEDGED } else { Streaming::OFF })?;
        let network = Network { latency_ms: latency_s * 1_000.0, ..Network::default() };
        Ok(Self {
            connection,
            held: BTreeMap::new(),
            records: Roll::default(),
            awaited: BTreeMap::new(),
            stream: is_streamed.then(|| StreamClient::new(settings, &network, TICK_RATE_HZ, 0)),
            latency_frames,
            dice: Dice(Pcg32::seed_from_u64(connection.0)),
            loss: 0.0,
            reliable_from: 0,
            stragglers: VecDeque::new(),
            sends: vec![DueActor::default(); ROOM],
            leaves: vec![Leave::default(); ROOM],
            bytes: vec![0; MOST_MESSAGES * Streamed::MAX_MESSAGE_BYTES as usize],
        })
    }

    /// A record has given up its actor.
    pub(super) fn close_channel(&mut self, actor: Handle, tick: u64) {
        if let (Some(_), Some(client)) = (self.held.remove(&actor), &mut self.stream) {
            let leaves = &[Leave { actor, ..Leave::default() }];
            client.post_list(tick, List { connection: self.connection, sends: &[], leaves }, StreamTime::UNKNOWN);
        }
    }

    pub(super) fn step(
        &mut self,
        graph: &mut Graph,
        crowd: &Crowd,
        scene: &Scene,
        player: &Body,
        tally: &mut SoakTally,
    ) -> Result<()> {
        let gathered = graph.gather(self.connection, &[player.viewer()], &mut self.sends, &mut self.leaves)?;
        let (sends, leaves) = (&self.sends[..gathered.sends as usize], &self.leaves[..gathered.leaves as usize]);
        let list = List { connection: self.connection, sends, leaves };
        graph.report(self.connection, &[Outcome::settled(24); ROOM][..sends.len()])?;
        tally.sends += sends.len() as u64;
        follow(&mut self.held, list, scene)?;
        self.stream.iter_mut().for_each(|client| client.post_list(scene.tick, list, graph.stream_time()));
        self.check_actors(crowd, scene, player, tally)?;
        self.carry_stream(graph, scene.tick, tally)?;
        self.check_stream(scene, player, tally)
    }

    fn check_actors(&mut self, crowd: &Crowd, scene: &Scene, player: &Body, tally: &mut SoakTally) -> Result<()> {
        let (mut held, awaited) = (self.held.iter().peekable(), std::mem::take(&mut self.awaited));
        for (handle, actor) in &scene.actors {
            let distance_cm = actor.body.position_cm.distance(player.position_cm);
            let has_actor = !actor.is_record || crowd.record(*handle)?.has_actor != 0;
            let Some((_, sent)) = held.next_if(|(held, _)| *held == handle) else {
                if has_actor && distance_cm <= CULL_CM - SLACK_CM {
                    let frames = awaited.get(handle).map_or(1, |frames| frames + 1);
                    let may_wait = actor.is_record && self.stream.is_some() && frames <= ENTERING_FRAMES;
                    ensure!(may_wait, "the client lacks {handle:?}, at {distance_cm:.0} cm");
                    self.awaited.insert(*handle, frames);
                }
                continue;
            };
            ensure!(has_actor, "{handle:?} was sent, though it has no actor");
            ensure!(distance_cm < LEAVE_CM + SLACK_CM, "the client still has {handle:?}, at {distance_cm:.0} cm");
            ensure!(sent.tick >= actor.changed_at, "a change of {handle:?} went unsent");
            if actor.is_dormant || (actor.is_zombie && self.stream.is_some()) {
                continue;
            }
            let gap = scene.tick - sent.tick;
            ensure!(gap <= LONGEST_GAP_FRAMES[usize::from(actor.is_zombie)], "{handle:?} went unsent for {gap} frames");
            if actor.is_zombie {
                let shown_cm = sent.position_cm + sent.velocity_cm_s * gap as f64 * FRAME_S;
                check_place(*handle, shown_cm, (&actor.body, player), scene.tick, tally)?;
            }
        }
        ensure!(held.peek().is_none(), "the client still has an actor that is dead");
        Ok(())
    }

    /// The link is clean for most of the time, and otherwise lossy or dead, both ways.
    fn carry_stream(&mut self, graph: &mut Graph, tick: u64, tally: &mut SoakTally) -> Result<()> {
        let Some(client) = &mut self.stream else { return Ok(()) };
        if self.dice.about_every(if self.loss == 0.0 { 20.0 } else { 5.0 }) {
            self.loss = if self.loss == 0.0 { [0.05, 0.3, 1.0][self.dice.0.random_range(0..3)] } else { 0.0 };
        }
        if self.loss > 0.0 {
            self.reliable_from = tick + RECOVERY_FRAMES;
        }
        let mut is_unlucky = || self.dice.0.random_bool(self.loss);
        let mut lengths = [0; MOST_MESSAGES];
        let streamed = graph.write_stream(self.connection, &mut self.bytes, &mut lengths)?;
        let mut rest = &self.bytes[..];
        for &length in &lengths[..streamed.messages as usize] {
            let message = rest.split_off(..length as usize).context("a message is longer than its array")?;
            tally.messages += 1;
            if is_unlucky() {
                tally.lost_messages += 1;
            } else {
                client.post_message(tick, message.to_vec());
            }
            if self.stragglers.len() < 4 && is_unlucky() {
                self.stragglers.push_back(message.to_vec());
            }
        }
        if tick.is_multiple_of(7) && !is_unlucky() {
            self.stragglers.drain(..).rev().for_each(|message| client.post_message(tick, message));
        }
        client.run_frame(tick, graph.time_s() - self.latency_frames as f64 * FRAME_S)?;
        while let Some(acknowledgement) = client.take_acknowledgement(tick) {
            if !is_unlucky() {
                graph.acknowledge(self.connection, &acknowledgement)?;
            }
        }
        Ok(())
    }

    /// A client shows the world of one latency ago.
    fn check_stream(&mut self, scene: &Scene, player: &Body, tally: &mut SoakTally) -> Result<()> {
        let Some(client) = &mut self.stream else { return Ok(()) };
        let tick = scene.tick.saturating_sub(self.latency_frames);
        tally.announced_deaths += self.records.follow(scene, player, &client.notices, tick)?;
        if scene.tick < self.reliable_from {
            return Ok(());
        }
        let is_due = |actor: &Handle, sent: &Sent| {
            sent.entered_at <= tick && scene.actors[actor].is_zombie && !scene.actors[actor].is_record
        };
        let (mut shown, mut shown_records) = (0, 0);
        for pose in client.poses()? {
            let is_held = self.held.get(&pose.actor).is_some_and(|sent| is_due(&pose.actor, sent));
            if is_held || self.records.is_due(pose.actor, scene, tick) {
                check_place(
                    pose.actor,
                    pose.position_cm.into(),
                    (&scene.actors[&pose.actor].body, player),
                    tick,
                    tally,
                )?;
            }
            shown += usize::from(is_held);
            shown_records += usize::from(self.records.has(pose.actor));
        }
        let due = self.held.iter().filter(|(actor, sent)| is_due(actor, sent)).count();
        ensure!(shown == due, "the stream shows {shown} of the client's {due} zombies");
        self.records.check(scene, shown_records, tick)
    }
}

/// Applies a list as the engine's channels would.
fn follow(held: &mut BTreeMap<Handle, Sent>, list: List<'_>, scene: &Scene) -> Result<()> {
    for &Leave { actor, .. } in list.leaves {
        ensure!(held.remove(&actor).is_some(), "{actor:?} left without having entered");
    }
    for &DueActor { actor, flags } in list.sends {
        let truth = scene.actors.get(&actor).with_context(|| format!("{actor:?} was sent after its death"))?;
        let last = held.get(&actor);
        ensure!(last.is_none() == flags.contains(SendFlags::ENTER), "{actor:?} entered twice, or not at all");
        let is_settled = truth.is_dormant && last.is_some_and(|last| last.tick >= truth.changed_at);
        ensure!(!is_settled, "{actor:?} was sent while dormant and unchanged");
        let entered_at = last.map_or(scene.tick, |last| last.entered_at);
        let (position_cm, velocity_cm_s) = (truth.body.position_cm, truth.body.velocity_cm_s());
        held.insert(actor, Sent { tick: scene.tick, entered_at, position_cm, velocity_cm_s });
    }
    Ok(())
}

fn check_place(
    actor: Handle,
    shown_cm: DVec3,
    (zombie, player): (&Body, &Body),
    tick: u64,
    tally: &mut SoakTally,
) -> Result<()> {
    let ((truth_cm, _), (eye_cm, direction)) = (zombie.at(tick), player.at(tick));
    let distance_cm = truth_cm.distance(eye_cm);
    let is_in_view = (truth_cm - eye_cm).dot(direction) >= distance_cm * std::f64::consts::FRAC_1_SQRT_2;
    let error_px = 960.0 * shown_cm.distance(truth_cm) / distance_cm.max(200.0);
    ensure!(error_px <= MOST_ERROR_PX[usize::from(is_in_view)], "{actor:?} is shown {error_px:.1} px out of place");
    tally.checked_places += 1;
    Ok(())
}
