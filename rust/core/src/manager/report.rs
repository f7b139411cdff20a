//! Tells the host what was decided.

use super::Manager;
use super::records::{ManagerStats, ZombieStatus};
use crate::{Error, Handle, RateChange};

impl Manager {
    /// Writes the status of each zombie that changed since its last report, and returns how many. Those that do not
    /// fit stay pending, and come first in the next call.
    pub fn take_changes(&mut self, changes: &mut [ZombieStatus]) -> usize {
        for (written, change) in changes.iter_mut().enumerate() {
            let Some(slot) = self.horde.unreported.take_next(self.next_change) else { return written };
            *change = self.status_in(slot);
            let zombie = &mut self.horde.zombies[slot];
            zombie.reported = Some(zombie.decision);
            self.next_change = slot + 1;
        }
        changes.len()
    }

    /// The same for send rates alone, in the form that the graph takes. A host without a graph need not call it.
    pub fn take_rates(&mut self, rates: &mut [RateChange]) -> usize {
        for (written, rate) in rates.iter_mut().enumerate() {
            let Some(slot) = self.horde.unreported_rates.take_next(self.next_rate) else { return written };
            let zombie = &mut self.horde.zombies[slot];
            *rate = RateChange { actor: zombie.actor, rate_hz: zombie.decision.rate_hz };
            zombie.reported_rate_hz = Some(rate.rate_hz);
            self.next_rate = slot + 1;
        }
        rates.len()
    }

    /// One zombie's status now. Reading it takes nothing from the pending changes.
    pub fn status(&self, zombie: Handle) -> Result<ZombieStatus, Error> {
        Ok(self.status_in(self.slot(zombie)?))
    }

    /// The counters. This visits every zombie.
    pub fn stats(&self) -> ManagerStats {
        let mut stats = ManagerStats {
            laps: self.laps,
            zombies: self.horde.len() as u32,
            measured: self.measured as u32,
            waiting_changes: self.horde.unreported.count(),
            waiting_rates: self.horde.unreported_rates.count(),
            ..ManagerStats::default()
        };
        for zombie in &self.horde.zombies {
            stats.zombies_by_lod[zombie.lod.0 as usize] += 1;
            stats.waiting_for_movement += u32::from(zombie.ticket != 0);
        }
        stats
    }

    fn status_in(&self, slot: usize) -> ZombieStatus {
        let zombie = &self.horde.zombies[slot];
        let decision = &zombie.decision;
        ZombieStatus {
            actor: zombie.actor,
            changed: decision.changes_since(zombie.reported.as_ref()),
            lod: decision.lod,
            draw_lod: decision.draw_lod,
            rank: self.horde.ranks[slot],
            grade: decision.grade,
            rate_hz: decision.rate_hz,
            max_movement_iterations: decision.max_movement_iterations,
            movement_interval_s: decision.movement_interval_s,
            savings: decision.savings,
        }
    }
}
