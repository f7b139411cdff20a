//! Navigation's calls.

use zopt_core::navigation::{self, MoveOutcome, NavigationOrder, NavigationStats, Site};
use zopt_core::{Error, Handle, Location, Settings};

use super::manager::Manager;
use crate::object::Object;
use crate::status::Refusal;

/// Decides which navigation invokers of one server world are on.
pub struct Navigation {
    core: navigation::Navigation,
    manager: Object<Manager>,
}

impl Navigation {
    /// Makes one without zombies, waves or sites. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(manager: &Object<Manager>, settings: &str) -> Result<Self, Error> {
        Ok(Self { core: navigation::Navigation::new(&Settings::from_toml(settings)?), manager: manager.clone() })
    }

    /// Replaces all settings, whole or not at all. An invoker that is on keeps its radii.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Runs a frame, after the manager's moves. `elapsed_s` is the game's time since the last one.
    pub(crate) fn update(&mut self, elapsed_s: f64, players: &[Location]) -> Result<(), Refusal> {
        self.manager.read(|manager| self.core.update(&manager.core, elapsed_s, players))
    }

    /// Writes the orders, oldest first, and gives how many. Those that do not fit stay pending. Any call that changes
    /// something can make orders.
    pub(crate) fn take_orders(&mut self, orders: &mut [NavigationOrder]) -> usize {
        self.core.take_orders(orders)
    }

    /// Begins a wave, numbered by the host from 1, and orders an invoker at each waypoint. None goes before `zombies`
    /// have joined the wave; with 0, those that have joined so far are taken to be all.
    pub(crate) fn begin_wave(&mut self, wave_id: u64, zombies: u32, waypoints: &[Location]) -> Result<(), Error> {
        self.core.begin_wave(wave_id, zombies, waypoints)
    }

    /// Ends a wave, and orders its waypoints' invokers removed. Its living zombies keep theirs.
    pub(crate) fn end_wave(&mut self, wave_id: u64) {
        self.core.end_wave(wave_id);
    }

    /// Adds a zombie of the manager to a wave, or to none with a `wave_id` of 0. Adding it again changes its wave. It
    /// goes by itself once it has left the manager.
    pub(crate) fn add_zombie(&mut self, zombie: Handle, wave_id: u64) -> Result<(), Refusal> {
        self.manager.read(|manager| self.core.add_zombie(&manager.core, zombie, wave_id))
    }

    /// Removes a zombie, and orders its invoker off. One that is not here is ignored.
    pub(crate) fn remove_zombie(&mut self, zombie: Handle) {
        self.core.remove_zombie(zombie);
    }

    /// Takes what came of a move request, or of its retry. The first on the ground switches the zombie's invoker on.
    pub(crate) fn report_move(&mut self, zombie: Handle, outcome: MoveOutcome) -> Result<(), Error> {
        self.core.report_move(zombie, outcome)
    }

    /// Adds a building or a spawner, or changes it. Its invoker follows at its next check.
    pub(crate) fn set_site(&mut self, site: &Site) -> Result<(), Error> {
        self.core.set_site(site)
    }

    /// Removes a site, and orders its invoker off.
    pub(crate) fn remove_site(&mut self, site_id: u64) {
        self.core.remove_site(site_id);
    }

    /// Gives the counters. This visits every zombie and site.
    pub(crate) fn stats(&self) -> NavigationStats {
        self.core.stats()
    }
}
