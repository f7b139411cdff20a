//! The invokers that build navmesh ahead of a wave.

use std::collections::BTreeMap;

use glam::DVec3;

use super::orders::Orders;
use super::records::NavigationAction;
use crate::Location;
use crate::settings::NavigationSettings;

#[derive(Clone, Debug)]
struct Wave {
    waypoints: Vec<Location>,
    /// The waypoints below it have lost their invokers.
    passed: usize,
    /// `None` if the game did not say how many would spawn.
    yet_to_spawn: Option<u32>,
    /// The fewest waypoints that any of its zombies has reached, during a check.
    rear: Option<usize>,
}

impl Wave {
    fn invokers(&self) -> usize {
        self.waypoints.len() - self.passed
    }

    fn note_spawn(&mut self) {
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

#[derive(Clone, Debug, Default)]
pub(super) struct Waves {
    by_id: BTreeMap<u64, Wave>,
    next_check_s: f64,
}

impl Waves {
    pub(super) fn count(&self) -> usize {
        self.by_id.len()
    }

    pub(super) fn contains(&self, wave_id: u64) -> bool {
        self.by_id.contains_key(&wave_id)
    }

    pub(super) fn invoker_count(&self) -> usize {
        self.by_id.values().map(Wave::invokers).sum()
    }

    /// `zombies` is how many will spawn, or 0 if that is not known.
    pub(super) fn begin(&mut self, wave_id: u64, zombies: u32, waypoints: &[Location], orders: &mut Orders) {
        for (waypoint, &location) in waypoints.iter().enumerate() {
            orders.push_waypoint(NavigationAction::PLACE_WAYPOINT, wave_id, waypoint, location);
        }
        let yet_to_spawn = (zombies > 0).then_some(zombies);
        self.by_id.insert(wave_id, Wave { waypoints: waypoints.to_vec(), passed: 0, yet_to_spawn, rear: None });
    }

    /// Gives whether it was running.
    pub(super) fn end(&mut self, wave_id: u64, orders: &mut Orders) -> bool {
        let Some(mut wave) = self.by_id.remove(&wave_id) else { return false };
        wave.pass(wave_id, wave.waypoints.len(), orders);
        true
    }

    pub(super) fn note_spawn(&mut self, wave_id: u64) {
        self.by_id.entry(wave_id).and_modify(Wave::note_spawn);
    }

    /// Gives whether a check is due. If so, call `note_position` for each zombie, and then `end_check`.
    pub(super) fn begin_check(&mut self, now_s: f64, settings: &NavigationSettings) -> bool {
        let is_due = now_s >= self.next_check_s && self.by_id.values().any(|wave| wave.invokers() > 0);
        if is_due {
            self.next_check_s = now_s + f64::from(settings.check_interval_s);
        }
        is_due
    }

    /// Gives how many of its wave's waypoints a zombie has reached now, if it had `reached` so many before.
    pub(super) fn note_position(&mut self, wave_id: u64, reached: usize, position_cm: DVec3, reach_cm: f64) -> usize {
        let Some(wave) = self.by_id.get_mut(&wave_id) else { return reached };
        // A latecomer cannot hold back a waypoint that has gone.
        let reached = wave.progress(reached.max(wave.passed), position_cm, reach_cm);
        wave.rear = Some(wave.rear.map_or(reached, |rear| rear.min(reached)));
        reached
    }

    /// Removes the invokers of the waypoints that a whole wave has passed.
    pub(super) fn end_check(&mut self, orders: &mut Orders) {
        for (&wave_id, wave) in &mut self.by_id {
            let passed = match (wave.yet_to_spawn, wave.rear.take()) {
                (Some(1..), _) | (None, None) => 0,
                (_, Some(rear)) => rear,
                (Some(0), None) => wave.waypoints.len(),
            };
            wave.pass(wave_id, passed, orders);
        }
    }
}
