//! `zopt simulate` and `zopt replay`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use clap::Args;
use zopt_sim::bench::Scene;
use zopt_sim::files::check_distinct;
use zopt_sim::{Contender, EngineCost, Figures, Network, Outcome, Outputs, Run, Siege, Source, Trace, limits};

use crate::options::{SettingsOptions, within};
use crate::terminal::{self, counted, whole};

pub(crate) const SIEGE: &str = "siege";

/// Plays a built-in scene, and compares the policies on it
#[derive(Args)]
#[command(
    after_help = "Example:\n  zopt simulate siege --zombies 5000 --loss 5 --latency-ms 100 --record siege.csv.gz"
)]
pub(crate) struct SimulateScene {
    /// The scene
    #[arg(default_value = SIEGE, value_parser = scene_names(), ignore_case = true)]
    scene: String,
    #[command(flatten)]
    options: Simulate,
}

fn scene_names() -> Vec<&'static str> {
    [SIEGE].into_iter().chain(Scene::ALL.map(|scene| scene.name)).collect()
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
    /// How many frames to run
    #[arg(long, value_name = "N", default_value_t = 330, value_parser = within(1..=limits::FRAMES as u32))]
    frames: u32,
    /// The same seed gives the same scene
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Writes the scene as a trace, which replays to the same sends
    #[arg(long, value_name = "TRACE.csv")]
    record: Option<PathBuf>,
    #[command(flatten)]
    play: Play,
}

impl Simulate {
    pub(crate) fn run(self, scene: &str) -> Result<()> {
        let Self { zombies, players, frames, seed, record, play } = self;
        let (run, outputs) = play.prepare(None, record)?;
        if let Some(mut scene) = Scene::named(scene) {
            scene.actors = zombies.unwrap_or(scene.actors);
            scene.connections = players.unwrap_or(scene.connections);
            return play.run(&run, &mut scene.source(frames, seed, run.tick_rate_hz)?, &outputs);
        }
        let (zombies, players) = (zombies.unwrap_or(Siege::ZOMBIES), players.unwrap_or(Siege::PLAYERS));
        ensure!(zombies <= limits::SIEGE_ZOMBIES, "too many zombies: the siege's limit is {}", limits::SIEGE_ZOMBIES);
        limits::check_copies(zombies * players)?;
        play.run(&run, &mut Siege::new(zombies, players, frames, seed, run.tick_rate_hz), &outputs)
    }
}

/// Plays a trace as a dedicated server would, and compares the policies on it
#[derive(Args)]
#[command(after_help = "Example:\n  zopt replay night.csv.gz --tick-rate 60 --policy graded --send-log sends.csv")]
pub(crate) struct Replay {
    /// A CSV file with the columns frame, id, x and y; it may be gzipped
    #[arg(value_name = "TRACE.csv")]
    trace: PathBuf,
    #[command(flatten)]
    play: Play,
}

impl Replay {
    pub(crate) fn run(self) -> Result<()> {
        let (run, outputs) = self.play.prepare(Some(&self.trace), None)?;
        let mut trace = Trace::open(&self.trace)?;
        if !trace.ignored_columns().is_empty() {
            terminal::warn(format!("{}: ignoring columns: {}", trace.name(), trace.ignored_columns().join(", ")));
        }
        self.play.run(&run, &mut trace, &outputs)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Server and network")]
struct Play {
    #[arg(long, value_name = "NAME", help = policy_help(), value_parser = Contender::named)]
    policy: Option<Contender>,
    /// Frames a second
    #[arg(long, value_name = "HZ", default_value_t = 30.0, value_parser = within(1.0..=1_000.0))]
    tick_rate: f64,
    /// The share of updates that are lost
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = within(0.0..=100.0))]
    loss: f64,
    /// The delay one way; it also delays the view direction that the server sees
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = within(0.0..=2_000.0))]
    latency_ms: f64,
    /// The engine's modelled time for one send, in microseconds
    #[arg(long, value_name = "US", default_value_t = 3.0, value_parser = within(0.0..=10_000.0))]
    send_us: f64,
    /// The modelled size of one send
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = within(1..=65_535_u32))]
    send_bytes: u32,
    /// Writes every enter, send and leave
    #[arg(long, value_name = "FILE.csv", help_heading = "Output")]
    send_log: Option<PathBuf>,
    /// Writes every change of a zombie's LOD, rank or rate
    #[arg(long, value_name = "FILE.csv", help_heading = "Output")]
    zombie_log: Option<PathBuf>,
    /// Prints all figures as JSON
    #[arg(long, help_heading = "Output")]
    json: bool,
    #[command(flatten)]
    settings: SettingsOptions,
}

fn policy_help() -> String {
    let names: Vec<_> = Contender::all().into_iter().map(Contender::name).collect();
    format!("Runs one alone, not all side by side: {}", names.join(", "))
}

impl Play {
    fn prepare(&self, trace: Option<&Path>, record: Option<PathBuf>) -> Result<(Run, Outputs)> {
        let has_manager = self.policy.is_none_or(|policy| !policy.is_baseline());
        ensure!(has_manager || self.zombie_log.is_none(), "a baseline has no LODs or ranks for --zombie-log");
        let paths = [&self.settings.file, &record, &self.send_log, &self.zombie_log];
        check_distinct(paths.into_iter().filter_map(Option::as_deref).chain(trace))?;
        let run = Run {
            contenders: self.policy.map_or_else(Contender::all, |policy| vec![policy]),
            settings: self.settings.load()?,
            tick_rate_hz: self.tick_rate,
            network: Network { loss_percent: self.loss, latency_ms: self.latency_ms },
            engine_cost: EngineCost { us_per_send: self.send_us, bytes_per_send: self.send_bytes },
        };
        Ok((run, Outputs { record, send_log: self.send_log.clone(), zombie_log: self.zombie_log.clone() }))
    }

    fn run(&self, run: &Run, source: &mut dyn Source, outputs: &Outputs) -> Result<()> {
        let progress = terminal::progress(source.frames().end.abs_diff(source.frames().start))?;
        let outcome = run.play(source, outputs, &mut || progress.inc(1))?;
        drop(progress);

        outcome.warnings.iter().for_each(|warning| terminal::warn(format!("{}: {warning}", outcome.source)));
        if outcome.connections == 0 {
            terminal::warn("no row has the kind viewer, so nothing was sent");
        } else if outcome.scored_frames == 0 {
            terminal::warn("the figures leave out the first second, and the run was no longer than that");
        }
        if self.json { terminal::print_json(&outcome) } else { terminal::print(summary(&outcome)) }
    }
}

fn summary(outcome: &Outcome) -> String {
    let header = [
        "\npolicy",
        "sends/s\nper player",
        "error\npx",
        "engine ms/frame\n(modelled)",
        "KB/s per player\n(modelled)",
        "our time\nms/frame",
    ];
    let row = |figures: &Figures| {
        [
            figures.name.to_owned(),
            whole(figures.sends_per_second_per_connection),
            format!("{:.1}", figures.error_px_p999),
            format!("{:.2}", figures.modelled_engine_ms_per_frame),
            format!("{:.1}", figures.modelled_bytes_per_second_per_connection / 1_000.0),
            if figures.baseline { "-".to_owned() } else { format!("{:.3}", figures.decide_us_median / 1_000.0) },
        ]
    };
    let EngineCost { us_per_send, bytes_per_send } = outcome.modelled_engine_cost;
    let mut text = format!(
        "{}: {}, {}, {} at {} Hz\n\n{}\n\n\
         Error: how far out of place a zombie on screen is, at the 99.9th percentile. Modelled: {us_per_send} us and \
         {bytes_per_send} bytes a send.",
        outcome.source,
        counted(outcome.actors, "actor"),
        counted(outcome.connections, "connection"),
        counted(outcome.frames as usize, "frame"),
        outcome.tick_rate_hz,
        terminal::table(header, outcome.policies.iter().map(row)),
    );
    if outcome.policies.iter().any(|figures| figures.baseline) {
        text += "\nBaselines: unreal-dsf models Unreal's DynamicSpatialFrequency node; unmanaged sends every zombie every frame.";
    }
    for Figures { name, missing, ghosts, out_of_order, .. } in &outcome.policies {
        if missing + ghosts + out_of_order > 0 {
            text += &format!(
                "\n{name}: {missing} missing (a budget delays enters), {ghosts} ghosts, {out_of_order} out of order."
            );
        }
    }
    text + &outcome.gameplay.as_ref().map(crate::gameplay::summary).unwrap_or_default()
}
