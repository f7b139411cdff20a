//! The committed bridges, headers and pages are those that the sources give.

#[test]
fn generated_files_match_their_sources() {
    let files = zopt_codegen::files().unwrap();
    let drifted: Vec<_> = files.iter().filter(|file| !file.is_current()).map(|file| &file.path).collect();
    assert!(drifted.is_empty(), "run `cargo xtask generate` to update {drifted:?}");
}
