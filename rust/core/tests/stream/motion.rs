//! What a player sees on hills, in falls, and when the link's or the server's time goes wrong.

use zopt_core::graph::{Link, Placement, SendFlags};
use zopt_core::{ActorFlags, Handle};

use crate::game::{FRAME_S, Game, distance_cm};

const RUN: [f32; 3] = [0.0, 300.0, 0.0];

/// A runner 30 m away, on a link that has settled.
fn runner(latency_frames: u64) -> (Game, Handle) {
    let mut game = Game::new("", 1);
    game.set_latency(latency_frames);
    let zombie = game.spawn([3_000.0, -1_500.0, 0.0], RUN);
    game.run(60);
    (game, zombie)
}

fn longest_step_cm(game: &mut Game, zombie: Handle, frames: usize) -> f64 {
    let step_cm = |_| {
        let before_cm = game.shown[&zombie].position_cm;
        game.run(1);
        distance_cm(before_cm, game.shown[&zombie].position_cm)
    };
    (0..frames).map(step_cm).fold(0.0, f64::max)
}

fn lag_frames(game: &Game, zombie: Handle) -> f64 {
    (game.zombies[&zombie].position_cm[1] - game.shown[&zombie].position_cm[1]) / (f64::from(RUN[1]) * FRAME_S)
}

#[test]
fn a_walker_whose_velocity_is_level_costs_hardly_more_on_a_hill_streamed_or_not() {
    for is_streamed in [true, false] {
        let [flat, hill] = [0.0, 0.27].map(|grade| {
            let mut game = Game::new("", 1);
            for number in 0..40 {
                let zombie = game.spawn([1_000.0 + 50.0 * f64::from(number), 0.0, 0.0], RUN);
                if !is_streamed {
                    game.graph.set_placement(zombie, &Placement::zombie()).unwrap();
                }
            }
            let mut sent = 0;
            for frame in 0..300 {
                game.zombies.values_mut().for_each(|zombie| zombie.position_cm[2] += grade * 300.0 * FRAME_S);
                game.run(1);
                sent += if is_streamed { game.streamed.updates as usize } else { game.sends.len() };
                assert!(!is_streamed || frame < 5 || game.worst_error_px() < 2.05);
            }
            sent
        });
        assert!(hill < 3 * flat, "{hill} on the hill and {flat} on the flat");
    }
}

#[test]
fn an_actor_that_rises_faster_than_a_slope_allows_is_still_sent() {
    let mut game = Game::new("", 1);
    let zombie = game.spawn([1_000.0, 0.0, 0.0], [0.0, 30.0, 0.0]);
    game.graph.set_placement(zombie, &Placement::zombie()).unwrap();
    game.run(1);
    game.zombie(zombie).position_cm[2] += 10.0;
    game.run(1);
    assert_eq!(game.sends.len(), 1);
}

#[test]
fn a_zombie_whose_landing_is_lost_is_not_shown_far_under_the_floor() {
    let mut game = Game::new("", 1);
    let zombie = game.spawn([1_000.0, 0.0, 3_000.0], [0.0, 0.0, -900.0]);
    game.zombie(zombie).flags = ActorFlags::FALLING;
    for _ in 0..100 {
        game.run(1);
        assert!(game.worst_error_px() < 2.05);
    }
    game.halt();
    (game.zombie(zombie).flags, game.weather.loss) = (ActorFlags::NONE, 1.0);
    game.run(20);
    assert!(game.shown[&zombie].position_cm[2] > -80.0);
}

#[test]
fn a_step_in_the_links_delay_is_blended_in_and_over_within_a_second() {
    let (mut game, zombie) = runner(2);
    for latency_frames in [20, 2] {
        game.weather.latency_frames = latency_frames;
        assert!(longest_step_cm(&mut game, zombie, 50) < 45.0);
        assert!((lag_frames(&game, zombie) - latency_frames as f64).abs() < 1.5, "{}", lag_frames(&game, zombie));
    }
}

#[test]
fn a_client_settles_within_half_a_second_of_a_freeze_whether_or_not_the_servers_clock_was_clamped() {
    for (frozen_frames, counted_s) in [(15, 0.4), (60, 0.4), (300, 0.4), (60, 2.0), (300, 10.0)] {
        let (mut game, zombie) = runner(0);
        game.freeze_server(frozen_frames);
        game.serve_and_show(counted_s);
        game.run(14);
        assert!(game.error_px(&game.shown[&zombie]) < 2.1, "{frozen_frames} frames as {counted_s} s");
    }
}

#[test]
fn a_client_waits_a_frame_only_while_the_link_has_jitter() {
    let (mut game, zombie) = runner(0);
    for (jitter_frames, lag) in [(0, 0.0), (1, 1.0), (0, 0.0)] {
        game.weather.jitter_frames = jitter_frames;
        for _ in 0..240 {
            game.zombie(zombie).flags.0 ^= ActorFlags::ATTACKING.0;
            game.run(1);
        }
        assert!((lag_frames(&game, zombie) - lag).abs() < 0.5, "{} frames", lag_frames(&game, zombie));
    }
}

#[test]
fn a_client_with_long_frames_is_not_taken_to_lose_messages() {
    let mut game = Game::new("", 1);
    game.client_frames = 6;
    game.spawn_crowd(100, 5_000.0);
    for frame in 0..300 {
        game.stir(0.05);
        game.run(1);
        assert!(frame < 30 || game.streamed.repeats == 0, "frame {frame}");
    }
}

#[test]
fn a_long_queue_of_zombies_enters_nearest_first_at_the_full_rate() {
    let mut game = Game::new("", 1);
    game.graph.set_link(game.player, &Link { max_bytes_per_second: 100_000, ..Link::default() }).unwrap();
    game.spawn_crowd(1_600, 9_000.0);
    let mut distances_cm = Vec::new();
    for _ in 0..100 {
        game.run(1);
        let enters = game.sends.iter().filter(|send| send.flags.contains(SendFlags::ENTER));
        distances_cm.extend(enters.map(|send| distance_cm(game.zombies[&send.actor].position_cm, [0.0; 3])));
    }
    assert!(
        distances_cm.len() == 1_600 && distances_cm.is_sorted_by(|near, far| near - far < 0.05),
        "{}",
        distances_cm.len()
    );
}
