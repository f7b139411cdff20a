//! The server's record of one connection's messages: which arrived, which are lost, and how the link behaves.

use std::ops::{Range, RangeInclusive};

use crate::stream::wire::acknowledgement::Acknowledgement;

/// Messages remembered: 40 s of a horde of 10,000. An older one counts as never acknowledged.
const REMEMBERED: usize = 4096;
const ASSUMED_ROUND_TRIP_S: f64 = 0.25;
/// The estimate of the round trip rises at once, and falls by this share of the difference with each acknowledgement.
const ROUND_TRIP_GAIN: f64 = 1.0 / 16.0;
/// The share that is lost is a mean over about this many messages: few at first, so that a bad link is soon known.
const LOSS_MESSAGES: RangeInclusive<u32> = 16..=256;
/// After this many frames of losses with no acknowledgement, repairs stop until one comes: they would fill a dead link.
const MOST_UNANSWERED_REPAIRS: u32 = 6;

/// Sequence numbers here wrap at 2³², and their low bits go on the wire.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct DeliveryLog {
    /// Rings, by sequence number. The second is of bits, since every update looks a message up in it.
    sent_at_s: Vec<f64>,
    arrived: Vec<u64>,
    next: u32,
    remembered: u32,
    /// Every message before this one has arrived or been declared lost.
    oldest_in_flight: u32,
    round_trip_s: Option<f64>,
    unanswered_repairs: u32,
    /// A running mean of the share of messages that is lost.
    loss: f32,
    /// The first message that the client's decoder took, and the newest that it has acknowledged.
    decoder: Option<(u16, u32)>,
}

impl DeliveryLog {
    pub(super) const BYTES: usize = REMEMBERED * size_of::<f64>();

    pub(super) fn new() -> Self {
        // Starting just short of both wrap-arounds makes every connection, and so every test, cross them.
        let first = 0_u32.wrapping_sub(40);
        Self {
            sent_at_s: vec![0.0; REMEMBERED],
            arrived: vec![0; REMEMBERED / 64],
            next: first,
            remembered: 0,
            oldest_in_flight: first,
            round_trip_s: None,
            unanswered_repairs: 0,
            loss: 0.0,
            decoder: None,
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        // Messages stay in flight only while a client is silent, and this is days of that.
        const MOST_IN_FLIGHT: u32 = 1 << 24;
        let Self {
            sent_at_s,
            arrived,
            next,
            remembered,
            oldest_in_flight,
            round_trip_s: _,
            unanswered_repairs,
            loss: _,
            decoder: _,
        } = self;
        sent_at_s.len() == REMEMBERED
            && arrived.len() == REMEMBERED / 64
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
            self.sent_at_s[self.next as usize % REMEMBERED] = now_s;
            self.arrived[word_of(self.next)] &= !(1 << (self.next % 64));
            self.next = self.next.wrapping_add(1);
            self.remembered = (self.remembered + 1).min(REMEMBERED as u32);
        }
    }

    #[inline(always)]
    fn is_remembered(&self, sequence: u32) -> bool {
        self.next.wrapping_sub(sequence).wrapping_sub(1) < self.remembered
    }

    fn sent_at_s(&self, sequence: u32) -> Option<f64> {
        self.is_remembered(sequence).then(|| self.sent_at_s[sequence as usize % REMEMBERED])
    }

    fn loss_gain(&self) -> f32 {
        (self.remembered.clamp(*LOSS_MESSAGES.start(), *LOSS_MESSAGES.end()) as f32).recip()
    }

    #[inline(always)]
    pub(super) fn has_arrived(&self, sequence: u32) -> bool {
        self.is_remembered(sequence) & (self.arrived[word_of(sequence)] >> (sequence % 64) & 1 == 1)
    }

    /// Whether it is too early to say what became of a message.
    #[inline]
    pub(super) fn is_in_flight(&self, sequence: u32) -> bool {
        sequence.wrapping_sub(self.oldest_in_flight) < self.next.wrapping_sub(self.oldest_in_flight)
    }

    /// Gives whether it comes from a decoder that has replaced the one before.
    pub(super) fn acknowledge(&mut self, acknowledgement: &Acknowledgement<'_>, now_s: f64) -> bool {
        let last = self.next.wrapping_sub(1);
        let newest = last.wrapping_sub((last as u16).wrapping_sub(acknowledgement.newest()).into());
        let mut longest_wait_s = None;
        for back in acknowledgement.arrivals() {
            let sequence = newest.wrapping_sub(back);
            let Some(at_s) = self.sent_at_s(sequence).filter(|_| !self.has_arrived(sequence)) else { continue };
            self.arrived[word_of(sequence)] |= 1 << (sequence % 64);
            self.unanswered_repairs = 0;
            longest_wait_s = Some(now_s - at_s);
            if !self.is_in_flight(sequence) {
                // It was counted as lost, and was only late.
                self.loss = (self.loss - self.loss_gain()).max(0.0);
            }
        }
        // The oldest message has waited for the client's next frame too, which on a slow client is most of the time.
        if let Some(wait_s) = longest_wait_s {
            // Without a cap, one message that was held up for seconds would delay every repair for as long.
            let most_s = (2.0 * self.round_trip_s.unwrap_or(ASSUMED_ROUND_TRIP_S)).max(ASSUMED_ROUND_TRIP_S);
            let (sample_s, old_s) = (wait_s.min(most_s), self.round_trip_s.unwrap_or(0.0));
            self.round_trip_s = Some(sample_s.max(old_s + (sample_s - old_s) * ROUND_TRIP_GAIN));
        }
        // An answer from the old decoder may be overtaken by one from the new.
        let is_news = self.decoder.is_none_or(|(_, known)| newest.wrapping_sub(known) as i32 > 0);
        is_news
            && self
                .decoder
                .replace((acknowledgement.first(), newest))
                .is_some_and(|(first, _)| first != acknowledgement.first())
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
            let is_lost = !self.has_arrived(self.oldest_in_flight);
            if is_lost && self.sent_at_s(self.oldest_in_flight).is_some_and(|at_s| at_s > latest_s) {
                break;
            }
            self.loss += (f32::from(u8::from(is_lost)) - self.loss) * self.loss_gain();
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

    pub(super) fn is_silent(&self) -> bool {
        self.unanswered_repairs >= MOST_UNANSWERED_REPAIRS
    }

    /// The time since the last message.
    pub(super) fn quiet_s(&self, now_s: f64) -> f64 {
        self.sent_at_s(self.next.wrapping_sub(1)).map_or(f64::INFINITY, |at_s| now_s - at_s)
    }
}

#[inline(always)]
fn word_of(sequence: u32) -> usize {
    sequence as usize % REMEMBERED / 64
}
