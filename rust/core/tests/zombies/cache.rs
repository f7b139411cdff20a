//! The query cache's rules, one at a time.

use zopt_core::cache::{AnswerItem, CacheStats, QueryCache, QueryParameter, Question, Reply, Sharing, Ticket, Verdict};
use zopt_core::manager::{ZombieProfile, ZombieTraits};
use zopt_core::{ActorFlags, ActorState, Error, Handle, Settings};

use crate::world::World;

const SPOT: AnswerItem = AnswerItem { actor: Handle::NULL, position_cm: [5_000.0, 0.0, 0.0] };
const PLAYERS: [Handle; 2] = [Handle(1 << 60), Handle(2 << 60)];

struct Wave {
    world: World,
    cache: QueryCache,
}

impl Wave {
    fn with(settings: &str) -> Self {
        Self { world: World::server(""), cache: QueryCache::new(&Settings::from_toml(settings).unwrap()) }
    }

    fn new() -> Self {
        Self::with("cache.only_in_hordes = false")
    }

    /// A new zombie's question.
    fn question_at(&mut self, x_cm: f64) -> Question {
        Question { asker: self.world.spawn(x_cm), ..Question::default() }
    }

    fn ask(&mut self, question: Question) -> Reply {
        self.cache.ask(&self.world.manager, &question, &[]).unwrap()
    }

    fn finish(&mut self, ticket: Ticket, items: &[AnswerItem]) {
        self.cache.finish(&self.world.manager, ticket, items).unwrap();
    }

    fn hold(&mut self, question: Question, items: &[AnswerItem]) {
        let reply = self.ask(question);
        assert_eq!(reply.verdict, Verdict::RUN);
        self.finish(reply.ticket, items);
    }

    /// Asks, and leaves no trace but the counters.
    fn hits(&mut self, question: Question) -> bool {
        let reply = self.ask(question);
        self.cache.cancel(&self.world.manager, reply.ticket).unwrap();
        reply.verdict == Verdict::REUSE
    }

    fn pass(&mut self, elapsed_s: f64) {
        self.cache.update(&self.world.manager, elapsed_s).unwrap();
    }

    fn replies(&mut self) -> Vec<(Ticket, Verdict)> {
        let mut one = [Reply::default()];
        let next = || (self.cache.take_replies(&self.world.manager, &mut one) == 1).then(|| one[0]);
        std::iter::from_fn(next).map(|reply| (reply.ticket, reply.verdict)).collect()
    }

    /// Three neighbours ask at once: the first runs and the others wait.
    fn crowd() -> (Self, [Reply; 3]) {
        let mut wave = Self::new();
        let replies = [0.0, 10.0, 20.0].map(|x_cm| wave.question_at(x_cm)).map(|question| wave.ask(question));
        assert_eq!(replies.map(|reply| reply.verdict), [Verdict::RUN, Verdict::WAIT, Verdict::WAIT]);
        (wave, replies)
    }

    /// A holder of `items`, and the question of its neighbour.
    fn holding(items: &[AnswerItem]) -> (Self, Question, Question) {
        let mut wave = Self::new();
        let [holder, asker] = [0.0, 10.0].map(|x_cm| wave.question_at(x_cm));
        wave.hold(holder, items);
        (wave, holder, asker)
    }
}

#[test]
fn a_holder_at_exactly_300_cm_is_a_narrow_miss_and_a_wide_hit() {
    for (sharing, x_cm, hits) in [
        (Sharing::NARROW, 299.9, true),
        (Sharing::NARROW, 300.0, false),
        (Sharing::WIDE, 300.0, true),
        (Sharing::WIDE, 1_000.0, false),
    ] {
        let mut wave = Wave::new();
        let [holder, asker] = [0.0, x_cm].map(|x_cm| Question { sharing, ..wave.question_at(x_cm) });
        wave.hold(holder, &[SPOT]);
        assert_eq!(wave.hits(asker), hits, "{x_cm} cm");
    }
}

#[test]
fn the_range_is_from_where_the_holder_is_now() {
    let (mut wave, holder, near) = Wave::holding(&[SPOT]);
    let far = wave.question_at(90_000.0);
    wave.world.put(holder.asker, 90_100.0, ActorFlags::NONE);
    assert_eq!([wave.hits(near), wave.hits(far)], [false, true]);
}

#[test]
fn only_another_zombie_of_the_same_kind_may_reuse() {
    let (mut wave, holder, _) = Wave::holding(&[SPOT]);
    assert!(!wave.hits(holder));
    for (traits, hits) in [(ZombieTraits::GIANT, false), (ZombieTraits::RANGED, false), (ZombieTraits::PINNED, true)] {
        let asker = wave.world.spawn_as([0.0; 3], ZombieProfile::with(traits));
        assert_eq!(wave.hits(Question { asker, ..holder }), hits, "{traits:?}");
    }
}

#[test]
fn the_same_query_has_the_same_template_run_mode_and_parameter_values() {
    let mut wave = Wave::new();
    let [holder, asker] = [0.0, 10.0].map(|x_cm| wave.question_at(x_cm));
    let Wave { world, cache } = &mut wave;
    let mut verdict = |question: Question, values: &[(u64, f64)]| {
        let parameters = Vec::from_iter(values.iter().map(|&(name_id, value)| QueryParameter { name_id, value }));
        let reply = cache.ask(&world.manager, &question, &parameters).unwrap();
        cache.finish(&world.manager, reply.ticket, &[SPOT]).unwrap();
        reply.verdict
    };
    let values = [(1, 0.0), (2, 7.0)];
    verdict(holder, &values);
    assert_eq!(verdict(asker, &[(2, 7.0), (1, -0.0)]), Verdict::REUSE);
    assert_eq!(verdict(asker, &[(1, 7.0), (2, 0.0)]), Verdict::RUN);
    assert_eq!(verdict(asker, &values[1..]), Verdict::RUN);
    assert_eq!(verdict(Question { template_id: 1, ..asker }, &values), Verdict::RUN);
    assert_eq!(verdict(Question { run_mode: 1, ..asker }, &values), Verdict::RUN);
}

#[test]
fn targets_must_match_when_asked_and_two_null_targets_are_not_the_same() {
    let ([one, two], null) = (PLAYERS, Handle::NULL);
    for (sharing, held, asked, hits) in [
        (Sharing::NARROW, [one, null], [two, null], true),
        (Sharing::SAME_MAIN_TARGET, [one, one], [one, two], true),
        (Sharing::SAME_MAIN_TARGET, [one, one], [two, one], false),
        (Sharing::SAME_MAIN_TARGET, [null, one], [null, one], false),
        (Sharing::SAME_ALTERNATE_TARGET, [one, one], [two, one], true),
        (Sharing::SAME_ALTERNATE_TARGET, [one, one], [one, two], false),
        (Sharing::SAME_ALTERNATE_TARGET, [one, null], [one, null], false),
    ] {
        let mut wave = Wave::new();
        let [holder, asker] = [held, asked].map(|[main_target, alternate_target]| Question {
            sharing,
            main_target,
            alternate_target,
            ..wave.question_at(0.0)
        });
        wave.hold(holder, &[SPOT]);
        assert_eq!(wave.hits(asker), hits, "{sharing:?} {held:?} {asked:?}");
    }
}

#[test]
fn a_similar_approach_is_from_behind_within_30_degrees() {
    let mut wave = Wave::new();
    let mut approach = |distance_cm: f64, degrees: f64, main_target| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let asker = wave.world.spawn_as([distance_cm * cos, distance_cm * sin, 0.0], ZombieProfile::default());
        Question { asker, main_target, sharing: Sharing::SIMILAR_APPROACH, ..Question::default() }
    };
    let holder = approach(200.0, 0.0, PLAYERS[0]);
    let askers = [(250.0, 30.0, 0), (250.0, 30.1, 0), (200.0, 0.0, 0), (150.0, 0.0, 0), (250.0, 0.0, 1)]
        .map(|(distance_cm, degrees, player)| approach(distance_cm, degrees, PLAYERS[player]));
    wave.hold(holder, &[SPOT]);
    assert_eq!(askers.map(|asker| wave.hits(asker)), [true, false, false, false, false]);
}

#[test]
fn the_nearest_holder_wins_and_an_answer_does_not_drift() {
    let mut wave = Wave::new();
    let [left, right, between, next, beyond] = [0.0, 400.0, 210.0, 650.0, 900.0].map(|x_cm| wave.question_at(x_cm));
    wave.hold(left, &[SPOT]);
    wave.hold(right, &[SPOT]);
    assert_eq!([wave.ask(between).holder, wave.ask(next).holder], [right.asker; 2]);
    assert!(!wave.hits(beyond));
}

#[test]
fn several_items_are_handed_out_in_turn_after_the_holders_own() {
    let items = [0.0, 1.0, 2.0].map(|x_cm| AnswerItem { position_cm: [x_cm, 0.0, 0.0], ..SPOT });
    let (mut wave, _, asker) = Wave::holding(&items);
    assert_eq!([(); 4].map(|()| wave.ask(asker).item), [items[1], items[2], items[0], items[1]]);
}

#[test]
fn a_location_lasts_30_seconds_and_an_actor_until_it_is_forgotten() {
    let (mut wave, _, asker) = Wave::holding(&[SPOT]);
    wave.pass(29.9);
    assert!(wave.hits(asker));
    wave.pass(0.2);
    assert!(!wave.hits(asker));

    let (mut wave, _, asker) = Wave::holding(&PLAYERS.map(|actor| AnswerItem { actor, ..SPOT }));
    wave.pass(600.0);
    wave.cache.forget_actor(PLAYERS[1]);
    assert_eq!([(); 2].map(|()| wave.ask(asker).item.actor), [PLAYERS[0]; 2]);
    wave.cache.forget_actor(PLAYERS[0]);
    assert!(!wave.hits(asker));
}

#[test]
fn an_actor_answer_can_be_given_a_lifetime_of_its_own() {
    for (item, outlasts_it) in [(AnswerItem { actor: PLAYERS[0], ..SPOT }, false), (SPOT, true)] {
        let (mut wave, _, asker) = Wave::holding(&[item]);
        wave.cache.apply_settings(&Settings::from_toml("[cache]\nmin_zombies = 0\nactor_lifetime_s = 2").unwrap());
        wave.pass(1.9);
        assert!(wave.hits(asker));
        wave.pass(0.2);
        assert_eq!(wave.hits(asker), outlasts_it);
    }
}

#[test]
fn an_answer_goes_with_its_holder_even_if_that_returns_from_a_pool() {
    let (mut wave, holder, asker) = Wave::holding(&[SPOT]);
    let World { manager, registry, .. } = &mut wave.world;
    manager.remove_zombie(holder.asker).unwrap();
    manager.add_zombie(registry, &ActorState::at(holder.asker, [0.0; 3]), &ZombieProfile::default()).unwrap();
    assert!(!wave.hits(asker));
    assert_eq!(wave.cache.stats(), CacheStats { templates: 1, ..CacheStats::default() });
}

#[test]
fn clearing_an_area_drops_the_answers_that_touch_it() {
    for (x_cm, hits) in [(0.0, false), (2_500.0, true), (5_100.0, false)] {
        let (mut wave, _, asker) = Wave::holding(&[SPOT]);
        wave.cache.clear_area(&wave.world.manager, [x_cm, 0.0, 0.0], 100.0).unwrap();
        assert_eq!(wave.hits(asker), hits, "{x_cm} cm");
    }
    let (mut wave, [first, second, _]) = Wave::crowd();
    wave.cache.clear_area(&wave.world.manager, [0.0; 3], 5.0).unwrap();
    wave.finish(first.ticket, &[SPOT]);
    assert_eq!(wave.replies(), [(second.ticket, Verdict::RUN)]);
}

#[test]
fn a_horde_of_99_never_reuses_and_one_of_100_does() {
    let mut wave = Wave::with("");
    wave.world.spawn_row(97, 0.0);
    let [holder, asker] = [0.0, 10.0].map(|x_cm| wave.question_at(x_cm));
    wave.hold(holder, &[SPOT]);
    assert!(!wave.hits(asker));
    wave.world.spawn(0.0);
    assert!(wave.hits(asker));
}

#[test]
fn switching_off_frees_the_waiters_and_keeps_nothing() {
    let (mut wave, [first, second, third]) = Wave::crowd();
    wave.cache.apply_settings(&Settings::from_toml("[cache]\nenabled = false\nonly_in_hordes = false").unwrap());
    wave.pass(0.0);
    assert_eq!(wave.replies(), [(second.ticket, Verdict::RUN), (third.ticket, Verdict::RUN)]);
    wave.finish(first.ticket, &[SPOT]);
    assert_eq!(wave.cache.stats().answers, 0);
}

#[test]
fn a_wave_that_asks_at_once_runs_one_query_and_is_counted() {
    let (mut wave, [first, second, third]) = Wave::crowd();
    wave.pass(0.25);
    assert_eq!(wave.replies(), []);
    wave.finish(first.ticket, &[SPOT]);
    assert_eq!(wave.replies(), [(second.ticket, Verdict::REUSE), (third.ticket, Verdict::REUSE)]);
    let far = wave.question_at(9_000.0);
    wave.hold(far, &[]);
    let stats = wave.cache.query_stats().next().unwrap();
    assert_eq!((stats.hits, stats.misses, stats.waits, stats.mean_query_s), (2, 2, 2, 0.125));
}

#[test]
fn one_waiter_takes_over_from_a_query_that_fails_is_aborted_or_loses_its_asker() {
    let endings: [fn(&mut Wave, Reply); 3] = [
        |wave, first| wave.finish(first.ticket, &[]),
        |wave, first| wave.cache.cancel(&wave.world.manager, first.ticket).unwrap(),
        |wave, first| {
            wave.world.kill(first.asker);
            wave.pass(0.0);
        },
    ];
    for ending in endings {
        let (mut wave, [first, second, third]) = Wave::crowd();
        ending(&mut wave, first);
        assert_eq!(wave.replies(), [(second.ticket, Verdict::RUN)]);
        wave.finish(first.ticket, &[SPOT]);
        assert_eq!(wave.replies(), [], "the late answer is ignored");
        wave.finish(second.ticket, &[SPOT]);
        assert_eq!(wave.replies(), [(third.ticket, Verdict::REUSE)]);
    }
}

#[test]
fn a_waiter_that_gave_up_or_died_gets_no_reply() {
    let (mut wave, [first, second, third]) = Wave::crowd();
    wave.finish(first.ticket, &[SPOT]);
    wave.cache.cancel(&wave.world.manager, second.ticket).unwrap();
    wave.world.kill(third.asker);
    assert_eq!(wave.replies(), []);
}

#[test]
fn nobody_waits_for_ever_on_a_query_that_never_ends() {
    let (mut wave, [_, second, third]) = Wave::crowd();
    wave.pass(2.0);
    assert_eq!(wave.replies(), [(second.ticket, Verdict::RUN), (third.ticket, Verdict::RUN)]);
}

#[test]
fn a_zombie_holds_one_answer_for_a_query_and_a_few_in_all() {
    let (mut wave, holder, asker) = Wave::holding(&[SPOT]);
    wave.hold(holder, &[AnswerItem::default()]);
    assert_eq!((wave.ask(asker).item, wave.cache.stats().answers), (AnswerItem::default(), 1));
    (1..=8).for_each(|template_id| wave.hold(Question { template_id, ..holder }, &[SPOT]));
    assert_eq!((wave.hits(asker), wave.cache.stats().answers), (false, 8));
}

#[test]
fn bad_input_is_refused_by_name() {
    let (mut wave, [first, second, _]) = Wave::crowd();
    let question = wave.question_at(9_000.0);
    let (cache, manager) = (&mut wave.cache, &wave.world.manager);
    let lost = Question { sharing: Sharing::SIMILAR_APPROACH, target_position_cm: [f64::NAN; 3], ..question };
    for (result, field) in [
        (cache.ask(manager, &Question { sharing: Sharing(16), ..question }, &[]).map(drop), "sharing"),
        (cache.ask(manager, &lost, &[]).map(drop), "position_cm"),
        (cache.finish(manager, first.ticket, &[AnswerItem { position_cm: [1e14; 3], ..SPOT }]), "position_cm"),
        (cache.finish(manager, second.ticket, &[SPOT]), "ticket"),
        (cache.cancel(manager, Ticket(0)), "ticket"),
        (cache.clear_area(manager, [0.0; 3], f64::NAN), "radius_cm"),
        (cache.update(manager, f64::INFINITY), "elapsed_s"),
    ] {
        assert!(result.unwrap_err().to_string().starts_with(&format!("{field} is ")), "{field}");
    }
    assert_eq!(cache.ask(manager, &Question::default(), &[]), Err(Error::StaleHandle(Handle::NULL)));
    assert!((0..QueryCache::MAX_QUESTIONS_PER_ZOMBIE).all(|_| cache.ask(manager, &question, &[]).is_ok()));
    assert!(matches!(cache.ask(manager, &question, &[]), Err(Error::LimitReached { .. })));
}
