//! Invokers, and the order in which tiles are copied.

use std::collections::BTreeSet;

use glam::DVec2;
use zopt_core::walk::{GroundInvoker, WalkStatus};
use zopt_core::{Handle, Location};

use crate::level::Level;
use crate::world::World;

fn invokers(world: &mut World) -> Vec<GroundInvoker> {
    let mut invokers = vec![GroundInvoker::default(); GroundInvoker::MAX_COUNT as usize];
    let count = world.walk.invokers(&mut invokers);
    invokers[..count].to_vec()
}

/// Has only the tiles near an invoker, as the engine would. Gives the most that it had, if the walker arrived.
fn walk_on_invoked_ground(world: &mut World, walker: Handle, limit_s: u32) -> Option<usize> {
    let (mut built, mut most) = (BTreeSet::new(), 0);
    for _ in 0..limit_s {
        let invokers = invokers(world);
        for tile in (0..400).map(|tile| [tile % 20, tile / 20]) {
            let centre = DVec2::from(tile.map(|index| index as f64 * 1_000.0 + 500.0));
            let away = |it: &GroundInvoker| centre.distance([it.position_cm[0], it.position_cm[1]].into()) as f32;
            if invokers.iter().any(|it| away(it) < it.generation_radius_cm) && built.insert(tile) {
                world.level.set_tile(&mut world.walk, tile);
            } else if invokers.iter().all(|it| away(it) > it.removal_radius_cm) && built.remove(&tile) {
                world.walk.remove_tile(Level::tile_id(tile));
            }
        }
        most = built.len().max(most);
        world.run(1.0);
        if world.status(walker) == WalkStatus::ARRIVED {
            return Some(most);
        }
    }
    None
}

#[test]
fn invokers_lay_ground_from_a_zombie_to_its_target_and_go_when_it_does() {
    let mut world = World::without_ground(Level::open(200, 1));
    world.aim_at(&[[190.0, 150.0]]);
    let walker = world.spawn([10.0, 20.0], 500.0);
    assert!(walk_on_invoked_ground(&mut world, walker, 48).unwrap() < 200);
    world.walk.remove(walker).unwrap();
    world.run(1.1);
    assert_eq!(invokers(&mut world), []);
}

#[test]
fn the_ground_is_widened_until_a_way_round_a_long_wall_is_found() {
    let mut level = Level::open(200, 2);
    level.build([100, 0], [101, 85]);
    let mut world = World::without_ground(level);
    world.aim_at(&[[130.0, 20.0]]);
    let walker = world.spawn([70.0, 20.0], 500.0);
    assert!(walk_on_invoked_ground(&mut world, walker, 60).is_some());
}

#[test]
fn the_limit_on_invokers_keeps_those_nearest_to_a_target() {
    let mut world = World::without_ground(Level::open(0, 3));
    world.set("walk.max_invokers = 3");
    world.aim_at(&[[1.0, 1.0]]);
    world.spawn([1e9, 1.0], 100.0);
    let places: Vec<_> = invokers(&mut world).iter().map(|it| it.position_cm[0]).collect();
    assert_eq!(places, [1_500.0, 4_500.0, 7_500.0]);
}

#[test]
fn tiles_near_a_target_are_copied_first_and_more_while_zombies_wait() {
    let mut world = World::without_ground(Level::open(0, 4));
    world.aim_at(&[[101.0, 0.0]]);
    let centres: Vec<Location> = (0..40).map(|tile| [f64::from(tile) * 1_000.0, 0.0, 0.0].into()).collect();
    let mut chosen = [0; 40];
    assert_eq!((world.walk.choose_tiles(&centres, &mut chosen), &chosen[..4]), (4, &[10, 11, 9, 12][..]));
    world.spawn([0.0, 0.0], 100.0);
    assert_eq!(world.walk.choose_tiles(&centres, &mut chosen), 16);
    assert_eq!(world.walk.choose_tiles(&centres[..2], &mut chosen), 2);
}
