//! The ground: tiles of polygons that come and go, and the links between them.

mod index;
mod islands;
mod mesh;
mod polygon;
mod seam;

use std::collections::BTreeMap;

use glam::DVec3;
use rustc_hash::FxHashMap;

use index::Bounds;
use islands::Survey;
pub(super) use islands::{Chart, Island};
use mesh::Origin;
pub(super) use mesh::{Mesh, Passage, Place, Portal};
pub(super) use polygon::MAX_CORNERS;
use polygon::Polygon;

use super::records::GroundLink;
use crate::error::{Refusals, require, within_limit};
use crate::records::check_position;
use crate::{Error, Location};

pub(super) const MAX_POLYGONS: usize = 1 << 20;
const MAX_LINKS: usize = 1 << 16;
/// How far from the ground a link's end may be. A polygon's heights are rough.
const LINK_SNAP_CM: f64 = 150.0;

#[derive(Clone, Debug)]
struct Link {
    tile_id: u64,
    ends: [DVec3; 2],
    /// While both ends have ground: its portal, their polygons, and the revision in which they were found.
    joint: Option<(u32, [u32; 2], u64)>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Ground {
    mesh: Mesh,
    tiles: BTreeMap<u64, Vec<u32>>,
    links: Vec<Link>,
    survey: Survey,
    /// The tile of each polygon that has gone since the walkers last followed the ground.
    departed: FxHashMap<u32, u64>,
    /// Rises with each change.
    revision: u64,
}

impl Ground {
    #[inline]
    pub(super) fn mesh(&self) -> &Mesh {
        &self.mesh
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    pub(super) fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn has_tile(&self, tile_id: u64) -> bool {
        self.tiles.contains_key(&tile_id)
    }

    /// It lags a few frames behind a change.
    pub(super) fn chart(&self) -> &Chart {
        &self.survey.published
    }

    #[inline]
    pub(super) fn island(&self, polygon: u32) -> Option<&Island> {
        self.chart().island(&self.mesh, polygon)
    }

    /// Does a frame's work on the chart.
    pub(super) fn survey(&mut self, now_s: f32) {
        self.survey.advance(&self.mesh, self.revision, now_s);
    }

    /// Charts all of the ground at once, and takes it to be whole.
    pub(super) fn survey_all(&mut self) {
        self.survey.finish(&self.mesh, self.revision);
    }

    /// The tile that a polygon was in, if that has gone since [`Self::forget_departed`].
    pub(super) fn departed_tile(&self, polygon: u32) -> Option<u64> {
        self.departed.get(&polygon).copied()
    }

    pub(super) fn forget_departed(&mut self) {
        self.departed.clear();
    }

    /// The portals that have gone since the last call. Their numbers may be in use again.
    pub(super) fn take_closed_portals(&mut self) -> impl Iterator<Item = u32> {
        self.mesh.take_closed_portals()
    }

    pub(super) fn set_tile(
        &mut self,
        tile_id: u64,
        corners: &[Location],
        corner_counts: &[u32],
        links: &[GroundLink],
    ) -> Result<(), Error> {
        let total: u64 = corner_counts.iter().copied().map(u64::from).sum();
        require(total == corners.len() as u64, "the sum of corner_counts", total, "the number of corners")?;
        let replaced = self.tiles.get(&tile_id).map_or(&[][..], Vec::as_slice);
        within_limit(self.mesh.polygon_count() - replaced.len() + corner_counts.len(), MAX_POLYGONS, "polygons")?;
        within_limit(
            self.links.iter().filter(|link| link.tile_id != tile_id).count() + links.len(),
            MAX_LINKS,
            "links",
        )?;
        let (mut rest, mut shapes, mut refusals) = (corners, Vec::new(), Refusals::default());
        for &count in corner_counts {
            let outline = rest.split_off(..count as usize).unwrap_or_default();
            let shape = require((3..=MAX_CORNERS).contains(&outline.len()), "a corner count", count, "from 3 to 32")
                .and_then(|()| Polygon::new(outline.iter().map(|corner| corner.position_cm)));
            refusals.note(shape.map(|shape| shapes.extend(shape)));
        }
        self.mesh.check_room(&shapes, replaced)?;
        let origin = |shape: &Polygon| {
            let old = replaced.first().and_then(|_| self.mesh.plumb(shape.centre(), seam::MOST_STEP_CM));
            Origin { tile_id, widest_cm2: old.map_or(0.0, |old| self.chart().widest_cm2(&self.mesh, old.polygon)) }
        };
        let origins: Vec<_> = shapes.iter().map(origin).collect();

        self.remove_tile(tile_id);
        self.revision += 1;
        let bounds = shapes.iter().map(Polygon::bounds).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let insert = |(shape, origin)| self.mesh.insert(shape, self.revision, origin);
        self.tiles.insert(tile_id, shapes.into_iter().zip(origins).map(insert).collect());
        for link in links {
            let (ends, checked) = ([link.start_cm, link.end_cm], check_position(link.start_cm));
            let add = |()| self.links.push(Link { tile_id, ends: ends.map(DVec3::from), joint: None });
            refusals.note(checked.and(check_position(link.end_cm)).map(add));
        }
        self.join_links(tile_id, bounds);
        refusals.into_result()
    }

    /// Joins the links of a new tile, and those that have an end in it.
    fn join_links(&mut self, tile_id: u64, bounds: Option<Bounds>) {
        let is_near = |end: &DVec3| {
            bounds.is_some_and(|(least, most)| {
                end.distance_squared(end.clamp(least, most)) <= LINK_SNAP_CM * LINK_SNAP_CM
            })
        };
        for link in self.links.iter_mut().filter(|link| link.tile_id == tile_id || link.ends.iter().any(is_near)) {
            // An end may have settled for the edge of a neighbour that came first.
            link.joint.take().into_iter().for_each(|(portal, ..)| self.mesh.close(portal));
            if let [Some(start), Some(end)] = link.ends.map(|end| self.mesh.nearest(end, 0.0, LINK_SNAP_CM)) {
                link.joint = Some((self.mesh.link(start, end), [start.polygon, end.polygon], self.revision));
            }
        }
    }

    pub(super) fn remove_tile(&mut self, tile_id: u64) {
        let Some(polygons) = self.tiles.remove(&tile_id) else { return };
        self.revision += 1;
        let own_links = self.links.extract_if(.., |link| link.tile_id == tile_id);
        own_links.filter_map(|link| link.joint).for_each(|(portal, ..)| self.mesh.close(portal));
        for polygon in polygons {
            self.departed.entry(polygon).or_insert(tile_id);
            self.mesh.remove(polygon);
        }
        for link in &mut self.links {
            link.joint.take_if(|(_, ends, revision)| !ends.iter().all(|&end| self.mesh.has_kept(end, *revision)));
        }
    }

    pub(super) fn clear(&mut self) {
        self.links.clear();
        while let Some((&tile_id, _)) = self.tiles.last_key_value() {
            self.remove_tile(tile_id);
        }
    }
}
