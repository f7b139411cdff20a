//! Zombies without actors: who has one, and which records a client has been told of.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Result, ensure};
use zopt_core::Handle;
use zopt_core::crowd::{Crowd, Swap};
use zopt_core::stream::{Notice, RecordEvent};

use super::scene::{Body, Scene};
use super::seat::{CULL_CM, LEAVE_CM, SLACK_CM};

pub(super) const KIND: u32 = 5;
const MOST_ACTORS: u64 = 24;
const PROMOTE_CM: f64 = 1_000.0;
const DEMOTE_CM: f64 = 1_400.0;
/// Records enter a few dozen in a frame, and their actors after them.
pub(super) const ENTERING_FRAMES: u64 = 8;

pub(super) fn settings() -> String {
    format!(
        "crowd = {{ max_actors = {MOST_ACTORS}, reserved_actors = 0, promote_distance_cm = {PROMOTE_CM}, \
         demote_distance_cm = {DEMOTE_CM} }}\n"
    )
}

/// A record gets an actor only near a player, and never past the cap.
pub(super) fn check_swaps(crowd: &Crowd, swaps: &[Swap], scene: &Scene) -> Result<()> {
    ensure!(crowd.stats().actors <= MOST_ACTORS, "{} records have actors", crowd.stats().actors);
    for &Swap { actor, .. } in swaps.iter().filter(|swap| swap.gets_actor != 0) {
        let position_cm = scene.actors[&actor].body.position_cm;
        let is_near = scene.players.iter().flatten().any(|it| it.body.position_cm.distance(position_cm) < PROMOTE_CM);
        ensure!(is_near, "{actor:?} got an actor far from every player");
    }
    Ok(())
}

/// A record that a client may have.
struct Stay {
    /// Since when it has been one that the client must have, if it is.
    required_since: Option<u64>,
    /// The last tick in which it was alive and not out of range.
    allowed_at: u64,
}

/// One client's records.
#[derive(Default)]
pub(super) struct Roll {
    stays: BTreeMap<Handle, Stay>,
    /// By the decoder's notices.
    present: BTreeSet<Handle>,
}

impl Roll {
    /// Takes a frame's truth, and the notices of a client that shows `shown_tick`. Gives how many were of deaths.
    pub(super) fn follow(&mut self, scene: &Scene, player: &Body, notices: &[Notice], shown_tick: u64) -> Result<u64> {
        for (&handle, actor) in scene.actors.iter().filter(|(_, actor)| actor.is_record) {
            let distance_cm = actor.body.position_cm.distance(player.position_cm);
            if distance_cm < LEAVE_CM + SLACK_CM {
                let since = self.stays.get(&handle).filter(|stay| stay.allowed_at + 1 == scene.tick);
                let since = since.and_then(|stay| stay.required_since).unwrap_or(scene.tick);
                let required_since = (distance_cm < CULL_CM - SLACK_CM).then_some(since);
                self.stays.insert(handle, Stay { required_since, allowed_at: scene.tick });
            }
        }
        self.stays.retain(|_, stay| stay.allowed_at >= shown_tick);
        for notice @ &Notice { actor, event, kind, .. } in notices {
            let is_in_turn =
                if event == RecordEvent::ENTERED { self.present.insert(actor) } else { self.present.remove(&actor) };
            let is_true = kind == KIND && (event != RecordEvent::DIED || !scene.actors.contains_key(&actor));
            ensure!(is_in_turn && is_true, "the client was wrongly told {notice:?}");
        }
        Ok(notices.iter().filter(|notice| notice.event == RecordEvent::DIED).count() as u64)
    }

    /// Whether the client has had time to get a living record.
    pub(super) fn is_due(&self, record: Handle, scene: &Scene, shown_tick: u64) -> bool {
        let stay = self.stays.get(&record).filter(|stay| stay.allowed_at == scene.tick);
        stay.and_then(|stay| stay.required_since).is_some_and(|since| since + ENTERING_FRAMES <= shown_tick)
    }

    pub(super) fn has(&self, record: Handle) -> bool {
        self.present.contains(&record)
    }

    /// For a link that has long been clean, on which `shown` of the records that the client has are shown.
    pub(super) fn check(&self, scene: &Scene, shown: usize, shown_tick: u64) -> Result<()> {
        for &record in self.stays.keys() {
            ensure!(
                self.has(record) || !self.is_due(record, scene, shown_tick),
                "the client lacks the record {record:?}"
            );
        }
        for record in &self.present {
            ensure!(self.stays.contains_key(record), "the client still has the record {record:?}");
        }
        ensure!(shown == self.present.len(), "the stream shows {shown} of the client's {} records", self.present.len());
        Ok(())
    }
}
