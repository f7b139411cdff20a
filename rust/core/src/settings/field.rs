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
}

/// A type that a setting can have.
pub(super) trait Stored {
    fn value(&self) -> Value;

    /// Takes the value that `text` spells, if it spells one of this type.
    fn store(&mut self, text: &str) -> Option<()>;

    fn choices(&self) -> &'static [&'static str] {
        &[]
    }
}

impl Stored for bool {
    fn value(&self) -> Value {
        Value::Switch(*self)
    }

    fn store(&mut self, text: &str) -> Option<()> {
        text.to_ascii_lowercase().parse().ok().map(|value| *self = value)
    }
}

impl Stored for u32 {
    fn value(&self) -> Value {
        Value::Count(*self)
    }

    fn store(&mut self, text: &str) -> Option<()> {
        text.parse::<f64>().ok().filter(|value| value.fract() == 0.0).map(|value| *self = value as u32)
    }
}

impl Stored for f32 {
    fn value(&self) -> Value {
        Value::Number(*self)
    }

    fn store(&mut self, text: &str) -> Option<()> {
        text.parse().ok().map(|value| *self = value)
    }
}

/// One setting, borrowed from its section.
pub(super) struct Field<'a> {
    pub(super) section: &'static str,
    pub(super) name: &'static str,
    pub(super) help: &'static str,
    pub(super) limits: Option<(f64, f64)>,
    pub(super) stored: &'a mut dyn Stored,
}

impl Field<'_> {
    pub(super) fn describe(&self) -> Description {
        Description {
            section: self.section,
            name: self.name,
            help: self.help.trim(),
            value: self.stored.value(),
            limits: self.limits,
            choices: self.stored.choices(),
        }
    }

    /// Takes `text` as the new value, or says which rule it breaks.
    pub(super) fn set(&mut self, text: &str) -> Result<(), String> {
        // Compared as `f32`, so that a host which holds the limit itself as a float is not refused.
        let is_within = |(least, most): (f64, f64)| {
            text.parse::<f32>().is_ok_and(|value| (least as f32..=most as f32).contains(&value))
        };
        if self.limits.is_none_or(is_within) && self.stored.store(text).is_some() {
            return Ok(());
        }
        let description = self.describe();
        Err(format!("{} is {text}, but must be {}", description.key(), description.rule()))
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

        impl $section {
            pub(super) fn fields(&mut self, section: &'static str) -> Vec<$crate::settings::field::Field<'_>> {
                vec![$($crate::settings::field::Field {
                    section,
                    name: stringify!($name),
                    help: concat!($($help),+),
                    limits: None $(.or(Some((f64::from($least), f64::from($most)))))?,
                    stored: &mut self.$name,
                },)+]
            }
        }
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

            fn store(&mut self, text: &str) -> Option<()> {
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
