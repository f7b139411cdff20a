//! What a client says back: which messages it has, and which zombies it needs in full.

use super::message::check_format;
use crate::Error;
use crate::stream::records::Streamed;

const HEAD_BYTES: usize = 6;
pub(crate) const MOST_HISTORY_BYTES: usize = 64;
const INDEX_BYTES: usize = 3;
pub(crate) const MOST_REQUESTS: usize =
    (Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize - HEAD_BYTES - MOST_HISTORY_BYTES) / INDEX_BYTES;

/// Writes an acknowledgement, and gives its length. `has_arrived` is asked about the message so many before `newest`.
pub(crate) fn write(
    [first, newest]: [u16; 2],
    history_bytes: usize,
    has_arrived: impl Fn(usize) -> bool,
    requested_indices: impl Iterator<Item = u32>,
    out: &mut [u8; Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize],
) -> usize {
    let ([first_low, first_high], [low, high]) = (first.to_le_bytes(), newest.to_le_bytes());
    let head = [Streamed::FORMAT as u8, first_low, first_high, low, high, history_bytes as u8];
    let bit = |back: usize| u8::from(has_arrived(back)) << (back % 8);
    let history = (0..history_bytes).map(|byte| (8 * byte..8 * byte + 8).map(bit).sum());
    let requests = requested_indices.flat_map(|index| index.to_le_bytes().into_iter().take(INDEX_BYTES));
    head.into_iter().chain(history).chain(requests).zip(out).map(|(byte, out)| *out = byte).count()
}

/// An acknowledgement of the right shape. What it claims is still the client's word.
pub(crate) struct Acknowledgement<'a> {
    first: u16,
    newest: u16,
    history: &'a [u8],
    requests: &'a [[u8; INDEX_BYTES]],
}

impl<'a> Acknowledgement<'a> {
    pub(crate) fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        check_format(bytes)?;
        Self::split(bytes).ok_or(Error::MalformedStream("its length is not that of an acknowledgement"))
    }

    fn split(bytes: &'a [u8]) -> Option<Self> {
        let (&[_, first_low, first_high, low, high, history_bytes], rest) = bytes.split_first_chunk::<HEAD_BYTES>()?;
        let (history, rest) = rest.split_at_checked(history_bytes.into())?;
        let (requests, odd) = rest.as_chunks();
        let is_whole = odd.is_empty() && history.len() <= MOST_HISTORY_BYTES && requests.len() <= MOST_REQUESTS;
        let (first, newest) = (u16::from_le_bytes([first_low, first_high]), u16::from_le_bytes([low, high]));
        is_whole.then_some(Self { first, newest, history, requests })
    }

    /// The sequence number of the first message that the decoder took, which tells it from one that it has replaced.
    pub(crate) fn first(&self) -> u16 {
        self.first
    }

    /// The sequence number of the newest message that arrived.
    pub(crate) fn newest(&self) -> u16 {
        self.newest
    }

    /// How far before the newest each message that arrived was sent, nearest first.
    pub(crate) fn arrivals(&self) -> impl Iterator<Item = u32> {
        (0..8 * self.history.len()).filter(|back| self.history[back / 8] >> (back % 8) & 1 == 1).map(|back| back as u32)
    }

    pub(crate) fn requested_indices(&self) -> impl Iterator<Item = usize> {
        self.requests.iter().map(|&[low, middle, high]| u32::from_le_bytes([low, middle, high, 0]) as usize)
    }
}
