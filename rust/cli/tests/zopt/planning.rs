//! Links, the wave, `zopt capacity`, and the limits on a run.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::Desk;

const SIEGE: &str = "simulate --zombies 400 --players 3 --frames 180";

fn number(value: &Value, name: &str) -> f64 {
    value[name].as_f64().unwrap_or_else(|| panic!("no {name} in {value}"))
}

#[test]
fn every_contender_fills_its_part_of_a_link_or_an_uplink_and_no_more() {
    for (options, zombie_share) in [("--link 10", 0.7), ("--link 0 --uplink 30", 1.0), ("--link 10 --stream", 0.7)] {
        for figures in Desk::new().json(&format!("{SIEGE} {options}"))["policies"].as_array().unwrap() {
            let limit = 10_000.0 * if figures["baseline"] == true { 1.0 } else { zombie_share };
            let share = number(figures, "bytes_per_second_per_connection") / limit;
            assert!((0.8..1.02).contains(&share), "{options}: {figures}");
            assert_eq!([&figures["ghosts"], &figures["out_of_order"]], [0, 0]);
        }
    }
}

#[test]
fn a_scene_has_the_default_link_and_a_trace_has_none() {
    let desk = Desk::new();
    let hash = |arguments: &str| desk.figures(&format!("{arguments} --policy graded"))["hash"].take();
    let usual = hash(&format!("{SIEGE} --record trace.csv"));
    assert_eq!(hash("replay trace.csv --link 100"), usual);
    assert_eq!(hash("replay trace.csv"), hash(&format!("{SIEGE} --link 0")));
    assert_ne!(hash("replay trace.csv"), usual);
}

#[test]
fn the_total_counts_spawns_at_their_size_and_the_stream() {
    let desk = Desk::with_trace("frame,id,kind,x,y\n0,p,viewer,0,0\n45,z,,900,0\n59,p,,,\n");
    let figures = desk.figures("replay trace.csv --policy unmanaged --spawn-bytes 500");
    assert_eq!(number(&figures, "bytes_per_second_per_connection"), 500.0 + 14.0 * 24.0);
    let figures = desk.figures(&format!("{SIEGE} --policy adaptive --stream --spawn-bytes 24"));
    let parts = ["modelled", "stream"].map(|part| number(&figures, &format!("{part}_bytes_per_second_per_connection")));
    assert!((number(&figures, "bytes_per_second_per_connection") - parts[0] - parts[1]).abs() < 2.0, "{figures}");
}

#[test]
fn a_wave_and_a_late_player_wait_for_the_horde_as_long_as_its_spawns_take() {
    let wave = "simulate wave --zombies 480 --players 2 --policy adaptive";
    let figures = |options| Desk::new().figures(&format!("{wave} {options}"));
    // The late player joins at 5 s, and is sent 16 zombies a frame.
    let light = figures("--frames 300");
    assert!((0.9..1.1).contains(&number(&light, "longest_wait_for_horde_s")), "{light}");
    assert!((5.9..6.1).contains(&number(&light, "horde_whole_at_s")), "{light}");
    assert!(number(&figures("--frames 300 --spawn-bytes 400"), "longest_wait_for_horde_s") > 2.7);
    assert!(figures("--frames 60 --spawn-bytes 400")["horde_whole_at_s"].is_null());
}

#[test]
fn a_setting_that_can_change_nothing_is_named() {
    for (options, is_inert) in [
        ("--set graph.zombie_link_share=0.1", false),
        ("--link 0 --set graph.zombie_link_share=0.1", true),
        ("--stream --set stream.blend_s=1", false),
        ("--set stream.blend_s=1", true),
        ("--jitter-ms 20", true),
        ("--crowd --jitter-ms 20 --set stream.blend_s=1 --set crowd.max_actors=9", false),
        ("--set crowd.max_actors=9", true),
        ("--crowd --set crowd.corpse_s=1", true),
        ("--crowd --policy unmanaged", true),
        ("--set events.hits_per_message=3", true),
        ("--policy graded --set adaptive.max_error_px=9", true),
        ("--policy unmanaged --set graph.max_sends_per_frame=1", true),
        ("--policy unmanaged --uplink 1", false),
    ] {
        let warnings = Desk::new().run(&format!("simulate --zombies 5 --players 1 --frames 40 {options}")).stderr;
        assert_eq!(String::from_utf8_lossy(&warnings).contains("changes no figure"), is_inert, "{options}");
    }
}

#[test]
fn capacity_names_its_limit_and_a_whole_simulation_bears_it_out() {
    let desk = Desk::new();
    let network = "--players 2 --uplink 16 --link 100 --tick-rate 20";
    let plan = desk.json(&format!("capacity {network} --set graph.max_channels=1000"));
    assert_eq!(plan["limit"], "uplink");
    let error_px = |scale: f64| {
        let zombies = (number(&plan, "zombies") * scale).round();
        let arguments = format!("simulate {network} --zombies {zombies} --policy adaptive --stream");
        number(&desk.figures(&arguments), "shown_error_px_p99")
    };
    assert!(error_px(0.8) < 5.0 && error_px(2.0) > 5.0, "{plan}");

    for (options, limit) in [
        ("--link 5", "link"),
        ("", "channels"),
        ("--set graph.max_bytes_per_second=3000", "budget"),
        ("--max-engine-ms 0.001", "engine_time"),
        ("--max-error-px 0.5", "accuracy"),
    ] {
        assert_eq!(desk.json(&format!("capacity --players 2 --set graph.max_channels=300 {options}"))["limit"], limit);
    }
}

#[test]
fn capacity_knows_the_ceiling_of_iris() {
    let desk = Desk::new();
    let options = "capacity --players 1 --tick-rate 5 --max-error-px 12 --set graph.max_channels=1500";
    let (free, iris) = (desk.json(options), desk.json(&format!("{options} --iris")));
    assert!(iris["limit"] == "iris" && number(&iris, "zombies") < number(&free, "zombies"), "{free} {iris}");
    for trial in iris["trials"].as_array().unwrap() {
        assert!(number(trial, "stream_bytes_per_second_per_connection") <= 750.0 * 5.0, "{trial}");
    }
    assert!(iris["engine_ini"].as_str().unwrap().contains("DynamicFilterName=Spatial"));
    desk.assert_refused("capacity --iris --set stream.enabled=false", "--iris plans for the stream");
}

#[test]
fn capacity_prints_the_plugins_lines_and_the_engines() {
    let text = Desk::new().text("capacity --players 2 --uplink 340 --set graph.max_channels=50");
    for line in [
        "50 zombies fit",
        "\nGraphUplinkBytesPerSecond=340000\n",
        "\nbStreamEnabled=True\n",
        "[/Script/Engine.Player]\nConfiguredInternetSpeed=250000\n",
        "[/Script/OnlineSubsystemUtils.IpNetDriver]\nMaxClientRate=250000\nMaxInternetClientRate=250000\n",
    ] {
        assert!(text.contains(line), "no {line:?} in {text}");
    }
}

#[test]
fn too_many_copies_are_refused_in_the_frame_that_brings_them_even_if_a_budget_holds_them_back() {
    for (x_cm, cause) in
        [(10, "frame 1: too many actors on all clients"), (15_500, "frame 1: too many actors in or near")]
    {
        let viewers = (0..1_000).map(|number| format!("0,v{number},viewer,0,0\n"));
        let zombies = (0..8_100).map(|number| format!("1,z{number},,{x_cm},0\n"));
        let desk = Desk::with_trace(format!("frame,id,kind,x,y\n{}", viewers.chain(zombies).collect::<String>()));
        desk.assert_refused("replay trace.csv --policy adaptive --link 100", cause);
    }
}

#[test]
fn a_bad_start_of_a_pipe_is_refused_before_the_rest_is_read() {
    let desk = Desk::new();
    let mut zopt = desk.command("replay -").stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut pipe = zopt.stdin.take().unwrap();
    assert!((0..1_000).try_for_each(|_| pipe.write_all(&[b'a'; 65_536])).is_err());
    drop(pipe);
    assert!(String::from_utf8_lossy(&zopt.wait_with_output().unwrap().stderr).contains("line 1: the line is too long"));
}
