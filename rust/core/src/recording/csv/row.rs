//! A row of a recording. A value goes in the column of its key or, if there is none, into `data` as `key=value`.

use super::value::CellValue;
use crate::Error;

/// The header of a recording. The columns before `event` mean what they do in any trace.
pub const COLUMNS: [&str; 14] =
    ["frame", "id", "kind", "x", "y", "z", "vx", "vy", "vz", "yaw", "fov", "connection", "event", "data"];
const EVENT: usize = 12;
const DATA: usize = 13;

/// Goes up when an older `zopt` would misread a recording.
pub(super) const FORMAT: u32 = 1;
/// The events of the signals, in their order.
pub(super) const SIGNALS: [&str; 7] = ["force", "flush", "tear_off", "pause", "resume", "changed", "died"];
/// The event of a row that holds a piece of a later row's data.
pub(super) const PART: &str = "part";
/// A cell of this length still fits a spreadsheet, and the usual CSV readers.
const PART_BYTES: usize = 32_000;
/// How much of a bad value a message shows.
const SHOWN_BYTES: usize = 60;

#[inline]
fn column_of(key: &str) -> Option<usize> {
    COLUMNS.iter().position(|&column| column == key)
}

/// A row that is being written.
pub(super) struct CsvRowWriter<'a> {
    frame: u64,
    cells: [String; COLUMNS.len()],
    text: &'a mut String,
}

impl<'a> CsvRowWriter<'a> {
    pub(super) fn new(frame: u64, text: &'a mut String) -> Self {
        Self { frame, cells: Default::default(), text }
    }

    pub(super) fn set_frame(&mut self, frame: u64) {
        self.frame = frame;
    }

    /// Where the value of `key` is to be written.
    #[inline]
    pub(super) fn cell(&mut self, key: &str) -> &mut String {
        if let Some(column) = column_of(key) {
            return &mut self.cells[column];
        }
        let data = &mut self.cells[DATA];
        let space = if data.is_empty() { "" } else { " " };
        data.extend([space, key, "="]);
        data
    }

    #[inline]
    pub(super) fn put(&mut self, key: &str, value: &impl CellValue) -> &mut Self {
        value.write(self.cell(key));
        self
    }

    /// Leaves out a zero or an empty list.
    pub(super) fn put_nonzero<T: CellValue + Default + PartialEq>(&mut self, key: &str, value: &T) -> &mut Self {
        if *value == T::default() { self } else { self.put(key, value) }
    }

    /// Appends the row to the text, and starts another.
    pub(super) fn end(&mut self, event: &str) {
        if self.cells[DATA].len() > PART_BYTES {
            self.write_parts();
        }
        let data = &mut self.cells[DATA];
        if data.contains([',', '"']) {
            *data = format!("\"{}\"", data.replace('"', "\"\""));
        }
        self.cells[EVENT].push_str(event);
        self.frame.write(self.text);
        for cell in &mut self.cells[1..] {
            self.text.push(',');
            self.text.push_str(cell);
            cell.clear();
        }
        self.text.push('\n');
    }

    fn write_parts(&mut self) {
        let data = std::mem::take(&mut self.cells[DATA]);
        let (mut part, mut rest) = (CsvRowWriter::new(self.frame, self.text), &data[..]);
        while !rest.is_empty() {
            // Readers drop a space at the end of a cell.
            let piece = rest[..rest.floor_char_boundary(PART_BYTES - "text=".len())].trim_end();
            part.cell("text").push_str(piece);
            part.end(PART);
            rest = &rest[piece.len()..];
        }
    }
}

/// A row that is being read.
pub(super) struct CsvRowReader<'a> {
    cells: [&'a str; COLUMNS.len()],
    /// The registry's tag, which handles in the text leave out.
    tag: u16,
}

impl<'a> CsvRowReader<'a> {
    pub(super) fn new(cells: [&'a str; COLUMNS.len()], tag: u16) -> Self {
        Self { cells, tag }
    }

    pub(super) fn event(&self) -> &'a str {
        self.cells[EVENT]
    }

    pub(super) fn with_data(mut self, data: &'a str) -> Self {
        self.cells[DATA] = data;
        self
    }

    pub(super) fn pairs(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.cells[DATA].split(' ').filter_map(|pair| pair.split_once('='))
    }

    /// The value of the only key in `data`, which may hold anything.
    pub(super) fn whole_value(&self) -> &'a str {
        self.cells[DATA].split_once('=').unwrap_or_default().1
    }

    #[inline]
    pub(super) fn text(&self, key: &str) -> &'a str {
        let in_data = || self.pairs().find(|&(name, _)| name == key).unwrap_or_default().1;
        column_of(key).map_or_else(in_data, |column| self.cells[column])
    }

    #[inline]
    pub(super) fn get<T: CellValue>(&self, key: &'static str) -> Result<T, Error> {
        T::read(self.text(key), self.tag).ok_or_else(|| self.refusal(key, T::RULE))
    }

    pub(super) fn get_optional<T: CellValue>(&self, key: &'static str) -> Result<Option<T>, Error> {
        if self.text(key).is_empty() { Ok(None) } else { self.get(key).map(Some) }
    }

    /// Takes a missing value as a zero or an empty list.
    pub(super) fn get_or_zero<T: CellValue + Default>(&self, key: &'static str) -> Result<T, Error> {
        self.get_optional(key).map(Option::unwrap_or_default)
    }

    pub(super) fn refusal(&self, key: &'static str, rule: &'static str) -> Error {
        let text = self.text(key);
        Error::invalid(key, &text[..text.floor_char_boundary(SHOWN_BYTES)], rule)
    }
}
