//! What the server knows one client to hold of each zombie.
//!
//! The client keeps two samples. Updates are coded against the one that it has acknowledged, while the other is replaced
//! by a candidate. When the candidate's message is acknowledged the two change places.

use super::outbox::Outbox;
use super::sample::Sample;
use super::update::{Basis, Update};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Track {
    slots: [Sample; 2],
    acknowledged_slot: Option<bool>,
    /// The message that carries the candidate.
    candidate_in: Option<u32>,
}

/// How a zombie's next update is to be coded.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    base: Sample,
    slot: Option<bool>,
    is_kept: bool,
}

impl Plan {
    /// For a client that never answers.
    pub(crate) fn alone() -> Self {
        Self { base: Sample::default(), slot: None, is_kept: false }
    }

    #[inline]
    pub(crate) fn update(&self, sample: &Sample, generation: u32) -> Update {
        Update::between(&self.base, sample, self.slot.map_or(Basis::Nothing { generation }, Basis::Slot), self.is_kept)
    }
}

/// One connection's tracks. They stay put while its table's rows move. An id of 0 names none.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Tracks {
    tracks: Vec<Track>,
    free: Vec<u32>,
}

impl Tracks {
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.tracks[..])
    }

    /// Whether it has every track that is free or in `ids`, and holds only samples that could have been sent.
    pub(crate) fn is_sound(&self, ids: &[u32]) -> bool {
        !self.free.contains(&0)
            && ids.iter().chain(&self.free).all(|&id| id as usize <= self.tracks.len())
            && self.tracks.iter().flat_map(|track| &track.slots).all(Sample::is_sound)
    }

    pub(crate) fn make_room(&mut self, tracks: usize) {
        self.tracks.reserve_exact(tracks.saturating_sub(self.tracks.len()));
        self.free.reserve_exact(tracks.saturating_sub(self.free.len()));
    }

    pub(crate) fn close(&mut self, id: &mut u32) {
        if *id != 0 {
            self.tracks[*id as usize - 1] = Track::default();
            self.free.push(std::mem::take(id));
        }
    }

    /// Reads each end of these tracks. With no branch on what they hold, their cache misses overlap.
    #[inline]
    pub(crate) fn warm(&self, ids: impl Iterator<Item = u32>) {
        let tracks = ids.filter_map(|id| self.tracks.get((id as usize).wrapping_sub(1)));
        let ends = |track: &Track| {
            track.slots[0].steps[0]
                ^ track.slots[1].steps[0]
                ^ i64::from(track.slots[1].yaw)
                ^ i64::from(track.candidate_in.is_some())
        };
        std::hint::black_box(tracks.fold(0, |all, track| all ^ ends(track)));
    }

    /// Opens the track if need be, and takes in what has been acknowledged.
    #[inline]
    pub(crate) fn plan(&mut self, id: &mut u32, outbox: &Outbox) -> Plan {
        if *id == 0 {
            *id = self.free.pop().unwrap_or_else(|| {
                self.tracks.push(Track::default());
                self.tracks.len() as u32
            });
        }
        let track = &mut self.tracks[*id as usize - 1];
        if track.candidate_in.take_if(|&mut sequence| outbox.has_arrived(sequence)).is_some() {
            track.acknowledged_slot = Some(track.acknowledged_slot == Some(false));
        }
        Plan {
            base: track.acknowledged_slot.map_or_else(Sample::default, |slot| track.slots[usize::from(slot)]),
            slot: track.acknowledged_slot,
            // A candidate is left alone until it is judged, or a zombie sent every frame would never get a new base.
            is_kept: track.candidate_in.is_none_or(|sequence| !outbox.is_unjudged(sequence)),
        }
    }

    #[inline]
    pub(crate) fn note_sent(&mut self, id: u32, update: &Update, sample: &Sample, sequence: u32) {
        if update.is_kept {
            let track = &mut self.tracks[id as usize - 1];
            track.slots[usize::from(update.basis.target_slot())] = *sample;
            track.candidate_in = Some(sequence);
        }
    }
}
