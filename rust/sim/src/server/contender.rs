//! The ways of choosing sends that a run compares.

use anyhow::{Result, bail};
use zopt_core::Settings;
use zopt_core::settings::Value;

use crate::files::quoted;
use crate::setting_values::{SCOPE_KEY, UPLINK_KEY};

const POLICY_KEY: &str = "graph.policy";
/// A baseline stands for the engine, which knows nothing of the library's budgets, or of scopes.
const BUDGET_KEYS: [&str; 4] =
    ["graph.max_sends_per_frame", "graph.max_bytes_per_second", "graph.max_enters_per_frame", UPLINK_KEY];

/// One way of choosing which zombies to send.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contender {
    /// The library, with this value of `graph.policy`.
    Policy(&'static str),
    /// Every zombie in range, in every frame.
    Unmanaged,
    /// A model of Unreal's `DynamicSpatialFrequency` node.
    SpatialFrequency,
    /// What the game of a recording really sent. Its graph takes the very same calls, to check that it chooses the same.
    Recorded,
}

impl Contender {
    /// The policies, and then the baselines.
    pub fn all() -> Vec<Self> {
        let policies = Settings::default().describe().into_iter().filter(|setting| setting.key() == POLICY_KEY);
        let policies = policies.flat_map(|setting| setting.choices).map(|&name| Self::Policy(name));
        policies.chain([Self::SpatialFrequency, Self::Unmanaged]).collect()
    }

    /// The policy that `settings` choose.
    pub fn chosen_by(settings: &Settings) -> Self {
        match settings.get(POLICY_KEY) {
            Some(Value::Choice(name)) => Self::Policy(name),
            other => unreachable!("{POLICY_KEY} is a choice, not {other:?}"),
        }
    }

    /// The settings that make it what it is, as keys and values.
    pub fn pinned_settings(self) -> Vec<(&'static str, &'static str)> {
        match self {
            Self::Policy(name) => vec![(POLICY_KEY, name)],
            Self::Unmanaged | Self::SpatialFrequency => {
                BUDGET_KEYS.map(|key| (key, "0")).into_iter().chain([(SCOPE_KEY, "1")]).collect()
            }
            Self::Recorded => Vec::new(),
        }
    }

    /// The contender with this name.
    pub fn named(name: &str) -> Result<Self> {
        let all = [Self::all(), vec![Self::Recorded]].concat();
        if let Some(&contender) = all.iter().find(|contender| contender.name().eq_ignore_ascii_case(name)) {
            return Ok(contender);
        }
        let names: Vec<_> = all.into_iter().map(Self::name).collect();
        bail!("there is no policy {}; choose one of {}", quoted(name), names.join(", "))
    }

    /// What the command line and the figures call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Policy(name) => name,
            Self::Unmanaged => "unmanaged",
            Self::SpatialFrequency => "unreal-dsf",
            Self::Recorded => "recorded",
        }
    }

    /// Whether it is there only for comparison.
    pub fn is_baseline(self) -> bool {
        matches!(self, Self::Unmanaged | Self::SpatialFrequency)
    }
}
