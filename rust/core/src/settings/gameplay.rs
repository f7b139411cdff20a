//! The settings of animation, events, navigation and targeting.

use super::field::section;

section! {
    struct PoseSettings {
        /// A server refreshes the bones of a zombie near a player's line of aim, since they are its hitboxes.
        follow_aim: bool = true;
        /// How far to each side of a line of aim still counts as near it. Wider covers a quicker turn, and ticks more
        /// poses.
        aim_half_angle_degrees: f32 = 3.0, 0..=80;
        /// Added to a zombie's bounds in that test, which matters most close up.
        aim_margin_cm: f32 = 50.0, 0..=1e6;
        /// How long bones stay fresh after the aim has moved on, or after a shot passed by.
        aim_linger_s: f32 = 0.25, 0..=3_600;
        /// A server refreshes the bones of a zombie whose montage has notifies, since those may read them.
        follow_notifies: bool = true;
    }
}

section! {
    struct SignificanceSettings {
        /// What a zombie in LOD0 starts from. A machine that is not a pure client scales it down by rank.
        lod0_base: f32 = 1.0, 0..=1_000;
        /// What a zombie in LOD1 starts from.
        lod1_base: f32 = 0.8, 0..=1_000;
        /// What a zombie in LOD2 starts from.
        lod2_base: f32 = 0.6, 0..=1_000;
        /// What a zombie in LOD3 starts from.
        lod3_base: f32 = 0.4, 0..=1_000;
        /// What an Invisible zombie starts from.
        invisible_base: f32 = 0.0, 0..=1_000;
        /// The least that rank can leave in LOD0.
        lod0_minimum: f32 = 0.4, 0..=1_000;
        /// The least that rank can leave in LOD1.
        lod1_minimum: f32 = 0.3, 0..=1_000;
        /// The least that rank can leave in LOD2.
        lod2_minimum: f32 = 0.2, 0..=1_000;
        /// The least that rank can leave in LOD3.
        lod3_minimum: f32 = 0.1, 0..=1_000;
        /// The least that rank can leave an Invisible zombie.
        invisible_minimum: f32 = 0.0, 0..=1_000;
        /// Taken off a zombie straight behind the camera. One at its side loses half, and one straight ahead nothing.
        angle_penalty: f32 = 0.6, 0..=1_000;
        /// Added while it attacks.
        attacking_bonus: f32 = 2.0, 0..=1_000;
        /// Added for a giant.
        giant_bonus: f32 = 1.0, 0..=1_000;
        /// A change no larger than this is not reported, which spares the engine a call.
        tolerance: f32 = 0.01, 0..=1_000;
        /// The most that a zombie keeps when it dies or is pooled.
        inactive_limit: f32 = 1.0, 0..=3_000;
        /// How long it keeps that, for its death to play. Then it has 0, and its graph runs only while it is seen.
        inactive_linger_s: f32 = 3.0, 0..=1e9;
    }
}

section! {
    struct UroSettings {
        /// The time between reviews of the decorative meshes. The frame rate is averaged over it.
        review_interval_s: f32 = 1.0, 0.01..=3_600;
        /// Update Rate Optimization goes off when the average frame rate is above this.
        frame_rate_hz: f32 = 60.0, 0..=10_000;
        /// It comes back on when the rate is this share below that.
        frame_rate_margin: f32 = 0.1, 0..=1;
        /// Having come back, it stays on this long, since it may itself be what lifts the rate.
        hold_s: f32 = 10.0, 0..=3_600;
    }
}

section! {
    struct EventSettings {
        /// An attack's multicast is reliable if any player is nearer than this.
        reliable_attack_distance_cm: f32 = 200.0, 0..=1e9;
        /// A hit's multicast is reliable if any player is nearer than this. So are its details, for such a player.
        reliable_hit_distance_cm: f32 = 1_000.0, 0..=1e9;
        /// A connection gets the details of hits nearer than this.
        hit_details_distance_cm: f32 = 15_000.0, 0..=1e9;
        /// The most hits in one message. Keep a message within one packet.
        hits_per_message: u32 = 16, 1..=64;
        /// The most messages of hits to one connection in a frame.
        messages_per_frame: u32 = 4, 1..=1_000;
        /// Once a channel's reliable buffer is this full, reliable hits wait and montages go unreliably. The rest is left
        /// for the game's own calls.
        reliable_buffer_share: f32 = 0.5, 0.05..=0.9;
        /// A reliable hit that has waited this long is dropped.
        max_reliable_wait_s: f32 = 15.0, 0..=3_600;
        /// An unreliable hit that has waited this long is dropped.
        max_unreliable_wait_s: f32 = 1.0, 0..=3_600;
        /// The most reliable hits that wait for one connection, and the most unreliable ones. Past it, the oldest goes.
        max_waiting_hits: u32 = 16_384, 1..=1_048_576;
        /// The most events that one zombie sends in a frame. Past it, the oldest go. Keep them within one packet.
        max_montages_per_frame: u32 = 32, 1..=256;
    }
}

section! {
    struct NavigationSettings {
        /// An invoker builds navmesh this far around it. An actor's own invoker component keeps its own radii.
        generation_radius_cm: f32 = 3_000.0, 1..=1e9;
        /// It keeps navmesh this far around it, and at least as far as it builds.
        removal_radius_cm: f32 = 5_000.0, 1..=1e9;
        /// The time between checks of each building, spawner and waypoint.
        check_interval_s: f32 = 1.0, 0.01..=3_600;
        /// During a wave, a building's invoker is on while a player is within this.
        building_range_cm: f32 = 50_000.0, 0..=1e9;
        /// The same for a spawner that can spawn, and has no range of its own.
        spawner_range_cm: f32 = 15_000.0, 0..=1e9;
        /// A zombie has reached a waypoint within this, over the ground. Keep it under `generation_radius_cm`, so that
        /// the zombie's own invoker takes over.
        waypoint_reach_cm: f32 = 2_000.0, 0..=1e9;
        /// The time from a failed move request to its retry.
        retry_interval_s: f32 = 0.5, 0..=3_600;
        /// A move request that has failed or got no farther for this long is given up, as its goal may be out of reach.
        /// 0 never gives up.
        give_up_after_s: f32 = 30.0, 0..=1e6;
    }
}

section! {
    struct TargetingSettings {
        /// The time between choices of one wave zombie's target.
        interval_s: f32 = 0.5, 0.01..=3_600;
        /// A zombie keeps its target until another is nearer by more than this share, as a new target aborts its task.
        switch_margin: f32 = 0.05, 0..=1;
    }
}
