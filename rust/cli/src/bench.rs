//! `zopt bench`.

use anyhow::Result;
use clap::Args;
use serde::Serialize;
use sysinfo::{CpuRefreshKind, RefreshKind, System};
use zopt_sim::bench::records::{self, HordeCost};
use zopt_sim::bench::removal::{self, RemovalCost};
use zopt_sim::bench::walk::{self, WalkCost};
use zopt_sim::bench::{Contender, Duel, DuelResults, Race, Results, Scene, Timing};

use crate::options::{SettingsOptions, within};
use crate::terminal::{self, counted, whole};

/// Times the library against models of the engine and a published crate, on one thread
#[derive(Args)]
#[command(after_help = "Example:\n  zopt bench crowd open-world --scale 10 --contender zopt")]
pub(crate) struct Bench {
    /// The scenes to run, or the benchmarks of the other objects [default: all]
    #[arg(value_name = "SCENE", value_parser = names(), ignore_case = true)]
    scenes: Vec<String>,
    /// Runs this one alone, as for a profile; may be repeated
    #[arg(long = "contender", value_name = "NAME", value_parser = Contender::ALL.map(|contender| contender.name))]
    contenders: Vec<String>,
    /// How many frames to time
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = within(1..=1_000_000_u32))]
    frames: u32,
    /// N times the actors, at the same density
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = within(1..=20_u32))]
    scale: u32,
    /// Makes the viewers walk
    #[arg(long)]
    moving_viewers: bool,
    /// Prints the results as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: SettingsOptions,
}

#[derive(Serialize)]
struct Report {
    cpu: String,
    vector_path: &'static str,
    frames: u32,
    moving_viewers: bool,
    scenes: Vec<Results>,
    objects: Vec<DuelResults>,
    removals: Vec<RemovalCost>,
    walks: Vec<WalkCost>,
    records: Vec<HordeCost>,
}

impl Bench {
    pub(crate) fn run(self) -> Result<()> {
        if cfg!(debug_assertions) {
            terminal::warn("this is not a release build, so its times mean little");
        }
        let is_chosen = |contender: &Contender| {
            self.contenders.is_empty() || self.contenders.iter().any(|name| name == contender.name)
        };
        let race = Race {
            contenders: Contender::ALL.into_iter().filter(is_chosen).collect(),
            frames: self.frames,
            scale: self.scale,
            viewers_move: self.moving_viewers,
            settings: self.settings.load()?,
        };
        let named = self.scenes.iter().filter_map(|name| Scene::named(name));
        let scenes: Vec<_> = if self.scenes.is_empty() { Scene::ALL.into() } else { named.collect() };
        let is_named = |job: &str| self.scenes.iter().any(|name| name.eq_ignore_ascii_case(job));
        let runs_everything = self.scenes.is_empty() && self.contenders.is_empty();
        let duels = Duel::ALL.into_iter().filter(|duel| runs_everything || is_named(duel.name));
        let hordes = records::HORDES.into_iter().filter(|_| runs_everything || is_named(records::NAME));

        let progress = terminal::progress(u64::from(self.frames) * scenes.len() as u64)?;
        let results = scenes.into_iter().map(|scene| race.run(scene, &mut |frames| progress.inc(frames)));
        let report = Report {
            cpu: cpu_name(),
            vector_path: race.settings.vector_path(),
            frames: self.frames,
            moving_viewers: self.moving_viewers,
            scenes: results.collect::<Result<_>>()?,
            objects: duels.map(|duel| duel.run(self.frames, &race.settings)).collect::<Result<_>>()?,
            removals: if runs_everything || is_named(removal::NAME) { removal::run()? } else { Vec::new() },
            walks: if runs_everything || is_named(walk::NAME) {
                walk::run(self.frames, &race.settings)?
            } else {
                Vec::new()
            },
            records: hordes.map(|size| records::run(size, self.frames, &race.settings)).collect::<Result<_>>()?,
        };
        drop(progress);
        if self.json { terminal::print_json(&report) } else { terminal::print(summary(&report)) }
    }
}

fn names() -> Vec<&'static str> {
    Scene::ALL
        .iter()
        .map(|scene| scene.name)
        .chain(Duel::ALL.map(|duel| duel.name))
        .chain([removal::NAME, walk::NAME, records::NAME])
        .collect()
}

fn cpu_name() -> String {
    let system = System::new_with_specifics(RefreshKind::nothing().with_cpu(CpuRefreshKind::nothing()));
    let brand = system.cpus().first().map(|cpu| cpu.brand().trim()).filter(|brand| !brand.is_empty());
    brand.unwrap_or(std::env::consts::ARCH).to_owned()
}

fn summary(report: &Report) -> String {
    let Report { cpu, vector_path, frames, moving_viewers, scenes, objects, removals, walks, records } = report;
    let viewers = if *moving_viewers { ", moving viewers" } else { "" };
    let mut text = format!("{cpu}, vector path {vector_path}, one thread, {frames} frames{viewers}\n");
    let mut legend = Vec::new();
    for scene in scenes {
        let ours = scene.contenders.iter().find(|timing| timing.name == Contender::ALL[0].name);
        let row = |timing: &Timing| {
            [
                timing.name.to_owned(),
                format!("{:.1}", timing.median_us),
                format!("{:.1}", timing.p99_us),
                ours.map_or("-".to_owned(), |ours| format!("{:.1}x", timing.median_us / ours.median_us)),
                whole(timing.sends_per_frame),
                format!("{:.1}", timing.heap_bytes as f64 / 1e6),
            ]
        };
        let header = ["contender", "median us", "p99 us", "against zopt", "sends/frame", "heap MB"];
        let (actors, connections) = (counted(scene.actors, "actor"), counted(scene.connections, "connection"));
        let table = terminal::table(header, scene.contenders.iter().map(row));
        text += &format!("\n{}: {actors}, {connections}\n{table}\n", scene.name);
        for Timing { name, about, .. } in &scene.contenders {
            let line = format!("\n{name}: {about}");
            if !legend.contains(&line) {
                legend.push(line);
            }
        }
    }
    if !objects.is_empty() {
        let row = |duel: &DuelResults| {
            let [ours, p99, rival] = [duel.median_us, duel.p99_us, duel.rival_median_us].map(|us| format!("{us:.1}"));
            [duel.name.to_owned(), ours, p99, rival, format!("{:.1}x", duel.rival_median_us / duel.median_us)]
        };
        let header = ["object", "median us", "p99 us", "rival median us", "against zopt"];
        text += &format!("\n{}\n", terminal::table(header, objects.iter().map(row)));
        legend.extend(objects.iter().map(|duel| format!("\n{}: {}", duel.name, duel.about)));
    }
    if !removals.is_empty() {
        let [small, large] = removal::HORDES.map(|zombies| format!("ns among {}", whole(zombies as f64)));
        let row = |cost: &RemovalCost| [cost.name.to_owned(), whole(cost.median_ns[0]), whole(cost.median_ns[1])];
        text += &format!("\n{}\n", terminal::table(["one removal", &small, &large], removals.iter().map(row)));
    }
    if !walks.is_empty() {
        let row = |WalkCost { zombies, figures }: &WalkCost| {
            [*zombies as f64, figures.walk_us_median, figures.walk_us_p99, figures.walk_allocations as f64].map(whole)
        };
        let header = ["zombies walked", "median us", "p99 us", "allocations"];
        text += &format!("\n{}\n", terminal::table(header, walks.iter().map(row)));
    }
    if let Ok(hordes) = records[..].try_into() {
        text += &format!("\n{}\n", record_table(hordes));
    }
    text + &legend.concat()
}

fn record_table(hordes: &[HordeCost; records::HORDES.len()]) -> String {
    let row = |name: &str, [a, b, c, d]: [f64; 4]| {
        let [few, many] = [a, b].map(|value| format!("{value:.2}"));
        let [more, most] = [c, d].map(|value| format!("{value:.2}"));
        [name.to_owned(), few, many, format!("{:.1}x", b / a), more, most, format!("{:.1}x", d / c)]
    };
    let times_us = |job: usize| hordes.each_ref().map(|horde| horde.jobs[job].median_us);
    let jobs = hordes[0].jobs.iter().enumerate().map(|(job, cost)| row(&format!("{}, us", cost.name), times_us(job)));
    let heap = row("heap, MB", hordes.each_ref().map(|horde| horde.heap_bytes as f64 / 1e6));
    let [a, b, c, d] = hordes.each_ref().map(|horde| whole(horde.records as f64));
    terminal::table(["records", &a, &b, "growth", &c, &d, "growth"], jobs.chain([heap]))
}
