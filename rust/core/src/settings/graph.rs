//! The settings of replication.

use super::field::{choice, section};

choice! {
    /// When a zombie is due.
    enum Policy {
        Graded = "graded",
        Adaptive = "adaptive",
    }
}

section! {
    struct GraphSettings {
        /// When a zombie is due for a connection: `graded` at the rate of its grade, or `adaptive` when that client would
        /// show it out of place.
        policy: Policy = Policy::Adaptive;
        /// Sends a second for an actor whose class sets no rate. 0 is every frame.
        rate_hz: f32 = 0.0, 0..=10_000;
        /// How near a viewer must be for an actor whose class sets no cull distance. 0 is any distance.
        cull_distance_cm: f32 = 15_000.0, 0..=1e13;
        /// How far past its cull distance an actor goes before it leaves, as a share of that distance. Too small, and
        /// an actor on the edge is spawned again and again.
        leave_margin: f32 = 0.05, 0..=1;
        /// The most that a scope multiplies the cull distance of the zombies in its view. A field of view of 53 degrees
        /// or less counts as a scope. 1 switches this off.
        max_scope_reach: f32 = 2.0, 1..=8;
        /// Ignores height when culling.
        cull_on_ground_plane: bool = false;
        /// Multiplies the score of an actor whose class sets no priority. Higher scores are sent first.
        priority: f32 = 1.0, 0..=10_000;
        /// How much being near a viewer adds to the score.
        distance_scale: f32 = 1.0, 0..=10_000;
        /// How much each period since the last send adds to the score.
        starvation_scale: f32 = 1.0, 0..=10_000;
        /// Added to the score.
        bias: f32 = 0.0, -10_000..=10_000;
        /// How many frames a client keeps an actor, unsent, after it stops being relevant.
        linger_frames: u32 = 0, 0..=65_535;
        /// The most sends to one connection in a frame. 0 is no limit.
        max_sends_per_frame: u32 = 0, 0..=1_000_000;
        /// The most bytes a second to one connection. 0 is no limit.
        max_bytes_per_second: u32 = 0, 0..=1e9;
        /// The most bytes a second to all connections together, as on a listen host. Each gets an equal part, and what
        /// it does not use goes to the others. The game's own calls come on top. 0 is no limit.
        uplink_bytes_per_second: u32 = 0, 0..=1e9;
        /// The most actors that one client is asked to spawn in a frame. 0 is no limit.
        max_enters_per_frame: u32 = 0, 0..=1_000_000;
        /// The share of a connection's speed, where it is known, that zombies may use. A full link drops the game's own
        /// unreliable calls.
        zombie_link_share: f32 = 0.7, 0.01..=1;
        /// The most zombies that a client whose speed is known is asked to spawn in a frame. 0 is no limit.
        zombie_enters_per_frame: u32 = 16, 0..=1_000_000;
        /// The size assumed for a send until the host has reported real ones.
        assumed_send_bytes: u32 = 24, 1..=65_535;
        /// The size assumed for an actor's first send until the host has reported real ones.
        assumed_enter_bytes: u32 = 96, 1..=65_535;
        /// The most actors that one connection holds. Past it, the nearest are kept.
        max_channels: u32 = 32_768, 1..=1_048_576;
        /// Slows down an actor whose sends carry no change, until one does.
        back_off: bool = false;
        /// How long an actor's sends carry no change before it starts to back off.
        back_off_after_s: f32 = 2.0, 0..=3_600;
        /// The rate that an unchanging actor backs off to. Its next change can wait this long to be noticed.
        back_off_rate_hz: f32 = 2.0, 0.01..=10_000;
    }
}
