//! How many records can enter in a frame without holding up the zombies that are near.

use crate::stream::Streamed;
use crate::stream::sender::TYPICAL_UPDATE_BYTES;

/// An absolute update with its kind.
pub(super) const ENTER_BYTES: usize = 11;

/// Counts of records.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EnterRoom {
    /// For those within `near_steps_squared`.
    pub(crate) near: usize,
    /// For all together, if any is further. It is never more than `near`.
    pub(crate) far: usize,
    pub(crate) near_steps_squared: f32,
}

impl EnterRoom {
    /// On a link with no limit this spreads the work of 10,000 over two thirds of a second.
    pub(crate) const MOST: usize = 512;

    /// Enters get up to half of `bytes`, and the far ones only what the near zombies' updates leave. One may always go,
    /// so that none waits for ever. `backlog` were admitted earlier, and have not been written yet.
    pub(super) fn new(bytes: usize, near_updates: usize, backlog: usize, near_steps_squared: f32) -> Self {
        let count = |bytes: usize| (bytes / ENTER_BYTES).clamp(1, Self::MOST).saturating_sub(backlog);
        let spare_bytes = bytes.saturating_sub(Self::update_bytes(near_updates));
        Self { near: count(bytes / 2), far: count(spare_bytes.min(bytes / 2)), near_steps_squared }
    }

    /// A near zombie's updates are finer than most, and so longer.
    pub(super) fn update_bytes(near_updates: usize) -> usize {
        near_updates * (TYPICAL_UPDATE_BYTES + 1)
    }
}

/// The room in the host's arrays, which under some replication systems is less than the link's. It is a running mean,
/// since such a system may offer none in one frame and more in the next.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct ArrayRoom {
    bytes: u32,
}

impl Default for ArrayRoom {
    fn default() -> Self {
        Self { bytes: Streamed::MAX_MESSAGE_BYTES }
    }
}

impl ArrayRoom {
    pub(super) fn note(&mut self, bytes: usize) {
        const PLENTY_BYTES: usize = 4 * EnterRoom::MOST * ENTER_BYTES;
        self.bytes = ((3 * self.bytes() + bytes.min(PLENTY_BYTES)) / 4) as u32;
    }

    pub(super) fn bytes(self) -> usize {
        self.bytes as usize
    }
}
