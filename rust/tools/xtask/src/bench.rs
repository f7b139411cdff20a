//! The benchmark of a whole frame on the stand-in engine.

use anyhow::Result;
use zopt_build::{HOST_TARGET, build_archive, root, target_directory};
use zopt_standin::{Build, Configuration, PluginFiles, frame_bench_modules};

/// Builds it as a released server is built, and runs the scenes whose names contain `scene`.
pub(crate) fn frame(scene: &str) -> Result<()> {
    let archive = build_archive(HOST_TARGET)?.path;
    let files = PluginFiles {
        plugin_dir: &root().join("UnrealPlugin"),
        include_dir: &root().join("include"),
        archive: &archive,
    };
    let build = Build {
        modules: frame_bench_modules(&files),
        configuration: Configuration { shipping: true, optimization_level: 2, ..Configuration::default() },
        target_dir: target_directory().join("tmp"),
    };
    print!("{}", build.compile()?.run(scene)?);
    Ok(())
}
