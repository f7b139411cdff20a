//! Roofs, the insides of props, and walls that shut someone in.

use glam::DVec2;
use zopt_core::ActorFlags;
use zopt_core::walk::{GroundLink, WalkStatus};

use crate::ground::slab;
use crate::level::Level;
use crate::world::{CENTRE_CM, World, body};

/// Lays the top and the inside of a solid whose cells are walls.
fn lay_solid(world: &mut World, [from, to]: [usize; 2], height_cm: f64, links: &[GroundLink]) {
    let span = [from as f64 * 100.0 + 70.0, to as f64 * 100.0 - 70.0];
    let floors = [0.0, height_cm].map(|height_cm| slab(span, span, [height_cm; 2]));
    world.walk.set_tile(u64::MAX - from as u64, &floors.concat(), &[4, 4], links).unwrap();
    world.checks_ground = false;
}

/// A level with a house from 20 to 30 along both axes.
fn town() -> Level {
    let mut level = Level::open(50, 1);
    level.build([20, 20], [30, 30]);
    level
}

/// Walls in the cells up to a corner.
fn fence(level: &mut Level, corner: usize) {
    level.build([corner, 0], [corner + 1, corner + 1]);
    level.build([0, corner], [corner, corner + 1]);
}

#[test]
fn a_zombie_that_starts_on_a_roof_or_in_a_prop_is_first_seen_on_the_street() {
    for height_cm in [0.0, 800.0] {
        let mut world = World::new(town());
        lay_solid(&mut world, [20, 30], 800.0, &[]);
        world.aim_at(&[[5.0, 25.0]]);
        let walker = world.spawn_at([2_300.0, 2_500.0, height_cm + CENTRE_CM], body(400.0));
        world.step();
        let state = world.states[0];
        assert!(world.spot(walker)[0] <= 20.0 && state.position_cm[2] == CENTRE_CM, "{state:?}");
        assert!(state.flags == ActorFlags::TELEPORTED && world.arrives(walker, 6.0));
    }
}

#[test]
fn a_wave_that_comes_before_the_ground_leaves_nobody_in_a_prop() {
    let mut world = World::without_ground(town());
    world.aim_at(&[[5.0, 5.0]]);
    (0..49).for_each(|it| _ = world.spawn([it % 7, it / 7].map(|it| f64::from(it) * 2.0 + 19.0), 400.0));
    world.step();
    world.level.set_tiles(&mut world.walk);
    lay_solid(&mut world, [20, 30], 800.0, &[]);
    world.run(3.5);
    assert_eq!(world.walk.stats().without_way + world.walk.stats().without_ground, 0);
}

#[test]
fn a_zombie_on_a_roof_that_has_a_way_down_or_a_target_stays_on_it() {
    let drop = GroundLink { start_cm: [2_900.0, 2_500.0, 800.0], end_cm: [3_050.0, 2_500.0, 0.0] };
    for (links, target) in [(&[drop][..], [500.0, 500.0, 90.0]), (&[], [2_800.0, 2_800.0, 890.0])] {
        let mut world = World::new(town());
        lay_solid(&mut world, [20, 30], 800.0, links);
        world.walk.set_targets(&[target.into(), [100.0, 100.0, 90.0].into()]).unwrap();
        let walker = world.spawn_at([2_200.0, 2_500.0, 890.0], body(100.0));
        world.run(4.0);
        assert_eq!((world.states[0].position_cm[2], world.status(walker)), (890.0, WalkStatus::WALKING));
    }
}

#[test]
fn nobody_is_moved_out_of_a_pen_that_was_built() {
    let mut world = World::new(Level::open(40, 2));
    world.aim_at(&[[35.0, 35.0]]);
    let old = world.spawn([2.0, 2.0], 100.0);
    world.run(1.0);
    fence(&mut world.level, 8);
    world.level.set_tile(&mut world.walk, [0, 0]);
    world.run(3.0);
    let new = world.spawn([6.0, 2.0], 100.0);
    world.run(4.0);
    assert_eq!([old, new].map(|walker| world.status(walker)), [WalkStatus::NO_WAY; 2]);
    // Ground that is laid afresh does not know that the pen was built.
    world.walk.clear_ground();
    world.level.set_tiles(&mut world.walk);
    world.run(4.0);
    assert!(world.status(old) == WalkStatus::NO_WAY && world.spot(old)[0] < 8.0);
}

#[test]
fn nobody_is_moved_into_a_base_and_the_horde_comes_to_its_wall() {
    let mut level = town();
    fence(&mut level, 18);
    let mut world = World::new(level);
    lay_solid(&mut world, [20, 30], 800.0, &[]);
    world.aim_at(&[[15.0, 5.0]]);
    let horde = [[25.0, 22.0], [40.0, 5.0]].map(|spot| world.spawn(spot, 400.0));
    world.run(10.0);
    for spot in horde.map(|walker| world.spot(walker)) {
        assert!(spot[0] >= 18.99 && DVec2::from(spot).distance([19.0, 5.0].into()) < 2.0, "{spot:?}");
    }
}

#[test]
fn the_horde_gathers_round_a_player_on_a_crate_unless_it_can_reach_another() {
    let mut level = Level::open(40, 1);
    level.build([14, 14], [17, 17]);
    let mut world = World::new(level);
    lay_solid(&mut world, [14, 17], 120.0, &[]);
    let on_crate = [1_550.0, 1_550.0, 210.0].into();
    world.walk.set_targets(&[on_crate]).unwrap();
    let horde: Vec<_> = (0..8).map(|it| world.spawn([2.0, 2.0 + f64::from(it)], 400.0)).collect();
    let are_near = |world: &mut World, spot: [f64; 2]| {
        horde.iter().all(|&walker| DVec2::from(world.spot(walker)).distance(spot.into()) < 6.0)
    };
    assert!(
        world.run_until(7.0, |world| are_near(world, [15.5, 15.5])).is_some(),
        "{:?}",
        world.states.iter().map(|s| s.position_cm.map(f64::round)).collect::<Vec<_>>()
    );
    world.walk.set_targets(&[on_crate, [3_500.0, 500.0, 90.0].into()]).unwrap();
    assert!(world.run_until(10.0, |world| are_near(world, [35.0, 5.0])).is_some());
}

#[test]
fn a_zombie_with_no_way_does_not_make_the_search_flood_the_map() {
    let mut level = Level::open(120, 3);
    fence(&mut level, 8);
    let mut world = World::new(level);
    world.aim_at(&[[12.0, 12.0]]);
    world.spawn([4.0, 4.0], 0.0);
    world.spawn([15.0, 15.0], 0.0);
    // With this, a search goes at its least rate, so how many end shows how large they are.
    world.set("walk.search_interval_s = 10");
    world.run(3.0);
    assert!(world.walk.stats().searches > 12, "{:?}", world.walk.stats());
}
