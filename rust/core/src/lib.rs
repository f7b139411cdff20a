//! Every decision of Zombie Optimize: what a game server sends, ticks and queries for a large horde.
//!
//! The crate has no I/O, clock, threads or global state, so the same inputs give the same results on every CPU. Units
//! are Unreal's: centimetres, seconds and degrees, with Z up and yaw 0 along +X.
//!
//! Items that are hidden from these pages serve this project's own tools, and may change in any release.

pub mod cache;
mod error;
pub mod events;
pub mod graph;
mod handle;
pub mod manager;
pub mod navigation;
mod places;
pub mod recording;
mod records;
pub mod settings;
mod stagger;
pub mod stream;
mod throttle;
pub mod uro;
mod vector;

pub use error::Error;
pub use graph::Graph;
pub use handle::{Handle, Registry};
pub use places::Location;
pub use records::{ActorFlags, ActorState, MAX_COORDINATE_CM, RateChange, Viewer};
pub use settings::Settings;
