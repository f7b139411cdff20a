//! Builds Unreal-style C++ modules against the stand-in engine in `tests/engine`.
//!
//! Internal to this repository's tests. [`header`] reads reflected declarations, and [`Build`] turns modules into a
//! test executable.

mod build;
mod compile;
mod configuration;
mod generate;
pub mod header;
mod plugin;

pub use build::{Build, Executable, Module, engine_dir};
pub use configuration::{Compiler, Configuration};
pub use plugin::{PluginFiles, plugin_modules};
