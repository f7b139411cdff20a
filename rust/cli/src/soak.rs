//! `zopt soak`.

use std::process;

use anyhow::Result;
use clap::Args;
use zopt_sim::{Soak, SoakTally};

use crate::options::within;
use crate::terminal;

/// Apart from that for bad input, so that a script can tell the two.
const FOUND_A_FAULT: i32 = 1;

/// Runs a server through a long night, checks every frame against brute force, and fails if memory grows
#[derive(Args)]
#[command(after_help = "Example:\n  zopt soak --hours 2 --seed 7")]
pub(crate) struct SoakNight {
    /// Simulated time, at 30 frames a second
    #[arg(long, value_name = "N", default_value_t = 24.0, value_parser = within(0.1..=10_000.0))]
    hours: f64,
    /// The same seed gives the same night
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

impl SoakNight {
    pub(crate) fn run(self) -> Result<()> {
        let soak = Soak { hours: self.hours, seed: self.seed };
        let progress = terminal::progress(soak.frames())?;
        let result = soak.run(&mut |frames| progress.set_position(frames));
        drop(progress);
        match result {
            Ok(tally) => terminal::print(summary(&soak, &tally)),
            Err(fault) => {
                _ = terminal::print_aside(format!("fault: {fault:#}"));
                process::exit(FOUND_A_FAULT)
            }
        }
    }
}

fn summary(soak: &Soak, tally: &SoakTally) -> String {
    let rows = [
        ("frames", soak.frames()),
        ("waves", tally.waves),
        ("zombies", tally.zombies),
        ("swaps of records", tally.swaps),
        ("deaths told to clients", tally.announced_deaths),
        ("joins", tally.joins),
        ("travels", tally.travels),
        ("actors gone dormant", tally.sleeps),
        ("sends", tally.sends),
        ("stream messages", tally.messages),
        ("lost messages", tally.lost_messages),
        ("reused answers", tally.reused_answers),
        ("places checked on clients", tally.checked_places),
        ("overloaded frames", tally.overloaded_frames),
        ("pauses", tally.pauses),
        ("hitches", tally.hitches),
        ("peak heap bytes, first half", tally.peak_heap_bytes[0]),
        ("peak heap bytes, second half", tally.peak_heap_bytes[1]),
    ];
    let rows = rows.map(|(name, count)| [name.to_owned(), terminal::whole(count as f64)]);
    let table = terminal::table([&format!("{} h, seed {}", soak.hours, soak.seed), "count"], rows);
    format!("{table}\n\nEvery frame agreed with brute force, and memory stayed flat.")
}
