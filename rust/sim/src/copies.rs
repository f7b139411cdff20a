//! Refuses a frame that would put too many actors on clients, before any graph has made room for them.

use anyhow::{Result, ensure};

use crate::limits;
use crate::relevance::{CullRules, Relevance};
use crate::world::Snapshot;

/// Remembers its last check, which contenders with the same rules share.
#[derive(Default)]
pub(crate) struct CopyLimit {
    passed: Option<(u64, CullRules)>,
}

impl CopyLimit {
    pub(crate) fn check(&mut self, now: &Snapshot, rules: CullRules) -> Result<()> {
        if now.actors.len() * now.connections.len() <= limits::COPIES || self.passed == Some((now.tick, rules)) {
            return Ok(());
        }
        let (mut copies, mut near) = (0, 0);
        for (&handle, connection) in &now.connections {
            for actor in now.actors.iter().flatten() {
                let is_required = rules.relevance(now, actor, handle, connection) == Relevance::Required;
                copies += usize::from(is_required);
                near += usize::from(is_required || rules.is_nearly_in_range(now, actor, connection));
            }
            limits::check_copies(copies)?;
            let limit = limits::NEAR_COPIES;
            ensure!(
                near <= limit,
                "too many actors in or near the range of all clients together: the limit is {limit}"
            );
        }
        self.passed = Some((now.tick, rules));
        Ok(())
    }
}
