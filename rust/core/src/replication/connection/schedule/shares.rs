//! Weighted fair queueing between the kinds of traffic on one connection.
//!
//! The queue that has had least for its weight goes next, and that count carries over from frame to frame. So each
//! keeps its share however few sends a frame holds, and wherever the host cuts the list.

use crate::replication::connection::budget::Allowance;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Queue {
    Enters,
    /// Updates of actors that are not zombies.
    Others,
    Zombies,
    Stream,
    /// The focus, forced updates, and near zombies that attack or have changed. These go first, and have no weight.
    Urgent,
}

impl Queue {
    pub(super) const SHARED: [Self; 4] = [Self::Enters, Self::Others, Self::Zombies, Self::Stream];
}

/// For the shared queues. A wave's enters outweigh the updates of far zombies, which can be late without being missed.
const WEIGHTS: [f32; 4] = [3.0, 3.0, 2.0, 3.0];
/// The least that a send counts for, since one that carries no change still takes a place in the list.
const LEAST_SEND_BYTES: f32 = 8.0;
const MOST_SEND_BYTES: f32 = u16::MAX as f32;
/// Urgent sends may take this many times what the shared queues get,
const URGENT_RATIO: f32 = 7.0;
/// and beyond that, this many whole frames before the shared queues are let in ahead of them.
const URGENT_BURST_FRAMES: f32 = 8.0;
/// They are let in ahead of the focus only after this many such bursts.
const FOCUS_BURSTS: f32 = 1.5;
/// A queue's order alternates in a cycle of this many frames in which it is served.
const TURNS: u8 = 4;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Shares {
    /// What each shared queue has had, over its weight.
    service: [f32; 4],
    /// How many sends of the others ago each was last served. It breaks ties, so that no queue always loses them.
    passed_over: [u32; 4],
    /// Counts the frames in which each was served.
    turns: [u8; 4],
    was_served: [bool; 4],
    urgent_excess: f32,
    /// What a send counts for at least, and how much urgent sends may overdraw, in this frame.
    least_cost: f32,
    urgent_burst: f32,
}

impl Shares {
    /// Starts a frame in which not everything fits.
    pub(super) fn open(&mut self, allowance: &Allowance) {
        // Where the count of sends is the tighter limit, each counts as its part of the frame's bytes.
        let sends = allowance.left().sends.max(1) as f32;
        let frame_bytes = allowance.capacity_bytes().map_or(sends * MOST_SEND_BYTES, |bytes| bytes as f32);
        self.least_cost = (frame_bytes / sends).clamp(LEAST_SEND_BYTES, MOST_SEND_BYTES);
        let largest_cost = self.cost(allowance.largest_bytes() as u32);
        self.urgent_burst = URGENT_BURST_FRAMES * frame_bytes.max(largest_cost);
        self.urgent_excess = self.urgent_excess.min(2.0 * self.urgent_burst);

        // A queue that wanted nothing for a while has saved up no more than one large send.
        let forgotten = (self.service.into_iter().fold(0.0, f32::max) - largest_cost).max(0.0);
        for index in 0..Queue::SHARED.len() {
            self.service[index] = (self.service[index] - forgotten).max(0.0);
            self.turns[index] = (self.turns[index] + u8::from(std::mem::take(&mut self.was_served[index]))) % TURNS;
        }
    }

    /// The queue to serve next, among those that want it.
    #[inline]
    pub(super) fn next(&self, is_waiting: [bool; 4]) -> Option<Queue> {
        let claim = |queue: &Queue| (self.service[*queue as usize].to_bits(), !self.passed_over[*queue as usize]);
        Queue::SHARED.into_iter().filter(|&queue| is_waiting[queue as usize]).min_by_key(claim)
    }

    #[inline]
    pub(crate) fn charge_send(&mut self, queue: Queue, bytes: u32) {
        self.charge(queue, self.cost(bytes));
    }

    /// The stream takes no place in the list, so only its bytes count.
    pub(crate) fn charge_stream(&mut self, queue: Queue, bytes: u32) {
        if bytes > 0 {
            self.charge(queue, bytes as f32);
        }
    }

    #[inline]
    fn cost(&self, bytes: u32) -> f32 {
        (bytes as f32).clamp(self.least_cost, MOST_SEND_BYTES)
    }

    #[inline]
    fn charge(&mut self, queue: Queue, cost: f32) {
        if queue == Queue::Urgent {
            self.urgent_excess += cost;
            return;
        }
        let index = queue as usize;
        self.service[index] += cost / WEIGHTS[index];
        self.urgent_excess = (self.urgent_excess - cost * URGENT_RATIO).max(0.0);
        self.passed_over = self.passed_over.map(|count| count.saturating_add(1));
        (self.passed_over[index], self.was_served[index]) = (0, true);
    }

    /// Whether urgent sends alone have filled the budget for so long that the shared queues must go first.
    pub(super) fn is_urgent_overdrawn(&self) -> bool {
        self.urgent_excess > self.urgent_burst
    }

    /// Whether that has not helped, since the focus alone fills the budget.
    pub(super) fn is_focus_overdrawn(&self) -> bool {
        self.urgent_excess > FOCUS_BURSTS * self.urgent_burst
    }

    /// Urgent sends keep nothing out while nothing else waits.
    pub(super) fn forgive_urgent(&mut self) {
        self.urgent_excess = 0.0;
    }

    /// Whether a queue puts its overdue rows first in this frame, oldest first, or goes by score alone. Taking turns
    /// means that no score can starve a row, and that no backlog can hold up the highest scores.
    pub(crate) fn favours_overdue(&self, queue: Queue) -> bool {
        (self.turns[queue as usize] == TURNS - 1) == (queue == Queue::Others)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Self { service, passed_over: _, turns, was_served: _, urgent_excess, least_cost, urgent_burst } = *self;
        service.into_iter().chain([urgent_excess, urgent_burst]).all(|number| (0.0..=f32::MAX).contains(&number))
            && (0.0..=MOST_SEND_BYTES).contains(&least_cost)
            && turns.iter().all(|&turn| turn < TURNS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::replication::connection::budget::{Budget, Room};
    use crate::replication::records::Link;

    /// Serves one send a frame, and gives the bytes that each shared queue got.
    fn serve(sizes: [u32; 4], is_waiting: [bool; 4]) -> [u32; 4] {
        let link = Link { max_bytes_per_second: 300, ..Link::default() };
        let settings = crate::settings::GraphSettings { assumed_enter_bytes: sizes[0], ..Default::default() };
        let allowance = Budget::default().open(&settings, &link, 0.1, Room { sends: 100, enters: 100 });
        let (mut shares, mut got) = (Shares::default(), [0; 4]);
        for _ in 0..10_000 {
            shares.open(&allowance);
            let queue = shares.next(is_waiting).unwrap();
            shares.charge_send(queue, sizes[queue as usize]);
            got[queue as usize] += sizes[queue as usize];
        }
        got
    }

    #[test]
    fn bytes_follow_the_weights_whatever_the_sizes() {
        let got = serve([300, 24, 10, 64], [true; 4]);
        let total = got.iter().sum::<u32>() as f32;
        for (bytes, weight) in got.into_iter().zip(WEIGHTS) {
            assert!((bytes as f32 / total - weight / 11.0).abs() < 0.005, "{got:?}");
        }
    }

    #[test]
    fn an_unused_share_goes_to_the_others() {
        assert_eq!(serve([100, 24, 24, 64], [false, true, true, false]), [0, 6_000 * 24, 4_000 * 24, 0]);
    }
}
