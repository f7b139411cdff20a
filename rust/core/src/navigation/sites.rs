//! The invokers of buildings and spawners.

use super::Navigation;
use super::records::{NavigationAction, Site, SiteKind};
use crate::Error;
use crate::stagger::next_turn_s;

#[derive(Clone, Debug)]
pub(super) struct WatchedSite {
    site: Site,
    ordinal: u64,
    turn_s: f64,
    pub(super) is_on: bool,
}

impl Navigation {
    /// Adds a site or changes it. Its invoker follows at its next check.
    pub fn set_site(&mut self, site: &Site) -> Result<(), Error> {
        site.check()?;
        self.sites.entry(site.site_id).and_modify(|watched| watched.site = *site).or_insert_with(|| {
            self.sites_added += 1;
            let turn_s = next_turn_s(self.now_s, self.settings.check_interval_s, self.sites_added);
            WatchedSite { site: *site, ordinal: self.sites_added, turn_s, is_on: false }
        });
        Ok(())
    }

    /// Removes a site, and orders its invoker off. An unknown one is ignored.
    pub fn remove_site(&mut self, site_id: u64) {
        if self.sites.remove(&site_id).is_some_and(|watched| watched.is_on) {
            self.orders.push(NavigationAction::SITE_OFF, site_id);
        }
    }

    pub(super) fn check_sites(&mut self) {
        for watched in self.sites.values_mut().filter(|watched| watched.turn_s <= self.now_s) {
            watched.turn_s = next_turn_s(self.now_s, self.settings.check_interval_s, watched.ordinal);
            let site = &watched.site;
            let (is_needed, usual_range_cm) = match site.kind {
                SiteKind::BUILDING => (!self.waves.is_empty(), self.settings.building_range_cm),
                _ => (site.can_spawn != 0, self.settings.spawner_range_cm),
            };
            let range_cm = if site.range_cm > 0.0 { site.range_cm } else { usual_range_cm };
            let is_on = is_needed && self.players.distance_cm(site.position_cm) <= f64::from(range_cm);
            if std::mem::replace(&mut watched.is_on, is_on) != is_on {
                let action = if is_on { NavigationAction::SITE_ON } else { NavigationAction::SITE_OFF };
                self.orders.push(action, site.site_id);
            }
        }
    }
}
