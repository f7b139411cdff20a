//! The calls that fit the stream into an engine's replication system.

use zopt_core::Error;
use zopt_core::transport::{self, StreamLink, StreamRoom, StreamRules};

/// Gives the lengths of the arrays to pass to a graph's `write_stream`, so that the engine neither drops nor delays a
/// message.
pub(crate) fn stream_room(link: &StreamLink) -> Result<StreamRoom, Error> {
    transport::stream_room(link)
}

/// Gives the fixed values by which a host runs the stream.
pub(crate) fn stream_rules() -> StreamRules {
    StreamRules::standard()
}
