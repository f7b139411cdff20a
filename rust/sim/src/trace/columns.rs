//! Finds a trace's header, and reads rows by it.

use std::ops::RangeInclusive;

use anyhow::{Result, anyhow, bail, ensure};
use zopt_core::MAX_COORDINATE_CM;

use super::number::Numbers;
use super::rows::Cells;
use crate::files::{Lines, could_be_thousands, quoted};
use crate::limits;
use crate::row::{Event, Kind, Row, keywords};

keywords! {
    enum Column {
        Frame = "frame",
        Id = "id",
        Kind = "kind",
        X = "x",
        Y = "y",
        Z = "z",
        Vx = "vx",
        Vy = "vy",
        Vz = "vz",
        Yaw = "yaw",
        Pitch = "pitch",
        Fov = "fov",
        Connection = "connection",
        Cull = "cull",
        Rate = "rate",
        Priority = "priority",
        Parent = "parent",
        Team = "team",
        Event = "event",
        Speed = "speed",
    }
}

const REQUIRED: [Column; 4] = [Column::Frame, Column::Id, Column::X, Column::Y];
const SEPARATORS: [u8; 4] = *b",;\t|";
/// Every whole number up to this one is exact as a float.
const LARGEST_FRAME: f64 = 9e15;

/// Which cell holds what.
pub(super) struct Header {
    pub(super) separator: u8,
    /// The names of the columns that mean nothing here.
    pub(super) ignored: Vec<String>,
    /// Of every cell, in lower case.
    pub(super) names: Vec<String>,
    columns: Vec<(usize, Column)>,
    /// How many cells a row has at least, and at most.
    widths: RangeInclusive<usize>,
}

impl Header {
    /// Reads past any title, up to and including the header.
    pub(super) fn find(lines: &mut Lines) -> Result<Self> {
        let mut nearest = (0, REQUIRED.to_vec());
        for number in 1..=limits::TITLE_LINES + 1 {
            let Some(line) = lines.next()? else { break };
            ensure!(!line.contains(&0), "line {number}: this is not UTF-8, nor UTF-16 with a byte-order mark");
            for separator in SEPARATORS {
                let header = Self::new(separator, &Cells::of_line(line, separator)?);
                let absent: Vec<_> = REQUIRED.into_iter().filter(|&column| header.count(column) == 0).collect();
                if absent.is_empty() {
                    if let Some((_, column)) = header.columns.iter().find(|(_, column)| header.count(*column) > 1) {
                        bail!("line {number}: the header has the column {} twice", column.word());
                    }
                    return Ok(header);
                }
                if absent.len() < nearest.1.len() {
                    nearest = (number, absent);
                }
            }
        }
        let absent = nearest.1.iter().map(|column| column.word()).collect::<Vec<_>>().join(", ");
        match nearest.0 {
            0 => bail!("line 1: there is no header; a trace starts with one that names the columns {absent}"),
            line => bail!("line {line}: the header has no column {absent}; a trace needs frame, id, x and y"),
        }
    }

    fn new(separator: u8, cells: &Cells) -> Self {
        let (mut columns, mut ignored, mut least, mut most) = (Vec::new(), Vec::new(), 0, 0);
        for (index, name) in cells.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            let name = String::from_utf8_lossy(name);
            match Column::from_word(name.trim()) {
                Some(column) => {
                    columns.push((index, column));
                    least = if REQUIRED.contains(&column) { index + 1 } else { least };
                }
                None => ignored.push(quoted(&name)),
            }
            most = index + 1;
        }
        let names = cells.iter().map(|name| String::from_utf8_lossy(name).trim().to_lowercase()).collect();
        Self { separator, ignored, names, columns, widths: least..=most }
    }

    fn count(&self, wanted: Column) -> usize {
        self.columns.iter().filter(|(_, column)| *column == wanted).count()
    }

    /// Refuses a row whose cells cannot be under their own headings. Empty cells at its end may be left off.
    pub(super) fn check_width(&self, cells: &Cells) -> Result<()> {
        let (count, width) = (cells.len(), *self.widths.end());
        ensure!(count >= *self.widths.start(), "the row has {count} of the header's {width} cells");
        ensure!(
            count <= width || cells.iter().skip(width).all(<[u8]>::is_empty),
            "the row has {count} cells, but the header has {width}; put a cell that holds the separator in quotes"
        );
        Ok(())
    }

    /// The cells that mean something, in the order that [`Self::parse`] takes them.
    pub(super) fn pick<'a>(&self, cells: &'a Cells) -> impl Iterator<Item = &'a [u8]> {
        self.columns.iter().map(|&(index, _)| cells.get(index).unwrap_or_default())
    }

    /// Returns a row with its frame.
    pub(super) fn parse<'a>(
        &self,
        picked: impl Iterator<Item = &'a [u8]>,
        line: u64,
        numbers: &mut Numbers,
    ) -> Result<(i64, Row)> {
        let (mut frame, mut row) = (None, Row { line, ..Row::default() });
        for (&(_, column), bytes) in self.columns.iter().zip(picked) {
            let Some(text) = str::from_utf8(bytes).ok().filter(|_| !bytes.contains(&0)).map(str::trim) else {
                bail!("{} is not UTF-8 text; save the file as UTF-8", column.word());
            };
            if text.is_empty() {
                continue;
            }
            let cell = Cell { column, text, line };
            let mut number = |least, most| cell.number(numbers, least..=most).map(Some);
            let mut float = |least, most| number(least, most).map(|value| value.map(|value| value as f32));
            match column {
                Column::Frame => frame = Some(cell.frame()?),
                Column::Id => row.id = text.into(),
                Column::Kind => row.kind = Some(cell.keyword(Kind::from_word(text), Kind::WORDS)?),
                Column::X | Column::Y | Column::Z => {
                    let axis = column as usize - Column::X as usize;
                    row.position_cm[axis] = number(-MAX_COORDINATE_CM, MAX_COORDINATE_CM)?;
                }
                Column::Vx | Column::Vy | Column::Vz => {
                    let axis = column as usize - Column::Vx as usize;
                    row.velocity_cm_s[axis] = float(-MAX_COORDINATE_CM, MAX_COORDINATE_CM)?;
                }
                Column::Yaw => row.yaw_degrees = float(-1e9, 1e9)?,
                Column::Pitch => row.pitch_degrees = float(-1e9, 1e9)?,
                Column::Fov => row.fov_degrees = float(0.01, 360.0)?,
                Column::Connection => row.connection = Some(text.into()),
                Column::Cull => row.cull_distance_cm = float(0.0, MAX_COORDINATE_CM)?,
                Column::Rate => row.rate_hz = float(0.0, 10_000.0)?,
                Column::Priority => row.priority = float(0.0, 10_000.0)?,
                Column::Parent => row.parent = Some(text.into()),
                Column::Speed => {
                    let is_unclear = text.contains(',') && could_be_thousands(text);
                    let value = Numbers::default().read(text, line).filter(|_| !is_unclear);
                    row.speed_cm_s = Some(value.map_or(f32::NAN, |value| value as f32));
                }
                Column::Team => row.team = Some(text.into()),
                Column::Event => row.event = Some(cell.keyword(Event::from_word(text), Event::WORDS)?),
            }
        }
        let Some(frame) = frame else { bail!("frame is empty") };
        ensure!(!row.id.is_empty(), "id is empty");
        Ok((frame, row))
    }
}

struct Cell<'a> {
    column: Column,
    text: &'a str,
    line: u64,
}

impl Cell<'_> {
    fn refusal(&self, rule: &str) -> anyhow::Error {
        anyhow!("{} is {}, but must be {rule}", self.column.word(), quoted(self.text))
    }

    fn number(&self, numbers: &mut Numbers, range: RangeInclusive<f64>) -> Result<f64> {
        match numbers.read(self.text, self.line) {
            Some(value) if range.contains(&value) => Ok(value),
            Some(_) => Err(self.refusal(&format!("from {} to {}", range.start(), range.end()))),
            None => Err(self.refusal("a finite number, as in -1234.5")),
        }
    }

    fn frame(&self) -> Result<i64> {
        let value = Numbers::default().read(self.text, self.line).filter(|_| !could_be_thousands(self.text));
        let whole = value.filter(|value| value.fract() == 0.0 && value.abs() <= LARGEST_FRAME);
        whole.map(|value| value as i64).ok_or_else(|| self.refusal("a whole number of at most 15 plain digits"))
    }

    fn keyword<T>(&self, found: Option<T>, words: &[&str]) -> Result<T> {
        found.ok_or_else(|| self.refusal(&format!("one of {}", words.join(", "))))
    }
}
