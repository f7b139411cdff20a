//! Writes entries as rows.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::row::{CsvRowWriter, FORMAT, SIGNALS};
use super::value::CellValue;
use crate::ActorState;
use crate::recording::entry::{Entry, Gather, StreamWrite};
use crate::recording::frame_log::FrameLog;
use crate::replication::records::{Dormancy, Placement, Route, Traits, Tuning, TuningFields};
use crate::replication::tuning::each_tuning_field;
use crate::settings::Value;

/// Writes a frame's calls, after its keyframe if it is the first of its recording.
pub(crate) fn frame(log: &FrameLog, is_first: bool, text: &mut String) {
    let mut row = CsvRowWriter::new(log.frame(), text);
    if let Some(keyframe) = log.keyframe().filter(|_| is_first) {
        keyframe.entries().iter().for_each(|entry| write_entry(&mut row, entry));
    }
    // As in any trace, a change carries the number of the frame that it comes before.
    let is_of_frame = |entry: &Entry| {
        matches!(entry, Entry::Frame(_) | Entry::Gather(_) | Entry::Report(..) | Entry::WriteStream(..))
    };
    let last_of_frame = log.entries().iter().rposition(is_of_frame).unwrap_or(0);
    for (index, entry) in log.entries().iter().enumerate() {
        row.set_frame(log.frame() + u64::from(index > last_of_frame));
        write_entry(&mut row, entry);
    }
}

pub(crate) fn end(frame: u64, text: &mut String) {
    write_entry(&mut CsvRowWriter::new(frame, text), &Entry::End);
}

fn write_entry(row: &mut CsvRowWriter<'_>, entry: &Entry) {
    match entry {
        Entry::Start(tag, version) => {
            row.put("format", &FORMAT).put("registry", tag).cell("version").push_str(version);
            row.end("recording");
        }
        Entry::Settings(settings) => {
            for setting in settings.describe() {
                let value =
                    if let Value::Choice(name) = setting.value { name.into() } else { setting.value.to_string() };
                row.cell(&setting.key()).push_str(&value);
            }
            row.end("settings");
        }
        Entry::Class(class_id, tuning) => write_tuning(row.put("class", class_id), tuning).end("class"),
        Entry::Add(state, placement) => {
            row.cell("kind").push_str(kind(placement));
            write_placement(write_state(row, state), placement).end("add");
        }
        Entry::Remove(actor) => row.put("id", actor).end("despawn"),
        Entry::Place(actor, placement) => write_placement(row.put("id", actor), placement).end("place"),
        Entry::Tune(actor, tuning) => write_tuning(row.put("id", actor), tuning).end("tune"),
        Entry::Rate(change) => row.put("id", &change.actor).put("rate_hz", &change.rate_hz).end("rate"),
        Entry::Moves(states) => states.iter().for_each(|state| write_state(row, state).end("")),
        Entry::Dormancy(actor, Dormancy::AWAKE) => row.put("id", actor).end("wake"),
        Entry::Dormancy(actor, dormancy) => row.put("id", actor).put("dormancy", &dormancy.0).end("sleep"),
        Entry::Signal(actor, signal) => row.put("id", actor).end(SIGNALS[signal.0 as usize]),
        Entry::Name(handle, name) => {
            row.put("id", handle).cell("name").push_str(name);
            row.end("name");
        }
        Entry::Join(connection) => row.put("connection", connection).end("join"),
        Entry::Quit(connection) => row.put("connection", connection).end("quit"),
        Entry::Link(connection, link) => {
            row.put("connection", connection).put_nonzero("speed_bytes_per_second", &link.speed_bytes_per_second);
            row.put_nonzero("round_trip_s", &link.round_trip_s)
                .put_nonzero("max_sends_per_frame", &link.max_sends_per_frame);
            row.put_nonzero("max_bytes_per_second", &link.max_bytes_per_second);
            row.put_nonzero("max_enters_per_frame", &link.max_enters_per_frame).end("link");
        }
        Entry::Groups(connection, groups) => {
            row.put("connection", connection).put_nonzero("groups", groups).end("groups")
        }
        Entry::Levels(connection, levels) => {
            row.put("connection", connection).put_nonzero("levels", levels).end("levels")
        }
        Entry::Focus(connection, actors) => {
            row.put("connection", connection).put_nonzero("actors", actors).end("focus")
        }
        Entry::ConnectionTuning(connection, actor, tuning) => {
            write_tuning(row.put("connection", connection).put("id", actor), tuning).end("tune_for");
        }
        Entry::Relation(connection, actor, relation) => {
            row.put("connection", connection).put("id", actor).put("relation", &relation.0).end("relation");
        }
        Entry::Holds(connection, actors) => {
            row.put("connection", connection).put_nonzero("actors", actors).end("holds")
        }
        Entry::Memory(bytes) => {
            BASE64_STANDARD.encode_string(bytes, row.cell("base64"));
            row.end("memory");
        }
        Entry::Frame(elapsed_s) => row.put("elapsed_s", elapsed_s).end("frame"),
        Entry::Gather(gather) => write_gather(row, gather),
        Entry::Report(connection, outcomes) => {
            row.put("connection", connection).put_nonzero("outcomes", outcomes).end("report");
        }
        Entry::Streaming(connection, mode) => row.put("connection", connection).put("mode", &mode.0).end("streaming"),
        Entry::WriteStream(StreamWrite { connection, byte_room, message_room, bytes, actors }) => {
            row.put("connection", connection)
                .put("byte_room", byte_room)
                .put("message_room", message_room)
                .put_nonzero("bytes", bytes)
                .put_nonzero("actors", actors)
                .end("stream");
        }
        Entry::Acknowledge(connection, bytes) => {
            BASE64_STANDARD.encode_string(bytes, row.put("connection", connection).cell("base64"));
            row.end("acknowledge");
        }
        Entry::End => row.end("end"),
    }
}

fn write_gather(row: &mut CsvRowWriter<'_>, gather: &Gather) {
    for (seat, viewer) in gather.viewers.iter().enumerate() {
        let id = row.put("id", &gather.connection).cell("id");
        id.push('/');
        seat.write(id);
        row.cell("kind").push_str("viewer");
        let yaw_degrees = libm::atan2f(viewer.direction[1], viewer.direction[0]).to_degrees();
        write_position(row, viewer.position_cm).put("yaw", &yaw_degrees).put("fov", &viewer.fov_degrees);
        row.put("connection", &gather.connection).put("direction", &viewer.direction.to_vec()).end("view");
    }
    row.put("connection", &gather.connection).put("send_room", &gather.send_room).put("leave_room", &gather.leave_room);
    row.put_nonzero("leaves", &gather.leaves).put_nonzero("sends", &gather.sends).end("gather");
}

fn write_position<'r, 't>(row: &'r mut CsvRowWriter<'t>, [x, y, z]: [f64; 3]) -> &'r mut CsvRowWriter<'t> {
    row.put("x", &x).put("y", &y).put("z", &z)
}

fn write_state<'r, 't>(row: &'r mut CsvRowWriter<'t>, state: &ActorState) -> &'r mut CsvRowWriter<'t> {
    let [x, y, z] = state.velocity_cm_s;
    write_position(row.put("id", &state.actor), state.position_cm).put("vx", &x).put("vy", &y).put("vz", &z);
    row.put("yaw", &state.yaw_degrees).put_nonzero("flags", &state.flags.0)
}

fn write_placement<'r, 't>(row: &'r mut CsvRowWriter<'t>, placement: &Placement) -> &'r mut CsvRowWriter<'t> {
    row.put("route", &placement.route).put_nonzero("group", &placement.group).put_nonzero("target", &placement.target);
    row.put_nonzero("class", &placement.class_id)
        .put_nonzero("level", &placement.level)
        .put_nonzero("traits", &placement.traits.0)
}

fn write_tuning<'r, 't>(row: &'r mut CsvRowWriter<'t>, tuning: &Tuning) -> &'r mut CsvRowWriter<'t> {
    macro_rules! put_set_fields {
        ($($builder:ident sets $field:ident: $type:ty, $bit:ident, $range:expr, $rule:literal;)+) => {
            $(if tuning.fields.contains(TuningFields::$bit) {
                row.put(stringify!($field), &tuning.$field);
            })+
        };
    }
    each_tuning_field!(put_set_fields);
    row
}

/// The nearest of a trace's kinds. It is there for the reader of the file, and is not read back.
fn kind(placement: &Placement) -> &'static str {
    match placement.route {
        _ if placement.traits.contains(Traits::ZOMBIE) => "zombie",
        Route::ALWAYS | Route::GROUP => "always",
        Route::OWNED => "owned",
        _ => "dynamic",
    }
}
