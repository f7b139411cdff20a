//! What a run prints for people.

use zopt_sim::{EngineCost, Figures, Outcome, Replayed};

use crate::terminal::{self, counted, whole};

pub(crate) fn summary(outcome: &Outcome) -> String {
    let header = [
        "\npolicy",
        "sends/s\nper player",
        "error\npx",
        "engine ms/frame\n(modelled)",
        "KB/s per player\n(modelled)",
        "our time\nms/frame",
    ];
    let row = |figures: &Figures| {
        [
            figures.name.to_owned(),
            whole(figures.sends_per_second_per_connection),
            format!("{:.1}", figures.error_px_p999),
            format!("{:.2}", figures.modelled_engine_ms_per_frame),
            format!("{:.1}", figures.modelled_bytes_per_second_per_connection / 1_000.0),
            if figures.baseline { "-".to_owned() } else { format!("{:.3}", figures.decide_us_median / 1_000.0) },
        ]
    };
    let EngineCost { us_per_send, bytes_per_send } = outcome.modelled_engine_cost;
    let mut text = format!(
        "{}: {}, {}, {} at {} Hz\n\n{}\n\n\
         Error: how far out of place a zombie on screen is, at the 99.9th percentile. Modelled: {us_per_send} us and \
         {bytes_per_send} bytes a send.",
        outcome.source,
        counted(outcome.actors, "actor"),
        counted(outcome.connections, "connection"),
        counted(outcome.frames as usize, "frame"),
        outcome.tick_rate_hz,
        terminal::table(header, outcome.policies.iter().map(row)),
    );
    if outcome.policies.iter().any(|figures| figures.baseline) {
        text += "\nBaselines: unreal-dsf models Unreal's DynamicSpatialFrequency node; unmanaged sends every zombie every frame.";
    }
    for Figures { name, missing, ghosts, out_of_order, .. } in &outcome.policies {
        if missing + ghosts + out_of_order > 0 {
            text += &format!(
                "\n{name}: {missing} missing (a budget delays enters), {ghosts} ghosts, {out_of_order} out of order."
            );
        }
    }
    text += &stream_summary(outcome);
    text += &outcome.recording.as_ref().map(replay_verdict).unwrap_or_default();
    text + &outcome.gameplay.as_ref().map(crate::gameplay::summary).unwrap_or_default()
}

fn stream_summary(outcome: &Outcome) -> String {
    let header = [
        "\npolicy",
        "updates/s\nper player",
        "bytes\nper update",
        "KB/s per player\n(measured)",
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
                format!("{:.3}", stream.stream_us_median / 1_000.0),
                format!("{:.3}", stream.stream_decode_us_median / 1_000.0),
            ]
        })
    };
    let rows: Vec<_> = outcome.policies.iter().filter_map(row).collect();
    if rows.is_empty() {
        return String::new();
    }
    let table = terminal::table(header, rows);
    format!("\n\nThe stream, which is adaptive under either policy, comes on top of those sends:\n\n{table}")
}

fn replay_verdict(replayed: &Replayed) -> String {
    let verdict = match &replayed.first_difference {
        None => "The replay chose exactly the same sends.".to_owned(),
        Some(difference) => format!(
            "The replay is NOT exact: its sends differ from frame {}, for {}. {}",
            difference.frame,
            terminal::harmless(&difference.connection),
            match replayed.is_resumed {
                true => "The file was edited, or the game ran another build of the library.".to_owned(),
                false => format!(
                    "This zopt cannot read the graph's memory in it, which is damaged or from another build ({}).",
                    replayed.version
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
