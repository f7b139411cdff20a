//! The settings of walking.

use super::field::section;

section! {
    struct WalkSettings {
        /// A zombie without an actor stops within this distance of its target.
        stop_distance_cm: f32 = 150.0, 40..=1e5;
        /// One that is off the ground is put on the nearest within this distance. Beyond 5 m to the side, it first waits a
        /// second for each 5 m, in case its own tile is about to come. One that starts on a roof with no way is moved as far.
        snap_cm: f32 = 5_000.0, 150..=1e4;
        /// A target that is off the ground is walked to at the nearest ground within this distance. Otherwise it is ignored.
        /// The horde comes as near to a player on a crate or behind a wall.
        target_snap_cm: f32 = 2_000.0, 0..=1e5;
        /// A zombie whose way to every target is longer than this waits. It bounds the search on a large map.
        max_way_cm: f32 = 100_000.0, 100..=1e8;
        /// How long one search for the ways takes, or a quarter of this after the ground has changed. Halving it doubles the
        /// search's cost, and the horde notices sooner that a target has gone round a wall.
        search_interval_s: f32 = 1.0, 0.05..=10;
        /// How many tiles of the navmesh are copied in a frame, or four times as many while zombies wait.
        tiles_per_frame: u32 = 4, 1..=1_024;
        /// The most navigation invokers that keep ground under the zombies and on their way. Each has the radii of the
        /// `navigation` section.
        max_invokers: u32 = 128, 0..=1_024;
    }
}
