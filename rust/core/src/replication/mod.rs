//! Decides, for each connection and frame, which actors to send, in what order, and which have left.
//!
//! The [`Scheduler`](scheduler::Scheduler) holds the [`actors`], which every connection reads, and one [`connection`]
//! for each client. Nothing here knows of recordings: [`Graph`](crate::Graph) adds those.

pub(crate) mod actors;
mod cadence;
pub(crate) mod connection;
pub(crate) mod explain;
mod frame;
pub(crate) mod limits;
pub(crate) mod records;
pub(crate) mod scheduler;
pub(crate) mod snapshot;
pub(crate) mod tuning;
mod uplink;
