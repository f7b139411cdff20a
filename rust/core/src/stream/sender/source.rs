//! What the sender needs from whoever decides which zombies are due.

use crate::fixed_point::Body;
use crate::stream::wire::block::{Column, Inputs};
use crate::stream::wire::sample::{HeadingDetail, Sample};
use crate::stream::wire::update::Identity;

/// A zombie that is to be written if there is room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StreamCandidate {
    /// The source's own name for the zombie, and the index of its receipt.
    pub(crate) key: u32,
    /// Of its handle.
    pub(crate) index: u32,
    /// It is a near attacker.
    pub(crate) is_urgent: bool,
    /// While records are entering, at how many times its limit on error it goes ahead of them.
    pub(crate) patience: Option<u8>,
    /// It goes only because an earlier update was lost, or may be.
    pub(crate) is_repeat: bool,
}

impl StreamCandidate {
    #[inline(always)]
    pub(crate) fn new(key: u32, index: u32) -> Self {
        Self { key, index, is_urgent: false, patience: None, is_repeat: false }
    }
}

/// The zombies of one connection, during one write.
pub(crate) trait StreamSource {
    fn heading_detail(&self) -> HeadingDetail;

    /// When not all fit, the lowest go. No two candidates may tie.
    fn priority(&self, candidate: StreamCandidate) -> u32;

    /// A candidate's body and velocity. It may yet be held back.
    fn describe(&self, candidate: StreamCandidate) -> (&Body, [f32; 3]);

    /// For the body in each place, one over the square of how many steps it may be out.
    fn gains_squared(&self, inputs: &Inputs) -> Column<f32>;

    /// What an absolute update needs as well.
    fn identify(&self, candidate: StreamCandidate) -> Identity;

    /// Hears that so many were written. It calls `take` once for each, which gives the candidate, what the client will
    /// make of it, and the number of its message. An iterator's `next` would not be inlined.
    fn on_written(&mut self, count: usize, take: impl FnMut(usize) -> (StreamCandidate, Sample, u32));
}
