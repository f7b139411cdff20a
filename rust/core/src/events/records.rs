//! What events take and give. These cross the C boundary as they are, so they never grow.

/// What a multicast tells of.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventKind(pub u32);

impl EventKind {
    /// An attack, with its montage and play rate.
    pub const ATTACK: EventKind = EventKind(0);
    /// A hit reaction, with the seed of its variant.
    pub const HIT: EventKind = EventKind(1);
    /// A montage named by tag and index.
    pub const TAGGED: EventKind = EventKind(2);
}

/// How to send a message.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reliability(pub u32);

impl Reliability {
    /// It may be lost.
    pub const UNRELIABLE: Reliability = Reliability(0);
    /// It is sent again until it arrives.
    pub const RELIABLE: Reliability = Reliability(1);
}

/// A hit whose details one connection may want.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hit {
    /// Numbered upwards by the host, which keeps the details.
    pub hit_id: u64,
    /// Where the zombie is.
    pub position_cm: [f64; 3],
    /// 0 if the connection has no open channel for the zombie. Pass 1 where that is unknown.
    pub has_channel: u32,
}

/// The channel that carries a connection's hits, as it is now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitChannel {
    /// The connection, numbered by the host.
    pub connection_id: u64,
    /// The slots in use in its reliable buffer.
    pub unacknowledged: u32,
    /// All the slots of that buffer. With 0, for unknown, it gets one reliable message a frame.
    pub capacity: u32,
    /// 0 if the connection has no bandwidth left in this frame.
    pub is_ready: u32,
}

/// One message of hits.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct HitMessage {
    /// How many hits it holds; 0 if the connection gets no more in this frame.
    pub count: u32,
    /// How to send it.
    pub delivery: Reliability,
}

/// The counters of hits. A hit counts once for each connection that it was queued for.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventStats {
    /// The details of hits below this are no longer needed. It is the largest number if none waits.
    pub oldest_waiting_hit_id: u64,
    /// Hits that wait now.
    pub waiting: u64,
    /// Hits put in reliable messages.
    pub sent_reliably: u64,
    /// Hits put in unreliable messages.
    pub sent_unreliably: u64,
    /// Hits that were too far away, or on a zombie that the connection lacked.
    pub skipped: u64,
    /// Hits that waited too long, found the queue full or lost their connection.
    pub dropped: u64,
}
