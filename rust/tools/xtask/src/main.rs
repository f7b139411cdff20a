//! The repository's own chores.

mod bench;
mod check;
mod files;
mod freeze;
mod package;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use xshell::Shell;
use zopt_build::{HOST_TARGET, root, target_directory};

use crate::package::platform;

/// The repository's own chores.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Writes both bridges, include/ and docs/reference/settings.md from their sources.
    Generate,
    /// Builds the archive that a game links into UnrealPlugin/, and prints its path and the system libraries that it
    /// needs.
    Archive {
        /// The target triple.
        #[arg(long, default_value = HOST_TARGET)]
        target: String,
    },
    /// Writes the plugin as a folder and a zip that need no Rust.
    Package {
        /// A target to include. May be repeated.
        #[arg(long = "target", default_value = HOST_TARGET, value_parser = package::TARGETS)]
        targets: Vec<String>,
        /// A `zopt` that was built for one of the targets. Without it, only this machine's is built. May be repeated.
        #[arg(long = "zopt", value_name = "FILE")]
        zopts: Vec<PathBuf>,
        /// Where to write them, in place of target/package-unreal.
        #[arg(long)]
        out: Option<PathBuf>,
    },
    /// Writes this version's fixtures into tests/compatibility, for every later version to pass.
    Freeze,
    /// Times a whole replication frame on the stand-in engine, through the plugin and through the stock grid. Linux
    /// only.
    BenchFrame {
        /// `crowd` or `openworld`, in place of both.
        scene: Option<String>,
    },
    /// Runs a check that needs more than Rust and a C++ compiler. Linux only.
    #[command(subcommand)]
    Check(check::Check),
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    match Task::parse() {
        Task::Generate => {
            for file in zopt_codegen::files()?.iter().filter(|file| !file.is_current()) {
                file.write()?;
                println!("wrote {}", file.path);
            }
        }
        Task::Archive { target } => {
            let archive = package::install_in_clone(&target)?;
            println!("{} {}", archive.path.display(), archive.system_libraries.join(" "));
        }
        Task::Package { targets, zopts, out } => {
            let out = out.map_or_else(|| Ok(target_directory().join("package-unreal")), std::path::absolute)?;
            let mut chosen = platform::choose(&targets, &zopts)?;
            platform::build_own_zopt(&shell, &mut chosen)?;
            let package = package::write(&shell, &chosen, &out)?;
            print!(
                "wrote {}\nwrote {}\n{}",
                package.folder.display(),
                package.zip.display(),
                platform::describe(&chosen)
            );
            for name in chosen.iter().filter(|it| it.zopt.is_none()).map(|it| it.platform.name) {
                eprintln!("warning: there is no zopt for {name}. Build it there, and name it with --zopt.");
            }
            if out.ancestors().any(|folder| folder.ends_with("Plugins")) {
                eprintln!(
                    "warning: Unreal will find this second copy of the plugin. Move it out of Plugins, or use --out."
                );
            }
        }
        Task::Freeze => freeze::freeze(&shell)?,
        Task::BenchFrame { scene } => bench::frame(&scene.unwrap_or_default())?,
        Task::Check(check) => check.run(&shell)?,
    }
    Ok(())
}
