//! Compiles what a game compiles against libc++ 15, which Unreal 5.5 brings with it on Linux.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use xshell::{Shell, cmd};
use zopt_build::{root, target_directory};
use zopt_standin::{Build, Compiler, Configuration, PluginFiles, plugin_modules};

const PACKAGES: [&str; 2] = ["libc++-15-dev", "libc++abi-15-dev"];

pub(super) fn check(shell: &Shell) -> Result<()> {
    let (plugin_dir, include_dir) = (root().join("UnrealPlugin"), root().join("include"));
    let files =
        PluginFiles { plugin_dir: &plugin_dir, include_dir: &include_dir, archive: "nothing is linked".as_ref() };
    let build = Build {
        modules: plugin_modules(&files),
        configuration: Configuration { compiler: Compiler::ClangWithLibcxx, ..Configuration::default() },
        target_dir: target_directory().join("old-libcxx"),
    };
    build.check_plugins_against(&unpack_headers(shell)?)
}

/// Debian cannot install these beside a newer libc++, so they get a folder of their own.
fn unpack_headers(shell: &Shell) -> Result<PathBuf> {
    let _turn = super::take_turn("libc++-15")?;
    let tools = target_directory().join("tools");
    let folder = tools.join("libc++-15");
    if !folder.exists() {
        let download = tempfile::tempdir_in(&tools)?;
        let _inside = shell.push_dir(download.path());
        cmd!(shell, "apt-get -qq -o Acquire::Retries=3 download {PACKAGES...}")
            .run()
            .context("downloading libc++ 15, which needs Debian 12's package lists. Try `apt-get update`")?;
        for package in shell.read_dir(".")? {
            cmd!(shell, "dpkg-deb --extract {package} unpacked").run()?;
        }
        fs::rename(download.path().join("unpacked"), &folder)?;
    }
    Ok(folder.join("usr/lib/llvm-15/include/c++/v1"))
}
