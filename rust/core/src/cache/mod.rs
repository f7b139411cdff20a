//! The query cache: zombies in a wave ask nearly the same questions, so one may use a neighbour's answer.
//!
//! Every call that takes a manager must be given the same one.

mod actors;
mod counters;
mod expiries;
mod grid;
mod hash;
mod inquiries;
mod inquiry;
mod records;
mod rules;
mod search;
mod selection;
mod topic;
mod waiters;

use std::collections::VecDeque;

use actors::KnownActors;
use counters::Counters;
use expiries::Expiries;
use glam::DVec3;
use grid::OriginGrid;
use inquiries::{Inquiries, MAX_INQUIRIES};
use inquiry::{Inquiry, Origin, Stage};
pub use records::{
    ActorReport, AnswerItem, CacheStats, QueryParameter, QueryStats, Question, Reply, Selection, Sharing, Ticket,
    Verdict,
};
use rules::Rules;
use search::{Match, Search};
use topic::Topic;
use waiters::Waiters;

use crate::error::{Refusals, check_elapsed, require, within_limit};
use crate::manager::{Life, Manager};
use crate::records::check_position;
use crate::{Error, Handle, Settings};

/// How often the cache lets go of the actors that no longer come up.
const ACTOR_SWEEP_INTERVAL_S: f64 = 60.0;

/// Shares the answers to queries among the zombies of one manager.
#[derive(Clone, Debug)]
pub struct QueryCache {
    rules: Rules,
    now_s: f64,
    inquiries: Inquiries,
    /// Holds exactly those inquiries that others may reuse or wait for.
    grid: OriginGrid,
    expiries: Expiries,
    waiters: Waiters,
    actors: KnownActors,
    next_sweep_s: f64,
    /// How many of the manager's removals of zombies have been dealt with.
    removals_seen: u64,
    replies: VecDeque<(Life, Reply)>,
    counters: Counters,
    /// Scratch space for `select_items`.
    selected: Vec<u32>,
}

impl QueryCache {
    /// The most answers and unfinished questions of one zombie. Only a host that never closes its tickets gets here.
    pub const MAX_QUESTIONS_PER_ZOMBIE: usize = 128;

    /// Makes an empty cache.
    pub fn new(settings: &Settings) -> Self {
        Self {
            rules: Rules::new(settings.cache),
            now_s: 0.0,
            inquiries: Inquiries::default(),
            grid: OriginGrid::default(),
            expiries: Expiries::default(),
            waiters: Waiters::default(),
            actors: KnownActors::default(),
            next_sweep_s: ACTOR_SWEEP_INTERVAL_S,
            removals_seen: 0,
            replies: VecDeque::new(),
            counters: Counters::default(),
            selected: Vec::new(),
        }
    }

    /// Takes new settings. Switching the cache off drops its answers, and the next update tells its waiters to run.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.rules = Rules::new(settings.cache);
        for slot in self.inquiries.slots() {
            self.grid.set_range(slot, self.rules.range_cm(self.inquiries[slot].question().sharing));
            match self.inquiries[slot].stage() {
                Stage::Answered if settings.cache.enabled => self.expiries.set(slot, self.expiry_s(slot)),
                Stage::Answered => self.close(slot),
                _ => {}
            }
        }
    }

    /// Advances the clock by the game's time since the last update, drops what has aged or lost its zombie, and
    /// decides for the waiters that this frees. Call it once a frame, after the manager's moves.
    pub fn update(&mut self, manager: &Manager, elapsed_s: f64) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        self.now_s += elapsed_s;
        manager.wave_targets().iter().for_each(|target| self.actors.note_wave_target(target));
        self.shorten_lifetimes();
        // An answer has no waiters, so this is all of `close` that it needs.
        self.expiries.take_due(self.now_s, |slot| {
            self.grid.remove(slot);
            self.inquiries.close(slot);
        });
        if self.now_s >= self.next_sweep_s {
            self.next_sweep_s = self.now_s + ACTOR_SWEEP_INTERVAL_S;
            let targets = self.inquiries.iter().flat_map(|inquiry| inquiry.question().targets());
            self.actors.sweep(targets, |answer| self.inquiries.find(answer).is_some());
        }
        self.review_waiters(manager);
        Ok(())
    }

    /// Takes the positions of actors that questions target or answers name, and whether they can move.
    ///
    /// A bad report is skipped and the rest apply, which [`Error::PartlyRefused`] reports.
    pub fn report_actors(&mut self, reports: &[ActorReport]) -> Result<(), Error> {
        let mut refusals = Refusals::default();
        for report in reports {
            let note = |()| self.actors.note_report(report.actor, report.position_cm.into(), report.can_move != 0);
            refusals.note(report.check().map(note));
        }
        self.shorten_lifetimes();
        refusals.into_result()
    }

    /// Says whether the asker reuses an answer, waits for one or runs its query.
    pub fn ask(
        &mut self,
        manager: &Manager,
        question: &Question,
        parameters: &[QueryParameter],
    ) -> Result<Reply, Error> {
        question.check()?;
        let (life, traits) = manager.look_up(question.asker)?;
        self.drop_the_dead(manager);
        self.actors.note_main_target(question);
        self.shorten_lifetimes();
        let topic = Topic::new(question, parameters, traits);
        let found = self.search(manager).find(question, topic);
        if let Some(Match::Answer(answer)) = found {
            let ticket = self.inquiries.issue_closed_ticket();
            return Ok(self.reuse(answer, question.asker, question.template_id, ticket));
        }
        let open = self.inquiries.count_of_zombie(question.asker);
        within_limit(open + 1, Self::MAX_QUESTIONS_PER_ZOMBIE, "answers and unfinished questions of one zombie")?;
        within_limit(self.inquiries.len() + 1, MAX_INQUIRIES, "answers and unfinished questions")?;
        let slot = self.inquiries.open(life, question, topic, self.now_s);
        let Some(Match::Running(running)) = found else { return Ok(self.run(manager, slot)) };
        let (ticket, holder) = (self.inquiries[slot].ticket(), self.inquiries[running].life().zombie());
        self.waiters.add(ticket, running);
        self.counters.count_verdict(question.template_id, Verdict::WAIT);
        Ok(Reply { asker: question.asker, ticket, holder, item: AnswerItem::default(), verdict: Verdict::WAIT })
    }

    /// Chooses the items to pass to `finish`, from the scores of all that a query accepted. Writes their indices, in
    /// order, and returns how many. The same `seed` gives the same random order.
    pub fn select_items(
        &mut self,
        selection: Selection,
        scores: &[f32],
        seed: u64,
        indices: &mut [u32],
    ) -> Result<usize, Error> {
        selection::select(self.rules.settings(), selection, scores, seed, &mut self.selected)?;
        let count = indices.len().min(self.selected.len());
        indices[..count].copy_from_slice(&self.selected[..count]);
        Ok(count)
    }

    /// Ends a running query with the items to hand out in turn, of which the asker takes the first. No items means that
    /// it failed. Either way its waiters get their replies. A ticket that has closed, as when its asker died, is
    /// ignored.
    pub fn finish(&mut self, manager: &Manager, ticket: Ticket, items: &[AnswerItem]) -> Result<(), Error> {
        let items = &items[..items.len().min(self.rules.settings().max_items as usize)];
        items.iter().try_for_each(|item| check_position(item.position_cm))?;
        self.drop_the_dead(manager);
        let Some(slot) = self.unfinished_slot(ticket)? else { return Ok(()) };
        let inquiry = &self.inquiries[slot];
        require(inquiry.is_running(), "ticket", ticket.0, "one that was told to run")?;
        self.counters.count_finish(inquiry.question().template_id, self.now_s - inquiry.since_s());
        if self.rules.settings().enabled && inquiry.stage() == Stage::Running && !items.is_empty() {
            self.store(manager, slot, items);
        } else {
            self.close(slot);
        }
        self.review_waiters(manager);
        Ok(())
    }

    /// Gives up a question that runs or waits, with any reply not yet taken. One of its waiters runs in its place.
    pub fn cancel(&mut self, manager: &Manager, ticket: Ticket) -> Result<(), Error> {
        let slot = self.unfinished_slot(ticket)?;
        self.replies.retain(|(_, reply)| reply.ticket != ticket);
        if let Some(slot) = slot {
            self.close(slot);
            self.review_waiters(manager);
        }
        Ok(())
    }

    /// Writes the replies to questions that waited, oldest first, and returns how many. Those that do not fit stay
    /// pending. `finish`, `cancel` and `update` make replies, so call this after each.
    pub fn take_replies(&mut self, manager: &Manager, replies: &mut [Reply]) -> usize {
        self.drop_the_dead(manager);
        let count = replies.len().min(self.replies.len());
        replies.iter_mut().zip(self.replies.drain(..count)).for_each(|(output, (_, reply))| *output = reply);
        count
    }

    /// Takes an actor that is gone, or no longer attackable, out of every answer. An answer with no items left goes.
    pub fn forget_actor(&mut self, actor: Handle) {
        for answer in self.actors.take_answers(actor) {
            let Some(slot) = self.inquiries.find(answer) else { continue };
            self.inquiries[slot].remove_item(actor);
            if self.inquiries[slot].items().is_empty() {
                self.close(slot);
            }
        }
    }

    /// Drops each answer that touches a sphere, as where a wall was built: by its holder, by the place where that
    /// asked, or by an item. A running query that touches it will not be kept.
    pub fn clear_area(&mut self, manager: &Manager, centre_cm: [f64; 3], radius_cm: f64) -> Result<(), Error> {
        check_position(centre_cm)?;
        require(radius_cm >= 0.0, "radius_cm", radius_cm, "0 or more")?;
        let is_inside = |position_cm: [f64; 3]| DVec3::from(position_cm).distance(centre_cm.into()) <= radius_cm;
        let is_touched = |inquiry: &Inquiry| {
            manager.position_cm(inquiry.life().zombie()).is_some_and(is_inside)
                || is_inside(inquiry.asked_from_cm().into())
                || inquiry.items().iter().any(|item| is_inside(item.position_cm))
        };
        for slot in self.inquiries.slots() {
            match self.inquiries[slot].stage() {
                Stage::Answered if is_touched(&self.inquiries[slot]) => self.close(slot),
                Stage::Running if is_touched(&self.inquiries[slot]) => {
                    self.inquiries[slot].outdate();
                    self.stop_sharing(slot);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// The counters of each template, in the order of their numbers.
    pub fn query_stats(&self) -> impl ExactSizeIterator<Item = QueryStats> {
        self.counters.iter()
    }

    /// Forgets every template's counters.
    pub fn reset_query_stats(&mut self) {
        self.counters = Counters::default();
    }

    /// What the cache held after the last update or question. This visits every answer and question.
    pub fn stats(&self) -> CacheStats {
        let count = |counts: fn(&Inquiry) -> bool| self.inquiries.iter().filter(|it| counts(it)).count() as u32;
        CacheStats {
            answers: count(|inquiry| inquiry.stage() == Stage::Answered),
            running: count(Inquiry::is_running),
            waiting: count(|inquiry| inquiry.stage() == Stage::Waiting),
            waiting_replies: self.replies.len() as u32,
            templates: self.counters.iter().len() as u32,
        }
    }

    fn search<'a>(&'a self, manager: &'a Manager) -> Search<'a> {
        let Self { rules, inquiries, grid, actors, .. } = self;
        Search { manager, rules, inquiries, grid, actors, now_s: self.now_s }
    }

    fn reuse(&mut self, answer: usize, asker: Handle, template_id: u64, ticket: Ticket) -> Reply {
        self.counters.count_verdict(template_id, Verdict::REUSE);
        let answer = &mut self.inquiries[answer];
        Reply { asker, ticket, holder: answer.life().zombie(), item: answer.hand_out(), verdict: Verdict::REUSE }
    }

    fn run(&mut self, manager: &Manager, slot: usize) -> Reply {
        let inquiry = &mut self.inquiries[slot];
        let (question @ Question { asker, .. }, ticket) = (*inquiry.question(), inquiry.ticket());
        let asker_cm = manager.position_cm(asker).unwrap_or_default().into();
        let targets_cm = question.targets().map(|target| self.actors.position_cm(manager, target));
        inquiry.run(Origin { asker_cm, targets_cm }, self.now_s);
        if let Some(key) = inquiry.topic().sharing_key() {
            self.grid.insert(slot, asker, key, asker_cm, self.rules.range_cm(question.sharing));
        }
        self.counters.count_verdict(question.template_id, Verdict::RUN);
        Reply { asker, ticket, holder: Handle::NULL, item: AnswerItem::default(), verdict: Verdict::RUN }
    }

    /// Decides again, oldest first, for each waiter whose query has ended or who may wait no longer.
    fn review_waiters(&mut self, manager: &Manager) {
        self.drop_the_dead(manager);
        let allows_reuse = self.rules.allows_reuse(manager.zombie_count());
        let may_wait = |rules: &Rules, waiter: &Inquiry, now_s: f64| {
            waiter.stage() == Stage::Waiting && allows_reuse && rules.allows_wait(now_s - waiter.since_s())
        };
        self.waiters.release_until(|ticket| {
            self.inquiries.find(ticket).is_some_and(|slot| may_wait(&self.rules, &self.inquiries[slot], self.now_s))
        });
        while let Some(ticket) = self.waiters.pop_released() {
            let is_waiting = |&slot: &usize| self.inquiries[slot].stage() == Stage::Waiting;
            let Some(slot) = self.inquiries.find(ticket).filter(is_waiting) else { continue };
            let waiter = &self.inquiries[slot];
            let (life, template_id) = (waiter.life(), waiter.question().template_id);
            // Zombies and targets have moved since it asked, so every rule is tried afresh.
            let reply = match self.search(manager).find(waiter.question(), waiter.topic()) {
                Some(Match::Answer(answer)) => {
                    self.close(slot);
                    self.reuse(answer, life.zombie(), template_id, ticket)
                }
                Some(Match::Running(running)) if may_wait(&self.rules, waiter, self.now_s) => {
                    self.waiters.attach(ticket, running);
                    continue;
                }
                _ => self.run(manager, slot),
            };
            self.replies.push_back((life, reply));
        }
    }

    /// The slot of a ticket that runs or waits, or nothing if it is finished.
    fn unfinished_slot(&self, ticket: Ticket) -> Result<Option<usize>, Error> {
        require(self.inquiries.has_issued(ticket), "ticket", ticket.0, "one that this cache gave")?;
        Ok(self.inquiries.find(ticket).filter(|&slot| self.inquiries[slot].stage() != Stage::Answered))
    }

    fn store(&mut self, manager: &Manager, slot: usize, items: &[AnswerItem]) {
        while let Some(old) = self.answer_displaced_by(slot) {
            self.close(old);
        }
        let ticket = self.inquiries[slot].ticket();
        for item in items.iter().filter(|item| item.actor != Handle::NULL) {
            let is_zombie = manager.position_cm(item.actor).is_some();
            self.actors.note_item(item, is_zombie, ticket, |answer| self.inquiries.find(answer).is_some());
        }
        self.inquiries[slot].answer(items, self.now_s);
        self.expiries.set(slot, self.expiry_s(slot));
        self.waiters.release_from(slot);
        self.shorten_lifetimes();
    }

    /// The same zombie's answer to the same query, or else its oldest if it may hold no more.
    fn answer_displaced_by(&self, slot: usize) -> Option<usize> {
        let (inquiries, new) = (&self.inquiries, &self.inquiries[slot]);
        let answers = inquiries.of_zombie(new.life().zombie()).filter(|&old| inquiries[old].stage() == Stage::Answered);
        let is_full = answers.clone().count() >= self.rules.settings().max_answers_per_zombie as usize;
        let superseded = answers.clone().find(|&old| inquiries[old].topic().is_same_query(new.topic()));
        superseded.or(answers.min_by_key(|&old| inquiries[old].ticket()).filter(|_| is_full))
    }

    /// An answer lasts as long as its shortest-lived item.
    fn expiry_s(&self, slot: usize) -> f64 {
        let answer = &self.inquiries[slot];
        let lifetimes_s = answer.items().iter().map(|item| self.rules.lifetime_s(self.actors.kind_of(item)));
        answer.since_s() + lifetimes_s.fold(f64::INFINITY, f64::min)
    }

    /// Gives the shorter lifetime to the answers whose actor has just turned out to move.
    #[inline]
    fn shorten_lifetimes(&mut self) {
        while let Some(answer) = self.actors.pop_answer_to_shorten() {
            let Some(slot) = self.inquiries.find(answer) else { continue };
            match self.expiry_s(slot) {
                expiry_s if expiry_s <= self.now_s => self.close(slot),
                expiry_s => self.expiries.set(slot, expiry_s),
            }
        }
    }

    /// Closes what belongs to the zombies that the manager has removed since the last call.
    #[inline]
    fn drop_the_dead(&mut self, manager: &Manager) {
        let removals = manager.removals();
        let seen = std::mem::replace(&mut self.removals_seen, removals.count());
        if seen == removals.count() {
            return;
        }
        let is_dead = |inquiry: &Inquiry| inquiry.stage() != Stage::Closed && !manager.is_alive(inquiry.life());
        if let Some(zombies) = removals.since(seen) {
            let first_dead = |all: &Inquiries, zombie| all.of_zombie(zombie).find(|&slot| is_dead(&all[slot]));
            for zombie in zombies {
                while let Some(slot) = first_dead(&self.inquiries, zombie) {
                    self.close(slot);
                }
            }
        } else {
            for slot in self.inquiries.slots() {
                if is_dead(&self.inquiries[slot]) {
                    self.close(slot);
                }
            }
        }
        self.replies.retain(|&(life, _)| manager.is_alive(life));
    }

    fn stop_sharing(&mut self, slot: usize) {
        self.grid.remove(slot);
        self.waiters.release_from(slot);
    }

    fn close(&mut self, slot: usize) {
        self.stop_sharing(slot);
        self.expiries.set(slot, f64::INFINITY);
        self.inquiries.close(slot);
    }
}
