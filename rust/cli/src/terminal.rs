//! How the command prints: results to standard output, and everything else to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use anyhow::Result;
use comfy_table::{CellAlignment, Table, presets};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Unlike `println!`, this does not panic on a closed pipe.
pub(crate) fn print(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{text}")?)
}

pub(crate) fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(value)?)
}

/// For a result that makes way for a file on standard output.
pub(crate) fn print_aside(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stderr(), "{text}")?)
}

pub(crate) fn warn(text: impl Display) {
    _ = writeln!(io::stderr(), "warning: {text}");
}

/// A name from a file, without anything that a terminal would obey.
pub(crate) fn harmless(name: &str) -> String {
    name.replace(char::is_control, " ")
}

/// A bar that shows only on a terminal, and goes when it is dropped.
pub(crate) fn progress(frames: u64) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:40} frame {pos} of {len}, {eta} to go")?;
    Ok(ProgressBar::new(frames).with_style(style).with_finish(ProgressFinish::AndClear))
}

/// The same, for work of no known length.
pub(crate) fn spinner() -> ProgressBar {
    ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear)
}

/// A table whose first column holds names and whose others hold numbers.
pub(crate) fn table<const COLUMNS: usize>(
    header: [&str; COLUMNS],
    rows: impl IntoIterator<Item = [String; COLUMNS]>,
) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(header).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((if index == 0 { 0 } else { 3 }, 0));
        column.set_cell_alignment(if index == 0 { CellAlignment::Left } else { CellAlignment::Right });
    }
    table.trim_fmt()
}

/// A number with commas between its thousands.
pub(crate) fn whole(number: f64) -> String {
    indicatif::HumanCount(number.round() as u64).to_string()
}

/// A count and its noun, as in `1 actor` and `2,000 actors`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", whole(count as f64), if count == 1 { "" } else { "s" })
}
