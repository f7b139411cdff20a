//! One budget of bytes for all connections together, as a listen host has, shared with max-min fairness.
//!
//! Connections are served one after another, so each frame's grants go by what each has lately spent or lacked.

/// A connection's spending is averaged over about this long, and an overspend is paid back over the same time.
const MEMORY_S: f64 = 0.25;

/// What the uplink knows of one connection. Rates are in bytes a second.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct UplinkAccount {
    /// `None` while there is no uplink, or the connection is not on it.
    granted_rate: Option<f64>,
    /// The most that the connection's own limits would let it use.
    ceiling_rate: Option<f64>,
    spent_bytes: f64,
    spent_rate: f64,
    is_short: bool,
}

impl UplinkAccount {
    /// Gives the rate that a connection may use, out of its own limit and its grant.
    pub(crate) fn limit(&mut self, own_rate: Option<f64>, link_speed: Option<f64>) -> Option<f64> {
        self.ceiling_rate = own_rate.into_iter().chain(link_speed).reduce(f64::min);
        own_rate.into_iter().chain(self.granted_rate).reduce(f64::min)
    }

    pub(crate) fn note_spent(&mut self, bytes: f64) {
        self.spent_bytes += bytes;
    }

    pub(crate) fn note_shortage(&mut self, is_short: bool) {
        self.is_short = is_short;
    }

    fn wanted_rate(&self) -> f64 {
        if self.is_short { self.ceiling_rate.unwrap_or(f64::INFINITY) } else { self.spent_rate }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Self { granted_rate, ceiling_rate, spent_bytes, spent_rate, is_short: _ } = *self;
        let mut numbers = granted_rate.into_iter().chain(ceiling_rate).chain([spent_bytes, spent_rate]);
        numbers.all(|number| (0.0..=f64::MAX).contains(&number))
    }
}

/// Anything that has an account.
pub(crate) trait UplinkUser {
    fn account(&mut self) -> &mut UplinkAccount;
    fn is_on_uplink(&self) -> bool;
}

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Uplink {
    debt_bytes: f64,
}

impl Uplink {
    /// Settles the frame of `last_frame_s` that has ended, and grants the rates of the next. A rate of 0 is no limit.
    pub(crate) fn divide(&mut self, bytes_per_second: u32, last_frame_s: f64, users: &mut [impl UplinkUser]) {
        let (mut spent_bytes, mut count) = (0.0, 0.0);
        for user in users.iter_mut() {
            let is_counted = bytes_per_second > 0 && user.is_on_uplink();
            let account = user.account();
            let spent = std::mem::take(&mut account.spent_bytes);
            account.spent_rate += (spent - account.spent_rate * last_frame_s) / last_frame_s.max(MEMORY_S);
            account.spent_rate = account.spent_rate.max(0.0);
            account.granted_rate = is_counted.then_some(0.0);
            if is_counted {
                (spent_bytes, count) = (spent_bytes + spent, count + 1.0);
            }
        }
        let full_rate = f64::from(bytes_per_second);
        self.debt_bytes = (self.debt_bytes + spent_bytes - full_rate * last_frame_s).clamp(0.0, full_rate);
        if count == 0.0 {
            return;
        }

        let rate = (full_rate - self.debt_bytes / MEMORY_S).max(full_rate / 2.0);
        let (level, spare) = fair_level(rate, count, users);
        for account in accounts(users) {
            // A quiet connection may use an equal part at once, so that its first attacker does not wait a frame.
            account.granted_rate = Some((account.wanted_rate().min(level) + spare / count).max(rate / count));
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Self { debt_bytes } = self;
        (0.0..=f64::MAX).contains(debt_bytes)
    }
}

fn accounts<U: UplinkUser>(users: &mut [U]) -> impl Iterator<Item = &mut UplinkAccount> {
    users.iter_mut().map(U::account).filter(|account| account.granted_rate.is_some())
}

/// The most that any user may have, once those who want less have theirs, and what is spare if all have enough.
fn fair_level(rate: f64, count: f64, users: &mut [impl UplinkUser]) -> (f64, f64) {
    let mut level = rate / count;
    loop {
        let modest = accounts(users).map(|account| account.wanted_rate()).filter(|&wanted| wanted <= level);
        let (taken, satisfied) =
            modest.fold((0.0, 0.0), |(taken, satisfied), wanted| (taken + wanted, satisfied + 1.0));
        if satisfied == count {
            return (level, (rate - taken).max(0.0));
        }
        let next = (rate - taken) / (count - satisfied);
        if next <= level {
            return (level, 0.0);
        }
        level = next;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FRAME_S: f64 = 1.0 / 32.0;

    impl UplinkUser for UplinkAccount {
        fn account(&mut self) -> &mut UplinkAccount {
            self
        }

        fn is_on_uplink(&self) -> bool {
            true
        }
    }

    /// Runs four seconds, and gives the rates of the last frame.
    fn settle<const N: usize>(bytes_per_second: u32, wanted_rates: [f64; N]) -> [f64; N] {
        let (mut uplink, mut accounts, mut rates) = (Uplink::default(), [UplinkAccount::default(); N], [0.0; N]);
        for _ in 0..128 {
            uplink.divide(bytes_per_second, FRAME_S, &mut accounts);
            for (index, account) in accounts.iter_mut().enumerate() {
                rates[index] = account.limit(None, None).unwrap_or(f64::INFINITY).min(wanted_rates[index]);
                account.note_spent(rates[index] * FRAME_S);
                account.note_shortage(rates[index] < wanted_rates[index]);
            }
        }
        rates.map(f64::round)
    }

    #[test]
    fn what_the_modest_leave_is_shared_by_the_rest() {
        assert_eq!(settle(1_000, [100.0, 9e9, 0.0, 5_000.0]), [100.0, 450.0, 0.0, 450.0]);
        assert_eq!(settle(1_000, [100.0, 9e9, 300.0]), [100.0, 600.0, 300.0]);
    }

    #[test]
    fn enough_for_all_limits_nobody() {
        assert_eq!(settle(1_000, [100.0, 700.0, 50.0]), [100.0, 700.0, 50.0]);
        assert_eq!(settle(0, [9e9]), [9e9]);
    }
}
