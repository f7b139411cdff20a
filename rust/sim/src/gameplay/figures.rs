//! What the gameplay rules saved in a run.

use serde::Serialize;

/// An amount of the engine's work.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Work {
    /// With the engine left to itself.
    pub without_rules: f64,
    /// With the library deciding.
    pub with_rules: f64,
}

impl Work {
    /// The share that the rules spare the engine, from 0 to 100.
    pub fn saved_percent(&self) -> f64 {
        if self.without_rules > 0.0 { 100.0 * (1.0 - self.with_rules / self.without_rules) } else { 0.0 }
    }

    pub(super) fn add(&mut self, without_rules: usize, with_rules: usize) {
        self.without_rules += without_rules as f64;
        self.with_rules += with_rules as f64;
    }

    pub(super) fn mean_of(self, frames: u64) -> Self {
        let mean = |total: f64| crate::histogram::rounded(total / frames.max(1) as f64, 1);
        Self { without_rules: mean(self.without_rules), with_rules: mean(self.with_rules) }
    }
}

/// How one query fared.
#[derive(Debug, Serialize)]
pub struct QueryFigures {
    /// What it asks for.
    pub name: &'static str,
    /// In the whole run.
    pub queries_run: Work,
    /// The median distance from a reused answer to the one that a fresh query would have given.
    pub reuse_error_cm_median: f64,
    /// The 95th percentile of that distance.
    pub reuse_error_cm_p95: f64,
    /// The median of how much farther from the asker the reused answer is than the fresh one.
    pub detour_cm_median: f64,
    /// The 95th percentile of that.
    pub detour_cm_p95: f64,
}

/// The work of a modelled wave, over all its frames.
#[derive(Debug, Serialize)]
pub struct GameplayFigures {
    /// In the whole run.
    pub queries_run: Work,
    /// In the mean frame.
    pub poses_ticked: Work,
    /// In the mean frame.
    pub invokers_active: Work,
    /// Each query on its own.
    pub queries: Vec<QueryFigures>,
}
