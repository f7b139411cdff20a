//! What has been decided for each zombie, and which of that the host has yet to be told.

use super::columns::columns;
use super::horde::Horde;
use super::marks::Backlog;
use super::records::{Rank, ZombieStatus};
use super::rules::Decision;
use crate::{Handle, RateChange};

#[derive(Clone, Debug, Default)]
struct Decided {
    current: Decision,
    reported: Option<Decision>,
    reported_rate_hz: Option<f32>,
}

impl Decided {
    #[inline]
    fn status(&self, actor: Handle, rank: Rank) -> ZombieStatus {
        let Decision { lod, draw_lod, grade, rate_hz, max_movement_iterations, movement_interval_s, savings } =
            self.current;
        let changed = self.current.changes_since(self.reported.as_ref());
        ZombieStatus {
            actor,
            changed,
            lod,
            draw_lod,
            rank,
            grade,
            rate_hz,
            max_movement_iterations,
            movement_interval_s,
            savings,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Decisions {
    zombies: Vec<Decided>,
    unreported: Backlog,
    unreported_rates: Backlog,
}

columns!(Decisions: zombies, unreported, unreported_rates);

impl Decisions {
    pub(super) fn push(&mut self) {
        self.zombies.push(Decided::default());
        self.unreported.make_room(self.zombies.len());
        self.unreported_rates.make_room(self.zombies.len());
    }

    #[inline]
    pub(super) fn get(&self, slot: usize) -> &Decision {
        &self.zombies[slot].current
    }

    #[inline]
    pub(super) fn set(&mut self, slot: usize, decision: Decision) {
        let zombie = &mut self.zombies[slot];
        zombie.current = decision;
        self.unreported.set(slot, zombie.reported != Some(decision));
        self.unreported_rates.set(slot, zombie.reported_rate_hz != Some(decision.rate_hz));
    }

    pub(super) fn status(&self, horde: &Horde, ranks: &[Rank], slot: usize) -> ZombieStatus {
        self.zombies[slot].status(horde.actor(slot), ranks[slot])
    }

    pub(super) fn unreported_count(&self) -> u32 {
        self.unreported.count()
    }

    pub(super) fn unreported_rate_count(&self) -> u32 {
        self.unreported_rates.count()
    }

    pub(super) fn take_changes(&mut self, horde: &Horde, ranks: &[Rank], changes: &mut [ZombieStatus]) -> usize {
        self.unreported.take_into(changes, |slot| {
            let zombie = &mut self.zombies[slot];
            let status = zombie.status(horde.actor(slot), ranks[slot]);
            zombie.reported = Some(zombie.current);
            status
        })
    }

    pub(super) fn take_rates(&mut self, horde: &Horde, rates: &mut [RateChange]) -> usize {
        self.unreported_rates.take_into(rates, |slot| {
            let zombie = &mut self.zombies[slot];
            zombie.reported_rate_hz = Some(zombie.current.rate_hz);
            RateChange { actor: horde.actor(slot), rate_hz: zombie.current.rate_hz }
        })
    }
}
