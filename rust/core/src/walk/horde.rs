//! All walkers, by the index of their handles.

use glam::DVec3;

use super::ground::{Ground, Mesh};
use super::motion::Motion;
use super::records::WalkStatus;
use super::walker::{Surroundings, TURN_S, Walker};
use crate::{ActorState, Handle};

/// Each walker steers once in a lap, which is spread evenly over a few frames.
#[derive(Clone, Copy, Debug, Default)]
struct Lap {
    frames_left: usize,
    next_turn: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Horde {
    motions: Vec<Motion>,
    walkers: Vec<Walker>,
    count: usize,
    lap: Lap,
    /// As of the last lap, and those added since.
    widest_cm: f32,
    /// Of the ground on which they stand.
    revision: u64,
}

impl Horde {
    pub(super) fn count(&self) -> usize {
        self.count
    }

    pub(super) fn has(&self, actor: Handle) -> bool {
        actor != Handle::NULL && self.motions.get(actor.index()).is_some_and(|motion| motion.actor == actor)
    }

    /// Takes the place of a walker whose handle was released while it was here.
    pub(super) fn insert(&mut self, motion: Motion, walker: Walker) {
        let slot = motion.actor.index();
        if slot >= self.motions.len() {
            self.motions.resize(slot + 1, Motion::default());
            self.walkers.resize(slot + 1, Walker::default());
        }
        self.count += usize::from(self.motions[slot].actor == Handle::NULL);
        self.widest_cm = self.widest_cm.max(walker.presence(&motion).radius_cm);
        (self.motions[slot], self.walkers[slot]) = (motion, walker);
    }

    /// For one that is here.
    pub(super) fn remove(&mut self, actor: Handle) {
        (self.motions[actor.index()], self.walkers[actor.index()]) = Default::default();
        self.count -= 1;
    }

    /// For one that is here.
    pub(super) fn status(&self, actor: Handle) -> WalkStatus {
        self.walkers[actor.index()].status()
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (DVec3, WalkStatus)> {
        let present = self.motions.iter().zip(&self.walkers).filter(|(motion, _)| motion.actor != Handle::NULL);
        present.map(|(motion, walker)| (motion.position, walker.status()))
    }

    /// The polygon of each walker that has one.
    pub(super) fn polygons(&self) -> impl Iterator<Item = u32> {
        self.walkers.iter().filter_map(Walker::polygon)
    }

    /// Comes between a change of the ground and any move.
    pub(super) fn follow(&mut self, ground: &Ground) {
        let revision = std::mem::replace(&mut self.revision, ground.revision());
        if revision != ground.revision() {
            for (motion, walker) in self.motions.iter_mut().zip(&mut self.walkers) {
                walker.check_footing(motion, ground.mesh(), revision);
            }
        }
    }

    /// Steers those whose turn it is.
    pub(super) fn steer(&mut self, around: &mut Surroundings<'_>, step_s: f32) {
        if self.lap.frames_left == 0 {
            self.begin_lap(around, step_s);
        }
        let Lap { frames_left, next_turn } = self.lap;
        let end = next_turn + (around.spacing.turns().len() - next_turn).div_ceil(frames_left);
        for turn in next_turn..end {
            let turn = around.spacing.turns()[turn];
            let (motion, walker) = (&mut self.motions[turn.slot as usize], &mut self.walkers[turn.slot as usize]);
            if motion.actor != Handle::NULL {
                walker.steer(motion, turn, around);
            }
        }
        // A frame far longer than the one that began the lap ends it sooner.
        self.lap = Lap { frames_left: (frames_left - 1).min(2 * frames_per_lap(step_s)), next_turn: end };
        around.spacing.age(step_s);
    }

    fn begin_lap(&mut self, around: &mut Surroundings<'_>, step_s: f32) {
        self.lap = Lap { frames_left: frames_per_lap(step_s), next_turn: 0 };
        let mut widest_cm = 0.0;
        let all = (0..).zip(self.motions.iter().zip(&self.walkers));
        let present = all.filter(|(_, (motion, _))| motion.actor != Handle::NULL).map(|(slot, (motion, walker))| {
            let presence = walker.presence(motion);
            widest_cm = if presence.radius_cm > widest_cm { presence.radius_cm } else { widest_cm };
            (slot, presence)
        });
        around.spacing.survey(self.count, self.widest_cm, present);
        self.widest_cm = widest_cm;
    }

    /// Moves every walker, and writes it to `states`, which must have room for all. The frame may have more
    /// steps, unless this `is_last`.
    pub(super) fn advance(&mut self, mesh: &Mesh, step_s: f32, is_last: bool, states: &mut [ActorState]) {
        let all = self.motions.iter_mut().zip(&mut self.walkers);
        for ((motion, walker), state) in all.filter(|(motion, _)| motion.actor != Handle::NULL).zip(states) {
            if motion.clear_s >= step_s {
                motion.coast(step_s);
            } else {
                walker.stride(motion, mesh, step_s);
            }
            motion.turn(step_s);
            *state = motion.take_state(is_last);
        }
    }
}

fn frames_per_lap(step_s: f32) -> usize {
    ((TURN_S / step_s + 0.5) as usize).clamp(1, 64)
}
