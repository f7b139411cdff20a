//! Finding the way.

use glam::{DVec2, DVec3};
use rand::RngExt;
use zopt_core::Location;
use zopt_core::walk::WalkStatus;

use crate::level::{CELL_CM, Level};
use crate::world::{CENTRE_CM, World, body};

/// Walks one zombie at a time, so that none is jostled, and gives the worst ratio of its way to the shortest.
fn worst_way(seed: u64) -> f64 {
    let mut world = World::new(Level::random(40, seed));
    let targets: Vec<_> = (0..=seed % 3).map(|_| world.level.anywhere()).collect();
    let starts: Vec<_> = (0..12).map(|_| world.level.anywhere()).collect();
    // No zombie is helped off an island, or to the edge of a target's.
    world.set("walk.target_snap_cm = 10");
    world.aim_at(&targets);
    world.frame_s = 1.0 / [30.0, 60.0, 20.0, 30.0, 30.0][seed as usize % 5];
    let mut worst = 0.0_f64;
    for (&start, shortest_cm) in starts.iter().zip(world.level.shortest_ways_cm(&starts, &targets)) {
        let speed_cm_s = world.level.dice.random_range(100.0..500.0);
        // The search goes only as far as there are walkers, so one stands here until it has.
        let scout = world.spawn(start, 0.0);
        world.run(1.5);
        world.walk.remove(scout).unwrap();
        let walker = world.spawn(start, if shortest_cm.is_finite() { speed_cm_s } else { 0.0 });
        if shortest_cm.is_finite() {
            let (mut last, mut walked_cm) = (DVec2::from(start), 0.0);
            let took_s = world.run_until(2.0 + 1.25 * shortest_cm / f64::from(speed_cm_s), |world| {
                let spot = world.spot(walker).into();
                walked_cm += std::mem::replace(&mut last, spot).distance(spot) * CELL_CM;
                world.status(walker) == WalkStatus::ARRIVED
            });
            assert!(took_s.is_some(), "seed {seed}: from {start:?} it got only to {last}, with targets {targets:?}");
            let left_cm = targets.iter().map(|&it| last.distance(it.into()) * CELL_CM).fold(f64::INFINITY, f64::min);
            assert!(left_cm <= 150.0, "seed {seed}: it stopped {left_cm} cm away");
            worst = worst.max((walked_cm + left_cm) / shortest_cm);
        } else {
            world.run(2.0);
            assert_eq!(world.status(walker), WalkStatus::NO_WAY, "seed {seed}");
            assert_eq!(
                (world.walk.stats().without_way, world.spot(walker).map(|it| it as u32)),
                (1, start.map(|it| it as u32))
            );
        }
        world.walk.remove(walker).unwrap();
    }
    worst
}

fn assert_short_ways(seeds: std::ops::Range<u64>) {
    let long: Vec<_> = seeds.map(|seed| (seed, worst_way(seed))).filter(|&(_, ratio)| ratio > 1.1).collect();
    assert!(long.is_empty(), "these seeds have ways that are too long: {long:?}");
}

#[test]
fn every_zombie_with_a_way_arrives_by_one_at_most_a_tenth_longer_than_the_shortest() {
    assert_short_ways(0..10);
}

#[test]
#[ignore = "takes minutes"]
fn that_holds_on_a_thousand_more_levels() {
    assert_short_ways(10..1_010);
}

/// Uneven triangles with holes, some as small as a navmesh's cell.
fn rubble(dice: &mut impl RngExt) -> Vec<[[f64; 3]; 3]> {
    const CELLS: usize = 14;
    let [xs, ys] = [(); 2].map(|()| {
        let widths = (0..=CELLS).map(|_| [19.0, 19.0, 38.0, 190.0, 400.0][dice.random_range(0..5)]);
        Vec::from_iter(widths.scan(0.0, |sum, width| {
            *sum += width;
            Some(*sum)
        }))
    });
    let mut corner = |x: &f64, y: &f64| {
        [x + dice.random_range(-4.0..4.0), y + dice.random_range(-4.0..4.0), dice.random_range(0.0..10.0)]
    };
    let at = Vec::from_iter(xs.iter().map(|x| Vec::from_iter(ys.iter().map(|y| corner(x, y)))));
    let halves = |(x, y): (usize, usize)| {
        [[at[x][y], at[x + 1][y], at[x + 1][y + 1]], [at[x][y], at[x + 1][y + 1], at[x][y + 1]]]
    };
    (0..CELLS * CELLS)
        .map(|cell| (cell / CELLS, cell % CELLS))
        .flat_map(halves)
        .filter(|_| dice.random_bool(0.85))
        .collect()
}

#[test]
fn no_zombie_circles_at_a_corner_among_small_polygons() {
    for seed in 0..30 {
        let mut world = World::without_ground(Level::open(0, seed));
        let triangles = rubble(&mut world.level.dice);
        let [goal, starts @ ..] = [(); 6].map(|()| {
            let [a, b, c] = triangles[world.level.dice.random_range(0..triangles.len())].map(DVec3::from);
            ((a + b + c) / 3.0 + DVec3::Z * CENTRE_CM).to_array()
        });
        let corners = Vec::from_iter(triangles.iter().flatten().copied().map(Location::from));
        world.walk.set_tile(1, &corners, &vec![3; triangles.len()], &[]).unwrap();
        world.walk.set_targets(&[goal.into()]).unwrap();
        for (start, speed_cm_s) in starts.into_iter().zip([150.0, 450.0].repeat(3)) {
            let walker = world.spawn_at(start, body(speed_cm_s));
            assert!(world.arrives(walker, 90.0) || world.status(walker) == WalkStatus::NO_WAY, "seed {seed}");
            world.walk.remove(walker).unwrap();
        }
    }
}

#[test]
fn a_zombie_that_starts_exactly_on_a_corner_sets_off() {
    let mut world = World::new(Level::open(50, 4));
    world.aim_at(&[[49.0, 25.0]]);
    for x in 1..40 {
        let walker = world.spawn([x.into(), 25.0], 300.0);
        world.run(if x == 1 { 3.0 } else { 1.0 });
        assert!(world.spot(walker)[0] > f64::from(x) + 1.0, "{x}");
        world.walk.remove(walker).unwrap();
    }
}

#[test]
fn open_ground_is_crossed_in_a_straight_line_however_it_is_cut() {
    for seed in 0..10 {
        let mut world = World::new(Level::open(60, seed));
        let (start, target) = (world.level.anywhere(), world.level.anywhere());
        world.aim_at(&[target]);
        let (walker, line) = (world.spawn(start, 400.0), (DVec2::from(target) - DVec2::from(start)).normalize());
        let arrived = world.run_until(30.0, |world| {
            let aside = line.perp_dot(DVec2::from(world.spot(walker)) - DVec2::from(start));
            assert!(aside.abs() < 1.0, "seed {seed}: it strayed {aside} m");
            world.status(walker) == WalkStatus::ARRIVED
        });
        world.run(1.0);
        let state = world.states[walker.index()];
        assert!(arrived.is_some() && state.velocity_cm_s == [0.0; 3], "seed {seed}");
        assert!(DVec2::from_angle(f64::from(state.yaw_degrees).to_radians()).dot(line) > 0.9, "seed {seed}");
    }
}

#[test]
fn the_nearest_target_is_the_one_with_the_shortest_way() {
    let mut level = Level::open(30, 1);
    level.build([0, 10], [28, 11]);
    let mut world = World::new(level);
    world.aim_at(&[[2.0, 11.2], [20.0, 2.0]]);
    let walker = world.spawn([2.0, 9.9], 300.0);
    assert!(world.arrives(walker, 8.0) && world.spot(walker)[0] > 18.0);
}

#[test]
fn a_zombie_follows_a_target_that_runs_teleports_and_goes() {
    let mut world = World::new(Level::open(60, 2));
    world.aim_at(&[[8.0, 5.0]]);
    let walker = world.spawn([5.0, 5.0], 450.0);
    for frame in 0..300 {
        let target = DVec2::new(8.0, 13.0) + DVec2::from_angle(f64::from(frame) / 80.0).rotate(DVec2::NEG_Y) * 8.0;
        world.aim_at(&[target.into()]);
        world.step();
        assert!(frame < 90 || target.distance(world.spot(walker).into()) < 2.6, "frame {frame}");
    }
    world.aim_at(&[[55.0, 55.0]]);
    world.run(2.0);
    assert!(world.arrives(walker, 17.0) && world.spot(walker)[0] > 53.0);
    world.aim_at(&[]);
    world.run(2.0);
    assert_eq!(world.status(walker), WalkStatus::NO_WAY);
}

#[test]
fn a_target_off_the_ground_is_walked_to_at_the_nearest_ground() {
    let mut level = Level::open(30, 3);
    level.build([10, 10], [20, 20]);
    let mut world = World::new(level);
    world.aim_at(&[[15.0, 17.0]]);
    let walker = world.spawn([2.0, 2.0], 400.0);
    assert!(world.arrives(walker, 10.0) && DVec2::from(world.spot(walker)).distance([15.0, 20.0].into()) < 0.5);
}

#[test]
fn a_way_longer_than_the_limit_is_none() {
    let mut world = World::new(Level::open(60, 4));
    world.set("walk.max_way_cm = 3000");
    world.aim_at(&[[1.0, 1.0]]);
    let [near, far] = [[15.0, 15.0], [55.0, 55.0]].map(|spot| world.spawn(spot, 100.0));
    world.run(2.0);
    assert_eq!([near, far].map(|walker| world.status(walker)), [WalkStatus::WALKING, WalkStatus::NO_WAY]);
}

#[test]
fn frames_of_any_length_are_walked() {
    for frame_s in [1.0 / 240.0, 0.1, 0.25, 1.0] {
        let mut world = World::new(Level::open(30, 5));
        world.frame_s = frame_s;
        world.aim_at(&[[28.0, 15.0]]);
        let walker = world.spawn([2.0, 15.0], 400.0);
        assert!(world.arrives(walker, 8.0), "{frame_s}");
        let before = world.states[0].position_cm;
        world.frame_s = 0.0;
        world.step();
        assert_eq!(world.states[0].position_cm, before);
    }
}
