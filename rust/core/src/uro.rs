//! When decorative meshes use Update Rate Optimization (URO).

use crate::error::{check_elapsed, require};
use crate::records::bit_set;
use crate::settings::UroSettings;
use crate::{Error, Settings};

/// What bears on one mesh's URO, as bits.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MeshState(pub u32);

impl MeshState {
    /// An ordinary mesh.
    pub const NONE: MeshState = MeshState(0);
    /// The game has taken over its animation, as for a ride or a cutscene.
    pub const OVERRIDDEN: MeshState = MeshState(1);
    /// The animation budget allocator manages it.
    pub const BUDGETED: MeshState = MeshState(2);
}

bit_set!(MeshState);

/// What to do with a mesh's URO.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct UroOrder(pub u32);

impl UroOrder {
    /// Do not touch it.
    pub const LEAVE: UroOrder = UroOrder(0);
    /// Switch it on.
    pub const ON: UroOrder = UroOrder(1);
    /// Switch it off.
    pub const OFF: UroOrder = UroOrder(2);
}

/// Follows one world's frame rate, and decides for its decorative meshes.
#[derive(Clone, Debug)]
pub struct UroGovernor {
    settings: UroSettings,
    /// Since the last review.
    frames: u32,
    frames_s: f64,
    is_fast: bool,
    hold_s: f64,
}

impl UroGovernor {
    /// Makes a governor, which keeps URO on until it has seen a high frame rate.
    pub fn new(settings: &Settings) -> Self {
        Self { settings: settings.uro, frames: 0, frames_s: 0.0, is_fast: false, hold_s: 0.0 }
    }

    /// Takes new settings, which count from the next review.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.settings = settings.uro;
    }

    /// Notes a frame that took `elapsed_s` of real time, and returns whether every mesh is due for a review.
    pub fn update(&mut self, elapsed_s: f64) -> Result<bool, Error> {
        check_elapsed(elapsed_s)?;
        // A paused game says nothing of its speed.
        self.frames = self.frames.saturating_add(u32::from(elapsed_s > 0.0));
        self.frames_s += elapsed_s;
        let is_due = self.frames_s >= f64::from(self.settings.review_interval_s);
        if is_due {
            self.review();
        }
        Ok(is_due)
    }

    /// Decides for one mesh.
    pub fn decide(&self, mesh: MeshState) -> Result<UroOrder, Error> {
        let known = MeshState::OVERRIDDEN | MeshState::BUDGETED;
        require(known.contains(mesh), "mesh", mesh.0, "made of the known states")?;
        Ok(if mesh.contains(MeshState::BUDGETED) {
            UroOrder::LEAVE
        } else if self.is_fast || mesh.contains(MeshState::OVERRIDDEN) {
            UroOrder::OFF
        } else {
            UroOrder::ON
        })
    }

    fn review(&mut self) {
        let (settings, rate_hz) = (&self.settings, f64::from(self.frames) / self.frames_s);
        self.hold_s -= self.frames_s;
        if !self.is_fast {
            self.is_fast = rate_hz > f64::from(settings.frame_rate_hz) && self.hold_s <= 0.0;
        } else if rate_hz < f64::from(settings.frame_rate_hz * (1.0 - settings.frame_rate_margin)) {
            (self.is_fast, self.hold_s) = (false, f64::from(settings.hold_s));
        }
        (self.frames, self.frames_s) = (0, 0.0);
    }
}
