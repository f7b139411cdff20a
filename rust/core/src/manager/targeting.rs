//! Gives each wave zombie the nearest target, so that it needs no perception of its own.

use glam::DVec3;

use super::columns::columns;
use super::horde::Horde;
use super::marks::Backlog;
use super::records::{Target, TargetChange};
use crate::Handle;
use crate::error::{Refusals, require};
use crate::records::check_position;
use crate::settings::TargetingSettings;
use crate::stagger::next_turn_s;

#[derive(Clone, Debug)]
struct Hunter {
    /// When its target is next chosen. Infinite for a zombie that finds its own targets.
    turn_s: f64,
    target: Handle,
    reported: Handle,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Targeting {
    now_s: f64,
    targets: Vec<Target>,
    hunters: Vec<Hunter>,
    unreported: Backlog,
}

columns!(Targeting: hunters, unreported);

impl Targeting {
    pub(super) fn push(&mut self) {
        self.hunters.push(Hunter { turn_s: f64::INFINITY, target: Handle::NULL, reported: Handle::NULL });
        self.unreported.make_room(self.hunters.len());
    }

    /// Those of the last update.
    pub(super) fn targets(&self) -> &[Target] {
        &self.targets
    }

    pub(super) fn target_of(&self, slot: usize) -> Handle {
        self.hunters[slot].target
    }

    pub(super) fn switch(&mut self, slot: usize, is_on: bool) {
        self.hunters[slot].turn_s = if is_on { 0.0 } else { f64::INFINITY };
        if !is_on {
            self.set_target(slot, Handle::NULL);
        }
    }

    /// Chooses for the zombies whose turn has come. A bad target is skipped.
    pub(super) fn update(
        &mut self,
        horde: &Horde,
        settings: &TargetingSettings,
        elapsed_s: f64,
        targets: &[Target],
    ) -> Refusals {
        self.now_s += elapsed_s;
        self.targets.clear();
        let mut refusals = Refusals::default();
        for target in targets {
            let checked = require(target.actor != Handle::NULL, "actor", target.actor.0, "a handle that is not null");
            let checked = checked.and_then(|()| check_position(target.position_cm));
            refusals.note(checked.map(|()| self.targets.push(*target)));
        }
        let (now_s, mut start) = (self.now_s, 0);
        while let Some(skipped) = self.hunters[start..].iter().position(|hunter| hunter.turn_s <= now_s) {
            let slot = start + skipped;
            self.hunters[slot].turn_s = next_turn_s(now_s, settings.interval_s, horde.registration(slot));
            let position_cm = horde.spheres().position_cm(slot).into();
            self.set_target(slot, self.nearest(position_cm, self.hunters[slot].target, settings.switch_margin));
            start = slot + 1;
        }
        refusals
    }

    pub(super) fn take_changes(&mut self, horde: &Horde, changes: &mut [TargetChange]) -> usize {
        self.unreported.take_into(changes, |slot| {
            let hunter = &mut self.hunters[slot];
            hunter.reported = hunter.target;
            TargetChange { actor: horde.actor(slot), target: hunter.target }
        })
    }

    /// The `held` target counts as nearer by `switch_margin`. Of two equally near, the one listed first wins.
    fn nearest(&self, position_cm: DVec3, held: Handle, switch_margin: f32) -> Handle {
        let held_scale = 1.0 - f64::from(switch_margin);
        let mut best = (f64::INFINITY, Handle::NULL);
        for target in &self.targets {
            let weight = if target.actor == held { held_scale * held_scale } else { 1.0 };
            let squared = position_cm.distance_squared(target.position_cm.into()) * weight;
            best = std::hint::select_unpredictable(squared < best.0, (squared, target.actor), best);
        }
        best.1
    }

    fn set_target(&mut self, slot: usize, target: Handle) {
        let hunter = &mut self.hunters[slot];
        hunter.target = target;
        self.unreported.set(slot, target != hunter.reported);
    }
}
