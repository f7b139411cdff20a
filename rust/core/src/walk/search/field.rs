//! The result of one search: signposts at the portals that are on a way to a target.
//!
//! A wide portal has several if different ways are best at its ends. One that others were made from is never replaced,
//! so a walker that follows a signpost finds the rest of that way, or a shorter one, and cannot be sent in a circle.

use glam::{DVec2, Vec3};

use super::signpost::{Landmark, Signpost, Waypoint};
use crate::walk::ground::Mesh;

/// How often one signpost is passed on, at most. More is rare, and the limit makes every search end.
const MOST_VISITS: u8 = 8;
/// How much shorter a way must be than all others through a portal to be kept: at its left, its middle or its right.
const LEAST_GAIN_CM: Vec3 = Vec3::new(20.0, 1.0, 20.0);
/// A way far from its target must also be shorter by this share, unless it replaces another.
const LEAST_GAIN_SHARE: f32 = 0.002;
/// The end of a list.
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    signpost: Signpost,
    /// From the portal's left end, middle and right end.
    ways_cm: Vec3,
    portal: u32,
    /// The portal's entry before this one.
    earlier: u32,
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
    /// By portal. One that is not of this search leads to no entry, or to another portal's, so none need be cleared.
    latest: Vec<u32>,
    entries: Vec<Entry>,
    /// Entries that are not a portal's first.
    extras: usize,
    /// The targets with their polygons, in the order of those.
    sources: Vec<(u32, Waypoint)>,
    /// Of the ground when the search began.
    revision: u64,
}

impl Field {
    pub(super) fn grow(&mut self, portal_limit: usize) {
        self.latest.resize(portal_limit, NONE);
        self.entries.reserve((2 * portal_limit).saturating_sub(self.entries.len()));
    }

    pub(super) fn forget(&mut self, portal: u32) {
        let mut index = self.latest(portal);
        while let Some(entry) = self.entries.get_mut(index as usize) {
            (entry.portal, entry.has_news, index) = (NONE, false, entry.earlier);
        }
    }

    pub(super) fn restart(&mut self, sources: impl Iterator<Item = (u32, Waypoint)>, revision: u64) {
        (self.extras, self.revision) = (0, revision);
        self.entries.clear();
        self.sources.clear();
        self.sources.extend(sources);
        self.sources.sort_unstable_by_key(|&(polygon, waypoint)| match waypoint.landmark {
            Landmark::Target(target) => (polygon, target),
            _ => (polygon, 0),
        });
    }

    #[inline]
    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    #[inline]
    fn latest(&self, portal: u32) -> u32 {
        let index = self.latest[portal as usize];
        if self.entries.get(index as usize).is_some_and(|entry| entry.portal == portal) { index } else { NONE }
    }

    #[inline]
    fn list(&self, latest: u32) -> impl Iterator<Item = &Entry> {
        std::iter::successors(self.entries.get(latest as usize), |entry| self.entries.get(entry.earlier as usize))
    }

    /// The shortest ways from a portal's left end, middle and right end, that lead back through it.
    #[inline]
    fn ways_back_cm(&self, portal: u32) -> Vec3 {
        let Vec3 { x, y, z } = shortest(self.list(self.latest(portal ^ 1)));
        Vec3::new(z, y, x)
    }

    /// Offers a portal a way. Gives its entry, if that now needs a visit which it did not wait for.
    #[inline]
    pub(super) fn offer(&mut self, portal: u32, signpost: Signpost, ways_cm: Vec3) -> Option<u32> {
        let latest = self.latest(portal);
        let (mut index, mut shortest_cm) = (latest, Vec3::MAX);
        while let Some(entry) = self.entries.get_mut(index as usize) {
            if let Some(is_wider) = entry.signpost.join(&signpost) {
                let needs_visit = is_wider && !entry.has_news && entry.visits < MOST_VISITS;
                entry.ways_cm = entry.ways_cm.min(ways_cm);
                entry.has_news |= needs_visit;
                return needs_visit.then_some(index);
            }
            (index, shortest_cm) = (entry.earlier, shortest_cm.min(entry.ways_cm));
        }
        shortest_cm = shortest_cm.min(self.ways_back_cm(portal));
        if !gains(ways_cm, shortest_cm, 0.0) {
            return None;
        }
        let entry = Entry { signpost, ways_cm, portal, earlier: latest, visits: 0, has_news: true };
        if let Some(old) = self.entries.get_mut(latest as usize) {
            if old.visits == 0 && !gains(old.ways_cm, ways_cm, LEAST_GAIN_SHARE) {
                *old = Entry { earlier: old.earlier, ..entry };
                return Some(latest);
            }
            if !gains(ways_cm, shortest_cm, LEAST_GAIN_SHARE) || self.extras >= self.latest.len() {
                return None;
            }
            self.extras += 1;
        }
        let index = self.entries.len() as u32;
        self.entries.push(entry);
        self.latest[portal as usize] = index;
        Some(index)
    }

    /// An entry's portal and signpost, if it has changed since its last visit and is still of use.
    #[inline]
    pub(super) fn visit(&mut self, index: u32) -> Option<(u32, Signpost)> {
        let entry = &mut self.entries[index as usize];
        let (has_news, Entry { signpost, ways_cm, portal, .. }) = (std::mem::take(&mut entry.has_news), *entry);
        if !has_news {
            return None;
        }
        let own = &self.entries[index as usize];
        let others_cm = shortest(self.list(self.latest(portal)).filter(|&other| !std::ptr::eq(other, own)));
        let is_outdone = (others_cm.min(self.ways_back_cm(portal)) - ways_cm).cmplt(Vec3::new(1.0, -1.0, 1.0)).all();
        (!is_outdone).then(|| {
            self.entries[index as usize].visits += 1;
            (portal, signpost)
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
        for &portal in &patch.portals {
            for entry in self.list(self.latest(portal)) {
                consider(entry.signpost.view(mesh.portal(portal)).waypoint(from), Some(portal));
            }
        }
        best.1
    }
}

#[inline]
fn shortest<'a>(entries: impl Iterator<Item = &'a Entry>) -> Vec3 {
    entries.fold(Vec3::MAX, |shortest, entry| shortest.min(entry.ways_cm))
}

#[inline]
fn gains(ways_cm: Vec3, others_cm: Vec3, share: f32) -> bool {
    (ways_cm * (1.0 + share) + LEAST_GAIN_CM).cmplt(others_cm).any()
}
