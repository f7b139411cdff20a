//! The questions that wait, run or have been answered.

use smallvec::SmallVec;

use super::records::{AnswerItem, Question, Ticket};
use super::topic::Topic;
use crate::Handle;
use crate::manager::Life;

const SLOT_BITS: u32 = 22;
pub(super) const MAX_ENTRIES: usize = 1 << SLOT_BITS;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    Free,
    Waiting,
    Running,
    /// Running, but the world changed under it, so its answer will not be kept.
    Outdated,
    Answered,
}

/// What a hit reads comes first, to share a cache line.
#[repr(C, align(64))]
#[derive(Clone, Debug, Default)]
pub(super) struct Entry {
    pub(super) stage: Stage,
    pub(super) names_location: bool,
    pub(super) next_item: u32,
    /// Most queries ask for one. A longer list keeps its memory from one use of the slot to the next.
    pub(super) items: SmallVec<[AnswerItem; 1]>,
    pub(super) ticket: Ticket,
    pub(super) life: Life,
    /// When it reached its stage.
    pub(super) since_s: f64,
    pub(super) question: Question,
    pub(super) topic: Topic,
    /// The slot that the same zombie opened before this one.
    older: Option<u32>,
}

impl Entry {
    pub(super) fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running | Stage::Outdated)
    }

    pub(super) fn hand_out(&mut self) -> AnswerItem {
        let turn = if self.next_item < self.items.len() as u32 { self.next_item } else { 0 };
        self.next_item = turn + 1;
        self.items[turn as usize]
    }
}

/// One zombie's slots. They lead to each other, so its first question allocates no list.
#[derive(Clone, Copy, Debug, Default)]
struct Chain {
    newest: Option<u32>,
    length: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Entries {
    pub(super) slots: Vec<Entry>,
    free: Vec<u32>,
    /// By the index of a zombie's handle.
    chains: Vec<Chain>,
    tickets_issued: u64,
}

impl Entries {
    pub(super) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// A later ticket is a greater one.
    pub(super) fn issue_ticket(&mut self, slot: usize) -> Ticket {
        self.tickets_issued += 1;
        Ticket(self.tickets_issued << SLOT_BITS | slot as u64)
    }

    pub(super) fn has_issued(&self, ticket: Ticket) -> bool {
        (1..=self.tickets_issued).contains(&(ticket.0 >> SLOT_BITS))
    }

    pub(super) fn find(&self, ticket: Ticket) -> Option<usize> {
        let slot = ticket.0 as usize % MAX_ENTRIES;
        self.slots.get(slot).is_some_and(|entry| entry.ticket == ticket && entry.stage != Stage::Free).then_some(slot)
    }

    pub(super) fn of_zombie(&self, zombie: Handle) -> impl Iterator<Item = usize> + Clone {
        let newest = self.chains.get(zombie.index()).and_then(|chain| chain.newest);
        std::iter::successors(newest, |&slot| self.slots[slot as usize].older).map(|slot| slot as usize)
    }

    pub(super) fn count_of_zombie(&self, zombie: Handle) -> usize {
        self.chains.get(zombie.index()).map_or(0, |chain| chain.length as usize)
    }

    pub(super) fn open(&mut self, life: Life, question: &Question, topic: Topic, now_s: f64) -> usize {
        let slot = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        if slot == self.slots.len() {
            self.slots.push(Entry::default());
        }
        let ticket = self.issue_ticket(slot);
        let entry = &mut self.slots[slot];
        (entry.stage, entry.since_s, entry.ticket) = (Stage::Waiting, now_s, ticket);
        (entry.life, entry.question, entry.topic) = (life, *question, topic);
        let index = life.zombie.index();
        self.chains.resize(self.chains.len().max(index + 1), Chain::default());
        entry.older = self.chains[index].newest.replace(slot as u32);
        self.chains[index].length += 1;
        slot
    }

    pub(super) fn close(&mut self, slot: usize) {
        let entry = &mut self.slots[slot];
        entry.stage = Stage::Free;
        entry.items.clear();
        let (zombie, older) = (entry.life.zombie, entry.older);
        let newer = self.of_zombie(zombie).take_while(|&other| other != slot).last();
        match newer {
            Some(newer) => self.slots[newer].older = older,
            None => self.chains[zombie.index()].newest = older,
        }
        self.chains[zombie.index()].length -= 1;
        self.free.push(slot as u32);
    }
}
