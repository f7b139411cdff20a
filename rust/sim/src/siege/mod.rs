//! The main scene: a horde closes on players who run about their base and look around.
//!
//! It uses only exactly rounded arithmetic and `libm`, so a seed gives the same siege on every platform.

mod body;
mod crowd;
mod dice;
mod player;
mod zombie;

use std::ops::Range;

use anyhow::Result;
use compact_str::format_compact;

use crate::row::{Event, Kind, Name, Row};
use crate::source::Source;
use crowd::Crowd;
pub(crate) use dice::Dice;
pub(crate) use player::Player;
use zombie::{Activity, RESPAWN_CM, Zombie};
pub(crate) use zombie::{FIRST_SPAWN_CM, GUN_RANGE_CM, LIFE_UNDER_FIRE_S, RESPAWN_DELAY_S, any_speed_cm_s};

/// The scene runs this long before its first frame, so that nobody starts from rest.
const LEAD_IN_S: f32 = 2.0;
/// The step of a scene that nobody watches.
const COARSE_STEP_S: f32 = 0.1;

/// Who is not there from the start.
struct Latecomers {
    /// The zombies from this one on spawn together, in this frame.
    first_zombie: usize,
    wave_frame: i64,
    /// The last player joins in this frame, unless there is no other.
    join_frame: i64,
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
    latecomers: Option<Latecomers>,
    present_players: usize,
}

impl Siege {
    /// Zombies in the standard siege.
    pub const ZOMBIES: usize = 2_000;
    /// Players in the standard siege.
    pub const PLAYERS: usize = 16;

    /// A siege of at least one player.
    pub fn new(zombies: usize, players: usize, frames: u32, seed: u64, tick_rate_hz: f64) -> Self {
        let mut dice = Dice::new(seed, (1.0 / tick_rate_hz) as f32);
        let mut siege = Self {
            frames,
            players: (0..players.max(1)).map(|number| Player::new(number, &mut dice)).collect(),
            zombies: (0..zombies).map(|_| Zombie::new(FIRST_SPAWN_CM, &mut dice)).collect(),
            told: (0..zombies).map(|number| (format_compact!("z{number}"), Activity::Dead)).collect(),
            crowd: Crowd::new(zombies),
            dice,
            latecomers: None,
            present_players: players.max(1),
        };
        (0..(LEAD_IN_S / siege.dice.step_s) as u32).for_each(|_| siege.step());
        // The first frame has the whole horde.
        for zombie in siege.zombies.iter_mut().filter(|zombie| zombie.activity == Activity::Dead) {
            *zombie = Zombie::new(RESPAWN_CM, &mut siege.dice);
        }
        siege
    }

    /// Holds back nine zombies in ten until a sixth of the frames have passed, and a player until half of them have.
    pub fn with_wave(mut self) -> Self {
        let (first_zombie, frames) = (self.zombies.len() / 10, i64::from(self.frames));
        self.zombies[first_zombie..].iter_mut().for_each(Zombie::hold_back);
        self.present_players = (self.players.len() - 1).max(1);
        self.zombies.iter_mut().for_each(Zombie::forget_target);
        Self { latecomers: Some(Latecomers { first_zombie, wave_frame: frames / 6, join_frame: frames / 2 }), ..self }
    }

    /// Starts it this much later, when the horde has closed in.
    pub(crate) fn after(mut self, seconds: f32) -> Self {
        let step_s = std::mem::replace(&mut self.dice.step_s, COARSE_STEP_S);
        (0..(seconds / COARSE_STEP_S) as u32).for_each(|_| self.step());
        self.dice.step_s = step_s;
        self
    }

    fn admit_latecomers(&mut self, frame: i64) {
        let Some(latecomers) = &self.latecomers else { return };
        if frame == latecomers.wave_frame {
            self.zombies[latecomers.first_zombie..].fill_with(|| Zombie::new(FIRST_SPAWN_CM, &mut self.dice));
        }
        if frame == latecomers.join_frame {
            self.present_players = self.players.len();
        }
    }

    fn step(&mut self) {
        self.players.iter_mut().for_each(|player| player.step(&mut self.dice));
        self.crowd.jostle(&self.zombies);
        for (zombie, &push_cm_s) in self.zombies.iter_mut().zip(&self.crowd.pushes_cm_s) {
            zombie.step(&self.players[..self.present_players], push_cm_s, &mut self.dice);
        }
    }
}

impl Source for Siege {
    fn name(&self) -> String {
        if self.latecomers.is_some() { "wave" } else { "siege" }.to_owned()
    }

    fn frames(&self) -> Range<i64> {
        0..self.frames.into()
    }

    fn is_wave(&self) -> bool {
        true
    }

    fn read_frame(&mut self, frame: i64, rows: &mut Vec<Row>) -> Result<()> {
        self.admit_latecomers(frame);
        rows.extend(
            self.players[..self.present_players].iter().map(|player| player.body.row(&player.id, Kind::Viewer)),
        );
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
