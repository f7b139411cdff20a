//! A recording as text: each entry is a row of a trace, or a few.

pub(super) mod read;
pub(super) mod row;
mod value;
pub(super) mod write;
