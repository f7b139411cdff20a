//! The table of what the gameplay rules save.

use zopt_sim::gameplay::{GameplayFigures, Work};

use crate::terminal::{self, whole};

pub(crate) fn summary(figures: &GameplayFigures) -> String {
    let row = |(name, work): (&str, Work)| {
        [name.to_owned(), whole(work.without_rules), whole(work.with_rules), format!("{:.0}%", work.saved_percent())]
    };
    let rows = [
        ("queries run", figures.queries_run),
        ("poses ticked/frame", figures.poses_ticked),
        ("invokers active", figures.invokers_active),
    ];
    let table = terminal::table(["gameplay (modelled)", "without the rules", "with them", "saved"], rows.map(row));
    let errors: Vec<_> = (figures.queries.iter())
        .map(|query| format!("{:.1} m for a {}", query.reuse_error_cm_median / 100.0, query.name))
        .collect();
    format!("\n\n{table}\n\nMedian distance from a reused answer to a fresh one: {}.", errors.join(", "))
}
