//! The benchmark scenes: actors placed evenly, each sent every fourth frame, with no budget.

use std::ops::Range;

use anyhow::Result;
use compact_str::format_compact;
use glam::{DVec2, DVec3};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zopt_core::{ActorState, Registry};

use crate::row::{Kind, Row};
use crate::source::Source;

/// Frames from one send of an actor to the next.
pub(super) const PERIOD_FRAMES: u32 = 4;
pub(super) const TICK_RATE_HZ: f64 = 30.0;
const TALLEST_CM: f64 = 200.0;
/// The fastest that an actor moves along an axis.
const ACTOR_SPEED_CM_S: f64 = 300.0;
/// Unreal's default walking speed.
const VIEWER_SPEED_CM_S: f64 = 600.0;

/// The shape of a benchmark scene.
#[derive(Clone, Copy, Debug)]
pub struct Scene {
    /// What the command line calls it.
    pub name: &'static str,
    /// How many actors it has.
    pub actors: usize,
    /// How many connections it has, each with one viewer.
    pub connections: usize,
    /// Whether the viewers walk. They stand still in the standard scenes.
    pub viewers_move: bool,
    pub(super) actors_move: bool,
    pub(super) size_cm: DVec2,
    pub(super) cull_distance_cm: f32,
}

const CUBES: Scene = Scene {
    name: "cubes",
    actors: 50_000,
    connections: 5,
    viewers_move: false,
    actors_move: false,
    size_cm: DVec2::new(20_000.0, 100_000.0),
    cull_distance_cm: 5_900.0,
};
const MOVING: Scene = Scene { name: "cubes-moving", actors_move: true, ..CUBES };
const FAR_SEEN: Scene = Scene { cull_distance_cm: 15_000.0, ..MOVING };

impl Scene {
    /// The standard scenes.
    pub const ALL: [Self; 4] = [
        CUBES,
        MOVING,
        Self { name: "crowd", actors: 2_000, connections: 16, size_cm: DVec2::splat(20_000.0), ..FAR_SEEN },
        Self { name: "open-world", connections: 100, size_cm: DVec2::splat(200_000.0), ..FAR_SEEN },
    ];

    /// The standard scene with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|scene| scene.name.eq_ignore_ascii_case(name))
    }

    /// The same scene with `times` the actors, at the same density.
    pub(super) fn scaled(self, times: u32) -> Self {
        Self { actors: self.actors * times as usize, size_cm: self.size_cm * f64::from(times).sqrt(), ..self }
    }

    /// The scene as rows, to simulate or record it.
    pub fn source(self, frames: u32, seed: u64, tick_rate_hz: f64) -> Result<impl Source> {
        Ok(Playback { field: Field::new(self, seed)?, frames, rate_hz: tick_rate_hz as f32 / PERIOD_FRAMES as f32 })
    }
}

/// A scene in motion, as a game hands it over: handles and doubles. An actor's index in the array is its handle's
/// index.
pub(super) struct Field {
    pub(super) scene: Scene,
    /// Steps taken so far.
    pub(super) frame: u32,
    pub(super) registry: Registry,
    pub(super) actors: Vec<ActorState>,
    /// Each has the handle of its connection.
    pub(super) viewers: Vec<ActorState>,
}

impl Field {
    pub(super) fn new(scene: Scene, seed: u64) -> Result<Self> {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut within = |least: DVec3, most: DVec3| least + (most - least) * DVec3::from(random.random::<[f64; 3]>());
        let mut registry = Registry::new(1);
        let mut place = |position_cm: DVec3, velocity_cm_s: DVec3| -> Result<ActorState> {
            let at_rest = ActorState::at(registry.issue()?, position_cm.into());
            Ok(ActorState { velocity_cm_s: velocity_cm_s.as_vec3().into(), ..at_rest })
        };
        let (area_cm, flat) = (scene.size_cm.extend(TALLEST_CM), DVec3::new(1.0, 1.0, 0.0));

        let speed_cm_s = if scene.actors_move { ACTOR_SPEED_CM_S } else { 0.0 };
        let actors = (0..scene.actors).map(|_| place(within(DVec3::ZERO, area_cm), within(-flat, flat) * speed_cm_s));
        let actors = actors.collect::<Result<_>>()?;

        // Viewers start away from the edges, where they would see less.
        let (least_cm, most_cm) = (DVec3::new(0.25, 0.1, 0.0) * area_cm, DVec3::new(0.75, 0.9, 0.0) * area_cm);
        let speed_cm_s = if scene.viewers_move { VIEWER_SPEED_CM_S } else { 0.0 };
        let viewers = (0..scene.connections)
            .map(|_| place(within(least_cm, most_cm), within(-flat, flat).normalize_or_zero() * speed_cm_s));
        let viewers = viewers.collect::<Result<_>>()?;
        Ok(Self { scene, frame: 0, registry, actors, viewers })
    }

    /// The actors that have new positions: all of them or none.
    pub(super) fn moved(&self) -> &[ActorState] {
        if self.scene.actors_move { &self.actors } else { &[] }
    }

    /// Everything turns back at the edges, so that a long run keeps its density.
    pub(super) fn step(&mut self) {
        self.frame += 1;
        let moving = self.moved().len();
        for state in self.actors[..moving].iter_mut().chain(&mut self.viewers) {
            for axis in 0..2 {
                let (position_cm, velocity_cm_s) = (&mut state.position_cm[axis], &mut state.velocity_cm_s[axis]);
                *position_cm += f64::from(*velocity_cm_s) * (1.0 / TICK_RATE_HZ);
                if !(0.0..=self.scene.size_cm[axis]).contains(position_cm) {
                    *velocity_cm_s = velocity_cm_s.copysign(-*position_cm as f32);
                }
            }
        }
    }
}

struct Playback {
    field: Field,
    frames: u32,
    rate_hz: f32,
}

impl Source for Playback {
    fn name(&self) -> String {
        self.field.scene.name.to_owned()
    }

    fn frames(&self) -> Range<i64> {
        0..self.frames.into()
    }

    fn read_frame(&mut self, frame: i64, rows: &mut Vec<Row>) -> Result<()> {
        let Field { scene, actors, viewers, .. } = &self.field;
        let row = |id, kind, state: &ActorState| Row {
            id,
            kind: Some(kind),
            position_cm: state.position_cm.map(Some),
            ..Row::default()
        };
        for (number, viewer) in viewers.iter().enumerate() {
            rows.push(row(format_compact!("p{number}"), Kind::Viewer, viewer));
        }
        if frame == 0 || scene.actors_move {
            let kind = if scene.actors_move { Kind::Dynamic } else { Kind::Static };
            rows.extend(actors.iter().enumerate().map(|(number, actor)| Row {
                cull_distance_cm: (frame == 0).then_some(scene.cull_distance_cm),
                rate_hz: (frame == 0).then_some(self.rate_hz),
                ..row(format_compact!("a{number}"), kind, actor)
            }));
        }
        self.field.step();
        Ok(())
    }
}
