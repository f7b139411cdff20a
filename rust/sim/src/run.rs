//! Plays a scene or a trace to several contenders at once.

use std::num::NonZeroU64;
use std::ops::Range;
use std::path::PathBuf;

use anyhow::{Context, Result};
use zopt_core::Settings;

use crate::client::Network;
use crate::copies::CopyLimit;
use crate::gameplay::Gameplay;
use crate::history::{History, known_views};
use crate::logs::{SendLog, ZombieLog};
use crate::outcome::Outcome;
use crate::replayed::Reports;
use crate::report::{Report, Scene};
use crate::score::{Expectation, mark_twins};
use crate::server::{Contender, EngineCost, Server, Setup};
use crate::session::Session;
use crate::setting_values::{UPLINK_KEY, number};
use crate::source::Source;
use crate::trace::Recorder;
use crate::world::{Snapshot, World};

/// How a scene or a trace is played.
#[derive(Clone)]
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
    /// Under the policies every zombie is a record, and only the nearest have actors.
    pub is_crowd: bool,
}

/// The files that a run writes, and how closely it is watched. The logs follow one contender: see [`Run::followed`].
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
    /// Clients are compared with the truth only in one frame of this many. A report needs every frame.
    pub score_every: Option<NonZeroU64>,
}

impl Run {
    /// Plays all of `source`, and calls `progress` after each frame. On an error, no file is left or replaced.
    pub fn play(&self, source: &mut dyn Source, outputs: &Outputs, progress: &mut dyn FnMut()) -> Result<Outcome> {
        let new_recorder = |path| Recorder::create(path, source.ground().is_some());
        let mut recorder = outputs.record.as_deref().map(new_recorder).transpose()?;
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
        let mut history = self.history();
        let mut limit = CopyLimit::default();
        let mut expected = Expectation::new(&self.settings);
        let mut outcome = self.blank_outcome(source);
        let mut gameplay = self.has_gameplay(source).then(|| Gameplay::new(&world, &self.settings)).transpose()?;
        let mut rows = Vec::new();

        for frame in source.frames() {
            world.advance(source, frame, &mut rows)?;
            let past = history.delay(&world.now);
            let views = known_views(&world.now, past);
            for session in &mut sessions {
                session
                    .step(&world, &views, self.is_scored(&world.now), &mut limit)
                    .with_context(|| format!("{}: frame {frame}", source.name()))?;
            }
            report.iter_mut().for_each(|report| report.begin_frame(&world, &sessions[logged].server));
            if outputs.score_every.is_none_or(|frames| world.now.tick % frames == 0) {
                score_clients(&mut sessions, &mut expected, (&world, past), self.is_scored(past), &mut report)?;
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
        outcome.policies.iter_mut().for_each(|figures| figures.walk = source.walk_figures());
        mark_twins(&mut outcome.policies, logged);
        outcome.gameplay = gameplay.as_ref().map(Gameplay::figures);
        outcome.recording = recorded.and_then(|recorded| reports.finish(source, &sessions[recorded].server));
        outcome.warnings = world.warnings();
        report
            .map(|report| report.finish(&self.settings, self.network, &outcome, logged, source.ground()))
            .transpose()?;
        Ok(outcome)
    }

    /// The index of the contender that logs and answers follow: what the game sent, unless its settings or its zombies
    /// were changed; or else the policy of the settings; or else the first.
    pub(crate) fn followed(&self, source: &dyn Source) -> usize {
        let is_as_recorded =
            source.provenance().is_some_and(|provenance| provenance.settings == self.settings) && !self.is_crowd;
        let chosen = if is_as_recorded { Contender::Recorded } else { Contender::chosen_by(&self.settings) };
        self.contenders.iter().position(|&contender| contender == chosen).unwrap_or(0)
    }

    /// Queries, poses and invokers are those of actors.
    pub(crate) fn has_gameplay(&self, source: &dyn Source) -> bool {
        source.is_wave() && !self.is_crowd
    }

    pub(crate) fn setup(&self) -> Setup {
        let Self { network, engine_cost, is_crowd, .. } = *self;
        Setup { settings: self.settings.clone(), network, engine_cost, is_crowd }
    }

    pub(crate) fn start(&self, contender: Contender, world: &World) -> Result<Session> {
        Ok(Session::new(Server::new(contender, world, self.setup())?, self.network))
    }

    pub(crate) fn history(&self) -> History {
        History::new(self.network.latency_frames(self.tick_rate_hz))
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
            link_bytes_per_second: self.network.link_bytes_per_second.filter(|&speed| speed > 0),
            uplink_bytes_per_second: Some(number(&self.settings, UPLINK_KEY) as u32).filter(|&rate| rate > 0),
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
    (world, past): (&World, &Snapshot),
    is_scored: bool,
    report: &mut Option<Report>,
) -> Result<()> {
    let connections = world.now.connections.iter().filter(|(handle, _)| past.connections.contains_key(handle));
    for (&connection, present) in connections {
        for (contender, session) in sessions.iter_mut().enumerate() {
            let rules = session.server.cull_rules();
            if std::mem::replace(&mut expected.rules, rules) != rules || contender == 0 {
                expected.update(past, connection, &present.viewers);
            }
            session.pose_zombies(world, connection)?;
            let Session { server, clients, score, .. } = session;
            let Some(client) = clients.get(&connection) else { continue };
            if is_scored {
                score.score_client(connection, client, expected);
            } else {
                score.watch_entering(connection, client, expected);
            }
            report
                .iter_mut()
                .for_each(|it| it.observe(contender, Scene { connection, server, client, expected }, is_scored));
        }
    }
    Ok(())
}
