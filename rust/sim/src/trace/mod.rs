//! Traces: CSV files of what every entity did in every frame, or of every call on a game's graph.

mod columns;
mod number;
mod reader;
mod recording;
mod rows;
mod writer;

use std::path::Path;

use anyhow::{Context, Result};

use crate::Source;
use crate::files::{Rereadable, input_name};
use reader::Trace;
use recording::Recording;
pub(crate) use writer::Recorder;

/// Opens a trace of either kind, and checks the form of every row. `-` is standard input.
pub fn open_trace(path: &Path) -> Result<Box<dyn Source>> {
    let name = input_name(path);
    let open = || -> Result<Box<dyn Source>> {
        let mut file = Rereadable::open(path)?;
        Ok(match Recording::open(&name, &mut file)? {
            Some(recording) => Box::new(recording),
            None => Box::new(Trace::open(&name, &mut file)?),
        })
    };
    open().context(name.clone())
}
