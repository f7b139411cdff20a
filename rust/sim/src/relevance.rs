//! Whether a client should have an actor, worked out by brute force and apart from the graph.

use glam::DVec3;
use zopt_core::graph::Route;
use zopt_core::settings::Value;
use zopt_core::{Handle, Settings, Viewer};

use crate::world::{Actor, Connection, Snapshot};

/// The graph's distances are exact to this.
const TOLERANCE_CM: f64 = 1.0;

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
        let number = |key| match settings.get(key) {
            Some(Value::Number(number)) => number,
            Some(Value::Count(count)) => count as f32,
            other => unreachable!("{key} is a number, not {other:?}"),
        };
        Self {
            distance_cm: number("graph.cull_distance_cm"),
            leave_margin: number("graph.leave_margin").into(),
            on_ground_plane: settings.get("graph.cull_on_ground_plane") == Some(Value::Switch(true)),
            linger_frames: number("graph.linger_frames") as u32,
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

    /// `None` is out of range.
    fn relevance_by_distance(&self, actor: &Actor, viewers: &[Viewer]) -> Option<Relevance> {
        let axes = DVec3::new(1.0, 1.0, if self.on_ground_plane { 0.0 } else { 1.0 });
        let offset_cm =
            |viewer: &Viewer| (DVec3::from(actor.state.position_cm) - DVec3::from(viewer.position_cm)) * axes;
        let nearest_cm = viewers.iter().map(|viewer| offset_cm(viewer).length()).fold(f64::MAX, f64::min);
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
