//! Lists, copies and hashes files.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use sha2::{Digest, Sha256};
use walkdir::WalkDir;
use zopt_build::write_if_changed;

/// The files at or below `base/start`, as sorted paths from `base` with forward slashes.
pub(crate) fn list(base: &Path, start: &str) -> Result<Vec<String>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(base.join(start)).sort_by_file_name() {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            files.push(entry.path().strip_prefix(base)?.to_string_lossy().replace('\\', "/"));
        }
    }
    Ok(files)
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    fs::read(path).with_context(|| format!("reading {}", path.display()))
}

/// Copies the file or folder `from/name` to `to/name`.
pub(crate) fn copy(from: &Path, name: &str, to: &Path) -> Result<()> {
    list(from, name)?.iter().try_for_each(|file| write_if_changed(&to.join(file), &read(&from.join(file))?))
}

pub(crate) fn write_program(path: &Path, bytes: &[u8]) -> Result<()> {
    write_if_changed(path, bytes)?;
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

/// A line as `sha256sum` prints it.
pub(crate) fn checksum_line(bytes: &[u8], name: &str) -> String {
    let hash: String = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
    format!("{hash}  {name}\n")
}
