//! Harnesses that turn any bytes into a use of the library, and panic if it breaks a promise.
//!
//! `run.sh` feeds them from libFuzzer, and `tests/` from a seeded generator.

mod calls;
mod choices;
mod damage;
mod game;
mod memory;
mod settings;
mod stream;
mod trace;

pub use damage::damage;

/// One way into the library.
#[derive(Clone, Copy)]
pub struct Harness {
    /// What `run.sh` calls it.
    pub name: &'static str,
    /// Tries one input, and says whether the library accepted enough of it to do real work.
    pub run: fn(&[u8]) -> bool,
    /// Inputs that are accepted, to start from.
    pub seeds: fn() -> Vec<Vec<u8>>,
    /// Whether its inputs are lines of text.
    pub is_text: bool,
}

/// Every harness.
pub const HARNESSES: [Harness; 6] = [
    Harness { name: "trace", run: trace::run, seeds: trace::seeds, is_text: true },
    Harness { name: "memory", run: memory::run, seeds: memory::seeds, is_text: false },
    Harness { name: "settings", run: settings::run, seeds: settings::seeds, is_text: true },
    Harness { name: "calls", run: calls::run, seeds: calls::seeds, is_text: false },
    Harness { name: "decoder", run: stream::run_decoder, seeds: stream::decoder_seeds, is_text: false },
    Harness { name: "acknowledgements", run: stream::run_server, seeds: stream::server_seeds, is_text: false },
];
