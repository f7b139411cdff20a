//! Packs a frame's updates into messages, and unpacks one.

use super::bits::{Code, Reader, Sink, Writer};
use super::block::{Block, PLACES};
use super::residuals::Orders;
use super::sample::HeadingDetail;
use super::time::WireTime;
use super::update::Update;
use crate::stream::records::Streamed;
use crate::{Error, Registry};

const GAP_ORDER_BITS: u32 = 4;
pub(crate) const HEADER_BYTES: usize = 8;
const _: () = assert!(
    u8::BITS + u16::BITS + WireTime::BITS + GAP_ORDER_BITS + Orders::BITS + HeadingDetail::BITS + 1
        == 8 * HEADER_BYTES as u32
);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Header {
    pub(crate) sequence: u16,
    pub(crate) time: WireTime,
    /// The order of the code for the gaps between indices.
    pub(crate) gap_order: u32,
    pub(crate) orders: Orders,
    pub(crate) heading: HeadingDetail,
}

impl Header {
    fn write(&self, writer: &mut Writer) {
        writer.put(Streamed::FORMAT.into(), u8::BITS);
        writer.put(self.sequence.into(), u16::BITS);
        writer.put(self.time.units().into(), WireTime::BITS);
        writer.put(self.gap_order.into(), GAP_ORDER_BITS);
        self.orders.write(writer);
        writer.put(self.heading.0.into(), HeadingDetail::BITS);
        writer.put_flag(false);
    }

    /// Gives its last bit too, which is reserved for messages of another kind.
    fn read(reader: &mut Reader) -> Option<(Self, bool)> {
        reader.take(u8::BITS)?;
        let header = Self {
            sequence: reader.take(u16::BITS)? as u16,
            time: WireTime::new(reader.take(WireTime::BITS)? as u32),
            gap_order: reader.take(GAP_ORDER_BITS)? as u32,
            orders: Orders::read(reader)?,
            heading: HeadingDetail(reader.take(HeadingDetail::BITS)? as u32),
        };
        Some((header, reader.take_flag()?))
    }
}

/// The best order of Golomb code for the gaps between `count` indices up to `last_index`.
pub(crate) fn gap_order(count: usize, last_index: u32) -> u32 {
    (last_index / count.max(1) as u32 * 3 / 4).max(1).ilog2().min((1 << GAP_ORDER_BITS) - 1)
}

/// Where a write puts its messages.
pub(crate) struct StreamOutput<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) lengths: &'a mut [u32],
}

/// How much room some messages take.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Size {
    pub(crate) messages: usize,
    pub(crate) bytes: usize,
}

impl StreamOutput<'_> {
    pub(crate) fn holds(&self, size: Size) -> bool {
        size.bytes <= self.bytes.len() && size.messages <= self.lengths.len()
    }

    /// One that does not fit is only counted.
    fn append(&mut self, message: &[u8], size: &mut Size) {
        let before = std::mem::replace(size, Size { messages: size.messages + 1, bytes: size.bytes + message.len() });
        if self.holds(*size) {
            self.bytes[before.bytes..size.bytes].copy_from_slice(message);
            self.lengths[before.messages] = message.len() as u32;
        }
    }
}

/// An update that is ready to be packed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub(crate) index: u32,
    /// Where it is among the blocks.
    pub(crate) place: u32,
    /// Which of the messages it was last packed in, from 0.
    pub(crate) message: u32,
    bits: u32,
    value: u64,
}

impl Entry {
    /// Takes what [`Block::codes`] gave.
    #[inline(always)]
    pub(crate) fn new(index: u32, place: u32, value: u64, bits: u32) -> Self {
        Self { index, place, message: 0, bits, value }
    }
}

/// Packs entries, which are in order of index, into one message or more. `header` is that of the first.
///
/// The output is whole only if it holds the size that this gives.
#[inline(always)]
pub(crate) fn pack(
    header: &Header,
    mut entries: &mut [Entry],
    blocks: &[Block],
    output: &mut StreamOutput<'_>,
) -> Size {
    let (mut writer, mut size) = (Writer::new(), Size::default());
    loop {
        Header { sequence: header.sequence.wrapping_add(size.messages as u16), ..*header }.write(&mut writer);
        let (mut room_bits, mut next_index, mut packed) =
            (8 * (Streamed::MAX_MESSAGE_BYTES - HEADER_BYTES as u32), 0, 0);
        for entry in &mut *entries {
            let mut gap = Code::default();
            gap.put_golomb((entry.index - next_index).into(), header.gap_order);
            let whole = gap.followed_by(Code::new(entry.value, entry.bits));
            let Some(left_bits) = room_bits.checked_sub(whole.bits()) else { break };
            match whole.value() {
                Some(value) => writer.put(value, whole.bits()),
                None => write_long(header, entry.index - next_index, (blocks, entry.place as usize), &mut writer),
            }
            (room_bits, next_index, entry.message) = (left_bits, entry.index + 1, size.messages as u32);
            packed += 1;
        }
        output.append(writer.take(), &mut size);
        entries = &mut entries[packed..];
        if entries.is_empty() {
            return size;
        }
    }
}

#[cold]
fn write_long(header: &Header, gap: u32, (blocks, place): (&[Block], usize), writer: &mut Writer) {
    writer.put_golomb(gap.into(), header.gap_order);
    blocks[place / PLACES].update(place % PLACES).write(&header.orders, writer);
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
    let (header, is_reserved) = Header::read(&mut reader).ok_or(Error::MalformedStream("it ends within its header"))?;
    if is_reserved {
        return Err(Error::MalformedStream("it is of a kind that this build does not know"));
    }
    updates.clear();
    while !reader.is_finished() {
        let next_index = updates.last().map_or(0, |(index, _)| u64::from(index + 1));
        let index = reader.take_golomb(header.gap_order).map(|gap| next_index + gap);
        let index = index.filter(|&index| index < Registry::MAX_HANDLES as u64).map(|index| index as u32);
        let update = index.zip(Update::read(&mut reader, &header.orders));
        updates.push(update.ok_or(Error::MalformedStream("an update is cut or damaged"))?);
    }
    Ok(header)
}
