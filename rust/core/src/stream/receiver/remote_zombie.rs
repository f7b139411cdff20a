//! What the client keeps of one zombie: its baselines, and what it is showing.

use glam::DVec3;

use super::trajectory::{Correction, Moment, Trajectory};
use crate::fixed_point::{CM_PER_STEP, STEPS_PER_CM, pose};
use crate::stream::records::StreamTime;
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
}

/// An update is a delta against a baseline that is not here.
#[derive(Clone, Copy, Debug)]
pub(super) struct MissingBaseline;

#[derive(Clone, Debug, Default)]
pub(super) struct RemoteZombie {
    index: u32,
    /// Null while the host has no actor for it.
    watched: Handle,
    entered_at: StreamTime,
    /// Of the zombie that the samples describe, and the first message that was heard to name it.
    generation: u32,
    named_in: Option<i64>,
    /// The newest message with news of it.
    newest_sequence: Option<i64>,
    trajectory: Option<Trajectory>,
    /// `None` until it has been shown where it is, since it spawned or teleported.
    correction: Option<Correction>,
    baselines: [Option<Trajectory>; 2],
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
        (self.watched, self.entered_at, self.correction) = (actor, entered_at, None);
    }

    /// Gives what an update says, for [`follow`](Self::follow), unless it has been overtaken and cannot be read.
    #[inline]
    pub(super) fn decode(
        &mut self,
        update: &Update,
        arrival: Arrival<'_>,
    ) -> Result<Option<Trajectory>, MissingBaseline> {
        self.heard_at_s = arrival.received_at_s;
        let is_newest = self.newest_sequence < Some(arrival.sequence);
        let (base, base_cm) = match (update.absolute, &self.baselines[usize::from(update.slots().base)]) {
            (Some(Absolute { generation, .. }), _) if generation != self.generation && !is_newest => return Ok(None),
            (Some(Absolute { generation, wraps, .. }), _) => {
                if generation != self.generation {
                    (self.generation, self.named_in) = (generation, Some(arrival.sequence));
                    (self.trajectory, self.baselines, self.correction) = (None, [None; 2], None);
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
        let trajectory = Trajectory { sample, start_cm, time_s: arrival.time_s, sequence: arrival.sequence };
        if let Some(slot) = update.slots().kept_in().map(|slot| &mut self.baselines[slot])
            && slot.is_none_or(|kept| kept.sequence < arrival.sequence)
        {
            *slot = Some(trajectory);
        }
        self.newest_sequence = self.newest_sequence.max(Some(arrival.sequence));
        Ok(Some(trajectory))
    }

    /// Whether a trajectory can wait for its time. One that would first place the zombie cannot.
    pub(super) fn is_on_screen(&self) -> bool {
        self.correction.is_some()
    }

    /// Switches to a trajectory, unless a later one or another zombie has taken over.
    #[inline]
    pub(super) fn follow(&mut self, new: &Trajectory, last_shown: Moment, blend_s: f32) {
        if Some(new.sequence) < self.named_in || self.trajectory.is_some_and(|old| old.sequence > new.sequence) {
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

    /// `None` until an update has come that was written after the watched actor last entered.
    #[inline]
    fn current_trajectory(&self) -> Option<&Trajectory> {
        let is_same_zombie = self.watched.generation() == self.generation;
        self.trajectory
            .as_ref()
            .filter(|trajectory| is_same_zombie && !trajectory.sample.time().is_before(self.entered_at))
    }

    pub(super) fn updated_at_s(&self) -> Option<f64> {
        self.current_trajectory().map(|trajectory| trajectory.time_s)
    }

    #[inline]
    pub(super) fn extrapolate(&self, moment: Moment) -> Option<ActorState> {
        self.current_trajectory().map(|trajectory| trajectory.state_at(self.watched, moment))
    }

    #[inline]
    pub(super) fn show(&mut self, moment: Moment) -> Option<ActorState> {
        let state = self.extrapolate(moment)?;
        // No update from before the enter can replace this one, and a time that was kept would in the end wrap.
        self.entered_at = StreamTime::UNKNOWN;
        let Some(correction) = &self.correction else {
            self.correction = Some(Correction::default());
            return Some(ActorState { flags: state.flags | ActorFlags::TELEPORTED, ..state });
        };
        Some(correction.applied(state, moment.time_s))
    }
}
