//! Reading text as people save it, and writing files whole or not at all.

mod input;
mod output;

pub use input::read_settings;
pub(crate) use input::{Rereadable, quoted};
pub use output::check_distinct;
pub(crate) use output::{CsvFile, as_text};
