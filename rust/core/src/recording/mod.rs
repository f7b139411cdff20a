//! Records the calls on a graph, so that `zopt` can make them again and get the same sends.
//!
//! The graph only copies each call into a log, and hands the log over when its frame ends. A [`Recording`] turns
//! those into the text of a trace, on whatever thread the host likes, and never touches the graph.
//!
//! ```
//! use zopt_core::recording::RecordingKind;
//! use zopt_core::{Graph, Registry, Settings};
//!
//! let mut graph = Graph::new(&Registry::new(1), &Settings::default());
//! let mut recording = graph.record(RecordingKind::FROM_NOW)?;
//! graph.begin_frame(1.0 / 30.0)?;
//! graph.stop_recordings();
//!
//! let mut text = [0; 65_536];
//! let read = recording.read(&mut text);
//! assert!(read.is_finished == 1 && text.starts_with(b"frame,id,"));
//! # Ok::<(), zopt_core::Error>(())
//! ```

mod csv;
pub(crate) mod entry;
mod frame_log;
pub(crate) mod journal;
pub(crate) mod keyframe;
mod output;
mod records;
mod ring;

#[cfg(feature = "tools")]
pub use csv::{read::Parser, row::COLUMNS};
#[cfg(feature = "tools")]
pub use entry::{Entry, Gather, StreamWrite};
pub use keyframe::VERSION;
pub use output::Recording;
pub use records::{RecordingKind, RecordingRead, RecordingStatus};
