//! Packs a frame's updates into messages, and unpacks one.

use super::bits::{Code, Reader, Sink, Writer};
use super::block::{Block, PLACES};
use super::departure::Departure;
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
    pub(crate) records: Option<Records>,
}

/// What follows the header on a connection that has had records.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Records {
    /// Of the server's registry. With it a client makes the very handles that the server has.
    pub(crate) tag: u16,
    /// The message holds departures, and no updates.
    pub(crate) is_of_departures: bool,
}

impl Header {
    fn write(&self, writer: &mut impl Sink) {
        writer.put(Streamed::FORMAT.into(), u8::BITS);
        writer.put(self.sequence.into(), u16::BITS);
        writer.put(self.time.units().into(), WireTime::BITS);
        writer.put(self.gap_order.into(), GAP_ORDER_BITS);
        self.orders.write(writer);
        writer.put(self.heading.0.into(), HeadingDetail::BITS);
        writer.put_flag(self.records.is_some());
        if let Some(Records { tag, is_of_departures }) = self.records {
            writer.put(tag.into(), u16::BITS);
            writer.put_flag(is_of_departures);
        }
    }

    #[inline(always)]
    fn bits(&self) -> u32 {
        8 * HEADER_BYTES as u32 + self.records.map_or(0, |_| u16::BITS + 1)
    }

    fn read(reader: &mut Reader) -> Option<Self> {
        reader.take(u8::BITS)?;
        let mut header = Self {
            sequence: reader.take(u16::BITS)? as u16,
            time: WireTime::new(reader.take(WireTime::BITS)? as u32),
            gap_order: reader.take(GAP_ORDER_BITS)? as u32,
            orders: Orders::read(reader)?,
            heading: HeadingDetail(reader.take(HeadingDetail::BITS)? as u32),
            records: None,
        };
        if reader.take_flag()? {
            header.orders.has_kinds = true;
            header.records =
                Some(Records { tag: reader.take(u16::BITS)? as u16, is_of_departures: reader.take_flag()? });
        }
        Some(header)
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
    #[inline(always)]
    pub(crate) fn room_bytes(&self) -> usize {
        self.bytes.len().min(self.lengths.len() * Streamed::MAX_MESSAGE_BYTES as usize)
    }

    /// What is left after messages of this size.
    pub(crate) fn after(&mut self, size: Size) -> StreamOutput<'_> {
        StreamOutput { bytes: &mut self.bytes[size.bytes..], lengths: &mut self.lengths[size.messages..] }
    }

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
        let (mut room_bits, mut next_index, mut packed) = (8 * Streamed::MAX_MESSAGE_BYTES - header.bits(), 0, 0);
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

/// Adds to `size` one message with as many of the departures, which are in order, as fit in the output and in
/// `most_bytes` of it. Gives how many that is. With none, there is no message.
pub(crate) fn pack_departures(
    header: &Header,
    departures: impl Iterator<Item = Departure>,
    (output, size): (&mut StreamOutput<'_>, &mut Size),
    most_bytes: usize,
) -> usize {
    let room_bytes = most_bytes.min(output.bytes.len()).saturating_sub(size.bytes);
    let room_bits = 8 * room_bytes.min(Streamed::MAX_MESSAGE_BYTES as usize) as u32;
    let (mut writer, mut bits, mut last_index, mut packed) = (Writer::new(), header.bits(), 0, 0);
    header.write(&mut writer);
    for departure in departures {
        let mut code = Code::default();
        departure.write(last_index, header.gap_order, &mut code);
        bits += code.bits();
        if bits > room_bits || size.messages == output.lengths.len() {
            break;
        }
        departure.write(last_index, header.gap_order, &mut writer);
        (last_index, packed) = (departure.actor.index(), packed + 1);
    }
    if packed > 0 {
        output.append(writer.take(), size);
    }
    packed
}

/// Refuses bytes of another format, whose first byte is all that can be trusted.
pub(super) fn check_format(bytes: &[u8]) -> Result<(), Error> {
    match bytes.first().map(|&format| u32::from(format)) {
        Some(Streamed::FORMAT) => Ok(()),
        Some(found) => Err(Error::OtherStreamFormat { found, ours: Streamed::FORMAT }),
        None => Err(Error::MalformedStream("it is empty")),
    }
}

/// What follows a message's header.
#[derive(Clone, Debug, Default)]
pub(crate) struct Contents {
    /// Each under its zombie's index.
    pub(crate) updates: Vec<(u32, Update)>,
    pub(crate) departures: Vec<Departure>,
}

/// Replaces the contents with a message's.
pub(crate) fn unpack(message: &[u8], Contents { updates, departures }: &mut Contents) -> Result<Header, Error> {
    check_format(message)?;
    let mut reader = Reader::new(message).ok_or(Error::MalformedStream("it is longer than any message"))?;
    let header = Header::read(&mut reader).ok_or(Error::MalformedStream("it ends within its header"))?;
    updates.clear();
    departures.clear();
    while let Some(Records { tag, is_of_departures: true }) = header.records
        && !reader.is_finished()
    {
        let last_index = departures.last().map_or(0, |last| last.actor.index());
        let departure = Departure::read(&mut reader, last_index, header.gap_order, tag);
        departures.push(departure.ok_or(Error::MalformedStream("a record's leave is cut or damaged"))?);
    }
    while !reader.is_finished() {
        let next_index = updates.last().map_or(0, |(index, _)| u64::from(index + 1));
        let index = reader.take_golomb(header.gap_order).map(|gap| next_index + gap);
        let index = index.filter(|&index| index < Registry::MAX_HANDLES as u64).map(|index| index as u32);
        let update = index.zip(Update::read(&mut reader, &header.orders));
        updates.push(update.ok_or(Error::MalformedStream("an update is cut or damaged"))?);
    }
    Ok(header)
}
