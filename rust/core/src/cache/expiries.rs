//! When each answer expires. The times are packed apart from the answers, so that checking them all is cheap.

#[derive(Clone, Debug, Default)]
pub(super) struct Expiries {
    /// By slot. Infinite where there is no answer, or one that never ages.
    times_s: Vec<f64>,
    /// Nothing expires before this.
    earliest_s: f64,
}

impl Expiries {
    pub(super) fn set(&mut self, slot: usize, time_s: f64) {
        self.times_s.resize(self.times_s.len().max(slot + 1), f64::INFINITY);
        self.times_s[slot] = time_s;
        self.earliest_s = self.earliest_s.min(time_s);
    }

    /// Forgets each time that has come, and calls `expire` with its slot.
    pub(super) fn take_due(&mut self, now_s: f64, mut expire: impl FnMut(usize)) {
        if now_s < self.earliest_s {
            return;
        }
        self.earliest_s = f64::INFINITY;
        for (slot, time_s) in self.times_s.iter_mut().enumerate() {
            if *time_s <= now_s {
                *time_s = f64::INFINITY;
                expire(slot);
            } else if *time_s < self.earliest_s {
                self.earliest_s = *time_s;
            }
        }
    }
}
