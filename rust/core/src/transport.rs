//! How a host fits the movement stream into the engine's replication system: how much to write, and when to wait.

use crate::error::{Error, require};
use crate::stream::Streamed;

/// Enough for every zombie of a large horde at once. The budget is nearly always the tighter limit.
const MAX_MESSAGES: u32 = 64;
/// The share of a frame's bytes that a stream written first leaves for the engine, whatever the zombies' share is.
const ENGINE_SHARE: f32 = 0.25;
/// How many frames' messages may be unconfirmed beyond those of one round trip. They cover the client's own frame.
const SPARE_FRAMES: f32 = 3.0;
/// A link that earns less than this in a frame never saves up enough for a message and its headers. The engine takes
/// any one call while a link has some room, so it is sent a short message, and repays the debt.
const THIN_FRAME_BYTES: f32 = 192.0;
const THIN_MESSAGE_BYTES: u32 = 64;
/// The time between probes of a queue that has stalled.
const PROBE_INTERVAL_S: f32 = 0.1;

/// How the engine carries a connection's stream messages.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Transport(pub u32);

impl Transport {
    /// They are written after the frame's actors, and dropped on a full link.
    pub const AFTER_ACTORS: Transport = Transport(0);
    /// They are written before the frame's actors, and dropped on a full link.
    pub const BEFORE_ACTORS: Transport = Transport(1);
    /// They wait in a queue, of which one packet leaves in a frame, as under Iris.
    pub const QUEUED: Transport = Transport(2);
    /// No link limits them, as in a replay.
    pub const UNMETERED: Transport = Transport(3);
}

/// A connection as its stream is about to be written.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StreamLink {
    /// How its messages are carried.
    pub transport: Transport,
    /// What the link will still take in this frame.
    pub free_bytes: u32,
    /// The link's speed.
    pub speed_bytes_per_second: u32,
    /// The length of this frame.
    pub frame_s: f32,
    /// The time to the client and back.
    pub round_trip_s: f32,
    /// For a queue: the messages and probes sent after the newest that the client has confirmed.
    pub unconfirmed: u32,
    /// For a queue: the time since the last message or probe.
    pub idle_s: f32,
}

/// The most to write to a connection's stream in a frame.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StreamRoom {
    /// The length of the array of bytes.
    pub bytes: u32,
    /// The length of the array of lengths.
    pub messages: u32,
    /// 1 if the host is to send an empty message for the client to confirm, since all those awaited may be lost.
    pub probes: u32,
}

impl StreamRoom {
    /// The headers of a call, its bunch and its packet, rounded well up.
    pub const HEADER_BYTES: u32 = 80;
    /// A queue's ceiling for a frame. Iris fits this in one packet, with room for the controller's other calls.
    pub const QUEUED_BYTES: u32 = 750;
}

/// The fixed values by which a host runs the stream.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct StreamRules {
    /// The least time between replacements of a decoder that fails.
    pub decoder_retry_s: f32,
    /// How long a floor that has moved must be still before its zombies are streamed again.
    pub floor_rest_s: f32,
    /// The most that a root may pitch or roll and still be streamed, which shows it upright.
    pub max_tilt_degrees: f32,
    /// Where the engine schedules actors: how often to send a streamed zombie that marks its changes.
    pub actor_rate_hz: f32,
    /// Where the engine schedules actors: how far past its cull distance a zombie is streamed. The default driver
    /// keeps it on a client for five seconds more, in which a runner gets this far.
    pub cull_margin_cm: f32,
    /// A queue is at its ceiling in a frame that writes this many bytes and leaves updates waiting.
    pub ceiling_bytes: u32,
    /// How long it stays there before the host warns. A wave that enters takes less.
    pub ceiling_warning_s: f32,
}

impl StreamRules {
    /// The values in force.
    #[must_use]
    pub const fn standard() -> Self {
        Self {
            decoder_retry_s: 1.0,
            floor_rest_s: 1.0,
            max_tilt_degrees: 0.5,
            actor_rate_hz: 1.0,
            cull_margin_cm: 3_000.0,
            ceiling_bytes: StreamRoom::QUEUED_BYTES * 9 / 10,
            ceiling_warning_s: 3.0,
        }
    }
}

/// Gives the most that the engine will carry in this frame without dropping or delaying a message.
pub fn stream_room(link: &StreamLink) -> Result<StreamRoom, Error> {
    require(link.transport.0 <= Transport::UNMETERED.0, "transport", link.transport.0, "a known transport")?;
    for (field, time_s) in [("frame_s", link.frame_s), ("round_trip_s", link.round_trip_s), ("idle_s", link.idle_s)] {
        require(time_s.is_finite() && time_s >= 0.0, field, time_s, "finite, and at least 0")?;
    }
    let engine_bytes = (link.speed_bytes_per_second as f32 * link.frame_s * ENGINE_SHARE) as u32;
    // After a long frame the link has not earned a long frame's bytes.
    let spare_bytes = link.free_bytes - engine_bytes.min(link.free_bytes / 2);
    let is_thin = (1.0..THIN_FRAME_BYTES).contains(&(link.speed_bytes_per_second as f32 * link.frame_s));
    let least_bytes = if is_thin && link.free_bytes > 0 { THIN_MESSAGE_BYTES } else { 0 };
    let room = |bytes: u32, messages: u32| StreamRoom {
        bytes: bytes.max(least_bytes).min(messages * Streamed::MAX_MESSAGE_BYTES),
        messages,
        probes: 0,
    };
    Ok(match link.transport {
        Transport::AFTER_ACTORS => room(without_headers(link.free_bytes), MAX_MESSAGES),
        Transport::BEFORE_ACTORS => room(without_headers(spare_bytes), MAX_MESSAGES),
        Transport::QUEUED if is_backed_up(link) => {
            StreamRoom { probes: u32::from(link.idle_s >= PROBE_INTERVAL_S && link.free_bytes > 0), ..room(0, 0) }
        }
        Transport::QUEUED => room(without_headers(spare_bytes).min(StreamRoom::QUEUED_BYTES), 1),
        _ => room(u32::MAX, MAX_MESSAGES),
    })
}

fn without_headers(bytes: u32) -> u32 {
    bytes.saturating_sub((bytes / Streamed::MAX_MESSAGE_BYTES + 1) * StreamRoom::HEADER_BYTES)
}

/// A queued message never expires, so one more would only add to the delay of all that follow.
fn is_backed_up(link: &StreamLink) -> bool {
    (link.unconfirmed as f32 - SPARE_FRAMES) * link.frame_s > link.round_trip_s
}

#[cfg(test)]
mod tests {
    use super::*;

    fn link(transport: Transport) -> StreamLink {
        StreamLink {
            transport,
            free_bytes: 3_000,
            speed_bytes_per_second: 96_000,
            frame_s: 1.0 / 32.0,
            round_trip_s: 0.125,
            ..StreamLink::default()
        }
    }

    #[test]
    fn a_stream_written_first_leaves_room_for_the_engine() {
        let bytes = |transport| stream_room(&link(transport)).unwrap().bytes;
        assert_eq!((bytes(Transport::AFTER_ACTORS), bytes(Transport::BEFORE_ACTORS)), (2_680, 2_010));
    }

    #[test]
    fn a_full_link_takes_nothing_but_a_replay_has_no_limit() {
        let bytes = |transport| stream_room(&StreamLink { free_bytes: 0, ..link(transport) }).unwrap().bytes;
        assert_eq!([Transport::AFTER_ACTORS, Transport::BEFORE_ACTORS, Transport::QUEUED].map(bytes), [0; 3]);
        assert_eq!(bytes(Transport::UNMETERED), 57_600);
    }

    #[test]
    fn a_very_thin_link_takes_a_short_message_whenever_it_has_any_room() {
        let thin =
            |free_bytes| StreamLink { free_bytes, speed_bytes_per_second: 2_600, ..link(Transport::AFTER_ACTORS) };
        assert_eq!([0, 1, 160].map(|free_bytes| stream_room(&thin(free_bytes)).unwrap().bytes), [0, 64, 80]);
    }

    #[test]
    fn a_queue_takes_one_message_until_it_backs_up_and_is_then_probed() {
        let room =
            |unconfirmed, idle_s| stream_room(&StreamLink { unconfirmed, idle_s, ..link(Transport::QUEUED) }).unwrap();
        assert_eq!(room(7, 0.0), StreamRoom { bytes: 750, messages: 1, probes: 0 });
        assert_eq!(room(8, 0.05), StreamRoom::default());
        assert_eq!(room(8, 0.2), StreamRoom { probes: 1, ..StreamRoom::default() });
    }

    #[test]
    fn bad_input_is_refused() {
        assert!(stream_room(&link(Transport(4))).is_err());
        assert!(stream_room(&StreamLink { frame_s: f32::NAN, ..link(Transport::QUEUED) }).is_err());
    }
}
