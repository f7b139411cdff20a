//! The baselines that one client is known to hold of one zombie, for delta compression.
//!
//! The client has two slots for each zombie. Deltas are coded against the sample in the one that it has acknowledged,
//! while a candidate is sent to the other. When the candidate's message is acknowledged, the slots change roles.

use super::delivery::DeliveryLog;
use crate::stream::wire::sample::Sample;
use crate::stream::wire::update::Slots;

/// One cache line. The sender's caller stores it, so the sender needs no map of zombies. The default is that of a zombie
/// of which the client knows nothing.
#[repr(align(64))]
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Receipt {
    samples: [Sample; 2],
    /// The message that carries the candidate.
    candidate_in: u32,
    has_candidate: bool,
    has_base: bool,
    base_slot: bool,
}

impl Receipt {
    /// Reads it, to pull it into the cache. With no branch on what they give, the misses of many such reads overlap.
    #[inline(always)]
    pub(super) fn touch(&self) -> u32 {
        self.candidate_in
    }

    /// Takes in what has been acknowledged, and says how the next update is to use the client's slots.
    #[inline(always)]
    pub(super) fn plan(&mut self, delivery: &DeliveryLog) -> Slots {
        let has_arrived = self.has_candidate & delivery.has_arrived(self.candidate_in);
        self.base_slot ^= has_arrived;
        self.has_base |= has_arrived;
        self.has_candidate &= !has_arrived;
        // A candidate is left alone while it is in flight, or a zombie sent every frame would never get a new baseline.
        Slots { base: self.base_slot, is_kept: !(self.has_candidate & delivery.is_in_flight(self.candidate_in)) }
    }

    #[inline(always)]
    pub(super) fn has_base(&self) -> bool {
        self.has_base
    }

    #[inline(always)]
    pub(super) fn base(&self) -> &Sample {
        &self.samples[usize::from(self.base_slot)]
    }

    #[inline(always)]
    pub(super) fn note_sent(&mut self, slots: Slots, sample: &Sample, sequence: u32) {
        if let Some(slot) = slots.kept_in() {
            (self.samples[slot], self.candidate_in, self.has_candidate) = (*sample, sequence, true);
        }
    }
}
