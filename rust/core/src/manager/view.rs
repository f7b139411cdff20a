//! What the crate's other objects may know of the zombies.

use super::Manager;
use super::records::ZombieTraits;
use super::removals::Removals;
use crate::{Error, Handle};

/// One life of a zombie. A pooled zombie keeps its handle, but comes back as another life.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Life {
    pub(crate) zombie: Handle,
    registration: u64,
}

impl Manager {
    pub(crate) fn zombie_count(&self) -> usize {
        self.horde.len()
    }

    pub(crate) fn removals(&self) -> &Removals {
        &self.removals
    }

    #[inline]
    pub(crate) fn look_up(&self, zombie: Handle) -> Result<(Life, ZombieTraits), Error> {
        let record = &self.horde.zombies[self.slot(zombie)?];
        Ok((Life { zombie, registration: record.registration }, record.profile.traits))
    }

    #[inline]
    pub(crate) fn is_alive(&self, life: Life) -> bool {
        self.horde.slot(life.zombie).is_some_and(|slot| self.horde.zombies[slot].registration == life.registration)
    }

    #[inline]
    pub(crate) fn position_cm(&self, zombie: Handle) -> Option<[f64; 3]> {
        self.horde.slot(zombie).map(|slot| self.horde.spheres.position_cm(slot))
    }
}
