//! Gives each wave zombie the nearest target, so that it needs no perception of its own.

use glam::DVec3;

use super::Manager;
use crate::error::{Refusals, check_elapsed, require, within_limit};
use crate::records::check_position;
use crate::stagger::next_turn_s;
use crate::{Error, Handle};

/// A living player or follower.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    /// Its actor. The manager only hands it back, so it need not know it.
    pub actor: Handle,
    /// Where it is.
    pub position_cm: [f64; 3],
}

/// A zombie's new target.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TargetChange {
    /// The zombie.
    pub actor: Handle,
    /// Its target, or null for none.
    pub target: Handle,
}

/// One zombie's part in targeting.
#[derive(Clone, Debug)]
pub(super) struct Hunter {
    /// Infinite for a zombie that finds its own targets.
    turn_s: f64,
    target: Handle,
    reported: Handle,
}

impl Default for Hunter {
    fn default() -> Self {
        Self { turn_s: f64::INFINITY, target: Handle::NULL, reported: Handle::NULL }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Targeting {
    now_s: f64,
    targets: Vec<Target>,
    next_report: usize,
}

impl Manager {
    /// Starts or stops choosing a zombie's target. It gets its first in the next update, and loses it on stopping.
    pub fn set_wave_targeting(&mut self, zombie: Handle, is_on: bool) -> Result<(), Error> {
        let slot = self.slot(zombie)?;
        self.horde.hunters[slot].turn_s = if is_on { 0.0 } else { f64::INFINITY };
        if !is_on {
            self.set_target(slot, Handle::NULL);
        }
        Ok(())
    }

    /// Chooses for the zombies whose turn has come, after the frame's moves. `elapsed_s` is the game's time since the
    /// last call.
    ///
    /// A bad target is skipped and the frame still runs, which [`Error::PartlyRefused`] reports.
    pub fn update_targets(&mut self, elapsed_s: f64, targets: &[Target]) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        within_limit(targets.len(), Self::MAX_OBSERVERS, "targets")?;
        self.targeting.now_s += elapsed_s;
        self.targeting.targets.clear();
        let mut refusals = Refusals::default();
        for target in targets {
            let checked = require(target.actor != Handle::NULL, "actor", target.actor.0, "a handle that is not null");
            let checked = checked.and_then(|()| check_position(target.position_cm));
            refusals.note(checked.map(|()| self.targeting.targets.push(*target)));
        }
        let (now_s, interval_s) = (self.targeting.now_s, self.rules.targeting.interval_s);
        let mut start = 0;
        while let Some(skipped) = self.horde.hunters[start..].iter().position(|hunter| hunter.turn_s <= now_s) {
            let slot = start + skipped;
            self.horde.hunters[slot].turn_s = next_turn_s(now_s, interval_s, self.horde.zombies[slot].registration);
            self.set_target(slot, self.choose_target(slot));
            start = slot + 1;
        }
        self.throttle.warn(self.now_s, "choosing targets", refusals.into_result())
    }

    /// Writes each target that changed since its last report, and returns how many. Those that do not fit stay pending.
    pub fn take_targets(&mut self, changes: &mut [TargetChange]) -> usize {
        for (written, change) in changes.iter_mut().enumerate() {
            let Some(slot) = self.horde.unreported_targets.take_next(self.targeting.next_report) else {
                return written;
            };
            let hunter = &mut self.horde.hunters[slot];
            hunter.reported = hunter.target;
            *change = TargetChange { actor: self.horde.zombies[slot].actor, target: hunter.target };
            self.targeting.next_report = slot + 1;
        }
        changes.len()
    }

    /// One zombie's target now, or null. Reading it takes nothing from the pending changes.
    pub fn target(&self, zombie: Handle) -> Result<Handle, Error> {
        Ok(self.horde.hunters[self.slot(zombie)?].target)
    }

    /// The targets of the last update.
    pub(crate) fn wave_targets(&self) -> &[Target] {
        &self.targeting.targets
    }

    /// Of two equally near, the one listed first wins.
    fn choose_target(&self, slot: usize) -> Handle {
        let (position_cm, held) = (DVec3::from(self.horde.spheres.position_cm(slot)), self.horde.hunters[slot].target);
        let loyalty = 1.0 - f64::from(self.rules.targeting.switch_margin);
        let mut best = (f64::INFINITY, Handle::NULL);
        for target in &self.targeting.targets {
            let weight = if target.actor == held { loyalty * loyalty } else { 1.0 };
            let squared = position_cm.distance_squared(target.position_cm.into()) * weight;
            best = std::hint::select_unpredictable(squared < best.0, (squared, target.actor), best);
        }
        best.1
    }

    fn set_target(&mut self, slot: usize, target: Handle) {
        let hunter = &mut self.horde.hunters[slot];
        hunter.target = target;
        self.horde.unreported_targets.set(slot, target != hunter.reported);
    }
}
