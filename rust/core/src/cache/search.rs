//! Finds the nearest zombie whose answer, or running query, suits a question.

use glam::DVec3;

use super::actors::KnownActors;
use super::grid::OriginGrid;
use super::inquiries::Inquiries;
use super::inquiry::Stage;
use super::records::{Question, Sharing};
use super::rules::Rules;
use super::topic::Topic;
use crate::manager::Manager;

/// A slot that suits a question. Any answer is better than a query that still runs.
#[derive(Clone, Copy)]
pub(super) enum Match {
    Answer(usize),
    Running(usize),
}

/// All that a search reads.
pub(super) struct Search<'a> {
    pub(super) manager: &'a Manager,
    pub(super) rules: &'a Rules,
    pub(super) inquiries: &'a Inquiries,
    pub(super) grid: &'a OriginGrid,
    pub(super) actors: &'a KnownActors,
    pub(super) now_s: f64,
}

impl Search<'_> {
    #[inline]
    pub(super) fn find(&self, question: &Question, topic: Topic) -> Option<Match> {
        let Self { manager, rules, inquiries, .. } = *self;
        let key = topic.sharing_key().filter(|_| rules.allows_reuse(manager.zombie_count()))?;
        let (asker_cm, range_cm) =
            (DVec3::from(manager.position_cm(question.asker)?), rules.range_cm(question.sharing));
        // Each is a squared distance and a slot.
        let (mut answer, mut running) = (None::<(f64, usize)>, None);
        self.grid.visit_near(key, question.asker, asker_cm, range_cm, |slot, holder| {
            let Some(holder_cm) = manager.position_cm(holder).map(DVec3::from) else { return };
            let squared = asker_cm.distance_squared(holder_cm);
            // Of two equally near, the one that asked first wins.
            let beats = |best: Option<(f64, usize)>| {
                best.is_none_or(|(best_squared, best)| {
                    squared < best_squared
                        || squared == best_squared && inquiries[slot].ticket() < inquiries[best].ticket()
                })
            };
            if squared >= range_cm * range_cm || !beats(answer) || !self.suits(question, asker_cm, slot, holder_cm) {
                return;
            }
            let inquiry = &inquiries[slot];
            if inquiry.stage() == Stage::Answered {
                answer = Some((squared, slot));
            } else if rules.allows_wait(self.now_s - inquiry.since_s()) && beats(running) {
                running = Some((squared, slot));
            }
        });
        answer.map(|(_, slot)| Match::Answer(slot)).or(running.map(|(_, slot)| Match::Running(slot)))
    }

    /// The rules that concern targets.
    #[inline]
    fn suits(&self, question: &Question, asker_cm: DVec3, slot: usize, holder_cm: DVec3) -> bool {
        let position_of = |target| self.actors.position_cm(self.manager, target);
        (!question.sharing.contains(Sharing::SIMILAR_APPROACH)
            || self.rules.is_similar_approach(asker_cm, holder_cm, question.target_position_cm.into()))
            && !self.inquiries[slot].has_target_moved(self.rules.range_cm(question.sharing), position_of)
    }
}
