//! Builds the stand-in engine and runs its own tests. `STANDIN_FILTER` picks tests by name.

use zopt_standin::{Build, Configuration, engine_test_modules};

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "the stand-in engine builds only on Linux")]
fn the_engine_passes_its_own_tests() -> anyhow::Result<()> {
    let (modules, configuration) = (engine_test_modules(), Configuration::default());
    let build = Build { modules, configuration, target_dir: env!("CARGO_TARGET_TMPDIR").into() };
    let output = build.compile()?.run(&std::env::var("STANDIN_FILTER").unwrap_or_default())?;
    println!("{output}");
    assert!(output.contains(" passed, 0 failed"));
    Ok(())
}
