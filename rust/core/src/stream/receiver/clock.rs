//! The client's estimate of the server's clock.

use crate::stream::wire::time::{TIME_UNITS_PER_S, WireTime};

/// The least delayed message of this window and the one before sets the clock, which filters out jitter.
const WINDOW_S: f64 = 1.0;
/// The clock is corrected by running up to this much fast or slow, which moves no zombie visibly.
const MOST_SLEW: f64 = 0.1;
/// An error larger than this would take too long to slew away, so the clock jumps.
const LEAP_S: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StreamClock {
    /// The time of the newest message, without wrapping.
    newest_units: Option<i64>,
    /// The server's time less the client's, at its highest in this window and the one before.
    leads_s: [f64; 2],
    window_started_s: f64,
    /// The lead in use, and when it was last asked for.
    applied: Option<(f64, f64)>,
}

impl StreamClock {
    /// Takes a message's time, and gives it in seconds that do not wrap.
    pub(super) fn take(&mut self, time: WireTime, is_newest: bool, now_s: f64) -> f64 {
        let units = match self.newest_units {
            None => time.units().into(),
            Some(newest) if is_newest => newest + time.units_since(WireTime::new(newest as u64)),
            Some(newest) => newest - WireTime::new(newest as u64).units_since(time),
        };
        let time_s = units as f64 / TIME_UNITS_PER_S as f64;
        let (lead_s, window_age_s) = (time_s - now_s, now_s - self.window_started_s);
        if self.newest_units.is_none() || !(0.0..WINDOW_S).contains(&window_age_s) {
            let is_recent = self.newest_units.is_some() && (0.0..2.0 * WINDOW_S).contains(&window_age_s);
            (self.leads_s, self.window_started_s) = ([lead_s, if is_recent { self.leads_s[0] } else { lead_s }], now_s);
        }
        self.leads_s[0] = self.leads_s[0].max(lead_s);
        if is_newest {
            self.newest_units = Some(units);
        }
        time_s
    }

    pub(super) fn render_time_s(&mut self, now_s: f64) -> f64 {
        if self.newest_units.is_none() {
            return 0.0;
        }
        let target_s = self.leads_s[0].max(self.leads_s[1]);
        let lead_s = match self.applied {
            Some((lead_s, asked_s)) if (target_s - lead_s).abs() < LEAP_S => {
                let most_s = (now_s - asked_s).max(0.0) * MOST_SLEW;
                lead_s + (target_s - lead_s).clamp(-most_s, most_s)
            }
            _ => target_s,
        };
        self.applied = Some((lead_s, now_s));
        now_s + lead_s
    }
}
