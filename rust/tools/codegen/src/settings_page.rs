//! Writes the reference page of the settings.

use zopt_core::Settings;

use crate::NOTICE;

const INTRODUCTION: &str = "\
Settings are TOML, and a text applies whole or not at all. A name ends with its unit: `_cm`, `_s`, `_hz`, `_px` or
`_degrees`.

```toml
[zombies]
lod3_distance_cm = 12_000

[graph]
max_sends_per_frame = 200
```
";

pub(crate) fn page() -> String {
    let mut page = format!("<!-- {NOTICE} -->\n\n# Settings\n\n{INTRODUCTION}");
    for section in Settings::default().describe().chunk_by(|a, b| a.section == b.section) {
        page += &format!(
            "\n## `{}`\n\n| Name | Default | Must be | What it does |\n|---|---|---|---|\n",
            section[0].section
        );
        for setting in section {
            let help = setting.help.replace('|', "\\|");
            page += &format!("| `{}` | `{}` | {} | {help} |\n", setting.name, setting.value, setting.rule());
        }
    }
    page
}
