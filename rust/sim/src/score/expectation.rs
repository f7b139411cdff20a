//! What a client should have and where it should show it, worked out by brute force and apart from the graph.

use glam::{DVec3, Vec3};
use zopt_core::{Handle, Settings, Viewer};

use crate::client::Shown;
use crate::relevance::{CullRules, Relevance};
use crate::world::{Actor, Snapshot};

/// Half the width of a 1,920-pixel screen, which spans 45° at a 90° field of view.
const PIXELS_PER_RADIAN: f64 = 960.0;
/// Nearer than this, an error counts as it would at this distance.
const NEAREST_CM: f64 = 200.0;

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

/// What one connection should have of one actor.
#[derive(Clone, Copy)]
pub(crate) struct ExpectedActor {
    pub(crate) actor: Handle,
    pub(crate) relevance: Relevance,
    pub(crate) position_cm: DVec3,
    pub(crate) awake_since: Option<u64>,
    pub(crate) is_on_screen: bool,
    pub(crate) pixels_per_cm: f64,
    pub(crate) distance_cm: f64,
    pub(crate) parent: Option<Handle>,
}

impl ExpectedActor {
    /// How far out of place a copy is. The game has said that a dormant actor needs no updates, so it has no error.
    pub(crate) fn error_px(&self, shown: &Shown) -> Option<f64> {
        self.awake_since.map(|_| shown.position_cm.distance(self.position_cm) * self.pixels_per_cm)
    }

    /// The same for where it is drawn, which trails a correction of the stream.
    pub(crate) fn shown_error_px(&self, shown: &Shown) -> Option<f64> {
        self.error_px(&Shown { position_cm: shown.position_cm + shown.blend_cm.as_dvec3(), ..*shown })
    }
}

/// What one connection should have of every actor. Contenders with the same rules are scored against the same one.
pub(crate) struct Expectation {
    pub(crate) rules: CullRules,
    /// The tick of the truth.
    pub(crate) tick: u64,
    pub(crate) time_s: f64,
    /// The connection was gathered in this frame, and no actor changed in mid-frame, so a difference is a fault.
    pub(super) is_binding: bool,
    /// How many actors the client must have.
    pub(crate) required: u64,
    expected_actors: Vec<Option<ExpectedActor>>,
}

impl Expectation {
    pub(crate) fn new(settings: &Settings) -> Self {
        Self {
            rules: CullRules::new(settings),
            tick: 0,
            time_s: 0.0,
            is_binding: true,
            required: 0,
            expected_actors: Vec::new(),
        }
    }

    /// Looks at `truth`, which has the connection, through the cameras that its players have now.
    pub(crate) fn update(&mut self, truth: &Snapshot, handle: Handle, present_viewers: &[Viewer]) {
        let cameras: Vec<_> = present_viewers.iter().map(Camera::new).collect();
        let connection = &truth.connections[&handle];
        self.is_binding = !truth.is_unsettled && !connection.is_skipped;
        let wanted = |actor: &Actor| {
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
            ExpectedActor {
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
        self.expected_actors.clear();
        self.expected_actors.extend(truth.actors.iter().map(|actor| actor.as_ref().map(wanted)));
        self.required =
            self.expected_actors.iter().flatten().filter(|wanted| wanted.relevance == Relevance::Required).count()
                as u64;
        (self.tick, self.time_s) = (truth.tick, truth.time_s);
    }

    pub(crate) fn find(&self, actor: Handle) -> Option<&ExpectedActor> {
        self.expected_actors.get(actor.index())?.as_ref().filter(|wanted| wanted.actor == actor)
    }
}
