//! What the cache's settings mean.

use glam::DVec3;

use super::records::Sharing;
use crate::settings::CacheSettings;

/// What an item names, which decides how long its answer lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ItemKind {
    Location,
    StationaryActor,
    MovingActor,
}

#[derive(Clone, Debug)]
pub(super) struct Rules {
    settings: CacheSettings,
    least_approach_cosine: f64,
}

impl Rules {
    pub(super) fn new(settings: CacheSettings) -> Self {
        // A hair wider, so that rounding cannot turn away an approach at exactly the limit.
        let least_approach_cosine = libm::cos(f64::from(settings.max_approach_degrees).to_radians()) - 1e-12;
        Self { settings, least_approach_cosine }
    }

    pub(super) fn settings(&self) -> &CacheSettings {
        &self.settings
    }

    pub(super) fn allows_reuse(&self, zombies: usize) -> bool {
        self.settings.enabled && (!self.settings.only_in_hordes || zombies >= self.settings.min_zombies as usize)
    }

    /// Whether a waiting question, or a running query that it might wait for, is still within the longest wait.
    pub(super) fn allows_wait(&self, age_s: f64) -> bool {
        age_s < f64::from(self.settings.max_wait_s)
    }

    pub(super) fn range_cm(&self, sharing: Sharing) -> f64 {
        let settings = &self.settings;
        f64::from(if sharing.contains(Sharing::WIDE) { settings.wide_range_cm } else { settings.narrow_range_cm })
    }

    pub(super) fn lifetime_s(&self, kind: ItemKind) -> f64 {
        let limit_s = |lifetime_s: f32| if lifetime_s > 0.0 { f64::from(lifetime_s) } else { f64::INFINITY };
        let any_actor_s = limit_s(self.settings.actor_lifetime_s);
        match kind {
            ItemKind::Location => self.settings.location_lifetime_s.into(),
            ItemKind::StationaryActor => any_actor_s,
            ItemKind::MovingActor => any_actor_s.min(limit_s(self.settings.moving_actor_lifetime_s)),
        }
    }

    /// Whether the asker comes at the target behind the holder. A holder on the target has no direction to share.
    pub(super) fn is_similar_approach(&self, asker_cm: DVec3, holder_cm: DVec3, target_cm: DVec3) -> bool {
        let (asker, holder) = (target_cm - asker_cm, target_cm - holder_cm);
        let (asker_squared, holder_squared) = (asker.length_squared(), holder.length_squared());
        asker_squared > holder_squared
            && holder_squared > 0.0
            && asker.dot(holder) >= self.least_approach_cosine * (asker_squared * holder_squared).sqrt()
    }
}
