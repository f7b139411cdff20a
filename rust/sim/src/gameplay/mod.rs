//! Plays a scene as one wave on a dedicated server, and counts the queries, poses and invokers that the rules save.

mod figures;
mod queries;

use anyhow::Result;
use zopt_core::manager::{Animation, Manager, NetMode, Observer, Pose, Target, ZombieProfile};
use zopt_core::navigation::{MoveOutcome, Navigation, NavigationOrder, Site, SiteKind};
use zopt_core::{Handle, Location, Settings};

use crate::server::Views;
use crate::world::{Actor, World};
pub use figures::{GameplayFigures, QueryFigures, Work};
use queries::Queries;

const WAVE_ID: u64 = 1;
/// The level is a square of this many plots each way, about the origin. Each has a building and a spawner.
const PLOTS: u32 = 10;
const PLOT_CM: f64 = 20_000.0;

/// The buildings and spawners of the modelled level.
pub(crate) fn sites() -> impl Iterator<Item = Site> {
    let centre_cm = |plot: u32| (f64::from(plot) - f64::from(PLOTS - 1) / 2.0) * PLOT_CM;
    (0..2 * PLOTS * PLOTS).map(move |number| Site {
        site_id: number.into(),
        position_cm: [centre_cm(number / 2 % PLOTS), centre_cm(number / 2 / PLOTS), 0.0],
        kind: if number % 2 == 0 { SiteKind::BUILDING } else { SiteKind::SPAWNER },
        range_cm: 0.0,
        can_spawn: 1,
    })
}

fn zombies(world: &World) -> impl Iterator<Item = &Actor> {
    world.now.actors.iter().flatten().filter(|actor| actor.kind.is_zombie())
}

pub(crate) struct Gameplay {
    manager: Manager,
    navigation: Navigation,
    queries: Queries,
    /// The zombies whose mesh was last told to refresh.
    refreshing: rustc_hash::FxHashSet<Handle>,
    frames: u64,
    poses: Work,
    invokers: Work,
}

impl Gameplay {
    pub(crate) fn new(world: &World, settings: &Settings) -> Result<Self> {
        let mut navigation = Navigation::new(settings);
        navigation.begin_wave(WAVE_ID, 0, &[])?;
        sites().try_for_each(|site| navigation.set_site(&site))?;
        Ok(Self {
            manager: Manager::new(world.registry(), settings, NetMode::DEDICATED_SERVER)?,
            navigation,
            queries: Queries::new(settings),
            refreshing: Default::default(),
            frames: 0,
            poses: Work::default(),
            invokers: Work::default(),
        })
    }

    /// Takes in the world's last frame. Each connection stands for one player.
    pub(crate) fn step(&mut self, world: &World, views: &Views) -> Result<()> {
        let frame_s = 1.0 / world.tick_rate_hz;
        let pawns = || views.iter().filter_map(|(connection, viewers)| Some((*connection, *viewers.first()?)));
        let players: Vec<_> = pawns().map(|(actor, view)| Target { actor, position_cm: view.position_cm }).collect();
        let locations: Vec<Location> = players.iter().map(|player| player.position_cm.into()).collect();
        let observers =
            pawns().flat_map(|(_, view)| [Observer::anchor(view.position_cm), Observer::remote_camera(view)]);

        self.follow_zombies(world)?;
        self.manager.update(frame_s, &observers.collect::<Vec<_>>())?;
        self.manager.update_targets(frame_s, &players)?;
        self.queries.step(world, &self.manager, &players)?;
        self.animate(frame_s)?;
        self.navigation.update(&self.manager, frame_s, &locations)?;
        while self.navigation.take_orders(&mut [NavigationOrder::default(); 64]) > 0 {}

        let (zombies, active) = (zombies(world).count(), self.navigation.stats());
        let invokers = active.zombie_invokers + active.waypoint_invokers + active.site_invokers;
        self.frames += 1;
        self.poses.add(zombies, self.refreshing.len());
        self.invokers.add(zombies + sites().count(), invokers as usize);
        Ok(())
    }

    pub(crate) fn figures(&self) -> GameplayFigures {
        let queries = self.queries.figures();
        let total = |part: fn(&Work) -> f64| queries.iter().map(|query| part(&query.queries_run)).sum();
        GameplayFigures {
            queries_run: Work { without_rules: total(|it| it.without_rules), with_rules: total(|it| it.with_rules) },
            poses_ticked: self.poses.mean_of(self.frames),
            invokers_active: self.invokers.mean_of(self.frames),
            queries,
        }
    }

    fn follow_zombies(&mut self, world: &World) -> Result<()> {
        for (zombie, _) in world.changes.removed.iter().filter(|(_, kind)| kind.is_zombie()) {
            self.manager.remove_zombie(*zombie)?;
            self.refreshing.remove(zombie);
        }
        for zombie in world.now.each(&world.changes.added).filter(|actor| actor.kind.is_zombie()) {
            let handle = zombie.state.actor;
            self.manager.add_zombie(world.registry(), &zombie.state, &ZombieProfile::default())?;
            self.manager.set_wave_targeting(handle, true)?;
            self.navigation.add_zombie(&self.manager, handle, WAVE_ID)?;
            self.navigation.report_move(handle, MoveOutcome::STARTED)?;
        }
        Ok(self.manager.move_actors(&world.changes.moved)?)
    }

    fn animate(&mut self, frame_s: f64) -> Result<()> {
        self.manager.update_animation(frame_s)?;
        let mut changes = [Animation::default(); 64];
        while let count @ 1.. = self.manager.take_animations(&mut changes) {
            for change in &changes[..count] {
                match change.pose {
                    Pose::REFRESH => self.refreshing.insert(change.actor),
                    _ => self.refreshing.remove(&change.actor),
                };
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Siege, Source};

    fn siege(zombies: usize, frames: u32, settings: &str) -> GameplayFigures {
        let (mut siege, mut world) = (Siege::new(zombies, Siege::PLAYERS, frames, 1, 30.0), World::new(30.0));
        let mut gameplay = Gameplay::new(&world, &Settings::from_toml(settings).unwrap()).unwrap();
        for frame in siege.frames() {
            let mut rows = Vec::new();
            siege.read_frame(frame, &mut rows).unwrap();
            world.step(&rows).unwrap();
            let views: Vec<_> =
                world.now.connections.iter().map(|(&handle, it)| (handle, it.viewers.clone())).collect();
            gameplay.step(&world, &views).unwrap();
        }
        gameplay.figures()
    }

    #[test]
    fn in_the_siege_the_cache_saves_four_queries_in_five_and_the_other_rules_save_too() {
        let figures = siege(Siege::ZOMBIES, 330, "");
        assert!(figures.queries.iter().all(|query| query.queries_run.saved_percent() >= 80.0), "{figures:?}");
        assert!(figures.queries_run.without_rules > 40_000.0, "{figures:?}");
        assert_eq!((figures.queries[0].name, figures.queries[0].reuse_error_cm_median), ("victim", 0.0));
        assert!(figures.poses_ticked.saved_percent() > 20.0 && figures.poses_ticked.with_rules > 100.0, "{figures:?}");
        assert!(figures.invokers_active.saved_percent() > 5.0, "{figures:?}");
    }

    #[test]
    fn over_a_minute_of_the_siege_the_cache_saves_as_much_and_a_reused_nearest_player_is_still_the_nearest() {
        let figures = siege(Siege::ZOMBIES, 1_800, "");
        assert!(figures.queries.iter().all(|query| query.queries_run.saved_percent() >= 80.0), "{figures:?}");
        let victim = figures.queries.iter().find(|query| query.name == "victim").unwrap();
        assert_eq!(victim.reuse_error_cm_median, 0.0, "{figures:?}");
    }

    #[test]
    fn without_the_cache_every_question_runs_and_no_answer_is_off() {
        let figures = siege(200, 60, "cache.enabled = false");
        assert!(figures.queries_run.with_rules > 700.0 && figures.queries_run.saved_percent() == 0.0, "{figures:?}");
        assert!(figures.queries.iter().all(|query| query.reuse_error_cm_p95 == 0.0));
    }
}
