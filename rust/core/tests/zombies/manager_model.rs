//! The manager against brute force, under spawns, deaths, teleports and changes of settings.

use std::collections::BTreeMap;

use glam::{DVec3, Vec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use zopt_core::manager::{
    Lod, NetMode, Observer, ObserverKind, Rank, Savings, StatusFields, ZombieProfile, ZombieStatus,
};
use zopt_core::{ActorFlags, ActorState, Handle, RateChange, Settings, Viewer};

use crate::world::{NO_LIMITS, World};

const WIDTHS: [&str; 3] = ["widest", "narrow", "plain"];

struct Zombie {
    state: ActorState,
    band: usize,
    draw_band: usize,
}

/// A world, and the plain list of its zombies in the order of their registration.
struct Run {
    random: Pcg64,
    world: World,
    net_mode: NetMode,
    zombies: Vec<Zombie>,
    fixed_settings: String,
    edges_cm: [f64; 4],
    /// What a host that applied every report believes.
    applied: BTreeMap<Handle, ZombieStatus>,
    applied_rates_hz: BTreeMap<Handle, f32>,
}

impl Run {
    fn new(seed: u64, fixed_settings: &str) -> Self {
        let net_mode = NetMode(seed as u32 % 4);
        let fixed_settings = format!("invisible.mesh = false\n{fixed_settings}");
        Self {
            random: Pcg64::seed_from_u64(seed),
            world: World::new(net_mode, &fixed_settings, &[]),
            net_mode,
            zombies: Vec::new(),
            fixed_settings,
            edges_cm: [600.0, 1_200.0, 3_000.0, 10_000.0],
            applied: BTreeMap::new(),
            applied_rates_hz: BTreeMap::new(),
        }
    }

    fn somewhere(&mut self) -> [f64; 3] {
        let reach_cm = [5.0, 2e3, 2e3, 1.5e4, 1.5e4, 1e7][self.random.random_range(0..6)];
        [1.0, 1.0, 0.1].map(|scale: f64| (self.random.random_range(-1.0..1.0) * reach_cm * scale).round())
    }

    fn stir(&mut self) {
        for _ in 0..self.random.random_range(0..14) {
            let position_cm = self.somewhere();
            let state = ActorState::at(self.world.spawn_as(position_cm, ZombieProfile::default()), position_cm);
            self.zombies.push(Zombie { state, band: 4, draw_band: 4 });
        }
        for _ in 0..self.random.random_range(0..=self.zombies.len() / 12) {
            let dead = self.zombies.remove(self.random.random_range(0..self.zombies.len())).state.actor;
            self.world.kill(dead);
        }
        for index in 0..self.zombies.len() {
            let mut state = self.zombies[index].state;
            match self.random.random_range(0..20) {
                0 => state.position_cm = self.somewhere(),
                1 => state.flags = ActorFlags(self.random.random_range(0..8)),
                _ => state.position_cm[0] += f64::from(self.random.random_range(-40..40)),
            }
            self.zombies[index].state = state;
        }
        self.world.manager.move_actors(&Vec::from_iter(self.zombies.iter().map(|zombie| zombie.state))).unwrap();
        if self.random.random_ratio(1, 4) {
            self.world.observers = (0..self.random.random_range(0..9)).map(|_| self.observer()).collect();
        }
        if self.random.random_ratio(1, 15) {
            let edge_cm = self.random.random_range(12..100) * 100;
            self.edges_cm[2] = f64::from(edge_cm);
            let text = format!("{}\nzombies.lod2_distance_cm = {edge_cm}", self.fixed_settings);
            self.world.manager.apply_settings(&Settings::from_toml(&text).unwrap());
        }
    }

    fn observer(&mut self) -> Observer {
        let fov_degrees = [20.0, 90.0, 120.0][self.random.random_range(0..3)];
        let view = Viewer { fov_degrees, ..Viewer::at(self.somewhere()) };
        let view = view.facing(self.random.random_range(0.0..360.0), self.random.random_range(-30.0..30.0));
        Observer { view, kind: ObserverKind(self.random.random_range(0..4)) }
    }

    /// Runs a frame, and checks that its reports are exactly the news.
    fn step(&mut self) -> Vec<ZombieStatus> {
        let comparable = |status: ZombieStatus| ZombieStatus { changed: StatusFields::NONE, rank: Rank(0), ..status };
        let changes = self.world.step();
        for &change in &changes {
            assert_ne!(self.applied.insert(change.actor, comparable(change)), Some(comparable(change)));
        }
        let mut rates = vec![RateChange::default(); self.zombies.len()];
        let count = self.world.manager.take_rates(&mut rates);
        for rate in &rates[..count] {
            assert_ne!(self.applied_rates_hz.insert(rate.actor, rate.rate_hz), Some(rate.rate_hz));
        }
        for zombie in &self.zombies {
            let status = self.world.status(zombie.state.actor);
            assert_eq!(self.applied[&status.actor], comparable(status));
            assert_eq!(self.applied_rates_hz[&status.actor], status.rate_hz);
        }
        changes
    }

    fn views(&self, kind: ObserverKind) -> impl Iterator<Item = &Viewer> {
        let is_ignored = match kind {
            ObserverKind::LOCAL_CAMERA => self.net_mode == NetMode::DEDICATED_SERVER,
            ObserverKind::LOCAL_PLAYER => false,
            ObserverKind::ANCHOR => self.net_mode == NetMode::CLIENT,
            _ => matches!(self.net_mode, NetMode::CLIENT | NetMode::STANDALONE),
        };
        self.world.observers.iter().filter(move |it| it.kind == kind && !is_ignored).map(|it| &it.view)
    }

    /// The distances that set a zombie's LOD and its drawing LOD.
    fn distances_cm(&self, position_cm: DVec3) -> (f64, f64) {
        let nearest = |kind| {
            let zooms = |view: &Viewer| kind == ObserverKind::LOCAL_CAMERA && shows(view, position_cm);
            let to = |view: &Viewer| position_cm.distance(view.position_cm.into());
            let distances = self.views(kind).map(|view| to(view) / if zooms(view) { zoom(view) } else { 1.0 });
            distances.fold(f64::INFINITY, f64::min)
        };
        let local = nearest(ObserverKind::LOCAL_PLAYER).min(nearest(ObserverKind::LOCAL_CAMERA));
        let pawns = nearest(ObserverKind::LOCAL_PLAYER).min(nearest(ObserverKind::ANCHOR));
        match self.net_mode {
            NetMode::DEDICATED_SERVER => (pawns, pawns),
            NetMode::LISTEN_SERVER => (pawns, local),
            _ => (local.min(pawns), local.min(pawns)),
        }
    }

    fn band(&self, mut band: usize, distance_cm: f64) -> usize {
        while band > 0 && distance_cm < self.edges_cm[band - 1] {
            band -= 1;
        }
        while band < 4 && distance_cm >= self.edges_cm[band] * 105.0 / 100.0 {
            band += 1;
        }
        band
    }

    fn check_ranks(&self) -> Vec<usize> {
        let distance_cm = |index: &usize| self.distances_cm(self.zombies[*index].state.position_cm.into()).0;
        let mut order = Vec::from_iter(0..self.zombies.len());
        order.sort_by(|a, b| distance_cm(a).total_cmp(&distance_cm(b)));
        for (rank, &index) in (0..).zip(&order) {
            assert_eq!(
                self.world.status(self.zombies[index].state.actor).rank,
                Rank(rank),
                "{} cm",
                distance_cm(&index)
            );
        }
        order
    }

    fn check_against_brute_force(&mut self) {
        for (rank, index) in self.check_ranks().into_iter().enumerate() {
            let Zombie { state, band, draw_band } = self.zombies[index];
            let position_cm = DVec3::from(state.position_cm);
            let (distance_cm, draw_distance_cm) = self.distances_cm(position_cm);
            let (band, draw_band) = (self.band(band, distance_cm), self.band(draw_band, draw_distance_cm));
            self.zombies[index] = Zombie { state, band, draw_band };

            let is_in_view = self.views(ObserverKind::LOCAL_CAMERA).any(|view| shows(view, position_cm));
            let is_seen = is_in_view
                || self.views(ObserverKind::REMOTE_CAMERA).any(|view| {
                    shows(view, position_cm) && position_cm.distance(view.position_cm.into()) / zoom(view) <= 16_000.0
                });
            let is_hidden = !is_in_view && self.views(ObserverKind::LOCAL_CAMERA).count() > 0 && draw_band > 1;
            let draw_lod = if is_hidden { 4 } else { draw_band };
            let lod = if self.net_mode == NetMode::LISTEN_SERVER { band } else { draw_lod };
            let grade = if rank <= 30 { lod.saturating_sub(2) } else { lod };
            let grade = if state.flags.contains(ActorFlags::ATTACKING) { grade.min(2) } else { grade };
            let is_slowed = lod == 4 && !is_seen && state.flags == ActorFlags::NONE;

            let status = self.world.status(state.actor);
            assert_eq!((status.lod, status.draw_lod), (Lod(lod as u32), Lod(draw_lod as u32)));
            assert_eq!(status.rate_hz, if lod == 4 { 1.0 } else { [12.0, 8.0, 6.0, 4.0][grade] });
            assert_eq!(status.max_movement_iterations, [4, 2, 2, 1, 2][lod]);
            assert_eq!(status.movement_interval_s, f32::from(is_slowed));
            let has_fresh_bones = state.flags.contains(ActorFlags::ATTACKING) && self.net_mode != NetMode::CLIENT;
            assert_eq!(status.savings.contains(Savings::BONE_PHYSICS), lod == 4 && !is_seen && !has_fresh_bones);
            assert_eq!(status.savings.contains(Savings::ROTATION_SMOOTHING), rank >= 30);
        }
    }
}

fn zoom(view: &Viewer) -> f64 {
    if view.fov_degrees < 90.0 { 1.0 / (f64::from(view.fov_degrees) / 2.0).to_radians().tan() } else { 1.0 }
}

/// The view test by angles, with the default aspect ratio, margin and bounds.
fn shows(view: &Viewer, position_cm: DVec3) -> bool {
    let (offset_cm, axis) = (position_cm - DVec3::from(view.position_cm), Vec3::from(view.direction).as_dvec3());
    let half_width = (f64::from(view.fov_degrees) / 2.0).to_radians().tan();
    let half_opening = half_width.hypot(half_width / 1.33).atan() + 10_f64.to_radians();
    offset_cm.length() <= 100.0
        || offset_cm.dot(axis) >= -100.0
            && offset_cm.length() * (offset_cm.angle_between(axis) - half_opening).sin() <= 100.0
}

#[test]
fn without_limits_every_frame_equals_brute_force() {
    for seed in 0..24 {
        println!("seed {seed}");
        let mut run = Run::new(seed, &format!("{NO_LIMITS}cpu.vector_width = '{}'", WIDTHS[seed as usize % 3]));
        for _ in 0..80 {
            run.stir();
            run.step();
            run.check_against_brute_force();
        }
    }
}

#[test]
fn every_vector_width_gives_the_same_reports() {
    for seed in 0..8 {
        let mut runs = WIDTHS.map(|width| Run::new(seed, &format!("cpu.vector_width = '{width}'")));
        for _ in 0..80 {
            let [widest, narrow, plain] = runs.each_mut().map(|run| {
                run.stir();
                run.step()
            });
            assert!(widest == plain && narrow == plain, "seed {seed}");
        }
    }
}

#[test]
fn spawns_and_deaths_in_mid_lap_skip_nobody_and_never_lengthen_it() {
    for seed in 0..16 {
        println!("seed {seed}");
        let mut run = Run::new(seed, "zombies.distance_updates_per_frame = 3");
        for lap in 1..=30 {
            run.stir();
            let mut frames = 0;
            while run.world.manager.stats().laps < lap {
                if !run.zombies.is_empty() {
                    let index = run.random.random_range(0..run.zombies.len());
                    run.world.kill(run.zombies.remove(index).state.actor);
                }
                let position_cm = run.somewhere();
                let state = ActorState::at(run.world.spawn_as(position_cm, ZombieProfile::default()), position_cm);
                run.zombies.push(Zombie { state, band: 4, draw_band: 4 });
                run.step();
                frames += 1;
            }
            assert!(frames <= 5);
            run.check_ranks();
        }
    }
}
