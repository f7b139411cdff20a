//! How much a connection may be sent in a frame.

use super::Link;
use super::table::state;
use crate::settings::GraphSettings;

const UNLIMITED: i32 = i32::MAX;
/// How much of a frame's mean size goes into the estimate. Sizes change with what the horde is doing, so it is quick.
const ESTIMATE_GAIN: f64 = 0.5;
/// How much of a frame's length goes into the typical one.
const TYPICAL_FRAME_GAIN: f64 = 0.125;

/// Enters and updates, of zombies and of other actors, differ in size and count against different limits.
const KINDS: usize = 4;

#[inline]
fn kind_of(row_state: u32) -> usize {
    usize::from(row_state & state::HELD == 0) | usize::from(row_state & state::ZOMBIE != 0) << 1
}

/// What is left of a frame's limits, or what a send takes from them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Amounts {
    pub(super) sends: i32,
    pub(super) enters: i32,
    pub(super) zombie_enters: i32,
    pub(super) bytes: i32,
    pub(super) zombie_bytes: i32,
}

impl Amounts {
    #[inline]
    pub(super) fn minus(&self, cost: &Self) -> Self {
        Self {
            sends: self.sends.saturating_sub(cost.sends),
            enters: self.enters.saturating_sub(cost.enters),
            zombie_enters: self.zombie_enters.saturating_sub(cost.zombie_enters),
            bytes: self.bytes.saturating_sub(cost.bytes),
            zombie_bytes: self.zombie_bytes.saturating_sub(cost.zombie_bytes),
        }
    }

    #[inline]
    pub(super) fn is_overdrawn(&self) -> bool {
        (self.sends | self.enters | self.zombie_enters | self.bytes | self.zombie_bytes) < 0
    }
}

/// One frame's limits, as the list of sends uses them up.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Allowance {
    pub(super) left: Amounts,
    costs: [Amounts; KINDS],
    /// A send did not fit the bytes.
    ran_out: bool,
}

impl Allowance {
    #[inline]
    pub(super) fn cost(&self, row_state: u32) -> &Amounts {
        &self.costs[kind_of(row_state)]
    }

    /// Takes a send's cost, if it fits.
    #[inline]
    pub(super) fn take(&mut self, row_state: u32) -> bool {
        let after = self.left.minus(self.cost(row_state));
        if after.is_overdrawn() {
            self.refuse(&after);
            return false;
        }
        self.left = after;
        true
    }

    /// Saves the last bytes for the send that they were too few for, or smaller sends would starve it.
    pub(super) fn refuse(&mut self, after: &Amounts) {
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
    pub(super) fn has_room_for(&self, updates: usize) -> bool {
        let largest = i64::from(self.cost(state::HELD).bytes.max(self.cost(state::HELD | state::ZOMBIE).bytes));
        updates as i64 <= self.left.sends.into()
            && updates as i64 * largest <= self.left.bytes.min(self.left.zombie_bytes).into()
    }
}

/// Bytes that may be spent, which go negative when sends were larger than estimated.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Credit {
    bytes: f64,
    /// The part of this frame's bytes that is kept for the stream.
    reserved_bytes: f64,
    is_limited: bool,
    is_saving: bool,
}

impl Credit {
    /// Adds a frame's worth, and gives what sends may spend. Leftovers carry over only toward a send that is waiting.
    fn refill(&mut self, bytes_per_second: f64, frame_s: f64, largest_send_bytes: f64, stream_bytes: i32) -> i32 {
        self.is_limited = bytes_per_second > 0.0;
        if !self.is_limited {
            self.bytes = 0.0;
            return UNLIMITED;
        }
        // A debt is forgiven past a second's worth, so that one huge send cannot silence a connection.
        let carried = self.bytes.clamp(-bytes_per_second, if self.is_saving { largest_send_bytes } else { 0.0 });
        self.bytes = carried + bytes_per_second * frame_s;
        // The stream is written last, and a wave of enters must not freeze the zombies that are already there.
        self.reserved_bytes = f64::from(stream_bytes).min(bytes_per_second * frame_s / 2.0);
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
pub(super) struct Budget {
    /// Of all actors, and of zombies.
    credits: [Credit; 2],
    /// By kind, once sends of that kind have been reported.
    estimated_bytes: [Option<f64>; KINDS],
    typical_frame_s: f64,
}

impl Budget {
    /// Starts a frame of `frame_s`, in which there is room for so many sends and for so many more actors.
    pub(super) fn open(&mut self, settings: &GraphSettings, link: &Link, frame_s: f64, room: Room) -> Allowance {
        let or_setting = |own: u32, setting: u32| if own > 0 { own } else { setting };
        let limit = |count: u32| if count > 0 { count.min(UNLIMITED as u32) as i32 } else { UNLIMITED };
        let costs = [state::HELD, 0, state::HELD | state::ZOMBIE, state::ZOMBIE].map(|row_state| {
            let (enters, zombies) =
                (i32::from(row_state & state::HELD == 0), i32::from(row_state & state::ZOMBIE != 0));
            let assumed = if enters == 1 { settings.assumed_enter_bytes } else { settings.assumed_send_bytes };
            let bytes = (self.estimated_bytes[kind_of(row_state)].unwrap_or(assumed.into()).ceil() as i32).max(1);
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
            bytes: self.credits[0].refill(all_per_second, earning_s, largest_bytes, room.stream_bytes),
            zombie_bytes: self.credits[1].refill(zombies_per_second, earning_s, largest_bytes, room.stream_bytes),
        };
        Allowance { left, costs, ran_out: false }
    }

    pub(super) fn is_sound(&self) -> bool {
        self.credits.iter().all(|credit| credit.bytes.is_finite())
            && self.estimated_bytes.iter().flatten().all(|bytes| (0.0..=u16::MAX.into()).contains(bytes))
            && self.typical_frame_s.is_finite()
    }

    /// Ends the listing that `open` began.
    pub(super) fn close(&mut self, allowance: &Allowance) {
        // Both save, or each could lose its savings while the send waits for the other.
        self.credits.iter_mut().for_each(|credit| credit.is_saving = allowance.ran_out);
    }

    /// What the frame's sends have left for the stream.
    pub(super) fn bytes_left(&self) -> usize {
        self.credits[0].left_for_stream().min(self.credits[1].left_for_stream())
    }

    pub(super) fn charge_stream(&mut self, bytes: usize, ran_out: bool) {
        for credit in &mut self.credits {
            credit.bytes -= bytes as f64;
            credit.is_saving |= ran_out;
        }
    }

    /// Charges real sends, each given as its row's state before it and its size, and learns from their sizes.
    pub(super) fn charge(&mut self, sends: impl Iterator<Item = (u32, u32)>) {
        if !self.credits.iter().any(|credit| credit.is_limited) {
            return;
        }
        let mut totals = [(0_u64, 0_u32); KINDS];
        for (row_state, bytes) in sends {
            let (total_bytes, count) = &mut totals[kind_of(row_state)];
            (*total_bytes, *count) = (*total_bytes + u64::from(bytes), *count + 1);
        }
        for (kind, (bytes, count)) in totals.into_iter().enumerate().filter(|(_, (_, count))| *count > 0) {
            self.credits[0].bytes -= bytes as f64;
            if kind >= kind_of(state::HELD | state::ZOMBIE) {
                self.credits[1].bytes -= bytes as f64;
            }
            let mean = (bytes as f64 / f64::from(count)).min(u16::MAX.into());
            let estimate = self.estimated_bytes[kind].get_or_insert(mean);
            *estimate += (mean - *estimate) * ESTIMATE_GAIN;
        }
    }
}

/// Limits on a frame that come from outside the budget.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    /// The length of the host's array.
    pub(super) sends: i32,
    /// The channels that are free.
    pub(super) enters: i32,
    /// What the stream is likely to want.
    pub(super) stream_bytes: i32,
}
