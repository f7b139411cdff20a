//! Decides, for each connection and frame, which actors to send, in what order, and which have left.
//!
//! Each connection has a table of the actors that it holds or might soon. The table changes only when an actor is
//! edited, or when it or a viewer has drifted some way from its anchor, so a frame is one vector pass over each table,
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

mod actor_calls;
mod actors;
mod audit;
mod budget;
mod changes;
mod clock;
mod connection;
mod connection_calls;
mod crossings;
mod encoder;
mod feedback;
mod foresight;
mod gather;
mod grid;
mod intake;
mod keyframe;
mod lanes;
mod listing;
mod measure;
mod membership;
mod order;
pub(crate) mod position;
mod recording_calls;
mod records;
mod relevance;
mod scan;
mod score;
mod sight;
mod stream_calls;
mod streaming;
mod table;
mod tuning;
mod upkeep;
mod why;

use actors::Actors;
use clock::{Clock, Window};
use connection::Connection;
use crossings::Crossings;
use gather::Workspace;
pub(crate) use keyframe::Keyframe;
pub use records::*;
use relevance::World;
use upkeep::Upkeep;
use why::Question;
pub use why::{Answer, Reason};

use crate::error::{Error, check_elapsed, require, within_limit};
use crate::recording::Journal;
use crate::throttle::Throttle;
use crate::vector::VectorPath;
use crate::{Handle, Registry, Settings, Viewer};

/// The replication schedule of one server.
///
/// A frame is: any changes and [`move_actors`](Self::move_actors), then [`begin_frame`](Self::begin_frame), then
/// [`gather`](Self::gather) and [`report`](Self::report) for each connection. Every call is legal between those two.
#[derive(Clone, Debug)]
pub struct Graph {
    settings: Settings,
    path: VectorPath,
    clock: Clock,
    actors: Actors,
    /// In handle order.
    connections: Vec<Connection>,
    crossings: Crossings,
    upkeep: Upkeep,
    workspace: Workspace,
    totals: GraphStats,
    warnings: Throttle,
    journal: Journal,
    question: Option<Question>,
}

impl Graph {
    /// The most connections.
    pub const MAX_CONNECTIONS: usize = 4096;
    /// The most viewers of one connection. A replay has one for each player.
    pub const MAX_VIEWERS: usize = 1024;
    /// The most actors in one connection's focus.
    pub const MAX_FOCUS: usize = 4096;
    /// The most groups, and the most levels, of one connection.
    pub const MAX_MEMBERSHIPS: usize = 65_536;
    /// The most classes with settings.
    pub const MAX_CLASSES: usize = 65_536;
    /// The most ancestors of one actor.
    pub const MAX_ANCESTORS: usize = 32;

    /// Makes an empty graph that takes its handles from `registry`.
    pub fn new(registry: &Registry, settings: &Settings) -> Self {
        let mut graph = Self {
            settings: settings.clone(),
            path: VectorPath::choose(settings.cpu.vector_width),
            clock: Clock::default(),
            actors: Actors::new(registry.issuer(), Tuning::from_settings(&settings.graph)),
            connections: Vec::new(),
            crossings: Crossings::default(),
            upkeep: Upkeep::default(),
            workspace: Workspace::default(),
            totals: GraphStats::default(),
            warnings: Throttle::default(),
            journal: Journal::default(),
            question: None,
        };
        graph.note_settings();
        graph
    }

    /// Replaces the settings.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.settings = settings.clone();
        self.path = VectorPath::choose(settings.cpu.vector_width);
        self.actors.defaults = Tuning::from_settings(&settings.graph);
        self.actors.details.iter_mut().for_each(|actor| actor.backed_off_hz = None);
        self.retune_where(|_| true);
        self.note_settings();
    }

    /// Starts a frame, `elapsed_s` after the last. Sends that were gathered and not reported count as dropped.
    pub fn begin_frame(&mut self, elapsed_s: f64) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        self.note_frame(elapsed_s);
        let _span = tracing::trace_span!("begin_frame").entered();
        let world = World::new(&self.actors, &self.settings, &self.clock);
        self.crossings.sort_out(&self.actors);
        for connection in &mut self.connections {
            connection.withdraw_offers();
            connection.catch_up(world, self.path, &self.crossings, &mut self.upkeep);
        }
        self.actors.changes.clear();
        self.clock.advance(elapsed_s);
        self.totals.frames += 1;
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
        let place = self.connection_place(connection)?;
        within_limit(viewers.len(), Self::MAX_VIEWERS, "viewers of one connection")?;
        self.warnings.warn(self.clock.now_s, "gathering", viewers.iter().try_for_each(Viewer::check))?;
        self.actors.changes.note_gather();
        let world = World::new(&self.actors, &self.settings, &self.clock);
        let connection = &mut self.connections[place];
        connection.withdraw_offers();
        connection.prepare(world, viewers, &mut self.upkeep);

        let start_ticks = connection.gathered_at_ticks.replace(self.clock.long_ticks());
        let window = Window::between(start_ticks.unwrap_or(self.clock.frame_start_ticks()), self.clock.long_ticks());
        let gathered = connection.gather(world, self.path, window, &mut self.workspace, (sends, leaves));
        self.totals.sends += u64::from(gathered.sends);
        self.totals.leaves += u64::from(gathered.leaves);
        self.totals.waiting_sends += u64::from(gathered.waiting_sends);
        self.note_gather(self.connections[place].handle, viewers, (sends, leaves), &gathered);
        self.answer(place, (sends, leaves), &gathered);
        Ok(gathered)
    }

    /// Says what became of the sends of a connection's gather in this frame: `outcomes[i]` answers `sends[i]`. Sends
    /// past the end of `outcomes` were dropped, and stay due.
    pub fn report(&mut self, connection: Handle, outcomes: &[Outcome]) -> Result<(), Error> {
        let place = self.connection_place(connection)?;
        let is_answerable = outcomes.len() <= self.connections[place].offered.len();
        require(is_answerable, "the number of outcomes", outcomes.len(), "at most that of the unreported sends")?;
        let is_known = |delivery: u32| delivery <= Delivery::SETTLED.0;
        if !is_known(outcomes.iter().fold(0, |all, outcome| all | outcome.delivery.0)) {
            let mut deliveries = outcomes.iter().map(|outcome| outcome.delivery.0);
            deliveries.try_for_each(|value| require(is_known(value), "delivery", value, "one of the deliveries"))?;
        }
        self.note_report(place, outcomes);
        self.complete_answer(place, outcomes);
        let connection = &mut self.connections[place];
        if self.settings.graph.back_off {
            connection.back_off(&mut self.actors, &self.settings.graph, &self.clock, outcomes);
        }
        let world = World::new(&self.actors, &self.settings, &self.clock);
        connection.record(world, outcomes);
        Ok(())
    }

    /// What the graph holds, and what it has done.
    pub fn stats(&self) -> GraphStats {
        GraphStats {
            actors: self.actors.count as u64,
            connections: self.connections.len() as u64,
            held: self.connections.iter().map(|connection| connection.table.held_count as u64).sum(),
            ..self.totals
        }
    }

    /// Applies a change that may concern many actors. Rebuilding each table is cheaper than telling it of them all.
    fn retune_where(&mut self, is_affected: impl Fn(&Placement) -> bool) {
        let mut is_any_affected = false;
        for slot in 0..self.actors.details.len() {
            if self.actors.occupant(slot) != Handle::NULL && is_affected(&self.actors.details[slot].placement) {
                self.actors.retune(slot, self.clock.ticks());
                is_any_affected = true;
            }
        }
        self.connections.iter_mut().for_each(|connection| connection.is_stale |= is_any_affected);
    }
}
