//! What a setting is called in Unreal's Project Settings and ini files.

use super::{Description, Value};

impl Description {
    /// The name of its property in the plugin's settings class, which is also its key in `DefaultGame.ini`.
    ///
    /// ```
    /// let settings = zopt_core::Settings::default().describe();
    /// let name_of = |key| settings.iter().find(|setting| setting.key() == key).unwrap().unreal_name();
    /// assert_eq!(name_of("graph.cull_distance_cm"), "GraphCullDistanceCm");
    /// assert_eq!(name_of("lod0.hit_events"), "bLod0HitEvents");
    /// ```
    #[cfg(feature = "tools")]
    pub fn unreal_name(&self) -> String {
        let mut name = String::from(if matches!(self.value, Value::Switch(_)) { "b" } else { "" });
        for word in self.section.split('_').chain(self.name.split('_')) {
            let mut letters = word.chars();
            name.extend(letters.next().map(|first| first.to_ascii_uppercase()));
            name.extend(letters);
        }
        name
    }
}
