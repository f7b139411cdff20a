//! Random games, in which the graph must agree with a model that looks at every pair in every frame.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use rand::SeedableRng;
use rand_pcg::Pcg64;
use zopt_core::graph::{Dormancy, Link, Outcome, Placement, Reason, Relation, Route, Signal, Traits, Tuning};
use zopt_core::{ActorFlags, ActorState, Graph, Handle, Settings, Viewer};

use crate::server::{Frame, Server, cull, rate};

const FRAMES: usize = 120;
const WRAP_CM: f64 = 67_108_864.0;

#[derive(Clone, Default)]
struct ModelActor {
    position_cm: [f64; 3],
    placement: Placement,
    cull_cm: Option<f32>,
    is_paused: bool,
}

#[derive(Default)]
struct ModelConnection {
    group: u32,
    level: u32,
    focus: Option<Handle>,
    culls_cm: BTreeMap<Handle, f32>,
    hidden: BTreeSet<Handle>,
}

struct Game {
    server: Server,
    random: Pcg64,
    settings: String,
    actors: BTreeMap<Handle, ModelActor>,
    connections: BTreeMap<Handle, ModelConnection>,
    class_culls_cm: [Option<f32>; 2],
    default_cull_cm: f32,
    is_planar: bool,
    /// Adds what the model cannot follow: budgets, drops and changes in mid-frame.
    is_chaotic: bool,
}

impl Game {
    fn new(seed: u64, settings: &str, is_chaotic: bool) -> Self {
        let mut game = Self {
            server: Server::new(settings),
            random: Pcg64::seed_from_u64(seed),
            settings: settings.to_owned(),
            actors: BTreeMap::new(),
            connections: BTreeMap::new(),
            class_culls_cm: [None; 2],
            default_cull_cm: 15_000.0,
            is_planar: false,
            is_chaotic,
        };
        (0..60).for_each(|_| game.spawn());
        (0..2).for_each(|_| game.join());
        game
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.random.random_range(0..options.len())]
    }

    fn any_actor(&mut self) -> Handle {
        self.pick(&self.actors.keys().copied().collect::<Vec<_>>())
    }

    fn any_connection(&mut self) -> Handle {
        self.pick(&self.connections.keys().copied().collect::<Vec<_>>())
    }

    /// On whole centimetres, which the graph holds exactly.
    fn any_position(&mut self) -> [f64; 3] {
        let centre_cm = self.pick(&[0.0, 0.0, 0.0, 0.0, 0.0, WRAP_CM, -1e9]);
        let [x, y, z] = [20_000, 20_000, 4_000].map(|most| f64::from(self.random.random_range(-most..most)));
        [centre_cm + x, y, z]
    }

    fn any_cull(&mut self) -> f32 {
        self.pick(&[0.0, 300.0, 5_000.0, 9_000.0, 15_000.0, 30_000.0, 1e7, 2e8])
    }

    fn any_placement(&mut self) -> Placement {
        let route = if self.actors.len() < 9 || self.random.random() {
            Route::SPATIAL
        } else {
            Route(self.random.random_range(0..7))
        };
        let target = match route {
            Route::OWNED if !self.connections.is_empty() => self.any_connection(),
            Route::DEPENDENT | Route::ATTACHED => self.any_actor(),
            _ => Handle::NULL,
        };
        let (group, class_id, level) = (self.pick(&[1, 2]), self.pick(&[0, 1]), self.pick(&[0, 0, 0, 1, 2]));
        let traits = self.pick(&[Traits::NONE, Traits::ZOMBIE, Placement::zombie().traits]);
        Placement { route, group, target, class_id, level, traits }
    }

    fn spawn(&mut self) {
        let actor =
            ModelActor { position_cm: self.any_position(), placement: self.any_placement(), ..ModelActor::default() };
        self.actors.insert(self.server.spawn_at(actor.position_cm, actor.placement), actor);
    }

    fn join(&mut self) {
        self.connections.insert(self.server.join(0.0), ModelConnection::default());
    }

    fn walk(&mut self) {
        let stride_cm = self.pick(&[0, 9, 330, 330]);
        let mut stride = |position_cm: &mut [f64; 3]| {
            position_cm
                .iter_mut()
                .for_each(|axis| *axis += f64::from(self.random.random_range(-stride_cm..=stride_cm)));
        };
        self.actors.values_mut().for_each(|actor| stride(&mut actor.position_cm));
        let viewers = self.server.clients.values_mut().flat_map(|client| &mut client.viewers);
        viewers.for_each(|viewer| stride(&mut viewer.position_cm));
        let states: Vec<_> = self
            .actors
            .iter()
            .map(|(&actor, model)| ActorState {
                velocity_cm_s: [0; 3].map(|_| self.random.random_range(-400.0..400.0)),
                yaw_degrees: self.random.random_range(-15.0..15.0),
                flags: ActorFlags(if self.random.random_ratio(1, 9) { self.random.random_range(0..256) } else { 0 }),
                ..ActorState::at(actor, model.position_cm)
            })
            .collect();
        self.server.graph.move_actors(&states).unwrap();
    }

    fn change_an_actor(&mut self) {
        let actor = self.any_actor();
        let mut model = self.actors[&actor].clone();
        match self.random.random_range(0..8) {
            0 => return self.spawn(),
            1 if self.actors.len() > 20 => {
                self.actors.remove(&actor);
                return self.server.destroy(actor);
            }
            2 => {
                let placement = self.any_placement();
                if self.server.graph.set_placement(actor, &placement).is_ok() {
                    model.placement = placement;
                }
            }
            3 => {
                model.cull_cm = Some(self.any_cull()).filter(|_| self.random.random());
                let tuning =
                    model.cull_cm.map_or(Tuning::default(), cull).with_rate_hz(self.pick(&[0.0, 1.0, 12.0, 29.0]));
                let tuning = tuning.with_priority(self.pick(&[0.0, 1.0, 50.0])).with_bias(self.pick(&[0.0, -4.0]));
                self.server.graph.set_tuning(actor, &tuning).unwrap();
            }
            4 => {
                model.is_paused = self.random.random_ratio(1, 4);
                self.server.graph.signal(actor, if model.is_paused { Signal::PAUSE } else { Signal::RESUME }).unwrap();
            }
            5 => {
                let (dormancy, signal) =
                    (Dormancy(self.pick(&[0, 0, 1, 2])), self.pick(&[Signal::FORCE, Signal::FLUSH, Signal::CHANGED]));
                self.server.graph.set_dormancy(actor, dormancy).and(self.server.graph.signal(actor, signal)).unwrap();
            }
            6 => model.position_cm[0] += self.pick(&[WRAP_CM, -WRAP_CM]),
            _ => model.position_cm = self.any_position(),
        }
        self.server.graph.move_actors(&[ActorState::at(actor, model.position_cm)]).unwrap();
        self.actors.insert(actor, model);
    }

    fn change_a_connection(&mut self) {
        let (connection, actor, cull_cm) = (self.any_connection(), self.any_actor(), self.any_cull());
        let (choice, number) = (self.random.random_range(0..7), self.pick(&[0, 1, 1, 2]));
        let viewers: Vec<_> =
            (0..number).map(|_| Viewer::at(self.any_position()).facing(self.pick(&[0.0, 130.0]), 9.0)).collect();
        let (graph, model) = (&mut self.server.graph, self.connections.get_mut(&connection).unwrap());
        match choice {
            0 => {
                model.group = number;
                graph.set_groups(connection, &[number]).unwrap();
            }
            1 => {
                model.level = number;
                graph.set_levels(connection, &[number]).unwrap();
            }
            2 => {
                model.focus = Some(actor);
                graph.set_focus(connection, &[actor]).unwrap();
            }
            3 => {
                model.culls_cm.insert(actor, cull_cm);
                graph.set_connection_tuning(connection, actor, &rate(5.0).with_cull_distance_cm(cull_cm)).unwrap();
            }
            4 => {
                model.hidden.insert(actor);
                graph.set_relation(connection, actor, Relation::HIDDEN).unwrap();
            }
            _ => self.server.look(connection, &viewers),
        }
    }

    fn change_the_server(&mut self) {
        let (cull_cm, connection) = (self.any_cull(), self.any_connection());
        match self.random.random_range(0..4) {
            0 => self.join(),
            1 if self.connections.len() > 1 => {
                self.server.graph.remove_connection(connection).and(self.server.registry.release(connection)).unwrap();
                self.server.clients.remove(&connection);
                self.connections.remove(&connection);
            }
            2 => {
                self.class_culls_cm[1] = Some(cull_cm);
                self.server.graph.set_class(1, &cull(cull_cm)).unwrap();
            }
            _ => {
                (self.default_cull_cm, self.is_planar) = (cull_cm, self.random.random());
                let text =
                    format!("graph.cull_distance_cm = {cull_cm}\ngraph.cull_on_ground_plane = {}", self.is_planar);
                let mut settings = Settings::from_toml(&self.settings).unwrap();
                settings.merge_toml(&text).unwrap();
                settings.merge_pairs([("graph.policy", self.pick(&["graded", "adaptive"]))]).unwrap();
                self.server.graph.apply_settings(&settings);
            }
        }
    }

    fn change_something(&mut self) {
        match self.random.random_range(0..30) {
            0 => self.change_the_server(),
            1..=4 => self.change_a_connection(),
            _ => self.change_an_actor(),
        }
    }

    /// Whether `connection` should have `actor` after this frame.
    fn should_hold(&self, connection: Handle, actor: Handle) -> bool {
        let Some(model) = self.actors.get(&actor) else { return false };
        let (client, own, placement) =
            (&self.server.clients[&connection], &self.connections[&connection], model.placement);
        let is_held = client.held.contains(&actor);
        let cull_cm = (own.culls_cm.get(&actor).copied().or(model.cull_cm))
            .or(self.class_culls_cm[placement.class_id as usize])
            .unwrap_or(self.default_cull_cm);
        let is_near = cull_cm == 0.0
            || client.viewers.iter().any(|viewer| {
                let axes = 0..if self.is_planar { 2 } else { 3 };
                let squared: f64 = axes.map(|axis| (viewer.position_cm[axis] - model.position_cm[axis]).powi(2)).sum();
                squared.sqrt() < f64::from(cull_cm) * if is_held { 1.0 + f64::from(0.05_f32) } else { 1.0 }
            });
        match placement.route {
            _ if placement.level != 0 && placement.level != own.level => false,
            _ if model.is_paused => is_held,
            _ if own.focus == Some(actor) => true,
            _ if own.hidden.contains(&actor) => false,
            Route::SPATIAL => is_near,
            Route::ALWAYS => true,
            Route::OWNED => placement.target == connection,
            Route::GROUP => placement.group == own.group,
            Route::GROUP_OR_SPATIAL => placement.group == own.group || is_near,
            _ => self.should_hold(connection, placement.target),
        }
    }

    fn play_checked_frame(&mut self) {
        self.walk();
        let wanted = |&connection: &Handle| {
            (connection, self.actors.keys().copied().filter(|&actor| self.should_hold(connection, actor)).collect())
        };
        let expected: BTreeMap<Handle, Vec<Handle>> = self.connections.keys().map(wanted).collect();
        let (connection, actor) = (self.any_connection(), self.any_actor());
        self.server.graph.ask_why(connection, actor).unwrap();
        self.server.run(1);
        let (reason, text) = self.server.graph.take_answer().unwrap();
        let fitting: &[Reason] = match expected[&connection].contains(&actor) {
            true if self.server.last(connection).sent().contains(&actor) => &[Reason::SENT],
            true => &[Reason::NOT_DUE, Reason::WITHIN_ERROR, Reason::DORMANT, Reason::NOT_REPLICATING],
            false => &[Reason::OUT_OF_RANGE, Reason::LEVEL_NOT_LOADED, Reason::NOT_RELEVANT, Reason::NOT_REPLICATING],
        };
        assert!(fitting.contains(&reason), "{reason:?}: {text}");
        for (connection, actors) in expected {
            assert_eq!(self.server.held(connection), actors);
        }
    }

    fn play_chaotic_frame(&mut self) {
        self.walk();
        let (elapsed_s, connection) = (self.pick(&[0.0, 0.01, 0.033, 0.033, 0.1]), self.any_connection());
        let link = Link {
            speed_bytes_per_second: self.pick(&[0, 9_000]),
            max_sends_per_frame: self.pick(&[0, 2, 9]),
            ..Link::default()
        };
        self.server.graph.set_link(connection, &link).and(self.server.graph.begin_frame(elapsed_s)).unwrap();
        self.server.room = (self.pick(&[0, 7, 500, 500]), self.pick(&[1, 500]));
        for connection in self.connections.keys().copied().collect::<Vec<_>>() {
            if self.connections.contains_key(&connection) && self.random.random_ratio(9, 10) {
                let frame = self.server.gather(connection);
                (0..2).for_each(|_| self.change_something());
                if self.connections.contains_key(&connection) {
                    self.server.send(connection, frame);
                }
            }
        }
    }

    /// Plays the game, and gives everything that was sent.
    fn play(mut self) -> Vec<Vec<Frame>> {
        self.play_all_frames();
        self.server.clients.into_values().map(|client| client.frames).collect()
    }

    fn play_all_frames(&mut self) {
        let mut engine_random = Pcg64::seed_from_u64(self.random.random());
        if self.is_chaotic {
            let outcomes = [Outcome::default(), Outcome::sent(30), Outcome::settled(90), Outcome::settled(9)];
            self.server.engine = Box::new(move |_| outcomes[engine_random.random_range(0..4)]);
            (0..FRAMES).for_each(|_| self.play_chaotic_frame());
            self.calm_down();
        }
        for _ in 0..if self.is_chaotic { 3 } else { FRAMES } {
            self.play_checked_frame();
            (0..self.random.random_range(0..6)).for_each(|_| self.change_something());
        }
    }

    fn calm_down(&mut self) {
        self.server.engine = Box::new(|_| Outcome::settled(24));
        self.server.room = (500, 500);
        self.connections
            .keys()
            .for_each(|&connection| self.server.graph.set_link(connection, &Link::default()).unwrap());
        self.server.run(1);
    }
}

/// Plays a game, which is chaotic if its seed is odd, after `prepare` has had its graph.
pub(crate) fn play_with<T>(seed: u64, settings: &str, prepare: impl FnOnce(&mut Graph) -> T) -> (Server, T) {
    let mut game = Game::new(seed, settings, seed % 2 == 1);
    let prepared = prepare(&mut game.server.graph);
    game.play_all_frames();
    (game.server, prepared)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 0, ..ProptestConfig::default() })]

    #[test]
    fn every_connection_holds_what_brute_force_says(seed: u64) {
        Game::new(seed, "", false).play();
    }

    #[test]
    fn budgets_drops_and_changes_in_mid_frame_leave_no_lasting_harm(seed: u64) {
        Game::new(seed, "", true).play();
    }

    #[test]
    fn every_vector_width_gives_the_same_sends(seed: u64, is_chaotic: bool) {
        let play = |width: &str| Game::new(seed, &format!("cpu.vector_width = '{width}'"), is_chaotic).play();
        let plain = play("plain");
        prop_assert!(plain.iter().flatten().any(|frame| !frame.sends.is_empty()));
        prop_assert!(play("narrow") == plain && play("widest") == plain);
    }
}
