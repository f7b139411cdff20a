//! Builds the package away from the checkout, with the settings that Unreal uses on Linux.

use std::fs::File;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use pulldown_cmark::{Event, Options, Parser, Tag};
use xshell::{Shell, cmd};
use zip::ZipArchive;
use zopt_build::target_directory;
use zopt_standin::{Build, Compiler, Configuration, PluginFiles, plugin_modules};

use super::build_rules::BuildTool;
use crate::files;
use crate::package::{self, LINUX, NAME, platform};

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
    // Asked for beside this tool, `zopt` has the features that the tests build it with. A release build takes minutes.
    cmd!(shell, "cargo build --quiet --bin zopt --example xtask").run()?;
    let (built, zopt) = (target_directory().join("debug/zopt"), download.path().join("zopt"));
    cmd!(shell, "strip {built} -o {zopt}").run()?;
    let zip = package::write(shell, &platform::choose(&[LINUX], &[zopt])?, download.path())?.zip;
    {
        let (_inside, checksum) = (shell.push_dir(download.path()), zip.with_added_extension("sha256"));
        cmd!(shell, "sha256sum --check {checksum}").run()?;
    }
    ZipArchive::new(File::open(zip)?)?.extract(project.path().join("Plugins"))?;
    let plugin = project.path().join("Plugins").join(NAME);
    has_licences(shell, &plugin)?;
    links_stay_inside(shell, &plugin)?;
    let zopt = plugin.join("Tools/Linux/zopt");
    cmd!(shell, "{zopt} simulate siege --zombies 100 --players 2 --frames 60").run()?;
    ensure!(plugin.join("Resources/Icon128.png").is_file(), "the package has no icon");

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

fn has_licences(shell: &Shell, plugin: &Path) -> Result<()> {
    for (folder, name) in [("", "cxx-"), ("", "glam-"), ("", "rust-std"), ("Tools", "clap-")] {
        let is_its = |found: &Path| found.file_name().is_some_and(|found| found.to_string_lossy().starts_with(name));
        let licences = shell.read_dir(plugin.join(folder).join("Licenses"))?;
        ensure!(licences.iter().any(|found| is_its(found)), "the package lacks the licence of {name}");
    }
    Ok(())
}

fn links_stay_inside(shell: &Shell, plugin: &Path) -> Result<()> {
    let plugin = plugin.canonicalize()?;
    let pages = files::list(&plugin, "docs")?.into_iter().chain(["README.md", "CHANGELOG.md"].map(String::from));
    for page in pages.filter(|page| page.ends_with(".md")).map(|page| plugin.join(page)) {
        for event in Parser::new_ext(&shell.read_file(&page)?, Options::ENABLE_TABLES) {
            let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event else { continue };
            let file = dest_url.split('#').next().unwrap_or_default();
            let is_inside = page.with_file_name(file).canonicalize().is_ok_and(|found| found.starts_with(&plugin));
            ensure!(is_inside || file.contains("://"), "{} links to {dest_url}, which the zip lacks", page.display());
        }
    }
    Ok(())
}
