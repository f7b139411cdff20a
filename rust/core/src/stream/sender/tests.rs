//! The sender against a real decoder, with no graph.

use super::*;
use crate::fixed_point::Body;
use crate::stream::receiver::StreamDecoder;
use crate::stream::records::StreamTime;
use crate::stream::wire::block::{Column, Inputs};
use crate::stream::wire::sample::{HeadingDetail, Sample};
use crate::stream::wire::update::Identity;
use crate::{ActorState, Handle, Registry, Settings};

const FRAME_S: f64 = 1.0 / 32.0;
const STEPS_APART: i32 = 64_000;

/// Zombies that stand in a row, 10 m apart. The last is the most urgent.
#[derive(Default)]
struct Crowd {
    clock: Clock,
    actors: Vec<Handle>,
    bodies: Vec<Body>,
    last_messages: Vec<u32>,
    written: Vec<u32>,
}

impl StreamSource for &mut Crowd {
    fn heading_detail(&self) -> HeadingDetail {
        HeadingDetail::default()
    }

    fn priority(&self, candidate: StreamCandidate) -> u32 {
        u32::MAX - candidate.key
    }

    fn describe(&self, candidate: StreamCandidate) -> (&Body, [f32; 3]) {
        (&self.bodies[candidate.key as usize], [0.0; 3])
    }

    fn gains_squared(&self, _: &Inputs) -> Column<f32> {
        [64_f32.powi(-2); PLACES]
    }

    fn identify(&self, StreamCandidate { key, .. }: StreamCandidate) -> Identity {
        let steps = self.bodies[key as usize].steps().map(i64::from);
        Identity { generation: self.actors[key as usize].generation(), kind: None, steps }
    }

    fn on_written(&mut self, count: usize, take: impl FnMut(usize) -> (StreamCandidate, Sample, u32)) {
        for (candidate, _, sequence) in (0..count).map(take) {
            self.written.push(candidate.key);
            self.last_messages[candidate.key as usize] = sequence;
        }
    }
}

struct Link {
    crowd: Crowd,
    receipts: Vec<Receipt>,
    sender: StreamSender,
    decoder: StreamDecoder,
}

impl Link {
    fn new(mode: Streaming, zombies: usize) -> Self {
        let (mut registry, mut sender) = (Registry::new(1), StreamSender::default());
        let mut decoder = StreamDecoder::new(&Settings::default());
        let actors: Vec<_> = (0..zombies).map(|_| registry.issue().unwrap()).collect();
        actors.iter().for_each(|&actor| decoder.watch(actor, StreamTime::UNKNOWN).unwrap());
        sender.set_mode(mode);
        let bodies = (0..zombies as i32).map(|key| Body::new([key * STEPS_APART, 0, 0], 0)).collect();
        Self {
            crowd: Crowd { actors, bodies, last_messages: vec![0; zombies], ..Crowd::default() },
            receipts: vec![Receipt::default(); zombies],
            sender,
            decoder,
        }
    }

    /// A frame in which `keys` are due.
    fn send(&mut self, keys: Range<u32>, budget_bytes: usize, arrives: bool) -> Streamed {
        self.crowd.clock.advance(FRAME_S);
        self.crowd.written.clear();
        let (clock, mut bytes, mut lengths) = (self.crowd.clock, [0; 8_000], [0; 8]);
        let candidate = |key| StreamCandidate::new(key, self.crowd.actors[key as usize].index() as u32);
        let candidates = &mut keys.map(candidate).collect();
        let (output, batch) = (StreamOutput { bytes: &mut bytes, lengths: &mut lengths }, &mut Batch::default());
        let (receipts, source) = (&mut self.receipts[..], &mut self.crowd);
        let streamed = self.sender.write(
            SimdLevel::Plain,
            Write { clock: &clock, candidates, receipts, source, budget_bytes, output, batch },
        );

        let mut rest = &bytes[..];
        for &length in lengths[..streamed.messages as usize].iter().filter(|_| arrives) {
            self.decoder.receive(rest.split_off(..length as usize).unwrap(), clock.now_s()).unwrap();
        }
        if let length @ 1.. = self.decoder.acknowledge(&mut bytes).unwrap() {
            self.sender.acknowledge(&Acknowledgement::read(&bytes[..length]).unwrap(), clock.now_s());
        }
        streamed
    }

    /// The zombies whose last updates are known to be lost a second from now.
    fn lost(&mut self) -> Vec<usize> {
        let Some(losses) = self.sender.detect_losses(self.crowd.clock.now_s() + 1.0, FRAME_S) else { return vec![] };
        (0..self.receipts.len()).filter(|&key| losses.includes(self.crowd.last_messages[key])).collect()
    }
}

#[test]
fn a_decoder_shows_what_was_written_across_several_messages() {
    let mut link = Link::new(Streaming::ACKNOWLEDGED, 400);
    assert!(link.send(0..400, usize::MAX, true).messages > 1);
    let mut states = [ActorState::default(); 400];
    assert_eq!(link.decoder.extrapolate(FRAME_S, &mut states), Ok(400));
    assert!(states.iter().enumerate().all(|(key, state)| state.position_cm == [key as f64 * 1_000.0, 0.0, 0.0]));
}

#[test]
fn updates_shrink_to_deltas_once_acknowledged_and_grow_again_when_forgotten() {
    let mut link = Link::new(Streaming::ACKNOWLEDGED, 50);
    let absolute_bytes = link.send(0..50, usize::MAX, false).bytes;
    assert_eq!(link.lost().len(), 50);
    assert_eq!(link.send(0..50, usize::MAX, true).bytes, absolute_bytes);
    assert!(link.send(0..50, usize::MAX, true).bytes < absolute_bytes / 2);
    link.receipts.fill(Receipt::default());
    assert_eq!(link.send(0..50, usize::MAX, true).bytes, absolute_bytes);
}

#[test]
fn a_budget_is_never_passed_and_goes_to_the_most_urgent() {
    for budget_bytes in [0, 5, 30, 200, 901] {
        let mut link = Link::new(Streaming::ACKNOWLEDGED, 400);
        let streamed = link.send(0..400, budget_bytes, true);
        assert!((budget_bytes.saturating_sub(30)..=budget_bytes).contains(&(streamed.bytes as usize)), "{streamed:?}");
        assert_eq!(link.crowd.written, (streamed.waiting..400).collect::<Vec<_>>());
        assert!(link.sender.demand_bytes() >= 1_200);
    }
}

#[test]
fn only_a_zombie_whose_last_update_went_missing_is_lost() {
    let mut link = Link::new(Streaming::ACKNOWLEDGED, 4);
    link.send(0..4, usize::MAX, true);
    link.send(1..4, usize::MAX, false);
    link.send(3..4, usize::MAX, true);
    assert_eq!(link.lost(), [1, 2]);
    assert!(link.sender.loss() > 0.0 && link.lost().is_empty());
}

#[test]
fn a_one_way_stream_stays_absolute_and_loses_nothing() {
    let mut link = Link::new(Streaming::ONE_WAY, 20);
    assert_eq!(link.send(0..20, usize::MAX, true), link.send(0..20, usize::MAX, false));
    assert!(link.lost().is_empty());
}
