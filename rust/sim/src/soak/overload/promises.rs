//! Counts that fail when the graph has broken a promise for longer than rounding can explain.

use anyhow::{Result, ensure};

/// The least share of any queue is 2 parts in 11. The rest is room for estimated sizes.
const LEAST_SHARE: f64 = 0.12;

/// The kinds of traffic that each keep a share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Queue {
    Enters,
    Others,
    Zombies,
    Stream,
}

impl Queue {
    const ALL: [Self; 4] = [Self::Enters, Self::Others, Self::Zombies, Self::Stream];
}

/// What has been spent beyond a budget.
#[derive(Default)]
pub(super) struct Ceiling(f64);

impl Ceiling {
    pub(super) fn check(&mut self, spent: f64, earned: f64, slack: f64) -> Result<()> {
        self.0 = (self.0 + spent - earned).max(0.0);
        ensure!(self.0 <= slack, "the budget is overspent by {:.0}", self.0);
        Ok(())
    }
}

/// What has been left of a budget while sends waited.
#[derive(Default)]
pub(super) struct Floor(f64);

impl Floor {
    pub(super) fn check(&mut self, spent: f64, expected: f64, slack: f64) -> Result<()> {
        self.0 = (self.0 + expected - spent).max(-slack);
        ensure!(self.0 <= slack, "{:.0} of the budget was left unused while sends waited", self.0);
        Ok(())
    }
}

/// What each queue is owed since it last had nothing waiting.
#[derive(Default)]
pub(super) struct Shares([f64; 4]);

impl Shares {
    /// Takes a frame's spending, and which queues still wait after it.
    pub(super) fn check(&mut self, spent: [f64; 4], is_waiting: [bool; 4], slack: f64) -> Result<()> {
        let share = LEAST_SHARE * spent.iter().sum::<f64>();
        for (index, queue) in Queue::ALL.into_iter().enumerate() {
            let owed = &mut self.0[index];
            *owed = if is_waiting[index] { (*owed + share - spent[index]).max(0.0) } else { 0.0 };
            ensure!(*owed <= slack, "{queue:?} have had less than their share, by {owed:.0}");
        }
        Ok(())
    }
}
