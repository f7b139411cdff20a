//! Writes `include/`.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow};
use cbindgen::{Builder, Config, DocumentationStyle, ExportConfig, Language, Style};

use crate::api::{Api, comment};
use crate::{File, NOTICE, bridge_stub};

const CONVENTIONS: &str = "\
// The C interface of Zombie Optimize. docs/reference/c-api.md explains it.
//
// A call returns a status, and writes `out` only if that is ZoptStatus_OK. zopt_last_error() says why it was not.
// A pointer must lead to as much live memory as its length says. Only an empty array's may be null.
// Any thread may call. Calls on one object take turns.";

const GLUE_PREAMBLE: &str = r#"#ifndef RUST_CXX_NO_EXCEPTIONS
#define RUST_CXX_NO_EXCEPTIONS
#endif
#include "cxx/include/cxx.h"

// cxx.cc asserts that this iterator is contiguous. Older versions of libc++, such as Unreal 5.5's,
// cannot work out its pointer_traits, and stop with an error.
#if defined(_LIBCPP_VERSION) && _LIBCPP_VERSION < 180000
#include <memory>
template <>
struct std::pointer_traits<rust::Slice<const std::uint8_t>::iterator> {
  using pointer = rust::Slice<const std::uint8_t>::iterator;
  using element_type = const std::uint8_t;
  using difference_type = std::ptrdiff_t;
};
#endif

#include "cxx/src/cxx.cc"
"#;

pub(crate) fn c_header(api: &Api, c_abi: &str) -> Result<File> {
    // cbindgen sees only what crosses the boundary, so nothing else of the core can leak into the header.
    let mut source: String = api.records.values().map(|record| record.source.as_str()).collect();
    source.extend(api.objects.iter().map(|it| format!("{}pub struct {};\n", comment(&it.docs, ""), it.name)));
    source += &api.plain_functions;
    source.extend(c_abi.lines().filter(|line| !line.starts_with("#!")).map(|line| format!("{line}\n")));
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("zopt.rs");
    fs::write(&path, source)?;

    let config = Config {
        language: Language::C,
        header: Some(format!("{CONVENTIONS}\n//\n// {NOTICE}")),
        include_guard: Some("ZOPT_H".to_owned()),
        no_includes: true,
        sys_includes: ["stdbool.h", "stddef.h", "stdint.h"].map(str::to_owned).into(),
        after_includes: Some(format!("\n#define ZOPT_ABI_VERSION {}", api.abi_version)),
        cpp_compat: true,
        usize_is_size_t: true,
        style: Style::Both,
        line_length: 120,
        documentation_style: DocumentationStyle::C99,
        export: ExportConfig {
            prefix: Some("Zopt".to_owned()),
            include: api.records.keys().cloned().collect(),
            ..ExportConfig::default()
        },
        ..Config::default()
    };
    let mut text = Vec::new();
    Builder::new().with_config(config).with_src(path).generate().context("running cbindgen")?.write(&mut text);
    Ok(File::new("include/zopt.h", String::from_utf8(text)?))
}

pub(crate) fn cxx_files(api: &Api, bridge: &str) -> Result<Vec<File>> {
    let tokens = bridge.parse().map_err(|error| anyhow!("the bridge is not Rust: {error}"))?;
    let code = cxx_gen::generate_header_and_cc(tokens, &cxx_gen::Opt::default()).context("running cxx")?;
    let header = format!(
        "// The C++ interface of Zombie Optimize. Each call returns a ZoptStatus, and its numbers are those of zopt.h.\n\
         //\n// {NOTICE}\n\n#pragma once\n{}",
        String::from_utf8(code.header)?.trim_start_matches("#pragma once\n")
    );
    let glue = format!(
        "// Compile this once, with the host's own compiler, to use zopt_bridge.h.\n//\n// {NOTICE}\n\n\
         {GLUE_PREAMBLE}\n{}",
        String::from_utf8(code.implementation)?
    );
    let stub = bridge_stub::file(api, &glue);
    let mut files = vec![File::new("include/zopt_bridge.h", header), File::new("include/zopt_bridge.cc", glue), stub];
    let cxx = Path::new(env!("ZOPT_CXX_HEADER")).ancestors().nth(2).context("the cxx crate was not found")?;
    for path in ["include/cxx.h", "src/cxx.cc", "LICENSE-MIT"] {
        let text = fs::read_to_string(cxx.join(path)).with_context(|| format!("reading cxx's {path}"))?;
        files.push(File::new(&format!("include/cxx/{path}"), text));
    }
    Ok(files)
}
