//! One search from all targets at once, spread over frames while walkers follow the last.

mod field;
mod signpost;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) use field::{Direction, Field};
pub(super) use signpost::{Landmark, Waypoint};
use signpost::{Signpost, View};

use super::ground::{Ground, Mesh, Passage, Portal};
use super::plane::distance;
use super::targets::Targets;
use crate::settings::WalkSettings;

/// A search of changed ground goes this many times as fast.
const HURRY: f32 = 4.0;
/// The upper limit keeps a frame's share to about a millisecond. On a vast mesh a search then takes longer.
const VISITS_PER_S: (f32, f32) = (3_000.0, 240_000.0);
/// A search goes this much farther once it has reached every walker, since others come and go.
const MARGIN_CM: f32 = 2_000.0;
/// A link counts as this much longer than it is from above, or one that is straight up would be free.
const LINK_CM: f32 = 100.0;
const NO_PORTAL: u32 = u32::MAX;

#[derive(Clone, Debug, Default)]
pub(super) struct Search {
    published: Field,
    growing: Field,
    /// The bits of a way's length, which sort as it does, over an entry of the field.
    frontier: BinaryHeap<Reverse<u64>>,
    /// By polygon: whether it had a walker when the search began, and has not been reached.
    is_awaited: Vec<bool>,
    awaited: usize,
    /// Whether it has given up the walkers that it cannot reach. It would flood the whole map for one.
    is_pruned: bool,
    /// The longest way that a walker needed.
    needed_cm: f32,
    is_running: bool,
    visits: usize,
    last_visits: usize,
    finished: u32,
}

impl Search {
    #[inline]
    pub(super) fn field(&self) -> &Field {
        &self.published
    }

    pub(super) fn finished(&self) -> u32 {
        self.finished
    }

    /// Comes between a change of the ground and any other call.
    pub(super) fn follow(&mut self, ground: &mut Ground) {
        let portal_limit = ground.mesh().portal_limit();
        let mut fields = [&mut self.published, &mut self.growing];
        fields.iter_mut().for_each(|field| field.grow(portal_limit));
        ground.take_closed_portals().for_each(|portal| fields.iter_mut().for_each(|field| field.forget(portal)));
        self.is_awaited.resize(ground.mesh().polygon_limit(), false);
        self.frontier.reserve(portal_limit.saturating_sub(self.frontier.len()));
    }

    /// Does the work of `step_s`. `occupied` gives the polygon of each walker.
    pub(super) fn advance(
        &mut self,
        ground: &Ground,
        targets: &Targets,
        occupied: impl Iterator<Item = u32> + Clone,
        settings: &WalkSettings,
        step_s: f32,
    ) {
        // A search begins again for the first change of the ground, but not for more, or it might never end.
        let is_overtaken =
            self.growing.revision() == self.published.revision() && self.growing.revision() != ground.revision();
        if !self.is_running || is_overtaken {
            self.is_awaited.fill(false);
            let is_first = |&polygon: &u32| !std::mem::replace(&mut self.is_awaited[polygon as usize], true);
            self.awaited = occupied.clone().filter(is_first).count();
            self.begin(ground, targets);
        }
        if !self.is_pruned && targets.access().is_current(ground) {
            self.is_pruned = true;
            let is_dead_end = |island| targets.access().is_dead_end(island);
            if ground.chart().islands().iter().any(is_dead_end) {
                let hopeless = occupied.filter(|&polygon| ground.island(polygon).is_some_and(is_dead_end));
                self.awaited -= hopeless.filter(|&it| std::mem::take(&mut self.is_awaited[it as usize])).count();
            }
        }
        let last_visit = self.visits + (self.visits_per_s(ground, settings) * step_s) as usize;
        while self.visits <= last_visit {
            let Some(Reverse(key)) = self.frontier.pop() else { return self.publish() };
            let way_cm = f32::from_bits((key >> 32) as u32);
            self.needed_cm = if self.awaited > 0 { way_cm } else { self.needed_cm };
            if way_cm > settings.max_way_cm.min(self.needed_cm + MARGIN_CM) {
                return self.publish();
            }
            self.visit(ground.mesh(), key as u32);
        }
    }

    /// A search is expected to be as large as the last. One that turns out larger speeds up.
    fn visits_per_s(&self, ground: &Ground, settings: &WalkSettings) -> f32 {
        let expected = match self.last_visits {
            0 => ground.mesh().portal_limit(),
            last if self.visits > last => 3 * self.visits - 2 * last,
            last => last,
        };
        let hurry = if self.published.revision() == ground.revision() { 1.0 } else { HURRY };
        (hurry * expected as f32 / settings.search_interval_s).clamp(VISITS_PER_S.0, VISITS_PER_S.1)
    }

    fn begin(&mut self, ground: &Ground, targets: &Targets) {
        let sources = || {
            targets.goals().map(|(target, goal)| {
                (goal.place.polygon, Waypoint { point: goal.point(), rest_cm: 0.0, landmark: Landmark::Target(target) })
            })
        };
        self.frontier.clear();
        self.growing.restart(sources(), ground.revision());
        (self.is_running, self.is_pruned, self.visits, self.needed_cm) = (true, false, 0, 0.0);
        for (polygon, target) in sources() {
            self.spread(ground.mesh(), polygon, NO_PORTAL, &View::all_round(target));
        }
    }

    fn publish(&mut self) {
        std::mem::swap(&mut self.published, &mut self.growing);
        (self.is_running, self.last_visits, self.finished) = (false, self.visits, self.finished.wrapping_add(1));
    }

    #[inline]
    fn visit(&mut self, mesh: &Mesh, entry: u32) {
        if let Some((portal, signpost)) = self.growing.visit(entry) {
            self.visits += 1;
            self.spread(mesh, mesh.portal(portal ^ 1).leads_to, portal, &signpost.view(mesh.portal(portal)));
        }
    }

    /// Offers each entrance of a polygon the ways that a view through `exit` gives it.
    #[inline]
    fn spread(&mut self, mesh: &Mesh, polygon: u32, exit: u32, view: &View) {
        self.awaited -= usize::from(std::mem::take(&mut self.is_awaited[polygon as usize]));
        for &inner in mesh.patch(polygon).portals.iter().filter(|&&inner| inner != exit) {
            let entrance = mesh.portal(inner ^ 1);
            match entrance.passage {
                Passage::Side(_) => {
                    view.cast_on(entrance).into_iter().flatten().for_each(|it| self.offer(inner ^ 1, entrance, it))
                }
                Passage::LinkStart => {
                    let (start, end) = (entrance.left, mesh.portal(inner).left);
                    let rest_cm = view.waypoint(end).way_cm(end) + distance(start, end) + LINK_CM;
                    let start = Waypoint { point: start, rest_cm, landmark: Landmark::LinkStart };
                    self.offer(inner ^ 1, entrance, Signpost::open(start));
                }
                Passage::LinkEnd => {}
            }
        }
    }

    #[inline]
    fn offer(&mut self, number: u32, portal: &Portal, signpost: Signpost) {
        let (ways_cm, own_cm) = signpost.ways_cm(portal);
        if let Some(entry) = self.growing.offer(number, signpost, ways_cm) {
            self.frontier.push(Reverse(u64::from(own_cm.to_bits()) << 32 | u64::from(entry)));
        }
    }
}
