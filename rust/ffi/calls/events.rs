//! The calls for attacks, hits and montages.

use zopt_core::events::{
    self, EventKind, EventStats, Hit, HitChannel, HitMessage, HitReaction, HitSide, MontageEvent, MontageSection,
    MontageStart, MontageWatch, Playhead, Reliability,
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

    /// Gives whether a reliable multicast may go on a channel with this many of its reliable buffer's slots in use.
    pub(crate) fn has_reliable_room(&self, unacknowledged: u32, capacity: u32) -> bool {
        self.core.has_reliable_room(unacknowledged, capacity)
    }

    /// Gives how many of one zombie's events in a frame are sent, counting from the newest.
    pub(crate) fn max_montages_per_frame(&self) -> u32 {
        self.core.max_montages_per_frame()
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

/// Gives where a montage is `elapsed_s` later, if it keeps its course through its sections, or that it is over.
pub(crate) fn montage_advance(
    sections: &[MontageSection],
    playhead: &Playhead,
    elapsed_s: f64,
) -> Result<MontageStart, Error> {
    events::montage_advance(sections, playhead, elapsed_s)
}

/// Takes in where a montage is seen now, `elapsed_s` after `watch` was made, and gives the next watch.
pub(crate) fn watch_montage(
    sections: &[MontageSection],
    watch: &MontageWatch,
    seen: &Playhead,
    elapsed_s: f64,
) -> Result<MontageWatch, Error> {
    events::watch_montage(sections, watch, seen, elapsed_s)
}

/// Gives the side of a zombie struck by a blow that travels along `blow_yaw_degrees`.
pub(crate) fn hit_side(facing_yaw_degrees: f64, blow_yaw_degrees: f64) -> Result<HitSide, Error> {
    events::hit_side(facing_yaw_degrees, blow_yaw_degrees)
}

/// Picks among the reactions that fit a hit best, by its seed, and gives its place. Every platform picks the same.
pub(crate) fn pick_hit_reaction(seed: u32, side: HitSide, reactions: &[HitReaction]) -> Result<u32, Error> {
    events::pick_hit_reaction(seed, side, reactions)
}
