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
        /// A narrow query reuses the answer of a zombie that is nearer than this, and asked from nearer than this,
        /// while its target has moved by less.
        narrow_range_cm: f32 = 300.0, 1..=1e9;
        /// The same for a wide query.
        wide_range_cm: f32 = 1_000.0, 1..=1e9;
        /// The most that two zombies' directions to their target may differ in a similar approach.
        max_approach_degrees: f32 = 30.0, 0..=180;
        /// How long an answer that names locations lasts.
        location_lifetime_s: f32 = 30.0, 0..=1e6;
        /// The longest that an answer lasts if it names any actor, even a building. 0 sets no limit.
        actor_lifetime_s: f32 = 0.0, 0..=1e6;
        /// The longest that an answer lasts if it names an actor that moves, such as a player. 0 sets no limit.
        moving_actor_lifetime_s: f32 = 2.0, 0..=1e6;
        /// How long a zombie waits for others' queries before it runs its own. 0 never waits.
        max_wait_s: f32 = 2.0, 0..=3_600;
        /// How many of an answer's best items are kept and handed out in turn.
        max_items: u32 = 64, 1..=65_535;
        /// An All Matching query hands out only the items that reach this share of its best score. Lower spreads zombies
        /// further, over worse items, and 0 keeps all.
        all_matching_score_share: f32 = 0.75, 0..=1;
        /// The most answers that one zombie holds. Past it, its oldest goes.
        max_answers_per_zombie: u32 = 8, 1..=64;
    }
}
