//! Written by `cargo xtask generate`. Do not edit.

#![allow(unreachable_pub, reason = "cxx declares its own items public")]
#![allow(clippy::too_many_arguments, reason = "the calls decide how many")]

use std::ffi::c_char;
// References are assumed valid, so without this the checks on the pointers made from them could be optimised away.
use std::hint::black_box;
use std::ptr;

use super::c_abi::*;
use super::objects::*;

#[cxx::bridge(namespace = "zopt")]
mod bridge {
    #[namespace = ""]
    unsafe extern "C++" {
        include!("zopt.h");
        type ZoptActorReport = super::ZoptActorReport;
        type ZoptActorState = super::ZoptActorState;
        type ZoptAnimation = super::ZoptAnimation;
        type ZoptAnswer = super::ZoptAnswer;
        type ZoptAnswerItem = super::ZoptAnswerItem;
        type ZoptCacheStats = super::ZoptCacheStats;
        type ZoptCorpseStatus = super::ZoptCorpseStatus;
        type ZoptCrowdHit = super::ZoptCrowdHit;
        type ZoptCrowdKind = super::ZoptCrowdKind;
        type ZoptCrowdRecord = super::ZoptCrowdRecord;
        type ZoptCrowdStats = super::ZoptCrowdStats;
        type ZoptDrawing = super::ZoptDrawing;
        type ZoptDueActor = super::ZoptDueActor;
        type ZoptEventStats = super::ZoptEventStats;
        type ZoptGathered = super::ZoptGathered;
        type ZoptGraphStats = super::ZoptGraphStats;
        type ZoptGroundInvoker = super::ZoptGroundInvoker;
        type ZoptGroundLink = super::ZoptGroundLink;
        type ZoptGroundPoint = super::ZoptGroundPoint;
        type ZoptHit = super::ZoptHit;
        type ZoptHitChannel = super::ZoptHitChannel;
        type ZoptHitMessage = super::ZoptHitMessage;
        type ZoptHitReaction = super::ZoptHitReaction;
        type ZoptInactiveAnimation = super::ZoptInactiveAnimation;
        type ZoptInstance = super::ZoptInstance;
        type ZoptInstanceBatch = super::ZoptInstanceBatch;
        type ZoptLeave = super::ZoptLeave;
        type ZoptLeg = super::ZoptLeg;
        type ZoptLink = super::ZoptLink;
        type ZoptLocation = super::ZoptLocation;
        type ZoptLogSink = super::ZoptLogSink;
        type ZoptManagerStats = super::ZoptManagerStats;
        type ZoptMontageEvent = super::ZoptMontageEvent;
        type ZoptMontageSection = super::ZoptMontageSection;
        type ZoptMontageStart = super::ZoptMontageStart;
        type ZoptMontageWatch = super::ZoptMontageWatch;
        type ZoptNavigationOrder = super::ZoptNavigationOrder;
        type ZoptNavigationStats = super::ZoptNavigationStats;
        type ZoptNotice = super::ZoptNotice;
        type ZoptObserver = super::ZoptObserver;
        type ZoptOutcome = super::ZoptOutcome;
        type ZoptPlacement = super::ZoptPlacement;
        type ZoptPlayhead = super::ZoptPlayhead;
        type ZoptQueryParameter = super::ZoptQueryParameter;
        type ZoptQueryStats = super::ZoptQueryStats;
        type ZoptQuestion = super::ZoptQuestion;
        type ZoptRateChange = super::ZoptRateChange;
        type ZoptRecordingRead = super::ZoptRecordingRead;
        type ZoptRecordingStatus = super::ZoptRecordingStatus;
        type ZoptReply = super::ZoptReply;
        type ZoptShot = super::ZoptShot;
        type ZoptSite = super::ZoptSite;
        type ZoptSpanSink = super::ZoptSpanSink;
        type ZoptStreamLink = super::ZoptStreamLink;
        type ZoptStreamRoom = super::ZoptStreamRoom;
        type ZoptStreamRules = super::ZoptStreamRules;
        type ZoptStreamed = super::ZoptStreamed;
        type ZoptSwap = super::ZoptSwap;
        type ZoptTarget = super::ZoptTarget;
        type ZoptTargetChange = super::ZoptTargetChange;
        type ZoptTuning = super::ZoptTuning;
        type ZoptViewer = super::ZoptViewer;
        type ZoptWalkObstacle = super::ZoptWalkObstacle;
        type ZoptWalkStats = super::ZoptWalkStats;
        type ZoptWalkerBody = super::ZoptWalkerBody;
        type ZoptZombieProfile = super::ZoptZombieProfile;
        type ZoptZombieStatus = super::ZoptZombieStatus;
    }

    extern "Rust" {
        /// Shares the answers to queries among the zombies of one manager.
        type QueryCache;
        /// The records of one server world: their health, who has an actor, and what a shot hits. It holds up to 50,000.
        type Crowd;
        /// Turns the poses of records into instances, for a client, a listen host or a standalone game.
        type CrowdView;
        /// Decides how the attacks and hits of one server world are sent.
        type Events;
        /// Decides which actors each connection is sent, and in what order, for one server net driver.
        type Graph;
        /// Decides each zombie's LOD, rank, send rate, animation and target, for one world on a server or a client.
        type Manager;
        /// Decides which navigation invokers of one server world are on.
        type Navigation;
        /// The text of one trace of a graph, for `zopt` to replay. Freeing it stops the recording.
        type Recording;
        /// Issues the handles of one world.
        type Registry;
        /// Turns one server connection's stream into smooth movement, on a client. Make a new one for each connection and
        /// world, and after a replay jumps.
        type StreamDecoder;
        /// Decides when the decorative meshes of one world use Update Rate Optimization.
        type UroGovernor;
        /// Walks the zombies of one server world that have no actor to the nearest target, over a copy of the navmesh.
        type Walk;

        /// Makes an empty cache. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_query_cache(manager: &Manager, settings: &[c_char], status: &mut u32) -> Box<QueryCache>;

        /// Replaces all settings, whole or not at all.
        #[cxx_name = "apply_settings"]
        fn cxx_query_cache_apply_settings(self: &QueryCache, settings: &[c_char]) -> u32;

        /// Advances the clock by the game's time since the last update, and drops what has aged or lost its zombie. Call
        /// it once a frame, after the manager's moves.
        #[cxx_name = "update"]
        fn cxx_query_cache_update(self: &QueryCache, elapsed_s: f64) -> u32;

        /// Takes the positions of actors that questions target or answers name, and whether they can move. Call it before
        /// `update`. Without it, the cache knows only what questions, answers and the manager show.
        #[cxx_name = "report_actors"]
        fn cxx_query_cache_report_actors(self: &QueryCache, reports: &[ZoptActorReport]) -> u32;

        /// Gives whether the asker reuses an answer, waits for one or runs its query.
        #[cxx_name = "ask"]
        fn cxx_query_cache_ask(self: &QueryCache, question: &ZoptQuestion, parameters: &[ZoptQueryParameter], out: &mut ZoptReply) -> u32;

        /// Chooses the items to pass to `finish`, from the scores of all that a query accepted. Writes their indices, in
        /// order, and gives how many. The same `seed` gives the same random order.
        #[cxx_name = "select_items"]
        fn cxx_query_cache_select_items(self: &QueryCache, selection: u32, scores: &[f32], seed: u64, indices: &mut [u32], out: &mut usize) -> u32;

        /// Ends a running query with the items to hand out in turn, of which the asker takes the first. No items means that
        /// it failed. A ticket that has closed, as when its asker died, is ignored.
        #[cxx_name = "finish"]
        fn cxx_query_cache_finish(self: &QueryCache, ticket: u64, items: &[ZoptAnswerItem]) -> u32;

        /// Gives up a question that runs or waits. One of its waiters runs in its place.
        #[cxx_name = "cancel"]
        fn cxx_query_cache_cancel(self: &QueryCache, ticket: u64) -> u32;

        /// Writes the replies to questions that waited, and gives how many. Those that do not fit stay pending. Call it
        /// after each finish, cancel and update.
        #[cxx_name = "take_replies"]
        fn cxx_query_cache_take_replies(self: &QueryCache, replies: &mut [ZoptReply], out: &mut usize) -> u32;

        /// Takes an actor that is gone, or no longer attackable, out of every answer.
        #[cxx_name = "forget_actor"]
        fn cxx_query_cache_forget_actor(self: &QueryCache, actor: u64) -> u32;

        /// Drops each answer whose holder is or asked within a sphere, or that has an item there, as where a wall was built.
        #[cxx_name = "clear_area"]
        fn cxx_query_cache_clear_area(self: &QueryCache, x_cm: f64, y_cm: f64, z_cm: f64, radius_cm: f64) -> u32;

        /// Writes the counters of as many templates as fit, and gives how many it wrote.
        #[cxx_name = "query_stats"]
        fn cxx_query_cache_query_stats(self: &QueryCache, templates: &mut [ZoptQueryStats], out: &mut usize) -> u32;

        /// Forgets every template's counters.
        #[cxx_name = "reset_query_stats"]
        fn cxx_query_cache_reset_query_stats(self: &QueryCache) -> u32;

        /// Gives what the cache holds. This visits every answer and question.
        #[cxx_name = "stats"]
        fn cxx_query_cache_stats(self: &QueryCache, out: &mut ZoptCacheStats) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_query_cache_abandon(self: &QueryCache) -> u32;

        /// Makes a crowd without records. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_crowd(registry: &Registry, settings: &[c_char], status: &mut u32) -> Box<Crowd>;

        /// Replaces all settings, whole or not at all.
        #[cxx_name = "apply_settings"]
        fn cxx_crowd_apply_settings(self: &Crowd, settings: &[c_char]) -> u32;

        /// Describes a kind, under the number that the graph has as its records' `class_id`.
        #[cxx_name = "set_kind"]
        fn cxx_crowd_set_kind(self: &Crowd, number: u32, kind: &ZoptCrowdKind) -> u32;

        /// Adds a record with no actor, and gives it, with its health and its top speed.
        #[cxx_name = "add"]
        fn cxx_crowd_add(self: &Crowd, state: &ZoptActorState, kind: u32, out: &mut ZoptCrowdRecord) -> u32;

        /// Removes a record, alive or dead. Its actor, if it has one, no longer counts.
        #[cxx_name = "remove"]
        fn cxx_crowd_remove(self: &Crowd, actor: u64) -> u32;

        /// Moves records, those with actors too. A bad entry is skipped, and the rest apply.
        #[cxx_name = "move_actors"]
        fn cxx_crowd_move_actors(self: &Crowd, states: &[ZoptActorState]) -> u32;

        /// Ends a frame, after its moves. Writes the swaps for the host to make, in order, and gives how many. `anchors` are
        /// the players, and anything else near which records need actors. A swap that does not fit is not made.
        #[cxx_name = "update"]
        fn cxx_crowd_update(self: &Crowd, elapsed_s: f64, anchors: &[ZoptLocation], swaps: &mut [ZoptSwap], out: &mut usize) -> u32;

        /// Gives a record an actor at once, from the reserve if need be. Gives whether the host is now to make one, which it
        /// is not if the record has one already.
        #[cxx_name = "demand_actor"]
        fn cxx_crowd_demand_actor(self: &Crowd, actor: u64, out: &mut bool) -> u32;

        /// Says that a record has no actor after all, as when none could be spawned. It is not offered one for a while.
        #[cxx_name = "release_actor"]
        fn cxx_crowd_release_actor(self: &Crowd, actor: u64) -> u32;

        /// Replaces the reasons for which a record keeps its actor.
        #[cxx_name = "set_holds"]
        fn cxx_crowd_set_holds(self: &Crowd, actor: u64, holds: u32) -> u32;

        /// Replaces the 32 bits that are the game's own.
        #[cxx_name = "set_game_bits"]
        fn cxx_crowd_set_game_bits(self: &Crowd, actor: u64, bits: u32) -> u32;

        /// Sets a living record's health, and gives whether that killed it. A dead one stays dead, is hit by nothing, and
        /// stays until it is removed. Tell the graph with the signal `DIED`.
        #[cxx_name = "set_health"]
        fn cxx_crowd_set_health(self: &Crowd, actor: u64, health: f32, out: &mut bool) -> u32;

        /// Takes `amount` from a record's health, and gives whether that killed it.
        #[cxx_name = "damage"]
        fn cxx_crowd_damage(self: &Crowd, actor: u64, amount: f32, out: &mut bool) -> u32;

        /// Gives all that is known of a record.
        #[cxx_name = "record"]
        fn cxx_crowd_record(self: &Crowd, actor: u64, out: &mut ZoptCrowdRecord) -> u32;

        /// Writes the last move of as many records as fit, in no order, and gives how many.
        #[cxx_name = "states"]
        fn cxx_crowd_states(self: &Crowd, states: &mut [ZoptActorState], out: &mut usize) -> u32;

        /// Writes the nearest living records that a shot touches, as they stood `age_s` before the last update, and gives how
        /// many. A shot of no length finds what its sphere overlaps. For a player's shot, the age is their round trip.
        #[cxx_name = "cast"]
        fn cxx_crowd_cast(self: &Crowd, shot: &ZoptShot, age_s: f32, hits: &mut [ZoptCrowdHit], out: &mut usize) -> u32;

        /// Gives what it holds, and what it has done.
        #[cxx_name = "stats"]
        fn cxx_crowd_stats(self: &Crowd, out: &mut ZoptCrowdStats) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_crowd_abandon(self: &Crowd) -> u32;

        /// Makes a view that shows nothing. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_crowd_view(settings: &[c_char], status: &mut u32) -> Box<CrowdView>;

        /// Replaces all settings, whole or not at all.
        #[cxx_name = "apply_settings"]
        fn cxx_crowd_view_apply_settings(self: &CrowdView, settings: &[c_char]) -> u32;

        /// Describes a kind, under the server's number for it. Its records are not shown before that.
        #[cxx_name = "set_kind"]
        fn cxx_crowd_view_set_kind(self: &CrowdView, number: u32, kind: &ZoptCrowdKind) -> u32;

        /// Hears of records that entered, left or died. A bad entry is skipped, and the rest apply.
        #[cxx_name = "take_in"]
        fn cxx_crowd_view_take_in(self: &CrowdView, notices: &[ZoptNotice]) -> u32;

        /// Says, by 1 or 0, whether an actor stands for a record here, in which case neither it nor its corpse has an instance.
        #[cxx_name = "set_has_actor"]
        fn cxx_crowd_view_set_has_actor(self: &CrowdView, actor: u64, has_actor: u32) -> u32;

        /// Runs a frame, and gives the room that its instances need. `eyes` are the local viewers. A record is shown only if
        /// it has a pose here. The pose of anything else is passed over, so a decoder's whole array will do.
        #[cxx_name = "update"]
        fn cxx_crowd_view_update(self: &CrowdView, elapsed_s: f64, eyes: &[ZoptLocation], poses: &[ZoptActorState], out: &mut ZoptDrawing) -> u32;

        /// Writes the last update's instances, batch after batch, and the batches: for each kind, in the order in which they
        /// were first set, the near one and then the far one. Gives how many of each.
        #[cxx_name = "write_instances"]
        fn cxx_crowd_view_write_instances(self: &CrowdView, instances: &mut [ZoptInstance], batches: &mut [ZoptInstanceBatch], out: &mut ZoptDrawing) -> u32;

        /// As a crowd's `cast`, against the living records where the last update showed them.
        #[cxx_name = "cast"]
        fn cxx_crowd_view_cast(self: &CrowdView, shot: &ZoptShot, hits: &mut [ZoptCrowdHit], out: &mut usize) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_crowd_view_abandon(self: &CrowdView) -> u32;

        /// Spreads as many places as the array holds evenly over a level disc, for the records of a wave.
        #[cxx_name = "place_wave"]
        fn cxx_place_wave(centre: &ZoptLocation, radius_cm: f32, places: &mut [ZoptLocation]) -> u32;

        /// Makes one that knows no players. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_events(settings: &[c_char], status: &mut u32) -> Box<Events>;

        /// Replaces all settings, whole or not at all.
        #[cxx_name = "apply_settings"]
        fn cxx_events_apply_settings(self: &Events, settings: &[c_char]) -> u32;

        /// Begins a frame, with where the players are. A bad location is skipped.
        #[cxx_name = "update"]
        fn cxx_events_update(self: &Events, elapsed_s: f64, players: &[ZoptLocation]) -> u32;

        /// Gives how to send the multicast of an event on a zombie.
        #[cxx_name = "delivery"]
        fn cxx_events_delivery(self: &Events, kind: u32, zombie: &ZoptLocation, out: &mut u32) -> u32;

        /// Gives whether a reliable multicast may go on a channel with this many of its reliable buffer's slots in use.
        #[cxx_name = "has_reliable_room"]
        fn cxx_events_has_reliable_room(self: &Events, unacknowledged: u32, capacity: u32, out: &mut bool) -> u32;

        /// Gives how many of one zombie's events in a frame are sent, counting from the newest.
        #[cxx_name = "max_montages_per_frame"]
        fn cxx_events_max_montages_per_frame(self: &Events, out: &mut u32) -> u32;

        /// Queues, for one connection, those of `hits` that it should hear of. The host numbers the connections.
        #[cxx_name = "queue_hits"]
        fn cxx_events_queue_hits(self: &Events, connection_id: u64, viewers: &[ZoptLocation], hits: &[ZoptHit]) -> u32;

        /// Writes the hits of a connection's next message, which holds at most 64. Call it until a message is empty, each
        /// frame.
        #[cxx_name = "next_hit_message"]
        fn cxx_events_next_hit_message(self: &Events, channel: &ZoptHitChannel, hit_ids: &mut [u64], out: &mut ZoptHitMessage) -> u32;

        /// Forgets a connection that has closed, with its hits.
        #[cxx_name = "remove_connection"]
        fn cxx_events_remove_connection(self: &Events, connection_id: u64) -> u32;

        /// Gives the counters.
        #[cxx_name = "stats"]
        fn cxx_events_stats(self: &Events, out: &mut ZoptEventStats) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_events_abandon(self: &Events) -> u32;

        /// Picks one of `variants` hit reactions, from 0. Every platform and every version picks the same for a seed.
        #[cxx_name = "hit_variant"]
        fn cxx_hit_variant(seed: u32, variants: u32, out: &mut u32) -> u32;

        /// Gives whether a client plays a montage that the server may have started a while ago, and from where.
        #[cxx_name = "montage_start"]
        fn cxx_montage_start(event: &ZoptMontageEvent, out: &mut ZoptMontageStart) -> u32;

        /// Gives where a montage is `elapsed_s` later, if it keeps its course through its sections, or that it is over.
        #[cxx_name = "montage_advance"]
        fn cxx_montage_advance(sections: &[ZoptMontageSection], playhead: &ZoptPlayhead, elapsed_s: f64, out: &mut ZoptMontageStart) -> u32;

        /// Takes in where a montage is seen now, `elapsed_s` after `watch` was made, and gives the next watch.
        #[cxx_name = "watch_montage"]
        fn cxx_watch_montage(sections: &[ZoptMontageSection], watch: &ZoptMontageWatch, seen: &ZoptPlayhead, elapsed_s: f64, out: &mut ZoptMontageWatch) -> u32;

        /// Gives the side of a zombie struck by a blow that travels along `blow_yaw_degrees`.
        #[cxx_name = "hit_side"]
        fn cxx_hit_side(facing_yaw_degrees: f64, blow_yaw_degrees: f64, out: &mut u32) -> u32;

        /// Picks among the reactions that fit a hit best, by its seed, and gives its place. Every platform picks the same.
        #[cxx_name = "pick_hit_reaction"]
        fn cxx_pick_hit_reaction(seed: u32, side: u32, reactions: &[ZoptHitReaction], out: &mut u32) -> u32;

        /// For how many seconds a client is to move a zombie on after the last update of its actor.
        #[cxx_name = "actor_extrapolation_s"]
        fn cxx_actor_extrapolation_s(out: &mut f32) -> u32;

        /// Makes an empty graph. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_graph(registry: &Registry, settings: &[c_char], status: &mut u32) -> Box<Graph>;

        /// Replaces all settings, whole or not at all.
        #[cxx_name = "apply_settings"]
        fn cxx_graph_apply_settings(self: &Graph, settings: &[c_char]) -> u32;

        /// Sets the defaults of a class's actors, present and future.
        #[cxx_name = "set_class"]
        fn cxx_graph_set_class(self: &Graph, class_id: u32, tuning: &ZoptTuning) -> u32;

        /// Adds an actor, under a live handle of the registry.
        #[cxx_name = "add_actor"]
        fn cxx_graph_add_actor(self: &Graph, state: &ZoptActorState, placement: &ZoptPlacement) -> u32;

        /// Removes an actor. The connections that have it get a leave.
        #[cxx_name = "remove_actor"]
        fn cxx_graph_remove_actor(self: &Graph, actor: u64) -> u32;

        /// Changes an actor's route, owner, parent, group, class or level.
        #[cxx_name = "set_placement"]
        fn cxx_graph_set_placement(self: &Graph, actor: u64, placement: &ZoptPlacement) -> u32;

        /// Replaces an actor's own tier of settings.
        #[cxx_name = "set_tuning"]
        fn cxx_graph_set_tuning(self: &Graph, actor: u64, tuning: &ZoptTuning) -> u32;

        /// Puts an actor to sleep, or wakes it.
        #[cxx_name = "set_dormancy"]
        fn cxx_graph_set_dormancy(self: &Graph, actor: u64, dormancy: u32) -> u32;

        /// Forces, flushes, tears off, pauses or resumes an actor.
        #[cxx_name = "signal"]
        fn cxx_graph_signal(self: &Graph, actor: u64, signal: u32) -> u32;

        /// Takes the new states of actors. A bad entry is skipped, and the rest apply.
        #[cxx_name = "move_actors"]
        fn cxx_graph_move_actors(self: &Graph, states: &[ZoptActorState]) -> u32;

        /// Takes new send rates, such as the manager's. A bad entry is skipped, and the rest apply.
        #[cxx_name = "set_rates"]
        fn cxx_graph_set_rates(self: &Graph, rates: &[ZoptRateChange]) -> u32;

        /// Adds a connection, under a live handle of the registry.
        #[cxx_name = "add_connection"]
        fn cxx_graph_add_connection(self: &Graph, connection: u64) -> u32;

        /// Removes a connection, without leaves.
        #[cxx_name = "remove_connection"]
        fn cxx_graph_remove_connection(self: &Graph, connection: u64) -> u32;

        /// Sets what is known of a connection's link, and its own budget.
        #[cxx_name = "set_link"]
        fn cxx_graph_set_link(self: &Graph, connection: u64, link: &ZoptLink) -> u32;

        /// Replaces the groups that a connection is in.
        #[cxx_name = "set_groups"]
        fn cxx_graph_set_groups(self: &Graph, connection: u64, groups: &[u32]) -> u32;

        /// Replaces the levels that a connection's client has loaded.
        #[cxx_name = "set_levels"]
        fn cxx_graph_set_levels(self: &Graph, connection: u64, levels: &[u32]) -> u32;

        /// Replaces the actors that a connection is sent first: its controllers, pawns and view targets.
        #[cxx_name = "set_focus"]
        fn cxx_graph_set_focus(self: &Graph, connection: u64, actors: &[u64]) -> u32;

        /// Replaces one connection's tier of an actor's settings.
        #[cxx_name = "set_connection_tuning"]
        fn cxx_graph_set_connection_tuning(self: &Graph, connection: u64, actor: u64, tuning: &ZoptTuning) -> u32;

        /// Hides an actor from one connection, shows it, or makes it dormant there.
        #[cxx_name = "set_relation"]
        fn cxx_graph_set_relation(self: &Graph, connection: u64, actor: u64, relation: u32) -> u32;

        /// Gives whether a connection's client has an actor.
        #[cxx_name = "holds"]
        fn cxx_graph_holds(self: &Graph, connection: u64, actor: u64, out: &mut bool) -> u32;

        /// Gives whether a connection is to have an actor, as seen from its last viewers, even if it has not been sent it.
        #[cxx_name = "is_relevant"]
        fn cxx_graph_is_relevant(self: &Graph, connection: u64, actor: u64, out: &mut bool) -> u32;

        /// Gives whether a connection is to miss a multicast on an actor that it does not hold, which would otherwise make
        /// the actor enter at once. A zombie waits for its turn unless the call is reliable, or the groans of a horde
        /// would spawn all of it in one frame. For `is_reliable`, 0 is no.
        #[cxx_name = "waits_to_enter"]
        fn cxx_graph_waits_to_enter(self: &Graph, connection: u64, actor: u64, is_reliable: u32, out: &mut bool) -> u32;

        /// Starts a frame, after its changes and moves.
        #[cxx_name = "begin_frame"]
        fn cxx_graph_begin_frame(self: &Graph, elapsed_s: f64) -> u32;

        /// Writes a connection's sends, in order, and its leaves, and gives how many. What does not fit stays pending.
        #[cxx_name = "gather"]
        fn cxx_graph_gather(self: &Graph, connection: u64, viewers: &[ZoptViewer], sends: &mut [ZoptDueActor], leaves: &mut [ZoptLeave], out: &mut ZoptGathered) -> u32;

        /// Says what became of the sends just gathered, in their order. Those left out were dropped.
        #[cxx_name = "report"]
        fn cxx_graph_report(self: &Graph, connection: u64, outcomes: &[ZoptOutcome]) -> u32;

        /// Asks why an actor is or is not sent in a connection's next gather. It replaces any earlier question.
        #[cxx_name = "ask_why"]
        fn cxx_graph_ask_why(self: &Graph, connection: u64, actor: u64) -> u32;

        /// Writes the answer in plain words, once, as UTF-8 that is cut to fit; 1,024 bytes hold any. Call it after a
        /// frame's reports. Until that connection has been gathered, the reason is `UNANSWERED`.
        #[cxx_name = "take_answer"]
        fn cxx_graph_take_answer(self: &Graph, text: &mut [u8], out: &mut ZoptAnswer) -> u32;

        /// Ends every running recording. What is left of each can still be read.
        #[cxx_name = "stop_recordings"]
        fn cxx_graph_stop_recordings(self: &Graph) -> u32;

        /// Gives what is being recorded, and whether the recent past should be written now.
        #[cxx_name = "recording_status"]
        fn cxx_graph_recording_status(self: &Graph, out: &mut ZoptRecordingStatus) -> u32;

        /// Writes actors and connections that a recording wants a name for, each once, and gives how many. There are none
        /// while nothing records. Name them before `begin_frame`.
        #[cxx_name = "take_unnamed"]
        fn cxx_graph_take_unnamed(self: &Graph, handles: &mut [u64], out: &mut usize) -> u32;

        /// Names an actor or a connection in recordings. The name is dropped while nothing records.
        #[cxx_name = "set_name"]
        fn cxx_graph_set_name(self: &Graph, handle: u64, name: &[c_char]) -> u32;

        /// Says whether a connection's client can take the movement stream.
        #[cxx_name = "set_streaming"]
        fn cxx_graph_set_streaming(self: &Graph, connection: u64, mode: u32) -> u32;

        /// Gives how many bytes of a connection's link the sends of this frame's gather are to leave free for the stream, if
        /// the host wraps each message in `header_bytes`. It is 0 for an idle stream, and for a link of unknown speed.
        #[cxx_name = "stream_reserve_bytes"]
        fn cxx_graph_stream_reserve_bytes(self: &Graph, connection: u64, header_bytes: u32, out: &mut u32) -> u32;

        /// Gives this frame's moment on the stream, to send with each streamed zombie's spawn.
        #[cxx_name = "stream_time"]
        fn cxx_graph_stream_time(self: &Graph, out: &mut u32) -> u32;

        /// Writes a connection's stream messages after its report: their bytes one after another, and the length of each.
        /// Send each apart, unreliably. What does not fit the budget or the arrays stays due.
        #[cxx_name = "write_stream"]
        fn cxx_graph_write_stream(self: &Graph, connection: u64, bytes: &mut [u8], lengths: &mut [u32], out: &mut ZoptStreamed) -> u32;

        /// Takes what a client's decoder sent back. Any bytes are safe.
        #[cxx_name = "acknowledge"]
        fn cxx_graph_acknowledge(self: &Graph, connection: u64, bytes: &[u8]) -> u32;

        /// Gives the counters.
        #[cxx_name = "stats"]
        fn cxx_graph_stats(self: &Graph, out: &mut ZoptGraphStats) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_graph_abandon(self: &Graph) -> u32;

        /// Sends the messages of every object to `sink`. Once this returns, the old callback is not running and never will.
        #[cxx_name = "set_log"]
        fn cxx_set_log(sink: &ZoptLogSink) -> u32;

        /// Sends the profiler scopes of every object to `sink`, or ends them if its callbacks are null. It is cheap enough to
        /// call in each frame. Once this returns, every scope of the old sink is closed, and that gets no more.
        #[cxx_name = "set_span_sink"]
        fn cxx_set_span_sink(sink: &ZoptSpanSink) -> u32;

        /// Checks a TOML text of settings without applying it.
        #[cxx_name = "check_settings"]
        fn cxx_check_settings(settings: &[c_char]) -> u32;

        /// Gives the field of view to use for a client that claims this one: from 4 to 170 degrees.
        #[cxx_name = "limit_fov"]
        fn cxx_limit_fov(claimed_degrees: f32, out: &mut f32) -> u32;

        /// Makes a manager without zombies. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_manager(registry: &Registry, settings: &[c_char], net_mode: u32, status: &mut u32) -> Box<Manager>;

        /// Replaces all settings, whole or not at all. Every zombie follows them from the next update.
        #[cxx_name = "apply_settings"]
        fn cxx_manager_apply_settings(self: &Manager, settings: &[c_char]) -> u32;

        /// Changes the net mode, as when a standalone game starts to listen. Setting the present one costs nothing.
        #[cxx_name = "set_net_mode"]
        fn cxx_manager_set_net_mode(self: &Manager, net_mode: u32) -> u32;

        /// Adds a zombie. It has a LOD at once, from the last update's observers, and a rank when the lap ends.
        #[cxx_name = "add_zombie"]
        fn cxx_manager_add_zombie(self: &Manager, state: &ZoptActorState, profile: &ZoptZombieProfile) -> u32;

        /// Removes a zombie that died or went back to its pool. The same handle may be added again.
        #[cxx_name = "remove_zombie"]
        fn cxx_manager_remove_zombie(self: &Manager, zombie: u64) -> u32;

        /// Changes what kind of zombie it is, or pins its grade. The grade follows at once.
        #[cxx_name = "set_profile"]
        fn cxx_manager_set_profile(self: &Manager, zombie: u64, profile: &ZoptZombieProfile) -> u32;

        /// Says from how far away a client can have a zombie, so that it moves in every frame while such a client looks.
        /// It may be infinite. With 0, as for a new zombie, it is `graph.cull_distance_cm`.
        #[cxx_name = "set_cull_distance"]
        fn cxx_manager_set_cull_distance(self: &Manager, zombie: u64, cull_distance_cm: f32) -> u32;

        /// Gives the status of a corpse, which is not in the manager. It has had `savings` so far, and has neither moved nor
        /// changed for `still_s`.
        #[cxx_name = "corpse_status"]
        fn cxx_manager_corpse_status(self: &Manager, savings: u32, still_s: f64, out: &mut ZoptCorpseStatus) -> u32;

        /// Takes the positions and flags of its zombies, and passes over every other actor.
        #[cxx_name = "move_actors"]
        fn cxx_manager_move_actors(self: &Manager, states: &[ZoptActorState]) -> u32;

        /// Takes the legs that have changed, after the frame's moves, and passes over every other actor. A zombie moves
        /// every frame while one longer tick could carry it past the end of its leg, or into a local camera's view.
        #[cxx_name = "set_legs"]
        fn cxx_manager_set_legs(self: &Manager, legs: &[ZoptLeg]) -> u32;

        /// Runs a frame, after its moves. `elapsed_s` is the real time since the last one. A bad observer is skipped.
        #[cxx_name = "update"]
        fn cxx_manager_update(self: &Manager, elapsed_s: f64, observers: &[ZoptObserver]) -> u32;

        /// Writes the status of each zombie that changed since its last report, and gives how many. Those that do not fit
        /// stay pending.
        #[cxx_name = "take_changes"]
        fn cxx_manager_take_changes(self: &Manager, changes: &mut [ZoptZombieStatus], out: &mut usize) -> u32;

        /// Writes each changed send rate, for the graph, and gives how many. Those that do not fit stay pending.
        #[cxx_name = "take_rates"]
        fn cxx_manager_take_rates(self: &Manager, rates: &mut [ZoptRateChange], out: &mut usize) -> u32;

        /// Gives one zombie's status now. Reading it takes nothing from the pending changes.
        #[cxx_name = "status"]
        fn cxx_manager_status(self: &Manager, zombie: u64, out: &mut ZoptZombieStatus) -> u32;

        /// Runs a frame of animation, after `update`, whose cameras are the lines of aim. `elapsed_s` is the game's time
        /// since the last one.
        #[cxx_name = "update_animation"]
        fn cxx_manager_update_animation(self: &Manager, elapsed_s: f64) -> u32;

        /// Says whether a zombie is in combat; 0 is no. An attack counts as combat without this.
        #[cxx_name = "set_in_combat"]
        fn cxx_manager_set_in_combat(self: &Manager, zombie: u64, is_in_combat: u32) -> u32;

        /// Says whether a zombie is playing a montage that has notifies; 0 is no.
        #[cxx_name = "set_has_notifies"]
        fn cxx_manager_set_has_notifies(self: &Manager, zombie: u64, has_notifies: u32) -> u32;

        /// Gives the animation of a zombie that left the manager `inactive_s` ago, with the significance that it had last.
        #[cxx_name = "inactive_animation"]
        fn cxx_manager_inactive_animation(self: &Manager, significance: f32, inactive_s: f64, out: &mut ZoptInactiveAnimation) -> u32;

        /// Refreshes a zombie's pose for at least `grace_s` from now. The time runs down in or out of combat.
        #[cxx_name = "request_pose"]
        fn cxx_manager_request_pose(self: &Manager, zombie: u64, grace_s: f64) -> u32;

        /// Writes the zombies along a shot whose bones are stale, for the host to refresh before it traces, and gives how
        /// many. Each gets a grace period, so a second call finds those that did not fit.
        #[cxx_name = "find_stale_poses"]
        fn cxx_manager_find_stale_poses(self: &Manager, shot: &ZoptShot, zombies: &mut [u64], out: &mut usize) -> u32;

        /// Writes the animation of each zombie that is new or has changed since its last report, and gives how many. Those
        /// that do not fit stay pending.
        #[cxx_name = "take_animations"]
        fn cxx_manager_take_animations(self: &Manager, animations: &mut [ZoptAnimation], out: &mut usize) -> u32;

        /// Gives one zombie's animation now. Reading it takes nothing from the pending changes.
        #[cxx_name = "animation"]
        fn cxx_manager_animation(self: &Manager, zombie: u64, out: &mut ZoptAnimation) -> u32;

        /// Starts choosing a zombie's target or, with 0, stops. It gets its first in the next update, and loses it on
        /// stopping.
        #[cxx_name = "set_wave_targeting"]
        fn cxx_manager_set_wave_targeting(self: &Manager, zombie: u64, is_on: u32) -> u32;

        /// Chooses among the living players and followers for the zombies whose turn has come. `elapsed_s` is the game's
        /// time since the last call. A bad target is skipped.
        #[cxx_name = "update_targets"]
        fn cxx_manager_update_targets(self: &Manager, elapsed_s: f64, targets: &[ZoptTarget]) -> u32;

        /// Writes each target that changed since its last report, and gives how many. Those that do not fit stay pending.
        #[cxx_name = "take_targets"]
        fn cxx_manager_take_targets(self: &Manager, changes: &mut [ZoptTargetChange], out: &mut usize) -> u32;

        /// Gives one zombie's target now, or null. Reading it takes nothing from the pending changes.
        #[cxx_name = "target"]
        fn cxx_manager_target(self: &Manager, zombie: u64, out: &mut u64) -> u32;

        /// Gives the counters. This visits every zombie.
        #[cxx_name = "stats"]
        fn cxx_manager_stats(self: &Manager, out: &mut ZoptManagerStats) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_manager_abandon(self: &Manager) -> u32;

        /// Makes one without zombies, waves or sites. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_navigation(manager: &Manager, settings: &[c_char], status: &mut u32) -> Box<Navigation>;

        /// Replaces all settings, whole or not at all. An invoker that is on keeps its radii.
        #[cxx_name = "apply_settings"]
        fn cxx_navigation_apply_settings(self: &Navigation, settings: &[c_char]) -> u32;

        /// Runs a frame, after the manager's moves. `elapsed_s` is the game's time since the last one.
        #[cxx_name = "update"]
        fn cxx_navigation_update(self: &Navigation, elapsed_s: f64, players: &[ZoptLocation]) -> u32;

        /// Writes the orders, oldest first, and gives how many. Those that do not fit stay pending. Any call that changes
        /// something can make orders.
        #[cxx_name = "take_orders"]
        fn cxx_navigation_take_orders(self: &Navigation, orders: &mut [ZoptNavigationOrder], out: &mut usize) -> u32;

        /// Begins a wave, numbered by the host from 1, and orders an invoker at each waypoint. None goes before `zombies`
        /// have joined the wave; with 0, those that have joined so far are taken to be all.
        #[cxx_name = "begin_wave"]
        fn cxx_navigation_begin_wave(self: &Navigation, wave_id: u64, zombies: u32, waypoints: &[ZoptLocation]) -> u32;

        /// Ends a wave, and orders its waypoints' invokers removed. Its living zombies keep theirs.
        #[cxx_name = "end_wave"]
        fn cxx_navigation_end_wave(self: &Navigation, wave_id: u64) -> u32;

        /// Adds a zombie of the manager to a wave, or to none with a `wave_id` of 0. Adding it again changes its wave. It
        /// goes by itself once it has left the manager.
        #[cxx_name = "add_zombie"]
        fn cxx_navigation_add_zombie(self: &Navigation, zombie: u64, wave_id: u64) -> u32;

        /// Removes a zombie, and orders its invoker off. One that is not here is ignored.
        #[cxx_name = "remove_zombie"]
        fn cxx_navigation_remove_zombie(self: &Navigation, zombie: u64) -> u32;

        /// Takes what came of a move request, or of its retry. The first on the ground switches the zombie's invoker on.
        #[cxx_name = "report_move"]
        fn cxx_navigation_report_move(self: &Navigation, zombie: u64, outcome: u32) -> u32;

        /// Adds a building or a spawner, or changes it. Its invoker follows at its next check.
        #[cxx_name = "set_site"]
        fn cxx_navigation_set_site(self: &Navigation, site: &ZoptSite) -> u32;

        /// Removes a site, and orders its invoker off.
        #[cxx_name = "remove_site"]
        fn cxx_navigation_remove_site(self: &Navigation, site_id: u64) -> u32;

        /// Gives the counters. This visits every zombie and site.
        #[cxx_name = "stats"]
        fn cxx_navigation_stats(self: &Navigation, out: &mut ZoptNavigationStats) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_navigation_abandon(self: &Navigation) -> u32;

        /// Starts to record a graph from its next frame, or takes its recent past.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_recording(graph: &Graph, kind: u32, status: &mut u32) -> Box<Recording>;

        /// Writes the next bytes of the file. Fewer than fit means that there are no more for now. This does the slow part
        /// of recording and never holds up the graph, so call it from the thread that writes the file.
        #[cxx_name = "read"]
        fn cxx_recording_read(self: &Recording, bytes: &mut [u8], out: &mut ZoptRecordingRead) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_recording_abandon(self: &Recording) -> u32;

        /// Makes a registry. Objects made from it refuse the handles of any other.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_registry(status: &mut u32) -> Box<Registry>;

        /// Issues a handle, for an actor or a connection, that differs from every earlier one.
        #[cxx_name = "issue"]
        fn cxx_registry_issue(self: &Registry, out: &mut u64) -> u32;

        /// Frees a handle's index for reuse. Remove the handle from the objects that hold it first.
        #[cxx_name = "release"]
        fn cxx_registry_release(self: &Registry, handle: u64) -> u32;

        /// Gives whether this registry issued `handle` and has not released it.
        #[cxx_name = "is_live"]
        fn cxx_registry_is_live(self: &Registry, handle: u64, out: &mut bool) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_registry_abandon(self: &Registry) -> u32;

        /// Makes a decoder that has heard nothing. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_stream_decoder(settings: &[c_char], status: &mut u32) -> Box<StreamDecoder>;

        /// Replaces all settings, whole or not at all.
        #[cxx_name = "apply_settings"]
        fn cxx_stream_decoder_apply_settings(self: &StreamDecoder, settings: &[c_char]) -> u32;

        /// Starts showing an actor that has spawned, under the server's handle for it. `entered_at` is the graph's stream
        /// time when the spawn was sent; older news is never shown. A handle that this client has never had can go without.
        #[cxx_name = "watch"]
        fn cxx_stream_decoder_watch(self: &StreamDecoder, actor: u64, entered_at: u32) -> u32;

        /// Stops showing an actor that has left. Its record, if it has one, is still shown.
        #[cxx_name = "forget"]
        fn cxx_stream_decoder_forget(self: &StreamDecoder, actor: u64) -> u32;

        /// Takes one message, whole or not at all, at `now_s` on the client's own clock. Any bytes are safe.
        #[cxx_name = "receive"]
        fn cxx_stream_decoder_receive(self: &StreamDecoder, message: &[u8], now_s: f64) -> u32;

        /// Writes the records that have entered or left since the last call, oldest first, and gives how many. Those that do
        /// not fit stay pending.
        #[cxx_name = "take_notices"]
        fn cxx_stream_decoder_take_notices(self: &StreamDecoder, notices: &mut [ZoptNotice], out: &mut usize) -> u32;

        /// Gives a length of array that is enough for `show`, until the next message or watch.
        #[cxx_name = "most_shown"]
        fn cxx_stream_decoder_most_shown(self: &StreamDecoder, out: &mut usize) -> u32;

        /// Writes what to send back, unreliably, and gives its length, which is 0 if there is no news. Call it once a frame,
        /// with room for the longest acknowledgement.
        #[cxx_name = "acknowledge"]
        fn cxx_stream_decoder_acknowledge(self: &StreamDecoder, bytes: &mut [u8], out: &mut usize) -> u32;

        /// Gives the moment to show at `now_s` on the client's clock.
        #[cxx_name = "render_time_s"]
        fn cxx_stream_decoder_render_time_s(self: &StreamDecoder, now_s: f64, out: &mut f64) -> u32;

        /// Writes where to show each record, and each watched zombie that there is news of, and gives how many. `TELEPORTED`
        /// marks a zombie's first state, and its first after a teleport. The array must have room for them all.
        #[cxx_name = "show"]
        fn cxx_stream_decoder_show(self: &StreamDecoder, render_time_s: f64, states: &mut [ZoptActorState], out: &mut usize) -> u32;

        /// As `show`, but with no corrections blended in, and changing nothing.
        #[cxx_name = "extrapolate"]
        fn cxx_stream_decoder_extrapolate(self: &StreamDecoder, render_time_s: f64, states: &mut [ZoptActorState], out: &mut usize) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_stream_decoder_abandon(self: &StreamDecoder) -> u32;

        /// Gives the lengths of the arrays to pass to a graph's `write_stream`, so that the engine neither drops nor delays a
        /// message.
        #[cxx_name = "stream_room"]
        fn cxx_stream_room(link: &ZoptStreamLink, out: &mut ZoptStreamRoom) -> u32;

        /// Gives the fixed values by which a host runs the stream.
        #[cxx_name = "stream_rules"]
        fn cxx_stream_rules(out: &mut ZoptStreamRules) -> u32;

        /// Sets `due` to 1 for each zombie whose move from where it is `placed` to where a decoder has `posed` it could be
        /// seen, and to 0 for those that can wait. The three arrays have one length.
        #[cxx_name = "find_visible_moves"]
        fn cxx_find_visible_moves(viewers: &[ZoptViewer], posed: &[ZoptActorState], placed: &[ZoptActorState], due: &mut [u8]) -> u32;

        /// Makes a governor. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_uro_governor(settings: &[c_char], status: &mut u32) -> Box<UroGovernor>;

        /// Replaces all settings, whole or not at all.
        #[cxx_name = "apply_settings"]
        fn cxx_uro_governor_apply_settings(self: &UroGovernor, settings: &[c_char]) -> u32;

        /// Notes a frame that took `elapsed_s` of real time, and gives whether every mesh is due for a review.
        #[cxx_name = "update"]
        fn cxx_uro_governor_update(self: &UroGovernor, elapsed_s: f64, out: &mut bool) -> u32;

        /// Decides for one mesh. Call it in each review, and when the mesh's state changes.
        #[cxx_name = "decide"]
        fn cxx_uro_governor_decide(self: &UroGovernor, mesh: u32, out: &mut u32) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_uro_governor_abandon(self: &UroGovernor) -> u32;

        /// Makes one without ground, targets or walkers. `settings` is TOML, and what it leaves out has its default.
        /// Unless `status` is then `OK`, every call on the object ends in `FAILED`.
        fn new_walk(registry: &Registry, settings: &[c_char], status: &mut u32) -> Box<Walk>;

        /// Replaces all settings, whole or not at all.
        #[cxx_name = "apply_settings"]
        fn cxx_walk_apply_settings(self: &Walk, settings: &[c_char]) -> u32;

        /// Adds a tile of ground, or replaces the one with this id. Each polygon takes its count of `corners` in turn, from
        /// 3 to 32. It is convex from above, in either order, and is joined to all polygons of any tile whose sides it
        /// touches. A link works while both of its ends have ground. A bad polygon or link is skipped.
        #[cxx_name = "set_tile"]
        fn cxx_walk_set_tile(self: &Walk, tile_id: u64, corners: &[ZoptLocation], corner_counts: &[u32], links: &[ZoptGroundLink]) -> u32;

        /// Removes a tile. Its walkers wait where they are. An unknown one is ignored.
        #[cxx_name = "remove_tile"]
        fn cxx_walk_remove_tile(self: &Walk, tile_id: u64) -> u32;

        /// Removes every tile.
        #[cxx_name = "clear_ground"]
        fn cxx_walk_clear_ground(self: &Walk) -> u32;

        /// Chooses which out-of-date tiles the host copies in this frame. Writes their indices in `centres`, and gives how
        /// many.
        #[cxx_name = "choose_tiles"]
        fn cxx_walk_choose_tiles(self: &Walk, centres: &[ZoptLocation], chosen: &mut [u32], out: &mut usize) -> u32;

        /// Writes all the invokers that the walkers need, most needed first, and gives how many: at most
        /// `walk.max_invokers`. They change once a second.
        #[cxx_name = "invokers"]
        fn cxx_walk_invokers(self: &Walk, invokers: &mut [ZoptGroundInvoker], out: &mut usize) -> u32;

        /// Gives the nearest point of the ground, if there is one within `within_cm`.
        #[cxx_name = "nearest_ground"]
        fn cxx_walk_nearest_ground(self: &Walk, location: &ZoptLocation, within_cm: f64, out: &mut ZoptGroundPoint) -> u32;

        /// Adds a walker, on the nearest ground. It keeps the state's heading and game flags, and its velocity up to its top speed.
        #[cxx_name = "add"]
        fn cxx_walk_add(self: &Walk, state: &ZoptActorState, body: &ZoptWalkerBody) -> u32;

        /// Removes a walker, as when it dies or gets an actor. The same handle may be added again.
        #[cxx_name = "remove"]
        fn cxx_walk_remove(self: &Walk, walker: u64) -> u32;

        /// Replaces the targets, of which there may be 1,024. Keep their order from frame to frame. A bad one is skipped.
        #[cxx_name = "set_targets"]
        fn cxx_walk_set_targets(self: &Walk, targets: &[ZoptLocation]) -> u32;

        /// Replaces the obstacles. A bad one is skipped.
        #[cxx_name = "set_obstacles"]
        fn cxx_walk_set_obstacles(self: &Walk, obstacles: &[ZoptWalkObstacle]) -> u32;

        /// Gives how many walkers there are.
        #[cxx_name = "count"]
        fn cxx_walk_count(self: &Walk, out: &mut usize) -> u32;

        /// Walks for `elapsed_s` of the game's time, writes every walker in handle order, and gives how many. `states` must
        /// have room for all.
        #[cxx_name = "update"]
        fn cxx_walk_update(self: &Walk, elapsed_s: f64, states: &mut [ZoptActorState], out: &mut usize) -> u32;

        /// Gives what a walker is doing.
        #[cxx_name = "status"]
        fn cxx_walk_status(self: &Walk, walker: u64, out: &mut u32) -> u32;

        /// Gives the counters. This visits every walker.
        #[cxx_name = "stats"]
        fn cxx_walk_stats(self: &Walk, out: &mut ZoptWalkStats) -> u32;

        /// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
        /// A host can rehearse its fallback with this.
        #[cxx_name = "abandon"]
        fn cxx_walk_abandon(self: &Walk) -> u32;
    }
}

#[repr(transparent)]
pub struct ZoptActorReport(zopt_core::cache::ActorReport);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptActorReport {
    type Id = cxx::type_id!("ZoptActorReport");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptActorState(zopt_core::ActorState);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptActorState {
    type Id = cxx::type_id!("ZoptActorState");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptAnimation(zopt_core::manager::Animation);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptAnimation {
    type Id = cxx::type_id!("ZoptAnimation");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptAnswer(zopt_core::graph::Answer);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptAnswer {
    type Id = cxx::type_id!("ZoptAnswer");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptAnswerItem(zopt_core::cache::AnswerItem);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptAnswerItem {
    type Id = cxx::type_id!("ZoptAnswerItem");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptCacheStats(zopt_core::cache::CacheStats);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptCacheStats {
    type Id = cxx::type_id!("ZoptCacheStats");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptCorpseStatus(zopt_core::manager::CorpseStatus);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptCorpseStatus {
    type Id = cxx::type_id!("ZoptCorpseStatus");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptCrowdHit(zopt_core::crowd::CrowdHit);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptCrowdHit {
    type Id = cxx::type_id!("ZoptCrowdHit");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptCrowdKind(zopt_core::crowd::CrowdKind);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptCrowdKind {
    type Id = cxx::type_id!("ZoptCrowdKind");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptCrowdRecord(zopt_core::crowd::CrowdRecord);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptCrowdRecord {
    type Id = cxx::type_id!("ZoptCrowdRecord");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptCrowdStats(zopt_core::crowd::CrowdStats);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptCrowdStats {
    type Id = cxx::type_id!("ZoptCrowdStats");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptDrawing(zopt_core::crowd::Drawing);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptDrawing {
    type Id = cxx::type_id!("ZoptDrawing");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptDueActor(zopt_core::graph::DueActor);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptDueActor {
    type Id = cxx::type_id!("ZoptDueActor");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptEventStats(zopt_core::events::EventStats);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptEventStats {
    type Id = cxx::type_id!("ZoptEventStats");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptGathered(zopt_core::graph::Gathered);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptGathered {
    type Id = cxx::type_id!("ZoptGathered");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptGraphStats(zopt_core::graph::GraphStats);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptGraphStats {
    type Id = cxx::type_id!("ZoptGraphStats");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptGroundInvoker(zopt_core::walk::GroundInvoker);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptGroundInvoker {
    type Id = cxx::type_id!("ZoptGroundInvoker");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptGroundLink(zopt_core::walk::GroundLink);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptGroundLink {
    type Id = cxx::type_id!("ZoptGroundLink");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptGroundPoint(zopt_core::walk::GroundPoint);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptGroundPoint {
    type Id = cxx::type_id!("ZoptGroundPoint");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptHit(zopt_core::events::Hit);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptHit {
    type Id = cxx::type_id!("ZoptHit");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptHitChannel(zopt_core::events::HitChannel);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptHitChannel {
    type Id = cxx::type_id!("ZoptHitChannel");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptHitMessage(zopt_core::events::HitMessage);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptHitMessage {
    type Id = cxx::type_id!("ZoptHitMessage");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptHitReaction(zopt_core::events::HitReaction);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptHitReaction {
    type Id = cxx::type_id!("ZoptHitReaction");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptInactiveAnimation(zopt_core::manager::InactiveAnimation);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptInactiveAnimation {
    type Id = cxx::type_id!("ZoptInactiveAnimation");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptInstance(zopt_core::crowd::Instance);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptInstance {
    type Id = cxx::type_id!("ZoptInstance");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptInstanceBatch(zopt_core::crowd::InstanceBatch);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptInstanceBatch {
    type Id = cxx::type_id!("ZoptInstanceBatch");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptLeave(zopt_core::graph::Leave);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptLeave {
    type Id = cxx::type_id!("ZoptLeave");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptLeg(zopt_core::manager::Leg);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptLeg {
    type Id = cxx::type_id!("ZoptLeg");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptLink(zopt_core::graph::Link);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptLink {
    type Id = cxx::type_id!("ZoptLink");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptLocation(zopt_core::Location);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptLocation {
    type Id = cxx::type_id!("ZoptLocation");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptLogSink(crate::LogSink);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptLogSink {
    type Id = cxx::type_id!("ZoptLogSink");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptManagerStats(zopt_core::manager::ManagerStats);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptManagerStats {
    type Id = cxx::type_id!("ZoptManagerStats");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptMontageEvent(zopt_core::events::MontageEvent);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptMontageEvent {
    type Id = cxx::type_id!("ZoptMontageEvent");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptMontageSection(zopt_core::events::MontageSection);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptMontageSection {
    type Id = cxx::type_id!("ZoptMontageSection");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptMontageStart(zopt_core::events::MontageStart);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptMontageStart {
    type Id = cxx::type_id!("ZoptMontageStart");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptMontageWatch(zopt_core::events::MontageWatch);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptMontageWatch {
    type Id = cxx::type_id!("ZoptMontageWatch");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptNavigationOrder(zopt_core::navigation::NavigationOrder);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptNavigationOrder {
    type Id = cxx::type_id!("ZoptNavigationOrder");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptNavigationStats(zopt_core::navigation::NavigationStats);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptNavigationStats {
    type Id = cxx::type_id!("ZoptNavigationStats");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptNotice(zopt_core::stream::Notice);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptNotice {
    type Id = cxx::type_id!("ZoptNotice");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptObserver(zopt_core::manager::Observer);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptObserver {
    type Id = cxx::type_id!("ZoptObserver");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptOutcome(zopt_core::graph::Outcome);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptOutcome {
    type Id = cxx::type_id!("ZoptOutcome");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptPlacement(zopt_core::graph::Placement);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptPlacement {
    type Id = cxx::type_id!("ZoptPlacement");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptPlayhead(zopt_core::events::Playhead);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptPlayhead {
    type Id = cxx::type_id!("ZoptPlayhead");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptQueryParameter(zopt_core::cache::QueryParameter);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptQueryParameter {
    type Id = cxx::type_id!("ZoptQueryParameter");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptQueryStats(zopt_core::cache::QueryStats);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptQueryStats {
    type Id = cxx::type_id!("ZoptQueryStats");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptQuestion(zopt_core::cache::Question);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptQuestion {
    type Id = cxx::type_id!("ZoptQuestion");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptRateChange(zopt_core::RateChange);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptRateChange {
    type Id = cxx::type_id!("ZoptRateChange");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptRecordingRead(zopt_core::recording::RecordingRead);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptRecordingRead {
    type Id = cxx::type_id!("ZoptRecordingRead");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptRecordingStatus(zopt_core::recording::RecordingStatus);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptRecordingStatus {
    type Id = cxx::type_id!("ZoptRecordingStatus");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptReply(zopt_core::cache::Reply);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptReply {
    type Id = cxx::type_id!("ZoptReply");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptShot(zopt_core::manager::Shot);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptShot {
    type Id = cxx::type_id!("ZoptShot");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptSite(zopt_core::navigation::Site);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptSite {
    type Id = cxx::type_id!("ZoptSite");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptSpanSink(crate::SpanSink);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptSpanSink {
    type Id = cxx::type_id!("ZoptSpanSink");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptStreamLink(zopt_core::transport::StreamLink);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptStreamLink {
    type Id = cxx::type_id!("ZoptStreamLink");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptStreamRoom(zopt_core::transport::StreamRoom);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptStreamRoom {
    type Id = cxx::type_id!("ZoptStreamRoom");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptStreamRules(zopt_core::transport::StreamRules);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptStreamRules {
    type Id = cxx::type_id!("ZoptStreamRules");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptStreamed(zopt_core::stream::Streamed);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptStreamed {
    type Id = cxx::type_id!("ZoptStreamed");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptSwap(zopt_core::crowd::Swap);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptSwap {
    type Id = cxx::type_id!("ZoptSwap");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptTarget(zopt_core::manager::Target);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptTarget {
    type Id = cxx::type_id!("ZoptTarget");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptTargetChange(zopt_core::manager::TargetChange);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptTargetChange {
    type Id = cxx::type_id!("ZoptTargetChange");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptTuning(zopt_core::graph::Tuning);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptTuning {
    type Id = cxx::type_id!("ZoptTuning");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptViewer(zopt_core::Viewer);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptViewer {
    type Id = cxx::type_id!("ZoptViewer");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptWalkObstacle(zopt_core::walk::WalkObstacle);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptWalkObstacle {
    type Id = cxx::type_id!("ZoptWalkObstacle");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptWalkStats(zopt_core::walk::WalkStats);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptWalkStats {
    type Id = cxx::type_id!("ZoptWalkStats");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptWalkerBody(zopt_core::walk::WalkerBody);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptWalkerBody {
    type Id = cxx::type_id!("ZoptWalkerBody");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptZombieProfile(zopt_core::manager::ZombieProfile);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptZombieProfile {
    type Id = cxx::type_id!("ZoptZombieProfile");
    type Kind = cxx::kind::Trivial;
}

#[repr(transparent)]
pub struct ZoptZombieStatus(zopt_core::manager::ZombieStatus);

// SAFETY: zopt.h declares this struct from the same source, and it is plain data.
unsafe impl cxx::ExternType for ZoptZombieStatus {
    type Id = cxx::type_id!("ZoptZombieStatus");
    type Kind = cxx::kind::Trivial;
}

fn new_query_cache(manager: &Manager, settings: &[c_char], status: &mut u32) -> Box<QueryCache> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_query_cache_new(black_box(ptr::from_ref(manager)).cast(), black_box(settings.as_ptr()).cast(), black_box(settings.len()), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { QueryCache::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl QueryCache {
    fn cxx_query_cache_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_update(&self, elapsed_s: f64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_update(black_box(self), elapsed_s) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_report_actors(&self, reports: &[ZoptActorReport]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_report_actors(black_box(self), black_box(reports.as_ptr()).cast(), black_box(reports.len())) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_ask(&self, question: &ZoptQuestion, parameters: &[ZoptQueryParameter], out: &mut ZoptReply) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_ask(black_box(self), black_box(ptr::from_ref(question)).cast(), black_box(parameters.as_ptr()).cast(), black_box(parameters.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_select_items(&self, selection: u32, scores: &[f32], seed: u64, indices: &mut [u32], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_select_items(black_box(self), zopt_core::cache::Selection(selection), black_box(scores.as_ptr()).cast(), black_box(scores.len()), seed, black_box(indices.as_mut_ptr()).cast(), black_box(indices.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_finish(&self, ticket: u64, items: &[ZoptAnswerItem]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_finish(black_box(self), zopt_core::cache::Ticket(ticket), black_box(items.as_ptr()).cast(), black_box(items.len())) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_cancel(&self, ticket: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_cancel(black_box(self), zopt_core::cache::Ticket(ticket)) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_take_replies(&self, replies: &mut [ZoptReply], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_take_replies(black_box(self), black_box(replies.as_mut_ptr()).cast(), black_box(replies.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_forget_actor(&self, actor: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_forget_actor(black_box(self), zopt_core::Handle(actor)) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_clear_area(&self, x_cm: f64, y_cm: f64, z_cm: f64, radius_cm: f64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_clear_area(black_box(self), x_cm, y_cm, z_cm, radius_cm) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_query_stats(&self, templates: &mut [ZoptQueryStats], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_query_stats(black_box(self), black_box(templates.as_mut_ptr()).cast(), black_box(templates.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_reset_query_stats(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_reset_query_stats(black_box(self)) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_stats(&self, out: &mut ZoptCacheStats) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_stats(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl QueryCache {
    fn cxx_query_cache_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_query_cache_abandon(black_box(self)) }.0
    }
}

fn new_crowd(registry: &Registry, settings: &[c_char], status: &mut u32) -> Box<Crowd> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_crowd_new(black_box(ptr::from_ref(registry)).cast(), black_box(settings.as_ptr()).cast(), black_box(settings.len()), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { Crowd::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl Crowd {
    fn cxx_crowd_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl Crowd {
    fn cxx_crowd_set_kind(&self, number: u32, kind: &ZoptCrowdKind) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_set_kind(black_box(self), number, black_box(ptr::from_ref(kind)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_add(&self, state: &ZoptActorState, kind: u32, out: &mut ZoptCrowdRecord) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_add(black_box(self), black_box(ptr::from_ref(state)).cast(), kind, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_remove(&self, actor: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_remove(black_box(self), zopt_core::Handle(actor)) }.0
    }
}

impl Crowd {
    fn cxx_crowd_move_actors(&self, states: &[ZoptActorState]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_move_actors(black_box(self), black_box(states.as_ptr()).cast(), black_box(states.len())) }.0
    }
}

impl Crowd {
    fn cxx_crowd_update(&self, elapsed_s: f64, anchors: &[ZoptLocation], swaps: &mut [ZoptSwap], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_update(black_box(self), elapsed_s, black_box(anchors.as_ptr()).cast(), black_box(anchors.len()), black_box(swaps.as_mut_ptr()).cast(), black_box(swaps.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_demand_actor(&self, actor: u64, out: &mut bool) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_demand_actor(black_box(self), zopt_core::Handle(actor), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_release_actor(&self, actor: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_release_actor(black_box(self), zopt_core::Handle(actor)) }.0
    }
}

impl Crowd {
    fn cxx_crowd_set_holds(&self, actor: u64, holds: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_set_holds(black_box(self), zopt_core::Handle(actor), zopt_core::crowd::ActorHolds(holds)) }.0
    }
}

impl Crowd {
    fn cxx_crowd_set_game_bits(&self, actor: u64, bits: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_set_game_bits(black_box(self), zopt_core::Handle(actor), bits) }.0
    }
}

impl Crowd {
    fn cxx_crowd_set_health(&self, actor: u64, health: f32, out: &mut bool) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_set_health(black_box(self), zopt_core::Handle(actor), health, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_damage(&self, actor: u64, amount: f32, out: &mut bool) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_damage(black_box(self), zopt_core::Handle(actor), amount, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_record(&self, actor: u64, out: &mut ZoptCrowdRecord) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_record(black_box(self), zopt_core::Handle(actor), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_states(&self, states: &mut [ZoptActorState], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_states(black_box(self), black_box(states.as_mut_ptr()).cast(), black_box(states.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_cast(&self, shot: &ZoptShot, age_s: f32, hits: &mut [ZoptCrowdHit], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_cast(black_box(self), black_box(ptr::from_ref(shot)).cast(), age_s, black_box(hits.as_mut_ptr()).cast(), black_box(hits.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_stats(&self, out: &mut ZoptCrowdStats) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_stats(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Crowd {
    fn cxx_crowd_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_abandon(black_box(self)) }.0
    }
}

fn new_crowd_view(settings: &[c_char], status: &mut u32) -> Box<CrowdView> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_crowd_view_new(black_box(settings.as_ptr()).cast(), black_box(settings.len()), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { CrowdView::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl CrowdView {
    fn cxx_crowd_view_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_view_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl CrowdView {
    fn cxx_crowd_view_set_kind(&self, number: u32, kind: &ZoptCrowdKind) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_view_set_kind(black_box(self), number, black_box(ptr::from_ref(kind)).cast()) }.0
    }
}

impl CrowdView {
    fn cxx_crowd_view_take_in(&self, notices: &[ZoptNotice]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_view_take_in(black_box(self), black_box(notices.as_ptr()).cast(), black_box(notices.len())) }.0
    }
}

impl CrowdView {
    fn cxx_crowd_view_set_has_actor(&self, actor: u64, has_actor: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_view_set_has_actor(black_box(self), zopt_core::Handle(actor), has_actor) }.0
    }
}

impl CrowdView {
    fn cxx_crowd_view_update(&self, elapsed_s: f64, eyes: &[ZoptLocation], poses: &[ZoptActorState], out: &mut ZoptDrawing) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_view_update(black_box(self), elapsed_s, black_box(eyes.as_ptr()).cast(), black_box(eyes.len()), black_box(poses.as_ptr()).cast(), black_box(poses.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl CrowdView {
    fn cxx_crowd_view_write_instances(&self, instances: &mut [ZoptInstance], batches: &mut [ZoptInstanceBatch], out: &mut ZoptDrawing) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_view_write_instances(black_box(self), black_box(instances.as_mut_ptr()).cast(), black_box(instances.len()), black_box(batches.as_mut_ptr()).cast(), black_box(batches.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl CrowdView {
    fn cxx_crowd_view_cast(&self, shot: &ZoptShot, hits: &mut [ZoptCrowdHit], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_view_cast(black_box(self), black_box(ptr::from_ref(shot)).cast(), black_box(hits.as_mut_ptr()).cast(), black_box(hits.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl CrowdView {
    fn cxx_crowd_view_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_crowd_view_abandon(black_box(self)) }.0
    }
}

fn cxx_place_wave(centre: &ZoptLocation, radius_cm: f32, places: &mut [ZoptLocation]) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_place_wave(black_box(ptr::from_ref(centre)).cast(), radius_cm, black_box(places.as_mut_ptr()).cast(), black_box(places.len())) }.0
}

fn new_events(settings: &[c_char], status: &mut u32) -> Box<Events> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_events_new(black_box(settings.as_ptr()).cast(), black_box(settings.len()), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { Events::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl Events {
    fn cxx_events_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl Events {
    fn cxx_events_update(&self, elapsed_s: f64, players: &[ZoptLocation]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_update(black_box(self), elapsed_s, black_box(players.as_ptr()).cast(), black_box(players.len())) }.0
    }
}

impl Events {
    fn cxx_events_delivery(&self, kind: u32, zombie: &ZoptLocation, out: &mut u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_delivery(black_box(self), zopt_core::events::EventKind(kind), black_box(ptr::from_ref(zombie)).cast(), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Events {
    fn cxx_events_has_reliable_room(&self, unacknowledged: u32, capacity: u32, out: &mut bool) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_has_reliable_room(black_box(self), unacknowledged, capacity, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Events {
    fn cxx_events_max_montages_per_frame(&self, out: &mut u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_max_montages_per_frame(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Events {
    fn cxx_events_queue_hits(&self, connection_id: u64, viewers: &[ZoptLocation], hits: &[ZoptHit]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_queue_hits(black_box(self), connection_id, black_box(viewers.as_ptr()).cast(), black_box(viewers.len()), black_box(hits.as_ptr()).cast(), black_box(hits.len())) }.0
    }
}

impl Events {
    fn cxx_events_next_hit_message(&self, channel: &ZoptHitChannel, hit_ids: &mut [u64], out: &mut ZoptHitMessage) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_next_hit_message(black_box(self), black_box(ptr::from_ref(channel)).cast(), black_box(hit_ids.as_mut_ptr()).cast(), black_box(hit_ids.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Events {
    fn cxx_events_remove_connection(&self, connection_id: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_remove_connection(black_box(self), connection_id) }.0
    }
}

impl Events {
    fn cxx_events_stats(&self, out: &mut ZoptEventStats) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_stats(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Events {
    fn cxx_events_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_events_abandon(black_box(self)) }.0
    }
}

fn cxx_hit_variant(seed: u32, variants: u32, out: &mut u32) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_hit_variant(seed, variants, black_box(ptr::from_mut(out)).cast()) }.0
}

fn cxx_montage_start(event: &ZoptMontageEvent, out: &mut ZoptMontageStart) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_montage_start(black_box(ptr::from_ref(event)).cast(), black_box(ptr::from_mut(out)).cast()) }.0
}

fn cxx_montage_advance(sections: &[ZoptMontageSection], playhead: &ZoptPlayhead, elapsed_s: f64, out: &mut ZoptMontageStart) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_montage_advance(black_box(sections.as_ptr()).cast(), black_box(sections.len()), black_box(ptr::from_ref(playhead)).cast(), elapsed_s, black_box(ptr::from_mut(out)).cast()) }.0
}

fn cxx_watch_montage(sections: &[ZoptMontageSection], watch: &ZoptMontageWatch, seen: &ZoptPlayhead, elapsed_s: f64, out: &mut ZoptMontageWatch) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_watch_montage(black_box(sections.as_ptr()).cast(), black_box(sections.len()), black_box(ptr::from_ref(watch)).cast(), black_box(ptr::from_ref(seen)).cast(), elapsed_s, black_box(ptr::from_mut(out)).cast()) }.0
}

fn cxx_hit_side(facing_yaw_degrees: f64, blow_yaw_degrees: f64, out: &mut u32) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_hit_side(facing_yaw_degrees, blow_yaw_degrees, black_box(ptr::from_mut(out)).cast()) }.0
}

fn cxx_pick_hit_reaction(seed: u32, side: u32, reactions: &[ZoptHitReaction], out: &mut u32) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_pick_hit_reaction(seed, zopt_core::events::HitSide(side), black_box(reactions.as_ptr()).cast(), black_box(reactions.len()), black_box(ptr::from_mut(out)).cast()) }.0
}

fn cxx_actor_extrapolation_s(out: &mut f32) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_actor_extrapolation_s(black_box(ptr::from_mut(out)).cast()) }.0
}

fn new_graph(registry: &Registry, settings: &[c_char], status: &mut u32) -> Box<Graph> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_graph_new(black_box(ptr::from_ref(registry)).cast(), black_box(settings.as_ptr()).cast(), black_box(settings.len()), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { Graph::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl Graph {
    fn cxx_graph_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl Graph {
    fn cxx_graph_set_class(&self, class_id: u32, tuning: &ZoptTuning) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_class(black_box(self), class_id, black_box(ptr::from_ref(tuning)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_add_actor(&self, state: &ZoptActorState, placement: &ZoptPlacement) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_add_actor(black_box(self), black_box(ptr::from_ref(state)).cast(), black_box(ptr::from_ref(placement)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_remove_actor(&self, actor: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_remove_actor(black_box(self), zopt_core::Handle(actor)) }.0
    }
}

impl Graph {
    fn cxx_graph_set_placement(&self, actor: u64, placement: &ZoptPlacement) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_placement(black_box(self), zopt_core::Handle(actor), black_box(ptr::from_ref(placement)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_set_tuning(&self, actor: u64, tuning: &ZoptTuning) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_tuning(black_box(self), zopt_core::Handle(actor), black_box(ptr::from_ref(tuning)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_set_dormancy(&self, actor: u64, dormancy: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_dormancy(black_box(self), zopt_core::Handle(actor), zopt_core::graph::Dormancy(dormancy)) }.0
    }
}

impl Graph {
    fn cxx_graph_signal(&self, actor: u64, signal: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_signal(black_box(self), zopt_core::Handle(actor), zopt_core::graph::Signal(signal)) }.0
    }
}

impl Graph {
    fn cxx_graph_move_actors(&self, states: &[ZoptActorState]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_move_actors(black_box(self), black_box(states.as_ptr()).cast(), black_box(states.len())) }.0
    }
}

impl Graph {
    fn cxx_graph_set_rates(&self, rates: &[ZoptRateChange]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_rates(black_box(self), black_box(rates.as_ptr()).cast(), black_box(rates.len())) }.0
    }
}

impl Graph {
    fn cxx_graph_add_connection(&self, connection: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_add_connection(black_box(self), zopt_core::Handle(connection)) }.0
    }
}

impl Graph {
    fn cxx_graph_remove_connection(&self, connection: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_remove_connection(black_box(self), zopt_core::Handle(connection)) }.0
    }
}

impl Graph {
    fn cxx_graph_set_link(&self, connection: u64, link: &ZoptLink) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_link(black_box(self), zopt_core::Handle(connection), black_box(ptr::from_ref(link)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_set_groups(&self, connection: u64, groups: &[u32]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_groups(black_box(self), zopt_core::Handle(connection), black_box(groups.as_ptr()).cast(), black_box(groups.len())) }.0
    }
}

impl Graph {
    fn cxx_graph_set_levels(&self, connection: u64, levels: &[u32]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_levels(black_box(self), zopt_core::Handle(connection), black_box(levels.as_ptr()).cast(), black_box(levels.len())) }.0
    }
}

impl Graph {
    fn cxx_graph_set_focus(&self, connection: u64, actors: &[u64]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_focus(black_box(self), zopt_core::Handle(connection), black_box(actors.as_ptr()).cast(), black_box(actors.len())) }.0
    }
}

impl Graph {
    fn cxx_graph_set_connection_tuning(&self, connection: u64, actor: u64, tuning: &ZoptTuning) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_connection_tuning(black_box(self), zopt_core::Handle(connection), zopt_core::Handle(actor), black_box(ptr::from_ref(tuning)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_set_relation(&self, connection: u64, actor: u64, relation: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_relation(black_box(self), zopt_core::Handle(connection), zopt_core::Handle(actor), zopt_core::graph::Relation(relation)) }.0
    }
}

impl Graph {
    fn cxx_graph_holds(&self, connection: u64, actor: u64, out: &mut bool) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_holds(black_box(self), zopt_core::Handle(connection), zopt_core::Handle(actor), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_is_relevant(&self, connection: u64, actor: u64, out: &mut bool) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_is_relevant(black_box(self), zopt_core::Handle(connection), zopt_core::Handle(actor), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_waits_to_enter(&self, connection: u64, actor: u64, is_reliable: u32, out: &mut bool) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_waits_to_enter(black_box(self), zopt_core::Handle(connection), zopt_core::Handle(actor), is_reliable, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_begin_frame(&self, elapsed_s: f64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_begin_frame(black_box(self), elapsed_s) }.0
    }
}

impl Graph {
    fn cxx_graph_gather(&self, connection: u64, viewers: &[ZoptViewer], sends: &mut [ZoptDueActor], leaves: &mut [ZoptLeave], out: &mut ZoptGathered) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_gather(black_box(self), zopt_core::Handle(connection), black_box(viewers.as_ptr()).cast(), black_box(viewers.len()), black_box(sends.as_mut_ptr()).cast(), black_box(sends.len()), black_box(leaves.as_mut_ptr()).cast(), black_box(leaves.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_report(&self, connection: u64, outcomes: &[ZoptOutcome]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_report(black_box(self), zopt_core::Handle(connection), black_box(outcomes.as_ptr()).cast(), black_box(outcomes.len())) }.0
    }
}

impl Graph {
    fn cxx_graph_ask_why(&self, connection: u64, actor: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_ask_why(black_box(self), zopt_core::Handle(connection), zopt_core::Handle(actor)) }.0
    }
}

impl Graph {
    fn cxx_graph_take_answer(&self, text: &mut [u8], out: &mut ZoptAnswer) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_take_answer(black_box(self), black_box(text.as_mut_ptr()).cast(), black_box(text.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_stop_recordings(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_stop_recordings(black_box(self)) }.0
    }
}

impl Graph {
    fn cxx_graph_recording_status(&self, out: &mut ZoptRecordingStatus) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_recording_status(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_take_unnamed(&self, handles: &mut [u64], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_take_unnamed(black_box(self), black_box(handles.as_mut_ptr()).cast(), black_box(handles.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_set_name(&self, handle: u64, name: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_name(black_box(self), zopt_core::Handle(handle), black_box(name.as_ptr()).cast(), black_box(name.len())) }.0
    }
}

impl Graph {
    fn cxx_graph_set_streaming(&self, connection: u64, mode: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_set_streaming(black_box(self), zopt_core::Handle(connection), zopt_core::stream::Streaming(mode)) }.0
    }
}

impl Graph {
    fn cxx_graph_stream_reserve_bytes(&self, connection: u64, header_bytes: u32, out: &mut u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_stream_reserve_bytes(black_box(self), zopt_core::Handle(connection), header_bytes, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_stream_time(&self, out: &mut u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_stream_time(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_write_stream(&self, connection: u64, bytes: &mut [u8], lengths: &mut [u32], out: &mut ZoptStreamed) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_write_stream(black_box(self), zopt_core::Handle(connection), black_box(bytes.as_mut_ptr()).cast(), black_box(bytes.len()), black_box(lengths.as_mut_ptr()).cast(), black_box(lengths.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_acknowledge(&self, connection: u64, bytes: &[u8]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_acknowledge(black_box(self), zopt_core::Handle(connection), black_box(bytes.as_ptr()).cast(), black_box(bytes.len())) }.0
    }
}

impl Graph {
    fn cxx_graph_stats(&self, out: &mut ZoptGraphStats) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_stats(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Graph {
    fn cxx_graph_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_graph_abandon(black_box(self)) }.0
    }
}

fn cxx_set_log(sink: &ZoptLogSink) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_set_log(black_box(ptr::from_ref(sink)).cast()) }.0
}

fn cxx_set_span_sink(sink: &ZoptSpanSink) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_set_span_sink(black_box(ptr::from_ref(sink)).cast()) }.0
}

fn cxx_check_settings(settings: &[c_char]) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_check_settings(black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
}

fn cxx_limit_fov(claimed_degrees: f32, out: &mut f32) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_limit_fov(claimed_degrees, black_box(ptr::from_mut(out)).cast()) }.0
}

fn new_manager(registry: &Registry, settings: &[c_char], net_mode: u32, status: &mut u32) -> Box<Manager> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_manager_new(black_box(ptr::from_ref(registry)).cast(), black_box(settings.as_ptr()).cast(), black_box(settings.len()), zopt_core::manager::NetMode(net_mode), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { Manager::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl Manager {
    fn cxx_manager_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl Manager {
    fn cxx_manager_set_net_mode(&self, net_mode: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_set_net_mode(black_box(self), zopt_core::manager::NetMode(net_mode)) }.0
    }
}

impl Manager {
    fn cxx_manager_add_zombie(&self, state: &ZoptActorState, profile: &ZoptZombieProfile) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_add_zombie(black_box(self), black_box(ptr::from_ref(state)).cast(), black_box(ptr::from_ref(profile)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_remove_zombie(&self, zombie: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_remove_zombie(black_box(self), zopt_core::Handle(zombie)) }.0
    }
}

impl Manager {
    fn cxx_manager_set_profile(&self, zombie: u64, profile: &ZoptZombieProfile) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_set_profile(black_box(self), zopt_core::Handle(zombie), black_box(ptr::from_ref(profile)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_set_cull_distance(&self, zombie: u64, cull_distance_cm: f32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_set_cull_distance(black_box(self), zopt_core::Handle(zombie), cull_distance_cm) }.0
    }
}

impl Manager {
    fn cxx_manager_corpse_status(&self, savings: u32, still_s: f64, out: &mut ZoptCorpseStatus) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_corpse_status(black_box(self), zopt_core::manager::Savings(savings), still_s, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_move_actors(&self, states: &[ZoptActorState]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_move_actors(black_box(self), black_box(states.as_ptr()).cast(), black_box(states.len())) }.0
    }
}

impl Manager {
    fn cxx_manager_set_legs(&self, legs: &[ZoptLeg]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_set_legs(black_box(self), black_box(legs.as_ptr()).cast(), black_box(legs.len())) }.0
    }
}

impl Manager {
    fn cxx_manager_update(&self, elapsed_s: f64, observers: &[ZoptObserver]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_update(black_box(self), elapsed_s, black_box(observers.as_ptr()).cast(), black_box(observers.len())) }.0
    }
}

impl Manager {
    fn cxx_manager_take_changes(&self, changes: &mut [ZoptZombieStatus], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_take_changes(black_box(self), black_box(changes.as_mut_ptr()).cast(), black_box(changes.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_take_rates(&self, rates: &mut [ZoptRateChange], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_take_rates(black_box(self), black_box(rates.as_mut_ptr()).cast(), black_box(rates.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_status(&self, zombie: u64, out: &mut ZoptZombieStatus) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_status(black_box(self), zopt_core::Handle(zombie), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_update_animation(&self, elapsed_s: f64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_update_animation(black_box(self), elapsed_s) }.0
    }
}

impl Manager {
    fn cxx_manager_set_in_combat(&self, zombie: u64, is_in_combat: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_set_in_combat(black_box(self), zopt_core::Handle(zombie), is_in_combat) }.0
    }
}

impl Manager {
    fn cxx_manager_set_has_notifies(&self, zombie: u64, has_notifies: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_set_has_notifies(black_box(self), zopt_core::Handle(zombie), has_notifies) }.0
    }
}

impl Manager {
    fn cxx_manager_inactive_animation(&self, significance: f32, inactive_s: f64, out: &mut ZoptInactiveAnimation) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_inactive_animation(black_box(self), significance, inactive_s, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_request_pose(&self, zombie: u64, grace_s: f64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_request_pose(black_box(self), zopt_core::Handle(zombie), grace_s) }.0
    }
}

impl Manager {
    fn cxx_manager_find_stale_poses(&self, shot: &ZoptShot, zombies: &mut [u64], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_find_stale_poses(black_box(self), black_box(ptr::from_ref(shot)).cast(), black_box(zombies.as_mut_ptr()).cast(), black_box(zombies.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_take_animations(&self, animations: &mut [ZoptAnimation], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_take_animations(black_box(self), black_box(animations.as_mut_ptr()).cast(), black_box(animations.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_animation(&self, zombie: u64, out: &mut ZoptAnimation) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_animation(black_box(self), zopt_core::Handle(zombie), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_set_wave_targeting(&self, zombie: u64, is_on: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_set_wave_targeting(black_box(self), zopt_core::Handle(zombie), is_on) }.0
    }
}

impl Manager {
    fn cxx_manager_update_targets(&self, elapsed_s: f64, targets: &[ZoptTarget]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_update_targets(black_box(self), elapsed_s, black_box(targets.as_ptr()).cast(), black_box(targets.len())) }.0
    }
}

impl Manager {
    fn cxx_manager_take_targets(&self, changes: &mut [ZoptTargetChange], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_take_targets(black_box(self), black_box(changes.as_mut_ptr()).cast(), black_box(changes.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_target(&self, zombie: u64, out: &mut u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_target(black_box(self), zopt_core::Handle(zombie), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_stats(&self, out: &mut ZoptManagerStats) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_stats(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Manager {
    fn cxx_manager_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_manager_abandon(black_box(self)) }.0
    }
}

fn new_navigation(manager: &Manager, settings: &[c_char], status: &mut u32) -> Box<Navigation> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_navigation_new(black_box(ptr::from_ref(manager)).cast(), black_box(settings.as_ptr()).cast(), black_box(settings.len()), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { Navigation::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl Navigation {
    fn cxx_navigation_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl Navigation {
    fn cxx_navigation_update(&self, elapsed_s: f64, players: &[ZoptLocation]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_update(black_box(self), elapsed_s, black_box(players.as_ptr()).cast(), black_box(players.len())) }.0
    }
}

impl Navigation {
    fn cxx_navigation_take_orders(&self, orders: &mut [ZoptNavigationOrder], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_take_orders(black_box(self), black_box(orders.as_mut_ptr()).cast(), black_box(orders.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Navigation {
    fn cxx_navigation_begin_wave(&self, wave_id: u64, zombies: u32, waypoints: &[ZoptLocation]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_begin_wave(black_box(self), wave_id, zombies, black_box(waypoints.as_ptr()).cast(), black_box(waypoints.len())) }.0
    }
}

impl Navigation {
    fn cxx_navigation_end_wave(&self, wave_id: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_end_wave(black_box(self), wave_id) }.0
    }
}

impl Navigation {
    fn cxx_navigation_add_zombie(&self, zombie: u64, wave_id: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_add_zombie(black_box(self), zopt_core::Handle(zombie), wave_id) }.0
    }
}

impl Navigation {
    fn cxx_navigation_remove_zombie(&self, zombie: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_remove_zombie(black_box(self), zopt_core::Handle(zombie)) }.0
    }
}

impl Navigation {
    fn cxx_navigation_report_move(&self, zombie: u64, outcome: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_report_move(black_box(self), zopt_core::Handle(zombie), zopt_core::navigation::MoveOutcome(outcome)) }.0
    }
}

impl Navigation {
    fn cxx_navigation_set_site(&self, site: &ZoptSite) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_set_site(black_box(self), black_box(ptr::from_ref(site)).cast()) }.0
    }
}

impl Navigation {
    fn cxx_navigation_remove_site(&self, site_id: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_remove_site(black_box(self), site_id) }.0
    }
}

impl Navigation {
    fn cxx_navigation_stats(&self, out: &mut ZoptNavigationStats) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_stats(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Navigation {
    fn cxx_navigation_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_navigation_abandon(black_box(self)) }.0
    }
}

fn new_recording(graph: &Graph, kind: u32, status: &mut u32) -> Box<Recording> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_recording_new(black_box(ptr::from_ref(graph)).cast(), zopt_core::recording::RecordingKind(kind), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { Recording::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl Recording {
    fn cxx_recording_read(&self, bytes: &mut [u8], out: &mut ZoptRecordingRead) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_recording_read(black_box(self), black_box(bytes.as_mut_ptr()).cast(), black_box(bytes.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Recording {
    fn cxx_recording_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_recording_abandon(black_box(self)) }.0
    }
}

fn new_registry(status: &mut u32) -> Box<Registry> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_registry_new(&raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { Registry::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl Registry {
    fn cxx_registry_issue(&self, out: &mut u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_registry_issue(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Registry {
    fn cxx_registry_release(&self, handle: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_registry_release(black_box(self), zopt_core::Handle(handle)) }.0
    }
}

impl Registry {
    fn cxx_registry_is_live(&self, handle: u64, out: &mut bool) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_registry_is_live(black_box(self), zopt_core::Handle(handle), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Registry {
    fn cxx_registry_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_registry_abandon(black_box(self)) }.0
    }
}

fn new_stream_decoder(settings: &[c_char], status: &mut u32) -> Box<StreamDecoder> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_stream_decoder_new(black_box(settings.as_ptr()).cast(), black_box(settings.len()), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { StreamDecoder::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl StreamDecoder {
    fn cxx_stream_decoder_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_watch(&self, actor: u64, entered_at: u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_watch(black_box(self), zopt_core::Handle(actor), zopt_core::stream::StreamTime(entered_at)) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_forget(&self, actor: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_forget(black_box(self), zopt_core::Handle(actor)) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_receive(&self, message: &[u8], now_s: f64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_receive(black_box(self), black_box(message.as_ptr()).cast(), black_box(message.len()), now_s) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_take_notices(&self, notices: &mut [ZoptNotice], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_take_notices(black_box(self), black_box(notices.as_mut_ptr()).cast(), black_box(notices.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_most_shown(&self, out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_most_shown(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_acknowledge(&self, bytes: &mut [u8], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_acknowledge(black_box(self), black_box(bytes.as_mut_ptr()).cast(), black_box(bytes.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_render_time_s(&self, now_s: f64, out: &mut f64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_render_time_s(black_box(self), now_s, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_show(&self, render_time_s: f64, states: &mut [ZoptActorState], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_show(black_box(self), render_time_s, black_box(states.as_mut_ptr()).cast(), black_box(states.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_extrapolate(&self, render_time_s: f64, states: &mut [ZoptActorState], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_extrapolate(black_box(self), render_time_s, black_box(states.as_mut_ptr()).cast(), black_box(states.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl StreamDecoder {
    fn cxx_stream_decoder_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_stream_decoder_abandon(black_box(self)) }.0
    }
}

fn cxx_stream_room(link: &ZoptStreamLink, out: &mut ZoptStreamRoom) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_stream_room(black_box(ptr::from_ref(link)).cast(), black_box(ptr::from_mut(out)).cast()) }.0
}

fn cxx_stream_rules(out: &mut ZoptStreamRules) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_stream_rules(black_box(ptr::from_mut(out)).cast()) }.0
}

fn cxx_find_visible_moves(viewers: &[ZoptViewer], posed: &[ZoptActorState], placed: &[ZoptActorState], due: &mut [u8]) -> u32 {
    // SAFETY: every pointer comes from a reference.
    unsafe { zopt_find_visible_moves(black_box(viewers.as_ptr()).cast(), black_box(viewers.len()), black_box(posed.as_ptr()).cast(), black_box(posed.len()), black_box(placed.as_ptr()).cast(), black_box(placed.len()), black_box(due.as_mut_ptr()).cast(), black_box(due.len())) }.0
}

fn new_uro_governor(settings: &[c_char], status: &mut u32) -> Box<UroGovernor> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_uro_governor_new(black_box(settings.as_ptr()).cast(), black_box(settings.len()), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { UroGovernor::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl UroGovernor {
    fn cxx_uro_governor_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_uro_governor_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl UroGovernor {
    fn cxx_uro_governor_update(&self, elapsed_s: f64, out: &mut bool) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_uro_governor_update(black_box(self), elapsed_s, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl UroGovernor {
    fn cxx_uro_governor_decide(&self, mesh: u32, out: &mut u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_uro_governor_decide(black_box(self), zopt_core::uro::MeshState(mesh), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl UroGovernor {
    fn cxx_uro_governor_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_uro_governor_abandon(black_box(self)) }.0
    }
}

fn new_walk(registry: &Registry, settings: &[c_char], status: &mut u32) -> Box<Walk> {
    let mut made = ptr::null_mut();
    // SAFETY: every pointer comes from a reference.
    *status = unsafe { zopt_walk_new(black_box(ptr::from_ref(registry)).cast(), black_box(settings.as_ptr()).cast(), black_box(settings.len()), &raw mut made) }.0;
    // SAFETY: it was boxed just now.
    if made.is_null() { Walk::never_made() } else { unsafe { Box::from_raw(made) } }
}

impl Walk {
    fn cxx_walk_apply_settings(&self, settings: &[c_char]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_apply_settings(black_box(self), black_box(settings.as_ptr()).cast(), black_box(settings.len())) }.0
    }
}

impl Walk {
    fn cxx_walk_set_tile(&self, tile_id: u64, corners: &[ZoptLocation], corner_counts: &[u32], links: &[ZoptGroundLink]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_set_tile(black_box(self), tile_id, black_box(corners.as_ptr()).cast(), black_box(corners.len()), black_box(corner_counts.as_ptr()).cast(), black_box(corner_counts.len()), black_box(links.as_ptr()).cast(), black_box(links.len())) }.0
    }
}

impl Walk {
    fn cxx_walk_remove_tile(&self, tile_id: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_remove_tile(black_box(self), tile_id) }.0
    }
}

impl Walk {
    fn cxx_walk_clear_ground(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_clear_ground(black_box(self)) }.0
    }
}

impl Walk {
    fn cxx_walk_choose_tiles(&self, centres: &[ZoptLocation], chosen: &mut [u32], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_choose_tiles(black_box(self), black_box(centres.as_ptr()).cast(), black_box(centres.len()), black_box(chosen.as_mut_ptr()).cast(), black_box(chosen.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Walk {
    fn cxx_walk_invokers(&self, invokers: &mut [ZoptGroundInvoker], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_invokers(black_box(self), black_box(invokers.as_mut_ptr()).cast(), black_box(invokers.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Walk {
    fn cxx_walk_nearest_ground(&self, location: &ZoptLocation, within_cm: f64, out: &mut ZoptGroundPoint) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_nearest_ground(black_box(self), black_box(ptr::from_ref(location)).cast(), within_cm, black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Walk {
    fn cxx_walk_add(&self, state: &ZoptActorState, body: &ZoptWalkerBody) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_add(black_box(self), black_box(ptr::from_ref(state)).cast(), black_box(ptr::from_ref(body)).cast()) }.0
    }
}

impl Walk {
    fn cxx_walk_remove(&self, walker: u64) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_remove(black_box(self), zopt_core::Handle(walker)) }.0
    }
}

impl Walk {
    fn cxx_walk_set_targets(&self, targets: &[ZoptLocation]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_set_targets(black_box(self), black_box(targets.as_ptr()).cast(), black_box(targets.len())) }.0
    }
}

impl Walk {
    fn cxx_walk_set_obstacles(&self, obstacles: &[ZoptWalkObstacle]) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_set_obstacles(black_box(self), black_box(obstacles.as_ptr()).cast(), black_box(obstacles.len())) }.0
    }
}

impl Walk {
    fn cxx_walk_count(&self, out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_count(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Walk {
    fn cxx_walk_update(&self, elapsed_s: f64, states: &mut [ZoptActorState], out: &mut usize) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_update(black_box(self), elapsed_s, black_box(states.as_mut_ptr()).cast(), black_box(states.len()), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Walk {
    fn cxx_walk_status(&self, walker: u64, out: &mut u32) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_status(black_box(self), zopt_core::Handle(walker), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Walk {
    fn cxx_walk_stats(&self, out: &mut ZoptWalkStats) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_stats(black_box(self), black_box(ptr::from_mut(out)).cast()) }.0
    }
}

impl Walk {
    fn cxx_walk_abandon(&self) -> u32 {
        // SAFETY: every pointer comes from a reference.
        unsafe { zopt_walk_abandon(black_box(self)) }.0
    }
}
