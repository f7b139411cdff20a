//! Every documented call of `zopt-core` 0.1.0, made as its docs say. It checks what they promise, and no default.

use std::error::Error as StdError;
use std::fmt::Debug;

use zopt_core::cache::{AnswerItem, QueryCache, QueryParameter, QueryStats, Question, Reply, Verdict};
use zopt_core::events::{self, EventKind, Events, Hit, HitChannel, MontageEvent, Reliability};
use zopt_core::graph::{
    Dormancy, DueActor, Leave, LeaveReason, Link, Outcome, Placement, Reason, Relation, Route, SendFlags, Signal,
    Traits, Tuning, TuningFields,
};
use zopt_core::manager::{
    Animation, Grade, Manager, NetMode, Observer, Shot, Target, TargetChange, ZombieProfile, ZombieStatus, ZombieTraits,
};
use zopt_core::navigation::{MoveOutcome, Navigation, NavigationOrder, Site, SiteKind};
use zopt_core::recording::{self, Recording, RecordingKind};
use zopt_core::settings::{Description, Value};
use zopt_core::stream::{StreamDecoder, Streamed, Streaming};
use zopt_core::uro::{MeshState, UroGovernor, UroOrder};
use zopt_core::{ActorState, Error, Graph, Handle, Location, RateChange, Registry, Settings, Viewer};

const FRAME_S: f64 = 1.0 / 30.0;
const NEARBY_CM: [f64; 3] = [500.0, 0.0, 0.0];

fn settings() -> Settings {
    Settings::from_toml(include_str!("settings.toml")).unwrap()
}

/// A manager of one zombie, which a player stands near.
fn managed_zombie(registry: &mut Registry) -> Result<(Manager, Handle), Error> {
    let (mut manager, zombie) = (Manager::new(registry, &settings(), NetMode::DEDICATED_SERVER)?, registry.issue()?);
    manager.add_zombie(registry, &ActorState::at(zombie, NEARBY_CM), &ZombieProfile::default())?;
    manager.update(FRAME_S, &[Observer::anchor([0.0; 3])])?;
    Ok((manager, zombie))
}

#[test]
fn objects_keep_their_traits_and_limits() {
    fn is_object<T: Clone + Debug + Send + Sync>() {}
    fn can_move<T: Debug + Send>() {}
    fn is_error<T: StdError + Clone + PartialEq + Send + Sync + 'static>() {}
    fn is_key<T: Copy + Default + Ord + std::hash::Hash>() {}
    is_object::<(Graph, Manager, QueryCache, Events, Navigation, UroGovernor, StreamDecoder, Registry, Settings)>();
    can_move::<Recording>();
    is_error::<Error>();
    is_key::<Handle>();
    let _: zopt_core::graph::Graph = Graph::new(&Registry::new(1), &zopt_core::settings::Settings::default());

    let limits = [
        (Graph::MAX_CONNECTIONS, 4_096),
        (Graph::MAX_VIEWERS, 1_024),
        (Graph::MAX_FOCUS, 4_096),
        (Graph::MAX_MEMBERSHIPS, 65_536),
        (Graph::MAX_CLASSES, 65_536),
        (Graph::MAX_ANCESTORS, 32),
        (Registry::MAX_HANDLES, 1 << 20),
        (Manager::MAX_OBSERVERS, 65_536),
        (QueryCache::MAX_QUESTIONS_PER_ZOMBIE, 128),
        (StreamDecoder::MAX_ZOMBIES, 65_536),
        (zopt_core::MAX_COORDINATE_CM as usize, 10_000_000_000_000),
    ];
    assert!(limits.iter().all(|(now, promised)| now >= promised), "{limits:?}");
}

#[test]
fn handles_and_errors() -> Result<(), Error> {
    let mut registry = Registry::new(1);
    let handle = registry.issue()?;
    assert!(registry.is_live(handle) && handle != Handle::NULL && Handle::NULL == Handle(0));
    assert_eq!(handle.index() as u64, handle.0 >> Handle::INDEX_SHIFT);
    registry.release(handle)?;

    let describe = |error: Error| match error {
        Error::StaleHandle(handle) => format!("stale {}", handle.index()),
        Error::ForeignHandle(handle) | Error::AlreadyAdded(handle) | Error::ParentCycle(handle) => {
            format!("{handle:?}")
        }
        Error::InvalidValue { field, value, rule, .. } => [field, &value, rule].concat(),
        Error::InvalidSettings { line, cause, .. } => format!("{}: {cause}", line.unwrap_or(0_usize)),
        Error::LimitReached { what, limit, .. } => format!("{what} {}", limit.min(usize::MAX - 1)),
        Error::OtherStreamFormat { found, ours, .. } => found.abs_diff(ours).to_string(),
        Error::MalformedStream(cause) => cause.to_owned(),
        Error::PartlyRefused { count, first, .. } => format!("{count} {}", *first),
        other => other.to_string(),
    };
    assert_eq!(describe(registry.release(handle).unwrap_err()), "stale 0");
    assert!(describe(Settings::from_toml("\nno.such = 1").unwrap_err()).starts_with("2: "));
    Ok(())
}

#[test]
fn settings_are_read_changed_and_described() -> Result<(), Error> {
    let mut changed = settings();
    changed.merge_toml("graph.max_sends_per_frame = 200")?;
    changed.merge_pairs([("graph.policy", "graded"), ("stream.enabled", "true"), ("graph.bias", "0.5")])?;
    let values =
        ["graph.max_sends_per_frame", "graph.policy", "stream.enabled", "graph.bias"].map(|key| changed.get(key));
    assert_eq!(values, [Value::Count(200), Value::Choice("graded"), Value::Switch(true), Value::Number(0.5)].map(Some));
    assert!(changed != settings() && !changed.vector_path().is_empty());

    let bias: Description = changed.describe().into_iter().find(|setting| setting.key() == "graph.bias").unwrap();
    assert_eq!((bias.section, bias.name, bias.value.to_string()), ("graph", "bias", "0.5".to_owned()));
    assert!(bias.limits == Some((-1e4, 1e4)) && bias.choices.is_empty());
    assert!(!bias.help.is_empty() && !bias.rule().is_empty());
    Ok(())
}

#[test]
fn a_graph_sends_explains_and_records() -> Result<(), Error> {
    let mut registry = Registry::new(1);
    let mut graph = Graph::new(&registry, &Settings::default());
    graph.apply_settings(&settings());
    let mut recording = graph.record(RecordingKind::FROM_NOW)?;
    let (player, pawn, zombie) = (registry.issue()?, registry.issue()?, registry.issue()?);

    let tuning = Tuning::default().with_rate_hz(10.0).with_cull_distance_cm(5_000.0).with_priority(2.0);
    let tuning = tuning.with_distance_scale(1.0).with_starvation_scale(1.0).with_bias(0.0).with_linger_frames(0);
    assert_eq!(tuning.fields, TuningFields::ALL);
    graph.set_class(0, &tuning)?;
    graph.add_connection(&registry, player)?;
    graph.add_actor(&registry, &ActorState::at(pawn, [0.0; 3]), &Placement::on(Route::ALWAYS))?;
    graph.add_actor(&registry, &ActorState::at(zombie, NEARBY_CM), &Placement::default())?;
    graph.set_placement(zombie, &Placement::zombie())?;
    graph.set_tuning(zombie, &tuning)?;
    graph.set_rates(&[RateChange { actor: zombie, rate_hz: 5.0 }])?;
    graph.set_dormancy(zombie, Dormancy::AWAKE)?;
    graph.signal(zombie, Signal::CHANGED)?;
    graph.move_actors(&[ActorState::at(zombie, [600.0, 0.0, 0.0])])?;
    graph.set_link(player, &Link::default())?;
    graph.set_groups(player, &[1])?;
    graph.set_levels(player, &[1])?;
    graph.set_focus(player, &[pawn])?;
    graph.set_connection_tuning(player, pawn, &tuning)?;
    graph.set_relation(player, pawn, Relation::SHOWN)?;
    assert_eq!(graph.take_unnamed(&mut [Handle::NULL; 8]), 3);
    graph.set_name(zombie, "Shambler")?;
    graph.ask_why(player, zombie)?;

    let (mut sends, mut leaves) = ([DueActor::default(); 8], [Leave::default(); 8]);
    let viewers = [Viewer::at([0.0; 3]).facing(0.0, 0.0)];
    graph.begin_frame(FRAME_S)?;
    assert_eq!(graph.gather(player, &viewers, &mut sends, &mut leaves)?.sends, 2);
    assert_eq!([sends[0].actor, sends[1].actor], [pawn, zombie]);
    assert!(sends[1].flags.contains(SendFlags::ENTER | SendFlags::ZOMBIE));
    graph.report(player, &[Outcome::settled(96), Outcome::sent(96)])?;
    assert!(graph.holds(player, zombie)? && graph.is_relevant(player, zombie)?);
    let (reason, text): (Reason, String) = graph.take_answer().unwrap();
    assert!(reason == Reason::SENT && reason.word() == "sent" && !text.is_empty());

    graph.remove_actor(zombie)?;
    graph.begin_frame(FRAME_S)?;
    assert_eq!(graph.gather(player, &viewers, &mut sends, &mut leaves)?.leaves, 1);
    assert_eq!(leaves[0], Leave { actor: zombie, reason: LeaveReason::REMOVED });
    graph.remove_connection(player)?;
    assert_eq!((graph.stats().frames, graph.recording_status().running), (2, 1));

    graph.stop_recordings();
    let mut bytes = vec![0; 1 << 20];
    let read = recording.read(&mut bytes);
    let text = String::from_utf8_lossy(&bytes[..read.bytes as usize]);
    assert!(read.is_finished == 1 && text.contains("Shambler") && text.contains(recording::VERSION));
    Ok(())
}

#[test]
fn the_stream_carries_a_zombie_to_a_decoder() -> Result<(), Error> {
    let (mut registry, mut settings) = (Registry::new(1), settings());
    settings.merge_toml("stream.enabled = true")?;
    let (mut graph, mut decoder) = (Graph::new(&registry, &settings), StreamDecoder::new(&Settings::default()));
    decoder.apply_settings(&settings);
    let (player, zombie) = (registry.issue()?, registry.issue()?);
    graph.add_connection(&registry, player)?;
    graph.set_streaming(player, Streaming::ACKNOWLEDGED)?;
    let placement = Placement { traits: Traits::ZOMBIE | Traits::STREAMED, ..Placement::default() };
    graph.add_actor(&registry, &ActorState::at(zombie, NEARBY_CM), &placement)?;
    graph.begin_frame(FRAME_S)?;
    graph.gather(player, &[Viewer::at([0.0; 3])], &mut [DueActor::default(); 4], &mut [])?;
    graph.report(player, &[Outcome::sent(96)])?;
    decoder.watch(zombie, graph.stream_time())?;

    let (mut bytes, mut lengths) = ([0; Streamed::MAX_MESSAGE_BYTES as usize], [0; 1]);
    assert_eq!(graph.write_stream(player, &mut bytes, &mut lengths)?.updates, 1);
    decoder.receive(&bytes[..lengths[0] as usize], 5.0)?;
    let length: usize = decoder.acknowledge(&mut bytes)?;
    graph.acknowledge(player, &bytes[..length])?;

    let (time_s, mut states) = (decoder.render_time_s(5.0)?, [ActorState::default(); 1]);
    assert_eq!((decoder.extrapolate(time_s, &mut states)?, decoder.show(time_s, &mut states)?), (1, 1));
    assert!(states[0].actor == zombie && (states[0].position_cm[0] - NEARBY_CM[0]).abs() < 2.0);
    decoder.forget(zombie);
    assert_eq!(decoder.show(time_s, &mut states)?, 0);
    Ok(())
}

#[test]
fn a_manager_grades_animates_and_targets() -> Result<(), Error> {
    let mut registry = Registry::new(1);
    let (mut manager, zombie) = managed_zombie(&mut registry)?;
    manager.apply_settings(&settings());
    manager.set_net_mode(NetMode::LISTEN_SERVER)?;
    manager.set_profile(zombie, &ZombieProfile::with(ZombieTraits::GIANT).pinned_to(Grade(1)))?;
    manager.move_actors(&[ActorState::at(zombie, NEARBY_CM)])?;
    let view = Viewer::at([0.0; 3]);
    let observers = [Observer::local_player([0.0; 3]), Observer::local_camera(view), Observer::remote_camera(view)];
    manager.update(1.0, &observers)?;
    assert_eq!(manager.take_changes(&mut [ZombieStatus::default(); 4]), 1);
    assert_eq!(manager.take_rates(&mut [RateChange::default(); 4]), 1);
    assert_eq!((manager.status(zombie)?.grade, manager.stats().zombies), (Grade(1), 1));

    manager.set_in_combat(zombie, true)?;
    manager.request_pose(zombie, 0.5)?;
    manager.update_animation(1.0)?;
    assert_eq!(manager.take_animations(&mut [Animation::default(); 4]), 1);
    assert_eq!(manager.animation(zombie)?.actor, zombie);
    let miss = Shot { start_cm: [0.0, 9e4, 0.0], end_cm: [100.0, 9e4, 0.0], radius_cm: 1.0 };
    assert_eq!(manager.find_stale_poses(&miss, &mut [Handle::NULL; 4])?, 0);

    let player = registry.issue()?;
    manager.set_wave_targeting(zombie, true)?;
    (0..10).try_for_each(|_| manager.update_targets(1.0, &[Target { actor: player, position_cm: [0.0; 3] }]))?;
    assert_eq!((manager.take_targets(&mut [TargetChange::default(); 4]), manager.target(zombie)?), (1, player));
    manager.remove_zombie(zombie)?;
    assert_eq!(manager.status(zombie), Err(Error::StaleHandle(zombie)));
    Ok(())
}

#[test]
fn a_cache_runs_a_query_that_it_has_no_answer_to() -> Result<(), Error> {
    let (manager, zombie) = managed_zombie(&mut Registry::new(1))?;
    let mut cache = QueryCache::new(&Settings::default());
    cache.apply_settings(&settings());
    cache.update(&manager, FRAME_S)?;
    let question = Question { asker: zombie, template_id: 1, ..Question::default() };
    let reply = cache.ask(&manager, &question, &[QueryParameter { name_id: 1, value: 2.0 }])?;
    assert_eq!((reply.verdict, cache.stats().running), (Verdict::RUN, 1));
    cache.finish(&manager, reply.ticket, &[AnswerItem { actor: Handle::NULL, position_cm: [0.0; 3] }])?;
    let other = cache.ask(&manager, &Question { template_id: 2, ..question }, &[])?;
    cache.cancel(&manager, other.ticket)?;
    assert_eq!((cache.take_replies(&manager, &mut [Reply::default(); 4]), cache.stats().running), (0, 0));
    assert_eq!(
        (cache.query_stats().len(), cache.query_stats().map(|stats: QueryStats| stats.misses).sum()),
        (2, 2_u64)
    );
    cache.reset_query_stats();
    cache.clear_area(&manager, [0.0; 3], 1e5)?;
    cache.forget_actor(zombie);
    assert_eq!(cache.stats().answers, 0);
    Ok(())
}

#[test]
fn events_deliver_a_hit_and_start_a_montage() -> Result<(), Error> {
    let (mut events, here) = (Events::new(&Settings::default()), [Location::from([0.0; 3])]);
    events.apply_settings(&settings());
    events.update(FRAME_S, &here)?;
    let _: Reliability = events.delivery(EventKind::ATTACK, &NEARBY_CM.into())?;
    events.queue_hits(1, &here, &[Hit { hit_id: 9, position_cm: NEARBY_CM, has_channel: 1 }])?;
    let (channel, mut hit_ids) =
        (HitChannel { connection_id: 1, unacknowledged: 0, capacity: 256, is_ready: 1 }, [0; 4]);
    assert_eq!((events.next_hit_message(&channel, &mut hit_ids).count, hit_ids[0]), (1, 9));
    events.remove_connection(1);
    assert_eq!(events.stats().waiting, 0);

    let event =
        MontageEvent { started_s: 1.0, now_s: 1.0, play_rate: 1.0, length_s: 2.0, sequence: 1, last_sequence: 0 };
    assert!(events::montage_start(&event)?.plays == 1 && events::hit_variant(5, 3)? < 3);
    Ok(())
}

#[test]
fn navigation_follows_a_wave_and_a_site() -> Result<(), Error> {
    let (manager, zombie) = managed_zombie(&mut Registry::new(1))?;
    let (mut navigation, here) = (Navigation::new(&Settings::default()), [Location::from([0.0; 3])]);
    navigation.apply_settings(&settings());
    navigation.begin_wave(1, 1, &here)?;
    navigation.add_zombie(&manager, zombie, 1)?;
    navigation.report_move(zombie, MoveOutcome::STARTED)?;
    let site = Site { site_id: 1, position_cm: NEARBY_CM, kind: SiteKind::SPAWNER, range_cm: 5_000.0, can_spawn: 1 };
    navigation.set_site(&site)?;
    (0..10).try_for_each(|_| navigation.update(&manager, 1.0, &here))?;
    assert!(navigation.take_orders(&mut [NavigationOrder::default(); 16]) > 0 && navigation.stats().waves == 1);
    navigation.remove_zombie(zombie);
    navigation.remove_site(1);
    navigation.end_wave(1);
    Ok(())
}

#[test]
fn a_governor_leaves_a_budgeted_mesh_alone() -> Result<(), Error> {
    let mut governor = UroGovernor::new(&Settings::default());
    governor.apply_settings(&settings());
    assert!(governor.update(3_600.0)?);
    assert_eq!(governor.decide(MeshState::BUDGETED)?, UroOrder::LEAVE);
    Ok(())
}
