//! What a run prints for people.

use zopt_sim::{EngineCost, Figures, Outcome, Replayed};

use crate::terminal::{self, counted, whole};

pub(crate) fn summary(outcome: &Outcome) -> String {
    let header = [
        "\npolicy",
        "sends/s\nper player",
        "shown\nerror px",
        "KB/s per\nplayer",
        "wait for\nthe horde",
        "engine ms/frame\n(modelled)",
        "our time\nms/frame",
    ];
    let row = |figures: &Figures| {
        [
            figures.name.to_owned(),
            whole(figures.sends_per_second_per_connection),
            format!("{:.1}", figures.shown_error_px_p999),
            format!("{:.1}", figures.bytes_per_second_per_connection / 1_000.0),
            match figures.horde_whole_at_s {
                Some(_) => format!("{:.1} s", figures.longest_wait_for_horde_s),
                None => format!("over {:.1} s", figures.longest_wait_for_horde_s),
            },
            format!("{:.2}", figures.modelled_engine_ms_per_frame),
            if figures.baseline { "-".to_owned() } else { format!("{:.3}", figures.frame_us_median / 1_000.0) },
        ]
    };
    let EngineCost { us_per_send, bytes_per_send, bytes_per_spawn, .. } = outcome.modelled_engine_cost;
    let rate = |bytes: Option<u32>, what| bytes.map(|bytes| format!(", {} KB/s {what}", f64::from(bytes) / 1_000.0));
    let sizes = match outcome.recording {
        Some(_) => "the game's own sizes".to_owned(),
        None => format!("{bytes_per_send} bytes a send and {bytes_per_spawn} a spawn"),
    };
    let mut text = format!(
        "{}: {}, {}, {} at {} Hz{}{}\n\n{}\n\n\
         Error: how far out of place a zombie on screen is shown, at the 99.9th percentile.\n\
         KB/s: actors and any stream together. Wait: the longest that a player lacked part of the horde.\n\
         Modelled: {us_per_send} us a send, and {sizes}.",
        outcome.source,
        counted(outcome.actors, "actor"),
        counted(outcome.connections, "connection"),
        counted(outcome.frames as usize, "frame"),
        outcome.tick_rate_hz,
        rate(outcome.link_bytes_per_second, "links").unwrap_or_default(),
        rate(outcome.uplink_bytes_per_second, "uplink").unwrap_or_default(),
        terminal::table(header, outcome.policies.iter().map(row)),
    );
    if outcome.policies.iter().any(|figures| figures.baseline) {
        text += "\nBaselines: unreal-dsf models Unreal's DynamicSpatialFrequency node; unmanaged sends every zombie every frame that it can.";
    }
    for Figures { name, ghosts, out_of_order, .. } in &outcome.policies {
        if ghosts + out_of_order > 0 {
            text += &format!("\n{name}: {ghosts} ghosts, {out_of_order} out of order.");
        }
    }
    if let Some(walk) = outcome.policies.first().and_then(|figures| figures.walk) {
        let [median, p99] = [walk.walk_us_median, walk.walk_us_p99].map(|us| us / 1_000.0);
        text += &format!("\nWalking: {median:.3} ms a frame, and {p99:.3} at the 99th percentile.");
        if walk.walk_without_way > 0 {
            text += &format!(" {} had no way to a player.", counted(walk.walk_without_way as usize, "zombie"));
        }
    }
    text += &stream_summary(outcome);
    text += &record_summary(outcome);
    text += &outcome.recording.as_ref().map(replay_verdict).unwrap_or_default();
    text + &outcome.gameplay.as_ref().map(crate::gameplay::summary).unwrap_or_default()
}

fn stream_summary(outcome: &Outcome) -> String {
    let header = [
        "\npolicy",
        "updates/s\nper player",
        "bytes\nper update",
        "stream KB/s\n(measured)",
        "total KB/s\nper player",
        "encoding\nms/frame",
        "a client's\nms/frame",
    ];
    let row = |figures: &Figures| {
        figures.stream.as_ref().map(|stream| {
            [
                figures.name.to_owned(),
                whole(stream.stream_updates_per_second_per_connection),
                format!("{:.2}", stream.stream_bytes_per_update),
                format!("{:.1}", stream.stream_bytes_per_second_per_connection / 1_000.0),
                format!("{:.1}", figures.bytes_per_second_per_connection / 1_000.0),
                format!("{:.3}", stream.stream_us_median / 1_000.0),
                format!("{:.3}", stream.stream_decode_us_median / 1_000.0),
            ]
        })
    };
    let rows = outcome.policies.iter().filter_map(row).collect();
    section("The stream, which is adaptive under either policy", header, rows)
}

fn record_summary(outcome: &Outcome) -> String {
    let header = ["\npolicy", "records\nat most", "with actors\nat most", "promotions\na second", "choosing\nms/frame"];
    let row = |figures: &Figures| {
        figures.records.as_ref().map(|records| {
            [
                figures.name.to_owned(),
                whole(records.most_records as f64),
                whole(records.most_records_with_actors as f64),
                format!("{:.1}", records.promotions_per_second),
                format!("{:.3}", records.crowd_us_median / 1_000.0),
            ]
        })
    };
    section("Zombies without actors", header, outcome.policies.iter().filter_map(row).collect())
}

/// A table under a title, or nothing if it has no rows.
fn section<const COLUMNS: usize>(title: &str, header: [&str; COLUMNS], rows: Vec<[String; COLUMNS]>) -> String {
    if rows.is_empty() { String::new() } else { format!("\n\n{title}:\n\n{}", terminal::table(header, rows)) }
}

fn replay_verdict(replayed: &Replayed) -> String {
    let verdict = match &replayed.first_difference {
        None => "The replay chose exactly the same sends.".to_owned(),
        Some(difference) if replayed.is_other_version => format!(
            "Version {} made this recording, and the replay decides again by today's rules, so its sends differ from \
             frame {}. The row recorded is still what the game sent.",
            terminal::harmless(&replayed.version),
            difference.frame,
        ),
        Some(difference) => format!(
            "The replay is NOT exact: its sends differ from frame {}, for {}. {}",
            difference.frame,
            terminal::harmless(&difference.connection),
            match replayed.is_resumed {
                true => "The file was edited, or the game ran another build of the library.".to_owned(),
                false => format!(
                    "This zopt cannot read the graph's memory in it, which is damaged or from another build ({}).",
                    terminal::harmless(&replayed.version)
                ),
            }
        ),
    };
    format!(
        "\nRecorded: what the game really sent. The engine reported {:.1} KB/s per player, and dropped {}.\n{verdict}",
        replayed.measured_bytes_per_second_per_connection / 1_000.0,
        counted(replayed.dropped_sends as usize, "send"),
    )
}
