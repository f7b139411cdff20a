//! The checks that need more than Rust and a C++ compiler.

mod build_rules;
mod conda;
mod install;
mod old_libcxx;
mod package;
mod platforms;
mod tidy;

use std::fs::{self, File};

use anyhow::{Result, ensure};
use clap::Subcommand;
use xshell::Shell;
use zopt_build::{HOST_TARGET, target_directory};

use crate::package::LINUX;

#[derive(Subcommand)]
pub(crate) enum Check {
    /// Lints Build.cs, and runs it against stand-in rules on whole and on damaged packages.
    BuildRules,
    /// Unzips the package elsewhere, builds it with Unreal's Linux settings, and runs the plugin's tests on it.
    Package,
    /// Installs `zopt` from a git URL and from packaged crates, and runs it away from its sources.
    Install,
    /// Compiles the glue, the plugin and the example against libc++ 15, which Unreal 5.5 uses on Linux.
    OldLibcxx,
    /// Runs the archives on old glibc, old CPUs, Wine and AArch64, and compares the hashes of their sends.
    Platforms {
        /// Leaves out Win64 and AArch64, which need two more builds.
        #[arg(long)]
        linux_x64_only: bool,
    },
    /// Runs clang-tidy on the plugin, the example, the stand-in engine and their tests.
    Tidy,
    /// Runs actionlint on the GitHub workflow.
    Workflow,
}

impl Check {
    pub(crate) fn run(self, shell: &Shell) -> Result<()> {
        ensure!(HOST_TARGET == LINUX, "the checks run only on {LINUX}");
        match self {
            Self::BuildRules => build_rules::check(shell),
            Self::Package => package::check(shell),
            Self::Install => install::check(shell),
            Self::OldLibcxx => old_libcxx::check(shell),
            Self::Platforms { linux_x64_only } => platforms::check(shell, linux_x64_only),
            Self::Tidy => tidy::check(),
            Self::Workflow => Ok(shell.cmd(conda::install(shell, &["actionlint"])?.join("bin/actionlint")).run()?),
        }
    }
}

/// Waits for a turn with something that checks running side by side share. Dropping the file ends the turn.
fn take_turn(name: &str) -> Result<File> {
    let folder = target_directory().join("tools");
    fs::create_dir_all(&folder)?;
    let lock = File::create(folder.join(format!("{name}.lock")))?;
    lock.lock()?;
    Ok(lock)
}
