//! The commands, their options and their files.

use std::process::Stdio;

use crate::{Desk, assert_faultless};

const SMALL_SIEGE: &str = "simulate --zombies 150 --players 3 --frames 150 --link 0";

#[test]
fn with_no_command_it_compares_every_contender_on_the_siege() {
    let text = Desk::new().text("--zombies 50 --frames 40");
    for expected in ["siege: 50 actors, 16 connections", "\ngraded ", "\nunreal-dsf ", "\nunmanaged ", "(modelled)"] {
        assert!(text.contains(expected), "no {expected:?} in {text}");
    }
}

#[test]
fn no_contender_loses_or_invents_a_zombie_in_the_siege() {
    for options in ["", "--set graph.cull_distance_cm=4000", "--loss 20 --latency-ms 100 --tick-rate 20"] {
        let outcome = Desk::new().json(&format!("{SMALL_SIEGE} {options}"));
        let policies = outcome["policies"].as_array().unwrap();
        assert!(policies.len() >= 3);
        policies.iter().for_each(assert_faultless);
    }
}

#[test]
fn a_recording_replays_to_the_same_sends() {
    let desk = Desk::new();
    let hashes = |arguments: &str| -> Vec<_> {
        desk.json(arguments)["policies"].as_array().unwrap().iter().map(|figures| figures["hash"].clone()).collect()
    };
    let cubes = "simulate cubes-moving --zombies 900 --frames 12 --link 0";
    for (scene, file) in [(SMALL_SIEGE, "siege.csv.gz"), (cubes, "cubes.csv")] {
        let simulated = hashes(&format!("{scene} --record {file}"));
        assert_eq!(hashes(&format!("replay {file}")), simulated);
        assert_ne!(hashes(&format!("{scene} --seed 2"))[0], simulated[0]);
    }
}

#[test]
fn a_seed_gives_the_same_siege_on_every_platform() {
    let desk = Desk::new();
    desk.text(&format!("{SMALL_SIEGE} --policy unmanaged --record siege.csv"));
    let trace = desk.read("siege.csv");
    assert_eq!(trace.lines().last(), Some("149,z149,zombie,-5712.06,-1095.17,,141.5,78.2,,28.9,,,,,,,,,"));
    assert!([",attack\n", ",rest\n", ",despawn\n"].iter().all(|event| trace.contains(event)));
}

#[test]
fn every_vector_path_gives_the_same_sends() {
    let hash = |width| Desk::new().figures(&format!("{SMALL_SIEGE} --set cpu.vector_width={width}"))["hash"].take();
    assert_eq!([hash("widest"), hash("narrow")], [hash("plain"), hash("plain")]);
}

#[test]
fn set_overrides_the_settings_file() {
    let desk = Desk::new();
    let text = "\u{feff}[graph]\r\nmax_sends_per_frame = 7\r\n";
    desk.write("utf16.toml", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    let most = |options| {
        let arguments = format!("{SMALL_SIEGE} --policy graded --settings utf16.toml {options}");
        desk.figures(&arguments)["most_sends_in_a_frame"].take()
    };
    assert_eq!([most(""), most("--set graph.max_sends_per_frame=5")], [7, 5]);
}

#[test]
fn bad_options_exit_with_2_and_name_the_cause() {
    let desk = Desk::with_trace("frame,id,x,y\n0,z,0,0\n");
    desk.write("bad.toml", "[graph]\nleave_margin = -1\n");
    desk.write("latin.toml", b"\n# caf\xe9\n");
    for (arguments, cause) in [
        ("simulate --settings bad.toml", "bad.toml: line 2: graph.leave_margin is -1"),
        ("simulate --settings latin.toml", "latin.toml: line 2: this is not UTF-8"),
        ("simulate --set graph.cul_distance_cm=5", "the nearest is graph.cull_distance_cm"),
        ("simulate --policy best", "graded"),
        ("simulate --tick-rate nan", "from 1 to 1000"),
        ("simulate --loss 101", "from 0 to 100"),
        ("simulate --zombies 200000", "the siege's limit is 100000"),
        ("simulate --zombies 50000 --players 1000", "too many actors on all clients"),
        ("simulate cubes --zombies 60000 --players 1000", "the limit on their product"),
        ("simulate --link=-1", "from 0 to 1000000"),
        ("simulate --spawn-bytes 0", "from 1 to 65535"),
        ("capacity --link 0", "always has a link"),
        ("capacity --policy unmanaged", "a baseline has no settings"),
        ("simulate castle", "open-world"),
        ("simulate --policy unmanaged --zombie-log z.csv", "a baseline has no LODs"),
        ("simulate --send-log nowhere/s.csv", "s.csv"),
        ("simulate --policy recorded", "only a game's recording"),
        ("simulate --send-log - --json", "standard output can take only one"),
        ("simulate --report r.html --map-frames 1800..1999", "must overlap the frames 0 to 1799"),
        ("replay trace.csv --report trace.csv", "would be overwritten"),
        ("replay absent.csv", "absent.csv"),
        ("replay trace.csv --send-log ./trace.csv", "would be overwritten"),
    ] {
        desk.assert_refused(arguments, cause);
    }
}

#[test]
fn a_failed_run_leaves_an_older_log_as_it_was() {
    let desk = Desk::with_trace("frame,id,kind,x,y,parent\n0,p,viewer,0,0,\n0,z,,0,0,\n50,z,,,,z\n");
    desk.write("sends.csv", "older");
    desk.write("report.html", "older");
    desk.assert_refused("replay trace.csv --send-log sends.csv --report report.html", "line 4: a cycle of parents");
    assert_eq!([desk.read("sends.csv"), desk.read("report.html")], ["older"; 2]);
    assert_eq!(std::fs::read_dir(&desk.0).unwrap().count(), 3);
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let desk = Desk::with_trace("frame,id,kind,x,y\n0,p,viewer,0,0\n0,z,,0,0\n40,z,,0,0\n");
    let replays = ["", "--json", "--send-log -", "--report -"].map(|output| format!("replay trace.csv {output}"));
    let others = [SMALL_SIEGE, "settings", "explain trace.csv --actor z --frame 0", "--help"];
    for arguments in replays.iter().map(String::as_str).chain(others) {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = desk.command(arguments).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[test]
fn one_run_can_be_piped_into_another() {
    let desk = Desk::new();
    let simulate = format!("{SMALL_SIEGE} --policy graded");
    let mut first =
        desk.command(&format!("{simulate} --record -")).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let second = desk.command("replay - --policy graded --json").stdin(first.stdout.take().unwrap()).output().unwrap();
    assert!(first.wait().unwrap().success());
    let outcome: serde_json::Value = serde_json::from_slice(&second.stdout).unwrap();
    assert_eq!(outcome["policies"][0]["hash"], desk.figures(&simulate)["hash"]);
}

#[test]
fn a_report_changes_no_figure_and_a_longer_run_has_no_more_stills() {
    let desk = Desk::new();
    let figures = |options| {
        let mut figures = desk.figures(&format!("{SMALL_SIEGE} --policy adaptive --latency-ms 60 {options}"));
        figures.as_object_mut().unwrap().retain(|name, _| !name.contains("_us_"));
        figures
    };
    assert_eq!(figures("--report short.html"), figures(""));
    let long = "simulate --zombies 20 --players 1 --frames 2400 --policy graded";
    desk.text(&format!("{long} --report long.html"));
    desk.text(&format!("{long} --report part.html --map-frames 100..129"));
    let stills = ["short.html", "long.html", "part.html"].map(|name| desk.read(name).matches("\"base64\":").count());
    assert_eq!(stills, [150, 240, 30]);
}

#[test]
fn every_help_has_an_example() {
    for command in ["", "simulate", "replay", "capacity", "explain", "settings", "bench", "soak"] {
        let help = Desk::new().text(&format!("{command} --help"));
        assert!(help.split_once("Example").is_some_and(|(_, rest)| rest.contains(&format!("zopt {command}"))));
    }
}

#[test]
fn the_benchmark_gives_every_contender_the_same_work() {
    for options in ["", "--moving-viewers --scale 2"] {
        let report = Desk::new().json(&format!("bench cubes crowd --frames 8 {options}"));
        for scene in report["scenes"].as_array().unwrap() {
            let contenders = scene["contenders"].as_array().unwrap();
            assert_eq!((contenders.len(), &contenders[0]["name"]), (4, &"zopt".into()));
            let sends = |place: usize| contenders[place]["sends_per_frame"].as_f64().unwrap();
            assert!((1..4).all(|place| (sends(place) / sends(0) - 1.0).abs() < 0.06), "{scene}");
            assert!(contenders[0]["heap_bytes"].as_u64() > Some(0));
        }
    }
}
