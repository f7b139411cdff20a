//! Bits, lowest first, and the codes for whole numbers that messages are made of.

use crate::stream::records::Streamed;

/// The most bits in one call. With the up to seven bits of an unfinished byte, they still fit a `u64`.
const WIDEST: u32 = 56;
/// A word may be read or written at the last byte.
const PADDED_BYTES: usize = Streamed::MAX_MESSAGE_BYTES as usize + size_of::<u64>();

/// Maps 0, -1, 1, -2 and so on to 0, 1, 2, 3.
#[inline(always)]
pub(super) fn zigzag(value: i32) -> u32 {
    (value << 1 ^ value >> 31) as u32
}

#[inline(always)]
pub(super) fn unzigzag(code: u32) -> i32 {
    (code >> 1) as i32 ^ -((code & 1) as i32)
}

/// Where bits go. One description of a record then serves to measure it and to write it.
pub(crate) trait Sink {
    /// `value` must fit in `width` bits.
    fn put(&mut self, value: u64, width: u32);

    #[inline(always)]
    fn put_flag(&mut self, flag: bool) {
        self.put(flag.into(), 1);
    }

    /// Exponential Golomb: values below `2^order` are cheapest, and each doubling costs two bits. At most 2²⁷.
    #[inline(always)]
    fn put_golomb(&mut self, value: u64, order: u32) {
        let shifted = value + (1 << order);
        let width = shifted.ilog2();
        let zeros = width - order;
        self.put(((shifted ^ 1 << width) << 1 | 1) << zeros, zeros + 1 + width);
    }
}

/// Counts bits, and keeps them too if there are no more than `WIDEST`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Code {
    value: u64,
    bits: u32,
}

impl Code {
    #[inline(always)]
    pub(super) fn new(value: u64, bits: u32) -> Self {
        Self { value, bits }
    }

    #[inline]
    pub(crate) fn bits(self) -> u32 {
        self.bits
    }

    #[inline(always)]
    pub(super) fn followed_by(mut self, next: Self) -> Self {
        self.put(next.value, next.bits);
        self
    }

    /// The bits themselves, if they were few enough to keep.
    #[inline]
    pub(super) fn value(self) -> Option<u64> {
        (self.bits <= WIDEST).then_some(self.value)
    }
}

impl Sink for Code {
    #[inline(always)]
    fn put(&mut self, value: u64, width: u32) {
        self.value |= value.wrapping_shl(self.bits);
        self.bits += width;
    }
}

/// Holds one message.
pub(super) struct Writer {
    bytes: [u8; PADDED_BYTES],
    whole_bytes: usize,
    /// The bits of the unfinished byte.
    rest: u64,
    rest_bits: u32,
}

impl Writer {
    pub(super) fn new() -> Self {
        Self { bytes: [0; PADDED_BYTES], whole_bytes: 0, rest: 0, rest_bits: 0 }
    }

    /// The message, padded with zeros to a whole byte. The writer is then empty.
    pub(super) fn take(&mut self) -> &[u8] {
        let length = self.whole_bytes + usize::from(self.rest_bits > 0);
        (self.whole_bytes, self.rest, self.rest_bits) = (0, 0, 0);
        &self.bytes[..length]
    }
}

impl Sink for Writer {
    #[inline(always)]
    fn put(&mut self, value: u64, width: u32) {
        debug_assert!(width <= WIDEST && value >> width == 0);
        let (word, bits) = (self.rest | value << self.rest_bits, self.rest_bits + width);
        self.bytes[self.whole_bytes..][..size_of::<u64>()].copy_from_slice(&word.to_le_bytes());
        self.whole_bytes += bits as usize / 8;
        (self.rest, self.rest_bits) = (word >> (bits & !7), bits % 8);
    }
}

/// Reads one message. Each call gives `None` if the bytes end first, or hold what no writer makes.
pub(super) struct Reader {
    bytes: [u8; PADDED_BYTES],
    read_bits: usize,
    total_bits: usize,
}

impl Reader {
    pub(super) fn new(message: &[u8]) -> Option<Self> {
        let mut bytes = [0; PADDED_BYTES];
        bytes[..Streamed::MAX_MESSAGE_BYTES as usize].get_mut(..message.len())?.copy_from_slice(message);
        Some(Self { bytes, read_bits: 0, total_bits: 8 * message.len() })
    }

    #[inline]
    fn peek(&self) -> u64 {
        let word = self.bytes[self.read_bits / 8..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes));
        word >> (self.read_bits % 8)
    }

    /// Whether only padding is left.
    pub(super) fn is_finished(&self) -> bool {
        self.total_bits - self.read_bits < 8 && self.peek() == 0
    }

    #[inline]
    pub(super) fn take(&mut self, width: u32) -> Option<u64> {
        if width > WIDEST || self.read_bits + width as usize > self.total_bits {
            return None;
        }
        let value = self.peek() & ((1 << width) - 1);
        self.read_bits += width as usize;
        Some(value)
    }

    #[inline]
    pub(super) fn take_flag(&mut self) -> Option<bool> {
        Some(self.take(1)? == 1)
    }

    #[inline]
    fn take_zeros(&mut self) -> Option<u32> {
        let zeros = self.peek().trailing_zeros();
        self.take(zeros + 1).map(|_| zeros)
    }

    #[inline]
    pub(super) fn take_golomb(&mut self, order: u32) -> Option<u64> {
        let width = self.take_zeros()? + order;
        Some((self.take(width)? | 1 << width) - (1 << order))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn zigzag_keeps_small_numbers_small_and_is_undone() {
        assert_eq!([0, -1, 1, -2].map(zigzag), [0, 1, 2, 3]);
        for value in [0, 1, -1, 12_345, i32::MIN, i32::MAX] {
            assert_eq!(unzigzag(zigzag(value)), value);
        }
    }

    #[test]
    fn codes_read_back_at_any_alignment_and_are_as_long_as_they_measure() {
        fn put_all(sink: &mut impl Sink, offset: u32, value: u64, order: u32) {
            sink.put(0, offset);
            sink.put_golomb(value, order);
            sink.put_flag(true);
        }
        for value in (0..300).chain([65_535, (1 << 27) - 1]) {
            for (offset, order) in (0..8).flat_map(|offset| [0, 1, 7, 15].map(|order| (offset, order))) {
                let (mut writer, mut code) = (Writer::new(), Code::default());
                put_all(&mut writer, offset, value, order);
                put_all(&mut code, offset, value, order);
                let message = writer.take();
                assert_eq!(message.len(), code.bits().div_ceil(8) as usize);

                let mut reader = Reader::new(message).unwrap();
                let read = (reader.take(offset), reader.take_golomb(order), reader.take_flag());
                assert_eq!(read, (Some(0), Some(value), Some(true)));
                assert!(reader.is_finished());
            }
        }
    }

    #[test]
    fn each_doubling_costs_a_golomb_code_two_bits() {
        let bits_of = |value| {
            let mut code = Code::default();
            code.put_golomb(value, 0);
            code.bits()
        };
        assert_eq!([0, 1, 2, 3, 6, 7].map(bits_of), [1, 3, 3, 5, 5, 7]);
    }

    #[test]
    fn a_reader_refuses_to_pass_the_end() {
        assert_eq!(Reader::new(&[0xFF]).unwrap().take(9), None);
        assert_eq!(Reader::new(&[0; 20]).unwrap().take_golomb(0), None);
        assert!(Reader::new(&[0; Streamed::MAX_MESSAGE_BYTES as usize + 1]).is_none());
    }
}
