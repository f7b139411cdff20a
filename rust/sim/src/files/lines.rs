//! Splits text into lines, in bounded memory.

use std::io::BufRead;

use anyhow::{Context, Result, ensure};

use crate::limits;

/// Reads lines that end in LF, CRLF or CR.
pub(crate) struct Lines {
    text: Box<dyn BufRead>,
    /// The present line, ending in LF whatever the file has.
    line: Vec<u8>,
    number: u64,
    follows_carriage_return: bool,
}

impl Lines {
    pub(crate) fn new(text: Box<dyn BufRead>) -> Self {
        Self { text, line: Vec::new(), number: 0, follows_carriage_return: false }
    }

    pub(crate) fn number(&self) -> u64 {
        self.number
    }

    /// The line that `next` gave last.
    pub(crate) fn current(&self) -> &[u8] {
        &self.line
    }

    pub(crate) fn next(&mut self) -> Result<Option<&[u8]>> {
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
