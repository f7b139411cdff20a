//! The conditions of one stretch of the night, and the lengths of its frames.

use rand::RngExt;
use zopt_core::graph::Link;

use super::SEATS;
use crate::soak::SoakTally;
use crate::soak::scene::Dice;

pub(super) const ACT_FRAMES: u64 = 1_200;
pub(super) const SEND_BYTES: u32 = 24;
const LARGEST_SPAWN_BYTES: u32 = 1_500;

/// What is short. The acts take these in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Budget {
    Bytes,
    Sends,
    Link,
    Uplink,
    /// The wave stands still, so its only sends are refreshes.
    None,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Act {
    pub(super) budget: Budget,
    /// What the budget comes to for one connection in a usual frame, in updates.
    pub(super) sends_per_frame: u32,
    pub(super) spawn_bytes: u32,
    pub(super) tick_rate_hz: f64,
}

impl Act {
    pub(super) fn draw(number: u64, dice: &mut Dice) -> Self {
        let mut pick = |choices: [u32; 3]| choices[dice.0.random_range(0..choices.len())];
        let budget = [Budget::Bytes, Budget::Sends, Budget::Link, Budget::Uplink, Budget::None][number as usize % 5];
        Self {
            budget,
            // A frame of a link must hold a message of the stream with the engine's headers.
            sends_per_frame: pick(if budget == Budget::Link { [8, 14, 20] } else { [2, 8, 20] }),
            spawn_bytes: pick([96, 400, LARGEST_SPAWN_BYTES]),
            tick_rate_hz: pick([20, 30, 60]).into(),
        }
    }

    pub(super) fn frame_bytes(&self) -> f64 {
        f64::from(self.sends_per_frame * SEND_BYTES)
    }

    pub(super) fn bytes_per_second(&self) -> f64 {
        self.frame_bytes() * self.tick_rate_hz
    }

    /// How far any count of bytes may stray, since spawns are whole and their sizes are learnt late. The graph
    /// may still expect those of an earlier act.
    pub(super) fn slack_bytes(&self) -> f64 {
        4.0 * (f64::from(self.spawn_bytes) + self.frame_bytes()) + f64::from(LARGEST_SPAWN_BYTES)
    }

    pub(super) fn uplink_bytes_per_second(&self) -> Option<f64> {
        (self.budget == Budget::Uplink).then(|| SEATS as f64 * self.bytes_per_second())
    }

    pub(super) fn link(&self) -> Link {
        let rate = self.bytes_per_second() as u32;
        match self.budget {
            Budget::Bytes => Link { max_bytes_per_second: rate, ..Link::default() },
            Budget::Sends => Link { max_sends_per_frame: self.sends_per_frame, ..Link::default() },
            Budget::Link => Link { speed_bytes_per_second: rate, ..Link::default() },
            Budget::Uplink | Budget::None => Link::default(),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub(super) elapsed_s: f64,
    /// The part of it in which a link can send.
    pub(super) earning_s: f64,
    /// At its end.
    pub(super) time_s: f64,
    /// It is a second or more since a pause, a hitch or uneven frames.
    pub(super) is_steady: bool,
}

#[derive(Default)]
pub(super) struct Pace {
    paused_frames: u32,
    uneven_frames: u32,
    time_s: f64,
    steady_from_s: f64,
}

impl Pace {
    pub(super) fn next(&mut self, act: &Act, dice: &mut Dice, tally: &mut SoakTally) -> Frame {
        let usual_s = act.tick_rate_hz.recip();
        let elapsed_s = if self.paused_frames > 0 {
            self.paused_frames -= 1;
            0.0
        } else if self.uneven_frames > 0 {
            self.uneven_frames -= 1;
            usual_s * dice.0.random_range(0.2..1.8)
        } else if dice.about_every(12.0) {
            tally.hitches += 1;
            dice.0.random_range(0.2..5.0)
        } else {
            if dice.about_every(20.0) {
                self.paused_frames = dice.0.random_range(1..200);
                tally.pauses += 1;
            } else if dice.about_every(20.0) {
                self.uneven_frames = dice.0.random_range(1..100);
            }
            usual_s
        };
        self.time_s += elapsed_s;
        if elapsed_s != usual_s {
            self.steady_from_s = self.time_s + 1.0;
        }
        let (time_s, is_steady) = (self.time_s, self.time_s >= self.steady_from_s);
        Frame { elapsed_s, earning_s: elapsed_s.min(usual_s), time_s, is_steady }
    }
}
