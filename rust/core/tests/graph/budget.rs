//! What goes first, and what happens to the rest.

use zopt_core::graph::{Link, Outcome, Placement, SendFlags, Signal, Tuning};

use crate::server::{Server, rate};

#[test]
fn two_pawns_of_priority_four_share_three_sends_with_four_others_in_turn() {
    let (mut server, player) = Server::with_player("graph.distance_scale = 0");
    let [d, c, b, a] = [0.0; 4].map(|x_cm| server.spawn(x_cm, Placement::default()));
    let pawns = [0.0; 2].map(|x_cm| server.spawn_tuned(x_cm, Tuning::default().with_priority(4.0)));
    server.run(1);
    for last in [a, b, c, d] {
        let goes = move |actor| actor == last || pawns.contains(&actor);
        server.engine = Box::new(move |send| if goes(send.actor) { Outcome::sent(24) } else { Outcome::default() });
        server.run(1);
    }
    server.engine = Box::new(|_| Outcome::sent(24));
    server.graph.set_link(player, &Link { max_sends_per_frame: 3, ..Link::default() }).unwrap();
    for other in [a, b, c, d] {
        assert_eq!(server.tick(player).sent(), [other, pawns[0], pawns[1]]);
    }
}

#[test]
fn enters_go_nearest_first_within_their_limit() {
    let (mut server, player) = Server::with_player("graph.max_enters_per_frame = 2");
    let [far, near, middle] = [900.0, 100.0, -500.0].map(|x_cm| server.spawn(x_cm, Placement::default()));
    assert_eq!((server.tick(player).sent(), server.last(player).gathered.waiting_sends), (vec![near, middle], 1));
    assert_eq!(server.tick(player).sent(), [far, near, middle]);
}

#[test]
fn the_score_adds_bias_to_priority_times_starvation_and_nearness() {
    let (mut server, player) = Server::with_player("");
    let tuning = Tuning::default();
    let by_falling_score = [
        (7_500.0, tuning.with_starvation_scale(5.0)),
        (7_500.0, tuning.with_distance_scale(8.0)),
        (7_500.0, tuning.with_priority(3.0)),
        (7_500.0, tuning.with_bias(1.0)),
        (0.0, tuning),
        (7_500.0, tuning),
        (0.0, tuning.with_bias(-3.0)),
        (0.0, tuning.with_bias(-900.0)),
    ];
    let mut actors: Vec<_> =
        by_falling_score.iter().rev().map(|&(x_cm, tuning)| server.spawn_tuned(x_cm, tuning)).collect();
    actors.reverse();
    server.run(1);
    assert_eq!(server.tick(player).sent(), actors);
}

#[test]
fn under_overload_all_slow_down_in_proportion_and_none_starves() {
    let (mut server, player) = Server::with_player("graph.max_sends_per_frame = 10\ngraph.distance_scale = 0");
    let actors: Vec<_> = (0..120).map(|index| server.spawn_tuned(0.0, rate([12.0, 3.0][index % 2]))).collect();
    server.run(60);
    server.start_counting();
    server.run(600);
    assert_eq!(server.loads(player), [10; 600]);
    for (index, &actor) in actors.iter().enumerate() {
        let (sends, fair) = (server.frames_of(player, actor).len() as f64, [80.0, 20.0][index % 2]);
        assert!((sends / fair - 1.0).abs() <= 0.11, "{sends} sends, not {fair}");
    }
}

#[test]
fn forced_sends_count_against_the_budget_and_leaves_do_not() {
    let (mut server, player) = Server::with_player("graph.max_sends_per_frame = 2\ngraph.rate_hz = 0.001");
    let actors = server.spawn_many(6, Placement::default());
    server.run(3);
    actors[..3].iter().for_each(|&actor| server.graph.signal(actor, Signal::FORCE).unwrap());
    actors[3..].iter().for_each(|&actor| server.destroy(actor));
    let frame = server.tick(player);
    assert_eq!((frame.sends.len(), frame.leaves.len(), server.tick(player).sends.len()), (2, 3, 1));
}

#[test]
fn a_byte_budget_holds_at_the_sizes_that_the_engine_reports() {
    for size_bytes in [10, 24, 100] {
        let (mut server, player) = Server::with_player("graph.max_bytes_per_second = 30000");
        server.engine = Box::new(move |_| Outcome::sent(size_bytes));
        server.spawn_many(200, Placement::default());
        server.run(60);
        server.start_counting();
        server.run(90);
        let bytes: Vec<_> = server.loads(player).iter().map(|&load| load as u32 * size_bytes).collect();
        assert!(bytes.iter().all(|&bytes| bytes <= 1000 + size_bytes), "{bytes:?}");
        assert!((89_800..=90_100).contains(&bytes.iter().sum::<u32>()), "{bytes:?}");
    }
}

#[test]
fn neither_idle_frames_nor_a_hitch_pile_the_budget_up_into_a_burst() {
    let (mut server, player) = Server::with_player("graph.max_bytes_per_second = 28830");
    server.run(90);
    server.spawn_many(500, Placement::default());
    assert_eq!(server.tick(player).sends.len(), 10);
    server.tick_by(5.0);
    assert!(server.last(player).gathered.allowed_bytes <= 2 * 961 + 96);
}

#[test]
fn a_budget_below_one_send_a_frame_still_lets_every_actor_enter() {
    let (mut server, player) = Server::with_player("graph.max_bytes_per_second = 900");
    server.engine = Box::new(|send| Outcome::sent(if send.flags.contains(SendFlags::ENTER) { 96 } else { 24 }));
    let actors = server.spawn_many(10, Placement::default());
    server.run(70);
    assert_eq!(server.held(player), actors);
}

#[test]
fn zombies_keep_to_their_share_of_a_known_link_and_other_actors_do_not_wait_for_them() {
    let (mut server, player) = Server::with_player("graph.policy = 'graded'");
    server.graph.set_link(player, &Link { speed_bytes_per_second: 100_000, ..Link::default() }).unwrap();
    server.spawn_many(400, Placement::zombie());
    let others = server.spawn_many(30, Placement::default());
    assert_eq!(server.tick(player).enters(), 16 + 30);
    server.run(59);
    let zombie_bytes = (server.loads(player).iter().sum::<usize>() - 60 * 30) * 24;
    assert!((130_000..=140_000).contains(&zombie_bytes), "{zombie_bytes}");
    assert!(others.iter().all(|&actor| server.frames_of(player, actor).len() == 60));
    assert_eq!(server.held(player).len(), 430);
}

#[test]
fn what_the_engine_drops_or_the_array_cannot_hold_stays_due() {
    let (mut server, player) = Server::with_player("graph.rate_hz = 0.001");
    let actors = server.spawn_many(3, Placement::default());
    server.engine = Box::new(|_| Outcome::default());
    assert_eq!((server.tick(player).enters(), server.tick(player).enters()), (3, 3));
    server.engine = Box::new(|_| Outcome::sent(24));
    server.room.0 = 2;
    assert_eq!((server.tick(player).sent(), server.tick(player).sent()), (actors[..2].into(), actors[2..].into()));
}

#[test]
fn a_connection_with_too_few_channels_keeps_the_nearest() {
    let (mut server, player) = Server::with_player("graph.max_channels = 3");
    let actors = server.spawn_many(5, Placement::default());
    server.run(2);
    assert_eq!(server.held(player), actors[..3]);
    server.put(actors[4], 0.0);
    assert_eq!(server.tick(player).leaves.len(), 1);
    assert_eq!(server.held(player), [actors[0], actors[1], actors[4]]);
}

#[test]
fn two_limits_that_each_need_saving_for_do_not_block_a_send() {
    let (mut server, player) = Server::with_player("");
    let link = Link { speed_bytes_per_second: 3_000, max_bytes_per_second: 2_400, ..Link::default() };
    server.graph.set_link(player, &link).unwrap();
    server.engine = Box::new(|_| Outcome::sent(96));
    let zombies = server.spawn_many(5, Placement::zombie());
    server.run(15);
    assert_eq!(server.held(player), zombies);
}

#[test]
fn an_overload_of_any_length_starves_no_adaptive_zombie() {
    let (mut server, player) = Server::with_player("graph.max_sends_per_frame = 1\nadaptive.overdue_s = 0.1");
    let zombies = server.spawn_many(200, Placement::zombie());
    server.run(600);
    server.start_counting();
    server.run(240);
    assert!(zombies.iter().all(|&zombie| !server.frames_of(player, zombie).is_empty()));
}

#[test]
fn only_an_unreliable_call_on_a_zombie_that_is_not_held_waits_for_the_enter() {
    let (mut server, player) = Server::with_player("");
    let [zombie, door] = [Placement::zombie(), Placement::default()].map(|placement| server.spawn(100.0, placement));
    let waits = |server: &Server, actor, is_reliable| server.graph.waits_to_enter(player, actor, is_reliable).unwrap();
    assert!(waits(&server, zombie, false) && !waits(&server, zombie, true) && !waits(&server, door, false));
    server.run(1);
    assert!(!waits(&server, zombie, false));
}
