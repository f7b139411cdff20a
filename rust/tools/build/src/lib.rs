//! What `cargo xtask` and the tests share: the paths of the checkout, and the archive that a game links.

mod archive;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use archive::{Archive, HOST_TARGET, build_archive, write_if_changed};

/// The root of the checkout that holds the working directory. It is found at run time, since a checkout that was copied
/// with its build products runs the tools that were compiled in the original.
///
/// # Panics
/// Outside a checkout.
pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let start = std::env::current_dir().expect("the working directory must exist");
        let root = start.ancestors().find(|folder| folder.join("rust/ffi/lib.rs").is_file());
        root.unwrap_or_else(|| panic!("{} is not in a checkout of Zombie Optimize", start.display())).to_owned()
    });
    &ROOT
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
