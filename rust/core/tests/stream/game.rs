//! A server with one client, whose stream and actor channels race over a link that a test can spoil.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zopt_core::graph::{DueActor, Leave, Link, Outcome, Placement, SendFlags, Traits};
use zopt_core::stream::{Notice, StreamDecoder, StreamTime, Streamed, Streaming};
use zopt_core::{ActorFlags, ActorState, Graph, Handle, Registry, Settings, Viewer};

pub(crate) const FRAME_S: f64 = 1.0 / 30.0;
pub(crate) const SEND_BYTES: u32 = 24;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Weather {
    pub(crate) loss: f64,
    pub(crate) duplication: f64,
    pub(crate) latency_frames: u64,
    pub(crate) jitter_frames: u64,
}

/// Messages with the frames in which they arrive.
struct Pipe<T>(Vec<(u64, T)>);

impl<T: Clone> Pipe<T> {
    fn send(&mut self, message: T, frame: u64, weather: Weather, random: &mut Pcg32) {
        for _ in 0..1 + usize::from(random.random_bool(weather.duplication)) {
            if !random.random_bool(weather.loss) {
                self.0.push((
                    frame + weather.latency_frames + random.random_range(0..=weather.jitter_frames),
                    message.clone(),
                ));
            }
        }
    }

    fn arrived(&mut self, frame: u64) -> Vec<T> {
        self.0.extract_if(.., |(arrival, _)| *arrival <= frame).map(|(_, message)| message).collect()
    }
}

pub(crate) struct Game {
    pub(crate) registry: Registry,
    pub(crate) graph: Graph,
    pub(crate) player: Handle,
    pub(crate) viewer: Viewer,
    pub(crate) zombies: BTreeMap<Handle, ActorState>,
    pub(crate) decoder: StreamDecoder,
    pub(crate) weather: Weather,
    /// Of spawns and leaves, which are reliable and stay in order.
    pub(crate) channel_frames: u64,
    pub(crate) random: Pcg32,
    pub(crate) frame: u64,
    pub(crate) now_s: f64,
    /// Of the last frame.
    pub(crate) sends: Vec<DueActor>,
    pub(crate) leaves: Vec<Leave>,
    pub(crate) streamed: Streamed,
    pub(crate) messages: Vec<Vec<u8>>,
    pub(crate) shown: BTreeMap<Handle, ActorState>,
    /// All that the client has had.
    pub(crate) notices: Vec<Notice>,
    pub(crate) byte_room: usize,
    /// How many of the server's frames each of the client's lasts.
    pub(crate) client_frames: u64,
    down: Pipe<Vec<u8>>,
    up: Pipe<Vec<u8>>,
    channels: Pipe<(Handle, Option<StreamTime>)>,
}

pub(crate) fn streamed_zombie() -> Placement {
    Placement { traits: Placement::zombie().traits | Traits::STREAMED, ..Placement::default() }
}

pub(crate) fn distance_cm(a: [f64; 3], b: [f64; 3]) -> f64 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt()
}

impl Game {
    pub(crate) fn new(settings: &str, seed: u64) -> Self {
        Self::with_only(&format!("stream.enabled = true\n{settings}"), seed)
    }

    pub(crate) fn with_only(settings: &str, seed: u64) -> Self {
        let settings = Settings::from_toml(settings).unwrap();
        let mut registry = Registry::new(3);
        let (mut graph, player) = (Graph::new(&registry, &settings), registry.issue().unwrap());
        graph.add_connection(&registry, player).unwrap();
        graph.set_streaming(player, Streaming::ACKNOWLEDGED).unwrap();
        Self {
            registry,
            graph,
            player,
            // With no direction, everything is in view.
            viewer: Viewer { direction: [0.0; 3], ..Viewer::at([0.0; 3]) },
            zombies: BTreeMap::new(),
            decoder: StreamDecoder::new(&settings),
            weather: Weather::default(),
            channel_frames: 0,
            random: Pcg32::seed_from_u64(seed),
            frame: 0,
            now_s: 0.0,
            sends: Vec::new(),
            leaves: Vec::new(),
            notices: Vec::new(),
            streamed: Streamed::default(),
            messages: Vec::new(),
            shown: BTreeMap::new(),
            byte_room: 64_000,
            client_frames: 1,
            down: Pipe(Vec::new()),
            up: Pipe(Vec::new()),
            channels: Pipe(Vec::new()),
        }
    }

    pub(crate) fn set_latency(&mut self, frames: u64) {
        (self.weather.latency_frames, self.channel_frames) = (frames, frames);
        let link = Link { round_trip_s: (2.0 * frames as f64 * FRAME_S) as f32, ..Link::default() };
        self.graph.set_link(self.player, &link).unwrap();
    }

    pub(crate) fn spawn(&mut self, position_cm: [f64; 3], velocity_cm_s: [f32; 3]) -> Handle {
        let state = ActorState { velocity_cm_s, ..ActorState::at(self.registry.issue().unwrap(), position_cm) };
        self.graph.add_actor(&self.registry, &state, &streamed_zombie()).unwrap();
        self.zombies.insert(state.actor, state);
        state.actor
    }

    pub(crate) fn spawn_record(&mut self, position_cm: [f64; 3], kind: u32) -> Handle {
        let state = ActorState::at(self.registry.issue().unwrap(), position_cm);
        self.graph.add_actor(&self.registry, &state, &Placement::record(kind)).unwrap();
        self.zombies.insert(state.actor, state);
        state.actor
    }

    /// Takes a zombie's actor away, and closes its channel as a host does.
    pub(crate) fn demote(&mut self, zombie: Handle, kind: u32) {
        self.graph.set_placement(zombie, &Placement::record(kind)).unwrap();
        self.channels.0.push((self.channel_arrival(), (zombie, None)));
    }

    fn channel_arrival(&self) -> u64 {
        (self.frame + self.channel_frames).max(self.channels.0.last().map_or(0, |(last, _)| *last))
    }

    pub(crate) fn random_place(&mut self, within_cm: f64) -> [f64; 3] {
        let [x, y, z] = self.viewer.position_cm;
        let mut offset_cm = || self.random.random_range(-within_cm..within_cm);
        [x + offset_cm(), y + offset_cm(), z + offset_cm() / 20.0]
    }

    pub(crate) fn spawn_crowd(&mut self, count: usize, within_cm: f64) {
        for _ in 0..count {
            let position_cm = self.random_place(within_cm);
            self.spawn(position_cm, [0.0; 3]);
        }
    }

    pub(crate) fn destroy(&mut self, zombie: Handle) {
        self.zombies.remove(&zombie);
        self.graph.remove_actor(zombie).unwrap();
        self.registry.release(zombie).unwrap();
    }

    pub(crate) fn zombie(&mut self, zombie: Handle) -> &mut ActorState {
        self.zombies.get_mut(&zombie).unwrap()
    }

    /// Gives each zombie, with this chance, a new velocity, heading and state.
    pub(crate) fn stir(&mut self, chance: f64) {
        for zombie in self.zombies.values_mut() {
            if self.random.random_bool(chance) {
                zombie.velocity_cm_s = [300.0, 300.0, 30.0].map(|most: f32| self.random.random_range(-most..most));
                zombie.yaw_degrees = self.random.random_range(-400.0..400.0);
                zombie.flags = ActorFlags(self.random.random::<u32>() & 0x51);
            }
        }
    }

    pub(crate) fn halt(&mut self) {
        self.zombies.values_mut().for_each(|zombie| zombie.velocity_cm_s = [0.0; 3]);
    }

    pub(crate) fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.tick_by(FRAME_S));
    }

    pub(crate) fn tick_by(&mut self, elapsed_s: f64) {
        (self.frame, self.now_s) = (self.frame + 1, self.now_s + elapsed_s);
        self.serve(elapsed_s);
        if self.frame.is_multiple_of(self.client_frames) {
            self.show();
        }
    }

    /// Only the client runs.
    pub(crate) fn freeze_server(&mut self, frames: usize) {
        for _ in 0..frames {
            (self.frame, self.now_s) = (self.frame + 1, self.now_s + FRAME_S);
            self.show();
        }
    }

    /// The frame that ends a freeze, which the server takes to have lasted `counted_s`.
    pub(crate) fn serve_and_show(&mut self, counted_s: f64) {
        self.serve(counted_s);
        self.show();
    }

    fn show(&mut self) {
        for (actor, entered_at) in self.channels.arrived(self.frame) {
            match entered_at {
                Some(entered_at) => self.decoder.watch(actor, entered_at).unwrap(),
                None => self.decoder.forget(actor),
            }
        }
        // The client's clock has nothing to do with the server's.
        let client_s = self.now_s + 7_777.0;
        self.down.arrived(self.frame).iter().for_each(|message| self.decoder.receive(message, client_s).unwrap());
        let mut bytes = [0; Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize];
        if let length @ 1.. = self.decoder.acknowledge(&mut bytes).unwrap() {
            self.up.send(bytes[..length].to_vec(), self.frame, self.weather, &mut self.random);
        }
        let mut states = vec![ActorState::default(); self.decoder.most_shown()];
        let render_time_s = self.decoder.render_time_s(client_s).unwrap();
        let count = self.decoder.show(render_time_s, &mut states).unwrap();
        self.shown = states[..count].iter().map(|state| (state.actor, *state)).collect();
        assert_eq!(self.shown.len(), count, "a zombie is shown twice");
        let mut notices = [Notice::default(); 50];
        while let count @ 1.. = self.decoder.take_notices(&mut notices) {
            self.notices.extend(&notices[..count]);
        }
    }

    fn serve(&mut self, elapsed_s: f64) {
        self.up.arrived(self.frame).iter().for_each(|bytes| self.graph.acknowledge(self.player, bytes).unwrap());
        for zombie in self.zombies.values_mut() {
            (0..3).for_each(|axis| zombie.position_cm[axis] += f64::from(zombie.velocity_cm_s[axis]) * elapsed_s);
        }
        self.graph.move_actors(&self.zombies.values().copied().collect::<Vec<_>>()).unwrap();
        self.zombies.values_mut().for_each(|zombie| zombie.flags.0 &= !ActorFlags::TELEPORTED.0);
        self.graph.begin_frame(elapsed_s).unwrap();

        let room = self.zombies.len() + 100;
        let (mut sends, mut leaves) = (vec![DueActor::default(); room], vec![Leave::default(); room]);
        let gathered = self.graph.gather(self.player, &[self.viewer], &mut sends, &mut leaves).unwrap();
        self.sends = sends[..gathered.sends as usize].to_vec();
        self.graph.report(self.player, &vec![Outcome::settled(SEND_BYTES); self.sends.len()]).unwrap();
        self.leaves = leaves[..gathered.leaves as usize].to_vec();
        let arrival = self.channel_arrival();
        self.channels.0.extend(self.leaves.iter().map(|leave| (arrival, (leave.actor, None))));
        let enters = self.sends.iter().filter(|send| send.flags.contains(SendFlags::ENTER));
        self.channels.0.extend(enters.map(|send| (arrival, (send.actor, Some(self.graph.stream_time())))));

        let (mut bytes, mut lengths) = (vec![0; self.byte_room], [0; 64]);
        self.streamed = self.graph.write_stream(self.player, &mut bytes, &mut lengths).unwrap();
        let mut rest = &bytes[..self.streamed.bytes as usize];
        let lengths = lengths[..self.streamed.messages as usize].iter();
        self.messages = lengths.map(|&length| rest.split_off(..length as usize).unwrap().to_vec()).collect();
        assert!(rest.is_empty() && self.messages.iter().all(|message| message.len() <= 1_000));
        self.messages
            .iter()
            .for_each(|message| self.down.send(message.clone(), self.frame, self.weather, &mut self.random));
    }

    pub(crate) fn error_px(&self, shown: &ActorState) -> f64 {
        let truth_cm = self.zombies[&shown.actor].position_cm;
        960.0 * distance_cm(shown.position_cm, truth_cm) / distance_cm(truth_cm, self.viewer.position_cm).max(200.0)
    }

    /// Before blending, at the server's own time.
    pub(crate) fn worst_error_px(&self) -> f64 {
        let mut states = vec![ActorState::default(); self.shown.len() + self.zombies.len()];
        let count = self.decoder.extrapolate(self.now_s, &mut states).unwrap();
        assert_eq!(count, self.zombies.len());
        states[..count].iter().map(|state| self.error_px(state)).fold(0.0, f64::max)
    }

    /// The client shows just the zombies that it holds, each in its place and state. They must be standing still.
    pub(crate) fn check_all_right(&self, context: &str) {
        let held: Vec<_> =
            self.zombies.keys().filter(|&&zombie| self.graph.holds(self.player, zombie).unwrap()).collect();
        assert_eq!(self.shown.keys().collect::<Vec<_>>(), held, "{context}");
        for shown in self.shown.values() {
            let truth = &self.zombies[&shown.actor];
            let turn_degrees = ((shown.yaw_degrees - truth.yaw_degrees + 180.0).rem_euclid(360.0) - 180.0).abs();
            let is_right = self.error_px(shown) <= 2.05 && turn_degrees <= 40.0 && shown.flags == truth.flags;
            assert!(is_right, "{context}: {shown:?} is not {truth:?}");
        }
    }
}
