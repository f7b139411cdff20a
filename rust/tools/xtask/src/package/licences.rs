//! Gathers the licences of all that is linked into an archive or a program.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::files;

const NOTICE_NAMES: [&str; 5] = ["COPYING", "COPYRIGHT", "LICENSE", "NOTICE", "UNLICENSE"];

/// Writes one folder in `out` for each crate, and one for Rust's standard library.
pub(super) fn copy(shell: &Shell, package: &str, target: &str, out: &Path) -> Result<()> {
    // Macros and build scripts run on the build machine, and nothing of them is linked.
    let tree = cmd!(shell, "cargo tree -p {package} --target {target} --edges normal,no-proc-macro --prefix none");
    let tree = tree.read()?;
    let metadata = cmd!(shell, "cargo metadata --format-version 1 --filter-platform {target}").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    for package in metadata["packages"].as_array().context("cargo listed no packages")? {
        let [name, version, manifest] =
            ["name", "version", "manifest_path"].map(|key| package[key].as_str().unwrap_or_default());
        let is_linked = tree.lines().any(|line| line.split(' ').take(2).eq([name, &format!("v{version}")]));
        let is_ours = package["source"].is_null();
        if is_linked && !is_ours {
            copy_notices(shell, &Path::new(manifest).with_file_name(""), &out.join(format!("{name}-{version}")))?;
        }
    }

    let documents = Path::new(&cmd!(shell, "rustc --print sysroot").read()?).join("share/doc/rust");
    for name in ["COPYRIGHT-library.html", "licenses/MIT.txt", "licenses/Apache-2.0.txt", "licenses/Unicode-3.0.txt"] {
        files::copy(&documents, name, &out.join("rust-std"))
            .context("install Rust with rustup, which brings its licences")?;
    }
    Ok(())
}

fn copy_notices(shell: &Shell, source: &Path, out: &Path) -> Result<()> {
    let entries = shell.read_dir(source)?;
    let names = entries.iter().filter_map(|path| path.file_name()?.to_str());
    let notices: Vec<_> =
        names.filter(|name| NOTICE_NAMES.iter().any(|it| name.to_uppercase().starts_with(it))).collect();
    ensure!(!notices.is_empty(), "{} has no licence file, so it cannot be shipped", source.display());
    notices.iter().try_for_each(|name| files::copy(source, name, out))
}
