//! What the client keeps of one zombie, and how it shows it.

use glam::{DVec3, Vec3};

use super::StreamTime;
use super::sample::{COAST_S, Sample, WireTime};
use super::update::{Basis, Update};
use crate::graph::position::{STEPS_PER_CM, pose};
use crate::{ActorFlags, ActorState, Handle};

const DEGREES_PER_YAW: f32 = 360.0 / 256.0;

/// The message that an update came in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) sequence: i64,
    pub(super) time: WireTime,
    pub(super) time_s: f64,
}

/// A render time, and how long a correction takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub(super) time_s: f64,
    pub(super) blend_s: f32,
}

#[derive(Clone, Copy, Debug)]
struct Course {
    sample: Sample,
    sequence: i64,
    time_s: f64,
}

impl Course {
    #[inline]
    fn state_at(&self, actor: Handle, time_s: f64) -> ActorState {
        let age_s = time_s - self.time_s;
        let velocity_cm_s = DVec3::from(self.sample.steps_per_s.map(f64::from)) / STEPS_PER_CM;
        let start_cm = DVec3::from(self.sample.steps.map(|steps| steps as f64)) / STEPS_PER_CM;
        ActorState {
            actor,
            position_cm: (start_cm + velocity_cm_s * age_s.clamp(-COAST_S, COAST_S)).into(),
            velocity_cm_s: if age_s < COAST_S { velocity_cm_s.as_vec3().into() } else { [0.0; 3] },
            yaw_degrees: f32::from(self.sample.yaw as i8) * DEGREES_PER_YAW,
            flags: ActorFlags(u32::from(self.sample.state) & pose::FLAGS),
        }
    }
}

/// How far what was shown stood from a new course. It fades to nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Correction {
    offset_cm: Vec3,
    yaw_degrees: f32,
    since_s: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Puppet {
    pub(super) index: u32,
    /// Null while the host has no actor for it.
    pub(super) watched: Handle,
    entered_at: StreamTime,
    /// Of the zombie that the samples describe.
    generation: u32,
    course: Option<Course>,
    /// `None` until it has been shown where it is, since it spawned or teleported.
    correction: Option<Correction>,
    /// Each with its message's sequence number.
    slots: [Option<(Sample, i64)>; 2],
    /// On the client's clock.
    pub(super) heard_at_s: f64,
}

impl Puppet {
    pub(super) fn new(index: u32) -> Self {
        Self { index, ..Self::default() }
    }

    pub(super) fn watch(&mut self, actor: Handle, entered_at: StreamTime) {
        (self.watched, self.entered_at, self.correction) = (actor, entered_at, None);
    }

    /// Gives false if the update rests on a sample that is not here.
    pub(super) fn apply(&mut self, update: &Update, arrival: Arrival, last_shown: Moment) -> bool {
        let is_newest = self.course.is_none_or(|course| course.sequence < arrival.sequence);
        let base = match update.basis {
            Basis::Nothing { generation } if generation == self.generation => Sample::default(),
            Basis::Nothing { .. } if !is_newest => return true,
            Basis::Nothing { generation } => {
                (self.generation, self.course, self.slots, self.correction) = (generation, None, [None; 2], None);
                Sample::default()
            }
            Basis::Slot(slot) => match self.slots[usize::from(slot)] {
                Some((base, sequence)) if sequence < arrival.sequence => base,
                // A later message has replaced its base, so the server no longer needs this one.
                Some(_) => return true,
                None => return !is_newest,
            },
        };
        let sample = update.applied_to(&base, arrival.time);
        let slot = &mut self.slots[usize::from(update.basis.target_slot())];
        if update.is_kept && slot.is_none_or(|(_, sequence)| sequence < arrival.sequence) {
            *slot = Some((sample, arrival.sequence));
        }
        if is_newest {
            self.steer(Course { sample, sequence: arrival.sequence, time_s: arrival.time_s }, last_shown);
        }
        true
    }

    fn steer(&mut self, new: Course, last_shown: Moment) {
        let old = self.course.replace(new);
        let old = old.filter(|old| u32::from(old.sample.state ^ new.sample.state) & pose::TELEPORTS == 0);
        self.correction = old.zip(self.correction).map(|(old, correction)| {
            let shown = correction.applied(old.state_at(self.watched, last_shown.time_s), last_shown);
            let right = new.state_at(self.watched, last_shown.time_s);
            Correction {
                offset_cm: (DVec3::from(shown.position_cm) - DVec3::from(right.position_cm)).as_vec3(),
                yaw_degrees: within_half_turn(shown.yaw_degrees - right.yaw_degrees),
                since_s: last_shown.time_s,
            }
        });
    }

    /// Nothing until there is news of the watched actor from its present stay on the client.
    #[inline]
    fn current_course(&self) -> Option<&Course> {
        let is_same_zombie = self.watched.generation() == self.generation;
        self.course.as_ref().filter(|course| is_same_zombie && !course.sample.time.is_before(self.entered_at))
    }

    pub(super) fn updated_at_s(&self) -> Option<f64> {
        self.current_course().map(|course| course.time_s)
    }

    #[inline]
    pub(super) fn extrapolate(&self, time_s: f64) -> Option<ActorState> {
        self.current_course().map(|course| course.state_at(self.watched, time_s))
    }

    #[inline]
    pub(super) fn show(&mut self, moment: Moment) -> Option<ActorState> {
        let state = self.extrapolate(moment.time_s)?;
        // The time would wrap in a long stay.
        self.entered_at = StreamTime::UNKNOWN;
        let Some(correction) = &self.correction else {
            self.correction = Some(Correction::default());
            return Some(ActorState { flags: state.flags | ActorFlags::TELEPORTED, ..state });
        };
        Some(correction.applied(state, moment))
    }
}

impl Correction {
    #[inline]
    fn applied(&self, state: ActorState, moment: Moment) -> ActorState {
        let age_s = (moment.time_s - self.since_s).max(0.0) as f32;
        if age_s >= moment.blend_s {
            return state;
        }
        let share = 1.0 - age_s / moment.blend_s;
        ActorState {
            position_cm: (DVec3::from(state.position_cm) + (self.offset_cm * share).as_dvec3()).into(),
            yaw_degrees: within_half_turn(state.yaw_degrees + self.yaw_degrees * share),
            ..state
        }
    }
}

/// For an angle of less than one and a half turns either way.
fn within_half_turn(degrees: f32) -> f32 {
    if degrees.abs() > 180.0 { degrees - 360_f32.copysign(degrees) } else { degrees }
}
