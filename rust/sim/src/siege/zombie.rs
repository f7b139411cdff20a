//! A zombie, which chases the nearest player until it is shot dead.

use std::f32::consts::PI;
use std::ops::Range;

use glam::Vec2;

use super::body::{Body, direction, heading};
use super::dice::Dice;
use super::player::Player;

pub(crate) const FIRST_SPAWN_CM: Range<f32> = 1_500.0..11_000.0;
pub(super) const RESPAWN_CM: Range<f32> = 7_000.0..11_000.0;
pub(crate) const RESPAWN_DELAY_S: Range<f32> = 1.0..3.0;

const RUNNER_SHARE: f32 = 0.25;
const RUNNER_SPEED_CM_S: Range<f32> = 350.0..500.0;
const WALKER_SPEED_CM_S: Range<f32> = 90.0..200.0;
const ZOMBIE_TURN_RADIANS_S: f32 = PI;
/// Slower than this, a zombie is being pushed about and keeps its heading.
const WALKING_CM_S: f32 = 50.0;
const WEAVE_RADIANS: f32 = 0.4;
const RETARGET_S: f32 = 0.5;
const REACH_CM: f32 = 150.0;
const SWING_S: f32 = 0.8;
pub(crate) const GUN_RANGE_CM: f32 = 3_000.0;
const STAGGER_S: f32 = 0.5;
/// The share of hits that kill.
const LETHAL_SHARE: f32 = 0.25;
const BETWEEN_HITS_S: f32 = 8.0;
pub(crate) const LIFE_UNDER_FIRE_S: f32 = BETWEEN_HITS_S / LETHAL_SHARE;

pub(crate) fn any_speed_cm_s(dice: &mut Dice) -> f32 {
    let speeds_cm_s = if dice.chance(RUNNER_SHARE) { RUNNER_SPEED_CM_S } else { WALKER_SPEED_CM_S };
    dice.within(speeds_cm_s)
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Activity {
    Chasing,
    Attacking,
    Staggering,
    Dead,
}

pub(super) struct Zombie {
    pub(super) body: Body,
    speed_cm_s: f32,
    weave_radians: f32,
    target: usize,
    /// Until it looks for the nearest player again.
    retarget_s: f32,
    pub(super) activity: Activity,
    /// Until any activity but chasing ends.
    busy_s: f32,
}

impl Zombie {
    pub(super) fn new(ring_cm: Range<f32>, dice: &mut Dice) -> Self {
        let position_cm = direction(dice.within(-PI..PI)) * dice.within(ring_cm);
        Self {
            body: Body { position_cm, yaw_radians: heading(-position_cm), ..Body::default() },
            speed_cm_s: any_speed_cm_s(dice),
            weave_radians: dice.spread(WEAVE_RADIANS),
            target: 0,
            retarget_s: 0.0,
            activity: Activity::Chasing,
            busy_s: 0.0,
        }
    }

    /// Keeps it out of the scene until it is replaced.
    pub(super) fn hold_back(&mut self) {
        (self.activity, self.busy_s) = (Activity::Dead, f32::INFINITY);
    }

    pub(super) fn forget_target(&mut self) {
        (self.target, self.retarget_s) = (0, 0.0);
    }

    pub(super) fn step(&mut self, players: &[Player], push_cm_s: Vec2, dice: &mut Dice) {
        self.busy_s -= dice.step_s;
        if self.activity == Activity::Dead {
            if self.busy_s <= 0.0 {
                *self = Self::new(RESPAWN_CM, dice);
            }
            return;
        }
        let to_target_cm = self.find_target(players, dice);
        self.choose_activity(to_target_cm.length(), dice);

        let mut wanted_cm_s = push_cm_s;
        if self.activity == Activity::Chasing {
            if dice.about_every(2.0) {
                self.weave_radians = dice.spread(WEAVE_RADIANS);
            }
            // The last ten metres are a straight lunge.
            let weave_radians = self.weave_radians * (to_target_cm.length() / 1_000.0).min(1.0);
            wanted_cm_s += direction(heading(to_target_cm) + weave_radians) * self.speed_cm_s;
        }
        self.body.steer(wanted_cm_s, dice.step_s);

        let most_radians = ZOMBIE_TURN_RADIANS_S * dice.step_s;
        if self.activity == Activity::Attacking {
            self.body.turn_to(heading(to_target_cm), most_radians);
        } else if self.activity == Activity::Chasing && self.body.velocity_cm_s.length() > WALKING_CM_S {
            self.body.turn_to(heading(self.body.velocity_cm_s), most_radians);
        }
    }

    /// Returns the way to its target.
    fn find_target(&mut self, players: &[Player], dice: &mut Dice) -> Vec2 {
        let way_to = |player: usize| players[player].body.position_cm - self.body.position_cm;
        self.retarget_s -= dice.step_s;
        if self.retarget_s <= 0.0 && self.activity != Activity::Attacking {
            self.retarget_s = dice.within(0.5..1.5) * RETARGET_S;
            let nearer = |a: &usize, b: &usize| way_to(*a).length_squared().total_cmp(&way_to(*b).length_squared());
            self.target = (0..players.len()).min_by(nearer).unwrap_or(0);
        }
        way_to(self.target)
    }

    fn choose_activity(&mut self, distance_cm: f32, dice: &mut Dice) {
        let is_hit = distance_cm < GUN_RANGE_CM && dice.about_every(BETWEEN_HITS_S);
        (self.activity, self.busy_s) = if is_hit && dice.chance(LETHAL_SHARE) {
            (Activity::Dead, dice.within(RESPAWN_DELAY_S))
        } else if is_hit {
            (Activity::Staggering, STAGGER_S)
        } else if self.busy_s > 0.0 {
            return;
        } else if distance_cm < REACH_CM {
            (Activity::Attacking, SWING_S)
        } else {
            (Activity::Chasing, 0.0)
        };
    }
}
