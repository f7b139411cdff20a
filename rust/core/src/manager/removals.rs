//! The latest zombies to leave the manager, so that another object can drop its share of them without a search.

use std::collections::VecDeque;

use crate::Handle;

/// An object that falls further behind than this checks all that it holds, which so many removals pay for.
const REMEMBERED: usize = 4_096;

#[derive(Clone, Debug, Default)]
pub(crate) struct Removals {
    count: u64,
    latest: VecDeque<Handle>,
}

impl Removals {
    pub(super) fn push(&mut self, zombie: Handle) {
        if self.latest.len() == REMEMBERED {
            self.latest.pop_front();
        }
        self.latest.reserve_exact(REMEMBERED - self.latest.len());
        self.latest.push_back(zombie);
        self.count += 1;
    }

    /// How many zombies have ever been removed.
    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    /// The zombies removed since `count` was as given, or nothing if they are not all remembered.
    pub(crate) fn since(&self, count: u64) -> Option<impl Iterator<Item = Handle>> {
        let missed = usize::try_from(self.count.checked_sub(count)?).ok()?;
        Some(self.latest.range(self.latest.len().checked_sub(missed)?..).copied())
    }
}
