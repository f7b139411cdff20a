//! The settings of the adaptive policy.

use super::field::section;
use crate::clock::TICKS_PER_S;

section! {
    struct AdaptiveSettings {
        /// How far out of place a zombie in view may be, in pixels on a screen 1,920 wide with a 90 degree field of view.
        /// Doubling it saves about a third of the sends.
        max_error_px: f32 = 2.0, 0.1..=1_000;
        /// The same for a zombie out of view. It is what a very quick turn can reveal.
        max_offscreen_error_px: f32 = 16.0, 0.1..=1_000;
        /// How far outside the view a zombie still counts as in it, so that it is right by the time a turn shows it.
        guard_degrees: f32 = 15.0, 0..=180;
        /// How much the guard band widens for each second of round trip. Set it near the speed at which players turn.
        guard_degrees_per_s: f32 = 360.0, 0..=3_600;
        /// Within this distance a zombie counts as in view in any direction.
        near_distance_cm: f32 = 300.0, 0..=1e6;
        /// How far a zombie in view turns before it is sent. On the stream, one beyond 30 m may turn twice as far.
        max_turn_degrees: f32 = 20.0, 1..=180;
        /// The longest that a zombie goes unsent, budget allowing. A lost update is repaired within this time. A stream
        /// that is acknowledged repairs its own losses, and waits four times as long.
        max_gap_s: f32 = 1.0, 0.05..=60;
        /// The least rate within LOD1's distance for a class that does not mark its changes. 0 is none.
        unmarked_rate_hz: f32 = 4.0, 0..=1_000;
        /// Under a budget, any actor that is due and unsent for this long takes turns at going ahead of higher scores.
        overdue_s: f32 = 3.5, 0.05..=600;
        /// Under a budget, attackers within this distance of a viewer go ahead of enters and of all other updates but
        /// forced ones. So do marked zombies, within this or LOD1's distance.
        attacker_distance_cm: f32 = 600.0, 0..=1e6;
    }
}

impl AdaptiveSettings {
    pub(crate) fn overdue_ticks(&self) -> u32 {
        (self.overdue_s * TICKS_PER_S as f32) as u32
    }
}
