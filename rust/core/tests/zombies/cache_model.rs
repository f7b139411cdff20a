//! The cache against a linear scan over all holders, under spawns, deaths, teleports, a running target and changes of
//! settings.

use std::collections::BTreeMap;

use glam::DVec3;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;
use zopt_core::cache::{ActorReport, AnswerItem, QueryCache, Question, Reply, Sharing, Ticket, Verdict};
use zopt_core::manager::{ZombieProfile, ZombieTraits};
use zopt_core::{ActorState, Handle, Settings};

use crate::world::World;

const PLAYER: Handle = Handle(1 << 60);
const BUILDING: Handle = Handle(2 << 60);
const BUILDING_CM: DVec3 = DVec3::new(-700.5, 300.75, 0.0);
const TARGETS: [Handle; 3] = [Handle::NULL, PLAYER, BUILDING];
const TEMPLATES: [Sharing; 5] = [Sharing(0), Sharing(1), Sharing(3), Sharing(5), Sharing(9)];
const LIFETIME_S: f64 = 4.0;
const PLAYER_LIFETIME_S: f64 = 2.0;
const PATIENCE_S: f64 = 2.0;

#[derive(Clone)]
struct Asked {
    question: Question,
    ticket: Ticket,
    since_s: f64,
    /// Where the asker and the player were when the query began.
    origins_cm: [DVec3; 2],
}

/// The rules, with nothing but lists.
#[derive(Default)]
struct Plain {
    zombies: BTreeMap<Handle, (DVec3, ZombieTraits)>,
    answers: Vec<(Asked, AnswerItem)>,
    running: Vec<Asked>,
    waiting: Vec<(Asked, Ticket)>,
    narrow_range_cm: f64,
    player_cm: DVec3,
    now_s: f64,
}

impl Plain {
    fn position_of(&self, actor: Handle) -> [f64; 3] {
        (if actor == PLAYER { self.player_cm } else { BUILDING_CM }).into()
    }

    fn nearest<'a>(&self, question: &Question, holders: impl Iterator<Item = &'a Asked>) -> Option<Asked> {
        let (asker_cm, traits) = self.zombies[&question.asker];
        let asks = |rule| question.sharing.contains(rule);
        let range_cm = if asks(Sharing::WIDE) { 1_000.0 } else { self.narrow_range_cm };
        let distance_cm = |held: &Asked| self.zombies[&held.question.asker].0.distance(asker_cm);
        let suits = |held: &&Asked| {
            let (other, (holder_cm, holder_traits)) = (&held.question, self.zombies[&held.question.asker]);
            let same = |ours: Handle, theirs: Handle| ours == theirs && ours != Handle::NULL;
            let [ours, theirs] =
                [asker_cm, holder_cm].map(|from_cm| DVec3::from(question.target_position_cm) - from_cm);
            let follows = ours.length() > theirs.length() && ours.angle_between(theirs).to_degrees() <= 30.0;
            (other.template_id == question.template_id && other.asker != question.asker && holder_traits == traits)
                && distance_cm(held) < range_cm
                && held.origins_cm[0].distance(asker_cm) < range_cm
                && (other.main_target != PLAYER && other.alternate_target != PLAYER
                    || held.origins_cm[1].distance(self.player_cm) < range_cm)
                && (!asks(Sharing::SAME_MAIN_TARGET) || same(question.main_target, other.main_target))
                && (!asks(Sharing::SAME_ALTERNATE_TARGET) || same(question.alternate_target, other.alternate_target))
                && (!asks(Sharing::SIMILAR_APPROACH) || same(question.main_target, other.main_target) && follows)
        };
        let order = |a: &&Asked, b: &&Asked| distance_cm(a).total_cmp(&distance_cm(b)).then(a.ticket.cmp(&b.ticket));
        holders.filter(suits).min_by(order).filter(|_| self.zombies.len() >= 100).cloned()
    }

    fn decide(&mut self, asked: Asked) -> Reply {
        let reply = Reply { asker: asked.question.asker, ticket: asked.ticket, ..Reply::default() };
        if let Some(held) = self.nearest(&asked.question, self.answers.iter().map(|(held, _)| held)) {
            let item = self.answers.iter().find(|(other, _)| other.ticket == held.ticket).unwrap().1;
            return Reply { holder: held.question.asker, item, verdict: Verdict::REUSE, ..reply };
        }
        let is_recent = |asked: &Asked| self.now_s - asked.since_s < PATIENCE_S;
        if let Some(awaited) = self.nearest(&asked.question, self.running.iter().filter(|other| is_recent(other)))
            && is_recent(&asked)
        {
            self.waiting.push((asked, awaited.ticket));
            return Reply { holder: awaited.question.asker, verdict: Verdict::WAIT, ..reply };
        }
        let origins_cm = [self.zombies[&asked.question.asker].0, self.player_cm];
        self.running.push(Asked { since_s: self.now_s, origins_cm, ..asked });
        reply
    }

    fn review(&mut self) -> Vec<Reply> {
        let mut replies = Vec::new();
        for (asked, awaited) in std::mem::take(&mut self.waiting) {
            let is_patient = self.now_s - asked.since_s < PATIENCE_S && self.zombies.len() >= 100;
            if is_patient && self.running.iter().any(|running| running.ticket == awaited) {
                self.waiting.push((asked, awaited));
            } else {
                replies.extend(Some(self.decide(asked)).filter(|reply| reply.verdict != Verdict::WAIT));
            }
        }
        replies
    }

    fn kill(&mut self, zombie: Handle) {
        self.zombies.remove(&zombie);
        self.answers.retain(|(held, _)| held.question.asker != zombie);
        self.running.retain(|asked| asked.question.asker != zombie);
        self.waiting.retain(|(asked, _)| asked.question.asker != zombie);
    }
}

struct Run {
    random: Pcg64,
    world: World,
    cache: QueryCache,
    plain: Plain,
    verdicts: [u32; 3],
}

impl Run {
    fn somewhere(&mut self) -> DVec3 {
        [1_500, 1_500, 100].map(|reach_cm: i32| f64::from(self.random.random_range(-reach_cm..reach_cm))).into()
    }

    fn anyone(&mut self) -> Handle {
        *self.plain.zombies.keys().choose(&mut self.random).unwrap()
    }

    fn set_range(&mut self) {
        self.plain.narrow_range_cm = f64::from(self.random.random_range(100..700));
        let text =
            format!("[cache]\nlocation_lifetime_s = {LIFETIME_S}\nnarrow_range_cm = {}", self.plain.narrow_range_cm);
        self.cache.apply_settings(&Settings::from_toml(&text).unwrap());
    }

    fn stir(&mut self) {
        for _ in 0..self.random.random_range(0..4).min(self.plain.zombies.len()) {
            let zombie = self.anyone();
            self.world.kill(zombie);
            self.plain.kill(zombie);
        }
        let size = if self.random.random_ratio(1, 10) { 99 } else { 100 };
        while self.plain.zombies.len() < size {
            let (position_cm, traits) =
                (self.somewhere(), ZombieTraits(self.random.random_range(0_u32..12).saturating_sub(8)));
            let zombie = self.world.spawn_as(position_cm.into(), ZombieProfile::with(traits));
            self.plain.zombies.insert(zombie, (position_cm, traits));
        }
        for zombie in Vec::from_iter(self.plain.zombies.keys().copied()) {
            let (anywhere_cm, position_cm) = (self.somewhere(), &mut self.plain.zombies.get_mut(&zombie).unwrap().0);
            let teleports = self.random.random_ratio(1, 30);
            *position_cm = if teleports { anywhere_cm } else { *position_cm + (anywhere_cm / 50.0).round() };
            self.world.manager.move_actors(&[ActorState::at(zombie, (*position_cm).into())]).unwrap();
        }
        self.plain.player_cm = self.plain.player_cm * 0.875 + self.somewhere() / 8.0 + 0.25;
        let report = |actor| ActorReport {
            actor,
            position_cm: self.plain.position_of(actor),
            can_move: (actor == PLAYER).into(),
        };
        self.cache.report_actors(&[PLAYER, BUILDING].map(report)).unwrap();
    }

    fn check_replies(&mut self) {
        let mut replies = [Reply::default(); 256];
        let count = self.cache.take_replies(&self.world.manager, &mut replies);
        assert_eq!(replies[..count], self.plain.review());
    }

    fn ask(&mut self) {
        let template = self.random.random_range(0..TEMPLATES.len());
        let main_target = TARGETS[self.random.random_range(0..3)];
        let question = Question {
            asker: self.anyone(),
            template_id: template as u64,
            run_mode: 0,
            sharing: TEMPLATES[template],
            main_target,
            alternate_target: TARGETS[self.random.random_range(0..3)],
            target_position_cm: self.plain.position_of(main_target),
        };
        let reply = self.cache.ask(&self.world.manager, &question, &[]).unwrap();
        let asked = Asked { question, ticket: reply.ticket, since_s: self.plain.now_s, origins_cm: [DVec3::NAN; 2] };
        assert_eq!(reply, self.plain.decide(asked));
        self.verdicts[reply.verdict.0 as usize] += 1;
    }

    fn end_a_query(&mut self) {
        let asked = self.plain.running.remove(self.random.random_range(0..self.plain.running.len()));
        let actor = TARGETS[self.random.random_range(0..3)];
        let position_cm = if actor == Handle::NULL { self.somewhere().into() } else { self.plain.position_of(actor) };
        let item = AnswerItem { actor, position_cm };
        match self.random.random_range(0..6) {
            0 => self.cache.cancel(&self.world.manager, asked.ticket).unwrap(),
            1 => self.cache.finish(&self.world.manager, asked.ticket, &[]).unwrap(),
            _ => {
                self.cache.finish(&self.world.manager, asked.ticket, &[item]).unwrap();
                let subject = |asked: &Asked| (asked.question.asker, asked.question.template_id);
                self.plain.answers.retain(|(held, _)| subject(held) != subject(&asked));
                self.plain.answers.push((Asked { since_s: self.plain.now_s, ..asked }, item));
            }
        }
        self.check_replies();
    }

    fn step(&mut self) {
        self.stir();
        if self.random.random_ratio(1, 20) {
            self.set_range();
        }
        if self.random.random_ratio(1, 20) {
            let forgotten = TARGETS[self.random.random_range(1..3)];
            self.cache.forget_actor(forgotten);
            self.plain.answers.retain(|(_, item)| item.actor != forgotten);
        }
        self.cache.update(&self.world.manager, 0.25).unwrap();
        self.plain.now_s += 0.25;
        let now_s = self.plain.now_s;
        let lifetime_s = |item: &AnswerItem| match item.actor {
            PLAYER => PLAYER_LIFETIME_S,
            BUILDING => f64::INFINITY,
            _ => LIFETIME_S,
        };
        self.plain.answers.retain(|(held, item)| now_s - held.since_s < lifetime_s(item));
        self.check_replies();
        (0..25).for_each(|_| self.ask());
        (0..self.plain.running.len() / 3).for_each(|_| self.end_a_query());
    }
}

#[test]
fn hits_misses_and_waits_always_equal_those_of_a_linear_scan() {
    for seed in 0..6 {
        println!("seed {seed}");
        let (world, cache) = (World::server(""), QueryCache::new(&Settings::default()));
        let mut run =
            Run { random: Pcg64::seed_from_u64(seed), world, cache, plain: Plain::default(), verdicts: [0; 3] };
        run.set_range();
        (0..260).for_each(|_| run.step());
        assert!(run.verdicts.iter().all(|&count| count > 50), "too few of one verdict: {:?}", run.verdicts);
    }
}
