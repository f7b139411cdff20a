//! `zopt simulate` and `zopt replay`.

use std::num::NonZeroU64;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use zopt_core::Settings;
use zopt_sim::bench::Scene;
use zopt_sim::files::{check_distinct, is_standard_stream};
use zopt_sim::{Ground, Outcome, Outputs, Run, Siege, Source, Walked, limits};

use crate::options::within;
use crate::run_options::{RunOptions, open};
use crate::summary::summary;
use crate::terminal;

pub(crate) const SIEGE: &str = "siege";
const WAVE: &str = "wave";
/// A siege's traffic rises for most of this time.
const SIEGE_S: f64 = 60.0;
const BENCHMARK_FRAMES: u32 = 330;

/// Plays a built-in scene, and compares the policies on it
#[derive(Args)]
#[command(
    after_help = "Examples:\n  zopt simulate wave --stream --uplink 1000\n  zopt simulate siege --zombies 5000 --loss 5 --latency-ms 100 --record siege.csv.gz"
)]
pub(crate) struct SimulateScene {
    /// The scene
    #[arg(default_value = SIEGE, value_parser = scene_names(), ignore_case = true)]
    scene: String,
    #[command(flatten)]
    options: Simulate,
}

fn scene_names() -> Vec<&'static str> {
    [SIEGE, WAVE].into_iter().chain(Scene::ALL.map(|scene| scene.name)).collect()
}

impl SimulateScene {
    pub(crate) fn run(self) -> Result<()> {
        self.options.run(&self.scene)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Scene")]
pub(crate) struct Simulate {
    /// How many zombies, or actors of a benchmark scene [siege: 2000]
    #[arg(long, value_name = "N", value_parser = within(0..=limits::ACTORS))]
    zombies: Option<usize>,
    /// How many players, each on their own connection [siege: 16]
    #[arg(long, value_name = "N", value_parser = within(1..=limits::VIEWERS))]
    players: Option<usize>,
    /// How many frames to run [default: a minute, or 330 of a benchmark scene]
    #[arg(long, value_name = "N", value_parser = within(1..=limits::FRAMES as u32))]
    frames: Option<u32>,
    /// The same seed gives the same scene
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    #[command(flatten)]
    play: Play,
}

impl Simulate {
    pub(crate) fn run(&self, scene: &str) -> Result<()> {
        self.play.print(&self.outcome(scene)?)
    }

    pub(crate) fn outcome(&self, scene: &str) -> Result<Outcome> {
        let &Self { zombies, players, frames, seed, ref play } = self;
        let (run, outputs) = (play.run.for_scene(Settings::default())?, play.outputs(None)?);
        ensure!(
            play.ground.is_none() || scene.eq_ignore_ascii_case(SIEGE),
            "only the siege can be walked over --ground"
        );
        if let Some(mut scene) = Scene::named(scene) {
            scene.actors = zombies.unwrap_or(scene.actors);
            scene.connections = players.unwrap_or(scene.connections);
            return play.run(
                &run,
                &mut scene.source(frames.unwrap_or(BENCHMARK_FRAMES), seed, run.tick_rate_hz)?,
                &outputs,
            );
        }
        let (zombies, players) = (zombies.unwrap_or(Siege::ZOMBIES), players.unwrap_or(Siege::PLAYERS));
        ensure!(zombies <= limits::SIEGE_ZOMBIES, "too many zombies: the siege's limit is {}", limits::SIEGE_ZOMBIES);
        limits::check_copies(zombies * players)?;
        let frames = frames.unwrap_or((SIEGE_S * run.tick_rate_hz).round() as u32);
        if let Some(ground) = play.ground(seed)? {
            let mut siege = Walked::siege((zombies, players, frames, seed), ground, &run.settings, run.tick_rate_hz)?;
            return play.run(&run, &mut siege, &outputs);
        }
        let siege = Siege::new(zombies, players, frames, seed, run.tick_rate_hz);
        play.run(&run, &mut if scene.eq_ignore_ascii_case(WAVE) { siege.with_wave() } else { siege }, &outputs)
    }
}

/// Plays a trace as a dedicated server would, and compares the policies on it
#[derive(Args)]
#[command(after_help = "Examples:
  zopt replay night.csv --report night.html
  zopt replay night.csv --set adaptive.max_error_px=3
  zopt replay starts.csv --ground level.obj --record walked.csv
  zopt replay mine.csv.gz --tick-rate 60 --policy graded --send-log sends.csv")]
pub(crate) struct Replay {
    /// A game's recording, or a CSV file with the columns frame, id, x and y; it may be gzipped, and - is standard input
    #[arg(value_name = "TRACE.csv")]
    trace: PathBuf,
    #[command(flatten)]
    play: Play,
}

impl Replay {
    pub(crate) fn run(self) -> Result<()> {
        let outputs = self.play.outputs(Some(&self.trace))?;
        let mut trace = open(&self.trace)?;
        let run = self.play.run.for_trace(&*trace)?;
        if let Some(ground) = self.play.ground(1)? {
            trace = Box::new(Walked::trace(trace, ground, &run.settings, run.tick_rate_hz)?);
        }
        ensure!(
            outputs.record.is_none() || trace.provenance().is_none(),
            "a game's recording has no rows for --record"
        );
        self.play.print(&self.play.run(&run, &mut *trace, &outputs)?)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Output (a file named - is standard output)")]
struct Play {
    /// Walks the zombies to the players over this ground: an OBJ file in centimetres with Z up, or town
    #[arg(long, value_name = "GROUND.obj", help_heading = "Scene")]
    ground: Option<PathBuf>,
    /// Writes what was played as a trace, which replays to the same sends
    #[arg(long, value_name = "TRACE.csv")]
    record: Option<PathBuf>,
    /// Writes a page with a map of the horde, charts and the policies side by side
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
    /// Keeps the report's map to these frames, to show part of a long run in more detail
    #[arg(long, value_name = "FIRST..LAST", requires = "report", allow_hyphen_values = true, value_parser = frame_range)]
    map_frames: Option<Range<i64>>,
    /// Writes every enter, send and leave
    #[arg(long, value_name = "FILE.csv")]
    send_log: Option<PathBuf>,
    /// Writes every change of a zombie's LOD, rank or rate
    #[arg(long, value_name = "FILE.csv")]
    zombie_log: Option<PathBuf>,
    /// Compares the clients with the truth only in one frame of N, which is much quicker for a large horde
    #[arg(long, value_name = "N", conflicts_with = "report")]
    score_every: Option<NonZeroU64>,
    /// Prints all figures as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOptions,
}

fn frame_range(text: &str) -> Result<Range<i64>, &'static str> {
    let ends = text
        .split_once("..")
        .and_then(|(first, last)| Some(first.parse().ok()?..last.parse::<i64>().ok()?.checked_add(1)?));
    ends.filter(|range| !range.is_empty()).ok_or("write it as in 900..1200")
}

impl Play {
    fn written(&self) -> impl Iterator<Item = &Path> {
        [&self.record, &self.send_log, &self.zombie_log, &self.report].into_iter().filter_map(Option::as_deref)
    }

    fn ground_file(&self) -> Option<&Path> {
        self.ground.as_deref().filter(|path| !path.as_os_str().eq_ignore_ascii_case(Ground::TOWN))
    }

    fn ground(&self, seed: u64) -> Result<Option<Ground>> {
        self.ground
            .as_ref()
            .map(|_| self.ground_file().map_or_else(|| Ok(Ground::town(seed)), Ground::open))
            .transpose()
    }

    fn outputs(&self, trace: Option<&Path>) -> Result<Outputs> {
        let has_manager = self.run.policy.is_none_or(|policy| !policy.is_baseline());
        ensure!(has_manager || self.zombie_log.is_none(), "a baseline has no LODs or ranks for --zombie-log");
        let outputs = Outputs {
            record: self.record.clone(),
            send_log: self.send_log.clone(),
            zombie_log: self.zombie_log.clone(),
            report: self.report.clone(),
            map_frames: self.map_frames.clone(),
            score_every: self.score_every,
        };
        check_distinct(self.written().chain(self.run.settings.file.as_deref()).chain(trace).chain(self.ground_file()))?;
        let piped = self.written().filter(|path| is_standard_stream(path)).count() + usize::from(self.json);
        ensure!(piped <= 1, "standard output can take only one of the files named - and --json");
        Ok(outputs)
    }

    fn run(&self, run: &Run, source: &mut dyn Source, outputs: &Outputs) -> Result<Outcome> {
        run.inert_settings(source).iter().for_each(terminal::warn);
        let progress = terminal::progress(source.frames().end.abs_diff(source.frames().start))?;
        let outcome = run.play(source, outputs, &mut || progress.inc(1))?;
        drop(progress);

        outcome.warnings.iter().for_each(|warning| terminal::warn(format!("{}: {warning}", outcome.source)));
        if outcome.connections == 0 {
            terminal::warn("no row has the kind viewer, so nothing was sent");
        } else if outcome.scored_frames == 0 {
            terminal::warn("the figures leave out the first second, and the run was no longer than that");
        }
        Ok(outcome)
    }

    fn print(&self, outcome: &Outcome) -> Result<()> {
        match () {
            () if self.json => terminal::print_json(outcome),
            () if self.written().any(is_standard_stream) => terminal::print_aside(summary(outcome)),
            () => terminal::print(summary(outcome)),
        }
    }
}
