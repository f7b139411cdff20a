//! A small game that makes every kind of call on a graph, as a source of real recordings and real stream bytes.

use zopt_core::graph::{Dormancy, DueActor, Leave, Link, Outcome, Placement, Relation, Route, Signal, Traits, Tuning};
use zopt_core::recording::RecordingKind;
use zopt_core::stream::{StreamDecoder, StreamTime, Streamed, Streaming};
use zopt_core::{ActorFlags, ActorState, Error, Graph, Handle, RateChange, Registry, Settings, Viewer};

pub(crate) const FRAME_S: f64 = 0.125;
const ZOMBIES: usize = 4;
const RECORDS: usize = 3;
pub(crate) const KIND: u32 = 1;

/// What crosses one link in a frame.
pub(crate) struct Exchange {
    pub(crate) messages: Vec<Vec<u8>>,
    pub(crate) answer: Vec<u8>,
}

#[derive(Clone)]
pub(crate) struct Game {
    registry: Registry,
    pub(crate) graph: Graph,
    pub(crate) players: [Handle; 2],
    pub(crate) decoders: [StreamDecoder; 2],
    pub(crate) zombies: Vec<ActorState>,
    pub(crate) records: Vec<ActorState>,
    props: Vec<Handle>,
    frame: usize,
}

impl Game {
    pub(crate) fn new(is_streamed: bool) -> Result<Self, Error> {
        let settings = Settings::from_toml(&format!("stream.enabled = {is_streamed}\ngraph.back_off = true"))?;
        let mut registry = Registry::new(1);
        let (graph, players) = (Graph::new(&registry, &settings), [registry.issue()?, registry.issue()?]);
        let decoders = players.map(|_| StreamDecoder::new(&settings));
        let (zombies, records, props) = Default::default();
        let mut game = Self { registry, graph, players, decoders, zombies, records, props, frame: 0 };
        for player in players {
            game.graph.add_connection(&game.registry, player)?;
            game.graph.set_streaming(player, if is_streamed { Streaming::ACKNOWLEDGED } else { Streaming::OFF })?;
        }
        (0..ZOMBIES).try_for_each(|_| game.spawn())?;
        for placement in [
            Placement { class_id: 1, level: 2, ..Placement::default() },
            Placement { target: players[0], ..Placement::on(Route::OWNED) },
            Placement { group: 3, ..Placement::on(Route::GROUP_OR_SPATIAL) },
            Placement { target: game.zombies[1].actor, ..Placement::on(Route::DEPENDENT) },
            Placement { target: game.zombies[2].actor, ..Placement::on(Route::ATTACHED) },
        ] {
            let prop = game.registry.issue()?;
            game.graph.add_actor(&game.registry, &ActorState::at(prop, [300.0, 0.0, 0.0]), &placement)?;
            game.props.push(prop);
        }
        (0..RECORDS).try_for_each(|_| game.spawn_record())?;
        Ok(game)
    }

    fn spawn(&mut self) -> Result<(), Error> {
        let position_cm = [900.0 + 4_000.0 * self.zombies.len() as f64, 50.0, 0.0];
        let state = ActorState::at(self.registry.issue()?, position_cm);
        self.graph.add_actor(&self.registry, &state, &streamed_zombie())?;
        self.zombies.push(state);
        self.decoders.iter_mut().try_for_each(|decoder| decoder.watch(state.actor, StreamTime::UNKNOWN))
    }

    /// The last starts at the edge of a player's range.
    fn spawn_record(&mut self) -> Result<(), Error> {
        let state = ActorState::at(self.registry.issue()?, [400.0 + 6_500.0 * self.records.len() as f64, -50.0, 0.0]);
        self.records.push(state);
        self.graph.add_actor(&self.registry, &state, &Placement::record(KIND))
    }

    /// The first record gains and loses an actor, and the second dies, with or without one.
    fn swap_and_kill(&mut self) -> Result<(), Error> {
        let [near, doomed] = [0, 1].map(|number| self.records[number].actor);
        match self.frame % 6 {
            0 => self.graph.set_placement(near, &streamed_zombie()),
            1 if self.frame % 12 == 1 => self.graph.set_placement(doomed, &streamed_zombie()),
            2 => self.graph.set_placement(near, &Placement::record(KIND)),
            3 => self.graph.signal(doomed, Signal::DIED),
            4 => {
                self.graph.remove_actor(doomed).and(self.registry.release(doomed))?;
                self.records[1].actor = self.registry.issue()?;
                self.graph.add_actor(&self.registry, &self.records[1], &Placement::record(KIND))
            }
            _ => Ok(()),
        }
    }

    fn make_events(&mut self) -> Result<(), Error> {
        let (graph, [first, second], props) = (&mut self.graph, self.players, &self.props);
        let tuning = Tuning::default().with_rate_hz(3.0).with_cull_distance_cm(2_000.0).with_linger_frames(2);
        match self.frame % 4 {
            0 => {
                graph.set_class(1, &tuning)?;
                graph.set_levels(first, &[2])?;
                graph.set_groups(second, &[3])?;
                graph.set_focus(first, &props[1..2])?;
                graph.set_link(first, &Link { speed_bytes_per_second: 9_000, round_trip_s: 0.1, ..Link::default() })
            }
            1 => {
                graph.set_dormancy(props[0], Dormancy::ALL)?;
                graph.set_tuning(props[2], &tuning)?;
                graph.set_rates(&[RateChange { actor: self.zombies[1].actor, rate_hz: 5.0 }])?;
                graph.set_connection_tuning(second, props[4], &tuning)?;
                graph.set_relation(second, props[3], Relation::HIDDEN)
            }
            2 => {
                graph.signal(props[0], Signal::FORCE)?;
                graph.set_name(first, "Ann")?;
                graph.set_placement(props[1], &Placement::on(Route::ALWAYS))
            }
            _ => {
                let dead = self.zombies.remove(ZOMBIES - 1).actor;
                graph.remove_actor(dead)?;
                self.registry.release(dead)?;
                self.spawn()
            }
        }
    }

    /// Runs the server's frame, and gives each player's messages.
    pub(crate) fn serve(&mut self) -> Result<[Vec<Vec<u8>>; 2], Error> {
        self.make_events()?;
        self.swap_and_kill()?;
        self.frame += 1;
        for (number, zombie) in self.zombies.iter_mut().chain(&mut self.records).enumerate() {
            let turn = ((self.frame + number) % 5) as f32;
            zombie.velocity_cm_s = [100.0 * turn - 200.0, 300.0 - 150.0 * turn, 10.0 * (turn - 2.0).trunc()];
            (0..3).for_each(|axis| zombie.position_cm[axis] += f64::from(zombie.velocity_cm_s[axis]) * FRAME_S);
            (zombie.yaw_degrees, zombie.flags) = (70.0 * turn, ActorFlags(turn as u32 / 4));
        }
        self.graph.move_actors(&[&self.zombies[..], &self.records].concat())?;
        self.graph.begin_frame(FRAME_S)?;
        Ok([self.send(0)?, self.send(1)?])
    }

    fn send(&mut self, seat: usize) -> Result<Vec<Vec<u8>>, Error> {
        let player = self.players[seat];
        let viewer = Viewer::at([-1_500.0 * (seat * (self.frame % 4)) as f64, 0.0, 0.0]);
        let (mut sends, mut leaves) = ([DueActor::default(); 16], [Leave::default(); 16]);
        let gathered = self.graph.gather(player, &[viewer], &mut sends, &mut leaves)?;
        self.graph.report(player, &vec![Outcome::settled(24); gathered.sends as usize])?;
        let (mut bytes, mut lengths) = ([0; Streamed::MAX_MESSAGE_BYTES as usize], [0]);
        let streamed = self.graph.write_stream(player, &mut bytes, &mut lengths)?;
        Ok(lengths[..streamed.messages as usize].iter().map(|&length| bytes[..length as usize].to_vec()).collect())
    }

    /// Gives a player's client its messages, and gives its answer.
    pub(crate) fn deliver(&mut self, seat: usize, messages: &[Vec<u8>]) -> Result<Vec<u8>, Error> {
        let (decoder, now_s) = (&mut self.decoders[seat], self.frame as f64 * FRAME_S);
        messages.iter().try_for_each(|message| decoder.receive(message, now_s))?;
        let mut answer = [0; Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize];
        decoder.acknowledge(&mut answer).map(|length| answer[..length].to_vec())
    }

    /// Runs a frame over perfect links, and gives what crossed each player's.
    pub(crate) fn step(&mut self) -> Result<Vec<Exchange>, Error> {
        let mut exchanges = Vec::new();
        for (seat, messages) in self.serve()?.into_iter().enumerate() {
            let answer = self.deliver(seat, &messages)?;
            if !answer.is_empty() {
                self.graph.acknowledge(self.players[seat], &answer)?;
            }
            exchanges.push(Exchange { messages, answer });
        }
        Ok(exchanges)
    }
}

fn streamed_zombie() -> Placement {
    Placement { traits: Traits::ZOMBIE | Traits::STREAMED, ..Placement::default() }
}

/// A recording that starts in mid-game.
pub(crate) fn recording(is_streamed: bool) -> String {
    let record = || {
        let mut game = Game::new(is_streamed)?;
        (0..7).try_for_each(|_| game.step().map(drop))?;
        let mut recording = game.graph.record(RecordingKind::FROM_NOW)?;
        (0..10).try_for_each(|_| game.step().map(drop))?;
        game.graph.stop_recordings();
        let mut text = vec![0; 1 << 20];
        let read = recording.read(&mut text);
        Ok::<_, Error>(String::from_utf8_lossy(&text[..read.bytes as usize]).into_owned())
    };
    record().expect("the game's calls are valid")
}
