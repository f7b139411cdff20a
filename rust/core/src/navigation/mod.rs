//! Navigation invokers: navmesh is built only around the zombies, waypoints and sites that need it now.
//!
//! Every call that takes a manager must be given the same one.

mod orders;
mod records;
mod sites;
mod walkers;
mod waves;

use orders::Orders;
pub use records::{MoveOutcome, NavigationAction, NavigationOrder, NavigationStats, Site, SiteKind};
use sites::Sites;
use walkers::Walkers;
use waves::Waves;

use crate::error::{check_elapsed, require, within_limit};
use crate::locations::Locations;
use crate::manager::Manager;
use crate::records::check_position;
use crate::settings::NavigationSettings;
use crate::{Error, Handle, Location, Settings};

/// Decides which invokers of one server world are on. All start off.
#[derive(Clone, Debug)]
pub struct Navigation {
    settings: NavigationSettings,
    now_s: f64,
    players: Locations,
    walkers: Walkers,
    waves: Waves,
    sites: Sites,
    orders: Orders,
}

impl Navigation {
    /// The most waypoints of one wave.
    pub const MAX_WAYPOINTS: usize = 4_096;

    /// Makes one without zombies, waves or sites.
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.navigation,
            now_s: 0.0,
            players: Locations::default(),
            walkers: Walkers::default(),
            waves: Waves::default(),
            sites: Sites::default(),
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
        let Self { settings, now_s, players, walkers, waves, sites, orders } = self;
        walkers.drop_the_dead(manager, orders);
        walkers.retry_moves(manager, *now_s, settings, orders);
        if waves.begin_check(*now_s, settings) {
            walkers.report_positions(manager, waves, settings.waypoint_reach_cm.into());
            waves.end_check(orders);
        }
        sites.check(players, waves.count() > 0, *now_s, settings, orders);
        players_taken
    }

    /// Writes the orders, oldest first, and returns how many. Those that do not fit stay pending.
    pub fn take_orders(&mut self, orders: &mut [NavigationOrder]) -> usize {
        self.orders.take(&self.settings, orders)
    }

    /// The counters. This visits every zombie and site.
    pub fn stats(&self) -> NavigationStats {
        NavigationStats {
            waves: self.waves.count() as u32,
            zombie_invokers: self.walkers.invoker_count() as u32,
            waypoint_invokers: self.waves.invoker_count() as u32,
            site_invokers: self.sites.invoker_count() as u32,
            moves_waiting: self.walkers.waiting_count() as u32,
        }
    }

    /// Begins a wave, and orders an invoker at each waypoint. None goes before `zombies` have joined the wave; with
    /// 0, those that have joined so far are taken to be all.
    pub fn begin_wave(&mut self, wave_id: u64, zombies: u32, waypoints: &[Location]) -> Result<(), Error> {
        let is_new = wave_id != 0 && !self.waves.contains(wave_id);
        require(is_new, "wave_id", wave_id, "neither 0 nor a wave that is running")?;
        within_limit(waypoints.len(), Self::MAX_WAYPOINTS, "waypoints")?;
        waypoints.iter().try_for_each(|waypoint| check_position(waypoint.position_cm))?;
        self.waves.begin(wave_id, zombies, waypoints, &mut self.orders);
        Ok(())
    }

    /// Ends a wave, and orders its waypoints' invokers removed. Its living zombies keep theirs. One that is not
    /// running is ignored.
    pub fn end_wave(&mut self, wave_id: u64) {
        if self.waves.end(wave_id, &mut self.orders) {
            self.walkers.disband(wave_id);
        }
    }

    /// Adds a zombie of the manager to a wave, or to none with a `wave_id` of 0. Adding it again changes its wave. It
    /// goes by itself once it has left the manager.
    pub fn add_zombie(&mut self, manager: &Manager, zombie: Handle, wave_id: u64) -> Result<(), Error> {
        let (life, _) = manager.look_up(zombie)?;
        require(wave_id == 0 || self.waves.contains(wave_id), "wave_id", wave_id, "0, or a wave that has begun")?;
        if self.walkers.add(life, wave_id, &mut self.orders) {
            self.waves.note_spawn(wave_id);
        }
        Ok(())
    }

    /// Removes a zombie, and orders its invoker off. One that is not here is ignored.
    pub fn remove_zombie(&mut self, zombie: Handle) {
        self.walkers.remove(zombie, &mut self.orders);
    }

    /// Takes what came of a move request, or of its retry. The first on the ground switches the zombie's invoker on.
    pub fn report_move(&mut self, zombie: Handle, outcome: MoveOutcome) -> Result<(), Error> {
        require(outcome.0 <= MoveOutcome::FELL_SHORT.0, "outcome", outcome.0, "one of the move outcomes")?;
        self.walkers.report_move(zombie, outcome, self.now_s, &self.settings, &mut self.orders)
    }

    /// Adds a site or changes it. Its invoker follows at its next check.
    pub fn set_site(&mut self, site: &Site) -> Result<(), Error> {
        site.check().map(|()| self.sites.set(site, self.now_s, &self.settings))
    }

    /// Removes a site, and orders its invoker off. An unknown one is ignored.
    pub fn remove_site(&mut self, site_id: u64) {
        self.sites.remove(site_id, &mut self.orders);
    }
}
