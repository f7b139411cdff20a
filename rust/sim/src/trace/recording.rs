//! Gives the calls of a game's recording frame by frame.

use std::ops::Range;

use anyhow::{Context, Result, anyhow, bail, ensure};
use zopt_core::graph::Traits;
use zopt_core::recording::{COLUMNS, Entry, Parser};

use super::columns::Header;
use super::rows::Rows;
use crate::files::{Lines, Rereadable};
use crate::histogram::rounded;
use crate::limits;
use crate::row::Row;
use crate::source::{Provenance, Source};

/// Indices in [`COLUMNS`].
const FRAME: usize = 0;
const EVENT: usize = COLUMNS.len() - 2;
const NO_FRAME: &str = "the recording ends before its first frame is whole";

/// One pass over a recording.
struct Pass {
    rows: Rows,
    /// Where each of [`COLUMNS`] is among the cells.
    indices: [usize; COLUMNS.len()],
    parser: Parser,
    /// The frame of the row that was read last, which has not been parsed yet.
    ahead: Option<i64>,
    cut: Option<String>,
    /// The line of the row `end`, if anything follows it.
    early_end: Option<u64>,
}

impl Pass {
    /// Gives `None` for a file that does not start as a recording does.
    fn start(file: &mut Rereadable) -> Result<Option<Self>> {
        let mut lines = Lines::new(file.text()?);
        let header = Header::find(&mut lines)?;
        let indices = COLUMNS.map(|column| header.names.iter().position(|name| name == column));
        let (line, mut rows) = (lines.number(), Rows::new(lines, header.separator));
        let has_row = rows.read()?.is_some();
        let event = indices[EVENT].and_then(|index| rows.cells().get(index)).filter(|_| has_row).unwrap_or_default();
        let lacking = COLUMNS.iter().zip(indices).find(|(_, index)| index.is_none());
        match lacking {
            None if !has_row || event == b"end" => bail!("line {line}: {NO_FRAME}"),
            _ if !event.eq_ignore_ascii_case(b"recording") => return Ok(None),
            Some((column, _)) => {
                bail!("line {line}: the header has no column {column}, which a game's recording needs")
            }
            None => {}
        }
        let indices = indices.map(Option::unwrap_or_default);
        let mut pass = Self { rows, indices, parser: Parser::default(), ahead: None, cut: None, early_end: None };
        pass.take_row()?;
        Ok(Some(pass))
    }

    fn cell(&self, column: usize) -> &[u8] {
        self.rows.cells().get(self.indices[column]).unwrap_or_default()
    }

    fn take_row(&mut self) -> Result<()> {
        self.ahead = str::from_utf8(self.cell(FRAME)).ok().and_then(|cell| cell.parse::<u32>().ok()).map(i64::from);
        match self.ahead {
            _ if self.indices.iter().any(|&index| index >= self.rows.cells().len()) => {
                self.stop_at(anyhow!("the row has too few cells"))
            }
            None => self.stop_at(anyhow!("frame must be a whole number, in plain digits")),
            Some(_) => Ok(()),
        }
    }

    fn look_ahead(&mut self) -> Result<()> {
        self.ahead = None;
        match self.rows.read() {
            // A crash leaves half a quotation, half a gzip block or a run of zeros.
            Err(error) => self.cut = Some(format!("{error:#}")),
            Ok(None) => self.cut = Some(format!("line {}: the last row is missing", self.rows.line_number())),
            Ok(Some(_)) => self.take_row()?,
        }
        Ok(())
    }

    /// A bad row is an error, unless it is the last and so may have been cut.
    fn stop_at(&mut self, cause: anyhow::Error) -> Result<()> {
        let line = self.rows.line_number();
        if self.rows.read().is_ok_and(|next| next.is_some()) {
            return Err(cause.context(format!("line {line}")));
        }
        (self.ahead, self.cut) = (None, Some(format!("line {line}: the row is not whole")));
        Ok(())
    }

    fn parse(&mut self, entries: &mut Vec<Entry>) -> Result<()> {
        let mut texts = [""; COLUMNS.len()];
        for (text, index) in texts.iter_mut().zip(self.indices) {
            *text = str::from_utf8(self.rows.cells().get(index).unwrap_or_default())
                .ok()
                .context("this is not UTF-8 text")?;
        }
        let event = texts[EVENT].to_ascii_lowercase();
        texts[EVENT] = &event;
        Ok(self.parser.read(texts, entries)?)
    }

    /// The next frame and its calls. Only a later row shows that a frame is whole.
    fn next(&mut self) -> Result<Option<(i64, Vec<Entry>)>> {
        let (Some(frame), mut entries, mut row_count) = (self.ahead, Vec::new(), 0) else { return Ok(None) };
        while self.ahead == Some(frame) {
            if self.cell(EVENT).eq_ignore_ascii_case(b"end") {
                let line = self.rows.line_number();
                (self.ahead, self.early_end) = (None, (!matches!(self.rows.read(), Ok(None))).then_some(line));
                break;
            }
            row_count += 1;
            let (line, limit) = (self.rows.line_number(), limits::CALLS_PER_FRAME);
            ensure!(row_count <= limit, "line {line}: too many rows in frame {frame}: the limit is {limit}");
            match self.parse(&mut entries) {
                Ok(()) => self.look_ahead()?,
                Err(cause) => self.stop_at(cause)?,
            }
        }
        let Some(next) = self.ahead else { return Ok(None) };
        let (line, starts) =
            (self.rows.line_number(), entries.iter().filter(|entry| matches!(entry, Entry::Frame(_))).count());
        ensure!(
            next == frame + 1,
            "line {line}: frame {next} follows frame {frame}; a recording cannot be sorted or filtered"
        );
        ensure!(starts == 1, "line {line}: frame {frame} has {starts} rows with the event frame, but must have one");
        Ok(Some((frame, entries)))
    }
}

/// A trace that a game's graph wrote.
pub(super) struct Recording {
    name: String,
    frames: Range<i64>,
    provenance: Provenance,
    pass: Pass,
}

impl Recording {
    /// Checks the form of every row, or gives `None` if the file is some other trace.
    pub(super) fn open(name: &str, file: &mut Rereadable) -> Result<Option<Self>> {
        let Some(mut survey) = Pass::start(file)? else { return Ok(None) };
        let Some((first, opening)) = survey.next()? else { bail!("line {}: {NO_FRAME}", survey.rows.line_number()) };
        let [Entry::Start(_, version), Entry::Settings(settings), ..] = &opening[..] else {
            bail!("line 3: a recording's second row must have the event settings")
        };
        let (mut frames, mut seconds) = (first..first + 1, elapsed_s(&opening));
        let mut has_records = opening.iter().any(places_record);
        while let Some((frame, entries)) = survey.next()? {
            has_records = has_records || entries.iter().any(places_record);
            let is_restarted = entries.iter().any(|entry| matches!(entry, Entry::Start(..) | Entry::Memory(_)));
            ensure!(!is_restarted, "line {}: another recording begins in frame {frame}", survey.rows.line_number());
            (frames.end, seconds) = (frame + 1, seconds + elapsed_s(&entries));
        }
        let tick_rate_hz = rounded(((frames.end - frames.start) as f64 / seconds).clamp(0.01, 10_000.0), 2);
        file.check_whole()?;
        let Pass { cut, early_end, .. } = survey;
        let provenance = Provenance {
            version: version.clone(),
            settings: (**settings).clone(),
            tick_rate_hz,
            cut,
            early_end,
            has_records,
        };
        let pass = Pass::start(file)?.context("the file changed while it was read")?;
        Ok(Some(Self { name: name.to_owned(), frames, provenance, pass }))
    }
}

fn places_record(entry: &Entry) -> bool {
    matches!(entry, Entry::Add(_, placement) | Entry::Place(_, placement) if placement.traits.contains(Traits::ACTORLESS))
}

fn elapsed_s(entries: &[Entry]) -> f64 {
    entries.iter().map(|entry| if let Entry::Frame(elapsed_s) = entry { elapsed_s.max(0.0) } else { 0.0 }).sum()
}

impl Source for Recording {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn frames(&self) -> Range<i64> {
        self.frames.clone()
    }

    fn read_frame(&mut self, _frame: i64, _rows: &mut Vec<Row>) -> Result<()> {
        Ok(())
    }

    fn read_calls(&mut self) -> Result<Option<Vec<Entry>>> {
        Ok(Some(self.pass.next()?.context("the file changed while it was read")?.1))
    }

    fn provenance(&self) -> Option<&Provenance> {
        Some(&self.provenance)
    }
}
