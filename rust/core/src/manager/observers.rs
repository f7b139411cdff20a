//! The frame's observers, sorted by what they decide in this net mode.

use fearless_simd::f64x4;
use fearless_simd::prelude::*;
use glam::{DVec3, Vec3};

use super::records::{NetMode, Observer, ObserverKind};
use crate::Viewer;
use crate::settings::ZombieSettings;

#[inline]
fn distance_squared(a_cm: [f64; 3], b_cm: [f64; 3]) -> f64 {
    let [x, y, z] = [a_cm[0] - b_cm[0], a_cm[1] - b_cm[1], a_cm[2] - b_cm[2]];
    x * x + y * y + z * z
}

pub(super) fn nearest_squared(points_cm: &[[f64; 3]], position_cm: [f64; 3]) -> f64 {
    points_cm.iter().map(|&point_cm| distance_squared(position_cm, point_cm)).fold(f64::INFINITY, f64::min)
}

/// A cone that holds all that a camera shows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cone {
    apex_cm: [f64; 3],
    axis: [f64; 3],
    /// Of half its opening. Both are 0 for a cone that holds everything.
    sin: f64,
    cos: f64,
    /// 1 if nothing behind the apex is inside, and otherwise 0.
    looks_ahead_only: f64,
    zoom_squared: f64,
}

impl Cone {
    fn new(view: &Viewer, settings: &ZombieSettings) -> Self {
        let axis = Vec3::from(view.direction).as_dvec3().normalize_or_zero();
        let half_width = f64::from(view.fov_degrees / 2.0).to_radians();
        let half_diagonal = if view.fov_degrees < 180.0 {
            libm::atan(libm::tan(half_width) * libm::hypot(1.0, 1.0 / f64::from(settings.view_aspect_ratio)))
        } else {
            half_width
        };
        let half_opening = half_diagonal + f64::from(settings.view_margin_degrees).to_radians();
        let holds_everything = axis == DVec3::ZERO || half_opening >= std::f64::consts::PI;
        let (sin, cos) = if holds_everything { (0.0, 0.0) } else { libm::sincos(half_opening) };
        let zoom = f64::from(view.zoom());
        let looks_ahead_only = f64::from(cos > 0.0);
        Self { apex_cm: view.position_cm, axis: axis.into(), sin, cos, looks_ahead_only, zoom_squared: zoom * zoom }
    }

    /// Whether any part of a sphere is inside.
    #[inline]
    pub(super) fn touches(&self, centre_cm: [f64; 3], radius_cm: f64) -> bool {
        let [x, y, z] = [0, 1, 2].map(|axis| centre_cm[axis] - self.apex_cm[axis]);
        let along = x * self.axis[0] + y * self.axis[1] + z * self.axis[2];
        let across = (x * x + y * y + z * z - along * along).abs().sqrt();
        (across * self.cos - along * self.sin <= radius_cm) & (along * self.looks_ahead_only + radius_cm >= 0.0)
    }

    /// The same test for four spheres, with a bit for each.
    #[inline(always)]
    pub(super) fn touches_four<S: Simd>(&self, centres_cm: [f64x4<S>; 3], radii_cm: f64x4<S>) -> u64 {
        let (x, y, z) =
            (centres_cm[0] - self.apex_cm[0], centres_cm[1] - self.apex_cm[1], centres_cm[2] - self.apex_cm[2]);
        let along = x * self.axis[0] + y * self.axis[1] + z * self.axis[2];
        let across = (x * x + y * y + z * z - along * along).abs().sqrt();
        let is_inside = (across * self.cos - along * self.sin).simd_le(radii_cm)
            & (along * self.looks_ahead_only + radii_cm).simd_ge(0.0);
        is_inside.to_bitmask()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Observers {
    /// The points that set the LOD and the rank.
    anchors_cm: Vec<[f64; 3]>,
    /// The points that set the drawing LOD of a listen server.
    hosts_cm: Vec<[f64; 3]>,
    cameras: Vec<Cone>,
    remote_views: Vec<Cone>,
}

impl Observers {
    #[inline]
    pub(super) fn anchors_cm(&self) -> &[[f64; 3]] {
        &self.anchors_cm
    }

    #[inline]
    pub(super) fn hosts_cm(&self) -> &[[f64; 3]] {
        &self.hosts_cm
    }

    #[inline]
    pub(super) fn cameras(&self) -> &[Cone] {
        &self.cameras
    }

    #[inline]
    pub(super) fn remote_views(&self) -> &[Cone] {
        &self.remote_views
    }

    /// The start and direction of each view that has a direction.
    pub(super) fn lines_of_aim(&self) -> impl Iterator<Item = [[f64; 3]; 2]> {
        let views = self.cameras.iter().chain(&self.remote_views);
        views.filter(|view| view.axis != [0.0; 3]).map(|view| [view.apex_cm, view.axis])
    }

    pub(super) fn clear(&mut self) {
        self.anchors_cm.clear();
        self.hosts_cm.clear();
        self.cameras.clear();
        self.remote_views.clear();
    }

    pub(super) fn add(&mut self, observer: &Observer, net_mode: NetMode, settings: &ZombieSettings) {
        let is_server = matches!(net_mode, NetMode::DEDICATED_SERVER | NetMode::LISTEN_SERVER);
        let position_cm = observer.view.position_cm;
        match observer.kind {
            ObserverKind::ANCHOR if net_mode != NetMode::CLIENT => self.anchors_cm.push(position_cm),
            ObserverKind::LOCAL_PLAYER => {
                self.anchors_cm.push(position_cm);
                self.hosts_cm.push(position_cm);
            }
            ObserverKind::LOCAL_CAMERA if net_mode != NetMode::DEDICATED_SERVER => {
                self.cameras.push(Cone::new(&observer.view, settings));
            }
            ObserverKind::REMOTE_CAMERA if is_server => self.remote_views.push(Cone::new(&observer.view, settings)),
            _ => {}
        }
    }

    /// Whether a local camera shows a sphere, and the squared distance to the nearest. The zoom of a camera that shows
    /// it shortens that camera's distance.
    #[inline]
    pub(super) fn measure_from_cameras(&self, position_cm: [f64; 3], radius_cm: f64) -> (bool, f64) {
        self.cameras.iter().fold((false, f64::INFINITY), |(is_shown, nearest_squared), camera| {
            let is_in_view = camera.touches(position_cm, radius_cm);
            let zoom_squared = if is_in_view { camera.zoom_squared } else { 1.0 };
            (is_shown | is_in_view, nearest_squared.min(distance_squared(position_cm, camera.apex_cm) / zoom_squared))
        })
    }

    /// How far the best placed local camera is from facing a point: 0 straight ahead, a half at its side and 1 behind.
    pub(super) fn turn_to(&self, position_cm: [f64; 3]) -> f64 {
        let turn = |camera: &Cone| {
            let direction = (DVec3::from(position_cm) - DVec3::from(camera.apex_cm)).try_normalize();
            let direction = direction.filter(|_| camera.axis != [0.0; 3]);
            direction.map_or(0.0, |direction| (1.0 - direction.dot(camera.axis.into())) / 2.0)
        };
        self.cameras.iter().map(turn).reduce(f64::min).unwrap_or(0.0)
    }

    pub(super) fn is_in_local_view(&self, position_cm: [f64; 3], radius_cm: f64) -> bool {
        self.cameras.iter().any(|camera| camera.touches(position_cm, radius_cm))
    }

    /// Whether a sphere is in the view of a remote player, who sees as far as `reach_cm` without zoom.
    pub(super) fn is_watched(&self, position_cm: [f64; 3], radius_cm: f64, reach_cm: f64) -> bool {
        self.remote_views.iter().any(|view| {
            distance_squared(position_cm, view.apex_cm) <= reach_cm * reach_cm * view.zoom_squared
                && view.touches(position_cm, radius_cm)
        })
    }
}
