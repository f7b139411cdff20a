//! All that a dedicated server decides for a horde in a frame, against what the graph costs for the same horde.

use anyhow::Result;
use zopt_core::cache::{AnswerItem, QueryCache, Question, Reply, Sharing, Ticket, Verdict};
use zopt_core::events::{EventKind, Events, Hit, HitChannel};
use zopt_core::graph::{DueActor, Graph, Leave, Outcome, Placement};
use zopt_core::manager::{Animation, Manager, Observer, Target, TargetChange, ZombieStatus};
use zopt_core::navigation::{MoveOutcome, Navigation, NavigationOrder};
use zopt_core::uro::UroGovernor;
use zopt_core::{Handle, Location, RateChange, Settings, Viewer};

use super::duel::{Crowd, Duellist, FRAME_S, Sides};

/// Each zombie asks once a second.
const ASKING_PERIOD_FRAMES: usize = 30;
const HITS_PER_FRAME: usize = 4;
const TURN_DEGREES_PER_FRAME: f32 = 1.5;
const SEND_BYTES: u32 = 24;

pub(super) fn sides(crowd: &Crowd, settings: &Settings) -> Result<Sides> {
    Ok([Box::new(Decisions::new(crowd, settings)?), Box::new(Replication::new(crowd, settings)?)])
}

/// Players who stand and turn.
struct Players {
    frame: usize,
    views: Vec<Viewer>,
    observers: Vec<Observer>,
}

impl Players {
    fn new(crowd: &Crowd) -> Self {
        Self { frame: 0, views: crowd.players_cm.iter().copied().map(Viewer::at).collect(), observers: Vec::new() }
    }

    fn turn(&mut self) {
        self.frame += 1;
        self.observers.clear();
        for (number, view) in self.views.iter_mut().enumerate() {
            *view = view.facing((self.frame + 15 * number) as f32 * TURN_DEGREES_PER_FRAME, 0.0);
            self.observers.extend([Observer::anchor(view.position_cm), Observer::remote_camera(*view)]);
        }
    }
}

struct Decisions {
    manager: Manager,
    cache: QueryCache,
    events: Events,
    navigation: Navigation,
    uro: UroGovernor,
    players: Players,
    targets: Vec<Target>,
    locations: Vec<Location>,
    /// Queries that end in the next frame.
    running: Vec<Ticket>,
}

impl Decisions {
    fn new(crowd: &Crowd, settings: &Settings) -> Result<Self> {
        let (mut manager, mut navigation) = (crowd.manager(settings)?, Navigation::new(settings));
        navigation.begin_wave(1, 0, &[[0.0; 3].into(), [1e6, 0.0, 0.0].into()])?;
        crate::gameplay::sites().try_for_each(|site| navigation.set_site(&site))?;
        for zombie in crowd.states.iter().map(|state| state.actor) {
            manager.set_wave_targeting(zombie, true)?;
            navigation.add_zombie(&manager, zombie, 1)?;
            navigation.report_move(zombie, MoveOutcome::STARTED)?;
        }
        let target = |(number, &position_cm)| Target { actor: Handle(number), position_cm };
        Ok(Self {
            manager,
            cache: QueryCache::new(settings),
            events: Events::new(settings),
            navigation,
            uro: UroGovernor::new(settings),
            players: Players::new(crowd),
            targets: (1..).zip(&crowd.players_cm).map(target).collect(),
            locations: crowd.players_cm.iter().copied().map(Location::from).collect(),
            running: Vec::with_capacity(crowd.states.len()),
        })
    }

    fn manage(&mut self, crowd: &Crowd) -> Result<()> {
        self.manager.move_actors(&crowd.states)?;
        self.manager.update(FRAME_S, &self.players.observers)?;
        self.manager.update_animation(FRAME_S)?;
        self.manager.update_targets(FRAME_S, &self.targets)?;
        drain::<ZombieStatus>(|batch| self.manager.take_changes(batch));
        drain::<RateChange>(|batch| self.manager.take_rates(batch));
        drain::<Animation>(|batch| self.manager.take_animations(batch));
        drain::<TargetChange>(|batch| self.manager.take_targets(batch));
        Ok(())
    }

    fn query(&mut self, crowd: &Crowd) -> Result<()> {
        let Self { manager, cache, running, .. } = self;
        cache.update(manager, FRAME_S)?;
        running.drain(..).try_for_each(|ticket| cache.finish(manager, ticket, &[AnswerItem::default()]))?;
        let to_run = |reply: &Reply| (reply.verdict == Verdict::RUN).then_some(reply.ticket);
        drain(|replies| {
            let count = cache.take_replies(manager, replies);
            running.extend(replies[..count].iter().filter_map(to_run));
            count
        });
        for asker in crowd.states[self.players.frame % ASKING_PERIOD_FRAMES..].iter().step_by(ASKING_PERIOD_FRAMES) {
            let (asker, sharing) = (asker.actor, Sharing::WIDE | Sharing::SAME_MAIN_TARGET);
            let question = Question { asker, sharing, main_target: manager.target(asker)?, ..Question::default() };
            running.extend(to_run(&cache.ask(manager, &question, &[])?));
        }
        Ok(())
    }

    fn send_hits(&mut self, crowd: &Crowd) -> Result<()> {
        self.events.update(FRAME_S, &self.locations)?;
        let hits: [Hit; HITS_PER_FRAME] = std::array::from_fn(|number| {
            let hit_id = self.players.frame * HITS_PER_FRAME + number;
            let position_cm = crowd.states[hit_id % crowd.states.len()].position_cm;
            Hit { hit_id: hit_id as u64, position_cm, has_channel: 1 }
        });
        for hit in &hits {
            self.events.delivery(EventKind::HIT, &hit.position_cm.into())?;
        }
        let mut hit_ids = [0; 64];
        for (connection_id, &viewer) in (0..).zip(&self.locations) {
            self.events.queue_hits(connection_id, &[viewer], &hits)?;
            let channel = HitChannel { connection_id, unacknowledged: 0, capacity: 256, is_ready: 1 };
            while self.events.next_hit_message(&channel, &mut hit_ids).count > 0 {}
        }
        Ok(())
    }
}

/// Takes all that is pending, as a host does.
fn drain<Record: Copy + Default>(mut take: impl FnMut(&mut [Record]) -> usize) {
    let mut batch = [Record::default(); 64];
    while take(std::hint::black_box(&mut batch)) == batch.len() {}
}

impl Duellist for Decisions {
    fn prepare(&mut self, _: &Crowd) -> Result<()> {
        self.players.turn();
        Ok(())
    }

    fn run_frame(&mut self, crowd: &Crowd) -> Result<()> {
        self.manage(crowd)?;
        self.query(crowd)?;
        self.send_hits(crowd)?;
        self.navigation.update(&self.manager, FRAME_S, &self.locations)?;
        drain::<NavigationOrder>(|batch| self.navigation.take_orders(batch));
        self.uro.update(FRAME_S)?;
        Ok(())
    }
}

/// The graph, with its default policy. Its manager only supplies the rates, untimed.
struct Replication {
    graph: Graph,
    manager: Manager,
    players: Players,
    connections: Vec<Handle>,
    rates: Vec<RateChange>,
    rate_count: usize,
    sends: Vec<DueActor>,
    leaves: Vec<Leave>,
    outcomes: Vec<Outcome>,
}

impl Replication {
    fn new(crowd: &Crowd, settings: &Settings) -> Result<Self> {
        let (mut registry, zombies) = (crowd.registry.clone(), crowd.states.len());
        let mut graph = Graph::new(&registry, settings);
        crowd.states.iter().try_for_each(|state| graph.add_actor(&registry, state, &Placement::zombie()))?;
        let connections = crowd.players_cm.iter().map(|_| registry.issue()).collect::<Result<Vec<_>, _>>()?;
        connections.iter().try_for_each(|&connection| graph.add_connection(&registry, connection))?;
        Ok(Self {
            graph,
            manager: crowd.manager(settings)?,
            players: Players::new(crowd),
            connections,
            rates: vec![RateChange::default(); zombies],
            rate_count: 0,
            sends: vec![DueActor::default(); zombies],
            leaves: vec![Leave::default(); zombies],
            outcomes: vec![Outcome::sent(SEND_BYTES); zombies],
        })
    }
}

impl Duellist for Replication {
    fn prepare(&mut self, crowd: &Crowd) -> Result<()> {
        self.players.turn();
        self.manager.move_actors(&crowd.states)?;
        self.manager.update(FRAME_S, &self.players.observers)?;
        self.rate_count = self.manager.take_rates(&mut self.rates);
        Ok(())
    }

    fn run_frame(&mut self, crowd: &Crowd) -> Result<()> {
        self.graph.move_actors(&crowd.states)?;
        self.graph.set_rates(&self.rates[..self.rate_count])?;
        self.graph.begin_frame(FRAME_S)?;
        for (&connection, &view) in self.connections.iter().zip(&self.players.views) {
            let sends = self.graph.gather(connection, &[view], &mut self.sends, &mut self.leaves)?.sends as usize;
            self.graph.report(connection, &self.outcomes[..sends])?;
        }
        Ok(())
    }
}
