//! Who has an actor, and health.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zopt_core::crowd::{ActorHolds, Crowd, CrowdKind, place_wave};
use zopt_core::{ActorFlags, ActorState, Error, Handle, Location, Settings};

use crate::horde::{FRAME_S, Horde};

#[test]
fn the_nearest_get_actors_first_on_every_vector_path_however_far_from_the_origin() {
    for (seed, width) in [(1, "plain"), (2, "narrow"), (3, "widest")] {
        let (mut horde, mut random) =
            (Horde::new(&format!("cpu.vector_width = '{width}'")), Pcg32::seed_from_u64(seed));
        // One wrap of fixed point apart, so that each half of the records seems to be near the other's players.
        let mut place = |half: usize| {
            [3e9 + (half % 2) as f64 * 67_108_864.0, 0.0, 0.0].map(|cm| cm + random.random_range(-4_000.0..4_000.0))
        };
        horde.players = (0..3).map(|_| place(0).into()).collect();
        let distance_cm = |from: [f64; 3], to: &Location| glam::DVec3::from(from).distance(to.position_cm.into());
        let mut expected = Vec::from_iter((0..5_001).map(|half| {
            let position_cm = place(half);
            let nearest_cm = horde.players.iter().map(|it| distance_cm(position_cm, it)).fold(f64::MAX, f64::min);
            (nearest_cm, horde.add(position_cm, 0))
        }));
        expected.sort_by(|a, b| a.0.total_cmp(&b.0));
        assert!(expected[192].0 < 2_500.0);
        for next in expected[..192].chunks(4) {
            assert_eq!(horde.step(FRAME_S), Vec::from_iter(next.iter().map(|&(_, actor)| (actor, true))), "{width}");
        }
        assert_eq!((horde.step(10.0), horde.crowd.stats().actors), (vec![], 192));
    }
}

#[test]
fn an_actor_is_given_within_25_m_and_taken_beyond_35_m_but_not_within_two_seconds() {
    let mut horde = Horde::new("");
    let zombie = horde.add_at(2_510.0);
    assert_eq!(horde.step(FRAME_S), []);
    horde.place(zombie, 2_490.0);
    assert_eq!(horde.step(FRAME_S), [(zombie, true)]);
    horde.place(zombie, 3_510.0);
    assert_eq!(horde.step(1.9), []);
    horde.place(zombie, 3_490.0);
    assert_eq!(horde.step(1.0), []);
    horde.place(zombie, 3_510.0);
    assert_eq!(horde.step(FRAME_S), [(zombie, false)]);
    horde.place(zombie, 100.0);
    assert_eq!(horde.step(FRAME_S), [(zombie, true)]);
}

#[test]
fn at_the_cap_only_a_clearly_nearer_record_takes_the_farthest_ones_actor() {
    let mut horde = Horde::new("crowd.max_actors = 2\ncrowd.reserved_actors = 0");
    let [_, farthest, third] = [500.0, 2_000.0, 2_100.0].map(|x_cm| horde.add_at(x_cm));
    horde.step(FRAME_S);
    horde.place(third, 1_500.0);
    assert_eq!(horde.step(5.0), []);
    horde.place(third, 1_300.0);
    assert_eq!(horde.step(FRAME_S), [(farthest, false), (third, true)]);
}

#[test]
fn a_busy_pinned_or_dead_zombie_keeps_its_actor() {
    let mut horde = Horde::new("crowd.swaps_per_frame = 8");
    let all = [(); 7].map(|()| horde.add_at(100.0));
    horde.step(FRAME_S);
    for (actor, flags) in all.into_iter().zip([ActorFlags::ATTACKING, ActorFlags::FALLING, ActorFlags::ROOT_MOTION]) {
        horde.crowd.move_actors(&[ActorState { flags, ..ActorState::at(actor, [0.0; 3]) }]).unwrap();
    }
    horde.crowd.set_holds(all[3], ActorHolds::PINNED).unwrap();
    horde.crowd.set_holds(all[4], ActorHolds::BUSY).unwrap();
    assert!(horde.crowd.damage(all[5], f32::INFINITY).unwrap());
    horde.players.clear();
    assert_eq!(horde.step(5.0), [(all[6], false)]);
    horde.crowd.set_holds(all[3], ActorHolds::NONE).unwrap();
    assert_eq!(horde.step(FRAME_S), [(all[3], false)]);
}

#[test]
fn a_corpse_gives_its_actor_up_in_the_end_however_near_unless_it_is_pinned() {
    let mut horde = Horde::new("");
    let [posing, pinned] = [100.0, 200.0].map(|x_cm| horde.add_at(x_cm));
    horde.step(FRAME_S);
    for (actor, holds) in [(posing, ActorHolds::BUSY), (pinned, ActorHolds::PINNED)] {
        horde.crowd.set_holds(actor, holds).unwrap();
        horde.crowd.set_health(actor, 0.0).unwrap();
    }
    assert_eq!([7.9, 0.2, 60.0].map(|elapsed_s| horde.step(elapsed_s)), [vec![], vec![(posing, false)], vec![]]);
}

#[test]
fn at_the_cap_the_living_take_the_oldest_corpses_actors_before_each_others() {
    let mut horde = Horde::new("crowd.max_actors = 4\ncrowd.reserved_actors = 0");
    let [pinned, newer, older, _] = [100.0, 200.0, 300.0, 2_400.0].map(|x_cm| horde.add_at(x_cm));
    horde.step(FRAME_S);
    horde.crowd.set_holds(pinned, ActorHolds::PINNED).unwrap();
    for actor in [pinned, older, newer] {
        horde.crowd.set_health(actor, 0.0).unwrap();
        horde.step(0.5);
    }
    let waiting = horde.add_at(2_300.0);
    assert_eq!([0.9, 0.7].map(|elapsed_s| horde.step(elapsed_s)), [vec![], vec![(older, false), (waiting, true)]]);
    assert_eq!(horde.step(1.0), []);
    let near = horde.add_at(150.0);
    assert_eq!(horde.step(FRAME_S), [(newer, false), (near, true)]);
}

#[test]
fn the_reserve_serves_demands_up_to_the_cap_and_is_then_won_back() {
    let mut horde = Horde::new("crowd.max_actors = 4\ncrowd.reserved_actors = 2");
    let [_, second, _] = [100.0, 200.0, 300.0].map(|x_cm| horde.add_at(x_cm));
    let shot = [9e3; 3].map(|x_cm| horde.add_at(x_cm));
    assert_eq!(horde.step(FRAME_S).len(), 2);
    let answers = [second, shot[0], shot[1], shot[2]].map(|actor| horde.crowd.demand_actor(actor));
    assert_eq!(answers[..3], [Ok(false), Ok(true), Ok(true)]);
    assert!(answers[3].as_ref().unwrap_err().to_string().contains("crowd.max_actors"));
    assert_eq!(horde.step(3.0), [(shot[0], false), (shot[1], false)]);
}

#[test]
fn a_record_that_cannot_have_an_actor_does_not_stand_in_the_way_of_others() {
    let mut horde = Horde::new("crowd.swaps_per_frame = 1");
    horde.crowd.set_kind(9, &CrowdKind { has_class: 0, ..CrowdKind::walker() }).unwrap();
    let classless = horde.add([0.0; 3], 9);
    let [failed, next] = [100.0, 200.0].map(|x_cm| horde.add_at(x_cm));
    horde.players.push([f64::NAN; 3].into());
    assert_eq!(horde.step(FRAME_S), [(failed, true)]);
    horde.crowd.release_actor(failed).unwrap();
    assert_eq!(
        [FRAME_S, 1.0, 1.0].map(|elapsed_s| horde.step(elapsed_s)),
        [vec![(next, true)], vec![], vec![(failed, true)]]
    );
    assert!(horde.crowd.demand_actor(classless).unwrap_err().to_string().contains("actor class"));
    horde.crowd.remove(next).unwrap();
    assert_eq!(horde.crowd.stats().actors, 1);
}

#[test]
fn a_record_dies_once_and_keeps_the_games_bits() {
    let mut horde = Horde::new("");
    let zombie = horde.add_at(100.0);
    horde.crowd.set_game_bits(zombie, 0xDEAD_BEEF).unwrap();
    assert_eq!([60.0, 60.0, 60.0].map(|amount| horde.crowd.damage(zombie, amount).unwrap()), [false, true, false]);
    assert_eq!(horde.crowd.set_health(zombie, 50.0), Ok(false));
    let record = horde.crowd.record(zombie).unwrap();
    assert_eq!((record.health, record.game_bits, horde.crowd.stats().deaths), (0.0, 0xDEAD_BEEF, 1));
    assert_eq!(horde.step(FRAME_S), []);
}

#[test]
fn a_wave_fills_its_disc_evenly_and_its_speeds_fill_their_range() {
    let (mut horde, mut places) = (Horde::new(""), [Location::default(); 400]);
    place_wave(&[0.0, 0.0, 90.0].into(), 1_000.0, &mut places).unwrap();
    let points = places.map(|place| glam::DVec3::from(place.position_cm));
    for (index, point) in points.iter().enumerate() {
        assert!(point.truncate().length() <= 1_000.0 && points[..index].iter().all(|it| it.distance(*point) > 45.0));
    }
    let wave = places.map(|place| horde.add(place.position_cm, 0));
    let speeds = wave.map(|actor| horde.crowd.record(actor).unwrap().speed_cm_s);
    let count = |range: std::ops::Range<f32>| speeds.iter().filter(|speed| range.contains(speed)).count();
    assert!(count(100.0..200.0) == 400 && count(100.0..125.0).abs_diff(100) <= 3);
}

#[test]
fn bad_input_names_its_cause_and_loses_nothing_else() {
    let mut horde = Horde::new("");
    let [kept, gone] = [1e4, 2e4].map(|x_cm| horde.add_at(x_cm));
    horde.crowd.remove(gone).unwrap();
    assert_eq!(horde.crowd.damage(gone, 1.0), Err(Error::StaleHandle(gone)));
    assert_eq!(horde.crowd.record(Handle::NULL), Err(Error::StaleHandle(Handle::NULL)));
    let moves = [ActorState::at(kept, [5.0; 3]), ActorState::at(kept, [f64::NAN; 3]), ActorState::at(gone, [0.0; 3])];
    let causes = [
        (horde.crowd.move_actors(&moves), "2 of the batch's entries were skipped; the first because position_cm"),
        (horde.crowd.damage(kept, f32::NAN).map(drop), "amount is NaN"),
        (horde.crowd.add(&horde.registry, &moves[2], 4).map(drop), "kind is 4"),
        (horde.crowd.add(&horde.registry, &moves[0], 0).map(drop), "already added"),
        (horde.crowd.set_kind(0, &CrowdKind { half_height_cm: 1.0, ..CrowdKind::walker() }), "half_height_cm is 1.0"),
        (Settings::from_toml("crowd.demote_distance_cm = 5").map(drop), "at least crowd.promote_distance_cm"),
    ];
    causes.into_iter().for_each(|(result, cause)| assert!(result.unwrap_err().to_string().contains(cause), "{cause}"));
    assert_eq!(horde.crowd.states(), [moves[0]]);

    (1..Crowd::MAX_RECORDS).for_each(|_| _ = horde.add_at(1e4));
    let refusal = horde.crowd.add(&horde.registry, &moves[2], 0).unwrap_err();
    assert_eq!(refusal.to_string(), "too many records: the limit is 50000");
}
