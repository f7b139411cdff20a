//! Runs the library without the engine: scenes, traces, a server and its clients, baselines and benchmarks.
//!
//! **This crate is internal** to the `zopt` command. Its API may change in any release.
//!
//! A [`Source`] gives rows, which the world applies. For each [`Contender`] a server chooses sends, a transport carries
//! them to clients, and a score compares what the clients show with the truth.

pub mod bench;
pub mod capacity;
mod client;
mod copies;
mod engine_link;
mod explain;
pub mod files;
pub mod gameplay;
mod ground;
mod histogram;
mod history;
mod inert;
pub mod limits;
mod lists;
mod logs;
mod outcome;
mod relevance;
mod replayed;
mod report;
mod row;
mod run;
mod score;
mod server;
mod session;
mod setting_values;
pub mod settings_text;
mod siege;
mod soak;
mod source;
mod trace;
mod walked;
mod world;

pub use client::Network;
pub use explain::{Explanation, Question};
pub use ground::{Ground, Triangle};
pub use outcome::Outcome;
pub use replayed::Replayed;
pub use run::{Outputs, Run};
pub use score::{Figures, RecordFigures, StreamFigures};
pub use server::{Contender, Difference, EngineCost, STREAM_KEY};
pub use setting_values::UPLINK_KEY;
pub use siege::Siege;
pub use soak::{Soak, SoakTally};
pub use source::{Provenance, Source, WalkFigures};
pub use trace::open_trace;
pub use walked::Walked;
