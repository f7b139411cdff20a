//! The invokers of wave zombies, and the move requests that wait for their tiles.

use glam::DVec3;

use super::orders::Orders;
use super::records::{MoveOutcome, NavigationAction};
use super::waves::Waves;
use crate::manager::{Life, Manager};
use crate::settings::NavigationSettings;
use crate::{Error, Handle};

/// A move that ends this near where the last one did has got nowhere.
const LEAST_PROGRESS_CM: f64 = 100.0;
/// The most that the wait between such moves grows to.
const LONGEST_STALLED_WAIT_S: f64 = 4.0;

#[derive(Clone, Debug)]
struct Walker {
    life: Life,
    /// 0 outside any wave.
    wave_id: u64,
    waypoints_reached: usize,
    has_invoker: bool,
    request: Option<Request>,
    dead_end: Option<DeadEnd>,
}

/// Where its moves toward the present goal have been ending.
#[derive(Clone, Copy, Debug)]
struct DeadEnd {
    position_cm: DVec3,
    since_s: f64,
}

/// A move request that has not started.
#[derive(Clone, Copy, Debug)]
struct Request {
    failing_since_s: f64,
    /// Infinite from the order to retry until the host's report.
    retry_s: f64,
    /// It fell short, and the next update has yet to see where.
    has_fallen_short: bool,
}

impl Walker {
    fn is_waiting(&self) -> bool {
        self.request.is_some()
    }

    /// Notes where a move fell short, and returns since when its moves have got no farther, if they have not.
    fn stalled_since_s(&mut self, position_cm: DVec3, now_s: f64) -> Option<f64> {
        let stalled = self.dead_end.filter(|end| end.position_cm.distance(position_cm) < LEAST_PROGRESS_CM);
        self.dead_end = stalled.or(Some(DeadEnd { position_cm, since_s: now_s }));
        stalled.map(|end| end.since_s)
    }

    /// Plans the retry of a move that gets nowhere, or gives it up. It waits for `backoff_s`, if that is longer than
    /// the retry interval.
    fn wait(
        &mut self,
        failing_since_s: f64,
        backoff_s: f64,
        now_s: f64,
        settings: &NavigationSettings,
        orders: &mut Orders,
    ) {
        let patience_s = f64::from(settings.give_up_after_s);
        let left_s = if patience_s > 0.0 { patience_s - (now_s - failing_since_s) } else { f64::INFINITY };
        if left_s <= 0.0 {
            (self.request, self.dead_end) = (None, None);
            orders.push(NavigationAction::GIVE_UP_MOVE, self.life.zombie().0);
        } else {
            let retry_s = now_s + backoff_s.min(left_s).max(f64::from(settings.retry_interval_s));
            self.request = Some(Request { failing_since_s, retry_s, has_fallen_short: false });
        }
    }

    fn leave(&self, orders: &mut Orders) {
        let zombie = self.life.zombie();
        if self.is_waiting() {
            // A pooled zombie keeps its handle, and its next life must not get this one's orders.
            orders.cancel_moves(zombie);
        }
        if self.has_invoker {
            orders.push(NavigationAction::ZOMBIE_OFF, zombie.0);
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Walkers {
    /// In no order but the one that the calls so far have left.
    walkers: Vec<Walker>,
    /// By the index of a handle, where its walker is, if it has one.
    places: Vec<Option<u32>>,
    /// The manager's count of removals when the walkers were last checked against it.
    removals_seen: u64,
    /// No retry is due before this.
    first_retry_s: f64,
}

impl Walkers {
    pub(super) fn invoker_count(&self) -> usize {
        self.walkers.iter().filter(|walker| walker.has_invoker).count()
    }

    pub(super) fn waiting_count(&self) -> usize {
        self.walkers.iter().filter(|walker| walker.is_waiting()).count()
    }

    /// Adds a zombie, or changes its wave. Gives whether it is new to that wave.
    pub(super) fn add(&mut self, life: Life, wave_id: u64, orders: &mut Orders) -> bool {
        let zombie = life.zombie();
        // The index may still be that of a zombie which has died since the last update.
        if let Some(index) = self.place_of(zombie).filter(|&index| self.walkers[index].life != life) {
            self.remove_at(index, orders);
        }
        let index = self.find(zombie).unwrap_or_else(|| {
            self.places.resize(self.places.len().max(zombie.index() + 1), None);
            self.places[zombie.index()] = Some(self.walkers.len() as u32);
            let walker =
                Walker { life, wave_id: 0, waypoints_reached: 0, has_invoker: false, request: None, dead_end: None };
            self.walkers.push(walker);
            self.walkers.len() - 1
        });
        let walker = &mut self.walkers[index];
        let is_new = std::mem::replace(&mut walker.wave_id, wave_id) != wave_id;
        if is_new {
            walker.waypoints_reached = 0;
        }
        is_new
    }

    pub(super) fn remove(&mut self, zombie: Handle, orders: &mut Orders) {
        if let Some(index) = self.find(zombie) {
            self.remove_at(index, orders);
        }
    }

    fn remove_at(&mut self, index: usize, orders: &mut Orders) {
        let walker = self.walkers.swap_remove(index);
        self.places[walker.life.zombie().index()] = None;
        if let Some(moved) = self.walkers.get(index) {
            self.places[moved.life.zombie().index()] = Some(index as u32);
        }
        walker.leave(orders);
    }

    pub(super) fn disband(&mut self, wave_id: u64) {
        self.walkers.iter_mut().filter(|walker| walker.wave_id == wave_id).for_each(|walker| walker.wave_id = 0);
    }

    /// Tells the waves where their zombies are, during a check.
    pub(super) fn report_positions(&mut self, manager: &Manager, waves: &mut Waves, reach_cm: f64) {
        for walker in &mut self.walkers {
            if let Some(position_cm) = manager.position_cm(walker.life.zombie()) {
                walker.waypoints_reached =
                    waves.note_position(walker.wave_id, walker.waypoints_reached, position_cm.into(), reach_cm);
            }
        }
    }

    pub(super) fn report_move(
        &mut self,
        zombie: Handle,
        outcome: MoveOutcome,
        now_s: f64,
        settings: &NavigationSettings,
        orders: &mut Orders,
    ) -> Result<(), Error> {
        let index = self.find(zombie).ok_or(Error::StaleHandle(zombie))?;
        let walker = &mut self.walkers[index];
        if matches!(outcome, MoveOutcome::STARTED | MoveOutcome::FAILED) && !walker.has_invoker {
            // The wait for tiles starts now, however long the fall was.
            (walker.has_invoker, walker.request) = (true, None);
            orders.push(NavigationAction::ZOMBIE_ON, zombie.0);
        }
        let failing_since_s = walker.request.take().map_or(now_s, |request| request.failing_since_s);
        match outcome {
            MoveOutcome::STARTED => {}
            MoveOutcome::CANCELLED => walker.dead_end = None,
            MoveOutcome::FELL_SHORT => {
                walker.request = Some(Request { failing_since_s, retry_s: now_s, has_fallen_short: true });
            }
            _ => walker.wait(failing_since_s, 0.0, now_s, settings, orders),
        }
        if let Some(request) = walker.request {
            self.first_retry_s = self.first_retry_s.min(request.retry_s);
        }
        Ok(())
    }

    pub(super) fn drop_the_dead(&mut self, manager: &Manager, orders: &mut Orders) {
        let seen = std::mem::replace(&mut self.removals_seen, manager.removals().count());
        let Some(zombies) = manager.removals().since(seen) else {
            return (0..self.walkers.len()).rev().for_each(|index| self.drop_if_dead(index, manager, orders));
        };
        for zombie in zombies {
            self.find(zombie).into_iter().for_each(|index| self.drop_if_dead(index, manager, orders));
        }
    }

    fn drop_if_dead(&mut self, index: usize, manager: &Manager, orders: &mut Orders) {
        if !manager.is_alive(self.walkers[index].life) {
            self.remove_at(index, orders);
        }
    }

    pub(super) fn retry_moves(
        &mut self,
        manager: &Manager,
        now_s: f64,
        settings: &NavigationSettings,
        orders: &mut Orders,
    ) {
        if now_s < self.first_retry_s {
            return;
        }
        self.first_retry_s = f64::INFINITY;
        for walker in &mut self.walkers {
            if walker.request.as_mut().is_some_and(|request| std::mem::take(&mut request.has_fallen_short))
                && let Some(position_cm) = manager.position_cm(walker.life.zombie())
                && let Some(since_s) = walker.stalled_since_s(position_cm.into(), now_s)
            {
                // A search for a goal out of reach visits all the navmesh that it can, so each wait doubles the last.
                let backoff_s = (now_s - since_s).min(LONGEST_STALLED_WAIT_S);
                walker.wait(since_s, backoff_s, now_s, settings, orders);
            }
            let Some(request) = &mut walker.request else { continue };
            if request.retry_s <= now_s {
                request.retry_s = f64::INFINITY;
                orders.push(NavigationAction::RETRY_MOVE, walker.life.zombie().0);
            }
            self.first_retry_s = self.first_retry_s.min(request.retry_s);
        }
    }

    fn place_of(&self, zombie: Handle) -> Option<usize> {
        Some((*self.places.get(zombie.index())?)? as usize)
    }

    fn find(&self, zombie: Handle) -> Option<usize> {
        self.place_of(zombie).filter(|&index| self.walkers[index].life.zombie() == zombie)
    }
}
