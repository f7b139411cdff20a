//! Builds C and C++ programs with this machine's compiler, linked to the archive that a game gets.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use zopt_build::{Archive, HOST_TARGET, build_archive, root};

pub(crate) static ARCHIVE: LazyLock<Archive> = LazyLock::new(|| build_archive(HOST_TARGET).unwrap());

/// What a command that must succeed prints, without the last line's ending.
pub(crate) fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [printed, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{printed}{errors}", output.status);
    printed.trim_end().to_owned()
}

/// A folder for one test's files.
pub(crate) fn folder_for(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("bridges").join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Builds `source` against the headers in `include`, with the bridge's glue if it is C++. Both start at the root of
/// the repository.
pub(crate) fn build_program(name: &str, source: &Path, include: &Path, archives: &[&Path]) -> PathBuf {
    let is_cpp = source.extension().is_some_and(|extension| extension == "cc");
    let mut search = cc::Build::new();
    search.cpp(is_cpp).host(HOST_TARGET).target(HOST_TARGET).opt_level(1).debug(false).cargo_metadata(false);
    let compiler = search.out_dir(folder_for(name)).include(root().join(include)).get_compiler();
    let flags = match (compiler.is_like_msvc(), is_cpp) {
        (true, false) => "/std:c11",
        (true, true) => "/std:c++17 /GR- /EHsc",
        (false, false) => "-std=c99 -pedantic -Wall -Wextra -Wshadow -Wundef -Werror",
        (false, true) => "-std=c++17 -fno-exceptions -fno-rtti -Wall -Wextra -Wshadow -Wundef -Werror",
    };
    let program = folder_for(name).join("program").with_extension(std::env::consts::EXE_EXTENSION);
    let mut command = compiler.to_command();
    command.current_dir(folder_for(name)).args(flags.split(' ')).arg(root().join(source));
    command.args(is_cpp.then(|| root().join("include").join("zopt_bridge.cc"))).args(archives);
    command.args(if compiler.is_like_msvc() { ["/Feprogram.exe", "/link"] } else { ["-o", "program"] });
    output_of(command.args(&ARCHIVE.system_libraries));
    program
}
