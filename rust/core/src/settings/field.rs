//! How a setting is declared, described and checked.

use std::fmt;

/// A setting's value. It prints as TOML.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// On or off.
    Switch(bool),
    /// A whole number.
    Count(u32),
    /// A real number.
    Number(f32),
    /// One of a few names.
    Choice(&'static str),
}

impl fmt::Display for Value {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Switch(value) => write!(formatter, "{value}"),
            Self::Count(value) => write!(formatter, "{value}"),
            Self::Number(value) => write!(formatter, "{value:?}"),
            Self::Choice(name) => write!(formatter, "\"{name}\""),
        }
    }
}

/// Everything that is known about one setting, for generating editors and reference pages.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// The part of the key before the dot.
    pub section: &'static str,
    /// The part after it. Its ending is the unit, as in `_cm`, `_s`, `_hz`, `_px` and `_degrees`.
    pub name: &'static str,
    /// What the setting does.
    pub help: &'static str,
    /// Its present value.
    pub value: Value,
    /// The least and the most that a count or a number may be.
    pub limits: Option<(f64, f64)>,
    /// The names that a choice may take.
    pub choices: &'static [&'static str],
}

impl Description {
    /// The full key, as in `graph.cull_distance_cm`.
    pub fn key(&self) -> String {
        format!("{}.{}", self.section, self.name)
    }

    /// What the value has to be, in words.
    pub fn rule(&self) -> String {
        match (self.value, self.limits) {
            (Value::Count(_), Some((least, most))) => format!("a whole number from {least} to {most}"),
            (_, Some((least, most))) => format!("a number from {least} to {most}"),
            (Value::Choice(_), _) => format!("one of {}", self.choices.join(", ")),
            _ => "true or false".to_owned(),
        }
    }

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

/// A value that has been given for a setting, and not yet checked against it.
#[derive(Clone, Copy)]
pub(super) enum Given<'a> {
    Switch(bool),
    Number(f64),
    /// Anything else, which may be the name of a choice.
    Text(&'a str),
}

impl<'a> Given<'a> {
    /// For hosts that have only text, such as a command line. Any setting also takes its value as a TOML string.
    pub(super) fn parse(text: &'a str) -> Self {
        let switch = text.to_ascii_lowercase().parse().map(Self::Switch);
        switch.or_else(|_| text.parse().map(Self::Number)).unwrap_or(Self::Text(text))
    }
}

/// A type that a setting can have.
pub(super) trait Stored {
    fn value(&self) -> Value;

    /// Takes `given`, if it is of this type.
    fn store(&mut self, given: Given<'_>) -> Option<()>;

    fn choices(&self) -> &'static [&'static str] {
        &[]
    }
}

impl Stored for bool {
    fn value(&self) -> Value {
        Value::Switch(*self)
    }

    fn store(&mut self, given: Given<'_>) -> Option<()> {
        let Given::Switch(is_on) = given else { return None };
        *self = is_on;
        Some(())
    }
}

impl Stored for u32 {
    fn value(&self) -> Value {
        Value::Count(*self)
    }

    fn store(&mut self, given: Given<'_>) -> Option<()> {
        let Given::Number(number) = given else { return None };
        (number.fract() == 0.0).then(|| *self = number as u32)
    }
}

impl Stored for f32 {
    fn value(&self) -> Value {
        Value::Number(*self)
    }

    fn store(&mut self, given: Given<'_>) -> Option<()> {
        let Given::Number(number) = given else { return None };
        *self = number as f32;
        Some(())
    }
}

/// How one setting was declared.
pub(super) struct Field {
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) limits: Option<(f64, f64)>,
}

/// A group of settings, each known by its index in `fields`.
pub(super) trait Section {
    fn fields(&self) -> &'static [Field];

    fn stored(&self, index: usize) -> &dyn Stored;

    fn stored_mut(&mut self, index: usize) -> &mut dyn Stored;

    fn find(&self, name: &str) -> Option<usize> {
        self.fields().iter().position(|field| field.name.eq_ignore_ascii_case(name))
    }

    fn describe(&self, section: &'static str, index: usize) -> Description {
        let (Field { name, help, limits }, stored) = (&self.fields()[index], self.stored(index));
        Description {
            section,
            name,
            help: help.trim(),
            value: stored.value(),
            limits: *limits,
            choices: stored.choices(),
        }
    }

    /// Takes `given`, if it is of the setting's type and within its limits.
    fn set(&mut self, index: usize, given: Given<'_>) -> Option<()> {
        // Compared as `f32`, so that a host which holds the limit itself as a float is not refused.
        if let (Given::Number(number), Some((least, most))) = (given, self.fields()[index].limits)
            && !(least as f32..=most as f32).contains(&(number as f32))
        {
            return None;
        }
        self.stored_mut(index).store(given)
    }
}

/// Declares a section. A field is `name: type = default, least..=most;` and its doc comment is its help.
macro_rules! section {
    (
        $(#[$attribute:meta])*
        struct $section:ident {
            $($(#[doc = $help:literal])+ $name:ident: $type:ty = $default:expr $(, $least:literal..=$most:literal)?;)+
        }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct $section {
            $(pub(crate) $name: $type,)+
        }

        impl Default for $section {
            fn default() -> Self {
                Self { $($name: $default,)+ }
            }
        }

        impl $crate::settings::field::Section for $section {
            fn fields(&self) -> &'static [$crate::settings::field::Field] {
                &[$($crate::settings::field::Field {
                    name: stringify!($name),
                    help: concat!($($help),+),
                    limits: $crate::settings::field::section!(@limits $($least, $most)?),
                },)+]
            }

            fn stored(&self, index: usize) -> &dyn $crate::settings::field::Stored {
                [$(&self.$name as &dyn $crate::settings::field::Stored),+][index]
            }

            fn stored_mut(&mut self, index: usize) -> &mut dyn $crate::settings::field::Stored {
                let all = [$(&mut self.$name as &mut dyn $crate::settings::field::Stored),+];
                all.into_iter().nth(index).expect("the index is that of a field")
            }
        }
    };
    (@limits) => { None };
    (@limits $least:literal, $most:literal) => {
        Some(($least as f64, $most as f64))
    };
}
pub(super) use section;

/// Declares an enum that a setting chooses from by name.
macro_rules! choice {
    (
        $(#[$attribute:meta])*
        enum $choice:ident { $($(#[$variant_attribute:meta])* $variant:ident = $name:literal,)+ }
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $choice {
            $($(#[$variant_attribute])* $variant,)+
        }

        $crate::settings::field::choice!(impl $choice { $($variant = $name,)+ });
    };
    // For an enum that is declared elsewhere. The variants are listed in their order.
    (impl $choice:ident { $($variant:ident = $name:literal,)+ }) => {
        impl $crate::settings::field::Stored for $choice {
            fn value(&self) -> $crate::settings::Value {
                $crate::settings::Value::Choice(self.choices()[*self as usize])
            }

            fn store(&mut self, given: $crate::settings::field::Given<'_>) -> Option<()> {
                let $crate::settings::field::Given::Text(text) = given else { return None };
                let position = self.choices().iter().position(|name| name.eq_ignore_ascii_case(text))?;
                *self = [$(Self::$variant),+][position];
                Some(())
            }

            fn choices(&self) -> &'static [&'static str] {
                &[$($name),+]
            }
        }
    };
}
pub(super) use choice;
