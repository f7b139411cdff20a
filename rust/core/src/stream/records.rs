//! What the stream takes and gives. These cross the C boundary as they are, so they never grow.

/// Whether a connection gets the movement of streamed zombies by the stream.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Streaming(pub u32);

impl Streaming {
    /// It does not: they are sent as any other zombie.
    pub const OFF: Streaming = Streaming(0);
    /// It does, and its client acknowledges.
    pub const ACKNOWLEDGED: Streaming = Streaming(1);
    /// It does and never answers, as a replay does not. Every update stands alone, at about twice the size.
    pub const ONE_WAY: Streaming = Streaming(2);
}

/// A moment on a server's stream. It wraps every 17 minutes.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StreamTime(pub u32);

impl StreamTime {
    /// No particular moment.
    pub const UNKNOWN: StreamTime = StreamTime(0);
}

/// How much was written to a connection's stream in a frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Streamed {
    /// Messages written, one after another.
    pub messages: u32,
    /// Their length in all.
    pub bytes: u32,
    /// Zombies in them that were due.
    pub updates: u32,
    /// Zombies in them only because an update was lost, or might be.
    pub repeats: u32,
    /// Zombies that the budget or the arrays' lengths held back. They stay due.
    pub waiting: u32,
}

impl Streamed {
    /// The first byte of every message and acknowledgement. Server and client must agree on it.
    pub const FORMAT: u32 = 3;
    /// The longest message, which is short enough that the engine never splits it.
    pub const MAX_MESSAGE_BYTES: u32 = 900;
    /// The longest acknowledgement.
    pub const MAX_ACKNOWLEDGEMENT_BYTES: u32 = 260;
}
