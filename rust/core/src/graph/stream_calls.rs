//! The graph's calls about the movement stream.

use super::Graph;
use super::clock::TICKS_PER_S;
use super::position::unwrapped;
use super::relevance::World;
use super::table::state;
use crate::Handle;
use crate::error::{Error, require};
use crate::recording::{Entry, StreamWrite};
use crate::stream::{Acknowledgement, StreamTime, Streamed, Streaming};

impl Graph {
    /// Says whether a connection's client can take the stream. While `stream.enabled` is set, such a connection gets
    /// the movement of zombies with the `STREAMED` trait from [`write_stream`](Self::write_stream) alone.
    pub fn set_streaming(&mut self, connection: Handle, mode: Streaming) -> Result<(), Error> {
        let known = self.connection_mut(connection)?;
        require(mode.0 <= Streaming::ONE_WAY.0, "streaming", mode.0, "one of the kinds of streaming")?;
        if known.stream.set_mode(mode) {
            known.is_stale = true;
            self.journal.note(|| Entry::Streaming(connection, mode));
        }
        Ok(())
    }

    /// This frame's moment on the stream. A client needs that of each zombie's enter, so send it with the spawn.
    pub fn stream_time(&self) -> StreamTime {
        self.clock.wire_time().into()
    }

    /// The sum of the frames' times, on which the stream's clock is based.
    #[doc(hidden)]
    pub fn time_s(&self) -> f64 {
        self.clock.now_s
    }

    /// Where a connection's client is taken to show a zombie now, and how many seconds ago that was last corrected. Only
    /// zombies on the stream or under the adaptive policy have such a place.
    #[doc(hidden)]
    pub fn prediction(&self, connection: Handle, actor: Handle) -> Result<Option<([f64; 3], f64)>, Error> {
        let (slot, connection) = (self.actors.slot_of(actor)?, &self.connections[self.connection_place(connection)?]);
        let (table, known) = (&connection.table, &connection.table.predictions);
        let world = World::new(&self.actors, &self.settings, &self.clock);
        Ok(table.find_held(actor).filter(|&row| table.has(row, state::PREDICTED)).map(|row| {
            let age_ticks = world.now_ticks.wrapping_sub(known.made_at_ticks[row]) as f32;
            let moved = |axis: usize| {
                (known.steps_per_tick[axis][row] * age_ticks.min(connection.coast_ticks(world))).round() as i32
            };
            let steps = std::array::from_fn(|axis| known.steps[axis][row].wrapping_add(moved(axis)));
            (unwrapped(steps, self.actors.anchors[slot].position_cm).into(), f64::from(age_ticks) / TICKS_PER_S)
        }))
    }

    /// Writes this frame's messages for a connection, after its report: their bytes one after another, and the length
    /// of each. Send each apart, unreliably. They fit what is left of the budget exactly, and the rest stays due.
    pub fn write_stream(
        &mut self,
        connection: Handle,
        bytes: &mut [u8],
        lengths: &mut [u32],
    ) -> Result<Streamed, Error> {
        let place = self.connection_place(connection)?;
        let _span = tracing::trace_span!("write_stream").entered();
        let was_wanted = self.is_asked_about_wanted(place);
        let world = World::new(&self.actors, &self.settings, &self.clock);
        let streamed = self.connections[place].write_stream(world, &mut self.workspace.encoder, bytes, lengths);
        self.journal.note(|| {
            let actors = self.workspace.encoder.written(&self.actors, &streamed).collect();
            Entry::WriteStream(StreamWrite {
                connection,
                byte_room: bytes.len(),
                message_room: lengths.len(),
                bytes: streamed.bytes,
                actors,
            })
        });
        if streamed.waiting > 0 {
            self.journal.note_saturation(connection);
        }
        self.add_stream_to_answer(place, was_wanted);
        Ok(streamed)
    }

    /// The zombies in the messages that were just written, which gave `streamed`.
    #[doc(hidden)]
    pub fn streamed_actors(&self, streamed: &Streamed) -> impl Iterator<Item = Handle> {
        self.workspace.encoder.written(&self.actors, streamed)
    }

    /// Takes what a client's decoder sent back. Whatever the bytes claim, they affect only that connection's stream.
    pub fn acknowledge(&mut self, connection: Handle, bytes: &[u8]) -> Result<(), Error> {
        let place = self.connection_place(connection)?;
        let acknowledgement = Acknowledgement::read(bytes)?;
        self.journal.note(|| Entry::Acknowledge(connection, bytes.to_vec()));
        let connection = &mut self.connections[place];
        let Some(outbox) = &mut connection.stream.outbox else { return Ok(()) };
        outbox.take(&acknowledgement, self.clock.now_s);
        let table = &mut connection.table;
        for index in acknowledgement.requested_indices() {
            if let Some(row) = table.find(index).filter(|&row| table.has(row, state::STREAMED)) {
                table.close_track(row);
                table.states[row] |= state::LOST;
            }
        }
        Ok(())
    }
}
