//! Recordings, and the ring of the recent past.

use zopt_core::graph::{Link, Outcome, Placement};
use zopt_core::playback::Player;
use zopt_core::recording::{Entry, RecordingKind};
use zopt_core::{ActorState, Graph, Handle, Registry, Settings};

use crate::brute_force::play_with;
use crate::playback::{entries, read, replay};
use crate::server::Server;

fn frame_count(entries: &[Entry]) -> usize {
    entries.iter().filter(|entry| matches!(entry, Entry::Frame(_))).count()
}

#[test]
fn random_games_replay_to_the_same_sends_from_their_start_and_from_a_ring_that_has_wrapped() {
    let mut send_count = 0;
    for seed in 0..16 {
        let settings = "recording.ring_s = 1\ngraph.back_off = true";
        let (mut server, mut whole) = play_with(seed, settings, |graph| graph.record(RecordingKind::FROM_NOW).unwrap());
        let recent = entries(&mut server.graph.record(RecordingKind::RECENT_PAST).unwrap());
        server.graph.stop_recordings();
        let whole = entries(&mut whole);
        assert_eq!(replay(&whole), Some(server.graph.stats().sends as usize), "seed {seed}");
        assert!((10..frame_count(&whole) / 2).contains(&frame_count(&recent)), "seed {seed}");
        send_count += replay(&recent).unwrap_or_else(|| panic!("seed {seed}: the ring's sends differ"));

        let (unrecorded, ()) = play_with(seed, "graph.back_off = true", |_| ());
        assert!(
            server
                .clients
                .values()
                .map(|client| &client.frames)
                .eq(unrecorded.clients.values().map(|client| &client.frames))
        );
    }
    assert!(send_count > 5_000);
}

#[test]
fn without_its_memory_a_recording_from_mid_game_plays_but_differs() {
    let (mut server, _) = Server::with_player("");
    server.spawn_many(5, Placement::zombie());
    server.run(9);
    let mut recording = server.graph.record(RecordingKind::FROM_NOW).unwrap();
    server.run(40);
    drop(server);
    let mut entries = entries(&mut recording);
    assert!(replay(&entries) > Some(0));

    let Some(Entry::Memory(mut memory)) = entries.extract_if(.., |entry| matches!(entry, Entry::Memory(_))).next()
    else {
        panic!()
    };
    assert_eq!(replay(&entries), None);
    memory[40] ^= 1;
    let mut graph = Graph::new(&Registry::new(0), &Settings::default());
    assert!(Player::default().play(&mut graph, &Entry::Memory(memory)).is_err());
}

#[test]
fn memory_with_the_right_checksum_is_still_refused_if_it_is_not_that_of_the_rows() {
    let [mut entries, others] = [5, 6].map(|count| {
        let (mut server, _) = Server::with_player("");
        server.spawn_many(count, Placement::zombie());
        let mut recording = server.graph.record(RecordingKind::FROM_NOW).unwrap();
        server.run(1);
        drop(server);
        let mut entries = entries(&mut recording);
        entries.truncate(1 + entries.iter().position(|entry| matches!(entry, Entry::Memory(_))).unwrap());
        entries
    });
    let (own, mut player) = (entries.pop().unwrap(), Player::default());
    let mut graph = Graph::new(player.registry(), &Settings::default());
    entries.iter().for_each(|entry| player.play(&mut graph, entry).unwrap());
    let refusal = player.play(&mut graph, others.last().unwrap()).unwrap_err();
    assert!(refusal.to_string().starts_with("memory is inconsistent"), "{refusal}");
    assert_eq!((graph.stats().actors, player.play(&mut graph, &own)), (5, Ok(())));
}

#[test]
fn an_actor_stays_live_in_a_replay_when_a_connection_has_its_index() {
    let mut registry = Registry::new(1);
    let mut graph = Graph::new(&registry, &Settings::default());
    let connection = registry.issue().unwrap();
    graph.add_connection(&registry, connection).unwrap();
    registry.release(connection).unwrap();
    let actor = registry.issue().unwrap();
    assert_eq!(actor.index(), connection.index());
    graph.add_actor(&registry, &ActorState::at(actor, [0.0; 3]), &Placement::default()).unwrap();
    let mut recording = graph.record(RecordingKind::FROM_NOW).unwrap();
    graph.begin_frame(0.1).unwrap();
    graph.stop_recordings();

    let mut player = Player::default();
    entries(&mut recording).iter().for_each(|entry| player.play(&mut graph, entry).unwrap());
    assert!(player.registry().is_live(actor));
}

fn walk(server: &mut Server, actors: &[Handle], frames: usize) {
    for frame in 0..frames {
        let states: Vec<_> =
            actors.iter().map(|&actor| ActorState::at(actor, [frame as f64 / 7.0, 1.0 / 3.0, 0.0])).collect();
        server.graph.move_actors(&states).unwrap();
        server.run(1);
    }
}

#[test]
fn a_recording_ends_at_a_whole_frame_within_its_limit_even_if_nobody_reads_it() {
    let (mut server, _) = Server::with_player("recording.max_megabytes = 1");
    let actors = server.spawn_many(500, Placement::zombie());
    let mut recording = server.graph.record(RecordingKind::FROM_NOW).unwrap();
    walk(&mut server, &actors, 60);
    assert_eq!(server.graph.recording_status().running, 0);
    let (text, is_finished) = read(&mut recording);
    assert!(is_finished && (900_000..=1_000_000).contains(&text.len()) && text.ends_with(",end,\n"), "{}", text.len());
}

#[test]
fn moves_without_frames_do_not_pile_up_and_the_ring_serves_before_and_after_them() {
    let (mut server, _) = Server::with_player("recording.ring_s = 60");
    let actors = server.spawn_many(100, Placement::zombie());
    let mut running = server.graph.record(RecordingKind::FROM_NOW).unwrap();
    walk(&mut server, &actors, 10);
    let mut waiting = server.graph.record(RecordingKind::FROM_NOW).unwrap();
    let states: Vec<_> = actors.iter().map(|&actor| ActorState::at(actor, [500.0, 0.0, 0.0])).collect();
    for _ in 0..40_000_000 / size_of_val(&states[..]) {
        server.graph.move_actors(&states).unwrap();
    }
    assert_eq!(server.graph.recording_status().running, 1);
    let assert_replays = |recording: &mut _, frames| {
        let entries = entries(recording);
        assert_eq!(frame_count(&entries), frames);
        assert!(entries.len() < 1_000 && replay(&entries) > Some(0), "{} entries", entries.len());
    };
    assert_replays(&mut running, 9);
    assert_replays(&mut server.graph.record(RecordingKind::RECENT_PAST).unwrap(), 9);

    walk(&mut server, &actors, 20);
    assert_replays(&mut server.graph.record(RecordingKind::RECENT_PAST).unwrap(), 20);
    server.graph.stop_recordings();
    assert_replays(&mut waiting, 20);
}

#[test]
fn dropping_a_recording_stops_it() {
    let (mut server, _) = Server::with_player("");
    let mut recording = server.graph.record(RecordingKind::FROM_NOW).unwrap();
    server.run(2);
    assert!(matches!(read(&mut recording), (text, false) if text.contains(",frame,elapsed_s=")));
    drop(recording);
    server.run(1);
    assert_eq!(server.graph.recording_status().running, 0);
}

#[test]
fn the_ring_keeps_its_time_unless_its_memory_is_too_small() {
    for (megabytes, frames) in [(300, 60..=74), (1, 15..=35)] {
        let (mut server, _) =
            Server::with_player(&format!("recording.ring_s = 2\nrecording.ring_megabytes = {megabytes}"));
        let actors = server.spawn_many(300, Placement::zombie());
        walk(&mut server, &actors, 200);
        assert!(server.graph.recording_status().ring_bytes <= megabytes * 1_000_000);
        let entries = entries(&mut server.graph.record(RecordingKind::RECENT_PAST).unwrap());
        assert!(frames.contains(&frame_count(&entries)) && replay(&entries).is_some(), "{}", frame_count(&entries));
    }
    let refusal = Server::new("").graph.record(RecordingKind::RECENT_PAST).unwrap_err();
    assert!(refusal.to_string().starts_with("recording.ring_s is 0"));
}

#[test]
fn the_ring_falls_due_once_for_each_spell_of_saturation() {
    let (mut server, player) = Server::with_player("recording.ring_s = 3\nrecording.saturation_s = 2");
    server.spawn_many(9, Placement::default());
    let is_due_after = |server: &mut Server, max_sends_per_frame, frames| {
        server.graph.set_link(player, &Link { max_sends_per_frame, ..Link::default() }).unwrap();
        server.run(frames);
        let is_due = server.graph.recording_status().is_ring_due == 1;
        server.graph.record(RecordingKind::RECENT_PAST).unwrap();
        is_due
    };
    let periods = [(0, 90, false), (2, 50, false), (0, 50, false), (2, 63, true), (2, 400, false), (0, 100, false)];
    for (budget, frames, is_due) in periods {
        assert_eq!(is_due_after(&mut server, budget, frames), is_due, "{budget} sends a frame for {frames} frames");
    }
    server.engine = Box::new(|_| Outcome::default());
    assert!(is_due_after(&mut server, 0, 63), "the engine's own drops count too");
}

#[test]
fn names_are_asked_for_once_and_only_while_recording() {
    let (mut server, player) = Server::with_player("");
    let early = server.spawn(0.0, Placement::default());
    let mut handles = [Handle::NULL; 4];
    assert_eq!(server.graph.take_unnamed(&mut handles), 0);
    let mut recording = server.graph.record(RecordingKind::FROM_NOW).unwrap();
    let late = server.spawn(0.0, Placement::default());
    assert_eq!((server.graph.take_unnamed(&mut handles), &handles[..3]), (3, &[player, early, late][..]));
    assert_eq!(server.graph.take_unnamed(&mut handles), 0);
    server.graph.set_name(late, " =a, \"b\"\n\u{1b}c ").unwrap();
    server.run(1);
    server.graph.stop_recordings();
    assert!(read(&mut recording).0.contains(",name,\"name==a, \"\"b\"\"  c\"\n"));
}
