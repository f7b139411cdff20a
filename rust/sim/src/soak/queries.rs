//! Has the zombies ask the cache, and checks each reply against a scan of every answer.

use std::collections::{BTreeMap, VecDeque};

use anyhow::{Result, ensure};
use glam::DVec3;
use zopt_core::cache::{ActorReport, AnswerItem, QueryCache, Question, Reply, Sharing, Ticket, Verdict};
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

/// Every question's target. It stands still, and now and then leaps farther than the range.
const TARGET: Handle = Handle(u64::MAX);
const LEAP_FRAMES: u64 = 900;

fn target_cm(tick: u64) -> [f64; 3] {
    [(tick / LEAP_FRAMES % 5) as f64 * 1.5 * RANGE_CM, 0.0, 0.0]
}

/// Where the asker and the target were when a query began.
#[derive(Clone, Copy)]
struct Origin {
    asker_cm: DVec3,
    target_cm: [f64; 3],
}

struct Answer {
    stored_tick: u64,
    origin: Origin,
    item: AnswerItem,
}

pub(super) fn settings() -> String {
    let lifetime_s = LIFETIME_FRAMES as f64 / TICK_RATE_HZ;
    format!("cache = {{ only_in_hordes = false, wide_range_cm = {RANGE_CM}, location_lifetime_s = {lifetime_s} }}\n")
}

pub(super) struct Queries {
    cache: QueryCache,
    /// With the ticks in which they finish, earliest first.
    running: VecDeque<(u64, Handle, Ticket, Origin)>,
    /// By holder.
    answers: BTreeMap<Handle, Answer>,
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
        self.cache.report_actors(&[ActorReport { actor: TARGET, position_cm: target_cm(scene.tick), can_move: 1 }])?;
        self.cache.update(manager, FRAME_S)?;
        self.take_replies(manager, scene, tally)?;
        while let Some((_, asker, ticket, origin)) = self.running.pop_front_if(|(end, ..)| *end <= scene.tick) {
            let item = AnswerItem { actor: Handle::NULL, position_cm: [scene.tick as f64, asker.index() as f64, 0.0] };
            self.cache.finish(manager, ticket, &[item])?;
            let answer = Answer { stored_tick: scene.tick, origin, item };
            self.answers.extend(scene.actors.contains_key(&asker).then_some((asker, answer)));
            self.take_replies(manager, scene, tally)?;
        }
        let has_turn = |handle: &Handle| (scene.tick + handle.index() as u64).is_multiple_of(ASKING_FRAMES);
        for (&asker, _) in scene.actors.iter().filter(|(handle, actor)| actor.is_zombie && has_turn(handle)) {
            let question = Question { asker, sharing: Sharing::WIDE, main_target: TARGET, ..Question::default() };
            let reply = self.cache.ask(manager, &question, &[])?;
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
        let is_fresh = |answer: &Answer, slack_frames: u64, slack_cm: f64| {
            scene.tick - answer.stored_tick < LIFETIME_FRAMES + slack_frames
                && answer.origin.asker_cm.distance(asker_cm) < RANGE_CM + slack_cm
                && answer.origin.target_cm == target_cm(scene.tick)
        };
        let mut chosen_cm = RANGE_CM;
        if reply.verdict == Verdict::REUSE {
            let is_its = |answer: &Answer| answer.item == reply.item && is_fresh(answer, 1, SLACK_CM);
            ensure!(
                self.answers.get(&holder).is_some_and(is_its) && distance_cm(&holder) < RANGE_CM + SLACK_CM,
                "{asker:?} was given the answer of {holder:?}, which has no such answer in range"
            );
            (chosen_cm, tally.reused_answers) = (distance_cm(&holder), tally.reused_answers + 1);
        }
        for (other, answer) in self.answers.iter().filter(|(other, _)| **other != asker) {
            let is_better = is_fresh(answer, 0, -SLACK_CM) && distance_cm(other) < chosen_cm - SLACK_CM;
            ensure!(!is_better, "the cache passed over the answer of {other:?} for {asker:?}");
        }
        if reply.verdict == Verdict::RUN {
            let origin = Origin { asker_cm, target_cm: target_cm(scene.tick) };
            self.running.push_back((scene.tick + QUERY_FRAMES, asker, reply.ticket, origin));
        }
        Ok(())
    }
}
