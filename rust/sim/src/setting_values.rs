//! Reads the library's settings by key. A key that is not of the type asked for is a bug of ours.

use zopt_core::Settings;
use zopt_core::settings::Value;

/// The setting that `--uplink` sets.
pub const UPLINK_KEY: &str = "graph.uplink_bytes_per_second";
pub(crate) const SCOPE_KEY: &str = "graph.max_scope_reach";

pub(crate) fn number(settings: &Settings, key: &str) -> f64 {
    match settings.get(key) {
        Some(Value::Number(number)) => number.into(),
        Some(Value::Count(count)) => count.into(),
        other => unreachable!("{key} is a number, not {other:?}"),
    }
}

pub(crate) fn is_on(settings: &Settings, key: &str) -> bool {
    match settings.get(key) {
        Some(Value::Switch(is_on)) => is_on,
        other => unreachable!("{key} is a switch, not {other:?}"),
    }
}
