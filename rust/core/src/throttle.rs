//! Keeps a fault that repeats every frame from flooding the host's log.

use crate::Error;

/// Long enough to keep a log readable, short enough to show that the fault is still there.
const QUIET_S: f64 = 10.0;

#[derive(Clone, Debug, Default)]
pub(crate) struct Throttle {
    quiet_until_s: f64,
    held_back: u64,
}

impl Throttle {
    /// Logs a failed `result` as a warning, unless one was logged recently, and passes it on.
    pub(crate) fn warn(&mut self, now_s: f64, during: &'static str, result: Result<(), Error>) -> Result<(), Error> {
        let Err(error) = &result else { return result };
        if now_s < self.quiet_until_s {
            self.held_back += 1;
            return result;
        }
        match std::mem::take(&mut self.held_back) {
            0 => tracing::warn!("{during}: {error}"),
            count => tracing::warn!("{during}: {error} ({count} more warnings were held back)"),
        }
        self.quiet_until_s = now_s + QUIET_S;
        result
    }
}
