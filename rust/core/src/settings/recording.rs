//! The settings of recordings.

use super::field::section;

section! {
    struct RecordingSettings {
        /// A recording ends before its file would pass this size.
        max_megabytes: u32 = 1_000, 1..=1_000_000;
        /// Keeps this much of the recent past in memory, to be written as a recording after the event. 0 is off.
        ring_s: f32 = 0.0, 0..=3_600;
        /// The most memory for that. It keeps a shorter past if it has to.
        ring_megabytes: u32 = 300, 1..=100_000;
        /// The recent past is written unasked once a connection has had sends held back or dropped for this long. 0 is
        /// never.
        saturation_s: f32 = 10.0, 0..=3_600;
    }
}
