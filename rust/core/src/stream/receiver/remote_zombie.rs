//! What the client keeps of one zombie: who it is, and what it is showing.

use glam::DVec3;

use super::notices::Notices;
use super::trajectory::{Correction, Moment, Trajectory};
use crate::fixed_point::{CM_PER_STEP, STEPS_PER_CM, pose};
use crate::stream::records::{Notice, RecordEvent, StreamTime};
use crate::stream::wire::departure::{Departure, Reason};
use crate::stream::wire::message::Header;
use crate::stream::wire::sample::Sample;
use crate::stream::wire::update::{Absolute, Update};
use crate::{ActorFlags, ActorState, Handle};

/// Precision sharpens by this many levels when a zombie reaches the guard band, just before it is seen.
const COMING_INTO_VIEW_LEVELS: u32 = 2;
/// An error of up to this many of the old steps is then dropped at once, since a blend would last into the view.
const UNSEEN_ERROR_STEPS: u32 = 4;

/// The message that an update came in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival<'a> {
    pub(super) header: &'a Header,
    /// The header's sequence number and time, without wrapping.
    pub(super) sequence: i64,
    pub(super) time_s: f64,
    /// On the client's own clock.
    pub(super) received_at_s: f64,
    pub(super) last_shown: Moment,
}

/// An update is a delta against a baseline that is not here.
#[derive(Clone, Copy, Debug)]
pub(super) struct MissingBaseline;

/// The two samples that a zombie's deltas are coded against. They are kept apart from it, since they are half of its
/// size and showing it does not read them.
pub(super) type Baselines = [Option<Trajectory>; 2];

#[derive(Clone, Debug, Default)]
pub(super) struct RemoteZombie {
    index: u32,
    /// Null while the host has no actor for it.
    watched: Handle,
    entered_at: StreamTime,
    /// Null unless the stream says that it is here as a record, in which case it is shown whether or not it is watched.
    record: Handle,
    kind: u32,
    /// The newest message that said that the record entered, or left.
    announced_in: Option<i64>,
    /// Of the zombie that the samples describe.
    generation: u32,
    /// The newest message with news of it.
    newest_sequence: Option<i64>,
    trajectory: Option<Trajectory>,
    /// `None` until it has been shown where it is, since it spawned or teleported.
    correction: Option<Correction>,
    /// On the client's clock.
    heard_at_s: f64,
}

impl RemoteZombie {
    pub(super) fn new(index: u32) -> Self {
        Self { index, ..Self::default() }
    }

    pub(super) fn index(&self) -> usize {
        self.index as usize
    }

    pub(super) fn watched(&self) -> Handle {
        self.watched
    }

    pub(super) fn heard_at_s(&self) -> f64 {
        self.heard_at_s
    }

    pub(super) fn watch(&mut self, actor: Handle, entered_at: StreamTime) {
        (self.watched, self.entered_at) = (actor, entered_at);
        if self.record == Handle::NULL {
            self.correction = None;
        }
    }

    /// The handle that it is shown under, which is null if it is not.
    #[inline]
    pub(super) fn actor(&self) -> Handle {
        if self.record == Handle::NULL { self.watched } else { self.record }
    }

    pub(super) fn announced_in(&self) -> Option<i64> {
        self.announced_in
    }

    /// Takes a record's leave, unless a later enter has overtaken it.
    pub(super) fn depart(
        &mut self,
        baselines: &mut Baselines,
        departure: &Departure,
        arrival: Arrival<'_>,
        notices: &mut Notices,
    ) {
        if departure.actor.generation() > self.generation {
            self.change_owner(baselines, departure.actor.generation(), arrival, notices);
            self.newest_sequence = self.newest_sequence.max(Some(arrival.sequence));
        }
        if departure.actor.generation() == self.generation && self.announced_in < Some(arrival.sequence) {
            (self.announced_in, self.heard_at_s) = (Some(arrival.sequence), arrival.received_at_s);
            self.end_record(arrival.last_shown)
                .into_iter()
                .for_each(|last| notices.push_departure(last, departure.reason));
        }
    }

    /// For one that has long had no news. On a stream with no acknowledgements, and so no baselines, its leave was lost.
    pub(super) fn expire(&mut self, baselines: &Baselines, last_shown: Moment, notices: &mut Notices) {
        if baselines.iter().all(Option::is_none) {
            self.end_record(last_shown).into_iter().for_each(|last| notices.push_departure(last, Reason::OutOfRange));
        }
    }

    /// Gives where it was last shown, if it was here as a record.
    fn end_record(&mut self, last_shown: Moment) -> Option<Notice> {
        let actor = Some(std::mem::take(&mut self.record)).filter(|&record| record != Handle::NULL)?;
        let state = self.trajectory.map_or(ActorState::at(actor, [0.0; 3]), |it| it.state_at(actor, last_shown));
        let shown = self.correction.unwrap_or_default().applied(state, last_shown.time_s);
        if self.watched != actor {
            self.correction = None;
        }
        Some(Notice::new(&shown, RecordEvent::REMOVED, self.kind))
    }

    fn change_owner(
        &mut self,
        baselines: &mut Baselines,
        generation: u32,
        arrival: Arrival<'_>,
        notices: &mut Notices,
    ) {
        self.end_record(arrival.last_shown)
            .into_iter()
            .for_each(|last| notices.await_reason(last, arrival.received_at_s));
        (self.generation, self.announced_in) = (generation, None);
        (self.trajectory, *baselines, self.correction) = (None, [None; 2], None);
    }

    /// Takes the enter that an absolute update of a record is, unless a later enter or leave has overtaken it.
    fn enter(&mut self, (tag, kind): (u16, u32), trajectory: &Trajectory, notices: &mut Notices) {
        if self.announced_in > Some(trajectory.sequence) {
            return;
        }
        let actor = Handle::new(self.index(), self.generation, tag);
        if (self.record, self.kind) != (actor, kind) {
            let then = Moment { time_s: trajectory.time_s, rest_at_s: trajectory.time_s };
            notices.push(Notice::new(&trajectory.state_at(actor, then), RecordEvent::ENTERED, kind));
        }
        (self.record, self.kind, self.announced_in) = (actor, kind, Some(trajectory.sequence));
    }

    /// Gives what an update says, for [`follow`](Self::follow), unless it has been overtaken and cannot be read.
    #[inline]
    pub(super) fn decode(
        &mut self,
        baselines: &mut Baselines,
        update: &Update,
        arrival: Arrival<'_>,
        notices: &mut Notices,
    ) -> Result<Option<Trajectory>, MissingBaseline> {
        self.heard_at_s = arrival.received_at_s;
        let is_newest = self.newest_sequence < Some(arrival.sequence);
        let (base, base_cm) = match (update.absolute, &baselines[usize::from(update.slots().base)]) {
            (Some(Absolute { generation, .. }), _) if generation < self.generation && !is_newest => return Ok(None),
            (Some(Absolute { generation, wraps, .. }), _) => {
                if generation != self.generation {
                    self.change_owner(baselines, generation, arrival, notices);
                }
                (Sample::default(), DVec3::from(wraps.map(f64::from)) * ((1_u64 << 32) as f64 / STEPS_PER_CM))
            }
            (None, Some(base)) if base.sequence < arrival.sequence => (base.sample, base.start_cm),
            (None, None) if is_newest => return Err(MissingBaseline),
            // A later message has replaced its baseline, so the server no longer needs this one.
            (None, _) => return Ok(None),
        };
        let sample = update.applied_to(&base, arrival.header.time, arrival.header.heading);
        let moved_steps = std::array::from_fn(|axis| f64::from(sample.steps()[axis].wrapping_sub(base.steps()[axis])));
        let start_cm = base_cm + DVec3::from(moved_steps) / STEPS_PER_CM;
        let trajectory = Trajectory {
            sample,
            start_cm,
            time_s: arrival.time_s,
            sequence: arrival.sequence,
            generation: self.generation,
        };
        if let Some(slot) = update.slots().kept_in().map(|slot| &mut baselines[slot])
            && slot.is_none_or(|kept| kept.sequence < arrival.sequence)
        {
            *slot = Some(trajectory);
        }
        self.newest_sequence = self.newest_sequence.max(Some(arrival.sequence));
        if let (Some(Absolute { kind: Some(kind), .. }), Some(records)) = (update.absolute, arrival.header.records) {
            self.enter((records.tag, kind), &trajectory, notices);
        }
        Ok(Some(trajectory))
    }

    /// Whether a trajectory can wait for its time. One that would first place the zombie cannot.
    pub(super) fn is_on_screen(&self) -> bool {
        self.correction.is_some()
    }

    /// Switches to a trajectory, unless a later one or another zombie has taken over.
    #[inline]
    pub(super) fn follow(&mut self, new: &Trajectory, last_shown: Moment, blend_s: f32) {
        if new.generation != self.generation || self.trajectory.is_some_and(|old| old.sequence > new.sequence) {
            return;
        }
        let old = self.trajectory.replace(*new);
        let old = old.filter(|old| (old.sample.state() ^ new.sample.state()) & pose::TELEPORTS == 0);
        self.correction = old.zip(self.correction).map(|(old, correction)| {
            let shown = correction.applied(old.state_at(self.watched, last_shown), last_shown.time_s);
            let length_s = blend_s.max(correction.left_s(last_shown.time_s));
            let next =
                Correction::between(&shown, &new.state_at(self.watched, last_shown), last_shown.time_s, length_s);
            let [old_shift, new_shift] = [old, *new].map(|trajectory| trajectory.sample.precision().position_shift());
            let is_unseen = new_shift + COMING_INTO_VIEW_LEVELS <= old_shift
                && next.is_within((UNSEEN_ERROR_STEPS << old_shift) as f32 * CM_PER_STEP);
            if is_unseen { next.turn_only() } else { next }
        });
    }

    /// Keeps it where it was shown at `from`, now that this moment is called `to`, and blends the difference in.
    pub(super) fn leap(&mut self, from: Moment, to: Moment, length_s: f32) {
        if let (Some(trajectory), Some(correction)) = (&self.trajectory, &mut self.correction) {
            let shown = correction.applied(trajectory.state_at(self.watched, from), from.time_s);
            let right = trajectory.state_at(self.watched, to);
            let length_s = if trajectory.sample.is_moving() { length_s } else { correction.left_s(from.time_s) };
            *correction = Correction::between(&shown, &right, to.time_s, length_s);
        }
    }

    /// Unless it is a record, `None` until an update has come that was written after the watched actor last entered.
    #[inline]
    fn current_trajectory(&self) -> Option<&Trajectory> {
        let is_current = |trajectory: &&Trajectory| {
            self.watched.generation() == self.generation && !trajectory.sample.time().is_before(self.entered_at)
        };
        self.trajectory.as_ref().filter(|trajectory| self.record != Handle::NULL || is_current(trajectory))
    }

    pub(super) fn updated_at_s(&self) -> Option<f64> {
        self.current_trajectory().map(|trajectory| trajectory.time_s)
    }

    #[inline]
    pub(super) fn extrapolate(&self, moment: Moment) -> Option<ActorState> {
        self.current_trajectory().map(|trajectory| trajectory.state_at(self.actor(), moment))
    }

    #[inline]
    pub(super) fn show(&mut self, moment: Moment) -> Option<ActorState> {
        let state = self.extrapolate(moment)?;
        // No update from before the enter can replace this one, and a time that was kept would in the end wrap.
        if state.actor == self.watched {
            self.entered_at = StreamTime::UNKNOWN;
        }
        let Some(correction) = &self.correction else {
            self.correction = Some(Correction::default());
            return Some(ActorState { flags: state.flags | ActorFlags::TELEPORTED, ..state });
        };
        Some(correction.applied(state, moment.time_s))
    }
}
