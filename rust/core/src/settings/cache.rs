//! The settings of the query cache.

use super::field::section;

section! {
    struct CacheSettings {
        /// Lets zombies share the answers to their queries. When off, each runs its own and none is kept.
        enabled: bool = true;
        /// Allows reuse only in a horde of at least `min_zombies`. A few zombies can afford answers of their own.
        only_in_hordes: bool = true;
        /// The smallest horde that reuses answers, while `only_in_hordes` is on.
        min_zombies: u32 = 100, 0..=1_048_576;
        /// A narrow query reuses the answer of a zombie nearer than this.
        narrow_range_cm: f32 = 300.0, 1..=1e9;
        /// A wide query reuses the answer of a zombie nearer than this.
        wide_range_cm: f32 = 1_000.0, 1..=1e9;
        /// The most that two zombies' directions to their target may differ in a similar approach.
        max_approach_degrees: f32 = 30.0, 0..=180;
        /// How long an answer that names locations lasts.
        location_lifetime_s: f32 = 30.0, 0..=1e6;
        /// How long an answer that names only actors lasts. 0 is for ever, which suits a choice that does not depend on
        /// where they are.
        actor_lifetime_s: f32 = 0.0, 0..=1e6;
        /// How long a zombie waits for others' queries before it runs its own. 0 never waits.
        max_wait_s: f32 = 2.0, 0..=3_600;
        /// How many of an answer's best items are kept and handed out in turn.
        max_items: u32 = 64, 1..=65_535;
        /// The most answers that one zombie holds. Past it, its oldest goes.
        max_answers_per_zombie: u32 = 8, 1..=64;
    }
}
