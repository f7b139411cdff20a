//! The `zopt` command: runs the library that the plugin links, without the engine.

mod bench;
mod capacity;
mod explain;
mod gameplay;
mod options;
mod play;
mod run_options;
mod settings;
mod showcase;
mod soak;
mod summary;
mod terminal;

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

/// The same as for a bad command line.
const BAD_INPUT: u8 = 2;

/// Runs the Zombie Optimize library without the engine. With no command, simulates the siege. With no option
/// either, then shows 10,000 zombies in a town.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    simulate: play::Simulate,
}

const EXAMPLES: &str = "Examples:
  zopt
  zopt simulate --zombies 10000 --crowd --ground town --report town.html
  zopt capacity --players 15 --uplink 2500 --latency-ms 75 --loss 3
  zopt replay night.csv --report night.html
  zopt explain night.csv --actor BP_Zombie_C_41 --connection Ann --frame 5120
  zopt settings --set adaptive.max_error_px=3 --ini
  zopt bench crowd
  zopt soak --hours 2";

#[derive(Subcommand)]
enum Command {
    Simulate(play::SimulateScene),
    Replay(play::Replay),
    Capacity(capacity::PlanCapacity),
    Explain(explain::Explain),
    Settings(settings::PrintSettings),
    Bench(bench::Bench),
    Soak(soak::SoakNight),
}

fn run(arguments: Arguments) -> Result<()> {
    match arguments.command {
        None if std::env::args_os().len() == 1 => showcase::run(),
        None => arguments.simulate.run(play::SIEGE),
        Some(Command::Simulate(simulate)) => simulate.run(),
        Some(Command::Replay(replay)) => replay.run(),
        Some(Command::Capacity(capacity)) => capacity.run(),
        Some(Command::Explain(explain)) => explain.run(),
        Some(Command::Settings(settings)) => settings.run(),
        Some(Command::Bench(bench)) => bench.run(),
        Some(Command::Soak(soak)) => soak.run(),
    }
}

/// Whether the reader of our output has had enough, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}

fn main() -> ExitCode {
    match run(Arguments::parse()) {
        Err(error) if !is_closed_pipe(&error) => {
            _ = writeln!(io::stderr(), "error: {error:#}");
            ExitCode::from(BAD_INPUT)
        }
        _ => ExitCode::SUCCESS,
    }
}
