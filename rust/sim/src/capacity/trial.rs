//! A few seconds of a siege at its height, as a sample of its players see them.

use anyhow::Result;
use serde::Serialize;

use super::{Limit, Plan};
use crate::copies::CopyLimit;
use crate::histogram::rounded;
use crate::history::known_views;
use crate::score::Expectation;
use crate::setting_values::{UPLINK_KEY, number};
use crate::world::World;
use crate::{EngineCost, Run, Siege, Source};

/// Traffic rises as the horde closes in, and has levelled off by this time.
const LEAD_IN_S: f32 = 60.0;
/// In this time spawns are almost free and records meet no limit, so that clients get the horde at once.
const ENTERING_S: f64 = 1.0;
const SETTLING_S: f64 = 2.0;
const MEASURED_S: f64 = 5.0;
/// Errors are sampled this often. It is not a divisor of a usual rate, so it sees every phase of one.
const SAMPLE_EVERY_FRAMES: u64 = 7;
/// Connections are run up to this many copies of zombies, and never fewer than a few.
const SAMPLED_COPIES: usize = 32_000;
const FEWEST_CONNECTIONS: usize = 4;
/// A trial has this much of the link and the uplink. The rest is for waves, late joins and the game's other traffic.
pub(super) const USABLE_SHARE: f64 = 0.9;
/// Clients have the whole horde if they lack no more than this share of it, as some zombies have always just spawned.
const MOST_MISSING_SHARE: f64 = 0.01;

pub(super) fn frames(run: &Run) -> u32 {
    ((ENTERING_S + SETTLING_S + MEASURED_S + run.network.latency_ms / 1e3) * run.tick_rate_hz).ceil() as u32
}

/// How a horde of one size fared.
#[derive(Serialize)]
pub struct Trial {
    /// Its size.
    pub zombies: usize,
    /// What it ran into, or `None` if it fits.
    pub limit: Option<Limit>,
    /// Of zombies on screen.
    pub shown_error_px_p99: f64,
    /// The stream and the actors together.
    pub bytes_per_second_per_connection: f64,
    /// The stream's part of that.
    pub stream_bytes_per_second_per_connection: f64,
    /// Of actors.
    pub sends_per_second_per_connection: f64,
    /// For all players.
    pub modelled_engine_ms_per_frame: f64,
    /// Whether clients kept up with its spawns.
    pub has_whole_horde: bool,
}

impl Trial {
    pub(super) fn run(plan: &Plan, zombies: usize) -> Result<Self> {
        let &Plan { players, seed, .. } = plan;
        let sampled = (SAMPLED_COPIES / zombies).max(FEWEST_CONNECTIONS).min(players);
        let mut run = plan.run.clone();
        let usable = |rate: f64| (USABLE_SHARE * rate).ceil() as u32;
        let uplink = usable(number(&run.settings, UPLINK_KEY) * sampled as f64 / players as f64).to_string();
        run.network.link_bytes_per_second = run.network.link_bytes_per_second.map(|speed| usable(speed.into()));
        run.settings.merge_pairs([(UPLINK_KEY, &*uplink), ("graph.zombie_enters_per_frame", "0")])?;
        let mut siege = Siege::new(zombies, players, frames(&run), seed, run.tick_rate_hz).after(LEAD_IN_S);

        let mut world = World::new(run.tick_rate_hz);
        let mut entering = run.clone();
        if run.is_crowd {
            entering.network.link_bytes_per_second = None;
            entering.settings.merge_pairs([(UPLINK_KEY, "0"), ("graph.max_bytes_per_second", "0")])?;
        }
        let mut session = entering.start(run.contenders[0], &world)?;
        session.server.served_connections = sampled;
        session.server.set_iris(plan.is_iris && !run.is_crowd);
        let (mut history, mut expected) = (run.history(), Expectation::new(&run.settings));
        let (mut rows, mut limit, mut required) = (Vec::new(), CopyLimit::default(), 0);
        for frame in siege.frames() {
            world.advance(&mut siege, frame, &mut rows)?;
            let past = history.delay(&world.now);
            let bytes_per_spawn = if world.now.time_s < ENTERING_S { 1 } else { run.engine_cost.bytes_per_spawn };
            session.server.set_cost(EngineCost { bytes_per_spawn, ..run.engine_cost });
            if run.is_crowd && world.now.tick == (ENTERING_S * run.tick_rate_hz).ceil() as u64 {
                session.server.set_iris(plan.is_iris);
                session.server.set_limits(&world, run.setup())?;
            }
            let is_measured = past.time_s >= ENTERING_S + SETTLING_S;
            session.step(&world, &known_views(&world.now, past), is_measured, &mut limit)?;
            if is_measured && (past.tick.is_multiple_of(SAMPLE_EVERY_FRAMES) || run.tick_rate_hz < 20.0) {
                for (&connection, present) in world.now.connections.iter().take(sampled) {
                    expected.update(past, connection, &present.viewers);
                    session.pose_zombies(&world, connection)?;
                    session.score.score_client(connection, &session.clients[&connection], &expected);
                    required += expected.required;
                }
            }
        }
        let figures = session.score.figures(run.contenders[0], run.tick_rate_hz, run.engine_cost);
        let engine_ms = figures.modelled_engine_ms_per_frame * players as f64 / sampled as f64;
        Ok(Self {
            zombies,
            limit: None,
            shown_error_px_p99: figures.shown_error_px_p99,
            bytes_per_second_per_connection: figures.bytes_per_second_per_connection,
            stream_bytes_per_second_per_connection: figures
                .stream
                .as_ref()
                .map_or(0.0, |stream| stream.stream_bytes_per_second_per_connection),
            sends_per_second_per_connection: figures.sends_per_second_per_connection,
            modelled_engine_ms_per_frame: rounded(engine_ms, 3),
            has_whole_horde: figures.missing as f64 <= required as f64 * MOST_MISSING_SHARE,
        })
    }
}
