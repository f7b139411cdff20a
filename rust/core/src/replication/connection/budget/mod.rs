//! How much a connection may be sent in a frame: limits on counts, and two token buckets of bytes.

mod allowance;
mod bucket;
mod reserve;

pub(crate) use allowance::{Allowance, Amounts, SendKind};
use allowance::{Bytes, UNLIMITED};
use bucket::TokenBucket;
use reserve::StreamReserve;

use crate::replication::records::Link;
use crate::replication::uplink::UplinkAccount;
use crate::settings::GraphSettings;

/// The stream's bytes are kept in pieces of this size, which holds a message with any one update.
pub(crate) const STREAM_PIECE_BYTES: i32 = 64;
/// How much of a frame's mean size goes into the estimate. Sizes change with what the horde is doing, so it is quick.
const ESTIMATE_GAIN: f64 = 0.5;
/// The typical frame's length follows real ones with this time constant, so frames of no length do not move it.
const TYPICAL_FRAME_MEMORY_S: f64 = 0.25;
/// A frame this short is never taken for a hitch, however uneven the frames are.
const LONGEST_USUAL_FRAME_S: f64 = 1.0 / 15.0;

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Budget {
    all: TokenBucket,
    /// The zombies' share of the link. The stream draws on both buckets.
    zombies: TokenBucket,
    /// Something is waiting for bytes, so those that are left carry over. Both buckets save, or each could lose its
    /// savings while the send waits for the other.
    is_saving: bool,
    /// What this frame's list has kept for the stream.
    stream_bytes: u32,
    reserve: StreamReserve,
    /// By kind, once sends of that kind have been reported.
    estimated_bytes: [Option<f64>; SendKind::COUNT],
    typical_frame_s: f64,
    uplink: UplinkAccount,
}

impl Budget {
    /// Starts a frame of `frame_s`, in which there is room for so many sends and for so many more actors.
    pub(crate) fn open(&mut self, settings: &GraphSettings, link: &Link, frame_s: f64, room: Room) -> Allowance {
        let or_setting = |own: u32, setting: u32| if own > 0 { own } else { setting };
        let limit = |count: u32| if count > 0 { count.min(UNLIMITED as u32) as i32 } else { UNLIMITED };
        let costs = SendKind::ALL.map(|kind| self.estimate_cost(settings, kind));
        let earning_s = self.earning_s(frame_s);

        let speed = link.known_speed();
        let own_rate =
            Some(or_setting(link.max_bytes_per_second, settings.max_bytes_per_second)).filter(|&rate| rate > 0);
        let all_rate = self.uplink.limit(own_rate.map(f64::from), speed);
        let zombie_rate = speed.map(|speed| speed * f64::from(settings.zombie_link_share));
        let largest_bytes = costs.iter().map(|cost| cost.bytes).fold(STREAM_PIECE_BYTES, i32::max);
        self.reserve.open(largest_bytes as u32, speed.map(|speed| speed * earning_s));
        let most_carried = if self.is_saving { largest_bytes.into() } else { 0.0 };
        let (bytes, loan_of_all) = self.all.refill(all_rate, earning_s, most_carried);
        let (zombie_bytes, loan_of_zombies) = self.zombies.refill(zombie_rate, earning_s, most_carried);

        let left = Amounts {
            sends: limit(or_setting(link.max_sends_per_frame, settings.max_sends_per_frame)).min(room.sends),
            enters: limit(or_setting(link.max_enters_per_frame, settings.max_enters_per_frame)).min(room.enters),
            zombie_enters: speed.map_or(UNLIMITED, |_| limit(settings.zombie_enters_per_frame)),
            bytes,
            zombie_bytes,
            link_bytes: speed.map_or(UNLIMITED, |speed| ((speed * earning_s).ceil() as i32).min(UNLIMITED - 1)),
        };
        Allowance::new(left, costs, Bytes { all: loan_of_all, zombies: loan_of_zombies })
    }

    fn estimate_cost(&self, settings: &GraphSettings, kind: SendKind) -> Amounts {
        let (enters, zombies) = (i32::from(kind.is_enter()), i32::from(kind.is_zombie()));
        let assumed = if kind.is_enter() { settings.assumed_enter_bytes } else { settings.assumed_send_bytes };
        let bytes = (self.estimated_bytes[kind.index()].unwrap_or(assumed.into()).ceil() as i32).max(1);
        Amounts {
            sends: 1,
            enters,
            zombie_enters: enters * zombies,
            bytes,
            zombie_bytes: bytes * zombies,
            link_bytes: bytes,
        }
    }

    /// The part of a frame that earns bytes. A hitch earns no burst: the link cannot send in time that has passed.
    fn earning_s(&mut self, frame_s: f64) -> f64 {
        let typical_s = if self.typical_frame_s > 0.0 { self.typical_frame_s } else { frame_s };
        let earning_s = frame_s.min((2.0 * typical_s).max(LONGEST_USUAL_FRAME_S));
        self.typical_frame_s = typical_s + (earning_s - typical_s) * (frame_s / TYPICAL_FRAME_MEMORY_S).min(1.0);
        earning_s
    }

    /// Ends the list of sends that `open` began.
    pub(crate) fn close(&mut self, allowance: &Allowance) {
        (self.is_saving, self.stream_bytes) = (allowance.has_run_out(), allowance.stream_bytes() as u32);
        self.uplink.note_shortage(allowance.has_run_out_of_all());
    }

    /// Charges real sends, each with its size, and learns from the sizes.
    pub(crate) fn charge(&mut self, sends: impl Iterator<Item = (SendKind, u32)>) {
        if !self.all.is_limited() && !self.zombies.is_limited() {
            return;
        }
        let mut totals = [(0_u64, 0_u32); SendKind::COUNT];
        for (kind, bytes) in sends {
            let (total_bytes, count) = &mut totals[kind.index()];
            (*total_bytes, *count) = (*total_bytes + u64::from(bytes), *count + 1);
        }
        for (kind, (bytes, count)) in SendKind::ALL.into_iter().zip(totals).filter(|(_, (_, count))| *count > 0) {
            self.spend(bytes as f64, kind.is_zombie());
            let mean = (bytes as f64 / f64::from(count)).min(u16::MAX.into());
            let estimate = self.estimated_bytes[kind.index()].get_or_insert(mean);
            *estimate += (mean - *estimate) * ESTIMATE_GAIN;
        }
    }

    fn spend(&mut self, bytes: f64, is_for_zombies: bool) {
        self.all.charge(bytes);
        self.zombies.charge(if is_for_zombies { bytes } else { 0.0 });
        self.uplink.note_spent(bytes);
    }

    /// What was kept for the stream, or more if the sends have left it. What a waiting send has saved is not the
    /// stream's to take, or a busy stream would keep that send out for ever.
    pub(crate) fn left_for_stream(&self) -> usize {
        let spare = if self.is_saving { 0 } else { self.all.left().min(self.zombies.left()) };
        spare.max(self.stream_bytes as usize)
    }

    /// The room that the kept bytes need on a link that wraps each message in `header_bytes`.
    pub(crate) fn stream_reserve_bytes(&self, header_bytes: u32) -> u32 {
        self.reserve.bytes(self.stream_bytes, header_bytes)
    }

    pub(crate) fn charge_stream(&mut self, bytes: u32, ran_out: bool) {
        self.spend(bytes.into(), true);
        self.reserve.note_write(self.stream_bytes > 0 && bytes == 0 && ran_out);
        self.stream_bytes = 0;
        self.is_saving |= ran_out;
    }

    pub(crate) fn uplink_account(&mut self) -> &mut UplinkAccount {
        &mut self.uplink
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Self { all, zombies, is_saving: _, stream_bytes, reserve: _, estimated_bytes, typical_frame_s, uplink } =
            self;
        all.is_valid()
            && zombies.is_valid()
            && uplink.is_valid()
            && i32::try_from(*stream_bytes).is_ok()
            && (0.0..=f64::MAX).contains(typical_frame_s)
            && estimated_bytes.iter().flatten().all(|bytes| (0.0..=u16::MAX.into()).contains(bytes))
    }
}

/// Limits on a frame that come from outside the budget.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Room {
    /// The length of the host's array.
    pub(crate) sends: i32,
    /// The channels that are free.
    pub(crate) enters: i32,
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME_S: f64 = 1.0 / 32.0;
    const UPDATE: SendKind = SendKind::ALL[0];
    const ENTER: SendKind = SendKind::ALL[1];
    const ZOMBIE_UPDATE: SendKind = SendKind::ALL[2];

    fn open(budget: &mut Budget, link: &Link, frame_s: f64) -> Allowance {
        let settings = GraphSettings {
            zombie_link_share: 0.5,
            assumed_send_bytes: 20,
            assumed_enter_bytes: 100,
            ..Default::default()
        };
        budget.open(&settings, link, frame_s, Room { sends: 1_000, enters: 1_000 })
    }

    /// Offers sends, each with its real size, and gives how many fit.
    fn run_frame(budget: &mut Budget, link: &Link, sends: &[(SendKind, u32)]) -> usize {
        let mut allowance = open(budget, link, FRAME_S);
        let taken: Vec<_> = sends.iter().copied().filter(|&(kind, _)| allowance.take(kind)).collect();
        budget.close(&allowance);
        budget.charge(taken.iter().copied());
        taken.len()
    }

    fn limited_to(bytes_per_frame: u32) -> Link {
        Link { max_bytes_per_second: 32 * bytes_per_frame, ..Link::default() }
    }

    #[test]
    fn the_rate_holds_though_sends_are_larger_than_assumed() {
        let (mut budget, link) = (Budget::default(), limited_to(200));
        let sends: usize = (0..320).map(|_| run_frame(&mut budget, &link, &[(UPDATE, 70); 50])).sum();
        assert!((63_900..=64_000).contains(&(70 * sends)), "{sends}");
    }

    #[test]
    fn bytes_are_saved_for_a_large_send_and_not_spent_on_smaller_ones() {
        let (mut budget, link) = (Budget::default(), limited_to(40));
        let counts = [(); 3].map(|()| run_frame(&mut budget, &link, &[(ENTER, 100), (UPDATE, 20)]));
        assert_eq!(counts, [0, 0, 2]);
    }

    #[test]
    fn neither_idleness_nor_a_hitch_earns_a_burst() {
        let (mut budget, link) = (Budget::default(), limited_to(200));
        (0..50).for_each(|_| _ = run_frame(&mut budget, &link, &[]));
        assert_eq!(open(&mut budget, &link, FRAME_S).left().bytes, 200);
        assert_eq!(open(&mut budget, &link, 5.0).left().bytes, 426);
    }

    #[test]
    fn zombies_stop_at_their_share_and_other_actors_go_on() {
        let link = Link { speed_bytes_per_second: 32 * 200, ..Link::default() };
        let sends = [[(ZOMBIE_UPDATE, 20); 30], [(UPDATE, 20); 30]].concat();
        assert_eq!(run_frame(&mut Budget::default(), &link, &sends), 5 + 30);
    }

    #[test]
    fn frames_of_no_length_leave_no_trace() {
        for pause_frame_s in [0.0, 1e-6] {
            let (mut budget, link) = (Budget::default(), limited_to(200));
            (0..10_000).for_each(|_| _ = open(&mut budget, &link, pause_frame_s));
            assert_eq!(open(&mut budget, &link, FRAME_S).left().bytes, 200);
        }
    }

    #[test]
    fn a_slow_tick_rate_earns_its_whole_rate() {
        let (mut budget, link) = (Budget::default(), limited_to(200));
        open(&mut budget, &link, FRAME_S);
        let earned = [(); 5].map(|()| open(&mut budget, &link, 0.5).left().bytes);
        assert_eq!(earned[4], 16 * 200);
    }

    #[test]
    fn only_urgent_sends_go_during_a_debt() {
        let (mut budget, link) = (Budget::default(), limited_to(200));
        run_frame(&mut budget, &link, &[(ENTER, 2_000)]);
        let mut allowance = open(&mut budget, &link, FRAME_S);
        allowance.lend();
        assert!(allowance.take(UPDATE));
        allowance.end_loan();
        assert!(!allowance.take(UPDATE) && allowance.allowed_bytes()[0] == 20);
    }

    #[test]
    fn the_stream_gets_what_was_kept_for_it_and_not_what_a_send_is_saving() {
        let mut budget = Budget::default();
        let mut allowance = open(&mut budget, &limited_to(150), FRAME_S);
        assert!(allowance.keep_for_stream(64) && !allowance.take(ENTER));
        budget.close(&allowance);
        assert_eq!(budget.left_for_stream(), 64);
    }
}
