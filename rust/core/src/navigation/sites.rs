//! The invokers of buildings and spawners.

use std::collections::BTreeMap;

use super::orders::Orders;
use super::records::{NavigationAction, Site, SiteKind};
use crate::locations::Locations;
use crate::settings::NavigationSettings;
use crate::stagger::next_turn_s;

#[derive(Clone, Debug)]
struct WatchedSite {
    site: Site,
    /// Staggers its checks against those of the others.
    ordinal: u64,
    /// When it is next checked.
    turn_s: f64,
    is_on: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Sites {
    by_id: BTreeMap<u64, WatchedSite>,
    added: u64,
}

impl Sites {
    pub(super) fn invoker_count(&self) -> usize {
        self.by_id.values().filter(|site| site.is_on).count()
    }

    pub(super) fn set(&mut self, site: &Site, now_s: f64, settings: &NavigationSettings) {
        self.by_id.entry(site.site_id).and_modify(|watched| watched.site = *site).or_insert_with(|| {
            self.added += 1;
            let turn_s = next_turn_s(now_s, settings.check_interval_s, self.added);
            WatchedSite { site: *site, ordinal: self.added, turn_s, is_on: false }
        });
    }

    pub(super) fn remove(&mut self, site_id: u64, orders: &mut Orders) {
        if self.by_id.remove(&site_id).is_some_and(|watched| watched.is_on) {
            orders.push(NavigationAction::SITE_OFF, site_id);
        }
    }

    /// Switches the invokers of the sites whose turn has come.
    pub(super) fn check(
        &mut self,
        players: &Locations,
        has_waves: bool,
        now_s: f64,
        settings: &NavigationSettings,
        orders: &mut Orders,
    ) {
        for watched in self.by_id.values_mut().filter(|watched| watched.turn_s <= now_s) {
            watched.turn_s = next_turn_s(now_s, settings.check_interval_s, watched.ordinal);
            let site = &watched.site;
            let (is_needed, usual_range_cm) = match site.kind {
                SiteKind::BUILDING => (has_waves, settings.building_range_cm),
                _ => (site.can_spawn != 0, settings.spawner_range_cm),
            };
            let range_cm = if site.range_cm > 0.0 { site.range_cm } else { usual_range_cm };
            let is_on = is_needed && players.distance_cm(site.position_cm) <= f64::from(range_cm);
            if std::mem::replace(&mut watched.is_on, is_on) != is_on {
                let action = if is_on { NavigationAction::SITE_ON } else { NavigationAction::SITE_OFF };
                orders.push(action, site.site_id);
            }
        }
    }
}
