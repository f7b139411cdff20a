//! The leaves of records, each kept until its client is known to have it.

use super::delivery::DeliveryLog;
use crate::Handle;
use crate::stream::wire::departure::Departure;
use crate::stream::wire::message::{HEADER_BYTES, Header, Size, StreamOutput, gap_order, pack_departures};

/// A death with its position. Any other leave is shorter.
const TYPICAL_BYTES: usize = 8;
/// Departures may always take this much of a write, which holds any one of them, and otherwise half.
const LEAST_ROOM_BYTES: usize = 48;
/// Past this many, those that have been sent are no longer kept. It bounds what a client that never answers can cost.
const MOST_KEPT: usize = 65_536;

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Pending {
    departure: Departure,
    /// The messages that have carried it since it was last lost.
    copies: [Option<u32>; 2],
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Departures {
    pending: Vec<Pending>,
    /// Each is sent in two frames running, since a repair would come late or never.
    is_doubled: bool,
}

impl Departures {
    pub(super) fn reserve(&mut self, count: usize) {
        self.pending.reserve(count.saturating_sub(self.pending.len()));
    }

    pub(super) fn push(&mut self, departure: Departure) {
        self.pending.push(Pending { departure, copies: [None; 2] });
    }

    /// Drops the leaves of records that have entered again, which a later message must not undo.
    pub(super) fn withdraw(&mut self, has_returned: impl Fn(Handle) -> bool) {
        self.pending.retain(|pending| !has_returned(pending.departure.actor));
    }

    /// Drops those that have arrived, and makes the lost due again. Call it once losses have been detected.
    pub(super) fn settle(&mut self, delivery: &DeliveryLog, is_acknowledged: bool, is_lossy: bool) {
        self.is_doubled = is_lossy || !is_acknowledged;
        let is_overfull = self.pending.len() > MOST_KEPT;
        self.pending.retain_mut(|Pending { copies, .. }| {
            let has_arrived = copies.iter().flatten().any(|&sequence| delivery.has_arrived(sequence));
            let is_given_up = (!is_acknowledged && copies[1].is_some()) || (is_overfull && copies[0].is_some());
            if is_acknowledged && !copies.iter().flatten().any(|&sequence| delivery.is_in_flight(sequence)) {
                *copies = [None; 2];
            }
            !has_arrived && !is_given_up
        });
    }

    /// What sending all that are due would take.
    pub(super) fn demand_bytes(&self) -> usize {
        match self.due().count() {
            0 => 0,
            count => count * TYPICAL_BYTES + 2 * HEADER_BYTES,
        }
    }

    fn due(&self) -> impl Iterator<Item = Departure> {
        let copy = usize::from(self.is_doubled);
        self.pending.iter().filter(move |pending| pending.copies[copy].is_none()).map(|pending| pending.departure)
    }

    /// Writes those that are due at the start of the output, in messages numbered from `first`.
    pub(super) fn write(&mut self, header: &Header, first: u32, output: &mut StreamOutput<'_>) -> Size {
        let (mut size, mut count) = (Size::default(), self.due().count());
        self.pending.sort_unstable_by_key(|pending| pending.departure.actor);
        let Some(last) = self.due().last() else { return size };
        let header = Header { gap_order: gap_order(count, last.actor.index() as u32), ..*header };
        let (most_bytes, copy) = ((output.bytes.len() / 2).max(LEAST_ROOM_BYTES), usize::from(self.is_doubled));
        let mut rest = &mut self.pending[..];
        while count > 0 {
            let sequence = first.wrapping_add(size.messages as u32);
            let due = rest.iter().filter(|pending| pending.copies[copy].is_none()).map(|pending| pending.departure);
            let header = Header { sequence: sequence as u16, ..header };
            let mut packed = pack_departures(&header, due, (output, &mut size), most_bytes);
            count = if packed == 0 { 0 } else { count - packed };
            while packed > 0
                && let Some(Pending { copies, .. }) = rest.split_off_first_mut()
            {
                if copies[copy].is_none() {
                    copies[usize::from(copies[0].is_some())] = Some(sequence);
                    packed -= 1;
                }
            }
        }
        size
    }

    pub(super) fn is_valid(&self) -> bool {
        let Self { pending, is_doubled: _ } = self;
        pending.iter().all(|pending| pending.departure.reason.is_valid())
    }
}
