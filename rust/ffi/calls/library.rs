//! The calls that belong to no object.

use zopt_core::{Error, Settings};

use crate::log::{self, LogSink};

/// Sends the messages of every object to `sink`. Once this returns, the old callback is not running and never will.
pub(crate) fn set_log(sink: &LogSink) {
    log::set_sink(*sink);
}

/// Checks a TOML text of settings without applying it.
pub(crate) fn check_settings(settings: &str) -> Result<(), Error> {
    Settings::from_toml(settings).map(drop)
}
