//! Who has which actor, and how it enters and leaves.

use zopt_core::graph::{LeaveReason, Placement, Relation, Route, SendFlags, Signal, Tuning};
use zopt_core::{Handle, Settings, Viewer};

use crate::server::{FRAME_S, Server, cull, rate};

const FAR_CM: f64 = 1e6;

#[test]
fn an_actor_enters_below_its_cull_distance_and_leaves_five_percent_beyond() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn(15_000.0, Placement::default());
    assert_eq!(server.tick(player).sent(), []);
    server.put(actor, 14_999.0);
    assert_eq!(server.tick(player).enters(), 1);
    server.put(actor, 15_749.0);
    assert_eq!(server.tick(player).sent(), [actor]);
    server.put(actor, 15_751.0);
    let frame = server.tick(player);
    assert_eq!((frame.sent(), frame.left()), (vec![], vec![(actor, LeaveReason::NOT_RELEVANT)]));
    server.put(actor, 15_001.0);
    assert_eq!((server.tick(player).sent(), server.last(player).left()), (vec![], vec![]));
}

#[test]
fn relevance_can_be_asked_before_the_first_send() {
    let (mut server, player) = Server::with_player("");
    server.run(1);
    let (near, far) = (server.spawn(100.0, Placement::default()), server.spawn(FAR_CM, Placement::default()));
    let follower = server.spawn(FAR_CM, Placement { target: near, ..Placement::on(Route::ATTACHED) });
    let unowned = server.spawn(0.0, Placement::on(Route::OWNED));
    let answers = [near, far, follower, unowned].map(|actor| server.graph.is_relevant(player, actor).unwrap());
    assert_eq!(answers, [true, false, true, false]);
}

#[test]
fn height_counts_unless_culling_is_on_the_ground_plane() {
    let (mut server, player) = Server::with_player("");
    let overhead = server.spawn_at([0.0, 0.0, 90_000.0], Placement::default());
    assert_eq!(server.tick(player).sent(), []);
    server.graph.apply_settings(&Settings::from_toml("graph.cull_on_ground_plane = true").unwrap());
    assert_eq!(server.tick(player).sent(), [overhead]);
}

#[test]
fn a_connection_without_viewers_has_only_what_needs_no_distance() {
    let (mut server, player) = Server::with_player("");
    server.spawn(0.0, Placement::default());
    let always = server.spawn(FAR_CM, Placement::on(Route::ALWAYS));
    let unculled = server.spawn_tuned(FAR_CM, cull(0.0));
    server.look(player, &[]);
    assert_eq!(server.tick(player).sent(), [always, unculled]);
}

#[test]
fn split_screen_gets_what_either_viewer_sees_once() {
    let (mut server, player) = Server::with_player("");
    server.look(player, &[Viewer::at([0.0; 3]), Viewer::at([20_000.0, 0.0, 0.0])]);
    let seen = [-9_000.0, 10_000.0, 34_000.0].map(|x_cm| server.spawn(x_cm, Placement::default()));
    server.spawn(36_000.0, Placement::default());
    assert_eq!(server.tick(player).sent(), seen);
}

#[test]
fn an_owned_actor_follows_its_owner() {
    let (mut server, first) = Server::with_player("");
    let second = server.join(0.0);
    let owned_by = |target| Placement { target, ..Placement::on(Route::OWNED) };
    let actor = server.spawn(FAR_CM, owned_by(Handle::NULL));
    assert_eq!(server.tick(first).sent(), []);
    server.graph.set_placement(actor, &owned_by(first)).unwrap();
    assert_eq!((server.tick(first).sent(), server.last(second).sent()), (vec![actor], vec![]));
    server.graph.set_placement(actor, &owned_by(second)).unwrap();
    assert_eq!(server.tick(first).left(), [(actor, LeaveReason::NOT_RELEVANT)]);
    assert_eq!((server.held(first), server.held(second)), (vec![], vec![actor]));
}

#[test]
fn a_group_sees_its_own_anywhere_and_others_by_distance_or_not_at_all() {
    let (mut server, member) = Server::with_player("");
    let outsider = server.join(FAR_CM);
    server.graph.set_groups(member, &[9, 4, 9]).unwrap();
    let secret = server.spawn(FAR_CM, Placement { group: 4, ..Placement::on(Route::GROUP) });
    let pawn = server.spawn(FAR_CM, Placement { group: 4, ..Placement::on(Route::GROUP_OR_SPATIAL) });
    server.run(1);
    assert_eq!((server.held(member), server.held(outsider)), (vec![secret, pawn], vec![pawn]));
    server.graph.set_groups(member, &[9]).unwrap();
    assert_eq!(server.tick(member).leaves.len(), 2);
}

#[test]
fn a_connection_always_has_its_focus_and_gets_it_first() {
    let (mut server, player) = Server::with_player("");
    let other = server.spawn_tuned(10.0, Tuning::default().with_priority(100.0));
    let view_target = server.spawn(FAR_CM, Placement::default());
    server.graph.set_focus(player, &[view_target]).unwrap();
    assert_eq!(server.tick(player).sent(), [view_target, other]);
    server.graph.signal(other, Signal::FORCE).unwrap();
    assert_eq!(server.tick(player).sent(), [view_target, other]);
    server.graph.set_focus(player, &[]).unwrap();
    assert_eq!(server.tick(player).left(), [(view_target, LeaveReason::NOT_RELEVANT)]);
}

#[test]
fn the_game_can_hide_or_show_an_actor_for_one_connection() {
    let (mut server, player) = Server::with_player("");
    let other = server.join(0.0);
    let (near, far) = (server.spawn(0.0, Placement::default()), server.spawn(FAR_CM, Placement::default()));
    server.graph.set_relation(player, near, Relation::HIDDEN).unwrap();
    server.graph.set_relation(player, far, Relation::SHOWN).unwrap();
    server.run(1);
    assert_eq!((server.held(player), server.held(other)), (vec![far], vec![near]));
}

#[test]
fn a_connection_sees_only_the_levels_it_has_loaded() {
    let (mut server, player) = Server::with_player("graph.linger_frames = 5");
    let actor = server.spawn(0.0, Placement { level: 3, ..Placement::on(Route::ALWAYS) });
    assert_eq!(server.tick(player).sent(), []);
    server.graph.set_levels(player, &[3]).unwrap();
    assert_eq!(server.tick(player).sent(), [actor]);
    server.graph.set_levels(player, &[]).unwrap();
    assert_eq!(server.tick(player).left(), [(actor, LeaveReason::LEVEL_UNLOADED)]);
}

#[test]
fn a_removal_reaches_exactly_the_connections_that_had_the_actor_even_if_its_slot_is_reused() {
    let (mut server, near) = Server::with_player("");
    let far = server.join(FAR_CM);
    let actor = server.spawn(0.0, Placement::default());
    server.run(1);
    server.destroy(actor);
    let heir = server.spawn(0.0, Placement::default());
    let frame = server.tick(near);
    assert_eq!((frame.left(), frame.sent(), frame.enters()), (vec![(actor, LeaveReason::REMOVED)], vec![heir], 1));
    assert_eq!((server.last(far).left(), server.tick(near).left()), (vec![], vec![]));
}

#[test]
fn an_actor_destroyed_in_the_middle_of_a_send_leaves_both_earlier_and_later_connections() {
    let (mut server, first) = Server::with_player("");
    let second = server.join(0.0);
    let actor = server.spawn(0.0, Placement::default());
    server.graph.begin_frame(FRAME_S).unwrap();
    let frame = server.gather(first);
    server.destroy(actor);
    server.send(first, frame);
    assert_eq!(server.gather(second).sent(), []);
    assert_eq!((server.tick(first).left(), server.last(second).left()), (vec![(actor, LeaveReason::REMOVED)], vec![]));
}

#[test]
fn leaves_that_do_not_fit_wait_and_nothing_enters_ahead_of_them() {
    let (mut server, player) = Server::with_player("");
    let actors = server.spawn_many(5, Placement::default());
    server.run(1);
    server.room.1 = 2;
    server.look(player, &[]);
    assert_eq!(server.tick(player).gathered.waiting_leaves, 3);
    server.look(player, &[Viewer::at([0.0; 3])]);
    assert_eq!(server.tick(player).sent(), []);
    assert_eq!(server.tick(player).sent(), actors);
}

#[test]
fn a_channel_outlives_relevance_by_its_linger_frames_without_being_sent() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn_tuned(0.0, Tuning::default().with_linger_frames(2));
    server.run(1);
    for x_cm in [FAR_CM, FAR_CM, 0.0, FAR_CM, FAR_CM] {
        server.put(actor, x_cm);
        let frame = server.tick(player);
        assert_eq!((frame.sends.len(), frame.enters(), frame.leaves.len()), (usize::from(x_cm == 0.0), 0, 0));
    }
    assert_eq!(server.tick(player).leaves.len(), 1);
}

#[test]
fn distances_stay_exact_to_a_centimetre_ten_thousand_kilometres_out() {
    for (origin_cm, cull_cm) in [(-1e9, 15_000.0), (1e9, 1e7), (0.0, 1e9)] {
        let mut server = Server::new("");
        let player = server.join(origin_cm);
        let [inside, _outside] = [-0.5, 0.5].map(|beyond_cm| {
            let radius_cm = f64::from(cull_cm) + beyond_cm;
            let actor = server.spawn_at([origin_cm + 0.6 * radius_cm, -0.8 * radius_cm, 0.0], Placement::default());
            server.graph.set_tuning(actor, &cull(cull_cm)).unwrap();
            actor
        });
        assert_eq!(server.tick(player).sent(), [inside]);
    }
}

#[test]
fn a_teleport_that_wraps_the_fixed_point_positions_is_still_a_leave() {
    let wrap_cm = f64::from(1 << 26);
    let (mut server, player) = Server::with_player("");
    let [teleported, _left_behind] = [0.0, 0.0].map(|x_cm| server.spawn(x_cm, Placement::default()));
    server.run(1);
    server.put(teleported, wrap_cm);
    assert_eq!(server.tick(player).leaves.len(), 1);
    server.look(player, &[Viewer::at([wrap_cm, 0.0, 0.0])]);
    server.run(1);
    assert_eq!(server.held(player), [teleported]);
}

#[test]
fn a_paused_actor_stays_on_its_clients_unsent_and_its_removal_reaches_them() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn(0.0, Placement::default());
    server.run(1);
    server.graph.signal(actor, Signal::PAUSE).unwrap();
    server.graph.signal(actor, Signal::FORCE).unwrap();
    server.put(actor, FAR_CM);
    let late = server.join(FAR_CM);
    server.start_counting();
    server.run(5);
    assert_eq!((server.loads(player), server.held(player), server.held(late)), (vec![0; 5], vec![actor], vec![]));
    server.destroy(actor);
    assert_eq!(server.tick(player).left(), [(actor, LeaveReason::REMOVED)]);
}

#[test]
fn a_resumed_actor_is_sent_at_once() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn_tuned(0.0, rate(0.01));
    server.run(1);
    server.graph.signal(actor, Signal::PAUSE).unwrap();
    server.run(1);
    server.graph.signal(actor, Signal::RESUME).unwrap();
    assert_eq!(server.tick(player).sent(), [actor]);
}

#[test]
fn a_torn_off_actor_is_sent_one_last_time_and_never_leaves() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn_tuned(0.0, rate(1.0));
    server.run(1);
    server.graph.signal(actor, Signal::TEAR_OFF).unwrap();
    assert_eq!(server.tick(player).sends[0].flags, SendFlags::TEAR_OFF | SendFlags::URGENT);
    server.start_counting();
    server.run(40);
    server.destroy(actor);
    assert_eq!((server.tick(player).left(), server.frames_of(player, actor)), (vec![], vec![]));
}

#[test]
fn a_connection_overrides_an_actor_which_overrides_its_class() {
    let (mut server, player) = Server::with_player("");
    let other = server.join(0.0);
    let actor = server.spawn(20_000.0, Placement { class_id: 5, ..Placement::default() });
    let holders = |server: &mut Server| {
        server.run(1);
        [player, other].map(|connection| server.graph.holds(connection, actor).unwrap())
    };
    assert_eq!(holders(&mut server), [false, false]);
    server.graph.set_class(5, &cull(30_000.0)).unwrap();
    assert_eq!(holders(&mut server), [true, true]);
    server.graph.set_tuning(actor, &cull(1_000.0)).unwrap();
    assert_eq!(holders(&mut server), [false, false]);
    server.graph.set_connection_tuning(player, actor, &cull(25_000.0)).unwrap();
    assert_eq!(holders(&mut server), [true, false]);
    server.graph.set_tuning(actor, &Tuning::default()).unwrap();
    assert_eq!(holders(&mut server), [true, true]);
}
