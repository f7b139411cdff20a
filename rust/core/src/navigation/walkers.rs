//! The invokers of wave zombies, and the move requests that wait for their tiles.

use super::records::{MoveOutcome, NavigationAction};
use super::{Navigation, Orders};
use crate::error::require;
use crate::manager::{Life, Manager};
use crate::{Error, Handle};

#[derive(Clone, Debug)]
pub(super) struct Walker {
    pub(super) life: Life,
    /// 0 outside any wave.
    pub(super) wave_id: u64,
    pub(super) waypoints_reached: usize,
    pub(super) has_invoker: bool,
    request: Option<Request>,
}

/// A move request that has not started.
#[derive(Clone, Copy, Debug)]
struct Request {
    failing_since_s: f64,
    /// Infinite from the order to retry until the host's report.
    retry_s: f64,
}

impl Walker {
    pub(super) fn is_waiting(&self) -> bool {
        self.request.is_some()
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
            let walker = Walker { life, wave_id: 0, waypoints_reached: 0, has_invoker: false, request: None };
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
        require(outcome.0 <= MoveOutcome::CANCELLED.0, "outcome", outcome.0, "one of the move outcomes")?;
        let index = self.find(zombie).map_err(|_| Error::StaleHandle(zombie))?;
        let walker = &mut self.walkers[index];
        if matches!(outcome, MoveOutcome::STARTED | MoveOutcome::FAILED) && !walker.has_invoker {
            // The wait for tiles starts now, however long the fall was.
            (walker.has_invoker, walker.request) = (true, None);
            self.orders.push(NavigationAction::ZOMBIE_ON, zombie.0);
        }
        let failing_since_s = walker.request.take().map_or(self.now_s, |request| request.failing_since_s);
        if matches!(outcome, MoveOutcome::STARTED | MoveOutcome::CANCELLED) {
            return Ok(());
        }
        let patience_s = f64::from(self.settings.give_up_after_s);
        if patience_s > 0.0 && self.now_s - failing_since_s >= patience_s {
            self.orders.push(NavigationAction::GIVE_UP_MOVE, zombie.0);
        } else {
            let retry_s = self.now_s + f64::from(self.settings.retry_interval_s);
            walker.request = Some(Request { failing_since_s, retry_s });
            self.first_retry_s = self.first_retry_s.min(retry_s);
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

    pub(super) fn retry_moves(&mut self) {
        if self.now_s < self.first_retry_s {
            return;
        }
        self.first_retry_s = f64::INFINITY;
        for walker in &mut self.walkers {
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
