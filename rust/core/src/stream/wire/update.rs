//! One zombie's part of a message: the delta between its sample and what a baseline predicts by dead reckoning.
//!
//! Reading an update needs nothing that the client holds, so one that cannot be applied does not spoil the rest.

use super::bits::{Reader, Sink, unzigzag, zigzag};
use super::residuals::{Orders, POSITION_LANES, RATE_LANES, Residuals};
use super::sample::{HeadingDetail, Precision, Sample, VELOCITY_UNIT_CM_S, in_units, steps_since_wire_time};
use super::time::WireTime;
use crate::clock::Clock;
use crate::fixed_point::{Body, pose};
use crate::handle::LAST_GENERATION;
use crate::stream::records::Notice;

const WIDTH_BITS: u32 = 5;
/// An absolute height has steps of 1/4 cm at most. On level ground it then never needs correcting.
const COARSEST_ABSOLUTE_HEIGHT_SHIFT: u32 = 4;
/// A little under what a sample can hold, to leave room for rounding.
const MOST_SPEED_CM_S: f32 = 131_000.0;
/// Rates are worked out in the top bits of a word, where a heading wraps as it should.
const RATE_SHIFT: u32 = 16;
/// The changes of precision that have short codes: one level as a zombie walks, and three as it comes into view.
const USUAL_PRECISION_CHANGES: [u32; 4] = [1, 15, 3, 13];

/// A zombie as the server has it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Truth {
    pub(super) body: Body,
    pub(super) velocity_cm_s: [f32; 3],
    pub(super) precision: Precision,
}

/// What an absolute update needs beside the truth.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Identity {
    pub(crate) generation: u32,
    pub(crate) kind: Option<u32>,
    /// The zombie's position without wrapping.
    pub(crate) steps: [i64; 3],
}

/// What only an absolute update says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Absolute {
    /// Its index may have been another zombie's.
    pub(crate) generation: u32,
    /// If the zombie is a record. The update is then its enter too.
    pub(crate) kind: Option<u32>,
    /// How many times each of its sample's steps has wrapped.
    pub(crate) wraps: [i32; 3],
    /// In place of residuals.
    position: [i32; 3],
}

/// What the client is to do with its two slots for the zombie.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Slots {
    /// The one that holds the baseline. An absolute update reads neither.
    pub(crate) base: bool,
    /// The result goes in the other, as a baseline for later deltas.
    pub(crate) is_kept: bool,
}

impl Slots {
    #[inline(always)]
    pub(crate) fn kept_in(self) -> Option<usize> {
        self.is_kept.then_some(usize::from(!self.base))
    }
}

/// All of an update but its numbers, in one word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Head(u32);

impl Head {
    #[inline(always)]
    pub(super) fn new(slots: Slots, precision_change: u32, flipped_state: u32) -> Self {
        Self(u32::from(slots.base) | u32::from(slots.is_kept) << 1 | precision_change << 2 | flipped_state << 6)
    }

    #[inline(always)]
    pub(super) fn slots(self) -> Slots {
        Slots { base: self.0 & 1 != 0, is_kept: self.0 & 2 != 0 }
    }

    #[inline(always)]
    fn precision_change(self) -> u32 {
        self.0 >> 2 & 15
    }

    #[inline(always)]
    fn flipped_state(self) -> u32 {
        self.0 >> 6
    }

    /// Its bits, and how many.
    #[inline(always)]
    pub(super) fn code(self, is_absolute: bool) -> (u32, u32) {
        let (slot, kept, change, flipped) =
            (self.0 & 1, self.0 >> 1 & 1, self.precision_change(), self.flipped_state());
        let usual =
            (0..4).fold(4, |found, index| if USUAL_PRECISION_CHANGES[index] == change { index as u32 } else { found });
        let general = slot | kept << 4 | u32::from(is_absolute) << 5 | change << 6;
        match () {
            () if flipped != 0 => (general | 1 << 10 | flipped << 11, 19),
            () if !is_absolute & (change == 0) => (slot | (0b100 - 2 * kept), 3 - kept),
            () if !is_absolute & (usual < 4) => (slot | 0b1000 | kept << 4 | usual << 5, 7),
            () => (general, 11),
        }
    }

    /// Gives whether the update is absolute too.
    #[inline]
    fn read(reader: &mut Reader) -> Option<(Self, bool)> {
        let base = reader.take_flag()?;
        for is_kept in [true, false] {
            if reader.take_flag()? {
                return Some((Self::new(Slots { base, is_kept }, 0, 0), false));
            }
        }
        let (is_usual, slots) = (reader.take_flag()?, Slots { base, is_kept: reader.take_flag()? });
        if is_usual {
            return Some((Self::new(slots, USUAL_PRECISION_CHANGES[reader.take(2)? as usize], 0), false));
        }
        let (is_absolute, precision_change) = (reader.take_flag()?, reader.take(Precision::BITS)? as u32);
        let flipped_state = if reader.take_flag()? { reader.take(u8::BITS)? as u32 } else { 0 };
        Some((Self::new(slots, precision_change, flipped_state), is_absolute))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Update {
    pub(super) head: Head,
    pub(super) residuals: Residuals,
    /// An absolute update is coded against a sample of zeros.
    pub(crate) absolute: Option<Absolute>,
}

impl Update {
    /// Gives the sample that the client will make of it too. Neither means anything unless it
    /// [`is_near`](Self::is_near). It has no branches, so that a loop over it compiles to vector instructions.
    #[inline(always)]
    pub(super) fn delta(
        base: &Sample,
        truth: &Truth,
        slots: Slots,
        clock: &Clock,
        heading: HeadingDetail,
    ) -> (Self, Sample) {
        Self::between(base, truth, slots, clock, heading, false)
    }

    /// Steps wrap, so only the count of teleports can tell a short move from one of hundreds of kilometres.
    #[inline(always)]
    pub(super) fn is_near(&self) -> bool {
        (self.head.flipped_state() & pose::TELEPORTS == 0) & self.residuals.are_codable()
    }

    pub(super) fn absolute(
        Identity { generation, kind, steps }: Identity,
        truth: &Truth,
        slots: Slots,
        clock: &Clock,
        heading: HeadingDetail,
    ) -> (Self, Sample) {
        let (Self { head, residuals, .. }, sample) =
            Self::between(&Sample::default(), truth, slots, clock, heading, true);
        let wraps =
            std::array::from_fn(|axis| ((steps[axis] - i64::from(sample.steps()[axis]) + (1 << 31)) >> 32) as i32);
        let absolute = Some(Absolute { generation, kind, wraps, position: residuals.position() });
        (Self { head, residuals: Residuals::new([0; 3], residuals.rates()), absolute }, sample)
    }

    #[inline(always)]
    fn between(
        base: &Sample,
        truth: &Truth,
        slots: Slots,
        clock: &Clock,
        heading: HeadingDetail,
        is_absolute: bool,
    ) -> (Self, Sample) {
        let (precision, time, state) = (truth.precision, WireTime::of(clock), truth.body.pose() & pose::STATE);
        let (true_rates, rate_shifts) = (fine_rates(truth), precision.rate_shifts(heading));
        let mut rate_residuals = [0; 4];
        for lane in 0..4 {
            let (shift, rounded) = (rate_shifts[lane] + RATE_SHIFT, in_units(base.rates()[lane], rate_shifts[lane]));
            let change = true_rates[lane].wrapping_sub(rounded.wrapping_shl(shift));
            // A heading stays as it was until it is 0.8 of a step out, or one that wavers would cost bits each time.
            let is_held = (lane == 3) & (change.unsigned_abs() <= 205_u32.wrapping_shl(shift - 8));
            rate_residuals[lane] = if is_held { 0 } else { in_units(change, shift) };
        }
        let rates = changed_rates(base, rate_residuals, rate_shifts);

        let expected = expected_steps(base, time, rates, is_absolute);
        let (moved, shifts) = (steps_since_wire_time(rates, clock), position_shifts(precision, is_absolute));
        let position_residuals = std::array::from_fn(|axis| {
            in_units(truth.body.words()[axis].wrapping_sub(moved[axis]).wrapping_sub(expected[axis]), shifts[axis])
        });
        let head = Head::new(slots, precision.change_from(base.precision()), state ^ base.state());
        let update = Self { head, residuals: Residuals::new(position_residuals, rate_residuals), absolute: None };
        (update, Sample::new(corrected_steps(expected, position_residuals, shifts), rates, time, precision, state))
    }

    #[inline]
    pub(crate) fn slots(&self) -> Slots {
        self.head.slots()
    }

    /// The sample that it was made with. Any values give some sample.
    #[inline]
    pub(crate) fn applied_to(&self, base: &Sample, time: WireTime, heading: HeadingDetail) -> Sample {
        let (precision, is_absolute) =
            (base.precision().changed_by(self.head.precision_change()), self.absolute.is_some());
        let rates = changed_rates(base, self.residuals.rates(), precision.rate_shifts(heading));
        let residuals = self.absolute.map_or(self.residuals.position(), |absolute| absolute.position);
        let expected = expected_steps(base, time, rates, is_absolute);
        let steps = corrected_steps(expected, residuals, position_shifts(precision, is_absolute));
        Sample::new(steps, rates, time, precision, base.state() ^ self.head.flipped_state())
    }

    pub(crate) fn write(&self, orders: &Orders, sink: &mut impl Sink) {
        let (value, bits) = self.head.code(self.absolute.is_some());
        sink.put(value.into(), bits);
        if let Some(Absolute { generation, kind, wraps, position }) = self.absolute {
            // Live generations are odd.
            sink.put_golomb((generation / 2).into(), 0);
            if orders.has_kinds {
                sink.put_golomb(kind.map_or(0, |kind| u64::from(kind) + 1), 0);
            }
            sink.put_flag(wraps != [0; 3]);
            if wraps != [0; 3] {
                put_group(sink, &wraps);
            }
            put_group(sink, &position[..2]);
            put_group(sink, &position[2..]);
        } else {
            self.residuals.write(POSITION_LANES, orders, sink);
        }
        self.residuals.write(RATE_LANES, orders, sink);
    }

    #[inline]
    pub(super) fn read(reader: &mut Reader, orders: &Orders) -> Option<Self> {
        let (head, is_absolute) = Head::read(reader)?;
        let (mut residuals, mut absolute) = (Residuals::default(), None);
        if is_absolute {
            let generation = u32::try_from(reader.take_golomb(0)? * 2 + 1).ok().filter(|&it| it <= LAST_GENERATION)?;
            let kind_code = if orders.has_kinds { reader.take_golomb(0)? } else { 0 };
            let kind = (kind_code <= Notice::KIND_LIMIT.into()).then_some(kind_code as u32)?.checked_sub(1);
            let wraps = if reader.take_flag()? { take_group(reader)? } else { [0; 3] };
            let ([x, y], [z]) = (take_group(reader)?, take_group(reader)?);
            absolute = Some(Absolute { generation, kind, wraps, position: [x, y, z] });
        } else {
            residuals.read(POSITION_LANES, orders, reader)?;
        }
        residuals.read(RATE_LANES, orders, reader)?;
        Some(Self { head, residuals, absolute })
    }
}

/// The true velocity and heading, with `RATE_SHIFT` more bits than a sample keeps.
#[inline(always)]
fn fine_rates(truth: &Truth) -> [i32; 4] {
    // Adding 1.5 × 2²³ rounds a float to a whole number and leaves that number in its low bits, six of them spare here.
    const ROUNDER: f32 = 12_582_912.0;
    const SPARE_BITS: u32 = 6;
    let [x, y, z] = truth.velocity_cm_s.map(|cm_s| {
        let units = cm_s.clamp(-MOST_SPEED_CM_S, MOST_SPEED_CM_S) * ((1 << SPARE_BITS) as f32 / VELOCITY_UNIT_CM_S);
        ((units + ROUNDER).to_bits() << (RATE_SHIFT - SPARE_BITS)) as i32
    });
    [x, y, z, (truth.body.pose() & pose::YAW) as i32]
}

/// Rates are whole numbers of their steps, so that zero stays zero and a zombie at rest does not creep.
#[inline(always)]
fn changed_rates(base: &Sample, residuals: [i32; 4], shifts: [u32; 4]) -> [i32; 4] {
    std::array::from_fn(|lane| {
        let units = in_units(base.rates()[lane], shifts[lane]).wrapping_add(residuals[lane]);
        units.wrapping_shl(shifts[lane] + RATE_SHIFT) >> RATE_SHIFT
    })
}

#[inline(always)]
fn expected_steps(base: &Sample, time: WireTime, rates: [i32; 4], is_absolute: bool) -> [i32; 3] {
    if is_absolute { [0; 3] } else { base.expected_steps(time, rates) }
}

#[inline(always)]
fn position_shifts(precision: Precision, is_absolute: bool) -> [u32; 3] {
    let shift = precision.position_shift();
    [shift, shift, if is_absolute { shift.min(COARSEST_ABSOLUTE_HEIGHT_SHIFT) } else { shift }]
}

#[inline(always)]
fn corrected_steps(expected: [i32; 3], residuals: [i32; 3], shifts: [u32; 3]) -> [i32; 3] {
    std::array::from_fn(|axis| expected[axis].wrapping_add(residuals[axis].wrapping_shl(shifts[axis])))
}

/// Numbers of up to 31 bits, in a shared width.
fn put_group(sink: &mut impl Sink, values: &[i32]) {
    let width = u32::BITS - values.iter().fold(0, |all, &value| all | zigzag(value)).leading_zeros();
    sink.put(width.into(), WIDTH_BITS);
    values.iter().for_each(|&value| sink.put(zigzag(value).into(), width));
}

fn take_group<const COUNT: usize>(reader: &mut Reader) -> Option<[i32; COUNT]> {
    let (width, mut values) = (reader.take(WIDTH_BITS)? as u32, [0; COUNT]);
    for value in &mut values {
        *value = unzigzag(reader.take(width)? as u32);
    }
    Some(values)
}
