//! Any sequence of C calls, with valid memory but any handles, values, enums and lengths.
//!
//! None may end in `FAILED`, and a recording of them must replay exactly.

#![allow(unsafe_code, reason = "this is a host of the C ABI")]

mod arguments;
mod objects;
mod routines;
mod table;
mod values;

use std::ffi::CStr;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zombie_optimize::{Status, zopt_last_error};
use zopt_core::Handle;
use zopt_core::cache::Ticket;

use crate::choices::Choices;
use crate::trace;
use arguments::Memory;
use objects::Objects;
use routines::{ROUTINES, finish_recording};
use table::CALLS;
use values::Value;

struct Host<'a> {
    choices: Choices<'a>,
    objects: Objects,
    memory: Memory,
    /// The lists of handles and tickets also keep those that have gone stale, so that calls try them.
    actors: Vec<Handle>,
    connections: Vec<Handle>,
    tickets: Vec<Ticket>,
    now_s: f64,
    reach: Reach,
}

/// How far an input got.
struct Reach {
    /// By index in the table.
    accepted_calls: [bool; CALLS.len()],
    sends: u32,
    is_replayed: bool,
}

impl Host<'_> {
    fn any<T: Value>(&mut self) -> T {
        T::any(self)
    }

    fn make_any_call(&mut self) {
        let index = self.choices.below(CALLS.len());
        self.reach.accepted_calls[index] |= check(CALLS[index](self));
    }
}

/// Says whether a call was accepted.
fn check(status: Status) -> bool {
    // SAFETY: the last error always ends with a zero.
    assert!(status != Status::FAILED, "{:?}", unsafe { CStr::from_ptr(zopt_last_error()) });
    status == Status::OK
}

pub(crate) fn run(input: &[u8]) -> bool {
    play(input).sends > 0
}

fn play(input: &[u8]) -> Reach {
    let mut host = Host {
        choices: Choices(&[]),
        objects: Objects::NONE,
        memory: Memory::new(),
        actors: Vec::new(),
        connections: Vec::new(),
        tickets: Vec::new(),
        now_s: 0.0,
        reach: Reach { accepted_calls: [false; _], sends: 0, is_replayed: false },
    };
    // A recording is slow to check, so there is none until the input asks for one.
    let (record, others) = Objects::RENEWALS.split_last().expect("there are objects");
    others.iter().for_each(|renew| renew(&mut host));
    host.choices = Choices(input);
    while !host.choices.is_spent() {
        match host.choices.byte() {
            ..64 => _ = host.choices.pick(ROUTINES)(&mut host),
            64..252 => host.make_any_call(),
            252..255 => record(&mut host),
            255 => host.choices.pick(others)(&mut host),
        }
    }
    let text = finish_recording(&host).unwrap_or_default();
    let text = String::from_utf8_lossy(&text);
    if text.contains(",frame,elapsed_s") {
        check_replay(&text);
        host.reach.is_replayed = true;
    }
    host.reach
}

fn check_replay(text: &str) {
    let replayed = trace::replay(text.as_bytes(), trace::option::RECORDED);
    let Some(recording) = replayed.and_then(|outcome| outcome.recording) else { panic!("this was refused:\n{text}") };
    assert!(recording.is_resumed, "the memory in this was refused:\n{text}");
    assert!(recording.is_exact, "the replay of this differs at {:?}:\n{text}", recording.first_difference);
}

/// Random bytes already make a long run of valid calls, so no crafted seed is needed.
pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut random = Pcg32::seed_from_u64(1);
    let join_and_spawn_crowd = [0, 0, 1, 0, 3];
    (0..500).map(|_| join_and_spawn_crowd.into_iter().chain((0..2_000).map(|_| random.random())).collect()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_seeds_get_every_call_past_its_checks_and_many_are_replayed() {
        let reaches: Vec<_> = seeds().iter().map(|seed| play(seed)).collect();
        let is_never_accepted = |&index: &usize| !reaches.iter().any(|reach| reach.accepted_calls[index]);
        assert_eq!((0..CALLS.len()).filter(is_never_accepted).collect::<Vec<_>>(), [0; 0], "indices in the table");
        assert!(reaches.iter().filter(|reach| reach.is_replayed).count() > 20);
    }
}
