//! What holds when a connection wants more than it may have, at any tick rate and on any budget.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zopt_core::graph::{Link, Outcome, Placement, SendFlags, Signal, Traits, Tuning};
use zopt_core::{ActorFlags, ActorState, Handle};

use crate::server::{FRAME_S, Server, rate};

const POLICIES: [&str; 2] = ["graph.policy = 'adaptive'\n", "graph.policy = 'graded'\n"];

fn on_link(settings: &str, speed_bytes_per_second: u32, enter_bytes: u32) -> (Server, Handle) {
    let (mut server, player) = Server::with_player(settings);
    server.graph.set_link(player, &Link { speed_bytes_per_second, ..Link::default() }).unwrap();
    server.engine =
        Box::new(move |send| Outcome::sent(if send.flags.contains(SendFlags::ENTER) { enter_bytes } else { 24 }));
    (server, player)
}

fn spawn_far(server: &mut Server, count: usize, placement: Placement) -> Vec<Handle> {
    (0..count).map(|index| server.spawn(3_000.0 + index as f64, placement)).collect()
}

/// Shakes an attacker at 2 m, so that it is due in every frame.
fn lunge(server: &mut Server, attacker: Handle, frame: usize) {
    let position_cm = [200.0, 30.0 * (frame % 2) as f64, 0.0];
    server
        .graph
        .move_actors(&[ActorState { flags: ActorFlags::ATTACKING, ..ActorState::at(attacker, position_cm) }])
        .unwrap();
}

fn longest_gap(server: &Server, player: Handle, actor: Handle) -> usize {
    let frames = [vec![0], server.frames_of(player, actor), vec![server.loads(player).len()]].concat();
    frames.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap()
}

#[test]
fn an_attacker_and_a_marked_zombie_go_in_every_frame_of_a_wave_however_heavy_its_spawns() {
    for (policy, enter_bytes) in
        POLICIES.into_iter().flat_map(|policy| [300, 2_000, 9_000].map(|bytes| (policy, bytes)))
    {
        let (mut server, player) = on_link(policy, 100_000, enter_bytes);
        server.graph.set_class(1, &rate(1.0)).unwrap();
        let attacker = server.spawn(200.0, Placement::zombie());
        let marked = server.spawn(-1_000.0, Placement { class_id: 1, ..Placement::zombie() });
        server.run(30);
        spawn_far(&mut server, 500, Placement::zombie());
        for frame in 0..90 {
            lunge(&mut server, attacker, frame);
            server.graph.signal(marked, Signal::CHANGED).unwrap();
            let sent = server.tick(player).sent();
            assert!(
                sent.len() >= 2 && sent[..2].contains(&attacker) && sent[..2].contains(&marked),
                "{enter_bytes} {frame}"
            );
        }
        assert!(server.held(player).len() as u32 * enter_bytes > 100_000);
    }
}

#[test]
fn an_attacker_goes_first_after_a_stall_a_mass_of_forced_updates_or_a_late_join() {
    for policy in POLICIES {
        let (mut server, player) = on_link(&format!("{policy}graph.max_sends_per_frame = 10"), 0, 24);
        let horde = spawn_far(&mut server, 300, Placement::zombie());
        let base = server.spawn_many(300, Placement::on(zopt_core::graph::Route::ALWAYS));
        let attacker = server.spawn(200.0, Placement::zombie());
        lunge(&mut server, attacker, 0);
        assert_eq!(server.tick(player).sent()[0], attacker, "as it enters");

        server.run(300);
        server.clients.get_mut(&player).unwrap().is_stalled = true;
        server.run(200);
        server.clients.get_mut(&player).unwrap().is_stalled = false;
        lunge(&mut server, attacker, 1);
        assert_eq!(server.tick(player).sent()[0], attacker, "after a stall");

        horde.iter().chain(&base).for_each(|&actor| server.graph.signal(actor, Signal::FORCE).unwrap());
        for frame in 0..60 {
            lunge(&mut server, attacker, frame);
            let sent = server.tick(player).sent();
            assert!(sent.contains(&attacker), "behind forced updates, in frame {frame}");
        }
    }
}

/// The bytes of enters, other actors and zombies over twenty seconds in which each wants more than there is.
fn bytes_by_queue(settings: &str, link_speed: u32, tick_rate_hz: f64) -> [u32; 3] {
    let (mut server, player) = Server::with_player(&format!("graph.policy = 'graded'\n{settings}"));
    let [others, zombies] =
        [Placement::default(), Placement::zombie()].map(|placement| spawn_far(&mut server, 20, placement));
    server
        .graph
        .set_link(
            player,
            &Link {
                speed_bytes_per_second: Link::UNMETERED,
                max_bytes_per_second: 1 << 30,
                max_sends_per_frame: 99,
                ..Link::default()
            },
        )
        .unwrap();
    server.run(1);
    server.graph.set_link(player, &Link { speed_bytes_per_second: link_speed, ..Link::default() }).unwrap();
    spawn_far(&mut server, 1_500, Placement::zombie());

    // The host sends until its link is full, and drops the rest of the list.
    let (free_bytes, bytes) = (Rc::new(Cell::new(0.0)), Rc::new(Cell::new([0; 3])));
    let (link, counted) = (free_bytes.clone(), bytes.clone());
    server.engine = Box::new(move |send| {
        let is_enter = send.flags.contains(SendFlags::ENTER);
        let size = if is_enter { 300 } else { 24 };
        if link_speed > 0 && link.get() <= 0.0 {
            return Outcome::default();
        }
        link.set(link.get() - f64::from(size));
        let mut totals = counted.get();
        totals[if is_enter { 0 } else { 1 + usize::from(send.flags.contains(SendFlags::ZOMBIE)) }] += size;
        counted.set(totals);
        Outcome::sent(size)
    });
    server.start_counting();
    for _ in 0..(20.0 * tick_rate_hz) as usize {
        free_bytes.set(free_bytes.get().min(0.0) + f64::from(link_speed) / tick_rate_hz);
        server.tick_by(1.0 / tick_rate_hz);
    }
    assert!(others.iter().chain(&zombies).all(|&actor| !server.frames_of(player, actor).is_empty()), "{settings}");
    bytes.get()
}

#[test]
fn enters_other_actors_and_zombies_each_keep_a_share_of_any_budget_at_any_tick_rate() {
    for tick_rate_hz in [5.0, 30.0, 120.0] {
        for (settings, link_speed) in
            [("graph.max_bytes_per_second = 600", 0), ("graph.max_bytes_per_second = 4000", 0), ("", 1_500)]
        {
            let bytes = bytes_by_queue(settings, link_speed, tick_rate_hz);
            let total = bytes.iter().sum::<u32>();
            assert!(bytes.iter().all(|&share| share >= total / 6), "{bytes:?} for {settings} at {tick_rate_hz} Hz");
            assert!(total >= 11_500, "{bytes:?} for {settings} at {tick_rate_hz} Hz");
        }
    }
    let [enters, others, zombies] = bytes_by_queue("graph.max_sends_per_frame = 1", 0, 30.0);
    assert!([enters / 300, others / 24, zombies / 24].iter().all(|&sends| sends >= 140), "{enters} {others} {zombies}");
}

#[test]
fn a_team_mate_is_sent_in_nearly_every_frame_of_a_hordes_overload() {
    for policy in POLICIES {
        let (mut server, player) = on_link(&format!("{policy}graph.max_bytes_per_second = 6000"), 0, 24);
        spawn_far(&mut server, 1_500, Placement::zombie());
        let mate = server.spawn(300.0, Placement::default());
        server.run(600);
        assert!(longest_gap(&server, player, mate) <= 2);
    }
}

#[test]
fn no_priority_bias_or_stream_of_forced_updates_starves_another_actor() {
    let tuning = Tuning::default();
    let hogs = [tuning.with_priority(10_000.0).with_starvation_scale(10_000.0), tuning.with_bias(10_000.0), tuning];
    for (hog, is_forced) in hogs.into_iter().zip([false, false, true]) {
        for placement in [Placement::default(), Placement::zombie()] {
            let (mut server, player) = on_link("graph.policy = 'graded'\ngraph.max_sends_per_frame = 2", 0, 24);
            let [hogs, meek] = [(); 2].map(|()| spawn_far(&mut server, 4, placement));
            hogs.iter().for_each(|&actor| server.graph.set_tuning(actor, &hog).unwrap());
            meek.iter().for_each(|&actor| server.graph.set_tuning(actor, &tuning.with_priority(0.0)).unwrap());
            for _ in 0..600 {
                hogs.iter().filter(|_| is_forced).for_each(|&actor| server.graph.signal(actor, Signal::FORCE).unwrap());
                server.run(1);
            }
            for &actor in hogs.iter().chain(&meek) {
                assert!(longest_gap(&server, player, actor) <= 120, "{hog:?} {placement:?}");
            }
        }
    }
}

#[test]
fn a_near_zombie_that_is_far_out_of_place_is_not_held_up_by_a_backlog_of_far_ones() {
    let (mut server, player) = on_link("graph.max_sends_per_frame = 4", 0, 24);
    spawn_far(&mut server, 1_000, Placement::zombie());
    let runner = server.spawn(400.0, Placement::zombie());
    server.run(900);
    server.start_counting();
    for frame in 0..120 {
        server.put(runner, 400.0 + f64::from(frame * frame % 97));
        server.run(1);
    }
    assert!(longest_gap(&server, player, runner) <= 5);
}

#[test]
fn hitches_pauses_and_uneven_frames_leave_no_bunch_a_second_later() {
    let mut random = Pcg32::seed_from_u64(1);
    let uneven: Vec<_> = (0..1_800).map(|_| FRAME_S * random.random_range(0.9..1.1)).collect();
    let unmarked = Placement { traits: Traits::ZOMBIE, ..Placement::default() };
    for upset in [vec![0.2], vec![0.5], vec![1.3], vec![20.0], vec![0.0; 300], uneven] {
        for (placement, sends_per_frame) in [(Placement::zombie(), 20), (unmarked, 86)] {
            let (mut server, player) = Server::with_player("");
            (0..600).for_each(|index| _ = server.spawn(700.0 + f64::from(index) / 2.0, placement));
            server.run(70);
            upset.iter().for_each(|&frame_s| server.tick_by(frame_s));
            server.run(31);
            server.start_counting();
            server.run(60);
            let busiest = *server.loads(player).iter().max().unwrap();
            assert!(busiest <= 2 * sends_per_frame, "{busiest} sends after {} frames of {}", upset.len(), upset[0]);
        }
    }
}

#[test]
fn an_uplink_holds_in_all_and_is_shared_fairly_by_those_who_want_it() {
    let mut server = Server::new("graph.policy = 'graded'\ngraph.uplink_bytes_per_second = 36000");
    let [first, second, quiet, replay] = [0.0, 0.0, 900_000.0, 0.0].map(|x_cm| server.join(x_cm));
    server.graph.set_link(replay, &Link { speed_bytes_per_second: Link::UNMETERED, ..Link::default() }).unwrap();
    spawn_far(&mut server, 200, Placement::zombie());
    (0..5).for_each(|_| _ = server.spawn(900_000.0, Placement::default()));
    server.run(60);
    server.start_counting();
    server.run(60);
    let rates = BTreeMap::from(
        [first, second, quiet, replay].map(|client| (client, 12 * server.loads(client).iter().sum::<usize>())),
    );
    assert_eq!((rates[&quiet], rates[&replay]), (3_600, 144_000));
    assert!([first, second].iter().all(|client| (15_900..=16_250).contains(&rates[client])), "{rates:?}");
}

#[test]
fn the_players_own_pawn_goes_first_in_every_frame_while_attackers_alone_overfill_the_budget() {
    let (mut server, player) = on_link("graph.max_sends_per_frame = 4", 0, 24);
    let pawn = server.spawn_tuned(0.0, rate(1_000.0));
    server.graph.set_focus(player, &[pawn]).unwrap();
    let attackers = server.spawn_many(10, Placement::zombie());
    let far = server.spawn_tuned(3_000.0, rate(1_000.0));
    server.run(30);
    server.start_counting();
    for frame in 0..200 {
        attackers.iter().for_each(|&attacker| lunge(&mut server, attacker, frame));
        assert_eq!(server.tick(player).sent()[0], pawn, "frame {frame}");
    }
    assert!(longest_gap(&server, player, far) < 20);
}
