//! Polygons, and the portals between them.

use glam::{DVec2, DVec3, Vec2};
use smallvec::SmallVec;

use super::index::{Bounds, Index};
use super::polygon::{Polygon, TOLERANCE_CM};
use super::seam::seams;
use crate::Error;
use crate::walk::plane::offset;

/// The most polygons that a look for a clear way crosses.
const MOST_CROSSINGS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    /// Part of this side.
    Side(u8),
    LinkStart,
    /// Leads nowhere. It only tells the search where a link arrives.
    LinkEnd,
}

/// A way out of a polygon. Portals come in pairs, one in each polygon, whose numbers differ in the last bit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    /// For someone who leaves. The ends of a link's portal are one point.
    pub(crate) left: DVec2,
    pub(crate) right: DVec2,
    pub(crate) leads_to: u32,
    pub(crate) passage: Passage,
}

/// A polygon in its place in the mesh.
#[derive(Clone, Debug)]
pub(crate) struct Patch {
    pub(crate) shape: Polygon,
    pub(crate) portals: SmallVec<[u32; 4]>,
    /// The ground's revision that brought it.
    pub(crate) revision: u64,
    pub(crate) origin: Origin,
}

/// Where a polygon came from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub(crate) tile_id: u64,
    /// The area of the largest island that the ground which it replaced had been a part of.
    pub(super) widest_cm2: f32,
}

/// A point on the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub(crate) polygon: u32,
    pub(crate) position: DVec3,
}

/// The numbers of polygons and portals are used again once they are removed.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    patches: Vec<Option<Patch>>,
    free_patches: Vec<u32>,
    portals: Vec<Portal>,
    /// The even one of each pair.
    free_portals: Vec<u32>,
    /// The same, since they were last taken.
    closed_portals: Vec<u32>,
    index: Index,
}

impl Mesh {
    pub(crate) fn polygon_count(&self) -> usize {
        self.patches.len() - self.free_patches.len()
    }

    /// Above the number of any polygon.
    pub(crate) fn polygon_limit(&self) -> usize {
        self.patches.len()
    }

    /// Above the number of any portal.
    pub(crate) fn portal_limit(&self) -> usize {
        self.portals.len()
    }

    #[inline]
    pub(crate) fn patch(&self, polygon: u32) -> &Patch {
        self.patches[polygon as usize].as_ref().expect("a removed polygon is forgotten before it is used")
    }

    /// Whether a number still means the polygon that it meant in `revision`.
    #[inline]
    pub(crate) fn has_kept(&self, polygon: u32, revision: u64) -> bool {
        self.patches.get(polygon as usize).and_then(Option::as_ref).is_some_and(|patch| patch.revision <= revision)
    }

    #[inline]
    pub(crate) fn portal(&self, portal: u32) -> &Portal {
        &self.portals[portal as usize]
    }

    pub(super) fn take_closed_portals(&mut self) -> impl Iterator<Item = u32> {
        self.closed_portals.drain(..).flat_map(|even| [even, even + 1])
    }

    pub(super) fn check_room(&self, polygons: &[Polygon], replaced: &[u32]) -> Result<(), Error> {
        let replaced = replaced.iter().map(|&polygon| self.patch(polygon).shape.bounds());
        self.index.check_room(polygons.iter().map(Polygon::bounds), replaced)
    }

    /// Adds a polygon, and joins it to all that it meets.
    pub(super) fn insert(&mut self, shape: Polygon, revision: u64, origin: Origin) -> u32 {
        let bounds @ (least, most): Bounds = shape.bounds();
        let (mut near, slack_cm) = (SmallVec::<[u32; 64]>::new(), f64::from(TOLERANCE_CM));
        self.index.visit(least.truncate() - slack_cm, most.truncate() + slack_cm, |other| near.push(other));
        near.sort_unstable();
        let met = near.iter().flat_map(|&other| seams(&shape, &self.patch(other).shape).map(move |seam| (other, seam)));
        let met: SmallVec<[_; 8]> = met.collect();

        let polygon = self.free_patches.pop().unwrap_or_else(|| {
            self.patches.push(None);
            self.patches.len() as u32 - 1
        });
        self.patches[polygon as usize] = Some(Patch { shape, portals: SmallVec::new(), revision, origin });
        self.index.insert(polygon, bounds);
        for (other, seam) in met {
            let ([left, right], [ours, theirs]) = (seam.ends, seam.sides.map(|side| Passage::Side(side as u8)));
            self.open([
                Portal { left, right, leads_to: other, passage: ours },
                Portal { left: right, right: left, leads_to: polygon, passage: theirs },
            ]);
        }
        polygon
    }

    pub(super) fn remove(&mut self, polygon: u32) {
        while let Some(&portal) = self.patch(polygon).portals.last() {
            self.close(portal);
        }
        self.index.remove(polygon, self.patch(polygon).shape.bounds());
        self.patches[polygon as usize] = None;
        self.free_patches.push(polygon);
    }

    /// Gives the portal at the link's start.
    pub(super) fn link(&mut self, start: Place, end: Place) -> u32 {
        let portal = |at: Place, other: Place, passage| {
            let point = at.position.truncate();
            Portal { left: point, right: point, leads_to: other.polygon, passage }
        };
        self.open([portal(start, end, Passage::LinkStart), portal(end, start, Passage::LinkEnd)])
    }

    fn open(&mut self, pair: [Portal; 2]) -> u32 {
        let even = self.free_portals.pop().unwrap_or_else(|| {
            self.portals.extend(pair);
            self.portals.len() as u32 - 2
        });
        self.portals[even as usize..][..2].copy_from_slice(&pair);
        for portal in [even, even + 1] {
            self.list_with(portal).push(portal);
        }
        even
    }

    pub(super) fn close(&mut self, portal: u32) {
        for closed in [portal, portal ^ 1] {
            self.list_with(closed).retain(|other| *other != closed);
        }
        self.free_portals.push(portal & !1);
        self.closed_portals.push(portal & !1);
    }

    fn list_with(&mut self, portal: u32) -> &mut SmallVec<[u32; 4]> {
        let polygon = self.portal(portal ^ 1).leads_to;
        &mut self.patches[polygon as usize].as_mut().expect("portals are closed before their polygon goes").portals
    }

    /// The polygon across a side at a point on it, unless there is a wall.
    #[inline]
    pub(crate) fn across(&self, patch: &Patch, side: usize, point: DVec2) -> Option<u32> {
        let leftward = patch.shape.sides()[side].normal.perp();
        let mut best = (TOLERANCE_CM, None);
        for portal in patch.portals.iter().map(|&portal| self.portal(portal)) {
            if portal.passage == Passage::Side(side as u8) {
                let past_left_cm = offset(portal.left, point).dot(leftward);
                let miss_cm = past_left_cm.max(offset(point, portal.right).dot(leftward));
                best = if miss_cm < best.0 { (miss_cm, Some(portal.leads_to)) } else { best };
            }
        }
        best.1
    }

    /// Whether a straight walk from a point of a polygon reaches a place, and not a floor over or under it.
    pub(crate) fn is_clear(&self, mut polygon: u32, from: DVec2, to: Place) -> bool {
        let way: Vec2 = offset(from, to.position.truncate());
        for _ in 0..MOST_CROSSINGS {
            let patch = self.patch(polygon);
            let (share, side) = patch.shape.exit(from, way);
            if share >= 0.999 {
                return (patch.shape.surface(to.position.truncate()).0 - to.position.z).abs() < 100.0;
            }
            let Some(next) = self.across(patch, side, from + (way * share).as_dvec2()) else { break };
            polygon = next;
        }
        false
    }

    /// The nearest ground straight over or under a point.
    pub(crate) fn plumb(&self, point: DVec3, within_cm: f64) -> Option<Place> {
        let mut best = ((within_cm, u32::MAX), None);
        self.index.visit(point.truncate(), point.truncate(), |polygon| {
            let shape = &self.patch(polygon).shape;
            let position = point.with_z(shape.surface(point.truncate()).0);
            let rank = ((position.z - point.z).abs(), polygon);
            if rank < best.0 && shape.holds(point.truncate(), 0.1) {
                best = (rank, Some(Place { polygon, position }));
            }
        });
        best.1
    }

    /// The nearest ground to a point, or to anywhere up to `drop_cm` under it.
    pub(crate) fn nearest(&self, point: DVec3, drop_cm: f64, within_cm: f64) -> Option<Place> {
        self.nearest_of(point, drop_cm, within_cm, |_| true)
    }

    /// The same, of the polygons that suit.
    pub(crate) fn nearest_of(
        &self,
        point: DVec3,
        drop_cm: f64,
        within_cm: f64,
        mut suits: impl FnMut(u32) -> bool,
    ) -> Option<Place> {
        // Most points are over the ground, so a wide look is seldom needed.
        let mut reach_cm = within_cm.min(50.0);
        loop {
            let mut best: Option<((f64, f64, u32), DVec3)> = None;
            self.index.visit(point.truncate() - reach_cm, point.truncate() + reach_cm, |polygon| {
                if !suits(polygon) {
                    return;
                }
                let position = self.patch(polygon).shape.nearest(point.truncate());
                let way = point - position;
                let squared = way.with_z(way.z - way.z.clamp(0.0, drop_cm)).length_squared();
                let rank = (squared, way.z.abs(), polygon);
                if squared <= reach_cm * reach_cm && best.is_none_or(|(best, _)| rank < best) {
                    best = Some((rank, position));
                }
            });
            if best.is_some() || reach_cm >= within_cm {
                return best.map(|((.., polygon), position)| Place { polygon, position });
            }
            reach_cm = within_cm.min(reach_cm * 4.0);
        }
    }
}
