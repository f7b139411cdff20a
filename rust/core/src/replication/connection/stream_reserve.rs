//! How much of a frame's bytes is kept from ordinary sends, so that the stream has room after them.
//!
//! The stream is written last, and a wave of enters must not freeze the zombies that a client already has.

use crate::stream::Streamed;

/// The stream never reserves more, or a large horde would keep every other actor out.
const MAX_SHARE: f64 = 0.5;
/// A host checks its link before a send, so the last one runs into the reserve by about this much.
const OVERSHOOT_BYTES: f64 = 64.0;

/// The reserve out of `frame_bytes`, for a stream that wants `demand_bytes`.
pub(super) fn reserve_bytes(demand_bytes: f64, frame_bytes: f64) -> f64 {
    demand_bytes.min(frame_bytes * MAX_SHARE)
}

/// The same on the host's link, which also carries `header_bytes` around each message.
pub(super) fn link_reserve_bytes(demand_bytes: usize, header_bytes: u32, frame_bytes: f64) -> u32 {
    if demand_bytes == 0 {
        return 0;
    }
    let messages = demand_bytes.div_ceil(Streamed::MAX_MESSAGE_BYTES as usize) as f64;
    reserve_bytes(demand_bytes as f64 + messages * f64::from(header_bytes) + OVERSHOOT_BYTES, frame_bytes) as u32
}
