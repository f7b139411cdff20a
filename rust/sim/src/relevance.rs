//! Whether a client should have an actor, worked out by brute force and apart from the graph.

use glam::DVec3;
use zopt_core::graph::Route;
use zopt_core::{Handle, Settings, Viewer};

use crate::setting_values::{is_on, number};
use crate::world::{Actor, Connection, Snapshot};

/// The graph's distances are exact to this.
const TOLERANCE_CM: f64 = 1.0;
/// A graph keeps no row for an actor this far beyond its cull distance.
const NEAR_MARGIN_CM: f64 = 2_300.0;

/// The settings that decide how far an actor is seen.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct CullRules {
    distance_cm: f32,
    leave_margin: f64,
    on_ground_plane: bool,
    linger_frames: u32,
}

impl CullRules {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            distance_cm: number(settings, "graph.cull_distance_cm") as f32,
            leave_margin: number(settings, "graph.leave_margin"),
            on_ground_plane: is_on(settings, "graph.cull_on_ground_plane"),
            linger_frames: number(settings, "graph.linger_frames") as u32,
        }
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
        match root.placement.route {
            Route::ALWAYS => Relevance::Required,
            Route::OWNED if root.placement.target == handle => Relevance::Required,
            Route::GROUP | Route::GROUP_OR_SPATIAL if is_in_group() => Relevance::Required,
            Route::SPATIAL | Route::GROUP_OR_SPATIAL => {
                self.relevance_by_distance(root, &connection.viewers).unwrap_or(forbidden)
            }
            _ => forbidden,
        }
    }

    /// Whether a graph might get ready to send it.
    pub(crate) fn is_nearly_in_range(&self, truth: &Snapshot, actor: &Actor, connection: &Connection) -> bool {
        let root = std::iter::successors(Some(actor), |child| truth.actor(child.parent()?)).last().unwrap_or(actor);
        matches!(root.placement.route, Route::SPATIAL | Route::GROUP_OR_SPATIAL)
            && !root.is_exception
            && self.nearest_cm(root, &connection.viewers) < self.distance_cm(root) + NEAR_MARGIN_CM
    }

    fn nearest_cm(&self, actor: &Actor, viewers: &[Viewer]) -> f64 {
        let axes = DVec3::new(1.0, 1.0, if self.on_ground_plane { 0.0 } else { 1.0 });
        let offset_cm =
            |viewer: &Viewer| (DVec3::from(actor.state.position_cm) - DVec3::from(viewer.position_cm)) * axes;
        viewers.iter().map(|viewer| offset_cm(viewer).length()).fold(f64::MAX, f64::min)
    }

    /// `None` is out of range.
    fn relevance_by_distance(&self, actor: &Actor, viewers: &[Viewer]) -> Option<Relevance> {
        let nearest_cm = self.nearest_cm(actor, viewers);
        let cull_cm = self.distance_cm(actor);
        let relevance = if nearest_cm < cull_cm - TOLERANCE_CM { Relevance::Required } else { Relevance::Allowed };
        (nearest_cm <= cull_cm * (1.0 + self.leave_margin) + TOLERANCE_CM).then_some(relevance)
    }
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
