//! The movement stream: a connection's zombie movement, packed into small unreliable messages.
//!
//! The server's half is part of the graph, which knows what is due: see
//! [`Graph::write_stream`](crate::Graph::write_stream). The client's half is the [`StreamDecoder`].

mod acknowledgement;
mod bits;
mod clock;
mod decoder;
mod message;
mod outbox;
mod puppet;
mod records;
mod sample;
mod track;
mod update;

pub(crate) use acknowledgement::Acknowledgement;
pub(crate) use bits::Code;
pub use decoder::StreamDecoder;
pub(crate) use message::{Header, Packer, Size, gap_order};
pub(crate) use outbox::Outbox;
pub use records::*;
pub(crate) use sample::{COAST_S, Precision, Sample, TIME_UNITS_PER_S, WireTime};
pub(crate) use track::{Plan, Tracks};
pub(crate) use update::Update;
