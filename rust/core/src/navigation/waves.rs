//! The invokers that build navmesh ahead of a wave.

use glam::DVec3;

use super::records::NavigationAction;
use super::{Navigation, Orders};
use crate::error::{require, within_limit};
use crate::manager::Manager;
use crate::records::check_position;
use crate::{Error, Location};

#[derive(Clone, Debug)]
pub(super) struct Wave {
    waypoints: Vec<Location>,
    /// The waypoints below it have lost their invokers.
    passed: usize,
    /// `None` if the game did not say how many would spawn.
    yet_to_spawn: Option<u32>,
    /// The fewest waypoints that any of its zombies has reached, during a check.
    rear: Option<usize>,
}

impl Wave {
    pub(super) fn invokers(&self) -> usize {
        self.waypoints.len() - self.passed
    }

    pub(super) fn note_spawn(&mut self) {
        self.yet_to_spawn = self.yet_to_spawn.map(|count| count.saturating_sub(1));
    }

    /// How many waypoints are behind a zombie that had `reached` so many. It may cut one corner, but no more, or a
    /// route that ends near its start would be over at once.
    fn progress(&self, mut reached: usize, position_cm: DVec3, reach_cm: f64) -> usize {
        let is_near = |waypoint: &Location| {
            (position_cm - DVec3::from(waypoint.position_cm)).truncate().length_squared() <= reach_cm * reach_cm
        };
        while let Some(skipped) = self.waypoints[reached..].iter().take(2).position(is_near) {
            reached += skipped + 1;
        }
        reached
    }

    fn pass(&mut self, wave_id: u64, passed: usize, orders: &mut Orders) {
        for waypoint in self.passed..passed {
            orders.push_waypoint(NavigationAction::REMOVE_WAYPOINT, wave_id, waypoint, self.waypoints[waypoint]);
        }
        self.passed = self.passed.max(passed);
    }
}

impl Navigation {
    /// The most waypoints of one wave.
    pub const MAX_WAYPOINTS: usize = 4_096;

    /// Begins a wave, and orders an invoker at each waypoint. None goes before `zombies` have joined the wave; with
    /// 0, those that have joined so far are taken to be all.
    pub fn begin_wave(&mut self, wave_id: u64, zombies: u32, waypoints: &[Location]) -> Result<(), Error> {
        let is_new = wave_id != 0 && !self.waves.contains_key(&wave_id);
        require(is_new, "wave_id", wave_id, "neither 0 nor a wave that is running")?;
        within_limit(waypoints.len(), Self::MAX_WAYPOINTS, "waypoints")?;
        waypoints.iter().try_for_each(|waypoint| check_position(waypoint.position_cm))?;
        for (waypoint, &location) in waypoints.iter().enumerate() {
            self.orders.push_waypoint(NavigationAction::PLACE_WAYPOINT, wave_id, waypoint, location);
        }
        let yet_to_spawn = (zombies > 0).then_some(zombies);
        self.waves.insert(wave_id, Wave { waypoints: waypoints.to_vec(), passed: 0, yet_to_spawn, rear: None });
        Ok(())
    }

    /// Ends a wave, and orders its waypoints' invokers removed. Its living zombies keep theirs. One that is not
    /// running is ignored.
    pub fn end_wave(&mut self, wave_id: u64) {
        let Some(mut wave) = self.waves.remove(&wave_id) else { return };
        wave.pass(wave_id, wave.waypoints.len(), &mut self.orders);
        self.walkers.iter_mut().filter(|walker| walker.wave_id == wave_id).for_each(|walker| walker.wave_id = 0);
    }

    pub(super) fn follow_waves(&mut self, manager: &Manager) {
        if self.now_s < self.wave_check_s || self.waves.values().all(|wave| wave.invokers() == 0) {
            return;
        }
        self.wave_check_s = self.now_s + f64::from(self.settings.check_interval_s);
        let reach_cm = f64::from(self.settings.waypoint_reach_cm);
        for walker in &mut self.walkers {
            if let Some(wave) = self.waves.get_mut(&walker.wave_id)
                && let Some(position_cm) = manager.position_cm(walker.life.zombie)
            {
                // A latecomer cannot hold back a waypoint that has gone.
                let reached = wave.progress(walker.waypoints_reached.max(wave.passed), position_cm.into(), reach_cm);
                walker.waypoints_reached = reached;
                wave.rear = Some(wave.rear.map_or(reached, |rear| rear.min(reached)));
            }
        }
        for (&wave_id, wave) in &mut self.waves {
            let passed = match (wave.yet_to_spawn, wave.rear.take()) {
                (Some(1..), _) | (None, None) => 0,
                (_, Some(rear)) => rear,
                (Some(0), None) => wave.waypoints.len(),
            };
            wave.pass(wave_id, passed, &mut self.orders);
        }
    }
}
