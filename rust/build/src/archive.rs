//! Builds the archive that a game links.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{root, target_directory};

/// The target triple of this machine.
pub const HOST_TARGET: &str = env!("ZOPT_HOST");

/// A built archive.
#[derive(Clone, Debug)]
pub struct Archive {
    /// The `.a` or `.lib` file.
    pub path: PathBuf,
    /// What must follow it on a link line, as in `-lpthread` or `ntdll.lib`.
    pub system_libraries: Vec<String>,
}

/// Builds the archive for a target triple, unless it is up to date. It holds both bridges and no C++ at all: a C++ host
/// compiles `include/zopt_bridge.cc` itself, with its own compiler and standard library.
pub fn build_archive(target: &str) -> Result<Archive> {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // `cargo build` would make the rlib too, and silently skip link-time optimisation.
    cargo.current_dir(root()).args(["rustc", "--package", "zombie-optimize", "--lib", "--crate-type", "staticlib"]);
    cargo.args(["--profile", "ship", "--color", "never", "--target", target, "--target-dir"]).arg(target_directory());
    // Overriding a build script's output keeps it from running. These two would compile and link a C++ runtime.
    for library in ["cxxbridge1", "cplusplus"] {
        cargo.arg("--config").arg(format!("target.{target}.{library}.rustc-cfg=[]"));
    }
    let output = cargo.args(["--", "--print", "native-static-libs"]).output().context("running cargo")?;
    let log = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "the archive for {target} did not build:\n{log}");

    let libraries = log.lines().find_map(|line| line.strip_prefix("note: native-static-libs:"));
    let libraries = libraries.with_context(|| format!("rustc did not name the system libraries:\n{log}"))?;
    let name = if target.ends_with("-msvc") { "zombie_optimize.lib" } else { "libzombie_optimize.a" };
    Ok(Archive {
        path: target_directory().join(target).join("ship").join(name),
        system_libraries: libraries.split_whitespace().map(str::to_owned).collect(),
    })
}
