//! What a portal knows of the way on from it.
//!
//! A shortest way is straight between corners. So a signpost names the next corner, and the stretch of its portal that
//! can see it. From elsewhere, the way goes by an end of that stretch. Every length is then that of a real way, and
//! walkers cross open ground in straight lines however it is cut into polygons.

use glam::{DVec2, Vec3};

use crate::walk::ground::Portal;
use crate::walk::plane::{distance, length, offset};

/// A share of a portal that is too narrow to matter.
const HAIR: f32 = 0.004;
/// Ways to one corner that differ by more than this are not the same. They may be on different floors.
const SAME_WAY_CM: f32 = 2.0;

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

/// A waypoint, and the stretch of a portal from which it can be seen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Signpost {
    next: Waypoint,
    /// Shares of the way from the portal's right end to its left.
    right: f32,
    left: f32,
}

impl Signpost {
    /// For a waypoint that all of the portal can see.
    #[inline]
    pub(super) fn open(next: Waypoint) -> Self {
        Self { next, right: 0.0, left: 1.0 }
    }

    /// What it shows, through its own portal, to the polygon that this leads out of.
    #[inline]
    pub(super) fn view(&self, portal: &Portal) -> View {
        let at = |share: f32| portal.right + (portal.left - portal.right) * f64::from(share);
        View {
            next: self.next,
            left: if self.left == 1.0 { portal.left } else { at(self.left) },
            right: at(self.right),
        }
    }

    /// The length of its way from the left end of its portal, the middle and the right end, and from its own middle.
    #[inline]
    pub(super) fn ways_cm(&self, portal: &Portal) -> (Vec3, f32) {
        let (across, to_next) = (offset(portal.right, portal.left), offset(portal.right, self.next.point));
        let width_cm = length(across);
        let way_cm = |share: f32| {
            let seen = if share > self.left { self.left } else { share };
            let seen = if seen < self.right { self.right } else { seen };
            self.next.rest_cm + length(to_next - across * seen) + width_cm * (share - seen).abs()
        };
        (Vec3::new(way_cm(1.0), way_cm(0.5), way_cm(0.0)), way_cm((self.left + self.right) / 2.0))
    }

    /// Joins a stretch that sees the same waypoint and touches this one, and gives whether that widened it. Gives `None`
    /// if the other is a different way.
    #[inline]
    pub(super) fn join(&mut self, other: &Self) -> Option<bool> {
        let is_same =
            self.next.point == other.next.point && (self.next.rest_cm - other.next.rest_cm).abs() < SAME_WAY_CM;
        (is_same && other.right <= self.left + HAIR && self.right <= other.left + HAIR).then(|| {
            let is_wider = other.left > self.left + HAIR || other.right < self.right - HAIR;
            (self.left, self.right) = (self.left.max(other.left), self.right.min(other.right));
            is_wider
        })
    }
}

/// A waypoint, and the two points on a polygon's outline between which it can be seen from inside.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    next: Waypoint,
    left: DVec2,
    right: DVec2,
}

impl View {
    /// Of a waypoint in the polygon.
    pub(super) fn all_round(next: Waypoint) -> Self {
        Self { next, left: next.point, right: next.point }
    }

    #[inline]
    fn by_left(&self) -> Waypoint {
        self.next.by_way_of(self.left, Landmark::LeftCorner)
    }

    #[inline]
    fn by_right(&self) -> Waypoint {
        self.next.by_way_of(self.right, Landmark::RightCorner)
    }

    /// Where to go from a point of the polygon.
    #[inline]
    pub(super) fn waypoint(&self, from: DVec2) -> Waypoint {
        if self.next.leftness(self.left, from) < 0.0 {
            self.by_left()
        } else if self.next.leftness(self.right, from) > 0.0 {
            self.by_right()
        } else {
            self.next
        }
    }

    /// The signposts of an entrance to the polygon: for the stretch that has the view, and for those on either side.
    #[inline]
    pub(super) fn cast_on(&self, entrance: &Portal) -> [Option<Signpost>; 3] {
        // Where the edge of the view that a bound makes meets the entrance. One that faces away is wholly to one side.
        let edge = |bound, if_unbounded: f32| {
            let (right, left) = (self.next.leftness(bound, entrance.right), self.next.leftness(bound, entrance.left));
            match () {
                () if right > left => (right / (right - left)).clamp(0.0, 1.0) as f32,
                () if right + left == 0.0 => if_unbounded,
                () => f32::from(right + left > 0.0),
            }
        };
        let (left, right) = (edge(self.left, 1.0), edge(self.right, 0.0));
        if left < HAIR || right > 1.0 - HAIR || left < right {
            return [Some(Signpost::open(if left < 0.5 { self.by_left() } else { self.by_right() })), None, None];
        }
        let (left, right) = (if left > 1.0 - HAIR { 1.0 } else { left }, if right < HAIR { 0.0 } else { right });
        [
            Some(Signpost { next: self.next, right, left }),
            (left < 1.0).then(|| Signpost { next: self.by_left(), right: left, left: 1.0 }),
            (right > 0.0).then(|| Signpost { next: self.by_right(), right: 0.0, left: right }),
        ]
    }
}
