//! Navigation invokers.

use zopt_core::manager::ZombieProfile;
use zopt_core::navigation::{
    MoveOutcome, Navigation, NavigationAction as Action, NavigationOrder, NavigationStats, Site, SiteKind,
};
use zopt_core::{ActorFlags, ActorState, Handle, Location, Settings};

use crate::world::World;

const WAVE: u64 = 7;

fn at(x_cm: f64) -> Location {
    [x_cm, 0.0, 0.0].into()
}

struct Level {
    world: World,
    navigation: Navigation,
    players: Vec<Location>,
}

impl Level {
    fn new() -> Self {
        Self { world: World::server(""), navigation: Navigation::new(&Settings::default()), players: vec![at(0.0)] }
    }

    fn spawn(&mut self, x_cm: f64, wave_id: u64) -> Handle {
        let zombie = self.world.spawn(x_cm);
        self.navigation.add_zombie(&self.world.manager, zombie, wave_id).unwrap();
        zombie
    }

    fn orders_after(&mut self, elapsed_s: f64) -> Vec<NavigationOrder> {
        self.navigation.update(&self.world.manager, elapsed_s, &self.players).unwrap();
        let (mut orders, mut batch) = (Vec::new(), [NavigationOrder::default(); 2]);
        while let count @ 1.. = self.navigation.take_orders(&mut batch) {
            orders.extend(&batch[..count]);
        }
        orders
    }

    fn actions_after(&mut self, elapsed_s: f64) -> Vec<Action> {
        self.orders_after(elapsed_s).iter().map(|order| order.action).collect()
    }

    fn report(&mut self, zombie: Handle, outcome: MoveOutcome) -> Vec<Action> {
        self.navigation.report_move(zombie, outcome).unwrap();
        self.actions_after(0.0)
    }

    /// Moves a zombie, and returns the waypoints that the next check removes.
    fn walk(&mut self, zombie: Handle, x_cm: f64) -> Vec<u32> {
        self.world.put(zombie, x_cm, ActorFlags::NONE);
        let orders = self.orders_after(1.0);
        orders.iter().filter(|order| order.action == Action::REMOVE_WAYPOINT).map(|order| order.waypoint).collect()
    }
}

#[test]
fn a_zombies_invoker_comes_on_at_its_first_move_request_on_the_ground_and_goes_with_it() {
    let mut level = Level::new();
    let (zombie, idle) = (level.spawn(0.0, 0), level.spawn(0.0, 0));
    assert_eq!(level.walk(zombie, 500.0), []);
    assert_eq!(level.report(zombie, MoveOutcome::IN_AIR), []);
    assert_eq!(level.actions_after(0.5), [Action::RETRY_MOVE]);
    level.navigation.report_move(zombie, MoveOutcome::STARTED).unwrap();
    let radii = NavigationOrder { generation_radius_cm: 3_000.0, removal_radius_cm: 5_000.0, ..Default::default() };
    assert_eq!(level.orders_after(0.0), [NavigationOrder { id: zombie.0, action: Action::ZOMBIE_ON, ..radii }]);
    assert_eq!(level.report(zombie, MoveOutcome::STARTED), []);
    [zombie, idle].into_iter().for_each(|zombie| level.world.kill(zombie));
    assert_eq!(level.orders_after(0.0), [NavigationOrder { id: zombie.0, action: Action::ZOMBIE_OFF, ..radii }]);
    assert_eq!(level.navigation.stats(), NavigationStats::default());
}

#[test]
fn a_failed_request_is_retried_until_it_starts_is_cancelled_or_is_hopeless() {
    for end in [MoveOutcome::STARTED, MoveOutcome::CANCELLED] {
        let mut level = Level::new();
        let zombie = level.spawn(0.0, 0);
        assert_eq!(level.report(zombie, MoveOutcome::FAILED), [Action::ZOMBIE_ON]);
        for _ in 0..3 {
            assert_eq!([0.25, 0.25, 1.0].map(|it| level.actions_after(it)), [vec![], vec![Action::RETRY_MOVE], vec![]]);
            assert_eq!(level.report(zombie, MoveOutcome::FAILED), []);
        }
        assert_eq!([level.report(zombie, end), level.actions_after(60.0)], [[], []]);
        assert_eq!(level.report(zombie, MoveOutcome::FAILED), []);
        assert_eq!(level.actions_after(30.0), [Action::RETRY_MOVE]);
        assert_eq!(level.report(zombie, MoveOutcome::FAILED), [Action::GIVE_UP_MOVE]);
        assert_eq!((level.actions_after(60.0), level.navigation.stats().moves_waiting), (vec![], 0));
    }
}

#[test]
fn a_move_that_falls_short_goes_on_at_once_until_it_gets_no_farther() {
    let mut level = Level::new();
    let zombie = level.spawn(0.0, 0);
    level.report(zombie, MoveOutcome::STARTED);
    for x_cm in [3_000.0, 6_000.0] {
        level.actions_after(40.0);
        level.walk(zombie, x_cm);
        assert_eq!(level.report(zombie, MoveOutcome::FELL_SHORT), [Action::RETRY_MOVE]);
        assert_eq!(level.report(zombie, MoveOutcome::STARTED), []);
    }
    // The last wait ends with its 30 s of patience.
    for wait_s in [0.5, 0.5, 1.0, 2.0, 4.0, 4.0, 4.0, 4.0, 4.0, 4.0, 2.0] {
        assert_eq!(level.report(zombie, MoveOutcome::FELL_SHORT), []);
        assert_eq!([wait_s - 0.25, 0.25].map(|it| level.actions_after(it)), [vec![], vec![Action::RETRY_MOVE]]);
        assert_eq!(level.report(zombie, MoveOutcome::STARTED), []);
    }
    assert_eq!(level.report(zombie, MoveOutcome::FELL_SHORT), [Action::GIVE_UP_MOVE]);

    // Another goal from the same spot starts with new patience.
    assert_eq!(level.report(zombie, MoveOutcome::FELL_SHORT), [Action::RETRY_MOVE]);
    level.report(zombie, MoveOutcome::CANCELLED);
    level.actions_after(40.0);
    assert_eq!(level.report(zombie, MoveOutcome::FELL_SHORT), [Action::RETRY_MOVE]);
}

#[test]
fn a_zombie_pooled_and_reused_within_a_frame_starts_afresh() {
    let mut level = Level::new();
    let zombie = level.spawn(0.0, 0);
    level.report(zombie, MoveOutcome::FAILED);
    let Level { world: World { manager, registry, .. }, navigation, .. } = &mut level;
    navigation.update(manager, 0.5, &[]).unwrap();
    manager.remove_zombie(zombie).unwrap();
    manager.add_zombie(registry, &ActorState::at(zombie, [0.0; 3]), &ZombieProfile::default()).unwrap();
    navigation.add_zombie(manager, zombie, 0).unwrap();
    assert_eq!(level.actions_after(5.0), [Action::ZOMBIE_OFF]);
    assert_eq!(level.report(zombie, MoveOutcome::STARTED), [Action::ZOMBIE_ON]);
}

#[test]
fn a_waypoint_goes_once_the_whole_wave_has_passed_it_and_all_go_with_the_wave() {
    let mut level = Level::new();
    let route = [10_000.0, 20_000.0, 30_000.0, 40_000.0].map(at);
    level.navigation.begin_wave(WAVE, 3, &route).unwrap();
    let placed: Vec<_> = level.orders_after(1.0).iter().map(|it| (it.action, it.id, it.position_cm.into())).collect();
    assert_eq!(placed, route.map(|location| (Action::PLACE_WAYPOINT, WAVE, location)));
    let [runner, walker] = [(); 2].map(|()| level.spawn(0.0, WAVE));
    level.spawn(0.0, 0);
    assert_eq!([level.walk(runner, 10_000.0), level.walk(walker, 10_000.0), level.walk(runner, 30_000.0)], [[]; 3]);
    let last = level.spawn(0.0, WAVE);
    assert_eq!([level.walk(last, 7_900.0), level.walk(last, 8_100.0)], [vec![], vec![0]]);
    level.world.kill(last);
    assert_eq!(level.walk(walker, 30_000.0), [1, 2]);
    level.navigation.end_wave(WAVE);
    assert_eq!(level.walk(walker, 30_000.0), [3]);
    assert_eq!(level.navigation.stats(), NavigationStats::default());
}

#[test]
fn a_route_that_ends_at_its_start_is_not_over_at_once() {
    let mut level = Level::new();
    level.navigation.begin_wave(WAVE, 0, &[10_000.0, 20_000.0, 0.0].map(at)).unwrap();
    assert_eq!(level.actions_after(5.0), [Action::PLACE_WAYPOINT; 3]);
    let zombie = level.spawn(0.0, WAVE);
    assert_eq!([level.walk(zombie, 0.0), level.walk(zombie, 10_000.0)], [vec![], vec![0]]);
}

#[test]
fn a_building_needs_a_wave_and_a_player_within_500_m() {
    let mut level = Level::new();
    level.navigation.set_site(&Site { position_cm: [50_000.0, 0.0, 0.0], ..Site::default() }).unwrap();
    assert_eq!(level.actions_after(1.0), []);
    level.navigation.begin_wave(WAVE, 0, &[]).unwrap();
    assert_eq!(level.actions_after(1.0), [Action::SITE_ON]);
    level.players = vec![at(-1.0)];
    assert_eq!(level.actions_after(1.0), [Action::SITE_OFF]);
    level.players.push(at(1.0));
    assert_eq!(level.actions_after(1.0), [Action::SITE_ON]);
    level.navigation.end_wave(WAVE);
    assert_eq!(level.actions_after(1.0), [Action::SITE_OFF]);
}

#[test]
fn a_spawner_needs_to_be_able_to_spawn_and_a_player_within_its_range() {
    let mut level = Level::new();
    let spawner = Site { site_id: 1, position_cm: [900.0, 0.0, 0.0], kind: SiteKind::SPAWNER, ..Site::default() };
    let (on, off) = (&[Action::SITE_ON][..], &[Action::SITE_OFF][..]);
    for (can_spawn, range_cm, actions) in [(0, 0.0, &[][..]), (1, 0.0, on), (1, 800.0, off), (1, 1_000.0, on)] {
        level.navigation.set_site(&Site { can_spawn, range_cm, ..spawner }).unwrap();
        assert_eq!(level.actions_after(1.0), actions);
    }
    level.navigation.remove_site(1);
    assert_eq!(level.actions_after(0.0), off);
}

#[test]
fn sites_made_together_are_checked_in_different_frames_of_a_second() {
    let mut level = Level::new();
    for can_spawn in [1, 0] {
        for site_id in 0..320 {
            level
                .navigation
                .set_site(&Site { site_id, kind: SiteKind::SPAWNER, can_spawn, ..Site::default() })
                .unwrap();
        }
        let counts: Vec<_> = (0..32).map(|_| level.orders_after(1.0 / 32.0).len()).collect();
        assert_eq!(counts.iter().sum::<usize>(), 320);
        assert!(counts.iter().all(|count| (7..=13).contains(count)), "{counts:?}");
    }
}

#[test]
fn bad_input_is_refused_and_orders_nothing() {
    let mut level = Level::new();
    let (zombie, stranger) = (level.spawn(0.0, 0), level.world.spawn(0.0));
    let Level { world, navigation, .. } = &mut level;
    navigation.begin_wave(WAVE, 0, &[]).unwrap();
    let refusals = [
        navigation.begin_wave(WAVE, 0, &[at(0.0)]),
        navigation.begin_wave(0, 0, &[at(0.0)]),
        navigation.begin_wave(1, 0, &[at(0.0), at(f64::NAN)]),
        navigation.add_zombie(&world.manager, stranger, 1),
        navigation.add_zombie(&world.manager, Handle::NULL, 0),
        navigation.report_move(stranger, MoveOutcome::STARTED),
        navigation.report_move(zombie, MoveOutcome(5)),
        navigation.set_site(&Site { kind: SiteKind(2), ..Site::default() }),
        navigation.set_site(&Site { range_cm: f32::NAN, ..Site::default() }),
    ];
    assert!(refusals.iter().all(Result::is_err), "{refusals:?}");
    assert_eq!(level.actions_after(5.0), []);
}

#[test]
fn a_blast_of_any_size_takes_the_dead_zombies_moves_and_invokers_and_no_others() {
    for count in [30, 9_000] {
        let mut level = Level::new();
        let zombies: Vec<_> = (0..count).map(|_| level.spawn(0.0, 0)).collect();
        zombies.iter().for_each(|&zombie| level.navigation.report_move(zombie, MoveOutcome::FAILED).unwrap());
        level.orders_after(0.0);
        // Every retry is ordered, and none is taken before the blast.
        level.navigation.update(&level.world.manager, 1.0, &level.players).unwrap();
        let (dead, living): (Vec<Handle>, Vec<Handle>) = zombies.iter().partition(|zombie| zombie.index() % 3 > 0);
        dead.iter().for_each(|&zombie| level.world.kill(zombie));
        let orders = level.orders_after(0.0);
        for (action, expected) in [(Action::ZOMBIE_OFF, &dead), (Action::RETRY_MOVE, &living)] {
            let mut ordered: Vec<_> = orders.iter().filter(|it| it.action == action).map(|it| Handle(it.id)).collect();
            ordered.sort_unstable();
            assert_eq!(&ordered, expected);
        }
        living.iter().for_each(|&zombie| level.navigation.report_move(zombie, MoveOutcome::STARTED).unwrap());
    }
}
