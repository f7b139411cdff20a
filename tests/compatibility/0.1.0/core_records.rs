//! Every record of `zopt-core` 0.1.0: its fields and their types, its traits and the value of each constant.

use std::fmt::Debug;

use zopt_core::{Handle, Viewer};

fn is_plain<T: Copy + Debug + PartialEq + Send + Sync>() {}
fn has_default<T: Default>() {}
fn is_eq<T: Eq>() {}
fn is_ordered<T: Ord>() {}
fn is_hashable<T: std::hash::Hash>() {}

#[test]
fn the_graph_records_are_unchanged() {
    use zopt_core::graph::{
        Answer, Delivery, Dormancy, DueActor, Gathered, GraphStats, Leave, LeaveReason, Link, Outcome, Placement,
        Reason, Relation, Route, SendFlags, Signal, Traits, Tuning, TuningFields,
    };

    is_plain::<Route>();
    has_default::<Route>();
    is_eq::<Route>();
    let _: fn(u32) -> Route = Route;
    assert_eq!(Route::SPATIAL, Route(0));
    assert_eq!(Route::ALWAYS, Route(1));
    assert_eq!(Route::OWNED, Route(2));
    assert_eq!(Route::GROUP, Route(3));
    assert_eq!(Route::GROUP_OR_SPATIAL, Route(4));
    assert_eq!(Route::DEPENDENT, Route(5));
    assert_eq!(Route::ATTACHED, Route(6));

    is_plain::<Traits>();
    has_default::<Traits>();
    is_eq::<Traits>();
    let _: fn(u32) -> Traits = Traits;
    assert_eq!(Traits::NONE, Traits(0));
    assert_eq!(Traits::ZOMBIE, Traits(1));
    assert_eq!(Traits::DROP_DORMANT_COPY, Traits(2));
    assert_eq!(Traits::MARKS_CHANGES, Traits(4));
    assert_eq!(Traits::STREAMED, Traits(8));
    assert!((Traits(1) | Traits(2)).contains(Traits(2)));

    is_plain::<Placement>();
    has_default::<Placement>();
    is_eq::<Placement>();
    let _ = |Placement { route, group, target, class_id, level, traits }| -> (Route, u32, Handle, u32, u32, Traits) {
        (route, group, target, class_id, level, traits)
    };

    is_plain::<TuningFields>();
    has_default::<TuningFields>();
    is_eq::<TuningFields>();
    let _: fn(u32) -> TuningFields = TuningFields;
    assert_eq!(TuningFields::RATE, TuningFields(1));
    assert_eq!(TuningFields::CULL_DISTANCE, TuningFields(2));
    assert_eq!(TuningFields::PRIORITY, TuningFields(4));
    assert_eq!(TuningFields::DISTANCE_SCALE, TuningFields(8));
    assert_eq!(TuningFields::STARVATION_SCALE, TuningFields(16));
    assert_eq!(TuningFields::BIAS, TuningFields(32));
    assert_eq!(TuningFields::LINGER, TuningFields(64));
    assert_eq!(TuningFields::ALL, TuningFields(127));
    assert!((TuningFields(1) | TuningFields(2)).contains(TuningFields(2)));

    is_plain::<Tuning>();
    has_default::<Tuning>();
    let _ = |Tuning {
                 fields,
                 rate_hz,
                 cull_distance_cm,
                 priority,
                 distance_scale,
                 starvation_scale,
                 bias,
                 linger_frames,
             }|
     -> (TuningFields, f32, f32, f32, f32, f32, f32, u32) {
        (fields, rate_hz, cull_distance_cm, priority, distance_scale, starvation_scale, bias, linger_frames)
    };

    is_plain::<Dormancy>();
    has_default::<Dormancy>();
    is_eq::<Dormancy>();
    let _: fn(u32) -> Dormancy = Dormancy;
    assert_eq!(Dormancy::AWAKE, Dormancy(0));
    assert_eq!(Dormancy::ALL, Dormancy(1));
    assert_eq!(Dormancy::PARTIAL, Dormancy(2));
    assert_eq!(Dormancy::INITIAL, Dormancy(3));

    is_plain::<Relation>();
    has_default::<Relation>();
    is_eq::<Relation>();
    let _: fn(u32) -> Relation = Relation;
    assert_eq!(Relation::NONE, Relation(0));
    assert_eq!(Relation::HIDDEN, Relation(1));
    assert_eq!(Relation::SHOWN, Relation(2));
    assert_eq!(Relation::DORMANT, Relation(4));
    assert!((Relation(1) | Relation(2)).contains(Relation(2)));

    is_plain::<Signal>();
    is_eq::<Signal>();
    let _: fn(u32) -> Signal = Signal;
    assert_eq!(Signal::FORCE, Signal(0));
    assert_eq!(Signal::FLUSH, Signal(1));
    assert_eq!(Signal::TEAR_OFF, Signal(2));
    assert_eq!(Signal::PAUSE, Signal(3));
    assert_eq!(Signal::RESUME, Signal(4));
    assert_eq!(Signal::CHANGED, Signal(5));

    is_plain::<Link>();
    has_default::<Link>();
    let _ = |Link {
                 speed_bytes_per_second,
                 round_trip_s,
                 max_sends_per_frame,
                 max_bytes_per_second,
                 max_enters_per_frame,
             }|
     -> (u32, f32, u32, u32, u32) {
        (speed_bytes_per_second, round_trip_s, max_sends_per_frame, max_bytes_per_second, max_enters_per_frame)
    };

    is_plain::<SendFlags>();
    has_default::<SendFlags>();
    is_eq::<SendFlags>();
    let _: fn(u32) -> SendFlags = SendFlags;
    assert_eq!(SendFlags::ENTER, SendFlags(1));
    assert_eq!(SendFlags::DORMANT, SendFlags(2));
    assert_eq!(SendFlags::TEAR_OFF, SendFlags(4));
    assert_eq!(SendFlags::ZOMBIE, SendFlags(8));
    assert!((SendFlags(1) | SendFlags(2)).contains(SendFlags(2)));

    is_plain::<DueActor>();
    has_default::<DueActor>();
    is_eq::<DueActor>();
    let _ = |DueActor { actor, flags }| -> (Handle, SendFlags) { (actor, flags) };

    is_plain::<LeaveReason>();
    has_default::<LeaveReason>();
    is_eq::<LeaveReason>();
    let _: fn(u32) -> LeaveReason = LeaveReason;
    assert_eq!(LeaveReason::NOT_RELEVANT, LeaveReason(0));
    assert_eq!(LeaveReason::REMOVED, LeaveReason(1));
    assert_eq!(LeaveReason::LEVEL_UNLOADED, LeaveReason(2));
    assert_eq!(LeaveReason::KEEP_DORMANT_COPY, LeaveReason(3));

    is_plain::<Leave>();
    has_default::<Leave>();
    is_eq::<Leave>();
    let _ = |Leave { actor, reason }| -> (Handle, LeaveReason) { (actor, reason) };

    is_plain::<Gathered>();
    has_default::<Gathered>();
    is_eq::<Gathered>();
    let _ = |Gathered { sends, leaves, waiting_sends, waiting_leaves, allowed_bytes, allowed_zombie_bytes }| -> (u32, u32, u32, u32, u32, u32,) { (sends, leaves, waiting_sends, waiting_leaves, allowed_bytes, allowed_zombie_bytes,) };

    is_plain::<Delivery>();
    has_default::<Delivery>();
    is_eq::<Delivery>();
    let _: fn(u32) -> Delivery = Delivery;
    assert_eq!(Delivery::DROPPED, Delivery(0));
    assert_eq!(Delivery::SENT, Delivery(1));
    assert_eq!(Delivery::UNCHANGED, Delivery(2));
    assert_eq!(Delivery::SETTLED, Delivery(3));

    is_plain::<Outcome>();
    has_default::<Outcome>();
    is_eq::<Outcome>();
    let _ = |Outcome { delivery, bytes }| -> (Delivery, u32) { (delivery, bytes) };

    is_plain::<GraphStats>();
    has_default::<GraphStats>();
    is_eq::<GraphStats>();
    let _ = |GraphStats { actors, connections, held, frames, sends, leaves, waiting_sends, refused_moves }| -> (u64, u64, u64, u64, u64, u64, u64, u64,) { (actors, connections, held, frames, sends, leaves, waiting_sends, refused_moves,) };

    is_plain::<Reason>();
    has_default::<Reason>();
    is_eq::<Reason>();
    let _: fn(u32) -> Reason = Reason;
    assert_eq!(Reason::UNANSWERED, Reason(0));
    assert_eq!(Reason::SENT, Reason(1));
    assert_eq!(Reason::DROPPED, Reason(2));
    assert_eq!(Reason::OVER_BUDGET, Reason(3));
    assert_eq!(Reason::OUT_OF_RANGE, Reason(4));
    assert_eq!(Reason::LEVEL_NOT_LOADED, Reason(5));
    assert_eq!(Reason::NOT_RELEVANT, Reason(6));
    assert_eq!(Reason::DORMANT, Reason(7));
    assert_eq!(Reason::NOT_DUE, Reason(8));
    assert_eq!(Reason::WITHIN_ERROR, Reason(9));
    assert_eq!(Reason::NOT_REPLICATING, Reason(10));
    assert_eq!(Reason::REMOVED, Reason(11));

    is_plain::<Answer>();
    has_default::<Answer>();
    is_eq::<Answer>();
    let _ = |Answer { reason, text_bytes }| -> (Reason, u32) { (reason, text_bytes) };
}

#[test]
fn the_stream_records_are_unchanged() {
    use zopt_core::stream::{StreamTime, Streamed, Streaming};

    is_plain::<Streaming>();
    has_default::<Streaming>();
    is_eq::<Streaming>();
    let _: fn(u32) -> Streaming = Streaming;
    assert_eq!(Streaming::OFF, Streaming(0));
    assert_eq!(Streaming::ACKNOWLEDGED, Streaming(1));
    assert_eq!(Streaming::ONE_WAY, Streaming(2));

    is_plain::<StreamTime>();
    has_default::<StreamTime>();
    is_eq::<StreamTime>();
    let _: fn(u32) -> StreamTime = StreamTime;
    assert_eq!(StreamTime::UNKNOWN, StreamTime(0));

    is_plain::<Streamed>();
    has_default::<Streamed>();
    is_eq::<Streamed>();
    let _ = |Streamed { messages, bytes, updates, repeats, waiting }| -> (u32, u32, u32, u32, u32) {
        (messages, bytes, updates, repeats, waiting)
    };
    let _: u32 = Streamed::FORMAT;
    assert_eq!(Streamed::MAX_MESSAGE_BYTES, 900);
    assert_eq!(Streamed::MAX_ACKNOWLEDGEMENT_BYTES, 260);
}

#[test]
fn the_recording_records_are_unchanged() {
    use zopt_core::recording::{RecordingKind, RecordingRead, RecordingStatus};

    is_plain::<RecordingKind>();
    is_eq::<RecordingKind>();
    let _: fn(u32) -> RecordingKind = RecordingKind;
    assert_eq!(RecordingKind::FROM_NOW, RecordingKind(0));
    assert_eq!(RecordingKind::RECENT_PAST, RecordingKind(1));

    is_plain::<RecordingRead>();
    has_default::<RecordingRead>();
    is_eq::<RecordingRead>();
    let _ = |RecordingRead { bytes, is_finished }| -> (u32, u32) { (bytes, is_finished) };

    is_plain::<RecordingStatus>();
    has_default::<RecordingStatus>();
    let _ = |RecordingStatus { ring_bytes, ring_s, is_ring_due, running, unnamed }| -> (u64, f32, u32, u32, u32) {
        (ring_bytes, ring_s, is_ring_due, running, unnamed)
    };
}

#[test]
fn the_manager_records_are_unchanged() {
    use zopt_core::manager::{
        Animation, Grade, Lod, ManagerStats, NetMode, Observer, ObserverKind, Pose, Rank, Savings, Shot, StatusFields,
        Target, TargetChange, ZombieProfile, ZombieStatus, ZombieTraits,
    };

    is_plain::<NetMode>();
    has_default::<NetMode>();
    is_eq::<NetMode>();
    let _: fn(u32) -> NetMode = NetMode;
    assert_eq!(NetMode::STANDALONE, NetMode(0));
    assert_eq!(NetMode::DEDICATED_SERVER, NetMode(1));
    assert_eq!(NetMode::LISTEN_SERVER, NetMode(2));
    assert_eq!(NetMode::CLIENT, NetMode(3));

    is_plain::<ObserverKind>();
    has_default::<ObserverKind>();
    is_eq::<ObserverKind>();
    let _: fn(u32) -> ObserverKind = ObserverKind;
    assert_eq!(ObserverKind::ANCHOR, ObserverKind(0));
    assert_eq!(ObserverKind::LOCAL_PLAYER, ObserverKind(1));
    assert_eq!(ObserverKind::LOCAL_CAMERA, ObserverKind(2));
    assert_eq!(ObserverKind::REMOTE_CAMERA, ObserverKind(3));

    is_plain::<Observer>();
    let _ = |Observer { view, kind }| -> (Viewer, ObserverKind) { (view, kind) };

    is_plain::<Lod>();
    has_default::<Lod>();
    is_eq::<Lod>();
    is_ordered::<Lod>();
    let _: fn(u32) -> Lod = Lod;
    assert_eq!(Lod::LOD0, Lod(0));
    assert_eq!(Lod::LOD1, Lod(1));
    assert_eq!(Lod::LOD2, Lod(2));
    assert_eq!(Lod::LOD3, Lod(3));
    assert_eq!(Lod::INVISIBLE, Lod(4));

    is_plain::<Grade>();
    has_default::<Grade>();
    is_eq::<Grade>();
    is_ordered::<Grade>();
    let _: fn(u32) -> Grade = Grade;
    assert_eq!(Grade::INVISIBLE, Grade(5));

    is_plain::<Rank>();
    has_default::<Rank>();
    is_eq::<Rank>();
    is_ordered::<Rank>();
    let _: fn(u32) -> Rank = Rank;
    assert_eq!(Rank::NONE, Rank(0xFFFF_FFFF));

    is_plain::<ZombieTraits>();
    has_default::<ZombieTraits>();
    is_eq::<ZombieTraits>();
    let _: fn(u32) -> ZombieTraits = ZombieTraits;
    assert_eq!(ZombieTraits::NONE, ZombieTraits(0));
    assert_eq!(ZombieTraits::GIANT, ZombieTraits(1));
    assert_eq!(ZombieTraits::RANGED, ZombieTraits(2));
    assert_eq!(ZombieTraits::PINNED, ZombieTraits(4));
    assert!((ZombieTraits(1) | ZombieTraits(2)).contains(ZombieTraits(2)));

    is_plain::<ZombieProfile>();
    has_default::<ZombieProfile>();
    let _ = |ZombieProfile { traits, pinned_grade, bounds_radius_cm }| -> (ZombieTraits, Grade, f32) {
        (traits, pinned_grade, bounds_radius_cm)
    };

    is_plain::<Savings>();
    has_default::<Savings>();
    is_eq::<Savings>();
    let _: fn(u32) -> Savings = Savings;
    assert_eq!(Savings::NONE, Savings(0));
    assert_eq!(Savings::MESH, Savings(1));
    assert_eq!(Savings::BONE_PHYSICS, Savings(2));
    assert_eq!(Savings::SHADOW, Savings(4));
    assert_eq!(Savings::HIT_EVENTS, Savings(8));
    assert_eq!(Savings::ROTATION_SMOOTHING, Savings(16));
    assert!((Savings(1) | Savings(2)).contains(Savings(2)));

    is_plain::<StatusFields>();
    has_default::<StatusFields>();
    is_eq::<StatusFields>();
    let _: fn(u32) -> StatusFields = StatusFields;
    assert_eq!(StatusFields::NONE, StatusFields(0));
    assert_eq!(StatusFields::LOD, StatusFields(1));
    assert_eq!(StatusFields::DRAW_LOD, StatusFields(2));
    assert_eq!(StatusFields::GRADE, StatusFields(4));
    assert_eq!(StatusFields::MOVEMENT, StatusFields(8));
    assert_eq!(StatusFields::SAVINGS, StatusFields(16));
    assert_eq!(StatusFields::ALL, StatusFields(31));
    assert!((StatusFields(1) | StatusFields(2)).contains(StatusFields(2)));

    is_plain::<ZombieStatus>();
    has_default::<ZombieStatus>();
    let _ = |ZombieStatus {
                 actor,
                 changed,
                 lod,
                 draw_lod,
                 rank,
                 grade,
                 rate_hz,
                 max_movement_iterations,
                 movement_interval_s,
                 savings,
             }|
     -> (Handle, StatusFields, Lod, Lod, Rank, Grade, f32, u32, f32, Savings) {
        (actor, changed, lod, draw_lod, rank, grade, rate_hz, max_movement_iterations, movement_interval_s, savings)
    };

    is_plain::<ManagerStats>();
    has_default::<ManagerStats>();
    is_eq::<ManagerStats>();
    let _ = |ManagerStats {
                 laps,
                 zombies,
                 zombies_by_lod,
                 measured,
                 waiting_for_movement,
                 waiting_changes,
                 waiting_rates,
             }|
     -> (u64, u32, [u32; 5], u32, u32, u32, u32) {
        (laps, zombies, zombies_by_lod, measured, waiting_for_movement, waiting_changes, waiting_rates)
    };

    is_plain::<Pose>();
    has_default::<Pose>();
    is_eq::<Pose>();
    let _: fn(u32) -> Pose = Pose;
    assert_eq!(Pose::MONTAGES_ONLY, Pose(0));
    assert_eq!(Pose::REFRESH, Pose(1));

    is_plain::<Animation>();
    has_default::<Animation>();
    let _ = |Animation { actor, significance, pose }| -> (Handle, f32, Pose) { (actor, significance, pose) };

    is_plain::<Shot>();
    has_default::<Shot>();
    let _ = |Shot { start_cm, end_cm, radius_cm }| -> ([f64; 3], [f64; 3], f64) { (start_cm, end_cm, radius_cm) };

    is_plain::<Target>();
    has_default::<Target>();
    let _ = |Target { actor, position_cm }| -> (Handle, [f64; 3]) { (actor, position_cm) };

    is_plain::<TargetChange>();
    has_default::<TargetChange>();
    is_eq::<TargetChange>();
    let _ = |TargetChange { actor, target }| -> (Handle, Handle) { (actor, target) };
}

#[test]
fn the_cache_records_are_unchanged() {
    use zopt_core::cache::{
        AnswerItem, CacheStats, QueryParameter, QueryStats, Question, Reply, Sharing, Ticket, Verdict,
    };

    is_plain::<Sharing>();
    has_default::<Sharing>();
    is_eq::<Sharing>();
    let _: fn(u32) -> Sharing = Sharing;
    assert_eq!(Sharing::NARROW, Sharing(0));
    assert_eq!(Sharing::WIDE, Sharing(1));
    assert_eq!(Sharing::SAME_MAIN_TARGET, Sharing(2));
    assert_eq!(Sharing::SAME_ALTERNATE_TARGET, Sharing(4));
    assert_eq!(Sharing::SIMILAR_APPROACH, Sharing(8));
    assert!((Sharing(1) | Sharing(2)).contains(Sharing(2)));

    is_plain::<Question>();
    has_default::<Question>();
    let _ = |Question { asker, template_id, run_mode, sharing, main_target, alternate_target, target_position_cm }| -> (Handle, u64, u32, Sharing, Handle, Handle, [f64; 3],) { (asker, template_id, run_mode, sharing, main_target, alternate_target, target_position_cm,) };

    is_plain::<QueryParameter>();
    has_default::<QueryParameter>();
    let _ = |QueryParameter { name_id, value }| -> (u64, f64) { (name_id, value) };

    is_plain::<AnswerItem>();
    has_default::<AnswerItem>();
    let _ = |AnswerItem { actor, position_cm }| -> (Handle, [f64; 3]) { (actor, position_cm) };

    is_plain::<Ticket>();
    has_default::<Ticket>();
    is_eq::<Ticket>();
    is_ordered::<Ticket>();
    is_hashable::<Ticket>();
    let _: fn(u64) -> Ticket = Ticket;

    is_plain::<Verdict>();
    has_default::<Verdict>();
    is_eq::<Verdict>();
    let _: fn(u32) -> Verdict = Verdict;
    assert_eq!(Verdict::RUN, Verdict(0));
    assert_eq!(Verdict::REUSE, Verdict(1));
    assert_eq!(Verdict::WAIT, Verdict(2));

    is_plain::<Reply>();
    has_default::<Reply>();
    let _ = |Reply { asker, ticket, holder, item, verdict }| -> (Handle, Ticket, Handle, AnswerItem, Verdict) {
        (asker, ticket, holder, item, verdict)
    };

    is_plain::<QueryStats>();
    has_default::<QueryStats>();
    let _ =
        |QueryStats { template_id, hits, misses, waits, finished, mean_query_s }| -> (u64, u64, u64, u64, u64, f64) {
            (template_id, hits, misses, waits, finished, mean_query_s)
        };

    is_plain::<CacheStats>();
    has_default::<CacheStats>();
    is_eq::<CacheStats>();
    let _ = |CacheStats { answers, running, waiting, waiting_replies, templates }| -> (u32, u32, u32, u32, u32) {
        (answers, running, waiting, waiting_replies, templates)
    };
}

#[test]
fn the_events_records_are_unchanged() {
    use zopt_core::events::{
        EventKind, EventStats, Hit, HitChannel, HitMessage, MontageEvent, MontageStart, Reliability,
    };

    is_plain::<EventKind>();
    has_default::<EventKind>();
    is_eq::<EventKind>();
    let _: fn(u32) -> EventKind = EventKind;
    assert_eq!(EventKind::ATTACK, EventKind(0));
    assert_eq!(EventKind::HIT, EventKind(1));
    assert_eq!(EventKind::TAGGED, EventKind(2));

    is_plain::<Reliability>();
    has_default::<Reliability>();
    is_eq::<Reliability>();
    let _: fn(u32) -> Reliability = Reliability;
    assert_eq!(Reliability::UNRELIABLE, Reliability(0));
    assert_eq!(Reliability::RELIABLE, Reliability(1));

    is_plain::<Hit>();
    has_default::<Hit>();
    let _ = |Hit { hit_id, position_cm, has_channel }| -> (u64, [f64; 3], u32) { (hit_id, position_cm, has_channel) };

    is_plain::<HitChannel>();
    has_default::<HitChannel>();
    is_eq::<HitChannel>();
    let _ = |HitChannel { connection_id, unacknowledged, capacity, is_ready }| -> (u64, u32, u32, u32) {
        (connection_id, unacknowledged, capacity, is_ready)
    };

    is_plain::<HitMessage>();
    has_default::<HitMessage>();
    is_eq::<HitMessage>();
    let _ = |HitMessage { count, delivery }| -> (u32, Reliability) { (count, delivery) };

    is_plain::<EventStats>();
    has_default::<EventStats>();
    is_eq::<EventStats>();
    let _ = |EventStats { oldest_waiting_hit_id, waiting, sent_reliably, sent_unreliably, skipped, dropped }| -> (u64, u64, u64, u64, u64, u64,) { (oldest_waiting_hit_id, waiting, sent_reliably, sent_unreliably, skipped, dropped,) };

    is_plain::<MontageEvent>();
    has_default::<MontageEvent>();
    let _ = |MontageEvent { started_s, now_s, play_rate, length_s, sequence, last_sequence }| -> (f64, f64, f32, f32, u32, u32,) { (started_s, now_s, play_rate, length_s, sequence, last_sequence,) };

    is_plain::<MontageStart>();
    has_default::<MontageStart>();
    let _ = |MontageStart { position_s, plays }| -> (f32, u32) { (position_s, plays) };
}

#[test]
fn the_navigation_records_are_unchanged() {
    use zopt_core::navigation::{MoveOutcome, NavigationAction, NavigationOrder, NavigationStats, Site, SiteKind};

    is_plain::<MoveOutcome>();
    has_default::<MoveOutcome>();
    is_eq::<MoveOutcome>();
    let _: fn(u32) -> MoveOutcome = MoveOutcome;
    assert_eq!(MoveOutcome::STARTED, MoveOutcome(0));
    assert_eq!(MoveOutcome::FAILED, MoveOutcome(1));
    assert_eq!(MoveOutcome::IN_AIR, MoveOutcome(2));
    assert_eq!(MoveOutcome::CANCELLED, MoveOutcome(3));

    is_plain::<SiteKind>();
    has_default::<SiteKind>();
    is_eq::<SiteKind>();
    let _: fn(u32) -> SiteKind = SiteKind;
    assert_eq!(SiteKind::BUILDING, SiteKind(0));
    assert_eq!(SiteKind::SPAWNER, SiteKind(1));

    is_plain::<Site>();
    has_default::<Site>();
    let _ = |Site { site_id, position_cm, kind, range_cm, can_spawn }| -> (u64, [f64; 3], SiteKind, f32, u32) {
        (site_id, position_cm, kind, range_cm, can_spawn)
    };

    is_plain::<NavigationAction>();
    has_default::<NavigationAction>();
    is_eq::<NavigationAction>();
    let _: fn(u32) -> NavigationAction = NavigationAction;
    assert_eq!(NavigationAction::ZOMBIE_ON, NavigationAction(0));
    assert_eq!(NavigationAction::ZOMBIE_OFF, NavigationAction(1));
    assert_eq!(NavigationAction::RETRY_MOVE, NavigationAction(2));
    assert_eq!(NavigationAction::GIVE_UP_MOVE, NavigationAction(3));
    assert_eq!(NavigationAction::SITE_ON, NavigationAction(4));
    assert_eq!(NavigationAction::SITE_OFF, NavigationAction(5));
    assert_eq!(NavigationAction::PLACE_WAYPOINT, NavigationAction(6));
    assert_eq!(NavigationAction::REMOVE_WAYPOINT, NavigationAction(7));

    is_plain::<NavigationOrder>();
    has_default::<NavigationOrder>();
    let _ = |NavigationOrder { id, position_cm, action, waypoint, generation_radius_cm, removal_radius_cm }| -> (u64, [f64; 3], NavigationAction, u32, f32, f32,) { (id, position_cm, action, waypoint, generation_radius_cm, removal_radius_cm,) };

    is_plain::<NavigationStats>();
    has_default::<NavigationStats>();
    is_eq::<NavigationStats>();
    let _ = |NavigationStats { waves, zombie_invokers, waypoint_invokers, site_invokers, moves_waiting }| -> (u32, u32, u32, u32, u32,) { (waves, zombie_invokers, waypoint_invokers, site_invokers, moves_waiting,) };
}

#[test]
fn the_uro_records_are_unchanged() {
    use zopt_core::uro::{MeshState, UroOrder};

    is_plain::<MeshState>();
    has_default::<MeshState>();
    is_eq::<MeshState>();
    let _: fn(u32) -> MeshState = MeshState;
    assert_eq!(MeshState::NONE, MeshState(0));
    assert_eq!(MeshState::OVERRIDDEN, MeshState(1));
    assert_eq!(MeshState::BUDGETED, MeshState(2));
    assert!((MeshState(1) | MeshState(2)).contains(MeshState(2)));

    is_plain::<UroOrder>();
    has_default::<UroOrder>();
    is_eq::<UroOrder>();
    let _: fn(u32) -> UroOrder = UroOrder;
    assert_eq!(UroOrder::LEAVE, UroOrder(0));
    assert_eq!(UroOrder::ON, UroOrder(1));
    assert_eq!(UroOrder::OFF, UroOrder(2));
}

#[test]
fn the_root_records_are_unchanged() {
    use zopt_core::{ActorFlags, ActorState, Location, RateChange};

    is_plain::<ActorFlags>();
    has_default::<ActorFlags>();
    is_eq::<ActorFlags>();
    let _: fn(u32) -> ActorFlags = ActorFlags;
    assert_eq!(ActorFlags::NONE, ActorFlags(0));
    assert_eq!(ActorFlags::ATTACKING, ActorFlags(1));
    assert_eq!(ActorFlags::FALLING, ActorFlags(2));
    assert_eq!(ActorFlags::ROOT_MOTION, ActorFlags(4));
    assert_eq!(ActorFlags::TELEPORTED, ActorFlags(8));
    assert_eq!(ActorFlags::GAME, ActorFlags(0xF0));
    assert!((ActorFlags(1) | ActorFlags(2)).contains(ActorFlags(2)));

    is_plain::<ActorState>();
    has_default::<ActorState>();
    let _ = |ActorState { actor, position_cm, velocity_cm_s, yaw_degrees, flags }| -> (Handle, [f64; 3], [f32; 3], f32, ActorFlags,) { (actor, position_cm, velocity_cm_s, yaw_degrees, flags,) };

    is_plain::<Viewer>();
    let _ = |Viewer { position_cm, direction, fov_degrees }| -> ([f64; 3], [f32; 3], f32) {
        (position_cm, direction, fov_degrees)
    };

    is_plain::<RateChange>();
    has_default::<RateChange>();
    let _ = |RateChange { actor, rate_hz }| -> (Handle, f32) { (actor, rate_hz) };

    is_plain::<Location>();
    has_default::<Location>();
    let _ = |Location { position_cm }| -> ([f64; 3],) { (position_cm,) };
}
