//! Which questions wait for which query, and whose wait is over.
//!
//! A ticket is not removed when its question is cancelled or answered, so the caller checks each one that it gets back.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use super::records::Ticket;

/// One waiter in a query's linked list. All lists share one pool of links, so that a new query allocates none.
#[derive(Clone, Copy, Debug)]
struct Link {
    waiter: Ticket,
    next: Option<usize>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Waiters {
    oldest_first: VecDeque<Ticket>,
    /// By the slot of a query: the first link of those that wait for it.
    first_links: Vec<Option<usize>>,
    links: Vec<Link>,
    first_free_link: Option<usize>,
    released: BinaryHeap<Reverse<Ticket>>,
}

impl Waiters {
    /// Adds a question that has just been asked.
    pub(super) fn add(&mut self, waiter: Ticket, query_slot: usize) {
        self.oldest_first.push_back(waiter);
        self.attach(waiter, query_slot);
    }

    /// Has a released waiter wait for another query. It keeps its age.
    pub(super) fn attach(&mut self, waiter: Ticket, query_slot: usize) {
        self.first_links.resize(self.first_links.len().max(query_slot + 1), None);
        let index = self.first_free_link.unwrap_or(self.links.len());
        let link = Link { waiter, next: self.first_links[query_slot].replace(index) };
        match self.links.get_mut(index) {
            Some(free) => self.first_free_link = std::mem::replace(free, link).next,
            None => self.links.push(link),
        }
    }

    pub(super) fn release_from(&mut self, query_slot: usize) {
        let mut next = self.first_links.get_mut(query_slot).and_then(Option::take);
        while let Some(index) = next {
            let link = &mut self.links[index];
            self.released.push(Reverse(link.waiter));
            next = std::mem::replace(&mut link.next, self.first_free_link.replace(index));
        }
    }

    /// Releases the oldest waiters, up to the first that may go on waiting.
    pub(super) fn release_until(&mut self, may_wait: impl Fn(Ticket) -> bool) {
        while let Some(waiter) = self.oldest_first.pop_front_if(|waiter| !may_wait(*waiter)) {
            self.released.push(Reverse(waiter));
        }
    }

    /// Takes the oldest released waiter.
    pub(super) fn pop_released(&mut self) -> Option<Ticket> {
        self.released.pop().map(|Reverse(waiter)| waiter)
    }
}
