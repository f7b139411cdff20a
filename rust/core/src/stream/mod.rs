//! The movement stream: a connection's zombie movement, packed into small unreliable messages.
//!
//! The server's half is driven by the graph, which knows what is due: see
//! [`Graph::write_stream`](crate::Graph::write_stream). The client's half is the [`StreamDecoder`].

// Nothing here knows of replication. `wire` is the format, and `sender` and `receiver` share only that.
mod receiver;
mod records;
pub(crate) mod sender;
pub(crate) mod wire;

pub use receiver::StreamDecoder;
pub use records::*;
