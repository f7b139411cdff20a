// The C interface of Zombie Optimize. docs/reference/c-api.md explains it.
//
// A call returns a status, and writes `out` only if that is ZoptStatus_OK. zopt_last_error() says why it was not.
// A pointer must lead to as much live memory as its length says. Only an empty array's may be null.
// Any thread may call. Calls on one object take turns.
//
// Written by `cargo xtask generate`. Do not edit.

#ifndef ZOPT_H
#define ZOPT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define ZOPT_ABI_VERSION 1

// The records of one server world: their health, who has an actor, and what a shot hits. It holds up to 50,000.
typedef struct ZoptCrowd ZoptCrowd;

// Turns the poses of records into instances, for a client, a listen host or a standalone game.
typedef struct ZoptCrowdView ZoptCrowdView;

// Decides how the attacks and hits of one server world are sent.
typedef struct ZoptEvents ZoptEvents;

// Decides which actors each connection is sent, and in what order, for one server net driver.
typedef struct ZoptGraph ZoptGraph;

// Decides each zombie's LOD, rank, send rate, animation and target, for one world on a server or a client.
typedef struct ZoptManager ZoptManager;

// Decides which navigation invokers of one server world are on.
typedef struct ZoptNavigation ZoptNavigation;

// Shares the answers to queries among the zombies of one manager.
typedef struct ZoptQueryCache ZoptQueryCache;

// The text of one trace of a graph, for `zopt` to replay. Freeing it stops the recording.
typedef struct ZoptRecording ZoptRecording;

// Issues the handles of one world.
typedef struct ZoptRegistry ZoptRegistry;

// Turns one server connection's stream into smooth movement, on a client. Make a new one for each connection and
// world, and after a replay jumps.
typedef struct ZoptStreamDecoder ZoptStreamDecoder;

// Decides when the decorative meshes of one world use Update Rate Optimization.
typedef struct ZoptUroGovernor ZoptUroGovernor;

// Walks the zombies of one server world that have no actor to the nearest target, over a copy of the navmesh.
typedef struct ZoptWalk ZoptWalk;

// How a call ended. Later versions may add more, so treat an unknown one as a refusal.
typedef uint32_t ZoptStatus;
// The call did all that it was asked.
#define ZoptStatus_OK 0
// Some entries of a batch were skipped. The rest were applied.
#define ZoptStatus_PARTLY_REFUSED 1
// The object met a bug, or was abandoned. Every later call on it ends the same way, and it can only be freed.
#define ZoptStatus_FAILED 2
// The call came from inside a callback of the log or the profiler.
#define ZoptStatus_REENTERED 3
// A pointer is null. Only an empty array's may be.
#define ZoptStatus_NULL_POINTER 4
// A pointer is not aligned for its type.
#define ZoptStatus_MISALIGNED 5
// An array's length is more than any call could use.
#define ZoptStatus_BAD_LENGTH 6
// An output shares memory with another argument.
#define ZoptStatus_OVERLAP 7
// A pointer leads to another kind of object.
#define ZoptStatus_WRONG_OBJECT 8
// A text is not UTF-8.
#define ZoptStatus_INVALID_TEXT 9
// An argument, or a field of one, breaks its rule.
#define ZoptStatus_INVALID_VALUE 10
// The settings could not be applied, and the old ones stay in force.
#define ZoptStatus_INVALID_SETTINGS 11
// A handle is null, was released, or was never added to this object.
#define ZoptStatus_STALE_HANDLE 12
// A handle comes from another world's registry.
#define ZoptStatus_FOREIGN_HANDLE 13
// The handle was added before.
#define ZoptStatus_ALREADY_ADDED 14
// A fixed limit would be passed.
#define ZoptStatus_LIMIT_REACHED 15
// The actor would become its own ancestor.
#define ZoptStatus_PARENT_CYCLE 16
// Stream bytes come from a library with another wire format.
#define ZoptStatus_OTHER_STREAM_FORMAT 17
// Bytes are not a stream message, or not an acknowledgement.
#define ZoptStatus_MALFORMED_STREAM 18

// Names an actor or a connection: an index, a generation and the tag of its registry. Zero is null.
typedef uint64_t ZoptHandle;
// Names nothing.
#define ZoptHandle_NULL 0
// Shifting a handle right by this many bits leaves its index.
#define ZoptHandle_INDEX_SHIFT 44

// Where an actor is that questions target or answers name.
typedef struct ZoptActorReport {
  // The actor. The manager need not know it.
  ZoptHandle actor;
  // Where it is.
  double position_cm[3];
  // Not 0 for one that may move at any moment, such as a player. Any other counts as moving once it has moved.
  uint32_t can_move;
} ZoptActorReport;

// When a query may use another zombie's answer, as bits.
typedef uint32_t ZoptSharing;
// From a zombie within the narrow range, whatever its targets.
#define ZoptSharing_NARROW 0
// The range is the wide one.
#define ZoptSharing_WIDE 1
// Both must have the same main target, and not a null one.
#define ZoptSharing_SAME_MAIN_TARGET 2
// Both must have the same alternate target, and not a null one.
#define ZoptSharing_SAME_ALTERNATE_TARGET 4
// Both must close on the same main target from a like direction, with the asker the farther from it.
#define ZoptSharing_SIMILAR_APPROACH 8

// A zombie's question.
typedef struct ZoptQuestion {
  // A zombie of the manager.
  ZoptHandle asker;
  // The query's template, numbered by the host. The counters are kept under this.
  uint64_t template_id;
  // The query's run mode, numbered by the host.
  uint32_t run_mode;
  // When an answer may be reused. Questions that differ in this share nothing.
  ZoptSharing sharing;
  // The asker's main target, or null.
  ZoptHandle main_target;
  // The asker's alternate target, or null.
  ZoptHandle alternate_target;
  // Where the main target is. A similar approach needs it. In any question, it tells the cache if the target moved.
  double target_position_cm[3];
} ZoptQuestion;

// One resolved parameter of a query. Their order does not matter.
typedef struct ZoptQueryParameter {
  // Its name, numbered by the host.
  uint64_t name_id;
  // Its value. A double holds any of the engine's floats, integers and switches exactly.
  double value;
} ZoptQueryParameter;

// Names one question while it runs or waits. It is never 0.
typedef uint64_t ZoptTicket;

// One item of an answer.
typedef struct ZoptAnswerItem {
  // The actor that it names, or null for a location.
  ZoptHandle actor;
  // The location, or where the actor was.
  double position_cm[3];
} ZoptAnswerItem;

// What an asker should do.
typedef uint32_t ZoptVerdict;
// Run the query, and then finish or cancel the ticket.
#define ZoptVerdict_RUN 0
// Use the item. The ticket is closed.
#define ZoptVerdict_REUSE 1
// Wait for a later reply with the same ticket, which says to run or to reuse.
#define ZoptVerdict_WAIT 2

// The cache's reply to a question.
typedef struct ZoptReply {
  // The zombie that asked.
  ZoptHandle asker;
  // The question.
  ZoptTicket ticket;
  // The zombie whose answer is reused or awaited, or null.
  ZoptHandle holder;
  // The item to reuse.
  struct ZoptAnswerItem item;
  // What to do.
  ZoptVerdict verdict;
} ZoptReply;

// Which of the items that a query accepted are handed out. The numbers are those of Unreal's `EEnvQueryRunMode`.
typedef uint32_t ZoptSelection;
// The best alone.
#define ZoptSelection_BEST 0
// Those within 5 % of the best score, in random order.
#define ZoptSelection_RANDOM_BEST_5_PERCENT 1
// Those within 25 % of the best score, in random order.
#define ZoptSelection_RANDOM_BEST_25_PERCENT 2
// Those that reach `cache.all_matching_score_share` of the best score, best first.
#define ZoptSelection_ALL_MATCHING 3

// The counters of one template.
typedef struct ZoptQueryStats {
  // The template.
  uint64_t template_id;
  // Questions that reused an answer, at once or after waiting.
  uint64_t hits;
  // Questions that were told to run, at once or after waiting.
  uint64_t misses;
  // Questions that waited first.
  uint64_t waits;
  // Queries that finished, with or without items.
  uint64_t finished;
  // Their mean time from being told to run to finishing, by the cache's clock.
  double mean_query_s;
} ZoptQueryStats;

// What the cache holds.
typedef struct ZoptCacheStats {
  // Answers.
  uint32_t answers;
  // Queries that are running.
  uint32_t running;
  // Questions that wait for one of them.
  uint32_t waiting;
  // Replies not yet taken.
  uint32_t waiting_replies;
  // Templates that have counters.
  uint32_t templates;
} ZoptCacheStats;

// A run of frames in an animation that was baked into a texture. It is no clip unless it has two frames or more.
typedef struct ZoptClip {
  // Its first frame.
  uint32_t first_frame;
  // Its last, which is shown too.
  uint32_t last_frame;
} ZoptClip;

// What records of one kind have in common.
typedef struct ZoptCrowdKind {
  // Of its upright capsule, whose centre is the record's position.
  float radius_cm;
  // From the capsule's centre to its top.
  float half_height_cm;
  // Each record gets a top speed between this and the next.
  float min_speed_cm_s;
  // The highest of those.
  float max_speed_cm_s;
  // What a record starts with.
  float health;
  // Not 0 if the host can make actors of it.
  uint32_t has_class;
  // Added to the heading of its instances, for a mesh that does not face along X.
  float mesh_yaw_degrees;
  // The rate at which its clips were baked.
  float frames_per_s;
  // The speed at which its walk plays at that rate.
  float stride_speed_cm_s;
  // Loops while it stands.
  struct ZoptClip idle;
  // Loops while it moves.
  struct ZoptClip walk;
  // Loops while it is attacking.
  struct ZoptClip attack;
  // Plays once.
  struct ZoptClip death;
} ZoptCrowdKind;

// What an actor is doing, as bits. Bits without a name here are ignored.
typedef uint32_t ZoptActorFlags;
// None of the others.
#define ZoptActorFlags_NONE 0
// In an attack.
#define ZoptActorFlags_ATTACKING 1
// In the air.
#define ZoptActorFlags_FALLING 2
// Moved by an animation.
#define ZoptActorFlags_ROOT_MOTION 4
// It did not travel to this position. Set it for that one move.
#define ZoptActorFlags_TELEPORTED 8
// Four bits for the game. A change of them is sent like the start of an attack.
#define ZoptActorFlags_GAME 240

// Where an actor is and what it is doing. The host fills one for each actor that changed, and passes the same array
// to the manager and the graph.
typedef struct ZoptActorState {
  // The actor.
  ZoptHandle actor;
  // Its position.
  double position_cm[3];
  // Its velocity, in centimetres a second.
  float velocity_cm_s[3];
  // Its heading.
  float yaw_degrees;
  // What it is doing.
  ZoptActorFlags flags;
} ZoptActorState;

// Why a zombie keeps its actor however far it is, as bits. It also does while its flags say that it attacks, falls
// or is moved by an animation. Of these, only being pinned holds a corpse.
typedef uint32_t ZoptActorHolds;
// No reason.
#define ZoptActorHolds_NONE 0
// The game says so.
#define ZoptActorHolds_PINNED 1
// It is doing what no instance can: playing a montage, lying as a ragdoll, or riding on something.
#define ZoptActorHolds_BUSY 2

// All that a server knows of one record.
typedef struct ZoptCrowdRecord {
  // Its last move.
  struct ZoptActorState state;
  // Its kind's number.
  uint32_t kind;
  // It is dead at 0.
  float health;
  // The game's own. They stay on the server.
  uint32_t game_bits;
  // Its own top speed.
  float speed_cm_s;
  // Why it keeps its actor.
  ZoptActorHolds holds;
  // 1 if it has an actor, and 0 if not.
  uint32_t has_actor;
} ZoptCrowdRecord;

// A point in the world.
typedef struct ZoptLocation {
  // Where it is.
  double position_cm[3];
} ZoptLocation;

// A record is to get an actor, or to give one up.
typedef struct ZoptSwap {
  // The record.
  ZoptHandle actor;
  // Its kind's number.
  uint32_t kind;
  // 1 if it gets one, and 0 if it gives one up.
  uint32_t gets_actor;
} ZoptSwap;

// A trace that is about to be made.
typedef struct ZoptShot {
  // Where it starts.
  double start_cm[3];
  // Where it ends.
  double end_cm[3];
  // Of the sphere that it sweeps; 0 for a line.
  double radius_cm;
} ZoptShot;

// A record that a shot touches.
typedef struct ZoptCrowdHit {
  // The record.
  ZoptHandle actor;
  // Where its capsule is first touched.
  double point_cm[3];
  // Where its centre was at the time that was asked about.
  double centre_cm[3];
  // How far the shot had gone. For one of no length, how far the capsule is from its start.
  double distance_cm;
  // Its kind's number.
  uint32_t kind;
  // 1 if it has an actor, and 0 if not.
  uint32_t has_actor;
} ZoptCrowdHit;

// What a crowd holds now, and what it has done since it was made.
typedef struct ZoptCrowdStats {
  // Records, with those that have actors.
  uint64_t records;
  // Those that have.
  uint64_t actors;
  // Times that a record got an actor.
  uint64_t promotions;
  // Times that one gave it up.
  uint64_t demotions;
  // Records that have died.
  uint64_t deaths;
} ZoptCrowdStats;
// The most records that a crowd holds.
#define ZoptCrowdStats_MAX_RECORDS 50000

// What became of a record on a client. Later versions may add more reasons to leave.
typedef uint32_t ZoptRecordEvent;
// It is shown from now on. For one that is shown already, its kind has changed.
#define ZoptRecordEvent_ENTERED 0
// It is no longer relevant, and may enter again.
#define ZoptRecordEvent_OUT_OF_RANGE 1
// It died. If it has an actor, that stays.
#define ZoptRecordEvent_DIED 2
// The game removed it.
#define ZoptRecordEvent_REMOVED 3

// A record's enter or leave. Each leave follows an enter of the same handle.
typedef struct ZoptNotice {
  // The server's handle for it.
  ZoptHandle actor;
  // Where it entered or died, or else where it was last shown.
  double position_cm[3];
  // Its heading there.
  float yaw_degrees;
  // What became of it.
  ZoptRecordEvent event;
  // Its `class_id` when it last had no actor.
  uint32_t kind;
} ZoptNotice;
// Every kind's number is below this.
#define ZoptNotice_KIND_LIMIT 65536

// How long the arrays of a frame's instances have to be.
typedef struct ZoptDrawing {
  // Instances, corpses included.
  uint32_t instances;
  // Batches: two for each kind.
  uint32_t batches;
} ZoptDrawing;

// One copy of a kind's mesh, with what motion vectors need of the frame before.
typedef struct ZoptInstance {
  // The record. That of a corpse is stale.
  ZoptHandle actor;
  // Where its feet are.
  double position_cm[3];
  // Where they were. After a spawn or a teleport, where they are.
  double previous_position_cm[3];
  // The Z and W of its quaternion, whose X and Y are 0.
  float rotation[2];
  // What they were.
  float previous_rotation[2];
  // The baked frame to show.
  float frame;
  // The one that was shown.
  float previous_frame;
} ZoptInstance;

// The instances that one component draws.
typedef struct ZoptInstanceBatch {
  // Their kind's number.
  uint32_t kind;
  // 1 for those near enough to cast shadows, and 0 for the others.
  uint32_t is_near;
  // Where they start in the array of instances.
  uint32_t first;
  // How many there are, which may be 0.
  uint32_t count;
} ZoptInstanceBatch;

// What a multicast tells of.
typedef uint32_t ZoptEventKind;
// An attack, with its montage and play rate.
#define ZoptEventKind_ATTACK 0
// A hit reaction, with the seed of its variant.
#define ZoptEventKind_HIT 1
// A montage named by tag and index.
#define ZoptEventKind_TAGGED 2

// How to send a message.
typedef uint32_t ZoptReliability;
// It may be lost.
#define ZoptReliability_UNRELIABLE 0
// It is sent again until it arrives.
#define ZoptReliability_RELIABLE 1

// A hit whose details one connection may want.
typedef struct ZoptHit {
  // Numbered upwards by the host, which keeps the details.
  uint64_t hit_id;
  // Where the zombie is.
  double position_cm[3];
  // 0 if the connection has no open channel for the zombie. Pass 1 where that is unknown.
  uint32_t has_channel;
} ZoptHit;

// The channel that carries a connection's hits, as it is now.
typedef struct ZoptHitChannel {
  // The connection, numbered by the host.
  uint64_t connection_id;
  // The slots in use in its reliable buffer.
  uint32_t unacknowledged;
  // All the slots of that buffer. With 0, for unknown, it gets one reliable message a frame.
  uint32_t capacity;
  // 0 if the connection has no bandwidth left in this frame.
  uint32_t is_ready;
} ZoptHitChannel;

// One message of hits.
typedef struct ZoptHitMessage {
  // How many hits it holds; 0 if the connection gets no more in this frame.
  uint32_t count;
  // How to send it.
  ZoptReliability delivery;
} ZoptHitMessage;

// The counters of hits. A hit counts once for each connection that it was queued for.
typedef struct ZoptEventStats {
  // The details of hits below this are no longer needed. It is the largest number if none waits.
  uint64_t oldest_waiting_hit_id;
  // Hits that wait now.
  uint64_t waiting;
  // Hits put in reliable messages.
  uint64_t sent_reliably;
  // Hits put in unreliable messages.
  uint64_t sent_unreliably;
  // Hits that were too far away, or on a zombie that the connection lacked.
  uint64_t skipped;
  // Hits that waited too long, found the queue full or lost their connection.
  uint64_t dropped;
} ZoptEventStats;

// A montage that a client has just heard of.
typedef struct ZoptMontageEvent {
  // When the server started it.
  double started_s;
  // The server's time now, as the client knows it.
  double now_s;
  // Its play rate, times the asset's own scale.
  float play_rate;
  // Its length at a rate of 1.
  float length_s;
  // Its number among the zombie's events, from 1. It may wrap.
  uint32_t sequence;
  // The newest of those that this client has handled, or 0.
  uint32_t last_sequence;
} ZoptMontageEvent;

// Whether and where a montage starts.
typedef struct ZoptMontageStart {
  // The position to start from.
  float position_s;
  // 0 if it is over, was handled before, or was overtaken by a later event.
  uint32_t plays;
} ZoptMontageStart;

// One section of a montage. A montage's sections come in the order of their starts.
typedef struct ZoptMontageSection {
  // Where it starts.
  float start_s;
  // Where it ends.
  float end_s;
  // The section that follows it, from 0. Any number past the last section ends the montage.
  uint32_t next;
} ZoptMontageSection;

// Where a montage is.
typedef struct ZoptPlayhead {
  // Its position.
  float position_s;
  // Its play rate, times the asset's own scale; 0 while it is paused.
  float play_rate;
} ZoptPlayhead;

// What is known of a playing montage. Begin with its playhead and `planned_s`, and the rest at 0.
typedef struct ZoptMontageWatch {
  // Where it was last seen.
  struct ZoptPlayhead playhead;
  // What is left of the time that it would take to play straight through.
  float planned_s;
  // How long it has been at that position without being paused.
  float still_s;
  // 0 until its position first changes. It never does on a mesh that does not tick.
  uint32_t has_moved;
  // 1 if it has just jumped, paused or changed its rate, which clients cannot foresee.
  uint32_t has_departed;
  // 1 while it is under way: within its planned time, or still moving.
  uint32_t is_live;
  // 1 if its course leads into a loop.
  uint32_t is_endless;
} ZoptMontageWatch;

// The side of a zombie that a blow strikes.
typedef uint32_t ZoptHitSide;
// For a hit, it is not known. For a reaction, it does not matter.
#define ZoptHitSide_ANY 0
// Its front.
#define ZoptHitSide_FRONT 1
// Its own right.
#define ZoptHitSide_RIGHT 2
// Its back.
#define ZoptHitSide_BACK 3
// Its own left.
#define ZoptHitSide_LEFT 4

// How the body part that a reaction is made for compares with the one that was struck.
typedef uint32_t ZoptPartFit;
// It is another part.
#define ZoptPartFit_OTHER 0
// The reaction names no part.
#define ZoptPartFit_ANY 1
// It includes the struck part, as an arm does its hand.
#define ZoptPartFit_PARENT 2
// It is the struck part.
#define ZoptPartFit_EXACT 3

// One of the reactions that a zombie could play for a hit.
typedef struct ZoptHitReaction {
  // The side that it is made for.
  ZoptHitSide side;
  // How its body part fits the hit.
  ZoptPartFit part_fit;
} ZoptHitReaction;

// Which fields of a tuning are set, as bits.
typedef uint32_t ZoptTuningFields;
// `rate_hz` is set.
#define ZoptTuningFields_RATE 1
// `cull_distance_cm` is set.
#define ZoptTuningFields_CULL_DISTANCE 2
// `priority` is set.
#define ZoptTuningFields_PRIORITY 4
// `distance_scale` is set.
#define ZoptTuningFields_DISTANCE_SCALE 8
// `starvation_scale` is set.
#define ZoptTuningFields_STARVATION_SCALE 16
// `bias` is set.
#define ZoptTuningFields_BIAS 32
// `linger_frames` is set.
#define ZoptTuningFields_LINGER 64
// All are set.
#define ZoptTuningFields_ALL 127

// One tier of an actor's settings: its class's, its own, or one connection's. A field that is not set comes from the
// tier before, and at last from the `graph` settings of the same names. All zeros sets nothing.
typedef struct ZoptTuning {
  // Which of the others are set.
  ZoptTuningFields fields;
  // Sends a second; 0 is every frame.
  float rate_hz;
  // How near a viewer must be; 0 is any distance.
  float cull_distance_cm;
  // Multiplies the score.
  float priority;
  // How much being near a viewer adds to the score.
  float distance_scale;
  // How much each period since the last send adds to the score.
  float starvation_scale;
  // Added to the score.
  float bias;
  // How many frames a client keeps the actor after it stops being relevant.
  uint32_t linger_frames;
} ZoptTuning;

// The rule that decides which connections an actor is relevant to.
typedef uint32_t ZoptRoute;
// Connections with a viewer within its cull distance. It serves static, moving and dormancy-driven actors alike,
// because an actor that does not move costs no upkeep.
#define ZoptRoute_SPATIAL 0
// Every connection.
#define ZoptRoute_ALWAYS 1
// The connection in `target`, if any.
#define ZoptRoute_OWNED 2
// The connections in `group`, at any distance.
#define ZoptRoute_GROUP 3
// The connections in `group` at any distance, and the others as a spatial actor.
#define ZoptRoute_GROUP_OR_SPATIAL 4
// Whoever is sent the actor in `target`, and in the same frame.
#define ZoptRoute_DEPENDENT 5
// Whoever has the actor in `target`, at its own rate.
#define ZoptRoute_ATTACHED 6

// What kind of actor it is, as bits.
typedef uint32_t ZoptTraits;
// An ordinary actor.
#define ZoptTraits_NONE 0
// Follows the zombie policy, and keeps within the zombies' share of a link.
#define ZoptTraits_ZOMBIE 1
// Clients destroy it when it leaves while dormant. They always do so with a zombie.
#define ZoptTraits_DROP_DORMANT_COPY 2
// The host signals every change of this zombie's other properties, so it needs no floor under its rate.
#define ZoptTraits_MARKS_CHANGES 4
// The engine does not replicate this zombie's movement, so a connection that takes the stream gets it from there.
#define ZoptTraits_STREAMED 8
// This zombie is a corpse that has settled. Under any policy it is sent at a corpse's rate.
#define ZoptTraits_SETTLED 16
// This streamed zombie has no actor, and `class_id` is its kind. It is never a send or a leave: the stream tells of
// its coming and going, whatever `stream.enabled` says. Once it has had this trait it is a record, and the stream
// goes on doing so while it has an actor. On losing the trait it is listed as an enter. When it gains the trait,
// the host takes its actor from the clients.
#define ZoptTraits_ACTORLESS 32

// Where an actor belongs in the graph. All zeros is a spatial actor of class 0 in the persistent level.
typedef struct ZoptPlacement {
  // Who it is relevant to.
  ZoptRoute route;
  // The group of the two group routes, numbered by the host.
  uint32_t group;
  // The owning connection, or the parent actor, for the routes that name one.
  ZoptHandle target;
  // The class that gives its defaults, numbered by the host.
  uint32_t class_id;
  // Its level, numbered by the host. Every connection has level 0.
  uint32_t level;
  // What kind of actor it is.
  ZoptTraits traits;
} ZoptPlacement;

// Whether an actor is asleep.
typedef uint32_t ZoptDormancy;
// Follows its rate.
#define ZoptDormancy_AWAKE 0
// Due until each connection reports it settled, and then not until a flush.
#define ZoptDormancy_ALL 1
// Dormant for the connections whose relation to it says so, and awake for the others.
#define ZoptDormancy_PARTIAL 2
// Placed in the level, and not sent until its first flush, which makes it dormant for all.
#define ZoptDormancy_INITIAL 3

// Something that happened to an actor.
typedef uint32_t ZoptSignal;
// Send it in the next frame, ahead of the rest, to every connection that has it. This also flushes it.
#define ZoptSignal_FORCE 0
// A dormant actor has changed: send it until it settles again.
#define ZoptSignal_FLUSH 1
// Send it one last time to the connections that have it. They keep their copies, and get no leave.
#define ZoptSignal_TEAR_OFF 2
// It stops replicating: it stays on the clients that have it, and meets no others.
#define ZoptSignal_PAUSE 3
// It replicates again.
#define ZoptSignal_RESUME 4
// Something other than its movement changed. It is due at once, though not ahead of the rest. Under the adaptive
// policy a zombie is then sent again a round trip later, as it is after a forced update, in case that was lost.
#define ZoptSignal_CHANGED 5
// A record has died, and the stream tells its clients so, and where. If it has an actor, that goes on as any other
// streamed zombie. If not, it can be removed at once. This does nothing to a zombie that is not a record.
#define ZoptSignal_DIED 6

// A new send rate for one actor.
typedef struct ZoptRateChange {
  // The actor.
  ZoptHandle actor;
  // Sends a second; 0 is every frame.
  float rate_hz;
} ZoptRateChange;

// What is known of a connection's link, and its own budget. All zeros is an unknown link with the settings' budget.
typedef struct ZoptLink {
  // The link's speed; 0 if unknown. Zombies get a share of it.
  uint32_t speed_bytes_per_second;
  // The time to the client and back.
  float round_trip_s;
  // Replaces `graph.max_sends_per_frame`, unless 0.
  uint32_t max_sends_per_frame;
  // Replaces `graph.max_bytes_per_second`, unless 0.
  uint32_t max_bytes_per_second;
  // Replaces `graph.max_enters_per_frame`, unless 0.
  uint32_t max_enters_per_frame;
} ZoptLink;
// The speed of a connection that is not on the network, such as a replay. It takes no share of the uplink.
#define ZoptLink_UNMETERED 4294967295

// What the game has decided about one actor for one connection, as bits.
typedef uint32_t ZoptRelation;
// Nothing: the actor's route decides.
#define ZoptRelation_NONE 0
// Not relevant, whatever its route says.
#define ZoptRelation_HIDDEN 1
// Relevant at any distance, whatever its route says. Hiding wins over it.
#define ZoptRelation_SHOWN 2
// Dormant, while the actor's dormancy is partial.
#define ZoptRelation_DORMANT 4

// A player's point of view.
typedef struct ZoptViewer {
  // Where the camera is.
  double position_cm[3];
  // Where it looks, at any length. Zero means unknown, and everything then counts as in view.
  float direction[3];
  // The full horizontal field of view, above 0 and at most 360.
  float fov_degrees;
} ZoptViewer;

// What a send is, as bits. Later versions may set more.
typedef uint32_t ZoptSendFlags;
// The first since the actor became relevant.
#define ZoptSendFlags_ENTER 1
// The actor is dormant here, and stays due until it is reported settled.
#define ZoptSendFlags_DORMANT 2
// The last, for a torn-off actor.
#define ZoptSendFlags_TEAR_OFF 4
// The actor is a zombie.
#define ZoptSendFlags_ZOMBIE 8
// The actor is in the connection's focus, or is sent along with one that is. These sends come before all others.
#define ZoptSendFlags_FOCUS 16
// The send was forced, or is of a near zombie that attacks or has changed. Leave no bytes for the stream before it.
#define ZoptSendFlags_URGENT 32

// An actor to send now.
typedef struct ZoptDueActor {
  // The actor.
  ZoptHandle actor;
  // What the send is.
  ZoptSendFlags flags;
} ZoptDueActor;

// Why an actor left a connection.
typedef uint32_t ZoptLeaveReason;
// It is too far, has a new owner or group, lost its parent, or gave up its channel to a nearer one.
#define ZoptLeaveReason_NOT_RELEVANT 0
// It was removed from the graph, so its handle is stale.
#define ZoptLeaveReason_REMOVED 1
// The client does not have its level.
#define ZoptLeaveReason_LEVEL_UNLOADED 2
// It is too far while dormant, and the client should keep its copy.
#define ZoptLeaveReason_KEEP_DORMANT_COPY 3

// An actor that a connection no longer has.
typedef struct ZoptLeave {
  // The actor.
  ZoptHandle actor;
  // Why it left.
  ZoptLeaveReason reason;
} ZoptLeave;

// How much a gather wrote.
typedef struct ZoptGathered {
  // Sends written, in the order to send them.
  uint32_t sends;
  // Leaves written. Apply them before the sends.
  uint32_t leaves;
  // Sends that a budget or the array's length held back. They stay due.
  uint32_t waiting_sends;
  // Leaves that did not fit. Nothing enters until they have been taken.
  uint32_t waiting_leaves;
  // The bytes that this frame's sends may take. The list was cut by estimated sizes, so stop at this many real ones.
  uint32_t allowed_bytes;
  // The same, for the zombies among them.
  uint32_t allowed_zombie_bytes;
} ZoptGathered;

// What became of a send.
typedef uint32_t ZoptDelivery;
// The host did not send it, so it stays due.
#define ZoptDelivery_DROPPED 0
// It was sent.
#define ZoptDelivery_SENT 1
// It was sent, and had no change to carry.
#define ZoptDelivery_UNCHANGED 2
// The client is up to date with a dormant actor. For any other this is the same as sent.
#define ZoptDelivery_SETTLED 3

// The host's report on one send.
typedef struct ZoptOutcome {
  // What became of it.
  ZoptDelivery delivery;
  // Its size, headers included.
  uint32_t bytes;
} ZoptOutcome;

// Why an actor was or was not sent to a connection. Later versions may add more.
typedef uint32_t ZoptReason;
// There is no question, or its connection has not been gathered since.
#define ZoptReason_UNANSWERED 0
// It was sent.
#define ZoptReason_SENT 1
// It was in the list, and the host did not send it.
#define ZoptReason_DROPPED 2
// It was due, and did not fit.
#define ZoptReason_OVER_BUDGET 3
// No viewer is near enough.
#define ZoptReason_OUT_OF_RANGE 4
// The client does not have its level.
#define ZoptReason_LEVEL_NOT_LOADED 5
// Its owner, group or parent rules it out, or the game hid it.
#define ZoptReason_NOT_RELEVANT 6
// It is dormant.
#define ZoptReason_DORMANT 7
// Its rate, or its parent's, does not make it due yet.
#define ZoptReason_NOT_DUE 8
// The client shows it near enough to where it is.
#define ZoptReason_WITHIN_ERROR 9
// It is paused or torn off.
#define ZoptReason_NOT_REPLICATING 10
// It, or the connection, is no longer in the graph.
#define ZoptReason_REMOVED 11

// The answer to a question, beside its text.
typedef struct ZoptAnswer {
  // The reason in short.
  ZoptReason reason;
  // The length of the text that was written. It has no zero at its end.
  uint32_t text_bytes;
} ZoptAnswer;

// What a graph is recording.
typedef struct ZoptRecordingStatus {
  // The memory that the recent past takes.
  uint64_t ring_bytes;
  // How much of the recent past a recording of it would hold.
  float ring_s;
  // 1 if sustained saturation calls for a recording of the recent past. Making one clears it.
  uint32_t is_ring_due;
  // The recordings that are still running.
  uint32_t running;
  // The actors and connections that wait for a name.
  uint32_t unnamed;
} ZoptRecordingStatus;

// Whether a connection gets the movement of streamed zombies by the stream.
typedef uint32_t ZoptStreaming;
// It does not: they are sent as any other zombie.
#define ZoptStreaming_OFF 0
// It does, and its client acknowledges.
#define ZoptStreaming_ACKNOWLEDGED 1
// It does and never answers, as a replay does not. Every update stands alone, at about twice the size.
#define ZoptStreaming_ONE_WAY 2

// A moment on a server's stream. It wraps every 17 minutes.
typedef uint32_t ZoptStreamTime;
// No particular moment.
#define ZoptStreamTime_UNKNOWN 0

// How much was written to a connection's stream in a frame.
typedef struct ZoptStreamed {
  // Messages written, one after another.
  uint32_t messages;
  // Their length in all.
  uint32_t bytes;
  // Zombies in them that were due.
  uint32_t updates;
  // Zombies in them only because an update was lost, or might be.
  uint32_t repeats;
  // Zombies that the budget or the arrays' lengths held back. They stay due.
  uint32_t waiting;
} ZoptStreamed;
// The first byte of every message and acknowledgement. Server and client must agree on it.
#define ZoptStreamed_FORMAT 3
// The longest message, which is short enough that the engine never splits it.
#define ZoptStreamed_MAX_MESSAGE_BYTES 900
// The longest acknowledgement.
#define ZoptStreamed_MAX_ACKNOWLEDGEMENT_BYTES 260

// What a graph holds now, and what it has done since it was made.
typedef struct ZoptGraphStats {
  // Actors in the graph.
  uint64_t actors;
  // Connections in the graph.
  uint64_t connections;
  // The actors that connections hold, summed over connections.
  uint64_t held;
  // Frames begun.
  uint64_t frames;
  // Sends handed to the host, enters included.
  uint64_t sends;
  // Leaves handed to the host.
  uint64_t leaves;
  // Sends held back, counted once for each frame they waited.
  uint64_t waiting_sends;
  // Moves refused for a bad handle or value.
  uint64_t refused_moves;
} ZoptGraphStats;

// How serious a message is.
typedef uint32_t ZoptLogLevel;
// An object has failed.
#define ZoptLogLevel_ERROR 0
// Something was skipped or held back.
#define ZoptLogLevel_WARNING 1
// Worth knowing.
#define ZoptLogLevel_INFO 2

// Where the library's messages go.
typedef struct ZoptLogSink {
  // Takes one line of UTF-8, which lasts until it returns. It runs at the end of a call, on that call's thread, and
  // must not throw. Null drops the messages.
  void (*callback)(void *context, ZoptLogLevel level, const char *message);
  // Passed to the callback.
  void *context;
} ZoptLogSink;

// Where the library's profiler scopes go. Both callbacks run on the calling thread, in the middle of a call, and must
// not throw. If either is null, there are no scopes and they cost nothing.
typedef struct ZoptSpanSink {
  // Opens a scope. Its name is ASCII with no terminator, and lasts for ever, so its address can key a cache.
  void (*begin)(void *context, const char *name, size_t name_bytes);
  // Closes the scope that this thread opened last.
  void (*end)(void *context);
  // Passed to the callbacks.
  void *context;
} ZoptSpanSink;

// The part that a world plays in the game. The numbers are those of Unreal's `ENetMode`.
typedef uint32_t ZoptNetMode;
// A game without a network. Local players and cameras decide, and so does an anchor for the zombies near it.
#define ZoptNetMode_STANDALONE 0
// A server without a camera. Anchors decide everything.
#define ZoptNetMode_DEDICATED_SERVER 1
// A server with a player. Anchors and local players decide the LOD; local players and cameras, the drawing LOD.
#define ZoptNetMode_LISTEN_SERVER 2
// A client. Local players and cameras decide everything.
#define ZoptNetMode_CLIENT 3

// What kind of zombie it is, as bits.
typedef uint32_t ZoptZombieTraits;
// A melee zombie of ordinary size.
#define ZoptZombieTraits_NONE 0
// A giant.
#define ZoptZombieTraits_GIANT 1
// It attacks from a distance, not in melee.
#define ZoptZombieTraits_RANGED 2
// It has `pinned_grade`, whatever its LOD, rank or attack.
#define ZoptZombieTraits_PINNED 4

// A send-rate grade: 0, the fastest, to 4, or the one for Invisible zombies.
typedef uint32_t ZoptGrade;
// The grade of an Invisible zombie.
#define ZoptGrade_INVISIBLE 5

// What seldom changes about a zombie. All zeros is a melee zombie of ordinary size.
typedef struct ZoptZombieProfile {
  // What kind of zombie it is.
  ZoptZombieTraits traits;
  // Its grade, if its traits say that it is pinned.
  ZoptGrade pinned_grade;
  // The radius of a sphere around its position that holds all of it; 0 takes `zombies.bounds_radius_cm`.
  float bounds_radius_cm;
} ZoptZombieProfile;

// What a zombie goes without, as bits. A clear bit means "as the designer set it". Later versions may set more.
typedef uint32_t ZoptSavings;
// Nothing is switched off.
#define ZoptSavings_NONE 0
// Its mesh is hidden.
#define ZoptSavings_MESH 1
// Its bones' physics bodies are not updated.
#define ZoptSavings_BONE_PHYSICS 2
// It casts no shadow.
#define ZoptSavings_SHADOW 4
// Its capsule raises no hit events for physics contacts.
#define ZoptSavings_HIT_EVENTS 8
// Its rotation is not smoothed.
#define ZoptSavings_ROTATION_SMOOTHING 16

// What a corpse may go without.
typedef struct ZoptCorpseStatus {
  // Sends a second, for a host without a graph.
  float rate_hz;
  // The time between its movement ticks; 0 is every frame.
  float movement_interval_s;
  // What is switched off.
  ZoptSavings savings;
  // 1 once it has lain still for long enough. Nothing changes after that, until it is disturbed.
  uint32_t is_settled;
} ZoptCorpseStatus;

// The straight stretch that a zombie is walking.
typedef struct ZoptLeg {
  // The zombie.
  ZoptHandle actor;
  // How far it may go before it must turn or stop. It is infinite for a zombie that follows no path.
  float length_cm;
  // The most that it covers in a second.
  float speed_cm_s;
} ZoptLeg;

// What an observer is. The host lists all that it knows of, and the net mode picks those that count.
typedef uint32_t ZoptObserverKind;
// A remote player's pawn, a spectator's view target, a follower or a base. Only its position is read.
#define ZoptObserverKind_ANCHOR 0
// The pawn of a player on this machine. Only its position is read.
#define ZoptObserverKind_LOCAL_PLAYER 1
// The camera of a player on this machine.
#define ZoptObserverKind_LOCAL_CAMERA 2
// A remote player's view. It sets no LOD, but a zombie in it moves every frame and keeps its bones' physics.
// Like a local camera, it is also a line of aim.
#define ZoptObserverKind_REMOTE_CAMERA 3

// Something that zombies are measured against.
typedef struct ZoptObserver {
  // Where it is and, for a camera, what it sees.
  struct ZoptViewer view;
  // What it is.
  ZoptObserverKind kind;
} ZoptObserver;

// Which parts of a zombie's status changed, as bits. Later versions may set more.
typedef uint32_t ZoptStatusFields;
// Nothing.
#define ZoptStatusFields_NONE 0
// `lod`.
#define ZoptStatusFields_LOD 1
// `draw_lod`.
#define ZoptStatusFields_DRAW_LOD 2
// `grade` or `rate_hz`.
#define ZoptStatusFields_GRADE 4
// `max_movement_iterations` or `movement_interval_s`.
#define ZoptStatusFields_MOVEMENT 8
// `savings`.
#define ZoptStatusFields_SAVINGS 16
// All of them, as in a zombie's first report.
#define ZoptStatusFields_ALL 31

// A level of detail. Higher is farther.
typedef uint32_t ZoptLod;
// The nearest.
#define ZoptLod_LOD0 0
// Near.
#define ZoptLod_LOD1 1
// At a middle distance.
#define ZoptLod_LOD2 2
// Far.
#define ZoptLod_LOD3 3
// Beyond LOD3, or beyond LOD1 and outside every local camera's view.
#define ZoptLod_INVISIBLE 4

// A zombie's place in the order of distance, from 0 for the nearest.
typedef uint32_t ZoptRank;
// No lap has ended since the zombie was added.
#define ZoptRank_NONE 4294967295

// What the manager has decided for one zombie.
typedef struct ZoptZombieStatus {
  // The zombie.
  ZoptHandle actor;
  // What differs from its last report.
  ZoptStatusFields changed;
  // The LOD that it moves, hits and is sent by.
  ZoptLod lod;
  // The LOD that it is drawn by. It differs from `lod` only on a listen server.
  ZoptLod draw_lod;
  // Its rank. Nearly every rank changes in every lap, so that alone causes no report.
  ZoptRank rank;
  // Its send-rate grade.
  ZoptGrade grade;
  // The sends a second of that grade; 0 is every frame.
  float rate_hz;
  // The most movement iterations in a tick; 0 leaves the designer's.
  uint32_t max_movement_iterations;
  // The time between movement ticks; 0 leaves the designer's.
  float movement_interval_s;
  // What it goes without.
  ZoptSavings savings;
} ZoptZombieStatus;

// What becomes of the animation of a zombie that has died or been pooled.
typedef struct ZoptInactiveAnimation {
  // Higher matters more.
  float significance;
  // 1 once its death has had time to play. From then on its graph need not run unseen, and nothing changes.
  uint32_t is_at_rest;
} ZoptInactiveAnimation;

// How much of a zombie's animation must run while nobody on this machine sees it.
typedef uint32_t ZoptPose;
// Its montages alone. On a client every zombie has this.
#define ZoptPose_MONTAGES_ONLY 0
// Its pose ticks and its bones are refreshed, and no animation budget may throttle it. Its status
// keeps its bones' physics.
#define ZoptPose_REFRESH 1

// What the manager has decided for one zombie's animation.
typedef struct ZoptAnimation {
  // The zombie.
  ZoptHandle actor;
  // Higher matters more. It is 0 on a dedicated server.
  float significance;
  // What must run.
  ZoptPose pose;
} ZoptAnimation;

// A living player or follower.
typedef struct ZoptTarget {
  // Its actor. The manager only hands it back, so it need not know it.
  ZoptHandle actor;
  // Where it is.
  double position_cm[3];
} ZoptTarget;

// A zombie's new target.
typedef struct ZoptTargetChange {
  // The zombie.
  ZoptHandle actor;
  // Its target, or null for none.
  ZoptHandle target;
} ZoptTargetChange;

// The manager's counters.
typedef struct ZoptManagerStats {
  // Laps ended so far. Ranks are published when it goes up.
  uint64_t laps;
  // Zombies now.
  uint32_t zombies;
  // Zombies in each LOD, with Invisible last.
  uint32_t zombies_by_lod[5];
  // Zombies that the cursor passed in the last update.
  uint32_t measured;
  // Zombies waiting for a farther LOD's movement values.
  uint32_t waiting_for_movement;
  // Changes of status not yet taken.
  uint32_t waiting_changes;
  // Changes of rate not yet taken.
  uint32_t waiting_rates;
} ZoptManagerStats;

// What an order asks for. Later versions may add more, which a host can ignore.
typedef uint32_t ZoptNavigationAction;
// Switch a zombie's invoker on.
#define ZoptNavigationAction_ZOMBIE_ON 0
// Switch a zombie's invoker off. Its handle may have been released by now.
#define ZoptNavigationAction_ZOMBIE_OFF 1
// Make a zombie's move request again, and report what comes of it.
#define ZoptNavigationAction_RETRY_MOVE 2
// Fail a zombie's move request for good.
#define ZoptNavigationAction_GIVE_UP_MOVE 3
// Switch a site's invoker on.
#define ZoptNavigationAction_SITE_ON 4
// Switch a site's invoker off.
#define ZoptNavigationAction_SITE_OFF 5
// Place an invoker at one of a wave's waypoints.
#define ZoptNavigationAction_PLACE_WAYPOINT 6
// Remove that invoker.
#define ZoptNavigationAction_REMOVE_WAYPOINT 7

// One thing for the host to do.
typedef struct ZoptNavigationOrder {
  // The zombie's handle, or the number of the site or the wave.
  uint64_t id;
  // Where the waypoint is. Zero in other orders.
  double position_cm[3];
  // What to do.
  ZoptNavigationAction action;
  // Which of the wave's waypoints, from 0.
  uint32_t waypoint;
  // How far around it an invoker builds navmesh.
  float generation_radius_cm;
  // How far around it an invoker keeps navmesh.
  float removal_radius_cm;
} ZoptNavigationOrder;

// What came of a zombie's move request.
typedef uint32_t ZoptMoveOutcome;
// It is on the ground and has a path.
#define ZoptMoveOutcome_STARTED 0
// It is on the ground and has no path, as before the tiles are built.
#define ZoptMoveOutcome_FAILED 1
// It has not landed, so the request must wait.
#define ZoptMoveOutcome_IN_AIR 2
// The game no longer wants the move.
#define ZoptMoveOutcome_CANCELLED 3
// A move that had started has ended before its goal, as where the navmesh does. It is retried at once if the
// zombie got somewhere, and otherwise like one that failed. Report `CANCELLED` before another goal's first outcome.
#define ZoptMoveOutcome_FELL_SHORT 4

// What a site is.
typedef uint32_t ZoptSiteKind;
// It needs navmesh while a wave runs and a player is in range.
#define ZoptSiteKind_BUILDING 0
// It needs navmesh while it can spawn and a player is in range.
#define ZoptSiteKind_SPAWNER 1

// A place that needs navmesh only some of the time.
typedef struct ZoptSite {
  // Numbered by the host.
  uint64_t site_id;
  // Where it is.
  double position_cm[3];
  // What it is.
  ZoptSiteKind kind;
  // How near a player must be; 0 takes the setting for its kind.
  float range_cm;
  // 0 for a spawner that cannot spawn now. A building's is not read.
  uint32_t can_spawn;
} ZoptSite;

// What is running, counting the orders not yet taken.
typedef struct ZoptNavigationStats {
  // Waves.
  uint32_t waves;
  // Zombies whose invoker is on.
  uint32_t zombie_invokers;
  // Waypoints that have an invoker.
  uint32_t waypoint_invokers;
  // Buildings and spawners whose invoker is on.
  uint32_t site_invokers;
  // Move requests that have not yet started, nor been given up.
  uint32_t moves_waiting;
} ZoptNavigationStats;

// What a recording covers.
typedef uint32_t ZoptRecordingKind;
// From the next frame, until it is stopped or reaches `recording.max_megabytes`.
#define ZoptRecordingKind_FROM_NOW 0
// The recent past, which the graph keeps while `recording.ring_s` is above 0.
#define ZoptRecordingKind_RECENT_PAST 1

// How much of a recording's text was written.
typedef struct ZoptRecordingRead {
  // The bytes to append to the file.
  uint32_t bytes;
  // 1 if no more will ever come.
  uint32_t is_finished;
} ZoptRecordingRead;

// How the engine carries a connection's stream messages.
typedef uint32_t ZoptTransport;
// They are written after the frame's actors, and dropped on a full link.
#define ZoptTransport_AFTER_ACTORS 0
// They are written before the frame's actors, and dropped on a full link.
#define ZoptTransport_BEFORE_ACTORS 1
// They wait in a queue, of which one packet leaves in a frame, as under Iris.
#define ZoptTransport_QUEUED 2
// No link limits them, as in a replay.
#define ZoptTransport_UNMETERED 3

// A connection as its stream is about to be written.
typedef struct ZoptStreamLink {
  // How its messages are carried.
  ZoptTransport transport;
  // What the link will still take in this frame.
  uint32_t free_bytes;
  // The link's speed.
  uint32_t speed_bytes_per_second;
  // The length of this frame.
  float frame_s;
  // The time to the client and back.
  float round_trip_s;
  // For a queue: the messages and probes sent after the newest that the client has confirmed.
  uint32_t unconfirmed;
  // For a queue: the time since the last message or probe.
  float idle_s;
} ZoptStreamLink;

// The most to write to a connection's stream in a frame.
typedef struct ZoptStreamRoom {
  // The length of the array of bytes.
  uint32_t bytes;
  // The length of the array of lengths.
  uint32_t messages;
  // 1 if the host is to send an empty message for the client to confirm, since all those awaited may be lost.
  uint32_t probes;
} ZoptStreamRoom;
// The headers of a call, its bunch and its packet, rounded well up.
#define ZoptStreamRoom_HEADER_BYTES 80
// A queue's ceiling for a frame. Iris fits this in one packet, with room for the controller's other calls.
#define ZoptStreamRoom_QUEUED_BYTES 750

// The fixed values by which a host runs the stream.
typedef struct ZoptStreamRules {
  // The least time between replacements of a decoder that fails.
  float decoder_retry_s;
  // How long a floor that has moved must be still before its zombies are streamed again.
  float floor_rest_s;
  // The most that a root may pitch or roll and still be streamed, which shows it upright.
  float max_tilt_degrees;
  // Where the engine schedules actors: how often to send a streamed zombie that marks its changes.
  float actor_rate_hz;
  // Where the engine schedules actors: how far past its cull distance a zombie is streamed. The default driver
  // keeps it on a client for five seconds more, in which a runner gets this far.
  float cull_margin_cm;
  // A queue is at its ceiling in a frame that writes this many bytes and leaves updates waiting.
  uint32_t ceiling_bytes;
  // How long it stays there before the host warns. A wave that enters takes less.
  float ceiling_warning_s;
} ZoptStreamRules;

// What bears on one mesh's URO, as bits.
typedef uint32_t ZoptMeshState;
// An ordinary mesh.
#define ZoptMeshState_NONE 0
// The game has taken over its animation, as for a ride or a cutscene.
#define ZoptMeshState_OVERRIDDEN 1
// The animation budget allocator manages it.
#define ZoptMeshState_BUDGETED 2

// What to do with a mesh's URO.
typedef uint32_t ZoptUroOrder;
// Do not touch it.
#define ZoptUroOrder_LEAVE 0
// Switch it on.
#define ZoptUroOrder_ON 1
// Switch it off.
#define ZoptUroOrder_OFF 2

// A one-way passage between two points on the ground, such as a drop from a ledge.
typedef struct ZoptGroundLink {
  // Where a walker leaves the ground.
  double start_cm[3];
  // Where it lands.
  double end_cm[3];
} ZoptGroundLink;

// A place around which the engine should build navmesh.
typedef struct ZoptGroundInvoker {
  // The same for as long as an invoker is wanted in this place.
  uint64_t invoker_id;
  // Where it stands.
  double position_cm[3];
  // How far around it navmesh is built.
  float generation_radius_cm;
  // How far around it navmesh is kept.
  float removal_radius_cm;
} ZoptGroundInvoker;
// The most that any settings ask for.
#define ZoptGroundInvoker_MAX_COUNT 1024

// The result of looking for ground.
typedef struct ZoptGroundPoint {
  // The point on the ground, if there is one.
  double position_cm[3];
  // 0 if there is none.
  uint32_t is_found;
} ZoptGroundPoint;

// How large and how fast a walker is.
typedef struct ZoptWalkerBody {
  // Its top speed, seen from above, from 0 to 3,000.
  float speed_cm_s;
  // The room that it keeps from others, from 1 to 1,000. Walls do not count it, as a navmesh is already shrunk.
  float radius_cm;
  // How far its position is over the ground, from 0 to 10,000.
  float centre_height_cm;
} ZoptWalkerBody;
// The most that `speed_cm_s` may be.
#define ZoptWalkerBody_MAX_SPEED_CM_S 3000.0

// Something that walkers keep apart from and cannot push, such as a zombie that has an actor.
typedef struct ZoptWalkObstacle {
  // Its centre.
  double position_cm[3];
  // Its velocity, in centimetres a second.
  float velocity_cm_s[3];
  // Its radius, from 1 to 1,000.
  float radius_cm;
} ZoptWalkObstacle;

// What a walker is doing.
typedef uint32_t ZoptWalkStatus;
// It has a way to a target, though others may hold it up.
#define ZoptWalkStatus_WALKING 0
// It is within the stopping distance of a target.
#define ZoptWalkStatus_ARRIVED 1
// It waits for ground to stand on.
#define ZoptWalkStatus_NO_GROUND 2
// It waits for a way to any target.
#define ZoptWalkStatus_NO_WAY 3

// The walk's counters.
typedef struct ZoptWalkStats {
  // All walkers.
  uint32_t walkers;
  // Those that are within the stopping distance of a target.
  uint32_t arrived;
  // Those that wait for ground.
  uint32_t without_ground;
  // Those that wait for a way.
  uint32_t without_way;
  // Tiles of ground.
  uint32_t tiles;
  // Their polygons.
  uint32_t polygons;
  // Searches finished so far. It wraps.
  uint32_t searches;
} ZoptWalkStats;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The library's `ZOPT_ABI_VERSION`. If it differs from the header's, make no other call.
uint32_t zopt_abi_version(void);

// The library's version, as in `1.2.3`. The text lasts for ever.
const char *zopt_version(void);

// A status in a few words. The text lasts for ever.
const char *zopt_status_message(ZoptStatus status);

// Why this thread's last refused call was refused, as UTF-8: the call, the argument, its value and the rule. The text
// is empty before the first refusal, and lasts until the next one on this thread.
const char *zopt_last_error(void);

// Makes an empty cache. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_query_cache_new(const struct ZoptManager *manager,
                                const char *settings,
                                size_t settings_bytes,
                                struct ZoptQueryCache **out);

// Replaces all settings, whole or not at all.
ZoptStatus zopt_query_cache_apply_settings(const struct ZoptQueryCache *query_cache,
                                           const char *settings,
                                           size_t settings_bytes);

// Advances the clock by the game's time since the last update, and drops what has aged or lost its zombie. Call
// it once a frame, after the manager's moves.
ZoptStatus zopt_query_cache_update(const struct ZoptQueryCache *query_cache, double elapsed_s);

// Takes the positions of actors that questions target or answers name, and whether they can move. Call it before
// `update`. Without it, the cache knows only what questions, answers and the manager show.
ZoptStatus zopt_query_cache_report_actors(const struct ZoptQueryCache *query_cache,
                                          const struct ZoptActorReport *reports,
                                          size_t reports_count);

// Gives whether the asker reuses an answer, waits for one or runs its query.
ZoptStatus zopt_query_cache_ask(const struct ZoptQueryCache *query_cache,
                                const struct ZoptQuestion *question,
                                const struct ZoptQueryParameter *parameters,
                                size_t parameters_count,
                                struct ZoptReply *out);

// Chooses the items to pass to `finish`, from the scores of all that a query accepted. Writes their indices, in
// order, and gives how many. The same `seed` gives the same random order.
ZoptStatus zopt_query_cache_select_items(const struct ZoptQueryCache *query_cache,
                                         ZoptSelection selection,
                                         const float *scores,
                                         size_t scores_count,
                                         uint64_t seed,
                                         uint32_t *indices,
                                         size_t indices_capacity,
                                         size_t *out);

// Ends a running query with the items to hand out in turn, of which the asker takes the first. No items means that
// it failed. A ticket that has closed, as when its asker died, is ignored.
ZoptStatus zopt_query_cache_finish(const struct ZoptQueryCache *query_cache,
                                   ZoptTicket ticket,
                                   const struct ZoptAnswerItem *items,
                                   size_t items_count);

// Gives up a question that runs or waits. One of its waiters runs in its place.
ZoptStatus zopt_query_cache_cancel(const struct ZoptQueryCache *query_cache, ZoptTicket ticket);

// Writes the replies to questions that waited, and gives how many. Those that do not fit stay pending. Call it
// after each finish, cancel and update.
ZoptStatus zopt_query_cache_take_replies(const struct ZoptQueryCache *query_cache,
                                         struct ZoptReply *replies,
                                         size_t replies_capacity,
                                         size_t *out);

// Takes an actor that is gone, or no longer attackable, out of every answer.
ZoptStatus zopt_query_cache_forget_actor(const struct ZoptQueryCache *query_cache, ZoptHandle actor);

// Drops each answer whose holder is or asked within a sphere, or that has an item there, as where a wall was built.
ZoptStatus zopt_query_cache_clear_area(const struct ZoptQueryCache *query_cache,
                                       double x_cm,
                                       double y_cm,
                                       double z_cm,
                                       double radius_cm);

// Writes the counters of as many templates as fit, and gives how many it wrote.
ZoptStatus zopt_query_cache_query_stats(const struct ZoptQueryCache *query_cache,
                                        struct ZoptQueryStats *templates,
                                        size_t templates_capacity,
                                        size_t *out);

// Forgets every template's counters.
ZoptStatus zopt_query_cache_reset_query_stats(const struct ZoptQueryCache *query_cache);

// Gives what the cache holds. This visits every answer and question.
ZoptStatus zopt_query_cache_stats(const struct ZoptQueryCache *query_cache, struct ZoptCacheStats *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_query_cache_abandon(const struct ZoptQueryCache *query_cache);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_query_cache_free(struct ZoptQueryCache *query_cache);

// Makes a crowd without records. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_crowd_new(const struct ZoptRegistry *registry,
                          const char *settings,
                          size_t settings_bytes,
                          struct ZoptCrowd **out);

// Replaces all settings, whole or not at all.
ZoptStatus zopt_crowd_apply_settings(const struct ZoptCrowd *crowd, const char *settings, size_t settings_bytes);

// Describes a kind, under the number that the graph has as its records' `class_id`.
ZoptStatus zopt_crowd_set_kind(const struct ZoptCrowd *crowd, uint32_t number, const struct ZoptCrowdKind *kind);

// Adds a record with no actor, and gives it, with its health and its top speed.
ZoptStatus zopt_crowd_add(const struct ZoptCrowd *crowd,
                          const struct ZoptActorState *state,
                          uint32_t kind,
                          struct ZoptCrowdRecord *out);

// Removes a record, alive or dead. Its actor, if it has one, no longer counts.
ZoptStatus zopt_crowd_remove(const struct ZoptCrowd *crowd, ZoptHandle actor);

// Moves records, those with actors too. A bad entry is skipped, and the rest apply.
ZoptStatus zopt_crowd_move_actors(const struct ZoptCrowd *crowd,
                                  const struct ZoptActorState *states,
                                  size_t states_count);

// Ends a frame, after its moves. Writes the swaps for the host to make, in order, and gives how many. `anchors` are
// the players, and anything else near which records need actors. A swap that does not fit is not made.
ZoptStatus zopt_crowd_update(const struct ZoptCrowd *crowd,
                             double elapsed_s,
                             const struct ZoptLocation *anchors,
                             size_t anchors_count,
                             struct ZoptSwap *swaps,
                             size_t swaps_capacity,
                             size_t *out);

// Gives a record an actor at once, from the reserve if need be. Gives whether the host is now to make one, which it
// is not if the record has one already.
ZoptStatus zopt_crowd_demand_actor(const struct ZoptCrowd *crowd, ZoptHandle actor, bool *out);

// Says that a record has no actor after all, as when none could be spawned. It is not offered one for a while.
ZoptStatus zopt_crowd_release_actor(const struct ZoptCrowd *crowd, ZoptHandle actor);

// Replaces the reasons for which a record keeps its actor.
ZoptStatus zopt_crowd_set_holds(const struct ZoptCrowd *crowd, ZoptHandle actor, ZoptActorHolds holds);

// Replaces the 32 bits that are the game's own.
ZoptStatus zopt_crowd_set_game_bits(const struct ZoptCrowd *crowd, ZoptHandle actor, uint32_t bits);

// Sets a living record's health, and gives whether that killed it. A dead one stays dead, is hit by nothing, and
// stays until it is removed. Tell the graph with the signal `DIED`.
ZoptStatus zopt_crowd_set_health(const struct ZoptCrowd *crowd, ZoptHandle actor, float health, bool *out);

// Takes `amount` from a record's health, and gives whether that killed it.
ZoptStatus zopt_crowd_damage(const struct ZoptCrowd *crowd, ZoptHandle actor, float amount, bool *out);

// Gives all that is known of a record.
ZoptStatus zopt_crowd_record(const struct ZoptCrowd *crowd, ZoptHandle actor, struct ZoptCrowdRecord *out);

// Writes the last move of as many records as fit, in no order, and gives how many.
ZoptStatus zopt_crowd_states(const struct ZoptCrowd *crowd,
                             struct ZoptActorState *states,
                             size_t states_capacity,
                             size_t *out);

// Writes the nearest living records that a shot touches, as they stood `age_s` before the last update, and gives how
// many. A shot of no length finds what its sphere overlaps. For a player's shot, the age is their round trip.
ZoptStatus zopt_crowd_cast(const struct ZoptCrowd *crowd,
                           const struct ZoptShot *shot,
                           float age_s,
                           struct ZoptCrowdHit *hits,
                           size_t hits_capacity,
                           size_t *out);

// Gives what it holds, and what it has done.
ZoptStatus zopt_crowd_stats(const struct ZoptCrowd *crowd, struct ZoptCrowdStats *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_crowd_abandon(const struct ZoptCrowd *crowd);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_crowd_free(struct ZoptCrowd *crowd);

// Makes a view that shows nothing. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_crowd_view_new(const char *settings, size_t settings_bytes, struct ZoptCrowdView **out);

// Replaces all settings, whole or not at all.
ZoptStatus zopt_crowd_view_apply_settings(const struct ZoptCrowdView *crowd_view,
                                          const char *settings,
                                          size_t settings_bytes);

// Describes a kind, under the server's number for it. Its records are not shown before that.
ZoptStatus zopt_crowd_view_set_kind(const struct ZoptCrowdView *crowd_view,
                                    uint32_t number,
                                    const struct ZoptCrowdKind *kind);

// Hears of records that entered, left or died. A bad entry is skipped, and the rest apply.
ZoptStatus zopt_crowd_view_take_in(const struct ZoptCrowdView *crowd_view,
                                   const struct ZoptNotice *notices,
                                   size_t notices_count);

// Says, by 1 or 0, whether an actor stands for a record here, in which case neither it nor its corpse has an instance.
ZoptStatus zopt_crowd_view_set_has_actor(const struct ZoptCrowdView *crowd_view, ZoptHandle actor, uint32_t has_actor);

// Runs a frame, and gives the room that its instances need. `eyes` are the local viewers. A record is shown only if
// it has a pose here. The pose of anything else is passed over, so a decoder's whole array will do.
ZoptStatus zopt_crowd_view_update(const struct ZoptCrowdView *crowd_view,
                                  double elapsed_s,
                                  const struct ZoptLocation *eyes,
                                  size_t eyes_count,
                                  const struct ZoptActorState *poses,
                                  size_t poses_count,
                                  struct ZoptDrawing *out);

// Writes the last update's instances, batch after batch, and the batches: for each kind, in the order in which they
// were first set, the near one and then the far one. Gives how many of each.
ZoptStatus zopt_crowd_view_write_instances(const struct ZoptCrowdView *crowd_view,
                                           struct ZoptInstance *instances,
                                           size_t instances_capacity,
                                           struct ZoptInstanceBatch *batches,
                                           size_t batches_capacity,
                                           struct ZoptDrawing *out);

// As a crowd's `cast`, against the living records where the last update showed them.
ZoptStatus zopt_crowd_view_cast(const struct ZoptCrowdView *crowd_view,
                                const struct ZoptShot *shot,
                                struct ZoptCrowdHit *hits,
                                size_t hits_capacity,
                                size_t *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_crowd_view_abandon(const struct ZoptCrowdView *crowd_view);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_crowd_view_free(struct ZoptCrowdView *crowd_view);

// Spreads as many places as the array holds evenly over a level disc, for the records of a wave.
ZoptStatus zopt_place_wave(const struct ZoptLocation *centre,
                           float radius_cm,
                           struct ZoptLocation *places,
                           size_t places_capacity);

// Makes one that knows no players. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_events_new(const char *settings, size_t settings_bytes, struct ZoptEvents **out);

// Replaces all settings, whole or not at all.
ZoptStatus zopt_events_apply_settings(const struct ZoptEvents *events, const char *settings, size_t settings_bytes);

// Begins a frame, with where the players are. A bad location is skipped.
ZoptStatus zopt_events_update(const struct ZoptEvents *events,
                              double elapsed_s,
                              const struct ZoptLocation *players,
                              size_t players_count);

// Gives how to send the multicast of an event on a zombie.
ZoptStatus zopt_events_delivery(const struct ZoptEvents *events,
                                ZoptEventKind kind,
                                const struct ZoptLocation *zombie,
                                ZoptReliability *out);

// Gives whether a reliable multicast may go on a channel with this many of its reliable buffer's slots in use.
ZoptStatus zopt_events_has_reliable_room(const struct ZoptEvents *events,
                                         uint32_t unacknowledged,
                                         uint32_t capacity,
                                         bool *out);

// Gives how many of one zombie's events in a frame are sent, counting from the newest.
ZoptStatus zopt_events_max_montages_per_frame(const struct ZoptEvents *events, uint32_t *out);

// Queues, for one connection, those of `hits` that it should hear of. The host numbers the connections.
ZoptStatus zopt_events_queue_hits(const struct ZoptEvents *events,
                                  uint64_t connection_id,
                                  const struct ZoptLocation *viewers,
                                  size_t viewers_count,
                                  const struct ZoptHit *hits,
                                  size_t hits_count);

// Writes the hits of a connection's next message, which holds at most 64. Call it until a message is empty, each
// frame.
ZoptStatus zopt_events_next_hit_message(const struct ZoptEvents *events,
                                        const struct ZoptHitChannel *channel,
                                        uint64_t *hit_ids,
                                        size_t hit_ids_capacity,
                                        struct ZoptHitMessage *out);

// Forgets a connection that has closed, with its hits.
ZoptStatus zopt_events_remove_connection(const struct ZoptEvents *events, uint64_t connection_id);

// Gives the counters.
ZoptStatus zopt_events_stats(const struct ZoptEvents *events, struct ZoptEventStats *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_events_abandon(const struct ZoptEvents *events);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_events_free(struct ZoptEvents *events);

// Picks one of `variants` hit reactions, from 0. Every platform and every version picks the same for a seed.
ZoptStatus zopt_hit_variant(uint32_t seed, uint32_t variants, uint32_t *out);

// Gives whether a client plays a montage that the server may have started a while ago, and from where.
ZoptStatus zopt_montage_start(const struct ZoptMontageEvent *event, struct ZoptMontageStart *out);

// Gives where a montage is `elapsed_s` later, if it keeps its course through its sections, or that it is over.
ZoptStatus zopt_montage_advance(const struct ZoptMontageSection *sections,
                                size_t sections_count,
                                const struct ZoptPlayhead *playhead,
                                double elapsed_s,
                                struct ZoptMontageStart *out);

// Takes in where a montage is seen now, `elapsed_s` after `watch` was made, and gives the next watch.
ZoptStatus zopt_watch_montage(const struct ZoptMontageSection *sections,
                              size_t sections_count,
                              const struct ZoptMontageWatch *watch,
                              const struct ZoptPlayhead *seen,
                              double elapsed_s,
                              struct ZoptMontageWatch *out);

// Gives the side of a zombie struck by a blow that travels along `blow_yaw_degrees`.
ZoptStatus zopt_hit_side(double facing_yaw_degrees, double blow_yaw_degrees, ZoptHitSide *out);

// Picks among the reactions that fit a hit best, by its seed, and gives its place. Every platform picks the same.
ZoptStatus zopt_pick_hit_reaction(uint32_t seed,
                                  ZoptHitSide side,
                                  const struct ZoptHitReaction *reactions,
                                  size_t reactions_count,
                                  uint32_t *out);

// For how many seconds a client is to move a zombie on after the last update of its actor.
ZoptStatus zopt_actor_extrapolation_s(float *out);

// Makes an empty graph. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_graph_new(const struct ZoptRegistry *registry,
                          const char *settings,
                          size_t settings_bytes,
                          struct ZoptGraph **out);

// Replaces all settings, whole or not at all.
ZoptStatus zopt_graph_apply_settings(const struct ZoptGraph *graph, const char *settings, size_t settings_bytes);

// Sets the defaults of a class's actors, present and future.
ZoptStatus zopt_graph_set_class(const struct ZoptGraph *graph, uint32_t class_id, const struct ZoptTuning *tuning);

// Adds an actor, under a live handle of the registry.
ZoptStatus zopt_graph_add_actor(const struct ZoptGraph *graph,
                                const struct ZoptActorState *state,
                                const struct ZoptPlacement *placement);

// Removes an actor. The connections that have it get a leave.
ZoptStatus zopt_graph_remove_actor(const struct ZoptGraph *graph, ZoptHandle actor);

// Changes an actor's route, owner, parent, group, class or level.
ZoptStatus zopt_graph_set_placement(const struct ZoptGraph *graph,
                                    ZoptHandle actor,
                                    const struct ZoptPlacement *placement);

// Replaces an actor's own tier of settings.
ZoptStatus zopt_graph_set_tuning(const struct ZoptGraph *graph, ZoptHandle actor, const struct ZoptTuning *tuning);

// Puts an actor to sleep, or wakes it.
ZoptStatus zopt_graph_set_dormancy(const struct ZoptGraph *graph, ZoptHandle actor, ZoptDormancy dormancy);

// Forces, flushes, tears off, pauses or resumes an actor.
ZoptStatus zopt_graph_signal(const struct ZoptGraph *graph, ZoptHandle actor, ZoptSignal signal);

// Takes the new states of actors. A bad entry is skipped, and the rest apply.
ZoptStatus zopt_graph_move_actors(const struct ZoptGraph *graph,
                                  const struct ZoptActorState *states,
                                  size_t states_count);

// Takes new send rates, such as the manager's. A bad entry is skipped, and the rest apply.
ZoptStatus zopt_graph_set_rates(const struct ZoptGraph *graph, const struct ZoptRateChange *rates, size_t rates_count);

// Adds a connection, under a live handle of the registry.
ZoptStatus zopt_graph_add_connection(const struct ZoptGraph *graph, ZoptHandle connection);

// Removes a connection, without leaves.
ZoptStatus zopt_graph_remove_connection(const struct ZoptGraph *graph, ZoptHandle connection);

// Sets what is known of a connection's link, and its own budget.
ZoptStatus zopt_graph_set_link(const struct ZoptGraph *graph, ZoptHandle connection, const struct ZoptLink *link);

// Replaces the groups that a connection is in.
ZoptStatus zopt_graph_set_groups(const struct ZoptGraph *graph,
                                 ZoptHandle connection,
                                 const uint32_t *groups,
                                 size_t groups_count);

// Replaces the levels that a connection's client has loaded.
ZoptStatus zopt_graph_set_levels(const struct ZoptGraph *graph,
                                 ZoptHandle connection,
                                 const uint32_t *levels,
                                 size_t levels_count);

// Replaces the actors that a connection is sent first: its controllers, pawns and view targets.
ZoptStatus zopt_graph_set_focus(const struct ZoptGraph *graph,
                                ZoptHandle connection,
                                const ZoptHandle *actors,
                                size_t actors_count);

// Replaces one connection's tier of an actor's settings.
ZoptStatus zopt_graph_set_connection_tuning(const struct ZoptGraph *graph,
                                            ZoptHandle connection,
                                            ZoptHandle actor,
                                            const struct ZoptTuning *tuning);

// Hides an actor from one connection, shows it, or makes it dormant there.
ZoptStatus zopt_graph_set_relation(const struct ZoptGraph *graph,
                                   ZoptHandle connection,
                                   ZoptHandle actor,
                                   ZoptRelation relation);

// Gives whether a connection's client has an actor.
ZoptStatus zopt_graph_holds(const struct ZoptGraph *graph, ZoptHandle connection, ZoptHandle actor, bool *out);

// Gives whether a connection is to have an actor, as seen from its last viewers, even if it has not been sent it.
ZoptStatus zopt_graph_is_relevant(const struct ZoptGraph *graph, ZoptHandle connection, ZoptHandle actor, bool *out);

// Gives whether a connection is to miss a multicast on an actor that it does not hold, which would otherwise make
// the actor enter at once. A zombie waits for its turn unless the call is reliable, or the groans of a horde
// would spawn all of it in one frame. For `is_reliable`, 0 is no.
ZoptStatus zopt_graph_waits_to_enter(const struct ZoptGraph *graph,
                                     ZoptHandle connection,
                                     ZoptHandle actor,
                                     uint32_t is_reliable,
                                     bool *out);

// Starts a frame, after its changes and moves.
ZoptStatus zopt_graph_begin_frame(const struct ZoptGraph *graph, double elapsed_s);

// Writes a connection's sends, in order, and its leaves, and gives how many. What does not fit stays pending.
ZoptStatus zopt_graph_gather(const struct ZoptGraph *graph,
                             ZoptHandle connection,
                             const struct ZoptViewer *viewers,
                             size_t viewers_count,
                             struct ZoptDueActor *sends,
                             size_t sends_capacity,
                             struct ZoptLeave *leaves,
                             size_t leaves_capacity,
                             struct ZoptGathered *out);

// Says what became of the sends just gathered, in their order. Those left out were dropped.
ZoptStatus zopt_graph_report(const struct ZoptGraph *graph,
                             ZoptHandle connection,
                             const struct ZoptOutcome *outcomes,
                             size_t outcomes_count);

// Asks why an actor is or is not sent in a connection's next gather. It replaces any earlier question.
ZoptStatus zopt_graph_ask_why(const struct ZoptGraph *graph, ZoptHandle connection, ZoptHandle actor);

// Writes the answer in plain words, once, as UTF-8 that is cut to fit; 1,024 bytes hold any. Call it after a
// frame's reports. Until that connection has been gathered, the reason is `UNANSWERED`.
ZoptStatus zopt_graph_take_answer(const struct ZoptGraph *graph,
                                  uint8_t *text,
                                  size_t text_capacity,
                                  struct ZoptAnswer *out);

// Ends every running recording. What is left of each can still be read.
ZoptStatus zopt_graph_stop_recordings(const struct ZoptGraph *graph);

// Gives what is being recorded, and whether the recent past should be written now.
ZoptStatus zopt_graph_recording_status(const struct ZoptGraph *graph, struct ZoptRecordingStatus *out);

// Writes actors and connections that a recording wants a name for, each once, and gives how many. There are none
// while nothing records. Name them before `begin_frame`.
ZoptStatus zopt_graph_take_unnamed(const struct ZoptGraph *graph,
                                   ZoptHandle *handles,
                                   size_t handles_capacity,
                                   size_t *out);

// Names an actor or a connection in recordings. The name is dropped while nothing records.
ZoptStatus zopt_graph_set_name(const struct ZoptGraph *graph, ZoptHandle handle, const char *name, size_t name_bytes);

// Says whether a connection's client can take the movement stream.
ZoptStatus zopt_graph_set_streaming(const struct ZoptGraph *graph, ZoptHandle connection, ZoptStreaming mode);

// Gives how many bytes of a connection's link the sends of this frame's gather are to leave free for the stream, if
// the host wraps each message in `header_bytes`. It is 0 for an idle stream, and for a link of unknown speed.
ZoptStatus zopt_graph_stream_reserve_bytes(const struct ZoptGraph *graph,
                                           ZoptHandle connection,
                                           uint32_t header_bytes,
                                           uint32_t *out);

// Gives this frame's moment on the stream, to send with each streamed zombie's spawn.
ZoptStatus zopt_graph_stream_time(const struct ZoptGraph *graph, ZoptStreamTime *out);

// Writes a connection's stream messages after its report: their bytes one after another, and the length of each.
// Send each apart, unreliably. What does not fit the budget or the arrays stays due.
ZoptStatus zopt_graph_write_stream(const struct ZoptGraph *graph,
                                   ZoptHandle connection,
                                   uint8_t *bytes,
                                   size_t bytes_capacity,
                                   uint32_t *lengths,
                                   size_t lengths_capacity,
                                   struct ZoptStreamed *out);

// Takes what a client's decoder sent back. Any bytes are safe.
ZoptStatus zopt_graph_acknowledge(const struct ZoptGraph *graph,
                                  ZoptHandle connection,
                                  const uint8_t *bytes,
                                  size_t bytes_count);

// Gives the counters.
ZoptStatus zopt_graph_stats(const struct ZoptGraph *graph, struct ZoptGraphStats *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_graph_abandon(const struct ZoptGraph *graph);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_graph_free(struct ZoptGraph *graph);

// Sends the messages of every object to `sink`. Once this returns, the old callback is not running and never will.
ZoptStatus zopt_set_log(const struct ZoptLogSink *sink);

// Sends the profiler scopes of every object to `sink`, or ends them if its callbacks are null. It is cheap enough to
// call in each frame. Once this returns, every scope of the old sink is closed, and that gets no more.
ZoptStatus zopt_set_span_sink(const struct ZoptSpanSink *sink);

// Checks a TOML text of settings without applying it.
ZoptStatus zopt_check_settings(const char *settings, size_t settings_bytes);

// Gives the field of view to use for a client that claims this one: from 4 to 170 degrees.
ZoptStatus zopt_limit_fov(float claimed_degrees, float *out);

// Makes a manager without zombies. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_manager_new(const struct ZoptRegistry *registry,
                            const char *settings,
                            size_t settings_bytes,
                            ZoptNetMode net_mode,
                            struct ZoptManager **out);

// Replaces all settings, whole or not at all. Every zombie follows them from the next update.
ZoptStatus zopt_manager_apply_settings(const struct ZoptManager *manager, const char *settings, size_t settings_bytes);

// Changes the net mode, as when a standalone game starts to listen. Setting the present one costs nothing.
ZoptStatus zopt_manager_set_net_mode(const struct ZoptManager *manager, ZoptNetMode net_mode);

// Adds a zombie. It has a LOD at once, from the last update's observers, and a rank when the lap ends.
ZoptStatus zopt_manager_add_zombie(const struct ZoptManager *manager,
                                   const struct ZoptActorState *state,
                                   const struct ZoptZombieProfile *profile);

// Removes a zombie that died or went back to its pool. The same handle may be added again.
ZoptStatus zopt_manager_remove_zombie(const struct ZoptManager *manager, ZoptHandle zombie);

// Changes what kind of zombie it is, or pins its grade. The grade follows at once.
ZoptStatus zopt_manager_set_profile(const struct ZoptManager *manager,
                                    ZoptHandle zombie,
                                    const struct ZoptZombieProfile *profile);

// Says from how far away a client can have a zombie, so that it moves in every frame while such a client looks.
// It may be infinite. With 0, as for a new zombie, it is `graph.cull_distance_cm`.
ZoptStatus zopt_manager_set_cull_distance(const struct ZoptManager *manager, ZoptHandle zombie, float cull_distance_cm);

// Gives the status of a corpse, which is not in the manager. It has had `savings` so far, and has neither moved nor
// changed for `still_s`.
ZoptStatus zopt_manager_corpse_status(const struct ZoptManager *manager,
                                      ZoptSavings savings,
                                      double still_s,
                                      struct ZoptCorpseStatus *out);

// Takes the positions and flags of its zombies, and passes over every other actor.
ZoptStatus zopt_manager_move_actors(const struct ZoptManager *manager,
                                    const struct ZoptActorState *states,
                                    size_t states_count);

// Takes the legs that have changed, after the frame's moves, and passes over every other actor. A zombie moves
// every frame while one longer tick could carry it past the end of its leg, or into a local camera's view.
ZoptStatus zopt_manager_set_legs(const struct ZoptManager *manager, const struct ZoptLeg *legs, size_t legs_count);

// Runs a frame, after its moves. `elapsed_s` is the real time since the last one. A bad observer is skipped.
ZoptStatus zopt_manager_update(const struct ZoptManager *manager,
                               double elapsed_s,
                               const struct ZoptObserver *observers,
                               size_t observers_count);

// Writes the status of each zombie that changed since its last report, and gives how many. Those that do not fit
// stay pending.
ZoptStatus zopt_manager_take_changes(const struct ZoptManager *manager,
                                     struct ZoptZombieStatus *changes,
                                     size_t changes_capacity,
                                     size_t *out);

// Writes each changed send rate, for the graph, and gives how many. Those that do not fit stay pending.
ZoptStatus zopt_manager_take_rates(const struct ZoptManager *manager,
                                   struct ZoptRateChange *rates,
                                   size_t rates_capacity,
                                   size_t *out);

// Gives one zombie's status now. Reading it takes nothing from the pending changes.
ZoptStatus zopt_manager_status(const struct ZoptManager *manager, ZoptHandle zombie, struct ZoptZombieStatus *out);

// Runs a frame of animation, after `update`, whose cameras are the lines of aim. `elapsed_s` is the game's time
// since the last one.
ZoptStatus zopt_manager_update_animation(const struct ZoptManager *manager, double elapsed_s);

// Says whether a zombie is in combat; 0 is no. An attack counts as combat without this.
ZoptStatus zopt_manager_set_in_combat(const struct ZoptManager *manager, ZoptHandle zombie, uint32_t is_in_combat);

// Says whether a zombie is playing a montage that has notifies; 0 is no.
ZoptStatus zopt_manager_set_has_notifies(const struct ZoptManager *manager, ZoptHandle zombie, uint32_t has_notifies);

// Gives the animation of a zombie that left the manager `inactive_s` ago, with the significance that it had last.
ZoptStatus zopt_manager_inactive_animation(const struct ZoptManager *manager,
                                           float significance,
                                           double inactive_s,
                                           struct ZoptInactiveAnimation *out);

// Refreshes a zombie's pose for at least `grace_s` from now. The time runs down in or out of combat.
ZoptStatus zopt_manager_request_pose(const struct ZoptManager *manager, ZoptHandle zombie, double grace_s);

// Writes the zombies along a shot whose bones are stale, for the host to refresh before it traces, and gives how
// many. Each gets a grace period, so a second call finds those that did not fit.
ZoptStatus zopt_manager_find_stale_poses(const struct ZoptManager *manager,
                                         const struct ZoptShot *shot,
                                         ZoptHandle *zombies,
                                         size_t zombies_capacity,
                                         size_t *out);

// Writes the animation of each zombie that is new or has changed since its last report, and gives how many. Those
// that do not fit stay pending.
ZoptStatus zopt_manager_take_animations(const struct ZoptManager *manager,
                                        struct ZoptAnimation *animations,
                                        size_t animations_capacity,
                                        size_t *out);

// Gives one zombie's animation now. Reading it takes nothing from the pending changes.
ZoptStatus zopt_manager_animation(const struct ZoptManager *manager, ZoptHandle zombie, struct ZoptAnimation *out);

// Starts choosing a zombie's target or, with 0, stops. It gets its first in the next update, and loses it on
// stopping.
ZoptStatus zopt_manager_set_wave_targeting(const struct ZoptManager *manager, ZoptHandle zombie, uint32_t is_on);

// Chooses among the living players and followers for the zombies whose turn has come. `elapsed_s` is the game's
// time since the last call. A bad target is skipped.
ZoptStatus zopt_manager_update_targets(const struct ZoptManager *manager,
                                       double elapsed_s,
                                       const struct ZoptTarget *targets,
                                       size_t targets_count);

// Writes each target that changed since its last report, and gives how many. Those that do not fit stay pending.
ZoptStatus zopt_manager_take_targets(const struct ZoptManager *manager,
                                     struct ZoptTargetChange *changes,
                                     size_t changes_capacity,
                                     size_t *out);

// Gives one zombie's target now, or null. Reading it takes nothing from the pending changes.
ZoptStatus zopt_manager_target(const struct ZoptManager *manager, ZoptHandle zombie, ZoptHandle *out);

// Gives the counters. This visits every zombie.
ZoptStatus zopt_manager_stats(const struct ZoptManager *manager, struct ZoptManagerStats *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_manager_abandon(const struct ZoptManager *manager);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_manager_free(struct ZoptManager *manager);

// Makes one without zombies, waves or sites. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_navigation_new(const struct ZoptManager *manager,
                               const char *settings,
                               size_t settings_bytes,
                               struct ZoptNavigation **out);

// Replaces all settings, whole or not at all. An invoker that is on keeps its radii.
ZoptStatus zopt_navigation_apply_settings(const struct ZoptNavigation *navigation,
                                          const char *settings,
                                          size_t settings_bytes);

// Runs a frame, after the manager's moves. `elapsed_s` is the game's time since the last one.
ZoptStatus zopt_navigation_update(const struct ZoptNavigation *navigation,
                                  double elapsed_s,
                                  const struct ZoptLocation *players,
                                  size_t players_count);

// Writes the orders, oldest first, and gives how many. Those that do not fit stay pending. Any call that changes
// something can make orders.
ZoptStatus zopt_navigation_take_orders(const struct ZoptNavigation *navigation,
                                       struct ZoptNavigationOrder *orders,
                                       size_t orders_capacity,
                                       size_t *out);

// Begins a wave, numbered by the host from 1, and orders an invoker at each waypoint. None goes before `zombies`
// have joined the wave; with 0, those that have joined so far are taken to be all.
ZoptStatus zopt_navigation_begin_wave(const struct ZoptNavigation *navigation,
                                      uint64_t wave_id,
                                      uint32_t zombies,
                                      const struct ZoptLocation *waypoints,
                                      size_t waypoints_count);

// Ends a wave, and orders its waypoints' invokers removed. Its living zombies keep theirs.
ZoptStatus zopt_navigation_end_wave(const struct ZoptNavigation *navigation, uint64_t wave_id);

// Adds a zombie of the manager to a wave, or to none with a `wave_id` of 0. Adding it again changes its wave. It
// goes by itself once it has left the manager.
ZoptStatus zopt_navigation_add_zombie(const struct ZoptNavigation *navigation, ZoptHandle zombie, uint64_t wave_id);

// Removes a zombie, and orders its invoker off. One that is not here is ignored.
ZoptStatus zopt_navigation_remove_zombie(const struct ZoptNavigation *navigation, ZoptHandle zombie);

// Takes what came of a move request, or of its retry. The first on the ground switches the zombie's invoker on.
ZoptStatus zopt_navigation_report_move(const struct ZoptNavigation *navigation,
                                       ZoptHandle zombie,
                                       ZoptMoveOutcome outcome);

// Adds a building or a spawner, or changes it. Its invoker follows at its next check.
ZoptStatus zopt_navigation_set_site(const struct ZoptNavigation *navigation, const struct ZoptSite *site);

// Removes a site, and orders its invoker off.
ZoptStatus zopt_navigation_remove_site(const struct ZoptNavigation *navigation, uint64_t site_id);

// Gives the counters. This visits every zombie and site.
ZoptStatus zopt_navigation_stats(const struct ZoptNavigation *navigation, struct ZoptNavigationStats *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_navigation_abandon(const struct ZoptNavigation *navigation);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_navigation_free(struct ZoptNavigation *navigation);

// Starts to record a graph from its next frame, or takes its recent past.
ZoptStatus zopt_recording_new(const struct ZoptGraph *graph, ZoptRecordingKind kind, struct ZoptRecording **out);

// Writes the next bytes of the file. Fewer than fit means that there are no more for now. This does the slow part
// of recording and never holds up the graph, so call it from the thread that writes the file.
ZoptStatus zopt_recording_read(const struct ZoptRecording *recording,
                               uint8_t *bytes,
                               size_t bytes_capacity,
                               struct ZoptRecordingRead *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_recording_abandon(const struct ZoptRecording *recording);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_recording_free(struct ZoptRecording *recording);

// Makes a registry. Objects made from it refuse the handles of any other.
ZoptStatus zopt_registry_new(struct ZoptRegistry **out);

// Issues a handle, for an actor or a connection, that differs from every earlier one.
ZoptStatus zopt_registry_issue(const struct ZoptRegistry *registry, ZoptHandle *out);

// Frees a handle's index for reuse. Remove the handle from the objects that hold it first.
ZoptStatus zopt_registry_release(const struct ZoptRegistry *registry, ZoptHandle handle);

// Gives whether this registry issued `handle` and has not released it.
ZoptStatus zopt_registry_is_live(const struct ZoptRegistry *registry, ZoptHandle handle, bool *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_registry_abandon(const struct ZoptRegistry *registry);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_registry_free(struct ZoptRegistry *registry);

// Makes a decoder that has heard nothing. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_stream_decoder_new(const char *settings, size_t settings_bytes, struct ZoptStreamDecoder **out);

// Replaces all settings, whole or not at all.
ZoptStatus zopt_stream_decoder_apply_settings(const struct ZoptStreamDecoder *stream_decoder,
                                              const char *settings,
                                              size_t settings_bytes);

// Starts showing an actor that has spawned, under the server's handle for it. `entered_at` is the graph's stream
// time when the spawn was sent; older news is never shown. A handle that this client has never had can go without.
ZoptStatus zopt_stream_decoder_watch(const struct ZoptStreamDecoder *stream_decoder,
                                     ZoptHandle actor,
                                     ZoptStreamTime entered_at);

// Stops showing an actor that has left. Its record, if it has one, is still shown.
ZoptStatus zopt_stream_decoder_forget(const struct ZoptStreamDecoder *stream_decoder, ZoptHandle actor);

// Takes one message, whole or not at all, at `now_s` on the client's own clock. Any bytes are safe.
ZoptStatus zopt_stream_decoder_receive(const struct ZoptStreamDecoder *stream_decoder,
                                       const uint8_t *message,
                                       size_t message_count,
                                       double now_s);

// Writes the records that have entered or left since the last call, oldest first, and gives how many. Those that do
// not fit stay pending.
ZoptStatus zopt_stream_decoder_take_notices(const struct ZoptStreamDecoder *stream_decoder,
                                            struct ZoptNotice *notices,
                                            size_t notices_capacity,
                                            size_t *out);

// Gives a length of array that is enough for `show`, until the next message or watch.
ZoptStatus zopt_stream_decoder_most_shown(const struct ZoptStreamDecoder *stream_decoder, size_t *out);

// Writes what to send back, unreliably, and gives its length, which is 0 if there is no news. Call it once a frame,
// with room for the longest acknowledgement.
ZoptStatus zopt_stream_decoder_acknowledge(const struct ZoptStreamDecoder *stream_decoder,
                                           uint8_t *bytes,
                                           size_t bytes_capacity,
                                           size_t *out);

// Gives the moment to show at `now_s` on the client's clock.
ZoptStatus zopt_stream_decoder_render_time_s(const struct ZoptStreamDecoder *stream_decoder, double now_s, double *out);

// Writes where to show each record, and each watched zombie that there is news of, and gives how many. `TELEPORTED`
// marks a zombie's first state, and its first after a teleport. The array must have room for them all.
ZoptStatus zopt_stream_decoder_show(const struct ZoptStreamDecoder *stream_decoder,
                                    double render_time_s,
                                    struct ZoptActorState *states,
                                    size_t states_capacity,
                                    size_t *out);

// As `show`, but with no corrections blended in, and changing nothing.
ZoptStatus zopt_stream_decoder_extrapolate(const struct ZoptStreamDecoder *stream_decoder,
                                           double render_time_s,
                                           struct ZoptActorState *states,
                                           size_t states_capacity,
                                           size_t *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_stream_decoder_abandon(const struct ZoptStreamDecoder *stream_decoder);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_stream_decoder_free(struct ZoptStreamDecoder *stream_decoder);

// Gives the lengths of the arrays to pass to a graph's `write_stream`, so that the engine neither drops nor delays a
// message.
ZoptStatus zopt_stream_room(const struct ZoptStreamLink *link, struct ZoptStreamRoom *out);

// Gives the fixed values by which a host runs the stream.
ZoptStatus zopt_stream_rules(struct ZoptStreamRules *out);

// Sets `due` to 1 for each zombie whose move from where it is `placed` to where a decoder has `posed` it could be
// seen, and to 0 for those that can wait. The three arrays have one length.
ZoptStatus zopt_find_visible_moves(const struct ZoptViewer *viewers,
                                   size_t viewers_count,
                                   const struct ZoptActorState *posed,
                                   size_t posed_count,
                                   const struct ZoptActorState *placed,
                                   size_t placed_count,
                                   uint8_t *due,
                                   size_t due_capacity);

// Makes a governor. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_uro_governor_new(const char *settings, size_t settings_bytes, struct ZoptUroGovernor **out);

// Replaces all settings, whole or not at all.
ZoptStatus zopt_uro_governor_apply_settings(const struct ZoptUroGovernor *uro_governor,
                                            const char *settings,
                                            size_t settings_bytes);

// Notes a frame that took `elapsed_s` of real time, and gives whether every mesh is due for a review.
ZoptStatus zopt_uro_governor_update(const struct ZoptUroGovernor *uro_governor, double elapsed_s, bool *out);

// Decides for one mesh. Call it in each review, and when the mesh's state changes.
ZoptStatus zopt_uro_governor_decide(const struct ZoptUroGovernor *uro_governor, ZoptMeshState mesh, ZoptUroOrder *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_uro_governor_abandon(const struct ZoptUroGovernor *uro_governor);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_uro_governor_free(struct ZoptUroGovernor *uro_governor);

// Makes one without ground, targets or walkers. `settings` is TOML, and what it leaves out has its default.
ZoptStatus zopt_walk_new(const struct ZoptRegistry *registry,
                         const char *settings,
                         size_t settings_bytes,
                         struct ZoptWalk **out);

// Replaces all settings, whole or not at all.
ZoptStatus zopt_walk_apply_settings(const struct ZoptWalk *walk, const char *settings, size_t settings_bytes);

// Adds a tile of ground, or replaces the one with this id. Each polygon takes its count of `corners` in turn, from
// 3 to 32. It is convex from above, in either order, and is joined to all polygons of any tile whose sides it
// touches. A link works while both of its ends have ground. A bad polygon or link is skipped.
ZoptStatus zopt_walk_set_tile(const struct ZoptWalk *walk,
                              uint64_t tile_id,
                              const struct ZoptLocation *corners,
                              size_t corners_count,
                              const uint32_t *corner_counts,
                              size_t corner_counts_count,
                              const struct ZoptGroundLink *links,
                              size_t links_count);

// Removes a tile. Its walkers wait where they are. An unknown one is ignored.
ZoptStatus zopt_walk_remove_tile(const struct ZoptWalk *walk, uint64_t tile_id);

// Removes every tile.
ZoptStatus zopt_walk_clear_ground(const struct ZoptWalk *walk);

// Chooses which out-of-date tiles the host copies in this frame. Writes their indices in `centres`, and gives how
// many.
ZoptStatus zopt_walk_choose_tiles(const struct ZoptWalk *walk,
                                  const struct ZoptLocation *centres,
                                  size_t centres_count,
                                  uint32_t *chosen,
                                  size_t chosen_capacity,
                                  size_t *out);

// Writes all the invokers that the walkers need, most needed first, and gives how many: at most
// `walk.max_invokers`. They change once a second.
ZoptStatus zopt_walk_invokers(const struct ZoptWalk *walk,
                              struct ZoptGroundInvoker *invokers,
                              size_t invokers_capacity,
                              size_t *out);

// Gives the nearest point of the ground, if there is one within `within_cm`.
ZoptStatus zopt_walk_nearest_ground(const struct ZoptWalk *walk,
                                    const struct ZoptLocation *location,
                                    double within_cm,
                                    struct ZoptGroundPoint *out);

// Adds a walker, on the nearest ground. It keeps the state's heading and game flags, and its velocity up to its top speed.
ZoptStatus zopt_walk_add(const struct ZoptWalk *walk,
                         const struct ZoptActorState *state,
                         const struct ZoptWalkerBody *body);

// Removes a walker, as when it dies or gets an actor. The same handle may be added again.
ZoptStatus zopt_walk_remove(const struct ZoptWalk *walk, ZoptHandle walker);

// Replaces the targets, of which there may be 1,024. Keep their order from frame to frame. A bad one is skipped.
ZoptStatus zopt_walk_set_targets(const struct ZoptWalk *walk, const struct ZoptLocation *targets, size_t targets_count);

// Replaces the obstacles. A bad one is skipped.
ZoptStatus zopt_walk_set_obstacles(const struct ZoptWalk *walk,
                                   const struct ZoptWalkObstacle *obstacles,
                                   size_t obstacles_count);

// Gives how many walkers there are.
ZoptStatus zopt_walk_count(const struct ZoptWalk *walk, size_t *out);

// Walks for `elapsed_s` of the game's time, writes every walker in handle order, and gives how many. `states` must
// have room for all.
ZoptStatus zopt_walk_update(const struct ZoptWalk *walk,
                            double elapsed_s,
                            struct ZoptActorState *states,
                            size_t states_capacity,
                            size_t *out);

// Gives what a walker is doing.
ZoptStatus zopt_walk_status(const struct ZoptWalk *walk, ZoptHandle walker, ZoptWalkStatus *out);

// Gives the counters. This visits every walker.
ZoptStatus zopt_walk_stats(const struct ZoptWalk *walk, struct ZoptWalkStats *out);

// Gives the object up, as a bug inside it would: its memory goes, and every later call ends in `FAILED`.
// A host can rehearse its fallback with this.
ZoptStatus zopt_walk_abandon(const struct ZoptWalk *walk);

// Frees the object, which no other thread may be using. Null is nothing to free.
ZoptStatus zopt_walk_free(struct ZoptWalk *walk);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ZOPT_H */
