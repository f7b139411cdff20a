//! Reads rows as entries.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::row::{COLUMNS, CsvRowReader, FORMAT, PART, SIGNALS};
use crate::error::{Error, require, within_limit};
use crate::recording::entry::{Entry, Gather, StreamWrite};
use crate::replication::limits::MAX_VIEWERS;
use crate::replication::records::{Dormancy, Link, Placement, Relation, Signal, Traits, Tuning};
use crate::replication::tuning::each_tuning_field;
use crate::stream::Streaming;
use crate::{ActorFlags, ActorState, RateChange, Settings, Viewer};

/// A snapshot is the longest by far, and this is room for ten million actors on clients.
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
        let row = CsvRowReader::new(cells, self.tag);
        if row.event() == PART {
            self.parts.push_str(row.whole_value());
            return within_limit(self.parts.len(), MAX_DATA_BYTES, "bytes of data for one row");
        }
        let parts = std::mem::take(&mut self.parts);
        let row = if parts.is_empty() { row } else { row.with_data(&parts) };
        match (row.event(), entries.last_mut()) {
            ("", Some(Entry::Moves(states))) => states.push(read_state(&row)?),
            ("view", _) => {
                within_limit(self.viewers.len() + 1, MAX_VIEWERS, "viewers of one connection")?;
                self.viewers.push(read_viewer(&row)?);
            }
            _ => entries.push(self.entry(&row)?),
        }
        Ok(())
    }

    fn entry(&mut self, row: &CsvRowReader<'_>) -> Result<Entry, Error> {
        let (id, connection) = (|| row.get("id"), || row.get("connection"));
        Ok(match row.event() {
            "" => Entry::Moves(vec![read_state(row)?]),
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
            "class" => Entry::Class(row.get("class")?, read_tuning(row)?),
            "add" => Entry::Add(read_state(row)?, read_placement(row)?),
            "despawn" => Entry::Remove(id()?),
            "place" => Entry::Place(id()?, read_placement(row)?),
            "tune" => Entry::Tune(id()?, read_tuning(row)?),
            "rate" => Entry::Rate(RateChange { actor: id()?, rate_hz: row.get("rate_hz")? }),
            "wake" => Entry::Dormancy(id()?, Dormancy::AWAKE),
            "sleep" => Entry::Dormancy(id()?, Dormancy(row.get("dormancy")?)),
            "name" => Entry::Name(id()?, row.whole_value().into()),
            "join" => Entry::Join(connection()?),
            "quit" => Entry::Quit(connection()?),
            "link" => Entry::Link(connection()?, read_link(row)?),
            "groups" => Entry::Groups(connection()?, row.get_or_zero("groups")?),
            "levels" => Entry::Levels(connection()?, row.get_or_zero("levels")?),
            "focus" => Entry::Focus(connection()?, row.get_or_zero("actors")?),
            "tune_for" => Entry::ConnectionTuning(connection()?, id()?, read_tuning(row)?),
            "relation" => Entry::Relation(connection()?, id()?, Relation(row.get("relation")?)),
            "holds" => Entry::Holds(connection()?, row.get_or_zero("actors")?),
            // A recording is still worth playing without its snapshot, so damage to that is found when it is played.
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

fn read_position_cm(row: &CsvRowReader<'_>) -> Result<[f64; 3], Error> {
    Ok([row.get("x")?, row.get("y")?, row.get("z")?])
}

fn read_state(row: &CsvRowReader<'_>) -> Result<ActorState, Error> {
    let state = ActorState {
        actor: row.get("id")?,
        position_cm: read_position_cm(row)?,
        velocity_cm_s: [row.get("vx")?, row.get("vy")?, row.get("vz")?],
        yaw_degrees: row.get("yaw")?,
        flags: ActorFlags(row.get_or_zero("flags")?),
    };
    state.check().map(|()| state)
}

fn read_viewer(row: &CsvRowReader<'_>) -> Result<Viewer, Error> {
    let direction = row.get::<Vec<f32>>("direction")?.try_into();
    let direction = direction.map_err(|_| row.refusal("direction", "three numbers"))?;
    let viewer = Viewer { position_cm: read_position_cm(row)?, direction, fov_degrees: row.get("fov")? };
    viewer.check().map(|()| viewer)
}

fn read_placement(row: &CsvRowReader<'_>) -> Result<Placement, Error> {
    Ok(Placement {
        route: row.get("route")?,
        group: row.get_or_zero("group")?,
        target: row.get_or_zero("target")?,
        class_id: row.get_or_zero("class")?,
        level: row.get_or_zero("level")?,
        traits: Traits(row.get_or_zero("traits")?),
    })
}

fn read_link(row: &CsvRowReader<'_>) -> Result<Link, Error> {
    Ok(Link {
        speed_bytes_per_second: row.get_or_zero("speed_bytes_per_second")?,
        round_trip_s: row.get_or_zero("round_trip_s")?,
        max_sends_per_frame: row.get_or_zero("max_sends_per_frame")?,
        max_bytes_per_second: row.get_or_zero("max_bytes_per_second")?,
        max_enters_per_frame: row.get_or_zero("max_enters_per_frame")?,
    })
}

fn read_tuning(row: &CsvRowReader<'_>) -> Result<Tuning, Error> {
    let mut tuning = Tuning::default();
    macro_rules! take_given_fields {
        ($($builder:ident sets $field:ident: $type:ty, $bit:ident, $range:expr, $rule:literal;)+) => {
            $(if let Some(value) = row.get_optional(stringify!($field))? {
                tuning = tuning.$builder(value);
            })+
        };
    }
    each_tuning_field!(take_given_fields);
    Ok(tuning)
}
