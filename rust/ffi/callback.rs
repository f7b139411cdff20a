//! Tells whether this thread is inside one of the host's callbacks, from which it may not call the library.

use std::cell::Cell;

thread_local! {
    static IS_RUNNING: Cell<bool> = const { Cell::new(false) };
}

pub(crate) fn is_running() -> bool {
    IS_RUNNING.get()
}

/// Runs a callback of the host's, which never unwinds.
pub(crate) fn run(callback: impl FnOnce()) {
    IS_RUNNING.set(true);
    callback();
    IS_RUNNING.set(false);
}
