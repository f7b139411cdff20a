//! What recordings take and give. These cross the C boundary as they are, so they never grow.

/// What a recording covers.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RecordingKind(pub u32);

impl RecordingKind {
    /// From the next frame, until it is stopped or reaches `recording.max_megabytes`.
    pub const FROM_NOW: RecordingKind = RecordingKind(0);
    /// The recent past, which the graph keeps while `recording.ring_s` is above 0.
    pub const RECENT_PAST: RecordingKind = RecordingKind(1);
}

/// How much of a recording's text was written.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RecordingRead {
    /// The bytes to append to the file.
    pub bytes: u32,
    /// 1 if no more will ever come.
    pub is_finished: u32,
}

/// What a graph is recording.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RecordingStatus {
    /// The memory that the recent past takes.
    pub ring_bytes: u64,
    /// How much of the recent past a recording of it would hold.
    pub ring_s: f32,
    /// 1 if sustained saturation calls for a recording of the recent past. Making one clears it.
    pub is_ring_due: u32,
    /// The recordings that are still running.
    pub running: u32,
    /// The actors and connections that wait for a name.
    pub unnamed: u32,
}
