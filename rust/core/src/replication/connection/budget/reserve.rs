//! How much of a link the host's sends must leave for the stream, which is written after them.
//!
//! A host checks its link before a send and not after, so its last send runs into the reserve by as much as its size.

use crate::stream::Streamed;

/// The least that is allowed for that.
const LEAST_OVERSHOOT_BYTES: u32 = 64;
/// The most, in frames of the link. Bytes that are left carry over, but a link saves up no more than two frames'.
const MOST_OVERSHOOT_FRAMES: f64 = 0.5;
const MOST_SAVED_FRAMES: u32 = 2;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct StreamReserve {
    largest_send_bytes: u32,
    /// 0 on a link of unknown speed.
    link_frame_bytes: u32,
    /// The last write had bytes kept for it, and found no room.
    was_crowded_out: bool,
    /// So in this frame the stream has all that urgent sends leave.
    has_whole_link: bool,
}

impl StreamReserve {
    pub(super) fn open(&mut self, largest_send_bytes: u32, link_frame_bytes: Option<f64>) {
        *self = Self {
            largest_send_bytes,
            link_frame_bytes: link_frame_bytes.unwrap_or_default() as u32,
            was_crowded_out: false,
            has_whole_link: self.was_crowded_out && link_frame_bytes.is_some(),
        };
    }

    pub(super) fn note_write(&mut self, was_crowded_out: bool) {
        self.was_crowded_out = was_crowded_out;
    }

    /// The room that `kept_bytes` need on a link that wraps each message in `header_bytes`.
    pub(super) fn bytes(&self, kept_bytes: u32, header_bytes: u32) -> u32 {
        if kept_bytes == 0 {
            return 0;
        }
        let messages = kept_bytes.div_ceil(Streamed::MAX_MESSAGE_BYTES);
        let overshoot_bytes = match self.has_whole_link {
            true => self.link_frame_bytes.saturating_mul(MOST_SAVED_FRAMES),
            false => self.largest_send_bytes.min((MOST_OVERSHOOT_FRAMES * f64::from(self.link_frame_bytes)) as u32),
        };
        let needed_bytes = messages.saturating_mul(header_bytes).saturating_add(kept_bytes);
        needed_bytes.saturating_add(overshoot_bytes.max(LEAST_OVERSHOOT_BYTES))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_covers_the_largest_send_up_to_half_a_frame() {
        let mut reserve = StreamReserve::default();
        for (largest_bytes, expected) in [(24, 244), (400, 580), (9_000, 680)] {
            reserve.open(largest_bytes, Some(1_000.0));
            assert_eq!([reserve.bytes(0, 80), reserve.bytes(100, 80)], [0, expected]);
        }
    }

    #[test]
    fn a_stream_that_was_crowded_out_has_the_next_frame_and_no_more() {
        let mut reserve = StreamReserve::default();
        reserve.note_write(true);
        let is_whole = [(); 2].map(|()| {
            reserve.open(24, Some(1_000.0));
            reserve.bytes(100, 80) >= 2_000
        });
        assert_eq!(is_whole, [true, false]);
    }
}
