//! One question, through its life: it may wait, then runs, and is then kept as an answer.

use glam::DVec3;
use smallvec::SmallVec;

use super::records::{AnswerItem, Question, Ticket};
use super::topic::Topic;
use crate::Handle;
use crate::manager::Life;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Stage {
    #[default]
    Closed,
    Waiting,
    Running,
    /// Running, but its area was cleared meanwhile, so its answer will not be kept.
    Outdated,
    Answered,
}

/// Where the asker and its targets were when a query began to run.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Origin {
    pub(super) asker_cm: DVec3,
    /// The main target's and the alternate's, if known.
    pub(super) targets_cm: [Option<DVec3>; 2],
}

/// The fields that every hit reads come first, to share a cache line.
#[repr(C, align(64))]
#[derive(Clone, Debug, Default)]
pub(super) struct Inquiry {
    stage: Stage,
    has_target: bool,
    next_item: u32,
    /// Most queries ask for one. A longer list keeps its memory from one use of the slot to the next.
    items: SmallVec<[AnswerItem; 1]>,
    ticket: Ticket,
    life: Life,
    /// When it reached its stage.
    since_s: f64,
    origin: Origin,
    question: Question,
    topic: Topic,
}

impl Inquiry {
    pub(super) fn open(&mut self, ticket: Ticket, life: Life, question: &Question, topic: Topic, now_s: f64) {
        (self.stage, self.since_s) = (Stage::Waiting, now_s);
        (self.ticket, self.life, self.question, self.topic) = (ticket, life, *question, topic);
    }

    pub(super) fn run(&mut self, origin: Origin, now_s: f64) {
        (self.stage, self.since_s, self.origin) = (Stage::Running, now_s, origin);
        self.has_target = origin.targets_cm.iter().any(Option::is_some);
    }

    pub(super) fn outdate(&mut self) {
        self.stage = Stage::Outdated;
    }

    pub(super) fn answer(&mut self, items: &[AnswerItem], now_s: f64) {
        self.items.extend_from_slice(items);
        // The asker has taken the first.
        (self.stage, self.since_s, self.next_item) = (Stage::Answered, now_s, 1);
    }

    pub(super) fn close(&mut self) {
        self.stage = Stage::Closed;
        self.items.clear();
    }

    /// Gives an answer's items in turn.
    pub(super) fn hand_out(&mut self) -> AnswerItem {
        let turn = if self.next_item < self.items.len() as u32 { self.next_item } else { 0 };
        self.next_item = turn + 1;
        self.items[turn as usize]
    }

    pub(super) fn remove_item(&mut self, actor: Handle) {
        self.items.retain(|item| item.actor != actor);
    }

    /// Whether either target is now `range_cm` or more from where it was when the query began.
    #[inline]
    pub(super) fn has_target_moved(&self, range_cm: f64, position_of: impl Fn(Handle) -> Option<DVec3>) -> bool {
        let has_moved = |(target, then_cm): (Handle, Option<DVec3>)| {
            let ends_cm = then_cm.zip(position_of(target));
            ends_cm.is_some_and(|(then_cm, now_cm)| then_cm.distance_squared(now_cm) >= range_cm * range_cm)
        };
        self.has_target && self.question.targets().into_iter().zip(self.origin.targets_cm).any(has_moved)
    }

    pub(super) fn is_running(&self) -> bool {
        matches!(self.stage, Stage::Running | Stage::Outdated)
    }

    pub(super) fn stage(&self) -> Stage {
        self.stage
    }

    pub(super) fn since_s(&self) -> f64 {
        self.since_s
    }

    pub(super) fn items(&self) -> &[AnswerItem] {
        &self.items
    }

    pub(super) fn ticket(&self) -> Ticket {
        self.ticket
    }

    pub(super) fn life(&self) -> Life {
        self.life
    }

    pub(super) fn asked_from_cm(&self) -> DVec3 {
        self.origin.asker_cm
    }

    pub(super) fn question(&self) -> &Question {
        &self.question
    }

    pub(super) fn topic(&self) -> Topic {
        self.topic
    }
}
