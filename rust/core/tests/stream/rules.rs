//! What the stream promises, one rule at a time.

use zopt_core::graph::{Dormancy, Link, Placement, Reason, SendFlags, Signal, Traits};
use zopt_core::stream::{StreamDecoder, StreamTime, Streamed, Streaming};
use zopt_core::{ActorFlags, ActorState, Error, Settings};

use crate::game::{FRAME_S, Game, SEND_BYTES, distance_cm, streamed_zombie};

const AHEAD: [f64; 3] = [1_000.0, 0.0, 0.0];
const WALK: [f32; 3] = [0.0, 200.0, 0.0];

/// The frames, from 0, in which the actor of the game's one zombie is sent.
fn actor_sends(game: &mut Game, frames: usize) -> Vec<usize> {
    let is_sent = |_: &usize| {
        game.run(1);
        !game.sends.is_empty()
    };
    (0..frames).filter(is_sent).collect()
}

#[test]
fn on_a_clean_link_the_error_stays_within_its_limit_rounding_included_however_far_out() {
    for origin_cm in [0.0, -1e9, 9e12] {
        let mut game = Game::new("", 1);
        game.viewer.position_cm = [origin_cm, -origin_cm, 0.0];
        game.spawn_crowd(200, 3_000.0);
        for _ in 0..90 {
            game.stir(0.1);
            game.run(1);
            assert!(game.worst_error_px() < 2.05, "{} px at {origin_cm}", game.worst_error_px());
        }
    }
}

#[test]
fn a_client_shows_velocity_heading_and_state() {
    let mut game = Game::new("", 1);
    let zombie = game.spawn(AHEAD, WALK);
    game.run(5);
    (game.zombie(zombie).yaw_degrees, game.zombie(zombie).flags) = (-100.0, ActorFlags(0xA3));
    game.run(5);
    let shown = game.shown[&zombie];
    assert_eq!((shown.velocity_cm_s, shown.flags), (WALK, ActorFlags(0xA3)));
    assert!((shown.yaw_degrees + 100.0).abs() < 6.0, "{shown:?}");
}

#[test]
fn a_busy_frame_is_split_into_messages() {
    let mut game = Game::new("", 1);
    game.spawn_crowd(1_000, 9_000.0);
    game.run(1);
    assert!(game.streamed.messages > 3 && game.streamed.updates == 1_000);
    assert_eq!(game.shown.len(), 1_000);
}

#[test]
fn the_byte_budget_is_exact_and_starves_nobody() {
    let mut game = Game::new("", 1);
    game.spawn_crowd(400, 5_000.0);
    game.graph.set_link(game.player, &Link { max_bytes_per_second: 12_000, ..Link::default() }).unwrap();
    let mut total_bytes = 0;
    for frame in 1..=240 {
        game.stir(0.3);
        game.run(1);
        let bytes = game.streamed.bytes + SEND_BYTES * game.sends.len() as u32;
        total_bytes += bytes;
        assert!(total_bytes <= 400 * frame && bytes <= 400 + 96, "{bytes} bytes in frame {frame}");
    }
    assert!(game.streamed.waiting > 0 && total_bytes > 380 * 240, "only {total_bytes} bytes were used");
    game.halt();
    game.run(30);
    game.check_all_right("after the overload");
}

#[test]
fn a_wave_of_enters_does_not_freeze_the_zombies_that_are_there() {
    let mut game = Game::new("", 1);
    game.graph.set_link(game.player, &Link { max_bytes_per_second: 6_000, ..Link::default() }).unwrap();
    let zombie = game.spawn(AHEAD, WALK);
    game.run(10);
    game.spawn_crowd(500, 5_000.0);
    game.run(10);
    game.zombie(zombie).velocity_cm_s = [0.0; 3];
    game.run(10);
    assert!(game.shown.len() < 300 && game.error_px(&game.shown[&zombie]) < 2.05);
}

#[test]
fn the_link_keeps_the_streams_share_with_its_headers() {
    let mut game = Game::new("", 1);
    let reserve_at = |game: &mut Game, speed_bytes_per_second| {
        game.graph.set_link(game.player, &Link { speed_bytes_per_second, ..Link::default() }).unwrap();
        game.zombies.values_mut().for_each(|zombie| zombie.position_cm[2] += 100.0);
        game.graph.move_actors(&Vec::from_iter(game.zombies.values().copied())).unwrap();
        game.graph.begin_frame(FRAME_S).unwrap();
        game.graph.gather(game.player, &[game.viewer], &mut [Default::default(); 500], &mut []).unwrap();
        [0, 80].map(|header_bytes| game.graph.stream_reserve_bytes(game.player, header_bytes).unwrap())
    };
    assert_eq!(reserve_at(&mut game, 3_000_000), [0, 0], "an idle stream");

    game.graph.set_link(game.player, &Link::default()).unwrap();
    game.spawn_crowd(400, 5_000.0);
    game.run(1);
    let Streamed { bytes, messages, waiting, .. } = game.streamed;
    assert!(messages > 1 && waiting == 0);
    assert_eq!(reserve_at(&mut game, 0), [0, 0], "a link of unknown speed");
    let [bare, wrapped] = reserve_at(&mut game, 3_000_000);
    assert!((bytes + 64..bytes + 192).contains(&bare) && wrapped == bare + 80 * messages, "{bare} {wrapped}");
    assert!((600..=764).contains(&reserve_at(&mut game, 30_000)[0]), "the zombies' share of a thin link");
}

#[test]
fn what_does_not_fit_the_array_stays_due() {
    let mut game = Game::new("", 1);
    game.byte_room = 60;
    game.spawn_crowd(40, 5_000.0);
    game.run(1);
    assert!(game.streamed.waiting > 0 && game.streamed.updates + game.streamed.waiting == 40);
    game.run(20);
    game.check_all_right("through a small array");
}

#[test]
fn a_lost_stop_is_repaired_within_about_a_round_trip() {
    let mut game = Game::new("adaptive.max_gap_s = 60\nstream.blend_s = 0", 1);
    game.set_latency(3);
    let zombie = game.spawn(AHEAD, WALK);
    game.run(20);
    game.halt();
    game.weather.loss = 1.0;
    game.run(1);
    assert_eq!(game.streamed.updates, 1);
    game.weather.loss = 0.0;
    game.run(6);
    assert_eq!(game.shown[&zombie].velocity_cm_s, WALK);
    // The way there and back, three frames to be sure, and the way there again.
    game.run(6);
    game.check_all_right("after a lost stop");
}

#[test]
fn updates_in_view_are_repeated_only_under_loss() {
    for (loss, is_repeated) in [(0.0, false), (0.1, true)] {
        let mut game = Game::new("", 1);
        game.set_latency(2);
        game.weather.loss = loss;
        game.spawn_crowd(50, 9_000.0);
        let (mut updates, mut repeats) = (0, 0);
        for _ in 0..300 {
            game.stir(0.05);
            game.run(1);
            (updates, repeats) = (updates + game.streamed.updates, repeats + game.streamed.repeats);
        }
        assert!(if is_repeated { repeats > updates / 2 } else { repeats == 0 }, "{repeats} repeats of {updates}");
    }
}

#[test]
fn a_blackout_is_not_flooded_and_is_over_within_a_second_of_the_links_return() {
    let mut game = Game::new("", 1);
    game.set_latency(3);
    game.spawn_crowd(300, 8_000.0);
    game.run(30);
    game.weather.loss = 1.0;
    let mut written = 0;
    for _ in 0..150 {
        game.stir(0.01);
        game.run(1);
        written += game.streamed.updates + game.streamed.repeats;
    }
    assert!(written < 300 * 5 * 3, "{written} updates went into a dead link");
    game.halt();
    game.run(1);
    game.weather.loss = 0.0;
    game.run(30);
    game.check_all_right("after the blackout");
}

#[test]
fn a_dormant_zombie_costs_nothing_and_still_ends_in_the_right_place_after_a_blackout() {
    let mut game = Game::new("", 1);
    let zombie = game.spawn(AHEAD, WALK);
    game.run(10);
    game.weather.loss = 1.0;
    game.halt();
    game.graph.set_dormancy(zombie, Dormancy::ALL).unwrap();
    game.run(150);
    game.weather.loss = 0.0;
    game.run(30);
    game.check_all_right("after the blackout");
    for _ in 0..400 {
        game.run(1);
        assert!(game.sends.is_empty() && game.messages.is_empty());
    }
}

#[test]
fn one_message_that_arrives_very_late_does_not_hold_up_later_repairs() {
    // The late one may be the first that is ever answered. In some frames a newer message arrives with it.
    for (frames_before, late_frames) in [(0, 303), (0, 304), (10, 303), (10, 304)] {
        let mut game = Game::new("", 1);
        game.spawn(AHEAD, WALK);
        game.run(frames_before);
        game.halt();
        game.weather.latency_frames = late_frames;
        game.run(1);
        (game.weather.latency_frames, game.weather.loss) = (0, 1.0);
        game.run(late_frames as usize - 1);
        game.weather.loss = 0.0;
        game.run(3);

        // Once its repeats are lost too, nothing but a repair sends a dormant zombie again.
        let sleeper = game.spawn(AHEAD, [0.0; 3]);
        game.graph.set_dormancy(sleeper, Dormancy::ALL).unwrap();
        game.weather.loss = 1.0;
        game.run(4);
        game.weather.loss = 0.0;
        game.run(30);
        game.check_all_right("a second after a lost enter");
    }
}

#[test]
fn when_updates_stop_a_zombie_comes_to_rest() {
    let mut game = Game::new("", 1);
    let zombie = game.spawn(AHEAD, WALK);
    game.run(1);
    game.weather.loss = 1.0;
    game.run(50);
    let resting = game.shown[&zombie];
    game.run(300);
    assert_eq!((game.shown[&zombie], resting.velocity_cm_s), (resting, [0.0; 3]));
    assert!(distance_cm(resting.position_cm, AHEAD) < 310.0);
}

#[test]
fn corrections_are_blended_and_only_a_teleport_jumps() {
    let mut game = Game::new("stream.blend_s = 0.5", 1);
    let zombie = game.spawn(AHEAD, [0.0; 3]);
    game.run(1);
    assert!(game.shown[&zombie].flags.contains(ActorFlags::TELEPORTED), "the first state is a placement");
    game.zombie(zombie).position_cm[1] = 300.0;
    game.zombie(zombie).yaw_degrees = 190.0;
    for _ in 0..20 {
        let before = game.shown[&zombie];
        game.run(1);
        let after = game.shown[&zombie];
        assert!(distance_cm(before.position_cm, after.position_cm) < 21.0 && after.flags == ActorFlags::NONE);
        assert!((0.0..12.0).contains(&(before.yaw_degrees - after.yaw_degrees)), "it turns the shorter way");
    }
    game.check_all_right("after the blend");

    // The update that first tells of the teleport is lost.
    (game.zombie(zombie).position_cm[1], game.zombie(zombie).flags) = (0.0, ActorFlags::TELEPORTED);
    game.weather.loss = 1.0;
    game.run(1);
    game.weather.loss = 0.0;
    while game.shown[&zombie].position_cm[1] > 290.0 {
        assert!(game.frame < 40);
        game.run(1);
    }
    assert!(game.shown[&zombie].flags.contains(ActorFlags::TELEPORTED) && game.error_px(&game.shown[&zombie]) < 2.0);
}

#[test]
fn jitter_does_not_shake_a_walker() {
    let mut game = Game::new("", 1);
    game.weather.jitter_frames = 3;
    game.spawn_crowd(60, 9_000.0);
    let zombie = game.spawn(AHEAD, WALK);
    game.run(60);
    for _ in 0..200 {
        let before_cm = game.shown[&zombie].position_cm;
        game.run(1);
        let speed_cm_s = distance_cm(before_cm, game.shown[&zombie].position_cm) / FRAME_S;
        assert!((140.0..260.0).contains(&speed_cm_s), "{speed_cm_s} cm/s");
    }
}

#[test]
fn an_update_that_outruns_its_spawn_is_kept_for_it() {
    let mut game = Game::new("adaptive.max_gap_s = 60", 1);
    game.channel_frames = 10;
    let zombie = game.spawn(AHEAD, [0.0; 3]);
    game.run(10);
    assert!(game.shown.is_empty() && game.messages.is_empty());
    game.run(1);
    assert!(game.error_px(&game.shown[&zombie]) < 2.0);
}

#[test]
fn a_zombie_that_enters_again_never_shows_its_old_state() {
    let mut game = Game::new("", 1);
    let zombie = game.spawn(AHEAD, [0.0; 3]);
    game.run(5);
    // The stream falls behind the channel, with an update from the first stay on its way.
    game.weather.latency_frames = 8;
    game.zombie(zombie).position_cm[1] = 100.0;
    game.run(1);
    game.zombie(zombie).position_cm[0] = 90_000.0;
    game.run(3);
    game.zombie(zombie).position_cm[0] = -5_000.0;
    for _ in 0..8 {
        game.run(1);
        assert_eq!(game.shown.get(&zombie), None);
    }
    game.run(1);
    assert!(game.error_px(&game.shown[&zombie]) < 2.0);
}

#[test]
fn news_of_an_indexs_last_owner_is_not_shown_for_the_next() {
    let mut game = Game::new("", 1);
    let old = game.spawn(AHEAD, [0.0; 3]);
    game.run(1);
    game.destroy(old);
    let new = game.registry.issue().unwrap();
    assert_eq!(new.index(), old.index());
    game.decoder.watch(new, StreamTime::UNKNOWN).unwrap();
    game.decoder.watch(old, StreamTime::UNKNOWN).unwrap();
    game.decoder.forget(old);
    assert_eq!(game.decoder.show(0.0, &mut [ActorState::default(); 2]), Ok(0));
}

#[test]
fn a_new_decoder_has_the_whole_horde_within_a_few_frames() {
    let mut game = Game::new("", 1);
    game.set_latency(2);
    game.spawn_crowd(500, 5_000.0);
    let walker = game.spawn(AHEAD, [0.0, 4.0, 0.0]);
    game.run(140);
    game.decoder = StreamDecoder::new(&Settings::default());
    game.zombies.keys().for_each(|&zombie| game.decoder.watch(zombie, StreamTime::UNKNOWN).unwrap());
    game.zombie(walker).velocity_cm_s = [0.0; 3];
    game.run(8);
    game.check_all_right("with a new decoder");
}

#[test]
fn a_client_that_has_dropped_early_news_asks_for_it_again() {
    let mut game = Game::new("adaptive.max_gap_s = 60", 1);
    let (other, late) = (game.spawn(AHEAD, [0.0, 4.0, 0.0]), game.spawn([0.0, 900.0, 0.0], [0.0; 3]));
    game.run(2);
    game.decoder.forget(late);
    game.run(450);
    game.decoder.watch(late, StreamTime::UNKNOWN).unwrap();
    game.zombie(other).velocity_cm_s = [0.0; 3];
    game.run(1);
    assert!(!game.shown.contains_key(&late));
    game.zombie(late).position_cm[0] = 50.0;
    game.run(40);
    game.check_all_right("after asking");
}

#[test]
fn a_replay_can_start_anywhere() {
    let mut game = Game::new("", 1);
    game.graph.set_streaming(game.player, Streaming::ONE_WAY).unwrap();
    game.spawn_crowd(100, 5_000.0);
    game.run(40);
    let mut late = StreamDecoder::new(&Settings::default());
    game.zombies.keys().for_each(|&zombie| late.watch(zombie, StreamTime::UNKNOWN).unwrap());
    game.weather.loss = 1.0;
    for _ in 0..30 {
        game.stir(0.1);
        game.run(1);
        assert_eq!(game.streamed.repeats, 0);
        game.messages.iter().for_each(|message| late.receive(message, game.now_s).unwrap());
    }
    game.decoder = late;
    assert!(game.worst_error_px() < 2.05);
}

#[test]
fn a_streamed_actor_is_sent_at_its_floor_and_three_times_for_a_change() {
    for policy in ["adaptive", "graded"] {
        let mut game = Game::new(&format!("graph.policy = '{policy}'"), 1);
        game.set_latency(3);
        let zombie = game.spawn(AHEAD, [0.0; 3]);
        game.run(1);
        let floor = actor_sends(&mut game, 600);
        assert!(matches!(floor[..], [first, second] if second - first == 300), "{floor:?}");
        while actor_sends(&mut game, 1).is_empty() {}
        game.graph.signal(zombie, Signal::CHANGED).unwrap();
        assert_eq!(actor_sends(&mut game, 90), [0, 7, 21]);
    }
}

#[test]
fn a_streamed_class_that_does_not_mark_its_changes_keeps_its_floors() {
    for (x_cm, sends) in [(1_000.0, 40..=50), (5_000.0, 10..=10)] {
        let mut game = Game::new("", 1);
        let zombie = game.spawn([x_cm, 0.0, 0.0], [0.0; 3]);
        game.graph
            .set_placement(zombie, &Placement { traits: Traits::ZOMBIE | Traits::STREAMED, ..Placement::default() })
            .unwrap();
        game.run(1);
        let count = actor_sends(&mut game, 300).len();
        assert!(sends.contains(&count), "{count} sends at {x_cm}");
    }
}

#[test]
fn the_stream_can_be_switched_off_and_on_again_in_each_of_three_ways() {
    let switches: [fn(&mut Game, bool); 3] = [
        |game, is_on| game.graph.apply_settings(&Settings::from_toml(&format!("stream.enabled = {is_on}")).unwrap()),
        |game, is_on| game.graph.set_streaming(game.player, Streaming(is_on.into())).unwrap(),
        |game, is_on| {
            let placement = if is_on { streamed_zombie() } else { Placement::zombie() };
            game.zombies.keys().for_each(|&zombie| game.graph.set_placement(zombie, &placement).unwrap());
        },
    ];
    for switch in switches {
        let mut game = Game::new("", 1);
        game.spawn(AHEAD, WALK);
        game.run(10);
        switch(&mut game, false);
        let sends = actor_sends(&mut game, 40);
        assert!(sends.len() >= 2 && sends[0] == 0 && game.messages.is_empty(), "{sends:?}");
        game.halt();
        switch(&mut game, true);
        game.run(10);
        game.check_all_right("back on the stream");
    }
}

#[test]
fn another_format_is_refused_by_name() {
    let mut game = Game::new("", 1);
    game.spawn(AHEAD, WALK);
    game.run(1);
    let mut message = game.messages[0].clone();
    message[0] = 2;
    for refusal in [game.decoder.receive(&message, 0.0), game.graph.acknowledge(game.player, &message)] {
        assert!(matches!(refusal, Err(Error::OtherStreamFormat { found: 2, ours: 3, .. })));
        assert!(refusal.unwrap_err().to_string().contains("version 2"));
    }
}

/// A server and a client of different releases must agree, or else the format's number has to change.
#[test]
fn the_bytes_of_format_3_stay_the_same() {
    let mut game = Game::new("", 1);
    let zombie = game.spawn([1_000.0, -250.0, 90.0], WALK);
    game.run(1);
    let first = game.messages.concat();
    (game.zombie(zombie).velocity_cm_s, game.zombie(zombie).flags) = ([-150.0, 0.0, 0.0], ActorFlags::ATTACKING);
    game.run(1);
    assert_eq!(first, [3, 216, 255, 34, 0, 0, 124, 7, 130, 75, 10, 253, 121, 20, 180, 129, 108]);
    assert_eq!(game.messages.concat(), [3, 217, 255, 68, 0, 0, 220, 7, 138, 96, 128, 100, 194, 81]);
}

#[test]
fn a_busy_stream_does_not_keep_a_new_attacker_out() {
    let mut game = Game::new("", 1);
    game.spawn_crowd(100, 3_000.0);
    game.run(5);
    // A frame earns less than two sends, and the stream wants all of it.
    game.graph.set_link(game.player, &Link { max_bytes_per_second: 1_200, ..Link::default() }).unwrap();
    let mut attacker = None;
    for frame in 0..40 {
        game.stir(0.5);
        if frame == 30 {
            attacker = Some(game.spawn([100.0, 0.0, 0.0], [0.0; 3]));
        }
        game.run(1);
        assert!(frame < 2 || game.streamed.waiting > 0);
    }
    assert!(game.shown.contains_key(&attacker.unwrap()));
}

#[test]
fn an_answer_says_what_the_stream_did() {
    let mut game = Game::new("", 1);
    let zombie = game.spawn(AHEAD, [0.0; 3]);
    game.run(1);
    let steps = [(0.0, 100, Reason::WITHIN_ERROR), (50.0, 0, Reason::OVER_BUDGET), (50.0, 100, Reason::SENT)];
    for (y_cm, byte_room, reason) in steps {
        (game.zombie(zombie).position_cm[1], game.byte_room) = (y_cm, byte_room);
        game.graph.ask_why(game.player, zombie).unwrap();
        game.run(1);
        let (answer, text) = game.graph.take_answer().unwrap();
        assert!(answer == reason && text.contains("stream"), "{text}");
    }
}

#[test]
fn a_streamed_attacker_is_corrected_in_every_frame_of_a_wave_and_the_rest_keep_a_share() {
    for budget in
        ["graph.max_bytes_per_second = 3000", "graph.max_bytes_per_second = 30000", "graph.max_sends_per_frame = 1"]
    {
        let mut game = Game::new(budget, 1);
        let attacker = game.spawn([200.0, 0.0, 0.0], [0.0; 3]);
        game.zombie(attacker).flags = ActorFlags::ATTACKING;
        game.run(10);
        game.spawn_crowd(1_500, 9_000.0);
        let (mut enters, mut updates) = (0, 0);
        for frame in 0..300 {
            game.zombies.values_mut().for_each(|zombie| zombie.position_cm[2] += [40.0, -40.0][frame % 2]);
            game.run(1);
            assert!(
                game.graph.streamed_actors(&game.streamed).any(|actor| actor == attacker),
                "{budget}, frame {frame}"
            );
            enters += game.sends.iter().filter(|send| send.flags.contains(SendFlags::ENTER)).count();
            updates += game.streamed.updates - 1;
        }
        assert!(enters >= 150 && updates >= 1_000, "{budget}: {enters} enters and {updates} updates");
    }
}
