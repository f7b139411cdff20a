//! A record's leave, in a message that holds only those.

use super::bits::{Reader, Sink};
use crate::handle::LAST_GENERATION;
use crate::stream::records::RecordEvent;
use crate::{Handle, MAX_COORDINATE_CM};

const REASON_BITS: u32 = 2;
const WIDTH_BITS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) enum Reason {
    OutOfRange,
    Died { position_cm: [i64; 3] },
    Removed,
}

impl Reason {
    pub(crate) fn event(self) -> RecordEvent {
        match self {
            Self::OutOfRange => RecordEvent::OUT_OF_RANGE,
            Self::Died { .. } => RecordEvent::DIED,
            Self::Removed => RecordEvent::REMOVED,
        }
    }

    pub(crate) fn is_valid(self) -> bool {
        let Self::Died { position_cm } = self else { return true };
        position_cm.iter().all(|cm| cm.unsigned_abs() <= MAX_COORDINATE_CM as u64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Departure {
    pub(crate) actor: Handle,
    pub(crate) reason: Reason,
}

impl Departure {
    /// Two owners of one index can leave together, so a gap is counted from the last index and not from the next.
    pub(super) fn write(&self, last_index: usize, gap_order: u32, sink: &mut impl Sink) {
        sink.put_golomb((self.actor.index() - last_index) as u64, gap_order);
        sink.put_golomb((self.actor.generation() / 2).into(), 0);
        sink.put(self.reason.event().0.into(), REASON_BITS);
        if let Reason::Died { position_cm } = self.reason {
            let codes = position_cm.map(|cm| (cm << 1 ^ cm >> 63) as u64);
            let width = u64::BITS - (codes[0] | codes[1] | codes[2]).leading_zeros();
            sink.put(width.into(), WIDTH_BITS);
            codes.iter().for_each(|&code| sink.put(code, width));
        }
    }

    pub(super) fn read(reader: &mut Reader, last_index: usize, gap_order: u32, tag: u16) -> Option<Self> {
        let index = last_index.checked_add(reader.take_golomb(gap_order)?.try_into().ok()?)?;
        let generation = reader.take_golomb(0).filter(|&half| half <= (LAST_GENERATION / 2).into())? as u32 * 2 + 1;
        let reason = match RecordEvent(reader.take(REASON_BITS)? as u32) {
            RecordEvent::OUT_OF_RANGE => Reason::OutOfRange,
            RecordEvent::REMOVED => Reason::Removed,
            RecordEvent::DIED => {
                let width = reader.take(WIDTH_BITS)? as u32;
                let codes = [reader.take(width)?, reader.take(width)?, reader.take(width)?];
                Reason::Died { position_cm: codes.map(|code| (code >> 1) as i64 ^ -((code & 1) as i64)) }
            }
            _ => return None,
        };
        Handle::from_parts(index, generation, tag).filter(|_| reason.is_valid()).map(|actor| Self { actor, reason })
    }
}
