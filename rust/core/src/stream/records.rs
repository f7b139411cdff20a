//! What the stream takes and gives. These cross the C boundary as they are, so they never grow.

use crate::error::{Error, require};
use crate::{ActorState, Handle};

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

/// What became of a record on a client. Later versions may add more reasons to leave.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RecordEvent(pub u32);

impl RecordEvent {
    /// It is shown from now on. For one that is shown already, its kind has changed.
    pub const ENTERED: RecordEvent = RecordEvent(0);
    /// It is no longer relevant, and may enter again.
    pub const OUT_OF_RANGE: RecordEvent = RecordEvent(1);
    /// It died. If it has an actor, that stays.
    pub const DIED: RecordEvent = RecordEvent(2);
    /// The game removed it.
    pub const REMOVED: RecordEvent = RecordEvent(3);
}

/// A record's enter or leave. Each leave follows an enter of the same handle.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Notice {
    /// The server's handle for it.
    pub actor: Handle,
    /// Where it entered or died, or else where it was last shown.
    pub position_cm: [f64; 3],
    /// Its heading there.
    pub yaw_degrees: f32,
    /// What became of it.
    pub event: RecordEvent,
    /// Its `class_id` when it last had no actor.
    pub kind: u32,
}

impl Notice {
    /// Every kind's number is below this.
    pub const KIND_LIMIT: u32 = 65_536;

    pub(crate) fn new(pose: &ActorState, event: RecordEvent, kind: u32) -> Self {
        Self { actor: pose.actor, position_cm: pose.position_cm, yaw_degrees: pose.yaw_degrees, event, kind }
    }

    pub(crate) fn pose(&self) -> ActorState {
        ActorState { yaw_degrees: self.yaw_degrees, ..ActorState::at(self.actor, self.position_cm) }
    }

    pub(crate) fn check_kind(field: &'static str, kind: u32) -> Result<(), Error> {
        require(kind < Self::KIND_LIMIT, field, kind, "below 65,536 for a record")
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        require(self.event.0 <= RecordEvent::REMOVED.0, "event", self.event.0, "one of a record's events")?;
        Self::check_kind("kind", self.kind).and_then(|()| self.pose().check())
    }
}
