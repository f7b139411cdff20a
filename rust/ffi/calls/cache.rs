//! The query cache's calls.

use zopt_core::cache::{self, AnswerItem, CacheStats, QueryParameter, QueryStats, Question, Reply, Ticket};
use zopt_core::{Error, Handle, Settings};

use super::manager::Manager;
use crate::object::Object;
use crate::status::Refusal;

/// Shares the answers to queries among the zombies of one manager.
pub struct QueryCache {
    core: cache::QueryCache,
    manager: Object<Manager>,
}

impl QueryCache {
    /// Makes an empty cache. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(manager: &Object<Manager>, settings: &str) -> Result<Self, Error> {
        Ok(Self { core: cache::QueryCache::new(&Settings::from_toml(settings)?), manager: manager.clone() })
    }

    /// Replaces all settings, whole or not at all.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Advances the clock by the game's time since the last update, and drops what has aged or lost its zombie. Call
    /// it once a frame, after the manager's moves.
    pub(crate) fn update(&mut self, elapsed_s: f64) -> Result<(), Refusal> {
        self.manager.read(|manager| self.core.update(&manager.core, elapsed_s))
    }

    /// Gives whether the asker reuses an answer, waits for one or runs its query.
    pub(crate) fn ask(&mut self, question: &Question, parameters: &[QueryParameter]) -> Result<Reply, Refusal> {
        self.manager.read(|manager| self.core.ask(&manager.core, question, parameters))
    }

    /// Ends a running query with its items, best first, of which the asker takes the first. No items means that it
    /// failed. A ticket that has closed, as when its asker died, is ignored.
    pub(crate) fn finish(&mut self, ticket: Ticket, items: &[AnswerItem]) -> Result<(), Refusal> {
        self.manager.read(|manager| self.core.finish(&manager.core, ticket, items))
    }

    /// Gives up a question that runs or waits. One of its waiters runs in its place.
    pub(crate) fn cancel(&mut self, ticket: Ticket) -> Result<(), Refusal> {
        self.manager.read(|manager| self.core.cancel(&manager.core, ticket))
    }

    /// Writes the replies to questions that waited, and gives how many. Those that do not fit stay pending. Call it
    /// after each finish, cancel and update.
    pub(crate) fn take_replies(&mut self, replies: &mut [Reply]) -> Result<usize, Refusal> {
        self.manager.read(|manager| Ok(self.core.take_replies(&manager.core, replies)))
    }

    /// Takes an actor that is gone, or no longer attackable, out of every answer.
    pub(crate) fn forget_actor(&mut self, actor: Handle) {
        self.core.forget_actor(actor);
    }

    /// Drops each answer that has its holder or any item within a sphere, as where a wall was built.
    pub(crate) fn clear_area(&mut self, x_cm: f64, y_cm: f64, z_cm: f64, radius_cm: f64) -> Result<(), Refusal> {
        self.manager.read(|manager| self.core.clear_area(&manager.core, [x_cm, y_cm, z_cm], radius_cm))
    }

    /// Writes the counters of as many templates as fit, and gives how many it wrote.
    pub(crate) fn query_stats(&self, templates: &mut [QueryStats]) -> usize {
        templates.iter_mut().zip(self.core.query_stats()).map(|(place, stats)| *place = stats).count()
    }

    /// Forgets every template's counters.
    pub(crate) fn reset_query_stats(&mut self) {
        self.core.reset_query_stats();
    }

    /// Gives what the cache holds. This visits every entry.
    pub(crate) fn stats(&self) -> CacheStats {
        self.core.stats()
    }
}
