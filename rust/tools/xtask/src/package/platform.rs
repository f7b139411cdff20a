//! The platforms that a package can hold, and the `zopt` command for each.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};
use zopt_build::{HOST_TARGET, target_directory};

use super::{LINUX, WIN64};
use crate::files;

/// One platform of a package.
pub(crate) struct Platform {
    pub(crate) target: &'static str,
    /// Unreal's name for it.
    pub(crate) name: &'static str,
    /// Where its `zopt` goes in the plugin. Not in `Binaries`, which teams delete and keep out of version control.
    pub(crate) zopt_in_plugin: &'static str,
    /// How its executables begin.
    magic: &'static [u8],
}

pub(crate) const PLATFORMS: [Platform; 2] = [
    Platform { target: LINUX, name: "Linux", zopt_in_plugin: "Tools/Linux/zopt", magic: b"\x7fELF" },
    Platform { target: WIN64, name: "Win64", zopt_in_plugin: "Tools/Win64/zopt.exe", magic: b"MZ" },
];

/// A platform to package, and the `zopt` that was built for it.
pub(crate) struct Contents {
    pub(crate) platform: &'static Platform,
    pub(crate) zopt: Option<PathBuf>,
}

/// Gives each of `zopts` to the target that it runs on.
pub(crate) fn choose(targets: &[impl AsRef<str>], zopts: &[PathBuf]) -> Result<Vec<Contents>> {
    let is_wanted = |platform: &&Platform| targets.iter().any(|target| target.as_ref() == platform.target);
    let mut chosen: Vec<_> =
        PLATFORMS.iter().filter(is_wanted).map(|platform| Contents { platform, zopt: None }).collect();
    for zopt in zopts {
        let bytes = files::read(zopt)?;
        let owner = chosen.iter_mut().find(|contents| bytes.starts_with(contents.platform.magic));
        let owner = owner.with_context(|| format!("{} is not a program for any --target", zopt.display()))?;
        ensure!(owner.zopt.is_none(), "--zopt names two programs for {}", owner.platform.name);
        owner.zopt = Some(zopt.clone());
    }
    Ok(chosen)
}

/// Builds this machine's `zopt` if it is wanted and was not given. Another platform's would need that one's linker.
pub(crate) fn build_own_zopt(shell: &Shell, chosen: &mut [Contents]) -> Result<()> {
    for contents in chosen.iter_mut().filter(|it| it.platform.target == HOST_TARGET && it.zopt.is_none()) {
        let folder = target_directory();
        cmd!(shell, "cargo build --quiet --release --package zopt --target-dir {folder}").run()?;
        let name = Path::new(contents.platform.zopt_in_plugin).file_name().unwrap_or_default();
        contents.zopt = Some(folder.join("release").join(name));
    }
    Ok(())
}

/// What a package has for each platform, as the rows of a Markdown list.
pub(crate) fn describe(chosen: &[Contents]) -> String {
    let line = |platform: &Platform| {
        let Platform { name, target, zopt_in_plugin, .. } = platform;
        match chosen.iter().find(|contents| contents.platform.target == *target) {
            Some(Contents { zopt: Some(_), .. }) => format!("- {name}: the library, and `{zopt_in_plugin}`\n"),
            Some(_) => format!("- {name}: the library, without `zopt`\n"),
            None => format!("- {name}: not packaged, so a game builds there but nothing is optimised\n"),
        }
    };
    PLATFORMS.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_zopt_goes_to_the_platform_that_runs_it() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let [windows, text] = ["windows", "text"].map(|name| folder.path().join(name));
        std::fs::write(&windows, "MZ")?;
        std::fs::write(&text, "not a program")?;

        let described = describe(&choose(&[WIN64, LINUX], std::slice::from_ref(&windows))?);
        assert!(described.contains("Win64: the library, and `Tools/Win64/zopt.exe`"), "{described}");
        assert!(described.contains("Linux: the library, without `zopt`"), "{described}");
        assert!(describe(&choose(&[LINUX], &[])?).contains("Win64: not packaged"));
        assert!(choose(&[LINUX], std::slice::from_ref(&windows)).is_err());
        assert!(choose(&[WIN64], &[windows.clone(), windows]).is_err());
        assert!(choose(&[WIN64], &[text]).is_err());
        Ok(())
    }
}
