//! Whether the game runs fast enough to afford rotation smoothing.

/// The average follows the last half second, so one hitch changes little.
const AVERAGED_S: f64 = 0.5;
/// How far above the threshold the rate must climb after a dip, or a game capped at the threshold would flap.
const RECOVERY: f64 = 1.02;

#[derive(Clone, Debug, Default)]
pub(super) struct FrameRate {
    average_frame_s: Option<f64>,
    is_high: bool,
}

impl FrameRate {
    pub(super) fn is_high(&self) -> bool {
        self.is_high
    }

    pub(super) fn note_frame(&mut self, elapsed_s: f64, threshold_hz: f32) {
        // A paused game says nothing of its speed.
        if elapsed_s == 0.0 {
            return;
        }
        let elapsed_s = elapsed_s.min(AVERAGED_S);
        let old_s = self.average_frame_s.unwrap_or(elapsed_s);
        let average_s = old_s + (elapsed_s - old_s) * (old_s / AVERAGED_S);
        self.average_frame_s = Some(average_s);
        self.is_high = average_s * f64::from(threshold_hz) * if self.is_high { 1.0 } else { RECOVERY } < 1.0;
    }
}
