//! The figures of the movement stream.

use serde::Serialize;

use crate::histogram::{Histogram, rounded};
use crate::server::StreamFrame;

/// What the stream took, in real encoded bytes with every header of ours.
#[derive(Clone, Debug, Serialize)]
pub struct StreamFigures {
    /// Repeats count as bytes, and not as updates.
    pub stream_bytes_per_update: f64,
    /// From the server to one client.
    pub stream_bytes_per_second_per_connection: f64,
    /// The same for the connection that took the most.
    pub stream_bytes_per_second_of_busiest_connection: f64,
    /// Zombies that were due.
    pub stream_updates_per_second_per_connection: f64,
    /// Zombies that were written because an update was lost, or might be.
    pub stream_repeats_per_second_per_connection: f64,
    /// From one client to the server.
    pub stream_acknowledgement_bytes_per_second_per_connection: f64,
    /// The median time to encode a frame for all connections, which `decide_us_median` leaves out.
    pub stream_us_median: f64,
    /// The median time for one client to decode a frame and pose its zombies.
    pub stream_decode_us_median: f64,
}

pub(super) struct StreamScore {
    connection_frames: u64,
    bytes: u64,
    updates: u64,
    repeats: u64,
    acknowledgement_bytes: u64,
    encode_us: Histogram,
    decode_us: Histogram,
    pub(super) blended_px: Histogram,
}

impl StreamScore {
    pub(super) fn new() -> Self {
        Self {
            connection_frames: 0,
            bytes: 0,
            updates: 0,
            repeats: 0,
            acknowledgement_bytes: 0,
            encode_us: Histogram::new(),
            decode_us: Histogram::new(),
            blended_px: Histogram::new(),
        }
    }

    pub(super) fn count_frame(&mut self, frame: &StreamFrame) {
        for written in frame.written.iter().map(|written| &written.streamed) {
            self.connection_frames += 1;
            self.bytes += u64::from(written.bytes);
            self.updates += u64::from(written.updates);
            self.repeats += u64::from(written.repeats);
        }
        self.acknowledgement_bytes += frame.acknowledgement_bytes as u64;
        self.encode_us.add(frame.encode_us);
        frame.decode_us.iter().for_each(|&time_us| self.decode_us.add(time_us));
    }

    pub(super) fn figures(&self, tick_rate_hz: f64, busiest_bytes_per_frame: f64) -> StreamFigures {
        let per_second = |total: u64| rounded(total as f64 / self.connection_frames.max(1) as f64 * tick_rate_hz, 1);
        StreamFigures {
            stream_bytes_per_update: rounded(self.bytes as f64 / self.updates.max(1) as f64, 2),
            stream_bytes_per_second_per_connection: per_second(self.bytes),
            stream_bytes_per_second_of_busiest_connection: rounded(busiest_bytes_per_frame * tick_rate_hz, 1),
            stream_updates_per_second_per_connection: per_second(self.updates),
            stream_repeats_per_second_per_connection: per_second(self.repeats),
            stream_acknowledgement_bytes_per_second_per_connection: per_second(self.acknowledgement_bytes),
            stream_us_median: self.encode_us.percentile(50.0),
            stream_decode_us_median: self.decode_us.percentile(50.0),
        }
    }
}
