//! Seeded games over links that lose, duplicate and reorder.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use zopt_core::ActorFlags;

use crate::game::{Game, Weather, distance_cm};

fn weather() -> impl Strategy<Value = Weather> {
    (0.0..0.6, 0.0..0.3, 0..8_u64, 0..20_u64).prop_map(|(loss, duplication, latency_frames, jitter_frames)| Weather {
        loss,
        duplication,
        latency_frames,
        jitter_frames,
    })
}

/// Deaths whose indices are used again at once, teleports, and walks out of range and back.
fn upset(game: &mut Game) {
    game.stir(0.15);
    let zombie = *game.zombies.keys().nth(game.random.random_range(0..game.zombies.len())).unwrap();
    match game.random.random_range(0..4) {
        0 => {
            game.destroy(zombie);
            game.spawn_crowd(1, 6_000.0);
        }
        1 => {
            (game.zombie(zombie).position_cm, game.zombie(zombie).flags) =
                (game.random_place(20_000.0), ActorFlags::TELEPORTED)
        }
        _ => {}
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..ProptestConfig::default() })]

    /// With no refreshes, only repairs can make the end right. A base that the two ends disagreed on would put a zombie
    /// where it never was.
    #[test]
    fn a_client_is_only_ever_told_the_truth_and_ends_up_right(seed: u64, weather in weather(), channel_frames in 0..25_u64) {
        let mut game = Game::new("adaptive.max_gap_s = 60\nstream.blend_s = 0", seed);
        game.set_latency(weather.latency_frames);
        (game.weather, game.channel_frames) = (weather, channel_frames);
        game.byte_room = [64_000, 120][seed as usize % 2];
        game.spawn_crowd(30, 6_000.0);
        let mut past = Vec::new();
        for _ in 0..200 {
            upset(&mut game);
            // Zombies hop and report no velocity, so that all a client shows is a place that it was told.
            for zombie in game.zombies.values_mut() {
                (0..3).for_each(|axis| zombie.position_cm[axis] += f64::from(std::mem::take(&mut zombie.velocity_cm_s[axis])));
            }
            game.run(1);
            past.push(game.zombies.clone());
            for shown in game.shown.values() {
                let was_there = past.iter().rev().filter_map(|zombies| zombies.get(&shown.actor)).any(|truth| {
                    let limit_cm = distance_cm(truth.position_cm, [0.0; 3]).max(200.0) * 2.0 / 960.0;
                    distance_cm(truth.position_cm, shown.position_cm) < limit_cm
                });
                prop_assert!(was_there, "{shown:?} in frame {}", game.frame);
            }
        }
        game.weather.loss = 0.0;
        game.run(120);
        game.check_all_right("after the weather");
    }

    #[test]
    fn moving_zombies_end_up_right_and_every_vector_width_writes_the_same_bytes(seed: u64, weather in weather()) {
        let played = ["widest", "narrow", "plain"].map(|width| {
            let mut game = Game::new(&format!("cpu.vector_width = '{width}'"), seed);
            game.weather = weather;
            game.spawn_crowd(70, 6_000.0);
            let mut log = Vec::new();
            for _ in 0..60 {
                upset(&mut game);
                game.run(1);
                log.push((game.messages.clone(), game.sends.clone()));
            }
            game.halt();
            game.weather.loss = 0.0;
            game.run(75);
            game.check_all_right(width);
            log
        });
        prop_assert!(played[0] == played[1] && played[0] == played[2]);
    }
}

#[test]
fn sequence_numbers_and_the_clock_wrap_round() {
    let mut game = Game::new("", 1);
    game.weather = Weather { loss: 0.1, duplication: 0.1, latency_frames: 1, jitter_frames: 3 };
    let zombie = game.spawn([1_000.0, 0.0, 0.0], [0.0; 3]);
    let mut messages = 0;
    while messages < 70_000 {
        game.zombie(zombie).position_cm[1] = (game.frame % 50) as f64 * 10.0;
        game.run(1);
        messages += game.messages.len();
        if game.frame.is_multiple_of(5_000) {
            game.run(40);
            game.check_all_right("on the way");
        }
    }
    assert!(game.now_s > 2_048.0);
}

#[test]
fn a_stream_takes_up_again_after_a_silence_longer_than_its_clock() {
    for silence_s in [600.0, 1_024.0, 5_000.0] {
        let mut game = Game::new("", 1);
        let zombie = game.spawn([1_000.0, 0.0, 0.0], [0.0; 3]);
        game.run(10);
        game.zombie(zombie).position_cm[1] = 500.0;
        game.tick_by(silence_s);
        game.zombie(zombie).velocity_cm_s = [100.0, 0.0, 0.0];
        game.run(20);
        assert!(game.error_px(&game.shown[&zombie]) < 2.2, "after {silence_s} s");
    }
}
