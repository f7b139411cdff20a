//! A long night on one server, checked in every frame against brute force, in memory that must stay flat.
//!
//! The scene is its own, and small: a fault of age needs millions of frames, and does not need thousands of zombies.

mod lods;
mod overload;
mod queries;
mod records;
mod scene;
mod seat;
mod server;

use anyhow::{Context, Result, ensure};

use overload::Overload;
use scene::Scene;
use server::Server;

const TICK_RATE_HZ: f64 = 30.0;
const FRAME_S: f64 = 1.0 / TICK_RATE_HZ;
/// The heap is read, and progress is shown, this many frames apart.
const STRETCH_FRAMES: u64 = 900;
/// By how much the heap's peak in the second half may pass that of the first, which chance alone can make it do.
const MOST_GROWTH: f64 = 0.1;

/// What to soak.
#[derive(Clone, Copy)]
pub struct Soak {
    /// Simulated time.
    pub hours: f64,
    /// The same seed gives the same night.
    pub seed: u64,
}

/// What a night held.
#[derive(Clone, Copy, Debug, Default)]
pub struct SoakTally {
    /// Waves of zombies.
    pub waves: u64,
    /// Zombies in all of them.
    pub zombies: u64,
    /// Records among them that got an actor or gave one up.
    pub swaps: u64,
    /// Deaths of records that a client heard of.
    pub announced_deaths: u64,
    /// Players who joined.
    pub joins: u64,
    /// Their journeys between two distant levels.
    pub travels: u64,
    /// Actors that went dormant.
    pub sleeps: u64,
    /// Sends of actors, enters included.
    pub sends: u64,
    /// Messages of the stream.
    pub messages: u64,
    /// Those that the link lost.
    pub lost_messages: u64,
    /// Queries that took another zombie's answer.
    pub reused_answers: u64,
    /// Zombies whose place on a client was compared with the truth, summed over frames.
    pub checked_places: u64,
    /// Frames, for each connection of the overloaded server, in which something had to wait.
    pub overloaded_frames: u64,
    /// That server's runs of frames of no length.
    pub pauses: u64,
    /// Its very long frames.
    pub hitches: u64,
    /// The most heap in use in each half of the night, with that of the scene and the checks.
    pub peak_heap_bytes: [u64; 2],
}

impl Soak {
    /// How long it is.
    pub fn frames(&self) -> u64 {
        (self.hours * 3_600.0 * TICK_RATE_HZ).round() as u64
    }

    /// Stops at the first fault, and names it. Now and then it tells `progress` how many frames have been run.
    pub fn run(&self, progress: &mut dyn FnMut(u64)) -> Result<SoakTally> {
        self.run_with("", &mut || (), progress)
    }

    /// Tests change settings behind the checks' back, and leak memory in `after_frame`.
    fn run_with(
        &self,
        settings: &str,
        after_frame: &mut dyn FnMut(),
        progress: &mut dyn FnMut(u64),
    ) -> Result<SoakTally> {
        // Each server has its own count, or the larger would hide a leak in the other.
        let [mut heap, mut overload_heap] = [Heap::default(), Heap::default()];
        let (mut scene, mut tally) = (Scene::new(self.seed), SoakTally::default());
        let mut server = heap.watch(0, || Server::new(&scene, settings))?;
        let mut overload = overload_heap.watch(0, || Overload::new(self.seed, ""))?;
        while scene.tick < self.frames() {
            let end = self.frames().min(scene.tick + STRETCH_FRAMES);
            let (start, half) = (scene.tick, usize::from(scene.tick >= self.frames() / 2));
            let result = heap.watch(half, || {
                while scene.tick < end {
                    scene.step(&mut tally)?;
                    server.step(&mut scene, &mut tally)?;
                    after_frame();
                }
                Ok(())
            });
            result.with_context(|| format!("seed {}, frame {}", self.seed, scene.tick))?;
            let step = |frame| overload.step(&mut tally).with_context(|| format!("seed {}, frame {frame}", self.seed));
            overload_heap.watch(half, || (start + 1..=end).try_for_each(step))?;
            progress(scene.tick);
        }
        for [early, late] in [heap.peak_bytes, overload_heap.peak_bytes] {
            ensure!(
                late as f64 <= early as f64 * (1.0 + MOST_GROWTH),
                "seed {}: memory is not flat: the heap's peak grew from {early} bytes in the first half to {late}",
                self.seed
            );
        }
        let peak_heap_bytes = [0, 1].map(|half| heap.peak_bytes[half] + overload_heap.peak_bytes[half]);
        Ok(SoakTally { peak_heap_bytes, ..tally })
    }
}

#[derive(Default)]
struct Heap {
    live_bytes: i64,
    /// In the first and in the second half of the night.
    peak_bytes: [u64; 2],
}

impl Heap {
    fn watch<T>(&mut self, half: usize, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut result = None;
        let change = allocation_counter::measure(|| result = Some(work()));
        self.peak_bytes[half] = self.peak_bytes[half].max(change.bytes_max.saturating_add_signed(self.live_bytes));
        self.live_bytes += change.bytes_current;
        result.expect("the work was run")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SHORT: Soak = Soak { hours: 0.1, seed: 1 };

    #[test]
    fn each_check_catches_a_library_that_follows_other_rules() {
        for (setting, fault) in [
            ("graph.cull_distance_cm = 3800", "lacks"),
            ("graph.leave_margin = 0.2", "still has"),
            ("graph.rate_hz = 2", "unsent"),
            ("adaptive.max_error_px = 4", "px out of place"),
            ("crowd.max_actors = 99", "records have actors"),
            ("crowd.promote_distance_cm = 1400", "far from every player"),
            ("zombies.lod2_distance_cm = 2000", "LOD"),
            ("cache.wide_range_cm = 500", "passed over"),
            ("cache.location_lifetime_s = 60", "no such answer"),
        ] {
            let error = SHORT.run_with(setting, &mut || (), &mut |_| ()).unwrap_err();
            assert!(format!("{error:#}").contains(fault), "{setting}: {error:#}");
        }
    }

    #[test]
    fn a_leak_fails_the_soak() {
        let mut leaked = Vec::new();
        let error = SHORT.run_with("", &mut || leaked.push(Box::new([0_u8; 64])), &mut |_| ()).unwrap_err();
        assert!(error.to_string().contains("memory is not flat"), "{error:#}");
    }
}
