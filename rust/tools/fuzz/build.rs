//! Passes on the folder of headers that the library's build script publishes.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-env=ZOPT_INCLUDE={}", std::env::var("DEP_ZOMBIE_OPTIMIZE_INCLUDE").expect("Cargo sets it"));
}
