//! What zombies tell clients besides their movement: how reliably an event goes, and who hears the details of a hit.

mod course;
mod montage;
mod outbox;
mod reaction;
mod records;

use std::collections::BTreeMap;

pub use course::{MontageSection, MontageWatch, Playhead, montage_advance, watch_montage};
pub use montage::{MontageEvent, MontageStart, hit_variant, montage_start};
use outbox::{Outbox, Waiting};
pub use reaction::{HitReaction, HitSide, PartFit, hit_side, pick_hit_reaction};
pub use records::{EventKind, EventStats, Hit, HitChannel, HitMessage, Reliability};

use crate::error::{Refusals, check_elapsed};
use crate::locations::Locations;
use crate::records::check_position;
use crate::settings::EventSettings;
use crate::{Error, Location, Settings};

/// Decides how the events of one server world are sent.
#[derive(Clone, Debug)]
pub struct Events {
    settings: EventSettings,
    now_s: f64,
    players: Locations,
    /// Of the connection that hits were last queued for. Kept for its memory.
    viewers: Locations,
    outboxes: BTreeMap<u64, Outbox>,
    counters: EventStats,
}

impl Events {
    /// Makes one that knows no players and no connections.
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.events,
            now_s: 0.0,
            players: Locations::default(),
            viewers: Locations::default(),
            outboxes: BTreeMap::new(),
            counters: EventStats::default(),
        }
    }

    /// Takes new settings. Hits that already wait keep their delivery.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.settings = settings.events;
    }

    /// Begins a frame, with where the players are.
    ///
    /// A bad location is skipped and the frame still begins, which [`Error::PartlyRefused`] reports.
    pub fn update(&mut self, elapsed_s: f64, players: &[Location]) -> Result<(), Error> {
        check_elapsed(elapsed_s)?;
        self.now_s += elapsed_s;
        for outbox in self.outboxes.values_mut() {
            self.counters.dropped += outbox.begin_frame(self.now_s, &self.settings);
        }
        self.players.replace(players)
    }

    /// How to send the multicast of an event on a zombie. It is the same for everyone who gets it.
    pub fn delivery(&self, kind: EventKind, zombie: &Location) -> Result<Reliability, Error> {
        check_position(zombie.position_cm)?;
        let reliable_within_cm = match kind {
            EventKind::ATTACK => self.settings.reliable_attack_distance_cm,
            EventKind::HIT => self.settings.reliable_hit_distance_cm,
            EventKind::TAGGED => 0.0,
            EventKind(kind) => return Err(Error::invalid("kind", kind, "one of the event kinds")),
        };
        Ok(delivery_at(self.players.distance_cm(zombie.position_cm), reliable_within_cm))
    }

    /// Whether a reliable multicast may go on a channel with this many of its reliable buffer's slots in use.
    pub fn has_reliable_room(&self, unacknowledged: u32, capacity: u32) -> bool {
        unacknowledged < outbox::reliable_slots(capacity, &self.settings)
    }

    /// How many of one zombie's events in a frame are sent, counting from the newest.
    pub fn max_montages_per_frame(&self) -> u32 {
        self.settings.max_montages_per_frame
    }

    /// Queues, for one connection, those of `hits` that it should hear of. A split screen has several `viewers`.
    ///
    /// A bad viewer or hit is skipped and the rest apply, which [`Error::PartlyRefused`] reports.
    pub fn queue_hits(&mut self, connection_id: u64, viewers: &[Location], hits: &[Hit]) -> Result<(), Error> {
        let viewers_taken = self.viewers.replace(viewers);
        let (settings, outbox) = (&self.settings, self.outboxes.entry(connection_id).or_default());
        let mut refusals = Refusals::default();
        for hit in hits {
            refusals.note(check_position(hit.position_cm).map(|()| {
                let distance_cm = self.viewers.distance_cm(hit.position_cm);
                if hit.has_channel == 0 || distance_cm >= f64::from(settings.hit_details_distance_cm) {
                    self.counters.skipped += 1;
                } else {
                    let delivery = delivery_at(distance_cm, settings.reliable_hit_distance_cm);
                    let waiting = Waiting { hit_id: hit.hit_id, since_s: self.now_s };
                    self.counters.dropped += outbox.push(waiting, delivery, settings);
                }
            }));
        }
        viewers_taken.and(refusals.into_result())
    }

    /// Writes the hits of a connection's next message, oldest first. Call it until a message is empty, each frame.
    pub fn next_hit_message(&mut self, channel: &HitChannel, hit_ids: &mut [u64]) -> HitMessage {
        let Some(outbox) = self.outboxes.get_mut(&channel.connection_id) else { return HitMessage::default() };
        let message = outbox.next_message(channel, &self.settings, hit_ids);
        let EventStats { sent_reliably, sent_unreliably, .. } = &mut self.counters;
        let sent = if message.delivery == Reliability::RELIABLE { sent_reliably } else { sent_unreliably };
        *sent += u64::from(message.count);
        message
    }

    /// Forgets a connection that has closed, with its hits. One that had none queued is ignored.
    pub fn remove_connection(&mut self, connection_id: u64) {
        self.counters.dropped += self.outboxes.remove(&connection_id).map_or(0, |outbox| outbox.len());
    }

    /// The counters.
    pub fn stats(&self) -> EventStats {
        EventStats {
            oldest_waiting_hit_id: self.outboxes.values().filter_map(Outbox::oldest_hit_id).min().unwrap_or(u64::MAX),
            waiting: self.outboxes.values().map(Outbox::len).sum(),
            ..self.counters
        }
    }
}

fn delivery_at(distance_cm: f64, reliable_within_cm: f32) -> Reliability {
    if distance_cm < f64::from(reliable_within_cm) { Reliability::RELIABLE } else { Reliability::UNRELIABLE }
}
