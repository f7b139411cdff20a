//! How players and zombies move and turn.

use std::f32::consts::TAU;

use glam::Vec2;

use crate::row::{Kind, Name, Row};

/// Unreal's default for a character.
const ACCELERATION_CM_S2: f32 = 2_048.0;

pub(super) fn heading(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x)
}

pub(super) fn direction(heading: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(heading);
    Vec2::new(cos, sin)
}

/// What players and zombies share.
#[derive(Default)]
pub(crate) struct Body {
    pub(crate) position_cm: Vec2,
    pub(super) velocity_cm_s: Vec2,
    pub(super) yaw_radians: f32,
}

impl Body {
    pub(super) fn steer(&mut self, wanted_cm_s: Vec2, step_s: f32) {
        self.velocity_cm_s += (wanted_cm_s - self.velocity_cm_s).clamp_length_max(ACCELERATION_CM_S2 * step_s);
        self.position_cm += self.velocity_cm_s * step_s;
    }

    pub(super) fn turn_to(&mut self, yaw_radians: f32, most_radians: f32) {
        let turn = libm::remainderf(yaw_radians - self.yaw_radians, TAU).clamp(-most_radians, most_radians);
        self.yaw_radians = libm::remainderf(self.yaw_radians + turn, TAU);
    }

    /// Numbers are rounded, to keep a recording short.
    pub(crate) fn row(&self, id: &Name, kind: Kind) -> Row {
        let hundredths = |value: f32| Some((f64::from(value) * 100.0).round() / 100.0);
        let tenths = |value: f32| Some((value * 10.0).round() / 10.0);
        Row {
            id: id.clone(),
            kind: Some(kind),
            position_cm: [hundredths(self.position_cm.x), hundredths(self.position_cm.y), None],
            velocity_cm_s: [tenths(self.velocity_cm_s.x), tenths(self.velocity_cm_s.y), None],
            yaw_degrees: tenths(self.yaw_radians.to_degrees()),
            ..Row::default()
        }
    }
}
