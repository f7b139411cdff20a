//! A recording's calls.

use zopt_core::recording::{self, RecordingKind, RecordingRead};

use super::graph::Graph;
use crate::object::Object;
use crate::status::Refusal;

/// The text of one trace of a graph, for `zopt` to replay. Freeing it stops the recording.
pub struct Recording {
    core: recording::Recording,
}

impl Recording {
    /// Starts to record a graph from its next frame, or takes its recent past.
    pub(crate) fn new(graph: &Object<Graph>, kind: RecordingKind) -> Result<Self, Refusal> {
        graph.call(|graph| Ok(Self { core: graph.core.record(kind)? }))
    }

    /// Writes the next bytes of the file. Fewer than fit means that there are no more for now. This does the slow part
    /// of recording and never holds up the graph, so call it from the thread that writes the file.
    pub(crate) fn read(&mut self, bytes: &mut [u8]) -> RecordingRead {
        self.core.read(bytes)
    }
}
