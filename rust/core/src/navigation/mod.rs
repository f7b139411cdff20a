//! Navigation invokers: navmesh is built only around the zombies, waypoints and sites that need it now.
//!
//! Every call that takes a manager must be given the same one.

mod records;
mod sites;
mod walkers;
mod waves;

use std::collections::{BTreeMap, VecDeque};

pub use records::{MoveOutcome, NavigationAction, NavigationOrder, NavigationStats, Site, SiteKind};
use sites::WatchedSite;
use walkers::Walker;
use waves::Wave;

use crate::error::check_elapsed;
use crate::manager::Manager;
use crate::places::Places;
use crate::settings::NavigationSettings;
use crate::{Error, Location, Settings};

/// Decides which invokers of one server world are on. All start off.
#[derive(Clone, Debug)]
pub struct Navigation {
    settings: NavigationSettings,
    now_s: f64,
    players: Places,
    /// In the order of their handles.
    walkers: Vec<Walker>,
    /// The manager's count when the walkers were last checked against it.
    removals_seen: u64,
    /// No retry is due before this.
    first_retry_s: f64,
    waves: BTreeMap<u64, Wave>,
    wave_check_s: f64,
    sites: BTreeMap<u64, WatchedSite>,
    sites_added: u64,
    orders: Orders,
}

impl Navigation {
    /// Makes one without zombies, waves or sites.
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.navigation,
            now_s: 0.0,
            players: Places::default(),
            walkers: Vec::new(),
            removals_seen: 0,
            first_retry_s: f64::INFINITY,
            waves: BTreeMap::new(),
            wave_check_s: 0.0,
            sites: BTreeMap::new(),
            sites_added: 0,
            orders: Orders::default(),
        }
    }

    /// Takes new settings. An invoker that is on keeps its radii.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.settings = settings.navigation;
    }

    /// Runs a frame, after the manager's moves. `elapsed_s` is the game's time since the last one.
    ///
    /// A bad location is skipped and the frame still runs, which [`Error::PartlyRefused`] reports.
    pub fn update(&mut self, manager: &Manager, elapsed_s: f64, players: &[Location]) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        self.now_s += elapsed_s;
        let players_taken = self.players.replace(players);
        self.drop_the_dead(manager);
        self.retry_moves(manager);
        self.follow_waves(manager);
        self.check_sites();
        players_taken
    }

    /// Writes the orders, oldest first, and returns how many. Those that do not fit stay pending.
    pub fn take_orders(&mut self, orders: &mut [NavigationOrder]) -> usize {
        let count = orders.len().min(self.orders.0.len());
        let generation_radius_cm = self.settings.generation_radius_cm;
        let removal_radius_cm = self.settings.removal_radius_cm.max(generation_radius_cm);
        for (place, order) in orders.iter_mut().zip(self.orders.0.drain(..count)) {
            *place = NavigationOrder { generation_radius_cm, removal_radius_cm, ..order };
        }
        count
    }

    /// The counters. This visits every zombie and site.
    pub fn stats(&self) -> NavigationStats {
        NavigationStats {
            waves: self.waves.len() as u32,
            zombie_invokers: self.walkers.iter().filter(|walker| walker.has_invoker).count() as u32,
            waypoint_invokers: self.waves.values().map(Wave::invokers).sum::<usize>() as u32,
            site_invokers: self.sites.values().filter(|site| site.is_on).count() as u32,
            moves_waiting: self.walkers.iter().filter(|walker| walker.is_waiting()).count() as u32,
        }
    }
}

#[derive(Clone, Debug, Default)]
struct Orders(VecDeque<NavigationOrder>);

impl Orders {
    fn push(&mut self, action: NavigationAction, id: u64) {
        self.0.push_back(NavigationOrder { id, action, ..NavigationOrder::default() });
    }

    fn push_waypoint(&mut self, action: NavigationAction, id: u64, waypoint: usize, location: Location) {
        let (waypoint, position_cm) = (waypoint as u32, location.position_cm);
        self.0.push_back(NavigationOrder { id, position_cm, action, waypoint, ..NavigationOrder::default() });
    }
}
