//! Splits lines into rows of cells with the `csv` crate, which by itself neither limits a row's length, nor counts
//! lines that end in CR, nor refuses a quotation that is never closed.

use std::io::{self, Read};

use anyhow::Result;

use crate::files::Lines;
use crate::limits;

/// The cells of one row, without the spaces around them.
#[derive(Default)]
pub(super) struct Cells(csv::ByteRecord);

impl Cells {
    /// Splits a line that stands alone.
    pub(super) fn of_line(line: &[u8], separator: u8) -> Result<Self> {
        let mut cells = Self::default();
        csv_reader(line, separator).read_byte_record(&mut cells.0)?;
        Ok(cells)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn get(&self, index: usize) -> Option<&[u8]> {
        self.0.get(index).map(<[u8]>::trim_ascii)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.0.iter().map(<[u8]>::trim_ascii)
    }
}

fn csv_reader<R: Read>(text: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new().delimiter(separator).has_headers(false).flexible(true).from_reader(text)
}

/// Reads the rows below a header.
pub(super) struct Rows {
    reader: csv::Reader<LineFeeder>,
    cells: Cells,
}

impl Rows {
    pub(super) fn new(lines: Lines, separator: u8) -> Self {
        let feeder = LineFeeder { lines, unread_bytes: 0, row_line: 0, row_bytes: 0 };
        Self { reader: csv_reader(feeder, separator), cells: Cells::default() }
    }

    /// Of the row that was read last.
    pub(super) fn cells(&self) -> &Cells {
        &self.cells
    }

    /// Of the line that was read last.
    pub(super) fn line_number(&self) -> u64 {
        self.reader.get_ref().lines.number()
    }

    /// Reads the next row that is not empty, and returns the line on which it starts.
    pub(super) fn read(&mut self) -> Result<Option<u64>> {
        loop {
            self.reader.get_mut().row_bytes = 0;
            if !self.reader.read_byte_record(&mut self.cells.0)? {
                return Ok(None);
            }
            if self.cells.iter().any(|cell| !cell.is_empty()) {
                return Ok(Some(self.reader.get_ref().row_line));
            }
        }
    }
}

/// Gives the parser one line at a time. If that asks for another in the middle of a row, a quotation is open.
struct LineFeeder {
    lines: Lines,
    /// At the end of the current line.
    unread_bytes: usize,
    /// Where the row that is being parsed starts, and its length so far.
    row_line: u64,
    row_bytes: usize,
}

impl Read for LineFeeder {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.unread_bytes == 0 {
            let line = self.lines.next().map_err(|error| io::Error::other(format!("{error:#}")))?;
            let length = line.map_or(0, <[u8]>::len);
            if self.row_bytes == 0 {
                // The parser skips a line that is only its ending, so no row starts there.
                (self.row_line, self.row_bytes) = (self.lines.number(), if length > 1 { length } else { 0 });
            } else {
                self.row_bytes += length;
                if length == 0 || self.row_bytes > limits::ROW_BYTES + 1 {
                    let cause = format!("line {}: a quotation mark opens here and is not closed", self.row_line);
                    return Err(io::Error::other(cause));
                }
            }
            self.unread_bytes = length;
        }
        let line = self.lines.current();
        (&line[line.len() - self.unread_bytes..]).read(out).inspect(|count| self.unread_bytes -= count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: String) -> Result<Vec<(u64, usize)>> {
        let (mut rows, mut found) = (Rows::new(Lines::new(Box::new(io::Cursor::new(text))), b','), Vec::new());
        while let Some(line) = rows.read()? {
            found.push((line, rows.cells().iter().map(<[u8]>::len).sum()));
        }
        Ok(found)
    }

    #[test]
    fn a_row_has_the_number_of_its_first_line_with_any_line_ending() {
        let text = format!("\n\na,\"b\n\nc\"\n ,\n\n{}\nd", "e".repeat(limits::ROW_BYTES));
        for ending in ["\n", "\r\n", "\r"] {
            assert_eq!(read(text.replace('\n', ending)).unwrap(), [(3, 5), (8, limits::ROW_BYTES), (9, 1)]);
        }
    }

    #[test]
    fn an_open_quotation_is_refused_at_the_end_of_the_file_or_at_the_limit_of_a_row() {
        for rest in [String::new(), "\nc".repeat(limits::ROW_BYTES) + "\"\n"] {
            let error = read(format!("a\n\n\"b{rest}")).unwrap_err();
            assert_eq!(format!("{error:#}"), "line 3: a quotation mark opens here and is not closed");
        }
    }
}
