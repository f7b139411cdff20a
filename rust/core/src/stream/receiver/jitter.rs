//! Decides whether to show the horde one server frame later, so that messages which the link held up are still in time.

const MOST_DELAY_S: f64 = 0.05;
/// The estimate of the server's frame is the shortest interval, let out by this much with each longer one.
const FRAME_CREEP: f64 = 1.001;
/// A message is late only if it lags the quickest by this share of a frame. Less may be the client's own frames.
const LATE_SHARE_OF_FRAME: f64 = 0.6;
/// A message's time is rounded, by half of this at most.
pub(super) const TIME_SLACK_S: f64 = 0.002;
/// How much one message counts toward the share that is late.
const LATE_GAIN: f32 = 1.0 / 32.0;
/// The shares of late messages at which the delay starts, and ends.
const START_SHARE: f32 = 0.15;
const END_SHARE: f32 = 0.03;

#[derive(Clone, Copy, Debug)]
pub(super) struct JitterDelay {
    frame_s: f64,
    late_share: f32,
    is_on: bool,
}

impl Default for JitterDelay {
    fn default() -> Self {
        Self { frame_s: MOST_DELAY_S, late_share: 0.0, is_on: false }
    }
}

impl JitterDelay {
    /// Takes the server's time between two messages.
    pub(super) fn note_interval(&mut self, interval_s: f64) {
        if interval_s > 0.0 {
            self.frame_s = (self.frame_s * FRAME_CREEP).min(interval_s).min(MOST_DELAY_S);
        }
    }

    /// Takes how far a message lags the quickest, and how far past its time the last frame would have been with no delay.
    pub(super) fn note_arrival(&mut self, lateness_s: f64, overshoot_s: f64) {
        let is_late = lateness_s > self.frame_s * LATE_SHARE_OF_FRAME && overshoot_s > -TIME_SLACK_S;
        self.late_share += (f32::from(u8::from(is_late)) - self.late_share) * LATE_GAIN;
        self.is_on = self.late_share > if self.is_on { END_SHARE } else { START_SHARE };
    }

    pub(super) fn delay_s(&self) -> f64 {
        if self.is_on { self.frame_s } else { 0.0 }
    }
}
