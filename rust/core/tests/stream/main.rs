//! The movement stream, from the graph through a network to the decoder.

#![allow(missing_docs)]

mod any_bytes;
mod bad_links;
mod game;
mod rules;
