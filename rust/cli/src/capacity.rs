//! `zopt capacity`.

use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use zopt_core::Settings;
use zopt_sim::capacity::{Capacity, Limit, Plan, Progress, Trial};
use zopt_sim::{Contender, Network, STREAM_KEY, Siege};

use crate::options::within;
use crate::run_options::RunOptions;
use crate::terminal::{self, counted, whole};

/// The time of a trial grows with both.
const MOST_PLAYERS: usize = 128;
const MOST_TICK_RATE_HZ: f64 = 120.0;

/// Finds how many zombies fit within an error, what limits them, and the ini lines to set
///
/// It plans with the stream on, unless the settings turn it off. With --uplink and no --link, it picks the link too.
#[derive(Args)]
#[command(after_help = "Example:\n  zopt capacity --players 15 --uplink 2500 --latency-ms 75 --loss 3")]
pub(crate) struct PlanCapacity {
    /// How many players, each on their own connection; leave out a listen host's own
    #[arg(long, value_name = "N", default_value_t = Siege::PLAYERS, value_parser = within(1..=MOST_PLAYERS))]
    players: usize,
    /// How far out of place a zombie on screen may be shown, at the 99th percentile
    #[arg(long, value_name = "PX", default_value_t = 5.0, value_parser = within(0.1..=1_000.0))]
    max_error_px: f64,
    /// The most of a frame that the engine's modelled sends may take [default: half]
    #[arg(long, value_name = "MS", value_parser = within(0.001..=1_000.0))]
    max_engine_ms: Option<f64>,
    /// Holds the stream to what Iris carries of it in a frame
    #[arg(long)]
    iris: bool,
    /// The same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Prints the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOptions,
}

impl PlanCapacity {
    pub(crate) fn run(self) -> Result<()> {
        let plan = self.plan()?;
        plan.inert_settings().iter().for_each(terminal::warn);
        let spinner = terminal::spinner();
        spinner.enable_steady_tick(Duration::from_millis(100));
        let capacity = plan.search(&mut |progress| match progress {
            Progress::Trying(zombies) => spinner.set_message(format!("trying {}", counted(zombies, "zombie"))),
            Progress::Tried(trial) => spinner.suspend(|| {
                let verdict = if trial.limit.is_none() { "fit" } else { "do not fit" };
                _ = terminal::print_aside(format!("{} {verdict}", counted(trial.zombies, "zombie")));
            }),
        })?;
        drop(spinner);
        if self.json { terminal::print_json(&capacity) } else { terminal::print(summary(&plan, &capacity)) }
    }

    fn plan(&self) -> Result<Plan> {
        let mut settings = Settings::default();
        settings.merge_pairs([(STREAM_KEY, "true")])?;
        let mut run = self.run.for_scene(settings)?;
        let policy = self.run.policy.unwrap_or(Contender::chosen_by(&run.settings));
        ensure!(!policy.is_baseline(), "a baseline has no settings to plan; choose a policy");
        ensure!(run.network.link_bytes_per_second > Some(0), "a game always has a link, so --link cannot be 0 here");
        ensure!(run.tick_rate_hz <= MOST_TICK_RATE_HZ, "--tick-rate can be at most {MOST_TICK_RATE_HZ} here");
        run.settings.merge_pairs(policy.pinned_settings())?;
        run.contenders = vec![policy];
        let max_engine_ms = self.max_engine_ms.unwrap_or(500.0 / run.tick_rate_hz);
        let mut plan = Plan {
            run,
            players: self.players,
            max_error_px: self.max_error_px,
            max_engine_ms,
            is_iris: self.iris,
            seed: self.seed,
        };
        ensure!(!plan.is_iris || plan.has_stream(), "--iris plans for the stream, which the settings turn off");
        if !self.run.has_link() {
            plan.run.network.link_bytes_per_second =
                plan.link_for_uplink().max(Some(Network::DEFAULT_LINK_BYTES_PER_SECOND));
        }
        Ok(plan)
    }
}

fn summary(plan: &Plan, capacity: &Capacity) -> String {
    let header = ["\nzombies", "shown error\npx", "KB/s per\nplayer", "engine ms/frame\n(modelled)", "\nfits"];
    let row = |trial: &Trial| {
        [
            whole(trial.zombies as f64),
            format!("{:.1}", trial.shown_error_px_p99),
            format!("{:.1}", trial.bytes_per_second_per_connection / 1_000.0),
            format!("{:.2}", trial.modelled_engine_ms_per_frame),
            if trial.limit.is_none() { "yes" } else { "no" }.to_owned(),
        ]
    };
    format!(
        "{} fit within {} px for {}, on links of {} KB/s.\n{}\n\
         A player who joins waits {} s or more for all of them.\n\n{}\n\n\
         Each row is a simulated siege at its height, with errors at the 99th percentile. Actors' bytes are modelled, \
         and a tenth of the bandwidth is left free.\n\n\
         ; Config/DefaultGame.ini\n{}\n\n; Config/DefaultEngine.ini, for the server and its clients\n{}",
        counted(capacity.zombies, if plan.run.is_crowd { "record" } else { "zombie" }),
        plan.max_error_px,
        counted(plan.players, "player"),
        f64::from(capacity.link_bytes_per_second) / 1_000.0,
        advice(plan, capacity.limit),
        capacity.least_wait_for_horde_s,
        terminal::table(header, capacity.trials.iter().map(row)),
        capacity.game_ini,
        capacity.engine_ini,
    )
}

fn advice(plan: &Plan, limit: Limit) -> String {
    match limit {
        Limit::Link => "The limit is each player's link. Raise --link, or allow more error.".into(),
        Limit::Uplink => "The limit is the uplink. Raise it, take fewer players, or allow more error.".into(),
        Limit::Budget => "The limit is a budget: graph.max_bytes_per_second or graph.max_sends_per_frame.".into(),
        Limit::Iris => "The limit is what Iris carries in a frame. Raise --tick-rate, or allow more error.".into(),
        Limit::Accuracy => "The limit is not bandwidth: loss, latency or the settings leave more error than that. \
                            Lower adaptive.max_error_px or stream.blend_s, or allow more error."
            .into(),
        Limit::EngineTime => {
            format!("The limit is the engine's modelled time for sends, {:.1} ms a frame.", plan.max_engine_ms)
        }
        Limit::Channels => "The limit is graph.max_channels, the actors that one connection can hold.".into(),
        Limit::Records => "The limit is the number of records that one world can hold.".into(),
        Limit::Search => "Nothing limits them here, and zopt tries no larger horde.".into(),
    }
}
