//! The horizons of dead reckoning: for how long a zombie is moved on at its last known velocity.

/// For how long a client moves a zombie on after the last update of its actor. Updates that stop for longer, as for a
/// dormant zombie, say nothing of where it went.
pub const ACTOR_EXTRAPOLATION_S: f32 = 4.0;

/// The same after an update on the stream. Both ends code positions against it, so it is part of the wire format.
pub(crate) const STREAM_EXTRAPOLATION_S: f64 = 5.0;

/// How far below its last update on the stream a falling zombie is shown. The news of its landing may be late or lost.
pub(crate) const STREAM_FALL_CM: f32 = 75.0;

/// What the server assumes of a connection that has no stream: no limit. That matches the client while a zombie is sent
/// within [`ACTOR_EXTRAPOLATION_S`], as the defaults of `adaptive.max_gap_s` and `adaptive.overdue_s` see to.
pub(crate) const ASSUMED_ACTOR_EXTRAPOLATION_S: f64 = f64::INFINITY;

/// Nothing walks this far in a frame, so it is a teleport even if the host does not say so.
pub(crate) const TELEPORT_CM: f64 = 1_000.0;
