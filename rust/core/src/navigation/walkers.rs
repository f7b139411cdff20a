//! The invokers of wave zombies, and the move requests that wait for their tiles.

use glam::DVec3;

use super::records::{MoveOutcome, NavigationAction};
use super::{Navigation, Orders};
use crate::error::require;
use crate::manager::{Life, Manager};
use crate::settings::NavigationSettings;
use crate::{Error, Handle};

/// A move that ends this near where the last one did has got nowhere.
const LEAST_PROGRESS_CM: f64 = 100.0;

#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub(super) life: Life,
    /// 0 outside any wave.
    pub(super) wave_id: u64,
    pub(super) waypoints_reached: usize,
    pub(super) has_invoker: bool,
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
    pub(super) fn is_waiting(&self) -> bool {
        self.request.is_some()
    }

    /// Notes where a move fell short, and returns since when its moves have got no farther, if they have not.
    fn stalled_since_s(&mut self, position_cm: DVec3, now_s: f64) -> Option<f64> {
        let stalled = self.dead_end.filter(|end| end.position_cm.distance(position_cm) < LEAST_PROGRESS_CM);
        self.dead_end = stalled.or(Some(DeadEnd { position_cm, since_s: now_s }));
        stalled.map(|end| end.since_s)
    }

    /// Plans the retry of a move that gets nowhere, or gives it up.
    fn wait(&mut self, failing_since_s: f64, now_s: f64, settings: &NavigationSettings, orders: &mut Orders) {
        let patience_s = f64::from(settings.give_up_after_s);
        if patience_s > 0.0 && now_s - failing_since_s >= patience_s {
            (self.request, self.dead_end) = (None, None);
            orders.push(NavigationAction::GIVE_UP_MOVE, self.life.zombie.0);
        } else {
            let retry_s = now_s + f64::from(settings.retry_interval_s);
            self.request = Some(Request { failing_since_s, retry_s, has_fallen_short: false });
        }
    }

    fn leave(&self, orders: &mut Orders) {
        let zombie = self.life.zombie.0;
        if self.is_waiting() {
            // A pooled zombie keeps its handle, and its next life must not get this one's orders.
            let moves = [NavigationAction::RETRY_MOVE, NavigationAction::GIVE_UP_MOVE];
            orders.0.retain(|order| order.id != zombie || !moves.contains(&order.action));
        }
        if self.has_invoker {
            orders.push(NavigationAction::ZOMBIE_OFF, zombie);
        }
    }
}

impl Navigation {
    /// Adds a zombie of the manager to a wave, or to none with a `wave_id` of 0. Adding it again changes its wave. It
    /// goes by itself once it has left the manager.
    pub fn add_zombie(&mut self, manager: &Manager, zombie: Handle, wave_id: u64) -> Result<(), Error> {
        let (life, _) = manager.look_up(zombie)?;
        require(wave_id == 0 || self.waves.contains_key(&wave_id), "wave_id", wave_id, "0, or a wave that has begun")?;
        if self.find(zombie).is_ok_and(|index| self.walkers[index].life != life) {
            self.remove_zombie(zombie);
        }
        let index = self.find(zombie).unwrap_or_else(|index| {
            let walker =
                Walker { life, wave_id: 0, waypoints_reached: 0, has_invoker: false, request: None, dead_end: None };
            self.walkers.insert(index, walker);
            index
        });
        let walker = &mut self.walkers[index];
        if std::mem::replace(&mut walker.wave_id, wave_id) != wave_id {
            walker.waypoints_reached = 0;
            self.waves.entry(wave_id).and_modify(|wave| wave.note_spawn());
        }
        Ok(())
    }

    /// Removes a zombie, and orders its invoker off. One that is not here is ignored.
    pub fn remove_zombie(&mut self, zombie: Handle) {
        if let Ok(index) = self.find(zombie) {
            self.walkers.remove(index).leave(&mut self.orders);
        }
    }

    /// Takes what came of a move request, or of its retry. The first on the ground switches the zombie's invoker on.
    pub fn report_move(&mut self, zombie: Handle, outcome: MoveOutcome) -> Result<(), Error> {
        require(outcome.0 <= MoveOutcome::FELL_SHORT.0, "outcome", outcome.0, "one of the move outcomes")?;
        let index = self.find(zombie).map_err(|_| Error::StaleHandle(zombie))?;
        let walker = &mut self.walkers[index];
        if matches!(outcome, MoveOutcome::STARTED | MoveOutcome::FAILED) && !walker.has_invoker {
            // The wait for tiles starts now, however long the fall was.
            (walker.has_invoker, walker.request) = (true, None);
            self.orders.push(NavigationAction::ZOMBIE_ON, zombie.0);
        }
        let failing_since_s = walker.request.take().map_or(self.now_s, |request| request.failing_since_s);
        match outcome {
            MoveOutcome::STARTED => {}
            MoveOutcome::CANCELLED => walker.dead_end = None,
            MoveOutcome::FELL_SHORT => {
                walker.request = Some(Request { failing_since_s, retry_s: self.now_s, has_fallen_short: true });
            }
            _ => walker.wait(failing_since_s, self.now_s, &self.settings, &mut self.orders),
        }
        if let Some(request) = walker.request {
            self.first_retry_s = self.first_retry_s.min(request.retry_s);
        }
        Ok(())
    }

    pub(super) fn drop_the_dead(&mut self, manager: &Manager) {
        let removals = manager.removals().count();
        if std::mem::replace(&mut self.removals_seen, removals) != removals {
            for dead in self.walkers.extract_if(.., |walker| !manager.is_alive(walker.life)) {
                dead.leave(&mut self.orders);
            }
        }
    }

    pub(super) fn retry_moves(&mut self, manager: &Manager) {
        if self.now_s < self.first_retry_s {
            return;
        }
        self.first_retry_s = f64::INFINITY;
        for walker in &mut self.walkers {
            if walker.request.as_mut().is_some_and(|request| std::mem::take(&mut request.has_fallen_short))
                && let Some(position_cm) = manager.position_cm(walker.life.zombie)
                && let Some(since_s) = walker.stalled_since_s(position_cm.into(), self.now_s)
            {
                walker.wait(since_s, self.now_s, &self.settings, &mut self.orders);
            }
            let Some(request) = &mut walker.request else { continue };
            if request.retry_s <= self.now_s {
                request.retry_s = f64::INFINITY;
                self.orders.push(NavigationAction::RETRY_MOVE, walker.life.zombie.0);
            }
            self.first_retry_s = self.first_retry_s.min(request.retry_s);
        }
    }

    fn find(&self, zombie: Handle) -> Result<usize, usize> {
        self.walkers.binary_search_by_key(&zombie, |walker| walker.life.zombie)
    }
}
