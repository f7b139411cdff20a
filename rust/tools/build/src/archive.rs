//! Builds the archive that a game links.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use memchr::memmem;

use crate::{root, target_directory};

/// The target triple of this machine.
pub const HOST_TARGET: &str = env!("ZOPT_HOST");

/// The names of Rust's standard library that stay global after link-time optimisation.
const RUNTIME_SYMBOLS: [&str; 3] = ["rust_eh_personality", "EMPTY_PANIC", "ARGV_INIT_ARRAY"];
const OWN_ENDING: &[u8] = b"_zopt";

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
    let folder = target_directory().join(target);
    let mut bytes = fs::read(folder.join("ship").join(name)).context("reading the archive that rustc wrote")?;
    rename_runtime(&mut bytes);
    let path = folder.join(name);
    write_if_changed(&path, &bytes)?;
    Ok(Archive { path, system_libraries: libraries.split_whitespace().map(str::to_owned).collect() })
}

/// Gives our copy of Rust's runtime names of its own, so that a game can link a second Rust library.
///
/// Changing only each name's ending keeps every offset, and the order of the index, in ELF and COFF archives alike.
/// So packaging needs no `objcopy` for the target.
fn rename_runtime(archive: &mut [u8]) {
    for symbol in RUNTIME_SYMBOLS {
        let ends: Vec<_> = memmem::find_iter(archive, symbol).map(|start| start + symbol.len()).collect();
        for end in ends {
            archive[end - OWN_ENDING.len()..end].copy_from_slice(OWN_ENDING);
        }
    }
}

/// Replaces a file in one step, because a linker may be reading it. An unchanged file keeps its date.
pub fn write_if_changed(path: &Path, bytes: &[u8]) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    let write = || -> Result<()> {
        let folder = path.parent().context("it has no folder")?;
        fs::create_dir_all(folder)?;
        // Made by `File::create`, it gets the usual permissions and not a temporary file's private ones.
        let draft = tempfile::Builder::new().make_in(folder, |draft| fs::File::create(draft))?;
        fs::write(&draft, bytes)?;
        draft.persist(path)?;
        Ok(())
    };
    write().with_context(|| format!("writing {}", path.display()))
}
