//! Writes the fixtures of tests/compatibility.

use anyhow::Result;
use xshell::{Shell, cmd};
use zopt_build::root;
use zopt_core::Settings;

use crate::files;

/// Replaces this version's folder, and leaves those of other versions alone.
pub(crate) fn freeze(shell: &Shell) -> Result<()> {
    let folder = root().join("tests/compatibility").join(env!("CARGO_PKG_VERSION"));
    shell.remove_path(&folder)?;
    files::copy(root(), "include/zopt.h", &folder)?;
    for caller in ["check.h", "horde.h", "horde.c", "horde.cc", "gameplay.c", "stream.c"] {
        files::copy(&root().join("tests/bridges"), caller, &folder)?;
    }
    files::copy(&root().join("tests/compatibility"), "trace.csv", &folder)?;
    let settings = Settings::default().describe();
    let lines: String = settings.iter().map(|setting| format!("{} = {}\n", setting.key(), setting.value)).collect();
    shell.write_file(folder.join("settings.toml"), lines)?;

    // The graded policy's enters and leaves follow from the documented rules alone.
    let _inside = shell.push_dir(&folder);
    let replay = "replay trace.csv --settings settings.toml --policy graded --send-log sends.csv --json".split(' ');
    shell.write_file("figures.json", cmd!(shell, "cargo run --quiet --package zopt -- {replay...}").read()? + "\n")?;
    let sends = shell.read_file("sends.csv")?;
    let crossings: String = sends.lines().filter(|row| !row.ends_with(",send")).map(|row| format!("{row}\n")).collect();
    shell.write_file("crossings.csv", crossings)?;
    shell.remove_path("sends.csv")?;
    println!("wrote {}", folder.display());
    Ok(())
}
