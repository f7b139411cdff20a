//! The records that more than one object takes. They cross the C boundary as they are, so they never grow.

use glam::{DVec3, Vec3};

use crate::Handle;
use crate::error::{Error, require};

/// The largest coordinate, in centimetres: 100 million km, more than Unreal's own world holds.
pub const MAX_COORDINATE_CM: f64 = 1e13;

/// What an actor is doing, as bits. Bits without a name here are ignored.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ActorFlags(pub u32);

impl ActorFlags {
    /// None of the others.
    pub const NONE: ActorFlags = ActorFlags(0);
    /// In an attack.
    pub const ATTACKING: ActorFlags = ActorFlags(1);
    /// In the air.
    pub const FALLING: ActorFlags = ActorFlags(2);
    /// Moved by an animation.
    pub const ROOT_MOTION: ActorFlags = ActorFlags(4);
    /// It did not travel to this position. Set it for that one move.
    pub const TELEPORTED: ActorFlags = ActorFlags(8);
    /// Four bits for the game. A change of them is sent like the start of an attack.
    pub const GAME: ActorFlags = ActorFlags(0xF0);
}

/// Gives a wrapped `u32` of bits its `contains` and `|`.
macro_rules! bit_set {
    ($name:ident) => {
        impl $name {
            /// Whether every bit of `other` is set.
            #[inline]
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }
        }

        impl std::ops::BitOr for $name {
            type Output = Self;

            #[inline]
            fn bitor(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }
    };
}
pub(crate) use bit_set;

bit_set!(ActorFlags);

/// Where an actor is and what it is doing. The host fills one for each actor that changed, and passes the same array
/// to the manager and the graph.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ActorState {
    /// The actor.
    pub actor: Handle,
    /// Its position.
    pub position_cm: [f64; 3],
    /// Its velocity, in centimetres a second.
    pub velocity_cm_s: [f32; 3],
    /// Its heading.
    pub yaw_degrees: f32,
    /// What it is doing.
    pub flags: ActorFlags,
}

impl ActorState {
    /// An actor at rest.
    pub fn at(actor: Handle, position_cm: [f64; 3]) -> Self {
        Self { actor, position_cm, ..Self::default() }
    }

    /// Whether [`check`](Self::check) would pass, with no branches.
    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        let [x, y, z] = self.position_cm.map(|cm| cm.abs() <= MAX_COORDINATE_CM);
        x & y & z & self.has_finite_motion()
    }

    #[inline(always)]
    pub(crate) fn has_finite_motion(&self) -> bool {
        let [x, y, z] = self.velocity_cm_s;
        // Times zero, a finite number gives zero and any other gives NaN, so one comparison tests them all.
        (x * 0.0 + y * 0.0) + (z * 0.0 + self.yaw_degrees * 0.0) == 0.0
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_position(self.position_cm)?;
        require(Vec3::from(self.velocity_cm_s).is_finite(), "velocity_cm_s", self.velocity_cm_s, "finite")?;
        require(self.yaw_degrees.is_finite(), "yaw_degrees", self.yaw_degrees, "finite")
    }
}

pub(crate) fn check_position(position_cm: [f64; 3]) -> Result<(), Error> {
    let is_valid = DVec3::from(position_cm).abs().cmple(DVec3::splat(MAX_COORDINATE_CM)).all();
    require(is_valid, "position_cm", position_cm, "finite, and within 1e13 of the origin")
}

/// A player's point of view.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Viewer {
    /// Where the camera is.
    pub position_cm: [f64; 3],
    /// Where it looks, at any length. Zero means unknown, and everything then counts as in view.
    pub direction: [f32; 3],
    /// The full horizontal field of view, above 0 and at most 360.
    pub fov_degrees: f32,
}

impl Viewer {
    /// A viewer with a 90° field of view, looking along +X.
    pub fn at(position_cm: [f64; 3]) -> Self {
        Self { position_cm, direction: [1.0, 0.0, 0.0], fov_degrees: 90.0 }
    }

    /// The same viewer, turned. A positive pitch looks up.
    #[must_use]
    pub fn facing(self, yaw_degrees: f32, pitch_degrees: f32) -> Self {
        let (yaw_sin, yaw_cos) = libm::sincosf(yaw_degrees.to_radians());
        let (pitch_sin, pitch_cos) = libm::sincosf(pitch_degrees.to_radians());
        Self { direction: [yaw_cos * pitch_cos, yaw_sin * pitch_cos, pitch_sin], ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_position(self.position_cm)?;
        require(Vec3::from(self.direction).is_finite(), "direction", self.direction, "finite")?;
        let fov = self.fov_degrees;
        require(fov > 0.0 && fov <= 360.0, "fov_degrees", fov, "above 0 and at most 360")
    }

    /// How much larger things look than at a 90° field of view; never below 1.
    pub(crate) fn zoom(&self) -> f32 {
        if self.fov_degrees >= 90.0 { 1.0 } else { 1.0 / libm::tanf((self.fov_degrees.max(0.01) / 2.0).to_radians()) }
    }
}

/// Gives the field of view to use for a client that claims this one: from 4 to 170 degrees.
///
/// A narrower one would let it ask for far zombies in every frame.
pub fn limit_fov(claimed_degrees: f32) -> Result<f32, Error> {
    let is_valid = claimed_degrees > 0.0 && claimed_degrees <= 360.0;
    require(is_valid, "claimed_degrees", claimed_degrees, "above 0 and at most 360")?;
    Ok(claimed_degrees.clamp(4.0, 170.0))
}

/// A new send rate for one actor.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RateChange {
    /// The actor.
    pub actor: Handle,
    /// Sends a second; 0 is every frame.
    pub rate_hz: f32,
}
