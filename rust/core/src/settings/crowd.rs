//! The settings of zombies without actors.

use super::field::section;

section! {
    struct CrowdSettings {
        /// A record gets an actor within this distance of a player or an anchor.
        promote_distance_cm: f32 = 2_500.0, 0..=1e6;
        /// It gives the actor up beyond this one. Too near the other, and a zombie on the edge swaps back and forth.
        demote_distance_cm: f32 = 3_500.0, 0..=1e7;
        /// The most records that have actors at once, corpses included.
        max_actors: u32 = 200, 0..=50_000;
        /// How many of those are kept for the game to ask for at once, as when a record is shot. At most half are.
        reserved_actors: u32 = 8, 0..=50_000;
        /// The most records that get an actor in a frame, and the most that give one up.
        swaps_per_frame: u32 = 4, 1..=1_000;
        /// A record keeps its actor for at least this long.
        least_actor_s: f32 = 2.0, 0..=3_600;
        /// How long one that has died keeps it, unless it is pinned. If the living need it, it goes after the least time.
        corpse_actor_s: f32 = 8.0, 0..=3_600;
        /// When all actors are in use, a record takes the farthest one's if its distance is below this share of that one's.
        takeover_share: f32 = 0.7, 0..=1;
        /// How far back a trace can look. A player whose round trip is longer has to lead their aim by the rest.
        max_rewind_s: f32 = 0.5, 0..=2;
        /// Instances within this distance of a viewer cast shadows.
        shadow_distance_cm: f32 = 5_000.0, 0..=1e7;
        /// How long the instance of a record that died lies there, after its death clip. With no such clip it goes at once.
        corpse_s: f32 = 5.0, 0..=3_600;
        /// The most such corpses. The oldest goes first.
        max_corpses: u32 = 1_000, 0..=50_000;
    }
}

impl CrowdSettings {
    /// How many actors go to records that are merely near.
    pub(crate) fn unreserved_actors(&self) -> usize {
        (self.max_actors - self.reserved_actors.min(self.max_actors / 2)) as usize
    }

    /// When a record that swaps at `now_s` may next do so.
    pub(crate) fn next_swap_s(&self, now_s: f64) -> f64 {
        now_s + f64::from(self.least_actor_s)
    }

    pub(super) fn check_together(&self) -> Result<(), String> {
        let Self { promote_distance_cm, demote_distance_cm, .. } = self;
        if demote_distance_cm >= promote_distance_cm {
            return Ok(());
        }
        Err(format!(
            "crowd.demote_distance_cm is {demote_distance_cm}, but must be at least crowd.promote_distance_cm, which is \
             {promote_distance_cm}"
        ))
    }
}
