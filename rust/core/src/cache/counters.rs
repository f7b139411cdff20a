//! Each template's hits, misses and times.

use std::collections::BTreeMap;

use super::records::{QueryStats, Verdict};

#[derive(Clone, Debug, Default)]
pub(super) struct Counters {
    by_template: BTreeMap<u64, QueryStats>,
}

impl Counters {
    pub(super) fn count_verdict(&mut self, template_id: u64, verdict: Verdict) {
        let stats = self.of_template(template_id);
        match verdict {
            Verdict::REUSE => stats.hits += 1,
            Verdict::WAIT => stats.waits += 1,
            _ => stats.misses += 1,
        }
    }

    pub(super) fn count_finish(&mut self, template_id: u64, query_s: f64) {
        let stats = self.of_template(template_id);
        stats.finished += 1;
        stats.mean_query_s += (query_s - stats.mean_query_s) / stats.finished as f64;
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = QueryStats> {
        self.by_template.values().copied()
    }

    fn of_template(&mut self, template_id: u64) -> &mut QueryStats {
        self.by_template.entry(template_id).or_insert(QueryStats { template_id, ..QueryStats::default() })
    }
}
