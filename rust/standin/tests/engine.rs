//! Builds the stand-in engine and runs its own tests. `STANDIN_FILTER` picks tests by name.

use zopt_standin::{Build, Compiler, Configuration, Module, engine_dir};

fn run_engine_tests(configuration: Configuration) -> anyhow::Result<()> {
    let tests_dir = engine_dir().join("Tests");
    let modules = vec![
        Module::plugin("Sample", &tests_dir.join("Sample")),
        Module::tests("EngineTests", &tests_dir.join("Cases")),
    ];
    let build = Build { modules, configuration, target_dir: env!("CARGO_TARGET_TMPDIR").into() };
    let output = build.compile()?.run(&std::env::var("STANDIN_FILTER").unwrap_or_default())?;
    println!("{output}");
    assert!(output.contains(" passed, 0 failed"));
    Ok(())
}

#[test]
fn the_engine_passes_its_own_tests() -> anyhow::Result<()> {
    run_engine_tests(Configuration::default())
}

#[test]
#[ignore = "needs clang, libc++ and the sanitizers' run-time libraries"]
fn the_engine_passes_sanitized_with_a_shared_plugin() -> anyhow::Result<()> {
    let compiler = Compiler::ClangWithLibcxx;
    run_engine_tests(Configuration { compiler, sanitize: true, shared_plugins: true, ..Configuration::default() })
}

#[test]
#[ignore = "builds the engine a second time"]
fn the_engine_passes_as_shipping_file_by_file() -> anyhow::Result<()> {
    run_engine_tests(Configuration { shipping: true, unity: false, optimization_level: 2, ..Configuration::default() })
}
