//! The plugin, the example game and the plugin's tests, as modules.

use std::path::{Path, PathBuf};

use crate::{Module, engine_dir};

/// What Build.cs defines on a platform that has no archive.
pub const NO_ARCHIVE_DEFINITION: &str = "ZOMBIE_OPTIMIZE_NO_ARCHIVE=1";

/// Where a copy of the plugin is: in the checkout, or in a package.
#[derive(Clone, Copy, Debug)]
pub struct PluginFiles<'a> {
    /// The folder that holds `Source`.
    pub plugin_dir: &'a Path,
    /// The folder that holds `zopt_bridge.h`.
    pub include_dir: &'a Path,
    /// The Rust archive.
    pub archive: &'a Path,
}

impl PluginFiles<'_> {
    /// The plugin's own module.
    pub fn module(&self) -> Module {
        Module {
            include_dirs: vec![self.include_dir.into()],
            archives: vec![self.archive.into()],
            unity_files: 2,
            ..Module::plugin("ZombieOptimize", &self.plugin_dir.join("Source/ZombieOptimize"))
        }
    }
}

/// Returns a path in the checkout.
fn checkout(path: &str) -> PathBuf {
    engine_dir().ancestors().nth(2).expect("the engine is two folders deep").join(path)
}

/// Returns the plugin, and this checkout's example game and tests, which see only the plugin's public headers.
pub fn plugin_modules(files: &PluginFiles<'_>) -> Vec<Module> {
    let game = checkout("examples/HordeGame");
    let tests = Module {
        definitions: vec![format!("HORDE_GAME_INI={:?}", game.join("Config/DefaultGame.ini"))],
        unity_files: 2,
        ..Module::tests("PluginTests", &checkout("tests/plugin"))
    };
    let frozen = Module::tests("FrozenGame", &checkout("tests/compatibility/0.1.0/plugin"));
    vec![files.module(), Module::plugin("HordeGame", &game.join("Source/HordeGame")), tests, frozen]
}

/// Returns the plugin, and the benchmark of a whole frame.
pub fn frame_bench_modules(files: &PluginFiles<'_>) -> Vec<Module> {
    vec![files.module(), Module::tests("FrameBench", &checkout("tests/frame-bench"))]
}
