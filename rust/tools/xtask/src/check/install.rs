//! `cargo install`, both ways.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};
use zopt_build::{root, target_directory};

use crate::files;

const VERSION: &str = env!("CARGO_PKG_VERSION");
/// What `zopt` needs from this repository.
const LIBRARIES: [&str; 2] = ["zopt-core", "zopt-sim"];

pub(super) fn check(shell: &Shell) -> Result<()> {
    let desk = tempfile::tempdir()?;
    let _elsewhere = shell.push_dir(desk.path());
    // Unoptimised, because this is a check of files and manifests. The two installs share their dependencies.
    let _quick = [
        shell.push_env("CARGO_TARGET_DIR", target_directory().join("install")),
        shell.push_env("CARGO_PROFILE_DEV_OPT_LEVEL", "0"),
        shell.push_env("CARGO_PROFILE_DEV_DEBUG", "false"),
    ];
    let repository = desk.path().join("repository");
    commit_working_tree(shell, &repository)?;
    let url = format!("file://{}", repository.display());
    cmd!(shell, "cargo install --quiet --debug --locked --root from-git --git {url}").run()?;
    install_from_crates(shell, &repository)?;

    for sources in ["repository", "crates"] {
        shell.remove_path(sources)?;
    }
    let (from_git, from_crates) = (hash_of_sends(shell, "from-git")?, hash_of_sends(shell, "from-crates")?);
    ensure!(from_git == from_crates, "the two installs disagree: {from_git} and {from_crates}");
    println!("both installs of zopt run, with the hash {from_git}");
    Ok(())
}

/// A repository of its own holds uncommitted work too, and can be fetched when this one is a shallow clone.
fn commit_working_tree(shell: &Shell, repository: &Path) -> Result<()> {
    let root = root();
    let listed = cmd!(shell, "git -C {root} ls-files -z --cached --others --exclude-standard").read()?;
    for file in listed.split_terminator('\0').filter(|file| root.join(file).is_file()) {
        files::copy(root, file, repository)?;
    }
    let _inside = shell.push_dir(repository);
    cmd!(shell, "git init --quiet").run()?;
    cmd!(shell, "git add --all").run()?;
    Ok(cmd!(shell, "git -c user.name=check -c user.email=check@example.invalid commit --quiet -m check").run()?)
}

fn install_from_crates(shell: &Shell, repository: &Path) -> Result<()> {
    let manifest = repository.join("Cargo.toml");
    let packages = LIBRARIES.iter().chain(&["zopt", "zombie-optimize"]).flat_map(|name| ["--package", name]);
    cmd!(shell, "cargo package --quiet --no-verify --manifest-path {manifest} {packages...}").run()?;
    let crates = shell.create_dir("crates")?;
    for name in LIBRARIES.iter().chain(&["zopt"]) {
        let packaged = target_directory().join(format!("install/package/{name}-{VERSION}.crate"));
        cmd!(shell, "tar -xzmf {packaged} -C {crates}").run()?;
    }
    // The unpacked crates stand in for the published ones.
    let patches = LIBRARIES.map(|name| format!("{name}.path = '{name}-{VERSION}'\n")).concat();
    shell.write_file(crates.join(".cargo/config.toml"), format!("[patch.crates-io]\n{patches}"))?;
    let installed = shell.current_dir().join("from-crates");
    let _inside = shell.push_dir(crates.join(format!("zopt-{VERSION}")));
    // Enters the patches in the lock file, and leaves every other version as it is.
    cmd!(shell, "cargo update --quiet --workspace").run()?;
    Ok(cmd!(shell, "cargo install --quiet --debug --locked --root {installed} --path .").run()?)
}

fn hash_of_sends(shell: &Shell, install: &str) -> Result<String> {
    let zopt = shell.current_dir().join(install).join("bin/zopt");
    let json =
        cmd!(shell, "{zopt} simulate siege --zombies 100 --players 2 --frames 60 --policy adaptive --json").read()?;
    let figures = &serde_json::from_str::<Value>(&json)?["policies"][0];
    ensure!(figures["sends_per_second_per_connection"].as_f64() > Some(0.0), "zopt {install} sent nothing: {json}");
    Ok(figures["hash"].to_string())
}
