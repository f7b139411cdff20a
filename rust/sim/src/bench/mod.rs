//! Races the library against models of the engine and a published crate, on one thread.

mod cache;
mod decisions;
mod duel;
mod engine;
mod library;
mod manager;
mod query;
pub mod records;
pub mod removal;
mod scene;
pub mod walk;

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use zopt_core::Settings;

use crate::histogram::Histogram;
pub use duel::{Duel, DuelResults};
use scene::Field;
pub use scene::Scene;

/// Untimed frames at the start, in which everything enters and buffers find their sizes.
const WARM_UP_FRAMES: u32 = 20;
/// Contenders take turns of this many frames, so that a busy moment of the machine slows them alike.
const TURN_FRAMES: u32 = 20;

/// One way to do a scene's work.
trait Racer {
    /// Does one frame's work, and returns how many sends it chose.
    fn run_frame(&mut self, field: &Field) -> Result<usize>;
}

/// An entry of the race.
#[derive(Clone, Copy)]
pub struct Contender {
    /// What the command line calls it.
    pub name: &'static str,
    /// What it is, and what its time covers.
    pub about: &'static str,
    start: fn(&Field, &Settings) -> Result<Box<dyn Racer>>,
}

impl Contender {
    /// Every contender, the library first.
    pub const ALL: [Self; 4] = [
        Self {
            name: "zopt",
            about: "the library, with enters, leaves, ordering and reports",
            start: |field, settings| Ok(Box::new(library::Library::new(field, settings)?)),
        },
        Self {
            name: "legacy",
            about: "a model of Unreal's default loop",
            start: |_, _| Ok(Box::<engine::DefaultLoop>::default()),
        },
        Self {
            name: "grid",
            about: "a model of Unreal's stock grid",
            start: |field, _| Ok(Box::new(engine::StockGrid::new(field))),
        },
        Self {
            name: "flat_spatial",
            about: "a published crate, doing the visibility query alone",
            start: |field, _| Ok(Box::new(query::FlatSpatial::new(field))),
        },
    ];
}

/// How a race is run.
pub struct Race {
    /// Who takes part.
    pub contenders: Vec<Contender>,
    /// How many frames are timed.
    pub frames: u32,
    /// How many times the scene's actors there are, at the same density.
    pub scale: u32,
    /// Whether the viewers walk.
    pub viewers_move: bool,
    /// The library's settings.
    pub settings: Settings,
}

/// The results on one scene.
#[derive(Serialize)]
pub struct Results {
    /// The scene's name.
    pub name: &'static str,
    /// How many actors it had.
    pub actors: usize,
    /// How many connections it had.
    pub connections: usize,
    /// How each contender did.
    pub contenders: Vec<Timing>,
}

/// How one contender did.
#[derive(Serialize)]
pub struct Timing {
    /// Its name.
    pub name: &'static str,
    /// What it is, and what its time covers.
    pub about: &'static str,
    /// The median time of a frame.
    pub median_us: f64,
    /// The 99th percentile of that time.
    pub p99_us: f64,
    /// The mean number of sends that it chose, for all connections together.
    pub sends_per_frame: f64,
    /// The most heap that it held at once, with the arrays that take its results.
    pub heap_bytes: u64,
}

/// One contender with its own copy of the scene.
struct Lane {
    contender: Contender,
    field: Field,
    racer: Box<dyn Racer>,
    times_us: Histogram,
    sends: usize,
    heap_bytes: u64,
    peak_heap_bytes: u64,
}

impl Lane {
    fn new(contender: Contender, scene: Scene, settings: &Settings) -> Result<Self> {
        let field = Field::new(scene, 1)?;
        let mut racer = None;
        let heap = allocation_counter::measure(|| racer = Some((contender.start)(&field, settings)));
        let racer = racer.expect("the closure has run")?;
        let (heap_bytes, peak_heap_bytes) = (heap.bytes_current.max(0) as u64, heap.bytes_max);
        Ok(Self { contender, field, racer, times_us: Histogram::new(), sends: 0, heap_bytes, peak_heap_bytes })
    }

    /// Returns the frame's time in microseconds, and its sends.
    fn run_frame(&mut self) -> Result<(f64, usize)> {
        self.field.step();
        let mut outcome = Ok((0.0, 0));
        let heap = allocation_counter::measure(|| {
            let start = Instant::now();
            outcome = self.racer.run_frame(&self.field).map(|sends| (start.elapsed().as_secs_f64() * 1e6, sends));
        });
        self.peak_heap_bytes = self.peak_heap_bytes.max(self.heap_bytes + heap.bytes_max);
        self.heap_bytes = self.heap_bytes.saturating_add_signed(heap.bytes_current);
        outcome
    }
}

impl Race {
    /// Runs one scene. `progress` is told how many more frames every contender has finished.
    pub fn run(&self, scene: Scene, progress: &mut dyn FnMut(u64)) -> Result<Results> {
        let scene = Scene { viewers_move: self.viewers_move, ..scene.scaled(self.scale) };
        let lanes = self.contenders.iter().map(|&contender| Lane::new(contender, scene, &self.settings));
        let mut lanes = lanes.collect::<Result<Vec<_>>>()?;
        for lane in &mut lanes {
            (0..WARM_UP_FRAMES).try_for_each(|_| lane.run_frame().map(drop))?;
        }
        for done in (0..self.frames).step_by(TURN_FRAMES as usize) {
            let turn_frames = TURN_FRAMES.min(self.frames - done);
            for lane in &mut lanes {
                for _ in 0..turn_frames {
                    let (time_us, sends) = lane.run_frame()?;
                    lane.times_us.add(time_us);
                    lane.sends += sends;
                }
            }
            progress(turn_frames.into());
        }
        let timings = lanes.iter().map(|lane| Timing {
            name: lane.contender.name,
            about: lane.contender.about,
            median_us: lane.times_us.percentile(50.0),
            p99_us: lane.times_us.percentile(99.0),
            sends_per_frame: lane.sends as f64 / f64::from(self.frames),
            heap_bytes: lane.peak_heap_bytes,
        });
        let Scene { name, actors, connections, .. } = scene;
        Ok(Results { name, actors, connections, contenders: timings.collect() })
    }
}
