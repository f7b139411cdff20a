//! Written by `cargo xtask generate`. Do not edit.

use crate::calls;
use crate::object::{Kind, Object};

/// Shares the answers to queries among the zombies of one manager.
pub type QueryCache = Object<calls::cache::QueryCache>;

impl Kind for calls::cache::QueryCache {
    const NAME: &'static str = "query cache";
}

/// Decides which actors each connection is sent, and in what order, for one server net driver.
pub type Graph = Object<calls::graph::Graph>;

impl Kind for calls::graph::Graph {
    const NAME: &'static str = "graph";
}

/// Decides each zombie's LOD, rank and send rate, for one world on a server or a client.
pub type Manager = Object<calls::manager::Manager>;

impl Kind for calls::manager::Manager {
    const NAME: &'static str = "manager";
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
