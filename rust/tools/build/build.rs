//! Passes on the target triple, which Cargo tells only build scripts.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=ZOPT_HOST={}", std::env::var("TARGET").expect("Cargo sets it"));
}
