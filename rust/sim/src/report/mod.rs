//! The report: one page that shows a run, in a size that does not grow with the run.

mod charts;
mod film;
mod page;
mod plan;

use std::ops::Range;
use std::path::Path;

use anyhow::{Result, ensure};
use serde::Serialize;
use zopt_core::{Handle, Settings};

use crate::client::Client;
use crate::files::OutputFile;
use crate::ground::Ground;
use crate::score::Expectation;
use crate::server::Server;
use crate::setting_values::number;
use crate::world::World;
use crate::{Network, Outcome, settings_text};
use charts::{Charts, Curves};
use film::{Film, Reel};
use plan::Plan;

/// What one contender's client has of one connection, beside what it should.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) connection: Handle,
    pub(crate) server: &'a Server,
    pub(crate) client: &'a Client,
    pub(crate) expected: &'a Expectation,
}

/// All that the page's scripts read. `page/data.d.ts` describes it to them.
#[derive(Serialize)]
struct Data<'a> {
    outcome: &'a Outcome,
    /// The contender that the logs follow.
    followed: usize,
    network: Network,
    cull_distance_cm: f32,
    ini: String,
    curves: Vec<Curves>,
    reel: Reel,
    plan: Option<Plan>,
}

pub(crate) struct Report {
    file: OutputFile,
    film: Film,
    /// For each contender.
    charts: Vec<Charts>,
    cull_distance_cm: f32,
    time_s: f64,
    elapsed_s: f64,
}

impl Report {
    /// The map shows those of `frames` that are in `map_frames`.
    pub(crate) fn create(
        path: &Path,
        settings: &Settings,
        contender_count: usize,
        frames: Range<i64>,
        map_frames: Option<Range<i64>>,
    ) -> Result<Self> {
        let chosen = map_frames.map_or(frames.clone(), |it| it.start.max(frames.start)..it.end.min(frames.end));
        ensure!(!chosen.is_empty(), "--map-frames must overlap the frames {} to {}", frames.start, frames.end - 1);
        let cull_distance_cm = cull_distance_cm(settings);
        let reach_cm =
            if cull_distance_cm > 0.0 { cull_distance_cm } else { self::cull_distance_cm(&Settings::default()) };
        Ok(Self {
            file: OutputFile::create(path)?,
            film: Film::new(chosen, contender_count, reach_cm.into()),
            charts: (0..contender_count)
                .map(|_| Charts::new(frames.end.abs_diff(frames.start), reach_cm.into()))
                .collect(),
            cull_distance_cm,
            time_s: 0.0,
            elapsed_s: 0.0,
        })
    }

    /// `followed` is the server whose LODs and records the map shows.
    pub(crate) fn begin_frame(&mut self, world: &World, followed: &Server) {
        self.elapsed_s = world.now.time_s - std::mem::replace(&mut self.time_s, world.now.time_s);
        self.film.begin_frame(world, followed);
    }

    pub(crate) fn observe(&mut self, contender: usize, scene: Scene<'_>, is_scored: bool) {
        self.film.observe(contender, scene, self.time_s);
        if is_scored {
            self.charts[contender].observe(scene, self.elapsed_s);
        }
    }

    pub(crate) fn end_frame(&mut self) -> Result<()> {
        self.charts.iter_mut().for_each(|charts| charts.end_frame(self.time_s));
        self.film.end_frame()
    }

    pub(crate) fn finish(
        self,
        settings: &Settings,
        network: Network,
        outcome: &Outcome,
        followed: usize,
        ground: Option<&Ground>,
    ) -> Result<()> {
        let data = Data {
            outcome,
            followed,
            network,
            cull_distance_cm: self.cull_distance_cm,
            ini: settings_text::ini(settings),
            curves: self.charts.into_iter().map(|charts| charts.finish(self.time_s)).collect(),
            reel: self.film.finish(),
            plan: ground.map(Plan::new).transpose()?,
        };
        self.file.finish(page::render(&data)?.as_bytes())
    }
}

fn cull_distance_cm(settings: &Settings) -> f32 {
    number(settings, "graph.cull_distance_cm") as f32
}
