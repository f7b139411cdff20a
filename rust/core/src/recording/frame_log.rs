//! The unit in which calls are handed to recordings.

use std::sync::Arc;

use super::entry::Entry;
use super::keyframe::Keyframe;

/// The calls from the start of one frame to the start of the next.
#[derive(Clone, Debug)]
pub(crate) struct FrameLog {
    frame: u64,
    elapsed_s: f64,
    /// How things stood before the frame. A recording can begin only at a frame that has one.
    keyframe: Option<Arc<Keyframe>>,
    entries: Vec<Entry>,
    bytes: u64,
}

impl FrameLog {
    pub(super) fn new(frame: u64, elapsed_s: f64, keyframe: Option<Keyframe>, capacity: usize) -> Self {
        let bytes = (size_of::<Self>() + keyframe.as_ref().map_or(0, Keyframe::bytes)) as u64;
        Self { frame, elapsed_s, keyframe: keyframe.map(Arc::new), entries: Vec::with_capacity(capacity), bytes }
    }

    /// Gives the memory that the entry adds.
    pub(super) fn push(&mut self, entry: Entry) -> u64 {
        let bytes = entry.bytes() as u64;
        self.bytes += bytes;
        self.entries.push(entry);
        bytes
    }

    pub(super) fn frame(&self) -> u64 {
        self.frame
    }

    pub(super) fn elapsed_s(&self) -> f64 {
        self.elapsed_s
    }

    pub(super) fn keyframe(&self) -> Option<&Keyframe> {
        self.keyframe.as_deref()
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// About how much memory it takes, with its keyframe.
    pub(super) fn bytes(&self) -> u64 {
        self.bytes
    }
}
