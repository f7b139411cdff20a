//! Spoils an input a little, which reaches further into a reader than noise does.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

/// Values at and past the edges of what a cell, a field or a setting can hold.
const WORDS: &str = "0 1 2 3 5 8 -1 -0 0.5 1,5 1,234 360 1e-9 1e-45 1e-320 1e4 65535 65536 1e9 1e13 -1e13 3e38 1e308 \
    2147483647 4294967295 9223372036854775807 -9223372036854775808 18446744073709551615 nan inf -inf true \
    0v0 0v1 1v2 3v3 40v1 999v268435455 1048575v1 \" ' é \u{feff}";

/// Makes one change to `input`: of a word or a line if it `is_text`, and otherwise of its bytes.
pub fn damage(input: &mut Vec<u8>, is_text: bool, seed: u64) {
    let random = &mut Pcg32::seed_from_u64(seed);
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || b"._-".contains(&byte);
    let (here, there) = (random.random_range(0..=input.len()), random.random_range(0..=input.len()));
    let (word, line) = (|at| around(input, at, is_in_word), |at| around(input, at, |byte| byte != b'\n'));
    let run = |at: usize| at..input.len().min(at + seed as usize % 24);
    let (range, replacement) = match (is_text, random.random_range(0..8)) {
        (true, 0..3) => {
            let words: Vec<_> = WORDS.split(' ').collect();
            let digit = input[here..].iter().position(u8::is_ascii_digit).unwrap_or(0);
            (word(here + digit), words[random.random_range(0..words.len())].into())
        }
        (true, 3 | 4) => (word(here), input[word(there)].to_vec()),
        (true, 5) => (line(here), Vec::new()),
        (true, 6) => {
            // The copy keeps the first cell of the line that it goes before, and so stays in frame order.
            let (target, source) = (line(here), &input[line(there)]);
            let first_cell = |line: &[u8]| line.iter().position(|&byte| byte == b',').unwrap_or(0);
            let frame = &input[target.start..][..first_cell(&input[target.clone()])];
            (target.start..target.start, [frame, &source[first_cell(source)..], b"\n"].concat())
        }
        (false, 0) => (here..here, input[run(there)].to_vec()),
        (false, 1) => (run(here), Vec::new()),
        _ => (here..input.len().min(here + 1), vec![random.random()]),
    };
    input.splice(range, replacement);
}

/// The longest run of bytes at `offset` that all belong.
fn around(input: &[u8], offset: usize, belongs: impl Fn(u8) -> bool) -> Range<usize> {
    let before = input[..offset].iter().rev().take_while(|&&byte| belongs(byte)).count();
    offset - before..offset + input[offset..].iter().take_while(|&&byte| belongs(byte)).count()
}
