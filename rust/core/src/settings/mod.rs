//! Every setting, with its default, limits and help, declared once.

mod adaptive;
mod cache;
mod cpu;
mod field;
mod gameplay;
mod graph;
mod recording;
mod stream;
mod unreal;
mod zombies;

use toml::de::{DeTable, DeValue};

pub(crate) use adaptive::AdaptiveSettings;
pub(crate) use cache::CacheSettings;
pub(crate) use cpu::CpuSettings;
use field::Field;
pub use field::{Description, Value};
pub(crate) use gameplay::{
    EventSettings, NavigationSettings, PoseSettings, SignificanceSettings, TargetingSettings, UroSettings,
};
pub(crate) use graph::{GraphSettings, Policy};
pub(crate) use recording::RecordingSettings;
pub(crate) use stream::StreamSettings;
pub(crate) use zombies::{GradeSettings, LodSettings, LodTable, ZombieSettings};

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
    pub(crate) cache: CacheSettings,
    pub(crate) pose: PoseSettings,
    pub(crate) significance: SignificanceSettings,
    pub(crate) uro: UroSettings,
    pub(crate) events: EventSettings,
    pub(crate) navigation: NavigationSettings,
    pub(crate) targeting: TargetingSettings,
    pub(crate) graph: GraphSettings,
    pub(crate) adaptive: AdaptiveSettings,
    pub(crate) stream: StreamSettings,
    pub(crate) recording: RecordingSettings,
    pub(crate) cpu: CpuSettings,
}

impl Settings {
    fn fields(&mut self) -> impl Iterator<Item = Field<'_>> {
        [
            self.zombies.fields("zombies"),
            self.lods.fields(),
            self.grades.fields("grades"),
            self.cache.fields("cache"),
            self.pose.fields("pose"),
            self.significance.fields("significance"),
            self.uro.fields("uro"),
            self.events.fields("events"),
            self.navigation.fields("navigation"),
            self.targeting.fields("targeting"),
            self.graph.fields("graph"),
            self.adaptive.fields("adaptive"),
            self.stream.fields("stream"),
            self.recording.fields("recording"),
            self.cpu.fields("cpu"),
        ]
        .into_iter()
        .flatten()
    }

    /// Checks the rules that span several settings.
    fn check_together(&self) -> Result<(), String> {
        self.zombies.check_together()
    }

    /// The defaults, changed by a TOML text.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        let mut settings = Self::default();
        settings.merge_toml(text)?;
        Ok(settings)
    }

    /// Changes the settings that a TOML text names, and leaves the others.
    pub fn merge_toml(&mut self, text: &str) -> Result<(), Error> {
        let refusal = |offset: Option<usize>, cause: String| Error::InvalidSettings {
            line: offset.map(|offset| text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1),
            cause,
        };
        let table = DeTable::parse(text)
            .map_err(|error| refusal(error.span().map(|span| span.start), error.message().to_owned()))?;
        let mut entries = Vec::new();
        flatten(table.get_ref(), "", text, &mut entries);
        entries.sort_by_key(|entry| entry.offset);

        let mut changed = self.clone();
        for (position, entry) in entries.iter().enumerate() {
            if entries[..position].iter().any(|earlier| earlier.key.eq_ignore_ascii_case(&entry.key)) {
                return Err(refusal(Some(entry.offset), format!("{} is set twice", entry.key)));
            }
            changed.set_one(&entry.key, &entry.value).map_err(|cause| refusal(Some(entry.offset), cause))?;
        }
        self.replace_with(changed)
    }

    /// Changes settings given as pairs of key and value, as in `("graph.policy", "graded")`.
    pub fn merge_pairs<'a>(&mut self, pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<(), Error> {
        let mut changed = self.clone();
        for (key, value) in pairs {
            let set = changed.set_one(key.trim(), value.trim().trim_matches('"'));
            set.map_err(|cause| Error::InvalidSettings { line: None, cause })?;
        }
        self.replace_with(changed)
    }

    /// The value of the setting with this key, if there is one.
    pub fn get(&self, key: &str) -> Option<Value> {
        self.clone().fields().find(|field| has_key(field, key)).map(|field| field.stored.value())
    }

    /// Every setting, in the order of the manual.
    pub fn describe(&self) -> Vec<Description> {
        self.clone().fields().map(|field| field.describe()).collect()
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

    fn set_one(&mut self, key: &str, value: &str) -> Result<(), String> {
        if let Some(mut field) = self.fields().find(|field| has_key(field, key)) {
            return field.set(value);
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

fn has_key(field: &Field<'_>, key: &str) -> bool {
    key.split_once('.').is_some_and(|(section, name)| {
        section.eq_ignore_ascii_case(field.section) && name.eq_ignore_ascii_case(field.name)
    })
}

struct Entry {
    key: String,
    value: String,
    /// Where the value starts in the text, in bytes.
    offset: usize,
}

fn flatten(table: &DeTable<'_>, prefix: &str, text: &str, entries: &mut Vec<Entry>) {
    for (name, spanned) in table {
        let key = format!("{prefix}{}", name.get_ref());
        let value = match spanned.get_ref() {
            DeValue::Table(inner) => {
                flatten(inner, &format!("{key}."), text, entries);
                continue;
            }
            DeValue::String(string) => string.to_string(),
            DeValue::Float(float) => float.as_str().to_owned(),
            DeValue::Integer(integer) => i128::from_str_radix(integer.as_str(), integer.radix())
                .map_or_else(|_| integer.to_string(), |value| value.to_string()),
            _ => text.get(spanned.span()).unwrap_or_default().to_owned(),
        };
        entries.push(Entry { key, value, offset: spanned.span().start });
    }
}
