//! A connection's viewers, and distances from them.

use glam::DVec3;

use crate::Viewer;
use crate::fixed_point::{UNWRAPPED_CM, snapped, wrapped};
use crate::replication::actors::drift::{VIEWER_DRIFT_CM, is_valid_indexed_position};
use crate::replication::limits::MAX_VIEWERS;

/// What a new set of viewers means for the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ViewerMove {
    /// All are still near their indexed positions.
    None,
    /// One has a new indexed position, so other actors may be within reach.
    Drifted,
    /// One has moved so far that distances in wrapping fixed point are wrong for the actors left behind.
    Jumped,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct ViewerState {
    pub(crate) viewer: Viewer,
    /// Its position in fixed point.
    pub(crate) steps: [i32; 3],
    /// Where the table takes it to be.
    pub(crate) indexed_cm: DVec3,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Viewers {
    states: Vec<ViewerState>,
    ignores_height: bool,
    is_scattered: bool,
}

impl Viewers {
    pub(crate) fn states(&self) -> &[ViewerState] {
        &self.states
    }

    /// Whether they are so far apart that an actor near one could wrap round to seem near another.
    pub(crate) fn is_scattered(&self) -> bool {
        self.is_scattered
    }

    /// All ones, or zero to ignore height.
    #[inline]
    pub(crate) fn height_mask(&self) -> i32 {
        if self.ignores_height { 0 } else { -1 }
    }

    pub(crate) fn set_ignores_height(&mut self, ignores_height: bool) {
        self.ignores_height = ignores_height;
    }

    pub(crate) fn update(&mut self, viewers: &[Viewer]) -> ViewerMove {
        let drift_cm = |(state, viewer): (&ViewerState, &Viewer)| state.indexed_cm.distance(viewer.position_cm.into());
        let moved = match self.states.iter().zip(viewers).map(drift_cm).fold(0.0, f64::max) {
            _ if viewers.len() != self.states.len() => ViewerMove::Jumped,
            farthest_cm if farthest_cm > UNWRAPPED_CM => ViewerMove::Jumped,
            farthest_cm if farthest_cm >= VIEWER_DRIFT_CM => ViewerMove::Drifted,
            _ => ViewerMove::None,
        };
        let unset = ViewerState { viewer: Viewer::at([0.0; 3]), steps: [0; 3], indexed_cm: DVec3::ZERO };
        self.states.resize(viewers.len(), unset);
        for (state, &viewer) in self.states.iter_mut().zip(viewers) {
            let position_cm = DVec3::from(viewer.position_cm);
            let indexed_cm = if moved == ViewerMove::None { state.indexed_cm } else { position_cm };
            // Snapped, so that distances in doubles and in fixed point differ only by the rounding of a float.
            let viewer = Viewer { position_cm: snapped(position_cm).into(), ..viewer };
            *state = ViewerState { viewer, steps: wrapped(position_cm), indexed_cm };
        }
        self.is_scattered =
            self.states.iter().any(|state| state.indexed_cm.distance(self.states[0].indexed_cm) > UNWRAPPED_CM / 2.0);
        moved
    }

    /// The exact distance to the nearest viewer; infinite without one.
    pub(crate) fn distance_cm(&self, position_cm: DVec3) -> f64 {
        let squared = |state: &ViewerState| self.distance_squared(state.viewer.position_cm.into(), position_cm);
        self.states.iter().map(squared).fold(f64::INFINITY, f64::min).sqrt()
    }

    /// Whether an actor's indexed position is within `reach_cm` of a viewer's.
    #[inline]
    pub(crate) fn reaches(&self, indexed_cm: DVec3, reach_cm: f64) -> bool {
        self.states.iter().any(|state| self.distance_squared(state.indexed_cm, indexed_cm) < reach_cm * reach_cm)
    }

    #[inline]
    fn distance_squared(&self, from_cm: DVec3, to_cm: DVec3) -> f64 {
        let offset = to_cm - from_cm;
        if self.ignores_height { offset.truncate().length_squared() } else { offset.length_squared() }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Self { states, ignores_height: _, is_scattered: _ } = self;
        states.len() <= MAX_VIEWERS
            && states.iter().all(|state| state.viewer.check().is_ok() && is_valid_indexed_position(state.indexed_cm))
    }
}
