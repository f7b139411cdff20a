//! How much a connection may be sent in a frame: limits on counts, and two token buckets of bytes.

use super::stream_reserve::reserve_bytes;
use crate::replication::records::Link;
use crate::settings::GraphSettings;

const UNLIMITED: i32 = i32::MAX;
/// The gain of the moving average of a send's size. It is high, since sizes change with what the horde is doing.
const ESTIMATE_GAIN: f64 = 0.5;
/// The gain of the moving average of a frame's length.
const TYPICAL_FRAME_GAIN: f64 = 0.125;

/// Enters and updates, of zombies and of other actors, differ in size and count against different limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SendKind(u8);

impl SendKind {
    const COUNT: usize = 4;
    const ALL: [Self; Self::COUNT] = [Self(0), Self(1), Self(2), Self(3)];

    #[inline(always)]
    pub(crate) fn new(is_enter: bool, is_zombie: bool) -> Self {
        Self(u8::from(is_enter) | u8::from(is_zombie) << 1)
    }

    fn is_enter(self) -> bool {
        self.0 & 1 != 0
    }

    fn is_zombie(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline(always)]
    fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }
}

/// What is left of a frame's limits, or what a send takes from them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Amounts {
    pub(crate) sends: i32,
    pub(crate) enters: i32,
    pub(crate) zombie_enters: i32,
    pub(crate) bytes: i32,
    pub(crate) zombie_bytes: i32,
}

impl Amounts {
    #[inline]
    pub(crate) fn minus(&self, cost: &Self) -> Self {
        Self {
            sends: self.sends.saturating_sub(cost.sends),
            enters: self.enters.saturating_sub(cost.enters),
            zombie_enters: self.zombie_enters.saturating_sub(cost.zombie_enters),
            bytes: self.bytes.saturating_sub(cost.bytes),
            zombie_bytes: self.zombie_bytes.saturating_sub(cost.zombie_bytes),
        }
    }

    #[inline]
    pub(crate) fn is_overdrawn(&self) -> bool {
        (self.sends | self.enters | self.zombie_enters | self.bytes | self.zombie_bytes) < 0
    }
}

/// One frame's limits, as the list of sends uses them up.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    left: Amounts,
    costs: [Amounts; SendKind::COUNT],
    /// A send did not fit the bytes.
    ran_out: bool,
}

impl Allowance {
    pub(crate) fn left(&self) -> Amounts {
        self.left
    }

    #[inline]
    pub(crate) fn cost(&self, kind: SendKind) -> &Amounts {
        &self.costs[kind.index()]
    }

    /// Takes a send's cost, if it fits.
    #[inline]
    pub(crate) fn take(&mut self, kind: SendKind) -> bool {
        let after = self.left.minus(self.cost(kind));
        if after.is_overdrawn() {
            self.refuse(&after);
            return false;
        }
        self.left = after;
        true
    }

    /// Notes a send that did not fit, and would have left `after`. If bytes were short, the frame's remaining bytes are
    /// saved for that send, or smaller ones would starve it.
    pub(crate) fn refuse(&mut self, after: &Amounts) {
        if (after.sends | after.enters | after.zombie_enters) < 0 {
            return;
        }
        self.ran_out = true;
        if after.zombie_bytes < 0 {
            self.left.zombie_bytes = 0;
        } else if after.bytes < 0 {
            self.left.bytes = 0;
        }
    }

    /// Whether `updates` more sends of held actors fit, whatever their kinds.
    pub(crate) fn has_room_for(&self, updates: usize) -> bool {
        let bytes_of = |is_zombie| self.cost(SendKind::new(false, is_zombie)).bytes;
        let largest = i64::from(bytes_of(false).max(bytes_of(true)));
        updates as i64 <= self.left.sends.into()
            && updates as i64 * largest <= self.left.bytes.min(self.left.zombie_bytes).into()
    }
}

/// Bytes that may be spent. They go negative when sends were larger than estimated.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct TokenBucket {
    bytes: f64,
    /// The part of this frame's bytes that is kept for the stream.
    reserved_bytes: f64,
    is_limited: bool,
    /// Something is waiting for bytes, so those that are left carry over.
    is_saving: bool,
}

impl TokenBucket {
    /// Adds a frame's worth, and gives what sends may spend.
    fn refill(&mut self, bytes_per_second: f64, frame_s: f64, largest_send_bytes: f64, stream_bytes: i32) -> i32 {
        self.is_limited = bytes_per_second > 0.0;
        if !self.is_limited {
            self.bytes = 0.0;
            return UNLIMITED;
        }
        // A debt is forgiven past a second's worth, so that one huge send cannot silence a connection.
        let carried = self.bytes.clamp(-bytes_per_second, if self.is_saving { largest_send_bytes } else { 0.0 });
        self.bytes = carried + bytes_per_second * frame_s;
        self.reserved_bytes = reserve_bytes(stream_bytes.into(), bytes_per_second * frame_s);
        (self.bytes - self.reserved_bytes).max(0.0) as i32
    }

    /// What a waiting send has saved is not the stream's to take, or a busy stream would keep that send out for ever.
    fn left_for_stream(&self) -> usize {
        match () {
            () if !self.is_limited => usize::MAX,
            () if self.is_saving => self.bytes.min(self.reserved_bytes) as usize,
            () => self.bytes as usize,
        }
    }
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Budget {
    all: TokenBucket,
    /// The zombies' share of the link. The stream draws on both buckets.
    zombies: TokenBucket,
    /// By kind, once sends of that kind have been reported.
    estimated_bytes: [Option<f64>; SendKind::COUNT],
    typical_frame_s: f64,
}

impl Budget {
    /// Refills the buckets for a frame of `frame_s`, and gives that frame's limits.
    pub(crate) fn open(&mut self, settings: &GraphSettings, link: &Link, frame_s: f64, room: Room) -> Allowance {
        let or_setting = |own: u32, setting: u32| if own > 0 { own } else { setting };
        let limit = |count: u32| if count > 0 { count.min(UNLIMITED as u32) as i32 } else { UNLIMITED };
        let costs = SendKind::ALL.map(|kind| {
            let (enters, zombies) = (i32::from(kind.is_enter()), i32::from(kind.is_zombie()));
            let assumed = if kind.is_enter() { settings.assumed_enter_bytes } else { settings.assumed_send_bytes };
            let bytes = (self.estimated_bytes[kind.index()].unwrap_or(assumed.into()).ceil() as i32).max(1);
            Amounts { sends: 1, enters, zombie_enters: enters * zombies, bytes, zombie_bytes: bytes * zombies }
        });

        // A hitch earns no burst: the link cannot send in the time that has already passed.
        let typical_s = if self.typical_frame_s > 0.0 { self.typical_frame_s } else { frame_s };
        let earning_s = frame_s.min(2.0 * typical_s);
        self.typical_frame_s = typical_s + (earning_s - typical_s) * TYPICAL_FRAME_GAIN;
        let largest_bytes = f64::from(costs.iter().map(|cost| cost.bytes).max().unwrap_or(0));
        let all_per_second = f64::from(or_setting(link.max_bytes_per_second, settings.max_bytes_per_second));
        let zombies_per_second = f64::from(link.speed_bytes_per_second) * f64::from(settings.zombie_link_share);

        let left = Amounts {
            sends: limit(or_setting(link.max_sends_per_frame, settings.max_sends_per_frame)).min(room.sends),
            enters: limit(or_setting(link.max_enters_per_frame, settings.max_enters_per_frame)).min(room.enters),
            zombie_enters: if link.speed_bytes_per_second > 0 {
                limit(settings.zombie_enters_per_frame)
            } else {
                UNLIMITED
            },
            bytes: self.all.refill(all_per_second, earning_s, largest_bytes, room.stream_bytes),
            zombie_bytes: self.zombies.refill(zombies_per_second, earning_s, largest_bytes, room.stream_bytes),
        };
        Allowance { left, costs, ran_out: false }
    }

    /// Ends the list of sends that `open` began.
    pub(crate) fn close(&mut self, allowance: &Allowance) {
        // Both buckets carry their bytes over, or each could lose them while a large send waits for the other.
        (self.all.is_saving, self.zombies.is_saving) = (allowance.ran_out, allowance.ran_out);
    }

    /// Charges real sends, each with its size, and learns from the sizes.
    pub(crate) fn charge(&mut self, sends: impl Iterator<Item = (SendKind, u32)>) {
        if !self.all.is_limited && !self.zombies.is_limited {
            return;
        }
        let mut totals = [(0_u64, 0_u32); SendKind::COUNT];
        for (kind, bytes) in sends {
            let (total_bytes, count) = &mut totals[kind.index()];
            (*total_bytes, *count) = (*total_bytes + u64::from(bytes), *count + 1);
        }
        for (kind, (bytes, count)) in SendKind::ALL.into_iter().zip(totals).filter(|(_, (_, count))| *count > 0) {
            self.all.bytes -= bytes as f64;
            if kind.is_zombie() {
                self.zombies.bytes -= bytes as f64;
            }
            let mean = (bytes as f64 / f64::from(count)).min(u16::MAX.into());
            let estimate = self.estimated_bytes[kind.index()].get_or_insert(mean);
            *estimate += (mean - *estimate) * ESTIMATE_GAIN;
        }
    }

    /// What a link carries in a frame of `frame_s`. A frame that is longer than usual earns it nothing more.
    pub(crate) fn link_bytes(&self, link: &Link, frame_s: f64) -> f64 {
        f64::from(link.speed_bytes_per_second) * frame_s.min(self.typical_frame_s)
    }

    /// What the frame's sends have left for the stream.
    pub(crate) fn left_for_stream(&self) -> usize {
        self.all.left_for_stream().min(self.zombies.left_for_stream())
    }

    pub(crate) fn charge_stream(&mut self, bytes: usize, ran_out: bool) {
        for bucket in [&mut self.all, &mut self.zombies] {
            bucket.bytes -= bytes as f64;
            bucket.is_saving |= ran_out;
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Self { all, zombies, estimated_bytes, typical_frame_s } = self;
        [all.bytes, zombies.bytes, *typical_frame_s].iter().all(|number| number.is_finite())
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
    /// What the stream is likely to want.
    pub(crate) stream_bytes: i32,
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME_S: f64 = 1.0 / 32.0;
    const UPDATE: SendKind = SendKind(0);
    const ENTER: SendKind = SendKind(1);
    const ZOMBIE_UPDATE: SendKind = SendKind(2);

    fn open(budget: &mut Budget, link: &Link, frame_s: f64, stream_bytes: i32) -> Allowance {
        let settings = GraphSettings {
            zombie_link_share: 0.5,
            assumed_send_bytes: 20,
            assumed_enter_bytes: 100,
            ..Default::default()
        };
        budget.open(&settings, link, frame_s, Room { sends: 1_000, enters: 1_000, stream_bytes })
    }

    /// Offers sends, each with its real size, and gives how many fit.
    fn run_frame(budget: &mut Budget, link: &Link, sends: &[(SendKind, u32)]) -> usize {
        let mut allowance = open(budget, link, FRAME_S, 0);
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
        assert_eq!(open(&mut budget, &link, FRAME_S, 0).left().bytes, 200);
        assert_eq!(open(&mut budget, &link, 5.0, 0).left().bytes, 400);
    }

    #[test]
    fn zombies_stop_at_their_share_and_other_actors_go_on() {
        let link = Link { speed_bytes_per_second: 32 * 200, ..Link::default() };
        let sends = [[(ZOMBIE_UPDATE, 20); 30], [(UPDATE, 20); 30]].concat();
        assert_eq!(run_frame(&mut Budget::default(), &link, &sends), 5 + 30);
    }

    #[test]
    fn the_stream_is_kept_what_it_wants_up_to_half() {
        for (wanted_bytes, kept_bytes) in [(30, 30), (5_000, 100)] {
            let mut budget = Budget::default();
            let mut allowance = open(&mut budget, &limited_to(200), FRAME_S, wanted_bytes);
            assert_eq!(allowance.left().bytes, 200 - kept_bytes);
            while allowance.take(UPDATE) {}
            budget.close(&allowance);
            assert_eq!(budget.left_for_stream(), kept_bytes as usize);
        }
    }
}
