//! The orders that the host has yet to take.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::records::{NavigationAction, NavigationOrder};
use crate::settings::NavigationSettings;
use crate::{Handle, Location};

#[derive(Clone, Debug, Default)]
pub(super) struct Orders {
    queue: VecDeque<NavigationOrder>,
    /// How many have ever left the queue, which numbers those in it.
    passed: u64,
    /// By zombie, the number before which its moves are withdrawn. They are skipped when their turn comes, since a
    /// search of the queue for each death would grow with the horde.
    cancelled_before: FxHashMap<u64, u64>,
}

impl Orders {
    pub(super) fn push(&mut self, action: NavigationAction, id: u64) {
        self.queue.push_back(NavigationOrder { id, action, ..NavigationOrder::default() });
    }

    pub(super) fn push_waypoint(&mut self, action: NavigationAction, id: u64, waypoint: usize, location: Location) {
        let (waypoint, position_cm) = (waypoint as u32, location.position_cm);
        self.queue.push_back(NavigationOrder { id, position_cm, action, waypoint, ..NavigationOrder::default() });
    }

    /// Withdraws the orders to retry or give up a zombie's move.
    pub(super) fn cancel_moves(&mut self, zombie: Handle) {
        if !self.queue.is_empty() {
            self.cancelled_before.insert(zombie.0, self.passed + self.queue.len() as u64);
        }
    }

    fn pop(&mut self) -> Option<NavigationOrder> {
        loop {
            let order = self.queue.pop_front()?;
            let is_move = [NavigationAction::RETRY_MOVE, NavigationAction::GIVE_UP_MOVE].contains(&order.action);
            let is_cancelled = is_move && self.cancelled_before.get(&order.id).is_some_and(|&end| self.passed < end);
            self.passed += 1;
            if !is_cancelled {
                return Some(order);
            }
        }
    }

    /// Writes the oldest, with the radii of `settings`, and gives how many.
    pub(super) fn take(&mut self, settings: &NavigationSettings, orders: &mut [NavigationOrder]) -> usize {
        let generation_radius_cm = settings.generation_radius_cm;
        let removal_radius_cm = settings.removal_radius_cm.max(generation_radius_cm);
        let mut count = 0;
        while count < orders.len()
            && let Some(order) = self.pop()
        {
            orders[count] = NavigationOrder { generation_radius_cm, removal_radius_cm, ..order };
            count += 1;
        }
        if self.cancelled_before.len() > 2 * self.queue.len() {
            self.cancelled_before.retain(|_, end| *end > self.passed);
        }
        count
    }
}
