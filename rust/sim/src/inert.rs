//! Finds the settings that a user changed and that can make no difference to a run.

use crate::server::{Contender, STREAM_KEY};
use crate::setting_values::{UPLINK_KEY, is_on, number};
use crate::{Provenance, Run, Source};

// Each list holds the starts of keys.
const ENGINE_ONLY: &[&str] = &[
    "lod0.",
    "lod1.",
    "lod2.",
    "lod3.",
    "invisible.",
    "significance.",
    "uro.",
    "crowd.max_rewind_",
    "crowd.shadow_",
    "crowd.corpse_s",
    "crowd.max_corpses",
    "events.",
    "zombies.manage_",
    "zombies.smoothed_",
    "zombies.smoothing_",
    "zombies.movement_",
    "pose.follow_notifies",
    "navigation.retry_",
    "navigation.give_up_",
    "navigation.generation_",
    "navigation.removal_",
    "navigation.waypoint_",
    "recording.max_",
    "recording.saturation_",
    "grades.grade4_",
    "walk.tiles_",
    "walk.max_invokers",
];
const GAMEPLAY: &[&str] =
    &["cache.", "pose.", "navigation.", "targeting.", "zombies.view_", "zombies.remote_", "zombies.bounds_"];
const POLICIES_ONLY: &[&str] = &[
    "zombies.",
    "grades.",
    "adaptive.",
    "stream.",
    "crowd.",
    "graph.max_sends_",
    "graph.max_bytes_",
    "graph.max_enters_",
    "graph.zombie_",
    "graph.assumed_",
    "graph.max_scope_",
];
/// Of the `adaptive` section, these order the sends under either policy.
const ORDERING: &[&str] = &["adaptive.overdue_s", "adaptive.attacker_distance_cm"];

/// What a run has that a setting can need.
struct Features {
    is_recording: bool,
    has_gameplay: bool,
    has_ground: bool,
    has_link: bool,
    has_byte_budget: bool,
    has_stream: bool,
    has_records: bool,
    has_policy: bool,
    has_graded: bool,
    has_adaptive: bool,
    is_only_recorded: bool,
}

impl Features {
    fn why_inert(&self, key: &str) -> Option<&'static str> {
        let is_in = |starts: &[&str]| starts.iter().any(|start| key.starts_with(start));
        Some(match () {
            () if self.is_only_recorded => "the policy recorded is what the game sent",
            () if is_in(ENGINE_ONLY) => "it acts on a part of the game that zopt does not run",
            () if is_in(&["walk."]) => return (!self.has_ground).then_some("it needs --ground"),
            () if is_in(GAMEPLAY) && self.has_gameplay => return None,
            () if is_in(GAMEPLAY) => "only a simulated siege or wave of actors models gameplay",
            () if key.starts_with("zombies.") && self.has_gameplay => return None,
            () if is_in(POLICIES_ONLY) && !self.has_policy => "a baseline does not follow it",
            () if is_in(&["graph.back_off"]) && !self.is_recording => "every simulated send carries a change",
            () if is_in(&["corpses.", "crowd.corpse_"]) && !self.is_recording => "only a game's recording has corpses",
            () if is_in(&["graph.zombie_"]) && !self.has_link => "it needs a link; give --link",
            () if is_in(&["graph.assumed_"]) && !self.has_byte_budget => "it needs a link or a budget of bytes",
            () if is_in(&["crowd."]) && !self.has_records => "it needs --crowd",
            () if is_in(&["stream."]) && key != STREAM_KEY && !self.has_stream => "it needs --stream",
            () if is_in(&["grades."]) && (self.has_stream || !self.has_graded) => {
                "sends follow grades only under the policy graded, without the stream"
            }
            () if is_in(&["adaptive."]) && !is_in(ORDERING) && !self.has_adaptive && !self.has_stream => {
                "it needs the policy adaptive, or --stream"
            }
            () if key == "adaptive.unmarked_rate_hz" && !self.is_recording => "simulated zombies mark their changes",
            () => return None,
        })
    }
}

impl Run {
    /// A warning for each setting that differs from the source's own, or from the default, and cannot affect the run.
    pub fn inert_settings(&self, source: &dyn Source) -> Vec<String> {
        self.inert_among(source.provenance(), self.has_gameplay(source), source.ground().is_some())
    }

    pub(crate) fn inert_among(
        &self,
        recording: Option<&Provenance>,
        has_gameplay: bool,
        has_ground: bool,
    ) -> Vec<String> {
        let recorded = recording.map(|recording| &recording.settings);
        let has_records = self.is_crowd || recording.is_some_and(|recording| recording.has_records);
        let has_link = self.network.link_bytes_per_second.map_or(recorded.is_some(), |speed| speed > 0);
        let has_budget = |key| number(&self.settings, key) > 0.0;
        let features = Features {
            is_recording: recorded.is_some(),
            has_gameplay,
            has_ground,
            has_link,
            has_byte_budget: has_link
                || recorded.is_some()
                || [UPLINK_KEY, "graph.max_bytes_per_second"].into_iter().any(has_budget),
            has_stream: is_on(&self.settings, STREAM_KEY) || has_records,
            has_records,
            has_policy: self.contenders.iter().any(|contender| matches!(contender, Contender::Policy(_))),
            has_graded: self.contenders.contains(&Contender::Policy("graded")),
            has_adaptive: self.contenders.contains(&Contender::Policy("adaptive")),
            is_only_recorded: self.contenders == [Contender::Recorded],
        };
        let pairs = self.settings.describe().into_iter().zip(recorded.cloned().unwrap_or_default().describe());
        let changed = pairs.filter(|(ours, usual)| ours.value != usual.value).map(|(ours, _)| ours.key());
        let mut inert: Vec<_> = changed.filter_map(|key| Some((features.why_inert(&key)?, key))).collect();
        if self.network.jitter_ms > 0.0 && !features.has_stream {
            inert.push(("it needs --stream", "--jitter-ms".to_owned()));
        }
        if self.is_crowd && !features.has_policy {
            inert.push(("only the library's policies have records", "--crowd".to_owned()));
        }
        inert.into_iter().map(|(cause, name)| format!("{name} changes no figure here: {cause}")).collect()
    }
}

#[cfg(test)]
mod tests {
    use zopt_core::Settings;

    use super::*;

    #[test]
    fn every_rule_names_a_setting() {
        let keys: Vec<_> = Settings::default().describe().iter().map(|setting| setting.key()).collect();
        for start in [ENGINE_ONLY, GAMEPLAY, POLICIES_ONLY, ORDERING].concat() {
            assert!(keys.iter().any(|key| key.starts_with(start)), "{start}");
        }
    }
}
