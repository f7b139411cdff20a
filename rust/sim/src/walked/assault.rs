//! The siege on real ground: who spawns where and who is shot, while the players run about their base.

use std::f32::consts::PI;
use std::ops::Range;

use anyhow::Result;
use compact_str::format_compact;
use glam::DVec3;
use zopt_core::{ActorState, Handle, Location};

use super::walkers::{CENTRE_CM, Walkers};
use crate::ground::Ground;
use crate::histogram::rounded;
use crate::row::{Event, Kind, Row};
use crate::siege::{Dice, FIRST_SPAWN_CM, GUN_RANGE_CM, LIFE_UNDER_FIRE_S, Player, RESPAWN_DELAY_S, any_speed_cm_s};

/// The base is in whichever of this many places the most others lead to. The middle of the ground goes first.
const BASES_TRIED: usize = 6;
const SCOUTS: usize = 64;
/// The dead come back in this share of the places, the farthest.
const RESPAWN_SHARE: f32 = 0.4;

enum Life {
    Alive(Handle),
    /// For this much longer.
    Dead(f32),
}

pub(super) struct Assault {
    dice: Dice,
    base_cm: DVec3,
    /// Each with its centre on the ground. Its body is relative to the base.
    players: Vec<(Player, DVec3)>,
    /// Places that have a way to the base, nearest first.
    spawns_cm: Vec<DVec3>,
    zombies: Vec<Life>,
    has_begun: bool,
}

impl Assault {
    pub(super) fn new(
        ground: &Ground,
        walkers: &Walkers,
        zombies: usize,
        players: usize,
        mut dice: Dice,
    ) -> Result<Self> {
        let corners = ground.triangles().as_flattened().iter().copied().map(DVec3::from);
        let middle_cm = corners.clone().fold(DVec3::MAX, DVec3::min).midpoint(corners.fold(DVec3::MIN, DVec3::max));
        let scouts_cm = scatter(ground, middle_cm, f64::INFINITY, SCOUTS, &mut dice);
        let (mut base_cm, mut most_ways) = (middle_cm, None);
        for candidate_cm in [walkers.snap(middle_cm)?].into_iter().chain(scouts_cm.iter().copied()).take(BASES_TRIED) {
            let ways =
                Some(walkers.have_ways(&scouts_cm, candidate_cm)?.into_iter().filter(|&has_way| has_way).count());
            if ways > most_ways {
                (base_cm, most_ways) = (candidate_cm, ways);
            }
        }

        let mut spawns_cm = scatter(ground, base_cm, FIRST_SPAWN_CM.end.into(), 2 * zombies + SCOUTS, &mut dice);
        let mut have_ways = walkers.have_ways(&spawns_cm, base_cm)?.into_iter();
        spawns_cm.retain(|_| have_ways.next() == Some(true));
        spawns_cm.push(base_cm);
        spawns_cm.sort_by(|a, b| a.distance_squared(base_cm).total_cmp(&b.distance_squared(base_cm)));
        let too_near = spawns_cm.partition_point(|spawn| spawn.distance(base_cm) < FIRST_SPAWN_CM.start.into());
        let mut near_cm: Vec<_> = spawns_cm.drain(..too_near.min(spawns_cm.len() / 2)).collect();
        near_cm.push(base_cm);
        let new_player = |number| (Player::new(number, &mut dice), pick(&near_cm, 0.0..1.0, &mut dice));
        let players = (0..players.max(1)).map(new_player).collect();
        let zombies = (0..zombies).map(|_| Life::Dead(0.0)).collect();
        Ok(Self { dice, base_cm, players, spawns_cm, zombies, has_begun: false })
    }

    pub(super) fn targets(&self) -> impl Iterator<Item = Location> {
        self.players.iter().map(|(_, centre_cm)| centre_cm.to_array().into())
    }

    /// Appends the rows of the players, and of the zombies that spawn or die.
    pub(super) fn direct(&mut self, rows: &mut Vec<Row>, walkers: &mut Walkers) -> Result<()> {
        let Self { dice, base_cm, players, spawns_cm, zombies, has_begun } = self;
        for (player, centre_cm) in players.iter_mut() {
            player.body.position_cm = (*centre_cm - *base_cm).truncate().as_vec2();
            player.step(dice);
            *centre_cm = walkers.snap((base_cm.truncate() + player.body.position_cm.as_dvec2()).extend(centre_cm.z))?;
            let position_cm = centre_cm.to_array().map(|part| Some(rounded(part, 2)));
            rows.push(Row { position_cm, velocity_cm_s: [None; 3], ..player.body.row(&player.id, Kind::Viewer) });
        }
        let shares = if std::mem::replace(has_begun, true) { 1.0 - RESPAWN_SHARE..1.0 } else { 0.0..1.0 };
        for (number, life) in zombies.iter_mut().enumerate() {
            match *life {
                Life::Dead(left_s) if left_s > 0.0 => *life = Life::Dead(left_s - dice.step_s),
                Life::Dead(_) => {
                    let state = ActorState {
                        yaw_degrees: dice.within(-PI..PI).to_degrees(),
                        ..ActorState::at(Handle::NULL, pick(spawns_cm, shares.clone(), dice).into())
                    };
                    let speed_cm_s = any_speed_cm_s(dice).round();
                    let zombie = walkers.spawn(&format_compact!("z{number}"), Kind::Zombie, state, speed_cm_s)?;
                    rows.push(walkers.tell(zombie, Row { speed_cm_s: Some(speed_cm_s), ..Row::default() }));
                    *life = Life::Alive(zombie);
                }
                Life::Alive(zombie) if dice.about_every(LIFE_UNDER_FIRE_S) => {
                    let position_cm = walkers.position_cm(zombie);
                    if players.iter().any(|(_, centre_cm)| centre_cm.distance(position_cm) < GUN_RANGE_CM.into()) {
                        rows.push(walkers.tell(zombie, Row { event: Some(Event::Despawn), ..Row::default() }));
                        walkers.despawn(zombie)?;
                        *life = Life::Dead(dice.within(RESPAWN_DELAY_S));
                    }
                }
                Life::Alive(_) => {}
            }
        }
        Ok(())
    }
}

/// Any of some places, from a part of their list.
fn pick(places_cm: &[DVec3], shares: Range<f32>, dice: &mut Dice) -> DVec3 {
    places_cm[((dice.within(shares) * places_cm.len() as f32) as usize).min(places_cm.len() - 1)]
}

/// Centres that are spread evenly over the triangles which come within `reach_cm` of a point, along X and along Y.
fn scatter(ground: &Ground, point_cm: DVec3, reach_cm: f64, count: usize, dice: &mut Dice) -> Vec<DVec3> {
    let triangles = ground.triangles().iter().map(|triangle| triangle.map(DVec3::from));
    let near = triangles.filter(|&[a, b, c]| {
        (point_cm - point_cm.clamp(a.min(b).min(c), a.max(b).max(c))).truncate().abs().max_element() <= reach_cm
    });
    let mut total = 0.0;
    let areas: Vec<_> = near
        .map(|[a, b, c]| {
            total += (b - a).cross(c - a).z.abs();
            (total, [a, b - a, c - a])
        })
        .collect();
    let anywhere = |_| {
        let [share, u, v] = [(); 3].map(|()| f64::from(dice.within(0.0..1.0)));
        let (_, [corner, first, second]) = areas.get(areas.partition_point(|area| area.0 < share * total))?;
        let (u, v) = if u + v > 1.0 { (1.0 - u, 1.0 - v) } else { (u, v) };
        Some(corner + first * u + second * v + DVec3::Z * CENTRE_CM)
    };
    (0..count).filter_map(anywhere).collect()
}
