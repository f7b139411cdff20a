//! C and C++ programs, linked to the archive that a game gets.

use std::path::Path;
use std::process::Command;

use zopt_build::root;

use crate::compiler::{ARCHIVE, build_program, folder_for, output_of};
use crate::horde;

fn build_and_run(source: &str) -> String {
    let program = build_program(source, &Path::new("tests/bridges").join(source), "include".as_ref(), &[&ARCHIVE.path]);
    output_of(&mut Command::new(program))
}

fn assert_same_as_rust(source: &str) {
    let expected = horde::run().unwrap();
    assert!(expected.sends > 5_000 && expected.leaves > 100 && expected.reuses > 1_000, "{expected:?}");
    assert_eq!(build_and_run(source), expected.line().trim_end());
}

/// A C compiler links no C++ runtime, so this also shows that the archive needs none.
#[test]
fn a_c_program_gets_the_same_sends_as_rust() {
    assert_same_as_rust("horde.c");
}

#[test]
fn a_cpp_program_without_exceptions_or_rtti_gets_the_same_sends_as_rust() {
    assert_same_as_rust("horde.cc");
}

#[test]
fn a_c_program_gets_every_gameplay_decision() {
    let expected = [
        "pose 0 then 1, 1 stale",
        "target 8 and 8",
        "orders 6 0 2 4 5 7",
        "attack 1, hit 42 by 0, variant 31, from 2 s",
        "review 1, URO 2",
    ];
    assert_eq!(build_and_run("gameplay.c").lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_cpp_program_records_on_another_thread_and_asks_why() {
    let expected = ["200 gathers, 2 names, 1 end", "4 Not sent: it is out of range by 10 m"];
    assert_eq!(build_and_run("recording.cc").lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_c_program_streams_a_zombie() {
    let expected = ["at 500 300, moving at 120, facing 90", "the stream has another format version"];
    assert_eq!(build_and_run("stream.c").lines().collect::<Vec<_>>(), expected);
}

#[test]
fn a_c_program_swaps_draws_and_shoots_records() {
    let expected = [
        "kind 7 entered at 1024, kind 7 entered at 8192, 1 near, 1 far",
        "0 near, 1 far",
        "hit after 8157, killed 1",
        "kind 7 died at 8192, 0 near, 0 far",
    ];
    assert_eq!(build_and_run("records.c").lines().collect::<Vec<_>>(), expected);
}

#[test]
fn every_vector_width_gives_the_same_sends_before_or_after_a_second_rust_library() {
    let neighbour = folder_for("neighbour").join("neighbour").with_extension(ARCHIVE.path.extension().unwrap());
    let rustc = ["--edition", "2024", "--crate-type", "staticlib", "tests/bridges/neighbour.rs", "-o"];
    output_of(Command::new("rustc").current_dir(root()).args(rustc).arg(&neighbour));
    let mut lines = Vec::new();
    for archives in [[&*ARCHIVE.path, &neighbour], [&neighbour, &ARCHIVE.path]] {
        let probe = build_program("probe", "tests/bridges/probe.c".as_ref(), "include".as_ref(), &archives);
        lines.extend(["widest", "narrow", "plain"].map(|width| output_of(Command::new(&probe).arg(width))));
    }
    assert!(lines.iter().all(|line| line.starts_with("hash") && *line == lines[0]), "{lines:#?}");
}

/// Build.cs and docs/reference/c-api.md list these by hand.
#[test]
#[cfg(any(all(target_os = "linux", target_env = "gnu"), target_env = "msvc"))]
fn the_archive_needs_only_the_documented_system_libraries() {
    let linux = "-lgcc_s -lutil -lrt -lpthread -lm -ldl -lc";
    let win64 = "kernel32.lib ntdll.lib userenv.lib ws2_32.lib dbghelp.lib /defaultlib:msvcrt";
    assert_eq!(ARCHIVE.system_libraries.join(" "), if cfg!(windows) { win64 } else { linux });
}
