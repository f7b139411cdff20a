//! The state of a row, and every way in which it can change.
//!
//! It is one word, since the kernels load it once for all their tests. Each flag has one owner, which changes it by the
//! transitions under that owner's heading. Anyone may read any flag.

use fearless_simd::{Simd, mask32x8, prelude::*, u32x8};

use self::flag::*;
use crate::lanes::{LANES, bit_where, has_all};
use crate::replication::cadence::Sends;
use crate::replication::connection::budget::SendKind;
use crate::replication::records::SendFlags;

/// The lowest four line up with [`SendFlags`].
pub(crate) mod flag {
    // The description: what follows from the actor and the connection's filter, whatever has been sent.

    pub(crate) const DORMANT: u32 = 1 << 1;
    pub(crate) const TEAR_OFF: u32 = 1 << 2;
    pub(crate) const ZOMBIE: u32 = 1 << 3;
    /// The row is in use. A blank one keeps its handle, and so its position, until the table is compacted.
    pub(crate) const LIVE: u32 = 1 << 4;
    /// The connection's controller, pawn or view target.
    pub(crate) const FOCUS: u32 = 1 << 9;
    /// So far from the viewers that differences of wrapped positions cannot be trusted.
    pub(crate) const FAR: u32 = 1 << 10;
    pub(crate) const PAUSED: u32 = 1 << 12;
    pub(crate) const PARENT: u32 = 1 << 13;
    /// Relevant through its parent.
    pub(crate) const FOLLOWER: u32 = 1 << 14;
    /// A follower that is sent with its parent.
    pub(crate) const DEPENDENT: u32 = 1 << 15;
    /// A zombie whose movement is sent when the client's dead reckoning goes wrong, from its next send on.
    pub(crate) const ADAPTIVE: u32 = 1 << 18;
    /// The game does not signal its changes, so it needs a minimum rate.
    pub(crate) const UNMARKED: u32 = 1 << 21;
    /// Its movement goes by the stream.
    pub(crate) const STREAMED: u32 = 1 << 24;
    /// So do its enter and its leave, whether or not it has an actor.
    pub(crate) const RECORD: u32 = 1 << 29;
    /// A record that has no actor on the server.
    pub(crate) const ACTORLESS: u32 = 1 << 30;

    // Owned by interest management.

    /// The client has it: the actor or, for a record, at least its place on the stream.
    pub(crate) const HELD: u32 = 1;
    /// Held, though no longer relevant.
    pub(crate) const LINGERING: u32 = 1 << 11;
    /// A held record whose actor has yet to enter.
    pub(crate) const UNSPAWNED: u32 = 1 << 31;

    // Owned by the schedule.

    /// Due, and stays so until it is sent.
    pub(crate) const PENDING: u32 = 1 << 5;
    /// A long frame held two of its periods, so it is due in the next frame as well.
    pub(crate) const OWED: u32 = 1 << 6;
    /// Its cadence makes it due. A new description sets this, and it is cleared when dead reckoning takes over.
    pub(crate) const CLOCKED: u32 = 1 << 7;
    pub(crate) const FORCED: u32 = 1 << 8;
    /// The game has signalled a change that has not been sent yet.
    pub(crate) const SIGNALLED: u32 = 1 << 28;
    /// Its cadence is converging on that of the other connections, since a change of rate.
    pub(crate) const OUT_OF_STEP: u32 = 1 << 16;
    /// A member of a family that is already in the list being written.
    pub(crate) const LISTED: u32 = 1 << 17;
    /// Its next send carries a change, and is to be repeated in case it is lost.
    pub(crate) const MARKED: u32 = 1 << 22;
    /// A change has been sent, and its repeat is still to come.
    pub(crate) const REPEATING: u32 = 1 << 23;
    /// A second repeat is to follow the first.
    pub(crate) const REPEATING_TWICE: u32 = 1 << 27;

    // Owned by the prediction.

    /// The server knows what the client extrapolates it from.
    pub(crate) const PREDICTED: u32 = 1 << 19;
    /// It was last sent among a crowd of others: on entering, in a hitch, or late. So its next refresh is staggered.
    pub(crate) const FRESH: u32 = 1 << 20;

    // Owned by the stream.

    /// Its last update did not arrive.
    pub(crate) const LOST: u32 = 1 << 25;
    /// Its last update is to be followed by a redundant one, in case it is lost.
    pub(crate) const REDUNDANT: u32 = 1 << 26;
}

const DESCRIPTION_FLAGS: u32 = DORMANT
    | TEAR_OFF
    | ZOMBIE
    | LIVE
    | FOCUS
    | FAR
    | PAUSED
    | PARENT
    | FOLLOWER
    | DEPENDENT
    | ADAPTIVE
    | UNMARKED
    | STREAMED
    | RECORD
    | ACTORLESS;
const INTEREST_FLAGS: u32 = HELD | LINGERING | UNSPAWNED;
const SCHEDULE_FLAGS: u32 = DUE_FLAGS | REPEAT_FLAGS | CLOCKED | OUT_OF_STEP | LISTED;
const PREDICTION_FLAGS: u32 = PREDICTED | FRESH;
const STREAM_FLAGS: u32 = LOST | REDUNDANT;

const DUE_FLAGS: u32 = PENDING | OWED | FORCED | SIGNALLED;
const REPEAT_FLAGS: u32 = MARKED | REPEATING | REPEATING_TWICE;
/// A cadence counts only while both are set.
const TICKING: u32 = HELD | CLOCKED;

const _: () = {
    // A sum equals a union only if no flag is in two masks.
    let sum = DESCRIPTION_FLAGS + INTEREST_FLAGS + SCHEDULE_FLAGS + PREDICTION_FLAGS + STREAM_FLAGS;
    assert!(sum == DESCRIPTION_FLAGS | INTEREST_FLAGS | SCHEDULE_FLAGS | PREDICTION_FLAGS | STREAM_FLAGS);
    assert!(sum == u32::MAX, "a flag has no owner");
    assert!(HELD == SendFlags::ENTER.0 && DORMANT == SendFlags::DORMANT.0);
    assert!(TEAR_OFF == SendFlags::TEAR_OFF.0 && ZOMBIE == SendFlags::ZOMBIE.0);
};

/// `flags` if the condition holds, and none if not.
#[inline(always)]
pub(crate) fn flag_if(condition: bool, flags: u32) -> u32 {
    if condition { flags } else { 0 }
}

/// The default is that of a blank row.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct RowState(u32);

impl RowState {
    /// Whether any of `flags` is set.
    #[inline(always)]
    pub(crate) fn has(self, flags: u32) -> bool {
        self.0 & flags != 0
    }

    /// Whether all of `set` are set, and none of `clear`.
    #[inline(always)]
    pub(crate) fn matches(self, set: u32, clear: u32) -> bool {
        self.0 & (set | clear) == set
    }

    /// Whether the client has the actor itself.
    #[inline(always)]
    pub(crate) fn is_spawned(self) -> bool {
        self.matches(HELD, ACTORLESS | UNSPAWNED)
    }

    /// Whether the flags of records are set only where they can be.
    pub(super) fn is_coherent(self) -> bool {
        (!self.has(RECORD | ACTORLESS | UNSPAWNED) || self.matches(RECORD | STREAMED | ZOMBIE, 0))
            && !self.matches(UNSPAWNED, HELD)
    }

    /// The flags of either, for asking whether any of many rows has one.
    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline(always)]
    pub(crate) fn send_flags(self) -> SendFlags {
        SendFlags((self.0 ^ HELD) & (HELD | DORMANT | TEAR_OFF | ZOMBIE) | self.0 >> UNSPAWNED.ilog2())
    }

    #[inline(always)]
    pub(crate) fn send_kind(self) -> SendKind {
        SendKind::new(!self.is_spawned(), self.has(ZOMBIE))
    }

    #[inline(always)]
    fn changed<const OWNED: u32>(self, clear: u32, set: u32) -> Self {
        debug_assert!((clear | set) & !OWNED == 0, "the flag is another owner's");
        Self(self.0 & !clear | set)
    }

    // The description

    /// Takes a new description, with `CLOCKED` if the actor has a cadence. This is the one transition that reaches into
    /// other owners' flags: it keeps those that still mean something.
    #[inline]
    pub(crate) fn described_as(self, description: u32) -> Self {
        debug_assert!(description & !(DESCRIPTION_FLAGS | CLOCKED) == 0);
        let (new, flipped) = (Self(description), Self(self.0 ^ description));
        let kept = INTEREST_FLAGS
            | DUE_FLAGS
            | flag_if(new.matches(ADAPTIVE | CLOCKED, 0), REPEAT_FLAGS)
            // What the client knows by the stream is no use to the actor's own sends, nor the other way round.
            | flag_if(new.has(ADAPTIVE) && !flipped.has(STREAMED), PREDICTION_FLAGS | STREAM_FLAGS);
        let next = Self(description | self.0 & kept);
        let needs_telling = self.has(HELD) && flipped.has(DORMANT | PAUSED | STREAMED);
        let stopped = flag_if(next.matches(PREDICTED, STREAMED), CLOCKED) | flag_if(new.has(PAUSED), DUE_FLAGS);
        let gained = flag_if(needs_telling, PENDING) | flag_if(self.matches(HELD | ACTORLESS, 0), UNSPAWNED);
        Self((next.0 | gained) & !(stopped | flag_if(new.has(ACTORLESS), DUE_FLAGS | UNSPAWNED)))
    }

    // Interest

    pub(super) fn entered(self) -> Self {
        self.changed::<INTEREST_FLAGS>(UNSPAWNED, HELD)
    }

    /// The client has the record, and not its actor.
    pub(super) fn without_actor(self) -> Self {
        self.changed::<INTEREST_FLAGS>(0, HELD | flag_if(!self.has(ACTORLESS), UNSPAWNED))
    }

    pub(super) fn lingering(self) -> Self {
        self.changed::<INTEREST_FLAGS>(0, LINGERING)
    }

    pub(crate) fn relevant_again(self) -> Self {
        self.changed::<INTEREST_FLAGS>(LINGERING, 0)
    }

    // The schedule

    /// The game has signalled a change. That means nothing to a client that lacks the actor, or while it is paused.
    pub(crate) fn signalled(self, is_forced: bool) -> Self {
        let due = PENDING | SIGNALLED | flag_if(is_forced, FORCED) | flag_if(self.matches(ADAPTIVE, DORMANT), MARKED);
        self.changed::<SCHEDULE_FLAGS>(0, flag_if(self.is_spawned() && !self.has(PAUSED), due))
    }

    /// A frame has passed, which held so many sends of its cadence. A second one is owed to the next frame.
    pub(crate) fn ticked(self, sends: Sends) -> Self {
        if !self.matches(TICKING, 0) {
            return self;
        }
        let count = sends as u32 + u32::from(self.has(OWED));
        self.changed::<SCHEDULE_FLAGS>(OWED, flag_if(count > 0, PENDING) | flag_if(count > 1, OWED))
    }

    pub(crate) fn kept_due(self) -> Self {
        self.changed::<SCHEDULE_FLAGS>(0, PENDING)
    }

    pub(crate) fn listed(self, is_listed: bool) -> Self {
        self.changed::<SCHEDULE_FLAGS>(LISTED, flag_if(is_listed, LISTED))
    }

    pub(super) fn in_step(self, is_in_step: bool) -> Self {
        self.changed::<SCHEDULE_FLAGS>(OUT_OF_STEP, flag_if(!is_in_step, OUT_OF_STEP))
    }

    #[inline(always)]
    pub(crate) fn sent(self) -> Self {
        self.changed::<SCHEDULE_FLAGS>(PENDING | FORCED | SIGNALLED, 0)
    }

    /// A change has been sent, and is to be repeated once or twice.
    pub(crate) fn awaiting_repeat(self, twice: bool) -> Self {
        self.changed::<SCHEDULE_FLAGS>(MARKED, REPEATING | flag_if(twice, REPEATING_TWICE))
    }

    pub(crate) fn repeated(self) -> Self {
        self.changed::<SCHEDULE_FLAGS>(if self.has(REPEATING_TWICE) { REPEATING_TWICE } else { REPEATING }, 0)
    }

    /// From now on its prediction error makes it due.
    pub(crate) fn off_cadence(self) -> Self {
        self.changed::<SCHEDULE_FLAGS>(CLOCKED | OWED, 0)
    }

    // The prediction

    #[inline]
    pub(crate) fn predicted(self, is_crowded: bool) -> Self {
        self.changed::<PREDICTION_FLAGS>(FRESH, PREDICTED | flag_if(is_crowded || !self.has(PREDICTED), FRESH))
    }

    // The stream

    pub(crate) fn update_lost(self) -> Self {
        self.changed::<STREAM_FLAGS>(0, LOST)
    }

    #[inline]
    pub(crate) fn update_written(self, needs_redundancy: bool) -> Self {
        self.changed::<STREAM_FLAGS>(LOST | REDUNDANT, flag_if(needs_redundancy, REDUNDANT))
    }
}

/// Eight states, for the kernels. Each method does what that of the same name on [`RowState`] does.
#[derive(Clone, Copy)]
pub(crate) struct RowStates<S: Simd>(u32x8<S>);

impl<S: Simd> RowStates<S> {
    #[inline(always)]
    pub(crate) fn blank(simd: S) -> Self {
        Self(u32x8::splat(simd, 0))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn load(simd: S, states: &[RowState; LANES]) -> Self {
        // SAFETY: a state is a transparent `u32`. Copying the eight one by one would not always compile to one load.
        Self(u32x8::load_array_ref(simd, unsafe { &*std::ptr::from_ref(states).cast() }))
    }

    #[inline(always)]
    #[allow(unsafe_code)]
    pub(crate) fn store(self, states: &mut [RowState; LANES]) {
        // SAFETY: a state is a transparent `u32`, and any bits make one.
        self.0.store_array(unsafe { &mut *std::ptr::from_mut(states).cast() });
    }

    #[inline(always)]
    pub(crate) fn has(self, flags: u32) -> mask32x8<S> {
        !self.lacks(flags)
    }

    #[inline(always)]
    pub(crate) fn lacks(self, flags: u32) -> mask32x8<S> {
        (self.0 & flags).simd_eq(0)
    }

    #[inline(always)]
    pub(crate) fn matches(self, set: u32, clear: u32) -> mask32x8<S> {
        (self.0 & (set | clear)).simd_eq(set)
    }

    #[inline(always)]
    pub(crate) fn is_ticking(self) -> mask32x8<S> {
        has_all(self.0, TICKING)
    }

    /// Adds the flags of `other` in the lanes of `mask`.
    #[inline(always)]
    pub(crate) fn union_where(self, mask: mask32x8<S>, other: Self) -> Self {
        Self(self.0 | (mask.to_vector().bitcast::<u32x8<S>>() & other.0))
    }

    #[inline(always)]
    pub(crate) fn union_of_lanes(self) -> RowState {
        RowState(self.0.to_array().into_iter().fold(0, |all, lane| all | lane))
    }

    /// For lanes that are owed nothing, and had at most one send.
    #[inline(always)]
    pub(crate) fn ticked_once(self, has_one: mask32x8<S>) -> Self {
        Self(self.0 | bit_where(has_one & self.is_ticking(), PENDING))
    }

    #[inline(always)]
    pub(crate) fn ticked(self, has_any: mask32x8<S>, has_two: mask32x8<S>) -> Self {
        let was_owed = has_all(self.0, OWED);
        let (is_due, is_owed) = (has_any | was_owed, has_two | (has_any & was_owed));
        let ticked = (self.0 & !OWED) | bit_where(is_due, PENDING) | bit_where(is_owed, OWED);
        Self(self.is_ticking().select(ticked, self.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ADAPTIVE_ZOMBIE: u32 = LIVE | ZOMBIE | ADAPTIVE | CLOCKED;

    fn held(description: u32) -> RowState {
        RowState::default().described_as(description).entered()
    }

    #[test]
    fn a_second_send_in_one_frame_is_owed_to_the_next() {
        let after_long_frame = held(LIVE | CLOCKED).ticked(Sends::Two).sent();
        let next = after_long_frame.ticked(Sends::None);
        assert!(!after_long_frame.has(PENDING) && next.matches(PENDING, OWED));
        assert!(!next.sent().ticked(Sends::None).has(PENDING));
    }

    #[test]
    fn a_pause_cancels_what_was_due_and_resuming_is_due_once() {
        let paused = held(LIVE | CLOCKED).signalled(true).described_as(LIVE | PAUSED);
        assert!(paused.signalled(true).ticked(Sends::One).matches(HELD, DUE_FLAGS));
        assert!(paused.described_as(LIVE | CLOCKED).matches(PENDING, FORCED));
    }

    #[test]
    fn a_prediction_outlives_a_refresh_but_not_a_move_to_the_stream() {
        let predicted = held(ADAPTIVE_ZOMBIE).off_cadence().predicted(false);
        assert_eq!(predicted.described_as(ADAPTIVE_ZOMBIE), predicted);
        assert!(predicted.described_as(ADAPTIVE_ZOMBIE | STREAMED).matches(PENDING | CLOCKED, PREDICTION_FLAGS));
    }

    #[test]
    fn a_marked_change_is_repeated_as_often_as_was_asked() {
        let marked = held(ADAPTIVE_ZOMBIE).signalled(false);
        assert!(marked.has(MARKED) && !marked.awaiting_repeat(false).repeated().has(REPEAT_FLAGS));
        let once_more = marked.awaiting_repeat(true).repeated();
        assert!(once_more.has(REPEATING) && !once_more.repeated().has(REPEAT_FLAGS));
    }
}
