//! The graph's calls.

use zopt_core::graph::{
    self, Answer, Dormancy, DueActor, Gathered, GraphStats, Leave, Link, Outcome, Placement, Relation, Signal, Tuning,
};
use zopt_core::recording::RecordingStatus;
use zopt_core::stream::{StreamTime, Streamed, Streaming};
use zopt_core::{ActorState, Error, Handle, RateChange, Settings, Viewer};

use super::registry::Registry;
use crate::object::Object;
use crate::status::Refusal;

/// For how many seconds a client is to move a zombie on after the last update of its actor.
pub(crate) fn actor_extrapolation_s() -> f32 {
    zopt_core::ACTOR_EXTRAPOLATION_S
}

/// Decides which actors each connection is sent, and in what order, for one server net driver.
pub struct Graph {
    pub(super) core: graph::Graph,
    registry: Object<Registry>,
}

impl Graph {
    /// Makes an empty graph. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(registry: &Object<Registry>, settings: &str) -> Result<Self, Refusal> {
        let settings = Settings::from_toml(settings)?;
        let core = registry.read(|registry| Ok(graph::Graph::new(&registry.core, &settings)))?;
        Ok(Self { core, registry: registry.clone() })
    }

    /// Replaces all settings, whole or not at all.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Sets the defaults of a class's actors, present and future.
    pub(crate) fn set_class(&mut self, class_id: u32, tuning: &Tuning) -> Result<(), Error> {
        self.core.set_class(class_id, tuning)
    }

    /// Adds an actor, under a live handle of the registry.
    pub(crate) fn add_actor(&mut self, state: &ActorState, placement: &Placement) -> Result<(), Refusal> {
        self.registry.read(|registry| self.core.add_actor(&registry.core, state, placement))
    }

    /// Removes an actor. The connections that have it get a leave.
    pub(crate) fn remove_actor(&mut self, actor: Handle) -> Result<(), Error> {
        self.core.remove_actor(actor)
    }

    /// Changes an actor's route, owner, parent, group, class or level.
    pub(crate) fn set_placement(&mut self, actor: Handle, placement: &Placement) -> Result<(), Error> {
        self.core.set_placement(actor, placement)
    }

    /// Replaces an actor's own tier of settings.
    pub(crate) fn set_tuning(&mut self, actor: Handle, tuning: &Tuning) -> Result<(), Error> {
        self.core.set_tuning(actor, tuning)
    }

    /// Puts an actor to sleep, or wakes it.
    pub(crate) fn set_dormancy(&mut self, actor: Handle, dormancy: Dormancy) -> Result<(), Error> {
        self.core.set_dormancy(actor, dormancy)
    }

    /// Forces, flushes, tears off, pauses or resumes an actor.
    pub(crate) fn signal(&mut self, actor: Handle, signal: Signal) -> Result<(), Error> {
        self.core.signal(actor, signal)
    }

    /// Takes the new states of actors. A bad entry is skipped, and the rest apply.
    pub(crate) fn move_actors(&mut self, states: &[ActorState]) -> Result<(), Error> {
        self.core.move_actors(states)
    }

    /// Takes new send rates, such as the manager's. A bad entry is skipped, and the rest apply.
    pub(crate) fn set_rates(&mut self, rates: &[RateChange]) -> Result<(), Error> {
        self.core.set_rates(rates)
    }

    /// Adds a connection, under a live handle of the registry.
    pub(crate) fn add_connection(&mut self, connection: Handle) -> Result<(), Refusal> {
        self.registry.read(|registry| self.core.add_connection(&registry.core, connection))
    }

    /// Removes a connection, without leaves.
    pub(crate) fn remove_connection(&mut self, connection: Handle) -> Result<(), Error> {
        self.core.remove_connection(connection)
    }

    /// Sets what is known of a connection's link, and its own budget.
    pub(crate) fn set_link(&mut self, connection: Handle, link: &Link) -> Result<(), Error> {
        self.core.set_link(connection, link)
    }

    /// Replaces the groups that a connection is in.
    pub(crate) fn set_groups(&mut self, connection: Handle, groups: &[u32]) -> Result<(), Error> {
        self.core.set_groups(connection, groups)
    }

    /// Replaces the levels that a connection's client has loaded.
    pub(crate) fn set_levels(&mut self, connection: Handle, levels: &[u32]) -> Result<(), Error> {
        self.core.set_levels(connection, levels)
    }

    /// Replaces the actors that a connection is sent first: its controllers, pawns and view targets.
    pub(crate) fn set_focus(&mut self, connection: Handle, actors: &[Handle]) -> Result<(), Error> {
        self.core.set_focus(connection, actors)
    }

    /// Replaces one connection's tier of an actor's settings.
    pub(crate) fn set_connection_tuning(
        &mut self,
        connection: Handle,
        actor: Handle,
        tuning: &Tuning,
    ) -> Result<(), Error> {
        self.core.set_connection_tuning(connection, actor, tuning)
    }

    /// Hides an actor from one connection, shows it, or makes it dormant there.
    pub(crate) fn set_relation(&mut self, connection: Handle, actor: Handle, relation: Relation) -> Result<(), Error> {
        self.core.set_relation(connection, actor, relation)
    }

    /// Gives whether a connection's client has an actor.
    pub(crate) fn holds(&self, connection: Handle, actor: Handle) -> Result<bool, Error> {
        self.core.holds(connection, actor)
    }

    /// Gives whether a connection is to have an actor, as seen from its last viewers, even if it has not been sent it.
    pub(crate) fn is_relevant(&self, connection: Handle, actor: Handle) -> Result<bool, Error> {
        self.core.is_relevant(connection, actor)
    }

    /// Gives whether a connection is to miss a multicast on an actor that it does not hold, which would otherwise make
    /// the actor enter at once. A zombie waits for its turn unless the call is reliable, or the groans of a horde
    /// would spawn all of it in one frame. For `is_reliable`, 0 is no.
    pub(crate) fn waits_to_enter(&self, connection: Handle, actor: Handle, is_reliable: u32) -> Result<bool, Error> {
        self.core.waits_to_enter(connection, actor, is_reliable != 0)
    }

    /// Starts a frame, after its changes and moves.
    pub(crate) fn begin_frame(&mut self, elapsed_s: f64) -> Result<(), Error> {
        self.core.begin_frame(elapsed_s)
    }

    /// Writes a connection's sends, in order, and its leaves, and gives how many. What does not fit stays pending.
    pub(crate) fn gather(
        &mut self,
        connection: Handle,
        viewers: &[Viewer],
        sends: &mut [DueActor],
        leaves: &mut [Leave],
    ) -> Result<Gathered, Error> {
        self.core.gather(connection, viewers, sends, leaves)
    }

    /// Says what became of the sends just gathered, in their order. Those left out were dropped.
    pub(crate) fn report(&mut self, connection: Handle, outcomes: &[Outcome]) -> Result<(), Error> {
        self.core.report(connection, outcomes)
    }

    /// Asks why an actor is or is not sent in a connection's next gather. It replaces any earlier question.
    pub(crate) fn ask_why(&mut self, connection: Handle, actor: Handle) -> Result<(), Error> {
        self.core.ask_why(connection, actor)
    }

    /// Writes the answer in plain words, once, as UTF-8 that is cut to fit; 1,024 bytes hold any. Call it after a
    /// frame's reports. Until that connection has been gathered, the reason is `UNANSWERED`.
    pub(crate) fn take_answer(&mut self, text: &mut [u8]) -> Answer {
        let (reason, answer) = self.core.take_answer().unwrap_or_default();
        let length = answer.floor_char_boundary(text.len());
        text[..length].copy_from_slice(&answer.as_bytes()[..length]);
        Answer { reason, text_bytes: length as u32 }
    }

    /// Ends every running recording. What is left of each can still be read.
    pub(crate) fn stop_recordings(&mut self) {
        self.core.stop_recordings();
    }

    /// Gives what is being recorded, and whether the recent past should be written now.
    pub(crate) fn recording_status(&self) -> RecordingStatus {
        self.core.recording_status()
    }

    /// Writes actors and connections that a recording wants a name for, each once, and gives how many. There are none
    /// while nothing records. Name them before `begin_frame`.
    pub(crate) fn take_unnamed(&mut self, handles: &mut [Handle]) -> usize {
        self.core.take_unnamed(handles)
    }

    /// Names an actor or a connection in recordings. The name is dropped while nothing records.
    pub(crate) fn set_name(&mut self, handle: Handle, name: &str) -> Result<(), Error> {
        self.core.set_name(handle, name)
    }

    /// Says whether a connection's client can take the movement stream.
    pub(crate) fn set_streaming(&mut self, connection: Handle, mode: Streaming) -> Result<(), Error> {
        self.core.set_streaming(connection, mode)
    }

    /// Gives how many bytes of a connection's link the sends of this frame's gather are to leave free for the stream, if
    /// the host wraps each message in `header_bytes`. It is 0 for an idle stream, and for a link of unknown speed.
    pub(crate) fn stream_reserve_bytes(&self, connection: Handle, header_bytes: u32) -> Result<u32, Error> {
        self.core.stream_reserve_bytes(connection, header_bytes)
    }

    /// Gives this frame's moment on the stream, to send with each streamed zombie's spawn.
    pub(crate) fn stream_time(&self) -> StreamTime {
        self.core.stream_time()
    }

    /// Writes a connection's stream messages after its report: their bytes one after another, and the length of each.
    /// Send each apart, unreliably. What does not fit the budget or the arrays stays due.
    pub(crate) fn write_stream(
        &mut self,
        connection: Handle,
        bytes: &mut [u8],
        lengths: &mut [u32],
    ) -> Result<Streamed, Error> {
        self.core.write_stream(connection, bytes, lengths)
    }

    /// Takes what a client's decoder sent back. Any bytes are safe.
    pub(crate) fn acknowledge(&mut self, connection: Handle, bytes: &[u8]) -> Result<(), Error> {
        self.core.acknowledge(connection, bytes)
    }

    /// Gives the counters.
    pub(crate) fn stats(&self) -> GraphStats {
        self.core.stats()
    }
}
