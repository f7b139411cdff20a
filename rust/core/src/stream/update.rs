//! One zombie's part of a message: how its sample differs from what the client can predict.
//!
//! Reading an update needs nothing that the client holds, so one that cannot be applied does not spoil the rest.

use super::bits::{Code, Reader, Sink, unzigzag, zigzag};
use super::sample::{Precision, Sample, WireTime, in_units};

/// The widths that residuals most often need. Those near them have the shortest codes.
const USUAL_POSITION_BITS: u32 = 2;
const USUAL_VELOCITY_BITS: u32 = 3;
const WIDTH_BITS: u32 = 6;

/// What an update is coded against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// A sample of all zeros. It names the zombie in full, since its index may have been another's.
    Nothing { generation: u32 },
    /// One of the two samples that the client keeps.
    Slot(bool),
}

impl Basis {
    /// Where the client keeps the result: never in the slot that the server is relying on.
    pub(super) fn target_slot(self) -> bool {
        self == Self::Slot(false)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Update {
    pub(super) basis: Basis,
    pub(super) is_kept: bool,
    /// The state bits that flipped.
    state: u8,
    precision: i8,
    yaw: i8,
    velocity: [i32; 3],
    position: [i64; 3],
}

impl Update {
    /// `sample` has been rounded.
    #[inline]
    pub(super) fn between(base: &Sample, sample: &Sample, basis: Basis, is_kept: bool) -> Self {
        let (precision, expected) = (sample.precision, base.steps_at(sample.time));
        let residual = |value: i64, expected: i64, shift: u32| (value >> shift) - in_units(expected, shift);
        let yaw_shift = precision.yaw_shift();
        Self {
            basis,
            is_kept,
            state: sample.state ^ base.state,
            precision: precision.0 as i8 - base.precision.0 as i8,
            // The shorter way round.
            yaw: ((residual(sample.yaw.into(), base.yaw.into(), yaw_shift) << yaw_shift) as i8) >> yaw_shift,
            velocity: std::array::from_fn(|axis| {
                residual(sample.steps_per_s[axis].into(), base.steps_per_s[axis].into(), precision.velocity_shift())
                    as i32
            }),
            position: std::array::from_fn(|axis| {
                residual(sample.steps[axis], expected[axis], precision.position_shift())
            }),
        }
    }

    /// The inverse of `between`. Any values give some sample.
    #[inline]
    pub(super) fn applied_to(&self, base: &Sample, time: WireTime) -> Sample {
        let precision = Precision(base.precision.0.saturating_add_signed(self.precision).min(Precision::COARSEST.0));
        let expected = base.steps_at(time);
        let restore =
            |residual: i64, expected: i64, shift: u32| in_units(expected, shift).wrapping_add(residual) << shift;
        Sample {
            steps: std::array::from_fn(|axis| restore(self.position[axis], expected[axis], precision.position_shift())),
            steps_per_s: std::array::from_fn(|axis| {
                restore(self.velocity[axis].into(), base.steps_per_s[axis].into(), precision.velocity_shift()) as i32
            }),
            time,
            yaw: restore(self.yaw.into(), base.yaw.into(), precision.yaw_shift()) as u8,
            state: base.state ^ self.state,
            precision,
        }
    }

    #[inline]
    pub(crate) fn code(&self) -> Code {
        let mut code = Code::default();
        self.write(&mut code);
        code
    }

    #[inline(always)]
    pub(super) fn write(&self, sink: &mut impl Sink) {
        let stands_alone = matches!(self.basis, Basis::Nothing { .. });
        let is_unusual = stands_alone || !self.is_kept || self.state != 0;
        let is_vertical = self.position[2] != 0 || self.velocity[2] != 0;
        sink.put(
            u64::from(self.basis == Basis::Slot(true)) | u64::from(is_unusual) << 1 | u64::from(is_vertical) << 2,
            3,
        );
        if is_unusual {
            sink.put(u64::from(stands_alone) | u64::from(self.is_kept) << 1, 2);
            sink.put_flag(self.state != 0);
            if self.state != 0 {
                sink.put(self.state.into(), u8::BITS);
            }
            if let Basis::Nothing { generation } = self.basis {
                // Live generations are odd.
                sink.put_golomb((generation / 2).into(), 0);
            }
        }
        sink.put_golomb(zigzag(self.precision.into()), 0);
        sink.put_golomb(zigzag(self.yaw.into()), 0);
        let ([x, y, z], [vx, vy, vz]) = (self.position, self.velocity.map(i64::from));
        put_pair(sink, [x, y], (!stands_alone).then_some(USUAL_POSITION_BITS));
        put_pair(sink, [vx, vy], Some(USUAL_VELOCITY_BITS));
        if is_vertical {
            put_pair(sink, [z, vz], (!stands_alone).then_some(USUAL_POSITION_BITS));
        }
    }

    #[inline]
    pub(super) fn read(reader: &mut Reader) -> Option<Self> {
        let (slot, is_unusual, is_vertical) = (reader.take_flag()?, reader.take_flag()?, reader.take_flag()?);
        let (mut basis, mut is_kept, mut state) = (Basis::Slot(slot), true, 0);
        if is_unusual {
            let stands_alone = reader.take_flag()?;
            is_kept = reader.take_flag()?;
            if reader.take_flag()? {
                state = reader.take(u8::BITS)? as u8;
            }
            if stands_alone {
                basis = Basis::Nothing { generation: u32::try_from(reader.take_golomb(0)? * 2 + 1).ok()? };
            }
        }
        let precision = unzigzag(reader.take_golomb(0)?).try_into().ok()?;
        let yaw = unzigzag(reader.take_golomb(0)?).try_into().ok()?;
        let usual_position_bits = matches!(basis, Basis::Slot(_)).then_some(USUAL_POSITION_BITS);
        let [x, y] = take_pair(reader, usual_position_bits)?;
        let [vx, vy] = take_pair(reader, Some(USUAL_VELOCITY_BITS))?;
        let [z, vz] = if is_vertical { take_pair(reader, usual_position_bits)? } else { [0, 0] };
        let velocity = [vx.try_into().ok()?, vy.try_into().ok()?, vz.try_into().ok()?];
        Some(Self { basis, is_kept, state, precision, yaw, velocity, position: [x, y, z] })
    }
}

/// Two numbers in a shared width, which copes with any size and still wastes little on the usual ones.
#[inline(always)]
fn put_pair(sink: &mut impl Sink, values: [i64; 2], usual_bits: Option<u32>) {
    let [first, second] = values.map(zigzag);
    let width = u64::BITS - (first | second).leading_zeros();
    match usual_bits {
        Some(usual_bits) => sink.put_rice(zigzag(i64::from(usual_bits) - i64::from(width))),
        None => sink.put(width.into(), WIDTH_BITS),
    }
    sink.put(first, width);
    sink.put(second, width);
}

#[inline]
fn take_pair(reader: &mut Reader, usual_bits: Option<u32>) -> Option<[i64; 2]> {
    let width = match usual_bits {
        Some(usual_bits) => (i64::from(usual_bits) - unzigzag(reader.take_rice()?)).try_into().ok()?,
        None => reader.take(WIDTH_BITS)? as u32,
    };
    Some([reader.take(width)?, reader.take(width)?].map(unzigzag))
}
