//! What the client keeps of one zombie: its baselines, its dead reckoning, and the smoothing of corrections.

use glam::{DVec3, Vec3};

use crate::extrapolation::STREAM_EXTRAPOLATION_S;
use crate::fixed_point::{STEPS_PER_CM, pose};
use crate::stream::records::StreamTime;
use crate::stream::wire::sample::Sample;
use crate::stream::wire::time::WireTime;
use crate::stream::wire::update::{Basis, Update};
use crate::{ActorFlags, ActorState, Handle};

const DEGREES_PER_YAW: f32 = 360.0 / 256.0;

/// The message that an update came in.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) sequence: i64,
    pub(super) time: WireTime,
    /// The same time, in seconds that do not wrap.
    pub(super) time_s: f64,
    /// On the client's own clock.
    pub(super) received_at_s: f64,
}

/// The moment being shown, and how long a correction takes to blend in.
#[derive(Clone, Copy, Debug)]
pub(super) struct RenderTime {
    pub(super) time_s: f64,
    pub(super) blend_s: f32,
}

/// The straight line that the newest sample gives.
#[derive(Clone, Copy, Debug)]
struct Trajectory {
    sample: Sample,
    sequence: i64,
    time_s: f64,
}

impl Trajectory {
    #[inline]
    fn state_at(&self, actor: Handle, time_s: f64) -> ActorState {
        let age_s = time_s - self.time_s;
        let velocity_cm_s = DVec3::from(self.sample.steps_per_s.map(f64::from)) / STEPS_PER_CM;
        let start_cm = DVec3::from(self.sample.steps.map(|steps| steps as f64)) / STEPS_PER_CM;
        ActorState {
            actor,
            position_cm: (start_cm + velocity_cm_s * age_s.clamp(-STREAM_EXTRAPOLATION_S, STREAM_EXTRAPOLATION_S))
                .into(),
            velocity_cm_s: if age_s < STREAM_EXTRAPOLATION_S { velocity_cm_s.as_vec3().into() } else { [0.0; 3] },
            yaw_degrees: f32::from(self.sample.yaw as i8) * DEGREES_PER_YAW,
            flags: ActorFlags(u32::from(self.sample.state) & pose::FLAGS),
        }
    }
}

/// How far what was shown stood from a new trajectory. It fades to nothing.
#[derive(Clone, Copy, Debug, Default)]
struct Correction {
    offset_cm: Vec3,
    yaw_degrees: f32,
    since_s: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct RemoteZombie {
    index: u32,
    /// Null while the host has no actor for it.
    watched: Handle,
    entered_at: StreamTime,
    /// Of the zombie that the samples describe.
    generation: u32,
    trajectory: Option<Trajectory>,
    /// `None` until it has been shown where it is, since it spawned or teleported.
    correction: Option<Correction>,
    /// Each with its message's sequence number.
    baselines: [Option<(Sample, i64)>; 2],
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

    /// Gives false if the update is a delta against a baseline that is not here.
    pub(super) fn apply(&mut self, update: &Update, arrival: Arrival, last_shown: RenderTime) -> bool {
        self.heard_at_s = arrival.received_at_s;
        let is_newest = self.trajectory.is_none_or(|trajectory| trajectory.sequence < arrival.sequence);
        let base = match update.basis() {
            Basis::Absolute { generation } if generation == self.generation => Sample::default(),
            Basis::Absolute { .. } if !is_newest => return true,
            Basis::Absolute { generation } => {
                (self.generation, self.trajectory, self.baselines, self.correction) =
                    (generation, None, [None; 2], None);
                Sample::default()
            }
            Basis::Baseline(slot) => match self.baselines[usize::from(slot)] {
                Some((base, sequence)) if sequence < arrival.sequence => base,
                // A later message has replaced its baseline, so the server no longer needs this one.
                Some(_) => return true,
                None => return !is_newest,
            },
        };
        let sample = update.applied_to(&base, arrival.time);
        if let Some(slot) = update.kept_in_slot().map(|slot| &mut self.baselines[usize::from(slot)])
            && slot.is_none_or(|(_, sequence)| sequence < arrival.sequence)
        {
            *slot = Some((sample, arrival.sequence));
        }
        if is_newest {
            self.switch_trajectory(
                Trajectory { sample, sequence: arrival.sequence, time_s: arrival.time_s },
                last_shown,
            );
        }
        true
    }

    fn switch_trajectory(&mut self, new: Trajectory, last_shown: RenderTime) {
        let old = self.trajectory.replace(new);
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

    /// `None` until an update has come that was written after the watched actor last entered.
    #[inline]
    fn current_trajectory(&self) -> Option<&Trajectory> {
        let is_same_zombie = self.watched.generation() == self.generation;
        self.trajectory
            .as_ref()
            .filter(|trajectory| is_same_zombie && !trajectory.sample.time.is_before(self.entered_at))
    }

    pub(super) fn updated_at_s(&self) -> Option<f64> {
        self.current_trajectory().map(|trajectory| trajectory.time_s)
    }

    #[inline]
    pub(super) fn extrapolate(&self, time_s: f64) -> Option<ActorState> {
        self.current_trajectory().map(|trajectory| trajectory.state_at(self.watched, time_s))
    }

    #[inline]
    pub(super) fn show(&mut self, render_time: RenderTime) -> Option<ActorState> {
        let state = self.extrapolate(render_time.time_s)?;
        // No update from before the enter can replace this one, and a time that was kept would in the end wrap.
        self.entered_at = StreamTime::UNKNOWN;
        let Some(correction) = &self.correction else {
            self.correction = Some(Correction::default());
            return Some(ActorState { flags: state.flags | ActorFlags::TELEPORTED, ..state });
        };
        Some(correction.applied(state, render_time))
    }
}

impl Correction {
    #[inline]
    fn applied(&self, state: ActorState, render_time: RenderTime) -> ActorState {
        let age_s = (render_time.time_s - self.since_s).max(0.0) as f32;
        if age_s >= render_time.blend_s {
            return state;
        }
        let share = 1.0 - age_s / render_time.blend_s;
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
