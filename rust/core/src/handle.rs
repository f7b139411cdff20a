//! The name of an actor or a connection.

use std::fmt;

const TAG_BITS: u32 = 16;
const GENERATION_BITS: u32 = 28;
pub(crate) const LAST_GENERATION: u32 = (1 << GENERATION_BITS) - 1;
pub(crate) const INDEX_BITS: u32 = 20;

/// Names an actor or a connection: an index, a generation and the tag of its registry. Zero is null.
#[repr(transparent)]
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
pub struct Handle(pub u64);

impl Handle {
    /// Names nothing.
    pub const NULL: Handle = Handle(0);
    /// Shifting a handle right by this many bits leaves its index.
    pub const INDEX_SHIFT: u32 = 44;

    /// A small number that no other live handle of the registry has, for indexing the host's own arrays.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 >> Self::INDEX_SHIFT) as usize
    }

    // The index is on top, so that arrays in index order are in handle order too.
    pub(crate) fn new(index: usize, generation: u32, tag: u16) -> Self {
        Self((index as u64) << Self::INDEX_SHIFT | u64::from(generation) << TAG_BITS | u64::from(tag))
    }

    /// The handle that a recording names, if there can be one.
    pub(crate) fn from_parts(index: usize, generation: u32, tag: u16) -> Option<Self> {
        let is_possible = index < 1 << INDEX_BITS && generation <= LAST_GENERATION;
        is_possible.then(|| if generation == 0 { Self::NULL } else { Self::new(index, generation, tag) })
    }

    pub(crate) fn generation(self) -> u32 {
        (self.0 >> TAG_BITS) as u32 & LAST_GENERATION
    }

    pub(crate) fn tag(self) -> u16 {
        self.0 as u16
    }
}

const _: () = assert!(Handle::INDEX_SHIFT == TAG_BITS + GENERATION_BITS && Handle::INDEX_SHIFT + INDEX_BITS == 64);

impl fmt::Debug for Handle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "handle {}v{}", self.index(), self.generation())
    }
}
