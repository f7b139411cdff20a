//! The calls that belong to no object.

use zopt_core::{Error, Settings};

use crate::log::{self, LogSink};
use crate::spans::{self, SpanSink};

/// Sends the messages of every object to `sink`. Once this returns, the old callback is not running and never will.
pub(crate) fn set_log(sink: &LogSink) {
    log::set_sink(*sink);
}

/// Sends the profiler scopes of every object to `sink`, or ends them if its callbacks are null. It is cheap enough to
/// call in each frame. Once this returns, every scope of the old sink is closed, and that gets no more.
pub(crate) fn set_span_sink(sink: &SpanSink) {
    spans::set_sink(*sink);
}

/// Checks a TOML text of settings without applying it.
pub(crate) fn check_settings(settings: &str) -> Result<(), Error> {
    Settings::from_toml(settings).map(drop)
}

/// Gives the field of view to use for a client that claims this one: from 4 to 170 degrees.
pub(crate) fn limit_fov(claimed_degrees: f32) -> Result<f32, Error> {
    zopt_core::limit_fov(claimed_degrees)
}
