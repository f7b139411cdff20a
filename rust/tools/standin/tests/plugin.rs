//! Runs the plugin's tests on the stand-in engine, linked to the archive that a game gets.
//!
//! `STANDIN_FILTER` picks tests by name. `ZOPT_ARCHIVE` names an archive to use in place of building one.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use anyhow::bail;
use zopt_build::{HOST_TARGET, build_archive, root};
use zopt_sim::{Contender, EngineCost, Outputs, Run, open_trace};
use zopt_standin::{Build, Configuration, Module, NO_ARCHIVE_DEFINITION, PluginFiles, plugin_modules};

/// Built once, so that one test never rewrites it while another links it.
static ARCHIVE: LazyLock<PathBuf> = LazyLock::new(|| match env::var_os("ZOPT_ARCHIVE") {
    Some(path) => root().join(path),
    None => build_archive(HOST_TARGET).unwrap().path,
});

fn build_of(archive: &Path, modules: impl FnOnce(&PluginFiles<'_>) -> Vec<Module>) -> Build {
    let files = PluginFiles { plugin_dir: &root().join("UnrealPlugin"), include_dir: &root().join("include"), archive };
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
    build_of(&ARCHIVE, |files| vec![files.module(), tests]).compile()?.run("AnArchiveOfAnotherVersion").map(drop)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the stand-in engine builds only on Linux")]
fn a_game_runs_on_a_platform_without_an_archive() -> anyhow::Result<()> {
    let tests = Module::tests("NoArchive", &root().join("tests/no-archive"));
    let mut build = build_of("nothing is linked".as_ref(), |files| {
        vec![Module { archives: vec![], definitions: vec![NO_ARCHIVE_DEFINITION.into()], ..files.module() }, tests]
    });
    // This compiles the plugin a second time, and unoptimised code also keeps every reference to the stub.
    build.configuration.optimization_level = 0;
    build.compile()?.run("WithoutAnArchive").map(drop)
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the stand-in engine builds only on Linux")]
fn the_plugin_passes_its_tests() -> anyhow::Result<()> {
    let build = build_of(&ARCHIVE, plugin_modules);
    let filter = env::var("STANDIN_FILTER").unwrap_or_default();
    let traces = build.target_dir.join("horde-traces");
    fs::create_dir_all(&traces)?;
    let output = build.compile()?.run_with(&filter, &[("HORDE_TRACES", &traces)])?;
    println!("{output}");
    assert!(output.contains(" passed, 0 failed"));
    let games = Vec::from_iter(output.lines().filter_map(|line| line.trim().strip_prefix("shown: ")));
    assert!(games.len() == 5 || !filter.is_empty(), "the example printed {} games to compare with zopt", games.len());
    games.into_iter().try_for_each(|figures| assert_same_as_zopt(figures, &traces))
}

/// Replays one of the example's games as `zopt replay` does.
///
/// `figures` reads like `adaptive-listen 300.0 sends a second, p99 1.50 px, p99.9 1.90 px`, and starts with the policy.
fn assert_same_as_zopt(figures: &str, traces: &Path) -> anyhow::Result<()> {
    let Some((game, numbers)) = figures.split_once(' ') else { bail!("cannot read {figures}") };
    let numbers = Vec::from_iter(numbers.split(' ').filter_map(|word| word.parse::<f64>().ok()));
    let [sends, p99_px, p999_px] = numbers[..] else { bail!("cannot read {figures}") };

    let mut run = Run {
        contenders: vec![Contender::named(game.split('-').next().unwrap_or(game))?],
        settings: Default::default(),
        tick_rate_hz: 30.0,
        network: Default::default(),
        engine_cost: EngineCost::default(),
        is_crowd: false,
    };
    if game.ends_with("no-graph") {
        // The default driver waits a frame longer than each period, on average.
        for (grade, rate_hz) in
            [("grade0", 12.0), ("grade1", 8.0), ("grade2", 6.0), ("grade3", 4.0), ("invisible", 1.0)]
        {
            let rate_hz = 1.0 / (1.0 / rate_hz + 1.0 / run.tick_rate_hz);
            run.settings.merge_toml(&format!("grades.{grade}_rate_hz = {rate_hz}"))?;
        }
    }
    let mut trace = open_trace(&traces.join(game).with_extension("csv"))?;
    let zopt = &run.play(trace.as_mut(), &Outputs::default(), &mut || {})?.policies[0];
    let zopt_sends = zopt.sends_per_second_per_connection;
    println!(
        "zopt: {game} {zopt_sends:.1} sends a second, p99 {} px, p99.9 {} px",
        zopt.error_px_p99, zopt.error_px_p999
    );
    assert!((sends / zopt_sends - 1.0).abs() <= 0.1, "{figures}");
    assert!((p99_px / zopt.error_px_p99 - 1.0).abs() <= 0.1, "{figures}");
    // At fixed rates the far tail is a few sharp turns, and depends on where in its period each one falls.
    let tail_share = if game.starts_with("graded") { 0.3 } else { 0.1 };
    assert!((p999_px / zopt.error_px_p999 - 1.0).abs() <= tail_share, "{figures}");
    Ok(())
}
