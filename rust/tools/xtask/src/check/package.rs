//! Builds the package away from the checkout, with the settings that Unreal uses on Linux.

use std::fs::File;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use xshell::{Shell, cmd};
use zip::ZipArchive;
use zopt_standin::{Build, Compiler, Configuration, PluginFiles, plugin_modules};

use super::build_rules::BuildTool;
use crate::package::{self, LINUX, NAME};

/// Like the editor.
const MODULAR: Configuration = Configuration {
    compiler: Compiler::ClangWithLibcxx,
    unity: false,
    shipping: false,
    sanitize: true,
    optimization_level: 0,
    shared_plugins: true,
};
/// Like a released server. The two builds between them take each choice both ways.
const MONOLITHIC: Configuration =
    Configuration { unity: true, shipping: true, sanitize: false, shared_plugins: false, ..MODULAR };

pub(super) fn check(shell: &Shell) -> Result<()> {
    let (download, project) = (tempfile::tempdir()?, tempfile::Builder::new().prefix("My Game ").tempdir()?);
    let zip = package::write(shell, &[LINUX.to_owned()], download.path())?.zip;
    {
        let (_inside, checksum) = (shell.push_dir(download.path()), zip.with_added_extension("sha256"));
        cmd!(shell, "sha256sum --check {checksum}").run()?;
    }
    ZipArchive::new(File::open(zip)?)?.extract(project.path().join("Plugins"))?;
    let plugin = project.path().join("Plugins").join(NAME);
    let licences = shell.read_dir(plugin.join("Licenses"))?;
    for name in ["cxx-", "glam-", "rust-std"] {
        let is_its = |folder: &Path| folder.file_name().is_some_and(|found| found.to_string_lossy().starts_with(name));
        ensure!(licences.iter().any(|folder| is_its(folder)), "the package lacks the licence of {name}");
    }

    let rules = BuildTool::compile(shell, &plugin)?.run(&plugin, "Linux X64")?;
    let (&[include_dir], &[archive]) =
        (&rules.list("PrivateIncludePaths")[..], &rules.list("PublicAdditionalLibraries")[..])
    else {
        bail!("Build.cs should name one folder of headers and one archive");
    };
    let files = PluginFiles { plugin_dir: &plugin, include_dir: include_dir.as_ref(), archive: archive.as_ref() };
    ensure!(
        files.include_dir.starts_with(&plugin) && files.archive.starts_with(&plugin),
        "the package reaches outside itself"
    );
    for configuration in [MODULAR, MONOLITHIC] {
        println!("{configuration:?}");
        let start = Instant::now();
        let build =
            Build { modules: plugin_modules(&files), configuration, target_dir: project.path().join("Intermediate") };
        let executable = build.compile().context("building the package")?;
        let building = start.elapsed();
        print!("{}", executable.run("--quick")?);
        println!("built in {building:.0?}, and tested in {:.0?}", start.elapsed() - building);
    }
    Ok(())
}
