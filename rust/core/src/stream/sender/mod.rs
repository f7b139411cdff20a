//! The server's half of the stream, for one connection.
//!
//! The sender codes deltas, fits them into a number of bytes, and follows acknowledgements to say what was lost. Which
//! zombies are due, and how urgently, is for a [`StreamSource`] to say.

mod baselines;
mod batch;
mod delivery;
mod source;
#[cfg(test)]
mod tests;

use std::ops::Range;

use baselines::{Baselines, DeltaPlan};
use batch::{Batch, PendingUpdate};
use delivery::DeliveryLog;
pub(crate) use source::{Offer, Receipt, StreamCandidate, StreamSource};

use super::records::{Streamed, Streaming};
use super::wire::acknowledgement::Acknowledgement;
use super::wire::message::{Header, MessageSizes, MessageWriter};
use super::wire::time::WireTime;
use crate::Handle;
use crate::clock::Clock;

/// Where a write puts its messages.
pub(crate) struct StreamOutput<'a> {
    pub(crate) bytes: &'a mut [u8],
    pub(crate) lengths: &'a mut [u32],
}

/// Working space, which any number of senders can share.
#[derive(Clone, Debug, Default)]
pub(crate) struct SenderScratch {
    plans: Vec<DeltaPlan>,
    batch: Batch,
}

impl SenderScratch {
    /// The zombies of the last write, which gave `streamed`.
    pub(crate) fn written(&self, streamed: &Streamed) -> impl Iterator<Item = Handle> {
        self.batch.actors().take((streamed.updates + streamed.repeats) as usize)
    }
}

/// A run of messages, some of which have just been declared lost.
pub(crate) struct Losses<'a> {
    messages: Range<u32>,
    delivery: &'a DeliveryLog,
}

impl Losses<'_> {
    /// Whether a zombie's last update is among them. No earlier one matters, since a later one repairs it.
    #[inline]
    pub(crate) fn includes(&self, receipt: &Receipt) -> bool {
        let Range { start, end } = self.messages;
        receipt.last_message.wrapping_sub(start) < end.wrapping_sub(start)
            && !self.delivery.has_arrived(receipt.last_message)
    }
}

/// A frame is: [`acknowledge`](Self::acknowledge) what has come in, [`detect_losses`](Self::detect_losses), then
/// [`write`](Self::write).
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct StreamSender {
    mode: Streaming,
    /// Made when the stream is first switched on. It outlives a change of mode, since the client's decoder does.
    delivery: Option<DeliveryLog>,
    baselines: Baselines,
    demand_bytes: usize,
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

    /// What the last write would have taken with no limit.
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

    pub(crate) fn acknowledge(&mut self, acknowledgement: &Acknowledgement<'_>, now_s: f64) {
        if let Some(delivery) = &mut self.delivery {
            delivery.acknowledge(acknowledgement, now_s);
        }
    }

    /// Declares lost the messages whose acknowledgements are overdue, if there are any.
    pub(crate) fn detect_losses(&mut self, now_s: f64, frame_s: f64) -> Option<Losses<'_>> {
        let delivery = self.delivery.as_mut()?;
        if self.mode == Streaming::ONE_WAY {
            delivery.expect_no_answers();
        }
        delivery.detect_losses(now_s, frame_s).map(|messages| Losses { messages, delivery })
    }

    /// Drops a zombie's baseline, so that its next update is absolute.
    pub(crate) fn forget(&mut self, receipt: &mut Receipt) {
        self.baselines.close(&mut receipt.baseline_id);
    }

    /// Writes as many of `candidates` as fit in `budget_bytes`, and empties the list. They are in order of handle.
    ///
    /// Room is reserved for as many zombies as the list has capacity for, so a steady scene allocates nothing.
    pub(crate) fn write(
        &mut self,
        clock: &Clock,
        candidates: &mut Vec<StreamCandidate>,
        source: &mut impl StreamSource,
        budget_bytes: usize,
        output: StreamOutput<'_>,
        scratch: &mut SenderScratch,
    ) -> Streamed {
        let Some(delivery) = &mut self.delivery else { return Streamed::default() };
        let (SenderScratch { plans, batch }, candidate_count) = (scratch, candidates.len());
        let most_messages = output.lengths.len();
        let most_bytes = budget_bytes.min(output.bytes.len()).min(most_messages * Streamed::MAX_MESSAGE_BYTES as usize);
        batch.reset(candidates.capacity());
        batch.shortlist(candidates, most_bytes, |&candidate| source.priority(candidate));

        plans.clear();
        plans.reserve(candidates.capacity());
        if self.mode == Streaming::ACKNOWLEDGED {
            let (baselines, keys) = (&mut self.baselines, candidates.iter().map(|candidate| candidate.key));
            baselines.make_room(candidates.capacity());
            baselines.prefetch(keys.clone().map(|key| source.receipt(key).baseline_id));
            plans.extend(keys.map(|key| baselines.plan(&mut source.receipt(key).baseline_id, delivery)));
        }
        plans.resize(candidates.len(), DeltaPlan::absolute());
        for (candidate, plan) in candidates.drain(..).zip(&*plans) {
            let (offer, priority) = (source.offer(candidate), source.priority(candidate));
            let update = plan.update(&offer.sample, offer.actor.generation());
            batch.push(PendingUpdate { key: candidate.key, priority, offer, update, code: update.code() });
        }
        let fit = batch.fit(most_bytes, most_messages);
        self.demand_bytes = fit.demand_bytes;

        let first = delivery.next_sequence();
        let header = Header { sequence: first as u16, time: WireTime::of(clock), gap_order: fit.gap_order };
        let (mut writer, mut repeats) = (MessageWriter::new(header, output.bytes, output.lengths), 0);
        for pending in batch.updates() {
            let receipt = source.receipt(pending.key);
            receipt.last_message = first.wrapping_add(writer.add(pending.index(), &pending.update, pending.code));
            self.baselines.note_sent(receipt.baseline_id, &pending.update, &pending.offer.sample, receipt.last_message);
            source.on_written(pending.key, &pending.offer);
            repeats += u32::from(pending.offer.is_repeat);
        }
        let written = batch.updates().len();
        if written == 0 && delivery.needs_probe(clock.now_s()) && most_bytes >= MessageSizes::HEADER_BYTES {
            writer.add_empty_message();
        }
        let sizes = writer.finish();
        delivery.note_sent(sizes.messages(), clock.now_s());
        Streamed {
            messages: sizes.messages() as u32,
            bytes: sizes.bytes() as u32,
            updates: written as u32 - repeats,
            repeats,
            waiting: (candidate_count - written) as u32,
        }
    }

    /// About how much memory it takes.
    pub(crate) fn bytes(&self) -> usize {
        self.baselines.bytes() + self.delivery.as_ref().map_or(0, |_| DeliveryLog::BYTES)
    }

    /// `receipts` are all that the source holds.
    pub(crate) fn is_valid(&self, receipts: &[Receipt]) -> bool {
        let Self { mode: _, delivery, baselines, demand_bytes } = self;
        delivery.as_ref().is_none_or(DeliveryLog::is_valid)
            && baselines.is_valid(receipts.iter().map(|receipt| receipt.baseline_id))
            && i32::try_from(*demand_bytes).is_ok()
    }
}
