//! What `cargo xtask` and the tests share: the archive that a game links, and the generated files.

mod archive;
#[cfg(feature = "generate")]
pub mod generate;

use std::path::{Path, PathBuf};

pub use archive::{Archive, HOST_TARGET, build_archive, write_if_changed};

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in rust/build")
}

/// Where build products go.
pub fn target_directory() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// The folder of each version whose fixtures are frozen.
///
/// # Panics
/// If there is none, since a test of all of them would then check nothing.
pub fn frozen_versions() -> Vec<PathBuf> {
    let entries = root().join("tests/compatibility").read_dir().into_iter().flatten().flatten();
    let folders: Vec<_> = entries.map(|entry| entry.path()).filter(|path| path.is_dir()).collect();
    assert!(!folders.is_empty(), "tests/compatibility holds no version");
    folders
}
