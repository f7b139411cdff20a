//! A server's time: the sum of its frames, in seconds and in whole ticks.

pub(crate) const TICKS_PER_S: f64 = 65_536.0;

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Clock {
    now_s: f64,
    frame_s: f64,
    long_ticks: u64,
}

impl Clock {
    pub(crate) fn advance(&mut self, elapsed_s: f64) {
        self.now_s += elapsed_s;
        self.frame_s = elapsed_s;
        self.long_ticks = to_ticks(self.now_s);
    }

    pub(crate) fn now_s(&self) -> f64 {
        self.now_s
    }

    /// The length of the frame that ends now.
    pub(crate) fn frame_s(&self) -> f64 {
        self.frame_s
    }

    /// Wraps every 18 hours, so only differences mean anything.
    pub(crate) fn ticks(&self) -> u32 {
        self.long_ticks as u32
    }

    /// Does not wrap.
    pub(crate) fn long_ticks(&self) -> u64 {
        self.long_ticks
    }

    pub(crate) fn frame_start_ticks(&self) -> u64 {
        to_ticks(self.now_s - self.frame_s)
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Self { now_s, frame_s, long_ticks } = *self;
        now_s.is_finite() && (0.0..=now_s).contains(&frame_s) && long_ticks == to_ticks(now_s)
    }
}

fn to_ticks(time_s: f64) -> u64 {
    (time_s * TICKS_PER_S + 0.5) as u64
}
