//! Has the zombies ask the cache, and checks each reply against a scan of every answer.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Result, ensure};
use zopt_core::cache::{AnswerItem, QueryCache, Question, Reply, Sharing, Ticket, Verdict};
use zopt_core::manager::Manager;
use zopt_core::{Handle, Settings};

use super::scene::Scene;
use super::{FRAME_S, SoakTally, TICK_RATE_HZ};

const RANGE_CM: f64 = 1_000.0;
const LIFETIME_FRAMES: u64 = 150;
const QUERY_FRAMES: u64 = 3;
const ASKING_FRAMES: u64 = 30;
/// Within a frame or a centimetre of a limit, either reply is right.
const SLACK_CM: f64 = 1.0;

pub(super) fn settings() -> String {
    let lifetime_s = LIFETIME_FRAMES as f64 / TICK_RATE_HZ;
    format!("cache = {{ only_in_hordes = false, wide_range_cm = {RANGE_CM}, location_lifetime_s = {lifetime_s} }}\n")
}

pub(super) struct Queries {
    cache: QueryCache,
    /// With the ticks in which they finish, earliest first.
    running: VecDeque<(u64, Handle, Ticket)>,
    /// By holder, with the ticks in which they were stored.
    answers: BTreeMap<Handle, (u64, AnswerItem)>,
}

impl Queries {
    pub(super) fn new(manager: &Manager, settings: &Settings, first_frame_s: f64) -> Result<Self> {
        let mut cache = QueryCache::new(settings);
        cache.update(manager, first_frame_s)?;
        Ok(Self { cache, running: VecDeque::new(), answers: BTreeMap::new() })
    }

    pub(super) fn forget(&mut self, zombie: Handle) {
        self.cache.forget_actor(zombie);
        self.answers.remove(&zombie);
    }

    pub(super) fn step(&mut self, manager: &Manager, scene: &Scene, tally: &mut SoakTally) -> Result<()> {
        self.cache.update(manager, FRAME_S)?;
        self.take_replies(manager, scene, tally)?;
        while let Some((_, asker, ticket)) = self.running.pop_front_if(|(end, ..)| *end <= scene.tick) {
            let item = AnswerItem { actor: Handle::NULL, position_cm: [scene.tick as f64, asker.index() as f64, 0.0] };
            self.cache.finish(manager, ticket, &[item])?;
            self.answers.extend(scene.actors.contains_key(&asker).then_some((asker, (scene.tick, item))));
            self.take_replies(manager, scene, tally)?;
        }
        let has_turn = |handle: &Handle| (scene.tick + handle.index() as u64).is_multiple_of(ASKING_FRAMES);
        for (&asker, _) in scene.actors.iter().filter(|(handle, actor)| actor.is_zombie && has_turn(handle)) {
            let reply =
                self.cache.ask(manager, &Question { asker, sharing: Sharing::WIDE, ..Question::default() }, &[])?;
            self.follow(&reply, scene, tally)?;
        }
        Ok(())
    }

    fn take_replies(&mut self, manager: &Manager, scene: &Scene, tally: &mut SoakTally) -> Result<()> {
        let mut reply = [Reply::default()];
        while self.cache.take_replies(manager, &mut reply) > 0 {
            self.follow(&reply[0], scene, tally)?;
        }
        Ok(())
    }

    fn follow(&mut self, reply: &Reply, scene: &Scene, tally: &mut SoakTally) -> Result<()> {
        let Reply { asker, holder, .. } = *reply;
        ensure!(scene.actors.contains_key(&asker), "the cache replied to {asker:?}, which is dead");
        let asker_cm = scene.actors[&asker].body.position_cm;
        let distance_cm = |other: &Handle| scene.actors[other].body.position_cm.distance(asker_cm);
        let mut chosen_cm = RANGE_CM;
        if reply.verdict == Verdict::REUSE {
            let is_its =
                |&(stored_at, item): &(u64, _)| item == reply.item && scene.tick - stored_at <= LIFETIME_FRAMES;
            ensure!(
                self.answers.get(&holder).is_some_and(is_its) && distance_cm(&holder) < RANGE_CM + SLACK_CM,
                "{asker:?} was given the answer of {holder:?}, which has no such answer in range"
            );
            (chosen_cm, tally.reused_answers) = (distance_cm(&holder), tally.reused_answers + 1);
        }
        for (other, (stored_at, _)) in self.answers.iter().filter(|(other, _)| **other != asker) {
            let is_better = scene.tick - stored_at < LIFETIME_FRAMES && distance_cm(other) < chosen_cm - SLACK_CM;
            ensure!(!is_better, "the cache passed over the answer of {other:?} for {asker:?}");
        }
        if reply.verdict == Verdict::RUN {
            self.running.push_back((scene.tick + QUERY_FRAMES, asker, reply.ticket));
        }
        Ok(())
    }
}
