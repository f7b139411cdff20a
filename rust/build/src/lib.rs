//! What `cargo xtask` and the tests share: the archive that a game links, and the generated files.

mod archive;
#[cfg(feature = "generate")]
pub mod generate;

use std::path::{Path, PathBuf};

pub use archive::{Archive, HOST_TARGET, build_archive};

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this crate is in rust/build")
}

/// Where build products go.
pub fn target_directory() -> PathBuf {
    root().join(std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}
