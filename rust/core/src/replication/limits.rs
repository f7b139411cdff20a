//! The fixed limits of a graph. [`Graph`](crate::Graph) publishes and documents them.

pub(crate) const MAX_CONNECTIONS: usize = 4096;
pub(crate) const MAX_VIEWERS: usize = 1024;
pub(crate) const MAX_FOCUS: usize = 4096;
pub(crate) const MAX_MEMBERSHIPS: usize = 65_536;
pub(crate) const MAX_CLASSES: usize = 65_536;
pub(crate) const MAX_ANCESTORS: usize = 32;
/// The largest `graph.max_scope_reach`. A search of the grid grows with its square.
pub(crate) const MAX_SCOPE_REACH: f32 = 8.0;
