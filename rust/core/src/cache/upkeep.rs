//! How answers come and go.

use glam::DVec3;

use super::QueryCache;
use super::entries::{Entry, Stage};
use super::records::{AnswerItem, Ticket};
use crate::error::{check_elapsed, require};
use crate::manager::Manager;
use crate::records::check_position;
use crate::{Error, Handle};

impl QueryCache {
    /// Advances the clock by the game's time since the last update, drops what has aged or lost its zombie, and
    /// decides for the waiters that this frees. Call it once a frame, after the manager's moves.
    pub fn update(&mut self, manager: &Manager, elapsed_s: f64) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        self.now_s += elapsed_s;
        self.drop_the_aged(true, self.settings.location_lifetime_s);
        if self.settings.actor_lifetime_s > 0.0 {
            self.drop_the_aged(false, self.settings.actor_lifetime_s);
        }
        self.drop_the_dead(manager);
        self.free_waiters(manager);
        Ok(())
    }

    /// Ends a running query with its items, best first, of which the asker takes the first. No items means that it
    /// failed. Either way its waiters get their replies. A ticket that has closed, as when its asker died, is ignored.
    pub fn finish(&mut self, manager: &Manager, ticket: Ticket, items: &[AnswerItem]) -> Result<(), Error> {
        let items = &items[..items.len().min(self.settings.max_items as usize)];
        items.iter().try_for_each(|item| check_position(item.position_cm))?;
        self.drop_the_dead(manager);
        let Some(slot) = self.open_slot(ticket)? else { return Ok(()) };
        let entry = &self.entries.slots[slot];
        require(entry.is_running(), "ticket", ticket.0, "one that was told to run")?;
        let is_kept = self.settings.enabled && entry.stage == Stage::Running;
        let query_s = self.now_s - entry.since_s;
        let counters = self.counters(entry.question.template_id);
        counters.finished += 1;
        counters.mean_query_s += (query_s - counters.mean_query_s) / counters.finished as f64;
        if is_kept && !items.is_empty() {
            self.store(slot, items);
        } else {
            self.close(slot);
        }
        self.free_waiters(manager);
        Ok(())
    }

    /// Gives up a question that runs or waits, with any reply not yet taken. One of its waiters runs in its place.
    pub fn cancel(&mut self, manager: &Manager, ticket: Ticket) -> Result<(), Error> {
        let slot = self.open_slot(ticket)?;
        self.replies.retain(|(_, reply)| reply.ticket != ticket);
        if let Some(slot) = slot {
            self.close(slot);
            self.free_waiters(manager);
        }
        Ok(())
    }

    /// Takes an actor that is gone, or no longer attackable, out of every answer. An answer with no items left goes.
    pub fn forget_actor(&mut self, actor: Handle) {
        if actor != Handle::NULL {
            self.entries.slots.iter_mut().for_each(|entry| entry.items.retain(|item| item.actor != actor));
            self.close_where(|entry| entry.stage == Stage::Answered && entry.items.is_empty());
        }
    }

    /// Drops each answer that has its holder or any item within a sphere, as where a wall was built. A query that a
    /// zombie in the sphere is running will not be kept.
    pub fn clear_area(&mut self, manager: &Manager, centre_cm: [f64; 3], radius_cm: f64) -> Result<(), Error> {
        check_position(centre_cm)?;
        require(radius_cm >= 0.0, "radius_cm", radius_cm, "0 or more")?;
        let is_inside = |position_cm: [f64; 3]| DVec3::from(position_cm).distance(centre_cm.into()) <= radius_cm;
        let is_touched = |entry: &Entry| {
            manager.position_cm(entry.life.zombie).is_some_and(is_inside)
                || entry.items.iter().any(|item| is_inside(item.position_cm))
        };
        self.close_where(|entry| entry.stage == Stage::Answered && is_touched(entry));
        for entry in self.entries.slots.iter_mut().filter(|entry| entry.stage == Stage::Running && is_touched(entry)) {
            entry.stage = Stage::Outdated;
        }
        Ok(())
    }

    /// Brings the index up to the manager's state. Frames in which nobody asks never pay for this.
    #[inline]
    pub(super) fn catch_up(&mut self, manager: &Manager) {
        self.drop_the_dead(manager);
        if self.seen.moves != manager.revision().moves {
            self.seen.moves = manager.revision().moves;
            self.index.follow(|holder| manager.position_cm(holder));
        }
    }

    #[inline]
    pub(super) fn drop_the_dead(&mut self, manager: &Manager) {
        if self.seen.removals != manager.revision().removals {
            self.seen.removals = manager.revision().removals;
            self.close_where(|entry| !manager.is_alive(entry.life));
            self.replies.retain(|&(life, _)| manager.is_alive(life));
        }
    }

    fn drop_the_aged(&mut self, names_location: bool, lifetime_s: f32) {
        let (now_s, lifetime_s, kind) = (self.now_s, f64::from(lifetime_s), usize::from(names_location));
        if now_s - self.oldest_answers_s[kind] >= lifetime_s {
            let is_of_kind = |entry: &Entry| entry.stage == Stage::Answered && entry.names_location == names_location;
            self.close_where(|entry| is_of_kind(entry) && now_s - entry.since_s >= lifetime_s);
            let stored_s = self.entries.slots.iter().filter(|entry| is_of_kind(entry)).map(|entry| entry.since_s);
            self.oldest_answers_s[kind] = stored_s.fold(f64::INFINITY, f64::min);
        }
    }

    fn free_waiters(&mut self, manager: &Manager) {
        if !self.waiters.is_empty() {
            self.catch_up(manager);
            self.review_waiters(manager);
        }
    }

    /// The slot of a ticket that runs or waits, or nothing if it has closed.
    fn open_slot(&self, ticket: Ticket) -> Result<Option<usize>, Error> {
        require(self.entries.has_issued(ticket), "ticket", ticket.0, "one that this cache gave")?;
        Ok(self.entries.find(ticket).filter(|&slot| self.entries.slots[slot].stage != Stage::Answered))
    }

    fn store(&mut self, slot: usize, items: &[AnswerItem]) {
        let (zombie, query) = (self.entries.slots[slot].life.zombie, self.entries.slots[slot].topic.query);
        loop {
            let slots = &self.entries.slots;
            let answers = self.entries.of_zombie(zombie).filter(|&other| slots[other].stage == Stage::Answered);
            let is_full = answers.clone().count() >= self.settings.max_answers_per_zombie as usize;
            let superseded = answers.clone().find(|&other| slots[other].topic.query == query);
            let Some(old) = superseded.or(answers.min_by_key(|&other| slots[other].ticket).filter(|_| is_full)) else {
                break;
            };
            self.close(old);
        }
        self.index.set_answered(slot, true);
        let entry = &mut self.entries.slots[slot];
        entry.items.extend_from_slice(items);
        (entry.stage, entry.since_s, entry.next_item) = (Stage::Answered, self.now_s, 1);
        entry.names_location = items.iter().any(|item| item.actor == Handle::NULL);
        let oldest_s = &mut self.oldest_answers_s[usize::from(entry.names_location)];
        *oldest_s = oldest_s.min(self.now_s);
    }

    fn close(&mut self, slot: usize) {
        self.index.remove(slot);
        self.entries.close(slot);
    }

    pub(super) fn close_where(&mut self, goes: impl Fn(&Entry) -> bool) {
        for slot in 0..self.entries.slots.len() {
            let entry = &self.entries.slots[slot];
            if entry.stage != Stage::Free && goes(entry) {
                self.close(slot);
            }
        }
    }
}
