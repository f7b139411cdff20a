//! Rays and spheres against records, now and as a shooter saw them.

use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zopt_core::crowd::{CrowdHit, CrowdKind};
use zopt_core::manager::Shot;
use zopt_core::{ActorState, Handle};

use crate::horde::{FRAME_S, Horde};

const KINDS: [(f32, f32); 3] = [(35.0, 90.0), (20.0, 20.0), (120.0, 300.0)];

fn cast(horde: &mut Horde, shot: &Shot, age_s: f32, most: usize) -> Vec<CrowdHit> {
    let mut hits = vec![CrowdHit::default(); most];
    let count = horde.crowd.cast(shot, age_s, &mut hits).unwrap();
    hits[..count].to_vec()
}

/// How far a shot goes before it touches a capsule, found by search from nothing but the distance to its axis.
fn plain_distance_cm(shot: &Shot, centre_cm: DVec3, (radius_cm, half_height_cm): (f32, f32)) -> Option<f64> {
    let (start, end) = (DVec3::from(shot.start_cm) - centre_cm, DVec3::from(shot.end_cm) - centre_cm);
    let half_axis = f64::from(half_height_cm - radius_cm);
    let gap_at = |share: f64| {
        let point = start.lerp(end, share);
        point.distance(DVec3::Z * point.z.clamp(-half_axis, half_axis)) - f64::from(radius_cm)
    };
    if start == end {
        return (gap_at(0.0) <= shot.radius_cm).then(|| gap_at(0.0).max(0.0));
    }
    let nearest = (-start.dot(end - start) / start.distance_squared(end)).clamp(0.0, 1.0);
    if gap_at(nearest) > shot.radius_cm + half_axis {
        return None;
    }
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..90 {
        let (left, right) = (low + (high - low) / 3.0, high - (high - low) / 3.0);
        (low, high) = if gap_at(left) <= gap_at(right) { (low, right) } else { (left, high) };
    }
    let (mut outside, mut inside) = (0.0, Some(low).filter(|&share| gap_at(share) <= shot.radius_cm)?);
    for _ in 0..60 {
        let middle = (outside + inside) / 2.0;
        *(if gap_at(middle) <= shot.radius_cm { &mut inside } else { &mut outside }) = middle;
    }
    Some(inside * start.distance(end))
}

fn any_shot(random: &mut Pcg32, aim_cm: DVec3) -> Shot {
    let mut around = |most_cm: f64| DVec3::from([(); 3].map(|()| random.random_range(-most_cm..most_cm)));
    let (aim_cm, level_cm, steep_cm) = (aim_cm + around(80.0), around(2e4) * DVec3::new(1.0, 1.0, 0.01), around(900.0));
    let way_cm = match random.random_range(0..8) {
        0 => DVec3::ZERO,
        1 => DVec3::Z * steep_cm.z,
        2 => DVec3::Y * level_cm.y * 10.0,
        3 => steep_cm,
        _ => level_cm,
    };
    let radius_cm = [0.0, 0.0, 0.0, 15.0, 400.0, 9_000.0][random.random_range(0..6)];
    Shot { start_cm: (aim_cm - way_cm).into(), end_cm: (aim_cm + way_cm * random.random::<f64>()).into(), radius_cm }
}

#[test]
fn any_shot_at_any_age_finds_what_a_scan_of_every_record_finds() {
    let mut found = 0;
    for seed in 0..6 {
        let (mut horde, mut random) = (Horde::new(""), Pcg32::seed_from_u64(seed));
        let (origin_cm, spread_cm) = (DVec3::splat([0.0, -7e9][seed as usize % 2]), [3e3, 1e4, 6e4][seed as usize % 3]);
        for (number, (radius_cm, half_height_cm)) in (0..).zip(KINDS) {
            horde.crowd.set_kind(number, &CrowdKind { radius_cm, half_height_cm, ..CrowdKind::walker() }).unwrap();
        }
        let mut offset =
            |most_cm: f64| DVec3::from([1.0, 1.0, 0.02].map(|it| it * random.random_range(-most_cm..most_cm)));
        let mut frames = vec![Vec::from_iter((0..1_500).map(|_| origin_cm + offset(spread_cm)))];
        let velocities = Vec::from_iter((0..1_500).map(|index| offset(if index % 100 == 0 { 9e3 } else { 700.0 })));
        let actors = Vec::from_iter((0..1_500).map(|index| horde.add(frames[0][index].into(), index as u32 % 3)));
        for frame in 0..20 {
            frames.push(Vec::from_iter(frames[frame].iter().zip(&velocities).map(|(cm, cm_s)| cm + cm_s * FRAME_S)));
            let moves = actors.iter().zip(&frames[frame + 1]).map(|(&actor, &cm)| ActorState::at(actor, cm.into()));
            horde.crowd.move_actors(&Vec::from_iter(moves)).unwrap();
            horde.step(FRAME_S);
        }

        let mut alive = Vec::from_iter(0..1_500);
        for round in 0..120 {
            let age_s = [0.0, random.random_range(0.0..0.5)][round % 2];
            let then_cm = |index: usize| frames[20][index] - velocities[index] * f64::from(age_s);
            let target = alive[random.random_range(0..alive.len())];
            let (shot, most) = (any_shot(&mut random, then_cm(target)), [1, 5, 1_500][round % 3]);
            let scan = alive.iter().filter_map(|&it| Some((plain_distance_cm(&shot, then_cm(it), KINDS[it % 3])?, it)));
            let mut expected = Vec::from_iter(scan);
            expected.sort_by(|a, b| a.0.total_cmp(&b.0));

            let hits = cast(&mut horde, &shot, age_s, most);
            assert_eq!(hits.len(), expected.len().min(most), "seed {seed}, {shot:?}");
            for (hit, (distance_cm, _)) in hits.iter().zip(&expected) {
                let own_cm = expected.iter().find(|(_, index)| actors[*index] == hit.actor).unwrap().0;
                assert!(
                    (hit.distance_cm - distance_cm).abs() < 0.01 && (own_cm - distance_cm).abs() < 0.01,
                    "{shot:?}"
                );
            }
            found += hits.len();
            match round % 10 {
                0 => horde.crowd.remove(actors[target]).unwrap(),
                1 => assert!(horde.crowd.damage(actors[target], 1e9).unwrap()),
                _ => continue,
            }
            alive.retain(|&index| index != target);
        }
    }
    assert!(found > 10_000, "{found}");
}

fn across(x_cm: f64) -> Shot {
    Shot { start_cm: [x_cm, -1_000.0, 0.0], end_cm: [x_cm, 1_000.0, 0.0], radius_cm: 0.0 }
}

fn hit_by(horde: &mut Horde, x_cm: f64, age_s: f32) -> Option<Handle> {
    cast(horde, &across(x_cm), age_s, 1).first().map(|hit| hit.actor)
}

#[test]
fn a_hit_says_where_the_capsule_was_touched() {
    let mut horde = Horde::new("");
    horde.add_at(0.0);
    let hit = cast(&mut horde, &Shot { radius_cm: 10.0, ..across(0.0) }, 0.0, 1)[0];
    assert_eq!((hit.point_cm, hit.distance_cm), ([0.0, -35.0, 0.0], 955.0));
}

#[test]
fn a_rewind_stops_at_half_a_second_at_any_frame_rate() {
    for rate_hz in [10, 30, 144] {
        let mut horde = Horde::new("");
        let runner = horde.add_at(0.0);
        for frame in 1..=2 * rate_hz {
            horde.place(runner, 600.0 * f64::from(frame) / f64::from(rate_hz));
            horde.step(f64::from(rate_hz).recip());
        }
        for (age_s, x_cm) in [(0.0, 1_200.0), (0.15, 1_110.0), (0.5, 900.0), (f32::INFINITY, 900.0)] {
            let hits = cast(&mut horde, &across(x_cm), age_s, 1);
            assert!((hits[0].centre_cm[0] - x_cm).abs() < 0.01, "{rate_hz} Hz, {age_s} s");
        }
    }
}

#[test]
fn a_rewind_finds_neither_the_way_of_a_teleport_nor_one_that_was_not_there_yet() {
    let mut horde = Horde::new("");
    let jumper = horde.add_at(0.0);
    horde.step(1.0);
    horde.place(jumper, 8_000.0);
    let newcomer = horde.add_at(-500.0);
    horde.step(0.1);
    let found = [(0.0, 0.08), (4_000.0, 0.05), (8_000.0, 0.02), (-500.0, 0.2), (-500.0, 0.0)];
    assert_eq!(
        found.map(|(x_cm, age_s)| hit_by(&mut horde, x_cm, age_s)),
        [Some(jumper), None, Some(jumper), None, Some(newcomer)]
    );
}
