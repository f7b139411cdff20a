//! The query cache's rules, one at a time.

use zopt_core::cache::{
    ActorReport, AnswerItem, CacheStats, QueryCache, QueryParameter, Question, Reply, Selection, Sharing, Ticket,
    Verdict,
};
use zopt_core::manager::{Target, ZombieProfile, ZombieTraits};
use zopt_core::{ActorFlags, ActorState, Error, Handle, Settings};

use crate::world::World;

const SPOT: AnswerItem = AnswerItem { actor: Handle::NULL, position_cm: [5_000.0, 0.0, 0.0] };
const ACTORS: [Handle; 2] = [Handle(1 << 60), Handle(2 << 60)];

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

    fn report(&mut self, actor: Handle, x_cm: f64, can_move: bool) {
        let report = ActorReport { actor, position_cm: [x_cm, 0.0, 0.0], can_move: can_move.into() };
        self.cache.report_actors(&[report]).unwrap();
    }

    fn list_as_wave_target(&mut self, actor: Handle, x_cm: f64) {
        self.world.manager.update_targets(0.0, &[Target { actor, position_cm: [x_cm, 0.0, 0.0] }]).unwrap();
        self.pass(0.0);
    }

    fn select(&mut self, selection: Selection, scores: &[f32], seed: u64) -> Vec<u32> {
        let mut indices = vec![0; scores.len()];
        let count = self.cache.select_items(selection, scores, seed, &mut indices).unwrap();
        indices[..count].to_vec()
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
fn both_the_holder_and_the_place_where_it_asked_must_be_in_range() {
    let (mut wave, holder, _) = Wave::holding(&[SPOT]);
    let askers = [99.0, 101.0, 299.0, 300.0].map(|x_cm| wave.question_at(x_cm));
    wave.world.put(holder.asker, 400.0, ActorFlags::NONE);
    assert_eq!(askers.map(|asker| wave.hits(asker)), [false, true, true, false]);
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
    let ([one, two], null) = (ACTORS, Handle::NULL);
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
    let holder = approach(200.0, 0.0, ACTORS[0]);
    let askers = [(250.0, 30.0, 0), (250.0, 30.1, 0), (200.0, 0.0, 0), (150.0, 0.0, 0), (250.0, 0.0, 1)]
        .map(|(distance_cm, degrees, player)| approach(distance_cm, degrees, ACTORS[player]));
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
fn a_location_lasts_30_seconds_and_a_building_until_it_is_forgotten() {
    let (mut wave, _, asker) = Wave::holding(&[SPOT]);
    wave.pass(29.9);
    assert!(wave.hits(asker));
    wave.pass(0.2);
    assert!(!wave.hits(asker));

    let (mut wave, _, asker) = Wave::holding(&ACTORS.map(|actor| AnswerItem { actor, ..SPOT }));
    wave.report(ACTORS[0], SPOT.position_cm[0], false);
    (0..600).for_each(|_| wave.pass(1.0));
    wave.cache.forget_actor(ACTORS[1]);
    assert_eq!([(); 2].map(|()| wave.ask(asker).item.actor), [ACTORS[0]; 2]);
    wave.cache.forget_actor(ACTORS[0]);
    assert!(!wave.hits(asker));
}

#[test]
fn an_answer_that_names_something_that_moves_lasts_2_seconds_however_the_cache_learns_that_it_does() {
    let signs: [fn(&mut Wave); 5] = [
        |wave| wave.report(ACTORS[0], SPOT.position_cm[0], true),
        |wave| wave.report(ACTORS[0], 5_010.0, false),
        |wave| wave.list_as_wave_target(ACTORS[0], SPOT.position_cm[0]),
        |wave| {
            let far = wave.question_at(90_000.0);
            wave.hits(Question { main_target: ACTORS[0], target_position_cm: [5_010.0, 0.0, 0.0], ..far });
        },
        |wave| {
            let far = wave.question_at(90_000.0);
            wave.hold(far, &[AnswerItem { actor: ACTORS[0], position_cm: [5_010.0, 0.0, 0.0] }]);
        },
    ];
    for (number, sign) in signs.into_iter().enumerate() {
        for comes_late in [false, true] {
            let (mut wave, _, asker) = Wave::holding(&[SPOT, AnswerItem { actor: ACTORS[0], ..SPOT }]);
            if !comes_late {
                sign(&mut wave);
            }
            wave.pass(1.9);
            assert!(wave.hits(asker), "sign {number}");
            wave.pass(0.2);
            if comes_late {
                sign(&mut wave);
            }
            assert!(!wave.hits(asker), "sign {number}");
        }
    }
}

#[test]
fn an_answer_that_names_a_zombie_lasts_2_seconds_unless_that_limit_is_lifted() {
    for (lifetime_s, hits) in [(2, false), (0, true)] {
        let mut wave = Wave::with(&format!("[cache]\nmin_zombies = 0\nmoving_actor_lifetime_s = {lifetime_s}"));
        let [holder, asker, named] = [0.0, 10.0, 5_000.0].map(|x_cm| wave.question_at(x_cm));
        wave.hold(holder, &[AnswerItem { actor: named.asker, ..SPOT }]);
        wave.pass(2.1);
        assert_eq!(wave.hits(asker), hits);
    }
}

#[test]
fn an_answer_is_not_reused_once_questions_show_that_its_target_has_moved_by_the_range() {
    for sharing in [Sharing::NARROW, Sharing::SAME_MAIN_TARGET, Sharing::SIMILAR_APPROACH] {
        for (from_cm, to_cm, hits) in [(0.0, -299.0, true), (0.0, -300.0, false), (300.0, 0.0, false)] {
            let mut wave = Wave::new();
            let [holder, asker] = [(3_000.0, from_cm), (3_010.0, to_cm)].map(|(x_cm, target_cm)| Question {
                sharing,
                main_target: ACTORS[0],
                target_position_cm: [target_cm, 0.0, 0.0],
                ..wave.question_at(x_cm)
            });
            wave.hold(holder, &[SPOT]);
            assert_eq!(wave.hits(asker), hits, "{sharing:?} from {from_cm} to {to_cm}");
        }
    }
}

#[test]
fn a_target_that_questions_give_no_position_for_is_followed_by_reports_or_through_the_manager() {
    let ways: [fn(&mut Wave, Handle, f64); 3] = [
        |wave, target, x_cm| wave.report(target, x_cm, false),
        Wave::list_as_wave_target,
        |wave, zombie, x_cm| wave.world.put(zombie, x_cm, ActorFlags::NONE),
    ];
    for (number, put) in ways.into_iter().enumerate() {
        for (is_main, unset_cm) in [(true, 0.0), (true, f64::NAN), (false, 0.0)] {
            let mut wave = Wave::new();
            let target = if number == 2 { wave.world.spawn(0.0) } else { ACTORS[0] };
            let [main_target, alternate_target] = if is_main { [target, Handle::NULL] } else { [Handle::NULL, target] };
            let targeted = Question { main_target, alternate_target, ..wave.question_at(0.0) };
            put(&mut wave, target, 900.0);
            wave.hold(Question { target_position_cm: [unset_cm; 3], ..targeted }, &[SPOT]);
            let untargeted = wave.question_at(10.0);
            let askers = [untargeted, Question { asker: untargeted.asker, ..targeted }];
            // Long enough for the cache to let go of the actors that it has no use for.
            wave.cache.apply_settings(
                &Settings::from_toml("cache = { min_zombies = 0, location_lifetime_s = 999 }").unwrap(),
            );
            (0..5).for_each(|_| wave.pass(60.0));
            for (x_cm, hits) in [(1_199.0, true), (1_200.0, false)] {
                put(&mut wave, target, x_cm);
                assert_eq!(askers.map(|asker| wave.hits(asker)), [hits; 2], "way {number}, {x_cm} cm");
            }
        }
    }
}

#[test]
fn nobody_waits_for_or_takes_the_answer_of_a_query_whose_target_fled_while_it_ran() {
    let mut wave = Wave::new();
    let [first, second, third] =
        [0.0, 10.0, 20.0].map(|x_cm| Question { main_target: ACTORS[0], ..wave.question_at(x_cm) });
    wave.report(ACTORS[0], 900.0, true);
    let [running, waiting] = [first, second].map(|question| wave.ask(question));
    wave.report(ACTORS[0], 2_000.0, true);
    let late = wave.ask(third);
    assert_eq!([waiting.verdict, late.verdict], [Verdict::WAIT, Verdict::RUN]);
    wave.finish(running.ticket, &[SPOT]);
    assert_eq!(wave.replies(), []);
    wave.finish(late.ticket, &[SPOT]);
    assert_eq!(wave.replies(), [(waiting.ticket, Verdict::REUSE)]);
}

#[test]
fn each_selection_keeps_the_items_near_the_best_score() {
    let mut wave = Wave::new();
    let scores = [0.74, 0.96, 0.0, 1.0, 0.75, 0.94];
    assert_eq!(wave.select(Selection::BEST, &scores, 0), [3]);
    assert_eq!(wave.select(Selection::ALL_MATCHING, &scores, 0), [3, 1, 5, 4]);
    for (selection, kept) in
        [(Selection::RANDOM_BEST_5_PERCENT, &[1, 3][..]), (Selection::RANDOM_BEST_25_PERCENT, &[1, 3, 4, 5])]
    {
        let mut indices = wave.select(selection, &scores, 0);
        indices.sort();
        assert_eq!(indices, kept);
    }
    assert_eq!(wave.select(Selection::ALL_MATCHING, &[0.0; 3], 0), [0, 1, 2], "a query that only filters");
    assert_eq!(wave.select(Selection::ALL_MATCHING, &[-9.0, -1.0, -2.0], 0), [1, 2]);
    assert_eq!(wave.select(Selection::ALL_MATCHING, &[], 0), [0; 0]);
    assert_eq!(Wave::with("cache.all_matching_score_share = 0").select(Selection::ALL_MATCHING, &scores, 0).len(), 6);
}

#[test]
fn a_random_selection_gives_the_asker_any_good_item_even_past_the_64_that_are_kept() {
    let (mut wave, mut firsts) = (Wave::new(), [0; 100]);
    for seed in 0..5_000 {
        let indices = wave.select(Selection::RANDOM_BEST_25_PERCENT, &[1.0; 100], seed);
        assert_eq!(indices.len(), 64);
        firsts[indices[0] as usize] += 1;
    }
    assert!(firsts.iter().all(|count| (20..=85).contains(count)), "{firsts:?}");
}

#[test]
fn only_the_dead_lose_their_answers_however_many_die_at_once() {
    for deaths in [1, 4_096, 4_097] {
        let mut wave = Wave::new();
        let holders = Vec::from_iter((0..deaths + 3).map(|number| wave.question_at(f64::from(number) * 400.0)));
        holders.iter().for_each(|&holder| wave.hold(holder, &[SPOT]));
        holders[3..].iter().for_each(|holder| wave.world.kill(holder.asker));
        wave.pass(0.0);
        assert_eq!(wave.cache.stats().answers, 3, "{deaths} deaths");
    }
}

#[test]
fn an_actor_answer_can_be_given_a_lifetime_of_its_own() {
    for (item, outlasts_it) in [(AnswerItem { actor: ACTORS[0], ..SPOT }, false), (SPOT, true)] {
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
        (cache.select_items(Selection(4), &[], 0, &mut []).map(drop), "selection"),
        (cache.select_items(Selection::BEST, &[f32::NAN], 0, &mut []).map(drop), "score"),
        (cache.cancel(manager, Ticket(0)), "ticket"),
        (cache.clear_area(manager, [0.0; 3], f64::NAN), "radius_cm"),
        (cache.update(manager, f64::INFINITY), "elapsed_s"),
    ] {
        assert!(result.unwrap_err().to_string().starts_with(&format!("{field} is ")), "{field}");
    }
    let lost = ActorReport { actor: ACTORS[0], position_cm: [f64::NAN; 3], can_move: 0 };
    for (report, field) in [(ActorReport::default(), "actor is "), (lost, "position_cm is ")] {
        assert!(cache.report_actors(&[report]).unwrap_err().to_string().contains(field), "{field}");
    }
    assert_eq!(cache.ask(manager, &Question::default(), &[]), Err(Error::StaleHandle(Handle::NULL)));
    assert!((0..QueryCache::MAX_QUESTIONS_PER_ZOMBIE).all(|_| cache.ask(manager, &question, &[]).is_ok()));
    assert!(matches!(cache.ask(manager, &question, &[]), Err(Error::LimitReached { .. })));
}
