//! Decides whether a question reuses, waits or runs.

use std::hint::select_unpredictable;

use glam::DVec3;

use super::QueryCache;
use super::entries::{MAX_ENTRIES, Stage};
use super::records::{AnswerItem, QueryParameter, QueryStats, Question, Reply, Sharing, Ticket, Verdict};
use super::topic::Topic;
use crate::error::within_limit;
use crate::manager::Manager;
use crate::{Error, Handle};

/// The nearest entries that suit a question.
#[derive(Default)]
struct Matches {
    answer: Option<usize>,
    running: Option<usize>,
}

impl QueryCache {
    /// Says whether the asker reuses an answer, waits for one or runs its query.
    pub fn ask(
        &mut self,
        manager: &Manager,
        question: &Question,
        parameters: &[QueryParameter],
    ) -> Result<Reply, Error> {
        question.check()?;
        let (life, traits) = manager.look_up(question.asker)?;
        self.catch_up(manager);
        let topic = Topic::new(question, parameters, traits);
        let matches = self.search(manager, question, topic);
        if let Some(answer) = matches.answer {
            let ticket = self.entries.issue_ticket(0);
            return Ok(self.reuse(answer, question, ticket));
        }
        let open = self.entries.count_of_zombie(question.asker);
        within_limit(open + 1, Self::MAX_QUESTIONS_PER_ZOMBIE, "answers and unfinished questions of one zombie")?;
        within_limit(self.entries.len() + 1, MAX_ENTRIES, "answers and unfinished questions")?;
        let slot = self.entries.open(life, question, topic, self.now_s);
        let Some(running) = matches.running else { return Ok(self.run(manager, slot)) };
        let (ticket, awaited) = (self.entries.slots[slot].ticket, &self.entries.slots[running]);
        self.waiters.push((ticket, awaited.ticket));
        let holder = awaited.life.zombie;
        self.counters(question.template_id).waits += 1;
        Ok(Reply { asker: question.asker, ticket, holder, item: AnswerItem::default(), verdict: Verdict::WAIT })
    }

    /// Decides again, oldest first, for each waiter whose query has ended or whose patience has.
    pub(super) fn review_waiters(&mut self, manager: &Manager) {
        let mut waiters = std::mem::take(&mut self.waiters);
        waiters.retain_mut(|(ticket, awaited)| {
            let Some(slot) = self.entries.find(*ticket) else { return false };
            let entry = &self.entries.slots[slot];
            let is_patient = self.is_recent(entry.since_s) && self.allows_reuse(manager);
            let is_running = |slot: usize| self.entries.slots[slot].stage == Stage::Running;
            if is_patient && self.entries.find(*awaited).is_some_and(is_running) {
                return true;
            }
            // Both zombies have moved since it asked, so the rules are tried afresh.
            let question = entry.question;
            let reply = match self.search(manager, &question, entry.topic) {
                Matches { answer: Some(answer), .. } => {
                    self.entries.close(slot);
                    self.reuse(answer, &question, *ticket)
                }
                Matches { running: Some(running), .. } if is_patient => {
                    *awaited = self.entries.slots[running].ticket;
                    return true;
                }
                _ => self.run(manager, slot),
            };
            self.replies.push_back((self.entries.slots[slot].life, reply));
            false
        });
        self.waiters = waiters;
    }

    fn allows_reuse(&self, manager: &Manager) -> bool {
        let settings = &self.settings;
        settings.enabled && (!settings.only_in_hordes || manager.zombie_count() >= settings.min_zombies as usize)
    }

    fn is_recent(&self, since_s: f64) -> bool {
        self.now_s - since_s < f64::from(self.settings.max_wait_s)
    }

    pub(super) fn range_cm(&self, sharing: Sharing) -> f64 {
        let settings = &self.settings;
        f64::from(if sharing.contains(Sharing::WIDE) { settings.wide_range_cm } else { settings.narrow_range_cm })
    }

    #[inline]
    fn search(&self, manager: &Manager, question: &Question, topic: Topic) -> Matches {
        let (Some(topic), Some(asker_cm), true) =
            (topic.shared, manager.position_cm(question.asker), self.allows_reuse(manager))
        else {
            return Matches::default();
        };
        let (mut answer, mut running) = ((f64::INFINITY, usize::MAX), (f64::INFINITY, usize::MAX));
        let (asker_cm, range_cm, entries) =
            (DVec3::from(asker_cm), self.range_cm(question.sharing), &self.entries.slots);
        self.index.visit_near(topic, question.asker, asker_cm, range_cm, |slot, is_answered, holder_cm| {
            let is_worth_a_wait = || entries[slot].stage == Stage::Running && self.is_recent(entries[slot].since_s);
            if (is_answered || is_worth_a_wait())
                && (!question.sharing.contains(Sharing::SIMILAR_APPROACH)
                    || self.follows(asker_cm, holder_cm, question.target_position_cm.into()))
            {
                let nearest = if is_answered { &mut answer } else { &mut running };
                let candidate = (asker_cm.distance_squared(holder_cm), slot);
                // Of two equally near, the one that asked first wins.
                if candidate.0 == nearest.0 && entries[slot].ticket < entries[nearest.1].ticket {
                    *nearest = candidate;
                }
                *nearest = select_unpredictable(candidate.0 < nearest.0, candidate, *nearest);
            }
        });
        let found = |(distance_squared, slot): (f64, usize)| distance_squared.is_finite().then_some(slot);
        Matches { answer: found(answer), running: found(running) }
    }

    /// Whether the asker comes at the target behind the holder. A holder on the target has no direction to share.
    fn follows(&self, asker_cm: DVec3, holder_cm: DVec3, target_cm: DVec3) -> bool {
        let (asker, holder) = (target_cm - asker_cm, target_cm - holder_cm);
        let (asker_squared, holder_squared) = (asker.length_squared(), holder.length_squared());
        asker_squared > holder_squared
            && holder_squared > 0.0
            && asker.dot(holder) >= self.least_approach_cosine * (asker_squared * holder_squared).sqrt()
    }

    fn reuse(&mut self, answer: usize, question: &Question, ticket: Ticket) -> Reply {
        self.counters(question.template_id).hits += 1;
        let entry = &mut self.entries.slots[answer];
        Reply {
            asker: question.asker,
            ticket,
            holder: entry.life.zombie,
            item: entry.hand_out(),
            verdict: Verdict::REUSE,
        }
    }

    fn run(&mut self, manager: &Manager, slot: usize) -> Reply {
        let entry = &mut self.entries.slots[slot];
        (entry.stage, entry.since_s) = (Stage::Running, self.now_s);
        let (Question { asker, template_id, sharing, .. }, ticket) = (entry.question, entry.ticket);
        if let (Some(topic), Some(position_cm)) = (entry.topic.shared, manager.position_cm(asker)) {
            self.index.insert(slot, asker, topic, position_cm, self.range_cm(sharing));
        }
        self.counters(template_id).misses += 1;
        Reply { asker, ticket, holder: Handle::NULL, item: AnswerItem::default(), verdict: Verdict::RUN }
    }

    pub(super) fn counters(&mut self, template_id: u64) -> &mut QueryStats {
        self.counters.entry(template_id).or_insert(QueryStats { template_id, ..QueryStats::default() })
    }
}
