//! The manager's rules, one at a time.

use zopt_core::manager::{
    Grade, Leg, Lod, Manager, NetMode, Observer, ObserverKind, Rank, Savings, StatusFields, ZombieProfile,
    ZombieStatus, ZombieTraits,
};
use zopt_core::{ActorFlags, ActorState, Error, Handle, RateChange, Registry, Settings, Viewer};

use crate::world::{NO_LIMITS, World};

const IDLE: ActorFlags = ActorFlags::NONE;

fn camera(yaw_degrees: f32) -> Observer {
    Observer::local_camera(Viewer::at([0.0; 3]).facing(yaw_degrees, 0.0))
}

/// A machine whose player is at the origin and looks along +X.
fn with_player(net_mode: NetMode, settings: &str) -> World {
    World::new(net_mode, settings, &[camera(0.0), Observer::local_player([0.0; 3])])
}

fn first_status(mut world: World, position_cm: [f64; 3]) -> ZombieStatus {
    world.spawn_as(position_cm, ZombieProfile::default());
    world.step()[0]
}

#[test]
fn each_lod_ends_just_before_its_distance() {
    let lods = [(599.9, 0), (600.0, 1), (1199.9, 1), (1200.0, 2), (2999.9, 2), (3000.0, 3), (9999.9, 3), (1e4, 4)];
    for (height_cm, lod) in lods {
        assert_eq!(first_status(World::server(""), [0.0, 0.0, height_cm]).lod, Lod(lod), "{height_cm} cm");
        let far_from_origin = World::new(NetMode::DEDICATED_SERVER, "", &[Observer::anchor([0.0, 0.0, 1e12])]);
        assert_eq!(first_status(far_from_origin, [0.0, 0.0, 1e12 + height_cm]).lod, Lod(lod), "{height_cm} cm");
    }
}

#[test]
fn a_zombie_that_paces_along_an_edge_does_not_flip() {
    let mut world = World::server("");
    let zombie = world.spawn(590.0);
    for (x_cm, lod) in [(590.0, 0), (629.9, 0), (630.0, 1), (600.0, 1), (599.9, 0), (3100.0, 2), (3150.0, 3)] {
        world.put(zombie, x_cm, IDLE);
        world.step();
        assert_eq!(world.status(zombie).lod, Lod(lod), "{x_cm} cm");
    }
}

#[test]
fn a_dedicated_server_measures_to_the_nearest_anchor_and_to_no_camera() {
    let cameras = [camera(0.0), Observer::remote_camera(Viewer::at([0.0; 3]))];
    let mut world = World::new(NetMode::DEDICATED_SERVER, "", &cameras);
    let zombie = world.spawn(100.0);
    assert_eq!(world.step()[0].lod, Lod::INVISIBLE);
    world.observers.extend([Observer::anchor([9_000.0, 0.0, 0.0]), Observer::anchor([2_000.0, 0.0, 0.0])]);
    world.step();
    assert_eq!(world.status(zombie).lod, Lod::LOD2);
}

#[test]
fn a_zombie_out_of_view_is_invisible_only_beyond_lod1() {
    for net_mode in [NetMode::CLIENT, NetMode::STANDALONE] {
        for (x_cm, lod) in [(-1_000.0, Lod::LOD1), (-2_000.0, Lod::INVISIBLE), (2_000.0, Lod::LOD2)] {
            let status = first_status(with_player(net_mode, ""), [x_cm, 0.0, 0.0]);
            assert_eq!((status.lod, status.draw_lod), (lod, lod));
        }
    }
}

#[test]
fn an_anchor_counts_in_a_standalone_game_and_not_on_a_client() {
    for (net_mode, lod) in [(NetMode::STANDALONE, Lod::LOD0), (NetMode::CLIENT, Lod::INVISIBLE)] {
        let mut world = with_player(net_mode, "");
        world.observers.push(Observer::anchor([-2_000.0, 0.0, 0.0]));
        assert_eq!(first_status(world, [-2_100.0, 0.0, 0.0]).lod, lod);
    }
}

#[test]
fn a_long_tick_never_carries_a_zombie_past_the_end_of_its_leg() {
    let mut world = World::server("");
    let actor = world.spawn(2e4);
    world.step();
    for (length_cm, speed_cm_s, interval_s) in
        [(800.0, 600.0, 1.0), (610.0, 600.0, 0.0), (610.0, 300.0, 1.0), (0.0, 1.0, 0.0), (f32::INFINITY, 600.0, 1.0)]
    {
        world.manager.set_legs(&[Leg { actor, length_cm, speed_cm_s }]).unwrap();
        assert_eq!(world.status(actor).movement_interval_s, interval_s, "{length_cm} cm at {speed_cm_s} cm/s");
    }
    let legs = [f32::NAN, 10.0].map(|length_cm| Leg { actor, length_cm, speed_cm_s: 600.0 });
    assert!(world.manager.set_legs(&legs).unwrap_err().to_string().contains("length_cm"));
    assert_eq!(world.status(actor).movement_interval_s, 0.0);
}

#[test]
fn a_long_tick_never_carries_a_zombie_into_a_local_view() {
    let mut world =
        with_player(NetMode::STANDALONE, "zombies.max_lap_frames = 0\nzombies.distance_updates_per_frame = 1");
    world.spawn_row(9, -9_000.0);
    let actor = world.spawn_as([200.0, 1_400.0, 0.0], ZombieProfile::default());
    world.step();
    assert_eq!(world.status(actor).movement_interval_s, 1.0);
    world.manager.set_legs(&[Leg { actor, length_cm: f32::INFINITY, speed_cm_s: 600.0 }]).unwrap();
    world.step();
    assert_eq!((world.status(actor).lod, world.status(actor).movement_interval_s), (Lod::INVISIBLE, 0.0));
}

#[test]
fn either_half_of_a_split_screen_shows_a_zombie() {
    let world = World::new(NetMode::CLIENT, "", &[camera(0.0), camera(180.0)]);
    assert_eq!(first_status(world, [-2_000.0, 0.0, 0.0]).lod, Lod::LOD2);
}

#[test]
fn the_view_test_covers_corners_bounds_and_a_margin() {
    let lod = |settings: &str, position_cm: [f64; 3], bounds_radius_cm: f32| {
        let mut world = with_player(NetMode::CLIENT, settings);
        world.spawn_as(position_cm, ZombieProfile { bounds_radius_cm, ..ZombieProfile::default() });
        world.step()[0].lod
    };
    let (no_margin, at_58_degrees) = ("zombies.view_margin_degrees = 0", [1_060.0, 1_696.0, 0.0]);
    assert_eq!(lod(no_margin, [1_500.0, 1_500.0, 1_120.0], 1.0), Lod::LOD2);
    assert_eq!(lod(no_margin, at_58_degrees, 1.0), Lod::INVISIBLE);
    assert_eq!(lod(no_margin, at_58_degrees, 300.0), Lod::LOD2);
    assert_eq!(lod("", at_58_degrees, 1.0), Lod::LOD2);
}

#[test]
fn a_camera_without_a_direction_or_with_a_full_circle_sees_everything() {
    let ahead = Viewer::at([0.0; 3]);
    for view in [Viewer { direction: [0.0; 3], ..ahead }, Viewer { fov_degrees: 360.0, ..ahead }] {
        let world = World::new(NetMode::CLIENT, "", &[Observer::local_camera(view)]);
        assert_eq!(first_status(world, [-2_000.0, 0.0, 0.0]).lod, Lod::LOD2);
    }
}

#[test]
fn zoom_shortens_the_distance_of_what_it_shows() {
    let scope = Observer::local_camera(Viewer { fov_degrees: 10.0, ..Viewer::at([0.0; 3]) });
    let lod = |x_cm| first_status(World::new(NetMode::CLIENT, "", &[scope]), [x_cm, 0.0, 0.0]).lod;
    assert_eq!([lod(12_000.0), lod(-1_000.0), lod(-1_300.0)], [Lod::LOD1, Lod::LOD1, Lod::INVISIBLE]);
}

#[test]
fn zombies_that_come_into_view_are_shown_in_that_frame() {
    let mut world = with_player(NetMode::CLIENT, "zombies.max_lap_frames = 0\ninvisible.mesh = false");
    world.spawn_row(501, -2_900.0);
    assert!(world.step().iter().all(|change| change.savings.contains(Savings::MESH)));
    world.observers[0] = camera(180.0);
    let changes = world.step();
    assert_eq!(changes.len(), 501);
    assert!(changes.iter().all(|change| !change.savings.contains(Savings::MESH) && change.movement_interval_s == 0.0));
}

#[test]
fn a_listen_servers_camera_decides_only_how_a_zombie_is_drawn() {
    let mut world = with_player(NetMode::LISTEN_SERVER, "invisible.mesh = false");
    world.observers.push(Observer::anchor([-2_100.0, 0.0, 0.0]));
    let zombie = world.spawn(-2_000.0);
    let unseen = world.step()[0];
    assert_eq!((unseen.lod, unseen.draw_lod, unseen.rate_hz), (Lod::LOD0, Lod::INVISIBLE, 12.0));
    assert_eq!((unseen.max_movement_iterations, unseen.savings), (4, Savings::MESH | Savings::SHADOW));
    world.observers[0] = camera(180.0);
    let seen = world.step()[0];
    assert_eq!((seen.actor, seen.changed), (zombie, StatusFields::DRAW_LOD | StatusFields::SAVINGS));
    assert_eq!((seen.draw_lod, seen.savings), (Lod::LOD2, Savings::SHADOW));
}

#[test]
fn a_standalone_game_that_starts_to_listen_stops_slowing_what_is_behind_its_camera() {
    let mut world = with_player(NetMode::STANDALONE, "");
    world.spawn(-2_000.0);
    assert_eq!(world.step()[0].movement_interval_s, 1.0);
    world.manager.set_net_mode(NetMode::LISTEN_SERVER).unwrap();
    assert_eq!(world.step()[0].movement_interval_s, 0.0);
}

#[test]
fn ranks_of_200_zombies_appear_in_frame_4_and_next_change_in_frame_8() {
    let mut world = World::server("");
    let zombies = world.spawn_row(200, 1_000.0);
    let mut frames = Vec::new();
    for frame in 1..=8 {
        if frame == 5 {
            world.put(zombies[0], 5_000.0, IDLE);
        }
        world.step();
        frames.push((world.manager.stats().measured, world.status(zombies[0]).rank));
    }
    let (none, first, last) = (Rank::NONE, Rank(0), Rank(199));
    assert_eq!(frames[..4], [(64, none), (64, none), (64, none), (8, first)]);
    assert_eq!(frames[4..], [(64, first), (64, first), (64, first), (8, last)]);
}

#[test]
fn a_tie_goes_to_the_older_registration() {
    let mut world = World::server("");
    let mut zombies: Vec<_> = (0..40).map(|_| world.spawn(700.0)).collect();
    world.kill(zombies.remove(3));
    zombies.push(world.spawn(-700.0));
    world.step();
    assert!(zombies.iter().zip(0..).all(|(&zombie, rank)| world.status(zombie).rank == Rank(rank)));
}

#[test]
fn the_limits_grow_with_the_horde_unless_that_is_switched_off() {
    for (settings, frames) in [("", 5), ("zombies.max_lap_frames = 0", 32), (NO_LIMITS, 1)] {
        let mut world = World::server(settings);
        world.spawn_row(2_000, 0.0);
        assert_eq!(world.finish_lap(), frames, "{settings}");
    }
    let mut world = World::server("zombies.distance_updates_per_frame = 0");
    world.spawn_row(2_000, 3_000.0);
    world.step();
    world.observers.clear();
    world.step();
    assert_eq!(world.manager.stats().waiting_for_movement, 1_600);
}

#[test]
fn spawns_cannot_keep_a_lap_from_ending() {
    let mut world = World::server("zombies.max_lap_frames = 0");
    world.spawn_row(200, 0.0);
    for _ in 0..4 {
        world.step();
        world.spawn_row(100, 0.0);
    }
    assert_eq!(world.manager.stats().laps, 1);
}

#[test]
fn farther_movement_values_wait_oldest_first_and_nearer_ones_never_wait() {
    let mut world = World::server("zombies.distance_updates_per_frame = 0\nzombies.max_lap_frames = 0");
    let zombies = world.spawn_row(130, 0.0);
    let slowed = |world: &World| -> Vec<_> {
        (0..130).filter(|&index| world.status(zombies[index]).max_movement_iterations == 1).collect()
    };
    world.step();
    zombies[60..].iter().for_each(|&zombie| world.put(zombie, 5_000.0, IDLE));
    world.step();
    assert_eq!(slowed(&world), Vec::from_iter(60..110));
    assert_eq!(world.status(zombies[129]).rate_hz, 4.0, "the grade does not wait");

    zombies[..60].iter().for_each(|&zombie| world.put(zombie, 5_000.0, IDLE));
    world.step();
    assert_eq!(slowed(&world), Vec::from_iter((0..30).chain(60..130)));

    zombies.iter().for_each(|&zombie| world.put(zombie, 0.0, IDLE));
    world.step();
    assert!(zombies.iter().all(|&zombie| world.status(zombie).max_movement_iterations == 4));
    assert_eq!(world.manager.stats().waiting_for_movement, 0);
}

#[test]
fn a_new_zombie_has_its_lod_at_once_and_no_promotion_until_it_has_a_rank() {
    let mut world = World::server("");
    world.spawn_row(200, 5_000.0);
    world.step();
    let zombie = world.spawn(2_000.0);
    let status = world.status(zombie);
    assert_eq!((status.lod, status.rank, status.rate_hz), (Lod::LOD2, Rank::NONE, 6.0));
    world.finish_lap();
    assert_eq!((world.status(zombie).rank, world.status(zombie).rate_hz), (Rank(0), 12.0));
}

#[test]
fn reversing_every_rank_reports_only_the_zombies_that_it_affects() {
    let mut world = World::server("");
    world.spawn_row(1_000, 4_000.0);
    world.finish_lap();
    world.observers = vec![Observer::anchor([9_000.0, 0.0, 0.0])];
    let reports: Vec<_> = (0..10).map(|_| world.step().len()).collect();
    assert_eq!(reports, [0, 0, 0, 0, 62, 0, 0, 0, 0, 0]);
}

#[test]
fn each_lod_sets_its_values() {
    let far = Savings::SHADOW | Savings::HIT_EVENTS;
    for (x_cm, values) in [
        (0.0, (4, 0.0, Savings::NONE)),
        (1e3, (2, 0.0, Savings::SHADOW)),
        (2e3, (2, 0.0, far)),
        (5e3, (1, 0.0, far)),
        (2e4, (2, 1.0, far)),
    ] {
        let status = first_status(World::server(""), [x_cm, 0.0, 0.0]);
        assert_eq!((status.max_movement_iterations, status.movement_interval_s, status.savings), values);
    }
}

#[test]
fn a_row_that_is_switched_off_goes_back_to_the_designers_value() {
    let mut world = World::server("zombies.smoothed_ranks = 0\ninvisible.mesh = false");
    world.spawn(2e4);
    let mut old = world.step()[0];
    let mut settings = Settings::from_toml("zombies.smoothed_ranks = 0\ninvisible.mesh = false").unwrap();
    for row in ["movement_iterations", "movement_interval", "mesh", "shadow", "hit_events", "rotation_smoothing"] {
        settings.merge_toml(&format!("zombies.manage_{row} = false")).unwrap();
        world.manager.apply_settings(&settings);
        let changes = world.step();
        assert_eq!(changes.len(), 1, "{row}");
        old = changes[0];
    }
    assert_eq!((old.max_movement_iterations, old.movement_interval_s, old.savings), (0, 0.0, Savings::NONE));
}

#[test]
fn rotation_is_smoothed_for_30_ranks_while_the_frame_rate_is_above_30() {
    let mut world = World::server("");
    let zombies = world.spawn_row(40, 0.0);
    for (rate_hz, expected) in [(30.0, 0), (60.0, 30), (20.0, 0), (30.0, 0), (32.0, 30)] {
        world.frame_s = 1.0 / rate_hz;
        (0..200).for_each(|_| drop(world.step()));
        let is_smoothed = |zombie: &&Handle| !world.status(**zombie).savings.contains(Savings::ROTATION_SMOOTHING);
        assert!(zombies.iter().filter(is_smoothed).eq(&zombies[..expected]), "{rate_hz} Hz");
    }
}

#[test]
fn distance_alone_never_hides_or_slows_a_zombie_in_view() {
    let status = first_status(with_player(NetMode::CLIENT, "invisible.mesh = false"), [50_000.0, 0.0, 0.0]);
    assert_eq!((status.lod, status.movement_interval_s), (Lod::INVISIBLE, 0.0));
    assert_eq!(status.savings, Savings::SHADOW | Savings::HIT_EVENTS);
}

#[test]
fn a_server_moves_a_zombie_in_a_remote_players_view_every_frame() {
    for net_mode in [NetMode::DEDICATED_SERVER, NetMode::LISTEN_SERVER] {
        let mut world =
            World::new(net_mode, "invisible.mesh = false", &[Observer::remote_camera(Viewer::at([0.0; 3]))]);
        let zombies = [12_000.0, -12_000.0, 20_000.0].map(|x_cm| world.spawn(x_cm));
        let intervals_s = |world: &mut World| {
            world.step();
            zombies.map(|zombie| world.status(zombie).movement_interval_s)
        };
        assert_eq!(intervals_s(&mut world), [0.0, 1.0, 1.0]);
        assert!(!world.status(zombies[0]).savings.contains(Savings::BONE_PHYSICS));
        world.observers[0].view.fov_degrees = 30.0;
        assert_eq!(intervals_s(&mut world), [0.0, 1.0, 0.0]);
        world.observers.clear();
        assert_eq!(intervals_s(&mut world), [1.0; 3]);
    }
}

#[test]
fn a_remote_player_sees_as_far_as_a_zombie_is_sent() {
    let interval_s = |settings: &str, cull_cm: f32| {
        let mut world =
            World::new(NetMode::DEDICATED_SERVER, settings, &[Observer::remote_camera(Viewer::at([0.0; 3]))]);
        let zombie = world.spawn(31_000.0);
        world.step();
        world.manager.set_cull_distance(zombie, cull_cm).unwrap();
        world.step();
        assert!(world.manager.set_cull_distance(zombie, f32::NAN).is_err());
        world.status(zombie).movement_interval_s
    };
    assert_eq!([0.0, 29_000.0, 30_000.0, f32::INFINITY].map(|cull_cm| interval_s("", cull_cm)), [1.0, 1.0, 0.0, 0.0]);
    let stored = "zombies.remote_view_distance_cm = 16000\ngraph.cull_distance_cm = 30000";
    assert_eq!([0.0, 15_000.0].map(|cull_cm| interval_s(stored, cull_cm)), [0.0, 1.0]);
    assert_eq!(interval_s("zombies.remote_view_distance_cm = 0", 100.0), 0.0);
}

#[test]
fn a_corpse_never_gains_a_shadow_and_loses_it_as_it_settles() {
    let status = |settings, savings, still_s| World::server(settings).manager.corpse_status(savings, still_s).unwrap();
    assert_eq!(status("", Savings::NONE, 1.9).savings, Savings::NONE);
    assert_eq!(status("", Savings::SHADOW | Savings::MESH, 0.0).savings, Savings::SHADOW);
    let settled = status("", Savings::NONE, 2.0);
    assert_eq!((settled.savings, settled.rate_hz, settled.is_settled), (Savings::SHADOW, 0.5, 1));
    assert_eq!(status("zombies.manage_shadow = false", Savings::SHADOW, 9.0).savings, Savings::NONE);
}

#[test]
fn a_busy_zombie_moves_every_frame() {
    let mut world = World::server("");
    let zombie = world.spawn(2e4);
    for flags in [ActorFlags::ATTACKING, IDLE, ActorFlags::FALLING, IDLE, ActorFlags::ROOT_MOTION] {
        world.put(zombie, 2e4, flags);
        assert_eq!(world.step()[0].movement_interval_s, if flags == IDLE { 1.0 } else { 0.0 });
    }
}

#[test]
fn the_rate_follows_lod_rank_and_attack() {
    for (x_cm, rank, is_attacking, rate_hz) in [
        (500.0, 500, false, 12.0),
        (1e3, 31, false, 8.0),
        (1e3, 31, true, 8.0),
        (2e3, 30, false, 12.0),
        (2e3, 31, false, 6.0),
        (5e3, 30, false, 8.0),
        (5e3, 31, false, 4.0),
        (5e3, 31, true, 6.0),
        (2e4, 0, true, 1.0),
    ] {
        let mut world = World::server("");
        world.spawn_row(rank, -500.0);
        let zombie = world.spawn(x_cm);
        world.finish_lap();
        world.put(zombie, x_cm, if is_attacking { ActorFlags::ATTACKING } else { IDLE });
        assert_eq!((world.status(zombie).rank, world.status(zombie).rate_hz), (Rank(rank), rate_hz), "{x_cm} cm");
    }
}

#[test]
fn a_pinned_zombie_keeps_its_grade_until_it_is_freed() {
    let mut world = World::server("");
    let zombie = world.spawn_as([2e4, 0.0, 0.0], ZombieProfile::default().pinned_to(Grade(4)));
    assert_eq!(world.step()[0].rate_hz, 3.0);
    world.put(zombie, 0.0, ActorFlags::ATTACKING);
    assert_eq!(world.step()[0].rate_hz, 3.0);
    world.manager.set_profile(zombie, &ZombieProfile::default()).unwrap();
    assert_eq!(world.step()[0].rate_hz, 12.0);
}

#[test]
fn changes_that_do_not_fit_stay_pending_and_none_is_starved() {
    let mut world = World::server(NO_LIMITS);
    let zombies = world.spawn_row(100, 0.0);
    let (mut changes, mut rates) = ([ZombieStatus::default(); 10], [RateChange::default(); 10]);
    for (frame, expected) in (0..).zip(zombies.chunks(10)) {
        world.manager.apply_settings(&Settings::from_toml(&format!("grades.grade0_rate_hz = {frame}")).unwrap());
        world.manager.update(0.01, &world.observers).unwrap();
        assert_eq!((world.manager.take_changes(&mut changes), world.manager.take_rates(&mut rates)), (10, 10));
        assert_eq!(changes.map(|change| change.actor), expected);
        assert_eq!(rates.map(|rate| rate.actor), expected);
    }
}

#[test]
fn a_pooled_zombie_leaves_nothing_behind_and_can_come_back() {
    let mut world = World::server("");
    let (pooled, other) = (world.spawn(0.0), world.spawn(10.0));
    world.manager.remove_zombie(pooled).unwrap();
    assert_eq!(world.step().iter().map(|change| (change.actor, change.rank)).collect::<Vec<_>>(), [(other, Rank(0))]);
    world.manager.add_zombie(&world.registry, &ActorState::at(pooled, [0.0; 3]), &ZombieProfile::default()).unwrap();
    assert_eq!(world.status(pooled).changed, StatusFields::ALL);
}

#[test]
fn a_zombie_whose_handle_was_only_released_gives_way_to_the_next() {
    let mut world = World::server("");
    let old = world.spawn(0.0);
    world.registry.release(old).unwrap();
    world.spawn(0.0);
    assert_eq!((world.manager.status(old), world.manager.stats().zombies), (Err(Error::StaleHandle(old)), 1));
}

#[test]
fn other_actors_are_passed_over_and_a_bad_position_costs_only_its_own_move() {
    let mut world = World::server("");
    let zombies = [world.spawn(0.0), world.spawn(0.0)];
    let others = [world.registry.issue().unwrap(), Handle::NULL, Handle(u64::MAX)];
    assert_eq!(world.manager.move_actors(&others.map(|actor| ActorState::at(actor, [f64::NAN; 3]))), Ok(()));
    let moves = [ActorState::at(zombies[0], [0.0, f64::NAN, 0.0]), ActorState::at(zombies[1], [5e3, 0.0, 0.0])];
    assert!(matches!(world.manager.move_actors(&moves), Err(Error::PartlyRefused { count: 1, .. })));
    world.step();
    assert_eq!(zombies.map(|zombie| world.status(zombie).lod), [Lod::LOD0, Lod::LOD3]);
}

#[test]
fn bad_input_is_refused_by_name() {
    let mut world = World::server("");
    let zombie = world.spawn(0.0);
    let World { registry, manager, .. } = &mut world;
    let plain = ZombieProfile::default();
    let foreign = Registry::new(2).issue().unwrap();
    let mut add = |actor| manager.add_zombie(registry, &ActorState::at(actor, [0.0; 3]), &plain);
    assert_eq!((add(zombie), add(foreign)), (Err(Error::AlreadyAdded(zombie)), Err(Error::ForeignHandle(foreign))));
    assert_eq!(manager.remove_zombie(Handle::NULL), Err(Error::StaleHandle(Handle::NULL)));

    let unknown_kind = Observer { kind: ObserverKind(9), ..camera(0.0) };
    for (result, field) in [
        (Manager::new(registry, &Settings::default(), NetMode(4)).map(drop), "net_mode"),
        (manager.set_profile(zombie, &plain.pinned_to(Grade(6))), "pinned_grade"),
        (manager.set_profile(zombie, &ZombieProfile::with(ZombieTraits(8))), "traits"),
        (manager.set_profile(zombie, &ZombieProfile { bounds_radius_cm: f32::NAN, ..plain }), "bounds_radius_cm"),
        (manager.update(-1.0, &[]), "elapsed_s"),
        (manager.update(0.1, &[unknown_kind, Observer::anchor([0.0; 3])]), "kind"),
        (Settings::from_toml("zombies.lod1_distance_cm = 10").map(drop), "zombies.lod1_distance_cm"),
    ] {
        assert!(result.unwrap_err().to_string().contains(&format!("{field} is ")), "{field}");
    }
    assert_eq!(world.status(zombie).lod, Lod::LOD0, "the good observer counted");
}
