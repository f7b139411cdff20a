//! The figures, on cases that can be worked out by hand.

use crate::{Desk, assert_faultless};

const HEADER: &str = "frame,id,kind,x,y,z,vy,yaw,pitch,fov,connection\n";

/// Three seconds of a zombie that stands at `place` but claims to move at 300 cm/s. A copy is 10 cm further out with
/// each frame since its last update.
fn treadmill(place: &str, other_rows: &str) -> Desk {
    let rows: String = (0..90).map(|frame| format!("{frame},z,zombie,{place},300\n")).collect();
    Desk::with_trace(format!("{HEADER}{rows}{other_rows}"))
}

/// The error on screen and off it, when only the enter arrives. The 99th percentile of frames 30 to 89 is at frame
/// 88.41, which is 884.1 cm out.
fn errors_px(place: &str, viewers: &str, options: &str) -> [f64; 2] {
    let figures =
        treadmill(place, viewers).figures(&format!("replay trace.csv --policy unmanaged --loss 100 {options}"));
    assert_faultless(&figures);
    ["error_px_p99", "offscreen_error_px_p99"].map(|name| (figures[name].as_f64().unwrap() * 10.0).round() / 10.0)
}

#[test]
fn error_is_960_pixels_for_an_offset_as_large_as_the_distance() {
    assert_eq!(errors_px("9600,0,0", "0,p,viewer,0,0", ""), [88.4, 0.0]);
    assert_eq!(errors_px("-9600,0,0", "0,p,viewer,0,0", ""), [0.0, 88.4]);
    let nearer_than_2_m = errors_px("50,0,0", "0,p,viewer,0,0", "")[0];
    assert!((nearer_than_2_m - 884.1 * 4.8).abs() < 0.5, "{nearer_than_2_m}");
}

#[test]
fn the_view_follows_pitch_and_zoom() {
    assert_eq!(errors_px("0,0,-9600", "0,p,viewer,0,0,0,,0,-90", ""), [88.4, 0.0]);
    assert_eq!(errors_px("9600,0,0", "0,p,viewer,0,0,0,,0,-90", ""), [0.0, 88.4]);
    // The tangent of half this field of view is a half.
    assert_eq!(errors_px("9600,0,0", "0,p,viewer,0,0,0,,0,0,53.1301", ""), [176.8, 0.0]);
    assert_eq!(errors_px("9600,0,0", "0,p,viewer,0,0,0,,60,0,130", ""), [88.4, 0.0]);
}

#[test]
fn on_a_split_screen_the_half_that_shows_a_zombie_counts() {
    let viewers = "0,near,viewer,9000,0,0,,180,,,couch\n0,far,viewer,0,0,0,,0,,,couch";
    assert_eq!(errors_px("9600,0,0", viewers, ""), [88.4, 0.0]);
}

#[test]
fn with_latency_the_past_is_scored_in_the_present_view() {
    // Frames 30 to 83 are scored, and the last of them is seen in frame 89, when the player has turned away.
    let viewer = "0,p,viewer,0,0\n89,p,,,,,,180";
    assert_eq!(errors_px("9600,0,0", viewer, "--latency-ms 200"), [81.5, 83.0]);
}

#[test]
fn rates_gaps_and_modelled_costs_follow_the_sends() {
    // The zombie is LOD2 with rank 0, so it is sent at 12 Hz, and is never more than two frames old.
    let figures = treadmill("2400,0,0", "0,p,viewer,0,0").figures("replay trace.csv --policy graded --send-us 500");
    for (name, expected) in [
        ("sends_per_second_per_connection", 12.0),
        ("most_sends_in_a_frame", 1.0),
        ("busiest_frame_to_mean", 2.5),
        ("error_px_p999", 8.0),
        ("longest_gap_s", 0.1),
        ("modelled_engine_ms_per_frame", 0.2),
        ("modelled_bytes_per_second_per_connection", 288.0),
    ] {
        assert_eq!(figures[name].as_f64(), Some(expected), "{name}");
    }
}

#[test]
fn an_enter_that_a_budget_delays_counts_as_missing() {
    let desk = Desk::with_trace("frame,id,kind,x,y\n0,p,viewer,0,0\n40,a,,1,0\n40,b,,2,0\n40,c,,3,0\n50,p,,,\n");
    assert_eq!(desk.figures("replay trace.csv --policy graded --set graph.max_enters_per_frame=1")["missing"], 2 + 1);
}

#[test]
fn the_engines_node_sends_by_direction_and_distance() {
    let zones =
        [("1000,0", 15.0), ("9000,0", 5.0), ("300,500", 10.0), ("900,2000", 5.0), ("-500,0", 5.0), ("-2000,0", 1.0)];
    for (place, rate_hz) in zones {
        let figures =
            treadmill(&format!("{place},0"), "0,p,viewer,0,0").figures("replay trace.csv --policy unreal-dsf");
        assert_eq!(figures["sends_per_second_per_connection"], rate_hz, "at {place}");
    }
}

#[test]
fn the_siege_reports_its_gameplay_work_with_and_without_the_rules() {
    let (desk, siege) = (Desk::new(), "simulate --zombies 300 --players 2 --frames 60 --policy graded");
    let gameplay = &desk.json(siege)["gameplay"];
    for name in ["queries_run", "poses_ticked", "invokers_active"] {
        let [without, with] = ["without_rules", "with_rules"].map(|side| gameplay[name][side].as_f64().unwrap());
        assert!(0.0 < with && with < without, "{gameplay}");
    }
    assert!(desk.text(siege).contains("gameplay (modelled)"));
}

const SMALL_SIEGE: &str = "simulate --players 2 --frames 120 --link 0";

#[test]
fn adaptive_beats_graded_and_the_engines_best_on_the_siege_without_bursts() {
    let outcome = Desk::new().json(SMALL_SIEGE);
    let figure = |policy: &str, name: &str| {
        let figures = outcome["policies"].as_array().unwrap().iter().find(|figures| figures["name"] == policy);
        figures.unwrap()[name].as_f64().unwrap()
    };
    let sends = |policy| figure(policy, "sends_per_second_per_connection");
    assert!(sends("graded") >= 2.5 * sends("adaptive") && sends("unreal-dsf") > sends("adaptive"), "{outcome}");
    assert!(figure("unreal-dsf", "error_px_p999") > figure("adaptive", "error_px_p999"));
    let limits = [
        ("error_px_p999", 2.5),
        ("offscreen_error_px_p99", 20.0),
        ("longest_gap_s", 1.0),
        ("busiest_frame_to_mean", 3.5),
    ];
    limits.iter().for_each(|&(name, most)| assert!(figure("adaptive", name) <= most, "{name}: {outcome}"));
}

#[test]
fn the_stream_keeps_its_size_and_error_on_a_clean_link_and_a_bad_one() {
    let links =
        [("", 5.0, "error_px_p999", 2.5), ("--loss 5 --latency-ms 100 --jitter-ms 30", 8.0, "error_px_p99", 4.0)];
    for (link, most_bytes, error, most_px) in links {
        let figures = Desk::new().figures(&format!("{SMALL_SIEGE} --policy adaptive --stream {link}"));
        let figure = |name: &str| figures[name].as_f64().unwrap();
        assert_faultless(&figures);
        assert!(
            (2.0..=most_bytes).contains(&figure("stream_bytes_per_update")) && figure(error) <= most_px,
            "{figures}"
        );
        let others = ["stream_bytes_per_second_per_connection", "stream_us_median", "shown_error_px_p99"];
        assert!(others.into_iter().all(|name| figure(name) > 0.0), "{figures}");
    }
}

#[test]
fn a_zombie_that_only_a_scope_reaches_is_neither_a_ghost_nor_missing() {
    let desk = treadmill("25000,0,0", "0,p,viewer,0,0,0,,0,0,20\n60,p,,,,,,90");
    for figures in desk.json("replay trace.csv")["policies"].as_array().unwrap() {
        assert_faultless(figures);
        assert_eq!(figures["sends_per_second_per_connection"] == 0.0, figures["baseline"] == true, "{figures}");
    }
}
