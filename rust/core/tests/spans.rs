//! The spans that a profiler sees. It is a program of its own, since `tracing` caches who listens for a whole process.

use std::sync::{Arc, Mutex};

use tracing::{Event, Metadata, Subscriber, span};
use zopt_core::stream::StreamDecoder;
use zopt_core::{Graph, Registry, Settings};

struct SpanNames(Arc<Mutex<Vec<&'static str>>>);

impl Subscriber for SpanNames {
    fn enabled(&self, _: &Metadata<'_>) -> bool {
        true
    }

    fn new_span(&self, attributes: &span::Attributes<'_>) -> span::Id {
        self.0.lock().unwrap().push(attributes.metadata().name());
        span::Id::from_u64(1)
    }

    fn record(&self, _: &span::Id, _: &span::Record<'_>) {}

    fn record_follows_from(&self, _: &span::Id, _: &span::Id) {}

    fn event(&self, _: &Event<'_>) {}

    fn enter(&self, _: &span::Id) {}

    fn exit(&self, _: &span::Id) {}
}

#[test]
fn each_step_of_a_frame_has_one_span() {
    let (mut registry, settings, names) = (Registry::new(1), Settings::default(), Arc::default());
    let (mut graph, player) = (Graph::new(&registry, &settings), registry.issue().unwrap());
    graph.add_connection(&registry, player).unwrap();
    tracing::subscriber::with_default(SpanNames(Arc::clone(&names)), || {
        graph.move_actors(&[]).unwrap();
        graph.begin_frame(0.03).unwrap();
        graph.gather(player, &[], &mut [], &mut []).unwrap();
        graph.report(player, &[]).unwrap();
        graph.write_stream(player, &mut [], &mut []).unwrap();
        StreamDecoder::new(&settings).receive(&[], 0.0).unwrap_err();
    });
    let expected = ["move_actors", "begin_frame", "gather", "report", "write_stream", "decode_stream"];
    assert_eq!(*names.lock().unwrap(), expected);
}
