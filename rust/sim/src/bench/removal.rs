//! What removing something costs each of the library's objects, in a horde and in one ten times as large.

use std::time::Instant;

use anyhow::Result;
use serde::Serialize;
use zopt_core::cache::{AnswerItem, QueryCache, Question, Reply, Verdict};
use zopt_core::events::{Events, Hit};
use zopt_core::graph::{DueActor, Graph, Leave, Outcome, Placement, Tuning};
use zopt_core::manager::{Manager, NetMode, Observer, ZombieProfile};
use zopt_core::navigation::{MoveOutcome, Navigation, NavigationOrder};
use zopt_core::{ActorState, Handle, Registry, Settings, Viewer};

use super::duel::FRAME_S;
use crate::histogram::rounded;

/// What the command line calls it.
pub const NAME: &str = "removal";
/// The sizes of the two hordes.
pub const HORDES: [usize; 2] = [2_000, 20_000];
/// Removals in one frame, and how many such frames are timed. They leave half of the smaller horde.
const BLAST: usize = 100;
const BLASTS: usize = 9;
/// Wider than the range in which queries share answers, so that each zombie holds its own.
const SPACING_CM: f64 = 450.0;
const CONNECTIONS: usize = 4;

/// The cost of one removal from one object.
#[derive(Serialize)]
pub struct RemovalCost {
    /// The object.
    pub name: &'static str,
    /// The median time in each of [`HORDES`], with what the removal adds to the object's next frame.
    pub median_ns: [f64; 2],
}

/// Zombies who stand in a square.
struct Horde {
    registry: Registry,
    states: Vec<ActorState>,
    manager: Manager,
}

impl Horde {
    fn new(zombies: usize, settings: &Settings) -> Result<Self> {
        let (mut registry, side) = (Registry::new(1), zombies.isqrt());
        let mut manager = Manager::new(&registry, settings, NetMode::DEDICATED_SERVER)?;
        let mut states = Vec::new();
        for number in 0..zombies {
            let position_cm = [number % side, number / side, 0].map(|steps| steps as f64 * SPACING_CM);
            states.push(ActorState::at(registry.issue()?, position_cm));
            manager.add_zombie(&registry, &states[number], &ZombieProfile::default())?;
        }
        Ok(Self { registry, states, manager })
    }

    /// Times frames with and without a blast, in turn, and gives what a blast adds for each zombie. With `is_follower`,
    /// the manager loses the zombies first, untimed.
    fn time(&mut self, is_follower: bool, mut frame: impl FnMut(&mut Manager, &[Handle]) -> Result<()>) -> Result<f64> {
        (0..BLASTS).try_for_each(|_| frame(&mut self.manager, &[]))?;
        let mut added_ns = Vec::new();
        for blast in 0..BLASTS {
            let dead = self.states[blast..].iter().step_by(self.states.len() / BLAST);
            let dead: Vec<_> = dead.map(|state| state.actor).collect();
            let mut times_ns = [0.0; 2];
            for (dead, time_ns) in [&[], &dead[..]].into_iter().zip(&mut times_ns) {
                dead.iter().filter(|_| is_follower).try_for_each(|&zombie| self.manager.remove_zombie(zombie))?;
                let start = Instant::now();
                frame(&mut self.manager, dead)?;
                *time_ns = start.elapsed().as_secs_f64() * 1e9;
            }
            added_ns.push((times_ns[1] - times_ns[0]).max(0.0) / BLAST as f64);
        }
        added_ns.sort_by(f64::total_cmp);
        Ok(rounded(added_ns[BLASTS / 2], 0))
    }
}

type Job = fn(&mut Horde, &Settings) -> Result<f64>;

/// Times every object.
pub fn run() -> Result<Vec<RemovalCost>> {
    let jobs: [(_, Job); 5] =
        [("graph", graph), ("manager", manager), ("cache", cache), ("navigation", navigation), ("events", events)];
    let settings = Settings::default();
    let cost = |(name, job): (_, Job)| {
        let [small, large] = HORDES.map(|zombies| job(&mut Horde::new(zombies, &settings)?, &settings));
        Ok(RemovalCost { name, median_ns: [small?, large?] })
    };
    jobs.into_iter().map(cost).collect()
}

/// Every connection holds the whole horde.
fn graph(horde: &mut Horde, settings: &Settings) -> Result<f64> {
    let (mut graph, count) = (Graph::new(&horde.registry, settings), horde.states.len());
    graph.set_class(0, &Tuning::default().with_cull_distance_cm(100_000.0))?;
    horde.states.iter().try_for_each(|state| graph.add_actor(&horde.registry, state, &Placement::zombie()))?;
    let connections = (0..CONNECTIONS).map(|_| horde.registry.issue()).collect::<Result<Vec<_>, _>>()?;
    connections.iter().try_for_each(|&connection| graph.add_connection(&horde.registry, connection))?;
    let (mut sends, mut leaves) = (vec![DueActor::default(); count], vec![Leave::default(); count]);
    let outcomes = vec![Outcome::sent(24); count];
    horde.time(false, |_, dead| {
        dead.iter().try_for_each(|&zombie| graph.remove_actor(zombie))?;
        graph.begin_frame(FRAME_S)?;
        for &connection in &connections {
            let gathered = graph.gather(connection, &[Viewer::at([0.0; 3])], &mut sends, &mut leaves)?;
            graph.report(connection, &outcomes[..gathered.sends as usize])?;
        }
        Ok(())
    })
}

/// Its frames differ through a lap, so only the calls are timed.
fn manager(horde: &mut Horde, _: &Settings) -> Result<f64> {
    (0..BLASTS).try_for_each(|_| horde.manager.update(FRAME_S, &[Observer::anchor([0.0; 3])]))?;
    horde.time(false, |manager, dead| Ok(dead.iter().try_for_each(|&zombie| manager.remove_zombie(zombie))?))
}

/// Each zombie holds an answer that names the next.
fn cache(horde: &mut Horde, settings: &Settings) -> Result<f64> {
    let mut cache = QueryCache::new(settings);
    cache.update(&horde.manager, FRAME_S)?;
    for (state, next) in horde.states.iter().zip(horde.states.iter().cycle().skip(BLASTS + 1)) {
        let question = Question { asker: state.actor, ..Question::default() };
        if let Reply { verdict: Verdict::RUN, ticket, .. } = cache.ask(&horde.manager, &question, &[])? {
            cache.finish(&horde.manager, ticket, &[AnswerItem { actor: next.actor, position_cm: next.position_cm }])?;
        }
    }
    horde.time(true, |manager, dead| {
        dead.iter().for_each(|&zombie| cache.forget_actor(zombie));
        Ok(cache.update(manager, 0.0)?)
    })
}

/// Each zombie has an invoker and a move that waits. Half of the dead are removed by name, and the rest are found dead.
fn navigation(horde: &mut Horde, settings: &Settings) -> Result<f64> {
    let mut navigation = Navigation::new(settings);
    for state in &horde.states {
        navigation.add_zombie(&horde.manager, state.actor, 0)?;
        navigation.report_move(state.actor, MoveOutcome::FAILED)?;
    }
    horde.time(true, |manager, dead| {
        dead.iter().step_by(2).for_each(|&zombie| navigation.remove_zombie(zombie));
        navigation.update(manager, 0.0, &[])?;
        while navigation.take_orders(&mut [NavigationOrder::default(); 64]) > 0 {}
        Ok(())
    })
}

/// It keeps nothing for a zombie. So what goes is a connection, for which a hit on every tenth zombie was queued.
fn events(horde: &mut Horde, settings: &Settings) -> Result<f64> {
    let mut events = Events::new(settings);
    let hit = |hit_id| Hit { hit_id, position_cm: [0.0; 3], has_channel: 1 };
    let hits: Vec<_> = (0..horde.states.len() as u64 / 10).map(hit).collect();
    let mut connections = 0..(BLAST * BLASTS) as u64;
    connections.clone().try_for_each(|connection| events.queue_hits(connection, &[[0.0; 3].into()], &hits))?;
    horde.time(false, |_, dead| {
        connections.by_ref().take(dead.len()).for_each(|connection| events.remove_connection(connection));
        Ok(())
    })
}
