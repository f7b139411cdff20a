//! The `.sha256` file beside an archive, by which Build.cs knows that it is whole and matches its neighbours.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zopt_build::write_if_changed;

use crate::files;

/// Copies `archive` into `folder`, and stamps it with `sources`, which are files or folders in `base`, above `folder`.
pub(super) fn place(archive: &Path, folder: &Path, base: &Path, sources: &[&str]) -> Result<PathBuf> {
    let name = archive.file_name().context("the archive has no name")?.to_string_lossy();
    let bytes = files::read(archive)?;
    let mut stamp = files::checksum_line(&bytes, &name);
    let up_to_base = "../".repeat(folder.strip_prefix(base)?.components().count());
    for source in sources {
        for file in files::list(base, source)? {
            // Version control may change the line endings.
            let mut text = files::read(&base.join(&file))?;
            text.retain(|&byte| byte != b'\r');
            stamp += &files::checksum_line(&text, &format!("{up_to_base}{file}"));
        }
    }
    let placed = folder.join(&*name);
    write_if_changed(&placed, &bytes)?;
    write_if_changed(&placed.with_added_extension("sha256"), stamp.as_bytes())?;
    Ok(placed)
}
