//! Seeded chance.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// The scene's chance and its time step.
pub(crate) struct Dice {
    random: Pcg32,
    pub(crate) step_s: f32,
}

impl Dice {
    pub(crate) fn new(seed: u64, step_s: f32) -> Self {
        Self { random: Pcg32::seed_from_u64(seed), step_s }
    }

    pub(crate) fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.random.random::<f32>()
    }

    pub(super) fn chance(&mut self, share: f32) -> bool {
        self.within(0.0..1.0) < share
    }

    pub(crate) fn about_every(&mut self, seconds: f32) -> bool {
        self.chance(self.step_s / seconds)
    }

    /// Bell-shaped around 0.
    pub(super) fn spread(&mut self, deviation: f32) -> f32 {
        (0..3).map(|_| self.within(-deviation..deviation)).sum()
    }
}
