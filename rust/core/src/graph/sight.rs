//! A connection's viewers.

use glam::DVec3;

use super::actors::VIEWER_DRIFT_CM;
use super::position::{UNWRAPPED_CM, snapped, wrapped};
use crate::Viewer;

/// What a new set of viewers means for the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shift {
    None,
    /// Other actors are within reach.
    Drifted,
    /// As that, and wrapped positions cannot be trusted for the actors left behind.
    Jumped,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Eye {
    pub(super) viewer: Viewer,
    pub(super) steps: [i32; 3],
    /// Where the table thinks the viewer is.
    pub(super) anchor_cm: DVec3,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Sight {
    pub(super) eyes: Vec<Eye>,
    pub(super) ignores_height: bool,
    /// The viewers are so far apart that an actor near one could wrap round to seem near another.
    pub(super) is_scattered: bool,
}

impl Sight {
    pub(super) fn look(&mut self, viewers: &[Viewer]) -> Shift {
        let moved_cm = |(eye, viewer): (&Eye, &Viewer)| eye.anchor_cm.distance(viewer.position_cm.into());
        let shift = match self.eyes.iter().zip(viewers).map(moved_cm).fold(0.0, f64::max) {
            _ if viewers.len() != self.eyes.len() => Shift::Jumped,
            farthest_cm if farthest_cm > UNWRAPPED_CM => Shift::Jumped,
            farthest_cm if farthest_cm >= VIEWER_DRIFT_CM => Shift::Drifted,
            _ => Shift::None,
        };
        self.eyes.resize(viewers.len(), Eye { viewer: Viewer::at([0.0; 3]), steps: [0; 3], anchor_cm: DVec3::ZERO });
        for (eye, &viewer) in self.eyes.iter_mut().zip(viewers) {
            let position_cm = DVec3::from(viewer.position_cm);
            let anchor_cm = if shift == Shift::None { eye.anchor_cm } else { position_cm };
            // Exact distances then differ from measured ones only by a share.
            let viewer = Viewer { position_cm: snapped(position_cm).into(), ..viewer };
            *eye = Eye { viewer, steps: wrapped(position_cm), anchor_cm };
        }
        self.is_scattered =
            self.eyes.iter().any(|eye| eye.anchor_cm.distance(self.eyes[0].anchor_cm) > UNWRAPPED_CM / 2.0);
        shift
    }

    /// The exact distance to the nearest viewer; infinite without one.
    pub(super) fn distance_cm(&self, position_cm: DVec3) -> f64 {
        let squared = |eye: &Eye| self.distance_squared(eye.viewer.position_cm.into(), position_cm);
        self.eyes.iter().map(squared).fold(f64::INFINITY, f64::min).sqrt()
    }

    /// Whether an actor's anchor is within `reach_cm` of a viewer's.
    #[inline]
    pub(super) fn reaches(&self, anchor_cm: DVec3, reach_cm: f64) -> bool {
        self.eyes.iter().any(|eye| self.distance_squared(eye.anchor_cm, anchor_cm) < reach_cm * reach_cm)
    }

    #[inline]
    fn distance_squared(&self, from_cm: DVec3, to_cm: DVec3) -> f64 {
        let offset = to_cm - from_cm;
        if self.ignores_height { offset.truncate().length_squared() } else { offset.length_squared() }
    }
}
