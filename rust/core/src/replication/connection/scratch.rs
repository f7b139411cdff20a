//! Working space, shared by all connections, so that a steady scene allocates nothing.

use super::budget::Allowance;
use super::interest::enter_leave::Claim;
use super::interest::refresh::RefreshScratch;
use super::prediction::scan::ScanBits;
use super::prediction::view_cone::ViewCone;
use super::schedule::due::DueRows;
use super::schedule::order::Sorter;
use crate::stream::sender::Batch;

/// What the steps of a gather hand to each other. It stays as the last gather left it, for explanations to read.
#[derive(Clone, Debug, Default)]
pub(crate) struct Scratch {
    pub(crate) refresh: RefreshScratch,
    pub(crate) cones: Vec<ViewCone>,
    /// By row, to the nearest viewer.
    pub(crate) steps_squared: Vec<f32>,
    /// By row. Only a connection that predicts writes them, and only for adaptive rows that are not streamed.
    pub(crate) errors: Vec<f32>,
    pub(crate) scan: ScanBits,
    pub(crate) due: DueRows,
    /// The rows that may enter or leave.
    pub(crate) boundary_rows: Vec<u32>,
    pub(crate) enters: Vec<Claim>,
    /// How many more could enter, but are too far back in a wave.
    pub(crate) deferred_enters: u32,
    /// The claims of records to enter by the stream.
    pub(crate) record_claims: Vec<u64>,
    pub(crate) sorter: Sorter,
    pub(crate) family: Vec<u32>,
    /// What the list of sends left.
    pub(crate) allowance: Allowance,
    pub(crate) batch: Batch,
}

impl Scratch {
    /// Makes room for a gather of a table that has this capacity.
    pub(super) fn reset(&mut self, rows: usize) {
        self.steps_squared.resize(self.steps_squared.len().max(rows), 0.0);
        self.due.reset(rows);
        self.sorter.make_room(rows);
        self.boundary_rows.clear();
        self.boundary_rows.reserve(rows);
        self.enters.clear();
        self.enters.reserve(rows);
    }
}
