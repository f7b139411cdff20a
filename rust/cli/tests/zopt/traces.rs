//! What the columns, kinds and events of a trace mean.

use crate::Desk;

/// The enters and leaves of a trace, in order of text. Each frame is a second, so that all but the first are scored.
#[track_caller]
fn comings_and_goings(trace: &str) -> Vec<String> {
    let mut rows = Desk::with_trace(trace).sends("--tick-rate 1");
    rows.retain(|row| !row.ends_with(",send"));
    rows.sort();
    rows
}

#[test]
fn an_id_may_be_used_again_and_a_connection_ends_without_leaves() {
    let trace = "frame,id,kind,x,y,event
        1,p,viewer,0,0
        1,z,giant,100,0
        2,z,,,,despawn
        4,z,dynamic,200,0
        5,z,,,,despawn
        5,z,zombie,300,0
        6,blink,,0,0,despawn
        7,p,,,,despawn";
    assert_eq!(comings_and_goings(trace), ["1,p,z,enter", "2,p,z,leave", "4,p,z,enter", "5,p,z,enter", "5,p,z,leave"]);
}

#[test]
fn each_kind_reaches_the_connections_of_its_route() {
    let trace = "frame,id,kind,x,y,connection,team,cull
        0,p,viewer,0,0,,red
        0,q,viewer,90000,0,,blue
        0,state,always,,
        0,bag,owned,,,p
        0,mate,dynamic,90000,0,,red
        0,orders,always,,,,blue
        0,tower,static,-20000,0,,,30000
        2,bag,,,,q
        3,tower,,,,,,1000
        4,p,,,,,blue";
    let expected = [
        "0,p,bag,enter",
        "0,p,mate,enter",
        "0,p,state,enter",
        "0,p,tower,enter",
        "0,q,mate,enter",
        "0,q,orders,enter",
        "0,q,state,enter",
        "2,p,bag,leave",
        "2,q,bag,enter",
        "3,p,tower,leave",
        "4,p,mate,leave",
        "4,p,orders,enter",
    ];
    assert_eq!(comings_and_goings(trace), expected);
}

#[test]
fn a_child_follows_its_parent_whichever_comes_first() {
    let trace = "frame,id,kind,x,y,parent,event
        0,p,viewer,0,0
        0,axe,dynamic,90000,0,z
        1,z,zombie,100,0
        3,z,,,,,despawn
        4,z,zombie,100,0";
    let expected = ["1,p,axe,enter", "1,p,z,enter", "3,p,axe,leave", "3,p,z,leave", "4,p,axe,enter", "4,p,z,enter"];
    assert_eq!(comings_and_goings(trace), expected);
}

#[test]
fn a_copy_that_lingers_is_not_a_ghost() {
    let trace = "frame,id,kind,x,y,parent\n0,p,viewer,0,0\n0,z,,0,0\n0,axe,dynamic,,,z\n2,z,,90000,\n9,p,,,";
    let sends = Desk::with_trace(trace).sends("--tick-rate 1 --set graph.linger_frames=2");
    assert!(sends.contains(&"4,p,z,leave".to_owned()) && sends.iter().any(|row| row.ends_with("axe,leave")));
}

#[test]
fn a_parent_that_never_appears_is_pointed_out() {
    let desk = Desk::with_trace("frame,id,kind,x,y,parent,yow\n0,p,viewer,0,0\n0,axe,dynamic,0,0,zz");
    let warnings = String::from_utf8(desk.run("replay trace.csv").stderr).unwrap();
    assert!(warnings.contains("the parent \"zz\" never appeared") && warnings.contains("ignoring columns: \"yow\""));
}

#[test]
fn a_dormant_actor_is_sent_only_on_a_flush_a_force_or_a_wake() {
    let trace = "frame,id,kind,x,y,event
        0,p,viewer,0,0
        0,door,static,100,0,sleep
        10,door,,,,flush
        20,door,,,,force
        59,door,,,,wake
        60,p,,,";
    let expected = ["0,p,door,enter", "10,p,door,send", "20,p,door,send", "59,p,door,send", "60,p,door,send"];
    assert_eq!(Desk::with_trace(trace).sends(""), expected);
}

#[test]
fn an_actors_own_rate_and_priority_hold() {
    let trace = "frame,id,kind,x,y,rate,priority
        0,p,viewer,0,0
        0,z,zombie,100,0,2
        0,low,dynamic,100,0
        0,top,dynamic,5000,0,,50
        89,p,,,";
    let sends = Desk::with_trace(trace).sends("");
    let after_a_second = sends.iter().skip_while(|row| !row.starts_with("30,"));
    assert_eq!(after_a_second.clone().next().unwrap(), "30,p,top,send");
    assert_eq!(after_a_second.filter(|row| row.contains(",z,")).count(), 4);
}

#[test]
fn velocity_is_the_move_since_the_frame_before() {
    // It walks for two seconds and stands for one. Only the frames just after the stop can be wrong.
    let walk: String = (0..60).map(|frame| format!("{frame},z,,960,{}\n", frame - 59)).collect();
    let desk = Desk::with_trace(format!("frame,id,kind,x,y\n0,p,viewer,0,0\n{walk}89,p,,,"));
    let figures = desk.figures("replay trace.csv --policy graded");
    assert!(figures["error_px_p999"].as_f64() <= Some(2.0), "{figures}");
    let desk = Desk::with_trace(format!("frame,id,kind,x,y\n0,p,viewer,0,0\n{walk}"));
    assert_eq!(desk.figures("replay trace.csv --policy graded")["error_px_p999"], 0.0);
}

#[test]
fn the_zombie_log_has_a_row_for_each_change() {
    let desk = Desk::with_trace("frame,id,kind,x,y\n0,p,viewer,0,0\n0,z,,100,0\n3,z,,5000,\n6,z,,12000,\n9,p,,,");
    desk.text("replay trace.csv --zombie-log zombies.csv");
    assert_eq!(desk.read("zombies.csv"), "frame,id,lod,rank,rate_hz\n0,z,0,0,12\n3,z,3,0,8\n6,z,invisible,0,1\n");
}

#[test]
fn ids_stay_text_in_the_logs() {
    let desk = Desk::with_trace("frame,id,kind,x,y\n0,=p(),viewer,0,0\n0,\"a,\"\"b\"\"\",,1,0\n0,007,,9000,0\n");
    assert_eq!(desk.sends(""), ["0,'=p(),\"a,\"\"b\"\"\",enter", "0,'=p(),007,enter"]);
}

#[test]
fn a_child_that_lingers_after_its_parent_is_no_ghost_whatever_becomes_of_the_parent() {
    let opening = "frame,id,kind,x,y,parent,event\n0,p,viewer,0,0,,\n0,a,,9,0,,\n0,b,,9,0,,\n0,c,,9,0,a,\n40,a,,99000,0,,\n70,p,,,,,\n";
    let fates = [("", 50), ("43,a,,,,,despawn\n", 48), ("44,b,,99000,0,,\n48,c,,,,b,\n", 54)];
    for (rows, leave_frame) in fates {
        let sends = Desk::with_trace(format!("{opening}{rows}")).sends("--set graph.linger_frames=5");
        assert!(sends.contains(&format!("{leave_frame},p,c,leave")), "{rows}");
    }
}
