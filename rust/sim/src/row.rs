//! What a scene or a trace says about one entity in one frame.

/// The id of an entity, a connection or a team.
pub(crate) type Name = compact_str::CompactString;

/// Declares an enum whose variants a trace spells as words.
macro_rules! keywords {
    ($(#[$attribute:meta])* enum $keywords:ident { $($variant:ident = $word:literal,)+ }) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum $keywords {
            $($variant,)+
        }

        impl $keywords {
            pub(crate) const WORDS: &[&str] = &[$($word),+];

            pub(crate) fn word(self) -> &'static str {
                Self::WORDS[self as usize]
            }

            pub(crate) fn from_word(word: &str) -> Option<Self> {
                [$(Self::$variant),+].into_iter().find(|known| known.word().eq_ignore_ascii_case(word))
            }
        }
    };
}
pub(crate) use keywords;

keywords! {
    enum Kind {
        Zombie = "zombie",
        Giant = "giant",
        Viewer = "viewer",
        Static = "static",
        Dynamic = "dynamic",
        Always = "always",
        Owned = "owned",
    }
}

impl Kind {
    pub(crate) fn is_zombie(self) -> bool {
        matches!(self, Self::Zombie | Self::Giant)
    }
}

keywords! {
    enum Event {
        Despawn = "despawn",
        Attack = "attack",
        Rest = "rest",
        Sleep = "sleep",
        Wake = "wake",
        Flush = "flush",
        Force = "force",
    }
}

/// One row of a trace. A field that is `None` changes nothing.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Row {
    /// Where it stands in its file, for messages; 0 in a scene.
    pub(crate) line: u64,
    pub(crate) id: Name,
    pub(crate) kind: Option<Kind>,
    pub(crate) position_cm: [Option<f64>; 3],
    pub(crate) velocity_cm_s: [Option<f32>; 3],
    pub(crate) yaw_degrees: Option<f32>,
    pub(crate) pitch_degrees: Option<f32>,
    pub(crate) fov_degrees: Option<f32>,
    pub(crate) connection: Option<Name>,
    pub(crate) cull_distance_cm: Option<f32>,
    pub(crate) rate_hz: Option<f32>,
    pub(crate) priority: Option<f32>,
    pub(crate) parent: Option<Name>,
    pub(crate) team: Option<Name>,
    pub(crate) event: Option<Event>,
    /// Not a number if its cell is not. Only a walk reads it, and refuses that.
    pub(crate) speed_cm_s: Option<f32>,
}
