//! The example game runs on the stand-in engine and records itself through the plugin. `zopt` then replays each file
//! with no settings, and must list what the engine's channels did.
//!
//! `ZOPT_ARCHIVE` names an archive to use in place of building one.

use std::ops::RangeInclusive;
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use zopt_build::{HOST_TARGET, build_archive, root};
use zopt_standin::{Build, Configuration, PluginFiles, plugin_modules};

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the stand-in engine builds only on Linux")]
fn the_example_games_recordings_replay_to_what_its_channels_sent() -> Result<()> {
    let saved = tempfile::tempdir()?;
    play_games(saved.path())?;
    let folder = &saved.path().join("ZombieOptimize");

    let middle = assert_replays(folder, "middle", 20..=69)?;
    assert_eq!(middle["is_cut_short"], false);
    assert_same_answer(folder, "middle")?;

    let starved = assert_replays(folder, "starved", 20..=69)?;
    assert!(starved["dropped_sends"].as_u64() > Some(200), "{starved}");
    assert_same_answer(folder, "starved")?;

    // The game had played 45 frames. The last never reaches the file, and the one before may have been half written.
    let last_frame = if zopt(folder, "replay crashed.csv")?["frames"] == 44 { 43 } else { 42 };
    assert_eq!(assert_replays(folder, "crashed", 0..=last_frame)?["is_cut_short"], true);
    assert_replays(folder, "ring", 64..=114)?;

    assert_replays(folder, "streamed", 20..=69)?;
    assert_same_answer(folder, "streamed")?;
    Ok(())
}

/// Runs tests/plugin/Diagnostics/ReplayTests.cpp, which shares its build with the plugin's other tests.
fn play_games(saved_dir: &Path) -> Result<()> {
    let archive = match env::var_os("ZOPT_ARCHIVE") {
        Some(path) => root().join(path),
        None => build_archive(HOST_TARGET)?.path,
    };
    let (plugin_dir, include_dir) = (&root().join("UnrealPlugin"), &root().join("include"));
    let build = Build {
        modules: plugin_modules(&PluginFiles { plugin_dir, include_dir, archive: &archive }),
        configuration: Configuration::default(),
        target_dir: env!("CARGO_TARGET_TMPDIR").into(),
    };
    build.compile()?.run_with("ForReplay", &[("STANDIN_SAVED_DIR", saved_dir)]).map(drop)
}

fn zopt(folder: &Path, arguments: &str) -> Result<Value> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_zopt"));
    let output = command.args(arguments.split(' ')).arg("--json").current_dir(folder).output()?;
    ensure!(output.status.success(), "zopt {arguments}: {}", String::from_utf8_lossy(&output.stderr));
    Ok(serde_json::from_slice(&output.stdout)?)
}

/// Gives the sends in their order, and the leaves sorted, since the engine closes channels in an order of its own.
fn sends_and_leaves<'a>(rows: impl Iterator<Item = &'a str>) -> (Vec<&'a str>, Vec<&'a str>) {
    let (mut leaves, sends): (Vec<_>, Vec<_>) = rows.partition(|row| row.ends_with(",leave"));
    leaves.sort_unstable();
    (sends, leaves)
}

/// Returns what `zopt` says of the recording.
fn assert_replays(folder: &Path, name: &str, frames: RangeInclusive<u32>) -> Result<Value> {
    let mut outcome = zopt(folder, &format!("replay {name}.csv --send-log replayed.log"))?;
    assert_eq!(outcome["recording"]["is_exact"], true, "{name}: {outcome}");
    assert_eq!(outcome["frames"], frames.clone().count(), "{name}");

    let (replayed, game) = (folder.join("replayed.log"), folder.join(format!("{name}.log")));
    let (replayed, game) = (fs::read_to_string(replayed)?, fs::read_to_string(game)?);
    let is_recorded = |row: &&str| {
        row.split(',').next().and_then(|frame| frame.parse().ok()).is_some_and(|frame| frames.contains(&frame))
    };
    let (sends, leaves) = sends_and_leaves(replayed.lines().skip(1));
    let (game_sends, game_leaves) = sends_and_leaves(game.lines().filter(is_recorded));
    println!("{name}: {} sends and {} leaves", game_sends.len(), game_leaves.len());
    assert!(game_sends.len() > 100 && !game_leaves.is_empty(), "{name} is too quiet to show anything");
    assert_eq!(sends.iter().zip(&game_sends).find(|(ours, games)| ours != games), None, "{name}");
    assert_eq!((sends.len(), leaves), (game_sends.len(), game_leaves), "{name}");
    Ok(outcome["recording"].take())
}

/// The game's line reads `LogZombieOptimize: Display: ACTOR, for Ann, in frame N. ANSWER`.
fn assert_same_answer(folder: &Path, name: &str) -> Result<()> {
    let line = fs::read_to_string(folder.join(format!("{name}.why")))?;
    let parts = || {
        let (question, answer) = line.split_once("Display: ")?.1.split_once(". ")?;
        Some((question.split_once(", for Ann, in frame ")?, answer))
    };
    let ((actor, frame), answer) = parts().with_context(|| format!("cannot read {line:?}"))?;
    let explained = zopt(folder, &format!("explain {name}.csv --actor {actor} --connection Ann --frame {frame}"))?;
    assert_eq!(explained["text"], answer);
    Ok(())
}
