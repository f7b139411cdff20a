//! One contender's server, clients and score.

use std::time::Instant;

use anyhow::Result;
use rustc_hash::FxHashMap;
use zopt_core::Handle;
use zopt_core::recording::Entry;

use crate::client::{Client, Network};
use crate::copies::CopyLimit;
use crate::limits;
use crate::score::Score;
use crate::server::{Server, Views};
use crate::world::World;

pub(crate) struct Session {
    pub(crate) server: Server,
    pub(crate) clients: FxHashMap<Handle, Client>,
    pub(crate) score: Score,
    network: Network,
}

impl Session {
    pub(crate) fn new(server: Server, network: Network) -> Self {
        Self { server, clients: FxHashMap::default(), score: Score::new(), network }
    }

    /// Runs the server's frame and its clients'. Its traffic is counted if it `is_scored`.
    pub(crate) fn step(&mut self, world: &World, views: &Views, is_scored: bool, limit: &mut CopyLimit) -> Result<()> {
        self.server.hear_clients(world)?;
        if world.calls.is_none() {
            // The server would make this check itself, but then it would be timed.
            limit.check(&world.now, self.server.cull_rules())?;
        }
        let encode_us = |server: &Server| server.stream_frame().map_or(0.0, |frame| frame.encode_us);
        let (heard_us, start) = (encode_us(&self.server), Instant::now());
        self.server.step(world, views, limit)?;
        let decide_us = start.elapsed().as_secs_f64() * 1e6 - (encode_us(&self.server) - heard_us).max(0.0);
        self.server.run_stream_clients(world)?;
        self.run_clients(world);

        self.server.stream_frame().iter().for_each(|frame| self.score.count_stream(frame, is_scored));
        self.server.take_record_frame().iter().for_each(|frame| self.score.count_records(frame, is_scored));
        if is_scored {
            self.score.count_time(decide_us, world.walk_us + decide_us + encode_us(&self.server));
            self.score.count_frame(self.server.lists().iter(), self.server.actor_bytes());
        }
        limits::check_copies(self.clients.values().map(Client::copy_count).sum())
    }

    fn run_clients(&mut self, world: &World) {
        for connection in &world.changes.departed {
            self.clients.remove(connection);
            self.score.close_account(*connection);
        }
        let new_client = |connection| Client::new(&self.network, world.tick_rate_hz, world.name_hash(connection));
        for call in world.calls.iter().flatten().filter(|_| self.server.has_taken_over()) {
            if let &Entry::Holds(connection, ref actors) = call {
                self.clients.entry(connection).or_insert_with(|| new_client(connection)).take_over(&world.now, actors);
            }
        }
        for list in self.server.lists().iter() {
            self.score.hash(world, list);
            // A game can close a connection in the middle of a frame.
            if world.now.connections.contains_key(&list.connection) {
                let client = self.clients.entry(list.connection).or_insert_with(|| new_client(list.connection));
                client.post(&world.now, list);
                self.score.out_of_order += client.receive(world.now.tick);
            }
        }
    }

    /// Comes between a step and any look at where a client shows its zombies.
    pub(crate) fn pose_zombies(&mut self, world: &World, connection: Handle) -> Result<()> {
        let Some(client) = self.clients.get_mut(&connection) else { return Ok(()) };
        self.server.pose_zombies(world, connection, client)
    }
}
