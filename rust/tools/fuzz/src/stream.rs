//! Any bytes for the two ends of the stream.

use std::sync::LazyLock;

use zopt_core::crowd::{Clip, CrowdKind, CrowdView, Instance, InstanceBatch};
use zopt_core::stream::{Notice, StreamDecoder, StreamTime, Streamed};
use zopt_core::{ActorState, Handle, Settings};

use crate::choices::{Choices, with_length};
use crate::game::{Exchange, FRAME_S, Game, KIND};

const FRAMES: usize = 24;

static START: LazyLock<Game> = LazyLock::new(|| Game::new(true).expect("the game's calls are valid"));
/// By frame and then by player, what happens when nothing is spoilt.
static HONEST: LazyLock<Vec<Vec<Exchange>>> = LazyLock::new(|| {
    let mut game = START.clone();
    (0..FRAMES).map(|_| game.step().expect("the game's calls are valid")).collect()
});

/// The input is a list of messages, each after a byte for what the client does first.
pub(crate) fn run_decoder(input: &[u8]) -> bool {
    let (mut choices, mut game, mut now_s, mut is_any_taken) = (Choices(input), START.clone(), 0.0, false);
    let (decoder, zombies) = (&mut game.decoders[0], [game.zombies, game.records].concat());
    let mut view = CrowdView::new(&Settings::default());
    let kind = CrowdKind { death: Clip { first_frame: 0, last_frame: 9 }, ..CrowdKind::walker() };
    view.set_kind(KIND, &kind).expect("the kind is valid");
    while !choices.is_spent() {
        match choices.below(16) {
            1 => now_s = choices.pick(&[0.0, 1e-9, 3.0, 11.0, 600.0, 1e12, -1e12]),
            2 => decoder.forget(choices.pick(&zombies).actor),
            3 => {
                let actor = Handle(choices.pick(&zombies).actor.0 + (u64::from(choices.byte()) << 17));
                decoder.watch(actor, StreamTime(u32::from_le_bytes(choices.array()))).expect("it could be live");
            }
            _ => now_s = (now_s + FRAME_S).min(1e12),
        }
        let before = extrapolated(decoder);
        let is_taken = decoder.receive(choices.bytes(), now_s).is_ok();
        assert!(is_taken || extrapolated(decoder) == before, "a message that was refused moved a zombie");
        is_any_taken |= is_taken;

        let (render_time_s, mut states) = (decoder.render_time_s(now_s).expect("the time is valid"), room(decoder));
        let count = decoder.show(render_time_s.clamp(-1e12, 1e12), &mut states).expect("all fit");
        for state in &states[..count] {
            let is_finite = state.position_cm.iter().all(|cm| cm.is_finite())
                && state.velocity_cm_s.iter().all(|cm_s| cm_s.is_finite());
            assert!(is_finite && state.yaw_degrees.abs() <= 180.0, "an engine could not show {state:?}");
        }
        draw(decoder, &mut view, &states[..count]);
        let mut answer = [0; Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize];
        if let length @ 1.. = decoder.acknowledge(&mut answer).expect("it fits") {
            game.graph.acknowledge(game.players[0], &answer[..length]).expect("a server reads what a decoder writes");
        }
    }
    is_any_taken
}

fn draw(decoder: &mut StreamDecoder, view: &mut CrowdView, poses: &[ActorState]) {
    let mut notices = [Notice::default(); 16];
    while let count @ 1.. = decoder.take_notices(&mut notices) {
        // It refuses a record that is outside the world.
        _ = view.take_in(&notices[..count]);
    }
    let drawing = view.update(FRAME_S, &[], poses).expect("the time is valid");
    let mut instances = vec![Instance::default(); drawing.instances as usize];
    let written = view.write_instances(&mut instances, &mut [InstanceBatch::default(); 2]).expect("all fit");
    assert_eq!(written, drawing);
    for instance in instances {
        let is_finite = instance.position_cm.iter().all(|cm| cm.is_finite()) && instance.frame.is_finite();
        assert!(is_finite && instance.rotation.iter().all(|part| part.abs() <= 1.0), "{instance:?} cannot be drawn");
    }
}

fn room(decoder: &StreamDecoder) -> Vec<ActorState> {
    vec![ActorState::default(); decoder.most_shown()]
}

fn extrapolated(decoder: &StreamDecoder) -> Vec<ActorState> {
    let mut states = room(decoder);
    decoder.extrapolate(1.0, &mut states).expect("all fit");
    states
}

pub(crate) fn decoder_seeds() -> Vec<Vec<u8>> {
    let messages = HONEST.iter().flat_map(|frame| &frame[0].messages);
    let steps: Vec<_> = messages.map(|message| [vec![0], with_length(message)].concat()).collect();
    [1, 3, FRAMES].map(|count| steps.iter().take(count).flatten().copied().collect()).into()
}

/// The input is a list of the first player's acknowledgements, each after a byte for how many frames pass first.
pub(crate) fn run_server(input: &[u8]) -> bool {
    let (mut choices, mut game, mut is_any_taken) = (Choices(input), START.clone(), false);
    let mut frames = HONEST.iter();
    while !choices.is_spent() {
        for honest in frames.by_ref().take(choices.below(8)) {
            let [liars, others] = game.serve().expect("the game's calls are valid");
            game.deliver(0, &liars).expect("a decoder reads what a server writes");
            assert!(others == honest[1].messages, "one player's acknowledgements changed another's messages");
            _ = game.graph.acknowledge(game.players[1], &honest[1].answer);
        }
        is_any_taken |= game.graph.acknowledge(game.players[0], choices.bytes()).is_ok();
    }
    is_any_taken
}

pub(crate) fn server_seeds() -> Vec<Vec<u8>> {
    // Three more bytes ask for the zombie with that index in full.
    let steps = |request: &[u8]| -> Vec<u8> {
        HONEST.iter().flat_map(|frame| [vec![1], with_length(&[&frame[0].answer, request].concat())].concat()).collect()
    };
    vec![steps(&[]), steps(&[3, 0, 0])]
}
