//! What the sender needs from whoever decides which zombies are due.

use crate::Handle;
use crate::stream::wire::sample::Sample;

/// A zombie that is to be written if there is room.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct StreamCandidate {
    /// The source's own name for the zombie.
    pub(crate) key: u32,
    /// What the source makes its priority from.
    pub(crate) urgency: f32,
    pub(crate) is_urgent: bool,
}

/// What is to be said of a candidate.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Offer {
    pub(crate) actor: Handle,
    pub(crate) sample: Sample,
    /// It goes only because an earlier update was lost, or may be.
    pub(crate) is_repeat: bool,
    /// Its loss would show before it could be repaired, so the source means to send another straight after it.
    pub(crate) needs_redundancy: bool,
}

/// The sender's note of what it has sent of one zombie. The source stores it, so the sender needs no map of zombies,
/// and hands it back to [`forget`](super::StreamSender::forget) when the zombie leaves.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Receipt {
    pub(super) baseline_id: u32,
    /// The sequence number of the message with its last update.
    pub(super) last_message: u32,
}

/// The zombies of one connection, during one write.
pub(crate) trait StreamSource {
    /// When not all fit, the lowest go. No two candidates may tie.
    fn priority(&self, candidate: StreamCandidate) -> u32;

    fn receipt(&mut self, key: u32) -> &mut Receipt;

    /// Describes a candidate, which may yet be held back.
    fn offer(&self, candidate: StreamCandidate) -> Offer;

    /// Hears that an offer went into a message.
    fn on_written(&mut self, key: u32, offer: &Offer);
}
