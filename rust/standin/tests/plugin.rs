//! Runs the plugin's tests on the stand-in engine, linked to the archive that a game gets.
//!
//! `STANDIN_FILTER` picks tests by name. `ZOPT_ARCHIVE` names an archive to use in place of building one.

use std::env;

use zopt_build::{HOST_TARGET, build_archive, root};
use zopt_standin::{Build, Configuration, PluginFiles, plugin_modules};

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the stand-in engine builds only on Linux")]
fn the_plugin_passes_its_tests() -> anyhow::Result<()> {
    let archive = match env::var_os("ZOPT_ARCHIVE") {
        Some(path) => root().join(path),
        None => build_archive(HOST_TARGET)?.path,
    };
    let files = PluginFiles {
        plugin_dir: &root().join("UnrealPlugin"),
        include_dir: &root().join("include"),
        archive: &archive,
    };
    let build = Build {
        modules: plugin_modules(&files),
        configuration: Configuration::default(),
        target_dir: env!("CARGO_TARGET_TMPDIR").into(),
    };
    let output = build.compile()?.run(&env::var("STANDIN_FILTER").unwrap_or_default())?;
    println!("{output}");
    assert!(output.contains(" passed, 0 failed"));
    Ok(())
}
