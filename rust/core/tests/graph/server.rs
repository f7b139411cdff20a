//! A server that sends whatever the graph offers, and checks that enters and leaves stay in order.

use std::collections::{BTreeMap, BTreeSet};

use zopt_core::graph::{DueActor, Gathered, Leave, LeaveReason, Outcome, Placement, SendFlags, Tuning};
use zopt_core::{ActorState, Graph, Handle, Registry, Settings, Viewer};

pub(crate) const FRAME_S: f64 = 1.0 / 30.0;

/// What one connection got in one frame.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Frame {
    pub(crate) sends: Vec<DueActor>,
    pub(crate) leaves: Vec<Leave>,
    pub(crate) gathered: Gathered,
}

impl Frame {
    pub(crate) fn sent(&self) -> Vec<Handle> {
        self.sends.iter().map(|send| send.actor).collect()
    }

    pub(crate) fn left(&self) -> Vec<(Handle, LeaveReason)> {
        self.leaves.iter().map(|leave| (leave.actor, leave.reason)).collect()
    }

    pub(crate) fn enters(&self) -> usize {
        self.sends.iter().filter(|send| send.flags.contains(SendFlags::ENTER)).count()
    }
}

#[derive(Default)]
pub(crate) struct Client {
    pub(crate) viewers: Vec<Viewer>,
    pub(crate) held: BTreeSet<Handle>,
    pub(crate) frames: Vec<Frame>,
    /// The server skips it.
    pub(crate) is_stalled: bool,
}

impl Client {
    pub(crate) fn receive(&mut self, frame: Frame, outcomes: &[Outcome]) {
        for leave in &frame.leaves {
            assert!(self.held.remove(&leave.actor), "{leave:?} was not held");
        }
        assert_eq!(frame.sent().iter().collect::<BTreeSet<_>>().len(), frame.sends.len(), "an actor was listed twice");
        for (position, send) in frame.sends.iter().enumerate() {
            assert_eq!(send.flags.contains(SendFlags::ENTER), !self.held.contains(&send.actor), "{send:?}");
            if outcomes.get(position).is_some_and(|outcome| *outcome != Outcome::default()) {
                self.held.insert(send.actor);
                if send.flags.contains(SendFlags::TEAR_OFF) {
                    self.held.remove(&send.actor);
                }
            }
        }
        self.frames.push(frame);
    }
}

pub(crate) struct Server {
    pub(crate) registry: Registry,
    pub(crate) graph: Graph,
    pub(crate) clients: BTreeMap<Handle, Client>,
    /// What the engine does with a send.
    pub(crate) engine: Box<dyn FnMut(&DueActor) -> Outcome>,
    /// The lengths of the arrays for sends and for leaves.
    pub(crate) room: (usize, usize),
}

impl Server {
    pub(crate) fn new(settings: &str) -> Self {
        let registry = Registry::new(7);
        let graph = Graph::new(&registry, &Settings::from_toml(settings).unwrap());
        Self {
            registry,
            graph,
            clients: BTreeMap::new(),
            engine: Box::new(|_| Outcome::settled(24)),
            room: (2048, 2048),
        }
    }

    /// A server with one player, at the origin.
    pub(crate) fn with_player(settings: &str) -> (Self, Handle) {
        let mut server = Self::new(settings);
        let player = server.join(0.0);
        (server, player)
    }

    pub(crate) fn join(&mut self, x_cm: f64) -> Handle {
        let connection = self.registry.issue().unwrap();
        self.graph.add_connection(&self.registry, connection).unwrap();
        self.clients.insert(connection, Client { viewers: vec![Viewer::at([x_cm, 0.0, 0.0])], ..Client::default() });
        connection
    }

    pub(crate) fn look(&mut self, connection: Handle, viewers: &[Viewer]) {
        self.clients.get_mut(&connection).unwrap().viewers = viewers.to_vec();
    }

    pub(crate) fn spawn_at(&mut self, position_cm: [f64; 3], placement: Placement) -> Handle {
        let actor = self.registry.issue().unwrap();
        self.graph.add_actor(&self.registry, &ActorState::at(actor, position_cm), &placement).unwrap();
        actor
    }

    pub(crate) fn spawn(&mut self, x_cm: f64, placement: Placement) -> Handle {
        self.spawn_at([x_cm, 0.0, 0.0], placement)
    }

    pub(crate) fn spawn_tuned(&mut self, x_cm: f64, tuning: Tuning) -> Handle {
        let actor = self.spawn(x_cm, Placement::default());
        self.graph.set_tuning(actor, &tuning).unwrap();
        actor
    }

    /// Spatial actors in a row, from the nearest to the farthest.
    pub(crate) fn spawn_many(&mut self, count: usize, placement: Placement) -> Vec<Handle> {
        (0..count).map(|index| self.spawn(100.0 + 5.0 * index as f64, placement)).collect()
    }

    pub(crate) fn put(&mut self, actor: Handle, x_cm: f64) {
        self.graph.move_actors(&[ActorState::at(actor, [x_cm, 0.0, 0.0])]).unwrap();
    }

    pub(crate) fn destroy(&mut self, actor: Handle) {
        self.graph.remove_actor(actor).unwrap();
        self.registry.release(actor).unwrap();
    }

    pub(crate) fn gather(&mut self, connection: Handle) -> Frame {
        let (mut sends, mut leaves) = (vec![DueActor::default(); self.room.0], vec![Leave::default(); self.room.1]);
        let gathered =
            self.graph.gather(connection, &self.clients[&connection].viewers, &mut sends, &mut leaves).unwrap();
        Frame {
            sends: sends[..gathered.sends as usize].into(),
            leaves: leaves[..gathered.leaves as usize].into(),
            gathered,
        }
    }

    pub(crate) fn send(&mut self, connection: Handle, frame: Frame) {
        let outcomes: Vec<_> = frame.sends.iter().map(&mut self.engine).collect();
        self.graph.report(connection, &outcomes).unwrap();
        self.clients.get_mut(&connection).unwrap().receive(frame, &outcomes);
    }

    pub(crate) fn tick_by(&mut self, elapsed_s: f64) {
        self.graph.begin_frame(elapsed_s).unwrap();
        for connection in self.clients.keys().copied().collect::<Vec<_>>() {
            let frame = if self.clients[&connection].is_stalled { None } else { Some(self.gather(connection)) };
            match frame {
                Some(frame) => self.send(connection, frame),
                None => self.clients.get_mut(&connection).unwrap().frames.push(Frame::default()),
            }
        }
    }

    pub(crate) fn run(&mut self, frames: usize) {
        (0..frames).for_each(|_| self.tick_by(FRAME_S));
    }

    /// Runs one frame, and gives what `connection` got in it.
    pub(crate) fn tick(&mut self, connection: Handle) -> Frame {
        self.run(1);
        self.last(connection)
    }

    pub(crate) fn last(&self, connection: Handle) -> Frame {
        self.clients[&connection].frames.last().unwrap().clone()
    }

    pub(crate) fn held(&self, connection: Handle) -> Vec<Handle> {
        self.clients[&connection].held.iter().copied().collect()
    }

    /// Forgets the frames so far.
    pub(crate) fn start_counting(&mut self) {
        self.clients.values_mut().for_each(|client| client.frames.clear());
    }

    /// The frames in which `actor` was offered to `connection`.
    pub(crate) fn frames_of(&self, connection: Handle, actor: Handle) -> Vec<usize> {
        let frames = self.clients[&connection].frames.iter().enumerate();
        frames.filter(|(_, frame)| frame.sends.iter().any(|send| send.actor == actor)).map(|(index, _)| index).collect()
    }

    pub(crate) fn gaps(&self, connection: Handle, actor: Handle) -> Vec<usize> {
        self.frames_of(connection, actor).windows(2).map(|pair| pair[1] - pair[0]).collect()
    }

    pub(crate) fn loads(&self, connection: Handle) -> Vec<usize> {
        self.clients[&connection].frames.iter().map(|frame| frame.sends.len()).collect()
    }
}

pub(crate) fn rate(rate_hz: f32) -> Tuning {
    Tuning::default().with_rate_hz(rate_hz)
}

pub(crate) fn cull(cull_distance_cm: f32) -> Tuning {
    Tuning::default().with_cull_distance_cm(cull_distance_cm)
}
