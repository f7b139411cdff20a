//! Settings apply whole or not at all, and a refusal says what to fix.

use zopt_core::Settings;
use zopt_core::settings::Value;

fn refusal(text: &str) -> String {
    Settings::from_toml(text).unwrap_err().to_string()
}

#[test]
fn a_text_changes_only_what_it_names() {
    let mut settings = Settings::from_toml("[graph]\ncull_distance_cm = 5_000\nmax_channels = 0x10").unwrap();
    settings.merge_pairs([("graph.back_off", "true")]).unwrap();
    assert_eq!(settings.get("graph.cull_distance_cm"), Some(Value::Number(5000.0)));
    assert_eq!(settings.get("graph.max_channels"), Some(Value::Count(16)));
    assert_eq!(settings.get("graph.back_off"), Some(Value::Switch(true)));
    assert_eq!(settings.get("graph.leave_margin"), Some(Value::Number(0.05)));
}

#[test]
fn a_refusal_names_the_line_the_field_its_value_and_the_rule() {
    assert_eq!(
        refusal("[graph]\n\nleave_margin = -1"),
        "line 3: graph.leave_margin is -1, but must be a number from 0 to 1"
    );
    assert!(refusal("graph.max_channels = 1.5").ends_with("is 1.5, but must be a whole number from 1 to 1048576"));
    assert!(refusal("graph.priority = nan").contains("graph.priority is nan"));
    assert!(refusal("graph.back_off = [1]").ends_with("is [1], but must be true or false"));
    assert!(refusal("cpu.vector_width = 'huge'").ends_with("must be one of widest, narrow, plain"));
    assert!(refusal("[graph]\nbias = 1\nBias = 2").starts_with("line 3: graph.Bias is set twice"));
    assert!(refusal("\n[graph").starts_with("line 2: "));
}

#[test]
fn a_misspelt_setting_is_refused_with_the_nearest_name() {
    assert!(refusal("graph.cul_distance = 1").ends_with("the nearest is graph.cull_distance_cm"));
    assert!(refusal("max_channels = 1").ends_with("the nearest is graph.max_channels"));
}

#[test]
fn a_refused_text_leaves_the_old_settings_in_force() {
    let mut settings = Settings::default();
    assert!(settings.merge_toml("graph.bias = 3\ngraph.priority = -1").is_err());
    assert!(settings.merge_pairs([("graph.bias", "3"), ("graph.priority", "-1")]).is_err());
    assert_eq!(settings, Settings::default());
}

#[test]
fn every_default_keeps_its_own_rule_and_has_help() {
    let settings = Settings::default().describe();
    let text: String = settings.iter().map(|setting| format!("{} = {}\n", setting.key(), setting.value)).collect();
    assert_eq!(Settings::from_toml(&text), Ok(Settings::default()));
    for setting in settings {
        assert!(setting.help.ends_with('.'), "{}", setting.key());
        assert_eq!(setting.limits.is_some(), matches!(setting.value, Value::Count(_) | Value::Number(_)));
    }
}

#[test]
fn a_value_may_have_any_toml_form_of_its_own_type_or_be_a_string() {
    let read = |key: &str, value: &str| Settings::from_toml(&format!("{key} = {value}")).map(|it| it.get(key).unwrap());
    for value in ["1000", "+1_000", "0x3e8", "1e3", "1000.0", "'1000'", "\"1e3\""] {
        assert_eq!(read("graph.max_sends_per_frame", value).unwrap().to_string(), "1000", "{value}");
        assert_eq!(read("graph.cull_distance_cm", value).unwrap().to_string(), "1000.0", "{value}");
    }
    for value in ["true", "'True'"] {
        assert_eq!(read("stream.enabled", value).unwrap().to_string(), "true", "{value}");
    }
    for (key, values) in [
        ("graph.max_sends_per_frame", &["1.5", "-1", "true", "[1]", "99999999999999999999"][..]),
        ("graph.cull_distance_cm", &["nan", "inf", "1e39", "1979-05-27"]),
        ("stream.enabled", &["1"]),
        ("graph.policy", &["0", "false"]),
    ] {
        for value in values {
            let error = read(key, value).unwrap_err().to_string();
            assert!(error.contains(&format!("{key} is {value}, but must be")), "{error}");
        }
    }
}
