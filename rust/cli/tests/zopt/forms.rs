//! Traces as people save them, and traces that must be refused.

use crate::Desk;

const PLAIN: &str = "frame,id,kind,x,y,yaw,event
0,p,viewer,0,0,12.5,
0,zé,zombie,590.25,0,,
0,b,giant,-1200.125,7,,
20,zé,,2500.5,,,attack
45,b,,,,,despawn
";

fn logs(trace: impl AsRef<[u8]>) -> (Vec<String>, String) {
    let desk = Desk::with_trace(trace);
    (desk.sends("--zombie-log zombies.csv"), desk.read("zombies.csv"))
}

#[test]
fn every_common_form_of_a_trace_gives_the_same_logs() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{PLAIN}").encode_utf16().flat_map(bytes).collect();
    let (header, rows) = PLAIN.split_once('\n').unwrap();
    let texts = [
        format!("\u{feff}{PLAIN}"),
        PLAIN.replace('\n', "\r\n"),
        PLAIN.replace('\n', "\r"),
        PLAIN.trim_end().to_owned(),
        PLAIN.replace(',', "\t"),
        PLAIN.replace(',', ";").replace('.', ","),
        PLAIN.replace(',', " , "),
        PLAIN.replace('\n', "\n\n,,,,,,\n  \n"),
        PLAIN.replace('\n', ",note\n"),
        PLAIN.replace("giant", "Giant").replace("attack", "ATTACK").replace(header, &header.to_uppercase()),
        format!("sep=,\nNight 3, \"the gate\n\n{PLAIN}"),
        format!("{header}\n{}", rows.lines().rev().collect::<Vec<_>>().join("\n")),
        PLAIN
            .lines()
            .map(|line| line.rsplit(',').map(|cell| format!("\"{cell}\",")).collect::<String>() + "\n")
            .collect(),
    ];
    let expected = logs(PLAIN);
    assert!(expected.0.len() > 20);
    for form in texts.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        assert_eq!(logs(&form), expected, "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn a_bad_row_is_refused_with_its_file_line_and_cause() {
    for (row, cause) in [
        ("1,z,,abc,0", "x is \"abc\", but must be a finite number"),
        ("1,z,,0,NaN", "y is \"NaN\", but must be a finite number"),
        ("1,z,,1e20,0", "x is \"1e20\", but must be from"),
        ("1,z,,5cm,0", "x is \"5cm\", but must be a finite number"),
        ("1,z,,\"1,234\",0", "\"1,234\" is ambiguous"),
        ("1,z,,1.234,\"0,5\"", "\"1.234\" is ambiguous"),
        ("1.5,z,,0,0", "frame is \"1.5\", but must be a whole number"),
        (",z,,0,0", "frame is empty"),
        ("1,,,0,0", "id is empty"),
        ("1,z,ghoul,0,0", "kind is \"ghoul\", but must be one of zombie, giant"),
        ("1,z,,0", "the row has 4 of the header's 7 cells"),
        ("1,z,,0,0,,,5", "the row has 8 cells, but the header has 7"),
        ("1,\"z,,0,0", "a quotation mark opens here and is not closed"),
        ("1,z,,,", "\"z\" does not exist yet"),
        ("1,z,,,,,despawn", "\"z\" cannot despawn"),
        ("1,p,zombie,0,0", "\"p\" has the kind viewer, and cannot become zombie"),
        ("1,z,,0,0,p", "the parent \"p\" is a viewer"),
        ("1,a,,0,0,b\r\n1,b,,0,0,a", "a cycle of parents makes \"a\" its own ancestor"),
        ("99999999999,z,,0,0", "too many frames"),
        (&"z".repeat(70_000), "the line is too long"),
    ] {
        let trace = format!("Title\r\nframe,id,kind,x,y,parent,event\r\n0,p,viewer,0,0\r\n\r\n{row}\r\n");
        Desk::with_trace(trace).assert_refused("replay trace.csv", &format!("trace.csv: line 5: {cause}"));
    }
}

#[test]
fn a_bad_file_is_refused_with_its_cause() {
    let chain: String = (1..40).map(|link| format!("0,{link},0,0,{}\n", link - 1)).collect();
    let crowd: String = (0..1_001).map(|viewer| format!("0,{viewer},0,0,viewer\n")).collect();
    for (trace, cause) in [
        (&b""[..], "line 1: there is no header"),
        (b"frame,id,x\n0,z,0", "line 1: the header has no column y"),
        (b"frame,id,x,y,X\n", "line 1: the header has the column x twice"),
        (b"frame,id,x,y\n", "there are no rows under the header"),
        (b"frame,id,x,y\n0,z\xe9,0,0", "line 2: id is not UTF-8"),
        (b"f\0r\0a\0m\0e\0", "line 1: this is not UTF-8, nor UTF-16 with a byte-order mark"),
        (b"\x1f\x8b\x08\0\0\0", "trace.csv: line 1: cannot read on"),
        (format!("frame,id,x,y,parent\n{chain}").as_bytes(), "too deep"),
        (format!("frame,id,x,y,kind\n{crowd}").as_bytes(), "line 1002: too many viewers: the limit is 1000"),
    ] {
        Desk::with_trace(trace).assert_refused("replay trace.csv", cause);
    }
}

#[test]
fn settings_are_read_as_people_type_them() {
    let desk = Desk::new();
    desk.write("typed.toml", "[Graph] # a = b\rPolicy = GRADED\rback_off = True # why\rcull_distance_cm = 12500,5\r");
    let ini = desk.text("settings --ini --settings typed.toml --set adaptive.max_error_px=2,5");
    let expected =
        ["GraphPolicy=Graded", "GraphCullDistanceCm=12500.5", "bGraphBackOff=True", "AdaptiveMaxErrorPx=2.5"];
    assert!(ini.lines().skip(1).eq(expected), "{ini}");
    desk.write("doubtful.toml", "\ngraph.cull_distance_cm = 12,500\n");
    desk.assert_refused(
        "settings --settings doubtful.toml",
        "line 2: graph.cull_distance_cm is 12,500, but must be a number",
    );
}
