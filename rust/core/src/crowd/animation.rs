//! Which baked frame an instance shows.

use glam::Vec3;

use super::records::CrowdKind;
use crate::stagger::phase_of;
use crate::{ActorFlags, ActorState, Handle};

/// Below the first speed a walker stands, and above the second it walks again. Between them a crush would flicker.
const STANDING_CM_S: f32 = 10.0;
const WALKING_CM_S: f32 = 25.0;

/// The looping clips of one living record.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gait {
    /// How far through its clip it is, from 0 to 1.
    phase: f32,
    is_walking: bool,
}

impl Gait {
    /// Each starts at a phase of its own, so that a wave does not march in step.
    pub(super) fn new(actor: Handle) -> Self {
        Self { phase: phase_of(actor.index() as u64) as f32, is_walking: false }
    }

    /// Gives the frame to show.
    #[inline]
    pub(super) fn advance(&mut self, kind: &CrowdKind, pose: &ActorState, elapsed_s: f32) -> f32 {
        let speed_cm_s = Vec3::from(pose.velocity_cm_s).truncate().length().min(1e4);
        self.is_walking = speed_cm_s > if self.is_walking { STANDING_CM_S } else { WALKING_CM_S };
        let (clip, rate) = match () {
            () if pose.flags.contains(ActorFlags::ATTACKING) && kind.attack.exists() => (kind.attack, 1.0),
            () if kind.walk.exists() && (self.is_walking || !kind.idle.exists()) => {
                (kind.walk, speed_cm_s / kind.stride_speed_cm_s)
            }
            () => (kind.idle, 1.0),
        };
        let phase = self.phase + elapsed_s * rate * kind.frames_per_s / clip.frames();
        self.phase = phase - (phase as u32) as f32;
        clip.frame_at(self.phase * clip.frames())
    }
}

/// The frame of a record that died `dead_s` ago, until it has lain for `lying_s`. `None` if its kind has no such clip.
pub(super) fn death_frame(kind: &CrowdKind, dead_s: f32, lying_s: f32) -> Option<f32> {
    let is_shown = kind.death.exists() && dead_s < kind.death.frames() / kind.frames_per_s + lying_s;
    is_shown.then(|| kind.death.frame_at(dead_s * kind.frames_per_s))
}
