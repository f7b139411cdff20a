//! Which messages have arrived, and what the next acknowledgement is to say.

use crate::stream::records::Streamed;
use crate::stream::wire::acknowledgement::{self, MOST_HISTORY_BYTES, MOST_REQUESTS};

const FEWEST_HISTORY_BYTES: usize = 4;
const REMEMBERED: usize = 8 * MOST_HISTORY_BYTES;
/// A request for a zombie in full goes in as many acknowledgements as a message's arrival does, so the server cannot
/// hear of the arrival and miss the request.
const REQUEST_REPEATS: u8 = 8 * FEWEST_HISTORY_BYTES as u8;

/// Sequence numbers here do not wrap.
#[derive(Clone, Debug)]
pub(super) struct ArrivalLog {
    first: Option<u16>,
    newest: Option<i64>,
    /// A ring, by sequence number.
    arrived: [bool; REMEMBERED],
    unacknowledged: usize,
    /// The indices of zombies that are wanted in full, each with the number of acknowledgements that are still to carry
    /// it.
    requests: Vec<(u32, u8)>,
}

impl Default for ArrivalLog {
    fn default() -> Self {
        Self {
            first: None,
            newest: None,
            arrived: [false; REMEMBERED],
            unacknowledged: 0,
            requests: Vec::with_capacity(MOST_REQUESTS),
        }
    }
}

fn ring_index(sequence: i64) -> usize {
    sequence.rem_euclid(REMEMBERED as i64) as usize
}

impl ArrivalLog {
    /// Notes a message. Gives its full number and whether it is the newest, unless it is a duplicate or long overtaken.
    pub(super) fn admit(&mut self, wire_sequence: u16) -> Option<(i64, bool)> {
        let newest = self.newest.unwrap_or(i64::from(wire_sequence) - 1);
        let sequence = newest + i64::from(wire_sequence.wrapping_sub(newest as u16) as i16);
        (newest + 1..=sequence).take(REMEMBERED).for_each(|skipped| self.arrived[ring_index(skipped)] = false);
        if newest - sequence >= REMEMBERED as i64 || std::mem::replace(&mut self.arrived[ring_index(sequence)], true) {
            return None;
        }
        self.first.get_or_insert(wire_sequence);
        self.newest = Some(newest.max(sequence));
        self.unacknowledged += 1;
        Some((sequence, sequence > newest))
    }

    /// Asks for a zombie in full. One that does not fit is asked for again at its next update.
    pub(super) fn request(&mut self, index: u32) {
        if self.requests.len() < MOST_REQUESTS && self.requests.iter().all(|&(asked, _)| asked != index) {
            self.requests.push((index, REQUEST_REPEATS));
        }
    }

    #[inline]
    pub(super) fn withdraw_request(&mut self, index: u32) {
        self.requests.retain(|&(asked, _)| asked != index);
    }

    /// Gives the length, which is 0 if there is no news.
    pub(super) fn acknowledge(&mut self, out: &mut [u8; Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize]) -> usize {
        let Some((first, newest)) = self.first.zip(self.newest).filter(|_| self.unacknowledged > 0) else { return 0 };
        // A byte for each new message repeats each about eight times, so a lost acknowledgement costs nothing.
        let history_bytes = std::mem::take(&mut self.unacknowledged).clamp(FEWEST_HISTORY_BYTES, MOST_HISTORY_BYTES);
        let has_arrived = |back: usize| self.arrived[ring_index(newest - back as i64)];
        let requested = self.requests.iter().map(|&(index, _)| index);
        let length = acknowledgement::write([first, newest as u16], history_bytes, has_arrived, requested, out);
        self.requests.iter_mut().for_each(|(_, repeats)| *repeats -= 1);
        self.requests.retain(|&(_, repeats)| repeats > 0);
        length
    }
}
