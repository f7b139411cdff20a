//! A player, who runs about the base and looks around.

use std::f32::consts::{PI, TAU};

use compact_str::format_compact;
use glam::Vec2;

use super::body::Body;
use super::dice::Dice;
use crate::row::Name;

const BASE_HALF_WIDTH_CM: f32 = 2_500.0;
const PLAYER_SPEED_CM_S: f32 = 450.0;
const PLAYER_TURN_RADIANS_S: f32 = TAU;

fn spot_in_base(dice: &mut Dice) -> Vec2 {
    Vec2::new(dice.within(-1.0..1.0), dice.within(-1.0..1.0)) * BASE_HALF_WIDTH_CM
}

pub(crate) struct Player {
    pub(crate) id: Name,
    pub(crate) body: Body,
    goal_cm: Vec2,
    aim_radians: f32,
}

impl Player {
    pub(crate) fn new(number: usize, dice: &mut Dice) -> Self {
        let body = Body { position_cm: spot_in_base(dice), yaw_radians: dice.within(-PI..PI), ..Body::default() };
        Self { id: format_compact!("p{number}"), goal_cm: spot_in_base(dice), aim_radians: body.yaw_radians, body }
    }

    pub(crate) fn step(&mut self, dice: &mut Dice) {
        if dice.about_every(3.0) {
            self.goal_cm = spot_in_base(dice);
        }
        if dice.about_every(1.5) {
            self.aim_radians = self.body.yaw_radians + dice.spread(PI / 2.0);
        }
        let arriving_cm_s = (self.goal_cm - self.body.position_cm) * 3.0;
        self.body.steer(arriving_cm_s.clamp_length_max(PLAYER_SPEED_CM_S), dice.step_s);
        self.body.turn_to(self.aim_radians, PLAYER_TURN_RADIANS_S * dice.step_s);
    }
}
