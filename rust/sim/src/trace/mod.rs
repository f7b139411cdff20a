//! Traces: CSV files of what every entity did in every frame.

mod cells;
mod columns;
mod number;
mod reader;
mod writer;

pub use reader::Trace;
pub(crate) use writer::Recorder;
