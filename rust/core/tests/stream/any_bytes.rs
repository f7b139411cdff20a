//! Any bytes at all may reach the decoder and the reader of acknowledgements.

use rand::RngExt;
use rand_pcg::Pcg32;
use zopt_core::graph::{DueActor, Outcome};
use zopt_core::stream::{StreamDecoder, StreamTime, Streamed, Streaming};
use zopt_core::{ActorState, Settings};

use crate::game::{FRAME_S, Game};

/// Real bytes with some damage reach further into a reader than noise does.
fn damaged(bytes: &[u8], random: &mut Pcg32) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    match random.random_range(0..6) {
        0 => bytes.truncate(random.random_range(0..=bytes.len())),
        1 => bytes.extend((0..random.random_range(0..1_100)).map(|_| random.random::<u8>())),
        2 => bytes[1..].iter_mut().for_each(|byte| *byte = random.random::<u8>() & random.random::<u8>()),
        _ => {}
    }
    for _ in 0..random.random_range(0..3).min(bytes.len()) {
        let place = random.random_range(0..bytes.len());
        bytes[place] ^= 1 << random.random_range(0..8);
    }
    bytes
}

#[test]
fn a_damaged_message_is_refused_whole_or_gives_finite_states() {
    let mut game = Game::new("", 2);
    game.spawn_crowd(12, 5_000.0);
    let mut decoder = StreamDecoder::new(&Settings::default());
    game.zombies.keys().for_each(|&zombie| decoder.watch(zombie, StreamTime::UNKNOWN).unwrap());
    let (mut states, mut counts) = ([[ActorState::default(); 12]; 2], [0; 2]);
    for _ in 0..300 {
        game.stir(0.5);
        game.run(1);
        for _ in 0..60 {
            let Some(message) = game.messages.first() else { continue };
            decoder.extrapolate(game.now_s, &mut states[0]).unwrap();
            let is_refused = decoder.receive(&damaged(message, &mut game.random), game.now_s).is_err();
            states[1] = states[0];
            decoder.extrapolate(game.now_s, &mut states[1]).unwrap();
            assert!(!is_refused || states[0] == states[1]);
            counts[usize::from(is_refused)] += 1;

            let render_time_s = decoder.render_time_s(game.now_s).unwrap();
            decoder.show(render_time_s, &mut states[1]).unwrap();
            assert!(
                states[1]
                    .iter()
                    .all(|state| state.position_cm.iter().all(|cm| cm.is_finite()) && state.yaw_degrees.abs() <= 180.0)
            );
            decoder.acknowledge(&mut [0; Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize]).unwrap();
        }
    }
    assert!(counts.iter().all(|&count| count > 1_000), "{counts:?}");
}

#[test]
fn one_clients_acknowledgements_never_touch_another() {
    let played = [false, true].map(|is_hostile| {
        let mut game = Game::new("", 3);
        let other = game.registry.issue().unwrap();
        game.graph.add_connection(&game.registry, other).unwrap();
        game.graph.set_streaming(other, Streaming::ACKNOWLEDGED).unwrap();
        game.spawn_crowd(40, 5_000.0);
        let (mut random, mut log, mut taken) = (game.random.clone(), Vec::new(), 0);
        for frame in 0..300_u16 {
            game.stir(0.2);
            game.tick_by(FRAME_S);
            log.push(game.messages.clone());
            let gathered = game.graph.gather(other, &[game.viewer], &mut [DueActor::default(); 40], &mut []).unwrap();
            game.graph.report(other, &vec![Outcome::sent(24); gathered.sends as usize]).unwrap();
            for _ in 0..if is_hostile { 30 } else { 0 } {
                let [low, high] = frame.wrapping_sub(40).to_le_bytes();
                let plausible = [3, 0, 0, low, high, 2, 0xFF, 0x0F, random.random_range(0..50), 0, 0];
                taken += usize::from(game.graph.acknowledge(other, &damaged(&plausible, &mut random)).is_ok());
            }
            game.graph.write_stream(other, &mut [0; 2_000], &mut [0; 2]).unwrap();
        }
        assert_eq!(taken > 1_000, is_hostile);
        log
    });
    assert!(played[0] == played[1]);
}

#[test]
fn bad_arguments_are_refused() {
    let mut game = Game::new("", 1);
    game.spawn_crowd(3, 500.0);
    game.run(1);
    assert!(game.decoder.receive(&game.messages[0], f64::NAN).is_err());
    assert!(game.decoder.render_time_s(f64::INFINITY).is_err());
    assert!(game.decoder.show(0.0, &mut [ActorState::default(); 2]).is_err());
    assert!(game.decoder.acknowledge(&mut [0; 10]).is_err());
    assert!(game.decoder.watch(zopt_core::Handle::NULL, StreamTime::UNKNOWN).is_err());
    assert!(game.graph.set_streaming(game.player, Streaming(3)).is_err());
    assert_eq!(game.graph.write_stream(game.player, &mut [], &mut []), Ok(Streamed::default()));
}
