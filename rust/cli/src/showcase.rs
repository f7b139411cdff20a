//! Plain `zopt`: the siege, and then the whole product in one run.

use anyhow::{Context, Result};
use clap::Parser;
use zopt_sim::{Figures, Outcome};

use crate::play::{SIEGE, Simulate};
use crate::terminal::{self, counted, whole};

const OPTIONS: &str = "--zombies 10000 --crowd --ground town --policy adaptive --score-every 17";
/// Scoring is most of the work of a run, and this one is the first that people wait for.
const SIEGE_OPTIONS: &str = "--score-every 3";

#[derive(Parser)]
struct Showcase {
    #[command(flatten)]
    simulate: Simulate,
}

pub(crate) fn run() -> Result<()> {
    parse(SIEGE_OPTIONS)?.run(SIEGE)?;
    terminal::print(format!("\nThe whole product: zopt simulate {OPTIONS}\n"))?;
    terminal::print(summary(&parse(OPTIONS)?.outcome(SIEGE)?).context("the run lacks a walk, records or a stream")?)
}

fn parse(options: &str) -> Result<Simulate> {
    Ok(Showcase::try_parse_from(["zopt"].into_iter().chain(options.split(' ')))?.simulate)
}

fn summary(outcome: &Outcome) -> Option<String> {
    let figures: &Figures = outcome.policies.first()?;
    let (walk, records, stream) = (figures.walk?, figures.records.as_ref()?, figures.stream.as_ref()?);
    let times_us = [
        ("walking", walk.walk_us_median),
        ("actors for the nearest", records.crowd_us_median),
        ("deciding", figures.decide_us_median - records.crowd_us_median),
        ("encoding", stream.stream_us_median),
        ("in all", figures.frame_us_median),
    ];
    let rows = times_us.map(|(step, time_us)| [step.to_owned(), format!("{:.2}", time_us / 1_000.0)]);
    Some(format!(
        "{}\n\n{} walk through a town to {}, and at most {} have actors. Our time is {:.1} ms a frame, on one thread.\n\
         Each player is sent {:.1} KB/s of a {} KB/s link, and sees them within {:.1} px at the 99th percentile.",
        terminal::table(["our median time", "ms/frame"], rows),
        counted(records.most_records as usize, "zombie"),
        counted(outcome.connections, "player"),
        whole(records.most_records_with_actors as f64),
        figures.frame_us_median / 1_000.0,
        figures.bytes_per_second_per_connection / 1_000.0,
        outcome.link_bytes_per_second? / 1_000,
        figures.shown_error_px_p99,
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_options_give_every_figure_and_the_whole_time_holds_each_step() {
        let outcome = parse(&OPTIONS.replace("10000", "200 --frames 45")).unwrap().outcome(SIEGE).unwrap();
        let (text, figures) = (summary(&outcome).unwrap(), &outcome.policies[0]);
        assert!(
            text.contains("200 zombies walk through a town to 16 players") && text.contains("100 KB/s link"),
            "{text}"
        );
        assert!(figures.frame_us_median > figures.decide_us_median.max(figures.walk.unwrap().walk_us_median));
    }
}
