//! Which row of some dense columns each handle has.

use crate::Handle;

#[derive(Clone, Debug, Default)]
pub(super) struct Rows {
    handles: Vec<Handle>,
    /// By a handle's index. An entry means something only if that row's handle has the index.
    by_index: Vec<u32>,
}

impl Rows {
    #[inline]
    pub(super) fn handles(&self) -> &[Handle] {
        &self.handles
    }

    #[inline]
    pub(super) fn find(&self, handle: Handle) -> Option<usize> {
        self.find_index(handle.index()).filter(|&row| self.handles[row] == handle)
    }

    /// The row of whichever handle has this index.
    #[inline]
    pub(super) fn find_index(&self, index: usize) -> Option<usize> {
        let row = *self.by_index.get(index)? as usize;
        (self.handles.get(row)?.index() == index).then_some(row)
    }

    /// No other handle with its index may have a row.
    pub(super) fn push(&mut self, handle: Handle) {
        self.by_index.resize(self.by_index.len().max(handle.index() + 1), 0);
        self.by_index[handle.index()] = self.handles.len() as u32;
        self.handles.push(handle);
    }

    pub(super) fn swap_remove(&mut self, row: usize) {
        self.handles.swap_remove(row);
        if let Some(moved) = self.handles.get(row) {
            self.by_index[moved.index()] = row as u32;
        }
    }
}
