//! Runs the plugin's tests on the stand-in engine, linked to the archive that a game gets.
//!
//! `STANDIN_FILTER` picks tests by name. `ZOPT_ARCHIVE` names an archive to use in place of building one.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::bail;
use zopt_build::{HOST_TARGET, build_archive, root};
use zopt_sim::{Contender, EngineCost, Outputs, Run, open_trace};
use zopt_standin::{Build, Configuration, Module, PluginFiles, plugin_modules};

/// Built once, so that one test never rewrites it while another links it.
static ARCHIVE: LazyLock<PathBuf> = LazyLock::new(|| match env::var_os("ZOPT_ARCHIVE") {
    Some(path) => root().join(path),
    None => build_archive(HOST_TARGET).unwrap().path,
});

fn build_of(modules: impl FnOnce(&PluginFiles<'_>) -> Vec<Module>) -> Build {
    let files = PluginFiles {
        plugin_dir: &root().join("UnrealPlugin"),
        include_dir: &root().join("include"),
        archive: &ARCHIVE,
    };
    Build {
        modules: modules(&files),
        configuration: Configuration::default(),
        target_dir: env!("CARGO_TARGET_TMPDIR").into(),
    }
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the stand-in engine builds only on Linux")]
fn the_plugin_refuses_an_archive_of_another_abi_version() -> anyhow::Result<()> {
    let tests = Module {
        link_flags: vec!["-Wl,--wrap=zopt_abi_version".into()],
        ..Module::tests("WrongArchive", &root().join("tests/wrong-archive"))
    };
    build_of(|files| vec![files.module(), tests]).compile()?.run("AnArchiveOfAnotherVersion").map(drop)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the stand-in engine builds only on Linux")]
fn the_plugin_passes_its_tests() -> anyhow::Result<()> {
    let build = build_of(plugin_modules);
    let filter = env::var("STANDIN_FILTER").unwrap_or_default();
    let trace = build.target_dir.join("horde-game.csv");
    let output = build.compile()?.run_with(&filter, &[("HORDE_TRACE", &trace)])?;
    println!("{output}");
    assert!(output.contains(" passed, 0 failed"));
    match output.lines().find_map(|line| line.trim().strip_prefix("sends a second: ")) {
        Some(figures) => assert_same_savings_as_zopt(figures, &trace),
        None if filter.is_empty() => bail!("the example printed no sends to compare with zopt's"),
        None => Ok(()),
    }
}

/// Replays the example game's trace as `zopt replay` does. `figures` reads like `graded 900.0 adaptive 300.0`.
fn assert_same_savings_as_zopt(figures: &str, trace: &Path) -> anyhow::Result<()> {
    let [_, graded, _, adaptive] = figures.split(' ').collect::<Vec<_>>()[..] else { bail!("cannot read {figures}") };
    let plugin_saving = graded.parse::<f64>()? / adaptive.parse::<f64>()?;

    let run = Run {
        contenders: vec![Contender::named("graded")?, Contender::named("adaptive")?],
        settings: Default::default(),
        tick_rate_hz: 30.0,
        network: Default::default(),
        engine_cost: EngineCost { us_per_send: 0.0, bytes_per_send: 24 },
    };
    let outcome = run.play(open_trace(trace)?.as_mut(), &Outputs::default(), &mut || {})?;
    let [graded, adaptive] = [0, 1].map(|index| outcome.policies[index].sends_per_second_per_connection);
    let zopt_saving = graded / adaptive;
    println!(
        "zopt: graded {graded:.1} adaptive {adaptive:.1}; it saves {zopt_saving:.2} times, and the plugin {plugin_saving:.2}"
    );
    assert!((plugin_saving / zopt_saving - 1.0).abs() <= 0.1);
    Ok(())
}
