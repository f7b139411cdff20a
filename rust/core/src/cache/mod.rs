//! The query cache: zombies in a wave ask nearly the same questions, so one may use a neighbour's answer.
//!
//! Every call that takes a manager must be given the same one.

mod entries;
mod index;
mod lookup;
mod records;
mod topic;
mod upkeep;

use std::collections::{BTreeMap, VecDeque};

use entries::{Entries, Entry, Stage};
use index::Index;
pub use records::{AnswerItem, CacheStats, QueryParameter, QueryStats, Question, Reply, Sharing, Ticket, Verdict};

use crate::Settings;
use crate::manager::{Life, Manager, Revision};
use crate::settings::CacheSettings;

/// Shares the answers to queries among the zombies of one manager.
#[derive(Clone, Debug)]
pub struct QueryCache {
    settings: CacheSettings,
    least_approach_cosine: f64,
    now_s: f64,
    entries: Entries,
    /// The entries that run or have an answer, if they can be shared.
    index: Index,
    /// The manager's state when the cache last looked.
    seen: Revision,
    /// No answer was stored before this: of those that name only actors, and of the rest.
    oldest_answers_s: [f64; 2],
    /// Each waiter and the query that it waits for, oldest first.
    waiters: Vec<(Ticket, Ticket)>,
    replies: VecDeque<(Life, Reply)>,
    counters: BTreeMap<u64, QueryStats>,
}

impl QueryCache {
    /// The most answers and unfinished questions of one zombie. Only a host that never closes its tickets gets here.
    pub const MAX_QUESTIONS_PER_ZOMBIE: usize = 128;

    /// Makes an empty cache.
    pub fn new(settings: &Settings) -> Self {
        let mut cache = Self {
            settings: settings.cache,
            least_approach_cosine: 1.0,
            now_s: 0.0,
            entries: Entries::default(),
            index: Index::default(),
            seen: Revision::default(),
            oldest_answers_s: [f64::INFINITY; 2],
            waiters: Vec::new(),
            replies: VecDeque::new(),
            counters: BTreeMap::new(),
        };
        cache.apply_settings(settings);
        cache
    }

    /// Takes new settings. Switching the cache off drops its answers, and the next update tells its waiters to run.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.settings = settings.cache;
        // A hair wider, so that rounding cannot turn away an approach at exactly the limit.
        self.least_approach_cosine = libm::cos(f64::from(self.settings.max_approach_degrees).to_radians()) - 1e-12;
        if !self.settings.enabled {
            self.close_where(|entry| entry.stage == Stage::Answered);
        }
        for (slot, entry) in self.entries.slots.iter().enumerate() {
            self.index.set_range(slot, self.range_cm(entry.question.sharing));
        }
    }

    /// Writes the replies to questions that waited, oldest first, and returns how many. Those that do not fit stay
    /// pending. `finish`, `cancel` and `update` make replies, so call this after each.
    pub fn take_replies(&mut self, manager: &Manager, replies: &mut [Reply]) -> usize {
        self.drop_the_dead(manager);
        let count = replies.len().min(self.replies.len());
        replies.iter_mut().zip(self.replies.drain(..count)).for_each(|(place, (_, reply))| *place = reply);
        count
    }

    /// The counters of each template, in the order of their numbers.
    pub fn query_stats(&self) -> impl ExactSizeIterator<Item = QueryStats> {
        self.counters.values().copied()
    }

    /// Forgets every template's counters.
    pub fn reset_query_stats(&mut self) {
        self.counters.clear();
    }

    /// What the cache held after the last update or question. This visits every entry.
    pub fn stats(&self) -> CacheStats {
        let count = |counts: fn(&Entry) -> bool| self.entries.slots.iter().filter(|entry| counts(entry)).count() as u32;
        CacheStats {
            answers: count(|entry| entry.stage == Stage::Answered),
            running: count(Entry::is_running),
            waiting: count(|entry| entry.stage == Stage::Waiting),
            waiting_replies: self.replies.len() as u32,
            templates: self.counters.len() as u32,
        }
    }
}
