//! The adaptive policy sends a zombie when a client would show it out of place.

use zopt_core::graph::{Link, Placement, Signal, Traits};
use zopt_core::{ActorFlags, ActorState, Handle, Settings, Viewer};

use crate::server::{FRAME_S, Server, rate};

/// Keeps the refresh of once a second out of the way.
const NO_REFRESH: &str = "adaptive.max_gap_s = 60\nadaptive.overdue_s = 600";

/// A player who looks along +X, and one zombie that it has just been sent.
fn watching(position_cm: [f64; 3], viewers: &[Viewer]) -> (Server, Handle, ActorState) {
    let (mut server, player) = Server::with_player(NO_REFRESH);
    server.look(player, viewers);
    let zombie = server.spawn_at(position_cm, Placement::zombie());
    server.run(1);
    server.start_counting();
    (server, player, ActorState::at(zombie, position_cm))
}

fn is_sent_after(server: &mut Server, player: Handle, state: ActorState) -> bool {
    server.graph.move_actors(&[state]).unwrap();
    server.tick(player).sent().contains(&state.actor)
}

/// How far a zombie can be raised before it is sent, to a tenth of a centimetre.
fn tolerated_cm(position_cm: [f64; 3], viewers: &[Viewer], round_trip_s: f32) -> f64 {
    let (mut server, player, start) = watching(position_cm, viewers);
    server.graph.set_link(player, &Link { round_trip_s, ..Link::default() }).unwrap();
    let raised = |tenths: i32| {
        ActorState::at(start.actor, [position_cm[0], position_cm[1], position_cm[2] + f64::from(tenths) / 10.0])
    };
    f64::from((1..1000).find(|&tenths| is_sent_after(&mut server, player, raised(tenths))).unwrap()) / 10.0
}

fn ahead() -> [Viewer; 1] {
    [Viewer::at([0.0; 3])]
}

fn at_bearing(degrees: f64) -> [f64; 3] {
    [1_900.0 * degrees.to_radians().cos(), 1_900.0 * degrees.to_radians().sin(), 0.0]
}

#[test]
fn the_limit_is_two_pixels_within_the_guard_band_and_sixteen_outside() {
    let tolerated = [0.0, 59.0, -59.0, 61.0, 180.0].map(|degrees| tolerated_cm(at_bearing(degrees), &ahead(), 0.0));
    assert_eq!(tolerated, [4.0, 4.0, 4.0, 31.7, 31.7]);
}

#[test]
fn a_zombie_close_behind_counts_as_in_view_and_as_no_nearer_than_two_metres() {
    let tolerated = [-50.0, -280.0, -310.0].map(|x_cm| tolerated_cm([x_cm, 0.0, 0.0], &ahead(), 0.0));
    assert_eq!(tolerated, [0.5, 0.6, 5.2]);
}

#[test]
fn the_guard_band_widens_with_latency() {
    assert_eq!([0.0, 0.2].map(|round_trip_s| tolerated_cm(at_bearing(100.0), &ahead(), round_trip_s)), [31.7, 4.0]);
}

#[test]
fn a_scope_a_second_player_and_a_camera_looking_down_all_see_errors() {
    let [first] = ahead();
    let scope = Viewer { fov_degrees: 2.0 * 0.125_f32.atan().to_degrees(), ..first };
    assert_eq!(tolerated_cm(at_bearing(0.0), &[scope], 0.0), 0.5);
    assert_eq!(tolerated_cm(at_bearing(180.0), &[first, first.facing(180.0, 0.0)], 0.0), 4.0);
    assert_eq!(tolerated_cm([-10.0, 0.0, -1_900.0], &[first.facing(0.0, -90.0)], 0.0), 4.0);
    assert_eq!(tolerated_cm(at_bearing(180.0), &[Viewer { direction: [0.0; 3], ..first }], 0.0), 4.0);
}

#[test]
fn a_zombie_that_walks_straight_is_sent_once_a_second_and_at_once_when_it_stops() {
    let (mut server, player) = Server::with_player("");
    let zombie = server.spawn(1_000.0, Placement::zombie());
    let after = |frames: u32| ActorState {
        velocity_cm_s: [0.0, 150.0, 0.0],
        ..ActorState::at(zombie, [1_000.0, 150.0 * FRAME_S * f64::from(frames), 0.0])
    };
    (0..=125).for_each(|frames| _ = is_sent_after(&mut server, player, after(frames)));
    assert_eq!(server.gaps(player, zombie)[1..4], [29, 29, 29]);
    assert!(is_sent_after(&mut server, player, ActorState { velocity_cm_s: [0.0; 3], ..after(125) }));
}

#[test]
fn a_turn_of_twenty_degrees_is_sent_only_once_it_is_in_view() {
    let (mut server, player, start) = watching(at_bearing(0.0), &ahead());
    let sent = [19.0, -19.0, 339.0, 358.0, 1.0]
        .map(|yaw_degrees| is_sent_after(&mut server, player, ActorState { yaw_degrees, ..start }));
    assert_eq!(sent, [false, false, true, false, true]);
    server.look(player, &[ahead()[0].facing(180.0, 0.0)]);
    assert!(!is_sent_after(&mut server, player, ActorState { yaw_degrees: 170.0, ..start }));
    server.look(player, &ahead());
    assert_eq!(server.tick(player).sent(), [start.actor]);
}

#[test]
fn an_attack_a_fall_and_a_teleport_are_sent_at_once_even_out_of_view() {
    let (mut server, player, start) = watching([-9_000.0, 0.0, 0.0], &ahead());
    let (attacking, falling, none) = (ActorFlags::ATTACKING, ActorFlags::FALLING, ActorFlags::NONE);
    for flags in [attacking, attacking, none, none, ActorFlags::TELEPORTED, none, falling, falling, falling] {
        is_sent_after(&mut server, player, ActorState { flags, ..start });
    }
    // The teleport and the fall are each repeated in the next frame.
    assert_eq!(server.frames_of(player, start.actor), [0, 2, 4, 5, 6, 7]);
}

#[test]
fn a_marked_change_is_sent_at_once_and_again_a_round_trip_later_whatever_comes_between() {
    for signal in [Signal::CHANGED, Signal::FORCE] {
        let (mut server, player, start) = watching(at_bearing(0.0), &ahead());
        server.graph.set_link(player, &Link { round_trip_s: 0.2, ..Link::default() }).unwrap();
        server.graph.signal(start.actor, signal).unwrap();
        server.run(3);
        is_sent_after(&mut server, player, ActorState { yaw_degrees: 90.0, ..start });
        server.run(60);
        assert_eq!(server.frames_of(player, start.actor), [0, 3, 7]);
    }
}

#[test]
fn a_class_that_does_not_mark_its_changes_keeps_four_hertz_nearby() {
    let (mut server, player) = Server::with_player("");
    let [near, far] = [-1_190.0, -1_210.0]
        .map(|x_cm| server.spawn(x_cm, Placement { traits: Traits::ZOMBIE, ..Placement::default() }));
    server.run(30);
    server.start_counting();
    server.run(70);
    let near_gaps = server.gaps(player, near);
    assert!(near_gaps.len() >= 9 && near_gaps.iter().all(|gap| (6..=7).contains(gap)), "{near_gaps:?}");
    assert_eq!(server.gaps(player, far)[0], 29);
}

#[test]
fn a_horde_that_entered_together_is_not_refreshed_together() {
    let (mut server, player) = Server::with_player("");
    let zombies = server.spawn_many(900, Placement::zombie());
    server.run(91);
    assert!(server.loads(player)[1..].iter().all(|&load| load <= 35), "{:?}", server.loads(player));
    assert!(zombies.iter().all(|&zombie| server.gaps(player, zombie).iter().all(|&gap| gap <= 30)));
}

#[test]
fn under_a_budget_near_attackers_go_first_then_the_overdue_then_the_largest_errors() {
    let (mut server, player) = Server::with_player("");
    let [small, large, far_attacker, attacker, overdue] = [9_000.0, 9_000.0, 700.0, 500.0, -9_000.0]
        .map(|x_cm| ActorState::at(server.spawn(x_cm, Placement::zombie()), [x_cm, 0.0, 0.0]));
    server.engine = Box::new(move |send| match send.actor == overdue.actor && send.flags.0 & 1 == 0 {
        true => Default::default(),
        false => zopt_core::graph::Outcome::sent(24),
    });
    server.run(106);
    let shifted = |state: ActorState, y_cm| ActorState { position_cm: [state.position_cm[0], y_cm, 0.0], ..state };
    let attacking = |state| ActorState { flags: ActorFlags::ATTACKING, ..state };
    server
        .graph
        .move_actors(&[shifted(small, 30.0), shifted(large, 450.0), attacking(far_attacker), attacking(attacker)])
        .unwrap();
    server.graph.set_link(player, &Link { max_sends_per_frame: 4, ..Link::default() }).unwrap();
    assert_eq!(server.tick(player).sent(), [attacker, overdue, large, far_attacker].map(|state| state.actor));
}

#[test]
fn the_policy_can_be_switched_while_running_without_a_burst() {
    let (mut server, player) = Server::with_player("graph.policy = 'graded'");
    server.graph.set_class(0, &rate(6.0)).unwrap();
    server.spawn_many(300, Placement::zombie());
    server.run(1);
    for (policy, sends_per_second) in [("adaptive", 300), ("graded", 1800)] {
        server.graph.apply_settings(&Settings::from_toml(&format!("graph.policy = '{policy}'")).unwrap());
        server.start_counting();
        server.run(150);
        let loads = server.loads(player);
        assert!(
            loads.iter().all(|&load| load <= 80) && loads[120..].iter().sum::<usize>().abs_diff(sends_per_second) <= 12,
            "{loads:?}"
        );
    }
}

#[test]
fn a_rate_set_for_one_connection_is_kept_whatever_the_policy() {
    let (mut server, player, start) = watching(at_bearing(0.0), &ahead());
    server.graph.set_connection_tuning(player, start.actor, &rate(0.0)).unwrap();
    server.run(5);
    assert_eq!(server.loads(player), [1; 5]);
}

#[test]
fn a_stop_is_sent_twice_more_within_a_second_in_case_it_is_lost() {
    let (mut server, player) = Server::with_player("");
    server.graph.set_link(player, &Link { round_trip_s: 0.2, ..Link::default() }).unwrap();
    let zombie = server.spawn(1_000.0, Placement::zombie());
    let walking = ActorState { velocity_cm_s: [0.0, 300.0, 0.0], ..ActorState::at(zombie, [1_000.0, 0.0, 0.0]) };
    server.graph.move_actors(&[walking]).unwrap();
    server.run(1);
    server.start_counting();
    server.put(zombie, 1_000.0);
    server.run(30);
    assert_eq!(server.frames_of(player, zombie), [0, 7, 21]);
}
