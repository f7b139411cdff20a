//! Packs a frame's updates into messages, and unpacks one.

use super::bits::{Code, Reader, Sink, Writer};
use super::time::WireTime;
use super::update::Update;
use crate::stream::records::Streamed;
use crate::{Error, Registry};

const GAP_ORDER_BITS: u32 = 4;
const HEADER_BITS: u32 = u8::BITS + u16::BITS + WireTime::BITS + GAP_ORDER_BITS;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub(crate) sequence: u16,
    pub(crate) time: WireTime,
    /// The order of the code for the gaps between indices.
    pub(crate) gap_order: u32,
}

/// The best order of Golomb code for the gaps between `count` indices up to `last_index`.
pub(crate) fn gap_order(count: usize, last_index: u32) -> u32 {
    (last_index / count.max(1) as u32 * 3 / 4).max(1).ilog2().min((1 << GAP_ORDER_BITS) - 1)
}

/// How much room updates take. They come in order of index.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct MessageSizes {
    messages: usize,
    finished_bytes: usize,
    /// Of the last message.
    bits: u32,
    next_index: u32,
}

impl MessageSizes {
    pub(crate) const HEADER_BYTES: usize = HEADER_BITS as usize / 8;

    pub(crate) fn messages(&self) -> usize {
        self.messages
    }

    pub(crate) fn bytes(&self) -> usize {
        self.finished_bytes + self.bits.div_ceil(8) as usize
    }

    fn start_message(&mut self) {
        *self = Self { messages: self.messages + 1, finished_bytes: self.bytes(), bits: HEADER_BITS, next_index: 0 };
    }

    /// Counts an update, in a new message if need be. Gives how many indices were skipped before it.
    #[inline]
    pub(crate) fn add(&mut self, index: u32, update_bits: u32, gap_order: u32) -> u32 {
        let bits_with_update = |size: &Self| {
            let mut gap = Code::default();
            gap.put_golomb((index - size.next_index).into(), gap_order);
            size.bits + gap.bits() + update_bits
        };
        let mut bits = bits_with_update(self);
        if self.messages == 0 || bits > 8 * Streamed::MAX_MESSAGE_BYTES {
            self.start_message();
            bits = bits_with_update(self);
        }
        self.bits = bits;
        index - std::mem::replace(&mut self.next_index, index + 1)
    }
}

/// Writes messages into arrays that a [`MessageSizes`] has shown to be long enough.
pub(crate) struct MessageWriter<'a> {
    /// Of the first message.
    header: Header,
    size: MessageSizes,
    writer: Writer,
    bytes: &'a mut [u8],
    lengths: &'a mut [u32],
    written_messages: usize,
    written_bytes: usize,
}

impl<'a> MessageWriter<'a> {
    pub(crate) fn new(header: Header, bytes: &'a mut [u8], lengths: &'a mut [u32]) -> Self {
        Self {
            header,
            size: MessageSizes::default(),
            writer: Writer::new(),
            bytes,
            lengths,
            written_messages: 0,
            written_bytes: 0,
        }
    }

    /// Says which of the messages the update went in, from 0.
    #[inline]
    pub(crate) fn add(&mut self, index: u32, update: &Update, code: Code) -> u32 {
        let messages = self.size.messages;
        let gap = self.size.add(index, code.bits(), self.header.gap_order);
        if self.size.messages != messages {
            self.write_header();
        }
        self.writer.put_golomb(gap.into(), self.header.gap_order);
        match code.value() {
            Some(value) => self.writer.put(value, code.bits()),
            None => self.add_long(update),
        }
        self.written_messages as u32
    }

    #[cold]
    fn add_long(&mut self, update: &Update) {
        update.write(&mut self.writer);
    }

    pub(crate) fn add_empty_message(&mut self) {
        self.size.start_message();
        self.write_header();
    }

    pub(crate) fn finish(mut self) -> MessageSizes {
        self.flush();
        self.size
    }

    /// Ends the message before, if any.
    fn write_header(&mut self) {
        self.flush();
        self.writer.put(Streamed::FORMAT.into(), u8::BITS);
        self.writer.put(self.header.sequence.wrapping_add(self.written_messages as u16).into(), u16::BITS);
        self.writer.put(self.header.time.units().into(), WireTime::BITS);
        self.writer.put(self.header.gap_order.into(), GAP_ORDER_BITS);
    }

    fn flush(&mut self) {
        let message = self.writer.take();
        if !message.is_empty() {
            self.bytes[self.written_bytes..][..message.len()].copy_from_slice(message);
            self.lengths[self.written_messages] = message.len() as u32;
            self.written_bytes += message.len();
            self.written_messages += 1;
        }
    }
}

/// Refuses bytes of another format, whose first byte is all that can be trusted.
pub(super) fn check_format(bytes: &[u8]) -> Result<(), Error> {
    match bytes.first().map(|&format| u32::from(format)) {
        Some(Streamed::FORMAT) => Ok(()),
        Some(found) => Err(Error::OtherStreamFormat { found, ours: Streamed::FORMAT }),
        None => Err(Error::MalformedStream("it is empty")),
    }
}

/// Replaces `updates` with a message's, each under its zombie's index.
pub(crate) fn unpack(message: &[u8], updates: &mut Vec<(u32, Update)>) -> Result<Header, Error> {
    check_format(message)?;
    let mut reader = Reader::new(message).ok_or(Error::MalformedStream("it is longer than any message"))?;
    let header = read_header(&mut reader).ok_or(Error::MalformedStream("it ends within its header"))?;
    updates.clear();
    while !reader.is_finished() {
        let next_index = updates.last().map_or(0, |(index, _)| u64::from(index + 1));
        let index = reader.take_golomb(header.gap_order).map(|gap| next_index + gap);
        let index = index.filter(|&index| index < Registry::MAX_HANDLES as u64).map(|index| index as u32);
        updates
            .push(index.zip(Update::read(&mut reader)).ok_or(Error::MalformedStream("an update is cut or damaged"))?);
    }
    Ok(header)
}

fn read_header(reader: &mut Reader) -> Option<Header> {
    reader.take(u8::BITS)?;
    let (sequence, time) = (reader.take(u16::BITS)? as u16, WireTime::new(reader.take(WireTime::BITS)?));
    Some(Header { sequence, time, gap_order: reader.take(GAP_ORDER_BITS)? as u32 })
}
