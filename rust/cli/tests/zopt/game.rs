//! A small game that hosts the library and records it, with all that a trace's plain rows cannot say.

use zopt_core::crowd::{Crowd, CrowdKind, Swap};
use zopt_core::graph::{DueActor, Leave, Link, Outcome, Placement, Route, SendFlags, Signal, Traits, Tuning};
use zopt_core::manager::{Manager, NetMode, Observer, ZombieProfile};
use zopt_core::recording::{Recording, RecordingKind};
use zopt_core::stream::Streaming;
use zopt_core::{ActorState, Graph, Handle, RateChange, Registry, Settings, Viewer};

pub(crate) const FIRST_FRAME: usize = 20;
pub(crate) const LAST_FRAME: usize = 119;
const ZOMBIES: usize = 120;
const PLAYERS: [&str; 2] = ["Ann", "Bo, \"the\" Bold"];
const SEND_BYTES: u32 = 31;
const KIND: u32 = 3;

pub(crate) struct Game {
    registry: Registry,
    graph: Graph,
    manager: Manager,
    /// If its zombies are records.
    crowd: Option<Crowd>,
    names: std::collections::HashMap<Handle, String>,
    players: Vec<Handle>,
    zombies: Vec<Handle>,
    /// The engine sends no more than this to a connection in a frame.
    engine_limit: usize,
    /// What it really sent while it recorded, as a send log.
    pub(crate) sent: Vec<String>,
}

impl Game {
    /// Plays, and gives the text of the recording, which starts in mid-game.
    pub(crate) fn record(settings: &str, engine_limit: usize) -> (Self, String) {
        let mut game = Self::new(&Settings::from_toml(settings).unwrap(), engine_limit);
        (0..FIRST_FRAME).for_each(|frame| game.tick(frame));
        game.sent.clear();
        let recording = game.graph.record(RecordingKind::FROM_NOW).unwrap();
        (FIRST_FRAME..=LAST_FRAME).for_each(|frame| game.tick(frame));
        game.graph.stop_recordings();
        (game, read(recording))
    }

    /// The same for a game whose zombies are records, from the ring that keeps its last seconds.
    pub(crate) fn record_crowd() -> String {
        let settings =
            Settings::from_toml("recording.ring_s = 2\ncrowd.max_actors = 12\ncrowd.least_actor_s = 0.2").unwrap();
        let mut game = Self::new(&settings, usize::MAX);
        let crowd = game.crowd.insert(Crowd::new(&game.registry, &settings));
        crowd.set_kind(KIND, &CrowdKind::walker()).unwrap();
        game.zombies.clone().into_iter().for_each(|zombie| game.make_record(zombie));
        (0..240).for_each(|frame| game.tick(frame));
        read(game.graph.record(RecordingKind::RECENT_PAST).unwrap())
    }

    fn make_record(&mut self, zombie: Handle) {
        let Some(crowd) = &mut self.crowd else { return };
        crowd.add(&self.registry, &ActorState::at(zombie, [0.0; 3]), KIND).unwrap();
        self.graph.set_placement(zombie, &Placement::record(KIND)).unwrap();
    }

    fn swap_actors(&mut self, elapsed_s: f64, states: &[ActorState], anchor_cm: [f64; 3]) {
        let Some(crowd) = &mut self.crowd else { return };
        let mut swaps = [Swap::default(); 8];
        crowd.move_actors(states).unwrap();
        let count = crowd.update(elapsed_s, &[anchor_cm.into()], &mut swaps).unwrap();
        for swap in &swaps[..count] {
            let placement = if swap.gets_actor == 1 { streamed_zombie() } else { Placement::record(KIND) };
            self.graph.set_placement(swap.actor, &placement).unwrap();
        }
    }

    fn new(settings: &Settings, engine_limit: usize) -> Self {
        let registry = Registry::new(9);
        let (graph, manager) =
            (Graph::new(&registry, settings), Manager::new(&registry, settings, NetMode::DEDICATED_SERVER).unwrap());
        let (names, players, zombies, sent) = Default::default();
        let mut game = Self { registry, graph, manager, crowd: None, names, players, zombies, engine_limit, sent };
        for name in PLAYERS {
            let player = game.issue(name);
            game.graph.add_connection(&game.registry, player).unwrap();
            game.graph.set_link(player, &Link { round_trip_s: 0.08, ..Link::default() }).unwrap();
            game.graph.set_streaming(player, Streaming::ONE_WAY).unwrap();
            game.players.push(player);
        }
        game.graph.set_levels(game.players[0], &[4]).unwrap();
        game.graph.set_class(1, &Tuning::default().with_cull_distance_cm(900.0).with_rate_hz(5.0)).unwrap();
        let door = game.spawn("Door", Placement { level: 4, class_id: 1, ..Placement::default() });
        game.spawn("Handle", Placement { target: door, ..Placement::on(Route::ATTACHED) });
        game.zombies = (0..ZOMBIES).map(|number| game.spawn_zombie(number)).collect();
        game
    }

    fn issue(&mut self, name: &str) -> Handle {
        let handle = self.registry.issue().unwrap();
        self.names.insert(handle, name.to_owned());
        handle
    }

    fn spawn(&mut self, name: &str, placement: Placement) -> Handle {
        let actor = self.issue(name);
        self.graph.add_actor(&self.registry, &ActorState::at(actor, [0.0; 3]), &placement).unwrap();
        actor
    }

    fn spawn_zombie(&mut self, number: usize) -> Handle {
        let zombie = self.spawn(&format!("Zombie_{number}"), streamed_zombie());
        self.make_record(zombie);
        self.manager.add_zombie(&self.registry, &ActorState::at(zombie, [0.0; 3]), &ZombieProfile::default()).unwrap();
        zombie
    }

    fn tick(&mut self, frame: usize) {
        let (elapsed_s, time) = (if frame == 70 { 0.2 } else { 0.02 + (frame % 3) as f64 / 200.0 }, frame as f64);
        match frame % 10 {
            0 => self.respawn(frame),
            5 if frame == 55 => self.graph.signal(self.zombies[60], Signal::TEAR_OFF).unwrap(),
            _ => {}
        }
        let state = |(number, &zombie): (usize, &Handle)| {
            let (radius_cm, angle) = (150.0 * number as f64 + time * 3.1, number as f64 + time / 300.0);
            ActorState::at(zombie, [radius_cm * angle.cos(), radius_cm * angle.sin(), 0.0])
        };
        let states: Vec<_> = self.zombies.iter().enumerate().map(state).collect();
        let views = [0.0, 400.0].map(|x_cm| Viewer::at([x_cm, time, 0.0]).facing(time as f32, 0.0));
        self.swap_actors(elapsed_s, &states, [20.0 * time, 0.0, 0.0]);
        self.manager.move_actors(&states).unwrap();
        self.manager.update(elapsed_s, &views.map(|view| Observer::anchor(view.position_cm))).unwrap();
        let mut rates = [RateChange::default(); ZOMBIES];
        let count = self.manager.take_rates(&mut rates);
        self.graph.set_rates(&rates[..count]).and(self.graph.move_actors(&states)).unwrap();

        let mut unnamed = [Handle::NULL; 2 * ZOMBIES];
        let count = self.graph.take_unnamed(&mut unnamed);
        unnamed[..count].iter().for_each(|handle| self.graph.set_name(*handle, &self.names[handle]).unwrap());
        self.graph.begin_frame(elapsed_s).unwrap();
        self.replicate(frame, 0, views[0]);
        if frame == 85 {
            self.respawn(frame);
        }
        if frame != 90 {
            self.replicate(frame, 1, views[1]);
        }
    }

    /// The new zombie takes the index of the old one at once.
    fn respawn(&mut self, frame: usize) {
        let dead = self.zombies[frame / 5];
        if frame == FIRST_FRAME {
            // It goes before the recording has asked for its name.
            self.names.insert(dead, format!("{}v1", dead.index()));
        }
        if let Some(crowd) = &mut self.crowd {
            self.graph.signal(dead, Signal::DIED).and(crowd.remove(dead)).unwrap();
        }
        self.graph.remove_actor(dead).and(self.manager.remove_zombie(dead)).and(self.registry.release(dead)).unwrap();
        self.zombies[frame / 5] = self.spawn_zombie(ZOMBIES + frame);
        let zombie = self.zombies[frame / 5];
        self.graph.set_name(zombie, &self.names[&zombie]).unwrap();
    }

    fn replicate(&mut self, frame: usize, player: usize, view: Viewer) {
        let (mut sends, mut leaves) = ([DueActor::default(); 256], [Leave::default(); 256]);
        let gathered = self.graph.gather(self.players[player], &[view], &mut sends, &mut leaves).unwrap();
        let sends = &sends[..self.engine_limit.min(gathered.sends as usize)];
        self.graph.report(self.players[player], &vec![Outcome::sent(SEND_BYTES); sends.len()]).unwrap();
        self.graph.write_stream(self.players[player], &mut [0; 4_000], &mut [0; 4]).unwrap();

        let leaves = leaves[..gathered.leaves as usize].iter().map(|leave| (leave.actor, "leave"));
        let sends =
            sends.iter().map(|send| (send.actor, if send.flags.contains(SendFlags::ENTER) { "enter" } else { "send" }));
        let connection = ["Ann", "\"Bo, \"\"the\"\" Bold\""][player];
        self.sent.extend(
            leaves.chain(sends).map(|(actor, event)| format!("{frame},{connection},{},{event}", self.names[&actor])),
        );
    }
}

fn streamed_zombie() -> Placement {
    Placement { traits: Placement::zombie().traits | Traits::STREAMED, ..Placement::default() }
}

fn read(mut recording: Recording) -> String {
    let mut text = vec![0; 4 << 20];
    let read = recording.read(&mut text);
    assert_eq!(read.is_finished, 1);
    text.truncate(read.bytes as usize);
    String::from_utf8(text).unwrap()
}
