//! Installs tools that Debian lacks.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};
use zopt_build::target_directory;

/// Installs packages from conda-forge into a folder of their own, unless they are there, and returns it.
pub(super) fn install(shell: &Shell, packages: &[&str]) -> Result<PathBuf> {
    let _turn = super::take_turn("micromamba")?;
    let prefix = target_directory().join("tools").join(packages[0].replace('=', "-"));
    let finished = prefix.join("installed");
    let create = || {
        shell.remove_path(&prefix)?;
        cmd!(shell, "micromamba create -qy --override-channels -c conda-forge -p {prefix} {packages...}").run()?;
        shell.write_file(&finished, "")
    };
    if !finished.exists() && create().is_err() {
        thread::sleep(Duration::from_secs(10));
        create().with_context(|| format!("installing {packages:?}, which needs micromamba on the PATH"))?;
    }
    Ok(prefix)
}
