//! One zombie's part of a message: the delta between its sample and what a baseline predicts by dead reckoning.
//!
//! Reading an update needs nothing that the client holds, so one that cannot be applied does not spoil the rest.

use super::bits::{Code, Reader, Sink, unzigzag, zigzag};
use super::sample::{Sample, in_units};
use super::time::WireTime;

/// The widths that residuals most often need. Those near them have the shortest codes.
const USUAL_POSITION_BITS: u32 = 2;
const USUAL_VELOCITY_BITS: u32 = 3;
const WIDTH_BITS: u32 = 6;

/// What an update is coded against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Basis {
    /// A sample of all zeros. It names the zombie in full, since its index may have been another's.
    Absolute { generation: u32 },
    /// The baseline in one of the two slots that the client keeps for the zombie.
    Baseline(bool),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Update {
    basis: Basis,
    /// The client is to keep the result, as a baseline for later deltas.
    is_kept: bool,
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
    pub(crate) fn between(base: &Sample, sample: &Sample, basis: Basis, is_kept: bool) -> Self {
        let (precision, expected) = (sample.precision, base.steps_at(sample.time));
        let residual = |value: i64, expected: i64, shift: u32| (value >> shift) - in_units(expected, shift);
        let yaw_shift = precision.yaw_shift();
        Self {
            basis,
            is_kept,
            state: sample.state ^ base.state,
            precision: precision.levels_above(base.precision),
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

    pub(crate) fn basis(&self) -> Basis {
        self.basis
    }

    /// The slot in which the client is to keep the result, if it is to.
    #[inline]
    pub(crate) fn kept_in_slot(&self) -> Option<bool> {
        // Never the slot that the server is relying on.
        self.is_kept.then_some(self.basis == Basis::Baseline(false))
    }

    /// The inverse of `between`. Any values give some sample.
    #[inline]
    pub(crate) fn applied_to(&self, base: &Sample, time: WireTime) -> Sample {
        let precision = base.precision.raised_by(self.precision);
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
        let is_absolute = matches!(self.basis, Basis::Absolute { .. });
        let is_unusual = is_absolute || !self.is_kept || self.state != 0;
        let is_vertical = self.position[2] != 0 || self.velocity[2] != 0;
        sink.put(
            u64::from(self.basis == Basis::Baseline(true)) | u64::from(is_unusual) << 1 | u64::from(is_vertical) << 2,
            3,
        );
        if is_unusual {
            sink.put(u64::from(is_absolute) | u64::from(self.is_kept) << 1, 2);
            sink.put_flag(self.state != 0);
            if self.state != 0 {
                sink.put(self.state.into(), u8::BITS);
            }
            if let Basis::Absolute { generation } = self.basis {
                // Live generations are odd.
                sink.put_golomb((generation / 2).into(), 0);
            }
        }
        sink.put_golomb(zigzag(self.precision.into()), 0);
        sink.put_golomb(zigzag(self.yaw.into()), 0);
        let ([x, y, z], [vx, vy, vz]) = (self.position, self.velocity.map(i64::from));
        put_pair(sink, [x, y], (!is_absolute).then_some(USUAL_POSITION_BITS));
        put_pair(sink, [vx, vy], Some(USUAL_VELOCITY_BITS));
        if is_vertical {
            put_pair(sink, [z, vz], (!is_absolute).then_some(USUAL_POSITION_BITS));
        }
    }

    #[inline]
    pub(super) fn read(reader: &mut Reader) -> Option<Self> {
        let (slot, is_unusual, is_vertical) = (reader.take_flag()?, reader.take_flag()?, reader.take_flag()?);
        let (mut basis, mut is_kept, mut state) = (Basis::Baseline(slot), true, 0);
        if is_unusual {
            let is_absolute = reader.take_flag()?;
            is_kept = reader.take_flag()?;
            if reader.take_flag()? {
                state = reader.take(u8::BITS)? as u8;
            }
            if is_absolute {
                basis = Basis::Absolute { generation: u32::try_from(reader.take_golomb(0)? * 2 + 1).ok()? };
            }
        }
        let precision = unzigzag(reader.take_golomb(0)?).try_into().ok()?;
        let yaw = unzigzag(reader.take_golomb(0)?).try_into().ok()?;
        let usual_position_bits = matches!(basis, Basis::Baseline(_)).then_some(USUAL_POSITION_BITS);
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
