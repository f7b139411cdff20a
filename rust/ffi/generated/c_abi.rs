//! Written by `cargo xtask generate`. Do not edit.

#![allow(clippy::missing_safety_doc, reason = "all share the promise in arguments.rs")]
#![allow(clippy::unit_arg, clippy::needless_question_mark, reason = "one form serves every call")]
#![allow(clippy::too_many_arguments, reason = "an array takes two")]

use std::ffi::c_char;

use super::objects::*;
use crate::boundary::enter;
use crate::{Status, calls};
use zopt_core::crowd::ActorHolds;
use zopt_core::cache::ActorReport;
use zopt_core::ActorState;
use zopt_core::manager::Animation;
use zopt_core::graph::Answer;
use zopt_core::cache::AnswerItem;
use zopt_core::cache::CacheStats;
use zopt_core::manager::CorpseStatus;
use zopt_core::crowd::CrowdHit;
use zopt_core::crowd::CrowdKind;
use zopt_core::crowd::CrowdRecord;
use zopt_core::crowd::CrowdStats;
use zopt_core::graph::Dormancy;
use zopt_core::crowd::Drawing;
use zopt_core::graph::DueActor;
use zopt_core::events::EventKind;
use zopt_core::events::EventStats;
use zopt_core::graph::Gathered;
use zopt_core::graph::GraphStats;
use zopt_core::walk::GroundInvoker;
use zopt_core::walk::GroundLink;
use zopt_core::walk::GroundPoint;
use zopt_core::Handle;
use zopt_core::events::Hit;
use zopt_core::events::HitChannel;
use zopt_core::events::HitMessage;
use zopt_core::events::HitReaction;
use zopt_core::events::HitSide;
use zopt_core::manager::InactiveAnimation;
use zopt_core::crowd::Instance;
use zopt_core::crowd::InstanceBatch;
use zopt_core::graph::Leave;
use zopt_core::manager::Leg;
use zopt_core::graph::Link;
use zopt_core::Location;
use crate::LogSink;
use zopt_core::manager::ManagerStats;
use zopt_core::uro::MeshState;
use zopt_core::events::MontageEvent;
use zopt_core::events::MontageSection;
use zopt_core::events::MontageStart;
use zopt_core::events::MontageWatch;
use zopt_core::navigation::MoveOutcome;
use zopt_core::navigation::NavigationOrder;
use zopt_core::navigation::NavigationStats;
use zopt_core::manager::NetMode;
use zopt_core::stream::Notice;
use zopt_core::manager::Observer;
use zopt_core::graph::Outcome;
use zopt_core::graph::Placement;
use zopt_core::events::Playhead;
use zopt_core::cache::QueryParameter;
use zopt_core::cache::QueryStats;
use zopt_core::cache::Question;
use zopt_core::RateChange;
use zopt_core::recording::RecordingKind;
use zopt_core::recording::RecordingRead;
use zopt_core::recording::RecordingStatus;
use zopt_core::graph::Relation;
use zopt_core::events::Reliability;
use zopt_core::cache::Reply;
use zopt_core::manager::Savings;
use zopt_core::cache::Selection;
use zopt_core::manager::Shot;
use zopt_core::graph::Signal;
use zopt_core::navigation::Site;
use crate::SpanSink;
use zopt_core::transport::StreamLink;
use zopt_core::transport::StreamRoom;
use zopt_core::transport::StreamRules;
use zopt_core::stream::StreamTime;
use zopt_core::stream::Streamed;
use zopt_core::stream::Streaming;
use zopt_core::crowd::Swap;
use zopt_core::manager::Target;
use zopt_core::manager::TargetChange;
use zopt_core::cache::Ticket;
use zopt_core::graph::Tuning;
use zopt_core::uro::UroOrder;
use zopt_core::Viewer;
use zopt_core::walk::WalkObstacle;
use zopt_core::walk::WalkStats;
use zopt_core::walk::WalkStatus;
use zopt_core::walk::WalkerBody;
use zopt_core::manager::ZombieProfile;
use zopt_core::manager::ZombieStatus;

/// Makes an empty cache. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_new(manager: *const Manager, settings: *const c_char, settings_bytes: usize, out: *mut *mut QueryCache) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_new", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(QueryCache::new(calls::cache::QueryCache::new(manager, settings)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_apply_settings(query_cache: *const QueryCache, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_apply_settings", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        query_cache.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Advances the clock by the game's time since the last update, and drops what has aged or lost its zombie. Call
/// it once a frame, after the manager's moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_update(query_cache: *const QueryCache, elapsed_s: f64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_update", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        query_cache.call(|it| Ok(it.update(elapsed_s)?))?;
        Ok(())
    })
}

/// Takes the positions of actors that questions target or answers name, and whether they can move. Call it before
/// `update`. Without it, the cache knows only what questions, answers and the manager show.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_report_actors(query_cache: *const QueryCache, reports: *const ActorReport, reports_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_report_actors", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        let reports = arguments.array("reports", reports, reports_count)?;
        query_cache.call(|it| Ok(it.report_actors(reports)?))?;
        Ok(())
    })
}

/// Gives whether the asker reuses an answer, waits for one or runs its query.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_ask(query_cache: *const QueryCache, question: *const Question, parameters: *const QueryParameter, parameters_count: usize, out: *mut Reply) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_ask", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        let question = arguments.record("question", question)?;
        let parameters = arguments.array("parameters", parameters, parameters_count)?;
        let out = arguments.output("out", out)?;
        out.write(query_cache.call(|it| Ok(it.ask(question, parameters)?))?);
        Ok(())
    })
}

/// Chooses the items to pass to `finish`, from the scores of all that a query accepted. Writes their indices, in
/// order, and gives how many. The same `seed` gives the same random order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_select_items(query_cache: *const QueryCache, selection: Selection, scores: *const f32, scores_count: usize, seed: u64, indices: *mut u32, indices_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_select_items", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        let scores = arguments.array("scores", scores, scores_count)?;
        let indices = arguments.output_array("indices", indices, indices_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(query_cache.call(|it| Ok(it.select_items(selection, scores, seed, indices)?))?);
        Ok(())
    })
}

/// Ends a running query with the items to hand out in turn, of which the asker takes the first. No items means that
/// it failed. A ticket that has closed, as when its asker died, is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_finish(query_cache: *const QueryCache, ticket: Ticket, items: *const AnswerItem, items_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_finish", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        let items = arguments.array("items", items, items_count)?;
        query_cache.call(|it| Ok(it.finish(ticket, items)?))?;
        Ok(())
    })
}

/// Gives up a question that runs or waits. One of its waiters runs in its place.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_cancel(query_cache: *const QueryCache, ticket: Ticket) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_cancel", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        query_cache.call(|it| Ok(it.cancel(ticket)?))?;
        Ok(())
    })
}

/// Writes the replies to questions that waited, and gives how many. Those that do not fit stay pending. Call it
/// after each finish, cancel and update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_take_replies(query_cache: *const QueryCache, replies: *mut Reply, replies_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_take_replies", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        let replies = arguments.output_array("replies", replies, replies_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(query_cache.call(|it| Ok(it.take_replies(replies)?))?);
        Ok(())
    })
}

/// Takes an actor that is gone, or no longer attackable, out of every answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_forget_actor(query_cache: *const QueryCache, actor: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_forget_actor", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        query_cache.call(|it| Ok(it.forget_actor(actor)))?;
        Ok(())
    })
}

/// Drops each answer whose holder is or asked within a sphere, or that has an item there, as where a wall was built.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_clear_area(query_cache: *const QueryCache, x_cm: f64, y_cm: f64, z_cm: f64, radius_cm: f64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_clear_area", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        query_cache.call(|it| Ok(it.clear_area(x_cm, y_cm, z_cm, radius_cm)?))?;
        Ok(())
    })
}

/// Writes the counters of as many templates as fit, and gives how many it wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_query_stats(query_cache: *const QueryCache, templates: *mut QueryStats, templates_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_query_stats", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        let templates = arguments.output_array("templates", templates, templates_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(query_cache.call(|it| Ok(it.query_stats(templates)))?);
        Ok(())
    })
}

/// Forgets every template's counters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_reset_query_stats(query_cache: *const QueryCache) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_reset_query_stats", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        query_cache.call(|it| Ok(it.reset_query_stats()))?;
        Ok(())
    })
}

/// Gives what the cache holds. This visits every answer and question.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_stats(query_cache: *const QueryCache, out: *mut CacheStats) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_stats", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        let out = arguments.output("out", out)?;
        out.write(query_cache.call(|it| Ok(it.stats()))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_abandon(query_cache: *const QueryCache) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_abandon", |arguments| unsafe {
        let query_cache = arguments.object("query_cache", query_cache)?;
        query_cache.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_query_cache_free(query_cache: *mut QueryCache) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_query_cache_free", |arguments| unsafe {
        arguments.free("query_cache", query_cache)
    })
}

/// Makes a crowd without records. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_new(registry: *const Registry, settings: *const c_char, settings_bytes: usize, out: *mut *mut Crowd) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_new", |arguments| unsafe {
        let registry = arguments.object("registry", registry)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(Crowd::new(calls::crowd::Crowd::new(registry, settings)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_apply_settings(crowd: *const Crowd, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_apply_settings", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        crowd.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Describes a kind, under the number that the graph has as its records' `class_id`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_set_kind(crowd: *const Crowd, number: u32, kind: *const CrowdKind) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_set_kind", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let kind = arguments.record("kind", kind)?;
        crowd.call(|it| Ok(it.set_kind(number, kind)?))?;
        Ok(())
    })
}

/// Adds a record with no actor, and gives it, with its health and its top speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_add(crowd: *const Crowd, state: *const ActorState, kind: u32, out: *mut CrowdRecord) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_add", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let state = arguments.record("state", state)?;
        let out = arguments.output("out", out)?;
        out.write(crowd.call(|it| Ok(it.add(state, kind)?))?);
        Ok(())
    })
}

/// Removes a record, alive or dead. Its actor, if it has one, no longer counts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_remove(crowd: *const Crowd, actor: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_remove", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        crowd.call(|it| Ok(it.remove(actor)?))?;
        Ok(())
    })
}

/// Moves records, those with actors too. A bad entry is skipped, and the rest apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_move_actors(crowd: *const Crowd, states: *const ActorState, states_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_move_actors", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let states = arguments.array("states", states, states_count)?;
        crowd.call(|it| Ok(it.move_actors(states)?))?;
        Ok(())
    })
}

/// Ends a frame, after its moves. Writes the swaps for the host to make, in order, and gives how many. `anchors` are
/// the players, and anything else near which records need actors. A swap that does not fit is not made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_update(crowd: *const Crowd, elapsed_s: f64, anchors: *const Location, anchors_count: usize, swaps: *mut Swap, swaps_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_update", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let anchors = arguments.array("anchors", anchors, anchors_count)?;
        let swaps = arguments.output_array("swaps", swaps, swaps_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(crowd.call(|it| Ok(it.update(elapsed_s, anchors, swaps)?))?);
        Ok(())
    })
}

/// Gives a record an actor at once, from the reserve if need be. Gives whether the host is now to make one, which it
/// is not if the record has one already.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_demand_actor(crowd: *const Crowd, actor: Handle, out: *mut bool) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_demand_actor", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let out = arguments.output("out", out)?;
        out.write(crowd.call(|it| Ok(it.demand_actor(actor)?))?);
        Ok(())
    })
}

/// Says that a record has no actor after all, as when none could be spawned. It is not offered one for a while.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_release_actor(crowd: *const Crowd, actor: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_release_actor", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        crowd.call(|it| Ok(it.release_actor(actor)?))?;
        Ok(())
    })
}

/// Replaces the reasons for which a record keeps its actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_set_holds(crowd: *const Crowd, actor: Handle, holds: ActorHolds) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_set_holds", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        crowd.call(|it| Ok(it.set_holds(actor, holds)?))?;
        Ok(())
    })
}

/// Replaces the 32 bits that are the game's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_set_game_bits(crowd: *const Crowd, actor: Handle, bits: u32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_set_game_bits", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        crowd.call(|it| Ok(it.set_game_bits(actor, bits)?))?;
        Ok(())
    })
}

/// Sets a living record's health, and gives whether that killed it. A dead one stays dead, is hit by nothing, and
/// stays until it is removed. Tell the graph with the signal `DIED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_set_health(crowd: *const Crowd, actor: Handle, health: f32, out: *mut bool) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_set_health", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let out = arguments.output("out", out)?;
        out.write(crowd.call(|it| Ok(it.set_health(actor, health)?))?);
        Ok(())
    })
}

/// Takes `amount` from a record's health, and gives whether that killed it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_damage(crowd: *const Crowd, actor: Handle, amount: f32, out: *mut bool) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_damage", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let out = arguments.output("out", out)?;
        out.write(crowd.call(|it| Ok(it.damage(actor, amount)?))?);
        Ok(())
    })
}

/// Gives all that is known of a record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_record(crowd: *const Crowd, actor: Handle, out: *mut CrowdRecord) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_record", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let out = arguments.output("out", out)?;
        out.write(crowd.call(|it| Ok(it.record(actor)?))?);
        Ok(())
    })
}

/// Writes the last move of as many records as fit, in no order, and gives how many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_states(crowd: *const Crowd, states: *mut ActorState, states_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_states", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let states = arguments.output_array("states", states, states_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(crowd.call(|it| Ok(it.states(states)))?);
        Ok(())
    })
}

/// Writes the nearest living records that a shot touches, as they stood `age_s` before the last update, and gives how
/// many. A shot of no length finds what its sphere overlaps. For a player's shot, the age is their round trip.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_cast(crowd: *const Crowd, shot: *const Shot, age_s: f32, hits: *mut CrowdHit, hits_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_cast", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let shot = arguments.record("shot", shot)?;
        let hits = arguments.output_array("hits", hits, hits_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(crowd.call(|it| Ok(it.cast(shot, age_s, hits)?))?);
        Ok(())
    })
}

/// Gives what it holds, and what it has done.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_stats(crowd: *const Crowd, out: *mut CrowdStats) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_stats", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        let out = arguments.output("out", out)?;
        out.write(crowd.call(|it| Ok(it.stats()))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_abandon(crowd: *const Crowd) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_abandon", |arguments| unsafe {
        let crowd = arguments.object("crowd", crowd)?;
        crowd.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_free(crowd: *mut Crowd) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_free", |arguments| unsafe {
        arguments.free("crowd", crowd)
    })
}

/// Makes a view that shows nothing. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_new(settings: *const c_char, settings_bytes: usize, out: *mut *mut CrowdView) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_new", |arguments| unsafe {
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(CrowdView::new(calls::crowd::CrowdView::new(settings)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_apply_settings(crowd_view: *const CrowdView, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_apply_settings", |arguments| unsafe {
        let crowd_view = arguments.object("crowd_view", crowd_view)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        crowd_view.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Describes a kind, under the server's number for it. Its records are not shown before that.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_set_kind(crowd_view: *const CrowdView, number: u32, kind: *const CrowdKind) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_set_kind", |arguments| unsafe {
        let crowd_view = arguments.object("crowd_view", crowd_view)?;
        let kind = arguments.record("kind", kind)?;
        crowd_view.call(|it| Ok(it.set_kind(number, kind)?))?;
        Ok(())
    })
}

/// Hears of records that entered, left or died. A bad entry is skipped, and the rest apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_take_in(crowd_view: *const CrowdView, notices: *const Notice, notices_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_take_in", |arguments| unsafe {
        let crowd_view = arguments.object("crowd_view", crowd_view)?;
        let notices = arguments.array("notices", notices, notices_count)?;
        crowd_view.call(|it| Ok(it.take_in(notices)?))?;
        Ok(())
    })
}

/// Says, by 1 or 0, whether an actor stands for a record here, in which case neither it nor its corpse has an instance.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_set_has_actor(crowd_view: *const CrowdView, actor: Handle, has_actor: u32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_set_has_actor", |arguments| unsafe {
        let crowd_view = arguments.object("crowd_view", crowd_view)?;
        crowd_view.call(|it| Ok(it.set_has_actor(actor, has_actor)))?;
        Ok(())
    })
}

/// Runs a frame, and gives the room that its instances need. `eyes` are the local viewers. A record is shown only if
/// it has a pose here. The pose of anything else is passed over, so a decoder's whole array will do.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_update(crowd_view: *const CrowdView, elapsed_s: f64, eyes: *const Location, eyes_count: usize, poses: *const ActorState, poses_count: usize, out: *mut Drawing) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_update", |arguments| unsafe {
        let crowd_view = arguments.object("crowd_view", crowd_view)?;
        let eyes = arguments.array("eyes", eyes, eyes_count)?;
        let poses = arguments.array("poses", poses, poses_count)?;
        let out = arguments.output("out", out)?;
        out.write(crowd_view.call(|it| Ok(it.update(elapsed_s, eyes, poses)?))?);
        Ok(())
    })
}

/// Writes the last update's instances, batch after batch, and the batches: for each kind, in the order in which they
/// were first set, the near one and then the far one. Gives how many of each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_write_instances(crowd_view: *const CrowdView, instances: *mut Instance, instances_capacity: usize, batches: *mut InstanceBatch, batches_capacity: usize, out: *mut Drawing) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_write_instances", |arguments| unsafe {
        let crowd_view = arguments.object("crowd_view", crowd_view)?;
        let instances = arguments.output_array("instances", instances, instances_capacity)?;
        let batches = arguments.output_array("batches", batches, batches_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(crowd_view.call(|it| Ok(it.write_instances(instances, batches)?))?);
        Ok(())
    })
}

/// As a crowd's `cast`, against the living records where the last update showed them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_cast(crowd_view: *const CrowdView, shot: *const Shot, hits: *mut CrowdHit, hits_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_cast", |arguments| unsafe {
        let crowd_view = arguments.object("crowd_view", crowd_view)?;
        let shot = arguments.record("shot", shot)?;
        let hits = arguments.output_array("hits", hits, hits_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(crowd_view.call(|it| Ok(it.cast(shot, hits)?))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_abandon(crowd_view: *const CrowdView) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_abandon", |arguments| unsafe {
        let crowd_view = arguments.object("crowd_view", crowd_view)?;
        crowd_view.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_crowd_view_free(crowd_view: *mut CrowdView) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_crowd_view_free", |arguments| unsafe {
        arguments.free("crowd_view", crowd_view)
    })
}

/// Spreads as many places as the array holds evenly over a level disc, for the records of a wave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_place_wave(centre: *const Location, radius_cm: f32, places: *mut Location, places_capacity: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_place_wave", |arguments| unsafe {
        let centre = arguments.record("centre", centre)?;
        let places = arguments.output_array("places", places, places_capacity)?;
        calls::crowd::place_wave(centre, radius_cm, places)?;
        Ok(())
    })
}

/// Makes one that knows no players. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_new(settings: *const c_char, settings_bytes: usize, out: *mut *mut Events) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_new", |arguments| unsafe {
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(Events::new(calls::events::Events::new(settings)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_apply_settings(events: *const Events, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_apply_settings", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        events.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Begins a frame, with where the players are. A bad location is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_update(events: *const Events, elapsed_s: f64, players: *const Location, players_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_update", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        let players = arguments.array("players", players, players_count)?;
        events.call(|it| Ok(it.update(elapsed_s, players)?))?;
        Ok(())
    })
}

/// Gives how to send the multicast of an event on a zombie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_delivery(events: *const Events, kind: EventKind, zombie: *const Location, out: *mut Reliability) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_delivery", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        let zombie = arguments.record("zombie", zombie)?;
        let out = arguments.output("out", out)?;
        out.write(events.call(|it| Ok(it.delivery(kind, zombie)?))?);
        Ok(())
    })
}

/// Gives whether a reliable multicast may go on a channel with this many of its reliable buffer's slots in use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_has_reliable_room(events: *const Events, unacknowledged: u32, capacity: u32, out: *mut bool) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_has_reliable_room", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        let out = arguments.output("out", out)?;
        out.write(events.call(|it| Ok(it.has_reliable_room(unacknowledged, capacity)))?);
        Ok(())
    })
}

/// Gives how many of one zombie's events in a frame are sent, counting from the newest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_max_montages_per_frame(events: *const Events, out: *mut u32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_max_montages_per_frame", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        let out = arguments.output("out", out)?;
        out.write(events.call(|it| Ok(it.max_montages_per_frame()))?);
        Ok(())
    })
}

/// Queues, for one connection, those of `hits` that it should hear of. The host numbers the connections.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_queue_hits(events: *const Events, connection_id: u64, viewers: *const Location, viewers_count: usize, hits: *const Hit, hits_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_queue_hits", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        let viewers = arguments.array("viewers", viewers, viewers_count)?;
        let hits = arguments.array("hits", hits, hits_count)?;
        events.call(|it| Ok(it.queue_hits(connection_id, viewers, hits)?))?;
        Ok(())
    })
}

/// Writes the hits of a connection's next message, which holds at most 64. Call it until a message is empty, each
/// frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_next_hit_message(events: *const Events, channel: *const HitChannel, hit_ids: *mut u64, hit_ids_capacity: usize, out: *mut HitMessage) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_next_hit_message", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        let channel = arguments.record("channel", channel)?;
        let hit_ids = arguments.output_array("hit_ids", hit_ids, hit_ids_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(events.call(|it| Ok(it.next_hit_message(channel, hit_ids)))?);
        Ok(())
    })
}

/// Forgets a connection that has closed, with its hits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_remove_connection(events: *const Events, connection_id: u64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_remove_connection", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        events.call(|it| Ok(it.remove_connection(connection_id)))?;
        Ok(())
    })
}

/// Gives the counters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_stats(events: *const Events, out: *mut EventStats) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_stats", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        let out = arguments.output("out", out)?;
        out.write(events.call(|it| Ok(it.stats()))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_abandon(events: *const Events) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_abandon", |arguments| unsafe {
        let events = arguments.object("events", events)?;
        events.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_events_free(events: *mut Events) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_events_free", |arguments| unsafe {
        arguments.free("events", events)
    })
}

/// Picks one of `variants` hit reactions, from 0. Every platform and every version picks the same for a seed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_hit_variant(seed: u32, variants: u32, out: *mut u32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_hit_variant", |arguments| unsafe {
        let out = arguments.output("out", out)?;
        out.write(calls::events::hit_variant(seed, variants)?);
        Ok(())
    })
}

/// Gives whether a client plays a montage that the server may have started a while ago, and from where.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_montage_start(event: *const MontageEvent, out: *mut MontageStart) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_montage_start", |arguments| unsafe {
        let event = arguments.record("event", event)?;
        let out = arguments.output("out", out)?;
        out.write(calls::events::montage_start(event)?);
        Ok(())
    })
}

/// Gives where a montage is `elapsed_s` later, if it keeps its course through its sections, or that it is over.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_montage_advance(sections: *const MontageSection, sections_count: usize, playhead: *const Playhead, elapsed_s: f64, out: *mut MontageStart) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_montage_advance", |arguments| unsafe {
        let sections = arguments.array("sections", sections, sections_count)?;
        let playhead = arguments.record("playhead", playhead)?;
        let out = arguments.output("out", out)?;
        out.write(calls::events::montage_advance(sections, playhead, elapsed_s)?);
        Ok(())
    })
}

/// Takes in where a montage is seen now, `elapsed_s` after `watch` was made, and gives the next watch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_watch_montage(sections: *const MontageSection, sections_count: usize, watch: *const MontageWatch, seen: *const Playhead, elapsed_s: f64, out: *mut MontageWatch) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_watch_montage", |arguments| unsafe {
        let sections = arguments.array("sections", sections, sections_count)?;
        let watch = arguments.record("watch", watch)?;
        let seen = arguments.record("seen", seen)?;
        let out = arguments.output("out", out)?;
        out.write(calls::events::watch_montage(sections, watch, seen, elapsed_s)?);
        Ok(())
    })
}

/// Gives the side of a zombie struck by a blow that travels along `blow_yaw_degrees`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_hit_side(facing_yaw_degrees: f64, blow_yaw_degrees: f64, out: *mut HitSide) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_hit_side", |arguments| unsafe {
        let out = arguments.output("out", out)?;
        out.write(calls::events::hit_side(facing_yaw_degrees, blow_yaw_degrees)?);
        Ok(())
    })
}

/// Picks among the reactions that fit a hit best, by its seed, and gives its place. Every platform picks the same.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_pick_hit_reaction(seed: u32, side: HitSide, reactions: *const HitReaction, reactions_count: usize, out: *mut u32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_pick_hit_reaction", |arguments| unsafe {
        let reactions = arguments.array("reactions", reactions, reactions_count)?;
        let out = arguments.output("out", out)?;
        out.write(calls::events::pick_hit_reaction(seed, side, reactions)?);
        Ok(())
    })
}

/// For how many seconds a client is to move a zombie on after the last update of its actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_actor_extrapolation_s(out: *mut f32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_actor_extrapolation_s", |arguments| unsafe {
        let out = arguments.output("out", out)?;
        out.write(calls::graph::actor_extrapolation_s());
        Ok(())
    })
}

/// Makes an empty graph. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_new(registry: *const Registry, settings: *const c_char, settings_bytes: usize, out: *mut *mut Graph) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_new", |arguments| unsafe {
        let registry = arguments.object("registry", registry)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(Graph::new(calls::graph::Graph::new(registry, settings)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_apply_settings(graph: *const Graph, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_apply_settings", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        graph.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Sets the defaults of a class's actors, present and future.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_class(graph: *const Graph, class_id: u32, tuning: *const Tuning) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_class", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let tuning = arguments.record("tuning", tuning)?;
        graph.call(|it| Ok(it.set_class(class_id, tuning)?))?;
        Ok(())
    })
}

/// Adds an actor, under a live handle of the registry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_add_actor(graph: *const Graph, state: *const ActorState, placement: *const Placement) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_add_actor", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let state = arguments.record("state", state)?;
        let placement = arguments.record("placement", placement)?;
        graph.call(|it| Ok(it.add_actor(state, placement)?))?;
        Ok(())
    })
}

/// Removes an actor. The connections that have it get a leave.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_remove_actor(graph: *const Graph, actor: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_remove_actor", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.remove_actor(actor)?))?;
        Ok(())
    })
}

/// Changes an actor's route, owner, parent, group, class or level.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_placement(graph: *const Graph, actor: Handle, placement: *const Placement) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_placement", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let placement = arguments.record("placement", placement)?;
        graph.call(|it| Ok(it.set_placement(actor, placement)?))?;
        Ok(())
    })
}

/// Replaces an actor's own tier of settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_tuning(graph: *const Graph, actor: Handle, tuning: *const Tuning) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_tuning", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let tuning = arguments.record("tuning", tuning)?;
        graph.call(|it| Ok(it.set_tuning(actor, tuning)?))?;
        Ok(())
    })
}

/// Puts an actor to sleep, or wakes it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_dormancy(graph: *const Graph, actor: Handle, dormancy: Dormancy) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_dormancy", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.set_dormancy(actor, dormancy)?))?;
        Ok(())
    })
}

/// Forces, flushes, tears off, pauses or resumes an actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_signal(graph: *const Graph, actor: Handle, signal: Signal) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_signal", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.signal(actor, signal)?))?;
        Ok(())
    })
}

/// Takes the new states of actors. A bad entry is skipped, and the rest apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_move_actors(graph: *const Graph, states: *const ActorState, states_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_move_actors", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let states = arguments.array("states", states, states_count)?;
        graph.call(|it| Ok(it.move_actors(states)?))?;
        Ok(())
    })
}

/// Takes new send rates, such as the manager's. A bad entry is skipped, and the rest apply.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_rates(graph: *const Graph, rates: *const RateChange, rates_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_rates", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let rates = arguments.array("rates", rates, rates_count)?;
        graph.call(|it| Ok(it.set_rates(rates)?))?;
        Ok(())
    })
}

/// Adds a connection, under a live handle of the registry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_add_connection(graph: *const Graph, connection: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_add_connection", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.add_connection(connection)?))?;
        Ok(())
    })
}

/// Removes a connection, without leaves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_remove_connection(graph: *const Graph, connection: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_remove_connection", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.remove_connection(connection)?))?;
        Ok(())
    })
}

/// Sets what is known of a connection's link, and its own budget.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_link(graph: *const Graph, connection: Handle, link: *const Link) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_link", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let link = arguments.record("link", link)?;
        graph.call(|it| Ok(it.set_link(connection, link)?))?;
        Ok(())
    })
}

/// Replaces the groups that a connection is in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_groups(graph: *const Graph, connection: Handle, groups: *const u32, groups_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_groups", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let groups = arguments.array("groups", groups, groups_count)?;
        graph.call(|it| Ok(it.set_groups(connection, groups)?))?;
        Ok(())
    })
}

/// Replaces the levels that a connection's client has loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_levels(graph: *const Graph, connection: Handle, levels: *const u32, levels_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_levels", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let levels = arguments.array("levels", levels, levels_count)?;
        graph.call(|it| Ok(it.set_levels(connection, levels)?))?;
        Ok(())
    })
}

/// Replaces the actors that a connection is sent first: its controllers, pawns and view targets.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_focus(graph: *const Graph, connection: Handle, actors: *const Handle, actors_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_focus", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let actors = arguments.array("actors", actors, actors_count)?;
        graph.call(|it| Ok(it.set_focus(connection, actors)?))?;
        Ok(())
    })
}

/// Replaces one connection's tier of an actor's settings.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_connection_tuning(graph: *const Graph, connection: Handle, actor: Handle, tuning: *const Tuning) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_connection_tuning", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let tuning = arguments.record("tuning", tuning)?;
        graph.call(|it| Ok(it.set_connection_tuning(connection, actor, tuning)?))?;
        Ok(())
    })
}

/// Hides an actor from one connection, shows it, or makes it dormant there.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_relation(graph: *const Graph, connection: Handle, actor: Handle, relation: Relation) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_relation", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.set_relation(connection, actor, relation)?))?;
        Ok(())
    })
}

/// Gives whether a connection's client has an actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_holds(graph: *const Graph, connection: Handle, actor: Handle, out: *mut bool) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_holds", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.holds(connection, actor)?))?);
        Ok(())
    })
}

/// Gives whether a connection is to have an actor, as seen from its last viewers, even if it has not been sent it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_is_relevant(graph: *const Graph, connection: Handle, actor: Handle, out: *mut bool) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_is_relevant", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.is_relevant(connection, actor)?))?);
        Ok(())
    })
}

/// Gives whether a connection is to miss a multicast on an actor that it does not hold, which would otherwise make
/// the actor enter at once. A zombie waits for its turn unless the call is reliable, or the groans of a horde
/// would spawn all of it in one frame. For `is_reliable`, 0 is no.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_waits_to_enter(graph: *const Graph, connection: Handle, actor: Handle, is_reliable: u32, out: *mut bool) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_waits_to_enter", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.waits_to_enter(connection, actor, is_reliable)?))?);
        Ok(())
    })
}

/// Starts a frame, after its changes and moves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_begin_frame(graph: *const Graph, elapsed_s: f64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_begin_frame", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.begin_frame(elapsed_s)?))?;
        Ok(())
    })
}

/// Writes a connection's sends, in order, and its leaves, and gives how many. What does not fit stays pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_gather(graph: *const Graph, connection: Handle, viewers: *const Viewer, viewers_count: usize, sends: *mut DueActor, sends_capacity: usize, leaves: *mut Leave, leaves_capacity: usize, out: *mut Gathered) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_gather", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let viewers = arguments.array("viewers", viewers, viewers_count)?;
        let sends = arguments.output_array("sends", sends, sends_capacity)?;
        let leaves = arguments.output_array("leaves", leaves, leaves_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.gather(connection, viewers, sends, leaves)?))?);
        Ok(())
    })
}

/// Says what became of the sends just gathered, in their order. Those left out were dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_report(graph: *const Graph, connection: Handle, outcomes: *const Outcome, outcomes_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_report", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let outcomes = arguments.array("outcomes", outcomes, outcomes_count)?;
        graph.call(|it| Ok(it.report(connection, outcomes)?))?;
        Ok(())
    })
}

/// Asks why an actor is or is not sent in a connection's next gather. It replaces any earlier question.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_ask_why(graph: *const Graph, connection: Handle, actor: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_ask_why", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.ask_why(connection, actor)?))?;
        Ok(())
    })
}

/// Writes the answer in plain words, once, as UTF-8 that is cut to fit; 1,024 bytes hold any. Call it after a
/// frame's reports. Until that connection has been gathered, the reason is `UNANSWERED`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_take_answer(graph: *const Graph, text: *mut u8, text_capacity: usize, out: *mut Answer) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_take_answer", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let text = arguments.output_array("text", text, text_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.take_answer(text)))?);
        Ok(())
    })
}

/// Ends every running recording. What is left of each can still be read.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_stop_recordings(graph: *const Graph) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_stop_recordings", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.stop_recordings()))?;
        Ok(())
    })
}

/// Gives what is being recorded, and whether the recent past should be written now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_recording_status(graph: *const Graph, out: *mut RecordingStatus) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_recording_status", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.recording_status()))?);
        Ok(())
    })
}

/// Writes actors and connections that a recording wants a name for, each once, and gives how many. There are none
/// while nothing records. Name them before `begin_frame`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_take_unnamed(graph: *const Graph, handles: *mut Handle, handles_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_take_unnamed", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let handles = arguments.output_array("handles", handles, handles_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.take_unnamed(handles)))?);
        Ok(())
    })
}

/// Names an actor or a connection in recordings. The name is dropped while nothing records.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_name(graph: *const Graph, handle: Handle, name: *const c_char, name_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_name", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let name = arguments.text("name", name, name_bytes)?;
        graph.call(|it| Ok(it.set_name(handle, name)?))?;
        Ok(())
    })
}

/// Says whether a connection's client can take the movement stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_set_streaming(graph: *const Graph, connection: Handle, mode: Streaming) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_set_streaming", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.call(|it| Ok(it.set_streaming(connection, mode)?))?;
        Ok(())
    })
}

/// Gives how many bytes of a connection's link the sends of this frame's gather are to leave free for the stream, if
/// the host wraps each message in `header_bytes`. It is 0 for an idle stream, and for a link of unknown speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_stream_reserve_bytes(graph: *const Graph, connection: Handle, header_bytes: u32, out: *mut u32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_stream_reserve_bytes", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.stream_reserve_bytes(connection, header_bytes)?))?);
        Ok(())
    })
}

/// Gives this frame's moment on the stream, to send with each streamed zombie's spawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_stream_time(graph: *const Graph, out: *mut StreamTime) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_stream_time", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.stream_time()))?);
        Ok(())
    })
}

/// Writes a connection's stream messages after its report: their bytes one after another, and the length of each.
/// Send each apart, unreliably. What does not fit the budget or the arrays stays due.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_write_stream(graph: *const Graph, connection: Handle, bytes: *mut u8, bytes_capacity: usize, lengths: *mut u32, lengths_capacity: usize, out: *mut Streamed) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_write_stream", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let bytes = arguments.output_array("bytes", bytes, bytes_capacity)?;
        let lengths = arguments.output_array("lengths", lengths, lengths_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.write_stream(connection, bytes, lengths)?))?);
        Ok(())
    })
}

/// Takes what a client's decoder sent back. Any bytes are safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_acknowledge(graph: *const Graph, connection: Handle, bytes: *const u8, bytes_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_acknowledge", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let bytes = arguments.array("bytes", bytes, bytes_count)?;
        graph.call(|it| Ok(it.acknowledge(connection, bytes)?))?;
        Ok(())
    })
}

/// Gives the counters.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_stats(graph: *const Graph, out: *mut GraphStats) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_stats", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let out = arguments.output("out", out)?;
        out.write(graph.call(|it| Ok(it.stats()))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_abandon(graph: *const Graph) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_abandon", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        graph.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_graph_free(graph: *mut Graph) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_graph_free", |arguments| unsafe {
        arguments.free("graph", graph)
    })
}

/// Sends the messages of every object to `sink`. Once this returns, the old callback is not running and never will.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_set_log(sink: *const LogSink) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_set_log", |arguments| unsafe {
        let sink = arguments.record("sink", sink)?;
        calls::library::set_log(sink);
        Ok(())
    })
}

/// Sends the profiler scopes of every object to `sink`, or ends them if its callbacks are null. It is cheap enough to
/// call in each frame. Once this returns, every scope of the old sink is closed, and that gets no more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_set_span_sink(sink: *const SpanSink) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_set_span_sink", |arguments| unsafe {
        let sink = arguments.record("sink", sink)?;
        calls::library::set_span_sink(sink);
        Ok(())
    })
}

/// Checks a TOML text of settings without applying it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_check_settings(settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_check_settings", |arguments| unsafe {
        let settings = arguments.text("settings", settings, settings_bytes)?;
        calls::library::check_settings(settings)?;
        Ok(())
    })
}

/// Gives the field of view to use for a client that claims this one: from 4 to 170 degrees.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_limit_fov(claimed_degrees: f32, out: *mut f32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_limit_fov", |arguments| unsafe {
        let out = arguments.output("out", out)?;
        out.write(calls::library::limit_fov(claimed_degrees)?);
        Ok(())
    })
}

/// Makes a manager without zombies. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_new(registry: *const Registry, settings: *const c_char, settings_bytes: usize, net_mode: NetMode, out: *mut *mut Manager) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_new", |arguments| unsafe {
        let registry = arguments.object("registry", registry)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(Manager::new(calls::manager::Manager::new(registry, settings, net_mode)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all. Every zombie follows them from the next update.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_apply_settings(manager: *const Manager, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_apply_settings", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        manager.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Changes the net mode, as when a standalone game starts to listen. Setting the present one costs nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_set_net_mode(manager: *const Manager, net_mode: NetMode) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_set_net_mode", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        manager.call(|it| Ok(it.set_net_mode(net_mode)?))?;
        Ok(())
    })
}

/// Adds a zombie. It has a LOD at once, from the last update's observers, and a rank when the lap ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_add_zombie(manager: *const Manager, state: *const ActorState, profile: *const ZombieProfile) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_add_zombie", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let state = arguments.record("state", state)?;
        let profile = arguments.record("profile", profile)?;
        manager.call(|it| Ok(it.add_zombie(state, profile)?))?;
        Ok(())
    })
}

/// Removes a zombie that died or went back to its pool. The same handle may be added again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_remove_zombie(manager: *const Manager, zombie: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_remove_zombie", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        manager.call(|it| Ok(it.remove_zombie(zombie)?))?;
        Ok(())
    })
}

/// Changes what kind of zombie it is, or pins its grade. The grade follows at once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_set_profile(manager: *const Manager, zombie: Handle, profile: *const ZombieProfile) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_set_profile", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let profile = arguments.record("profile", profile)?;
        manager.call(|it| Ok(it.set_profile(zombie, profile)?))?;
        Ok(())
    })
}

/// Says from how far away a client can have a zombie, so that it moves in every frame while such a client looks.
/// It may be infinite. With 0, as for a new zombie, it is `graph.cull_distance_cm`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_set_cull_distance(manager: *const Manager, zombie: Handle, cull_distance_cm: f32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_set_cull_distance", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        manager.call(|it| Ok(it.set_cull_distance(zombie, cull_distance_cm)?))?;
        Ok(())
    })
}

/// Gives the status of a corpse, which is not in the manager. It has had `savings` so far, and has neither moved nor
/// changed for `still_s`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_corpse_status(manager: *const Manager, savings: Savings, still_s: f64, out: *mut CorpseStatus) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_corpse_status", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.corpse_status(savings, still_s)?))?);
        Ok(())
    })
}

/// Takes the positions and flags of its zombies, and passes over every other actor.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_move_actors(manager: *const Manager, states: *const ActorState, states_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_move_actors", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let states = arguments.array("states", states, states_count)?;
        manager.call(|it| Ok(it.move_actors(states)?))?;
        Ok(())
    })
}

/// Takes the legs that have changed, after the frame's moves, and passes over every other actor. A zombie moves
/// every frame while one longer tick could carry it past the end of its leg, or into a local camera's view.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_set_legs(manager: *const Manager, legs: *const Leg, legs_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_set_legs", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let legs = arguments.array("legs", legs, legs_count)?;
        manager.call(|it| Ok(it.set_legs(legs)?))?;
        Ok(())
    })
}

/// Runs a frame, after its moves. `elapsed_s` is the real time since the last one. A bad observer is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_update(manager: *const Manager, elapsed_s: f64, observers: *const Observer, observers_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_update", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let observers = arguments.array("observers", observers, observers_count)?;
        manager.call(|it| Ok(it.update(elapsed_s, observers)?))?;
        Ok(())
    })
}

/// Writes the status of each zombie that changed since its last report, and gives how many. Those that do not fit
/// stay pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_take_changes(manager: *const Manager, changes: *mut ZombieStatus, changes_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_take_changes", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let changes = arguments.output_array("changes", changes, changes_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.take_changes(changes)))?);
        Ok(())
    })
}

/// Writes each changed send rate, for the graph, and gives how many. Those that do not fit stay pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_take_rates(manager: *const Manager, rates: *mut RateChange, rates_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_take_rates", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let rates = arguments.output_array("rates", rates, rates_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.take_rates(rates)))?);
        Ok(())
    })
}

/// Gives one zombie's status now. Reading it takes nothing from the pending changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_status(manager: *const Manager, zombie: Handle, out: *mut ZombieStatus) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_status", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.status(zombie)?))?);
        Ok(())
    })
}

/// Runs a frame of animation, after `update`, whose cameras are the lines of aim. `elapsed_s` is the game's time
/// since the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_update_animation(manager: *const Manager, elapsed_s: f64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_update_animation", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        manager.call(|it| Ok(it.update_animation(elapsed_s)?))?;
        Ok(())
    })
}

/// Says whether a zombie is in combat; 0 is no. An attack counts as combat without this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_set_in_combat(manager: *const Manager, zombie: Handle, is_in_combat: u32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_set_in_combat", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        manager.call(|it| Ok(it.set_in_combat(zombie, is_in_combat)?))?;
        Ok(())
    })
}

/// Says whether a zombie is playing a montage that has notifies; 0 is no.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_set_has_notifies(manager: *const Manager, zombie: Handle, has_notifies: u32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_set_has_notifies", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        manager.call(|it| Ok(it.set_has_notifies(zombie, has_notifies)?))?;
        Ok(())
    })
}

/// Gives the animation of a zombie that left the manager `inactive_s` ago, with the significance that it had last.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_inactive_animation(manager: *const Manager, significance: f32, inactive_s: f64, out: *mut InactiveAnimation) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_inactive_animation", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.inactive_animation(significance, inactive_s)?))?);
        Ok(())
    })
}

/// Refreshes a zombie's pose for at least `grace_s` from now. The time runs down in or out of combat.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_request_pose(manager: *const Manager, zombie: Handle, grace_s: f64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_request_pose", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        manager.call(|it| Ok(it.request_pose(zombie, grace_s)?))?;
        Ok(())
    })
}

/// Writes the zombies along a shot whose bones are stale, for the host to refresh before it traces, and gives how
/// many. Each gets a grace period, so a second call finds those that did not fit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_find_stale_poses(manager: *const Manager, shot: *const Shot, zombies: *mut Handle, zombies_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_find_stale_poses", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let shot = arguments.record("shot", shot)?;
        let zombies = arguments.output_array("zombies", zombies, zombies_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.find_stale_poses(shot, zombies)?))?);
        Ok(())
    })
}

/// Writes the animation of each zombie that is new or has changed since its last report, and gives how many. Those
/// that do not fit stay pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_take_animations(manager: *const Manager, animations: *mut Animation, animations_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_take_animations", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let animations = arguments.output_array("animations", animations, animations_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.take_animations(animations)))?);
        Ok(())
    })
}

/// Gives one zombie's animation now. Reading it takes nothing from the pending changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_animation(manager: *const Manager, zombie: Handle, out: *mut Animation) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_animation", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.animation(zombie)?))?);
        Ok(())
    })
}

/// Starts choosing a zombie's target or, with 0, stops. It gets its first in the next update, and loses it on
/// stopping.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_set_wave_targeting(manager: *const Manager, zombie: Handle, is_on: u32) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_set_wave_targeting", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        manager.call(|it| Ok(it.set_wave_targeting(zombie, is_on)?))?;
        Ok(())
    })
}

/// Chooses among the living players and followers for the zombies whose turn has come. `elapsed_s` is the game's
/// time since the last call. A bad target is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_update_targets(manager: *const Manager, elapsed_s: f64, targets: *const Target, targets_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_update_targets", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let targets = arguments.array("targets", targets, targets_count)?;
        manager.call(|it| Ok(it.update_targets(elapsed_s, targets)?))?;
        Ok(())
    })
}

/// Writes each target that changed since its last report, and gives how many. Those that do not fit stay pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_take_targets(manager: *const Manager, changes: *mut TargetChange, changes_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_take_targets", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let changes = arguments.output_array("changes", changes, changes_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.take_targets(changes)))?);
        Ok(())
    })
}

/// Gives one zombie's target now, or null. Reading it takes nothing from the pending changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_target(manager: *const Manager, zombie: Handle, out: *mut Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_target", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.target(zombie)?))?);
        Ok(())
    })
}

/// Gives the counters. This visits every zombie.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_stats(manager: *const Manager, out: *mut ManagerStats) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_stats", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let out = arguments.output("out", out)?;
        out.write(manager.call(|it| Ok(it.stats()))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_abandon(manager: *const Manager) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_abandon", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        manager.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_manager_free(manager: *mut Manager) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_manager_free", |arguments| unsafe {
        arguments.free("manager", manager)
    })
}

/// Makes one without zombies, waves or sites. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_new(manager: *const Manager, settings: *const c_char, settings_bytes: usize, out: *mut *mut Navigation) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_new", |arguments| unsafe {
        let manager = arguments.object("manager", manager)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(Navigation::new(calls::navigation::Navigation::new(manager, settings)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all. An invoker that is on keeps its radii.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_apply_settings(navigation: *const Navigation, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_apply_settings", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        navigation.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Runs a frame, after the manager's moves. `elapsed_s` is the game's time since the last one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_update(navigation: *const Navigation, elapsed_s: f64, players: *const Location, players_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_update", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        let players = arguments.array("players", players, players_count)?;
        navigation.call(|it| Ok(it.update(elapsed_s, players)?))?;
        Ok(())
    })
}

/// Writes the orders, oldest first, and gives how many. Those that do not fit stay pending. Any call that changes
/// something can make orders.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_take_orders(navigation: *const Navigation, orders: *mut NavigationOrder, orders_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_take_orders", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        let orders = arguments.output_array("orders", orders, orders_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(navigation.call(|it| Ok(it.take_orders(orders)))?);
        Ok(())
    })
}

/// Begins a wave, numbered by the host from 1, and orders an invoker at each waypoint. None goes before `zombies`
/// have joined the wave; with 0, those that have joined so far are taken to be all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_begin_wave(navigation: *const Navigation, wave_id: u64, zombies: u32, waypoints: *const Location, waypoints_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_begin_wave", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        let waypoints = arguments.array("waypoints", waypoints, waypoints_count)?;
        navigation.call(|it| Ok(it.begin_wave(wave_id, zombies, waypoints)?))?;
        Ok(())
    })
}

/// Ends a wave, and orders its waypoints' invokers removed. Its living zombies keep theirs.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_end_wave(navigation: *const Navigation, wave_id: u64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_end_wave", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        navigation.call(|it| Ok(it.end_wave(wave_id)))?;
        Ok(())
    })
}

/// Adds a zombie of the manager to a wave, or to none with a `wave_id` of 0. Adding it again changes its wave. It
/// goes by itself once it has left the manager.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_add_zombie(navigation: *const Navigation, zombie: Handle, wave_id: u64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_add_zombie", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        navigation.call(|it| Ok(it.add_zombie(zombie, wave_id)?))?;
        Ok(())
    })
}

/// Removes a zombie, and orders its invoker off. One that is not here is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_remove_zombie(navigation: *const Navigation, zombie: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_remove_zombie", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        navigation.call(|it| Ok(it.remove_zombie(zombie)))?;
        Ok(())
    })
}

/// Takes what came of a move request, or of its retry. The first on the ground switches the zombie's invoker on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_report_move(navigation: *const Navigation, zombie: Handle, outcome: MoveOutcome) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_report_move", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        navigation.call(|it| Ok(it.report_move(zombie, outcome)?))?;
        Ok(())
    })
}

/// Adds a building or a spawner, or changes it. Its invoker follows at its next check.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_set_site(navigation: *const Navigation, site: *const Site) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_set_site", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        let site = arguments.record("site", site)?;
        navigation.call(|it| Ok(it.set_site(site)?))?;
        Ok(())
    })
}

/// Removes a site, and orders its invoker off.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_remove_site(navigation: *const Navigation, site_id: u64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_remove_site", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        navigation.call(|it| Ok(it.remove_site(site_id)))?;
        Ok(())
    })
}

/// Gives the counters. This visits every zombie and site.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_stats(navigation: *const Navigation, out: *mut NavigationStats) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_stats", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        let out = arguments.output("out", out)?;
        out.write(navigation.call(|it| Ok(it.stats()))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_abandon(navigation: *const Navigation) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_abandon", |arguments| unsafe {
        let navigation = arguments.object("navigation", navigation)?;
        navigation.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_navigation_free(navigation: *mut Navigation) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_navigation_free", |arguments| unsafe {
        arguments.free("navigation", navigation)
    })
}

/// Starts to record a graph from its next frame, or takes its recent past.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_recording_new(graph: *const Graph, kind: RecordingKind, out: *mut *mut Recording) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_recording_new", |arguments| unsafe {
        let graph = arguments.object("graph", graph)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(Recording::new(calls::recording::Recording::new(graph, kind)?)));
        Ok(())
    })
}

/// Writes the next bytes of the file. Fewer than fit means that there are no more for now. This does the slow part
/// of recording and never holds up the graph, so call it from the thread that writes the file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_recording_read(recording: *const Recording, bytes: *mut u8, bytes_capacity: usize, out: *mut RecordingRead) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_recording_read", |arguments| unsafe {
        let recording = arguments.object("recording", recording)?;
        let bytes = arguments.output_array("bytes", bytes, bytes_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(recording.call(|it| Ok(it.read(bytes)))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_recording_abandon(recording: *const Recording) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_recording_abandon", |arguments| unsafe {
        let recording = arguments.object("recording", recording)?;
        recording.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_recording_free(recording: *mut Recording) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_recording_free", |arguments| unsafe {
        arguments.free("recording", recording)
    })
}

/// Makes a registry. Objects made from it refuse the handles of any other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_registry_new(out: *mut *mut Registry) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_registry_new", |arguments| unsafe {
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(Registry::new(calls::registry::Registry::new())));
        Ok(())
    })
}

/// Issues a handle, for an actor or a connection, that differs from every earlier one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_registry_issue(registry: *const Registry, out: *mut Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_registry_issue", |arguments| unsafe {
        let registry = arguments.object("registry", registry)?;
        let out = arguments.output("out", out)?;
        out.write(registry.call(|it| Ok(it.issue()?))?);
        Ok(())
    })
}

/// Frees a handle's index for reuse. Remove the handle from the objects that hold it first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_registry_release(registry: *const Registry, handle: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_registry_release", |arguments| unsafe {
        let registry = arguments.object("registry", registry)?;
        registry.call(|it| Ok(it.release(handle)?))?;
        Ok(())
    })
}

/// Gives whether this registry issued `handle` and has not released it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_registry_is_live(registry: *const Registry, handle: Handle, out: *mut bool) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_registry_is_live", |arguments| unsafe {
        let registry = arguments.object("registry", registry)?;
        let out = arguments.output("out", out)?;
        out.write(registry.call(|it| Ok(it.is_live(handle)))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_registry_abandon(registry: *const Registry) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_registry_abandon", |arguments| unsafe {
        let registry = arguments.object("registry", registry)?;
        registry.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_registry_free(registry: *mut Registry) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_registry_free", |arguments| unsafe {
        arguments.free("registry", registry)
    })
}

/// Makes a decoder that has heard nothing. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_new(settings: *const c_char, settings_bytes: usize, out: *mut *mut StreamDecoder) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_new", |arguments| unsafe {
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(StreamDecoder::new(calls::stream::StreamDecoder::new(settings)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_apply_settings(stream_decoder: *const StreamDecoder, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_apply_settings", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        stream_decoder.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Starts showing an actor that has spawned, under the server's handle for it. `entered_at` is the graph's stream
/// time when the spawn was sent; older news is never shown. A handle that this client has never had can go without.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_watch(stream_decoder: *const StreamDecoder, actor: Handle, entered_at: StreamTime) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_watch", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        stream_decoder.call(|it| Ok(it.watch(actor, entered_at)?))?;
        Ok(())
    })
}

/// Stops showing an actor that has left. Its record, if it has one, is still shown.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_forget(stream_decoder: *const StreamDecoder, actor: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_forget", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        stream_decoder.call(|it| Ok(it.forget(actor)))?;
        Ok(())
    })
}

/// Takes one message, whole or not at all, at `now_s` on the client's own clock. Any bytes are safe.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_receive(stream_decoder: *const StreamDecoder, message: *const u8, message_count: usize, now_s: f64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_receive", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        let message = arguments.array("message", message, message_count)?;
        stream_decoder.call(|it| Ok(it.receive(message, now_s)?))?;
        Ok(())
    })
}

/// Writes the records that have entered or left since the last call, oldest first, and gives how many. Those that do
/// not fit stay pending.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_take_notices(stream_decoder: *const StreamDecoder, notices: *mut Notice, notices_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_take_notices", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        let notices = arguments.output_array("notices", notices, notices_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(stream_decoder.call(|it| Ok(it.take_notices(notices)))?);
        Ok(())
    })
}

/// Gives a length of array that is enough for `show`, until the next message or watch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_most_shown(stream_decoder: *const StreamDecoder, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_most_shown", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        let out = arguments.output("out", out)?;
        out.write(stream_decoder.call(|it| Ok(it.most_shown()))?);
        Ok(())
    })
}

/// Writes what to send back, unreliably, and gives its length, which is 0 if there is no news. Call it once a frame,
/// with room for the longest acknowledgement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_acknowledge(stream_decoder: *const StreamDecoder, bytes: *mut u8, bytes_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_acknowledge", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        let bytes = arguments.output_array("bytes", bytes, bytes_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(stream_decoder.call(|it| Ok(it.acknowledge(bytes)?))?);
        Ok(())
    })
}

/// Gives the moment to show at `now_s` on the client's clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_render_time_s(stream_decoder: *const StreamDecoder, now_s: f64, out: *mut f64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_render_time_s", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        let out = arguments.output("out", out)?;
        out.write(stream_decoder.call(|it| Ok(it.render_time_s(now_s)?))?);
        Ok(())
    })
}

/// Writes where to show each record, and each watched zombie that there is news of, and gives how many. `TELEPORTED`
/// marks a zombie's first state, and its first after a teleport. The array must have room for them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_show(stream_decoder: *const StreamDecoder, render_time_s: f64, states: *mut ActorState, states_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_show", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        let states = arguments.output_array("states", states, states_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(stream_decoder.call(|it| Ok(it.show(render_time_s, states)?))?);
        Ok(())
    })
}

/// As `show`, but with no corrections blended in, and changing nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_extrapolate(stream_decoder: *const StreamDecoder, render_time_s: f64, states: *mut ActorState, states_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_extrapolate", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        let states = arguments.output_array("states", states, states_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(stream_decoder.call(|it| Ok(it.extrapolate(render_time_s, states)?))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_abandon(stream_decoder: *const StreamDecoder) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_abandon", |arguments| unsafe {
        let stream_decoder = arguments.object("stream_decoder", stream_decoder)?;
        stream_decoder.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_decoder_free(stream_decoder: *mut StreamDecoder) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_decoder_free", |arguments| unsafe {
        arguments.free("stream_decoder", stream_decoder)
    })
}

/// Gives the lengths of the arrays to pass to a graph's `write_stream`, so that the engine neither drops nor delays a
/// message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_room(link: *const StreamLink, out: *mut StreamRoom) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_room", |arguments| unsafe {
        let link = arguments.record("link", link)?;
        let out = arguments.output("out", out)?;
        out.write(calls::transport::stream_room(link)?);
        Ok(())
    })
}

/// Gives the fixed values by which a host runs the stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_stream_rules(out: *mut StreamRules) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_stream_rules", |arguments| unsafe {
        let out = arguments.output("out", out)?;
        out.write(calls::transport::stream_rules());
        Ok(())
    })
}

/// Sets `due` to 1 for each zombie whose move from where it is `placed` to where a decoder has `posed` it could be
/// seen, and to 0 for those that can wait. The three arrays have one length.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_find_visible_moves(viewers: *const Viewer, viewers_count: usize, posed: *const ActorState, posed_count: usize, placed: *const ActorState, placed_count: usize, due: *mut u8, due_capacity: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_find_visible_moves", |arguments| unsafe {
        let viewers = arguments.array("viewers", viewers, viewers_count)?;
        let posed = arguments.array("posed", posed, posed_count)?;
        let placed = arguments.array("placed", placed, placed_count)?;
        let due = arguments.output_array("due", due, due_capacity)?;
        calls::transport::find_visible_moves(viewers, posed, placed, due)?;
        Ok(())
    })
}

/// Makes a governor. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_uro_governor_new(settings: *const c_char, settings_bytes: usize, out: *mut *mut UroGovernor) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_uro_governor_new", |arguments| unsafe {
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(UroGovernor::new(calls::uro::UroGovernor::new(settings)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_uro_governor_apply_settings(uro_governor: *const UroGovernor, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_uro_governor_apply_settings", |arguments| unsafe {
        let uro_governor = arguments.object("uro_governor", uro_governor)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        uro_governor.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Notes a frame that took `elapsed_s` of real time, and gives whether every mesh is due for a review.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_uro_governor_update(uro_governor: *const UroGovernor, elapsed_s: f64, out: *mut bool) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_uro_governor_update", |arguments| unsafe {
        let uro_governor = arguments.object("uro_governor", uro_governor)?;
        let out = arguments.output("out", out)?;
        out.write(uro_governor.call(|it| Ok(it.update(elapsed_s)?))?);
        Ok(())
    })
}

/// Decides for one mesh. Call it in each review, and when the mesh's state changes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_uro_governor_decide(uro_governor: *const UroGovernor, mesh: MeshState, out: *mut UroOrder) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_uro_governor_decide", |arguments| unsafe {
        let uro_governor = arguments.object("uro_governor", uro_governor)?;
        let out = arguments.output("out", out)?;
        out.write(uro_governor.call(|it| Ok(it.decide(mesh)?))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_uro_governor_abandon(uro_governor: *const UroGovernor) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_uro_governor_abandon", |arguments| unsafe {
        let uro_governor = arguments.object("uro_governor", uro_governor)?;
        uro_governor.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_uro_governor_free(uro_governor: *mut UroGovernor) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_uro_governor_free", |arguments| unsafe {
        arguments.free("uro_governor", uro_governor)
    })
}

/// Makes one without ground, targets or walkers. `settings` is TOML, and what it leaves out has its default.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_new(registry: *const Registry, settings: *const c_char, settings_bytes: usize, out: *mut *mut Walk) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_new", |arguments| unsafe {
        let registry = arguments.object("registry", registry)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        let out = arguments.output("out", out)?;
        out.write(Box::into_raw(Walk::new(calls::walk::Walk::new(registry, settings)?)));
        Ok(())
    })
}

/// Replaces all settings, whole or not at all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_apply_settings(walk: *const Walk, settings: *const c_char, settings_bytes: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_apply_settings", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let settings = arguments.text("settings", settings, settings_bytes)?;
        walk.call(|it| Ok(it.apply_settings(settings)?))?;
        Ok(())
    })
}

/// Adds a tile of ground, or replaces the one with this id. Each polygon takes its count of `corners` in turn, from
/// 3 to 32. It is convex from above, in either order, and is joined to all polygons of any tile whose sides it
/// touches. A link works while both of its ends have ground. A bad polygon or link is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_set_tile(walk: *const Walk, tile_id: u64, corners: *const Location, corners_count: usize, corner_counts: *const u32, corner_counts_count: usize, links: *const GroundLink, links_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_set_tile", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let corners = arguments.array("corners", corners, corners_count)?;
        let corner_counts = arguments.array("corner_counts", corner_counts, corner_counts_count)?;
        let links = arguments.array("links", links, links_count)?;
        walk.call(|it| Ok(it.set_tile(tile_id, corners, corner_counts, links)?))?;
        Ok(())
    })
}

/// Removes a tile. Its walkers wait where they are. An unknown one is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_remove_tile(walk: *const Walk, tile_id: u64) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_remove_tile", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        walk.call(|it| Ok(it.remove_tile(tile_id)))?;
        Ok(())
    })
}

/// Removes every tile.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_clear_ground(walk: *const Walk) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_clear_ground", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        walk.call(|it| Ok(it.clear_ground()))?;
        Ok(())
    })
}

/// Chooses which out-of-date tiles the host copies in this frame. Writes their indices in `centres`, and gives how
/// many.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_choose_tiles(walk: *const Walk, centres: *const Location, centres_count: usize, chosen: *mut u32, chosen_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_choose_tiles", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let centres = arguments.array("centres", centres, centres_count)?;
        let chosen = arguments.output_array("chosen", chosen, chosen_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(walk.call(|it| Ok(it.choose_tiles(centres, chosen)))?);
        Ok(())
    })
}

/// Writes all the invokers that the walkers need, most needed first, and gives how many: at most
/// `walk.max_invokers`. They change once a second.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_invokers(walk: *const Walk, invokers: *mut GroundInvoker, invokers_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_invokers", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let invokers = arguments.output_array("invokers", invokers, invokers_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(walk.call(|it| Ok(it.invokers(invokers)))?);
        Ok(())
    })
}

/// Gives the nearest point of the ground, if there is one within `within_cm`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_nearest_ground(walk: *const Walk, location: *const Location, within_cm: f64, out: *mut GroundPoint) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_nearest_ground", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let location = arguments.record("location", location)?;
        let out = arguments.output("out", out)?;
        out.write(walk.call(|it| Ok(it.nearest_ground(location, within_cm)?))?);
        Ok(())
    })
}

/// Adds a walker, on the nearest ground. It keeps the state's heading and game flags, and its velocity up to its top speed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_add(walk: *const Walk, state: *const ActorState, body: *const WalkerBody) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_add", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let state = arguments.record("state", state)?;
        let body = arguments.record("body", body)?;
        walk.call(|it| Ok(it.add(state, body)?))?;
        Ok(())
    })
}

/// Removes a walker, as when it dies or gets an actor. The same handle may be added again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_remove(walk: *const Walk, walker: Handle) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_remove", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        walk.call(|it| Ok(it.remove(walker)?))?;
        Ok(())
    })
}

/// Replaces the targets, of which there may be 1,024. Keep their order from frame to frame. A bad one is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_set_targets(walk: *const Walk, targets: *const Location, targets_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_set_targets", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let targets = arguments.array("targets", targets, targets_count)?;
        walk.call(|it| Ok(it.set_targets(targets)?))?;
        Ok(())
    })
}

/// Replaces the obstacles. A bad one is skipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_set_obstacles(walk: *const Walk, obstacles: *const WalkObstacle, obstacles_count: usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_set_obstacles", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let obstacles = arguments.array("obstacles", obstacles, obstacles_count)?;
        walk.call(|it| Ok(it.set_obstacles(obstacles)?))?;
        Ok(())
    })
}

/// Gives how many walkers there are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_count(walk: *const Walk, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_count", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let out = arguments.output("out", out)?;
        out.write(walk.call(|it| Ok(it.count()))?);
        Ok(())
    })
}

/// Walks for `elapsed_s` of the game's time, writes every walker in handle order, and gives how many. `states` must
/// have room for all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_update(walk: *const Walk, elapsed_s: f64, states: *mut ActorState, states_capacity: usize, out: *mut usize) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_update", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let states = arguments.output_array("states", states, states_capacity)?;
        let out = arguments.output("out", out)?;
        out.write(walk.call(|it| Ok(it.update(elapsed_s, states)?))?);
        Ok(())
    })
}

/// Gives what a walker is doing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_status(walk: *const Walk, walker: Handle, out: *mut WalkStatus) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_status", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let out = arguments.output("out", out)?;
        out.write(walk.call(|it| Ok(it.status(walker)?))?);
        Ok(())
    })
}

/// Gives the counters. This visits every walker.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_stats(walk: *const Walk, out: *mut WalkStats) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_stats", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        let out = arguments.output("out", out)?;
        out.write(walk.call(|it| Ok(it.stats()))?);
        Ok(())
    })
}

/// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
/// A host can rehearse its fallback with this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_abandon(walk: *const Walk) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_abandon", |arguments| unsafe {
        let walk = arguments.object("walk", walk)?;
        walk.abandon();
        Ok(())
    })
}

/// Frees the object, which no other thread may be using. Null is nothing to free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn zopt_walk_free(walk: *mut Walk) -> Status {
    // SAFETY: the host's promise covers every pointer.
    enter("zopt_walk_free", |arguments| unsafe {
        arguments.free("walk", walk)
    })
}
