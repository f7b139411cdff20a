//! Every version's frozen header and callers, against today's library.

use std::collections::HashSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use zopt_build::{frozen_versions, root};

use crate::compiler::{ARCHIVE, build_program, output_of};

/// Each macro, type and function of a C header, without its comments and layout.
fn declarations(header: &Path) -> HashSet<String> {
    let (mut found, mut pending) = (HashSet::new(), String::new());
    for line in fs::read_to_string(header).unwrap().lines() {
        let code = line.split("//").next().unwrap_or_default().trim();
        if code.starts_with("#define ZoptStreamed_FORMAT ") {
            // Its value is there to change with the wire format.
            found.insert("#define ZoptStreamed_FORMAT".to_owned());
        } else if code.starts_with("#define") {
            found.insert(code.to_owned());
        } else if !code.starts_with('#') && !["", "extern \"C\" {", "}"].contains(&code) {
            pending.extend([code, " "]);
            if code.ends_with(';') && pending.contains('{') == pending.contains('}') {
                found.insert(std::mem::take(&mut pending));
            }
        }
    }
    found
}

#[test]
fn no_frozen_declaration_has_changed() {
    let today = declarations(&root().join("include/zopt.h"));
    for version in frozen_versions() {
        let frozen = declarations(&version.join("include/zopt.h"));
        assert!(frozen.contains("uint32_t zopt_abi_version(void); "), "the header was misread");
        let lost: Vec<_> = frozen.difference(&today).collect();
        assert!(
            lost.is_empty(),
            "{} promised {lost:#?}\nBefore its release, run `cargo xtask freeze`.",
            version.display()
        );
    }
}

/// A later version may choose better sends, so the hash is free to change. Each caller checks every status itself.
#[test]
fn frozen_callers_still_run_and_agree() {
    for version in frozen_versions() {
        // The C++ bridge is compiled by its host, so it promises only that old source compiles with the new header.
        let [c, cpp] =
            [("horde.c", version.join("include")), ("horde.cc", root().join("include"))].map(|(source, include)| {
                output_of(&mut Command::new(build_program("frozen", &version.join(source), &include, &[&ARCHIVE.path])))
            });
        for source in ["gameplay.c", "stream.c"] {
            let program = build_program("frozen", &version.join(source), &version.join("include"), &[&ARCHIVE.path]);
            output_of(&mut Command::new(program));
        }
        assert!(c == cpp && c.starts_with("hash") && !c.contains(" 0 "), "{}: {c} and {cpp}", version.display());
    }
}
