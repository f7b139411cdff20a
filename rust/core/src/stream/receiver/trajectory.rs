//! Where a client shows a zombie between updates: the line that its newest sample gives, and the fading of corrections.

use glam::{DVec3, Vec3};

use crate::extrapolation::{STREAM_EXTRAPOLATION_S, STREAM_FALL_CM};
use crate::fixed_point::pose;
use crate::stream::wire::sample::Sample;
use crate::{ActorFlags, ActorState, Handle};

/// A moment to show.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moment {
    pub(super) time_s: f64,
    /// Messages have stopped if this has passed, so every zombie stays where it was then.
    pub(super) rest_at_s: f64,
}

/// A sample, with what it takes to unwrap its place and its time.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trajectory {
    pub(super) sample: Sample,
    pub(super) start_cm: DVec3,
    pub(super) time_s: f64,
    /// Of its message.
    pub(super) sequence: i64,
    /// Of its zombie.
    pub(super) generation: u32,
}

impl Trajectory {
    #[inline]
    pub(super) fn state_at(&self, actor: Handle, moment: Moment) -> ActorState {
        let (age_s, pose) = (moment.time_s - self.time_s, self.sample.pose());
        let most_s = (moment.rest_at_s - self.time_s).min(STREAM_EXTRAPOLATION_S);
        let velocity_cm_s = Vec3::from(self.sample.velocity_cm_s());
        let mut moved_cm = velocity_cm_s.as_dvec3() * age_s.min(most_s).max(-STREAM_EXTRAPOLATION_S);
        if pose & pose::FALLING != 0 {
            moved_cm.z = moved_cm.z.max((-STREAM_FALL_CM).into());
        }
        ActorState {
            actor,
            position_cm: (self.start_cm + moved_cm).into(),
            velocity_cm_s: if age_s < most_s { velocity_cm_s.into() } else { [0.0; 3] },
            yaw_degrees: (pose & pose::YAW) as i32 as f32 * (360.0 / pose::FULL_TURN),
            flags: ActorFlags(pose & pose::FLAGS),
        }
    }
}

/// How far what was shown stood from a trajectory. It fades to nothing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Correction {
    offset_cm: Vec3,
    yaw_degrees: f32,
    since_s: f64,
    length_s: f32,
}

impl Correction {
    /// What takes `shown` to `right`, from `since_s` on.
    pub(super) fn between(shown: &ActorState, right: &ActorState, since_s: f64, length_s: f32) -> Self {
        Self {
            offset_cm: (DVec3::from(shown.position_cm) - DVec3::from(right.position_cm)).as_vec3(),
            yaw_degrees: within_half_turn(shown.yaw_degrees - right.yaw_degrees),
            since_s,
            length_s,
        }
    }

    pub(super) fn is_within(&self, distance_cm: f32) -> bool {
        self.offset_cm.length_squared() <= distance_cm * distance_cm
    }

    /// The same turn, with no offset.
    pub(super) fn turn_only(self) -> Self {
        Self { offset_cm: Vec3::ZERO, ..self }
    }

    #[inline]
    pub(super) fn left_s(&self, time_s: f64) -> f32 {
        self.length_s - (time_s - self.since_s).max(0.0) as f32
    }

    #[inline]
    pub(super) fn applied(&self, state: ActorState, time_s: f64) -> ActorState {
        let left_s = self.left_s(time_s);
        if left_s <= 0.0 {
            return state;
        }
        let share = left_s / self.length_s;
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
