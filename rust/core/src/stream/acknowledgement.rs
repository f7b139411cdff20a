//! What a client says back: which messages it has, and which zombies it needs in full.

use super::Streamed;
use super::message::check_format;
use crate::error::Error;

const HEAD_BYTES: usize = 4;
const FEWEST_HISTORY_BYTES: usize = 4;
const MOST_HISTORY_BYTES: usize = 64;
const REMEMBERED: usize = 8 * MOST_HISTORY_BYTES;
/// As often as the arrival of a message is told, so that the server does not hear of that and miss the request.
const REQUEST_REPEATS: u8 = 8 * FEWEST_HISTORY_BYTES as u8;
const INDEX_BYTES: usize = 3;
const MOST_REQUESTS: usize =
    (Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize - HEAD_BYTES - MOST_HISTORY_BYTES) / INDEX_BYTES;

/// The client's record of what has arrived. Sequence numbers here do not wrap.
#[derive(Clone, Debug)]
pub(super) struct Inbox {
    newest: Option<i64>,
    /// A ring, by sequence number.
    arrived: [bool; REMEMBERED],
    unacknowledged: usize,
    /// Indices, each with the number of acknowledgements that are still to carry it.
    requests: Vec<(u32, u8)>,
}

impl Default for Inbox {
    fn default() -> Self {
        Self {
            newest: None,
            arrived: [false; REMEMBERED],
            unacknowledged: 0,
            requests: Vec::with_capacity(MOST_REQUESTS),
        }
    }
}

fn place_of(sequence: i64) -> usize {
    sequence.rem_euclid(REMEMBERED as i64) as usize
}

impl Inbox {
    /// Notes a message. Gives its full number and whether it is the newest, unless it is a duplicate or long overtaken.
    pub(super) fn admit(&mut self, wire_sequence: u16) -> Option<(i64, bool)> {
        let newest = self.newest.unwrap_or(i64::from(wire_sequence) - 1);
        let sequence = newest + i64::from(wire_sequence.wrapping_sub(newest as u16) as i16);
        (newest + 1..=sequence).take(REMEMBERED).for_each(|skipped| self.arrived[place_of(skipped)] = false);
        if newest - sequence >= REMEMBERED as i64 || std::mem::replace(&mut self.arrived[place_of(sequence)], true) {
            return None;
        }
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
        let Some(newest) = self.newest.filter(|_| self.unacknowledged > 0) else { return 0 };
        // A byte for each new message repeats each about eight times, so a lost acknowledgement costs nothing.
        let history_bytes = std::mem::take(&mut self.unacknowledged).clamp(FEWEST_HISTORY_BYTES, MOST_HISTORY_BYTES);
        let [low, high] = (newest as u16).to_le_bytes();
        let head = [Streamed::FORMAT as u8, low, high, history_bytes as u8];
        let bit = |back: usize| u8::from(self.arrived[place_of(newest - back as i64)]) << (back % 8);
        let history = (0..history_bytes).map(|byte| (8 * byte..8 * byte + 8).map(bit).sum());
        let requests = self.requests.iter().flat_map(|(index, _)| index.to_le_bytes().into_iter().take(INDEX_BYTES));
        let length =
            head.into_iter().chain(history).chain(requests).zip(out).map(|(byte, place)| *place = byte).count();
        self.requests.iter_mut().for_each(|(_, repeats)| *repeats -= 1);
        self.requests.retain(|&(_, repeats)| repeats > 0);
        length
    }
}

/// An acknowledgement of the right shape. What it claims is still the client's word.
pub(crate) struct Acknowledgement<'a> {
    pub(super) newest: u16,
    history: &'a [u8],
    requests: &'a [[u8; INDEX_BYTES]],
}

impl<'a> Acknowledgement<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        check_format(bytes)?;
        Self::split(bytes).ok_or(Error::MalformedStream("its length is not that of an acknowledgement"))
    }

    fn split(bytes: &'a [u8]) -> Option<Self> {
        let (&[_, low, high, history_bytes], rest) = bytes.split_first_chunk::<HEAD_BYTES>()?;
        let (history, rest) = rest.split_at_checked(history_bytes.into())?;
        let (requests, odd) = rest.as_chunks();
        let is_whole = odd.is_empty() && history.len() <= MOST_HISTORY_BYTES && requests.len() <= MOST_REQUESTS;
        is_whole.then_some(Self { newest: u16::from_le_bytes([low, high]), history, requests })
    }

    /// How far before the newest each message that arrived was sent, nearest first.
    pub(super) fn arrivals(&self) -> impl Iterator<Item = u32> {
        (0..8 * self.history.len()).filter(|back| self.history[back / 8] >> (back % 8) & 1 == 1).map(|back| back as u32)
    }

    pub(crate) fn requested_indices(&self) -> impl Iterator<Item = usize> {
        self.requests.iter().map(|&[low, middle, high]| u32::from_le_bytes([low, middle, high, 0]) as usize)
    }
}
