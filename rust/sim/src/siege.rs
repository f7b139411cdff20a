//! The main scene: a horde closes on players who run about their base and look around.
//!
//! It uses only exactly rounded arithmetic and `libm`, so a seed gives the same siege on every platform.

use std::f32::consts::{PI, TAU};
use std::ops::Range;

use anyhow::Result;
use compact_str::format_compact;
use glam::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::row::{Event, Kind, Name, Row, Source};

/// The scene runs this long before its first frame, so that nobody starts from rest.
const LEAD_IN_S: f32 = 2.0;
const BASE_HALF_WIDTH_CM: f32 = 2_500.0;
const FIRST_SPAWN_CM: Range<f32> = 1_500.0..11_000.0;
const RESPAWN_CM: Range<f32> = 7_000.0..11_000.0;
const RESPAWN_DELAY_S: Range<f32> = 1.0..3.0;

const PLAYER_SPEED_CM_S: f32 = 450.0;
const PLAYER_TURN_RADIANS_S: f32 = TAU;
/// Unreal's default for a character.
const ACCELERATION_CM_S2: f32 = 2_048.0;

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
const GUN_RANGE_CM: f32 = 3_000.0;
const STAGGER_S: f32 = 0.5;
/// The share of hits that kill.
const LETHAL_SHARE: f32 = 0.25;
const PERSONAL_SPACE_CM: f32 = 90.0;
/// The speed at which two zombies part, for each centimetre of overlap.
const PUSH_PER_S: f32 = 5.0;

/// The scene's chance and its time step.
struct Dice {
    random: Pcg32,
    step_s: f32,
}

impl Dice {
    fn within(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.random.random::<f32>()
    }

    fn chance(&mut self, share: f32) -> bool {
        self.within(0.0..1.0) < share
    }

    fn about_every(&mut self, seconds: f32) -> bool {
        self.chance(self.step_s / seconds)
    }

    /// Bell-shaped around 0.
    fn spread(&mut self, deviation: f32) -> f32 {
        (0..3).map(|_| self.within(-deviation..deviation)).sum()
    }

    fn spot_in_base(&mut self) -> Vec2 {
        Vec2::new(self.within(-1.0..1.0), self.within(-1.0..1.0)) * BASE_HALF_WIDTH_CM
    }
}

fn heading(direction: Vec2) -> f32 {
    libm::atan2f(direction.y, direction.x)
}

fn direction(heading: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(heading);
    Vec2::new(cos, sin)
}

/// What players and zombies share.
#[derive(Default)]
struct Body {
    position_cm: Vec2,
    velocity_cm_s: Vec2,
    yaw_radians: f32,
}

impl Body {
    fn steer(&mut self, wanted_cm_s: Vec2, step_s: f32) {
        self.velocity_cm_s += (wanted_cm_s - self.velocity_cm_s).clamp_length_max(ACCELERATION_CM_S2 * step_s);
        self.position_cm += self.velocity_cm_s * step_s;
    }

    fn turn_to(&mut self, yaw_radians: f32, most_radians: f32) {
        let turn = libm::remainderf(yaw_radians - self.yaw_radians, TAU).clamp(-most_radians, most_radians);
        self.yaw_radians = libm::remainderf(self.yaw_radians + turn, TAU);
    }

    /// Numbers are rounded, to keep a recording short.
    fn row(&self, id: &Name, kind: Kind) -> Row {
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

struct Player {
    id: Name,
    body: Body,
    goal_cm: Vec2,
    aim_radians: f32,
}

impl Player {
    fn new(number: usize, dice: &mut Dice) -> Self {
        let body = Body { position_cm: dice.spot_in_base(), yaw_radians: dice.within(-PI..PI), ..Body::default() };
        Self { id: format_compact!("p{number}"), goal_cm: dice.spot_in_base(), aim_radians: body.yaw_radians, body }
    }

    fn step(&mut self, dice: &mut Dice) {
        if dice.about_every(3.0) {
            self.goal_cm = dice.spot_in_base();
        }
        if dice.about_every(1.5) {
            self.aim_radians = self.body.yaw_radians + dice.spread(PI / 2.0);
        }
        let arriving_cm_s = (self.goal_cm - self.body.position_cm) * 3.0;
        self.body.steer(arriving_cm_s.clamp_length_max(PLAYER_SPEED_CM_S), dice.step_s);
        self.body.turn_to(self.aim_radians, PLAYER_TURN_RADIANS_S * dice.step_s);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Activity {
    Chasing,
    Attacking,
    Staggering,
    Dead,
}

struct Zombie {
    body: Body,
    speed_cm_s: f32,
    weave_radians: f32,
    target: usize,
    /// Until it looks for the nearest player again.
    retarget_s: f32,
    activity: Activity,
    /// Until any activity but chasing ends.
    busy_s: f32,
}

impl Zombie {
    fn new(ring_cm: Range<f32>, dice: &mut Dice) -> Self {
        let position_cm = direction(dice.within(-PI..PI)) * dice.within(ring_cm);
        let speeds_cm_s = if dice.chance(RUNNER_SHARE) { RUNNER_SPEED_CM_S } else { WALKER_SPEED_CM_S };
        Self {
            body: Body { position_cm, yaw_radians: heading(-position_cm), ..Body::default() },
            speed_cm_s: dice.within(speeds_cm_s),
            weave_radians: dice.spread(WEAVE_RADIANS),
            target: 0,
            retarget_s: 0.0,
            activity: Activity::Chasing,
            busy_s: 0.0,
        }
    }

    fn step(&mut self, players: &[Player], push_cm_s: Vec2, dice: &mut Dice) {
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
        let is_hit = distance_cm < GUN_RANGE_CM && dice.about_every(8.0);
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

/// Finds neighbours. The grid wraps around, so it covers any area.
struct Crowd {
    /// The last zombie put in each cell.
    last_in_cell: Vec<Option<u32>>,
    /// For each zombie, the one put in its cell before it.
    before: Vec<Option<u32>>,
    pushes_cm_s: Vec<Vec2>,
}

impl Crowd {
    const CELLS_ACROSS: i32 = 256;

    fn new(zombies: usize) -> Self {
        let last_in_cell = vec![None; Self::CELLS_ACROSS.pow(2) as usize];
        Self { last_in_cell, before: vec![None; zombies], pushes_cm_s: vec![Vec2::ZERO; zombies] }
    }

    fn jostle(&mut self, zombies: &[Zombie]) {
        self.last_in_cell.fill(None);
        self.pushes_cm_s.fill(Vec2::ZERO);
        for (index, zombie) in zombies.iter().enumerate().filter(|(_, zombie)| zombie.activity != Activity::Dead) {
            let home = (zombie.body.position_cm / PERSONAL_SPACE_CM).floor().as_ivec2();
            let wrap = |cell: i32| cell.rem_euclid(Self::CELLS_ACROSS);
            let cell = |dx: i32, dy: i32| (wrap(home.y + dy) * Self::CELLS_ACROSS + wrap(home.x + dx)) as usize;
            for near in (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| cell(dx, dy))) {
                for other in std::iter::successors(self.last_in_cell[near], |&other| self.before[other as usize]) {
                    let apart_cm = zombie.body.position_cm - zombies[other as usize].body.position_cm;
                    let overlap_cm = (PERSONAL_SPACE_CM - apart_cm.length()).max(0.0);
                    let push_cm_s = apart_cm.normalize_or(Vec2::X) * overlap_cm * PUSH_PER_S;
                    self.pushes_cm_s[index] += push_cm_s;
                    self.pushes_cm_s[other as usize] -= push_cm_s;
                }
            }
            self.before[index] = self.last_in_cell[cell(0, 0)].replace(index as u32);
        }
    }
}

/// A horde whose zombies weave, jostle, attack, are shot, die and respawn far out.
pub struct Siege {
    frames: u32,
    dice: Dice,
    players: Vec<Player>,
    zombies: Vec<Zombie>,
    /// Each zombie's id, and its activity as of its last row.
    told: Vec<(Name, Activity)>,
    crowd: Crowd,
}

impl Siege {
    /// Zombies in the standard siege.
    pub const ZOMBIES: usize = 2_000;
    /// Players in the standard siege.
    pub const PLAYERS: usize = 16;

    /// A siege of at least one player.
    pub fn new(zombies: usize, players: usize, frames: u32, seed: u64, tick_rate_hz: f64) -> Self {
        let mut dice = Dice { random: Pcg32::seed_from_u64(seed), step_s: (1.0 / tick_rate_hz) as f32 };
        let mut siege = Self {
            frames,
            players: (0..players.max(1)).map(|number| Player::new(number, &mut dice)).collect(),
            zombies: (0..zombies).map(|_| Zombie::new(FIRST_SPAWN_CM, &mut dice)).collect(),
            told: (0..zombies).map(|number| (format_compact!("z{number}"), Activity::Dead)).collect(),
            crowd: Crowd::new(zombies),
            dice,
        };
        (0..(LEAD_IN_S / siege.dice.step_s) as u32).for_each(|_| siege.step());
        // The first frame has the whole horde.
        for zombie in siege.zombies.iter_mut().filter(|zombie| zombie.activity == Activity::Dead) {
            *zombie = Zombie::new(RESPAWN_CM, &mut siege.dice);
        }
        siege
    }

    fn step(&mut self) {
        self.players.iter_mut().for_each(|player| player.step(&mut self.dice));
        self.crowd.jostle(&self.zombies);
        for (zombie, &push_cm_s) in self.zombies.iter_mut().zip(&self.crowd.pushes_cm_s) {
            zombie.step(&self.players, push_cm_s, &mut self.dice);
        }
    }
}

impl Source for Siege {
    fn name(&self) -> String {
        "siege".to_owned()
    }

    fn frames(&self) -> Range<i64> {
        0..self.frames.into()
    }

    fn read_frame(&mut self, _frame: i64, rows: &mut Vec<Row>) -> Result<()> {
        rows.extend(self.players.iter().map(|player| player.body.row(&player.id, Kind::Viewer)));
        for (zombie, (id, told)) in self.zombies.iter().zip(&mut self.told) {
            let event = match (std::mem::replace(told, zombie.activity), zombie.activity) {
                (Activity::Dead, Activity::Dead) => continue,
                (_, Activity::Dead) => Some(Event::Despawn),
                (Activity::Attacking, Activity::Attacking) => None,
                (_, Activity::Attacking) => Some(Event::Attack),
                (Activity::Attacking, _) => Some(Event::Rest),
                _ => None,
            };
            rows.push(Row { event, ..zombie.body.row(id, Kind::Zombie) });
        }
        self.step();
        Ok(())
    }
}
