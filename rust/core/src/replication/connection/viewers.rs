//! A connection's viewers, and distances from them.

use glam::DVec3;

use super::scope::Scope;
use crate::Viewer;
use crate::fixed_point::{UNWRAPPED_CM, snapped, wrapped};
use crate::replication::actors::drift::{VIEWER_DRIFT_CM, is_valid_indexed_position};
use crate::replication::limits::{MAX_SCOPE_REACH, MAX_VIEWERS};

/// What a new set of viewers means for the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ViewerMove {
    /// All are still near their indexed positions.
    None,
    /// One has a new indexed position, so other actors may be within reach.
    Drifted,
    /// One has moved so far that distances in wrapping fixed point are wrong for the actors left behind. Or their
    /// reach has changed, as the first scope went up or the last came down.
    Jumped,
}

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct ViewerState {
    pub(crate) viewer: Viewer,
    /// Its position in fixed point.
    pub(crate) steps: [i32; 3],
    /// Where the table takes it to be.
    pub(crate) indexed_cm: DVec3,
    scope: Option<Scope>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Viewers {
    states: Vec<ViewerState>,
    ignores_height: bool,
    is_scattered: bool,
    /// While any has a scope, the most that one may reach. A zoom changes in every frame, and this does not.
    most_scope_reach: Option<f32>,
}

impl Viewers {
    pub(crate) fn states(&self) -> &[ViewerState] {
        &self.states
    }

    /// Whether they are so far apart that an actor near one could wrap round to seem near another.
    pub(crate) fn is_scattered(&self) -> bool {
        self.is_scattered
    }

    /// No cull distance is multiplied by more.
    #[inline]
    pub(crate) fn reach_scale(&self) -> f64 {
        self.most_scope_reach.map_or(1.0, f64::from)
    }

    /// All ones, or zero to ignore height.
    #[inline]
    pub(crate) fn height_mask(&self) -> i32 {
        if self.ignores_height { 0 } else { -1 }
    }

    pub(crate) fn set_ignores_height(&mut self, ignores_height: bool) {
        self.ignores_height = ignores_height;
    }

    pub(crate) fn update(&mut self, viewers: &[Viewer], most_scope_reach: f32) -> ViewerMove {
        let drift_cm = |(state, viewer): (&ViewerState, &Viewer)| state.indexed_cm.distance(viewer.position_cm.into());
        let scope_of = |viewer: &Viewer| Scope::of(viewer, most_scope_reach);
        let reach = viewers.iter().find_map(scope_of).map(|_| most_scope_reach);
        let has_new_reach = std::mem::replace(&mut self.most_scope_reach, reach) != reach;
        let moved = match self.states.iter().zip(viewers).map(drift_cm).fold(0.0, f64::max) {
            _ if has_new_reach || viewers.len() != self.states.len() => ViewerMove::Jumped,
            farthest_cm if farthest_cm > UNWRAPPED_CM => ViewerMove::Jumped,
            farthest_cm if farthest_cm >= VIEWER_DRIFT_CM => ViewerMove::Drifted,
            _ => ViewerMove::None,
        };
        let unset = ViewerState { viewer: Viewer::at([0.0; 3]), steps: [0; 3], indexed_cm: DVec3::ZERO, scope: None };
        self.states.resize(viewers.len(), unset);
        for (state, &viewer) in self.states.iter_mut().zip(viewers) {
            let position_cm = DVec3::from(viewer.position_cm);
            let indexed_cm = if moved == ViewerMove::None { state.indexed_cm } else { position_cm };
            // Snapped, so that distances in doubles and in fixed point differ only by the rounding of a float.
            let viewer = Viewer { position_cm: snapped(position_cm).into(), ..viewer };
            *state = ViewerState { viewer, steps: wrapped(position_cm), indexed_cm, scope: scope_of(&viewer) };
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

    /// The distance that is compared with an actor's cull distance. A scope shortens it for the zombies that it shows.
    pub(crate) fn culling_distance_cm(&self, position_cm: DVec3, is_zombie: bool, is_held: bool) -> f64 {
        if !is_zombie || self.most_scope_reach.is_none() {
            return self.distance_cm(position_cm);
        }
        let from = |state: &ViewerState| {
            let from_cm = DVec3::from(state.viewer.position_cm);
            let reach = state.scope.map_or(1.0, |scope| scope.reach_toward(position_cm - from_cm, is_held));
            self.distance_squared(from_cm, position_cm).sqrt() / reach
        };
        self.states.iter().map(from).fold(f64::INFINITY, f64::min)
    }

    /// Whether an actor with this indexed position and reach could be relevant, whichever way the scopes point.
    #[inline]
    pub(crate) fn reaches(&self, indexed_cm: DVec3, reach_cm: f64) -> bool {
        self.is_indexed_within(indexed_cm, reach_cm * self.reach_scale())
    }

    /// Whether an actor's indexed position is within `reach_cm` of a viewer's.
    #[inline]
    pub(crate) fn is_indexed_within(&self, indexed_cm: DVec3, reach_cm: f64) -> bool {
        self.states.iter().any(|state| self.distance_squared(state.indexed_cm, indexed_cm) < reach_cm * reach_cm)
    }

    #[inline]
    fn distance_squared(&self, from_cm: DVec3, to_cm: DVec3) -> f64 {
        let offset = to_cm - from_cm;
        if self.ignores_height { offset.truncate().length_squared() } else { offset.length_squared() }
    }

    pub(crate) fn is_valid(&self) -> bool {
        let Self { states, ignores_height: _, is_scattered: _, most_scope_reach } = self;
        states.len() <= MAX_VIEWERS
            && most_scope_reach.is_none_or(|reach| (1.0..=MAX_SCOPE_REACH).contains(&reach))
            && states.iter().all(|state| state.viewer.check().is_ok() && is_valid_indexed_position(state.indexed_cm))
    }
}
