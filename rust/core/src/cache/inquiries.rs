//! Keeps the inquiries in numbered slots, and finds them by ticket or by zombie.

use std::ops::{Index, IndexMut, Range};

use super::inquiry::{Inquiry, Stage};
use super::records::{Question, Ticket};
use super::topic::Topic;
use crate::Handle;
use crate::manager::Life;

/// A ticket is a serial number, above this many bits that hold its slot.
const SLOT_BITS: u32 = 22;
pub(super) const MAX_INQUIRIES: usize = 1 << SLOT_BITS;

/// The head of a linked list of one zombie's slots. Links let its first question allocate nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Chain {
    newest: Option<u32>,
    length: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Inquiries {
    slots: Vec<Inquiry>,
    /// By slot: the slot that the same zombie opened before it.
    older: Vec<Option<u32>>,
    free: Vec<u32>,
    /// By the index of a zombie's handle.
    chains: Vec<Chain>,
    tickets_issued: u64,
}

impl Inquiries {
    pub(super) fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    /// Every slot, open or closed.
    pub(super) fn slots(&self) -> Range<usize> {
        0..self.slots.len()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Inquiry> {
        self.slots.iter().filter(|inquiry| inquiry.stage() != Stage::Closed)
    }

    /// Issues a ticket for a question that is settled at once, and so needs no slot.
    pub(super) fn issue_closed_ticket(&mut self) -> Ticket {
        self.issue_ticket(0)
    }

    pub(super) fn has_issued(&self, ticket: Ticket) -> bool {
        (1..=self.tickets_issued).contains(&(ticket.0 >> SLOT_BITS))
    }

    pub(super) fn find(&self, ticket: Ticket) -> Option<usize> {
        let slot = ticket.0 as usize % MAX_INQUIRIES;
        let inquiry = self.slots.get(slot)?;
        (inquiry.ticket() == ticket && inquiry.stage() != Stage::Closed).then_some(slot)
    }

    /// The slots of every zombie whose handle has had this one's index, newest first.
    pub(super) fn of_zombie(&self, zombie: Handle) -> impl Iterator<Item = usize> + Clone {
        let newest = self.chains.get(zombie.index()).and_then(|chain| chain.newest);
        std::iter::successors(newest, |&slot| self.older[slot as usize]).map(|slot| slot as usize)
    }

    pub(super) fn count_of_zombie(&self, zombie: Handle) -> usize {
        self.chains.get(zombie.index()).map_or(0, |chain| chain.length as usize)
    }

    pub(super) fn open(&mut self, life: Life, question: &Question, topic: Topic, now_s: f64) -> usize {
        let slot = self.free.pop().map_or(self.slots.len(), |slot| slot as usize);
        if slot == self.slots.len() {
            self.slots.push(Inquiry::default());
            self.older.push(None);
        }
        let ticket = self.issue_ticket(slot);
        self.slots[slot].open(ticket, life, question, topic, now_s);
        let index = life.zombie().index();
        self.chains.resize(self.chains.len().max(index + 1), Chain::default());
        self.older[slot] = self.chains[index].newest.replace(slot as u32);
        self.chains[index].length += 1;
        slot
    }

    pub(super) fn close(&mut self, slot: usize) {
        self.slots[slot].close();
        let zombie = self.slots[slot].life().zombie();
        match self.of_zombie(zombie).take_while(|&other| other != slot).last() {
            Some(newer) => self.older[newer] = self.older[slot],
            None => self.chains[zombie.index()].newest = self.older[slot],
        }
        self.chains[zombie.index()].length -= 1;
        self.free.push(slot as u32);
    }

    /// A later ticket is a greater one.
    fn issue_ticket(&mut self, slot: usize) -> Ticket {
        self.tickets_issued += 1;
        Ticket(self.tickets_issued << SLOT_BITS | slot as u64)
    }
}

impl Index<usize> for Inquiries {
    type Output = Inquiry;

    fn index(&self, slot: usize) -> &Inquiry {
        &self.slots[slot]
    }
}

impl IndexMut<usize> for Inquiries {
    fn index_mut(&mut self, slot: usize) -> &mut Inquiry {
        &mut self.slots[slot]
    }
}
