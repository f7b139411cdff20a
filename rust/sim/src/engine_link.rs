//! The engine's limit on a connection's bytes, and how the plugin's send loop keeps to it.

use anyhow::Result;
use zopt_core::graph::{Delivery, DueActor, Gathered, Link, Outcome, SendFlags};
use zopt_core::stream::Streamed;
use zopt_core::transport::{StreamLink, StreamRoom, Transport, stream_room};

/// With no link, there is room for every zombie that a connection can hold, each in full.
pub(crate) const UNLIMITED_MESSAGES: usize = 1_024;
/// An idle link saves up the bytes of this many frames.
const SAVED_FRAMES: f64 = 2.0;
const MESSAGE_BYTES: usize = Streamed::MAX_MESSAGE_BYTES as usize;

/// A token bucket. A send may start while any bytes are free, and leave it in debt.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EngineLink {
    /// Infinite for no limit.
    bytes_per_second: f64,
    is_on_uplink: bool,
    free_bytes: f64,
    frame_s: f64,
}

impl Default for EngineLink {
    fn default() -> Self {
        Self { bytes_per_second: f64::INFINITY, is_on_uplink: true, free_bytes: f64::INFINITY, frame_s: 0.0 }
    }
}

impl EngineLink {
    /// Takes a speed as the graph does.
    pub(crate) fn set_speed(&mut self, bytes_per_second: u32) {
        self.is_on_uplink = bytes_per_second != Link::UNMETERED;
        self.bytes_per_second =
            if bytes_per_second > 0 && self.is_on_uplink { bytes_per_second.into() } else { f64::INFINITY };
    }

    /// Begins a frame, at no more than its part of an uplink.
    pub(crate) fn drain(&mut self, elapsed_s: f64, uplink_part: Option<f64>) {
        let rate = self.bytes_per_second.min(uplink_part.filter(|_| self.is_on_uplink).unwrap_or(f64::INFINITY));
        let earned_bytes = if rate.is_finite() { rate * elapsed_s } else { rate };
        self.free_bytes = (self.free_bytes + earned_bytes).min(SAVED_FRAMES * earned_bytes);
        self.frame_s = elapsed_s;
    }

    pub(crate) fn charge(&mut self, bytes: u32) {
        self.free_bytes -= f64::from(bytes);
    }

    /// Makes a list's sends, and puts an outcome for each in `outcomes`. The focus goes even on a full link. The rest
    /// stop at the graph's allowance, at a full link or, unless they are urgent, at the bytes reserved for the stream.
    pub(crate) fn send(
        &mut self,
        sends: impl Iterator<Item = (DueActor, u32)>,
        gathered: &Gathered,
        reserve_bytes: u32,
        outcomes: &mut Vec<Outcome>,
    ) {
        let (mut bytes_left, mut zombie_bytes_left) =
            (i64::from(gathered.allowed_bytes), i64::from(gathered.allowed_zombie_bytes));
        let mut has_stopped = false;
        outcomes.clear();
        outcomes.extend(sends.map(|(DueActor { flags, .. }, bytes)| {
            let is_zombie = flags.contains(SendFlags::ZOMBIE);
            if !flags.contains(SendFlags::FOCUS) {
                let is_reserved =
                    reserve_bytes > 0 && !flags.contains(SendFlags::URGENT) && self.free_bytes <= reserve_bytes.into();
                has_stopped |= bytes_left <= 0 || is_reserved || self.free_bytes < 0.0;
                if has_stopped || (is_zombie && zombie_bytes_left <= 0) {
                    return Outcome { delivery: Delivery::DROPPED, bytes: 0 };
                }
            }
            self.charge(bytes);
            bytes_left -= i64::from(bytes);
            zombie_bytes_left -= i64::from(bytes) * i64::from(is_zombie);
            if flags.contains(SendFlags::DORMANT) { Outcome::settled(bytes) } else { Outcome::sent(bytes) }
        }));
    }

    /// The bytes and the messages that the stream may write.
    pub(crate) fn stream_room(&self, transport: Transport) -> Result<(usize, usize)> {
        if self.free_bytes.is_infinite() && transport != Transport::QUEUED {
            return Ok((UNLIMITED_MESSAGES * MESSAGE_BYTES, UNLIMITED_MESSAGES));
        }
        let room = stream_room(&StreamLink {
            transport,
            free_bytes: self.free_bytes as u32,
            speed_bytes_per_second: self.bytes_per_second as u32,
            frame_s: self.frame_s as f32,
            ..StreamLink::default()
        })?;
        Ok((room.bytes as usize, room.messages as usize))
    }

    pub(crate) fn charge_stream(&mut self, written: &Streamed) {
        self.charge(written.bytes + written.messages * StreamRoom::HEADER_BYTES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ROOMY: [u32; 2] = [u32::MAX; 2];
    const PLAIN: SendFlags = SendFlags(0);

    /// Which of some sends of 100 bytes are made, on a link with 250 bytes free.
    fn made<const N: usize>(flags: [SendFlags; N], allowed: [u32; 2], reserve_bytes: u32) -> [bool; N] {
        let (mut link, mut outcomes) = (EngineLink::default(), Vec::new());
        link.set_speed(125);
        link.drain(1.0, None);
        let gathered = Gathered { allowed_bytes: allowed[0], allowed_zombie_bytes: allowed[1], ..Gathered::default() };
        let sends = flags.into_iter().map(|flags| (DueActor { flags, ..DueActor::default() }, 100));
        link.send(sends, &gathered, reserve_bytes, &mut outcomes);
        std::array::from_fn(|index| outcomes[index].delivery != Delivery::DROPPED)
    }

    #[test]
    fn sends_stop_at_a_full_link_or_the_allowance_and_the_focus_never_does() {
        assert_eq!(made([PLAIN; 4], ROOMY, 0), [true, true, true, false]);
        assert_eq!(made([PLAIN; 2], [100, 100], 0), [true, false]);
        assert_eq!(made([SendFlags::FOCUS; 4], [0, 0], 0), [true; 4]);
    }

    #[test]
    fn other_actors_go_on_when_zombies_have_had_their_share() {
        assert_eq!(made([SendFlags::ZOMBIE, SendFlags::ZOMBIE, PLAIN], [900, 100], 0), [true, false, true]);
    }

    #[test]
    fn only_urgent_sends_take_the_streams_reserve() {
        assert_eq!(made([PLAIN; 2], ROOMY, 200), [true, false]);
        assert_eq!(made([SendFlags::URGENT, SendFlags::URGENT, PLAIN], ROOMY, 200), [true, true, false]);
    }
}
