//! What the host has said of each zombie: who it is, where it is and what it is doing.

use std::ops::Range;

use super::columns::{Columns, columns};
use super::records::{Leg, ZombieProfile};
use super::removals::Removals;
use crate::{ActorFlags, ActorState, Handle, MAX_COORDINATE_CM};

/// One life of a zombie. A pooled zombie keeps its handle, but comes back as another life.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Life {
    zombie: Handle,
    registration: u64,
}

impl Life {
    #[inline]
    pub(crate) fn zombie(self) -> Handle {
        self.zombie
    }
}

/// What is read only when something about a zombie changes, or it asks a query. Each fills one cache line.
#[repr(align(64))]
#[derive(Clone, Debug)]
struct Zombie {
    life: Life,
    profile: ZombieProfile,
    leg: Leg,
    /// 0 until the host has given one.
    cull_cm: f32,
}

/// What a handle's index leads to. It holds all that a move reads.
#[derive(Clone, Copy, Debug, Default)]
struct Lookup {
    actor: Handle,
    slot: u32,
    flags: ActorFlags,
}

/// Each zombie's bounding sphere, with an array for each number so that kernels can load several at once.
#[derive(Clone, Debug, Default)]
pub(super) struct Spheres {
    x_cm: Vec<f64>,
    y_cm: Vec<f64>,
    z_cm: Vec<f64>,
    radii_cm: Vec<f64>,
}

columns!(Spheres: x_cm, y_cm, z_cm, radii_cm);

impl Spheres {
    #[inline]
    pub(super) fn position_cm(&self, slot: usize) -> [f64; 3] {
        [self.x_cm[slot], self.y_cm[slot], self.z_cm[slot]]
    }

    #[inline]
    pub(super) fn axes_cm(&self, slots: Range<usize>) -> [&[f64]; 3] {
        [&self.x_cm[slots.clone()], &self.y_cm[slots.clone()], &self.z_cm[slots]]
    }

    #[inline]
    pub(super) fn radii_cm(&self) -> &[f64] {
        &self.radii_cm
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Horde {
    /// By the index of a handle.
    lookups: Vec<Lookup>,
    zombies: Vec<Zombie>,
    spheres: Spheres,
    registrations: u64,
    removals: Removals,
}

impl Horde {
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.zombies.len()
    }

    #[inline]
    pub(super) fn slot(&self, actor: Handle) -> Option<usize> {
        let lookup = self.lookups.get(actor.index())?;
        (lookup.actor == actor && actor != Handle::NULL).then_some(lookup.slot as usize)
    }

    /// The zombie whose handle has the same index as `actor`, or null.
    pub(super) fn holder_of_index(&self, actor: Handle) -> Handle {
        self.lookups.get(actor.index()).map_or(Handle::NULL, |lookup| lookup.actor)
    }

    #[inline]
    pub(super) fn life(&self, slot: usize) -> Life {
        self.zombies[slot].life
    }

    #[inline]
    pub(super) fn actor(&self, slot: usize) -> Handle {
        self.life(slot).zombie
    }

    /// Counts up, so the lower of two is the older zombie.
    #[inline]
    pub(super) fn registration(&self, slot: usize) -> u64 {
        self.life(slot).registration
    }

    #[inline]
    pub(super) fn is_alive(&self, life: Life) -> bool {
        self.slot(life.zombie).is_some_and(|slot| self.registration(slot) == life.registration)
    }

    #[inline]
    pub(super) fn profile(&self, slot: usize) -> &ZombieProfile {
        &self.zombies[slot].profile
    }

    #[inline]
    pub(super) fn leg(&self, slot: usize) -> &Leg {
        &self.zombies[slot].leg
    }

    #[inline]
    pub(super) fn cull_cm(&self, slot: usize) -> f32 {
        self.zombies[slot].cull_cm
    }

    #[inline]
    pub(super) fn flags(&self, slot: usize) -> ActorFlags {
        self.lookups[self.actor(slot).index()].flags
    }

    #[inline]
    pub(super) fn spheres(&self) -> &Spheres {
        &self.spheres
    }

    pub(super) fn removals(&self) -> &Removals {
        &self.removals
    }

    /// Adds a zombie in the last slot.
    pub(super) fn push(&mut self, state: &ActorState, profile: ZombieProfile, radius_cm: f64) {
        let (actor, slot) = (state.actor, self.len());
        self.lookups.resize(self.lookups.len().max(actor.index() + 1), Lookup::default());
        self.lookups[actor.index()] = Lookup { actor, slot: slot as u32, flags: state.flags };
        self.registrations += 1;
        self.zombies.push(Zombie {
            life: Life { zombie: actor, registration: self.registrations },
            profile,
            leg: Leg { actor, length_cm: f32::INFINITY, speed_cm_s: 0.0 },
            cull_cm: 0.0,
        });
        let [x_cm, y_cm, z_cm] = state.position_cm;
        self.spheres.x_cm.push(x_cm);
        self.spheres.y_cm.push(y_cm);
        self.spheres.z_cm.push(z_cm);
        self.spheres.radii_cm.push(radius_cm);
    }

    pub(super) fn set_profile(&mut self, slot: usize, profile: ZombieProfile, radius_cm: f64) {
        (self.zombies[slot].profile, self.spheres.radii_cm[slot]) = (profile, radius_cm);
    }

    pub(super) fn set_cull_cm(&mut self, slot: usize, cull_cm: f32) {
        self.zombies[slot].cull_cm = cull_cm;
    }

    pub(super) fn set_radii(&mut self, radius_cm_of: impl Fn(&ZombieProfile) -> f64) {
        for (radius_cm, zombie) in self.spheres.radii_cm.iter_mut().zip(&self.zombies) {
            *radius_cm = radius_cm_of(&zombie.profile);
        }
    }

    #[inline]
    pub(super) fn set_leg(&mut self, slot: usize, leg: &Leg) {
        self.zombies[slot].leg = *leg;
    }

    #[inline]
    pub(super) fn set_flags(&mut self, zombie: Handle, flags: ActorFlags) {
        self.lookups[zombie.index()].flags = flags;
    }

    /// Stores positions, up to the first state with new flags or a bad position. Returns its index and its slot.
    pub(super) fn move_until_news(&mut self, states: &[ActorState]) -> Option<(usize, usize)> {
        let (lookups, spheres) = (&self.lookups[..], &mut self.spheres);
        let xs = &mut spheres.x_cm[..];
        let (ys, zs) = (&mut spheres.y_cm[..xs.len()], &mut spheres.z_cm[..xs.len()]);
        for (index, state) in states.iter().enumerate() {
            let Some(lookup) = lookups.get(state.actor.index()) else { continue };
            if lookup.actor != state.actor || state.actor == Handle::NULL {
                continue;
            }
            let (slot, [x, y, z]) = (lookup.slot as usize, state.position_cm);
            // One comparison clears all but the world's far corners.
            let is_well_inside = x.abs() + y.abs() + z.abs() <= MAX_COORDINATE_CM;
            if !is_well_inside && !state.position_cm.iter().all(|coordinate| coordinate.abs() <= MAX_COORDINATE_CM) {
                return Some((index, slot));
            }
            (xs[slot], ys[slot], zs[slot]) = (x, y, z);
            if lookup.flags != state.flags {
                return Some((index, slot));
            }
        }
        None
    }
}

impl Columns for Horde {
    #[inline]
    fn swap_slots(&mut self, a: usize, b: usize) {
        self.zombies.swap_slots(a, b);
        self.spheres.swap_slots(a, b);
        for slot in [a, b] {
            self.lookups[self.zombies[slot].life.zombie.index()].slot = slot as u32;
        }
    }

    fn remove_last(&mut self, slot: usize) {
        let zombie = self.actor(slot);
        self.lookups[zombie.index()] = Lookup::default();
        self.removals.push(zombie);
        self.zombies.remove_last(slot);
        self.spheres.remove_last(slot);
    }
}
