//! Which polygons can be walked between without a link. A navmesh has an island on every roof and inside every solid.

use super::mesh::{Mesh, Passage};

/// An island is minor beside one that is this many times as large.
const MINOR_RATIO: f32 = 4.0;
/// About a tenth of a millisecond's worth. It grows while changes of the ground keep a survey from ending.
const POLYGONS_PER_FRAME: usize = 4_096;
/// An island that has kept its size for this long is not a part of something whose other tiles are on their way.
const SETTLE_S: f32 = 2.0;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Island {
    pub(crate) number: u32,
    pub(crate) area_cm2: f32,
    /// Of the largest island that any of it has been a part of.
    widest_cm2: f32,
    /// When it will have settled.
    pub(crate) settled_s: f32,
}

impl Island {
    pub(crate) fn is_minor_beside(&self, area_cm2: f32) -> bool {
        self.area_cm2 * MINOR_RATIO <= area_cm2
    }

    /// Whether something that was built has parted it from far more ground.
    pub(crate) fn is_walled_off(&self) -> bool {
        self.is_minor_beside(self.widest_cm2)
    }
}

/// The islands of one revision of the ground.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chart {
    /// By polygon.
    numbers: Vec<u32>,
    islands: Vec<Island>,
    /// The island of each link's end, and that of its start, in order.
    links: Vec<[u32; 2]>,
    pub(crate) largest_cm2: f32,
    pub(crate) revision: u64,
}

impl Chart {
    /// A polygon that is newer than the chart has none.
    #[inline]
    pub(crate) fn island(&self, mesh: &Mesh, polygon: u32) -> Option<&Island> {
        mesh.has_kept(polygon, self.revision).then(|| &self.islands[self.numbers[polygon as usize] as usize])
    }

    pub(crate) fn islands(&self) -> &[Island] {
        &self.islands
    }

    /// The islands from which a link leads to this one.
    pub(crate) fn linked_to(&self, island: u32) -> impl Iterator<Item = u32> {
        let links = &self.links[self.links.partition_point(|link| link[0] < island)..];
        links.iter().take_while(move |link| link[0] == island).map(|link| link[1])
    }

    /// The area of the largest island that the ground of a polygon has been a part of.
    pub(super) fn widest_cm2(&self, mesh: &Mesh, polygon: u32) -> f32 {
        self.island(mesh, polygon).map_or(mesh.patch(polygon).origin.widest_cm2, |island| island.widest_cm2)
    }
}

/// Makes a new chart over a few frames in which the ground is still, while the last one is used.
#[derive(Clone, Debug, Default)]
pub(super) struct Survey {
    pub(super) published: Chart,
    growing: Chart,
    /// Every polygon before this has its island.
    next_seed: u32,
    frontier: Vec<u32>,
    /// The revision in the last frame.
    seen: u64,
    restarts: usize,
}

impl Survey {
    /// Does a frame's work.
    pub(super) fn advance(&mut self, mesh: &Mesh, revision: u64, now_s: f32) {
        if std::mem::replace(&mut self.seen, revision) == revision {
            self.work(mesh, revision, now_s + SETTLE_S, POLYGONS_PER_FRAME * (1 + self.restarts / 4));
        }
    }

    /// Does all the work, for ground that is known to be whole.
    pub(super) fn finish(&mut self, mesh: &Mesh, revision: u64) {
        self.work(mesh, revision, 0.0, usize::MAX);
    }

    fn work(&mut self, mesh: &Mesh, revision: u64, settled_s: f32, polygons: usize) {
        if self.published.revision == revision {
            return;
        }
        if self.growing.revision != revision {
            self.growing.numbers.clear();
            self.growing.numbers.resize(mesh.polygon_limit(), NONE);
            self.growing.islands.clear();
            self.growing.links.clear();
            self.frontier.clear();
            (self.growing.revision, self.next_seed, self.restarts) = (revision, 0, self.restarts + 1);
        }
        for _ in 0..polygons {
            let Some(polygon) = self.frontier.pop().or_else(|| self.seed(mesh)) else {
                return self.publish(settled_s);
            };
            let (patch, Chart { numbers, islands, links, .. }) = (mesh.patch(polygon), &mut self.growing);
            let island = &mut islands[numbers[polygon as usize] as usize];
            island.area_cm2 += patch.shape.area_cm2();
            island.widest_cm2 = island.widest_cm2.max(self.published.widest_cm2(mesh, polygon));
            for portal in patch.portals.iter().map(|&portal| mesh.portal(portal)) {
                match portal.passage {
                    Passage::Side(_) if numbers[portal.leads_to as usize] == NONE => {
                        numbers[portal.leads_to as usize] = island.number;
                        self.frontier.push(portal.leads_to);
                    }
                    Passage::LinkStart => links.push([portal.leads_to, polygon]),
                    _ => {}
                }
            }
        }
    }

    /// Begins the next island, and gives its first polygon.
    fn seed(&mut self, mesh: &Mesh) -> Option<u32> {
        let Chart { numbers, islands, revision, .. } = &mut self.growing;
        let is_left = |&polygon: &u32| numbers[polygon as usize] == NONE && mesh.has_kept(polygon, *revision);
        self.next_seed = (self.next_seed..numbers.len() as u32).find(is_left)?;
        let number = islands.len() as u32;
        numbers[self.next_seed as usize] = number;
        // Until the end, it has the time of the island that its seed was on.
        let settled_s = self.published.island(mesh, self.next_seed).map_or(f32::INFINITY, |old| old.settled_s);
        islands.push(Island { number, settled_s, ..Island::default() });
        Some(self.next_seed)
    }

    fn publish(&mut self, settled_s: f32) {
        let Chart { numbers, islands, links, largest_cm2, .. } = &mut self.growing;
        *largest_cm2 = islands.iter().fold(0.0, |largest, island| island.area_cm2.max(largest));
        for island in islands {
            let has_grown = island.area_cm2 > 1.01 * island.widest_cm2;
            island.settled_s = if has_grown { settled_s } else { island.settled_s.min(settled_s) };
            island.widest_cm2 = island.widest_cm2.max(island.area_cm2);
        }
        links.iter_mut().flatten().for_each(|end| *end = numbers[*end as usize]);
        links.sort_unstable();
        links.dedup();
        std::mem::swap(&mut self.published, &mut self.growing);
        self.restarts = 0;
    }
}
