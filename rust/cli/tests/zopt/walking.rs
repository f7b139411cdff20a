//! `--ground`.

use crate::{Desk, assert_faultless};

/// A corridor with a corner, 50 cm up. The viewer is round the corner from the zombies.
const GROUND: &str = "v 0 0 50\nv 1000 0 50\nv 1000 1000 50\nv 800 1000 50\nv 800 200 50\nv 0 200 50\nf 1 2 3 4 5 6\n";
const TRACE: &str = "frame,id,kind,x,y,z,event,speed
0,ann,viewer,900,900,140,,
0,fast,zombie,100,100,140,,400
0,slow,,50,-4000,0,,100
0,crate,static,7,7,7,,
9,fast,,5000,5000,,,
149,ann,,900,900,,,
";
const WALK: &str = "replay trace.csv --policy graded --ground ground.obj --record walked.csv";

fn desk_with(ground: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::with_trace(TRACE);
    desk.write("ground.obj", ground);
    desk
}

fn walked(ground: impl AsRef<[u8]>) -> String {
    let desk = desk_with(ground);
    desk.text(WALK);
    desk.read("walked.csv")
}

/// An entity's position in each of its rows.
fn positions(walked: &str, id: &str) -> Vec<[f64; 3]> {
    let rows = walked.lines().map(|line| line.split(',').collect::<Vec<_>>());
    rows.filter(|cells| cells[1] == id).map(|cells| [3, 4, 5].map(|column| cells[column].parse().unwrap())).collect()
}

#[test]
fn a_traces_zombies_walk_to_its_viewer_at_their_speeds() {
    let walked = walked(GROUND);
    let [fast, slow] = ["fast", "slow"].map(|id| positions(&walked, id));
    assert_eq!((fast.len(), fast[0], slow.len(), slow[0]), (150, [100.0, 100.0, 140.0], 150, [50.0, 0.0, 140.0]));
    assert!(fast.iter().all(|&[x, y, z]| (x >= 799.0 || y <= 201.0) && z == 140.0));
    assert!((fast[149][0] - 900.0).hypot(fast[149][1] - 900.0) <= 150.0, "{:?}", fast[149]);
    assert!((450.0..=550.0).contains(&slow[149][0]), "{:?}", slow[149]);
    assert_eq!((positions(&walked, "crate"), walked.matches("attack").count()), (vec![[7.0; 3]], 1));
}

#[test]
fn a_zombie_that_starts_on_a_roof_is_on_the_street_in_its_first_row() {
    let desk = desk_with(format!("{GROUND}v 0 300 450\nv 200 300 450\nv 200 500 450\nv 0 500 450\nf 7 8 9 10\n"));
    desk.write("trace.csv", format!("{TRACE}0,a,zombie,100,400,540,,100\n"));
    desk.text(WALK);
    let walked = desk.read("walked.csv");
    assert_eq!((positions(&walked, "a")[0], walked.contains("teleport")), ([100.0, 200.0, 140.0], false));
}

#[test]
fn a_later_row_can_stop_a_zombie_or_despawn_it() {
    let desk = desk_with(GROUND);
    desk.write("trace.csv", format!("{TRACE}30,fast,,,,,,0\n60,slow,,,,,despawn,\n"));
    desk.text(WALK);
    let [fast, slow] = ["fast", "slow"].map(|id| positions(&desk.read("walked.csv"), id));
    assert!(fast[20] != fast[30] && fast[30] == fast[149] && slow.len() == 61);
}

#[test]
fn the_siege_of_the_town_allocates_nothing_and_replays_to_the_same_sends() {
    let desk = Desk::new();
    let options = "--policy adaptive --link 0";
    let figures = desk.figures(&format!("simulate --ground town --zombies 300 --frames 90 --record a.csv {options}"));
    assert_faultless(&figures);
    assert!(figures["walk_us_median"].as_f64() > Some(0.0));
    assert_eq!([&figures["walk_allocations"], &figures["walk_without_way"]], [0, 0]);
    let replayed = desk.figures(&format!("replay a.csv {options}"));
    assert_eq!((&replayed["hash"], replayed.get("walk_us_median")), (&figures["hash"], None));
}

#[test]
fn the_siege_can_be_walked_over_a_file() {
    let figures = desk_with(GROUND).figures("simulate --ground ground.obj --zombies 20 --frames 40 --policy graded");
    assert_eq!(figures["walk_without_way"], 0);
}

#[test]
fn an_ordinary_export_reads_as_a_plain_file_does() {
    let (vertices, _) = GROUND.split_once("f ").unwrap();
    let export = format!(
        "\u{feff}# Blender\nmtllib gone.mtl\no Caf\u{e9}\n{}vn 0 0 1\nvt 0 0\ng floor\nusemtl stone\ns off\n\
         f -6/1/1 -5/1/1 -4/1/1 \\\n -3/1/1 -2/1/1 -1/1/1 # the corridor\ng wall\nv 0 0 400\nf 1//1 2//1 7//1\nl 1 2",
        vertices.replace(" 50\n", "\t5e1 0.5 0.5 0.5\n")
    );
    let utf16: Vec<_> = export.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let plain = walked(GROUND);
    for file in [export.replace('\n', "\r\n").into_bytes(), export.replace('\n', "\r").into_bytes(), utf16] {
        assert!(walked(file) == plain);
    }
}

#[test]
fn a_face_without_area_that_fills_a_t_junction_is_passed_over() {
    let vertices = "v 0 0 50\nv 1000 0 50\nv 1000 1000 50\nv 0 1000 50\nv 500 500 50\n";
    let walked = walked(format!("{vertices}f 1 2 3\nf 1 5 4\nf 5 3 4\nf 1 3 5\n"));
    assert!(walked.contains("attack"));
}

#[test]
fn bad_ground_is_refused_with_its_line_and_nothing_is_written() {
    let too_many = "f 1 2 3 4 5 6 1 2 3 4 5 6\n".repeat(50_000);
    for (more, cause) in [
        ("f 1 1 2", "ground.obj: line 8: the face is degenerate"),
        ("v 500 0 50\nf 1 7 2", "line 9: the face is degenerate"),
        ("f 1 2", "line 8: the face is degenerate"),
        ("v nan 0 0\nf 1 2 7", "line 9: the face has a corner at [NaN, 0, 0], but each must be finite"),
        ("v 1e999 0 0\nf 1 2 7", "must be finite"),
        ("v 0 9e9 0\nf 1 2 7", "line 9: the face is too large: the limit is"),
        ("v 1,5 0 0", "line 8: \"v 1,5 0 0\" cannot be read"),
        ("f 1 2 x", "line 8: \"f 1 2 x\" cannot be read"),
        ("f 1 2 9", "a face names a vertex that the file does not have"),
        ("f 0 1 -9", "a face names a vertex that the file does not have"),
        (&too_many, "too many triangles: the limit is 500000"),
    ] {
        let desk = desk_with(format!("{GROUND}{more}"));
        desk.assert_refused(WALK, cause);
        assert!(!desk.0.path().join("walked.csv").exists());
    }
    desk_with(TRACE).assert_refused(WALK, "there are no faces");
    desk_with("v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 2 3").assert_refused(WALK, "export the ground with Z up");
    desk_with(GROUND).assert_refused(&WALK.replace("walked.csv", "ground.obj"), "ground.obj");
    desk_with(GROUND).assert_refused("simulate wave --ground town", "only the siege can be walked");
}

#[test]
fn a_bad_speed_is_refused_only_by_a_walk() {
    let desk = desk_with(GROUND);
    for speed in ["brisk", "-1", "3001"] {
        desk.write("trace.csv", TRACE.replace(",400\n", &format!(",{speed}\n")));
        desk.assert_refused(WALK, "line 3: speed must be a plain number from 0 to 3000");
        desk.text("replay trace.csv --policy graded");
    }
}
