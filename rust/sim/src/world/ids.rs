//! The handles of actors and connections, and what the source calls them.

use anyhow::Result;
use xxhash_rust::xxh3::xxh3_64;
use zopt_core::{Handle, Registry};

use super::snapshot::Snapshot;
use crate::row::Name;

pub(super) struct Ids {
    pub(super) registry: Registry,
    /// By the index of a handle. A name outlives its handle by a frame, in which the leaves are logged.
    names: Vec<Name>,
    name_hashes: Vec<u64>,
    /// Handles to release when the servers have removed them.
    retired: Vec<Handle>,
    has_changed: bool,
}

impl Ids {
    pub(super) fn new() -> Self {
        let (names, name_hashes, retired) = Default::default();
        Self { registry: Registry::new(1), names, name_hashes, retired, has_changed: false }
    }

    pub(super) fn name(&self, handle: Handle) -> &str {
        self.names.get(handle.index()).map_or("", Name::as_str)
    }

    pub(super) fn name_hash(&self, handle: Handle) -> u64 {
        self.name_hashes.get(handle.index()).copied().unwrap_or_default()
    }

    pub(super) fn slot_count(&self) -> usize {
        self.names.len()
    }

    /// Makes room for a handle, here and in the snapshot.
    pub(super) fn make_slot(&mut self, now: &mut Snapshot, handle: Handle) {
        let slots = self.names.len().max(handle.index() + 1);
        self.names.resize(slots, Name::default());
        self.name_hashes.resize(slots, 0);
        now.actors.resize(slots, None);
    }

    /// Gives the name that the handle's index had.
    pub(super) fn rename(&mut self, handle: Handle, name: Name) -> Name {
        self.name_hashes[handle.index()] = xxh3_64(name.as_bytes());
        std::mem::replace(&mut self.names[handle.index()], name)
    }

    pub(super) fn issue(&mut self, now: &mut Snapshot, name: &Name) -> Result<Handle> {
        let handle = self.registry.issue()?;
        self.make_slot(now, handle);
        self.rename(handle, name.clone());
        self.has_changed = true;
        Ok(handle)
    }

    pub(super) fn retire(&mut self, handle: Handle) {
        self.retired.push(handle);
        self.has_changed = true;
    }

    pub(super) fn release_retired(&mut self) -> Result<()> {
        Ok(self.retired.drain(..).try_for_each(|handle| self.registry.release(handle))?)
    }

    /// Whether a handle was issued or retired since the last call.
    pub(super) fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }
}
