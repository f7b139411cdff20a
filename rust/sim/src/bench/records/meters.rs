//! Times jobs, and counts what they allocate.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;

use crate::histogram::{Histogram, rounded};

/// What one job costs.
#[derive(Serialize)]
pub struct JobCost {
    /// Its name.
    pub name: &'static str,
    /// The median time in a frame, or of one ray.
    pub median_us: f64,
    /// The share of the timed frames in which it allocated.
    pub allocating_frames: f64,
}

struct Meter {
    name: &'static str,
    times_ns: Histogram,
    allocating_frames: u32,
}

#[derive(Default)]
pub(super) struct Meters {
    /// Until then, only the heap is counted.
    pub(super) is_timing: bool,
    /// What the jobs have allocated and not freed.
    pub(super) heap_bytes: u64,
    meters: Vec<Meter>,
}

impl Meters {
    /// Runs work that is no part of a frame.
    pub(super) fn weigh<T>(&mut self, work: impl FnOnce() -> T) -> (T, bool) {
        let mut result = None;
        let heap = allocation_counter::measure(|| result = Some(work()));
        self.heap_bytes = self.heap_bytes.saturating_add_signed(heap.bytes_current);
        (result.expect("the work was run"), heap.count_total > 0)
    }

    /// Runs a frame's work, which does a job `times` over.
    pub(super) fn time<T>(&mut self, name: &'static str, times: usize, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let ((result, elapsed), has_allocated) = self.weigh(|| {
            let start = Instant::now();
            (work(), start.elapsed())
        });
        if self.is_timing {
            let place = self.meters.iter().position(|meter| meter.name == name).unwrap_or_else(|| {
                self.meters.push(Meter { name, times_ns: Histogram::new(), allocating_frames: 0 });
                self.meters.len() - 1
            });
            self.meters[place].times_ns.add(elapsed.as_secs_f64() * 1e9 / times as f64);
            self.meters[place].allocating_frames += u32::from(has_allocated);
        }
        result
    }

    pub(super) fn costs(&self, frames: u32) -> Vec<JobCost> {
        let cost = |meter: &Meter| JobCost {
            name: meter.name,
            median_us: rounded(meter.times_ns.percentile(50.0) / 1_000.0, 3),
            allocating_frames: f64::from(meter.allocating_frames) / f64::from(frames),
        };
        self.meters.iter().map(cost).collect()
    }
}
