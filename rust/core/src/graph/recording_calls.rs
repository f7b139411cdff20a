//! The graph's calls about recordings: making them, and playing them back.

use super::{Delivery, DueActor, Gathered, Graph, Keyframe, Leave, Outcome};
use crate::recording::{Entry, Gather, Recording, RecordingKind, RecordingStatus};
use crate::{ActorState, Error, Handle, Registry, Settings, Viewer};

impl Graph {
    /// Makes a recording. Any number may run at once, and none changes what is sent.
    pub fn record(&mut self, kind: RecordingKind) -> Result<Recording, Error> {
        match kind {
            RecordingKind::FROM_NOW => {
                let was_on = self.journal.is_on();
                let recording = self.journal.record_from_now(&self.settings.recording);
                self.ask_names_unless(was_on);
                Ok(recording)
            }
            RecordingKind::RECENT_PAST => self.journal.record_recent_past(),
            RecordingKind(kind) => Err(Error::invalid("kind", kind, "one of the kinds of recording")),
        }
    }

    /// Ends every running recording. What is left of each can still be read.
    pub fn stop_recordings(&mut self) {
        self.journal.stop_tapes();
    }

    /// What is being recorded, and whether the recent past should be written now.
    pub fn recording_status(&self) -> RecordingStatus {
        self.journal.status()
    }

    /// Writes actors and connections that a recording wants a name for, each once, and gives how many. There are none
    /// while nothing records.
    pub fn take_unnamed(&mut self, handles: &mut [Handle]) -> usize {
        self.journal.take_unnamed(handles)
    }

    /// Names an actor or a connection in recordings. The name is dropped while nothing records.
    pub fn set_name(&mut self, handle: Handle, name: &str) -> Result<(), Error> {
        self.actors.slot_of(handle).or_else(|_| self.connection_place(handle))?;
        self.journal.set_name(handle, name);
        Ok(())
    }

    /// Makes the call that `entry` recorded, and makes its handle live in `registry`. The first entry of a recording
    /// replaces both the graph and the registry. Gathers, reports and writes of the stream are left to the caller, who wants their results.
    #[doc(hidden)]
    pub fn play(&mut self, registry: &mut Registry, entry: &Entry) -> Result<(), Error> {
        match entry {
            Entry::Start(tag, _) => {
                *registry = Registry::new(*tag);
                *self = Self::new(registry, &Settings::default());
                Ok(())
            }
            Entry::Settings(settings) => {
                let mut settings = settings.clone();
                settings.recording.ring_s = 0.0;
                self.apply_settings(&settings);
                Ok(())
            }
            Entry::Class(class_id, tuning) => self.set_class(*class_id, tuning),
            Entry::Add(state, placement) => self.add_actor(registry.adopt(state.actor), state, placement),
            Entry::Remove(actor) => self.remove_actor(*actor),
            Entry::Place(actor, placement) => self.set_placement(*actor, placement),
            Entry::Tune(actor, tuning) => self.set_tuning(*actor, tuning),
            Entry::Rate(change) => self.set_rates(&[*change]),
            Entry::Moves(states) => self.move_actors(states),
            Entry::Dormancy(actor, dormancy) => self.set_dormancy(*actor, *dormancy),
            Entry::Signal(actor, signal) => self.signal(*actor, *signal),
            Entry::Name(handle, name) => self.set_name(*handle, name),
            Entry::Join(connection) => self.add_connection(registry.adopt(*connection), *connection),
            Entry::Quit(connection) => self.remove_connection(*connection),
            Entry::Link(connection, link) => self.set_link(*connection, link),
            Entry::Groups(connection, groups) => self.set_groups(*connection, groups),
            Entry::Levels(connection, levels) => self.set_levels(*connection, levels),
            Entry::Focus(connection, actors) => self.set_focus(*connection, actors),
            Entry::ConnectionTuning(connection, actor, tuning) => {
                self.set_connection_tuning(*connection, *actor, tuning)
            }
            Entry::Relation(connection, actor, relation) => self.set_relation(*connection, *actor, *relation),
            Entry::Memory(memory) => self.remember(memory),
            Entry::Frame(elapsed_s) => self.begin_frame(*elapsed_s),
            Entry::Streaming(connection, mode) => self.set_streaming(*connection, *mode),
            Entry::Acknowledge(connection, bytes) => self.acknowledge(*connection, bytes),
            Entry::Holds(..) | Entry::Gather(_) | Entry::Report(..) | Entry::WriteStream(..) | Entry::End => Ok(()),
        }
    }

    fn ask_names_unless(&mut self, was_on: bool) {
        if !was_on && self.journal.is_on() {
            let actors = (0..self.actors.details.len()).map(|slot| self.actors.occupant(slot));
            let handles = actors.chain(self.connections.iter().map(|connection| connection.handle));
            handles.filter(|&handle| handle != Handle::NULL).for_each(|handle| self.journal.ask_name(handle));
        }
    }

    pub(super) fn note_settings(&mut self) {
        let was_on = self.journal.is_on();
        self.journal.note(|| Entry::Settings(self.settings.clone().into()));
        self.journal.follow_settings(&self.settings.recording);
        self.ask_names_unless(was_on);
    }

    #[inline]
    pub(super) fn note_frame(&mut self, elapsed_s: f64) {
        if self.journal.is_on() {
            let keyframe = || Keyframe::new(&self.settings, self.clock, &self.actors, &self.connections);
            self.journal.turn_page(self.totals.frames, elapsed_s, keyframe);
        }
    }

    /// Refused moves changed nothing, and are left out. So are values that were not read and could not be read back.
    #[inline]
    pub(super) fn note_moves(&mut self, states: &[ActorState]) {
        let taken = |state: &ActorState| {
            let is_followed = self.actors.bodies[self.actors.find(state.actor)?].is_followed();
            let bare = ActorState { flags: state.flags, ..ActorState::at(state.actor, state.position_cm) };
            [*state].into_iter().chain((!is_followed).then_some(bare)).find(|state| state.check().is_ok())
        };
        self.journal.note(|| Entry::Moves(states.iter().filter_map(taken).collect()));
    }

    #[inline]
    pub(super) fn note_gather(
        &mut self,
        connection: Handle,
        viewers: &[Viewer],
        (sends, leaves): (&[DueActor], &[Leave]),
        gathered: &Gathered,
    ) {
        self.journal.note(|| {
            Entry::Gather(Box::new(Gather {
                connection,
                viewers: viewers.to_vec(),
                send_room: sends.len(),
                leave_room: leaves.len(),
                sends: sends[..gathered.sends as usize].to_vec(),
                leaves: leaves[..gathered.leaves as usize].to_vec(),
            }))
        });
        if gathered.waiting_sends > 0 {
            self.journal.note_saturation(connection);
        }
    }

    /// Comes before the report takes effect.
    #[inline]
    pub(super) fn note_report(&mut self, place: usize, outcomes: &[Outcome]) {
        if self.journal.is_on() {
            let connection = &self.connections[place];
            self.journal.note(|| Entry::Report(connection.handle, outcomes.to_vec()));
            let sent_count = outcomes.iter().filter(|outcome| outcome.delivery != Delivery::DROPPED).count();
            if sent_count < connection.offered.len() {
                self.journal.note_saturation(connection.handle);
            }
        }
    }
}
