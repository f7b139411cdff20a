//! What a client should have and where it should show it, worked out by brute force and apart from the graph.

use glam::{DVec3, Vec3};
use zopt_core::graph::Route;
use zopt_core::settings::Value;
use zopt_core::{Handle, Settings, Viewer};

use crate::client::Shown;
use crate::world::{Actor, Connection, Snapshot};

/// Half the width of a 1,920-pixel screen, which spans 45° at a 90° field of view.
const PIXELS_PER_RADIAN: f64 = 960.0;
/// Nearer than this, an error counts as it would at this distance.
const NEAREST_CM: f64 = 200.0;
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

    fn relevance(&self, truth: &Snapshot, actor: &Actor, handle: Handle, connection: &Connection) -> Relevance {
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

struct Camera {
    position_cm: DVec3,
    direction: DVec3,
    half_fov_cosine: f64,
    pixels_per_radian: f64,
}

impl Camera {
    fn new(viewer: &Viewer) -> Self {
        let half_fov = f64::from(viewer.fov_degrees).to_radians() / 2.0;
        let zoom = if viewer.fov_degrees < 90.0 { 1.0 / libm::tan(half_fov) } else { 1.0 };
        Self {
            position_cm: viewer.position_cm.into(),
            direction: Vec3::from(viewer.direction).as_dvec3(),
            half_fov_cosine: libm::cos(half_fov),
            pixels_per_radian: PIXELS_PER_RADIAN * zoom,
        }
    }

    /// Whether a point is on screen, how many pixels a centimetre is there, and how far it is.
    fn look_at(&self, point_cm: DVec3) -> (bool, f64, f64) {
        let offset_cm = point_cm - self.position_cm;
        let distance_cm = offset_cm.length();
        let is_on_screen = offset_cm.dot(self.direction) > self.half_fov_cosine * distance_cm;
        (is_on_screen, self.pixels_per_radian / distance_cm.max(NEAREST_CM), distance_cm)
    }
}

/// One actor, from one connection.
#[derive(Clone, Copy)]
pub(crate) struct Sight {
    pub(crate) actor: Handle,
    pub(crate) relevance: Relevance,
    pub(crate) position_cm: DVec3,
    pub(crate) awake_since: Option<u64>,
    pub(crate) is_on_screen: bool,
    pub(crate) pixels_per_cm: f64,
    pub(crate) distance_cm: f64,
    pub(crate) parent: Option<Handle>,
}

impl Sight {
    /// How far out of place a copy is. The game has said that a dormant actor needs no updates, so it has no error.
    pub(crate) fn error_px(&self, shown: &Shown) -> Option<f64> {
        self.awake_since.map(|_| shown.position_cm.distance(self.position_cm) * self.pixels_per_cm)
    }
}

/// Every actor, from one connection. Contenders with the same rules are scored against the same one.
pub(crate) struct Expectation {
    pub(crate) rules: CullRules,
    /// The tick of the truth.
    pub(crate) tick: u64,
    pub(crate) time_s: f64,
    /// The connection was gathered, and saw this very truth.
    pub(super) is_binding: bool,
    /// How many actors the client must have.
    pub(crate) required: u64,
    sights: Vec<Option<Sight>>,
}

impl Expectation {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            rules: CullRules::new(settings),
            tick: 0,
            time_s: 0.0,
            is_binding: true,
            required: 0,
            sights: Vec::new(),
        }
    }

    /// Looks at `truth`, which has the connection, through the cameras that its players have now.
    pub(crate) fn look(&mut self, truth: &Snapshot, handle: Handle, present_viewers: &[Viewer]) {
        let cameras: Vec<_> = present_viewers.iter().map(Camera::new).collect();
        let connection = &truth.connections[&handle];
        self.is_binding = !truth.is_unsettled && !connection.is_skipped;
        let sight = |actor: &Actor| {
            let position_cm = actor.state.position_cm.into();
            // On a split screen, the worst of the halves that show it counts.
            let looks = cameras.iter().map(|camera| camera.look_at(position_cm));
            let (is_on_screen, pixels_per_cm, distance_cm) =
                looks.fold((false, 0.0, 0.0), |a, b| if b > a { b } else { a });
            let relevance = if self.is_binding {
                self.rules.relevance(truth, actor, handle, connection)
            } else {
                Relevance::Allowed
            };
            let (awake_since, parent) = (actor.awake_since, actor.parent());
            Sight {
                actor: actor.state.actor,
                relevance,
                position_cm,
                awake_since,
                is_on_screen,
                pixels_per_cm,
                distance_cm,
                parent,
            }
        };
        self.sights.clear();
        self.sights.extend(truth.actors.iter().map(|actor| actor.as_ref().map(sight)));
        self.required =
            self.sights.iter().flatten().filter(|sight| sight.relevance == Relevance::Required).count() as u64;
        (self.tick, self.time_s) = (truth.tick, truth.time_s);
    }

    pub(crate) fn sight(&self, actor: Handle) -> Option<&Sight> {
        self.sights.get(actor.index())?.as_ref().filter(|sight| sight.actor == actor)
    }
}
