//! The rows that need an update on the stream, from a gather until they are written. Rows do not move in the meantime.

use fearless_simd::{Simd, f32x8, prelude::*};

use crate::lanes::{LANES, lanes};
use crate::replication::actors::Actors;
use crate::replication::connection::prediction::error::NOT_DUE;
use crate::replication::connection::schedule::urgent::UrgentRule;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::flag::{HELD, LINGERING, LOST, PREDICTED, REDUNDANT, STREAMED};
use crate::replication::connection::table::row_state::{RowState, RowStates};
use crate::simd::{Kernel, SimdLevel};
use crate::stream::sender::StreamCandidate;

#[derive(Clone, Debug, Default)]
pub(super) struct Candidates {
    /// In row order.
    held: Vec<StreamCandidate>,
    held_attackers: usize,
    /// Near attackers that are waiting to enter.
    entering_attackers: Vec<u32>,
    /// Rows that have entered since the gather.
    entered: Vec<u32>,
}

impl Candidates {
    pub(super) fn clear(&mut self) {
        self.held.clear();
        self.held_attackers = 0;
        self.entering_attackers.clear();
        self.entered.clear();
    }

    /// `errors` is by row.
    pub(super) fn find(&mut self, simd: SimdLevel, table: &Table, errors: &[f32], urgent: &UrgentRule<'_>) {
        self.held.reserve_exact(table.shape().capacity);
        self.entered.reserve_exact(table.shape().capacity);
        self.entering_attackers.reserve_exact(table.shape().capacity);
        simd.run(CandidateKernel {
            states: table.states(),
            slots: table.columns().slots,
            errors,
            candidates: &mut self.held,
        });
        for candidate in &mut self.held {
            candidate.is_urgent = urgent.is_near_attacker(table, candidate.key as usize);
            self.held_attackers += usize::from(candidate.is_urgent);
        }
    }

    pub(super) fn expect_attacker(&mut self, row: usize) {
        self.entering_attackers.push(row as u32);
    }

    pub(super) fn add_entered(&mut self, row: usize) {
        self.entered.push(row as u32);
    }

    pub(super) fn entered(&self) -> usize {
        self.entered.len()
    }

    /// Asks of each held row whether it is near.
    pub(super) fn mark_near(&mut self, is_near: impl Fn(usize) -> bool) {
        self.held.iter_mut().for_each(|candidate| candidate.is_near = is_near(candidate.key as usize));
    }

    pub(super) fn held_rows(&self) -> impl Iterator<Item = usize> {
        self.held.iter().map(|candidate| candidate.key as usize)
    }

    /// How many to keep room for, beside those that have entered.
    pub(super) fn expected(&self) -> usize {
        self.held.len() + self.entering_attackers.len()
    }

    pub(super) fn attackers(&self) -> usize {
        self.held_attackers + self.entering_attackers.len()
    }

    pub(super) fn contains(&self, row: usize) -> bool {
        self.held.iter().map(|candidate| &candidate.key).chain(&self.entered).any(|&key| key as usize == row)
    }

    /// All that can still be written, in row order.
    pub(super) fn finish(&mut self, table: &Table, actors: &Actors) -> &mut Vec<StreamCandidate> {
        self.merge_entered(table);
        // Game code ran during the sends, and may have destroyed an actor.
        if !actors.changes().list().is_empty() {
            self.held.retain(|candidate| actors.find(table.handle(candidate.key as usize)).is_some());
        }
        &mut self.held
    }

    /// Merges from the back, so that no candidate moves twice.
    fn merge_entered(&mut self, table: &Table) {
        self.entered.retain(|&row| table.has(row as usize, HELD));
        self.entered.sort_unstable();
        self.entering_attackers.sort_unstable();
        let mut end = self.held.len();
        let first_update = |key: u32| candidate(key, table.slot(key as usize) as u32, NOT_DUE, RowState::default());
        self.held.extend(self.entered.iter().copied().map(first_update));
        for (earlier, key) in self.entered.drain(..).enumerate().rev() {
            let start = self.held[..end].partition_point(|held| held.key < key);
            self.held.copy_within(start..end, start + earlier + 1);
            let is_urgent = self.entering_attackers.binary_search(&key).is_ok();
            self.held[start + earlier] = StreamCandidate { is_urgent, ..first_update(key) };
            end = start;
        }
    }
}

#[inline(always)]
fn candidate(key: u32, index: u32, errors: f32, state: RowState) -> StreamCandidate {
    let is_repeat = (errors == NOT_DUE) & state.has(PREDICTED);
    StreamCandidate { key, index, errors, is_urgent: false, is_near: false, is_repeat }
}

/// Lists the held, streamed rows that need an update.
struct CandidateKernel<'a> {
    states: &'a [RowState],
    slots: &'a [u32],
    errors: &'a [f32],
    candidates: &'a mut Vec<StreamCandidate>,
}

impl Kernel for CandidateKernel<'_> {
    type Output = ();

    fn plain(self) {
        for (row, (&state, &errors)) in self.states.iter().zip(self.errors).enumerate() {
            let is_due = errors > NOT_DUE || !state.matches(PREDICTED, LOST | REDUNDANT);
            if is_due && state.matches(HELD | STREAMED, LINGERING) {
                self.candidates.push(candidate(row as u32, self.slots[row], errors, state));
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        // Collecting a bit for each of 64 rows avoids a branch on every eight, which would often be mispredicted.
        const RUN_CHUNKS: usize = u64::BITS as usize / LANES;
        let chunks = self.states.len() / LANES;
        let runs = lanes(self.states, chunks).chunks(RUN_CHUNKS).zip(lanes(self.errors, chunks).chunks(RUN_CHUNKS));
        for (run, (states, errors)) in runs.enumerate() {
            let mut bits = 0;
            for (chunk, (states, errors)) in states.iter().zip(errors).enumerate() {
                let states = RowStates::load(simd, states);
                let is_due =
                    f32x8::load_array_ref(simd, errors).simd_gt(NOT_DUE) | !states.matches(PREDICTED, LOST | REDUNDANT);
                bits |= (is_due & states.matches(HELD | STREAMED, LINGERING)).to_bitmask() << (chunk * LANES);
            }
            while bits != 0 {
                let row = run * u64::BITS as usize + bits.trailing_zeros() as usize;
                self.candidates.push(candidate(row as u32, self.slots[row], self.errors[row], self.states[row]));
                bits &= bits - 1;
            }
        }
    }
}
