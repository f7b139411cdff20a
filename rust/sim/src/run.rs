//! Plays a scene or a trace to several contenders at once.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use rustc_hash::FxHashMap;
use serde::Serialize;
use zopt_core::{Handle, Settings, Viewer};

use crate::client::{Client, Network};
use crate::gameplay::{Gameplay, GameplayFigures};
use crate::limits;
use crate::logs::{SendLog, ZombieLog};
use crate::row::Source;
use crate::score::{EngineCost, Expectation, Figures, Score};
use crate::server::{Contender, Server, Views};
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

/// The files that a run writes. The logs follow the policy of the settings or, where that is not run, the first contender.
pub struct Outputs {
    /// The rows, as a trace.
    pub record: Option<PathBuf>,
    /// Every enter, send and leave.
    pub send_log: Option<PathBuf>,
    /// Every change of a zombie's LOD, rank or rate.
    pub zombie_log: Option<PathBuf>,
}

/// What came of a run.
#[derive(Serialize)]
pub struct Outcome {
    /// The scene or the file.
    pub source: String,
    /// How many frames were run.
    pub frames: u64,
    /// How many of them came after the first second, and count in the figures.
    pub scored_frames: u64,
    /// Frames a second.
    pub tick_rate_hz: f64,
    /// The most actors in one frame.
    pub actors: usize,
    /// The most connections in one frame.
    pub connections: usize,
    /// What the modelled figures assume.
    pub modelled_engine_cost: EngineCost,
    /// How each contender did.
    pub policies: Vec<Figures>,
    /// What the gameplay rules saved, if the source is a wave.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gameplay: Option<GameplayFigures>,
    /// What looked like a mistake in the source, but could be run.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

/// One contender's server, clients and score.
struct Session {
    server: Server,
    clients: FxHashMap<Handle, Client>,
    score: Score,
}

impl Session {
    fn step(&mut self, run: &Run, world: &World, views: &Views) -> Result<()> {
        let start = Instant::now();
        self.server.step(world, views)?;
        let decide_us = start.elapsed().as_secs_f64() * 1e6;

        for connection in &world.changes.departed {
            self.clients.remove(connection);
            self.score.close_account(*connection);
        }
        for list in self.server.lists.iter() {
            let new_client = || Client::new(&run.network, run.tick_rate_hz, world.name_hash(list.connection));
            let client = self.clients.entry(list.connection).or_insert_with(new_client);
            client.post(&world.now, list);
            self.score.out_of_order += client.receive(world.now.tick);
            self.score.hash(world, list);
        }
        if run.is_scored(&world.now) {
            self.score.count_frame(decide_us, self.server.lists.iter());
        }
        limits::check_copies(self.clients.values().map(Client::copy_count).sum())
    }
}

/// The world as it was one latency ago.
struct History {
    latency_frames: usize,
    snapshots: VecDeque<Snapshot>,
}

impl History {
    /// Early in a run, this is the first frame.
    fn delay<'a>(&'a mut self, now: &'a Snapshot) -> &'a Snapshot {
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
fn known_views(now: &Snapshot, past: &Snapshot) -> Vec<(Handle, Vec<Viewer>)> {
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
        let chosen = Contender::chosen_by(&self.settings);
        let logged = self.contenders.iter().position(|&contender| contender == chosen).unwrap_or(0);

        let mut world = World::new(self.tick_rate_hz);
        let sessions = self.contenders.iter().map(|&contender| self.start(contender, &world));
        let mut sessions = sessions.collect::<Result<Vec<_>>>()?;
        let latency_frames = self.network.latency_frames(self.tick_rate_hz) as usize;
        let mut history = History { latency_frames, snapshots: VecDeque::new() };
        let mut expected = Expectation::new(&self.settings);
        let mut outcome = self.blank_outcome(source);
        let mut gameplay = source.is_wave().then(|| Gameplay::new(&world, &self.settings)).transpose()?;
        let mut rows = Vec::new();

        for frame in source.frames() {
            rows.clear();
            source.read_frame(frame, &mut rows).and_then(|()| world.step(&rows)).with_context(|| source.name())?;
            let past = history.delay(&world.now);
            let views = known_views(&world.now, past);
            for session in &mut sessions {
                session.step(self, &world, &views).with_context(|| format!("{}: frame {frame}", source.name()))?;
            }
            if self.is_scored(past) {
                judge(&mut sessions, &mut expected, &world.now, past);
                outcome.scored_frames += 1;
            }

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
        Ok(Outcome { gameplay: gameplay.as_ref().map(Gameplay::figures), warnings: world.warnings(), ..outcome })
    }

    fn start(&self, contender: Contender, world: &World) -> Result<Session> {
        let round_trip_s = (2.0 * self.network.latency_ms / 1_000.0) as f32;
        let server = Server::new(contender, world, &self.settings, round_trip_s, self.engine_cost.bytes_per_send)?;
        Ok(Session { server, clients: FxHashMap::default(), score: Score::new() })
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
            warnings: Vec::new(),
        }
    }

    /// In the first second everything enters at once, which says nothing of a policy.
    fn is_scored(&self, snapshot: &Snapshot) -> bool {
        snapshot.tick as f64 >= self.tick_rate_hz
    }
}

/// A client shows the world as it was one latency ago, from where its players are now.
fn judge(sessions: &mut [Session], expected: &mut Expectation, now: &Snapshot, past: &Snapshot) {
    for (&handle, connection) in now.connections.iter().filter(|(handle, _)| past.connections.contains_key(handle)) {
        expected.look(past, handle, &connection.viewers);
        for session in &mut *sessions {
            session.score.judge(handle, &session.clients[&handle], expected);
        }
    }
}
