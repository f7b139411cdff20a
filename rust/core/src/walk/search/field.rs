//! The result of one search: a signpost at each portal that is on a way to a target.

use glam::DVec2;

use super::signpost::{Landmark, Signpost, Waypoint};
use crate::walk::ground::{Mesh, Passage};

/// How often one portal passes on news, at most. More is rare, and the limit makes every search end.
const MOST_VISITS: u8 = 8;
/// A way must be this much shorter to replace another.
const LEAST_GAIN_CM: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    /// From the portal's middle.
    way_cm: f32,
    /// The search that reached it, or 0.
    search: u16,
    visits: u8,
    has_news: bool,
}

/// Where to go from a point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Direction {
    pub(crate) waypoint: Waypoint,
    /// The way out of the polygon, unless the target is in it.
    pub(crate) portal: Option<u32>,
    pub(crate) way_cm: f32,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Field {
    search: u16,
    /// By portal.
    marks: Vec<Mark>,
    signposts: Vec<Signpost>,
    /// The targets with their polygons, in the order of those.
    sources: Vec<(u32, Waypoint)>,
    /// Of the ground when the search began.
    revision: u64,
}

impl Field {
    pub(super) fn grow(&mut self, portal_limit: usize) {
        self.marks.resize(portal_limit, Mark::default());
        self.signposts.resize(portal_limit, Signpost::default());
    }

    pub(super) fn forget(&mut self, portal: u32) {
        self.marks.get_mut(portal as usize).into_iter().for_each(|mark| *mark = Mark::default());
    }

    pub(super) fn restart(&mut self, sources: impl Iterator<Item = (u32, Waypoint)>, revision: u64) {
        if self.search == u16::MAX {
            self.marks.fill(Mark::default());
        }
        (self.search, self.revision) = (self.search % u16::MAX + 1, revision);
        self.sources.clear();
        self.sources.extend(sources);
        self.sources.sort_unstable_by_key(|&(polygon, waypoint)| match waypoint.landmark {
            Landmark::Target(target) => (polygon, target),
            _ => (polygon, 0),
        });
    }

    pub(super) fn revision(&self) -> u64 {
        self.revision
    }

    /// The length of the way through a portal, from its middle.
    #[inline]
    pub(super) fn way_cm(&self, portal: u32) -> f32 {
        let mark = self.marks[portal as usize];
        if mark.search == self.search && mark.search != 0 { mark.way_cm } else { f32::INFINITY }
    }

    /// Offers a portal a way. Gives the length of its best, if it now needs a visit that it did not wait for.
    #[inline]
    pub(super) fn offer(&mut self, portal: u32, signpost: Signpost, way_cm: f32) -> Option<f32> {
        let (mark, kept) = (&mut self.marks[portal as usize], &mut self.signposts[portal as usize]);
        if mark.search != self.search {
            (*mark, *kept) = (Mark { way_cm, search: self.search, visits: 0, has_news: true }, signpost);
            return Some(way_cm);
        }
        let is_shorter = way_cm < mark.way_cm - LEAST_GAIN_CM;
        let is_wider = kept.join(&signpost).unwrap_or_else(|| {
            *kept = if is_shorter { signpost } else { *kept };
            false
        });
        let needs_visit = (is_shorter || is_wider && !mark.has_news) && mark.visits < MOST_VISITS;
        mark.way_cm = if is_shorter { way_cm } else { mark.way_cm };
        mark.has_news |= needs_visit;
        needs_visit.then_some(mark.way_cm)
    }

    /// A portal's signpost, if it has changed since the last visit.
    #[inline]
    pub(super) fn visit(&mut self, portal: u32) -> Option<Signpost> {
        let mark = &mut self.marks[portal as usize];
        std::mem::take(&mut mark.has_news).then(|| {
            mark.visits += 1;
            self.signposts[portal as usize]
        })
    }

    /// The start of the shortest way from a point of a polygon.
    pub(crate) fn direction(&self, mesh: &Mesh, polygon: u32, from: DVec2) -> Option<Direction> {
        let patch = mesh.patch(polygon);
        let mut best = (f32::INFINITY, None);
        let mut consider = |waypoint: Waypoint, portal| {
            let way_cm = waypoint.way_cm(from);
            if way_cm < best.0 {
                best = (way_cm, Some(Direction { waypoint, portal, way_cm }));
            }
        };
        if patch.revision <= self.revision {
            let sources = &self.sources[self.sources.partition_point(|source| source.0 < polygon)..];
            sources.iter().take_while(|source| source.0 == polygon).for_each(|source| consider(source.1, None));
        }
        for &number in &patch.portals {
            let way_cm = self.way_cm(number);
            if way_cm.is_finite() {
                let portal = mesh.portal(number);
                let waypoint = match portal.passage {
                    Passage::Side(_) => self.signposts[number as usize].waypoint(portal, from),
                    _ => Waypoint { point: portal.left, rest_cm: way_cm, landmark: Landmark::LinkStart },
                };
                consider(waypoint, Some(number));
            }
        }
        best.1
    }
}
