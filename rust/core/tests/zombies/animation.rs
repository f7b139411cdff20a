//! Server poses and client significance.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use zopt_core::manager::{Animation, NetMode, Observer, Pose, Savings, Shot, ZombieProfile, ZombieTraits};
use zopt_core::{ActorFlags, Error, Handle, Viewer};

use crate::world::{NO_LIMITS, World};

fn aim(yaw_degrees: f32) -> Observer {
    Observer::remote_camera(Viewer::at([0.0; 3]).facing(yaw_degrees, 0.0))
}

impl World {
    /// Runs a frame of `elapsed_s`, and returns the animations that changed.
    fn animate(&mut self, elapsed_s: f64) -> Vec<Animation> {
        self.step();
        self.manager.update_animation(elapsed_s).unwrap();
        let (mut changes, mut batch) = (Vec::new(), [Animation::default(); 7]);
        while let count @ 1.. = self.manager.take_animations(&mut batch) {
            changes.extend(&batch[..count]);
        }
        changes
    }

    fn poses_after(&mut self, elapsed_s: f64) -> Vec<Pose> {
        self.animate(elapsed_s).iter().map(|change| change.pose).collect()
    }

    fn refreshes(&self, zombie: Handle) -> bool {
        self.manager.animation(zombie).unwrap().pose == Pose::REFRESH
    }

    fn assert_significance(&self, zombie: Handle, expected: f32) {
        let significance = self.manager.animation(zombie).unwrap().significance;
        assert!((significance - expected).abs() < 1e-5, "{significance}, not {expected}");
    }
}

#[test]
fn a_server_refreshes_a_pose_only_in_combat_or_in_an_attack() {
    let mut world = World::server("");
    let zombie = world.spawn(100.0);
    assert_eq!(world.poses_after(0.1), [Pose::MONTAGES_ONLY]);
    assert_eq!(world.poses_after(0.1), []);
    world.manager.set_in_combat(zombie, true).unwrap();
    assert!(world.refreshes(zombie));
    assert_eq!(world.poses_after(0.1), [Pose::REFRESH]);
    world.manager.set_in_combat(zombie, false).unwrap();
    assert_eq!(world.poses_after(0.1), [Pose::MONTAGES_ONLY]);
    world.put(zombie, 100.0, ActorFlags::ATTACKING);
    assert_eq!(world.poses_after(0.1), [Pose::REFRESH]);
}

#[test]
fn a_grace_period_runs_down_in_or_out_of_combat_and_a_shorter_one_does_not_cut_it() {
    for is_in_combat in [false, true] {
        let mut world = World::server("");
        let zombie = world.spawn(100.0);
        world.manager.request_pose(zombie, 2.0).unwrap();
        world.manager.request_pose(zombie, 0.5).unwrap();
        world.manager.set_in_combat(zombie, is_in_combat).unwrap();
        assert_eq!(world.poses_after(1.5), [Pose::REFRESH]);
        world.manager.set_in_combat(zombie, false).unwrap();
        assert_eq!(world.poses_after(0.4), []);
        assert_eq!(world.poses_after(0.2), [Pose::MONTAGES_ONLY]);
    }
}

#[test]
fn a_zombie_near_a_line_of_aim_refreshes_in_that_frame_at_any_distance_and_lingers() {
    let mut world = World::new(NetMode::DEDICATED_SERVER, "", &[aim(90.0)]);
    let behind = world.spawn_row(1_000, -2_000.0);
    let far = world.spawn(1e6);
    let [beside, grazed] = [210.0, 200.0].map(|y_cm| world.spawn_as([1_000.0, y_cm, 0.0], ZombieProfile::default()));
    assert!(world.poses_after(0.1).iter().all(|&pose| pose == Pose::MONTAGES_ONLY));
    world.observers = vec![aim(0.0)];
    assert_eq!(world.poses_after(0.1), [Pose::REFRESH; 2]);
    assert_eq!([far, grazed, beside, behind[0]].map(|zombie| world.refreshes(zombie)), [true, true, false, false]);
    world.observers = vec![aim(90.0)];
    assert_eq!([world.poses_after(0.1), world.poses_after(0.2)], [[], []]);
    assert_eq!(world.poses_after(0.1), [Pose::MONTAGES_ONLY; 2]);
}

#[test]
fn an_invisible_zombie_keeps_its_bones_physics_for_as_long_as_it_refreshes() {
    let mut world = World::server("invisible.mesh = false");
    let zombie = world.spawn(1e6);
    let mut keeps_them_after = |change: &dyn Fn(&mut World)| {
        change(&mut world);
        world.animate(1.0);
        !world.status(zombie).savings.contains(Savings::BONE_PHYSICS)
    };
    assert!(!keeps_them_after(&|_| ()));
    assert!(keeps_them_after(&|world| world.manager.set_in_combat(zombie, true).unwrap()));
    assert!(!keeps_them_after(&|world| world.manager.set_in_combat(zombie, false).unwrap()));
    assert!(keeps_them_after(&|world| world.manager.request_pose(zombie, 1.5).unwrap()));
    assert!(!keeps_them_after(&|_| ()));
    assert!(keeps_them_after(&|world| world.observers.push(aim(0.0))));
    assert!(keeps_them_after(&|world| world.observers.truncate(1)));
    assert!(!keeps_them_after(&|_| ()));
}

#[test]
fn a_hosts_aim_counts_and_a_client_refreshes_nobody() {
    let cases = [
        (NetMode::LISTEN_SERVER, "", true),
        (NetMode::STANDALONE, "", true),
        (NetMode::CLIENT, "", false),
        (NetMode::LISTEN_SERVER, "pose.follow_aim = false", false),
    ];
    for (net_mode, settings, refreshes) in cases {
        let mut world = World::new(net_mode, settings, &[Observer::local_camera(Viewer::at([0.0; 3]))]);
        let zombie = world.spawn(5_000.0);
        world.animate(0.1);
        assert_eq!(world.refreshes(zombie), refreshes, "{net_mode:?} {settings}");
        world.manager.set_in_combat(zombie, true).unwrap();
        assert_eq!(world.refreshes(zombie), net_mode != NetMode::CLIENT);
    }
}

#[test]
fn a_shot_names_each_stale_zombie_along_it_once() {
    let mut world = World::server("pose.aim_linger_s = 0");
    let [first, fighting, second, _past_the_end, _behind] =
        [500.0, 600.0, 1_110.0, 1_130.0, -130.0].map(|x| world.spawn(x));
    world.spawn_as([500.0, 130.0, 0.0], ZombieProfile::default());
    world.manager.set_in_combat(fighting, true).unwrap();
    let shot = Shot { start_cm: [0.0; 3], end_cm: [1_000.0, 0.0, 0.0], radius_cm: 20.0 };
    let mut found = [Handle::NULL];
    for zombie in [first, second] {
        assert_eq!((world.manager.find_stale_poses(&shot, &mut found), found), (Ok(1), [zombie]));
    }
    assert_eq!(world.manager.find_stale_poses(&shot, &mut found), Ok(0));
    world.animate(0.1);
    let blast = Shot { start_cm: [450.0, 0.0, 0.0], end_cm: [450.0, 0.0, 0.0], radius_cm: 0.0 };
    assert_eq!((world.manager.find_stale_poses(&blast, &mut found), found), (Ok(1), [first]));
}

#[test]
fn a_pooled_zombie_comes_back_out_of_combat_and_bad_input_is_refused() {
    let mut world = World::server("");
    let zombie = world.spawn(100.0);
    world.manager.set_in_combat(zombie, true).unwrap();
    world.manager.request_pose(zombie, 60.0).unwrap();
    assert!(world.manager.request_pose(zombie, f64::NAN).is_err() && world.manager.update_animation(-1.0).is_err());
    assert!(world.manager.find_stale_poses(&Shot { end_cm: [f64::NAN; 3], ..Shot::default() }, &mut []).is_err());
    world.manager.remove_zombie(zombie).unwrap();
    assert_eq!(world.manager.set_in_combat(zombie, true), Err(Error::StaleHandle(zombie)));
    let state = zopt_core::ActorState::at(zombie, [0.0; 3]);
    world.manager.add_zombie(&world.registry, &state, &ZombieProfile::default()).unwrap();
    assert_eq!(world.poses_after(0.1), [Pose::MONTAGES_ONLY]);
}

/// Five zombies in LOD0, at the side of the camera, where the penalty is 0.3.
fn five_at_the_side(net_mode: NetMode, settings: &str) -> (World, Vec<Handle>) {
    let camera = Observer::local_camera(Viewer::at([0.0; 3]).facing(90.0, 0.0));
    let mut world = World::new(net_mode, settings, &[camera, Observer::local_player([0.0; 3])]);
    let zombies = world.spawn_row(5, 300.0);
    world.animate(0.1);
    (world, zombies)
}

#[test]
fn an_attacking_giant_scores_3_1_on_a_listen_server_and_3_7_on_a_client() {
    let cases = [(NetMode::LISTEN_SERVER, 3.1), (NetMode::STANDALONE, 3.1), (NetMode::CLIENT, 3.7)];
    for (net_mode, expected) in cases.into_iter().chain([(NetMode::DEDICATED_SERVER, 0.0)]) {
        let (mut world, zombies) = five_at_the_side(net_mode, "");
        world.manager.set_profile(zombies[3], &ZombieProfile::with(ZombieTraits::GIANT)).unwrap();
        world.put(zombies[3], 303.0, ActorFlags::ATTACKING);
        assert_eq!(world.animate(0.1).len(), 1, "{net_mode:?}");
        world.assert_significance(zombies[3], expected);
    }
}

#[test]
fn rank_scales_significance_down_to_the_minimum_and_the_angle_takes_it_down_to_0() {
    let (mut world, zombies) = five_at_the_side(NetMode::LISTEN_SERVER, "");
    let mut assert_all = |yaw_degrees: Option<f32>, expected: [f32; 5]| {
        let camera = yaw_degrees.map(|yaw| Observer::local_camera(Viewer::at([0.0; 3]).facing(yaw, 0.0)));
        world.observers = camera.into_iter().chain([Observer::local_player([0.0; 3])]).collect();
        world.animate(0.1);
        zombies.iter().zip(expected).for_each(|(&zombie, expected)| world.assert_significance(zombie, expected));
    };
    assert_all(None, [1.0, 0.75, 0.5, 0.4, 0.4]);
    assert_all(Some(0.0), [1.0, 0.75, 0.5, 0.4, 0.4]);
    assert_all(Some(90.0), [0.7, 0.45, 0.2, 0.1, 0.1]);
    assert_all(Some(180.0), [0.4, 0.15, 0.0, 0.0, 0.0]);
}

#[test]
fn each_lod_has_its_own_base_and_a_turn_is_reported_within_a_lap() {
    let mut world = World::new(NetMode::CLIENT, "", &[Observer::local_camera(Viewer::at([0.0; 3]))]);
    let zombies = [100.0, 1_000.0, 2_000.0, 5_000.0, 20_000.0].map(|x_cm| world.spawn(x_cm));
    world.spawn_row(495, 1.0);
    assert_eq!(world.animate(0.1).len(), 500);
    zombies.into_iter().zip([1.0, 0.8, 0.6, 0.4, 0.0]).for_each(|(it, base)| world.assert_significance(it, base));
    let mut changes_in_a_lap = |yaw_degrees| {
        world.observers = vec![Observer::local_camera(Viewer::at([0.0; 3]).facing(yaw_degrees, 0.0))];
        (0..5).map(|_| world.animate(0.1).len()).sum::<usize>()
    };
    assert_eq!(changes_in_a_lap(5.0), 0);
    assert_eq!(changes_in_a_lap(30.0), 499);
}

/// The oracle measures the aim with angles and square roots, and keeps each zombie's clocks by its handle.
#[test]
fn reports_follow_a_plain_model_through_spawns_and_deaths_on_every_vector_path() {
    for width in ["plain", "narrow", "widest"] {
        let mut world = World::server(&format!("{NO_LIMITS}cpu.vector_width = '{width}'"));
        let mut random = Pcg64::seed_from_u64(5);
        let (mut zombies, mut told) = (Vec::new(), BTreeMap::new());
        for frame in 0..200 {
            let now_s = f64::from(frame + 1) / 8.0;
            for _ in 0..random.random_range(0..4) {
                let [x, y] = [(); 2].map(|()| random.random_range(-3_000.0..3_000.0_f64));
                zombies.push((world.spawn_as([x, y, 0.0], ZombieProfile::default()), x, y, false, 0.0));
            }
            if zombies.len() > 50 && random.random_bool(0.5) {
                world.kill(zombies.swap_remove(random.random_range(0..zombies.len())).0);
            }
            let yaws = [(); 3].map(|()| random.random_range(0.0..360.0_f32));
            world.observers = yaws.map(aim).to_vec();
            told.extend(world.animate(0.125).iter().map(|change| (change.actor, change.pose)));
            for (zombie, x, y, was_aimed, until_s) in &mut zombies {
                let is_aimed = yaws.iter().any(|&yaw| {
                    let (sin, cos) = (y.atan2(*x) - f64::from(yaw).to_radians()).sin_cos();
                    let (along, across) = if cos > 0.0 { (cos, sin.abs()) } else { (0.0, 1.0) };
                    x.hypot(*y) * (across - along * 3_f64.to_radians().tan()) <= 150.0
                });
                if std::mem::replace(was_aimed, is_aimed) && !is_aimed {
                    *until_s = now_s + 0.25;
                }
                assert_eq!(told[zombie] == Pose::REFRESH, is_aimed || now_s < *until_s, "{width}, frame {frame}");
            }
        }
    }
}

#[test]
fn a_montage_with_notifies_refreshes_the_pose_unless_that_is_switched_off() {
    for (settings, refreshes) in [("", true), ("pose.follow_notifies = false", false)] {
        let mut world = World::server(settings);
        let zombie = world.spawn(100.0);
        world.manager.set_has_notifies(zombie, true).unwrap();
        assert_eq!(world.refreshes(zombie), refreshes);
        world.manager.set_has_notifies(zombie, false).unwrap();
        assert!(!world.refreshes(zombie));
    }
}

#[test]
fn a_corpse_keeps_at_most_1_and_nothing_after_3_s() {
    let world = World::server("");
    let after = |significance, inactive_s| {
        let animation = world.manager.inactive_animation(significance, inactive_s).unwrap();
        (animation.significance, animation.is_at_rest)
    };
    assert_eq!([after(3.7, 0.0), after(0.4, 2.9), after(3.7, 3.0)], [(1.0, 0), (0.4, 0), (0.0, 1)]);
}
