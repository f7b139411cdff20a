//! What the cache knows of the actors that questions target and answers name: where they are, and whether they move.
//!
//! It learns from all that the host tells it anyway, so that a host which reports no actor still gets fresh answers.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::records::{AnswerItem, Question, Sharing, Ticket};
use super::rules::ItemKind;
use crate::Handle;
use crate::manager::{Manager, Target};
use crate::records::check_position;

/// An actor seen farther than this from where it was first seen is one that moves.
const STATIONARY_WITHIN_CM: f64 = 1.0;

#[derive(Clone, Debug, Default)]
struct KnownActor {
    first_position_cm: Option<DVec3>,
    latest_position_cm: Option<DVec3>,
    /// Its position in the manager's list of wave targets, which a host may leave unchanged for long.
    listed_position_cm: Option<DVec3>,
    moves: bool,
    /// Whether the host or the manager has given its position, apart from any question.
    is_reported: bool,
    /// Whether it has come up since the last sweep.
    is_in_use: bool,
    /// The answers that name it. Some may have gone since.
    answers: Vec<Ticket>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct KnownActors {
    by_handle: FxHashMap<Handle, KnownActor>,
    /// Answers that name an actor which has since turned out to move.
    answers_to_shorten: Vec<Ticket>,
}

impl KnownActors {
    pub(super) fn note_report(&mut self, actor: Handle, position_cm: DVec3, can_move: bool) {
        let known = self.note_sighting(actor, position_cm, can_move);
        (known.latest_position_cm, known.is_reported) = (Some(position_cm), true);
    }

    /// Notes a player or follower that the manager was given as a target for waves.
    pub(super) fn note_wave_target(&mut self, target: &Target) {
        let position_cm = DVec3::from(target.position_cm);
        if self.record(target.actor).listed_position_cm.replace(position_cm) != Some(position_cm) {
            self.note_report(target.actor, position_cm, true);
        }
    }

    /// Notes where a question says that its main target is. Only one with `SIMILAR_APPROACH` has to say, so in other
    /// questions a bad position is ignored, and zeros are believed only for want of a report.
    pub(super) fn note_main_target(&mut self, question: &Question) {
        if question.main_target == Handle::NULL || check_position(question.target_position_cm).is_err() {
            return;
        }
        let position_cm = DVec3::from(question.target_position_cm);
        if position_cm != DVec3::ZERO || question.sharing.contains(Sharing::SIMILAR_APPROACH) {
            self.note_sighting(question.main_target, position_cm, false).latest_position_cm = Some(position_cm);
        } else if let known @ KnownActor { is_reported: false, .. } = self.record(question.main_target) {
            known.latest_position_cm = Some(position_cm);
        }
    }

    /// Notes that an answer names an actor. The item's position may be as old as its query, so it only tells whether
    /// the actor moves. `is_held` says whether an earlier answer still exists.
    pub(super) fn note_item(
        &mut self,
        item: &AnswerItem,
        can_move: bool,
        answer: Ticket,
        is_held: impl Fn(Ticket) -> bool,
    ) {
        let answers = &mut self.note_sighting(item.actor, item.position_cm.into(), can_move).answers;
        // Pruning only a full list, and leaving half of it free, costs a constant for each answer added.
        if answers.len() == answers.capacity() {
            answers.retain(|&earlier| is_held(earlier));
            answers.reserve(answers.len());
        }
        answers.push(answer);
    }

    pub(super) fn position_cm(&self, manager: &Manager, actor: Handle) -> Option<DVec3> {
        if actor == Handle::NULL {
            return None;
        }
        manager.position_cm(actor).map(DVec3::from).or_else(|| self.by_handle.get(&actor)?.latest_position_cm)
    }

    /// An actor is taken to be stationary until something shows otherwise.
    pub(super) fn kind_of(&self, item: &AnswerItem) -> ItemKind {
        if item.actor == Handle::NULL {
            ItemKind::Location
        } else if self.by_handle.get(&item.actor).is_some_and(|known| known.moves) {
            ItemKind::MovingActor
        } else {
            ItemKind::StationaryActor
        }
    }

    pub(super) fn pop_answer_to_shorten(&mut self) -> Option<Ticket> {
        self.answers_to_shorten.pop()
    }

    /// Takes the list of the answers that name an actor. Its position stays, as it may be another answer's target.
    pub(super) fn take_answers(&mut self, actor: Handle) -> Vec<Ticket> {
        self.by_handle.get_mut(&actor).map(|known| std::mem::take(&mut known.answers)).unwrap_or_default()
    }

    /// Drops each actor that is none of `targets`, is in no answer, and has not come up since the last sweep.
    pub(super) fn sweep(&mut self, targets: impl Iterator<Item = Handle>, is_held: impl Fn(Ticket) -> bool) {
        for target in targets {
            if let Some(known) = self.by_handle.get_mut(&target) {
                known.is_in_use = true;
            }
        }
        self.by_handle.retain(|_, known| {
            std::mem::take(&mut known.is_in_use) || known.answers.iter().any(|&answer| is_held(answer))
        });
    }

    fn record(&mut self, actor: Handle) -> &mut KnownActor {
        let known = self.by_handle.entry(actor).or_default();
        known.is_in_use = true;
        known
    }

    fn note_sighting(&mut self, actor: Handle, position_cm: DVec3, can_move: bool) -> &mut KnownActor {
        let known = self.by_handle.entry(actor).or_default();
        known.is_in_use = true;
        let has_moved = known.first_position_cm.get_or_insert(position_cm).distance(position_cm) > STATIONARY_WITHIN_CM;
        if !known.moves && (can_move || has_moved) {
            known.moves = true;
            self.answers_to_shorten.extend(&known.answers);
        }
        known
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_follows_the_answers_that_exist_and_not_those_that_ever_did() {
        let mut actors = KnownActors::default();
        let [named, targeted, passing] = [1, 2, 3].map(Handle);
        for number in 1..=10_000 {
            let item = AnswerItem { actor: named, position_cm: [0.0; 3] };
            actors.note_item(&item, false, Ticket(number), |answer| answer.0 + 10 > number);
        }
        assert!(actors.by_handle[&named].answers.capacity() <= 40);

        [targeted, passing].into_iter().for_each(|actor| actors.note_report(actor, DVec3::ONE, true));
        for kept in [[true; 3], [true, true, false]] {
            actors.sweep([targeted].into_iter(), |answer| answer == Ticket(10_000));
            assert_eq!([named, targeted, passing].map(|actor| actors.by_handle.contains_key(&actor)), kept);
        }
    }
}
