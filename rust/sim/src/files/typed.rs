//! Takes numbers and the values of settings as people type them, where that leaves no doubt.

/// Whether the mark in a number such as `1,234` or `1.234` could separate thousands as well as decimals.
pub(crate) fn could_be_thousands(text: &str) -> bool {
    let digits = text.trim_start_matches(['-', '+', '\u{2212}']).as_bytes();
    match digits {
        [b'1'..=b'9', more @ .., b'.' | b',', a, b, c] => {
            more.len() <= 2 && more.iter().chain([a, b, c]).all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

/// A decimal comma as a point. `1,234` stays as it is, and is then refused.
pub fn typed_value(value: &str) -> String {
    let pointed = value.trim().replacen(',', ".", 1);
    if pointed.parse::<f64>().is_ok() && !could_be_thousands(value.trim()) { pointed } else { value.to_owned() }
}

/// Makes TOML of a text with old line endings, a web page's hard spaces, or values such as `True`, `graded` and `2,5`.
pub(super) fn typed_toml(text: &str) -> String {
    let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
    text.lines().map(|line| with_quotes(line).unwrap_or_else(|| line.to_owned()) + "\n").collect()
}

/// Any setting takes its value in quotes, and names its rule if that is wrong.
fn with_quotes(line: &str) -> Option<String> {
    let (key, value) = line.split('#').next()?.split_once('=')?;
    let value = value.trim();
    let is_word = !value.is_empty() && value.chars().all(|it| it.is_ascii_alphabetic());
    let has_comma = value.contains(',') && value.chars().all(|it| it.is_ascii_digit() || ",.-".contains(it));
    (is_word || has_comma).then(|| format!("{key}= \"{}\"", typed_value(value)))
}
