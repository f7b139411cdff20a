//! Runs Build.cs against the stand-in for Unreal's build tool in tests/build-rules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use tempfile::TempDir;
use xshell::{Cmd, Shell, cmd};
use zopt_build::{build_archive, root};
use zopt_standin::NO_ARCHIVE_DEFINITION;

use super::{conda, take_turn};
use crate::package::{self, CORE, LINUX, NAME, WIN64, platform};

/// What rustc names for Win64. `cargo xtask check platforms` compares this with its answer.
pub(super) const WIN64_LIBRARIES: [&str; 5] = ["kernel32.lib", "ntdll.lib", "userenv.lib", "ws2_32.lib", "dbghelp.lib"];

/// The compiled rules.
pub(super) struct BuildTool<'a> {
    shell: &'a Shell,
    dotnet_root: PathBuf,
    output: TempDir,
}

/// What Build.cs asked for.
pub(super) struct Rules(Value);

impl Rules {
    /// One of the lists of `ModuleRules`.
    pub(super) fn list(&self, name: &str) -> Vec<&str> {
        self.0[name].as_array().into_iter().flatten().filter_map(Value::as_str).collect()
    }
}

impl<'a> BuildTool<'a> {
    /// Compiles the Build.cs of a plugin, with the analysers' warnings as errors.
    pub(super) fn compile(shell: &'a Shell, plugin: &Path) -> Result<Self> {
        let dotnet_root = conda::install(shell, &["dotnet-sdk=8"])?.join("lib/dotnet");
        let tool = Self { shell, dotnet_root, output: tempfile::tempdir()? };
        // Two first runs of the SDK at once can trip over each other.
        let _turn = take_turn("dotnet")?;
        let rules = format!("-p:Rules={}", plugin.join(format!("Source/{NAME}/{NAME}.Build.cs")).display());
        let build = ["build", "tests/build-rules", "--disable-build-servers", "--verbosity", "quiet", &rules];
        tool.dotnet().args(build).arg("--artifacts-path").arg(tool.output.path()).run()?;
        Ok(tool)
    }

    fn dotnet(&self) -> Cmd<'a> {
        let switches = ["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "DOTNET_CLI_TELEMETRY_OPTOUT", "DOTNET_NOLOGO"];
        let switches =
            switches.into_iter().chain(["DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE"]).map(|name| (name, "1"));
        let dotnet = self.shell.cmd(self.dotnet_root.join("dotnet")).envs(switches);
        dotnet.env("DOTNET_ROOT", &self.dotnet_root).env("DOTNET_GENERATE_ASPNET_CERTIFICATE", "false")
    }

    /// `target` is a platform and an architecture, as in `Win64 X64`. Fails with the message of a `BuildException`.
    pub(super) fn run(&self, plugin: &Path, target: &str) -> Result<Rules> {
        let program = self.output.path().join("bin/BuildRules/debug/BuildRules.dll");
        let output = self.dotnet().arg(program).arg(plugin).args(target.split(' ')).ignore_status().output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let printed = String::from_utf8(output.stdout)?;
        Ok(Rules(serde_json::from_str(printed.lines().last().context("the rules printed nothing")?)?))
    }

    fn expect_refusal(&self, plugin: &Path, target: &str, phrases: &[&str]) -> Result<()> {
        let Err(error) = self.run(plugin, target) else { bail!("Build.cs should have refused, saying {phrases:?}") };
        let message = error.to_string();
        ensure!(
            message.starts_with("ERROR:") && phrases.iter().all(|it| message.contains(it)),
            "expected {phrases:?} in: {message}"
        );
        println!("refused: {}", message.lines().next().unwrap_or_default());
        Ok(())
    }
}

pub(super) fn check(shell: &Shell) -> Result<()> {
    let project = tempfile::Builder::new().prefix("My {Game} ").tempdir()?;
    let plugin = package::write(shell, &platform::choose(&[LINUX], &[])?, &project.path().join("Plugins"))?.folder;
    let tool = BuildTool::compile(shell, &root().join("UnrealPlugin"))?;
    let sources = cmd!(shell, "git ls-files '*.cs'").read()?;
    tool.dotnet()
        .args("format whitespace --folder --verify-no-changes --include".split(' '))
        .args(sources.lines())
        .run()?;

    a_platform_without_an_archive_gets_the_stub(&tool, &plugin)?;
    each_platform_links_its_archive(&tool, &plugin)?;
    a_damaged_package_is_refused(&tool, &plugin)?;
    a_clone_builds_its_own_archive(&tool)
}

fn a_platform_without_an_archive_gets_the_stub(tool: &BuildTool, plugin: &Path) -> Result<()> {
    let others = ["Mac X64+Arm64", "Android X64+Arm64", "Win64 Arm64", "LinuxArm64 Arm64"];
    let clone = root().join("UnrealPlugin");
    let cases = others.into_iter().flat_map(|target| [(plugin, target), (&*clone, target)]);
    for (plugin, target) in cases.chain([(plugin, "Win64 X64")]) {
        let rules = tool.run(plugin, target)?;
        ensure!(rules.list("PrivateDefinitions") == [NO_ARCHIVE_DEFINITION], "{target} does not get the stub");
        let has_stub = |folder: &&str| Path::new(folder).join("zopt_bridge_stub.cc").is_file();
        ensure!(rules.list("PrivateIncludePaths").iter().any(has_stub), "{target} would not find the stub");
        for list in ["PublicAdditionalLibraries", "PublicSystemLibraries"] {
            ensure!(rules.list(list).is_empty(), "{target} should link nothing of ours");
        }
    }
    println!("a platform without an archive gets the stub");
    Ok(())
}

fn each_platform_links_its_archive(tool: &BuildTool, plugin: &Path) -> Result<()> {
    // The rules never look inside an archive, so a real one is not worth a second build.
    let placeholder = tool.output.path().join("zombie_optimize.lib");
    tool.shell.write_file(&placeholder, "!<arch>\r\n")?;
    let win64_archive = package::add_archive(plugin, WIN64, &placeholder)?;

    let needed = build_archive(LINUX)?.system_libraries;
    let linked_by_unreal = ["gcc_s", "c"];
    let linux_libraries =
        needed.iter().map(|flag| &flag[2..]).filter(|name| !linked_by_unreal.contains(name)).collect();
    for (target, archive, libraries) in
        [("Linux X64", linux_archive(plugin), linux_libraries), ("Win64 X64", win64_archive, WIN64_LIBRARIES.to_vec())]
    {
        let rules = tool.run(plugin, target)?;
        let archive = archive.to_string_lossy();
        ensure!(rules.list("PublicAdditionalLibraries") == [&archive], "{target} does not link {archive}");
        ensure!(rules.list("ExternalDependencies").contains(&&*archive), "{target} would not notice a new archive");
        ensure!(rules.list("PublicSystemLibraries") == libraries, "{target} should link {libraries:?}");
        ensure!(rules.list("PrivateDefinitions").is_empty(), "{target} gets the stub as well as its archive");
        println!("{target} links {archive}");
    }
    Ok(())
}

fn linux_archive(plugin: &Path) -> PathBuf {
    plugin.join(CORE).join(LINUX).join("libzombie_optimize.a")
}

fn a_damaged_package_is_refused(tool: &BuildTool, plugin: &Path) -> Result<()> {
    let (shell, fix) = (tool.shell, format!("cargo xtask package --target {LINUX}"));
    let header = plugin.join(CORE).join("include/zopt.h");
    let text = shell.read_file(&header)?;
    shell.write_file(&header, text.replace('\n', "\r\n"))?;
    tool.run(plugin, "Linux X64").context("Windows line endings are not damage")?;
    shell.write_file(&header, text + "void zopt_newer_call(void);\n")?;
    tool.expect_refusal(plugin, "Linux X64", &["was built for another version of", "zopt.h", &fix])?;

    let archive = linux_archive(plugin);
    shell.write_file(&archive, "a pointer that Git LFS never fetched")?;
    tool.expect_refusal(plugin, "Linux X64", &["does not match its checksum", &fix])?;
    shell.remove_path(archive.with_added_extension("sha256"))?;
    tool.expect_refusal(plugin, "Linux X64", &["sha256 is missing", &fix])?;

    shell.remove_path(plugin.join(CORE).join(WIN64).join("zombie_optimize.lib"))?;
    let fix = format!("cargo xtask package --target {WIN64}");
    tool.expect_refusal(plugin, "Win64 X64", &["zombie_optimize.lib is missing", &fix])
}

fn a_clone_builds_its_own_archive(tool: &BuildTool) -> Result<()> {
    let (shell, plugin) = (tool.shell, root().join("UnrealPlugin"));
    let (_turn, archive) = (take_turn("clone")?, linux_archive(&plugin));
    let run_without_cargo = || {
        let _empty = shell.push_env("PATH", "");
        tool.run(&plugin, "Linux X64").map(drop).map_err(|error| error.to_string())
    };
    shell.remove_path(&archive)?;
    let fix = format!("cargo xtask archive --target {LINUX}");
    let refusal = run_without_cargo();
    ensure!(refusal.as_ref().is_err_and(|message| message.contains(&fix)), "expected `{fix}` in {refusal:?}");

    let rules = tool.run(&plugin, "Linux X64")?;
    ensure!(archive.exists(), "Build.cs did not build the archive");
    ensure!(
        rules.list("PrivateIncludePaths") == [root().join("include").to_string_lossy()],
        "the clone's headers are not used"
    );
    let watched = rules.list("ExternalDependencies");
    ensure!(watched.iter().any(|file| file.ends_with("rust/core/src/lib.rs")), "a change to the core would go unseen");
    ensure!(run_without_cargo().is_ok(), "an archive that is up to date should not need cargo");
    println!("a clone builds {}", archive.display());
    Ok(())
}
