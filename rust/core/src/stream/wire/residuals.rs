//! An update's residuals, and the Golomb codes that each message fits to them.

use std::ops::Range;

use super::bits::{Reader, Sink, unzigzag, zigzag};

pub(super) const LANES: usize = 7;
/// x, y and z.
pub(super) const POSITION_LANES: Range<usize> = 0..3;
/// The velocity's x, y and z, and the heading.
pub(super) const RATE_LANES: Range<usize> = 3..7;
/// Below this, a float holds a value exactly, and its code fits one write.
const CODABLE: u32 = 1 << 22;
/// Below this, a code fits a word.
pub(super) const SHORT: u32 = 1 << 14;

/// The lanes that share an order, in the order of a message's header.
struct Field {
    lanes: Range<usize>,
    order_bits: u32,
    /// Its highest order means that all are zero and none is written, as heights are on level ground.
    may_be_absent: bool,
}

const FIELDS: [Field; 5] = [
    Field { lanes: 0..2, order_bits: 2, may_be_absent: false },
    Field { lanes: 2..3, order_bits: 3, may_be_absent: true },
    Field { lanes: 3..5, order_bits: 3, may_be_absent: false },
    Field { lanes: 5..6, order_bits: 3, may_be_absent: true },
    Field { lanes: 6..7, order_bits: 2, may_be_absent: false },
];

impl Field {
    fn highest_order(&self) -> u32 {
        (1 << self.order_bits) - 1
    }
}

/// They are kept zigzagged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Residuals(pub(super) [u32; LANES]);

impl Residuals {
    #[inline(always)]
    pub(super) fn new(position: [i32; 3], rates: [i32; 4]) -> Self {
        Self(std::array::from_fn(|lane| zigzag(if lane < 3 { position[lane] } else { rates[lane - 3] })))
    }

    #[inline(always)]
    pub(super) fn position(&self) -> [i32; 3] {
        std::array::from_fn(|lane| unzigzag(self.0[lane]))
    }

    #[inline(always)]
    pub(super) fn rates(&self) -> [i32; 4] {
        std::array::from_fn(|lane| unzigzag(self.0[3 + lane]))
    }

    #[inline(always)]
    pub(super) fn are_codable(&self) -> bool {
        self.0[0] | self.0[1] | self.0[2] < CODABLE
    }

    pub(super) fn write(&self, lanes: Range<usize>, orders: &Orders, sink: &mut impl Sink) {
        for lane in lanes.filter(|&lane| orders.has(lane)) {
            sink.put_golomb(self.0[lane].into(), orders.orders[lane]);
        }
    }

    #[inline]
    pub(super) fn read(&mut self, lanes: Range<usize>, orders: &Orders, reader: &mut Reader) -> Option<()> {
        for lane in lanes.filter(|&lane| orders.has(lane)) {
            self.0[lane] = reader.take_golomb(orders.orders[lane])?.try_into().ok()?;
        }
        Some(())
    }
}

/// The base-2 logarithm of a value from 1 to 2²⁴. Vector units have a conversion to float, but no count of zeros.
#[inline(always)]
fn top_bit(value: u32) -> u32 {
    ((value as i32 as f32).to_bits() >> 23).wrapping_sub(127)
}

/// How a message's updates are coded: the order of each lane's code, and what they hold.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Orders {
    orders: [u32; LANES],
    is_present: [bool; LANES],
    /// An absolute update says whether its zombie is a record, and of what kind.
    pub(crate) has_kinds: bool,
}

impl Orders {
    pub(super) const BITS: u32 = 13;

    fn set(&mut self, field: &Field, order: u32) {
        let is_absent = field.may_be_absent && order == field.highest_order();
        self.orders[field.lanes.clone()].fill(order);
        self.is_present[field.lanes.clone()].fill(!is_absent);
    }

    /// The code of a lane's residual, which is below `SHORT`, and its length. It is all that vector units can do.
    #[inline(always)]
    pub(super) fn short_code(&self, lane: usize, residual: u32) -> (u32, u32) {
        let shifted = residual.wrapping_add(1_u32.wrapping_shl(self.orders[lane]));
        let width = top_bit(shifted);
        let zeros = width.wrapping_sub(self.orders[lane]);
        (
            ((shifted ^ 1_u32.wrapping_shl(width)) << 1 | 1).wrapping_shl(zeros),
            zeros.wrapping_add(1).wrapping_add(width),
        )
    }

    #[inline(always)]
    pub(super) fn has(&self, lane: usize) -> bool {
        self.is_present[lane]
    }

    pub(super) fn write(&self, sink: &mut impl Sink) {
        FIELDS.iter().for_each(|field| sink.put(self.orders[field.lanes.start].into(), field.order_bits));
    }

    pub(super) fn read(reader: &mut Reader) -> Option<Self> {
        let mut orders = Self::default();
        for field in &FIELDS {
            orders.set(field, reader.take(field.order_bits)? as u32);
        }
        Some(orders)
    }
}

/// How large a frame's residuals are. It counts their bits, since one outlier would spoil a mean of their values.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Census {
    bits: [u32; LANES],
    updates: u32,
}

impl Census {
    /// Takes so many updates' residuals, by lane, with zeros in the spare places.
    #[inline(always)]
    pub(super) fn count<const PLACES: usize>(&mut self, columns: &[[u32; PLACES]; LANES], updates: usize) {
        for (bits, column) in self.bits.iter_mut().zip(columns) {
            *bits += column.iter().map(|residual| top_bit(residual << 1 | 1)).sum::<u32>();
        }
        self.updates += updates as u32;
    }

    pub(crate) fn best_orders(&self) -> Orders {
        // Measured on crowds: the best order is the mean count of bits, less a little, rounded down.
        const ROUNDING: f32 = 0.1;
        let mut orders = Orders::default();
        for field in &FIELDS {
            let bits: u32 = self.bits[field.lanes.clone()].iter().sum();
            let best = (bits as f32 / (self.updates.max(1) as f32 * field.lanes.len() as f32) - ROUNDING) as u32;
            let highest = field.highest_order() - u32::from(field.may_be_absent);
            orders.set(field, if field.may_be_absent && bits == 0 { field.highest_order() } else { best.min(highest) });
        }
        orders
    }
}
