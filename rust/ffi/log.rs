//! Carries the core's `tracing` events to the host's log.
//!
//! Events are held until the call has let go of every object, so the host's log never runs under a lock on one.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_void};
use std::fmt::{Debug, Write};
use std::mem::ManuallyDrop;

use parking_lot::RwLock;
use tracing::field::Field;
use tracing::{Event, Level};

use crate::callback;

/// How serious a message is.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LogLevel(pub u32);

impl LogLevel {
    /// An object has failed.
    pub const ERROR: LogLevel = LogLevel(0);
    /// Something was skipped or held back.
    pub const WARNING: LogLevel = LogLevel(1);
    /// Worth knowing.
    pub const INFO: LogLevel = LogLevel(2);
}

/// Where the library's messages go.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct LogSink {
    /// Takes one line of UTF-8, which lasts until it returns. It runs at the end of a call, on that call's thread, and
    /// must not throw. Null drops the messages.
    pub callback: Option<unsafe extern "C" fn(context: *mut c_void, level: LogLevel, message: *const c_char)>,
    /// Passed to the callback.
    pub context: *mut c_void,
}

struct SharedSink(LogSink);

// SAFETY: the library only hands the context back, and the host promises a callback that any calling thread may run.
unsafe impl Send for SharedSink {}
// SAFETY: as for `Send`.
unsafe impl Sync for SharedSink {}

static SINK: RwLock<Option<SharedSink>> = RwLock::new(None);

thread_local! {
    // Every call empties it, so it needs no destructor, and a host may still call while its thread is ending.
    static HELD: RefCell<ManuallyDrop<Vec<(LogLevel, String)>>> = const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

pub(crate) fn set_sink(sink: LogSink) {
    *SINK.write() = Some(SharedSink(sink));
}

/// Keeps an event's message for `deliver`.
pub(crate) fn hold(event: &Event<'_>) {
    let mut line = String::new();
    event.record(&mut |field: &Field, value: &dyn Debug| {
        _ = match field.name() {
            "message" => write!(line, "{value:?}"),
            name => write!(line, " {name}={value:?}"),
        };
    });
    let level = match *event.metadata().level() {
        Level::ERROR => LogLevel::ERROR,
        Level::WARN => LogLevel::WARNING,
        _ => LogLevel::INFO,
    };
    HELD.with_borrow_mut(|held| held.push((level, line)));
}

/// Gives the host the messages that this thread holds.
pub(crate) fn deliver() {
    for (level, message) in HELD.with_borrow_mut(|held| std::mem::take(&mut **held)) {
        // The lock is held throughout, so that a host which has replaced its sink can unload the old one.
        if let Some(SharedSink(LogSink { callback: Some(log), context })) = *SINK.read() {
            let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
            // SAFETY: the host keeps its callback and context valid until it replaces them.
            callback::run(|| unsafe { log(context, level, message.as_ptr()) });
        }
    }
}
