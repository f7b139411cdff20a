//! Plays a scene or a trace to several contenders at once.

use std::collections::VecDeque;
use std::ops::Range;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use zopt_core::recording::Entry;
use zopt_core::{Handle, Settings, Viewer};

use crate::client::{Client, Network};
use crate::gameplay::Gameplay;
use crate::limits;
use crate::logs::{SendLog, ZombieLog};
use crate::outcome::Outcome;
use crate::replayed::Reports;
use crate::report::{Report, Scene};
use crate::score::{EngineCost, Expectation, Score};
use crate::server::{Contender, Server, Views};
use crate::source::Source;
use crate::trace::Recorder;
use crate::world::{Snapshot, World};

/// How a scene or a trace is played.
pub struct Run {
    /// Who chooses sends.
    pub contenders: Vec<Contender>,
    /// The library's settings.
    pub settings: Settings,
    /// Frames a second.
    pub tick_rate_hz: f64,
    /// What happens between the server and its clients.
    pub network: Network,
    /// What a send costs.
    pub engine_cost: EngineCost,
}

/// The files that a run writes. The logs follow one contender: see [`Run::followed`].
#[derive(Default)]
pub struct Outputs {
    /// The rows, as a trace.
    pub record: Option<PathBuf>,
    /// Every enter, send and leave.
    pub send_log: Option<PathBuf>,
    /// Every change of a zombie's LOD, rank or rate.
    pub zombie_log: Option<PathBuf>,
    /// A page that shows the run.
    pub report: Option<PathBuf>,
    /// The frames that its map shows, if not all.
    pub map_frames: Option<Range<i64>>,
}

/// One contender's server, clients and score.
struct Session {
    server: Server,
    clients: FxHashMap<Handle, Client>,
    score: Score,
}

impl Session {
    fn step(&mut self, run: &Run, world: &World, views: &Views) -> Result<()> {
        self.server.hear_clients(world)?;
        let encode_us = |server: &Server| server.stream_frame().map_or(0.0, |frame| frame.encode_us);
        let (heard_us, start) = (encode_us(&self.server), Instant::now());
        self.server.step(world, views)?;
        let decide_us = start.elapsed().as_secs_f64() * 1e6 - (encode_us(&self.server) - heard_us).max(0.0);
        self.server.stream(world, &run.network)?;

        for connection in &world.changes.departed {
            self.clients.remove(connection);
            self.score.close_account(*connection);
        }
        let new_client = |connection| Client::new(&run.network, run.tick_rate_hz, world.name_hash(connection));
        for call in world.calls.iter().flatten().filter(|_| self.server.has_taken_over()) {
            if let &Entry::Holds(connection, ref actors) = call {
                self.clients.entry(connection).or_insert_with(|| new_client(connection)).take_over(&world.now, actors);
            }
        }
        for list in self.server.lists.iter() {
            self.score.hash(world, list);
            // A game can close a connection in the middle of a frame.
            if world.now.connections.contains_key(&list.connection) {
                let client = self.clients.entry(list.connection).or_insert_with(|| new_client(list.connection));
                client.post(&world.now, list);
                self.score.out_of_order += client.receive(world.now.tick);
                let shown_tick = world.now.tick.saturating_sub(run.network.latency_frames(run.tick_rate_hz));
                self.server.pose_zombies(world, list.connection, client, shown_tick);
            }
        }
        self.server.stream_frame().iter().for_each(|frame| self.score.count_stream(frame, run.is_scored(&world.now)));
        if run.is_scored(&world.now) {
            self.score.count_frame(decide_us, self.server.lists.iter());
        }
        limits::check_copies(self.clients.values().map(Client::copy_count).sum())
    }
}

/// The world as it was one latency ago.
pub(crate) struct History {
    latency_frames: usize,
    snapshots: VecDeque<Snapshot>,
}

impl History {
    pub(crate) fn new(run: &Run) -> Self {
        Self { latency_frames: run.network.latency_frames(run.tick_rate_hz) as usize, snapshots: VecDeque::new() }
    }

    /// Early in a run, this is the first frame.
    pub(crate) fn delay<'a>(&'a mut self, now: &'a Snapshot) -> &'a Snapshot {
        if self.latency_frames == 0 {
            return now;
        }
        if self.snapshots.len() > self.latency_frames {
            self.snapshots.pop_front();
        }
        self.snapshots.push_back(now.clone());
        &self.snapshots[0]
    }
}

/// The server moves the pawns itself, but learns where their players look one latency late.
pub(crate) fn known_views(now: &Snapshot, past: &Snapshot) -> Vec<(Handle, Vec<Viewer>)> {
    let views = now.connections.iter().map(|(&handle, connection)| {
        let reported = past.connections.get(&handle).map_or(&[][..], |connection| &connection.viewers);
        let viewers = connection.viewers.iter().enumerate();
        let known = |(seat, viewer): (usize, &Viewer)| Viewer {
            position_cm: viewer.position_cm,
            ..*reported.get(seat).unwrap_or(viewer)
        };
        (handle, viewers.map(known).collect())
    });
    views.collect()
}

impl Run {
    /// Plays all of `source`, and calls `progress` after each frame. On an error, no file is left or replaced.
    pub fn play(&self, source: &mut dyn Source, outputs: &Outputs, progress: &mut dyn FnMut()) -> Result<Outcome> {
        let mut recorder = outputs.record.as_deref().map(Recorder::create).transpose()?;
        let mut send_log = outputs.send_log.as_deref().map(SendLog::create).transpose()?;
        let mut zombie_log = outputs.zombie_log.as_deref().map(ZombieLog::create).transpose()?;
        let new_report = |path| {
            Report::create(path, &self.settings, self.contenders.len(), source.frames(), outputs.map_frames.clone())
        };
        let mut report = outputs.report.as_deref().map(new_report).transpose()?;
        let logged = self.followed(source);
        let recorded = self.contenders.iter().position(|&contender| contender == Contender::Recorded);
        let mut reports = Reports::default();

        let mut world = World::new(self.tick_rate_hz);
        let sessions = self.contenders.iter().map(|&contender| self.start(contender, &world));
        let mut sessions = sessions.collect::<Result<Vec<_>>>()?;
        let mut history = History::new(self);
        let mut expected = Expectation::new(&self.settings);
        let mut outcome = self.blank_outcome(source);
        let mut gameplay = source.is_wave().then(|| Gameplay::new(&world, &self.settings)).transpose()?;
        let mut rows = Vec::new();

        for frame in source.frames() {
            world.advance(source, frame, &mut rows)?;
            let past = history.delay(&world.now);
            let views = known_views(&world.now, past);
            for session in &mut sessions {
                session.step(self, &world, &views).with_context(|| format!("{}: frame {frame}", source.name()))?;
            }
            report.iter_mut().for_each(|report| report.begin_frame(&world, &sessions[logged].server));
            if self.is_scored(past) || report.is_some() {
                score_clients(&mut sessions, &mut expected, (&world.now, past), self.is_scored(past), &mut report);
            }
            report.iter_mut().try_for_each(Report::end_frame)?;
            outcome.scored_frames += u64::from(self.is_scored(past));
            recorded.iter().for_each(|&recorded| reports.add(&sessions[recorded].server, self.is_scored(&world.now)));

            gameplay.iter_mut().try_for_each(|gameplay| gameplay.step(&world, &views))?;
            recorder.iter_mut().try_for_each(|recorder| recorder.write(frame, &rows))?;
            send_log.iter_mut().try_for_each(|log| log.write(frame, &world, &sessions[logged].server))?;
            zombie_log.iter_mut().try_for_each(|log| log.write(frame, &world, &sessions[logged].server))?;
            outcome.frames += 1;
            outcome.actors = outcome.actors.max(world.actor_count());
            outcome.connections = outcome.connections.max(views.len());
            progress();
        }

        recorder.map(Recorder::finish).transpose()?;
        send_log.map(SendLog::finish).transpose()?;
        zombie_log.map(ZombieLog::finish).transpose()?;
        for (session, &contender) in sessions.iter().zip(&self.contenders) {
            outcome.policies.push(session.score.figures(contender, self.tick_rate_hz, self.engine_cost));
        }
        outcome.gameplay = gameplay.as_ref().map(Gameplay::figures);
        outcome.recording = recorded.and_then(|recorded| reports.finish(source, &sessions[recorded].server));
        outcome.warnings = world.warnings();
        report.map(|report| report.finish(&self.settings, self.network, &outcome, logged)).transpose()?;
        Ok(outcome)
    }

    /// The index of the contender that logs and answers follow: what the game sent, unless its settings were changed;
    /// or else the policy of the settings; or else the first.
    pub(crate) fn followed(&self, source: &dyn Source) -> usize {
        let is_as_recorded = source.provenance().is_some_and(|provenance| provenance.settings == self.settings);
        let chosen = if is_as_recorded { Contender::Recorded } else { Contender::chosen_by(&self.settings) };
        self.contenders.iter().position(|&contender| contender == chosen).unwrap_or(0)
    }

    pub(crate) fn server(&self, contender: Contender, world: &World) -> Result<Server> {
        let round_trip_s = (2.0 * self.network.latency_ms / 1_000.0) as f32;
        Server::new(contender, world, &self.settings, round_trip_s, self.engine_cost.bytes_per_send)
    }

    fn start(&self, contender: Contender, world: &World) -> Result<Session> {
        Ok(Session { server: self.server(contender, world)?, clients: FxHashMap::default(), score: Score::new() })
    }

    fn blank_outcome(&self, source: &dyn Source) -> Outcome {
        Outcome {
            source: source.name(),
            frames: 0,
            scored_frames: 0,
            tick_rate_hz: self.tick_rate_hz,
            actors: 0,
            connections: 0,
            modelled_engine_cost: self.engine_cost,
            policies: Vec::new(),
            gameplay: None,
            recording: None,
            warnings: Vec::new(),
        }
    }

    /// In the first second everything enters at once, which says nothing of a policy.
    fn is_scored(&self, snapshot: &Snapshot) -> bool {
        snapshot.tick as f64 >= self.tick_rate_hz
    }
}

/// A client shows the world as it was one latency ago, from where its players are now.
fn score_clients(
    sessions: &mut [Session],
    expected: &mut Expectation,
    (now, past): (&Snapshot, &Snapshot),
    is_scored: bool,
    report: &mut Option<Report>,
) {
    for (&connection, present) in now.connections.iter().filter(|(handle, _)| past.connections.contains_key(handle)) {
        for (contender, Session { server, clients, score }) in sessions.iter_mut().enumerate() {
            if std::mem::replace(&mut expected.rules, server.cull_rules) != server.cull_rules || contender == 0 {
                expected.update(past, connection, &present.viewers);
            }
            let Some(client) = clients.get(&connection) else { continue };
            if is_scored {
                score.score_client(connection, client, expected);
            }
            report
                .iter_mut()
                .for_each(|it| it.observe(contender, Scene { connection, server, client, expected }, is_scored));
        }
    }
}
