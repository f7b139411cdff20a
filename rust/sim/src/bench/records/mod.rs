//! Times each step of a record's way from a server to a client's instances, in hordes of several sizes.

mod meters;
mod rays;

use anyhow::{Result, ensure};
use serde::Serialize;
use zopt_core::crowd::{Clip, Crowd, CrowdKind, CrowdView, Instance, InstanceBatch, Swap};
use zopt_core::graph::{DueActor, Leave, Outcome, Placement, Signal, Traits};
use zopt_core::stream::{Notice, StreamDecoder, Streamed, Streaming};
use zopt_core::{ActorState, Graph, Handle, Location, Settings, Viewer};

use super::duel::{self, FRAME_S};
pub use meters::JobCost;
use meters::Meters;
use rays::Rays;

/// What the command line calls this benchmark.
pub const NAME: &str = "records";
/// Two pairs that differ tenfold. The last is the most that a crowd holds.
pub const HORDES: [usize; 4] = [1_000, 10_000, 5_000, 50_000];
/// 10,000 fill a square of 200 m.
const CM_PER_RECORD: f64 = 200.0;
/// In this time the largest horde enters, and the first corpses go.
const WARM_UP_FRAMES: u32 = 240;
const MOST_MESSAGES: usize = 256;
const KIND: u32 = 0;

/// What a horde of one size costs.
#[derive(Serialize)]
pub struct HordeCost {
    /// Its size.
    pub records: usize,
    /// What the crowd, the graph, the decoder and the view hold together.
    pub heap_bytes: u64,
    /// In the order of a frame.
    pub jobs: Vec<JobCost>,
}

/// A server with 16 players, and the client of one, who sees the whole horde.
struct Game {
    truth: duel::Crowd,
    frame: usize,
    anchors: Vec<Location>,
    connection: Handle,
    crowd: Crowd,
    graph: Graph,
    decoder: StreamDecoder,
    view: CrowdView,
}

/// The arrays that the hosts own.
struct Arrays {
    sends: Vec<DueActor>,
    bytes: Vec<u8>,
    lengths: [u32; MOST_MESSAGES],
    poses: Vec<ActorState>,
    instances: Vec<Instance>,
}

impl Game {
    fn new(mut truth: duel::Crowd, settings: &Settings) -> Result<Self> {
        let mut game = Self {
            frame: 0,
            anchors: truth.players_cm.iter().copied().map(Location::from).collect(),
            connection: truth.registry.issue()?,
            crowd: Crowd::new(&truth.registry, settings),
            graph: Graph::new(&truth.registry, settings),
            decoder: StreamDecoder::new(settings),
            view: CrowdView::new(settings),
            truth,
        };
        let [walk, death] = [0, 30].map(|first_frame| Clip { first_frame, last_frame: first_frame + 29 });
        let kind = CrowdKind { walk, death, ..CrowdKind::walker() };
        game.crowd.set_kind(KIND, &kind).and(game.view.set_kind(KIND, &kind))?;
        game.graph.add_connection(&game.truth.registry, game.connection)?;
        game.graph.set_streaming(game.connection, Streaming::ACKNOWLEDGED)?;
        (0..game.truth.states.len()).try_for_each(|number| game.add(number))?;
        Ok(game)
    }

    fn add(&mut self, number: usize) -> Result<()> {
        let (registry, state) = (&self.truth.registry, &self.truth.states[number]);
        self.crowd.add(registry, state, KIND)?;
        Ok(self.graph.add_actor(registry, state, &Placement::record(KIND))?)
    }

    /// One record dies, and another spawns in its place.
    fn replace_one(&mut self) -> Result<()> {
        let number = self.frame * 31 % self.truth.states.len();
        let dead = self.truth.states[number].actor;
        self.graph.signal(dead, Signal::DIED).and(self.graph.remove_actor(dead))?;
        self.crowd.remove(dead).and(self.truth.registry.release(dead))?;
        self.truth.states[number].actor = self.truth.registry.issue()?;
        self.add(number)
    }

    fn run_frame(&mut self, arrays: &mut Arrays, meters: &mut Meters) -> Result<()> {
        self.frame += 1;
        self.truth.step();
        meters.time("death", 1, || self.replace_one())?;
        meters.time("move", 1, || Ok(self.crowd.move_actors(&self.truth.states)?))?;
        let mut swaps = [Swap::default(); 8];
        let count = meters.time("choose", 1, || Ok(self.crowd.update(FRAME_S, &self.anchors, &mut swaps)?))?;
        let streamed = meters.time("send", 1, || self.send(&swaps[..count], arrays))?;
        let shown = meters.time("decode", 1, || self.decode(&streamed, arrays))?;
        ensure!(!meters.is_timing || shown == self.truth.states.len(), "the client shows {shown} records");
        meters.time("draw", 1, || self.draw(&arrays.poses[..shown], &mut arrays.instances))
    }

    fn send(&mut self, swaps: &[Swap], arrays: &mut Arrays) -> Result<Streamed> {
        let Self { graph, connection, truth, .. } = self;
        let actor = Placement { traits: Placement::zombie().traits | Traits::STREAMED, ..Placement::default() };
        for swap in swaps {
            graph.set_placement(swap.actor, &if swap.gets_actor == 0 { Placement::record(KIND) } else { actor })?;
        }
        graph.move_actors(&truth.states).and(graph.begin_frame(FRAME_S))?;
        let viewer = Viewer::at(truth.players_cm[0]).facing(self.frame as f32, 0.0);
        let gathered = graph.gather(*connection, &[viewer], &mut arrays.sends, &mut [Leave::default(); 16])?;
        graph.report(*connection, &[Outcome::sent(24); 256][..gathered.sends as usize])?;
        Ok(graph.write_stream(*connection, &mut arrays.bytes, &mut arrays.lengths)?)
    }

    fn decode(&mut self, streamed: &Streamed, arrays: &mut Arrays) -> Result<usize> {
        let (mut rest, now_s) = (&arrays.bytes[..], self.frame as f64 * FRAME_S);
        for &length in &arrays.lengths[..streamed.messages as usize] {
            self.decoder.receive(rest.split_off(..length as usize).unwrap_or_default(), now_s)?;
        }
        let mut answer = [0; Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize];
        if let length @ 1.. = self.decoder.acknowledge(&mut answer)? {
            self.graph.acknowledge(self.connection, &answer[..length])?;
        }
        let render_time_s = self.decoder.render_time_s(now_s)?;
        Ok(self.decoder.show(render_time_s, &mut arrays.poses)?)
    }

    fn draw(&mut self, poses: &[ActorState], instances: &mut [Instance]) -> Result<()> {
        let mut notices = [Notice::default(); 16];
        while let count @ 1.. = self.decoder.take_notices(&mut notices) {
            self.view.take_in(&notices[..count])?;
        }
        self.view.update(FRAME_S, &self.anchors[..1], poses)?;
        self.view.write_instances(instances, &mut [InstanceBatch::default(); 2])?;
        Ok(())
    }
}

/// Times `frames` of a horde of `records`. Of `settings`, only the vector width is used.
pub fn run(records: usize, frames: u32, settings: &Settings) -> Result<HordeCost> {
    let mut settings = duel::with_vector_width(settings)?;
    settings.merge_pairs([("graph.cull_distance_cm", "0")])?;
    let truth = duel::Crowd::new(records, CM_PER_RECORD * (records as f64).sqrt())?;
    let mut arrays = Arrays {
        sends: vec![DueActor::default(); 256],
        bytes: vec![0; MOST_MESSAGES * Streamed::MAX_MESSAGE_BYTES as usize],
        lengths: [0; MOST_MESSAGES],
        poses: vec![ActorState::default(); 2 * records],
        instances: vec![Instance::default(); 2 * records],
    };
    let (mut meters, mut rays) = (Meters::default(), Rays::new());
    let mut game = meters.weigh(|| Game::new(truth, &settings)).0?;
    for frame in 0..WARM_UP_FRAMES + frames {
        meters.is_timing = frame >= WARM_UP_FRAMES;
        game.run_frame(&mut arrays, &mut meters)?;
        if frame + 1 >= WARM_UP_FRAMES {
            rays.run_frame(&mut game.crowd, &game.truth.players_cm, &mut meters)?;
        }
    }
    Ok(HordeCost { records, heap_bytes: meters.heap_bytes, jobs: meters.costs(frames) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_steady_frame_allocates_nothing_and_ten_times_the_records_take_at_most_twelve_times_the_heap() {
        let [few, many] = [300, 3_000].map(|records| run(records, 100, &Settings::default()).unwrap());
        assert!(many.heap_bytes <= 12 * few.heap_bytes, "{} and {} bytes", few.heap_bytes, many.heap_bytes);
        for job in few.jobs.iter().chain(&many.jobs) {
            assert_eq!(job.allocating_frames, 0.0, "{}", job.name);
        }
    }
}
