//! What a crowd and its view take and give. These cross the C boundary as they are, so they never grow.

use crate::error::{Error, require};
use crate::records::bit_set;
use crate::{ActorState, Handle};

/// A run of frames in an animation that was baked into a texture. It is no clip unless it has two frames or more.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clip {
    /// Its first frame.
    pub first_frame: u32,
    /// Its last, which is shown too.
    pub last_frame: u32,
}

impl Clip {
    pub(super) fn frames(self) -> f32 {
        (self.last_frame - self.first_frame + 1) as f32
    }

    pub(super) fn exists(self) -> bool {
        self.last_frame > self.first_frame
    }

    /// Whole frames only, since a fraction past the last would blend into the next clip.
    #[inline]
    pub(super) fn frame_at(self, played_frames: f32) -> f32 {
        (self.first_frame + played_frames as u32).min(self.last_frame) as f32
    }
}

/// What records of one kind have in common.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CrowdKind {
    /// Of its upright capsule, whose centre is the record's position.
    pub radius_cm: f32,
    /// From the capsule's centre to its top.
    pub half_height_cm: f32,
    /// Each record gets a top speed between this and the next.
    pub min_speed_cm_s: f32,
    /// The highest of those.
    pub max_speed_cm_s: f32,
    /// What a record starts with.
    pub health: f32,
    /// Not 0 if the host can make actors of it.
    pub has_class: u32,
    /// Added to the heading of its instances, for a mesh that does not face along X.
    pub mesh_yaw_degrees: f32,
    /// The rate at which its clips were baked.
    pub frames_per_s: f32,
    /// The speed at which its walk plays at that rate.
    pub stride_speed_cm_s: f32,
    /// Loops while it stands.
    pub idle: Clip,
    /// Loops while it moves.
    pub walk: Clip,
    /// Loops while it is attacking.
    pub attack: Clip,
    /// Plays once.
    pub death: Clip,
}

impl CrowdKind {
    /// A zombie of a person's size that walks, can have an actor, and has no clips.
    pub fn walker() -> Self {
        Self {
            radius_cm: 35.0,
            half_height_cm: 90.0,
            min_speed_cm_s: 100.0,
            max_speed_cm_s: 200.0,
            health: 100.0,
            has_class: 1,
            frames_per_s: 30.0,
            stride_speed_cm_s: 150.0,
            ..Self::default()
        }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let Self { radius_cm, half_height_cm, min_speed_cm_s, max_speed_cm_s, health, .. } = *self;
        require(radius_cm > 0.0 && radius_cm <= 1e4, "radius_cm", radius_cm, "above 0 and at most 10,000")?;
        let is_capsule = (radius_cm..=1e4).contains(&half_height_cm);
        require(is_capsule, "half_height_cm", half_height_cm, "from radius_cm to 10,000")?;
        require((0.0..=1e4).contains(&min_speed_cm_s), "min_speed_cm_s", min_speed_cm_s, "from 0 to 10,000")?;
        let is_range = (min_speed_cm_s..=1e4).contains(&max_speed_cm_s);
        require(is_range, "max_speed_cm_s", max_speed_cm_s, "from min_speed_cm_s to 10,000")?;
        require(health > 0.0 && health.is_finite(), "health", health, "above 0, and finite")?;

        let Self { mesh_yaw_degrees, frames_per_s, stride_speed_cm_s, .. } = *self;
        require(mesh_yaw_degrees.abs() <= 360.0, "mesh_yaw_degrees", mesh_yaw_degrees, "from -360 to 360")?;
        require((1.0..=1e3).contains(&frames_per_s), "frames_per_s", frames_per_s, "from 1 to 1,000")?;
        require((1.0..=1e4).contains(&stride_speed_cm_s), "stride_speed_cm_s", stride_speed_cm_s, "from 1 to 10,000")?;
        for (name, clip) in [("idle", self.idle), ("walk", self.walk), ("attack", self.attack), ("death", self.death)] {
            let is_valid = clip.first_frame <= clip.last_frame && clip.last_frame <= 1_000_000;
            require(is_valid, name, clip, "frames in order, up to 1,000,000")?;
        }
        Ok(())
    }
}

/// Why a zombie keeps its actor however far it is, as bits. It also does while its flags say that it attacks, falls
/// or is moved by an animation. Of these, only being pinned holds a corpse.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActorHolds(pub u32);

impl ActorHolds {
    /// No reason.
    pub const NONE: ActorHolds = ActorHolds(0);
    /// The game says so.
    pub const PINNED: ActorHolds = ActorHolds(1);
    /// It is doing what no instance can: playing a montage, lying as a ragdoll, or riding on something.
    pub const BUSY: ActorHolds = ActorHolds(2);
}

bit_set!(ActorHolds);

/// All that a server knows of one record.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CrowdRecord {
    /// Its last move.
    pub state: ActorState,
    /// Its kind's number.
    pub kind: u32,
    /// It is dead at 0.
    pub health: f32,
    /// The game's own. They stay on the server.
    pub game_bits: u32,
    /// Its own top speed.
    pub speed_cm_s: f32,
    /// Why it keeps its actor.
    pub holds: ActorHolds,
    /// 1 if it has an actor, and 0 if not.
    pub has_actor: u32,
}

/// A record is to get an actor, or to give one up.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Swap {
    /// The record.
    pub actor: Handle,
    /// Its kind's number.
    pub kind: u32,
    /// 1 if it gets one, and 0 if it gives one up.
    pub gets_actor: u32,
}

/// A record that a shot touches.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CrowdHit {
    /// The record.
    pub actor: Handle,
    /// Where its capsule is first touched.
    pub point_cm: [f64; 3],
    /// Where its centre was at the time that was asked about.
    pub centre_cm: [f64; 3],
    /// How far the shot had gone. For one of no length, how far the capsule is from its start.
    pub distance_cm: f64,
    /// Its kind's number.
    pub kind: u32,
    /// 1 if it has an actor, and 0 if not.
    pub has_actor: u32,
}

/// What a crowd holds now, and what it has done since it was made.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CrowdStats {
    /// Records, with those that have actors.
    pub records: u64,
    /// Those that have.
    pub actors: u64,
    /// Times that a record got an actor.
    pub promotions: u64,
    /// Times that one gave it up.
    pub demotions: u64,
    /// Records that have died.
    pub deaths: u64,
}

impl CrowdStats {
    /// The most records that a crowd holds.
    pub const MAX_RECORDS: u32 = 50_000;
}

/// One copy of a kind's mesh, with what motion vectors need of the frame before.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Instance {
    /// The record. That of a corpse is stale.
    pub actor: Handle,
    /// Where its feet are.
    pub position_cm: [f64; 3],
    /// Where they were. After a spawn or a teleport, where they are.
    pub previous_position_cm: [f64; 3],
    /// The Z and W of its quaternion, whose X and Y are 0.
    pub rotation: [f32; 2],
    /// What they were.
    pub previous_rotation: [f32; 2],
    /// The baked frame to show.
    pub frame: f32,
    /// The one that was shown.
    pub previous_frame: f32,
}

/// The instances that one component draws.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InstanceBatch {
    /// Their kind's number.
    pub kind: u32,
    /// 1 for those near enough to cast shadows, and 0 for the others.
    pub is_near: u32,
    /// Where they start in the array of instances.
    pub first: u32,
    /// How many there are, which may be 0.
    pub count: u32,
}

/// How long the arrays of a frame's instances have to be.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Drawing {
    /// Instances, corpses included.
    pub instances: u32,
    /// Batches: two for each kind.
    pub batches: u32,
}
