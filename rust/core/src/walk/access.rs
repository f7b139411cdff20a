//! Which islands lead to a target, and where to go for a target or a walker that is on one of its own.

use glam::DVec3;

use super::ground::{Chart, Ground, Island, Place};

#[derive(Clone, Debug, Default)]
pub(super) struct Access {
    /// The island of each goal, if the chart has them all.
    goals: Vec<u32>,
    /// By island. It is empty while that is not known.
    leads: Vec<bool>,
    frontier: Vec<u32>,
    /// Of the largest island that leads to a goal.
    largest_cm2: f32,
    /// Of the chart.
    revision: u64,
    /// Rises with each change.
    epoch: u32,
}

impl Access {
    /// Takes the polygon of each goal.
    pub(super) fn follow(&mut self, ground: &Ground, goals: impl Iterator<Item = u32> + Clone) {
        let chart = ground.chart();
        let islands = goals.map(|polygon| ground.island(polygon).map(|island| island.number));
        if self.revision == chart.revision && islands.clone().eq(self.goals.iter().copied().map(Some)) {
            return;
        }
        self.goals.clear();
        self.leads.clear();
        (self.revision, self.largest_cm2) = (chart.revision, 0.0);
        if islands.clone().all(|island| island.is_some()) {
            self.goals.extend(islands.flatten());
            self.flood(chart);
        }
    }

    fn flood(&mut self, chart: &Chart) {
        self.epoch = self.epoch.wrapping_add(1);
        self.leads.resize(chart.islands().len(), false);
        self.frontier.extend(&self.goals);
        while let Some(island) = self.frontier.pop() {
            if !std::mem::replace(&mut self.leads[island as usize], true) {
                self.largest_cm2 = self.largest_cm2.max(chart.islands()[island as usize].area_cm2);
                self.frontier.extend(chart.linked_to(island));
            }
        }
    }

    pub(super) fn epoch(&self) -> u32 {
        self.epoch
    }

    /// Whether it is known for all of the ground as that is now.
    pub(super) fn is_current(&self, ground: &Ground) -> bool {
        self.revision == ground.revision() && !self.leads.is_empty()
    }

    #[inline]
    pub(super) fn is_dead_end(&self, island: &Island) -> bool {
        self.leads.get(island.number as usize) == Some(&false)
    }

    /// Whether an island looks like a roof or the inside of a prop: it leads nowhere, is minor, and always was.
    pub(super) fn is_scrap(&self, island: &Island, now_s: f32) -> bool {
        self.is_dead_end(island)
            && island.is_minor_beside(self.largest_cm2)
            && !island.is_walled_off()
            && island.settled_s <= now_s
    }

    /// Where a walker belongs that started on a scrap. That is never inside the walls of a base.
    pub(super) fn mainland(&self, ground: &Ground, scrap: &Island, feet: DVec3, within_cm: f64) -> Option<Place> {
        let nearest = |within_cm, suits: &dyn Fn(&Island) -> bool| {
            let suits = |polygon| ground.island(polygon).is_some_and(|it| !it.is_walled_off() && suits(it));
            ground.mesh().nearest_of(feet, f64::MAX, within_cm, suits)
        };
        let place = nearest(within_cm, &|it| !self.is_dead_end(it) && scrap.is_minor_beside(it.area_cm2))?;
        // The walls may be older than the copy of the ground. Then there is more ground on this side of them.
        let area_cm2 = ground.island(place.polygon)?.area_cm2;
        let away_cm = (place.position - feet).truncate().length_squared().sqrt();
        nearest(away_cm, &|it| it.area_cm2 > area_cm2).or(Some(place))
    }
}

/// Finds the ground from which to besiege a target that the horde cannot reach, such as a player on a crate.
#[derive(Clone, Debug, Default)]
pub(super) struct Siege {
    /// By island.
    walkers: Vec<u32>,
}

impl Siege {
    /// Takes the polygon of each walker.
    pub(super) fn count(&mut self, ground: &Ground, occupied: impl Iterator<Item = u32>) {
        self.walkers.clear();
        self.walkers.resize(ground.chart().islands().len(), 0);
        occupied.filter_map(|polygon| ground.island(polygon)).for_each(|it| self.walkers[it.number as usize] += 1);
    }

    /// The nearest ground of that far larger island around `refuge` on which the most walkers have no way.
    pub(super) fn place(&self, ground: &Ground, access: &Access, refuge: Place, within_cm: f64) -> Option<Place> {
        let (mesh, own) = (ground.mesh(), ground.island(refuge.polygon)?);
        let mut best = (0, 0);
        mesh.nearest_of(refuge.position, f64::MAX, within_cm, |polygon| {
            let island = ground.island(polygon).filter(|it| access.is_dead_end(it) && own.is_minor_beside(it.area_cm2));
            best = best.max(island.map_or((0, 0), |it| (self.walkers[it.number as usize], it.number)));
            false
        });
        let is_best = |polygon| ground.island(polygon).is_some_and(|island| island.number == best.1);
        (best.0 > 0).then(|| mesh.nearest_of(refuge.position, f64::MAX, within_cm, is_best))?
    }
}
