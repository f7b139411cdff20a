//! The time in a message.

use crate::clock::{Clock, TICKS_PER_S};
use crate::stream::records::StreamTime;

pub(crate) const TIME_UNITS_PER_S: i64 = 1024;
const TICKS_PER_UNIT: u64 = TICKS_PER_S as u64 / TIME_UNITS_PER_S as u64;

/// The low bits of the server's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct WireTime(u32);

impl WireTime {
    pub(crate) const BITS: u32 = 20;
    const MASK: u32 = (1 << Self::BITS) - 1;

    #[inline]
    pub(crate) fn new(units: u32) -> Self {
        Self(units & Self::MASK)
    }

    #[inline]
    pub(crate) fn of(clock: &Clock) -> Self {
        Self::new((clock.long_ticks() / TICKS_PER_UNIT) as u32)
    }

    #[inline]
    pub(crate) fn units(self) -> u32 {
        self.0
    }

    /// The time from `earlier` to `self`, across any wrap.
    #[inline]
    pub(crate) fn units_since(self, earlier: Self) -> i32 {
        (self.0.wrapping_sub(earlier.0) & Self::MASK) as i32
    }

    /// Whether `self` is the earlier, assuming that the two are within half a wrap of each other.
    pub(crate) fn is_before(self, time: StreamTime) -> bool {
        time != StreamTime::UNKNOWN && self.units_since(Self(time.0)) > Self::MASK as i32 / 2
    }
}

impl From<WireTime> for StreamTime {
    fn from(time: WireTime) -> Self {
        // Setting the next higher bit keeps it from ever being `UNKNOWN`, which is zero.
        Self(time.0 | 1 << WireTime::BITS)
    }
}

/// How far the clock is past its wire time, which is rounded down.
#[inline(always)]
pub(super) fn ticks_since_wire_time(clock: &Clock) -> i32 {
    (clock.long_ticks() % TICKS_PER_UNIT) as i32
}
