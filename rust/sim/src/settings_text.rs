//! Settings as text to keep: a TOML file for `zopt`, or lines for the game's `DefaultGame.ini`.

use heck::ToUpperCamelCase;
use zopt_core::Settings;
use zopt_core::settings::{Description, Value};

const INI_SECTION: &str = "[/Script/ZombieOptimize.ZombieOptimizeSettings]";
const COMMENT_WIDTH: usize = 100;

/// Each setting, with its default if it has another value.
fn with_defaults(settings: &Settings) -> Vec<(Description, Option<Value>)> {
    let pairs = settings.describe().into_iter().zip(Settings::default().describe());
    pairs
        .map(|(setting, default)| (setting.clone(), Some(default.value).filter(|&value| value != setting.value)))
        .collect()
}

/// Every setting under its meaning, in a text that reads back as the same settings.
pub fn toml(settings: &Settings) -> String {
    let mut blocks = Vec::new();
    for section in with_defaults(settings).chunk_by(|a, b| a.0.section == b.0.section) {
        blocks.push(format!("[{}]", section[0].0.section));
        for (setting, default) in section {
            let default = default.map(|value| format!(" The default is {value}.")).unwrap_or_default();
            let meaning = format!("{} It must be {}.{default}", setting.help, setting.rule());
            let comment = textwrap::Options::new(COMMENT_WIDTH).initial_indent("# ").subsequent_indent("# ");
            blocks.push(format!("{}\n{} = {}", textwrap::fill(&meaning, comment), setting.name, setting.value));
        }
    }
    blocks.join("\n\n")
}

/// The plugin's section of `DefaultGame.ini`, with the settings that differ from the defaults.
pub fn ini(settings: &Settings) -> String {
    let changed = with_defaults(settings).into_iter().filter(|(_, default)| default.is_some());
    let lines = changed.map(|(setting, _)| {
        let value = match setting.value {
            Value::Switch(is_on) => if is_on { "True" } else { "False" }.to_owned(),
            Value::Choice(name) => name.to_upper_camel_case(),
            // Unreal's import of a number stops at an exponent, which this form never has.
            Value::Number(number) => number.to_string(),
            count => count.to_string(),
        };
        format!("\n{}={value}", setting.unreal_name())
    });
    INI_SECTION.to_owned() + &lines.collect::<String>()
}
