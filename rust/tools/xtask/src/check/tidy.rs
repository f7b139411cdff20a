//! Runs clang-tidy on the C++ that needs the stand-in's header tool first.

use anyhow::Result;
use zopt_build::{root, target_directory};
use zopt_standin::{
    Build, Compiler, Configuration, PluginFiles, engine_test_modules, frame_bench_modules, plugin_modules,
};

pub(super) fn check() -> Result<()> {
    let (plugin_dir, include_dir) = (root().join("UnrealPlugin"), root().join("include"));
    let files =
        PluginFiles { plugin_dir: &plugin_dir, include_dir: &include_dir, archive: "nothing is linked".as_ref() };
    let benchmark = frame_bench_modules(&files).into_iter().filter(|module| !module.is_plugin).collect();
    let build = Build {
        modules: [plugin_modules(&files), benchmark, engine_test_modules()].concat(),
        configuration: Configuration { compiler: Compiler::ClangWithLibcxx, ..Configuration::default() },
        target_dir: target_directory().join("tidy"),
    };
    build.tidy("clang-tidy-19", &root().join(".clang-tidy"))
}
