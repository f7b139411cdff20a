//! What 0.1.0 promised: its API, its recordings, and the decisions that a refactoring must not move.

#[path = "../../../tests/compatibility/0.1.0/core_calls.rs"]
mod core_calls;
#[path = "../../../tests/compatibility/0.1.0/core_records.rs"]
mod core_records;
#[allow(dead_code)]
#[path = "graph/playback.rs"]
mod playback;
#[allow(clippy::manual_is_multiple_of, reason = "the file is frozen")]
#[path = "../../../tests/compatibility/0.1.0/scene.rs"]
mod scene;

use std::collections::HashSet;

use scene::Scene;
use zopt_core::graph::{DueActor, Leave, Link, Outcome};
use zopt_core::playback::Player;
use zopt_core::recording::{Entry, RecordingKind};
use zopt_core::{Graph, Settings};

const RECORDING: &str = include_str!("../../../tests/compatibility/0.1.0/recording.csv");
const GRADED: &str = "graph.policy = 'graded'\n";
const ADAPTIVE: &str = "graph.policy = 'adaptive'\n";
const STREAM: &str = "stream.enabled = true\n";
const BUDGETS: &str = "graph.max_bytes_per_second = 14000\ngraph.max_sends_per_frame = 24\n\
    graph.max_enters_per_frame = 6\ngraph.max_channels = 150\ngraph.back_off = true\ngraph.back_off_after_s = 0.1\n";

/// Settings, the loss in percent, and the hashes of the decisions and of their explanations.
///
/// Change a hash only in a commit that means to change what is sent or said, and say so there.
const PINNED: [(&[&str], usize, [u64; 2]); 8] = [
    (&[GRADED], 0, [0x3ce85198ad5d2a9d, 0x397c6cf835a83990]),
    (&[ADAPTIVE], 0, [0x1853a5a329985698, 0x2120aeec2fc6d883]),
    (&[GRADED, STREAM], 0, [0xf0c5ae834a04b5af, 0x1b65320b2cfa5bda]),
    (&[ADAPTIVE, STREAM], 0, [0xdc6b605e8c17394e, 0x6ba5d44e3c900ad5]),
    (&[GRADED, BUDGETS], 10, [0x26228129b89fcfb1, 0x53e92df7cf8d4aea]),
    (&[ADAPTIVE, BUDGETS], 10, [0xfdc0debbbb7bf495, 0x3434e592108df6ff]),
    (&[GRADED, STREAM, BUDGETS], 10, [0xf5773d0056736861, 0x119b57848c421825]),
    (&[ADAPTIVE, STREAM, BUDGETS], 10, [0x1ef6d841a03a9e55, 0xbd18b859a2a009c9]),
];

#[test]
fn a_seeded_scene_gives_the_pinned_hashes_with_any_instructions() {
    for width in ["widest", "narrow", "plain"] {
        let hashes = PINNED.map(|(settings, loss_percent, _)| {
            let mut scene = Scene::new(1, &format!("{}cpu.vector_width = '{width}'", settings.concat()), loss_percent);
            scene.play(400, 450);
            assert_eq!(scene.streamed_bytes > 0, settings.contains(&STREAM));
            assert_eq!(scene.graph.stats().waiting_sends > 0, settings.contains(&BUDGETS));
            [scene.decisions.0, scene.explanations.0]
        });
        assert!(hashes == PINNED.map(|(.., pinned)| pinned), "with {width} vectors the hashes are {hashes:#018x?}");
    }
}

#[test]
fn a_recording_by_0_1_0_opens_whole_and_plays_to_the_same_holdings() {
    let mut entries = playback::parse(RECORDING);
    assert_eq!(entries.iter().map(std::mem::discriminant).collect::<HashSet<_>>().len(), 29);
    assert_eq!((&entries[0], entries.last()), (&Entry::Start(7, "0.1.0".into()), Some(&Entry::End)));
    // Only the version that wrote it reads a snapshot. This recording began with an empty graph, and needs none.
    entries.retain(|entry| !matches!(entry, Entry::Memory(_)));

    // The order of sends may have been corrected since, so they are made anew, with room for all.
    let mut player = Player::default();
    let mut graph = Graph::new(player.registry(), &Settings::default());
    let mut checked_sends = 0;
    for entry in &entries {
        let Entry::Gather(gather) = entry else {
            player.play(&mut graph, entry).unwrap();
            continue;
        };
        let link = Link { max_sends_per_frame: 1_000, ..Link::default() };
        graph.set_link(gather.connection, &link).unwrap();
        let (mut sends, mut leaves) = ([DueActor::default(); 200], [Leave::default(); 200]);
        let count = graph.gather(gather.connection, &gather.viewers, &mut sends, &mut leaves).unwrap().sends as usize;
        let is_had = |actor| {
            sends[..count].iter().any(|send| send.actor == actor) || graph.holds(gather.connection, actor).unwrap()
        };
        assert!(gather.sends.iter().all(|send| is_had(send.actor)), "{gather:?}");
        graph.report(gather.connection, &vec![Outcome::settled(24); count]).unwrap();
        checked_sends += gather.sends.len();
    }
    assert!(checked_sends > 200, "{checked_sends}");
}

#[test]
fn the_scene_of_that_recording_is_still_written_in_the_same_words() {
    let recordings = [3, 4, 5, 6, 7, 8].map(|seed| {
        let mut scene = Scene::new(seed, "stream.enabled = true\ngraph.max_sends_per_frame = 6", 10);
        let mut recording = scene.graph.record(RecordingKind::FROM_NOW).unwrap();
        scene.play(20, 40);
        scene.graph.stop_recordings();
        playback::read(&mut recording).0
    });
    // The scene's dice depend on what is sent, so one seed may leave out a rare event.
    let events_of = |text| str::lines(text).map(|row| row.split(',').nth(12));
    let today = HashSet::<_>::from_iter(recordings.iter().flat_map(|text| events_of(text)));
    assert_eq!(Vec::from_iter(events_of(RECORDING).filter(|event| !today.contains(event))), []);
    let adds_of = |text| Vec::from_iter(str::lines(text).filter(|row| row.starts_with("1,") && row.contains(",add,")));
    assert!(adds_of(RECORDING).len() >= 20 && adds_of(&recordings[0]) == adds_of(RECORDING));
}
