//! The loop: record a game, replay it, ask why, change a setting, and paste it back.

use std::io::Write;

use serde_json::json;

use crate::game::{FIRST_FRAME, Game, LAST_FRAME};
use crate::{Desk, assert_faultless};

const NO_LIMIT: usize = usize::MAX;

fn desk_with(settings: &str, engine_limit: usize) -> (Desk, Game) {
    let (game, text) = Game::record(settings, engine_limit);
    (Desk::with_trace(text), game)
}

#[test]
fn a_recording_replays_with_no_flags_to_the_sends_that_the_game_made() {
    let games = [("", NO_LIMIT), ("graph.policy = 'graded'\ngraph.max_bytes_per_second = 20000", NO_LIMIT), ("", 9)];
    for (settings, engine_limit) in games {
        let (desk, game) = desk_with(settings, engine_limit);
        let outcome = desk.json("replay trace.csv --send-log sends.csv");
        assert!(game.sent.len() > 1_000 && desk.read("sends.csv").lines().skip(1).eq(&game.sent), "{settings}");
        assert_eq!([&outcome["recording"]["is_exact"], &outcome["recording"]["is_cut_short"]], [true, false]);
        assert_eq!(outcome["recording"]["dropped_sends"] == 0, engine_limit == NO_LIMIT);
        assert_eq!((&outcome["frames"], &outcome["tick_rate_hz"]), (&json!(100), &json!(37.31)));

        // The game's own policy, run afresh, is the proof that the first row is no mere echo.
        let policies = outcome["policies"].as_array().unwrap();
        let own = &policies[if settings.is_empty() { 2 } else { 1 }];
        assert_eq!((&policies[0]["name"], &policies[0]["hash"]), (&json!("recorded"), &own["hash"]));
        assert!(policies.iter().all(|figures| figures["ghosts"] == 0 && figures["out_of_order"] == 0), "{outcome}");
        assert_faultless(&policies[4]);
    }
}

#[test]
fn a_game_that_streams_replays_exactly_and_its_updates_count_in_its_error() {
    let (game, text) = Game::record("stream.enabled = true", NO_LIMIT);
    let desk = Desk::with_trace(&text);
    let outcome = desk.json("replay trace.csv --send-log sends.csv");
    assert!(desk.read("sends.csv").lines().skip(1).eq(&game.sent));
    assert_eq!(outcome["recording"]["is_exact"], true);
    outcome["policies"].as_array().unwrap().iter().for_each(assert_faultless);
    let figure = |policy: usize, name: &str| outcome["policies"][policy][name].as_f64().unwrap();
    assert!(figure(0, "error_px_p99") < 2.5 && figure(2, "error_px_p99") < 2.5, "{outcome}");
    assert!(figure(0, "stream_updates_per_second_per_connection") > 100.0, "{outcome}");

    let edited = Desk::with_trace(text.replacen("message_room=4 bytes=", "message_room=4 bytes=1", 1));
    assert_eq!(edited.json("replay trace.csv")["recording"]["is_exact"], false);
}

#[test]
fn a_changed_setting_changes_the_policies_and_not_what_the_game_sent() {
    let (desk, _) = desk_with("", NO_LIMIT);
    let sends = |options: &str| -> Vec<f64> {
        let outcome = desk.json(&format!("replay trace.csv {options}"));
        let policies = outcome["policies"].as_array().unwrap();
        policies.iter().for_each(assert_faultless);
        policies.iter().map(|figures| figures["sends_per_second_per_connection"].as_f64().unwrap()).collect()
    };
    let [recorded, graded, adaptive, _, unmanaged] = sends("")[..] else { panic!() };
    assert!(unmanaged > 3_500.0 && graded < unmanaged / 2.0);
    let looser = sends("--set adaptive.max_error_px=16");
    assert!(looser[..2] == [recorded, graded] && looser[2] < 0.8 * adaptive, "{looser:?}");
    let nearer = sends("--set zombies.lod3_distance_cm=7000");
    assert!(nearer[0] == recorded && nearer[1] < graded, "{nearer:?}");
    let culled = sends("--set graph.cull_distance_cm=3000");
    assert!(culled[0] == recorded && culled[4] < unmanaged / 3.0, "{culled:?}");
}

#[test]
fn a_recording_that_a_crash_cut_short_replays_exactly_up_to_its_last_whole_frame() {
    let (game, text) = Game::record("", NO_LIMIT);
    let frame_start = text.find("\n100,").unwrap() + 1;
    let quoted = text.find("\n110,").unwrap() + 1;
    let mut zipped = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    zipped.write_all(&text.as_bytes()[..frame_start + 900]).and_then(|()| zipped.flush()).unwrap();
    let cuts: [(Vec<u8>, usize); 5] = [
        (text[..frame_start + 2].into(), 98),
        (text[..frame_start + 900].into(), 99),
        (text[..text[..quoted - 1].rfind(',').unwrap() + 14].into(), 108),
        ([&text.as_bytes()[..frame_start + 900], &[0; 99_000]].concat(), 99),
        (zipped.get_ref().clone(), 99),
    ];
    for (bytes, last_frame) in cuts {
        let desk = Desk::with_trace(bytes);
        let outcome = desk.json("replay trace.csv --policy recorded --send-log sends.csv");
        assert_eq!([&outcome["recording"]["is_exact"], &outcome["recording"]["is_cut_short"]], [true, true]);
        assert_eq!(outcome["frames"], last_frame + 1 - FIRST_FRAME);
        let log = desk.read("sends.csv");
        assert!(log.lines().skip(1).eq(&game.sent[..log.lines().count() - 1]));
    }
    Desk::with_trace(&text[..3_000]).assert_refused("replay trace.csv", "ends before its first frame is whole");
}

#[test]
fn a_replay_that_is_not_exact_says_so() {
    let (_, text) = Game::record("", NO_LIMIT);
    let desk =
        Desk::with_trace(text.replacen("text=base64=", "text=base64=AAAA", 1).replacen(",base64=", ",base64=AAAA", 1));
    let printed = desk.text("replay trace.csv");
    assert!(printed.contains("NOT exact: its sends differ from frame 20, for Ann. This zopt cannot read"), "{printed}");
    desk.json("replay trace.csv")["policies"].as_array().unwrap().iter().for_each(assert_faultless);

    let desk = Desk::with_trace(text.replace("elapsed_s=0.2\n", "elapsed_s=0.9\n"));
    assert_eq!(desk.json("replay trace.csv")["recording"]["first_difference"]["frame"], 70);
    let warning = desk.run("explain trace.csv --actor Door --connection Ann --frame 80").stderr;
    assert!(String::from_utf8_lossy(&warning).contains("differs from the game since frame 70"));
}

#[test]
fn a_recording_still_replays_exactly_after_a_spreadsheet_has_had_it() {
    let text = Game::record("", NO_LIMIT).1.replace(",gather,", ",GATHER,").replacen("frame,id", "Frame, ID", 1);
    let saved = format!(
        "\u{feff}The bad night\r\n\r\n{}",
        text.lines().map(|line| format!("note,{line},\r\n")).collect::<String>()
    );
    let desk = Desk::with_trace(saved.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let outcome = desk.json("replay trace.csv --policy recorded");
    assert_eq!([&outcome["recording"]["is_exact"], &outcome["recording"]["is_cut_short"]], [true, false]);
    Desk::with_trace(text.replacen(",data", ",notes", 1)).assert_refused("replay trace.csv", "has no column data");
}

#[test]
fn a_damaged_recording_is_refused_with_its_line() {
    let (_, text) = Game::record("", NO_LIMIT);
    let line = text[..text.find("elapsed_s=0.2\n").unwrap()].lines().count();
    for (from, to, cause) in [
        ("format=1", "format=2", "line 2: format is 2".to_owned()),
        ("elapsed_s=0.2\n", "elapsed_s=soon\n", format!("line {line}: elapsed_s is \"soon\"")),
        (",frame,elapsed_s=0.2\n", ",dance,\n", format!("line {line}: event is \"dance\"")),
        ("elapsed_s=0.2\n", "elapsed_s=-1\n", "frame 70: elapsed_s is -1".to_owned()),
        (",1v1,", ",1048575v1,", "the index of handle 1048575v1 is too high".to_owned()),
        ("\n60,", "\n99,", "frame 99 follows frame 59".to_owned()),
    ] {
        Desk::with_trace(text.replacen(from, to, 1)).assert_refused("replay trace.csv", &cause);
    }
    Desk::with_trace(&text).assert_refused("replay trace.csv --tick-rate 60", "has its own frame times");
}

#[test]
fn explain_gives_the_games_own_reason() {
    let (desk, game) = desk_with("", 9);
    let why = |arguments: &str| desk.text(&format!("explain trace.csv {arguments}"));
    assert_eq!(
        why("--actor Door --connection 1v1 --frame 30"),
        "Door, for Bo, \"the\" Bold, in frame 30 (recorded)\nNot sent: the client has not loaded its level, number 4.\n"
    );
    assert!(why("--actor Zombie_119 --connection Ann --frame 50").contains("out of range by"));
    assert!(why("--actor Zombie_3 --connection 1v1 --frame 90").contains("skipped this connection"));
    let mut reasons = std::collections::BTreeSet::new();
    let sent = (0..120).find(|number| game.sent.contains(&format!("41,Ann,Zombie_{number},send")));
    for number in (25..60).step_by(3).chain(sent) {
        let answer = desk.json(&format!("explain trace.csv --actor Zombie_{number} --connection Ann --frame 41"));
        let was_sent = game.sent.contains(&format!("41,Ann,Zombie_{number},send"));
        assert_eq!(answer["reason"] == "sent", was_sent, "{answer}");
        reasons.insert(answer["reason"].as_str().unwrap().to_owned());
    }
    assert!(reasons.contains("dropped") && reasons.contains("sent"), "{reasons:?}");

    for (arguments, cause) in [
        ("--actor Dor --connection Ann --frame 30", "the nearest names are \"Door\"".to_owned()),
        ("--actor Door --frame 30", "give --connection, which can be \"Ann\"".to_owned()),
        ("--actor Door --connection Ann --frame 3", format!("its frames are {FIRST_FRAME} to {LAST_FRAME}")),
        ("--actor Door --connection Ann --frame 30 --policy unmanaged", "a baseline has no reasons".to_owned()),
    ] {
        desk.assert_refused(&format!("explain trace.csv {arguments}"), &cause);
    }
}

#[test]
fn explain_works_on_a_plain_trace_with_other_settings() {
    let desk = Desk::with_trace("frame,id,kind,x,y\n5,p,viewer,0,0\n5,z,,15300,0\n9,z,,15300,0\n");
    let why = |options: &str| desk.json(&format!("explain trace.csv --actor z --frame 5 {options}"));
    assert!(why("")["text"].as_str().unwrap().starts_with("Not sent: it is out of range by 3 m"));
    assert_eq!(why("--set graph.cull_distance_cm=16000")["reason"], "sent");
}

#[test]
fn settings_print_as_toml_that_reads_back_and_as_the_plugins_ini_lines() {
    let (desk, _) = desk_with("graph.policy = 'graded'", NO_LIMIT);
    let toml = desk.text("settings trace.csv --set graph.cull_distance_cm=1e10 --set graph.back_off=true");
    assert!(toml.contains("# Ignores height when culling. It must be true or false.\ncull_on_ground_plane = false\n"));
    desk.write("mine.toml", &toml);
    assert_eq!(desk.text("settings --settings mine.toml"), toml);
    let section = "[/Script/ZombieOptimize.ZombieOptimizeSettings]\n";
    assert_eq!(desk.text("settings --ini"), section);
    assert_eq!(
        desk.text("settings --settings mine.toml --set graph.max_sends_per_frame=90 --ini"),
        format!(
            "{section}GraphPolicy=Graded\nGraphCullDistanceCm=10000000000\nGraphMaxSendsPerFrame=90\nbGraphBackOff=True\n"
        )
    );
    let header = include_str!("../../../../UnrealPlugin/Source/ZombieOptimize/Public/ZombieCoreSettings.h");
    for declared in [section.trim(), "\tGraded,", " GraphPolicy =", " GraphCullDistanceCm =", " bGraphBackOff ="] {
        assert!(header.contains(declared), "{declared}");
    }
    Desk::with_trace("frame,id,x,y\n0,z,0,0\n").assert_refused("settings trace.csv", "this is a plain trace");
}

#[test]
fn whatever_follows_a_recordings_end_is_named_in_a_warning() {
    let (_, text) = Game::record("", NO_LIMIT);
    let expected = format!("line {}: the recording ends here", text.lines().count());
    for (rest, is_named) in [(&*text, true), ("0,z,zombie,0,0", true), ("\"", true), ("\n,,,\n", false)] {
        let desk = Desk::with_trace(format!("{text}{rest}"));
        for command in ["replay trace.csv --policy recorded", "settings trace.csv"] {
            let output = desk.run(command);
            assert!(output.status.success());
            assert_eq!(String::from_utf8_lossy(&output.stderr).contains(&expected), is_named, "{command}");
        }
    }
}

#[test]
fn another_link_changes_every_row_but_what_the_game_sent() {
    let (desk, _) = desk_with("", NO_LIMIT);
    let (usual, thin) = (desk.json("replay trace.csv"), desk.json("replay trace.csv --link 3"));
    assert_eq!(
        (&thin["policies"][0]["hash"], &thin["recording"]),
        (&usual["policies"][0]["hash"], &usual["recording"])
    );
    assert_eq!(usual["policies"][2]["same_as"], "recorded");
    for figures in &thin["policies"].as_array().unwrap()[1..] {
        assert!(
            (1_500.0..3_100.0).contains(&figures["bytes_per_second_per_connection"].as_f64().unwrap()),
            "{figures}"
        );
    }
}
