//! Whether a client should have an actor, worked out by brute force and apart from the graph.

use glam::{DVec3, Vec3};
use zopt_core::graph::Route;
use zopt_core::{Handle, Settings, Viewer};

use crate::setting_values::{SCOPE_KEY, is_on, number};
use crate::world::{Actor, Connection, Snapshot};

/// The graph's distances are exact to this.
const TOLERANCE_CM: f64 = 1.0;
/// A view is a scope from this zoom on. A zombie must enter within the first angle outside it, and leave past the second.
const LEAST_SCOPE_ZOOM: f64 = 2.0;
const SCOPE_MARGINS_DEGREES: [f64; 2] = [9.9, 25.1];
/// A graph keeps no row for an actor this far beyond its cull distance.
const NEAR_MARGIN_CM: f64 = 2_300.0;

/// The settings that decide how far an actor is seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CullRules {
    distance_cm: f32,
    leave_margin: f64,
    on_ground_plane: bool,
    linger_frames: u32,
    most_scope_reach: f64,
    /// Every zombie is a record, whatever the source says.
    has_records: bool,
}

impl CullRules {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            distance_cm: number(settings, "graph.cull_distance_cm") as f32,
            leave_margin: number(settings, "graph.leave_margin"),
            on_ground_plane: is_on(settings, "graph.cull_on_ground_plane"),
            linger_frames: number(settings, "graph.linger_frames") as u32,
            most_scope_reach: number(settings, SCOPE_KEY),
            has_records: false,
        }
    }

    pub(crate) fn with_records(self, has_records: bool) -> Self {
        Self { has_records, ..self }
    }

    pub(crate) fn distance_cm(&self, actor: &Actor) -> f64 {
        let distance_cm = actor.cull_distance_cm.unwrap_or(self.distance_cm);
        if distance_cm == 0.0 { f64::INFINITY } else { distance_cm.into() }
    }

    pub(crate) fn relevance(
        &self,
        truth: &Snapshot,
        actor: &Actor,
        handle: Handle,
        connection: &Connection,
    ) -> Relevance {
        let lineage = || std::iter::successors(Some(actor), |child| truth.actor(child.parent()?));
        let root = lineage().last().unwrap_or(actor);
        let forbidden = Relevance::Forbidden { after_frames: actor.linger_frames.unwrap_or(self.linger_frames) };
        if lineage().any(|actor| actor.is_exception || connection.exceptions.contains(&actor.state.actor)) {
            return Relevance::Allowed;
        }
        if let Some(focused) = lineage().find(|actor| connection.focus.contains(&actor.state.actor)) {
            return if focused.placement.level == 0 && std::ptr::eq(focused, actor) {
                Relevance::Required
            } else {
                Relevance::Allowed
            };
        }
        if lineage().any(|actor| actor.placement.level != 0 && !connection.levels.contains(&actor.placement.level)) {
            return forbidden;
        }
        let is_in_group = || connection.groups.contains(&root.placement.group);
        let relevance = match root.placement.route {
            Route::ALWAYS => Relevance::Required,
            Route::OWNED if root.placement.target == handle => Relevance::Required,
            Route::GROUP | Route::GROUP_OR_SPATIAL if is_in_group() => Relevance::Required,
            Route::SPATIAL | Route::GROUP_OR_SPATIAL => {
                self.relevance_by_distance(root, &connection.viewers).unwrap_or(forbidden)
            }
            _ => forbidden,
        };
        // What is sent with a record needs its actor, which comes and goes.
        let follows_record =
            actor.parent().is_some() && (root.is_record || (self.has_records && root.kind.is_zombie()));
        if follows_record && relevance == Relevance::Required { Relevance::Allowed } else { relevance }
    }

    /// Whether a graph might get ready to send it.
    pub(crate) fn is_nearly_in_range(&self, truth: &Snapshot, actor: &Actor, connection: &Connection) -> bool {
        let root = std::iter::successors(Some(actor), |child| truth.actor(child.parent()?)).last().unwrap_or(actor);
        let has_scope = connection.viewers.iter().any(|viewer| zoom(viewer).is_some());
        let scale = if has_scope { self.most_scope_reach } else { 1.0 };
        matches!(root.placement.route, Route::SPATIAL | Route::GROUP_OR_SPATIAL)
            && !root.is_exception
            && self.nearest_cm(root, &connection.viewers) < scale * (self.distance_cm(root) + NEAR_MARGIN_CM)
    }

    fn nearest_cm(&self, actor: &Actor, viewers: &[Viewer]) -> f64 {
        let axes = DVec3::new(1.0, 1.0, if self.on_ground_plane { 0.0 } else { 1.0 });
        let offset_cm =
            |viewer: &Viewer| (DVec3::from(actor.state.position_cm) - DVec3::from(viewer.position_cm)) * axes;
        viewers.iter().map(|viewer| offset_cm(viewer).length()).fold(f64::MAX, f64::min)
    }

    /// `None` is out of range.
    fn relevance_by_distance(&self, actor: &Actor, viewers: &[Viewer]) -> Option<Relevance> {
        let cull_cm = self.distance_cm(actor);
        let (mut enters, mut stays) = (false, false);
        for viewer in viewers {
            let distance_cm = self.nearest_cm(actor, std::slice::from_ref(viewer));
            let [entering, staying] = self.scope_reach(actor, viewer).map(|reach| reach * cull_cm);
            enters |= distance_cm < entering - TOLERANCE_CM;
            stays |= distance_cm <= staying * (1.0 + self.leave_margin) + TOLERANCE_CM;
        }
        stays.then_some(if enters { Relevance::Required } else { Relevance::Allowed })
    }

    /// What multiplies an actor's cull distance for it to enter, and to stay.
    fn scope_reach(&self, actor: &Actor, viewer: &Viewer) -> [f64; 2] {
        let Some(zoom) = zoom(viewer).filter(|_| actor.kind.is_zombie()) else { return [1.0; 2] };
        let offset_cm = DVec3::from(actor.state.position_cm) - DVec3::from(viewer.position_cm);
        let off_axis_degrees = offset_cm.angle_between(Vec3::from(viewer.direction).as_dvec3()).to_degrees();
        let is_within = |margin: f64| off_axis_degrees < f64::from(viewer.fov_degrees) / 2.0 + margin;
        SCOPE_MARGINS_DEGREES.map(|margin| if is_within(margin) { zoom.min(self.most_scope_reach) } else { 1.0 })
    }
}

/// `None` for a view that is no scope.
fn zoom(viewer: &Viewer) -> Option<f64> {
    let zoom = || libm::tan(f64::from(viewer.fov_degrees).to_radians() / 2.0).recip();
    (viewer.fov_degrees < 60.0).then(zoom).filter(|&zoom| zoom >= LEAST_SCOPE_ZOOM)
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Relevance {
    Required,
    /// Between entering and leaving.
    Allowed,
    /// A copy may linger for so long, once the client has lost its parent if it has one.
    Forbidden {
        after_frames: u32,
    },
}
