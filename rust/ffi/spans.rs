//! Carries the core's `tracing` spans to the host's profiler.
//!
//! While there is no sink, `tracing` has cached that nobody listens, and a span costs one test of a flag. The core
//! enters each span as it makes it and drops it on leaving, so a span's life is the time to report.

use std::cell::RefCell;
use std::ffi::{c_char, c_void};
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering};

use parking_lot::{RwLock, RwLockReadGuard};

use crate::callback;

/// Where the library's profiler scopes go. Both callbacks run on the calling thread, in the middle of a call, and must
/// not throw. If either is null, there are no scopes and they cost nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SpanSink {
    /// Opens a scope. Its name is ASCII with no terminator, and lasts for ever, so its address can key a cache.
    pub begin: Option<unsafe extern "C" fn(context: *mut c_void, name: *const c_char, name_bytes: usize)>,
    /// Closes the scope that this thread opened last.
    pub end: Option<unsafe extern "C" fn(context: *mut c_void)>,
    /// Passed to the callbacks.
    pub context: *mut c_void,
}

struct SharedSink(SpanSink);

// SAFETY: the library only hands the context back, and the host promises callbacks that any calling thread may run.
unsafe impl Send for SharedSink {}
// SAFETY: as for `Send`.
unsafe impl Sync for SharedSink {}

/// One thread's open spans. They keep the sink locked, so that each ends in the sink in which it began.
struct OpenSpans {
    sink: RwLockReadGuard<'static, Option<SharedSink>>,
    count: u32,
}

static SINK: RwLock<Option<SharedSink>> = RwLock::new(None);
/// Whether there is a sink. `tracing` asks while that is locked.
static IS_ON: AtomicBool = AtomicBool::new(false);

thread_local! {
    // It is empty between calls, so it needs no destructor, and a host may still call while its thread is ending.
    static OPEN: RefCell<ManuallyDrop<Option<OpenSpans>>> = const { RefCell::new(ManuallyDrop::new(None)) };
}

pub(crate) fn set_sink(sink: SpanSink) {
    let is_on = sink.begin.is_some() && sink.end.is_some();
    let mut current = SINK.write();
    *current = is_on.then_some(SharedSink(sink));
    if IS_ON.swap(is_on, Ordering::Relaxed) != is_on {
        tracing::callsite::rebuild_interest_cache();
    }
}

pub(crate) fn is_on() -> bool {
    IS_ON.load(Ordering::Relaxed)
}

pub(crate) fn begin(name: &'static str) {
    OPEN.with_borrow_mut(|open| {
        let open = open.get_or_insert_with(|| OpenSpans { sink: SINK.read(), count: 0 });
        open.count += 1;
        if let Some(SharedSink(SpanSink { begin: Some(begin), context, .. })) = *open.sink {
            // SAFETY: the host keeps its callbacks and context valid until it replaces them.
            callback::run(|| unsafe { begin(context, name.as_ptr().cast(), name.len()) });
        }
    });
}

pub(crate) fn end() {
    OPEN.with_borrow_mut(|open| {
        let Some(spans) = &mut **open else { return };
        if let Some(SharedSink(SpanSink { end: Some(end), context, .. })) = *spans.sink {
            // SAFETY: as in `begin`.
            callback::run(|| unsafe { end(context) });
        }
        spans.count -= 1;
        if spans.count == 0 {
            **open = None;
        }
    });
}
