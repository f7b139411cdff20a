//! Every setting, with its default, limits and help, declared once.

mod adaptive;
mod cache;
mod cpu;
mod crowd;
mod field;
mod gameplay;
mod graph;
mod recording;
mod stream;
mod toml_text;
mod walk;
mod zombies;

use std::ops::Deref;

pub(crate) use adaptive::AdaptiveSettings;
pub(crate) use cache::CacheSettings;
pub(crate) use cpu::CpuSettings;
pub(crate) use crowd::CrowdSettings;
pub use field::{Description, Value};
use field::{Given, Section};
pub(crate) use gameplay::{
    EventSettings, NavigationSettings, PoseSettings, SignificanceSettings, TargetingSettings, UroSettings,
};
pub(crate) use graph::{GraphSettings, Policy};
pub(crate) use recording::RecordingSettings;
pub(crate) use stream::StreamSettings;
pub(crate) use walk::WalkSettings;
pub(crate) use zombies::{CorpseSettings, GradeSettings, LodSettings, LodTable, ZombieSettings};

use crate::Error;
use crate::simd::SimdLevel;

/// The settings of all objects. They are always valid: a change applies whole or not at all.
///
/// ```
/// let mut settings = zopt_core::Settings::default();
/// settings.merge_toml("graph.max_sends_per_frame = 200")?;
/// assert!(settings.merge_toml("graph.leave_margin = -1").is_err());
/// # Ok::<(), zopt_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub(crate) zombies: ZombieSettings,
    pub(crate) lods: LodTable,
    pub(crate) grades: GradeSettings,
    pub(crate) corpses: CorpseSettings,
    pub(crate) cache: CacheSettings,
    pub(crate) pose: PoseSettings,
    pub(crate) significance: SignificanceSettings,
    pub(crate) uro: UroSettings,
    pub(crate) events: EventSettings,
    pub(crate) navigation: NavigationSettings,
    pub(crate) walk: WalkSettings,
    pub(crate) targeting: TargetingSettings,
    pub(crate) graph: GraphSettings,
    pub(crate) adaptive: AdaptiveSettings,
    pub(crate) stream: StreamSettings,
    pub(crate) crowd: CrowdSettings,
    pub(crate) recording: RecordingSettings,
    pub(crate) cpu: CpuSettings,
}

/// Every section of `$settings` with its name, in the order of the manual, borrowed as `$section`.
macro_rules! sections {
    ($settings:expr, $section:ty) => {{
        let Settings {
            zombies, lods: LodTable([lod0, lod1, lod2, lod3, invisible]), grades, corpses, cache, pose, significance, uro,
            events, navigation, targeting, graph, adaptive, stream, crowd, walk, recording, cpu,
        } = $settings;
        sections!(@named $section:
            zombies, lod0, lod1, lod2, lod3, invisible, grades, corpses, cache, pose, significance, uro,
            events, navigation, targeting, graph, adaptive, stream, crowd, walk, recording, cpu
        )
    }};
    (@named $section:ty: $($name:ident),+) => {
        [$((stringify!($name), $name as $section)),+].into_iter()
    };
}

impl Settings {
    /// Checks the rules that span several settings.
    fn check_together(&self) -> Result<(), String> {
        self.zombies.check_together().and(self.crowd.check_together())
    }

    /// The defaults, changed by a TOML text.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let mut settings = Self::default();
        settings.merge_toml(text)?;
        Ok(settings)
    }

    /// Changes the settings that a TOML text names, and leaves the others.
    pub fn merge_toml(&mut self, text: &str) -> Result<(), Error> {
        let mut changed = self.clone();
        toml_text::read(text, |assignment| changed.set_one(&assignment.key, assignment.value, assignment.written))?;
        self.replace_with(changed)
    }

    /// Changes settings given as pairs of key and value, as in `("graph.policy", "graded")`.
    pub fn merge_pairs<'a>(&mut self, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<(), Error> {
        let mut changed = self.clone();
        for (key, value) in pairs {
            let value = value.trim().trim_matches('"');
            let set = changed.set_one(key.trim(), Given::parse(value), value);
            set.map_err(|cause| Error::InvalidSettings { line: None, cause })?;
        }
        self.replace_with(changed)
    }

    /// The value of the setting with this key, if there is one.
    pub fn get(&self, key: &str) -> Option<Value> {
        let (_, section, index) = find(sections!(self, &dyn Section), key)?;
        Some(section.stored(index).value())
    }

    /// Every setting, in the order of the manual.
    pub fn describe(&self) -> Vec<Description> {
        let sections = sections!(self, &dyn Section);
        sections.flat_map(|(name, it)| (0..it.fields().len()).map(move |index| it.describe(name, index))).collect()
    }

    /// The instructions that the kernels use on this CPU with these settings, as in `AVX2`.
    pub fn vector_path(&self) -> &'static str {
        SimdLevel::choose(self.cpu.vector_width).name()
    }

    fn replace_with(&mut self, changed: Self) -> Result<(), Error> {
        changed.check_together().map_err(|cause| Error::InvalidSettings { line: None, cause })?;
        *self = changed;
        Ok(())
    }

    /// `written` is the value as the user wrote it.
    fn set_one(&mut self, key: &str, value: Given<'_>, written: &str) -> Result<(), String> {
        if let Some((name, section, index)) = find(sections!(self, &mut dyn Section), key) {
            return section.set(index, value).ok_or_else(|| {
                let setting = section.describe(name, index);
                format!("{} is {written}, but must be {}", setting.key(), setting.rule())
            });
        }
        // The name alone counts too, so that a right name in the wrong section finds its home.
        let typed: String = key.to_ascii_lowercase().chars().take(100).collect();
        let typed_name = typed.rsplit('.').next().unwrap_or_default();
        let unlikeness = |setting: &Description| {
            strsim::levenshtein(&setting.key(), &typed) + 2 * strsim::levenshtein(setting.name, typed_name)
        };
        let nearest = self.describe().into_iter().min_by_key(unlikeness).map(|setting| setting.key());
        Err(format!("there is no setting {key}; the nearest is {}", nearest.unwrap_or_default()))
    }
}

/// The section that has the setting of this key, with its name and the setting's index in it.
fn find<'a, S: Deref<Target = dyn Section + 'a>>(
    mut sections: impl Iterator<Item = (&'static str, S)>,
    key: &str,
) -> Option<(&'static str, S, usize)> {
    let (section_name, field_name) = key.split_once('.')?;
    let (name, section) = sections.find(|(name, _)| name.eq_ignore_ascii_case(section_name))?;
    section.find(field_name).map(|index| (name, section, index))
}
