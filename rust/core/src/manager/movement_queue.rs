//! Limits how many zombies take a farther LOD's movement values in one frame. A nearer LOD's are taken at once.

use std::collections::VecDeque;

use super::columns::columns;
use super::horde::Horde;
use super::inputs::Inputs;
use super::lods::Lods;
use super::records::Lod;
use crate::Handle;

const NOT_WAITING: u64 = 0;

#[derive(Clone, Debug)]
struct Mover {
    /// The LOD whose movement values it has. It lags behind the zombie's own while that waits.
    lod: Lod,
    /// Names its entry in the queue. An entry with any other ticket is out of date.
    ticket: u64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct MovementQueue {
    movers: Vec<Mover>,
    /// Zombies and their tickets, oldest first.
    queue: VecDeque<(Handle, u64)>,
    tickets_issued: u64,
}

columns!(MovementQueue: movers);

impl MovementQueue {
    pub(super) fn push(&mut self) {
        self.movers.push(Mover { lod: Lod::INVISIBLE, ticket: NOT_WAITING });
        self.queue.reserve((2 * self.movers.len()).saturating_sub(self.queue.len()));
    }

    #[inline]
    pub(super) fn lod(&self, slot: usize) -> Lod {
        self.movers[slot].lod
    }

    pub(super) fn waiting_count(&self) -> usize {
        self.movers.iter().filter(|mover| mover.ticket != NOT_WAITING).count()
    }

    /// Gives a zombie its LOD's movement values now, or an entry in the queue for them.
    pub(super) fn follow_lod(&mut self, inputs: &Inputs, lods: &Lods, slot: usize) {
        let (mover, lod) = (&mut self.movers[slot], lods.state(slot).lod);
        if lods.is_new(slot) || lod < mover.lod || inputs.rules.move_alike(lod, mover.lod) {
            *mover = Mover { lod, ticket: NOT_WAITING };
        } else if mover.ticket == NOT_WAITING {
            self.tickets_issued += 1;
            mover.ticket = self.tickets_issued;
            // Entries that are out of date are dropped before they can make the queue grow.
            if self.queue.len() == self.queue.capacity() {
                self.queue.retain(|&entry| waiting_slot(&self.movers, &inputs.horde, entry).is_some());
            }
            self.queue.push_back((inputs.horde.actor(slot), self.tickets_issued));
        }
    }

    /// Gives the zombie that has waited longest its LOD's values, and returns its slot.
    #[inline]
    pub(super) fn serve(&mut self, horde: &Horde, lods: &Lods) -> Option<usize> {
        loop {
            if let Some(slot) = waiting_slot(&self.movers, horde, self.queue.pop_front()?) {
                self.movers[slot] = Mover { lod: lods.state(slot).lod, ticket: NOT_WAITING };
                return Some(slot);
            }
        }
    }
}

#[inline]
fn waiting_slot(movers: &[Mover], horde: &Horde, (zombie, ticket): (Handle, u64)) -> Option<usize> {
    horde.slot(zombie).filter(|&slot| movers[slot].ticket == ticket)
}
