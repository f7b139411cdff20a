//! The settings of the manager.

use super::field::section;

section! {
    struct ZombieSettings {
        /// A zombie nearer than this is in LOD0.
        lod0_distance_cm: f32 = 600.0, 0..=1e9;
        /// A zombie nearer than this is in LOD1 at worst, even out of view.
        lod1_distance_cm: f32 = 1_200.0, 0..=1e9;
        /// A zombie nearer than this is in LOD2 at worst.
        lod2_distance_cm: f32 = 3_000.0, 0..=1e9;
        /// A zombie nearer than this is in LOD3 at worst. From here on it is Invisible.
        lod3_distance_cm: f32 = 10_000.0, 0..=1e9;
        /// How far past an edge a zombie goes before it takes the farther LOD, as a share of the edge's distance. Too
        /// small, and one that paces along the edge flips between two.
        lod_margin: f32 = 0.05, 0..=1;
        /// The most zombies measured in a frame. 0 is all of them.
        distance_updates_per_frame: u32 = 64, 0..=1_048_576;
        /// The most zombies given a farther LOD's movement values in a frame. 0 is all that wait.
        movement_updates_per_frame: u32 = 50, 0..=1_048_576;
        /// Both limits grow with the horde, so that all of it is measured within this many frames. 0 keeps them fixed.
        max_lap_frames: u32 = 5, 0..=10_000;
        /// Widens each camera's view on every side, to cover a quick turn.
        view_margin_degrees: f32 = 10.0, 0..=180;
        /// Width over height of the tallest view that a player may have, so that its corners count as in view.
        view_aspect_ratio: f32 = 1.33, 0.1..=10;
        /// The least that a remote player sees, before zoom. A zombie whose cull distance is longer is seen as far as
        /// that. 0 is any distance.
        remote_view_distance_cm: f32 = 16_000.0, 0..=1e9;
        /// The radius that the view test assumes for a zombie which gives none.
        bounds_radius_cm: f32 = 100.0, 0..=1e6;
        /// Rotation is smoothed only for ranks below this.
        smoothed_ranks: u32 = 30, 0..=1_048_576;
        /// Rotation is smoothed only while the average frame rate is above this.
        smoothing_frame_rate_hz: f32 = 30.0, 0..=1_000;
        /// Lets the LOD cap movement iterations.
        manage_movement_iterations: bool = true;
        /// Lets the LOD lengthen the movement tick interval.
        manage_movement_interval: bool = true;
        /// Lets the LOD hide the mesh and stop its bones' physics update.
        manage_mesh: bool = true;
        /// Lets the LOD switch off the shadow.
        manage_shadow: bool = true;
        /// Lets the LOD switch off the capsule's hit events for physics contacts.
        manage_hit_events: bool = true;
        /// Lets rank and frame rate switch off rotation smoothing.
        manage_rotation_smoothing: bool = true;
    }
}

impl ZombieSettings {
    /// Where each LOD ends.
    pub(crate) fn edges_cm(&self) -> [f32; 4] {
        [self.lod0_distance_cm, self.lod1_distance_cm, self.lod2_distance_cm, self.lod3_distance_cm]
    }

    pub(super) fn check_together(&self) -> Result<(), String> {
        let edges_cm = self.edges_cm();
        (1..edges_cm.len()).find(|&lod| edges_cm[lod] < edges_cm[lod - 1]).map_or(Ok(()), |lod| {
            Err(format!(
                "zombies.lod{lod}_distance_cm is {}, but must be at least zombies.lod{}_distance_cm, which is {}",
                edges_cm[lod],
                lod - 1,
                edges_cm[lod - 1]
            ))
        })
    }
}

section! {
    struct GradeSettings {
        /// Sends a second at grade 0. 0 is every frame.
        grade0_rate_hz: f32 = 12.0, 0..=10_000;
        /// Sends a second at grade 1. 0 is every frame.
        grade1_rate_hz: f32 = 8.0, 0..=10_000;
        /// Sends a second at grade 2. 0 is every frame.
        grade2_rate_hz: f32 = 6.0, 0..=10_000;
        /// Sends a second at grade 3. 0 is every frame.
        grade3_rate_hz: f32 = 4.0, 0..=10_000;
        /// Sends a second at grade 4, which only a pinned zombie has. 0 is every frame.
        grade4_rate_hz: f32 = 3.0, 0..=10_000;
        /// Sends a second for an Invisible zombie. 0 is every frame.
        invisible_rate_hz: f32 = 1.0, 0..=10_000;
        /// A zombie of this rank or less is promoted.
        last_promoted_rank: u32 = 30, 0..=1_048_576;
        /// How many grades a promoted zombie gains. 0 switches promotion off.
        promotion: u32 = 2, 0..=4;
        /// The slowest grade of an attacking zombie that is not Invisible.
        attacking_grade: u32 = 2, 0..=4;
    }
}

section! {
    struct LodSettings {
        /// The most movement iterations in a tick. 0 leaves the zombie's own.
        max_movement_iterations: u32 = 4, 0..=25;
        /// The time between movement ticks, unless the zombie is attacking, falling, in root motion, in a player's view,
        /// or within one such tick of a corner, its goal or a local camera's view. 0 is every frame.
        movement_interval_s: f32 = 0.0, 0..=60;
        /// Shows the mesh and poses its physics bodies. A zombie in view keeps both regardless. With this off, hide a
        /// zombie by its actor, since the mesh's own visibility is put back.
        mesh: bool = true;
        /// Casts a shadow.
        shadow: bool = true;
        /// Raises the capsule's hit events for physics contacts. Those of the character's own movement always fire.
        hit_events: bool = true;
    }
}

/// One section for each LOD, nearest first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LodTable(pub(crate) [LodSettings; 5]);

impl Default for LodTable {
    fn default() -> Self {
        let lod0 = LodSettings::default();
        let lod1 = LodSettings { max_movement_iterations: 2, shadow: false, ..lod0 };
        let lod2 = LodSettings { hit_events: false, ..lod1 };
        let lod3 = LodSettings { max_movement_iterations: 1, ..lod2 };
        let invisible = LodSettings { movement_interval_s: 1.0, ..lod2 };
        Self([lod0, lod1, lod2, lod3, invisible])
    }
}

section! {
    struct CorpseSettings {
        /// How long a corpse lies still and unchanged before it counts as settled.
        settle_s: f32 = 2.0, 0..=3_600;
        /// Sends a second for a settled corpse. Without the graph, a player who comes in range waits up to a period for it.
        rate_hz: f32 = 0.5, 0.01..=1_000;
        /// The same under the graph, for a class that marks its changes.
        marked_rate_hz: f32 = 0.05, 0.01..=1_000;
    }
}
