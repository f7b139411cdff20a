//! Runs of calls that feed one's results to the next, as a host's do. Chance alone would seldom get so far.

use std::mem::MaybeUninit;

use zombie_optimize::*;
use zopt_core::cache::{AnswerItem, Question};
use zopt_core::crowd::{CrowdHit, CrowdKind, Swap};
use zopt_core::graph::{DueActor, Leave, Outcome, Placement, SendFlags, Traits};
use zopt_core::manager::Observer;
use zopt_core::stream::{Streamed, Streaming};
use zopt_core::walk::{GroundLink, WalkerBody};
use zopt_core::{ActorState, Handle, Location, Viewer};

use super::{Host, check};

const ROOM: usize = 64;

/// Calls a function, and says whether it was accepted.
macro_rules! call {
    ($function:ident($($argument:expr),+)) => {
        // SAFETY: every object is null or live, and every array is as long as its length says.
        check(unsafe { $function($($argument),+) })
    };
}

/// Calls a function whose last argument takes its result, and gives that.
macro_rules! get {
    ($function:ident($($argument:expr),+)) => {{
        let mut out = MaybeUninit::uninit();
        // SAFETY: a call that is accepted writes its result.
        call!($function($($argument),+, out.as_mut_ptr())).then(|| unsafe { out.assume_init() })
    }};
}

pub(super) const ROUTINES: &[fn(&mut Host<'_>) -> Option<()>] = &[
    join,
    spawn,
    spawn_zombie,
    spawn_crowd,
    despawn,
    ask,
    decide,
    replicate,
    replicate,
    walk,
    spawn_record,
    swap_and_shoot,
];

fn join(host: &mut Host<'_>) -> Option<()> {
    let (connection, mode) = (get!(zopt_registry_issue(host.objects.registry))?, host.any::<Streaming>());
    host.connections.push(connection);
    call!(zopt_graph_add_connection(host.objects.graph, connection));
    call!(zopt_graph_set_streaming(host.objects.graph, connection, mode)).then_some(())
}

fn add(host: &mut Host<'_>, state: ActorState, placement: Placement) -> Option<ActorState> {
    let state = ActorState { actor: get!(zopt_registry_issue(host.objects.registry))?, ..state };
    host.actors.push(state.actor);
    call!(zopt_graph_add_actor(host.objects.graph, &state, &placement)).then_some(state)
}

fn spawn(host: &mut Host<'_>) -> Option<()> {
    let (state, placement) = (host.any(), host.any());
    add(host, state, placement).map(drop)
}

fn spawn_zombie(host: &mut Host<'_>) -> Option<()> {
    let (state, traits, profile, wave_id) = (host.any(), host.any::<Traits>(), host.any(), host.any());
    let state = add(host, state, Placement { traits: traits | Traits::ZOMBIE, ..Placement::default() })?;
    call!(zopt_manager_add_zombie(host.objects.manager, &state, &profile));
    call!(zopt_navigation_add_zombie(host.objects.navigation, state.actor, wave_id)).then_some(())
}

/// Enough to fill more than one vector.
fn spawn_crowd(host: &mut Host<'_>) -> Option<()> {
    (0..10).filter_map(|_| spawn_zombie(host)).last()
}

fn spawn_record(host: &mut Host<'_>) -> Option<()> {
    let (state, kind, body) = (host.any(), host.any(), host.any());
    let state = add(host, state, Placement::record(kind))?;
    call!(zopt_walk_add(host.objects.walk, &state, &body));
    call!(zopt_crowd_set_kind(host.objects.crowd, kind, &CrowdKind::walker()));
    get!(zopt_crowd_add(host.objects.crowd, &state, kind)).map(drop)
}

fn swap_and_shoot(host: &mut Host<'_>) -> Option<()> {
    let (elapsed_s, player, shot, age_s) = (host.any(), host.any::<Location>(), host.any(), host.any());
    let (mut swaps, mut hit) = ([Swap::default(); 8], CrowdHit::default());
    let count = get!(zopt_crowd_update(host.objects.crowd, elapsed_s, &player, 1, swaps.as_mut_ptr(), swaps.len()))?;
    for swap in &swaps[..count] {
        let actor = Placement { traits: Traits::ZOMBIE | Traits::STREAMED, ..Placement::default() };
        let placement = if swap.gets_actor == 0 { Placement::record(swap.kind) } else { actor };
        call!(zopt_graph_set_placement(host.objects.graph, swap.actor, &placement));
    }
    get!(zopt_crowd_cast(host.objects.crowd, &shot, age_s, &mut hit, 1)).map(drop)
}

fn despawn(host: &mut Host<'_>) -> Option<()> {
    let actor = host.any();
    call!(zopt_graph_remove_actor(host.objects.graph, actor));
    call!(zopt_manager_remove_zombie(host.objects.manager, actor));
    call!(zopt_query_cache_forget_actor(host.objects.cache, actor));
    call!(zopt_registry_release(host.objects.registry, actor)).then_some(())
}

/// Two zombies ask the same, so that the second may share the first one's answer.
fn ask(host: &mut Host<'_>) -> Option<()> {
    let (question, item, is_finished) = (host.any::<Question>(), host.any::<AnswerItem>(), host.choices.below(2) == 0);
    for asker in [question.asker, host.any()] {
        let reply = get!(zopt_query_cache_ask(host.objects.cache, &Question { asker, ..question }, [].as_ptr(), 0))?;
        host.tickets.push(reply.ticket);
        if is_finished {
            call!(zopt_query_cache_finish(host.objects.cache, reply.ticket, &item, 1));
        }
    }
    Some(())
}

fn decide(host: &mut Host<'_>) -> Option<()> {
    let (elapsed_s, observer, target) = (host.any(), host.any::<Observer>(), host.any());
    let player = Location { position_cm: observer.view.position_cm };
    call!(zopt_manager_update(host.objects.manager, elapsed_s, &observer, 1));
    call!(zopt_manager_update_animation(host.objects.manager, elapsed_s));
    call!(zopt_manager_update_targets(host.objects.manager, elapsed_s, &target, 1));
    call!(zopt_navigation_update(host.objects.navigation, elapsed_s, &player, 1));
    call!(zopt_query_cache_update(host.objects.cache, elapsed_s)).then_some(())
}

/// Lays a triangle and its mirror image, puts a walker on a corner, and walks for a few frames.
fn walk(host: &mut Host<'_>) -> Option<()> {
    let [a, b, c] = [(); 3].map(|()| host.any::<Location>());
    let mirrored =
        Location::from(std::array::from_fn(|axis| b.position_cm[axis] + c.position_cm[axis] - a.position_cm[axis]));
    let (walk, link) = (host.objects.walk, GroundLink { start_cm: a.position_cm, end_cm: host.any() });
    call!(zopt_walk_set_tile(walk, host.any(), [a, b, c, b, c, mirrored].as_ptr(), 6, [3, 3].as_ptr(), 2, &link, 1));
    let body = WalkerBody { speed_cm_s: host.any(), radius_cm: 35.0, centre_height_cm: 90.0 };
    call!(zopt_walk_add(walk, &ActorState::at(host.any(), a.position_cm), &body));
    call!(zopt_walk_set_targets(walk, [mirrored, link.end_cm.into()][host.choices.below(2)..].as_ptr(), 1));
    let mut states = [ActorState::default(); ROOM];
    for _ in 0..6 {
        let count = get!(zopt_walk_update(walk, host.any(), states.as_mut_ptr(), ROOM))?;
        let is_finite = |state: &ActorState| {
            (state.position_cm.iter().sum::<f64>()
                + f64::from(state.velocity_cm_s.iter().sum::<f32>() + state.yaw_degrees))
            .is_finite()
        };
        assert!(states[..count].iter().all(is_finite), "{:?}", &states[..count]);
    }
    Some(())
}

fn replicate(host: &mut Host<'_>) -> Option<()> {
    let (state, elapsed_s) = (host.any::<ActorState>(), host.any());
    call!(zopt_graph_move_actors(host.objects.graph, &state, 1));
    call!(zopt_graph_begin_frame(host.objects.graph, elapsed_s));
    host.now_s += elapsed_s;
    host.connections.clone().into_iter().take(4).filter_map(|connection| serve(host, connection)).last()
}

fn serve(host: &mut Host<'_>, connection: Handle) -> Option<()> {
    let (viewer, outcome) = (Viewer::at(host.any()), Outcome::settled(host.any()));
    let (mut sends, mut leaves) = ([DueActor::default(); ROOM], [Leave::default(); ROOM]);
    let (send_room, leave_room) = (sends.as_mut_ptr(), leaves.as_mut_ptr());
    let gathered =
        get!(zopt_graph_gather(host.objects.graph, connection, &viewer, 1, send_room, ROOM, leave_room, ROOM))?;
    host.reach.sends += gathered.sends;
    // Game code runs in the middle of a send.
    if host.choices.below(8) == 1 {
        host.make_any_call();
    }
    call!(zopt_graph_report(host.objects.graph, connection, [outcome; ROOM].as_ptr(), gathered.sends as usize));

    let (graph, decoder) = (host.objects.graph, host.objects.decoder);
    let entered_at = get!(zopt_graph_stream_time(graph))?;
    for send in sends.iter().filter(|send| send.flags.contains(SendFlags::ENTER)) {
        call!(zopt_stream_decoder_watch(decoder, send.actor, entered_at));
    }
    let (mut bytes, mut length) = ([0; Streamed::MAX_MESSAGE_BYTES as usize], 0);
    get!(zopt_graph_write_stream(graph, connection, bytes.as_mut_ptr(), bytes.len(), &mut length, 1))?;
    if length > 0 && host.choices.below(4) != 1 {
        call!(zopt_stream_decoder_receive(decoder, bytes.as_ptr(), length as usize, host.now_s));
        let length = get!(zopt_stream_decoder_acknowledge(decoder, bytes.as_mut_ptr(), bytes.len()))?;
        call!(zopt_graph_acknowledge(graph, connection, bytes.as_ptr(), length));
    }
    Some(())
}

/// Stops the recording, and gives its text if none of it has been read before.
pub(super) fn finish_recording(host: &Host<'_>) -> Option<Vec<u8>> {
    call!(zopt_graph_stop_recordings(host.objects.graph));
    let (mut text, mut bytes) = (Vec::new(), [0; 4_096]);
    loop {
        let read = get!(zopt_recording_read(host.objects.recording, bytes.as_mut_ptr(), bytes.len()))?;
        text.extend(&bytes[..read.bytes as usize]);
        if read.is_finished != 0 {
            return text.starts_with(b"frame,").then_some(text);
        }
    }
}
