//! Passes on two things that Cargo tells only build scripts.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    for (ours, cargos) in [("ZOPT_HOST", "TARGET"), ("ZOPT_CXX_HEADER", "DEP_CXXBRIDGE1_HEADER")] {
        println!("cargo::rustc-env={ours}={}", std::env::var(cargos).unwrap_or_default());
    }
}
