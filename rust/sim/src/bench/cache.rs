//! The query cache against a linear scan. Every zombie holds an answer to the same narrow query, and one that
//! misses renews its answer in the next frame. A scan for the nearest holder costs the same whether it hits or misses.

use anyhow::Result;
use glam::DVec3;
use zopt_core::cache::{AnswerItem, QueryCache, Question, Verdict};
use zopt_core::manager::Manager;
use zopt_core::{Handle, Settings};

use super::duel::{Crowd, Duellist, FRAME_S, Sides};

const LOOKUPS_PER_FRAME: usize = 100;
const RANGE_CM: f64 = 300.0;
/// An answer that names it never ages.
const BUILDING: AnswerItem = AnswerItem { actor: Handle(u64::MAX), position_cm: [0.0; 3] };

pub(super) fn lookups(crowd: &Crowd, settings: &Settings) -> Result<Sides> {
    sides(crowd, settings, false)
}

pub(super) fn lookups_and_upkeep(crowd: &Crowd, settings: &Settings) -> Result<Sides> {
    sides(crowd, settings, true)
}

fn sides(crowd: &Crowd, settings: &Settings, times_upkeep: bool) -> Result<Sides> {
    let manager = crowd.manager(settings)?;
    // While reuse is switched off, every zombie runs the query and keeps its answer.
    let mut cache = QueryCache::new(&Settings::from_toml("cache.min_zombies = 1_000_000")?);
    for state in &crowd.states {
        let reply = cache.ask(&manager, &Question { asker: state.actor, ..Question::default() }, &[])?;
        cache.finish(&manager, reply.ticket, &[BUILDING])?;
    }
    cache.apply_settings(settings);
    let library = Library { manager, cache, times_upkeep, turns: Turns::default() };
    let answers = crowd.states.iter().map(|state| (0, state.position_cm.into())).collect();
    Ok([Box::new(library), Box::new(Plain { answers, times_upkeep, turns: Turns::default() })])
}

/// Lets the zombies ask in turn.
#[derive(Default)]
struct Turns {
    next: usize,
    /// Whose answer each of the frame's askers reused, or null.
    holders: Vec<u64>,
    /// The askers that reused none.
    misses: Vec<usize>,
}

impl Turns {
    fn ask(&mut self, crowd: &Crowd, mut holder_for: impl FnMut(usize) -> Result<Handle>) -> Result<()> {
        self.holders.clear();
        for _ in 0..LOOKUPS_PER_FRAME {
            let holder = holder_for(self.next)?;
            self.holders.push(holder.0);
            self.misses.extend((holder == Handle::NULL).then_some(self.next));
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

impl Library {
    fn renew_answers(&mut self, crowd: &Crowd) -> Result<()> {
        for index in self.turns.misses.drain(..) {
            let question = Question { asker: crowd.states[index].actor, ..Question::default() };
            let reply = self.cache.ask(&self.manager, &question, &[])?;
            if reply.verdict == Verdict::RUN {
                self.cache.finish(&self.manager, reply.ticket, &[BUILDING])?;
            }
        }
        Ok(())
    }
}

impl Duellist for Library {
    fn prepare(&mut self, crowd: &Crowd) -> Result<()> {
        self.manager.move_actors(&crowd.states)?;
        if !self.times_upkeep {
            self.renew_answers(crowd)?;
        }
        Ok(())
    }

    fn run_frame(&mut self, crowd: &Crowd) -> Result<()> {
        if self.times_upkeep {
            self.renew_answers(crowd)?;
        }
        let Self { manager, cache, turns, .. } = self;
        cache.update(manager, FRAME_S)?;
        turns.ask(crowd, |asker| look_up(cache, manager, crowd.states[asker].actor))
    }

    fn results(&self, _: &Crowd) -> Result<Vec<u64>> {
        Ok(self.turns.holders.clone())
    }
}

/// Reads positions from the host's packed array.
struct Plain {
    /// The query that each zombie holds an answer to, and where it asked.
    answers: Vec<(u64, DVec3)>,
    times_upkeep: bool,
    turns: Turns,
}

fn scan(crowd: &Crowd, answers: &[(u64, DVec3)], index: usize) -> Handle {
    let (asker, asked) = (&crowd.states[index], answers[index].0);
    let squared_to = |position_cm: DVec3| position_cm.distance_squared(asker.position_cm.into());
    let mut nearest = (RANGE_CM * RANGE_CM, Handle::NULL);
    for (holder, &(query, asked_from_cm)) in crowd.states.iter().zip(answers) {
        let squared = squared_to(holder.position_cm.into());
        if squared < nearest.0
            && query == asked
            && holder.actor != asker.actor
            && squared_to(asked_from_cm) < RANGE_CM * RANGE_CM
        {
            nearest = (squared, holder.actor);
        }
    }
    nearest.1
}

impl Plain {
    fn renew_answers(&mut self, crowd: &Crowd) {
        for index in self.turns.misses.drain(..) {
            if scan(crowd, &self.answers, index) == Handle::NULL {
                self.answers[index].1 = crowd.states[index].position_cm.into();
            }
        }
    }
}

impl Duellist for Plain {
    fn prepare(&mut self, crowd: &Crowd) -> Result<()> {
        if !self.times_upkeep {
            self.renew_answers(crowd);
        }
        Ok(())
    }

    fn run_frame(&mut self, crowd: &Crowd) -> Result<()> {
        if self.times_upkeep {
            self.renew_answers(crowd);
        }
        self.turns.ask(crowd, |index| Ok(scan(crowd, &self.answers, index)))
    }

    fn results(&self, _: &Crowd) -> Result<Vec<u64>> {
        Ok(self.turns.holders.clone())
    }
}
