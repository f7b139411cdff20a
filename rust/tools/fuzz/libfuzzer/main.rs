//! Runs the harness that `ZOPT_HARNESS` names, after writing its seeds to the folder `ZOPT_CORPUS`.

#![no_main]

use std::path::Path;
use std::sync::LazyLock;
use std::{env, fs, process};

use zopt_fuzz::{HARNESSES, Harness, damage};

static HARNESS: LazyLock<&Harness> = LazyLock::new(|| {
    let name = env::var("ZOPT_HARNESS").unwrap_or_default();
    HARNESSES.iter().find(|harness| harness.name == name).unwrap_or_else(|| {
        eprintln!("No harness is named {name:?}. There are: {}", HARNESSES.map(|harness| harness.name).join(" "));
        process::exit(2)
    })
});

fn write_seeds() {
    let (seeds, Some(corpus)) = ((HARNESS.seeds)(), env::var_os("ZOPT_CORPUS")) else { return };
    fs::create_dir_all(&corpus).expect("the corpus's folder can be made");
    for (number, seed) in seeds.iter().enumerate() {
        fs::write(Path::new(&corpus).join(format!("seed-{number}")), seed).expect("the corpus can be written");
    }
}

libfuzzer_sys::fuzz_target!(init: write_seeds(), |input: &[u8]| {
    (HARNESS.run)(input);
});

// libFuzzer's own changes know nothing of words and lines.
libfuzzer_sys::fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, seed: u32| {
    if !HARNESS.is_text || seed.is_multiple_of(3) {
        return libfuzzer_sys::fuzzer_mutate(bytes, length, most);
    }
    let mut input = bytes[..length].to_vec();
    damage(&mut input, true, seed.into());
    input.truncate(most);
    bytes[..input.len()].copy_from_slice(&input);
    input.len()
});
