//! The settings of the movement stream.

use super::field::section;

section! {
    struct StreamSettings {
        /// Packs each connection's zombie movement into one stream, past the engine's work for each actor.
        enabled: bool = false;
        /// How often a streamed zombie's actor is sent when nothing has marked it. A change that the game forgot to mark
        /// can wait this long. A class that does not mark its changes keeps the adaptive policy's floors.
        floor_rate_hz: f32 = 0.1, 0.001..=1_000;
        /// When a connection loses more than this share of its messages, each change of course of a zombie in view is
        /// sent again in the next frame. 1 is never.
        repeat_above_loss: f32 = 0.01, 0..=1;
        /// How long a client takes to blend a correction in. Shorter is nearer the truth, and longer is smoother.
        blend_s: f32 = 0.1, 0..=2;
    }
}
