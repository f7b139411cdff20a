//! Building, checking and layering the three tiers of an actor's settings: its class's, its own and a connection's.

use super::records::{Tuning, TuningFields};
use crate::error::{Error, require};
use crate::settings::GraphSettings;

/// The one list of a tuning's fields. It calls a macro with each field's builder, name, type, bit and limits.
macro_rules! each_tuning_field {
    ($callback:ident) => {
        $callback! {
            with_rate_hz sets rate_hz: f32, RATE, 0.0..=1e4, "from 0 to 10000";
            with_cull_distance_cm sets cull_distance_cm: f32, CULL_DISTANCE, 0.0..=1e13, "from 0 to 1e13";
            with_priority sets priority: f32, PRIORITY, 0.0..=1e4, "from 0 to 10000";
            with_distance_scale sets distance_scale: f32, DISTANCE_SCALE, 0.0..=1e4, "from 0 to 10000";
            with_starvation_scale sets starvation_scale: f32, STARVATION_SCALE, 0.0..=1e4, "from 0 to 10000";
            with_bias sets bias: f32, BIAS, -1e4..=1e4, "from -10000 to 10000";
            with_linger_frames sets linger_frames: u32, LINGER, 0..=65_535, "from 0 to 65535";
        }
    };
}
pub(crate) use each_tuning_field;

macro_rules! implement_fields {
    ($($builder:ident sets $field:ident: $type:ty, $bit:ident, $range:expr, $rule:literal;)+) => {
        impl Tuning {
            $(
                #[doc = concat!("The same tuning, with `", stringify!($field), "` set.")]
                #[must_use]
                pub fn $builder(self, $field: $type) -> Self {
                    Self { fields: self.fields | TuningFields::$bit, $field, ..self }
                }
            )+

            /// This tier where it is set, and `below` elsewhere.
            pub(crate) fn over(&self, below: &Self) -> Self {
                Self {
                    fields: self.fields | below.fields,
                    $($field: if self.fields.contains(TuningFields::$bit) { self.$field } else { below.$field },)+
                }
            }

            pub(crate) fn check(&self) -> Result<(), Error> {
                require(TuningFields::ALL.contains(self.fields), "fields", self.fields.0, "made of the known fields")?;
                $(if self.fields.contains(TuningFields::$bit) {
                    require($range.contains(&self.$field), stringify!($field), self.$field, $rule)?;
                })+
                Ok(())
            }

            /// The tier below all others.
            pub(crate) fn from_settings(settings: &GraphSettings) -> Self {
                Self { fields: TuningFields::ALL, $($field: settings.$field,)+ }
            }
        }
    };
}

each_tuning_field!(implement_fields);

impl Tuning {
    /// The cull distance, unless the actor is seen from any distance.
    pub(crate) fn cull_cm(&self) -> Option<f32> {
        (self.cull_distance_cm > 0.0).then_some(self.cull_distance_cm)
    }
}
