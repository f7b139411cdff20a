//! When a held actor is due.

use std::cell::Cell;
use std::rc::Rc;

use zopt_core::RateChange;
use zopt_core::graph::{Delivery, Outcome, Placement, Signal, Traits, Tuning};

use crate::server::{FRAME_S, Server, rate};

#[test]
fn rates_hold_on_average_at_any_tick_rate_even_an_uneven_one() {
    let ticks: [&[f64]; 6] =
        [&[FRAME_S], &[1.0 / 25.0], &[1.0 / 144.0], &[0.01, 0.05, 0.023], &[0.01, 0.12], &[1.0 / 12.0]];
    for frames_s in ticks {
        let (mut server, player) = Server::with_player("graph.rate_hz = 12");
        let actors = server.spawn_many(40, Placement::default());
        server.run(1);
        server.start_counting();
        let frames = (10.0 / frames_s.iter().sum::<f64>()).round() as usize * frames_s.len();
        let total_s: f64 = frames_s.iter().cycle().take(frames).inspect(|&&frame_s| server.tick_by(frame_s)).sum();
        for actor in actors {
            let sends = server.frames_of(player, actor).len() as f64;
            assert!((sends - 12.0 * total_s).abs() <= 2.0, "{sends} sends in {total_s} s of {frames_s:?}");
        }
    }
}

#[test]
fn rates_hold_across_the_wrap_of_the_clock() {
    let (mut server, player) = Server::with_player("graph.rate_hz = 7.5");
    let actors = server.spawn_many(20, Placement::default());
    server.tick_by(65_535.0);
    server.start_counting();
    server.run(60);
    assert!(actors.iter().all(|&actor| server.gaps(player, actor) == [4; 14]));
}

#[test]
fn a_horde_that_spawned_in_one_frame_is_spread_over_frames() {
    let (mut server, player) = Server::with_player("graph.rate_hz = 3");
    server.spawn_many(1000, Placement::default());
    assert_eq!(server.tick(player).enters(), 1000);
    server.start_counting();
    server.run(30);
    assert!(server.loads(player).iter().all(|load| (97..=103).contains(load)), "{:?}", server.loads(player));
}

#[test]
fn a_hitch_is_not_followed_by_a_second_full_frame() {
    let (mut server, player) = Server::with_player("graph.rate_hz = 6");
    server.spawn_many(500, Placement::default());
    server.run(1);
    server.tick_by(2.0);
    assert_eq!(server.last(player).sends.len(), 500);
    assert!(server.tick(player).sends.len() <= 103);
}

#[test]
fn connections_with_the_same_rate_get_an_actor_in_the_same_frames() {
    let (mut server, early) = Server::with_player("graph.rate_hz = 8");
    let actors = server.spawn_many(30, Placement::default());
    server.run(7);
    let [late, slow, also_slow, same] = [0.0; 4].map(|x_cm| server.join(x_cm));
    for (connection, rate_hz) in [(slow, 3.0), (also_slow, 3.0), (same, 5.0)] {
        server.run(4);
        actors.iter().for_each(|&actor| server.graph.set_connection_tuning(connection, actor, &rate(rate_hz)).unwrap());
    }
    actors.iter().for_each(|&actor| server.graph.set_tuning(actor, &rate(5.0)).unwrap());
    server.run(100);
    server.start_counting();
    server.run(60);
    for actor in actors {
        let frames = |connection| server.frames_of(connection, actor);
        assert_eq!((frames(early).len(), frames(slow).len()), (10, 6));
        assert_eq!((frames(late), frames(same), frames(also_slow)), (frames(early), frames(early), frames(slow)));
    }
}

#[test]
fn a_change_of_rate_in_any_tier_causes_neither_a_burst_nor_a_longer_gap() {
    for (tier, (from_hz, to_hz)) in
        (0..3).flat_map(|tier| [(3.0, 10.0), (10.0, 3.0), (3.0, 5.0)].map(|rates| (tier, rates)))
    {
        let (mut server, player) = Server::with_player(&format!("graph.rate_hz = {from_hz}"));
        let actors = server.spawn_many(300, Placement::default());
        server.run(1);
        server.start_counting();
        server.run(23);
        for &actor in &actors {
            match tier {
                0 => server.graph.set_class(0, &rate(to_hz)).unwrap(),
                1 => server.graph.set_rates(&[RateChange { actor, rate_hz: to_hz }]).unwrap(),
                _ => server.graph.set_connection_tuning(player, actor, &rate(to_hz)).unwrap(),
            }
        }
        server.run(100);
        let case = format!("tier {tier}, {from_hz} to {to_hz} Hz: {:?}", server.loads(player));
        assert!(actors.iter().all(|&actor| server.gaps(player, actor).iter().all(|&gap| gap <= 10)), "{case}");
        // One connection's own rate runs an eighth fast until it has rejoined the shared frames.
        let most = 10.0 * f32::max(from_hz, to_hz) * if tier == 2 { 1.2 } else { 1.05 };
        assert!(server.loads(player).iter().all(|&load| load as f32 <= most), "{case}");
    }
}

#[test]
fn a_forced_update_goes_out_at_once_ahead_of_the_rest_to_all_who_have_the_actor() {
    let (mut server, first) = Server::with_player("");
    let (second, far) = (server.join(0.0), server.join(1e6));
    let busy = server.spawn_tuned(0.0, Tuning::default().with_priority(100.0));
    let slow = server.spawn_tuned(9_000.0, rate(0.01));
    server.run(2);
    let newcomer = server.spawn(0.0, Placement::default());
    server.graph.signal(slow, Signal::FORCE).unwrap();
    assert_eq!(server.tick(first).sent(), [slow, newcomer, busy]);
    assert_eq!((server.last(second).sent()[0], server.last(far).sent()), (slow, vec![]));
    assert!(!server.tick(first).sent().contains(&slow));
}

#[test]
fn an_update_forced_during_a_send_is_not_lost_to_the_report() {
    let (mut server, player) = Server::with_player("");
    let actor = server.spawn_tuned(0.0, rate(0.01));
    server.graph.begin_frame(FRAME_S).unwrap();
    let frame = server.gather(player);
    server.graph.signal(actor, Signal::FORCE).unwrap();
    server.send(player, frame);
    assert_eq!(server.tick(player).sent(), [actor]);
}

#[test]
fn a_connection_that_was_skipped_misses_nothing() {
    let (mut server, player) = Server::with_player("");
    let [forced, ticking, removed] = [0.01, 5.0, 5.0].map(|rate_hz| server.spawn_tuned(0.0, rate(rate_hz)));
    server.run(1);
    server.clients.get_mut(&player).unwrap().is_stalled = true;
    server.graph.signal(forced, Signal::FORCE).unwrap();
    server.destroy(removed);
    server.run(6);
    server.clients.get_mut(&player).unwrap().is_stalled = false;
    let frame = server.tick(player);
    assert_eq!((frame.sent(), frame.leaves.len()), (vec![forced, ticking], 1));
}

#[test]
fn an_unchanging_actor_backs_off_only_when_asked_to_and_recovers_on_a_change() {
    for (settings, idle_sends) in [("", 60), ("graph.back_off = true", 4)] {
        let (mut server, player) = Server::with_player(settings);
        server.join(0.0);
        let actor = server.spawn(0.0, Placement::default());
        let delivery = Rc::new(Cell::new(Delivery::UNCHANGED));
        let engine_delivery = delivery.clone();
        server.engine = Box::new(move |_| Outcome { delivery: engine_delivery.get(), bytes: 0 });
        let sends_in = |server: &mut Server, frames| {
            server.start_counting();
            server.run(frames);
            server.frames_of(player, actor).len()
        };
        assert_eq!(sends_in(&mut server, 58), 58);
        sends_in(&mut server, 60);
        assert_eq!(sends_in(&mut server, 60), idle_sends);
        delivery.set(Delivery::SENT);
        sends_in(&mut server, 16);
        assert_eq!(sends_in(&mut server, 30), 30);
    }
}

#[test]
fn a_settled_corpse_is_sent_at_a_corpses_rate_under_either_policy() {
    for policy in ["adaptive", "graded"] {
        let (mut server, player) = Server::with_player(&format!("graph.policy = '{policy}'"));
        let corpses = [Traits::ZOMBIE, Traits::ZOMBIE | Traits::MARKS_CHANGES].map(|traits| {
            let corpse = server.spawn(300.0, Placement { traits, ..Placement::default() });
            server.run(5);
            server
                .graph
                .set_placement(corpse, &Placement { traits: traits | Traits::SETTLED, ..Placement::default() })
                .unwrap();
            corpse
        });
        server.run(30);
        server.start_counting();
        server.run(1_200);
        assert_eq!(corpses.map(|corpse| server.frames_of(player, corpse).len()), [20, 2], "{policy}");
    }
}
