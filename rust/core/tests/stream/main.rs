//! The movement stream, from the graph through a network to the decoder.

#![allow(missing_docs)]

mod any_bytes;
mod bad_links;
mod game;
mod motion;
#[path = "../graph/playback.rs"]
mod playback;
mod recording;
mod records;
mod rules;
