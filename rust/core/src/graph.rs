//! Decides, for each connection and frame, which actors to send, in what order, and which have left.
//!
//! Each connection has a table of the actors that it holds or might soon. The table changes only when an actor is
//! edited, or when it or a viewer has drifted some way, so a frame is one vector pass over each table,
//! and an actor far from every viewer costs nothing but taking in its move.
//!
//! ```
//! use zopt_core::graph::{DueActor, Leave, Outcome, Placement};
//! use zopt_core::{ActorState, Graph, Registry, Settings, Viewer};
//!
//! let mut registry = Registry::new(1);
//! let mut graph = Graph::new(&registry, &Settings::default());
//! let (player, zombie) = (registry.issue()?, registry.issue()?);
//! graph.add_connection(&registry, player)?;
//! graph.add_actor(&registry, &ActorState::at(zombie, [900.0, 0.0, 0.0]), &Placement::zombie())?;
//!
//! let (mut sends, mut leaves) = ([DueActor::default(); 64], [Leave::default(); 64]);
//! graph.begin_frame(1.0 / 30.0)?;
//! let gathered = graph.gather(player, &[Viewer::at([0.0; 3])], &mut sends, &mut leaves)?;
//! assert_eq!((gathered.sends, sends[0].actor), (1, zombie));
//! graph.report(player, &[Outcome::sent(96)])?;
//! # Ok::<(), zopt_core::Error>(())
//! ```

use crate::error::{Error, Refusals, check_elapsed, require};
use crate::recording::entry::{Entry, Gather, StreamWrite};
use crate::recording::journal::Journal;
use crate::recording::{Recording, RecordingKind, RecordingStatus};
use crate::replication::connection::filter::Pairing;
use crate::replication::explain::Question;
pub use crate::replication::explain::records::{Answer, Reason};
use crate::replication::limits;
pub use crate::replication::records::*;
use crate::replication::scheduler::Scheduler;
use crate::replication::snapshot::Snapshot;
use crate::stream::wire::message::StreamOutput;
use crate::stream::wire::time::WireTime;
use crate::stream::{StreamTime, Streamed, Streaming};
use crate::{ActorState, Handle, RateChange, Registry, Settings, Viewer};

/// The replication schedule of one server.
///
/// A frame is: any changes and [`move_actors`](Self::move_actors), then [`begin_frame`](Self::begin_frame), then
/// [`gather`](Self::gather) and [`report`](Self::report) for each connection. Every call is legal between those two.
///
/// A call about an actor takes effect in the next frame, but a removal, or becoming `ACTORLESS`, at once. A call about a connection takes effect
/// at its next gather.
#[derive(Clone, Debug)]
pub struct Graph {
    // Each call goes to the scheduler, and is then told to the journal and the question, which change nothing.
    scheduler: Scheduler,
    journal: Journal,
    question: Option<Question>,
}

impl Graph {
    /// The most connections.
    pub const MAX_CONNECTIONS: usize = limits::MAX_CONNECTIONS;
    /// The most viewers of one connection. A replay has one for each player.
    pub const MAX_VIEWERS: usize = limits::MAX_VIEWERS;
    /// The most actors in one connection's focus.
    pub const MAX_FOCUS: usize = limits::MAX_FOCUS;
    /// The most groups, and the most levels, of one connection.
    pub const MAX_MEMBERSHIPS: usize = limits::MAX_MEMBERSHIPS;
    /// The most classes with settings.
    pub const MAX_CLASSES: usize = limits::MAX_CLASSES;
    /// The most ancestors of one actor.
    pub const MAX_ANCESTORS: usize = limits::MAX_ANCESTORS;

    /// Makes an empty graph that takes its handles from `registry`.
    pub fn new(registry: &Registry, settings: &Settings) -> Self {
        let mut graph =
            Self { scheduler: Scheduler::new(registry, settings), journal: Journal::default(), question: None };
        graph.note_settings(settings);
        graph
    }

    /// Replaces the settings.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.scheduler.apply_settings(settings);
        self.note_settings(settings);
    }

    /// What the graph holds, and what it has done.
    pub fn stats(&self) -> GraphStats {
        self.scheduler.stats()
    }

    // The frame

    /// Moves actors. A bad entry is skipped and counted, its actor stays where it was, and the rest apply. Only
    /// a zombie's velocity, heading and flags are kept.
    pub fn move_actors(&mut self, states: &[ActorState]) -> Result<(), Error> {
        let _span = tracing::trace_span!("move_actors").entered();
        let result = self.scheduler.move_actors(states);
        let motion = self.scheduler.frame().actors.motion();
        self.journal.note(|| Entry::Moves(states.iter().filter_map(|state| motion.accepted(state)).collect()));
        result
    }

    /// Starts a frame, `elapsed_s` after the last. Sends that were gathered and not reported count as dropped.
    pub fn begin_frame(&mut self, elapsed_s: f64) -> Result<(), Error> {
        let _span = tracing::trace_span!("begin_frame").entered();
        check_elapsed(elapsed_s)?;
        self.journal.begin_frame(&self.scheduler, elapsed_s);
        self.scheduler.begin_frame(elapsed_s);
        Ok(())
    }

    /// Writes a connection's leaves, and its sends in order. What does not fit waits for a later frame.
    ///
    /// The connection's schedule advances only here, so a frame may skip a connection. If a viewer is refused, nothing
    /// is gathered.
    pub fn gather(
        &mut self,
        connection: Handle,
        viewers: &[Viewer],
        sends: &mut [DueActor],
        leaves: &mut [Leave],
    ) -> Result<Gathered, Error> {
        let _span = tracing::trace_span!("gather").entered();
        let index = self.scheduler.index_of(connection)?;
        let gathered = self.scheduler.gather(index, viewers, sends, leaves)?;
        self.journal.note(|| {
            Entry::Gather(Box::new(Gather {
                connection,
                viewers: viewers.to_vec(),
                send_room: sends.len(),
                leave_room: leaves.len(),
                sends: sends[..gathered.sends as usize].iter().map(Gather::recorded).collect(),
                leaves: leaves[..gathered.leaves as usize].to_vec(),
            }))
        });
        if gathered.waiting_sends > 0 {
            self.journal.note_saturation(connection);
        }
        if let Some(question) = &mut self.question {
            question.note_gather(&self.scheduler, index, (sends, leaves), &gathered);
        }
        Ok(gathered)
    }

    /// Says what became of the sends of a connection's gather in this frame: `outcomes[i]` answers `sends[i]`. Sends
    /// past the end of `outcomes` were dropped, and stay due.
    pub fn report(&mut self, connection: Handle, outcomes: &[Outcome]) -> Result<(), Error> {
        let _span = tracing::trace_span!("report").entered();
        let index = self.scheduler.index_of(connection)?;
        let offered_count = self.scheduler.connection_at(index).schedule().offered().len();
        self.scheduler.report(index, outcomes)?;
        self.journal.note(|| Entry::Report(connection, outcomes.to_vec()));
        let sent_count = || outcomes.iter().filter(|outcome| outcome.delivery != Delivery::DROPPED).count();
        if self.journal.is_on() && sent_count() < offered_count {
            self.journal.note_saturation(connection);
        }
        if let Some(question) = &mut self.question {
            question.note_report(self.scheduler.connection_at(index), outcomes);
        }
        Ok(())
    }

    /// Writes this frame's messages for a connection, after its report: their bytes one after another, and the length
    /// of each. Send each apart, unreliably. They fit what is left of the budget exactly, and the rest stays due.
    pub fn write_stream(
        &mut self,
        connection: Handle,
        bytes: &mut [u8],
        lengths: &mut [u32],
    ) -> Result<Streamed, Error> {
        let _span = tracing::trace_span!("write_stream").entered();
        let index = self.scheduler.index_of(connection)?;
        let was_candidate = self
            .question
            .as_ref()
            .is_some_and(|question| question.is_stream_candidate(self.scheduler.connection_at(index)));
        let streamed = self.scheduler.write_stream(index, StreamOutput { bytes, lengths });
        self.journal.note(|| {
            Entry::WriteStream(StreamWrite {
                connection,
                byte_room: bytes.len(),
                message_room: lengths.len(),
                bytes: streamed.bytes,
                actors: self.scheduler.streamed_actors(&streamed).collect(),
            })
        });
        if streamed.waiting > 0 {
            self.journal.note_saturation(connection);
        }
        if let Some(question) = &mut self.question {
            question.note_stream(self.scheduler.connection_at(index), &self.scheduler.frame().clock, was_candidate);
        }
        Ok(streamed)
    }

    // Actors

    /// Sets the defaults of a class's actors, present and future. A class needs no call before it is used.
    pub fn set_class(&mut self, class_id: u32, tuning: &Tuning) -> Result<(), Error> {
        let is_changed = self.scheduler.set_class(class_id, tuning)?;
        self.note_if(is_changed, || Entry::Class(class_id, *tuning));
        Ok(())
    }

    /// Adds an actor. A parent must be added before its followers.
    pub fn add_actor(&mut self, registry: &Registry, state: &ActorState, placement: &Placement) -> Result<(), Error> {
        if let Some(evicted) = self.scheduler.add_actor(registry, state, placement)? {
            self.note_removal(evicted);
        }
        self.journal.note(|| Entry::Add(*state, *placement));
        self.journal.ask_name(state.actor);
        Ok(())
    }

    /// Removes an actor, which leaves every connection that has it. Its followers are then relevant to nobody until
    /// they are placed again. If the same handle is added again before the next gather, clients simply keep it.
    pub fn remove_actor(&mut self, actor: Handle) -> Result<(), Error> {
        self.scheduler.remove_actor(actor)?;
        self.note_removal(actor);
        Ok(())
    }

    /// Gives an actor a new route, owner, group, parent, class or level.
    pub fn set_placement(&mut self, actor: Handle, placement: &Placement) -> Result<(), Error> {
        let is_changed = self.scheduler.set_placement(actor, placement)?;
        self.note_if(is_changed, || Entry::Place(actor, *placement));
        Ok(())
    }

    /// Replaces an actor's own tier of settings.
    pub fn set_tuning(&mut self, actor: Handle, tuning: &Tuning) -> Result<(), Error> {
        let is_changed = self.scheduler.change_tuning(actor, |_| *tuning)?;
        self.note_if(is_changed, || Entry::Tune(actor, *tuning));
        Ok(())
    }

    /// Sets the rate in each actor's own tier. A bad entry is skipped, and the rest apply.
    pub fn set_rates(&mut self, changes: &[RateChange]) -> Result<(), Error> {
        let mut refusals = Refusals::default();
        for change in changes {
            let result = self.scheduler.change_tuning(change.actor, |tuning| tuning.with_rate_hz(change.rate_hz));
            refusals.note(result.map(|is_changed| self.note_if(is_changed, || Entry::Rate(*change))));
        }
        self.scheduler.warn("setting rates", refusals.into_result())
    }

    /// Puts an actor to sleep or wakes it. Either way it is due once more.
    pub fn set_dormancy(&mut self, actor: Handle, dormancy: Dormancy) -> Result<(), Error> {
        let is_changed = self.scheduler.set_dormancy(actor, dormancy)?;
        self.note_if(is_changed, || Entry::Dormancy(actor, dormancy));
        Ok(())
    }

    /// Tells the graph that something happened to an actor. One that was torn off takes no further notice.
    pub fn signal(&mut self, actor: Handle, signal: Signal) -> Result<(), Error> {
        self.scheduler.signal(actor, signal)?;
        self.journal.note(|| Entry::Signal(actor, signal));
        Ok(())
    }

    // Connections

    /// Adds a connection, under a handle from the same registry as the actors'.
    pub fn add_connection(&mut self, registry: &Registry, connection: Handle) -> Result<(), Error> {
        self.scheduler.add_connection(registry, connection)?;
        self.journal.note(|| Entry::Join(connection));
        self.journal.ask_name(connection);
        Ok(())
    }

    /// Removes a connection, with no leaves, and frees its memory.
    pub fn remove_connection(&mut self, connection: Handle) -> Result<(), Error> {
        self.scheduler.remove_connection(connection)?;
        self.journal.note(|| Entry::Quit(connection));
        self.journal.forget_name(connection);
        Ok(())
    }

    /// Says what is known of a connection's link, and gives it a budget of its own.
    pub fn set_link(&mut self, connection: Handle, link: &Link) -> Result<(), Error> {
        let is_changed = self.scheduler.connection_mut(connection)?.set_link(link)?;
        self.note_if(is_changed, || Entry::Link(connection, *link));
        Ok(())
    }

    /// Replaces the groups that a connection is in.
    pub fn set_groups(&mut self, connection: Handle, groups: &[u32]) -> Result<(), Error> {
        let is_changed = self.scheduler.connection_mut(connection)?.set_groups(groups)?;
        self.note_if(is_changed, || Entry::Groups(connection, groups.to_vec()));
        Ok(())
    }

    /// Replaces the levels that a connection has loaded, besides level 0.
    pub fn set_levels(&mut self, connection: Handle, levels: &[u32]) -> Result<(), Error> {
        let is_changed = self.scheduler.connection_mut(connection)?.set_levels(levels)?;
        self.note_if(is_changed, || Entry::Levels(connection, levels.to_vec()));
        Ok(())
    }

    /// Replaces a connection's own controllers, pawns and view targets. It always has them, and they go first.
    pub fn set_focus(&mut self, connection: Handle, actors: &[Handle]) -> Result<(), Error> {
        let is_changed = self.scheduler.set_focus(connection, actors)?;
        self.note_if(is_changed, || Entry::Focus(connection, actors.to_vec()));
        Ok(())
    }

    /// Replaces one connection's tier of an actor's settings.
    pub fn set_connection_tuning(&mut self, connection: Handle, actor: Handle, tuning: &Tuning) -> Result<(), Error> {
        tuning.check()?;
        let is_changed = self.change_pairing(connection, actor, |old| Pairing { tuning: *tuning, ..old })?;
        self.note_if(is_changed, || Entry::ConnectionTuning(connection, actor, *tuning));
        Ok(())
    }

    /// Hides an actor from one connection, shows it at any distance, or makes it dormant there.
    pub fn set_relation(&mut self, connection: Handle, actor: Handle, relation: Relation) -> Result<(), Error> {
        let known = Relation::HIDDEN | Relation::SHOWN | Relation::DORMANT;
        require(known.contains(relation), "relation", relation.0, "made of the known relations")?;
        let is_changed = self.change_pairing(connection, actor, |old| Pairing { relation, ..old })?;
        self.note_if(is_changed, || Entry::Relation(connection, actor, relation));
        Ok(())
    }

    /// Whether a connection has been sent an actor that has not left since. For one that is `ACTORLESS`, whether its
    /// record is on the connection's stream.
    pub fn holds(&self, connection: Handle, actor: Handle) -> Result<bool, Error> {
        self.scheduler.slot_of(actor)?;
        Ok(self.scheduler.connection(connection)?.holds(actor))
    }

    /// Whether a connection is to have an actor, as seen from its last viewers, even if it has not been sent it yet.
    pub fn is_relevant(&self, connection: Handle, actor: Handle) -> Result<bool, Error> {
        let slot = self.scheduler.slot_of(actor)?;
        Ok(self.scheduler.connection(connection)?.is_relevant(&self.scheduler.frame().actors, slot))
    }

    /// Whether a connection is to miss a multicast on an actor that it does not hold, which would otherwise make
    /// the actor enter at once. A zombie waits for its turn unless the call is reliable, or the groans of a horde
    /// would spawn all of it in one frame.
    pub fn waits_to_enter(&self, connection: Handle, actor: Handle, is_reliable: bool) -> Result<bool, Error> {
        let is_zombie = self.scheduler.frame().actors.get(self.scheduler.slot_of(actor)?).has_trait(Traits::ZOMBIE);
        Ok(!self.holds(connection, actor)? && is_zombie && !is_reliable)
    }

    fn change_pairing(
        &mut self,
        connection: Handle,
        actor: Handle,
        change: impl FnOnce(Pairing) -> Pairing,
    ) -> Result<bool, Error> {
        self.scheduler.slot_of(actor)?;
        Ok(self.scheduler.connection_mut(connection)?.change_pairing(actor, change))
    }

    // The stream

    /// Says whether a connection's client can take the stream. While `stream.enabled` is set, such a connection gets
    /// the movement of zombies with the `STREAMED` trait from [`write_stream`](Self::write_stream) alone.
    pub fn set_streaming(&mut self, connection: Handle, mode: Streaming) -> Result<(), Error> {
        let is_changed = self.scheduler.connection_mut(connection)?.set_streaming(mode)?;
        self.note_if(is_changed, || Entry::Streaming(connection, mode));
        Ok(())
    }

    /// How many bytes of a connection's link the sends of this frame's gather are to leave free for the stream, if
    /// the host wraps each message in `header_bytes`. It is 0 for an idle stream, and for a link of unknown speed.
    pub fn stream_reserve_bytes(&self, connection: Handle, header_bytes: u32) -> Result<u32, Error> {
        Ok(self.scheduler.connection(connection)?.stream_reserve_bytes(header_bytes))
    }

    /// This frame's moment on the stream. A client needs that of each zombie's enter, so send it with the spawn.
    pub fn stream_time(&self) -> StreamTime {
        WireTime::of(&self.scheduler.frame().clock).into()
    }

    /// Takes what a client's decoder sent back. Whatever the bytes claim, they affect only that connection's stream.
    pub fn acknowledge(&mut self, connection: Handle, bytes: &[u8]) -> Result<(), Error> {
        self.scheduler.acknowledge(connection, bytes)?;
        self.journal.note(|| Entry::Acknowledge(connection, bytes.to_vec()));
        Ok(())
    }

    // Explanations

    /// Asks why an actor is or is not sent in a connection's next gather. It replaces any earlier question.
    pub fn ask_why(&mut self, connection: Handle, actor: Handle) -> Result<(), Error> {
        self.scheduler.index_of(connection)?;
        self.scheduler.slot_of(actor)?;
        self.question = Some(Question::new(connection, actor));
        Ok(())
    }

    /// Gives the answer, once, in plain words. Call it when that gather has been reported; before the gather there is
    /// none.
    pub fn take_answer(&mut self) -> Option<(Reason, String)> {
        self.question.take_if(|question| question.is_answered(&self.scheduler)).map(Question::into_answer)
    }

    // Recordings

    /// Makes a recording. Any number may run at once, and none changes what is sent.
    pub fn record(&mut self, kind: RecordingKind) -> Result<Recording, Error> {
        match kind {
            RecordingKind::FROM_NOW => Ok(self.journal.record_from_now(&self.scheduler)),
            RecordingKind::RECENT_PAST => self.journal.record_recent_past(),
            RecordingKind(kind) => Err(Error::invalid("kind", kind, "one of the kinds of recording")),
        }
    }

    /// Ends every running recording. What is left of each can still be read.
    pub fn stop_recordings(&mut self) {
        self.journal.stop_recordings();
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
        self.scheduler.slot_of(handle).map(drop).or_else(|_| self.scheduler.index_of(handle).map(drop))?;
        self.journal.set_name(handle, name);
        Ok(())
    }

    #[inline]
    fn note_if(&mut self, is_changed: bool, entry: impl FnOnce() -> Entry) {
        if is_changed {
            self.journal.note(entry);
        }
    }

    fn note_removal(&mut self, actor: Handle) {
        self.journal.note(|| Entry::Remove(actor));
        self.journal.forget_name(actor);
    }

    fn note_settings(&mut self, settings: &Settings) {
        self.journal.note(|| Entry::Settings(settings.clone().into()));
        self.journal.follow_settings(&self.scheduler);
    }

    // For the tools

    /// The sum of the frames' times, on which the stream's clock is based.
    #[cfg(feature = "tools")]
    pub fn time_s(&self) -> f64 {
        self.scheduler.frame().clock.now_s()
    }

    /// Where a connection's client is taken to show a zombie now, and how many seconds ago that was last corrected.
    /// Only zombies on the stream or under the adaptive policy have such a place.
    #[cfg(feature = "tools")]
    pub fn prediction(&self, connection: Handle, actor: Handle) -> Result<Option<([f64; 3], f64)>, Error> {
        self.scheduler.slot_of(actor)?;
        Ok(self.scheduler.connection(connection)?.shown_position_cm(self.scheduler.frame(), actor))
    }

    /// The zombies in the messages that were just written, which gave `streamed`.
    #[cfg(feature = "tools")]
    pub fn streamed_actors(&self, streamed: &Streamed) -> impl Iterator<Item = Handle> {
        self.scheduler.streamed_actors(streamed)
    }

    pub(crate) fn restore_snapshot(&mut self, snapshot: Snapshot) -> Result<(), Error> {
        self.scheduler.restore_snapshot(snapshot)
    }
}
