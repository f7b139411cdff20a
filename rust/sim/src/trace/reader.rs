//! Gives a trace's rows frame by frame.

use std::ops::Range;

use anyhow::{Context, Result, bail, ensure};

use super::columns::Header;
use super::number::Numbers;
use super::rows::Rows;
use crate::files::{Lines, Rereadable};
use crate::limits;
use crate::row::Row;
use crate::source::Source;

/// One pass over a file, in the file's order.
struct Pass {
    rows: Rows,
    header: Header,
    numbers: Numbers,
}

impl Pass {
    fn start(file: &mut Rereadable) -> Result<Self> {
        let mut lines = Lines::new(file.text()?);
        let header = Header::find(&mut lines)?;
        Ok(Self { rows: Rows::new(lines, header.separator), header, numbers: Numbers::default() })
    }

    fn next(&mut self) -> Result<Option<(i64, Row)>> {
        let Some(line) = self.rows.read()? else { return Ok(None) };
        let parse = |()| self.header.parse(self.header.pick(self.rows.cells()), line, &mut self.numbers);
        self.header.check_width(self.rows.cells()).and_then(parse).map(Some).with_context(|| format!("line {line}"))
    }
}

/// What a first pass learns, so that a bad file is refused before any frame is run.
struct Survey {
    frames: Range<i64>,
    is_in_order: bool,
}

impl Survey {
    fn take(mut pass: Pass) -> Result<Self> {
        let mut span: Option<(i64, i64)> = None;
        let (mut is_in_order, mut sorting_bytes) = (true, 0);
        while let Some((frame, Row { line, .. })) = pass.next()? {
            let (first, last) = span.get_or_insert((frame, frame));
            is_in_order &= frame >= *last;
            (*first, *last) = (frame.min(*first), frame.max(*last));
            ensure!(
                last.abs_diff(*first) < limits::FRAMES,
                "line {line}: too many frames, from {first} to {last}: the limit is {}",
                limits::FRAMES
            );
            sorting_bytes += size_of::<Stored>();
            sorting_bytes += pass.header.pick(pass.rows.cells()).map(|cell| cell.len() + 1).sum::<usize>();
            ensure!(
                is_in_order || sorting_bytes <= limits::SORTING_BYTES,
                "line {line}: too many rows to sort: the limit is {} MiB; put the rows in frame order",
                limits::SORTING_BYTES >> 20
            );
        }
        pass.numbers.check_unambiguous()?;
        let Some((first, last)) = span else {
            bail!("line {}: there are no rows under the header", pass.rows.line_number())
        };
        Ok(Self { frames: first..last + 1, is_in_order })
    }
}

/// A row that waits for its frame. Its text is a fifth of the size of a parsed row.
struct Stored {
    frame: i64,
    line: u64,
    text: Range<u32>,
}

/// The rows of a whole file, in frame order.
struct Sorted {
    /// Cells, each ended by a zero byte, which no cell holds.
    text: Vec<u8>,
    rows: std::vec::IntoIter<Stored>,
}

impl Sorted {
    fn load(pass: &mut Pass) -> Result<Self> {
        let (mut text, mut rows) = (Vec::new(), Vec::new());
        while let Some((frame, Row { line, .. })) = pass.next()? {
            let start = text.len() as u32;
            pass.header.pick(pass.rows.cells()).for_each(|cell| text.extend(cell.iter().chain(&[0])));
            rows.push(Stored { frame, line, text: start..text.len() as u32 });
        }
        rows.sort_unstable_by_key(|row| (row.frame, row.line));
        Ok(Self { text, rows: rows.into_iter() })
    }

    fn next(&mut self, pass: &mut Pass) -> Result<Option<(i64, Row)>> {
        let Some(row) = self.rows.next() else { return Ok(None) };
        let cells = self.text[row.text.start as usize..row.text.end as usize].split(|&byte| byte == 0);
        pass.header.parse(cells, row.line, &mut pass.numbers).map(Some)
    }
}

/// A trace file. One whose rows are in frame order is streamed; any other is sorted in memory.
pub(super) struct Trace {
    name: String,
    frames: Range<i64>,
    pass: Pass,
    sorted: Option<Sorted>,
    /// The first row of a later frame.
    ahead: Option<(i64, Row)>,
}

impl Trace {
    /// Checks the form of every row.
    pub(super) fn open(name: &str, file: &mut Rereadable) -> Result<Self> {
        let Survey { frames, is_in_order } = Survey::take(Pass::start(file)?)?;
        let mut pass = Pass::start(file)?;
        let sorted = if is_in_order { None } else { Some(Sorted::load(&mut pass)?) };
        let mut trace = Self { name: name.to_owned(), frames, pass, sorted, ahead: None };
        trace.ahead = trace.next_row()?;
        Ok(trace)
    }

    fn next_row(&mut self) -> Result<Option<(i64, Row)>> {
        match &mut self.sorted {
            Some(sorted) => sorted.next(&mut self.pass),
            None => self.pass.next(),
        }
    }
}

impl Source for Trace {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn ignored_columns(&self) -> &[String] {
        &self.pass.header.ignored
    }

    fn frames(&self) -> Range<i64> {
        self.frames.clone()
    }

    fn read_frame(&mut self, frame: i64, rows: &mut Vec<Row>) -> Result<()> {
        while let Some((_, row)) = self.ahead.take_if(|(row_frame, _)| *row_frame <= frame) {
            let limit = limits::ROWS_PER_FRAME;
            ensure!(rows.len() < limit, "line {}: too many rows in frame {frame}: the limit is {limit}", row.line);
            rows.push(row);
            self.ahead = self.next_row()?;
        }
        Ok(())
    }
}
