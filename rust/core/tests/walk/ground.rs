//! Ground that changes, has floors, or is bad.

use glam::DVec3;
use rand::RngExt;
use zopt_core::walk::{GroundLink, WalkStatus, WalkerBody};
use zopt_core::{ActorFlags, ActorState, Error, Location};

use crate::level::Level;
use crate::world::{CENTRE_CM, World, body};

/// A rectangle that rises along X.
pub(crate) fn slab([left, right]: [f64; 2], [near, far]: [f64; 2], [low, high]: [f64; 2]) -> [Location; 4] {
    [[left, near, low], [right, near, high], [right, far, high], [left, far, low]].map(Location::from)
}

pub(crate) fn world_of(slabs: &[[Location; 4]]) -> World {
    let mut world = World::without_ground(Level::open(0, 0));
    (0..).zip(slabs).for_each(|(id, slab)| world.walk.set_tile(id, slab, &[4], &[]).unwrap());
    world
}

#[test]
fn a_wall_built_across_the_way_turns_the_horde_within_a_second() {
    for seed in (0..24).step_by(4) {
        let mut world = World::new(Level::open(50, seed));
        world.aim_at(&[[45.0, 5.0]]);
        let horde: Vec<_> = (0..20)
            .map(|it| world.spawn([f64::from(it % 5) * 3.0 + 8.0, f64::from(it / 5) * 3.0 + 1.0], 200.0))
            .collect();
        world.run(2.0 + seed as f64 / 30.0);
        world.level.build([28, 0], [29, 40]);
        (0..4).for_each(|y| world.level.set_tile(&mut world.walk, [2, y]));
        world.run(1.0);
        for walker in &horde {
            let state = world.states[walker.index()];
            assert!(
                state.yaw_degrees > 50.0 && state.velocity_cm_s[1] >= 0.0,
                "seed {seed}: {walker:?} has not turned"
            );
        }
        assert!(world.run_until(60.0, |world| horde.iter().all(|&walker| world.spot(walker)[0] > 29.0)).is_some());
    }
}

#[test]
fn a_zombie_that_is_built_over_is_put_beside_the_building() {
    let mut world = World::new(Level::open(20, 1));
    let walker = world.spawn([4.0, 5.0], 200.0);
    world.level.build([1, 1], [9, 9]);
    world.level.set_tile(&mut world.walk, [0, 0]);
    world.checks_ground = false;
    assert!(world.run_until(2.0, |world| world.states[0].flags == ActorFlags::TELEPORTED).is_some());
    world.step();
    assert_eq!((world.spot(walker), world.states[0].flags), ([1.0, 5.0], ActorFlags::NONE));
}

#[test]
fn a_zombie_whose_tile_vanishes_waits_in_place_and_goes_on_when_it_returns() {
    let mut world = World::new(Level::open(30, 2));
    world.aim_at(&[[28.0, 5.0]]);
    let walker = world.spawn([5.0, 5.0], 200.0);
    world.run_until(9.0, |world| world.spot(walker)[0] > 10.3).unwrap();
    let spot = world.spot(walker);
    world.walk.remove_tile(Level::tile_id([1, 0]));
    world.run(5.0);
    assert_eq!((world.spot(walker), world.status(walker)), (spot, WalkStatus::NO_GROUND));
    assert_eq!((world.walk.stats().without_ground, world.walk.stats().tiles), (1, 8));
    world.walk.clear_ground();
    world.run(1.0);
    assert_eq!((world.spot(walker), world.walk.stats().polygons), (spot, 0));
    world.level.set_tiles(&mut world.walk);
    assert!(world.arrives(walker, 10.0));
}

#[test]
fn a_zombie_that_is_built_over_at_a_tile_border_gets_out_whichever_tile_comes_first() {
    for (right, order) in [(11, &[1, 0][..]), (11, &[0, 1]), (10, &[0])] {
        let mut world = World::new(Level::open(20, 1));
        world.checks_ground = false;
        let walker = world.spawn([8.2, 5.0], 200.0);
        world.level.build([3, 1], [right, 9]);
        for &x in order {
            world.level.set_tile(&mut world.walk, [x, 0]);
            world.step();
        }
        world.aim_at(&[[18.0, 8.0]]);
        assert!(world.arrives(walker, 8.0), "{order:?}");
    }
}

#[test]
fn a_zombie_does_not_jump_to_tiles_that_come_before_its_own() {
    for had_ground in [true, false] {
        let mut world = World::without_ground(Level::open(90, 1));
        if had_ground {
            world.level.set_tile(&mut world.walk, [8, 0]);
        }
        let walker = world.spawn([85.0, 5.0], 200.0);
        world.walk.clear_ground();
        world.run(12.0);
        for x in 0..9 {
            world.level.set_tile(&mut world.walk, [x, 0]);
            world.run(if had_ground { 3.0 } else { 0.5 });
        }
        assert_eq!((world.spot(walker), world.status(walker)), ([85.0, 5.0], WalkStatus::NO_WAY));
    }
}

#[test]
fn a_zombie_that_comes_before_the_ground_is_put_on_its_own_floor() {
    let mut world = world_of(&[]);
    world.spawn_at([20.0, 500.0, CENTRE_CM], body(200.0));
    let house = [slab([35.0, 1e3], [0.0, 1e3], [0.0; 2]), slab([0.0, 1e3], [0.0, 1e3], [1_200.0; 2])];
    world.walk.set_tile(1, &house.concat(), &[4, 4], &[]).unwrap();
    let mut states = [ActorState::default()];
    world.walk.update(0.5, &mut states).unwrap();
    assert_eq!(states[0].position_cm, [35.0, 500.0, CENTRE_CM]);
}

#[test]
fn a_zombie_whose_landing_vanishes_waits_there() {
    let mut world = world_of(&[slab([1_500.0, 3e3], [0.0, 1e3], [0.0; 2]), slab([0.0, 3e3], [0.0, 1e3], [-2e3; 2])]);
    let jump = GroundLink { start_cm: [990.0, 500.0, 0.0], end_cm: [1_600.0, 500.0, 0.0] };
    world.walk.set_tile(2, &slab([0.0, 1e3], [0.0, 1e3], [0.0; 2]), &[4], &[jump]).unwrap();
    world.walk.set_targets(&[[2_900.0, 500.0, CENTRE_CM].into()]).unwrap();
    let walker = world.spawn_at([900.0, 500.0, CENTRE_CM], body(300.0));
    world.run_until(3.0, |world| world.spot(walker)[0] > 11.0).unwrap();
    world.walk.remove_tile(0);
    world.run(8.0);
    assert_eq!((world.spot(walker).map(f64::round), world.status(walker)), ([16.0, 5.0], WalkStatus::NO_GROUND));
}

#[test]
fn a_wave_beside_the_ground_is_on_it_in_seconds_though_others_are_hopeless_and_tiles_keep_changing() {
    let strip = slab([0.0, 1e3], [0.0, 1e5], [0.0; 2]);
    let mut world = world_of(&[strip]);
    for number in 0..600 {
        world.spawn_at([if number < 300 { -9e3 } else { -1_400.0 }, f64::from(number) * 100.0, 90.0], body(200.0));
    }
    let landed = world.run_until(6.0, |world| {
        world.walk.set_tile(0, &strip, &[4], &[]).unwrap();
        world.walk.stats().without_ground == 300
    });
    assert!(landed > Some(2.0), "{:?}", world.walk.stats());
}

#[test]
fn what_a_tile_replaces_does_not_count_against_the_limits() {
    let mut walk = world_of(&[]).walk;
    let heap: Vec<_> = (0..1_100).flat_map(|it| slab([0.0, 99.0], [0.0, 99.0], [f64::from(it) * 200.0; 2])).collect();
    let links = vec![GroundLink { start_cm: [9e4; 3], end_cm: [8e4; 3] }; 33_000];
    for _ in 0..2 {
        walk.set_tile(1, &heap, &[4; 1_100], &[]).unwrap();
        walk.set_tile(2, &[], &[], &links).unwrap();
    }
    assert!(walk.set_tile(3, &heap, &[4; 1_100], &[]).is_err() && walk.set_tile(3, &[], &[], &links).is_err());
}

#[test]
fn tiles_that_are_rebuilt_in_every_frame_hardly_slow_a_zombie() {
    for seed in 0..3 {
        let mut world = World::new(Level::open(50, seed));
        world.aim_at(&[[48.0, 45.0]]);
        let walker = world.spawn([2.0, 2.0], 400.0);
        let took_s = world.run_until(20.0, |world| {
            let tile = [(); 2].map(|()| world.level.dice.random_range(0..5));
            world.level.set_tile(&mut world.walk, tile);
            world.status(walker) == WalkStatus::ARRIVED
        });
        assert!(took_s.is_some(), "seed {seed}: it got to {:?}", world.spot(walker));
    }
}

#[test]
fn a_start_off_the_ground_is_snapped_to_it_after_a_wait_if_it_is_far() {
    let mut world = world_of(&[slab([0.0, 1e3], [0.0, 1e3], [0.0, 500.0])]);
    let far =
        [[-300.0, 200.0, 0.0], [400.0, 700.0, -3e3], [-900.0, 0.0, 90.0]].map(|it| world.spawn_at(it, body(99.0)))[2];
    world.step();
    let positions_cm: Vec<_> = world.states.iter().map(|state| state.position_cm).collect();
    assert_eq!(positions_cm, [[0.0, 200.0, 90.0], [400.0, 700.0, 290.0], [-900.0, 0.0, 90.0]]);
    assert_eq!(world.status(far), WalkStatus::NO_GROUND);
    world.run(3.0);
    assert_eq!(world.states[2].position_cm, [0.0, 0.0, 90.0]);
    assert_eq!(world.walk.nearest_ground([-900.0, 0.0, 0.0], 899.0).unwrap().is_found, 0);
    assert_eq!(world.walk.nearest_ground([-9e6, 5.0, 0.0], 1e10).unwrap().position_cm, [0.0, 5.0, 0.0]);
}

#[test]
fn a_zombie_takes_the_stairs_to_a_target_straight_over_it() {
    let mut slabs = vec![slab([0.0, 1e3], [0.0, 400.0], [0.0; 2]), slab([0.0, 1e3], [0.0, 400.0], [400.0; 2])];
    // Treads lead out to a landing, and a ramp leads back.
    for step in (0..10).map(f64::from) {
        slabs.push(slab([1e3 + step * 30.0, 1_030.0 + step * 30.0], [0.0, 150.0], [20.0 + step * 20.0; 2]));
    }
    slabs.extend([
        slab([1_300.0, 1_500.0], [0.0, 400.0], [200.0; 2]),
        slab([1e3, 1_300.0], [250.0, 400.0], [400.0, 200.0]),
    ]);
    let mut world = world_of(&slabs);
    world.walk.set_targets(&[[200.0, 200.0, 490.0].into()]).unwrap();
    let walker = world.spawn_at([200.0, 200.0, CENTRE_CM], body(300.0));
    let took_s = world.run_until(11.0, |world| {
        let feet = DVec3::from(world.states[0].position_cm) - DVec3::Z * CENTRE_CM;
        assert_eq!(world.walk.nearest_ground(feet.into(), 35.0).unwrap().is_found, 1, "its feet are at {feet}");
        world.status(walker) == WalkStatus::ARRIVED
    });
    assert!(took_s > Some(7.0) && (world.states[0].position_cm[2] - 490.0).abs() < 2.0);
}

#[test]
fn the_velocity_on_a_slope_is_the_move_that_is_made() {
    let mut world = world_of(&[slab([0.0, 2e3], [0.0, 1e3], [0.0, 1e3])]);
    world.walk.set_targets(&[[1_900.0, 500.0, 1_040.0].into()]).unwrap();
    world.spawn_at([100.0, 500.0, 140.0], body(200.0));
    world.run(2.0);
    assert_eq!(world.states[0].velocity_cm_s.map(f32::round), [200.0, 0.0, 100.0]);
}

#[test]
fn a_link_leads_one_way_and_only_while_both_ends_have_ground() {
    let (roof, street) = (slab([0.0, 1e3], [0.0, 1e3], [300.0; 2]), slab([1_100.0, 2e3], [0.0, 1e3], [0.0; 2]));
    let mut world = world_of(&[]);
    let drop = GroundLink { start_cm: [980.0, 900.0, 300.0], end_cm: [1_150.0, 900.0, 0.0] };
    world.walk.set_tile(1, &roof, &[4], &[drop]).unwrap();
    world.walk.set_targets(&[[1_900.0, 100.0, 90.0].into()]).unwrap();
    let walker = world.spawn_at([100.0, 100.0, 390.0], body(300.0));
    for _ in 0..2 {
        world.walk.remove_tile(2);
        world.step();
        world.walk.set_tile(2, &street, &[4], &[]).unwrap();
    }
    assert!(world.arrives(walker, 10.0) && (world.states[0].position_cm[2] - CENTRE_CM).abs() < 2.0);
    world.walk.set_targets(&[[100.0, 100.0, 390.0].into()]).unwrap();
    world.run(2.0);
    assert_eq!(world.status(walker), WalkStatus::NO_WAY);
}

#[test]
fn a_ladder_that_leads_both_ways_is_climbed_once() {
    let mut world = world_of(&[slab([0.0, 1e3], [0.0, 1e3], [0.0; 2])]);
    let up = GroundLink { start_cm: [500.0, 500.0, 0.0], end_cm: [500.0, 500.0, 400.0] };
    let down = GroundLink { start_cm: up.end_cm, end_cm: up.start_cm };
    world.walk.set_tile(1, &slab([0.0, 1e3], [0.0, 1e3], [400.0; 2]), &[4], &[down, up]).unwrap();
    world.walk.set_targets(&[[900.0, 900.0, 490.0].into()]).unwrap();
    let walker = world.spawn_at([900.0, 900.0, CENTRE_CM], body(300.0));
    assert!(world.arrives(walker, 6.0) && world.states[0].position_cm[2] > 480.0);
}

#[test]
fn a_bad_polygon_is_named_and_the_rest_of_its_tile_is_kept() {
    let mut walk = world_of(&[]).walk;
    let good = slab([0.0, 100.0], [0.0, 100.0], [0.0; 2]);
    let dart = [[0.0, 0.0, 0.0], [100.0, 50.0, 0.0], [0.0, 100.0, 0.0], [40.0, 50.0, 0.0]].map(Location::from);
    let (endless, vast) = (slab([0.0, f64::NAN], [0.0; 2], [0.0; 2]), slab([0.0, 2e6], [0.0, 9.0], [0.0; 2]));
    for (bad, cause) in [(&dart[..], "convex"), (&endless, "finite"), (&vast, "width"), (&good[..2], "from 3 to 32")] {
        let error = walk.set_tile(1, &[bad, &good].concat(), &[bad.len() as u32, 4], &[]).unwrap_err();
        assert!(matches!(error, Error::PartlyRefused { .. }) && error.to_string().contains(cause), "{error}");
        assert_eq!(walk.stats().polygons, 1);
    }
    for (corners, counts) in [(good.to_vec(), vec![5]), (good.repeat(3_000), vec![4; 3_000])] {
        assert!(!matches!(walk.set_tile(1, &corners, &counts, &[]), Ok(()) | Err(Error::PartlyRefused { .. })));
        assert_eq!(walk.stats().polygons, 1);
    }
}

#[test]
fn a_walker_is_taken_out_and_put_back_under_one_handle() {
    let mut world = World::new(Level::open(10, 3));
    let walker = world.spawn([5.0, 5.0], 200.0);
    let state =
        ActorState { velocity_cm_s: [0.0, 900.0, 0.0], yaw_degrees: 450.0, flags: ActorFlags(0x31), ..world.states[0] };
    assert_eq!(world.walk.add(&world.registry, &state, &body(200.0)), Err(Error::AlreadyAdded(walker)));
    assert!(world.walk.update(0.1, &mut []).is_err());
    world.walk.remove(walker).unwrap();
    assert_eq!((world.walk.remove(walker), world.walk.update(0.1, &mut [])), (Err(Error::StaleHandle(walker)), Ok(0)));
    assert!(world.walk.add(&world.registry, &state, &WalkerBody { radius_cm: f32::NAN, ..body(200.0) }).is_err());
    world.walk.add(&world.registry, &state, &body(200.0)).unwrap();
    world.frame_s = 0.0;
    world.step();
    assert_eq!(
        world.states,
        [ActorState { velocity_cm_s: [0.0, 200.0, 0.0], yaw_degrees: 90.0, flags: ActorFlags(0x30), ..state }]
    );
}
