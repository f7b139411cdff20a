//! Issues handles, and tells live ones from stale and foreign ones.

use crate::error::{Error, within_limit};
use crate::handle::{Handle, INDEX_BITS, LAST_GENERATION};

/// The registry that an object takes its handles from.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Issuer(u16);

impl Issuer {
    pub(crate) fn tag(self) -> u16 {
        self.0
    }

    /// Why an object does not know `handle`.
    #[cold]
    pub(crate) fn refusal(self, handle: Handle) -> Error {
        let is_foreign = handle != Handle::NULL && handle.tag() != self.0;
        if is_foreign { Error::ForeignHandle(handle) } else { Error::StaleHandle(handle) }
    }

    /// Checks a handle that is about to be added to an object.
    pub(crate) fn admit(self, registry: &Registry, handle: Handle) -> Result<(), Error> {
        if registry.issuer != self {
            return Err(Error::ForeignHandle(handle));
        }
        if registry.is_live(handle) { Ok(()) } else { Err(self.refusal(handle)) }
    }
}

/// Issues the handles of one world.
#[derive(Clone, Debug)]
pub struct Registry {
    issuer: Issuer,
    /// Odd while the slot is in use, so no live handle is null.
    generations: Vec<u32>,
    free: Vec<u32>,
}

impl Registry {
    /// The most handles that can be live at once.
    pub const MAX_HANDLES: usize = 1 << INDEX_BITS;

    /// Makes an empty registry. Give each world its own `tag`, so that one refuses another's handles.
    pub fn new(tag: u16) -> Self {
        Self { issuer: Issuer(tag), generations: Vec::new(), free: Vec::new() }
    }

    /// For the soak: a registry whose first `slots` indices can each be issued only `uses` more times.
    #[cfg(feature = "tools")]
    pub fn worn(tag: u16, slots: u16, uses: std::num::NonZeroU16) -> Self {
        let generations = vec![LAST_GENERATION + 1 - 2 * u32::from(uses.get()); slots.into()];
        Self { issuer: Issuer(tag), generations, free: (0..slots.into()).rev().collect() }
    }

    /// Issues a handle that differs from every earlier one.
    pub fn issue(&mut self) -> Result<Handle, Error> {
        let index = match self.free.pop() {
            Some(index) => index as usize,
            None => {
                within_limit(self.generations.len() + 1, Self::MAX_HANDLES, "handles")?;
                self.generations.push(0);
                self.generations.len() - 1
            }
        };
        self.generations[index] += 1;
        Ok(Handle::new(index, self.generations[index], self.issuer.0))
    }

    /// Frees a handle's index for reuse. Remove the handle from the objects that hold it first.
    pub fn release(&mut self, handle: Handle) -> Result<(), Error> {
        self.issuer.admit(self, handle)?;
        self.generations[handle.index()] += 1;
        // A slot that has used up its generations is retired, or an old handle would come back to life.
        if handle.generation() < LAST_GENERATION {
            self.free.push(handle.index() as u32);
        }
        Ok(())
    }

    /// Whether this registry issued `handle` and has not released it.
    pub fn is_live(&self, handle: Handle) -> bool {
        handle.tag() == self.issuer.0
            && handle.generation() % 2 == 1
            && self.generations.get(handle.index()) == Some(&handle.generation())
    }

    /// Makes a recorded handle live, in a registry that issues none of its own.
    pub(crate) fn adopt(&mut self, handle: Handle) -> &Self {
        self.generations.resize(self.generations.len().max(handle.index() + 1), 0);
        self.generations[handle.index()] = handle.generation();
        self
    }

    pub(crate) fn issuer(&self) -> Issuer {
        self.issuer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_handle_stays_stale_when_its_slot_is_reused() {
        let mut registry = Registry::new(0);
        let old = registry.issue().unwrap();
        registry.release(old).unwrap();
        let new = registry.issue().unwrap();
        assert_eq!(new.index(), old.index());
        assert_eq!(registry.release(old), Err(Error::StaleHandle(old)));
        assert!(registry.is_live(new) && !registry.is_live(Handle::NULL));
    }

    #[test]
    fn another_registrys_handle_is_foreign() {
        let (mut ours, mut theirs) = (Registry::new(1), Registry::new(2));
        ours.issue().unwrap();
        let foreign = theirs.issue().unwrap();
        assert_eq!(ours.release(foreign), Err(Error::ForeignHandle(foreign)));
    }

    #[test]
    fn a_slot_is_retired_before_its_generation_wraps() {
        let mut registry = Registry::worn(1, 1, std::num::NonZeroU16::MIN);
        let last = registry.issue().unwrap();
        registry.release(last).unwrap();
        assert_eq!(registry.issue().unwrap().index(), 1);
    }

    #[test]
    fn the_limit_on_handles_is_an_error() {
        let mut registry = Registry::new(1);
        assert!((0..Registry::MAX_HANDLES).all(|_| registry.issue().is_ok()));
        assert_eq!(registry.issue().unwrap_err().to_string(), "too many handles: the limit is 1048576");
    }
}
