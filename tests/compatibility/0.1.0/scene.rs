//! A seeded game that makes every kind of call on a graph, with clients behind lossy links, and hashes all that comes out.
//!
//! It uses the documented API of 0.1.0 alone, with that version's settings and a generator of its own.

use zopt_core::graph::{
    Delivery, Dormancy, DueActor, Leave, Link, Outcome, Placement, Relation, Route, SendFlags, Signal, Traits, Tuning,
};
use zopt_core::stream::{StreamDecoder, Streamed, Streaming};
use zopt_core::{ActorFlags, ActorState, Graph, Handle, RateChange, Registry, Settings, Viewer};

/// The flags of a send that 0.1.0 has. Later versions may set more.
const KNOWN_FLAGS: u32 = 0b1111;
const LATENCY_FRAMES: u64 = 2;

/// SplitMix64.
struct Dice(u64);

impl Dice {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ mixed >> 31) % limit as u64) as usize
    }

    fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    fn within(&mut self, most: f64) -> f64 {
        (self.below(2_001) as f64 - 1_000.0) * most / 1_000.0
    }

    fn position_cm(&mut self) -> [f64; 3] {
        [self.within(9_000.0), self.within(9_000.0), self.within(300.0)]
    }

    fn tuning(&mut self) -> Tuning {
        let none = Tuning::default();
        let rate_hz = self.pick(&[0.0, 2.0, 7.5, 20.0, 45.0]);
        self.pick(&[
            none,
            none.with_rate_hz(rate_hz),
            none.with_rate_hz(rate_hz).with_priority(3.0).with_bias(-0.5),
            none.with_cull_distance_cm(2_500.0).with_linger_frames(4),
            none.with_distance_scale(4.0).with_starvation_scale(0.25),
        ])
    }
}

/// FNV-1a.
#[derive(Clone, Copy)]
pub(crate) struct Hash(pub(crate) u64);

impl Hash {
    const EMPTY: Self = Self(0xCBF2_9CE4_8422_2325);

    fn bytes(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3));
    }

    fn numbers<T: Into<u64>>(&mut self, numbers: impl IntoIterator<Item = T>) {
        numbers.into_iter().for_each(|number| self.bytes(&number.into().to_le_bytes()));
    }
}

struct Client {
    connection: Handle,
    viewers: Vec<Viewer>,
    decoder: StreamDecoder,
    /// Bytes on their way down and up, each with the frame of its arrival.
    messages: Vec<(u64, Vec<u8>)>,
    acknowledgements: Vec<(u64, Vec<u8>)>,
}

pub(crate) struct Scene {
    pub(crate) graph: Graph,
    /// Of the sends, the leaves, the stream's bytes and what clients show.
    pub(crate) decisions: Hash,
    /// Of the answers to `ask_why`.
    pub(crate) explanations: Hash,
    pub(crate) streamed_bytes: u64,
    settings: Settings,
    registry: Registry,
    dice: Dice,
    loss_percent: usize,
    actors: Vec<ActorState>,
    clients: Vec<Client>,
    frame: u64,
    now_s: f64,
}

impl Scene {
    /// One connection and no actors.
    pub(crate) fn new(seed: u64, settings_toml: &str, loss_percent: usize) -> Self {
        let mut settings = Settings::from_toml(include_str!("settings.toml")).unwrap();
        settings.merge_toml("graph.cull_distance_cm = 7000\ngraph.rate_hz = 12").unwrap();
        settings.merge_toml(settings_toml).unwrap();
        let registry = Registry::new(7);
        let mut scene = Self {
            graph: Graph::new(&registry, &settings),
            decisions: Hash::EMPTY,
            explanations: Hash::EMPTY,
            streamed_bytes: 0,
            settings,
            registry,
            dice: Dice(seed),
            loss_percent,
            actors: Vec::new(),
            clients: Vec::new(),
            frame: 0,
            now_s: 0.0,
        };
        scene.join(Streaming::OFF);
        scene
    }

    pub(crate) fn play(&mut self, actors: usize, frames: usize) {
        self.run_frame();
        (0..actors).for_each(|_| self.spawn());
        for mode in [Streaming::ACKNOWLEDGED, Streaming::ONE_WAY, Streaming::ACKNOWLEDGED] {
            self.join(mode);
        }
        for frame in 0..frames {
            self.change_an_actor();
            self.change_a_connection();
            if frame == frames / 2 {
                self.graph.remove_connection(self.clients.pop().unwrap().connection).unwrap();
                self.join(Streaming::ACKNOWLEDGED);
                self.settings.merge_toml("graph.cull_on_ground_plane = true").unwrap();
                self.graph.apply_settings(&self.settings);
            }
            self.run_frame();
        }
    }

    fn join(&mut self, mode: Streaming) {
        let connection = self.registry.issue().unwrap();
        self.graph.add_connection(&self.registry, connection).unwrap();
        self.graph.set_streaming(connection, mode).unwrap();
        let seats = 1 + self.clients.len() / 3;
        let viewers = (0..seats).map(|_| Viewer::at(self.dice.position_cm().map(|cm| cm / 2.0))).collect();
        let decoder = StreamDecoder::new(&self.settings);
        self.clients.push(Client { connection, viewers, decoder, messages: vec![], acknowledgements: vec![] });
    }

    fn placement(&mut self) -> Placement {
        let (zombie, streamed) = (Placement::zombie().traits, Traits::STREAMED);
        let owner = self.clients[self.dice.below(self.clients.len())].connection;
        let parent = (!self.actors.is_empty()).then(|| self.dice.pick(&self.actors[..self.actors.len().min(12)]).actor);
        let (route, target, traits) = match (self.dice.below(24), parent) {
            (0, _) => (Route::ALWAYS, Handle::NULL, Traits::NONE),
            (1, _) => (Route::OWNED, owner, Traits::NONE),
            (2, _) => (Route::GROUP, Handle::NULL, Traits::NONE),
            (3, _) => (Route::GROUP_OR_SPATIAL, Handle::NULL, Traits::DROP_DORMANT_COPY),
            (4 | 5, Some(parent)) => (Route::DEPENDENT, parent, Traits::NONE),
            (6, Some(parent)) => (Route::ATTACHED, parent, self.dice.pick(&[Traits::NONE, zombie | streamed])),
            (7 | 8, _) => (Route::SPATIAL, Handle::NULL, Traits::NONE),
            (9, _) => (Route::SPATIAL, Handle::NULL, Traits::ZOMBIE),
            (10, _) => (Route::SPATIAL, Handle::NULL, Traits::ZOMBIE | streamed),
            (11 | 12, _) => (Route::SPATIAL, Handle::NULL, zombie),
            _ => (Route::SPATIAL, Handle::NULL, zombie | streamed),
        };
        let [group, class_id] = [2, 3].map(|count| self.dice.below(count) as u32);
        Placement { route, group, target, class_id, level: self.dice.percent(8).into(), traits }
    }

    fn spawn(&mut self) {
        let state = ActorState::at(self.registry.issue().unwrap(), self.dice.position_cm());
        let placement = self.placement();
        self.graph.add_actor(&self.registry, &state, &placement).unwrap();
        self.actors.push(state);
    }

    fn replace_an_actor(&mut self) {
        let actor = self.actors.swap_remove(self.dice.below(self.actors.len())).actor;
        self.graph.remove_actor(actor).unwrap();
        self.registry.release(actor).unwrap();
        self.spawn();
    }

    fn change_an_actor(&mut self) {
        let (actor, tuning) = (self.dice.pick(&self.actors).actor, self.dice.tuning());
        match self.frame % 9 {
            0 => self.replace_an_actor(),
            1 => {
                // A parent that would make a cycle is refused.
                let placement = self.placement();
                self.decisions.numbers([self.graph.set_placement(actor, &placement).is_ok()]);
            }
            2 => self.graph.set_tuning(actor, &tuning).unwrap(),
            3 => self.graph.set_rates(&[RateChange { actor, rate_hz: self.dice.pick(&[3.0, 10.0, 25.0]) }]).unwrap(),
            4 => self.graph.set_dormancy(actor, Dormancy(self.dice.below(4) as u32)).unwrap(),
            5 => self.graph.signal(actor, Signal(self.dice.below(6) as u32)).unwrap(),
            6 => self.graph.signal(actor, Signal::FORCE).unwrap(),
            7 if self.frame % 4 == 3 => self.graph.set_class(self.dice.below(3) as u32, &tuning).unwrap(),
            _ => self.graph.signal(actor, Signal::CHANGED).unwrap(),
        }
    }

    fn change_a_connection(&mut self) {
        let connection = self.clients[self.dice.below(self.clients.len())].connection;
        let (actor, tuning) = (self.dice.pick(&self.actors).actor, self.dice.tuning());
        let result = match self.frame % 13 {
            0 => self.graph.set_groups(connection, &[self.dice.below(2) as u32]),
            2 => self.graph.set_levels(connection, &[self.dice.pick(&[1, 1, 2])]),
            4 => self.graph.set_focus(connection, &[actor, self.dice.pick(&self.actors[..12]).actor]),
            6 => self.graph.set_connection_tuning(connection, actor, &tuning),
            8 => self.graph.set_relation(connection, actor, Relation(1 << self.dice.below(3))),
            10 => {
                let is_budgeted = self.graph.stats().waiting_sends > 0;
                let speed_bytes_per_second = if is_budgeted { self.dice.pick(&[0, 9_000, 20_000]) } else { 0 };
                self.graph.set_link(connection, &Link { speed_bytes_per_second, round_trip_s: 0.13, ..Link::default() })
            }
            12 if self.frame % 8 == 0 => self.graph.set_streaming(connection, Streaming(self.dice.below(3) as u32)),
            _ => Ok(()),
        };
        result.unwrap();
    }

    fn run_frame(&mut self) {
        let elapsed_s = if self.dice.percent(2) { 0.21 } else { 1.0 / 30.0 + self.dice.within(0.004) };
        (self.frame, self.now_s) = (self.frame + 1, self.now_s + elapsed_s);
        self.move_actors(elapsed_s);
        self.graph.begin_frame(elapsed_s).unwrap();
        let mut unnamed = [Handle::NULL; 8];
        let count = self.graph.take_unnamed(&mut unnamed);
        for handle in &unnamed[..count] {
            self.graph.set_name(*handle, &format!("Object{}", handle.index())).unwrap();
        }
        for seat in 0..self.clients.len() {
            if !self.dice.percent(3) {
                self.serve(seat);
            }
            self.run_client(seat);
        }
        let stats = self.graph.stats();
        self.decisions.numbers([stats.actors, stats.held, stats.sends, stats.leaves, stats.waiting_sends]);
    }

    fn move_actors(&mut self, elapsed_s: f64) {
        let dice = &mut self.dice;
        for actor in &mut self.actors {
            actor.flags.0 &= !ActorFlags::TELEPORTED.0;
            if dice.percent(4) {
                let most = dice.pick(&[0.0, 150.0, 600.0]);
                actor.velocity_cm_s = [most, most, most / 20.0].map(|most| dice.within(most) as f32);
                actor.yaw_degrees = dice.within(360.0) as f32;
                actor.flags = ActorFlags(dice.pick(&[0, 0, 0, 0, 1, 2, 0x10]));
            } else if dice.below(1_500) == 0 {
                (actor.position_cm, actor.flags) = (dice.position_cm(), actor.flags | ActorFlags::TELEPORTED);
            }
            (0..3).for_each(|axis| actor.position_cm[axis] += f64::from(actor.velocity_cm_s[axis]) * elapsed_s);
        }
        self.graph.move_actors(&self.actors).unwrap();
        for viewer in self.clients.iter_mut().flat_map(|client| &mut client.viewers) {
            if dice.percent(5) {
                *viewer = viewer.facing(dice.within(180.0) as f32, 0.0);
            } else if dice.below(300) == 0 {
                viewer.position_cm = dice.position_cm();
            }
            (0..2).for_each(|axis| viewer.position_cm[axis] += f64::from(viewer.direction[axis]) * 900.0 * elapsed_s);
        }
    }

    fn serve(&mut self, seat: usize) {
        let connection = self.clients[seat].connection;
        for (_, bytes) in self.clients[seat].acknowledgements.extract_if(.., |(frame, _)| *frame <= self.frame) {
            self.graph.acknowledge(connection, &bytes).unwrap();
        }
        if !self.actors.is_empty() {
            let actor = self.dice.pick(&self.actors).actor;
            self.graph.ask_why(connection, actor).unwrap();
            let facts = [self.graph.holds(connection, actor), self.graph.is_relevant(connection, actor)];
            self.decisions.numbers(facts.map(Result::unwrap));
        }
        self.send_actors(seat);
        // Game code runs during the sends.
        if !self.actors.is_empty() && self.dice.percent(2) {
            self.replace_an_actor();
        }
        self.send_stream(seat);
        if let Some((reason, text)) = self.graph.take_answer() {
            self.explanations.numbers([reason.0]);
            self.explanations.bytes(text.as_bytes());
        }
    }

    fn send_actors(&mut self, seat: usize) {
        let (client, hash, dice) = (&mut self.clients[seat], &mut self.decisions, &mut self.dice);
        let room = if self.loss_percent > 0 && dice.percent(4) { 3 } else { 1_024 };
        let (mut sends, mut leaves) = (vec![DueActor::default(); room], vec![Leave::default(); room]);
        let counts = self.graph.gather(client.connection, &client.viewers, &mut sends, &mut leaves).unwrap();
        hash.numbers([counts.waiting_sends, counts.waiting_leaves, counts.allowed_bytes, counts.allowed_zombie_bytes]);
        for leave in &leaves[..counts.leaves as usize] {
            hash.numbers([leave.actor.0, leave.reason.0.into()]);
            client.decoder.forget(leave.actor);
        }
        let mut outcomes = Vec::new();
        for send in &sends[..counts.sends as usize] {
            hash.numbers([send.actor.0, (send.flags.0 & KNOWN_FLAGS).into()]);
            let delivery = match dice.percent(self.loss_percent) {
                true => Delivery::DROPPED,
                false => dice.pick(&[Delivery::SENT, Delivery::UNCHANGED, Delivery::UNCHANGED, Delivery::SETTLED]),
            };
            let is_enter = send.flags.contains(SendFlags::ENTER);
            outcomes.push(Outcome { delivery, bytes: dice.below(20) as u32 + if is_enter { 80 } else { 14 } });
            if is_enter && delivery != Delivery::DROPPED {
                client.decoder.watch(send.actor, self.graph.stream_time()).unwrap();
            }
        }
        self.graph.report(client.connection, &outcomes).unwrap();
    }

    fn send_stream(&mut self, seat: usize) {
        let client = &mut self.clients[seat];
        let (mut bytes, mut lengths) = ([0; 8_192], [0; 8]);
        let streamed = self.graph.write_stream(client.connection, &mut bytes, &mut lengths).unwrap();
        self.decisions.numbers([streamed.updates, streamed.repeats, streamed.waiting]);
        self.streamed_bytes += u64::from(streamed.bytes);
        let is_outage = self.loss_percent > 0 && (100..135).contains(&self.frame);
        let mut rest = &bytes[..];
        for &length in &lengths[..streamed.messages as usize] {
            let message = rest.split_off(..length as usize).unwrap();
            self.decisions.bytes(message);
            if !is_outage && !self.dice.percent(self.loss_percent) {
                let jitter_frames = self.dice.percent(self.loss_percent) as u64 * 3;
                client.messages.push((self.frame + LATENCY_FRAMES + jitter_frames, message.to_vec()));
            }
        }
    }

    fn run_client(&mut self, seat: usize) {
        let (client, hash) = (&mut self.clients[seat], &mut self.decisions);
        if self.loss_percent > 0 && self.frame == 200 {
            // It then has to ask for zombies in full.
            client.decoder = StreamDecoder::new(&self.settings);
        }
        for (_, message) in client.messages.extract_if(.., |(frame, _)| *frame <= self.frame) {
            client.decoder.receive(&message, self.now_s).unwrap();
        }
        let mut bytes = [0; Streamed::MAX_ACKNOWLEDGEMENT_BYTES as usize];
        let length = client.decoder.acknowledge(&mut bytes).unwrap();
        hash.bytes(&bytes[..length]);
        if length > 0 && !self.dice.percent(self.loss_percent) {
            client.acknowledgements.push((self.frame + LATENCY_FRAMES, bytes[..length].to_vec()));
        }
        let mut shown = vec![ActorState::default(); 2 * self.actors.len()];
        let render_time_s = client.decoder.render_time_s(self.now_s).unwrap();
        let count = client.decoder.show(render_time_s, &mut shown).unwrap();
        for state in &shown[..count] {
            hash.numbers(state.position_cm.map(f64::to_bits));
            hash.numbers([state.actor.0, state.yaw_degrees.to_bits().into(), state.flags.0.into()]);
        }
    }
}
