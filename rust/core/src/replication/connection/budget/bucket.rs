//! A token bucket of bytes.

use super::allowance::UNLIMITED;

/// The share of a frame's bytes that urgent sends may take while the rest pays off a debt.
const LOAN_SHARE: f64 = 0.75;

/// Bytes that may be spent. They go negative when sends were larger than estimated.
#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct TokenBucket {
    bytes: f64,
    is_limited: bool,
}

impl TokenBucket {
    /// Adds a frame's worth to at most `most_carried` bytes. Gives what may be spent, and what may be borrowed besides.
    pub(super) fn refill(&mut self, bytes_per_second: Option<f64>, frame_s: f64, most_carried: f64) -> (i32, i32) {
        self.is_limited = bytes_per_second.is_some();
        let Some(bytes_per_second) = bytes_per_second else {
            self.bytes = 0.0;
            return (UNLIMITED, 0);
        };
        // A debt is forgiven past a second's worth, so that one huge send cannot silence a connection.
        let earned = bytes_per_second * frame_s;
        self.bytes = self.bytes.clamp(-bytes_per_second, most_carried) + earned;
        let spendable = self.bytes.clamp(0.0, f64::from(UNLIMITED - 1));
        (spendable as i32, (earned.min(f64::from(UNLIMITED - 1)) * LOAN_SHARE - spendable).max(0.0) as i32)
    }

    pub(super) fn is_limited(&self) -> bool {
        self.is_limited
    }

    pub(super) fn left(&self) -> usize {
        if self.is_limited { self.bytes as usize } else { usize::MAX }
    }

    pub(super) fn charge(&mut self, bytes: f64) {
        self.bytes -= bytes;
    }

    pub(super) fn is_valid(&self) -> bool {
        let Self { bytes, is_limited: _ } = self;
        bytes.is_finite()
    }
}
