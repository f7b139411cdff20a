//! The stream's format, as docs/reference/stream-format.md gives it: all that both ends must agree on.

pub(crate) mod acknowledgement;
pub(crate) mod bits;
pub(crate) mod block;
pub(crate) mod departure;
pub(crate) mod message;
pub(crate) mod residuals;
pub(crate) mod sample;
pub(crate) mod time;
pub(crate) mod update;
