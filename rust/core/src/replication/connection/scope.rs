//! A zoomed view, inside which zombies are relevant from farther away.

use glam::{DVec3, Vec3};

use crate::Viewer;

/// A lesser zoom is an ordinary view. Extending that would spawn and drop zombies at every turn of the head.
const LEAST_ZOOM: f32 = 2.0;
/// How far outside the view's width a zombie enters, and leaves. The first covers the screen's corners and a short turn.
const MARGINS_DEGREES: [f32; 2] = [10.0, 25.0];

#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Scope {
    direction: DVec3,
    /// Of the half angles within which a zombie enters, and stays.
    cosines: [f64; 2],
    /// Multiplies a cull distance.
    reach: f64,
}

impl Scope {
    /// `None` for a view that reaches no farther than usual.
    pub(crate) fn of(viewer: &Viewer, most_reach: f32) -> Option<Self> {
        let zoom = viewer.zoom();
        if zoom < LEAST_ZOOM || most_reach <= 1.0 {
            return None;
        }
        Some(Self {
            direction: Vec3::from(viewer.direction).as_dvec3().try_normalize()?,
            cosines: MARGINS_DEGREES.map(|margin| libm::cosf((viewer.fov_degrees / 2.0 + margin).to_radians()).into()),
            reach: zoom.min(most_reach).into(),
        })
    }

    /// What multiplies the cull distance of a zombie at this offset from the viewer.
    pub(crate) fn reach_toward(&self, offset_cm: DVec3, is_held: bool) -> f64 {
        let is_inside = offset_cm.dot(self.direction) >= offset_cm.length() * self.cosines[usize::from(is_held)];
        if is_inside { self.reach } else { 1.0 }
    }
}
