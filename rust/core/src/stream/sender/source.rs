//! What the sender needs from whoever decides which zombies are due.

use crate::fixed_point::Body;
use crate::stream::wire::block::{Column, Inputs};
use crate::stream::wire::sample::{HeadingDetail, Sample};

/// A zombie that is to be written if there is room.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StreamCandidate {
    /// The source's own name for the zombie, and the index of its receipt.
    pub(crate) key: u32,
    /// Of its handle.
    pub(crate) index: u32,
    /// With `is_urgent`, what the source makes its priority from.
    pub(crate) errors: f32,
    pub(crate) is_urgent: bool,
    /// It goes only because an earlier update was lost, or may be.
    pub(crate) is_repeat: bool,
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

    /// What an absolute update needs as well: the handle's generation, and the position without wrapping.
    fn identify(&self, candidate: StreamCandidate) -> (u32, [i64; 3]);

    /// Hears that a candidate went into the message of this number, and what the client will make of it.
    fn on_written(&mut self, candidate: StreamCandidate, sample: &Sample, sequence: u32);
}
