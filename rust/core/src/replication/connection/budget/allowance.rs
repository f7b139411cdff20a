//! One frame's limits, as the list of sends uses them up.

pub(super) const UNLIMITED: i32 = i32::MAX;

/// Enters and updates, of zombies and of other actors, differ in size and count against different limits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SendKind(u8);

impl SendKind {
    pub(super) const COUNT: usize = 4;
    pub(super) const ALL: [Self; Self::COUNT] = [Self(0), Self(1), Self(2), Self(3)];

    #[inline(always)]
    pub(crate) fn new(is_enter: bool, is_zombie: bool) -> Self {
        Self(u8::from(is_enter) | u8::from(is_zombie) << 1)
    }

    pub(super) fn is_enter(self) -> bool {
        self.0 & 1 != 0
    }

    pub(super) fn is_zombie(self) -> bool {
        self.0 & 2 != 0
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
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
    /// What the host's link carries in this frame. The list may pass it, and the host then cuts the list.
    pub(crate) link_bytes: i32,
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
            link_bytes: self.link_bytes.saturating_sub(cost.link_bytes),
        }
    }

    /// What is left once one part in `parts` has been used, and at least `least`.
    pub(crate) fn after_using(&self, parts: i32, least: i32) -> Self {
        let [sends, bytes, zombie_bytes, link_bytes] = [self.sends, self.bytes, self.zombie_bytes, self.link_bytes]
            .map(|amount| amount.saturating_sub((amount / parts).max(least)));
        Self { sends, bytes, zombie_bytes, link_bytes, ..*self }
    }

    /// Whether the sends or any count of bytes is down to that of `floor`.
    pub(crate) fn is_below(&self, floor: &Self) -> bool {
        self.sends <= floor.sends
            || self.bytes <= floor.bytes
            || self.zombie_bytes <= floor.zombie_bytes
            || self.link_bytes <= floor.link_bytes
    }

    #[inline]
    pub(crate) fn is_overdrawn(&self) -> bool {
        (self.sends | self.enters | self.zombie_enters | self.bytes | self.zombie_bytes) < 0
    }
}

/// Bytes of a connection's two buckets.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bytes {
    pub(super) all: i32,
    pub(super) zombies: i32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Allowance {
    left: Amounts,
    costs: [Amounts; SendKind::COUNT],
    opening: Bytes,
    /// What urgent sends may borrow from a bucket that is in debt.
    loan: Bytes,
    /// The estimated size of the sends so far, and what has been kept for the stream.
    listed: Bytes,
    stream_bytes: i32,
    capacity_bytes: i32,
    /// Something did not fit the bytes of either bucket, and of the one for all sends.
    ran_out: bool,
    ran_out_of_all: bool,
}

impl Allowance {
    pub(super) fn new(left: Amounts, costs: [Amounts; SendKind::COUNT], loan: Bytes) -> Self {
        let opening = Bytes { all: left.bytes, zombies: left.zombie_bytes };
        Self { left, costs, opening, loan, capacity_bytes: left.bytes.min(left.link_bytes), ..Self::default() }
    }

    pub(crate) fn left(&self) -> Amounts {
        self.left
    }

    #[inline]
    pub(crate) fn cost(&self, kind: SendKind) -> &Amounts {
        &self.costs[kind.index()]
    }

    /// The estimated size of the largest kind of send.
    pub(crate) fn largest_bytes(&self) -> i32 {
        self.costs.iter().map(|cost| cost.bytes).max().unwrap_or(0)
    }

    /// The most bytes that the frame can carry, if anything limits them.
    pub(crate) fn capacity_bytes(&self) -> Option<i32> {
        Some(self.capacity_bytes).filter(|&bytes| bytes != UNLIMITED)
    }

    /// Whether anything could keep one of so many rows out of the list.
    pub(crate) fn is_limited(&self, rows: usize) -> bool {
        self.capacity_bytes().is_some() || (self.left.sends as usize) < rows
    }

    /// Takes a send's cost, if it fits.
    #[inline]
    pub(crate) fn take(&mut self, kind: SendKind) -> bool {
        let cost = *self.cost(kind);
        let fits = self.pay(&cost);
        if fits {
            self.listed.all = self.listed.all.saturating_add(cost.bytes);
            self.listed.zombies = self.listed.zombies.saturating_add(cost.zombie_bytes);
        }
        fits
    }

    /// Keeps bytes for the stream, which is written after the sends, if they fit before the host would cut the list.
    pub(crate) fn keep_for_stream(&mut self, bytes: i32) -> bool {
        let fits = self.left.link_bytes > 0
            && self.pay(&Amounts { bytes, zombie_bytes: bytes, link_bytes: bytes, ..Amounts::default() });
        self.stream_bytes += if fits { bytes } else { 0 };
        fits
    }

    #[inline]
    fn pay(&mut self, cost: &Amounts) -> bool {
        let after = self.left.minus(cost);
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
            (self.left.bytes, self.ran_out_of_all) = (0, true);
        }
    }

    /// Lets urgent sends go while the debt of an earlier, larger send is being paid off.
    pub(crate) fn lend(&mut self) {
        self.left.bytes += self.loan.all;
        self.left.zombie_bytes += self.loan.zombies;
    }

    pub(crate) fn end_loan(&mut self) {
        let loan = std::mem::take(&mut self.loan);
        self.left.bytes = (self.left.bytes - loan.all).max(0);
        self.left.zombie_bytes = (self.left.zombie_bytes - loan.zombies).max(0);
    }

    /// Whether so many more updates and enters fit beside the stream, whatever their kinds.
    pub(crate) fn has_room_for(&self, updates: usize, enters: usize, stream_bytes: i32) -> bool {
        let largest = |is_enter| {
            i64::from(
                [false, true]
                    .map(|is_zombie| self.cost(SendKind::new(is_enter, is_zombie)).bytes)
                    .into_iter()
                    .max()
                    .unwrap_or(0),
            )
        };
        let (updates, enters) = (updates as i64, enters as i64);
        let bytes = updates * largest(false) + enters * largest(true) + i64::from(stream_bytes);
        updates + enters <= self.left.sends.into()
            && enters <= self.left.enters.min(self.left.zombie_enters).into()
            && bytes <= self.left.bytes.min(self.left.zombie_bytes).min(self.left.link_bytes).into()
    }

    pub(crate) fn stream_bytes(&self) -> i32 {
        self.stream_bytes
    }

    /// The real bytes at which the host is to stop its sends, and its sends of zombies.
    pub(crate) fn allowed_bytes(&self) -> [u32; 2] {
        [(self.opening.all, self.listed.all), (self.opening.zombies, self.listed.zombies)].map(|(opening, listed)| {
            (if opening == UNLIMITED { UNLIMITED } else { (opening - self.stream_bytes).max(listed) }) as u32
        })
    }

    pub(super) fn has_run_out(&self) -> bool {
        self.ran_out
    }

    pub(super) fn has_run_out_of_all(&self) -> bool {
        self.ran_out_of_all
    }
}
