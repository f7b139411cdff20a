//! A model of the environment queries that a wave asks, and of how wrong a reused answer is.

use std::collections::VecDeque;

use anyhow::Result;
use glam::DVec3;
use zopt_core::cache::{AnswerItem, QueryCache, Question, Reply, Sharing, Ticket, Verdict};
use zopt_core::manager::{Manager, Target};
use zopt_core::{Handle, Settings};

use super::figures::{QueryFigures, Work};
use crate::histogram::Histogram;
use crate::world::World;

const ASKING_PERIOD_S: f64 = 1.0;
const QUERY_S: f64 = 0.1;
const RING_RADIUS_CM: f64 = 300.0;

#[derive(Clone, Copy)]
enum Query {
    /// Whom to attack: the nearest player.
    Victim,
    /// Where to attack from: the nearest point of a ring around the zombie's target.
    Position,
}

impl Query {
    const ALL: [Self; 2] = [Self::Victim, Self::Position];

    fn name(self) -> &'static str {
        ["victim", "position"][self as usize]
    }

    fn question(self, asker: Handle, target: &Target) -> Question {
        let sharing = match self {
            Self::Victim => Sharing::WIDE,
            Self::Position => Sharing::WIDE | Sharing::SIMILAR_APPROACH,
        };
        let (main_target, target_position_cm) = (target.actor, target.position_cm);
        Question { asker, template_id: self as u64, sharing, main_target, target_position_cm, ..Question::default() }
    }

    fn answer(self, asker_cm: DVec3, target: Handle, players: &[Target]) -> Option<AnswerItem> {
        let distance = |player: &Target| asker_cm.distance_squared(player.position_cm.into());
        match self {
            Self::Victim => (players.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))))
                .map(|player| AnswerItem { actor: player.actor, position_cm: player.position_cm }),
            Self::Position => find(players, target).map(|player| {
                let centre_cm = DVec3::from(player.position_cm);
                let position_cm = centre_cm + (asker_cm - centre_cm).normalize_or_zero() * RING_RADIUS_CM;
                AnswerItem { actor: Handle::NULL, position_cm: position_cm.into() }
            }),
        }
    }
}

fn find(players: &[Target], actor: Handle) -> Option<&Target> {
    players.iter().find(|player| player.actor == actor)
}

struct Tally {
    work: Work,
    errors_cm: Histogram,
    detours_cm: Histogram,
}

pub(super) struct Queries {
    cache: QueryCache,
    /// What each open question asked, and of which target.
    asked: rustc_hash::FxHashMap<Ticket, (Query, Handle, Handle)>,
    /// The tick in which each running query ends, and what it found when it began.
    running: VecDeque<(u64, Ticket, Option<AnswerItem>)>,
    tallies: [Tally; 2],
}

impl Queries {
    pub(super) fn new(settings: &Settings) -> Self {
        let tally = |_| Tally { work: Work::default(), errors_cm: Histogram::new(), detours_cm: Histogram::new() };
        let cache = QueryCache::new(settings);
        Self { cache, asked: Default::default(), running: VecDeque::new(), tallies: Query::ALL.map(tally) }
    }

    pub(super) fn step(&mut self, world: &World, manager: &Manager, players: &[Target]) -> Result<()> {
        self.cache.update(manager, 1.0 / world.tick_rate_hz)?;
        self.asked.retain(|_, (_, asker, _)| world.now.actor(*asker).is_some());
        while let Some((_, ticket, answer)) = self.running.pop_front_if(|(end, ..)| *end <= world.now.tick) {
            self.cache.finish(manager, ticket, answer.as_slice())?;
        }
        let mut replies = [Reply::default(); 64];
        while let count @ 1.. = self.cache.take_replies(manager, &mut replies) {
            replies[..count].iter().for_each(|reply| self.follow(reply, world, players));
        }
        let period_frames = (ASKING_PERIOD_S * world.tick_rate_hz).ceil() as u64;
        for zombie in super::zombies(world).map(|zombie| zombie.state.actor) {
            if world.name_hash(zombie) % period_frames == world.now.tick % period_frames
                && let Some(target) = find(players, manager.target(zombie)?)
            {
                for query in Query::ALL {
                    let reply = self.cache.ask(manager, &query.question(zombie, target), &[])?;
                    self.asked.insert(reply.ticket, (query, zombie, target.actor));
                    self.follow(&reply, world, players);
                }
            }
        }
        Ok(())
    }

    /// Counts a question when it is settled, so one that still waits at the end is not taken for saved.
    fn follow(&mut self, reply: &Reply, world: &World, players: &[Target]) {
        if reply.verdict != Verdict::WAIT
            && let Some((query, asker, target)) = self.asked.remove(&reply.ticket)
            && let Some(asker) = world.now.actor(asker)
        {
            let (tally, asker_cm) = (&mut self.tallies[query as usize], DVec3::from(asker.state.position_cm));
            let fresh = query.answer(asker_cm, target, players);
            tally.work.add(1, usize::from(reply.verdict == Verdict::RUN));
            if reply.verdict == Verdict::RUN {
                let end = world.now.tick + (QUERY_S * world.tick_rate_hz).round().max(1.0) as u64;
                self.running.push_back((end, reply.ticket, fresh));
            } else if let Some(fresh) = fresh {
                // An answer that names an actor leads to where that actor is now.
                let reused_cm = find(players, reply.item.actor).map_or(reply.item.position_cm, |it| it.position_cm);
                let (reused_cm, fresh_cm) = (DVec3::from(reused_cm), DVec3::from(fresh.position_cm));
                tally.errors_cm.add(reused_cm.distance(fresh_cm));
                tally.detours_cm.add((asker_cm.distance(reused_cm) - asker_cm.distance(fresh_cm)).max(0.0));
            }
        }
    }

    pub(super) fn figures(&self) -> Vec<QueryFigures> {
        let figures = |(query, tally): (Query, &Tally)| QueryFigures {
            name: query.name(),
            queries_run: tally.work,
            reuse_error_cm_median: tally.errors_cm.percentile(50.0),
            reuse_error_cm_p95: tally.errors_cm.percentile(95.0),
            detour_cm_median: tally.detours_cm.percentile(50.0),
            detour_cm_p95: tally.detours_cm.percentile(95.0),
        };
        Query::ALL.into_iter().zip(&self.tallies).map(figures).collect()
    }
}
