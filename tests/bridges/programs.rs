//! C and C++ programs, linked to the archive that a game gets.

use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use zopt_build::{Archive, HOST_TARGET, build_archive, root};

use crate::horde;

static ARCHIVE: LazyLock<Archive> = LazyLock::new(|| build_archive(HOST_TARGET).unwrap());

fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}\n{}", output.status, String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Builds a program with the compiler that `variable` names, runs it, and returns what it prints.
fn build_and_run(name: &str, variable: &str, default_compiler: &str, arguments: &[&str]) -> String {
    let program = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{name}-{default_compiler}"));
    let mut compiler = Command::new(std::env::var(variable).unwrap_or_else(|_| default_compiler.to_owned()));
    compiler.current_dir(root()).args(["-O1", "-Wall", "-Wextra", "-Wshadow", "-Wundef", "-Werror", "-Iinclude"]);
    output_of(compiler.args(arguments).arg(&ARCHIVE.path).args(&ARCHIVE.system_libraries).arg("-o").arg(&program));
    output_of(&mut Command::new(program))
}

fn assert_same_as_rust(variable: &str, default_compiler: &str, arguments: &[&str]) {
    let expected = horde::run().unwrap();
    assert!(expected.sends > 5_000 && expected.leaves > 100 && expected.reuses > 1_000, "{expected:?}");
    assert_eq!(build_and_run("horde", variable, default_compiler, arguments), expected.line());
}

/// A C compiler links no C++ runtime, so this also shows that the archive needs none.
#[test]
fn a_c_program_gets_the_same_sends_as_rust() {
    assert_same_as_rust("CC", "cc", &["-std=c99", "-pedantic", "tests/bridges/horde.c"]);
}

#[test]
fn a_cpp_program_without_exceptions_or_rtti_gets_the_same_sends_as_rust() {
    let arguments = ["-std=c++17", "-fno-exceptions", "-fno-rtti", "tests/bridges/horde.cc", "include/zopt_bridge.cc"];
    assert_same_as_rust("CXX", "c++", &arguments);
}

#[test]
fn a_c_program_gets_every_gameplay_decision() {
    let output = build_and_run("gameplay", "CC", "cc", &["-std=c99", "-pedantic", "tests/bridges/gameplay.c"]);
    let expected = [
        "pose 0 then 1, 1 stale",
        "target 8 and 8",
        "orders 6 0 2 4 5 7",
        "attack 1, hit 42 by 0, variant 31, from 2 s",
        "review 1, URO 2",
    ];
    assert_eq!(output.lines().collect::<Vec<_>>(), expected);
}

/// The plugin's build rules and docs/c-api.md list these by hand.
#[test]
#[cfg(target_env = "gnu")]
fn the_archive_needs_only_the_documented_system_libraries() {
    assert_eq!(ARCHIVE.system_libraries, ["-lgcc_s", "-lutil", "-lrt", "-lpthread", "-lm", "-ldl", "-lc"]);
}
