//! Keeping apart.

use glam::{DVec2, Vec3};
use rand::RngExt;
use zopt_core::Handle;
use zopt_core::walk::{WalkObstacle, WalkerBody};

use crate::level::Level;
use crate::world::{CENTRE_CM, World, body};

/// A wall across a field, from `x` 20 to `end`, with a gap of 2 m, and a horde in front of it.
fn gate(end: usize, seed: u64, speeds_cm_s: std::ops::Range<f32>) -> (World, Vec<Handle>) {
    let mut level = Level::open(50, seed);
    level.build([20, 0], [end, 24]);
    level.build([20, 26], [end, 50]);
    let mut world = World::new(level);
    world.aim_at(&[[49.0, 25.0]]);
    let horde = (0..300).map(|number| {
        let speed_cm_s = world.level.dice.random_range(speeds_cm_s.clone());
        world.spawn([19.0 - f64::from(number / 25) * 0.8, 15.0 + f64::from(number % 25) * 0.8], speed_cm_s)
    });
    let horde = horde.collect();
    (world, horde)
}

/// Gives how many a second get past `x`, where they are removed, and the share of the horde that overlapped.
fn pour((mut world, mut horde): (World, Vec<Handle>), x: f64) -> (f64, f64) {
    let (count, mut frames, mut overlaps, mut looks) = (horde.len(), 0, 0, 0);
    let took_s = world.run_until(150.0, |world| {
        horde.retain(|&walker| world.spot(walker)[0] < x || world.walk.remove(walker).is_err());
        frames += 1;
        if frames % 30 == 0 {
            (overlaps, looks) = (overlaps + world.overlapping(), looks + horde.len());
        }
        horde.is_empty()
    });
    (count as f64 / took_s.expect("all get through"), overlaps as f64 / looks as f64)
}

#[test]
fn a_horde_pours_through_a_gate_two_metres_wide() {
    for (seed, speeds_cm_s) in [90.0..200.0, 350.0..500.0, 90.0..500.0].into_iter().enumerate() {
        let (per_s, overlapping) = pour(gate(21, seed as u64, speeds_cm_s), 25.0);
        assert!(per_s > 5.0 && overlapping < 0.04, "seed {seed}: {per_s} a second, {overlapping} overlapping");
    }
}

#[test]
fn a_packed_corridor_keeps_over_half_of_its_speed() {
    let (mut world, horde) = gate(45, 1, 149.0..151.0);
    world.run(20.0);
    let inside = horde.iter().filter(|&&walker| (22.0..43.0).contains(&world.spot(walker)[0]));
    let speeds_cm_s: Vec<_> = inside.map(|walker| world.states[walker.index()].velocity_cm_s[0]).collect();
    let mean_cm_s = speeds_cm_s.iter().sum::<f32>() / speeds_cm_s.len() as f32;
    assert!(speeds_cm_s.len() > 60 && mean_cm_s > 80.0, "{} at {mean_cm_s} cm/s", speeds_cm_s.len());
}

#[test]
fn a_crowd_round_its_target_comes_to_rest_without_overlap() {
    let mut world = World::new(Level::open(30, 2));
    world.aim_at(&[[15.0, 15.0]]);
    for _ in 0..300 {
        let (spot, speed_cm_s) = (world.level.anywhere(), world.level.dice.random_range(100.0..500.0));
        world.spawn(spot, speed_cm_s);
    }
    world.run(30.0);
    let moving = world.states.iter().filter(|state| Vec3::from(state.velocity_cm_s) != Vec3::ZERO).count();
    assert!(moving < 10 && world.overlapping() == 0, "{moving} move, and {} overlap", world.overlapping());
    assert!(world.walk.stats().arrived >= 10);
}

#[test]
fn bodies_of_any_mix_of_sizes_keep_apart() {
    for (radii_cm, far_radius_cm) in [([35.0; 2], 52.0), ([35.0; 2], 900.0), ([53.0; 2], 35.0), ([35.0, 60.0], 250.0)] {
        let mut world = World::new(Level::open(30, 2));
        world.aim_at(&[[15.0, 15.0]]);
        let far =
            WalkObstacle { position_cm: [9e4, 9e4, CENTRE_CM], velocity_cm_s: [0.0; 3], radius_cm: far_radius_cm };
        world.walk.set_obstacles(&[far]).unwrap();
        for number in 0..300 {
            let (spot, speed_cm_s) = (world.level.anywhere(), world.level.dice.random_range(200.0..500.0));
            let body = WalkerBody { radius_cm: radii_cm[usize::from(number % 4 == 0)], ..body(speed_cm_s) };
            world.spawn_at(world.level.position_cm(spot, CENTRE_CM), body);
        }
        world.run(15.0);
        assert_eq!(world.overlapping(), 0, "{radii_cm:?}, {far_radius_cm}");
    }
}

#[test]
fn a_heap_in_one_spot_spreads_out() {
    let mut world = World::new(Level::open(30, 3));
    (0..400).for_each(|_| _ = world.spawn([15.0, 15.0], 200.0));
    world.run(15.0);
    assert!(world.overlapping() <= 4, "{}", world.overlapping());
}

#[test]
fn a_runner_passes_a_walker_a_giant_and_an_actor_without_touching_them() {
    let mut world = World::new(Level::open(50, 4));
    world.aim_at(&[[49.0, 25.0]]);
    let runner = world.spawn([1.0, 25.0], 450.0);
    let walker = world.spawn([6.0, 25.0], 100.0);
    let giant = world.spawn_at(
        world.level.position_cm([18.0, 25.0], 200.0),
        WalkerBody { radius_cm: 150.0, centre_height_cm: 200.0, ..body(50.0) },
    );
    let position_cm = world.level.position_cm([44.0, 25.1], CENTRE_CM);
    world.walk.set_obstacles(&[WalkObstacle { position_cm, velocity_cm_s: [0.0; 3], radius_cm: 35.0 }]).unwrap();
    let took_s = world.run_until(14.0, |world| {
        let spot = DVec2::from(world.spot(runner));
        for (other, least) in [(world.spot(walker), 0.42), (world.spot(giant), 1.1), ([44.0, 25.1], 0.42)] {
            assert!(spot.distance(other.into()) > least, "it is at {spot}, and the other at {other:?}");
        }
        spot.x > 47.0
    });
    assert!(took_s.is_some());
}

#[test]
fn a_zombie_that_stands_right_behind_an_actor_gets_round_it() {
    for aside in [0.0, 0.1, 0.3, 0.5] {
        let mut world = World::new(Level::open(10, 5));
        world.aim_at(&[[9.0, 5.0]]);
        let position_cm = world.level.position_cm([2.6, 5.0 + aside], CENTRE_CM);
        world.walk.set_obstacles(&[WalkObstacle { position_cm, velocity_cm_s: [0.0; 3], radius_cm: 35.0 }]).unwrap();
        let walker = world.spawn([2.0, 5.0], 150.0);
        assert!(world.arrives(walker, 7.0), "{aside}");
    }
}

/// The states of a crowd that presses round corners after a moving target.
fn crowd_on(vector_width: &str, seed: u64) -> String {
    let mut world = World::new(Level::random(20, seed));
    world.set(&format!("cpu.vector_width = '{vector_width}'"));
    for number in 0..300 {
        let spot = world.level.anywhere();
        world.spawn(spot, 100.0 + number as f32);
    }
    for frame in 0..150 {
        world.aim_at(&[[5.0 + f64::from(frame) / 15.0, 10.0]]);
        world.step();
    }
    format!("{:?}", world.states)
}

#[test]
fn every_vector_path_walks_the_same() {
    for seed in 0..2 {
        let plain = crowd_on("plain", seed);
        assert!(crowd_on("narrow", seed) == plain && crowd_on("widest", seed) == plain, "seed {seed}");
    }
}
