//! What the cache takes and gives. These cross the C boundary as they are, so they never grow.

use crate::Handle;
use crate::error::{Error, require};
use crate::records::{bit_set, check_position};

/// When a query may use another zombie's answer, as bits.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Sharing(pub u32);

impl Sharing {
    /// From a zombie within the narrow range, whatever its targets.
    pub const NARROW: Sharing = Sharing(0);
    /// The range is the wide one.
    pub const WIDE: Sharing = Sharing(1);
    /// Both must have the same main target, and not a null one.
    pub const SAME_MAIN_TARGET: Sharing = Sharing(2);
    /// Both must have the same alternate target, and not a null one.
    pub const SAME_ALTERNATE_TARGET: Sharing = Sharing(4);
    /// Both must close on the same main target from a like direction, with the asker the farther from it.
    pub const SIMILAR_APPROACH: Sharing = Sharing(8);
}

bit_set!(Sharing);

/// A zombie's question.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Question {
    /// A zombie of the manager.
    pub asker: Handle,
    /// The query's template, numbered by the host. The counters are kept under this.
    pub template_id: u64,
    /// The query's run mode, numbered by the host.
    pub run_mode: u32,
    /// When an answer may be reused. Questions that differ in this share nothing.
    pub sharing: Sharing,
    /// The asker's main target, or null.
    pub main_target: Handle,
    /// The asker's alternate target, or null.
    pub alternate_target: Handle,
    /// Where the main target is. A similar approach needs it. In any question, it tells the cache if the target moved.
    pub target_position_cm: [f64; 3],
}

impl Question {
    pub(super) fn targets(&self) -> [Handle; 2] {
        [self.main_target, self.alternate_target]
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let known =
            Sharing::WIDE | Sharing::SAME_MAIN_TARGET | Sharing::SAME_ALTERNATE_TARGET | Sharing::SIMILAR_APPROACH;
        require(known.contains(self.sharing), "sharing", self.sharing.0, "made of the known rules")?;
        if self.sharing.contains(Sharing::SIMILAR_APPROACH) { check_position(self.target_position_cm) } else { Ok(()) }
    }
}

/// One resolved parameter of a query. Their order does not matter.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct QueryParameter {
    /// Its name, numbered by the host.
    pub name_id: u64,
    /// Its value. A double holds any of the engine's floats, integers and switches exactly.
    pub value: f64,
}

/// One item of an answer.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AnswerItem {
    /// The actor that it names, or null for a location.
    pub actor: Handle,
    /// The location, or where the actor was.
    pub position_cm: [f64; 3],
}

/// Which of the items that a query accepted are handed out. The numbers are those of Unreal's `EEnvQueryRunMode`.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Selection(pub u32);

impl Selection {
    /// The best alone.
    pub const BEST: Selection = Selection(0);
    /// Those within 5 % of the best score, in random order.
    pub const RANDOM_BEST_5_PERCENT: Selection = Selection(1);
    /// Those within 25 % of the best score, in random order.
    pub const RANDOM_BEST_25_PERCENT: Selection = Selection(2);
    /// Those that reach `cache.all_matching_score_share` of the best score, best first.
    pub const ALL_MATCHING: Selection = Selection(3);
}

/// Where an actor is that questions target or answers name.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActorReport {
    /// The actor. The manager need not know it.
    pub actor: Handle,
    /// Where it is.
    pub position_cm: [f64; 3],
    /// Not 0 for one that may move at any moment, such as a player. Any other counts as moving once it has moved.
    pub can_move: u32,
}

impl ActorReport {
    pub(super) fn check(&self) -> Result<(), Error> {
        require(self.actor != Handle::NULL, "actor", self.actor.0, "a handle that is not null")?;
        check_position(self.position_cm)
    }
}

/// Names one question while it runs or waits. It is never 0.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ticket(pub u64);

/// What an asker should do.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Verdict(pub u32);

impl Verdict {
    /// Run the query, and then finish or cancel the ticket.
    pub const RUN: Verdict = Verdict(0);
    /// Use the item. The ticket is closed.
    pub const REUSE: Verdict = Verdict(1);
    /// Wait for a later reply with the same ticket, which says to run or to reuse.
    pub const WAIT: Verdict = Verdict(2);
}

/// The cache's reply to a question.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Reply {
    /// The zombie that asked.
    pub asker: Handle,
    /// The question.
    pub ticket: Ticket,
    /// The zombie whose answer is reused or awaited, or null.
    pub holder: Handle,
    /// The item to reuse.
    pub item: AnswerItem,
    /// What to do.
    pub verdict: Verdict,
}

/// The counters of one template.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct QueryStats {
    /// The template.
    pub template_id: u64,
    /// Questions that reused an answer, at once or after waiting.
    pub hits: u64,
    /// Questions that were told to run, at once or after waiting.
    pub misses: u64,
    /// Questions that waited first.
    pub waits: u64,
    /// Queries that finished, with or without items.
    pub finished: u64,
    /// Their mean time from being told to run to finishing, by the cache's clock.
    pub mean_query_s: f64,
}

/// What the cache holds.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CacheStats {
    /// Answers.
    pub answers: u32,
    /// Queries that are running.
    pub running: u32,
    /// Questions that wait for one of them.
    pub waiting: u32,
    /// Replies not yet taken.
    pub waiting_replies: u32,
    /// Templates that have counters.
    pub templates: u32,
}
