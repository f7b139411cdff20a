//! The server's half of the stream, for one connection.
//!
//! The sender codes deltas, fits them into a number of bytes, and follows acknowledgements to say what was lost. Which
//! zombies are due, and how urgently, is for a [`StreamSource`] to say.

mod batch;
mod delivery;
mod departures;
mod receipt;
mod source;
#[cfg(test)]
mod tests;

use std::ops::Range;

pub(crate) use batch::{Batch, TYPICAL_UPDATE_BYTES};
use delivery::DeliveryLog;
use departures::Departures;
pub(crate) use receipt::Receipt;
pub(crate) use source::{StreamCandidate, StreamSource};

use super::records::{Streamed, Streaming};
use super::wire::acknowledgement::Acknowledgement;
use super::wire::block::PLACES;
use super::wire::departure::Departure;
use super::wire::message::{self, HEADER_BYTES, Header, Records, Size, StreamOutput};
use super::wire::residuals::{Census, Orders};
use super::wire::time::WireTime;
use super::wire::update::Slots;
use crate::Handle;
use crate::clock::Clock;
use crate::extrapolation::STREAM_EXTRAPOLATION_S;
use crate::simd::SimdLevel;

/// While a client may be moving any zombie on, it gets a message this often, if only an empty one. It stops them all
/// when messages stop, and sets its clock by them.
const HEARTBEAT_S: f64 = 0.09;
/// A client that has stopped answering gets one this often, so that it has something to answer.
const PROBE_S: f64 = 0.25;

/// A run of messages, some of which have just been declared lost.
pub(crate) struct Losses<'a> {
    messages: Range<u32>,
    delivery: &'a DeliveryLog,
}

impl Losses<'_> {
    #[inline]
    pub(crate) fn includes(&self, sequence: u32) -> bool {
        let Range { start, end } = self.messages;
        sequence.wrapping_sub(start) < end.wrapping_sub(start) && !self.delivery.has_arrived(sequence)
    }
}

/// What one write takes and changes.
pub(crate) struct Write<'a, Source> {
    pub(crate) clock: &'a Clock,
    /// In order of handle. Room is reserved for as many as it has capacity for, so a steady scene allocates nothing.
    pub(crate) candidates: &'a mut Vec<StreamCandidate>,
    /// By key.
    pub(crate) receipts: &'a mut [Receipt],
    pub(crate) source: Source,
    pub(crate) budget_bytes: usize,
    pub(crate) output: StreamOutput<'a>,
    pub(crate) batch: &'a mut Batch,
}

/// A frame is: [`acknowledge`](Self::acknowledge) what has come in, [`detect_losses`](Self::detect_losses), then
/// [`write`](Self::write).
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct StreamSender {
    mode: Streaming,
    /// Made when the stream is first switched on. It outlives a change of mode, since the client's decoder does.
    delivery: Option<DeliveryLog>,
    demand_bytes: usize,
    /// After this, the client has brought every zombie to rest by itself.
    moving_until_s: f64,
    /// The registry's, once the connection has had a record.
    record_tag: Option<u16>,
    departures: Departures,
}

impl StreamSender {
    pub(crate) fn mode(&self) -> Streaming {
        self.mode
    }

    pub(crate) fn set_mode(&mut self, mode: Streaming) {
        self.mode = mode;
        if mode != Streaming::OFF {
            self.delivery.get_or_insert_with(DeliveryLog::new);
        }
    }

    pub(crate) fn has_had_records(&self) -> bool {
        self.record_tag.is_some()
    }

    /// Call it before a record's first update. Room is kept for `count` to leave at once.
    pub(crate) fn expect_records(&mut self, tag: u16, count: usize) {
        self.record_tag = Some(tag);
        self.departures.reserve(count);
    }

    pub(crate) fn announce(&mut self, departure: Departure) {
        self.departures.push(departure);
    }

    pub(crate) fn withdraw_departures(&mut self, has_returned: impl Fn(Handle) -> bool) {
        self.departures.withdraw(has_returned);
    }

    /// Works out which departures are due, after [`detect_losses`](Self::detect_losses).
    pub(crate) fn settle_departures(&mut self, is_lossy: bool) {
        if let Some(delivery) = &self.delivery {
            self.departures.settle(delivery, self.mode == Streaming::ACKNOWLEDGED, is_lossy);
        }
    }

    /// What the departures that are due are likely to take.
    pub(crate) fn departure_bytes(&self) -> usize {
        if self.mode == Streaming::OFF { 0 } else { self.departures.demand_bytes() }
    }

    /// What the last write's updates would have taken with no limit.
    pub(crate) fn demand_bytes(&self) -> usize {
        self.demand_bytes
    }

    /// The share of recent messages that were lost.
    pub(crate) fn loss(&self) -> f32 {
        self.delivery.as_ref().map_or(0.0, DeliveryLog::loss)
    }

    /// How long after an update its loss would be known.
    pub(crate) fn repair_s(&self, frame_s: f64) -> f64 {
        self.delivery.as_ref().map_or(0.0, |delivery| delivery.repair_s(frame_s))
    }

    /// Gives whether it comes from a new decoder, which has none of what the last one acknowledged.
    pub(crate) fn acknowledge(&mut self, acknowledgement: &Acknowledgement<'_>, now_s: f64) -> bool {
        self.delivery.as_mut().is_some_and(|delivery| delivery.acknowledge(acknowledgement, now_s))
    }

    /// Declares lost the messages whose acknowledgements are overdue, if there are any.
    pub(crate) fn detect_losses(&mut self, now_s: f64, frame_s: f64) -> Option<Losses<'_>> {
        let delivery = self.delivery.as_mut()?;
        if self.mode == Streaming::ONE_WAY {
            delivery.expect_no_answers();
        }
        delivery.detect_losses(now_s, frame_s).map(|messages| Losses { messages, delivery })
    }

    /// Whether a message is due even if no zombie is.
    pub(crate) fn needs_heartbeat(&self, now_s: f64) -> bool {
        self.delivery.as_ref().is_some_and(|delivery| {
            let quiet_s = delivery.quiet_s(now_s);
            (now_s < self.moving_until_s && quiet_s >= HEARTBEAT_S) || (delivery.is_silent() && quiet_s >= PROBE_S)
        })
    }

    /// Writes the departures that are due and as many of the candidates as fit, and empties the list.
    pub(crate) fn write(&mut self, simd: SimdLevel, write: Write<'_, impl StreamSource>) -> Streamed {
        simd.compile_for_level(
            #[inline(always)]
            || self.write_inlined(write),
        )
    }

    #[inline(always)]
    fn write_inlined(&mut self, write: Write<'_, impl StreamSource>) -> Streamed {
        let Write { clock, candidates, receipts, mut source, budget_bytes, output, batch } = write;
        let (candidate_count, needs_heartbeat) = (candidates.len(), self.needs_heartbeat(clock.now_s()));
        let Some(delivery) = &mut self.delivery else { return Streamed::default() };
        let most_bytes = output.room_bytes().min(budget_bytes);
        let mut output = StreamOutput { bytes: &mut output.bytes[..most_bytes], ..output };
        let records = |is_of_departures| self.record_tag.map(|tag| Records { tag, is_of_departures });
        let (time, heading) = (WireTime::of(clock), source.heading_detail());
        let bare = Header { sequence: 0, time, gap_order: 0, orders: Orders::default(), heading, records: None };
        let departed = match records(true).filter(|_| self.mode != Streaming::OFF) {
            Some(records) => {
                let header = Header { records: Some(records), ..bare };
                self.departures.write(&header, delivery.next_sequence(), &mut output)
            }
            None => Size::default(),
        };
        delivery.note_sent(departed.messages, clock.now_s());
        let mut output = output.after(departed);
        batch.shortlist(candidates, output.bytes.len(), |candidate| source.priority(candidate));

        let is_acknowledged = self.mode == Streaming::ACKNOWLEDGED;
        let (mut census, (inputs, blocks)) = (Census::default(), batch.inputs_and_blocks());
        std::hint::black_box(
            candidates.iter().fold(0, |all, candidate| all ^ receipts[candidate.key as usize].touch()),
        );
        for (candidates, block) in candidates.chunks(PLACES).zip(blocks) {
            for (place, &candidate) in (0..PLACES).zip(candidates) {
                let (body, velocity_cm_s) = source.describe(candidate);
                inputs.set_truth(place, body, velocity_cm_s);
            }
            for (place, candidate) in (0..PLACES).zip(candidates) {
                let receipt = &mut receipts[candidate.key as usize];
                let slots = if is_acknowledged { receipt.plan(delivery) } else { Slots::default() };
                inputs.set_base(place, receipt.base(), is_acknowledged & receipt.has_base(), slots);
            }
            let (gains_squared, identify) = (source.gains_squared(inputs), |place| source.identify(candidates[place]));
            block.fill((inputs, &gains_squared), candidates.len(), (*clock, heading), identify, &mut census);
        }

        let (first, mut orders) = (delivery.next_sequence(), census.best_orders());
        orders.has_kinds = self.record_tag.is_some();
        let header = Header { sequence: first as u16, orders, records: records(false), ..bare };
        batch.code(candidates, &orders);
        let mut size;
        (size, self.demand_bytes) = batch.pack(&header, &mut output, |place| source.priority(candidates[place]));
        if size.messages + departed.messages == 0 && needs_heartbeat && output.bytes.len() >= HEADER_BYTES {
            size = message::pack(&Header { records: None, ..header }, &mut [], &[], &mut output);
        }

        let (mut repeats, mut is_any_moving) = (0, false);
        let entries = batch.entries();
        source.on_written(
            entries.len(),
            #[inline(always)]
            |number| {
                let entry = &entries[number];
                let (candidate, sequence) = (candidates[entry.place as usize], first.wrapping_add(entry.message));
                let (sample, slots) = batch.outcome(entry);
                receipts[candidate.key as usize].note_sent(slots, &sample, sequence);
                repeats += u32::from(candidate.is_repeat);
                is_any_moving |= sample.is_moving();
                (candidate, sample, sequence)
            },
        );
        candidates.clear();
        if is_any_moving {
            self.moving_until_s = clock.now_s() + STREAM_EXTRAPOLATION_S;
        }
        delivery.note_sent(size.messages, clock.now_s());
        Streamed {
            messages: (departed.messages + size.messages) as u32,
            bytes: (departed.bytes + size.bytes) as u32,
            updates: batch.entries().len() as u32 - repeats,
            repeats,
            waiting: (candidate_count - batch.entries().len()) as u32,
        }
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.delivery.as_ref().map_or(0, |_| DeliveryLog::BYTES)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Self { mode: _, delivery, demand_bytes, moving_until_s: _, record_tag: _, departures } = self;
        departures.is_valid()
            && delivery.as_ref().is_none_or(DeliveryLog::is_valid)
            && i32::try_from(*demand_bytes).is_ok()
    }
}
