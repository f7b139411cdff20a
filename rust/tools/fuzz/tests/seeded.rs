//! Feeds each harness its seeds, and then damaged copies of them. `ZOPT_FUZZ_SCALE=100` runs a hundred times as many.

use std::panic::catch_unwind;
use std::path::Path;
use std::{env, fs};

use zopt_fuzz::{HARNESSES, damage};

/// Some inputs must be accepted, or the harness is testing only the first check.
fn feed(name: &str, inputs: usize) {
    let harness = HARNESSES.iter().find(|harness| harness.name == name).unwrap();
    let inputs = inputs * env::var("ZOPT_FUZZ_SCALE").map_or(1, |scale| scale.parse().unwrap());
    let (seeds, mut accepted) = ((harness.seeds)(), 0);
    for number in 0..inputs {
        let mut input = seeds[number % seeds.len()].clone();
        let changes = if number < seeds.len() { 0 } else { 1 + number / seeds.len() % 4 };
        (0..changes).for_each(|change| damage(&mut input, harness.is_text, (4 * number + change) as u64));
        let Ok(is_accepted) = catch_unwind(|| (harness.run)(&input)) else {
            let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{number}"));
            fs::write(&path, input).unwrap();
            panic!("input {number} failed, and is in {}", path.display());
        };
        accepted += usize::from(is_accepted);
    }
    assert!(accepted >= inputs / 10, "only {accepted} of {inputs} inputs were accepted");
}

#[test]
fn any_trace_is_played_or_refused() {
    feed("trace", 400);
}

#[test]
fn any_memory_in_a_recording_is_resumed_or_passed_over() {
    feed("memory", 200);
}

#[test]
fn any_settings_are_played_or_refused_whole() {
    feed("settings", 200);
}

#[test]
fn no_sequence_of_calls_fails_and_its_recording_replays_exactly() {
    feed("calls", 300);
}

#[test]
fn any_message_is_refused_whole_or_gives_states_that_can_be_shown() {
    feed("decoder", 2_000);
}

#[test]
fn no_acknowledgement_touches_another_connection() {
    feed("acknowledgements", 500);
}

#[test]
fn the_harness_makes_every_call_that_can_fail() {
    let made = [include_str!("../src/calls/table.rs"), include_str!("../src/calls/objects.rs")].concat();
    let header = include_str!(concat!(env!("ZOPT_INCLUDE"), "/zopt.h"));
    let calls: Vec<_> = header.lines().filter_map(|line| line.strip_prefix("ZoptStatus ")?.split('(').next()).collect();
    // Abandoning fails on purpose, and the sinks are shared by the whole process.
    let is_left_out = |call: &str| call.ends_with("_abandon") || ["zopt_set_log", "zopt_set_span_sink"].contains(&call);
    let is_made = |call: &str| made.split(|it: char| !it.is_ascii_alphanumeric() && it != '_').any(|word| word == call);
    let missing: Vec<_> = calls.iter().filter(|call| !is_left_out(call) && !is_made(call)).collect();
    assert!(calls.len() > 100 && missing.is_empty(), "add these to rust/tools/fuzz/src/calls/table.rs: {missing:?}");
}
