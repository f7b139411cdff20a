//! Makes a recording's calls again.

use crate::recording::entry::Entry;
use crate::recording::keyframe::decode_snapshot;
use crate::{Error, Graph, Registry, Settings};

/// Plays one recording on a graph. It stands in for the recorded game's registry.
#[derive(Clone, Debug)]
pub struct Player {
    actors: Registry,
    /// Apart from the actors: a game that released a handle too early can have one of each at the same index.
    connections: Registry,
}

impl Default for Player {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Player {
    fn new(tag: u16) -> Self {
        Self { actors: Registry::new(tag), connections: Registry::new(tag) }
    }

    /// A registry in which the recording's actors are live, for other objects that are to take them.
    pub fn registry(&self) -> &Registry {
        &self.actors
    }

    /// Makes the call that `entry` recorded. A recording's first entry replaces the graph with an empty one.
    ///
    /// Gathers, reports and writes of the stream are left to the caller, who wants their results.
    pub fn play(&mut self, graph: &mut Graph, entry: &Entry) -> Result<(), Error> {
        match entry {
            Entry::Start(tag, _) => {
                *self = Self::new(*tag);
                *graph = Graph::new(&self.actors, &Settings::default());
                Ok(())
            }
            Entry::Settings(settings) => {
                let mut settings = settings.clone();
                settings.recording.ring_s = 0.0;
                graph.apply_settings(&settings);
                Ok(())
            }
            Entry::Class(class_id, tuning) => graph.set_class(*class_id, tuning),
            Entry::Add(state, placement) => graph.add_actor(self.actors.adopt(state.actor), state, placement),
            Entry::Remove(actor) => graph.remove_actor(*actor),
            Entry::Place(actor, placement) => graph.set_placement(*actor, placement),
            Entry::Tune(actor, tuning) => graph.set_tuning(*actor, tuning),
            Entry::Rate(change) => graph.set_rates(&[*change]),
            Entry::Moves(states) => graph.move_actors(states),
            Entry::Dormancy(actor, dormancy) => graph.set_dormancy(*actor, *dormancy),
            Entry::Signal(actor, signal) => graph.signal(*actor, *signal),
            Entry::Name(handle, name) => graph.set_name(*handle, name),
            Entry::Join(connection) => graph.add_connection(self.connections.adopt(*connection), *connection),
            Entry::Quit(connection) => graph.remove_connection(*connection),
            Entry::Link(connection, link) => graph.set_link(*connection, link),
            Entry::Groups(connection, groups) => graph.set_groups(*connection, groups),
            Entry::Levels(connection, levels) => graph.set_levels(*connection, levels),
            Entry::Focus(connection, actors) => graph.set_focus(*connection, actors),
            Entry::ConnectionTuning(connection, actor, tuning) => {
                graph.set_connection_tuning(*connection, *actor, tuning)
            }
            Entry::Relation(connection, actor, relation) => graph.set_relation(*connection, *actor, *relation),
            Entry::Memory(bytes) => graph.restore_snapshot(decode_snapshot(bytes)?),
            Entry::Frame(elapsed_s) => graph.begin_frame(*elapsed_s),
            Entry::Streaming(connection, mode) => graph.set_streaming(*connection, *mode),
            Entry::Acknowledge(connection, bytes) => match graph.acknowledge(*connection, bytes) {
                // It answers messages of an earlier release, which this graph has not written.
                Err(Error::OtherStreamFormat { .. }) => Ok(()),
                result => result,
            },
            Entry::Holds(..) | Entry::Gather(_) | Entry::Report(..) | Entry::WriteStream(..) | Entry::End => Ok(()),
        }
    }
}
