//! A dedicated server: drives the manager and the graph from the world's changes, as the plugin does.

mod contender;
mod playback;
mod spatial_frequency;
mod stream;

use anyhow::Result;
use zopt_core::graph::{
    Dormancy, DueActor, Gathered, Graph, Link, Outcome, Placement, Reason, SendFlags, Signal, Tuning,
};
use zopt_core::manager::{Manager, NetMode, Observer, ZombieProfile, ZombieStatus, ZombieTraits};
use zopt_core::stream::Streaming;
use zopt_core::{Handle, RateChange, Settings, Viewer};

use crate::limits;
use crate::lists::Lists;
use crate::relevance::CullRules;
use crate::row::{Event, Kind};
use crate::world::{Actor, NOWHERE, World};
pub use contender::Contender;
use contender::POLICY_KEY;
pub use playback::Difference;
use playback::Playback;
use spatial_frequency::SpatialFrequency;
pub use stream::STREAM_KEY;
pub(crate) use stream::StreamFrame;
use stream::Streams;

/// A baseline stands for the engine, which knows nothing of the library's budgets.
const NO_BUDGETS: [(&str, &str); 3] =
    [("graph.max_sends_per_frame", "0"), ("graph.max_bytes_per_second", "0"), ("graph.max_enters_per_frame", "0")];

/// Each connection's viewers as the server knows them.
pub(crate) type Views = [(Handle, Vec<Viewer>)];

pub(crate) struct Server {
    contender: Contender,
    settings: Settings,
    pub(crate) cull_rules: CullRules,
    graph: Graph,
    /// A baseline has none. Its graph takes zombies as plain actors that are due in every frame.
    manager: Option<Manager>,
    spatial_frequency: Option<SpatialFrequency>,
    frame_s: f64,
    link: Link,
    send_bytes: u32,
    observers: Vec<Observer>,
    outcomes: Vec<Outcome>,
    streams: Streams,
    /// What the last step chose.
    pub(crate) lists: Lists,
    /// Idle, unless the source is a recording.
    pub(crate) playback: Playback,
    /// A connection, and the actor to ask why about when it is next gathered.
    pub(crate) question: Option<(Handle, Handle)>,
}

impl Server {
    pub(crate) fn new(
        contender: Contender,
        world: &World,
        settings: &Settings,
        round_trip_s: f32,
        send_bytes: u32,
    ) -> Result<Self> {
        let mut settings = settings.clone();
        match contender {
            Contender::Policy(name) => settings.merge_pairs([(POLICY_KEY, name)])?,
            Contender::Unmanaged | Contender::SpatialFrequency => settings.merge_pairs(NO_BUDGETS)?,
            Contender::Recorded => {}
        }
        let manager = || Manager::new(&world.registry, &settings, NetMode::DEDICATED_SERVER);
        let manager = (!contender.is_baseline()).then(manager).transpose()?;
        let spatial_frequency = || SpatialFrequency::new(&settings, world.tick_rate_hz);
        let mut streams = Streams::default();
        streams.is_on = stream::is_enabled(&settings) && !contender.is_baseline();
        streams.takes_all = streams.is_on;
        Ok(Self {
            contender,
            streams,
            cull_rules: CullRules::new(&settings),
            graph: Graph::new(&world.registry, &settings),
            manager,
            spatial_frequency: (contender == Contender::SpatialFrequency).then(spatial_frequency),
            frame_s: 1.0 / world.tick_rate_hz,
            link: Link { round_trip_s, ..Link::default() },
            send_bytes,
            observers: Vec::new(),
            outcomes: Vec::new(),
            lists: Lists::default(),
            playback: Playback::default(),
            question: None,
            settings,
        })
    }

    /// Takes in the world's last frame, and chooses every connection's sends.
    pub(crate) fn step(&mut self, world: &World, views: &Views) -> Result<()> {
        if let Some(calls) = &world.calls {
            return self.play_back(world, calls);
        }
        self.follow_connections(world)?;
        self.follow_actors(world)?;
        self.follow_events(world)?;
        self.graph.move_actors(&world.changes.moved)?;
        self.manage_zombies(world, views)?;
        self.graph.begin_frame(self.frame_s)?;
        self.lists.clear();
        views.iter().try_for_each(|(connection, viewers)| self.replicate(world, *connection, viewers))
    }

    /// The modelled size of a send: the game's own mean for its kind, in a recording.
    pub(crate) fn bytes_of(&self, send: &DueActor) -> f64 {
        self.playback.bytes_of(send).unwrap_or(self.send_bytes.into())
    }

    pub(crate) fn take_answer(&mut self) -> Option<(Reason, String)> {
        self.graph.take_answer()
    }

    /// What the manager has decided for a zombie.
    pub(crate) fn status(&self, zombie: Handle) -> Option<ZombieStatus> {
        self.manager.as_ref()?.status(zombie).ok()
    }

    fn follow_connections(&mut self, world: &World) -> Result<()> {
        for &connection in &world.changes.departed {
            self.graph.remove_connection(connection)?;
            self.spatial_frequency.iter_mut().for_each(|model| model.forget(connection));
        }
        for &connection in &world.changes.joined {
            self.graph.add_connection(&world.registry, connection)?;
            self.graph.set_link(connection, &self.link)?;
            self.graph.set_streaming(connection, Streaming::ACKNOWLEDGED)?;
        }
        for connection in &world.changes.regrouped {
            self.graph.set_groups(*connection, &world.now.connections[connection].groups)?;
        }
        Ok(())
    }

    fn follow_actors(&mut self, world: &World) -> Result<()> {
        for &(actor, kind) in &world.changes.removed {
            self.graph.remove_actor(actor)?;
            if let Some(manager) = self.manager.as_mut().filter(|_| kind.is_zombie()) {
                manager.remove_zombie(actor)?;
            }
        }
        for actor in world.now.each(&world.changes.added) {
            self.graph.add_actor(&world.registry, &actor.state, &self.placement_without_parent(actor))?;
            if let Some(manager) = self.manager.as_mut().filter(|_| actor.kind.is_zombie()) {
                let traits = if actor.kind == Kind::Giant { ZombieTraits::GIANT } else { ZombieTraits::NONE };
                manager.add_zombie(&world.registry, &actor.state, &ZombieProfile::with(traits))?;
            }
        }
        // Old parents go before new ones come, or two actors that swap places would make a cycle on the way.
        for actor in world.now.each(&world.changes.placed) {
            self.graph.set_placement(actor.state.actor, &self.placement_without_parent(actor))?;
        }
        for actor in world.now.each(&world.changes.placed).filter(|actor| actor.parent().is_some()) {
            self.graph.set_placement(actor.state.actor, &self.placement(actor))?;
        }
        for actor in world.now.each(&world.changes.tuned) {
            self.graph.set_tuning(actor.state.actor, &self.tuning(actor))?;
        }
        Ok(())
    }

    fn placement(&self, actor: &Actor) -> Placement {
        let traits = if self.manager.is_some() { actor.placement.traits } else { Default::default() };
        stream::streamed(Placement { traits, ..actor.placement })
    }

    fn placement_without_parent(&self, actor: &Actor) -> Placement {
        let placement = self.placement(actor);
        actor.parent().map_or(placement, |_| Placement { route: NOWHERE, target: Handle::NULL, ..placement })
    }

    fn tuning(&self, actor: &Actor) -> Tuning {
        let rate_hz = match (actor.kind.is_zombie(), &self.manager) {
            (true, None) => Some(0.0),
            (true, Some(_)) => actor.rate_hz.or_else(|| self.status(actor.state.actor).map(|status| status.rate_hz)),
            (false, _) => actor.rate_hz,
        };
        let tuning = rate_hz.map_or(Tuning::default(), |rate_hz| Tuning::default().with_rate_hz(rate_hz));
        let tuning = actor.cull_distance_cm.map_or(tuning, |cull_cm| tuning.with_cull_distance_cm(cull_cm));
        actor.priority.map_or(tuning, |priority| tuning.with_priority(priority))
    }

    fn follow_events(&mut self, world: &World) -> Result<()> {
        for &(actor, event) in &world.changes.events {
            match event {
                Event::Sleep => self.graph.set_dormancy(actor, Dormancy::ALL)?,
                Event::Wake => self.graph.set_dormancy(actor, Dormancy::AWAKE)?,
                Event::Flush => self.graph.signal(actor, Signal::FLUSH)?,
                Event::Force => self.graph.signal(actor, Signal::FORCE)?,
                Event::Attack | Event::Rest | Event::Despawn => {}
            }
        }
        Ok(())
    }

    fn manage_zombies(&mut self, world: &World, views: &Views) -> Result<()> {
        let Some(manager) = &mut self.manager else { return Ok(()) };
        self.observers.clear();
        let pawns = views.iter().flat_map(|(_, viewers)| viewers);
        self.observers.extend(pawns.map(|pawn| Observer::anchor(pawn.position_cm)));
        manager.move_actors(&world.changes.moved)?;
        manager.update(self.frame_s, &self.observers)?;

        // Nothing here moves or draws, but a game takes these, so the time is counted.
        while manager.take_changes(&mut [ZombieStatus::default(); 64]) > 0 {}
        let mut rates = [RateChange::default(); 64];
        while let count @ 1.. = manager.take_rates(&mut rates) {
            for change in &mut rates[..count] {
                // A zombie's own rate stands above its grade's.
                let own_rate_hz = world.now.actor(change.actor).and_then(|actor| actor.rate_hz);
                change.rate_hz = own_rate_hz.unwrap_or(change.rate_hz);
            }
            self.graph.set_rates(&rates[..count])?;
        }
        Ok(())
    }

    fn replicate(&mut self, world: &World, connection: Handle, viewers: &[Viewer]) -> Result<()> {
        let most = world.now.actors.len();
        let gathered = self.gather(connection, viewers, most, (most, most))?;
        self.deliver(world, connection, viewers, &gathered)?;
        self.write_for_client(connection)
    }

    /// Gathers into the lists' room for `most`, of which the graph is given so much for sends and for leaves.
    fn gather(
        &mut self,
        connection: Handle,
        viewers: &[Viewer],
        most: usize,
        room: (usize, usize),
    ) -> Result<Gathered> {
        if let Some((connection, actor)) = self.question.take_if(|(asked, _)| *asked == connection) {
            self.graph.ask_why(connection, actor)?;
        }
        let (sends, leaves) = self.lists.room(most);
        Ok(self.graph.gather(connection, viewers, &mut sends[..room.0], &mut leaves[..room.1])?)
    }

    fn report_all_sent(&mut self, connection: Handle, gathered: &Gathered) -> Result<()> {
        self.outcomes.clear();
        for send in &self.lists.room(0).0[..gathered.sends as usize] {
            let bytes = self.playback.bytes_of(send).map_or(self.send_bytes, |bytes| bytes.round() as u32);
            self.outcomes.push(if send.flags.contains(SendFlags::DORMANT) {
                Outcome::settled(bytes)
            } else {
                Outcome::sent(bytes)
            });
        }
        Ok(self.graph.report(connection, &self.outcomes)?)
    }

    /// Sends all that was just gathered, as an engine would that never drops anything.
    fn deliver(&mut self, world: &World, connection: Handle, viewers: &[Viewer], gathered: &Gathered) -> Result<()> {
        self.report_all_sent(connection, gathered)?;
        let sends = &mut self.lists.room(0).0[..gathered.sends as usize];
        let send_count = match &mut self.spatial_frequency {
            Some(model) => model.thin_out(&world.now, connection, viewers, sends),
            None => sends.len(),
        };
        self.lists.keep(connection, send_count, gathered.leaves as usize);
        limits::check_copies(self.lists.used().0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Siege, Source};

    #[test]
    fn a_steady_siege_frame_allocates_nothing() {
        for contender in Contender::all().into_iter().filter(|contender| !contender.is_baseline()) {
            let (mut siege, mut world) = (Siege::new(600, 4, 450, 1, 30.0), World::new(30.0));
            let mut server = Server::new(contender, &world, &Settings::default(), 0.0, 24).unwrap();
            let (mut allocations, mut deaths, mut sends) = (Vec::new(), 0, 0);
            for frame in siege.frames() {
                let mut rows = Vec::new();
                siege.read_frame(frame, &mut rows).unwrap();
                world.step(&rows).unwrap();
                let connections = world.now.connections.iter();
                let views: Vec<_> = connections.map(|(&handle, players)| (handle, players.viewers.clone())).collect();
                allocations.push(allocation_counter::measure(|| server.step(&world, &views).unwrap()).count_total);
                deaths += world.changes.removed.len();
                sends += server.lists.iter().map(|list| list.sends.len()).sum::<usize>();
            }
            assert!(allocations[0] > 0 && deaths > 20 && sends > 10_000, "the siege must have work in it");
            let late: Vec<_> = allocations.iter().enumerate().skip(240).filter(|(_, count)| **count > 0).collect();
            assert!(late.is_empty(), "{contender:?} allocated in these frames, this often: {late:?}");
        }
    }
}
