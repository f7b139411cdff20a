//! The replication schedule of one server: its actors, its connections and its frame.
//!
//! A call checks its handles and values before it changes anything. A setter gives whether it made a change.

use super::actors::Actors;
use super::connection::Connection;
use super::connection::interest::crossings::Crossings;
use super::connection::scratch::Scratch;
use super::frame::FrameContext;
use super::limits::{MAX_CONNECTIONS, MAX_FOCUS, MAX_VIEWERS};
use super::records::{Delivery, Dormancy, DueActor, Gathered, GraphStats, Leave, Outcome, Placement, Signal, Tuning};
use super::snapshot::Snapshot;
use super::uplink::Uplink;
use crate::clock::Clock;
use crate::error::{Error, require, within_limit};
use crate::simd::SimdLevel;
use crate::stream::Streamed;
use crate::stream::wire::acknowledgement::Acknowledgement;
use crate::stream::wire::message::StreamOutput;
use crate::throttle::Throttle;
use crate::{ActorState, Handle, Registry, Settings, Viewer};

/// Where a connection is among the scheduler's, until one is added or removed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ConnectionIndex(usize);

#[derive(Clone, Debug)]
pub(crate) struct Scheduler {
    frame: FrameContext,
    /// In handle order.
    connections: Vec<Connection>,
    uplink: Uplink,
    crossings: Crossings,
    scratch: Scratch,
    totals: GraphStats,
    warnings: Throttle,
}

impl Scheduler {
    pub(crate) fn new(registry: &Registry, settings: &Settings) -> Self {
        Self {
            frame: FrameContext {
                settings: settings.clone(),
                simd: SimdLevel::choose(settings.cpu.vector_width),
                clock: Clock::default(),
                actors: Actors::new(registry.issuer(), &settings.graph),
            },
            connections: Vec::new(),
            uplink: Uplink::default(),
            crossings: Crossings::default(),
            scratch: Scratch::default(),
            totals: GraphStats::default(),
            warnings: Throttle::default(),
        }
    }

    pub(crate) fn frame(&self) -> &FrameContext {
        &self.frame
    }

    /// As the last gather or write of the stream left it.
    pub(crate) fn scratch(&self) -> &Scratch {
        &self.scratch
    }

    /// How many frames have begun.
    pub(crate) fn frames(&self) -> u64 {
        self.totals.frames
    }

    pub(crate) fn stats(&self) -> GraphStats {
        GraphStats {
            actors: self.frame.actors.count() as u64,
            connections: self.connections.len() as u64,
            held: self.connections.iter().map(|connection| connection.table().held_count() as u64).sum(),
            ..self.totals
        }
    }

    /// Of every actor and connection.
    pub(crate) fn handles(&self) -> impl Iterator<Item = Handle> {
        let actors = self.frame.actors.occupied_slots().map(|slot| self.frame.actors.occupant(slot));
        actors.chain(self.connections.iter().map(Connection::handle))
    }

    /// Logs a failed `result`, unless one was logged recently, and passes it on.
    pub(crate) fn warn(&mut self, during: &'static str, result: Result<(), Error>) -> Result<(), Error> {
        self.warnings.warn(self.frame.clock.now_s(), during, result)
    }

    pub(crate) fn apply_settings(&mut self, settings: &Settings) {
        self.frame.settings = settings.clone();
        self.frame.simd = SimdLevel::choose(settings.cpu.vector_width);
        self.frame.actors.set_defaults(&settings.graph);
        self.retune_where(|_| true);
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot {
            clock: self.frame.clock,
            actors: self.frame.actors.clone(),
            connections: self.connections.clone(),
            uplink: self.uplink,
        }
    }

    /// Takes a snapshot that has the same actors and connections.
    pub(crate) fn restore_snapshot(&mut self, snapshot: Snapshot) -> Result<(), Error> {
        snapshot.check(&self.frame.actors, &self.connections)?;
        Snapshot {
            clock: self.frame.clock,
            actors: self.frame.actors,
            connections: self.connections,
            uplink: self.uplink,
        } = snapshot;
        Ok(())
    }

    // Actors

    pub(crate) fn slot_of(&self, actor: Handle) -> Result<usize, Error> {
        self.frame.actors.slot_of(actor)
    }

    pub(crate) fn set_class(&mut self, class_id: u32, tuning: &Tuning) -> Result<bool, Error> {
        tuning.check()?;
        let is_changed = self.frame.actors.set_class(class_id, tuning)?;
        if is_changed {
            self.retune_where(|placement| placement.class_id == class_id);
        }
        Ok(is_changed)
    }

    /// Gives the actor that had to be removed from the slot, if the host released its handle without removing it.
    pub(crate) fn add_actor(
        &mut self,
        registry: &Registry,
        state: &ActorState,
        placement: &Placement,
    ) -> Result<Option<Handle>, Error> {
        let actors = &self.frame.actors;
        actors.issuer().admit(registry, state.actor)?;
        let evicted = Some(actors.occupant(state.actor.index())).filter(|&occupant| occupant != Handle::NULL);
        if evicted == Some(state.actor) || self.index_of(state.actor).is_ok() {
            return Err(Error::AlreadyAdded(state.actor));
        }
        state.check()?;
        if let Some(parent) = placement.parent().filter(|&parent| Some(parent) == evicted) {
            return Err(Error::StaleHandle(parent));
        }
        actors.check_placement(state.actor, placement)?;
        if let Some(evicted) = evicted {
            self.remove_actor(evicted)?;
        }
        self.frame.actors.insert(state, placement, &self.frame.clock);
        Ok(evicted)
    }

    pub(crate) fn remove_actor(&mut self, actor: Handle) -> Result<(), Error> {
        self.frame.actors.remove(self.slot_of(actor)?);
        self.connections.iter_mut().for_each(|connection| connection.forget_actor(actor));
        Ok(())
    }

    pub(crate) fn set_placement(&mut self, actor: Handle, placement: &Placement) -> Result<bool, Error> {
        let (slot, FrameContext { actors, clock, .. }) = (self.slot_of(actor)?, &mut self.frame);
        let is_changed = actors.get(slot).placement() != placement;
        if is_changed {
            actors.check_placement(actor, placement)?;
            actors.set_placement(slot, placement, clock);
        }
        Ok(is_changed)
    }

    /// Replaces an actor's own tier with what `change` makes of it.
    pub(crate) fn change_tuning(
        &mut self,
        actor: Handle,
        change: impl FnOnce(&Tuning) -> Tuning,
    ) -> Result<bool, Error> {
        let (slot, FrameContext { actors, clock, settings, .. }) = (self.slot_of(actor)?, &mut self.frame);
        let tuning = change(actors.get(slot).own_tuning());
        tuning.check()?;
        Ok(actors.set_tuning(slot, &tuning, settings.graph.policy, clock))
    }

    pub(crate) fn set_dormancy(&mut self, actor: Handle, dormancy: Dormancy) -> Result<bool, Error> {
        let slot = self.slot_of(actor)?;
        require(dormancy.0 <= Dormancy::INITIAL.0, "dormancy", dormancy.0, "one of the kinds of dormancy")?;
        Ok(self.frame.actors.set_dormancy(slot, dormancy))
    }

    pub(crate) fn signal(&mut self, actor: Handle, signal: Signal) -> Result<(), Error> {
        let slot = self.slot_of(actor)?;
        require(signal.0 <= Signal::DIED.0, "signal", signal.0, "one of the signals")?;
        self.frame.actors.signal(slot, signal, &self.frame.clock);
        Ok(())
    }

    /// Skips the bad moves, and takes the rest.
    pub(crate) fn move_actors(&mut self, states: &[ActorState]) -> Result<(), Error> {
        let refusals = self.frame.actors.take_moves(self.frame.simd, states);
        self.totals.refused_moves += refusals.count() as u64;
        self.warn("moving actors", refusals.into_result())
    }

    /// Applies a change that may concern many actors. Rebuilding each table is cheaper than telling it of them all.
    fn retune_where(&mut self, is_affected: impl Fn(&Placement) -> bool) {
        if self.frame.actors.retune_where(&self.frame.clock, is_affected) {
            self.connections.iter_mut().for_each(Connection::invalidate);
        }
    }

    // Connections

    pub(crate) fn index_of(&self, connection: Handle) -> Result<ConnectionIndex, Error> {
        let found = self.connections.binary_search_by_key(&connection, Connection::handle);
        found.map(ConnectionIndex).map_err(|_| self.frame.actors.issuer().refusal(connection))
    }

    pub(crate) fn connection_at(&self, index: ConnectionIndex) -> &Connection {
        &self.connections[index.0]
    }

    pub(crate) fn connection(&self, connection: Handle) -> Result<&Connection, Error> {
        self.index_of(connection).map(|index| self.connection_at(index))
    }

    pub(crate) fn connection_mut(&mut self, connection: Handle) -> Result<&mut Connection, Error> {
        self.index_of(connection).map(|index| &mut self.connections[index.0])
    }

    pub(crate) fn add_connection(&mut self, registry: &Registry, connection: Handle) -> Result<(), Error> {
        self.frame.actors.issuer().admit(registry, connection)?;
        let index = match self.connections.binary_search_by_key(&connection, Connection::handle) {
            Err(index) if self.frame.actors.find(connection).is_none() => index,
            _ => return Err(Error::AlreadyAdded(connection)),
        };
        within_limit(self.connections.len() + 1, MAX_CONNECTIONS, "connections")?;
        self.connections.insert(index, Connection::new(connection));
        Ok(())
    }

    pub(crate) fn remove_connection(&mut self, connection: Handle) -> Result<(), Error> {
        self.connections.remove(self.index_of(connection)?.0);
        Ok(())
    }

    pub(crate) fn set_focus(&mut self, connection: Handle, actors: &[Handle]) -> Result<bool, Error> {
        within_limit(actors.len(), MAX_FOCUS, "actors in focus")?;
        actors.iter().try_for_each(|&actor| self.slot_of(actor).map(drop))?;
        Ok(self.connection_mut(connection)?.set_focus(actors))
    }

    pub(crate) fn acknowledge(&mut self, connection: Handle, bytes: &[u8]) -> Result<(), Error> {
        let (now_s, connection) = (self.frame.clock.now_s(), self.connection_mut(connection)?);
        connection.acknowledge(&Acknowledgement::read(bytes)?, now_s);
        Ok(())
    }

    // The frame

    /// `elapsed_s` has been checked.
    pub(crate) fn begin_frame(&mut self, elapsed_s: f64) {
        self.crossings.collect(&self.frame.actors);
        for connection in &mut self.connections {
            connection.begin_frame(&self.frame, &self.crossings, &mut self.scratch);
        }
        self.frame.actors.changes_mut().clear();
        let uplink_rate = self.frame.settings.graph.uplink_bytes_per_second;
        self.uplink.divide(uplink_rate, self.frame.clock.frame_s(), &mut self.connections);
        self.frame.clock.advance(elapsed_s);
        self.totals.frames += 1;
    }

    pub(crate) fn gather(
        &mut self,
        index: ConnectionIndex,
        viewers: &[Viewer],
        sends: &mut [DueActor],
        leaves: &mut [Leave],
    ) -> Result<Gathered, Error> {
        within_limit(viewers.len(), MAX_VIEWERS, "viewers of one connection")?;
        self.warn("gathering", viewers.iter().try_for_each(Viewer::check))?;
        self.frame.actors.changes_mut().note_gather();
        let gathered = self.connections[index.0].gather(&self.frame, viewers, sends, leaves, &mut self.scratch);
        self.totals.sends += u64::from(gathered.sends);
        self.totals.leaves += u64::from(gathered.leaves);
        self.totals.waiting_sends += u64::from(gathered.waiting_sends);
        Ok(gathered)
    }

    pub(crate) fn report(&mut self, index: ConnectionIndex, outcomes: &[Outcome]) -> Result<(), Error> {
        let connection = &mut self.connections[index.0];
        check_outcomes(outcomes, connection.schedule().offered().len())?;
        let FrameContext { actors, settings, clock, .. } = &mut self.frame;
        if settings.graph.back_off {
            for ((actor, cadence), outcome) in connection.offers().zip(outcomes) {
                let Some(slot) = actors.find(actor) else { continue };
                actors.adapt_rate(slot, cadence.rate(), outcome.delivery, &settings.graph, clock);
            }
        }
        connection.report(&self.frame, outcomes);
        Ok(())
    }

    /// The zombies of the last write of a stream, which gave `streamed`.
    pub(crate) fn streamed_actors(&self, streamed: &Streamed) -> impl Iterator<Item = Handle> {
        let slots = self.scratch.batch.written_indices().take((streamed.updates + streamed.repeats) as usize);
        slots.map(|slot| self.frame.actors.occupant(slot))
    }

    pub(crate) fn write_stream(&mut self, index: ConnectionIndex, output: StreamOutput<'_>) -> Streamed {
        self.connections[index.0].write_stream(&self.frame, output, &mut self.scratch)
    }
}

fn check_outcomes(outcomes: &[Outcome], unreported: usize) -> Result<(), Error> {
    let count = outcomes.len();
    require(count <= unreported, "the number of outcomes", count, "at most that of the unreported sends")?;
    let is_known = |delivery: u32| delivery <= Delivery::SETTLED.0;
    let mut deliveries = outcomes.iter().map(|outcome| outcome.delivery.0);
    // The valid deliveries are exactly the values that fit in two bits, so one pass without branches clears the usual
    // case.
    if is_known(deliveries.clone().fold(0, |all, delivery| all | delivery)) {
        return Ok(());
    }
    deliveries.try_for_each(|value| require(is_known(value), "delivery", value, "one of the deliveries"))
}
