//! Reading text as people save it, and writing files whole or not at all.

mod input;
mod lines;
mod output;
mod spool;
mod typed;

use std::path::Path;

pub use input::merge_settings;
pub(crate) use input::{Rereadable, input_name, quoted};
pub(crate) use lines::Lines;
pub use output::check_distinct;
pub(crate) use output::{CsvFile, OutputFile, as_text};
pub(crate) use typed::could_be_thousands;
pub use typed::typed_value;

/// Whether `path` stands for standard input or output.
pub fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}
