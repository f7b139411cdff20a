//! The `zopt` command, run as a user runs it.

mod commands;
mod compatibility;
mod figures;
mod forms;
mod game;
mod planning;
mod recordings;
mod records;
mod soak;
mod traces;
mod walking;

use std::fs;
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to run the command in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with_trace(contents: impl AsRef<[u8]>) -> Self {
        let desk = Self::new();
        desk.write("trace.csv", contents);
        desk
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_zopt"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command
    }

    fn run(&self, arguments: &str) -> Output {
        self.command(arguments).output().unwrap()
    }

    /// What a run that must succeed prints.
    #[track_caller]
    fn text(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "zopt {arguments}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// The figures of a run of one policy.
    #[track_caller]
    fn figures(&self, arguments: &str) -> Value {
        self.json(arguments)["policies"][0].take()
    }

    /// The rows of the send log of the trace under `graded`, which must score without a fault.
    #[track_caller]
    fn sends(&self, options: &str) -> Vec<String> {
        let figures = self.figures(&format!("replay trace.csv --policy graded --send-log sends.csv {options}"));
        assert_faultless(&figures);
        self.read("sends.csv").lines().skip(1).map(str::to_owned).collect()
    }

    #[track_caller]
    fn assert_refused(&self, arguments: &str, cause: &str) {
        let output = self.run(arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause), "expected {cause:?} in {message:?}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    }
}

#[track_caller]
fn assert_faultless(figures: &Value) {
    assert!(["missing", "ghosts", "out_of_order"].iter().all(|fault| figures[fault] == 0), "{figures}");
}
