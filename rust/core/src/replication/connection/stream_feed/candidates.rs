//! The rows that need an update on the stream, from a gather until they are written. Rows do not move in the meantime.

use crate::replication::actors::Actors;
use crate::replication::connection::prediction::scan::ScanBits;
use crate::replication::connection::schedule::urgent::UrgentRule;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::flag::{HELD, LINGERING, STREAMED};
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

    pub(super) fn find(&mut self, table: &Table, bits: &ScanBits, urgent: &UrgentRule<'_>) {
        self.held.reserve_exact(table.shape().capacity);
        self.entered.reserve_exact(table.shape().capacity);
        self.entering_attackers.reserve_exact(table.shape().capacity);
        let (states, slots) = (table.states(), table.columns().slots);
        // Taking 64 rows at once avoids a branch on every eight, which would often be mispredicted.
        for (word, (due, unsure)) in bits.due.as_chunks().0.iter().zip(bits.unsure.as_chunks().0).enumerate() {
            let due = u64::from_le_bytes(*due);
            let mut rest = due | u64::from_le_bytes(*unsure);
            while rest != 0 {
                let (bit, row) = (rest & rest.wrapping_neg(), 64 * word + rest.trailing_zeros() as usize);
                rest ^= bit;
                // It may have left since the scan.
                if states[row].matches(HELD | STREAMED, LINGERING) {
                    let (is_urgent, is_repeat) = (urgent.is_near_attacker(table, row), due & bit == 0);
                    self.held_attackers += usize::from(is_urgent);
                    self.held.push(StreamCandidate {
                        is_urgent,
                        is_repeat,
                        ..StreamCandidate::new(row as u32, slots[row])
                    });
                }
            }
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

    pub(super) fn set_patience(&mut self, patience_of: impl Fn(usize) -> u8) {
        self.held.iter_mut().for_each(|candidate| candidate.patience = Some(patience_of(candidate.key as usize)));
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
        let first_update = |key: u32| StreamCandidate::new(key, table.slot(key as usize) as u32);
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
