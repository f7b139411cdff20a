//! The query cache against a linear scan. Every zombie holds an answer to the same narrow query, which is the most
//! that an index can be asked to keep up with. A scan for the nearest holder costs the same whether it hits or misses.

use anyhow::Result;
use glam::DVec3;
use zopt_core::cache::{AnswerItem, QueryCache, Question, Verdict};
use zopt_core::manager::Manager;
use zopt_core::{Handle, Settings};

use super::duel::{Crowd, Duellist, FRAME_S, Sides};

const LOOKUPS_PER_FRAME: usize = 100;
const RANGE_CM: f64 = 300.0;

pub(super) fn lookups(crowd: &Crowd, settings: &Settings) -> Result<Sides> {
    sides(crowd, settings, false)
}

pub(super) fn lookups_and_upkeep(crowd: &Crowd, settings: &Settings) -> Result<Sides> {
    sides(crowd, settings, true)
}

fn sides(crowd: &Crowd, settings: &Settings, times_upkeep: bool) -> Result<Sides> {
    let manager = crowd.manager(settings)?;
    // Behind a closed gate, everyone runs the query and keeps the answer.
    let mut cache = QueryCache::new(&Settings::from_toml("cache.min_zombies = 1_000_000")?);
    for state in &crowd.states {
        let reply = cache.ask(&manager, &Question { asker: state.actor, ..Question::default() }, &[])?;
        cache.finish(&manager, reply.ticket, &[AnswerItem { actor: state.actor, position_cm: state.position_cm }])?;
    }
    cache.apply_settings(settings);
    let library = Library { manager, cache, times_upkeep, turns: Turns::default() };
    Ok([Box::new(library), Box::new(Plain { queries: vec![0; crowd.states.len()], turns: Turns::default() })])
}

/// Lets the zombies ask in turn.
#[derive(Default)]
struct Turns {
    next: usize,
    /// Whose answer each of the frame's askers reused, or null.
    holders: Vec<u64>,
}

impl Turns {
    fn ask(&mut self, crowd: &Crowd, mut holder_for: impl FnMut(usize) -> Result<Handle>) -> Result<()> {
        self.holders.clear();
        for _ in 0..LOOKUPS_PER_FRAME {
            self.holders.push(holder_for(self.next)?.0);
            self.next = (self.next + 1) % crowd.states.len();
        }
        Ok(())
    }
}

struct Library {
    manager: Manager,
    cache: QueryCache,
    times_upkeep: bool,
    turns: Turns,
}

/// Whose answer a zombie reuses, or null.
fn look_up(cache: &mut QueryCache, manager: &Manager, asker: Handle) -> Result<Handle> {
    let reply = cache.ask(manager, &Question { asker, ..Question::default() }, &[])?;
    if reply.verdict != Verdict::REUSE {
        cache.cancel(manager, reply.ticket)?;
    }
    Ok(reply.holder)
}

impl Duellist for Library {
    fn prepare(&mut self, crowd: &Crowd) -> Result<()> {
        self.manager.move_actors(&crowd.states)?;
        if !self.times_upkeep {
            // A frame's first question brings the index up to date.
            look_up(&mut self.cache, &self.manager, crowd.states[0].actor)?;
        }
        Ok(())
    }

    fn run_frame(&mut self, crowd: &Crowd) -> Result<()> {
        let Self { manager, cache, turns, .. } = self;
        cache.update(manager, FRAME_S)?;
        turns.ask(crowd, |asker| look_up(cache, manager, crowd.states[asker].actor))
    }

    fn results(&self, _: &Crowd) -> Result<Vec<u64>> {
        Ok(self.turns.holders.clone())
    }
}

/// Reads positions from the host's packed array, so it has no upkeep at all.
struct Plain {
    /// The query that each zombie holds an answer to.
    queries: Vec<u64>,
    turns: Turns,
}

impl Duellist for Plain {
    fn run_frame(&mut self, crowd: &Crowd) -> Result<()> {
        self.turns.ask(crowd, |index| {
            let (asker, asked) = (&crowd.states[index], self.queries[index]);
            let mut nearest = (RANGE_CM * RANGE_CM, Handle::NULL);
            for (holder, &query) in crowd.states.iter().zip(&self.queries) {
                let squared = DVec3::from(holder.position_cm).distance_squared(asker.position_cm.into());
                if query == asked && squared < nearest.0 && holder.actor != asker.actor {
                    nearest = (squared, holder.actor);
                }
            }
            Ok(nearest.1)
        })
    }

    fn results(&self, _: &Crowd) -> Result<Vec<u64>> {
        Ok(self.turns.holders.clone())
    }
}
