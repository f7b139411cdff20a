//! The zombies, packed into columns.

use std::ops::Range;

use super::animation::Animated;
use super::marks::Marks;
use super::records::{Lod, Rank, ZombieProfile};
use super::rules::Decision;
use super::targeting::Hunter;
use crate::{ActorFlags, ActorState, Handle};

/// What is read only when something about a zombie changes.
#[derive(Clone, Debug)]
pub(super) struct Zombie {
    pub(super) actor: Handle,
    /// Counts up, so the lower of two is the older.
    pub(super) registration: u64,
    pub(super) profile: ZombieProfile,
    pub(super) lod: Lod,
    pub(super) draw_lod: Lod,
    /// The LOD by distance alone.
    pub(super) band: Lod,
    /// The same, from the players and cameras of a listen server's own machine.
    pub(super) draw_band: Lod,
    /// The LOD whose movement values it has. It lags behind `lod` while the zombie waits in the queue.
    pub(super) movement_lod: Lod,
    /// Names its entry in the queue, or is 0.
    pub(super) ticket: u64,
    /// In a remote player's view. Not kept up where that changes nothing.
    pub(super) is_watched: bool,
    /// One movement tick of its LOD could carry it into a local camera's view.
    pub(super) is_near_view: bool,
    /// What is left of its leg, and how fast it walks that.
    pub(super) leg_cm: f32,
    pub(super) speed_cm_s: f32,
    /// Not yet measured in an update, so it has no past to lag behind.
    pub(super) is_new: bool,
    pub(super) decision: Decision,
    pub(super) reported: Option<Decision>,
    pub(super) reported_rate_hz: Option<f32>,
}

/// What a handle's index leads to. It holds all that a move reads.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Entry {
    pub(super) actor: Handle,
    pub(super) slot: u32,
    pub(super) flags: ActorFlags,
}

/// Positions and radii, for the kernels.
#[derive(Clone, Debug, Default)]
pub(super) struct Spheres {
    pub(super) x_cm: Vec<f64>,
    pub(super) y_cm: Vec<f64>,
    pub(super) z_cm: Vec<f64>,
    pub(super) radius_cm: Vec<f64>,
}

impl Spheres {
    #[inline]
    pub(super) fn position_cm(&self, slot: usize) -> [f64; 3] {
        [self.x_cm[slot], self.y_cm[slot], self.z_cm[slot]]
    }

    #[inline]
    pub(super) fn axes_cm(&self, slots: Range<usize>) -> [&[f64]; 3] {
        [&self.x_cm[slots.clone()], &self.y_cm[slots.clone()], &self.z_cm[slots]]
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Horde {
    pub(super) entries: Vec<Entry>,
    pub(super) zombies: Vec<Zombie>,
    pub(super) spheres: Spheres,
    /// As last measured, in square centimetres.
    pub(super) distances_squared: Vec<f64>,
    /// Measuring a zombie again changes nothing while its squared distance is from the first and below the second.
    pub(super) quiet_from: Vec<f64>,
    pub(super) quiet_below: Vec<f64>,
    pub(super) ranks: Vec<Rank>,
    pub(super) animated: Vec<Animated>,
    pub(super) hunters: Vec<Hunter>,
    /// In a local camera's view when last measured.
    pub(super) in_view: Marks,
    /// To be measured in the next update, wherever the cursor is.
    pub(super) urgent: Marks,
    pub(super) unreported: Marks,
    pub(super) unreported_rates: Marks,
    /// Near a line of aim.
    pub(super) aimed: Marks,
    pub(super) in_grace: Marks,
    /// Its animation may differ from its last report.
    pub(super) unreviewed_animations: Marks,
    pub(super) unreported_targets: Marks,
}

/// Runs `$action` on every column.
macro_rules! each_column {
    ($horde:ident, |$column:ident| $action:expr) => {
        each_column!(@ $column, $action, $horde.zombies, $horde.spheres.x_cm, $horde.spheres.y_cm, $horde.spheres.z_cm,
            $horde.spheres.radius_cm, $horde.distances_squared, $horde.quiet_from, $horde.quiet_below, $horde.ranks,
            $horde.animated, $horde.hunters)
    };
    (@ $column:ident, $action:expr, $($place:expr),+) => {
        $({
            let $column = &mut $place;
            $action;
        })+
    };
}

impl Horde {
    pub(super) fn len(&self) -> usize {
        self.zombies.len()
    }

    #[inline]
    pub(super) fn slot(&self, actor: Handle) -> Option<usize> {
        let entry = self.entries.get(actor.index())?;
        (entry.actor == actor && actor != Handle::NULL).then_some(entry.slot as usize)
    }

    /// Adds a zombie in the last slot.
    pub(super) fn push(&mut self, state: &ActorState, profile: ZombieProfile, registration: u64) {
        let (actor, slot) = (state.actor, self.len());
        self.entries.resize(self.entries.len().max(actor.index() + 1), Entry::default());
        self.entries[actor.index()] = Entry { actor, slot: slot as u32, flags: state.flags };
        self.zombies.push(Zombie {
            actor,
            registration,
            profile,
            lod: Lod::INVISIBLE,
            draw_lod: Lod::INVISIBLE,
            band: Lod::INVISIBLE,
            draw_band: Lod::INVISIBLE,
            movement_lod: Lod::INVISIBLE,
            ticket: 0,
            is_watched: false,
            is_near_view: false,
            leg_cm: f32::INFINITY,
            speed_cm_s: 0.0,
            is_new: true,
            decision: Decision::default(),
            reported: None,
            reported_rate_hz: None,
        });
        let [x_cm, y_cm, z_cm] = state.position_cm;
        self.spheres.x_cm.push(x_cm);
        self.spheres.y_cm.push(y_cm);
        self.spheres.z_cm.push(z_cm);
        self.spheres.radius_cm.push(0.0);
        self.distances_squared.push(f64::INFINITY);
        self.quiet_from.push(0.0);
        self.quiet_below.push(0.0);
        self.ranks.push(Rank::NONE);
        self.animated.push(Animated::default());
        self.hunters.push(Hunter::default());
        self.marks().into_iter().for_each(|marks| marks.make_room(slot + 1));
    }

    /// Removes the zombie in the last slot.
    pub(super) fn pop(&mut self) {
        let slot = self.len() - 1;
        self.entries[self.zombies[slot].actor.index()] = Entry::default();
        each_column!(self, |column| column.pop());
        self.marks().into_iter().for_each(|marks| marks.set(slot, false));
    }

    pub(super) fn swap(&mut self, a: usize, b: usize) {
        each_column!(self, |column| column.swap(a, b));
        self.marks().into_iter().for_each(|marks| marks.swap(a, b));
        for slot in [a, b] {
            self.entries[self.zombies[slot].actor.index()].slot = slot as u32;
        }
    }

    fn marks(&mut self) -> [&mut Marks; 8] {
        [
            &mut self.in_view,
            &mut self.urgent,
            &mut self.unreported,
            &mut self.unreported_rates,
            &mut self.aimed,
            &mut self.in_grace,
            &mut self.unreviewed_animations,
            &mut self.unreported_targets,
        ]
    }
}
