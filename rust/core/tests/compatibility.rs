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
use zopt_core::recording::{Entry, RecordingKind};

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
    (&[GRADED], 0, [0x1ea995a47438ad54, 0x0a30fac504a3c07e]),
    (&[ADAPTIVE], 0, [0xc293d503cdd0cfdb, 0x4b06cc5804e2bea6]),
    (&[GRADED, STREAM], 0, [0xf9de641e03bc521c, 0xbcb21d1771d9aad8]),
    (&[ADAPTIVE, STREAM], 0, [0xc946e12bafee2352, 0x30d9dd3025182302]),
    (&[GRADED, BUDGETS], 10, [0xdf6b41e4d6ec6122, 0x41c93e7d9c438da4]),
    (&[ADAPTIVE, BUDGETS], 10, [0x046afd931ef8a3f9, 0x89cc203aa64ebf14]),
    (&[GRADED, STREAM, BUDGETS], 10, [0xa13aca41c729e391, 0x19b180107877cdbb]),
    (&[ADAPTIVE, STREAM, BUDGETS], 10, [0xc5dbfa08c0fc48cf, 0xabc308f532c98135]),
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
fn a_recording_by_0_1_0_opens_whole_and_plays_to_the_same_sends() {
    let mut entries = playback::parse(RECORDING);
    assert_eq!(entries.iter().map(std::mem::discriminant).collect::<HashSet<_>>().len(), 29);
    assert_eq!((&entries[0], entries.last()), (&Entry::Start(7, "0.1.0".into()), Some(&Entry::End)));
    // Only the version that wrote it reads a snapshot. This recording began with an empty graph, and needs none.
    entries.retain(|entry| !matches!(entry, Entry::Memory(_)));
    assert!(playback::replay(&entries) > Some(300));
}

#[test]
fn the_scene_of_that_recording_is_still_written_as_the_same_rows() {
    let mut scene = Scene::new(3, "stream.enabled = true\ngraph.max_sends_per_frame = 6", 10);
    let mut recording = scene.graph.record(RecordingKind::FROM_NOW).unwrap();
    scene.play(20, 40);
    scene.graph.stop_recordings();
    let is_of_any_version = |row: &&str| !matches!(row.split(',').nth(12), Some("recording" | "settings" | "memory"));
    let today = playback::read(&mut recording).0;
    let [today, then] = [&today, RECORDING].map(|text| text.lines().filter(is_of_any_version).collect::<Vec<_>>());
    assert_eq!(today.len(), then.len());
    today.iter().zip(then).for_each(|(today, then)| assert_eq!(*today, then));
}
