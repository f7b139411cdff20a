//! Listens to the core's `tracing` during a call: events go to the host's log, and spans to its profiler.
//!
//! The subscriber is the thread's default only during the call, so another Rust library keeps its own.

use std::sync::LazyLock;

use tracing::{Dispatch, Event, Level, Metadata, Subscriber, span};

use crate::{log, spans};

static DISPATCH: LazyLock<Dispatch> = LazyLock::new(|| Dispatch::new(HostSubscriber));

pub(crate) fn listening<T>(work: impl FnOnce() -> T) -> T {
    tracing::dispatcher::with_default(&DISPATCH, work)
}

struct HostSubscriber;

impl Subscriber for HostSubscriber {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        if metadata.is_span() { spans::is_on() } else { metadata.is_event() && *metadata.level() <= Level::INFO }
    }

    fn event(&self, event: &Event<'_>) {
        log::hold(event);
    }

    fn new_span(&self, attributes: &span::Attributes<'_>) -> span::Id {
        spans::begin(attributes.metadata().name());
        // Spans nest, so they need no ids to tell them apart.
        span::Id::from_u64(1)
    }

    fn try_close(&self, _: span::Id) -> bool {
        spans::end();
        true
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}

    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}

    fn enter(&self, _: &span::Id) {}

    fn exit(&self, _: &span::Id) {}
}
