//! Every version's frozen trace and settings, against today's command.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::{Desk, assert_faultless};

/// Fields may be added, but none may go or change its type.
fn assert_has_fields_of(frozen: &Value, today: &Value) {
    for (name, value) in frozen.as_object().unwrap() {
        assert_eq!(std::mem::discriminant(value), std::mem::discriminant(&today[name]), "the field {name}");
    }
}

/// Its memory of the graph is marked as another version's, and it must still give what the game sent.
#[test]
fn a_recording_of_format_1_still_replays() {
    let desk = Desk::with_trace(include_bytes!("../../../../tests/compatibility/recording-1.csv.gz"));
    let outcome = desk.json("replay trace.csv --send-log sends.csv");
    outcome["policies"].as_array().unwrap().iter().for_each(assert_faultless);
    let sends = desk.read("sends.csv");
    assert_eq!((sends.lines().count(), sends.lines().nth(2)), (157, Some("80,Player0,BP_Zombie_C_3,send")));
}

#[test]
fn a_recording_by_0_1_0_with_every_kind_of_row_still_shows_what_the_game_sent() {
    let desk = Desk::with_trace(include_bytes!("../../../../tests/compatibility/0.1.0/recording.csv"));
    let text = desk.text("replay trace.csv");
    assert!(text.contains("20 actors, 4 connections, 41 frames"), "{text}");
    assert!(text.contains("The engine reported 1.1 KB/s per player, and dropped 27 sends."), "{text}");
    assert!(text.contains("Version 0.1.0 made this recording") && !text.contains("damaged"), "{text}");
}

#[test]
fn a_frozen_trace_and_settings_file_still_mean_the_same() {
    for version in zopt_build::frozen_versions() {
        let frozen = |name| fs::read_to_string(version.join(name)).unwrap();
        let desk = Desk::with_trace(frozen("trace.csv"));
        desk.write("settings.toml", frozen("settings.toml"));
        let today = desk.json("replay trace.csv --settings settings.toml --policy graded --send-log sends.csv");
        assert_faultless(&today["policies"][0]);

        let figures: Value = serde_json::from_str(&frozen("figures.json")).unwrap();
        assert_has_fields_of(&figures, &today);
        assert_has_fields_of(&figures["policies"][0], &today["policies"][0]);
        let (sends, crossings) = (desk.read("sends.csv"), frozen("crossings.csv"));
        let crossed: BTreeSet<_> = sends.lines().filter(|row| !row.ends_with(",send")).collect();
        assert_eq!(crossed, crossings.lines().collect(), "the enters and leaves of {}", version.display());
    }
}
