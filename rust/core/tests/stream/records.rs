//! Zombies without actors, whose enters and leaves the stream itself carries.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use zopt_core::graph::{Link, Placement, Reason, Route, SendFlags, Signal, Traits};
use zopt_core::recording::RecordingKind;
use zopt_core::stream::{RecordEvent, StreamDecoder, StreamTime, Streaming};
use zopt_core::{ActorFlags, ActorState, Handle, Registry, Settings, Viewer};

use crate::game::{Game, Weather, distance_cm, streamed_zombie};
use crate::playback::{entries, replay};

const STORM: Weather = Weather { loss: 0.2, duplication: 0.1, latency_frames: 3, jitter_frames: 4 };

fn events_of(game: &Game, zombie: Handle) -> Vec<RecordEvent> {
    game.notices.iter().filter(|notice| notice.actor == zombie).map(|notice| notice.event).collect()
}

fn kill(game: &mut Game, zombie: Handle) {
    game.graph.signal(zombie, Signal::DIED).unwrap();
    game.destroy(zombie);
}

fn spawn_records(game: &mut Game, count: usize, within_cm: f64) -> Vec<Handle> {
    let spawn = |kind| {
        let position_cm = game.random_place(within_cm);
        game.spawn_record(position_cm, kind as u32 % 5)
    };
    (0..count).map(spawn).collect()
}

fn limit_link(game: &mut Game, bytes_per_second: u32) {
    game.graph.set_link(game.player, &Link { speed_bytes_per_second: bytes_per_second, ..Link::default() }).unwrap();
}

fn why(game: &mut Game, zombie: Handle) -> (Reason, String) {
    game.graph.ask_why(game.player, zombie).unwrap();
    game.run(1);
    game.graph.take_answer().unwrap()
}

#[test]
fn under_default_settings_a_record_enters_with_its_kind_and_leaves_with_its_reason() {
    let mut game = Game::with_only("", 1);
    let [strays, dies, goes] =
        [(900.0, 7), (2_000.0, 0), (9e3, 65_535)].map(|(x, kind)| game.spawn_record([x; 3], kind));
    game.zombie(goes).position_cm = [5_000.0; 3];
    game.run(2);
    assert_eq!(game.notices.iter().map(|notice| notice.kind).collect::<Vec<_>>(), [7, 0, 65_535]);
    game.check_all_right("after entering");
    assert!(game.shown.len() == 3 && game.sends.is_empty());

    game.zombie(strays).position_cm[0] = 20_000.0;
    game.graph.move_actors(&[ActorState::at(dies, [-123.4, 2e9, 56.7])]).unwrap();
    kill(&mut game, dies);
    game.destroy(goes);
    game.run(1);
    assert!(game.shown.is_empty() && game.sends.is_empty() && game.leaves.is_empty());
    let reasons = [strays, dies, goes].map(|zombie| events_of(&game, zombie)[1]);
    assert_eq!(reasons, [RecordEvent::OUT_OF_RANGE, RecordEvent::DIED, RecordEvent::REMOVED]);
    assert_eq!((game.notices[4].position_cm, game.notices[5].kind), ([-123.0, 2e9, 57.0], 65_535));
}

#[test]
fn enters_and_leaves_survive_any_loss_and_order_through_swaps_and_reused_handles() {
    for seed in 0..12 {
        let mut game = Game::new("", seed);
        game.weather = Weather { loss: [0.2, 0.5][seed as usize % 2], jitter_frames: 4 + seed, ..STORM };
        game.channel_frames = seed % 3 * 6;
        limit_link(&mut game, [0, 0, 9_000][seed as usize % 3]);
        spawn_records(&mut game, 60, 13_000.0);
        let (mut with_actors, mut killed, mut removed) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
        for _ in 0..400 {
            let zombie = *game.zombies.keys().nth(game.random.random_range(0..60)).unwrap();
            match game.random.random_range(0..6) {
                0 if game.graph.holds(game.player, zombie).unwrap() && killed.insert(zombie) => kill(&mut game, zombie),
                1 if removed.insert(zombie) => game.destroy(zombie),
                2 => game.zombie(zombie).position_cm = game.random_place(16_000.0),
                _ if with_actors.remove(&zombie) => game.demote(zombie, 3),
                _ => {
                    with_actors.insert(zombie);
                    game.graph.set_placement(zombie, &streamed_zombie()).unwrap();
                }
            }
            let missing = 60 - game.zombies.len();
            spawn_records(&mut game, missing, 13_000.0);
            game.stir(0.05);
            game.run(1);
            assert!(game.sends.iter().all(|send| with_actors.contains(&send.actor)), "seed {seed}");
        }
        game.halt();
        game.run(150);
        game.weather.loss = 0.0;
        game.run(60);
        game.check_all_right(&format!("seed {seed}"));

        let mut here = BTreeMap::new();
        for notice in &game.notices {
            let last_kind = match notice.event {
                RecordEvent::ENTERED => here.insert(notice.actor, notice.kind),
                _ => here.remove(&notice.actor),
            };
            let is_in_turn = (notice.event == RecordEvent::ENTERED) != (last_kind == Some(notice.kind));
            let is_true = match notice.event {
                RecordEvent::DIED => killed.contains(&notice.actor),
                RecordEvent::REMOVED => removed.contains(&notice.actor),
                _ => true,
            };
            assert!(is_in_turn && is_true, "seed {seed}: {notice:?}");
        }
        assert!(here.keys().eq(game.shown.keys()), "seed {seed}");
        assert!(game.notices.iter().filter(|notice| notice.event == RecordEvent::DIED).count() > 20, "seed {seed}");
    }
}

#[test]
fn a_swap_neither_hides_nor_moves_a_zombie_whichever_arrives_first() {
    for channel_frames in [0, 3, 20] {
        let [mut swapping, mut steady] = [(); 2].map(|()| Game::new("", 2));
        for game in [&mut swapping, &mut steady] {
            (game.weather, game.channel_frames) = (STORM, channel_frames);
            let zombie = game.spawn_record([1_500.0, 0.0, 0.0], 1);
            game.zombie(zombie).velocity_cm_s = [0.0, 90.0, 0.0];
            game.run(30);
        }
        let (zombie, mut enters) = (*swapping.zombies.keys().next().unwrap(), 0);
        for frame in 0..200 {
            match frame % 25 {
                0 => swapping.graph.set_placement(zombie, &streamed_zombie()).unwrap(),
                10 => swapping.demote(zombie, 1),
                _ => {}
            }
            swapping.run(1);
            steady.run(1);
            assert_eq!(swapping.shown, steady.shown, "frame {frame}");
            assert!(swapping.leaves.is_empty() && !swapping.shown[&zombie].flags.contains(ActorFlags::TELEPORTED));
            enters += swapping.sends.iter().filter(|send| send.flags.contains(SendFlags::ENTER)).count();
        }
        assert_eq!((enters, events_of(&swapping, zombie)), (8, vec![RecordEvent::ENTERED]));
    }
}

#[test]
fn an_actor_that_is_replaced_within_a_frame_enters_again() {
    let mut game = Game::new("", 3);
    let zombie = game.spawn([500.0, 0.0, 0.0], [0.0; 3]);
    game.run(3);
    for _ in 0..2 {
        game.demote(zombie, 4);
        game.graph.set_placement(zombie, &streamed_zombie()).unwrap();
        game.run(1);
        assert!(game.sends[0].flags.contains(SendFlags::ENTER) && game.shown.contains_key(&zombie));
    }
    assert_eq!((game.notices.len(), game.notices[0].kind), (1, 4));
}

#[test]
fn a_record_whose_actor_the_engine_moves_stays_on_the_stream_and_is_sent_at_its_rate() {
    let mut game = Game::new("", 3);
    let zombie = game.spawn_record([500.0, 0.0, 0.0], 0);
    game.run(3);
    game.graph.set_placement(zombie, &Placement::zombie()).unwrap();
    for _ in 0..10 {
        game.run(1);
        assert!(game.sends.len() == 1 && game.shown.contains_key(&zombie) && game.notices.len() == 1);
    }
}

#[test]
fn an_actor_that_is_replaced_and_killed_within_a_frame_enters_as_a_corpse() {
    let mut game = Game::new("", 3);
    let zombie = game.spawn_record([500.0, 0.0, 0.0], 0);
    game.graph.set_placement(zombie, &streamed_zombie()).unwrap();
    game.run(5);
    game.demote(zombie, 0);
    game.graph.set_placement(zombie, &streamed_zombie()).unwrap();
    game.graph.signal(zombie, Signal::DIED).unwrap();
    game.run(1);
    assert!(game.sends[0].flags.contains(SendFlags::ENTER) && game.shown.contains_key(&zombie));
}

#[test]
fn a_lost_leave_is_not_repeated_once_the_record_has_resumed() {
    let mut game = Game::new("", 3);
    game.set_latency(2);
    let zombie = game.spawn_record([500.0, 0.0, 0.0], 0);
    game.graph.set_placement(zombie, &streamed_zombie()).unwrap();
    game.run(30);
    for (signal, loss, frames) in [(Signal::PAUSE, 1.0, 1), (Signal::RESUME, 0.0, 60)] {
        game.graph.signal(zombie, signal).unwrap();
        game.weather.loss = loss;
        game.run(frames);
    }
    game.demote(zombie, 0);
    game.run(10);
    assert!(game.shown.contains_key(&zombie));
}

#[test]
fn a_far_wave_on_a_full_link_freezes_none_of_the_zombies_around_the_player() {
    let mut game = Game::new("", 5);
    game.weather.latency_frames = 2;
    limit_link(&mut game, 30_000);
    let circling = spawn_records(&mut game, 190, 1_200.0);
    game.run(60);
    (0..3_000).for_each(|it| _ = game.spawn_record([6_000.0 + f64::from(it), f64::from(it % 100) * 20.0, 0.0], 0));
    for frame in 0..240 {
        for (index, &zombie) in circling.iter().enumerate() {
            let (sin, cos) = (frame as f32 * 0.15 + index as f32).sin_cos();
            game.zombie(zombie).velocity_cm_s = [300.0 * cos, 300.0 * sin, 0.0];
        }
        game.run(1);
        let age_s = |zombie: &Handle| game.now_s - game.decoder.updated_at_s(*zombie).unwrap();
        assert!(frame < 30 || circling.iter().all(|zombie| age_s(zombie) < 0.4), "frame {frame}");
    }
    assert!(game.shown.len() > 2_000, "{}", game.shown.len());
}

#[test]
fn a_death_ends_the_record_and_leaves_its_actor_on_the_stream() {
    let mut game = Game::with_only("", 4);
    let zombie = game.spawn_record([500.0, 0.0, 0.0], 0);
    game.graph.set_placement(zombie, &streamed_zombie()).unwrap();
    game.run(3);
    game.graph.signal(zombie, Signal::DIED).unwrap();
    game.zombie(zombie).position_cm[1] = 40.0;
    game.run(10);
    assert_eq!(events_of(&game, zombie), [RecordEvent::ENTERED, RecordEvent::DIED]);
    game.check_all_right("as a corpse");
    game.demote(zombie, 0);
    game.run(2);
    assert!(game.shown.is_empty() && game.notices.len() == 2);
    assert!(why(&mut game, zombie).1.contains("has died"));
}

#[test]
fn on_a_thin_link_the_near_enter_first_then_those_in_view_and_the_near_stay_in_place() {
    let mut game = Game::new("", 5);
    game.viewer = Viewer::at([0.0; 3]);
    limit_link(&mut game, 12_000);
    let near = spawn_records(&mut game, 30, 1_200.0);
    game.run(10);
    let at = |index: i32, side: f64| [side * (6_000.0 + f64::from(index * 7 % 300) * 20.0), f64::from(index), 0.0];
    let [behind, ahead] = [-1.0, 1.0].map(|side| Vec::from_iter((0..300).map(|it| game.spawn_record(at(it, side), 0))));
    let creeping_up = game.spawn_record([-1_100.0, 0.0, 0.0], 0);
    assert_eq!(why(&mut game, behind[0]).0, Reason::OVER_BUDGET);
    for frame in 0..90 {
        near.iter().for_each(|&zombie| game.zombie(zombie).position_cm[1] += [40.0, -40.0][frame % 2]);
        game.run(1);
        assert!(game.streamed.bytes <= 12_000 * 7 / 300 + 100 && game.streamed.updates >= 30, "{:?}", game.streamed);
    }
    let order = Vec::from_iter(game.notices[30..].iter().map(|notice| notice.actor));
    let rank = |zombie: &Handle| order.iter().position(|entered| entered == zombie).unwrap();
    let frames_worth = 13;
    assert!(rank(&creeping_up) < frames_worth);
    assert!(ahead.iter().map(rank).max() < behind.iter().map(|zombie| rank(zombie) + frames_worth).min());
    let distances_cm =
        Vec::from_iter(order[1..300].iter().map(|it| distance_cm(game.zombies[it].position_cm, [0.0; 3])));
    assert!(distances_cm.iter().zip(&distances_cm[2 * frames_worth..]).all(|(first, later)| first < later));
}

#[test]
fn on_a_link_that_stays_full_the_limit_on_error_gives_by_half_and_then_returns() {
    let mut game = Game::new("", 12);
    let horde = spawn_records(&mut game, 400, 5_000.0);
    game.run(10);
    limit_link(&mut game, 5_000);
    for _ in 0..40 {
        game.stir(0.3);
        game.run(1);
    }
    assert!(why(&mut game, horde[0]).1.contains("the limit of 3 px"));
    limit_link(&mut game, 0);
    game.halt();
    game.run(40);
    game.check_all_right("once there is room");
}

#[test]
fn a_massacre_on_a_bad_link_is_told_in_full_within_two_seconds() {
    let mut game = Game::new("", 6);
    game.weather = STORM;
    limit_link(&mut game, 100_000);
    let horde = spawn_records(&mut game, 2_000, 9_000.0);
    game.run(120);
    horde.iter().for_each(|&zombie| kill(&mut game, zombie));
    spawn_records(&mut game, 500, 9_000.0);
    game.run(60);
    assert_eq!(game.notices.iter().filter(|notice| notice.event == RecordEvent::DIED).count(), 2_000);
    assert!(game.shown.keys().eq(game.zombies.keys()));
}

#[test]
fn a_one_way_stream_has_records_for_a_decoder_that_starts_late_and_outlives_a_lost_leave() {
    let mut game = Game::new("", 7);
    game.graph.set_streaming(game.player, Streaming::ONE_WAY).unwrap();
    let horde = spawn_records(&mut game, 40, 9_000.0);
    game.run(20);
    game.decoder = StreamDecoder::new(&Settings::default());
    kill(&mut game, horde[0]);
    game.run(32);
    game.check_all_right("after a jump");

    game.weather.loss = 1.0;
    kill(&mut game, horde[1]);
    game.run(5);
    game.weather.loss = 0.0;
    game.run(400);
    game.check_all_right("after a lost leave");

    game.graph.apply_settings(&Settings::from_toml("adaptive.max_gap_s = 20").unwrap());
    let told = game.notices.len();
    game.run(700);
    assert_eq!(game.notices.len(), told);
    game.weather.loss = 1.0;
    horde[2..].iter().for_each(|&zombie| kill(&mut game, zombie));
    game.run(400);
    assert!(game.shown.is_empty());
}

#[test]
fn a_new_decoder_gets_every_record_again_and_a_stream_that_returns_brings_its_leaves() {
    let mut game = Game::new("", 8);
    let horde = spawn_records(&mut game, 40, 9_000.0);
    game.stir(1.0);
    game.run(20);
    game.halt();
    game.decoder = StreamDecoder::new(&Settings::default());
    game.run(20);
    game.check_all_right("with a new decoder");

    game.graph.set_streaming(game.player, Streaming::OFF).unwrap();
    assert!(why(&mut game, horde[1]).1.contains("does not take the stream"));
    assert!(game.sends.is_empty() && game.messages.is_empty());
    game.destroy(horde[0]);
    game.graph.set_streaming(game.player, Streaming::ACKNOWLEDGED).unwrap();
    game.run(20);
    game.check_all_right("after a pause");
    assert_eq!(game.shown.len(), 39);
}

#[test]
fn records_use_no_channels_and_one_that_loses_its_channel_is_still_shown() {
    let mut game = Game::new("graph.max_channels = 1", 9);
    let horde = [900.0, 500.0, 3_000.0].map(|x| game.spawn_record([x, 0.0, 0.0], 0));
    for zombie in &horde[..2] {
        game.graph.set_placement(*zombie, &streamed_zombie()).unwrap();
        game.run(3);
    }
    assert_eq!(horde.map(|zombie| game.graph.holds(game.player, zombie).unwrap()), [false, true, true]);
    assert_eq!(game.shown.len(), 3);
}

#[test]
fn records_of_another_registry_are_refused_only_while_a_handle_of_the_old_one_is_watched() {
    let mut game = Game::new("", 10);
    game.spawn_record([0.0; 3], 0);
    game.run(1);
    let (mut decoder, foreign) = (StreamDecoder::new(&Settings::default()), Registry::new(9).issue().unwrap());
    decoder.watch(foreign, StreamTime::UNKNOWN).unwrap();
    assert!(decoder.receive(&game.messages[0], 0.0).unwrap_err().to_string().contains("another registry"));
    decoder.forget(foreign);
    assert_eq!(decoder.receive(&game.messages[0], 0.0), Ok(()));
}

#[test]
fn a_placement_that_cannot_be_a_record_is_refused_with_its_cause() {
    let mut game = Game::new("", 10);
    let [parent, zombie] = [(); 2].map(|()| game.spawn([0.0; 3], [0.0; 3]));
    for (placement, cause) in [
        (Placement { traits: Traits::ACTORLESS, ..Placement::default() }, "ZOMBIE and STREAMED"),
        (Placement { route: Route::ATTACHED, target: parent, ..Placement::record(0) }, "no parent"),
        (Placement::record(65_536), "below 65,536"),
    ] {
        assert!(game.graph.set_placement(zombie, &placement).unwrap_err().to_string().contains(cause));
    }
}

#[test]
fn a_recording_with_records_replays_to_the_same_stream() {
    let mut game = Game::new("recording.ring_s = 2\ngraph.max_bytes_per_second = 6000", 11);
    game.weather = STORM;
    let mut horde = spawn_records(&mut game, 80, 9_000.0);
    for frame in 0..200 {
        game.graph.set_placement(horde[frame + 20], &streamed_zombie()).unwrap();
        game.demote(horde[frame + 10], 2);
        game.graph.signal(horde[frame + 5 + frame % 2 * 10], Signal::DIED).unwrap();
        game.destroy(horde[frame]);
        horde.extend(spawn_records(&mut game, 1, 9_000.0));
        game.stir(0.1);
        game.run(1);
    }
    assert!(replay(&entries(&mut game.graph.record(RecordingKind::RECENT_PAST).unwrap())) > Some(300));
}
