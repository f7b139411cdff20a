//! The calls for attacks, hits and montages.

use zopt_core::events::{
    self, EventKind, EventStats, Hit, HitChannel, HitMessage, MontageEvent, MontageStart, Reliability,
};
use zopt_core::{Error, Location, Settings};

/// Decides how the attacks and hits of one server world are sent.
pub struct Events {
    core: events::Events,
}

impl Events {
    /// Makes one that knows no players. `settings` is TOML, and what it leaves out has its default.
    pub(crate) fn new(settings: &str) -> Result<Self, Error> {
        Ok(Self { core: events::Events::new(&Settings::from_toml(settings)?) })
    }

    /// Replaces all settings, whole or not at all.
    pub(crate) fn apply_settings(&mut self, settings: &str) -> Result<(), Error> {
        Settings::from_toml(settings).map(|settings| self.core.apply_settings(&settings))
    }

    /// Begins a frame, with where the players are. A bad location is skipped.
    pub(crate) fn update(&mut self, elapsed_s: f64, players: &[Location]) -> Result<(), Error> {
        self.core.update(elapsed_s, players)
    }

    /// Gives how to send the multicast of an event on a zombie.
    pub(crate) fn delivery(&self, kind: EventKind, zombie: &Location) -> Result<Reliability, Error> {
        self.core.delivery(kind, zombie)
    }

    /// Queues, for one connection, those of `hits` that it should hear of. The host numbers the connections.
    pub(crate) fn queue_hits(&mut self, connection_id: u64, viewers: &[Location], hits: &[Hit]) -> Result<(), Error> {
        self.core.queue_hits(connection_id, viewers, hits)
    }

    /// Writes the hits of a connection's next message, which holds at most 64. Call it until a message is empty, each
    /// frame.
    pub(crate) fn next_hit_message(&mut self, channel: &HitChannel, hit_ids: &mut [u64]) -> HitMessage {
        self.core.next_hit_message(channel, hit_ids)
    }

    /// Forgets a connection that has closed, with its hits.
    pub(crate) fn remove_connection(&mut self, connection_id: u64) {
        self.core.remove_connection(connection_id);
    }

    /// Gives the counters.
    pub(crate) fn stats(&self) -> EventStats {
        self.core.stats()
    }
}

/// Picks one of `variants` hit reactions, from 0. Every platform and every version picks the same for a seed.
pub(crate) fn hit_variant(seed: u32, variants: u32) -> Result<u32, Error> {
    events::hit_variant(seed, variants)
}

/// Gives whether a client plays a montage that the server may have started a while ago, and from where.
pub(crate) fn montage_start(event: &MontageEvent) -> Result<MontageStart, Error> {
    events::montage_start(event)
}
