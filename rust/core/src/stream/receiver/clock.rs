//! The client's estimate of the server's clock.

use super::jitter::JitterDelay;
use crate::stream::wire::time::{TIME_UNITS_PER_S, WireTime};

/// The least delayed message of this window and the one before sets the clock, which filters out jitter.
const WINDOW_S: f64 = 1.0;
/// The clock is corrected by running up to this much fast or slow, which moves no zombie visibly.
const MOST_SLEW: f64 = 0.1;
/// An error of this much more than the link's jitter would take too long to slew away, so the clock leaps.
const LEAP_S: f64 = 0.04;
/// When every message for this long is late by a leap, the link has slowed or the server has lost time.
const LATE_RUN_S: f64 = 0.18;
/// How much one message counts toward the mean lateness.
const LATENESS_GAIN: f64 = 1.0 / 32.0;

/// Messages in a row that are all late.
#[derive(Clone, Copy, Debug)]
struct LateRun {
    started_s: f64,
    highest_lead_s: f64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct StreamClock {
    /// The time of the newest message, without wrapping.
    newest_units: Option<i64>,
    /// The server's time less the client's, at its highest in this window and the one before.
    leads_s: [f64; 2],
    window_started_s: f64,
    mean_lateness_s: f64,
    late_run: Option<LateRun>,
    jitter: JitterDelay,
    /// The lead in use, and when it was last asked for.
    applied: Option<(f64, f64)>,
}

impl StreamClock {
    /// Takes a message's time, and gives it in seconds that do not wrap.
    pub(super) fn take(&mut self, time: WireTime, is_newest: bool, now_s: f64) -> f64 {
        let units = match self.newest_units {
            None => time.units().into(),
            Some(newest) if is_newest => newest + i64::from(time.units_since(WireTime::new(newest as u32))),
            Some(newest) => newest - i64::from(WireTime::new(newest as u32).units_since(time)),
        };
        let time_s = units as f64 / TIME_UNITS_PER_S as f64;
        let (lead_s, window_age_s) = (time_s - now_s, now_s - self.window_started_s);
        if self.newest_units.is_none() || !(0.0..WINDOW_S).contains(&window_age_s) {
            let is_recent = self.newest_units.is_some() && (0.0..2.0 * WINDOW_S).contains(&window_age_s);
            (self.leads_s, self.window_started_s) = ([lead_s, if is_recent { self.leads_s[0] } else { lead_s }], now_s);
        }
        self.leads_s[0] = self.leads_s[0].max(lead_s);
        self.follow_lateness(lead_s, now_s);
        if is_newest && let Some(before) = self.newest_units.replace(units) {
            self.jitter.note_interval((units - before) as f64 / TIME_UNITS_PER_S as f64);
        }
        if let Some((_, asked_s)) = self.applied.filter(|_| self.late_run.is_none()) {
            self.jitter.note_arrival(self.highest_lead_s() - lead_s, asked_s + self.highest_lead_s() - time_s);
        }
        time_s
    }

    fn highest_lead_s(&self) -> f64 {
        self.leads_s[0].max(self.leads_s[1])
    }

    fn least_leap_s(&self) -> f64 {
        LEAP_S + 2.0 * self.mean_lateness_s
    }

    fn follow_lateness(&mut self, lead_s: f64, now_s: f64) {
        let (lateness_s, least_leap_s) = (self.highest_lead_s() - lead_s, self.least_leap_s());
        self.mean_lateness_s += (lateness_s.min(least_leap_s) - self.mean_lateness_s) * LATENESS_GAIN;
        if lateness_s < least_leap_s {
            self.late_run = None;
            return;
        }
        let run = self.late_run.get_or_insert(LateRun { started_s: now_s, highest_lead_s: lead_s });
        run.highest_lead_s = run.highest_lead_s.max(lead_s);
        if now_s - run.started_s >= LATE_RUN_S {
            (self.leads_s, self.window_started_s) = ([run.highest_lead_s; 2], now_s);
            (self.late_run, self.mean_lateness_s) = (None, 0.0);
        }
    }

    /// Whether the render time waits for late messages, so that the others come early.
    pub(super) fn is_delayed(&self) -> bool {
        self.jitter.delay_s() > 0.0
    }

    /// Gives how far it has just leapt too.
    pub(super) fn render_time_s(&mut self, now_s: f64) -> (f64, Option<f64>) {
        if self.newest_units.is_none() {
            return (0.0, None);
        }
        let target_s = self.highest_lead_s() - self.jitter.delay_s();
        let (lead_s, leap_s) = match self.applied {
            Some((lead_s, asked_s)) if (target_s - lead_s).abs() < self.least_leap_s() + self.jitter.delay_s() => {
                let most_s = (now_s - asked_s).max(0.0) * MOST_SLEW;
                (lead_s + (target_s - lead_s).clamp(-most_s, most_s), None)
            }
            applied => (target_s, applied.map(|(lead_s, _)| target_s - lead_s)),
        };
        self.applied = Some((lead_s, now_s));
        (now_s + lead_s, leap_s)
    }
}
