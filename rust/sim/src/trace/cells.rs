//! Splits text into rows of cells, in bounded memory and with true line numbers.

use std::io::BufRead;

use anyhow::{Context, Result, bail, ensure};
use csv_core::ReadRecordResult;

use crate::limits;

/// Reads lines that end in LF, CRLF or CR.
pub(super) struct Lines {
    text: Box<dyn BufRead>,
    /// The present line, ending in LF whatever the file has.
    line: Vec<u8>,
    number: u64,
    follows_carriage_return: bool,
}

impl Lines {
    pub(super) fn new(text: Box<dyn BufRead>) -> Self {
        Self { text, line: Vec::new(), number: 0, follows_carriage_return: false }
    }

    pub(super) fn number(&self) -> u64 {
        self.number
    }

    pub(super) fn next(&mut self) -> Result<Option<&[u8]>> {
        self.line.clear();
        self.number += 1;
        loop {
            let number = self.number;
            let bytes = self.text.fill_buf().with_context(|| format!("line {number}: cannot read on"))?;
            if std::mem::take(&mut self.follows_carriage_return) && bytes.starts_with(b"\n") {
                self.text.consume(1);
                continue;
            }
            if bytes.is_empty() && self.line.is_empty() {
                return Ok(None);
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let is_complete = end.is_some() || bytes.is_empty();
            self.line.extend_from_slice(&bytes[..end.unwrap_or(bytes.len())]);
            self.follows_carriage_return = end.is_some_and(|end| bytes[end] == b'\r');
            let used = end.map_or(bytes.len(), |end| end + 1);
            self.text.consume(used);
            let limit = limits::ROW_BYTES;
            ensure!(self.line.len() <= limit, "line {number}: the line is too long: the limit is {limit} bytes");
            if is_complete {
                self.line.push(b'\n');
                return Ok(Some(&self.line));
            }
        }
    }
}

/// The cells of one row.
pub(super) struct Cells {
    parser: csv_core::Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    byte_count: usize,
    count: usize,
}

impl Cells {
    pub(super) fn new(separator: u8) -> Self {
        Self {
            parser: csv_core::ReaderBuilder::new().delimiter(separator).build(),
            bytes: vec![0; limits::ROW_BYTES + 1],
            ends: vec![0; limits::ROW_BYTES + 2],
            byte_count: 0,
            count: 0,
        }
    }

    /// Splits a line that stands alone.
    pub(super) fn split(&mut self, line: &[u8]) {
        self.parser.reset();
        (self.byte_count, self.count) = (0, 0);
        self.feed(line);
    }

    /// Reads the next row that is not empty, and returns the line on which it starts.
    pub(super) fn read(&mut self, lines: &mut Lines) -> Result<Option<u64>> {
        loop {
            let start = lines.number() + 1;
            let Some(line) = lines.next()? else { return Ok(None) };
            if line.trim_ascii().is_empty() {
                continue;
            }
            (self.byte_count, self.count) = (0, 0);
            let mut progress = self.feed(line);
            while progress != ReadRecordResult::Record {
                match lines.next()? {
                    Some(line) if progress == ReadRecordResult::InputEmpty => progress = self.feed(line),
                    _ => bail!("line {start}: a quotation mark opens here and is not closed"),
                }
            }
            if self.iter().any(|cell| !cell.is_empty()) {
                return Ok(Some(start));
            }
        }
    }

    fn feed(&mut self, line: &[u8]) -> ReadRecordResult {
        let (progress, _, bytes, cells) =
            self.parser.read_record(line, &mut self.bytes[self.byte_count..], &mut self.ends[self.count..]);
        self.byte_count += bytes;
        self.count += cells;
        progress
    }

    pub(super) fn len(&self) -> usize {
        self.count
    }

    pub(super) fn get(&self, index: usize) -> Option<&[u8]> {
        let end = *self.ends[..self.count].get(index)?;
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        Some(self.bytes[start..end].trim_ascii())
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.count).filter_map(|index| self.get(index))
    }
}
