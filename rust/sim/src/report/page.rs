//! Puts the page's markup, style, scripts and data into one file.

use anyhow::Result;

use super::Data;

/// Each after those that it imports. Joined, they are one module, so their top-level names must differ.
const SCRIPTS: [&str; 8] = [
    include_str!("page/dom.js"),
    include_str!("page/summary.js"),
    include_str!("page/charts.js"),
    include_str!("page/film.js"),
    include_str!("page/colours.js"),
    include_str!("page/map.js"),
    include_str!("page/player.js"),
    include_str!("page/main.js"),
];

pub(super) fn render(data: &Data<'_>) -> Result<String> {
    let lines = SCRIPTS.iter().flat_map(|script| script.split_inclusive('\n'));
    let script: String = lines.filter(|line| !line.starts_with("import ")).collect();
    // Without a `<`, no name in the data can end its element. It goes in last, so that nothing in it is replaced.
    let json = serde_json::to_string(data)?.replace('<', "\\u003c");
    Ok(include_str!("page/index.html")
        .replace("/* style */", include_str!("page/style.css"))
        .replace("/* script */", &script)
        .replace("\"data goes here\"", &json))
}
