//! Passes on where the cxx crate's header is, which Cargo tells only build scripts.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=ZOPT_CXX_HEADER={}", std::env::var("DEP_CXXBRIDGE1_HEADER").expect("Cargo sets it"));
}
