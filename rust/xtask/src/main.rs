//! The repository's own chores.

use anyhow::Result;
use clap::Parser;
use zopt_build::{HOST_TARGET, build_archive, generate};

/// The repository's own chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Writes both bridges, include/ and docs/settings.md from their sources.
    Generate,
    /// Builds the archive that a game links, and prints its path and the system libraries that it needs.
    Archive {
        /// The target triple.
        #[arg(long, default_value = HOST_TARGET)]
        target: String,
    },
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Generate => {
            for file in generate::files()?.iter().filter(|file| !file.is_current()) {
                file.write()?;
                println!("wrote {}", file.path);
            }
        }
        Task::Archive { target } => {
            let archive = build_archive(&target)?;
            println!("{} {}", archive.path.display(), archive.system_libraries.join(" "));
        }
    }
    Ok(())
}
