//! The orders that the host has yet to take.

use std::collections::VecDeque;

use super::records::{NavigationAction, NavigationOrder};
use crate::settings::NavigationSettings;
use crate::{Handle, Location};

#[derive(Clone, Debug, Default)]
pub(super) struct Orders(VecDeque<NavigationOrder>);

impl Orders {
    pub(super) fn push(&mut self, action: NavigationAction, id: u64) {
        self.0.push_back(NavigationOrder { id, action, ..NavigationOrder::default() });
    }

    pub(super) fn push_waypoint(&mut self, action: NavigationAction, id: u64, waypoint: usize, location: Location) {
        let (waypoint, position_cm) = (waypoint as u32, location.position_cm);
        self.0.push_back(NavigationOrder { id, position_cm, action, waypoint, ..NavigationOrder::default() });
    }

    /// Withdraws the orders to retry or give up a zombie's move.
    pub(super) fn cancel_moves(&mut self, zombie: Handle) {
        let moves = [NavigationAction::RETRY_MOVE, NavigationAction::GIVE_UP_MOVE];
        self.0.retain(|order| order.id != zombie.0 || !moves.contains(&order.action));
    }

    /// Writes the oldest, with the radii of `settings`, and gives how many.
    pub(super) fn take(&mut self, settings: &NavigationSettings, orders: &mut [NavigationOrder]) -> usize {
        let count = orders.len().min(self.0.len());
        let generation_radius_cm = settings.generation_radius_cm;
        let removal_radius_cm = settings.removal_radius_cm.max(generation_radius_cm);
        for (out, order) in orders.iter_mut().zip(self.0.drain(..count)) {
            *out = NavigationOrder { generation_radius_cm, removal_radius_cm, ..order };
        }
        count
    }
}
