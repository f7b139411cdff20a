//! Every decision of Zombie Optimize: what a game server sends, ticks and queries for a large horde.
//!
//! The crate has no I/O, clock, threads or global state, so the same inputs give the same results on every CPU. Units
//! are Unreal's: centimetres, seconds and degrees, with Z up and yaw 0 along +X.
//!
//! The `tools` feature adds what this project's own tools need, such as playing a recording back. Those items may
//! change in any release.

// Only the tools reach the code that reads recordings. Builds with the feature still find what is really unused.
#![cfg_attr(not(feature = "tools"), allow(dead_code, unreachable_pub))]

pub mod cache;
mod clock;
pub mod crowd;
mod error;
pub mod events;
mod extrapolation;
mod fixed_point;
pub mod graph;
mod handle;
mod lanes;
mod locations;
pub mod manager;
pub mod navigation;
#[cfg(feature = "tools")]
pub mod playback;
pub mod recording;
mod records;
mod registry;
mod replication;
pub mod settings;
mod simd;
mod stagger;
pub mod stream;
mod throttle;
pub mod transport;
pub mod uro;
mod visible_moves;
pub mod walk;

pub use error::Error;
pub use extrapolation::ACTOR_EXTRAPOLATION_S;
pub use graph::Graph;
pub use handle::Handle;
pub use locations::Location;
pub use records::{ActorFlags, ActorState, MAX_COORDINATE_CM, RateChange, Viewer, limit_fov};
pub use registry::Registry;
pub use settings::Settings;
pub use visible_moves::find_visible_moves;
