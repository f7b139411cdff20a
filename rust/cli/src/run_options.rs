//! The options that say how a scene or a trace is played.

use std::path::Path;

use anyhow::{Result, ensure};
use clap::Args;
use zopt_core::Settings;
use zopt_sim::{Contender, EngineCost, Network, Provenance, Run, STREAM_KEY, Source, UPLINK_KEY, open_trace};

use crate::options::{SettingsOptions, within};
use crate::terminal;

const TICK_RATE_HZ: f64 = 30.0;

#[derive(Args)]
#[command(next_help_heading = "Server and network")]
pub(crate) struct RunOptions {
    #[arg(long, value_name = "NAME", help = policy_help(), value_parser = Contender::named)]
    pub(crate) policy: Option<Contender>,
    /// Frames a second; a game's recording has its own frame times [default: 30]
    #[arg(long, value_name = "HZ", value_parser = within(1.0..=1_000.0))]
    tick_rate: Option<f64>,
    /// The engine's limit on each connection, in KB/s; 0 is none [default: 100, but a trace has none and a recording its own]
    #[arg(long, value_name = "KB", value_parser = within(0.0..=1e6))]
    link: Option<f64>,
    /// The limit on all connections together, in KB/s, as on a listen host; 0 is none
    #[arg(long, value_name = "KB", value_parser = within(0.0..=1e6))]
    uplink: Option<f64>,
    /// The share of updates that are lost
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = within(0.0..=100.0))]
    loss: f64,
    /// The delay one way; it also delays the view direction that the server sees
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = within(0.0..=2_000.0))]
    latency_ms: f64,
    /// Up to this much more delay for the stream's messages and acknowledgements, which reorders them
    #[arg(long, value_name = "N", default_value_t = 0.0, value_parser = within(0.0..=2_000.0))]
    jitter_ms: f64,
    /// Sends the zombies' movement by the stream, through the real encoder and decoder
    #[arg(long)]
    stream: bool,
    /// Makes the zombies records, of which only those nearest a player have actors; it needs no --stream
    #[arg(long)]
    crowd: bool,
    /// The engine's modelled time for one send, in microseconds
    #[arg(long, value_name = "US", default_value_t = 3.0, value_parser = within(0.0..=10_000.0))]
    send_us: f64,
    /// The modelled size of one send
    #[arg(long, value_name = "N", default_value_t = 24, value_parser = within(1..=65_535_u32))]
    send_bytes: u32,
    /// The modelled size of an actor's first send [default: 96 on a link or an uplink, or else --send-bytes]
    #[arg(long, value_name = "N", value_parser = within(1..=65_535_u32))]
    spawn_bytes: Option<u32>,
    #[command(flatten)]
    pub(crate) settings: SettingsOptions,
}

fn policy_help() -> String {
    let names: Vec<_> = Contender::all().into_iter().map(Contender::name).collect();
    format!("Runs this one alone: {}, or recorded for what a game really sent", names.join(", "))
}

impl RunOptions {
    pub(crate) fn has_link(&self) -> bool {
        self.link.is_some()
    }

    /// A scene has the engine's default link.
    pub(crate) fn for_scene(&self, settings: Settings) -> Result<Run> {
        self.load(None, settings, Some(Network::DEFAULT_LINK_BYTES_PER_SECOND))
    }

    /// A game's recording brings its own settings, links and frame times, and a contender of its own.
    pub(crate) fn for_trace(&self, trace: &dyn Source) -> Result<Run> {
        let recording = trace.provenance();
        if recording.is_some() && self.send_bytes != EngineCost::default().bytes_per_send {
            terminal::warn("--send-bytes changes no total here: a game's recording has its own sizes");
        }
        if self.policy == Some(Contender::Recorded) && (self.link.is_some() || self.spawn_bytes.is_some()) {
            terminal::warn("--link and --spawn-bytes change no figure here: the policy recorded is what the game sent");
        }
        self.load(recording, recording.map(|it| it.settings.clone()).unwrap_or_default(), None)
    }

    fn load(&self, recording: Option<&Provenance>, settings: Settings, default_link: Option<u32>) -> Result<Run> {
        ensure!(
            recording.is_some() || self.policy != Some(Contender::Recorded),
            "only a game's recording has the policy recorded"
        );
        ensure!(
            recording.is_none() || self.tick_rate.is_none(),
            "a game's recording has its own frame times, so leave out --tick-rate"
        );
        let all = || recording.map(|_| Contender::Recorded).into_iter().chain(Contender::all()).collect();
        let mut settings = self.settings.apply_to(settings)?;
        settings.merge_pairs(self.stream.then_some((STREAM_KEY, "true")))?;
        let uplink = self.uplink.map(|kilobytes| bytes(kilobytes).to_string());
        settings.merge_pairs(uplink.as_deref().map(|rate| (UPLINK_KEY, rate)))?;
        let link_bytes_per_second = self.link.map(bytes).or(default_link);
        let is_metered =
            link_bytes_per_second > Some(0) || settings.get(UPLINK_KEY) != Settings::default().get(UPLINK_KEY);
        let usual_spawn_bytes = if is_metered { EngineCost::USUAL_SPAWN_BYTES } else { self.send_bytes };
        Ok(Run {
            contenders: self.policy.map_or_else(all, |policy| vec![policy]),
            settings,
            tick_rate_hz: recording.map(|it| it.tick_rate_hz).or(self.tick_rate).unwrap_or(TICK_RATE_HZ),
            network: Network {
                loss_percent: self.loss,
                latency_ms: self.latency_ms,
                jitter_ms: self.jitter_ms,
                link_bytes_per_second,
            },
            engine_cost: EngineCost {
                us_per_send: self.send_us,
                bytes_per_send: self.send_bytes,
                bytes_per_spawn: self.spawn_bytes.unwrap_or(usual_spawn_bytes),
                overrides_recorded_spawns: self.spawn_bytes.is_some(),
            },
            is_crowd: self.crowd,
        })
    }
}

/// The least rate is not rounded to none.
fn bytes(kilobytes: f64) -> u32 {
    ((kilobytes * 1_000.0).round() as u32).max(u32::from(kilobytes > 0.0))
}

/// Opens a trace, and warns of what is odd about it.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Source>> {
    let trace = open_trace(path)?;
    if !trace.ignored_columns().is_empty() {
        terminal::warn(format!("{}: ignoring columns: {}", trace.name(), trace.ignored_columns().join(", ")));
    }
    if let Some(cut) = trace.provenance().and_then(|provenance| provenance.cut.as_ref()) {
        terminal::warn(format!(
            "{}: cut short, so it is played up to frame {} ({cut})",
            trace.name(),
            trace.frames().end - 1
        ));
    }
    if let Some(line) = trace.provenance().and_then(|provenance| provenance.early_end) {
        terminal::warn(format!(
            "{}: line {line}: the recording ends here, so the rest is not played; keep one recording in each file",
            trace.name()
        ));
    }
    Ok(trace)
}
