//! How a column follows its table's rows. Columns are padded with default values to a multiple of `LANES`.

use std::ops::Range;

use crate::lanes::LANES;

/// A move that a table has made of its rows. Every other column that is indexed by row must make it too.
#[must_use]
pub(crate) enum RowMove<'a> {
    /// `rows` moved by one to start at `to`, over a blank row, which left `new_row` free.
    Shift { rows: Range<usize>, to: usize, new_row: usize },
    /// New rows were put among the `old_len` old ones, and are now at `new_rows`.
    Insert { old_len: usize, new_rows: &'a [u32] },
    /// Only these rows were kept.
    Keep(&'a [u32]),
}

impl RowMove<'_> {
    #[inline(always)]
    pub(crate) fn apply<T: Copy + Default>(&self, column: &mut Vec<T>) {
        match self {
            Self::Shift { rows, to, new_row } => {
                column.copy_within(rows.clone(), *to);
                column[*new_row] = T::default();
            }
            Self::Insert { old_len, new_rows } => open_gaps(column, *old_len, new_rows),
            Self::Keep(rows) => keep_only(column, rows),
        }
    }
}

/// A column that takes no memory and no time until some row needs it.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct LazyColumn<T> {
    values: Vec<T>,
    is_started: bool,
}

impl<T: Copy + Default> LazyColumn<T> {
    pub(crate) fn is_started(&self) -> bool {
        self.is_started
    }

    /// Does nothing after the first time.
    #[inline]
    pub(crate) fn start(&mut self, shape: Shape) {
        if !std::mem::replace(&mut self.is_started, true) {
            self.values = shape.new_column();
        }
    }

    /// Empty until it is started.
    #[inline]
    pub(crate) fn values(&self) -> &[T] {
        &self.values
    }

    #[inline]
    pub(crate) fn values_mut(&mut self) -> &mut [T] {
        &mut self.values
    }

    #[inline]
    pub(crate) fn follow(&mut self, moved: &RowMove<'_>) {
        if self.is_started {
            moved.apply(&mut self.values);
        }
    }

    pub(crate) fn is_valid(&self, shape: Shape) -> bool {
        let Self { values, is_started } = self;
        values.len() == if *is_started { shape.padded_len } else { 0 }
    }
}

/// The size of each of a table's columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub(crate) padded_len: usize,
    pub(crate) capacity: usize,
}

impl Shape {
    #[cold]
    pub(crate) fn new_column<T: Copy + Default>(self) -> Vec<T> {
        let mut column = Vec::with_capacity(self.capacity);
        column.resize(self.padded_len, T::default());
        column
    }
}

fn open_gaps<T: Copy + Default>(column: &mut Vec<T>, old_len: usize, gaps: &[u32]) {
    let padded_len = (old_len + gaps.len()).next_multiple_of(LANES);
    if padded_len > column.capacity() {
        // Room to spare, even at the first fill, keeps the comings and goings of a steady scene from allocating.
        column.reserve_exact(padded_len + padded_len / 4 + 8 * LANES - column.len());
    }
    column.resize(padded_len, T::default());
    let mut end = old_len;
    for (earlier, &gap) in gaps.iter().enumerate().rev() {
        let start = gap as usize - earlier;
        column.copy_within(start..end, gap as usize + 1);
        column[gap as usize] = T::default();
        end = start;
    }
}

fn keep_only<T: Copy + Default>(column: &mut Vec<T>, kept: &[u32]) {
    kept.iter().enumerate().for_each(|(row, &old_row)| column[row] = column[old_row as usize]);
    column.truncate(kept.len());
    column.resize(kept.len().next_multiple_of(LANES), T::default());
}
