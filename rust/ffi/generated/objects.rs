//! Written by `cargo xtask generate`. Do not edit.

use crate::calls;
use crate::object::{Kind, Object};

/// Shares the answers to queries among the zombies of one manager.
pub type QueryCache = Object<calls::cache::QueryCache>;

impl Kind for calls::cache::QueryCache {
    const NAME: &'static str = "query cache";
}

/// The records of one server world: their health, who has an actor, and what a shot hits. It holds up to 50,000.
pub type Crowd = Object<calls::crowd::Crowd>;

impl Kind for calls::crowd::Crowd {
    const NAME: &'static str = "crowd";
}

/// Turns the poses of records into instances, for a client, a listen host or a standalone game.
pub type CrowdView = Object<calls::crowd::CrowdView>;

impl Kind for calls::crowd::CrowdView {
    const NAME: &'static str = "crowd view";
}

/// Decides how the attacks and hits of one server world are sent.
pub type Events = Object<calls::events::Events>;

impl Kind for calls::events::Events {
    const NAME: &'static str = "events";
}

/// Decides which actors each connection is sent, and in what order, for one server net driver.
pub type Graph = Object<calls::graph::Graph>;

impl Kind for calls::graph::Graph {
    const NAME: &'static str = "graph";
}

/// Decides each zombie's LOD, rank, send rate, animation and target, for one world on a server or a client.
pub type Manager = Object<calls::manager::Manager>;

impl Kind for calls::manager::Manager {
    const NAME: &'static str = "manager";
}

/// Decides which navigation invokers of one server world are on.
pub type Navigation = Object<calls::navigation::Navigation>;

impl Kind for calls::navigation::Navigation {
    const NAME: &'static str = "navigation";
}

/// The text of one trace of a graph, for `zopt` to replay. Freeing it stops the recording.
pub type Recording = Object<calls::recording::Recording>;

impl Kind for calls::recording::Recording {
    const NAME: &'static str = "recording";
}

/// Issues the handles of one world.
pub type Registry = Object<calls::registry::Registry>;

impl Kind for calls::registry::Registry {
    const NAME: &'static str = "registry";
}

/// Turns one server connection's stream into smooth movement, on a client. Make a new one for each connection and
/// world, and after a replay jumps.
pub type StreamDecoder = Object<calls::stream::StreamDecoder>;

impl Kind for calls::stream::StreamDecoder {
    const NAME: &'static str = "stream decoder";
}

/// Decides when the decorative meshes of one world use Update Rate Optimization.
pub type UroGovernor = Object<calls::uro::UroGovernor>;

impl Kind for calls::uro::UroGovernor {
    const NAME: &'static str = "uro governor";
}

/// Walks the zombies of one server world that have no actor to the nearest target, over a copy of the navmesh.
pub type Walk = Object<calls::walk::Walk>;

impl Kind for calls::walk::Walk {
    const NAME: &'static str = "walk";
}
