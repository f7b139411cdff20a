//! What a portal knows of the way on from it.
//!
//! A shortest way is straight between corners. So a portal keeps the next corner, and the two points that bound the view
//! of it. From outside that view, the way goes by the bound first. Every cost is then the length of a real way, and
//! walkers cross open ground in straight lines however it is cut into polygons.

use glam::DVec2;

use crate::walk::ground::Portal;
use crate::walk::plane::distance;

/// Views with a gap narrower than this between them are one.
const SEAM_CM: f64 = 2.0;
/// Ways to one corner that differ by more than this are on different floors.
const SAME_WAY_CM: f32 = 30.0;

/// What a waypoint is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Landmark {
    #[default]
    LeftCorner,
    RightCorner,
    LinkStart,
    /// Where this target was when the search began.
    Target(u16),
}

/// A point to walk straight at.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Waypoint {
    pub(crate) point: DVec2,
    /// From there to the target.
    pub(crate) rest_cm: f32,
    pub(crate) landmark: Landmark,
}

impl Waypoint {
    #[inline]
    pub(crate) fn way_cm(&self, from: DVec2) -> f32 {
        self.rest_cm + distance(from, self.point)
    }

    #[inline]
    fn by_way_of(&self, point: DVec2, landmark: Landmark) -> Self {
        Self { point, rest_cm: self.way_cm(point), landmark }
    }

    /// Positive if `bound` is to the left of the way from `from` to here.
    #[inline]
    fn leftness(&self, bound: DVec2, from: DVec2) -> f64 {
        (bound - self.point).perp_dot(from - self.point)
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Signpost {
    next: Waypoint,
    left: DVec2,
    right: DVec2,
}

impl Signpost {
    /// For a waypoint that all of the portal can see.
    #[inline]
    pub(super) fn open(next: Waypoint, portal: &Portal) -> Self {
        Self { next, left: portal.left, right: portal.right }
    }

    /// The bound that hides the next corner from a point, as a waypoint.
    #[inline]
    fn hiding(&self, from: DVec2) -> Option<Waypoint> {
        if self.next.leftness(self.left, from) < 0.0 {
            Some(self.next.by_way_of(self.left, Landmark::LeftCorner))
        } else if self.next.leftness(self.right, from) > 0.0 {
            Some(self.next.by_way_of(self.right, Landmark::RightCorner))
        } else {
            None
        }
    }

    /// Where to go from a point of the polygon that `portal`, the signpost's own, leads out of.
    #[inline]
    pub(super) fn waypoint(&self, portal: &Portal, from: DVec2) -> Waypoint {
        let Some(bound) = self.hiding(from) else { return self.next };
        Self::open(bound, portal).hiding(from).unwrap_or(bound)
    }

    /// The signpost of `entrance`, which leads into the polygon that `portal` leads out of, and the way from its middle.
    #[inline]
    pub(super) fn passed_to(&self, portal: &Portal, entrance: &Portal) -> (Self, f32) {
        let middle = entrance.left.midpoint(entrance.right);
        let Some(bound) = self.hiding(middle) else { return (self.narrowed(entrance), self.next.way_cm(middle)) };
        let behind = Self::open(bound, portal);
        let last_bound = behind.hiding(middle);
        let signpost = match last_bound {
            _ if self.shows_part(entrance, &bound) => self.narrowed(entrance),
            Some(last) if !behind.shows_part(entrance, &last) => Self::open(last, entrance),
            _ => behind.narrowed(entrance),
        };
        (signpost, last_bound.unwrap_or(bound).way_cm(middle))
    }

    /// Whether an end of a portal, whose middle is hidden by `bound`, is not.
    #[inline]
    fn shows_part(&self, portal: &Portal, bound: &Waypoint) -> bool {
        match bound.landmark {
            Landmark::LeftCorner => self.next.leftness(bound.point, portal.right) > 1.0,
            _ => self.next.leftness(bound.point, portal.left) < -1.0,
        }
    }

    #[inline]
    fn narrowed(&self, portal: &Portal) -> Self {
        let left = if self.next.leftness(self.left, portal.left) < 0.0 { self.left } else { portal.left };
        let right = if self.next.leftness(self.right, portal.right) > 0.0 { self.right } else { portal.right };
        Self { next: self.next, left, right }
    }

    /// Joins a view of the same corner that touches this one, and gives whether that widened it. Gives `None` if the
    /// other is a different way.
    #[inline]
    pub(super) fn join(&mut self, other: &Self) -> Option<bool> {
        let next = self.next;
        if next.point != other.next.point || (next.rest_cm - other.next.rest_cm).abs() > SAME_WAY_CM {
            return None;
        }
        let is_gap = |left: DVec2, right: DVec2| {
            let leftness = next.leftness(left, right);
            leftness < 0.0 && leftness * leftness > SEAM_CM * SEAM_CM * left.distance_squared(next.point)
        };
        if is_gap(self.left, other.right) || is_gap(other.left, self.right) {
            return None;
        }
        let is_wider = [next.leftness(self.left, other.left) < -1.0, next.leftness(self.right, other.right) > 1.0];
        self.left = if is_wider[0] { other.left } else { self.left };
        self.right = if is_wider[1] { other.right } else { self.right };
        Some(is_wider != [false; 2])
    }
}
