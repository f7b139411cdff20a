//! Reads rows as entries.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::row::{COLUMNS, PART, Row};
use super::spell::SIGNALS;
use super::{Entry, FORMAT, Gather, StreamWrite};
use crate::error::{Error, require, within_limit};
use crate::graph::{Dormancy, Link, Placement, Relation, Signal, Traits, Tuning};
use crate::stream::Streaming;
use crate::{ActorFlags, ActorState, Graph, RateChange, Settings, Viewer};

/// The graph's memory is the longest by far, and this is room for ten million actors on clients.
const MAX_DATA_BYTES: usize = 1 << 30;

/// Turns the rows of a recording, in order, back into entries.
#[derive(Debug, Default)]
pub struct Parser {
    tag: u16,
    /// Of the gather that is to come.
    viewers: Vec<Viewer>,
    /// The data of the row that is to come.
    parts: String,
}

impl Parser {
    /// Takes a row's cells, in the order of [`COLUMNS`], and adds what they say to `entries`.
    pub fn read(&mut self, cells: [&str; COLUMNS.len()], entries: &mut Vec<Entry>) -> Result<(), Error> {
        let row = Row { cells, tag: self.tag };
        if row.event() == PART {
            self.parts.push_str(row.whole_value());
            return within_limit(self.parts.len(), MAX_DATA_BYTES, "bytes of data for one row");
        }
        let parts = std::mem::take(&mut self.parts);
        let row = if parts.is_empty() { row } else { row.with_data(&parts) };
        match (row.event(), entries.last_mut()) {
            ("", Some(Entry::Moves(states))) => states.push(row.state()?),
            ("view", _) => {
                within_limit(self.viewers.len() + 1, Graph::MAX_VIEWERS, "viewers of one connection")?;
                self.viewers.push(row.viewer()?);
            }
            _ => entries.push(self.entry(&row)?),
        }
        Ok(())
    }

    fn entry(&mut self, row: &Row<'_>) -> Result<Entry, Error> {
        let (id, connection) = (|| row.get("id"), || row.get("connection"));
        Ok(match row.event() {
            "" => Entry::Moves(vec![row.state()?]),
            "recording" => {
                let format: u32 = row.get("format")?;
                require(format <= FORMAT, "format", format, "1; use the zopt that came with the game's plugin")?;
                self.tag = row.get("registry")?;
                Entry::Start(self.tag, row.text("version").escape_debug().collect())
            }
            "settings" => {
                let mut settings = Settings::default();
                settings.merge_pairs(row.pairs())?;
                Entry::Settings(settings.into())
            }
            "class" => Entry::Class(row.get("class")?, row.tuning()?),
            "add" => Entry::Add(row.state()?, row.placement()?),
            "despawn" => Entry::Remove(id()?),
            "place" => Entry::Place(id()?, row.placement()?),
            "tune" => Entry::Tune(id()?, row.tuning()?),
            "rate" => Entry::Rate(RateChange { actor: id()?, rate_hz: row.get("rate_hz")? }),
            "wake" => Entry::Dormancy(id()?, Dormancy::AWAKE),
            "sleep" => Entry::Dormancy(id()?, Dormancy(row.get("dormancy")?)),
            "name" => Entry::Name(id()?, row.whole_value().into()),
            "join" => Entry::Join(connection()?),
            "quit" => Entry::Quit(connection()?),
            "link" => Entry::Link(connection()?, row.link()?),
            "groups" => Entry::Groups(connection()?, row.get_or_zero("groups")?),
            "levels" => Entry::Levels(connection()?, row.get_or_zero("levels")?),
            "focus" => Entry::Focus(connection()?, row.get_or_zero("actors")?),
            "tune_for" => Entry::ConnectionTuning(connection()?, id()?, row.tuning()?),
            "relation" => Entry::Relation(connection()?, id()?, Relation(row.get("relation")?)),
            "holds" => Entry::Holds(connection()?, row.get_or_zero("actors")?),
            // A recording is still worth playing without its memory, so damage to that is found when it is played.
            "memory" => Entry::Memory(BASE64_STANDARD.decode(row.whole_value()).unwrap_or_default()),
            "frame" => Entry::Frame(row.get("elapsed_s")?),
            "gather" => Entry::Gather(Box::new(Gather {
                connection: connection()?,
                viewers: std::mem::take(&mut self.viewers),
                send_room: row.get("send_room")?,
                leave_room: row.get("leave_room")?,
                sends: row.get_or_zero("sends")?,
                leaves: row.get_or_zero("leaves")?,
            })),
            "report" => Entry::Report(connection()?, row.get_or_zero("outcomes")?),
            "streaming" => Entry::Streaming(connection()?, Streaming(row.get("mode")?)),
            "stream" => Entry::WriteStream(StreamWrite {
                connection: connection()?,
                byte_room: row.get("byte_room")?,
                message_room: row.get("message_room")?,
                bytes: row.get_or_zero("bytes")?,
                actors: row.get_or_zero("actors")?,
            }),
            "acknowledge" => {
                let bytes =
                    BASE64_STANDARD.decode(row.whole_value()).map_err(|_| row.refusal("base64", "bytes in base 64"))?;
                Entry::Acknowledge(connection()?, bytes)
            }
            "end" => Entry::End,
            event => match SIGNALS.iter().position(|&signal| signal == event) {
                Some(signal) => Entry::Signal(id()?, Signal(signal as u32)),
                None => return Err(row.refusal("event", "one of a recording's events")),
            },
        })
    }
}

impl Row<'_> {
    fn position_cm(&self) -> Result<[f64; 3], Error> {
        Ok([self.get("x")?, self.get("y")?, self.get("z")?])
    }

    fn state(&self) -> Result<ActorState, Error> {
        let state = ActorState {
            actor: self.get("id")?,
            position_cm: self.position_cm()?,
            velocity_cm_s: [self.get("vx")?, self.get("vy")?, self.get("vz")?],
            yaw_degrees: self.get("yaw")?,
            flags: ActorFlags(self.get_or_zero("flags")?),
        };
        state.check().map(|()| state)
    }

    fn viewer(&self) -> Result<Viewer, Error> {
        let direction = self.get::<Vec<f32>>("direction")?.try_into();
        let direction = direction.map_err(|_| self.refusal("direction", "three numbers"))?;
        let viewer = Viewer { position_cm: self.position_cm()?, direction, fov_degrees: self.get("fov")? };
        viewer.check().map(|()| viewer)
    }

    fn placement(&self) -> Result<Placement, Error> {
        Ok(Placement {
            route: self.get("route")?,
            group: self.get_or_zero("group")?,
            target: self.get_or_zero("target")?,
            class_id: self.get_or_zero("class")?,
            level: self.get_or_zero("level")?,
            traits: Traits(self.get_or_zero("traits")?),
        })
    }

    fn link(&self) -> Result<Link, Error> {
        Ok(Link {
            speed_bytes_per_second: self.get_or_zero("speed_bytes_per_second")?,
            round_trip_s: self.get_or_zero("round_trip_s")?,
            max_sends_per_frame: self.get_or_zero("max_sends_per_frame")?,
            max_bytes_per_second: self.get_or_zero("max_bytes_per_second")?,
            max_enters_per_frame: self.get_or_zero("max_enters_per_frame")?,
        })
    }

    fn tuning(&self) -> Result<Tuning, Error> {
        let with = |tuning: Tuning, key, set: fn(Tuning, f32) -> Tuning| {
            self.get_any(key).map(|number| number.map_or(tuning, |number| set(tuning, number)))
        };
        let tuning = with(Tuning::default(), "rate_hz", Tuning::with_rate_hz)?;
        let tuning = with(tuning, "cull_distance_cm", Tuning::with_cull_distance_cm)?;
        let tuning = with(tuning, "priority", Tuning::with_priority)?;
        let tuning = with(tuning, "distance_scale", Tuning::with_distance_scale)?;
        let tuning = with(tuning, "starvation_scale", Tuning::with_starvation_scale)?;
        let tuning = with(tuning, "bias", Tuning::with_bias)?;
        Ok(self.get_any("linger_frames")?.map_or(tuning, |frames| tuning.with_linger_frames(frames)))
    }
}
