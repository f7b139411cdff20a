//! Any text as settings, both as a host passes it and as a file for `zopt`. Settings that are accepted are then played.

use std::sync::LazyLock;

use zopt_core::Settings;
use zopt_core::settings::{Description, Value};
use zopt_sim::files::merge_settings;
use zopt_sim::{Siege, settings_text};

use crate::trace::{self, file_of};

/// For each setting, lines that give it the ends of its range, or each of its choices.
pub(crate) static EXTREMES: LazyLock<Vec<Vec<String>>> =
    LazyLock::new(|| Settings::default().describe().iter().map(extremes).collect());

fn extremes(setting: &Description) -> Vec<String> {
    let values = match (setting.value, setting.limits) {
        (Value::Count(usual), Some((least, most))) => {
            [least, least + 1.0, usual.into(), most].map(|it| it.to_string()).into()
        }
        (_, Some((least, most))) => [least, least + 1e-30, least + 0.5, most].map(|it| format!("{it:?}")).into(),
        (Value::Choice(_), _) => setting.choices.iter().map(|choice| format!("{choice:?}")).collect(),
        _ => vec!["true".to_owned(), "false".to_owned()],
    };
    values.into_iter().map(|value: String| format!("{} = {value}\n", setting.key())).collect()
}

pub(crate) fn run(input: &[u8]) -> bool {
    let mut from_host = Settings::default();
    if let Ok(text) = str::from_utf8(input)
        && let Err(error) = from_host.merge_toml(text)
    {
        assert!(from_host == Settings::default(), "a text that was refused changed something: {error}");
    }
    let mut from_file = Settings::default();
    let is_accepted = merge_settings(&mut from_file, file_of(input).path()).is_ok();
    assert!(is_accepted || from_file == Settings::default(), "a file that was refused changed something");
    if from_host != from_file {
        play(from_host);
    }
    play(from_file);
    is_accepted
}

fn play(settings: Settings) {
    if settings == Settings::default() {
        return;
    }
    let printed = settings.describe().iter().map(|it| format!("{} = {}\n", it.key(), it.value)).collect::<String>();
    assert!(Settings::from_toml(&printed).as_ref() == Ok(&settings), "the settings do not read back:\n{printed}");
    // Any of the policies, with or without a bad link, and the same each time for the same settings.
    let options = crc32fast::hash(settings_text::ini(&settings).as_bytes()) as u8 & (1 | trace::option::BAD_LINK);
    let outcome = trace::play(&mut Siege::new(12, 2, 8, 1, 4.0), settings, options);
    assert_eq!(outcome.expect("valid settings can be played").policies[0].out_of_order, 0);
}

pub(crate) fn seeds() -> Vec<Vec<u8>> {
    let mut texts =
        vec!["\u{feff}[Graph]\r\npolicy = graded # Why\r\nleave_margin = 0,5\r\nback_off = True\r\n".to_owned()];
    for (settings, end) in EXTREMES.chunks(6).flat_map(|settings| [(settings, 0), (settings, 3)]) {
        let mut text = String::new();
        for line in settings.iter().map(|lines| &lines[end % lines.len()]) {
            text += if Settings::from_toml(&format!("{text}{line}")).is_ok() { line } else { "" };
        }
        texts.push(text);
    }
    texts.into_iter().map(String::into_bytes).collect()
}
