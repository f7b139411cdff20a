//! Builds Unreal-style C++ modules against the stand-in engine in `tests/standin-engine`.
//!
//! Internal to this repository's tests. [`header`] reads reflected declarations, and [`Build`] turns modules into a
//! test executable.

mod build;
mod compile;
mod configuration;
mod generate;
pub mod header;
pub mod lint;
mod plugin;

pub use build::{Build, Executable, Module, engine_dir, engine_test_modules};
pub use configuration::{Compiler, Configuration};
pub use plugin::{NO_ARCHIVE_DEFINITION, PluginFiles, frame_bench_modules, plugin_modules};
