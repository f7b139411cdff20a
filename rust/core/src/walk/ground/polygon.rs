//! One convex piece of ground.

use glam::{DVec2, DVec3, Vec2};
use smallvec::SmallVec;

use crate::error::{Error, require};
use crate::records::check_position;
use crate::walk::plane::{direction_and_length, length, offset};

pub(crate) const MAX_CORNERS: usize = 32;
/// Beyond this, single precision would blur the sides.
const MAX_WIDTH_CM: f64 = 1e6;
/// Anything thinner from above is a wall or a line. Its neighbours are joined across it.
const LEAST_WIDTH_CM: f32 = 0.05;
/// How far rounding may have moved a corner.
pub(super) const TOLERANCE_CM: f32 = 1.0;

/// The edge from one corner to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Side {
    /// Points outward.
    pub(crate) normal: Vec2,
    /// From the centre.
    pub(crate) distance_cm: f32,
}

/// Its corners run anticlockwise, and need not be in one plane: its surface is a fan around its centre.
#[derive(Clone, Debug)]
pub(crate) struct Polygon {
    centre: DVec3,
    sides: SmallVec<[Side; 4]>,
    /// `None` if each triangle of the fan has its own.
    slope: Option<Vec2>,
    corners: Box<[DVec3]>,
}

impl Polygon {
    /// Takes corners in either order. Gives `None` for a shape that has no area from above.
    pub(super) fn new(corners: impl Iterator<Item = [f64; 3]>) -> Result<Option<Self>, Error> {
        let mut corners =
            corners.map(|corner| check_position(corner).map(|()| corner.into())).collect::<Result<Vec<DVec3>, _>>()?;
        let is_same = |a: &DVec3, b: &DVec3| length(offset(a.truncate(), b.truncate())) < LEAST_WIDTH_CM;
        corners.dedup_by(|a, b| is_same(a, b));
        if corners.len() > 1 && is_same(&corners[0], &corners[corners.len() - 1]) {
            corners.pop();
        }
        let (least, most) = bounds(&corners);
        let width_cm = (most - least).max_element();
        require(width_cm <= MAX_WIDTH_CM, "a polygon's width in cm", width_cm, "at most 1,000,000")?;
        if corners.len() < 3 {
            return Ok(None);
        }
        let centre = least + corners.iter().map(|&corner| corner - least).sum::<DVec3>() / corners.len() as f64;
        let up: DVec3 = edges(&corners).map(|[from, to]| (from - centre).cross(to - centre)).sum();
        if up.z.abs() <= (most - least).truncate().max_element() * f64::from(LEAST_WIDTH_CM) {
            return Ok(None);
        }
        if up.z < 0.0 {
            corners.reverse();
        }
        let side = |[from, to]: [DVec3; 2]| {
            let normal = -direction_and_length(offset(from.truncate(), to.truncate())).0.perp();
            Side { normal, distance_cm: normal.dot(offset(centre.truncate(), from.truncate())) }
        };
        let slope = -up.truncate() / up.z;
        let is_in_plane = |&corner: &DVec3| (corner - centre).dot(slope.extend(-1.0)).abs() < TOLERANCE_CM.into();
        let slope = corners.iter().all(is_in_plane).then(|| slope.as_vec2());
        let polygon = Self { centre, sides: edges(&corners).map(side).collect(), slope, corners: corners.into() };
        let is_convex = polygon.corners.iter().all(|corner| polygon.holds(corner.truncate(), TOLERANCE_CM))
            && polygon.sides.iter().all(|side| side.distance_cm > 0.0);
        require(is_convex, "a polygon", &polygon.corners, "convex from above").map(|()| Some(polygon))
    }

    pub(super) fn bounds(&self) -> (DVec3, DVec3) {
        bounds(&self.corners)
    }

    pub(super) fn centre(&self) -> DVec3 {
        self.centre
    }

    /// Seen from above.
    pub(super) fn area_cm2(&self) -> f32 {
        let spokes = edges(&self.corners).map(|ends| ends.map(|end| self.offset_of(end.truncate())));
        spokes.map(|[from, to]| from.perp_dot(to)).sum::<f32>() / 2.0
    }

    #[inline]
    pub(crate) fn sides(&self) -> &[Side] {
        &self.sides
    }

    /// The corners at the start and the end of a side.
    pub(super) fn ends(&self, side: usize) -> [DVec3; 2] {
        [self.corners[side], self.corners[(side + 1) % self.corners.len()]]
    }

    #[inline]
    pub(crate) fn offset_of(&self, point: DVec2) -> Vec2 {
        offset(self.centre.truncate(), point)
    }

    pub(crate) fn holds(&self, point: DVec2, slack_cm: f32) -> bool {
        let offset = self.offset_of(point);
        self.sides.iter().all(|side| side.normal.dot(offset) <= side.distance_cm + slack_cm)
    }

    #[inline]
    pub(crate) fn is_flat(&self) -> bool {
        self.slope.is_some()
    }

    /// The height at a point, and how fast it rises along X and Y.
    #[inline]
    pub(crate) fn surface(&self, point: DVec2) -> (f64, Vec2) {
        let offset = self.offset_of(point);
        let slope = self.slope.unwrap_or_else(|| self.slope_in_fan(offset));
        (self.centre.z + f64::from(slope.dot(offset)), slope)
    }

    fn slope_in_fan(&self, offset: Vec2) -> Vec2 {
        let spokes = edges(&self.corners).map(|ends| ends.map(|end| (end - self.centre).as_vec3()));
        let mut around =
            spokes.filter(|[a, b]| a.truncate().perp_dot(offset) >= 0.0 && b.truncate().perp_dot(offset) <= 0.0);
        let up = around.next().map(|[a, b]| a.cross(b)).filter(|up| up.z > 0.0);
        up.map_or(Vec2::ZERO, |up| -up.truncate() / up.z)
    }

    /// The point of it that is nearest, seen from above.
    pub(crate) fn nearest(&self, point: DVec2) -> DVec3 {
        if self.holds(point, 0.0) {
            return point.extend(self.surface(point).0);
        }
        let on_edge = |[from, to]: [DVec3; 2]| {
            let along = (to - from).truncate();
            from + (to - from) * ((point - from.truncate()).dot(along) / along.length_squared()).clamp(0.0, 1.0)
        };
        let away = |candidate: &DVec3| candidate.truncate().distance_squared(point);
        edges(&self.corners).map(on_edge).min_by(|a, b| away(a).total_cmp(&away(b))).unwrap_or(self.centre)
    }

    /// When something that moves from a point leaves, and by which side. At rest it never does.
    #[inline]
    pub(crate) fn exit(&self, point: DVec2, velocity: Vec2) -> (f32, usize) {
        let offset = self.offset_of(point);
        let mut first = (f32::INFINITY, 0);
        for (index, side) in self.sides.iter().enumerate() {
            let rate = side.normal.dot(velocity);
            let time = (side.distance_cm - side.normal.dot(offset)) / rate;
            let time = if rate > 1e-3 { time } else { f32::INFINITY };
            first = if time < first.0 { (time, index) } else { first };
        }
        (first.0.max(0.0), first.1)
    }
}

fn edges(corners: &[DVec3]) -> impl Iterator<Item = [DVec3; 2]> {
    corners.iter().zip(corners.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

fn bounds(corners: &[DVec3]) -> (DVec3, DVec3) {
    corners.iter().fold((DVec3::INFINITY, DVec3::NEG_INFINITY), |(least, most), &it| (least.min(it), most.max(it)))
}
