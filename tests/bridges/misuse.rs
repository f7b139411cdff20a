//! Every mistake that a host can be told of ends in a status, and leaves the objects usable.

#![allow(clippy::undocumented_unsafe_blocks, reason = "each pointer is live, or is one that the call must refuse")]

use std::cell::RefCell;
use std::ffi::{CStr, c_char, c_void};
use std::ptr::{null, null_mut};
use std::sync::atomic::{AtomicPtr, Ordering};

use zombie_optimize::*;
use zopt_core::cache::{Question, Reply};
use zopt_core::graph::{Dormancy, DueActor, Gathered, Placement, Route, Signal};
use zopt_core::manager::{ManagerStats, NetMode, ZombieProfile};
use zopt_core::{ActorState, Handle, Viewer};

struct World {
    registry: *mut Registry,
    manager: *mut Manager,
    cache: *mut QueryCache,
    graph: *mut Graph,
}

unsafe impl Sync for World {}

#[track_caller]
fn ok(status: Status) {
    assert_eq!(status, Status::OK, "{}", last_error());
}

#[track_caller]
fn refused(status: Status, expected: Status, cause: &str) {
    assert_eq!(status, expected, "{}", last_error());
    assert!(last_error().contains(cause), "{}", last_error());
}

fn last_error() -> String {
    unsafe { CStr::from_ptr(zopt_last_error()) }.to_str().unwrap().to_owned()
}

impl World {
    fn new() -> Self {
        let mut world = Self { registry: null_mut(), manager: null_mut(), cache: null_mut(), graph: null_mut() };
        unsafe {
            ok(zopt_registry_new(&mut world.registry));
            ok(zopt_manager_new(world.registry, null(), 0, NetMode::DEDICATED_SERVER, &mut world.manager));
            ok(zopt_query_cache_new(world.manager, null(), 0, &mut world.cache));
            ok(zopt_graph_new(world.registry, null(), 0, &mut world.graph));
        }
        world
    }

    fn issue(&self) -> Handle {
        let mut handle = Handle::NULL;
        ok(unsafe { zopt_registry_issue(self.registry, &mut handle) });
        handle
    }

    fn spawn(&self) -> ActorState {
        let state = ActorState::at(self.issue(), [0.0; 3]);
        ok(unsafe { zopt_manager_add_zombie(self.manager, &state, &ZombieProfile::default()) });
        ok(unsafe { zopt_graph_add_actor(self.graph, &state, &Placement::zombie()) });
        state
    }

    fn ask(&self, asker: Handle) -> Status {
        let question = Question { asker, ..Question::default() };
        unsafe { zopt_query_cache_ask(self.cache, &question, null(), 0, &mut Reply::default()) }
    }

    fn apply(&self, settings: &[u8]) -> Status {
        unsafe { zopt_graph_apply_settings(self.graph, settings.as_ptr().cast(), settings.len()) }
    }
}

impl Drop for World {
    fn drop(&mut self) {
        unsafe {
            ok(zopt_registry_free(self.registry));
            ok(zopt_manager_free(self.manager));
            ok(zopt_query_cache_free(self.cache));
            ok(zopt_graph_free(self.graph));
        }
    }
}

#[test]
fn a_null_pointer_is_refused_unless_its_array_is_empty() {
    let world = World::new();
    unsafe {
        refused(zopt_graph_begin_frame(null(), 0.0), Status::NULL_POINTER, "zopt_graph_begin_frame: graph is null");
        refused(zopt_graph_set_class(world.graph, 0, null()), Status::NULL_POINTER, "tuning is null");
        refused(zopt_graph_move_actors(world.graph, null(), 1), Status::NULL_POINTER, "states is null");
        refused(zopt_registry_issue(world.registry, null_mut()), Status::NULL_POINTER, "out is null");
        refused(zopt_manager_take_rates(world.manager, null_mut(), 1, &mut 0), Status::NULL_POINTER, "rates is null");
        ok(zopt_graph_move_actors(world.graph, null(), 0));
        ok(zopt_graph_free(null_mut()));
    }
    assert_eq!(world.issue().index(), 0, "the refused call issued nothing");
}

#[test]
fn a_misaligned_pointer_or_an_absurd_length_is_refused() {
    let world = World::new();
    let states = [world.spawn(); 2];
    unsafe {
        refused(zopt_graph_move_actors(world.graph, states.as_ptr().byte_add(4), 1), Status::MISALIGNED, "states");
        refused(zopt_graph_begin_frame(world.graph.byte_add(1), 0.0), Status::MISALIGNED, "graph");
        for count in [usize::MAX, usize::MAX / 48 + 1, u32::MAX as usize, 1 << 31] {
            refused(zopt_graph_move_actors(world.graph, states.as_ptr(), count), Status::BAD_LENGTH, "states has");
        }
    }
}

#[test]
fn an_output_may_touch_another_argument_but_not_overlap_it() {
    let world = World::new();
    let connection = world.issue();
    let mut memory = [DueActor::default(); 8];
    let (sends, viewer, mut gathered) = (memory.as_mut_ptr(), Viewer::at([0.0; 3]), Gathered::default());
    unsafe {
        ok(zopt_graph_add_connection(world.graph, connection));
        ok(zopt_graph_begin_frame(world.graph, 0.1));
        let gather = |viewer, first_leave, out| {
            zopt_graph_gather(world.graph, connection, viewer, 1, sends, 4, sends.add(first_leave).cast(), 4, out)
        };
        refused(gather(&raw const viewer, 3, &raw mut gathered), Status::OVERLAP, "leaves overlaps sends");
        refused(gather(sends.cast(), 4, &raw mut gathered), Status::OVERLAP, "sends overlaps viewers");
        refused(gather(&raw const viewer, 4, sends.cast()), Status::OVERLAP, "out overlaps sends");
        ok(gather(&raw const viewer, 4, &raw mut gathered));
    }
}

#[test]
fn an_object_of_the_wrong_kind_is_neither_used_nor_freed() {
    let world = World::new();
    unsafe {
        refused(zopt_graph_begin_frame(world.manager.cast(), 0.0), Status::WRONG_OBJECT, "does not lead to a graph");
        refused(zopt_graph_begin_frame([0_u64; 2].as_ptr().cast(), 0.0), Status::WRONG_OBJECT, "graph");
        refused(zopt_manager_free(world.cache.cast()), Status::WRONG_OBJECT, "manager");
    }
    ok(world.ask(world.spawn().actor));
}

#[test]
fn bad_settings_are_refused_with_their_cause_and_make_no_object() {
    let world = World::new();
    refused(world.apply(b"# \xff"), Status::INVALID_TEXT, "settings: invalid utf-8");
    refused(world.apply(b"\ngraph.bias = 1e9"), Status::INVALID_SETTINGS, "line 2: graph.bias is 1e9, but must be");
    refused(world.apply(br#""a\u0000b" = 1"#), Status::INVALID_SETTINGS, r"a\0b; the nearest is");
    refused(world.apply(format!("'{}' = 1", "é".repeat(999)).as_bytes()), Status::INVALID_SETTINGS, "éé");
    let mut graph = null_mut();
    refused(
        unsafe { zopt_graph_new(world.registry, c"[".as_ptr(), 1, &mut graph) },
        Status::INVALID_SETTINGS,
        "line 1",
    );
    assert!(graph.is_null());
}

#[test]
fn an_enum_out_of_range_is_refused() {
    let world = World::new();
    let actor = world.spawn().actor;
    unsafe {
        refused(zopt_manager_set_net_mode(world.manager, NetMode(4)), Status::INVALID_VALUE, "net_mode is 4");
        refused(zopt_graph_signal(world.graph, actor, Signal(u32::MAX)), Status::INVALID_VALUE, "signal");
        refused(zopt_graph_set_dormancy(world.graph, actor, Dormancy(99)), Status::INVALID_VALUE, "dormancy");
        let placement = Placement::on(Route(99));
        refused(zopt_graph_set_placement(world.graph, actor, &placement), Status::INVALID_VALUE, "route is 99");
    }
}

#[test]
fn stale_foreign_and_repeated_handles_are_told_apart() {
    let (world, other) = (World::new(), World::new());
    let (ours, theirs, released) = (world.spawn(), other.spawn(), world.issue());
    unsafe {
        ok(zopt_registry_release(world.registry, released));
        refused(zopt_graph_add_connection(world.graph, released), Status::STALE_HANDLE, "stale");
        refused(zopt_graph_remove_actor(world.graph, theirs.actor), Status::FOREIGN_HANDLE, "another registry");
        refused(world.ask(theirs.actor), Status::FOREIGN_HANDLE, "another registry");
        refused(zopt_graph_add_actor(world.graph, &ours, &Placement::zombie()), Status::ALREADY_ADDED, "already");
        refused(zopt_graph_move_actors(world.graph, [ours, theirs].as_ptr(), 2), Status::PARTLY_REFUSED, "1 of");
    }
}

#[test]
fn an_abandoned_object_fails_every_call_and_its_neighbours_go_on() {
    let world = World::new();
    let zombie = world.spawn().actor;
    ok(unsafe { zopt_graph_abandon(world.graph) });
    refused(world.apply(b""), Status::FAILED, "the graph was abandoned");
    ok(world.ask(zombie));
    ok(unsafe { zopt_manager_abandon(world.manager) });
    refused(world.ask(zombie), Status::FAILED, "the manager was abandoned");
}

#[test]
fn an_object_outlives_those_that_it_was_made_from() {
    let mut world = World::new();
    let (zombie, connection) = (world.spawn().actor, world.issue());
    unsafe {
        ok(zopt_registry_free(std::mem::take(&mut world.registry)));
        ok(zopt_manager_free(std::mem::take(&mut world.manager)));
        ok(zopt_graph_add_connection(world.graph, connection));
    }
    ok(world.ask(zombie));
}

#[test]
fn threads_take_turns_and_each_has_its_own_last_error() {
    let world = &World::new();
    std::thread::scope(|scope| {
        for thread in 10..14 {
            scope.spawn(move || {
                for _ in 0..200 {
                    let status = unsafe { zopt_manager_set_net_mode(world.manager, NetMode(thread)) };
                    ok(world.ask(world.spawn().actor));
                    ok(unsafe { zopt_manager_update(world.manager, 0.01, null(), 0) });
                    ok(unsafe { zopt_graph_begin_frame(world.graph, 0.01) });
                    refused(status, Status::INVALID_VALUE, &format!("net_mode is {thread}"));
                }
            });
        }
    });
    let mut stats = ManagerStats::default();
    ok(unsafe { zopt_manager_stats(world.manager, &mut stats) });
    assert_eq!(stats.zombies, 800);
}

#[test]
fn warnings_reach_the_log_callback_which_may_not_call_back() {
    // The sink serves the whole process, and other tests log through it from their own threads.
    static MANAGER: AtomicPtr<Manager> = AtomicPtr::new(null_mut());
    thread_local! {
        static LOGGED: RefCell<Option<Vec<(LogLevel, String)>>> = const { RefCell::new(None) };
        static ATTEMPTS: RefCell<Vec<Status>> = const { RefCell::new(Vec::new()) };
    }
    unsafe extern "C" fn log(context: *mut c_void, level: LogLevel, message: *const c_char) {
        LOGGED.with_borrow_mut(|logged| {
            let Some(logged) = logged else { return };
            let manager = unsafe { &*context.cast::<AtomicPtr<Manager>>() }.load(Ordering::Relaxed);
            logged.push((level, unsafe { CStr::from_ptr(message) }.to_string_lossy().into_owned()));
            ATTEMPTS.set(unsafe {
                let silence = LogSink { callback: None, context: null_mut() };
                vec![zopt_manager_update(manager, 0.0, null(), 0), zopt_manager_free(manager), zopt_set_log(&silence)]
            });
        });
    }

    let world = World::new();
    let lost = ActorState { position_cm: [f64::NAN; 3], ..world.spawn() };
    MANAGER.store(world.manager, Ordering::Relaxed);
    LOGGED.set(Some(Vec::new()));
    unsafe {
        ok(zopt_set_log(&LogSink { callback: Some(log), context: (&raw const MANAGER).cast_mut().cast() }));
        for _ in 0..3 {
            refused(zopt_manager_move_actors(world.manager, &lost, 1), Status::PARTLY_REFUSED, "position_cm");
        }
        ok(zopt_set_log(&LogSink { callback: None, context: null_mut() }));
    }
    let logged = LOGGED.take().unwrap();
    assert!(
        matches!(&logged[..], [(LogLevel::WARNING, line)] if line.starts_with("moving zombies: 1 of")),
        "{logged:?}"
    );
    assert_eq!(ATTEMPTS.take(), [Status::REENTERED; 3]);
    assert!(!tracing::enabled!(tracing::Level::ERROR), "no subscriber is left behind");
}

#[test]
fn spans_reach_the_profiler_only_while_it_listens_and_it_may_not_call_back() {
    // The sink serves the whole process, so each thread keeps its own calls.
    thread_local! {
        static HEARD: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
    }
    const OFF: SpanSink = SpanSink { begin: None, end: None, context: null_mut() };
    unsafe extern "C" fn begin(_: *mut c_void, name: *const c_char, name_bytes: usize) {
        let name = String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(name.cast(), name_bytes) });
        HEARD.with_borrow_mut(|heard| heard.push(name.into_owned()));
    }
    unsafe extern "C" fn end(context: *mut c_void) {
        HEARD.with_borrow_mut(|heard| heard.push(format!("end {}", context.addr())));
    }
    unsafe extern "C" fn call_back(_: *mut c_void) {
        let is_refused = unsafe { zopt_set_span_sink(&OFF) } == Status::REENTERED;
        HEARD.with_borrow_mut(|heard| heard.push(format!("refused: {is_refused}")));
    }

    let world = World::new();
    let heard_with = |sink: SpanSink, elapsed_s: f64| unsafe {
        ok(zopt_set_span_sink(&sink));
        ok(zopt_graph_move_actors(world.graph, null(), 0));
        _ = zopt_graph_begin_frame(world.graph, elapsed_s);
        ok(zopt_set_span_sink(&OFF));
        HEARD.take().join(", ")
    };
    let on = SpanSink { begin: Some(begin), end: Some(end), context: std::ptr::without_provenance_mut(7) };
    for elapsed_s in [0.03, f64::NAN] {
        assert_eq!(heard_with(OFF, elapsed_s), "");
        assert_eq!(heard_with(on, elapsed_s), "move_actors, end 7, begin_frame, end 7");
    }
    assert_eq!(heard_with(SpanSink { end: None, ..on }, 0.03), "");
    let heard = heard_with(SpanSink { end: Some(call_back), ..on }, 0.03);
    assert_eq!(heard, "move_actors, refused: true, begin_frame, refused: true");
}

#[test]
fn every_status_has_its_own_message() {
    let message = |status| unsafe { CStr::from_ptr(zopt_status_message(Status(status))) };
    let messages = std::collections::BTreeSet::from_iter((0..=Status::PARENT_CYCLE.0).chain([u32::MAX]).map(message));
    assert_eq!(messages.len(), Status::PARENT_CYCLE.0 as usize + 2);
    assert_eq!(unsafe { CStr::from_ptr(zopt_version()) }.to_str(), Ok(env!("CARGO_PKG_VERSION")));
}
