//! Makes the plugin that a game team receives.

mod licences;
pub(crate) mod platform;
mod stamp;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use xshell::Shell;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;
use zopt_build::{Archive, build_archive, root, write_if_changed};

use crate::files;
use platform::{Contents, PLATFORMS};

pub(crate) const LINUX: &str = "x86_64-unknown-linux-gnu";
pub(crate) const WIN64: &str = "x86_64-pc-windows-msvc";
/// The targets that Build.cs knows.
pub(crate) const TARGETS: [&str; 2] = [LINUX, WIN64];

pub(crate) const NAME: &str = "ZombieOptimize";
const VERSION: &str = env!("CARGO_PKG_VERSION");
/// Where in the plugin Build.cs looks for the core.
pub(crate) const CORE: &str = "Source/ThirdParty/Zopt";
/// What a clone's archive is built from.
const CORE_SOURCES: [&str; 8] = [
    "Cargo.lock",
    "Cargo.toml",
    "build.rs",
    "include",
    "rust/core/Cargo.toml",
    "rust/core/src",
    "rust/ffi",
    "rust/tools/build/src/archive.rs",
];
const README: &str = include_str!("README.md.in");
const KEEP_ARCHIVES: &str = "# Most Unreal projects ignore these, and nobody else could then build.\n!*.a\n!*.lib\n";

pub(crate) struct Package {
    pub(crate) folder: PathBuf,
    pub(crate) zip: PathBuf,
}

/// Builds an archive, and puts it where Build.cs looks when the plugin is this repository's own folder.
pub(crate) fn install_in_clone(target: &str) -> Result<Archive> {
    let archive = build_archive(target)?;
    let folder = root().join("UnrealPlugin").join(CORE).join(target);
    Ok(Archive { path: stamp::place(&archive.path, &folder, root(), &CORE_SOURCES)?, ..archive })
}

pub(crate) fn write(shell: &Shell, chosen: &[Contents], out: &Path) -> Result<Package> {
    // Built and read first, so that a failure leaves the last package whole.
    let archives = chosen.iter().map(|it| build_archive(it.platform.target)).collect::<Result<Vec<_>>>()?;
    let zopts = chosen.iter().map(|it| it.zopt.as_deref().map(files::read).transpose()).collect::<Result<Vec<_>>>()?;
    let folder = out.join(NAME);
    shell.remove_path(&folder)?;
    copy_sources(&folder)?;
    let readme = README.replace("{version}", VERSION).replace("{platforms}", &platform::describe(chosen));
    shell.write_file(folder.join("README.md"), readme)?;
    for ((Contents { platform, .. }, archive), zopt) in chosen.iter().zip(archives).zip(zopts) {
        add_archive(&folder, platform.target, &archive.path)?;
        licences::copy(shell, "zombie-optimize", platform.target, &folder.join("Licenses"))?;
        if let Some(zopt) = zopt {
            files::write_program(&folder.join(platform.zopt_in_plugin), &zopt)?;
            licences::copy(shell, "zopt", platform.target, &folder.join("Tools/Licenses"))?;
        }
    }

    let name = format!("{NAME}-{VERSION}.zip");
    let zip = out.join(&name);
    compress(out, &zip).with_context(|| format!("writing {}", zip.display()))?;
    shell.write_file(out.join(format!("{name}.sha256")), files::checksum_line(&files::read(&zip)?, &name))?;
    Ok(Package { folder, zip })
}

/// Puts an archive into a packaged folder, stamped with the headers that are there.
pub(crate) fn add_archive(plugin: &Path, target: &str, archive: &Path) -> Result<PathBuf> {
    let core = plugin.join(CORE);
    stamp::place(archive, &core.join(target), &core, &["include"])
}

fn copy_sources(plugin: &Path) -> Result<()> {
    for name in ["ZombieOptimize.uplugin", "Config", "Resources", "Source/ZombieOptimize"] {
        files::copy(&root().join("UnrealPlugin"), name, plugin)?;
    }
    for name in ["LICENSE", "CHANGELOG.md", "docs", "examples"] {
        files::copy(root(), name, plugin)?;
    }
    files::copy(root(), "include", &plugin.join(CORE))?;
    write_if_changed(&plugin.join(CORE).join(".gitignore"), KEEP_ARCHIVES.as_bytes())
}

fn compress(out: &Path, zip: &Path) -> Result<()> {
    let mut writer = ZipWriter::new(File::create(zip)?);
    for file in files::list(out, NAME)? {
        // Entries carry the present time. With a fixed date, Unreal would take an upgrade for older than its last
        // build.
        let is_program = PLATFORMS.iter().any(|platform| file.ends_with(platform.zopt_in_plugin));
        writer
            .start_file(&file, SimpleFileOptions::default().unix_permissions(if is_program { 0o755 } else { 0o644 }))?;
        writer.write_all(&files::read(&out.join(file))?)?;
    }
    writer.finish()?;
    Ok(())
}
