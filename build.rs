//! Checks that the committed headers describe the library that is being built, and publishes them to dependents.
//!
//! A crate that depends on this one and compiles C or C++ finds `include/` in `DEP_ZOMBIE_OPTIMIZE_INCLUDE`, and the
//! C++ bridge's source in `DEP_ZOMBIE_OPTIMIZE_BRIDGE`. The headers come from `cargo xtask generate` and not from here,
//! so that building the library needs neither cbindgen nor cxx's generator.

use std::collections::BTreeSet;
use std::error::Error;
use std::{env, fs};

const HEADER: &str = "include/zopt.h";
/// The sources that define the ABI's version and its functions.
const SOURCES: [&str; 3] = ["rust/ffi/lib.rs", "rust/ffi/status.rs", "rust/ffi/generated/c_abi.rs"];

fn main() -> Result<(), Box<dyn Error>> {
    let header = read(HEADER)?;
    let library = SOURCES.into_iter().map(read).collect::<Result<String, _>>()?;
    let declarations = header.lines().filter(|line| !line.trim_start().starts_with("//"));
    let definitions = library.lines().filter(|line| line.starts_with("pub ") && line.contains("extern \"C\" fn"));
    for name in function_names(declarations).symmetric_difference(&function_names(definitions)) {
        println!("cargo::error={HEADER} and the library differ in {name}: run `cargo xtask generate`");
    }
    if number_after(&header, "#define ZOPT_ABI_VERSION ")? != number_after(&library, "const ABI_VERSION: u32 = ")? {
        println!("cargo::error={HEADER} has another ABI version than the library: run `cargo xtask generate`");
    }

    let include = env::current_dir()?.join("include");
    println!("cargo::metadata=include={}", include.display());
    if env::var_os("CARGO_FEATURE_CXX").is_some() {
        println!("cargo::metadata=bridge={}", include.join("zopt_bridge.cc").display());
    }
    Ok(())
}

fn read(path: &str) -> Result<String, String> {
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(path).map_err(|error| format!("reading {path}: {error}"))
}

/// Each `zopt_` name that comes before a line's first parenthesis.
fn function_names<'a>(lines: impl Iterator<Item = &'a str>) -> BTreeSet<&'a str> {
    let names = lines.filter_map(|line| line.split_once('(')?.0.rsplit([' ', '*']).next());
    names.filter(|name| name.starts_with("zopt_")).collect()
}

fn number_after(text: &str, prefix: &str) -> Result<u32, String> {
    let digits = text.split_once(prefix).and_then(|(_, rest)| rest.split(|it: char| !it.is_ascii_digit()).next());
    digits.and_then(|digits| digits.parse().ok()).ok_or_else(|| format!("found no number after `{prefix}`"))
}
