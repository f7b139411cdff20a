//! The calls that fit the stream into an engine.

use zopt_core::transport::{self, StreamLink, StreamRoom, StreamRules};
use zopt_core::{ActorState, Error, Viewer};

/// Gives the lengths of the arrays to pass to a graph's `write_stream`, so that the engine neither drops nor delays a
/// message.
pub(crate) fn stream_room(link: &StreamLink) -> Result<StreamRoom, Error> {
    transport::stream_room(link)
}

/// Gives the fixed values by which a host runs the stream.
pub(crate) fn stream_rules() -> StreamRules {
    StreamRules::standard()
}

/// Sets `due` to 1 for each zombie whose move from where it is `placed` to where a decoder has `posed` it could be
/// seen, and to 0 for those that can wait. The three arrays have one length.
pub(crate) fn find_visible_moves(
    viewers: &[Viewer],
    posed: &[ActorState],
    placed: &[ActorState],
    due: &mut [u8],
) -> Result<(), Error> {
    zopt_core::find_visible_moves(viewers, posed, placed, due)
}
