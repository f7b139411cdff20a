//! Writes entries as rows.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::journal::Page;
use super::row::Draft;
use super::word::Word;
use super::{Entry, FORMAT, Gather, StreamWrite};
use crate::ActorState;
use crate::graph::{Dormancy, Placement, Route, Traits, Tuning, TuningFields};
use crate::settings::Value;

/// The events of the signals, in their order.
pub(super) const SIGNALS: [&str; 6] = ["force", "flush", "tear_off", "pause", "resume", "changed"];

pub(super) fn page(page: &Page, is_first: bool, text: &mut String) {
    let mut row = Draft::new(page.frame, text);
    if let Some(opening) = page.opening.as_ref().filter(|_| is_first) {
        opening.keyframe.entries(&opening.names).iter().for_each(|entry| row.entry(entry));
    }
    // As in any trace, a change carries the number of the frame that it comes before.
    let is_of_frame = |entry: &Entry| {
        matches!(entry, Entry::Frame(_) | Entry::Gather(_) | Entry::Report(..) | Entry::WriteStream(..))
    };
    let last_of_frame = page.entries.iter().rposition(is_of_frame).unwrap_or(0);
    for (position, entry) in page.entries.iter().enumerate() {
        row.frame = page.frame + u64::from(position > last_of_frame);
        row.entry(entry);
    }
}

pub(super) fn end(frame: u64, text: &mut String) {
    Draft::new(frame, text).entry(&Entry::End);
}

impl Draft<'_> {
    fn entry(&mut self, entry: &Entry) {
        match entry {
            Entry::Start(tag, version) => {
                self.put("format", &FORMAT).put("registry", tag).place("version").push_str(version);
                self.end("recording");
            }
            Entry::Settings(settings) => {
                for setting in settings.describe() {
                    let value =
                        if let Value::Choice(name) = setting.value { name.into() } else { setting.value.to_string() };
                    self.place(&setting.key()).push_str(&value);
                }
                self.end("settings");
            }
            Entry::Class(class_id, tuning) => self.put("class", class_id).tuning(tuning).end("class"),
            Entry::Add(state, placement) => {
                self.place("kind").push_str(kind(placement));
                self.state(state).placement(placement).end("add");
            }
            Entry::Remove(actor) => self.put("id", actor).end("despawn"),
            Entry::Place(actor, placement) => self.put("id", actor).placement(placement).end("place"),
            Entry::Tune(actor, tuning) => self.put("id", actor).tuning(tuning).end("tune"),
            Entry::Rate(change) => self.put("id", &change.actor).put("rate_hz", &change.rate_hz).end("rate"),
            Entry::Moves(states) => states.iter().for_each(|state| self.state(state).end("")),
            Entry::Dormancy(actor, Dormancy::AWAKE) => self.put("id", actor).end("wake"),
            Entry::Dormancy(actor, dormancy) => self.put("id", actor).put("dormancy", &dormancy.0).end("sleep"),
            Entry::Signal(actor, signal) => self.put("id", actor).end(SIGNALS[signal.0 as usize]),
            Entry::Name(handle, name) => {
                self.put("id", handle).place("name").push_str(name);
                self.end("name");
            }
            Entry::Join(connection) => self.put("connection", connection).end("join"),
            Entry::Quit(connection) => self.put("connection", connection).end("quit"),
            Entry::Link(connection, link) => {
                self.put("connection", connection).put_any("speed_bytes_per_second", &link.speed_bytes_per_second);
                self.put_any("round_trip_s", &link.round_trip_s)
                    .put_any("max_sends_per_frame", &link.max_sends_per_frame);
                self.put_any("max_bytes_per_second", &link.max_bytes_per_second);
                self.put_any("max_enters_per_frame", &link.max_enters_per_frame).end("link");
            }
            Entry::Groups(connection, groups) => {
                self.put("connection", connection).put_any("groups", groups).end("groups")
            }
            Entry::Levels(connection, levels) => {
                self.put("connection", connection).put_any("levels", levels).end("levels")
            }
            Entry::Focus(connection, actors) => {
                self.put("connection", connection).put_any("actors", actors).end("focus")
            }
            Entry::ConnectionTuning(connection, actor, tuning) => {
                self.put("connection", connection).put("id", actor).tuning(tuning).end("tune_for");
            }
            Entry::Relation(connection, actor, relation) => {
                self.put("connection", connection).put("id", actor).put("relation", &relation.0).end("relation");
            }
            Entry::Holds(connection, actors) => {
                self.put("connection", connection).put_any("actors", actors).end("holds")
            }
            Entry::Memory(bytes) => {
                BASE64_STANDARD.encode_string(bytes, self.place("base64"));
                self.end("memory");
            }
            Entry::Frame(elapsed_s) => self.put("elapsed_s", elapsed_s).end("frame"),
            Entry::Gather(gather) => self.gather(gather),
            Entry::Report(connection, outcomes) => {
                self.put("connection", connection).put_any("outcomes", outcomes).end("report");
            }
            Entry::Streaming(connection, mode) => {
                self.put("connection", connection).put("mode", &mode.0).end("streaming")
            }
            Entry::WriteStream(StreamWrite { connection, byte_room, message_room, bytes, actors }) => {
                self.put("connection", connection)
                    .put("byte_room", byte_room)
                    .put("message_room", message_room)
                    .put_any("bytes", bytes)
                    .put_any("actors", actors)
                    .end("stream");
            }
            Entry::Acknowledge(connection, bytes) => {
                BASE64_STANDARD.encode_string(bytes, self.put("connection", connection).place("base64"));
                self.end("acknowledge");
            }
            Entry::End => self.end("end"),
        }
    }

    fn gather(&mut self, gather: &Gather) {
        for (seat, viewer) in gather.viewers.iter().enumerate() {
            let id = self.put("id", &gather.connection).place("id");
            id.push('/');
            seat.spell(id);
            self.place("kind").push_str("viewer");
            let yaw_degrees = libm::atan2f(viewer.direction[1], viewer.direction[0]).to_degrees();
            self.position(viewer.position_cm).put("yaw", &yaw_degrees).put("fov", &viewer.fov_degrees);
            self.put("connection", &gather.connection).put("direction", &viewer.direction.to_vec()).end("view");
        }
        self.put("connection", &gather.connection)
            .put("send_room", &gather.send_room)
            .put("leave_room", &gather.leave_room);
        self.put_any("leaves", &gather.leaves).put_any("sends", &gather.sends).end("gather");
    }

    fn position(&mut self, [x, y, z]: [f64; 3]) -> &mut Self {
        self.put("x", &x).put("y", &y).put("z", &z)
    }

    fn state(&mut self, state: &ActorState) -> &mut Self {
        let [x, y, z] = state.velocity_cm_s;
        self.put("id", &state.actor).position(state.position_cm).put("vx", &x).put("vy", &y).put("vz", &z);
        self.put("yaw", &state.yaw_degrees).put_any("flags", &state.flags.0)
    }

    fn placement(&mut self, placement: &Placement) -> &mut Self {
        self.put("route", &placement.route).put_any("group", &placement.group).put_any("target", &placement.target);
        self.put_any("class", &placement.class_id)
            .put_any("level", &placement.level)
            .put_any("traits", &placement.traits.0)
    }

    fn tuning(&mut self, tuning: &Tuning) -> &mut Self {
        let numbers = [
            (TuningFields::RATE, "rate_hz", tuning.rate_hz),
            (TuningFields::CULL_DISTANCE, "cull_distance_cm", tuning.cull_distance_cm),
            (TuningFields::PRIORITY, "priority", tuning.priority),
            (TuningFields::DISTANCE_SCALE, "distance_scale", tuning.distance_scale),
            (TuningFields::STARVATION_SCALE, "starvation_scale", tuning.starvation_scale),
            (TuningFields::BIAS, "bias", tuning.bias),
        ];
        for (_, key, number) in numbers.iter().filter(|(field, ..)| tuning.fields.contains(*field)) {
            self.put(key, number);
        }
        if tuning.fields.contains(TuningFields::LINGER) {
            self.put("linger_frames", &tuning.linger_frames)
        } else {
            self
        }
    }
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
