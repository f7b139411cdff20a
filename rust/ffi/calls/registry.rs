//! The registry's calls.

use std::sync::atomic::{AtomicU16, Ordering};

use zopt_core::{Error, Handle};

/// Two registries share a tag only if 65,536 were made between them.
static NEXT_TAG: AtomicU16 = AtomicU16::new(1);

/// Issues the handles of one world.
pub struct Registry {
    pub(super) core: zopt_core::Registry,
}

impl Registry {
    /// Makes a registry. Objects made from it refuse the handles of any other.
    pub(crate) fn new() -> Self {
        Self { core: zopt_core::Registry::new(NEXT_TAG.fetch_add(1, Ordering::Relaxed)) }
    }

    /// Issues a handle, for an actor or a connection, that differs from every earlier one.
    pub(crate) fn issue(&mut self) -> Result<Handle, Error> {
        self.core.issue()
    }

    /// Frees a handle's index for reuse. Remove the handle from the objects that hold it first.
    pub(crate) fn release(&mut self, handle: Handle) -> Result<(), Error> {
        self.core.release(handle)
    }

    /// Gives whether this registry issued `handle` and has not released it.
    pub(crate) fn is_live(&self, handle: Handle) -> bool {
        self.core.is_live(handle)
    }
}
