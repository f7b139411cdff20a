//! Reads a recording and plays it back. The stream's tests use this too.

use zopt_core::graph::{DueActor, Leave};
use zopt_core::playback::Player;
use zopt_core::recording::{COLUMNS, Entry, Parser, Recording};
use zopt_core::{Graph, Settings};

/// All that there is for now, and whether that is the end.
pub(crate) fn read(recording: &mut Recording) -> (String, bool) {
    let (mut text, mut bytes) = (Vec::new(), [0; 4096]);
    loop {
        let read = recording.read(&mut bytes);
        text.extend(&bytes[..read.bytes as usize]);
        if (read.bytes as usize) < bytes.len() {
            return (String::from_utf8(text).unwrap(), read.is_finished == 1);
        }
    }
}

pub(crate) fn entries(recording: &mut Recording) -> Vec<Entry> {
    let (text, is_finished) = read(recording);
    assert!(is_finished);
    parse(&text)
}

pub(crate) fn parse(text: &str) -> Vec<Entry> {
    let (mut parser, mut entries) = (Parser::default(), Vec::new());
    for line in text.lines().skip(1) {
        let cells: Vec<_> = line.splitn(COLUMNS.len(), ',').collect();
        parser.read(cells.try_into().unwrap(), &mut entries).unwrap();
    }
    entries
}

/// Makes the calls again, and counts the sends and streamed updates, or gives `None` if any differ.
pub(crate) fn replay(entries: &[Entry]) -> Option<usize> {
    let mut player = Player::default();
    let (mut graph, mut send_count) = (Graph::new(player.registry(), &Settings::default()), 0);
    for entry in entries {
        match entry {
            Entry::Gather(gather) => {
                let mut sends = vec![DueActor::default(); gather.send_room];
                let mut leaves = vec![Leave::default(); gather.leave_room];
                let counts = graph.gather(gather.connection, &gather.viewers, &mut sends, &mut leaves).unwrap();
                if !gather.agrees_with(&sends[..counts.sends as usize], &leaves[..counts.leaves as usize]) {
                    return None;
                }
                send_count += gather.sends.len();
            }
            Entry::WriteStream(write) => {
                let (mut bytes, mut lengths) = (vec![0; write.byte_room], vec![0; write.message_room]);
                let streamed = graph.write_stream(write.connection, &mut bytes, &mut lengths).unwrap();
                if streamed.bytes != write.bytes || !graph.streamed_actors(&streamed).eq(write.actors.iter().copied()) {
                    return None;
                }
                send_count += write.actors.len();
            }
            Entry::Report(connection, outcomes) => graph.report(*connection, outcomes).unwrap(),
            _ => player.play(&mut graph, entry).unwrap(),
        }
    }
    Some(send_count)
}
