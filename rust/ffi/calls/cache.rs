//! The query cache's calls.

use zopt_core::cache::{
    self, ActorReport, AnswerItem, CacheStats, QueryParameter, QueryStats, Question, Reply, Selection, Ticket,
};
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

    /// Takes the positions of actors that questions target or answers name, and whether they can move. Call it before
    /// `update`. Without it, the cache knows only what questions, answers and the manager show.
    pub(crate) fn report_actors(&mut self, reports: &[ActorReport]) -> Result<(), Error> {
        self.core.report_actors(reports)
    }

    /// Gives whether the asker reuses an answer, waits for one or runs its query.
    pub(crate) fn ask(&mut self, question: &Question, parameters: &[QueryParameter]) -> Result<Reply, Refusal> {
        self.manager.read(|manager| self.core.ask(&manager.core, question, parameters))
    }

    /// Chooses the items to pass to `finish`, from the scores of all that a query accepted. Writes their indices, in
    /// order, and gives how many. The same `seed` gives the same random order.
    pub(crate) fn select_items(
        &mut self,
        selection: Selection,
        scores: &[f32],
        seed: u64,
        indices: &mut [u32],
    ) -> Result<usize, Error> {
        self.core.select_items(selection, scores, seed, indices)
    }

    /// Ends a running query with the items to hand out in turn, of which the asker takes the first. No items means that
    /// it failed. A ticket that has closed, as when its asker died, is ignored.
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

    /// Drops each answer whose holder is or asked within a sphere, or that has an item there, as where a wall was built.
    pub(crate) fn clear_area(&mut self, x_cm: f64, y_cm: f64, z_cm: f64, radius_cm: f64) -> Result<(), Refusal> {
        self.manager.read(|manager| self.core.clear_area(&manager.core, [x_cm, y_cm, z_cm], radius_cm))
    }

    /// Writes the counters of as many templates as fit, and gives how many it wrote.
    pub(crate) fn query_stats(&self, templates: &mut [QueryStats]) -> usize {
        templates.iter_mut().zip(self.core.query_stats()).map(|(output, stats)| *output = stats).count()
    }

    /// Forgets every template's counters.
    pub(crate) fn reset_query_stats(&mut self) {
        self.core.reset_query_stats();
    }

    /// Gives what the cache holds. This visits every answer and question.
    pub(crate) fn stats(&self) -> CacheStats {
        self.core.stats()
    }
}
