//! `zopt explain`.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use zopt_sim::{Explanation, Question};

use crate::run_options::{RunOptions, open};
use crate::terminal;

/// Says why an actor was or was not sent to a connection in one frame of a trace
#[derive(Args)]
#[command(after_help = "Examples:
  zopt explain night.csv --actor BP_Zombie_C_41 --connection Ann --frame 5120
  zopt explain night.csv --actor BP_Zombie_C_41 --connection Ann --frame 5120 --policy graded")]
pub(crate) struct Explain {
    /// A game's recording or any other trace; it may be gzipped, and - is standard input
    #[arg(value_name = "TRACE.csv")]
    trace: PathBuf,
    /// The actor's id, or its name in the game
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    actor: String,
    /// The same for the connection; it may be left out if there is only one
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    connection: Option<String>,
    /// The frame, as the trace numbers it
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    frame: i64,
    /// Prints the answer as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    run: RunOptions,
}

impl Explain {
    pub(crate) fn run(self) -> Result<()> {
        let mut trace = open(&self.trace)?;
        let run = self.run.for_trace(&*trace)?;
        run.inert_settings(&*trace).iter().for_each(terminal::warn);
        let question = Question { actor: &self.actor, connection: self.connection.as_deref(), frame: self.frame };
        let progress = terminal::progress(self.frame.abs_diff(trace.frames().start) + 1)?;
        let explanation = run.explain(&mut *trace, &question, &mut || progress.inc(1))?;
        drop(progress);

        let Explanation { actor, connection, frame, policy, text, first_difference, .. } = &explanation;
        if let Some(difference) = first_difference {
            terminal::warn(format!(
                "the replay differs from the game since frame {}, so this may not be the game's reason",
                difference.frame
            ));
        }
        let (actor, connection) = (terminal::harmless(actor), terminal::harmless(connection));
        match self.json {
            true => terminal::print_json(&explanation),
            false => terminal::print(format!("{actor}, for {connection}, in frame {frame} ({policy})\n{text}")),
        }
    }
}
