//! The targets, and where each is on the ground.

use glam::{DVec2, DVec3};

use super::access::{Access, Siege};
use super::ground::{Ground, Place};
use super::plane::{distance, offset};
use crate::error::{Refusals, within_limit};
use crate::records::check_position;
use crate::settings::WalkSettings;
use crate::{Error, Location};

pub(super) const MAX_TARGETS: usize = 1_024;
/// A target may be the feet of a player or its eyes, so ground this far under it is as near as any.
const STATURE_CM: f64 = 200.0;
/// Walkers come at least this near to the ground beside a target that is off it.
const LEAST_REACH_CM: f32 = 40.0;
/// How often the places from which targets are besieged are chosen.
const SIEGE_S: f32 = 0.25;

/// A target that has ground.
#[derive(Clone, Copy, Debug)]
pub(super) struct Goal {
    pub(super) place: Place,
    /// A walker this near to the place has arrived.
    pub(super) reach_cm: f32,
}

impl Goal {
    fn new(place: Place, target: DVec3, settings: &WalkSettings) -> Self {
        let reach_cm = settings.stop_distance_cm - distance(target.truncate(), place.position.truncate());
        Self { place, reach_cm: reach_cm.max(LEAST_REACH_CM) }
    }

    #[inline]
    pub(super) fn point(&self) -> DVec2 {
        self.place.position.truncate()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Targets {
    positions: Vec<DVec3>,
    /// One for each position. While any target is besieged, there follows another for each: the place of its siege.
    goals: Vec<Option<Goal>>,
    /// To the targets themselves, and to all goals.
    direct: Access,
    access: Access,
    siege: Siege,
    next_siege_s: f32,
    /// Of the ground on which they were found.
    revision: u64,
}

impl Targets {
    pub(super) fn replace(&mut self, targets: &[Location]) -> Result<(), Error> {
        within_limit(targets.len(), MAX_TARGETS, "targets")?;
        let count = self.positions.len();
        self.positions.clear();
        let mut refusals = Refusals::default();
        for &Location { position_cm } in targets {
            refusals.note(check_position(position_cm).map(|()| self.positions.push(position_cm.into())));
        }
        if self.positions.len() != count {
            self.goals.truncate(count);
            self.goals.resize(self.positions.len(), None);
            self.next_siege_s = 0.0;
        }
        refusals.into_result()
    }

    /// `occupied` gives the polygon of each walker.
    pub(super) fn find_ground(
        &mut self,
        ground: &Ground,
        occupied: impl Iterator<Item = u32>,
        settings: &WalkSettings,
        now_s: f32,
    ) {
        let (mesh, revision) = (ground.mesh(), std::mem::replace(&mut self.revision, ground.revision()));
        for (goal, &position) in self.goals.iter_mut().zip(&self.positions) {
            let point = position.truncate();
            let last = goal.map(|goal| goal.place.polygon).filter(|&polygon| mesh.has_kept(polygon, revision));
            let still_under = last.and_then(|polygon| {
                let shape = &mesh.patch(polygon).shape;
                let height = shape.holds(point, 0.0).then(|| shape.surface(point).0)?;
                (0.0..STATURE_CM)
                    .contains(&(position.z - height))
                    .then(|| Place { polygon, position: point.extend(height) })
            });
            let place = still_under.or_else(|| mesh.nearest(position, STATURE_CM, settings.target_snap_cm.into()));
            *goal = place.map(|place| Goal::new(place, position, settings));
        }
        let count = self.positions.len();
        for (goal, &target) in self.goals[count..].iter_mut().zip(&self.positions) {
            if let Some(lost) = goal.take_if(|goal| !mesh.has_kept(goal.place.polygon, revision)) {
                *goal = mesh.nearest(lost.place.position, 0.0, STATURE_CM).map(|it| Goal::new(it, target, settings));
            }
        }
        self.direct.follow(ground, polygons(&self.goals[..count]));
        if now_s >= self.next_siege_s && self.direct.is_current(ground) {
            self.besiege(ground, occupied, settings, now_s);
        }
        self.access.follow(ground, polygons(&self.goals));
    }

    fn besiege(&mut self, ground: &Ground, occupied: impl Iterator<Item = u32>, settings: &WalkSettings, now_s: f32) {
        let count = self.positions.len();
        self.goals.truncate(count);
        let is_refuge =
            |polygon| ground.island(polygon).is_some_and(|island| island.is_minor_beside(ground.chart().largest_cm2));
        if !polygons(&self.goals).any(is_refuge) {
            return;
        }
        self.next_siege_s = now_s + SIEGE_S;
        self.siege.count(ground, occupied);
        for (index, &target) in self.positions.iter().enumerate() {
            let refuge = self.goals[index].map(|goal| goal.place).filter(|place| is_refuge(place.polygon));
            let place =
                refuge.and_then(|it| self.siege.place(ground, &self.direct, it, settings.target_snap_cm.into()));
            self.goals.push(place.map(|place| Goal::new(place, target, settings)));
        }
        if self.goals[count..].iter().all(Option::is_none) {
            self.goals.truncate(count);
        }
    }

    /// Whether a way from a polygon may end short of its target.
    pub(super) fn is_siege(&self, ground: &Ground, polygon: u32) -> bool {
        self.goals.len() > self.positions.len() && ground.island(polygon).is_none_or(|it| self.direct.is_dead_end(it))
    }

    pub(super) fn access(&self) -> &Access {
        &self.access
    }

    #[inline]
    pub(super) fn goal(&self, target: u16) -> Option<&Goal> {
        self.goals.get(usize::from(target))?.as_ref()
    }

    pub(super) fn goals(&self) -> impl Iterator<Item = (u16, &Goal)> {
        (0..).zip(&self.goals).filter_map(|(target, goal)| Some((target, goal.as_ref()?)))
    }

    /// The nearest goal on about the same floor as someone's feet.
    pub(super) fn nearest_goal(&self, feet: DVec3, within_cm: f32) -> Option<(u16, &Goal)> {
        let mut best = (within_cm * within_cm, None);
        for (target, goal) in self.goals() {
            let squared = offset(feet.truncate(), goal.point()).length_squared();
            if squared < best.0 && (goal.place.position.z - feet.z).abs() < STATURE_CM {
                best = (squared, Some((target, goal)));
            }
        }
        best.1
    }

    /// The nearest as the crow flies, with or without ground.
    pub(super) fn nearest(&self, point: DVec2) -> Option<DVec3> {
        let away = |target: &DVec3| target.truncate().distance_squared(point);
        self.positions.iter().copied().min_by(|a, b| away(a).total_cmp(&away(b)))
    }
}

fn polygons(goals: &[Option<Goal>]) -> impl Iterator<Item = u32> + Clone {
    goals.iter().flatten().map(|goal| goal.place.polygon)
}
