//! Recordings of a game that streams.

use zopt_core::recording::RecordingKind;

use crate::game::{Game, Weather};
use crate::playback::{entries, replay};

#[test]
fn a_ring_that_has_wrapped_replays_to_the_same_stream_over_a_bad_link() {
    for (seed, budget) in [(1, 0), (2, 6_000)] {
        let mut game = Game::new(&format!("recording.ring_s = 2\ngraph.max_bytes_per_second = {budget}"), seed);
        game.weather = Weather { loss: 0.2, duplication: 0.1, jitter_frames: 3, ..Weather::default() };
        game.set_latency(3);
        game.spawn_crowd(80, 5_000.0);
        for _ in 0..200 {
            game.stir(0.1);
            game.run(1);
        }
        let recent = entries(&mut game.graph.record(RecordingKind::RECENT_PAST).unwrap());
        assert!(replay(&recent) > Some(500), "seed {seed}");
    }
}
