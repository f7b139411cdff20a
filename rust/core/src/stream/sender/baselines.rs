//! The baselines that one client is known to hold, for delta compression.
//!
//! The client has two slots for each zombie. Deltas are coded against the sample in the one that it has acknowledged,
//! while a candidate is sent to the other. When the candidate's message is acknowledged, the slots change roles.

use super::delivery::DeliveryLog;
use crate::stream::wire::sample::Sample;
use crate::stream::wire::update::{Basis, Update};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Baseline {
    slots: [Sample; 2],
    acknowledged_slot: Option<bool>,
    /// The message that carries the candidate.
    candidate_in: Option<u32>,
}

/// How a zombie's next update is to be coded.
#[derive(Clone, Copy, Debug)]
pub(super) struct DeltaPlan {
    base: Sample,
    slot: Option<bool>,
    is_kept: bool,
}

impl DeltaPlan {
    /// With no baseline, for a client that never acknowledges.
    pub(super) fn absolute() -> Self {
        Self { base: Sample::default(), slot: None, is_kept: false }
    }

    #[inline]
    pub(super) fn update(&self, sample: &Sample, generation: u32) -> Update {
        Update::between(
            &self.base,
            sample,
            self.slot.map_or(Basis::Absolute { generation }, Basis::Baseline),
            self.is_kept,
        )
    }
}

/// One connection's baselines. An id is an index plus one, and 0 names none.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Baselines {
    baselines: Vec<Baseline>,
    free: Vec<u32>,
}

impl Baselines {
    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.baselines[..])
    }

    /// Whether it has every baseline that is free or in `ids`, and holds only samples that could have been sent.
    pub(super) fn is_valid(&self, ids: impl Iterator<Item = u32>) -> bool {
        let Self { baselines, free } = self;
        !free.contains(&0)
            && ids.chain(free.iter().copied()).all(|id| id as usize <= baselines.len())
            && baselines.iter().flat_map(|baseline| &baseline.slots).all(Sample::is_valid)
    }

    pub(super) fn make_room(&mut self, baselines: usize) {
        self.baselines.reserve_exact(baselines.saturating_sub(self.baselines.len()));
        self.free.reserve_exact(baselines.saturating_sub(self.free.len()));
    }

    pub(super) fn close(&mut self, id: &mut u32) {
        if *id != 0 {
            self.baselines[*id as usize - 1] = Baseline::default();
            self.free.push(std::mem::take(id));
        }
    }

    /// Pulls baselines into the cache by reading both ends of each. With no branch on what they hold, the misses
    /// overlap.
    #[inline]
    pub(super) fn prefetch(&self, ids: impl Iterator<Item = u32>) {
        let baselines = ids.filter_map(|id| self.baselines.get((id as usize).wrapping_sub(1)));
        let ends = |baseline: &Baseline| {
            baseline.slots[0].steps[0]
                ^ baseline.slots[1].steps[0]
                ^ i64::from(baseline.slots[1].yaw)
                ^ i64::from(baseline.candidate_in.is_some())
        };
        std::hint::black_box(baselines.fold(0, |all, baseline| all ^ ends(baseline)));
    }

    /// Opens the baseline if need be, and takes in what has been acknowledged.
    #[inline]
    pub(super) fn plan(&mut self, id: &mut u32, delivery: &DeliveryLog) -> DeltaPlan {
        if *id == 0 {
            *id = self.free.pop().unwrap_or_else(|| {
                self.baselines.push(Baseline::default());
                self.baselines.len() as u32
            });
        }
        let baseline = &mut self.baselines[*id as usize - 1];
        if baseline.candidate_in.take_if(|&mut sequence| delivery.has_arrived(sequence)).is_some() {
            baseline.acknowledged_slot = Some(baseline.acknowledged_slot == Some(false));
        }
        DeltaPlan {
            base: baseline.acknowledged_slot.map_or_else(Sample::default, |slot| baseline.slots[usize::from(slot)]),
            slot: baseline.acknowledged_slot,
            // A candidate is left alone while it is in flight, or a zombie sent every frame would never get a new
            // baseline.
            is_kept: baseline.candidate_in.is_none_or(|sequence| !delivery.is_in_flight(sequence)),
        }
    }

    #[inline]
    pub(super) fn note_sent(&mut self, id: u32, update: &Update, sample: &Sample, sequence: u32) {
        if let Some(slot) = update.kept_in_slot() {
            let baseline = &mut self.baselines[id as usize - 1];
            baseline.slots[usize::from(slot)] = *sample;
            baseline.candidate_in = Some(sequence);
        }
    }
}
