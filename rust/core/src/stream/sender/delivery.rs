//! The server's record of one connection's messages: which arrived, which are lost, and how the link behaves.

use std::ops::Range;

use crate::stream::wire::acknowledgement::Acknowledgement;

/// Messages remembered: 40 s of a horde of 10,000. An older one counts as never acknowledged.
const REMEMBERED: usize = 4096;
const ASSUMED_ROUND_TRIP_S: f64 = 0.25;
/// The estimate of the round trip rises at once, and falls by this share of the difference with each acknowledgement.
const ROUND_TRIP_GAIN: f64 = 1.0 / 16.0;
/// How much one message counts toward the share that is lost.
const LOSS_GAIN: f32 = 1.0 / 256.0;
/// After this many frames of losses with no acknowledgement, repairs stop until one comes: they would fill a dead link.
const MOST_UNANSWERED_REPAIRS: u32 = 6;
const PROBE_INTERVAL_S: f64 = 0.25;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct SentMessage {
    at_s: f64,
    has_arrived: bool,
}

/// Sequence numbers here wrap at 2³², and their low bits go on the wire.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct DeliveryLog {
    /// A ring, by sequence number.
    sent: Vec<SentMessage>,
    next: u32,
    remembered: u32,
    /// Every message before this one has arrived or been declared lost.
    oldest_in_flight: u32,
    round_trip_s: Option<f64>,
    unanswered_repairs: u32,
    /// A running mean of the share of messages that is lost.
    loss: f32,
}

impl DeliveryLog {
    pub(super) const BYTES: usize = REMEMBERED * size_of::<SentMessage>();

    pub(super) fn new() -> Self {
        // Starting just short of both wrap-arounds makes every connection, and so every test, cross them.
        let first = 0_u32.wrapping_sub(40);
        Self {
            sent: vec![SentMessage::default(); REMEMBERED],
            next: first,
            remembered: 0,
            oldest_in_flight: first,
            round_trip_s: None,
            unanswered_repairs: 0,
            loss: 0.0,
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        // Messages stay in flight only while a client is silent, and this is days of that.
        const MOST_IN_FLIGHT: u32 = 1 << 24;
        let Self { sent, next, remembered, oldest_in_flight, round_trip_s: _, unanswered_repairs, loss: _ } = self;
        sent.len() == REMEMBERED
            && *remembered as usize <= REMEMBERED
            && next.wrapping_sub(*oldest_in_flight) <= MOST_IN_FLIGHT
            && *unanswered_repairs <= MOST_UNANSWERED_REPAIRS
    }

    pub(super) fn loss(&self) -> f32 {
        self.loss
    }

    pub(super) fn next_sequence(&self) -> u32 {
        self.next
    }

    pub(super) fn note_sent(&mut self, messages: usize, now_s: f64) {
        for _ in 0..messages {
            self.sent[self.next as usize % REMEMBERED] = SentMessage { at_s: now_s, has_arrived: false };
            self.next = self.next.wrapping_add(1);
            self.remembered = (self.remembered + 1).min(REMEMBERED as u32);
        }
    }

    #[inline]
    fn find(&self, sequence: u32) -> Option<&SentMessage> {
        (self.next.wrapping_sub(sequence).wrapping_sub(1) < self.remembered)
            .then(|| &self.sent[sequence as usize % REMEMBERED])
    }

    #[inline]
    pub(super) fn has_arrived(&self, sequence: u32) -> bool {
        self.find(sequence).is_some_and(|sent| sent.has_arrived)
    }

    /// Whether it is too early to say what became of a message.
    #[inline]
    pub(super) fn is_in_flight(&self, sequence: u32) -> bool {
        sequence.wrapping_sub(self.oldest_in_flight) < self.next.wrapping_sub(self.oldest_in_flight)
    }

    pub(super) fn acknowledge(&mut self, acknowledgement: &Acknowledgement<'_>, now_s: f64) {
        let last = self.next.wrapping_sub(1);
        let newest = last.wrapping_sub((last as u16).wrapping_sub(acknowledgement.newest()).into());
        for back in acknowledgement.arrivals() {
            let sequence = newest.wrapping_sub(back);
            let Some(&SentMessage { at_s, has_arrived: false }) = self.find(sequence) else { continue };
            self.sent[sequence as usize % REMEMBERED].has_arrived = true;
            self.unanswered_repairs = 0;
            if !self.is_in_flight(sequence) {
                // It was counted as lost, and was only late.
                self.loss = (self.loss - LOSS_GAIN).max(0.0);
            }
            if back == 0 {
                // Without a cap, one message that was held up for seconds would delay every repair for as long.
                let most_s = (2.0 * self.round_trip_s.unwrap_or(ASSUMED_ROUND_TRIP_S)).max(ASSUMED_ROUND_TRIP_S);
                let (sample_s, old_s) = ((now_s - at_s).min(most_s), self.round_trip_s.unwrap_or(0.0));
                self.round_trip_s = Some(sample_s.max(old_s + (sample_s - old_s) * ROUND_TRIP_GAIN));
            }
        }
    }

    /// The retransmission timeout: a round trip, and slack for frames. An acknowledgement is stamped with the time of
    /// the frame before it, and may just miss another.
    pub(super) fn repair_s(&self, frame_s: f64) -> f64 {
        self.round_trip_s.unwrap_or(ASSUMED_ROUND_TRIP_S) + 2.5 * frame_s
    }

    /// Declares lost the messages whose acknowledgements are overdue. If there are any, gives a range that holds them.
    pub(super) fn detect_losses(&mut self, now_s: f64, frame_s: f64) -> Option<Range<u32>> {
        if self.is_silent() {
            return None;
        }
        let latest_s = now_s - self.repair_s(frame_s);
        let (start, mut is_any_lost) = (self.oldest_in_flight, false);
        while self.oldest_in_flight != self.next {
            let is_lost = match self.find(self.oldest_in_flight) {
                Some(sent) if sent.has_arrived => false,
                Some(sent) if sent.at_s > latest_s => break,
                _ => true,
            };
            self.loss += (f32::from(u8::from(is_lost)) - self.loss) * LOSS_GAIN;
            is_any_lost |= is_lost;
            self.oldest_in_flight = self.oldest_in_flight.wrapping_add(1);
        }
        self.unanswered_repairs += u32::from(is_any_lost);
        is_any_lost.then_some(start..self.oldest_in_flight)
    }

    /// For a client that never answers.
    pub(super) fn expect_no_answers(&mut self) {
        (self.oldest_in_flight, self.unanswered_repairs, self.loss) = (self.next, 0, 0.0);
    }

    fn is_silent(&self) -> bool {
        self.unanswered_repairs >= MOST_UNANSWERED_REPAIRS
    }

    /// Whether to send even an empty message, so that a silent client has something to answer.
    pub(super) fn needs_probe(&self, now_s: f64) -> bool {
        self.is_silent()
            && self.find(self.next.wrapping_sub(1)).is_none_or(|last| now_s - last.at_s >= PROBE_INTERVAL_S)
    }
}
