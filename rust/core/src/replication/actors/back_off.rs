//! Slows down an actor whose sends carry no change.

use crate::clock::Clock;
use crate::settings::GraphSettings;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct BackOff {
    /// When a send last carried a change.
    changed_at_s: f64,
    most_hz: Option<f32>,
}

impl BackOff {
    /// For an actor that has just changed.
    pub(super) fn reset(clock: &Clock) -> Self {
        Self { changed_at_s: clock.now_s(), most_hz: None }
    }

    /// The cap on the actor's rate, while it is backing off.
    pub(super) fn most_hz(self) -> Option<f32> {
        self.most_hz
    }

    pub(super) fn uncapped(self) -> Self {
        Self { most_hz: None, ..self }
    }

    /// The state after a send at `rate_hz` that had no change to carry. Once the actor has been idle for long, each
    /// such send halves its rate.
    pub(super) fn after_idle_send(self, rate_hz: f64, settings: &GraphSettings, clock: &Clock) -> Self {
        let is_idle = clock.now_s() - self.changed_at_s >= settings.back_off_after_s.into();
        let halved_hz = (rate_hz.min(clock.frame_s().recip()) as f32 / 2.0).max(settings.back_off_rate_hz);
        if is_idle { Self { most_hz: Some(halved_hz), ..self } } else { self }
    }
}
