//! All walkers, by the index of their handles.

use std::ops::Range;

use glam::DVec3;

use super::ground::Ground;
use super::motion::Motion;
use super::records::WalkStatus;
use super::route::Map;
use super::spacing::{Request, Spacing};
use super::stranded::Looks;
use super::walker::{TURN_S, Walker};
use crate::{ActorState, Handle};

/// How many walkers steer together.
const SQUAD: usize = 32;
/// In a frame, at most this many slots are asked whether they need a wide look, and this many looks are taken.
const SWEPT_PER_FRAME: usize = 1_024;
const WIDE_LOOKS_PER_FRAME: u32 = 16;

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
    requests: Vec<Request>,
    /// Slots whose move in this frame needs the ground, each with its place in the host's array.
    striding: Vec<(u32, u32)>,
    /// Walkers take their wide looks in turn, from this slot on.
    next_swept: usize,
    /// The slots to go until all have been asked since a walker was last seen waiting.
    unswept: usize,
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

    /// For one that is here.
    pub(super) fn position(&self, actor: Handle) -> DVec3 {
        self.motions[actor.index()].position
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (DVec3, WalkStatus)> {
        let present = self.motions.iter().zip(&self.walkers).filter(|(motion, _)| motion.actor != Handle::NULL);
        present.map(|(motion, walker)| (motion.position, walker.status()))
    }

    /// The polygon of each walker that has one.
    pub(super) fn polygons(&self) -> impl Iterator<Item = u32> + Clone {
        self.walkers.iter().filter_map(Walker::polygon)
    }

    /// Comes between a change of the ground and any move.
    pub(super) fn follow(&mut self, ground: &mut Ground) {
        let revision = std::mem::replace(&mut self.revision, ground.revision());
        if revision != ground.revision() {
            for (motion, walker) in self.motions.iter_mut().zip(&mut self.walkers) {
                walker.check_footing(motion, ground, revision);
            }
            ground.forget_departed();
        }
    }

    /// Gives the next few walkers that wait their wide looks.
    pub(super) fn sweep(&mut self, looks: &mut Looks<'_>) {
        for _ in 0..self.unswept.min(SWEPT_PER_FRAME) {
            if looks.wide >= WIDE_LOOKS_PER_FRAME {
                break;
            }
            (self.next_swept, self.unswept) = ((self.next_swept + 1) % self.walkers.len(), self.unswept - 1);
            let (motion, walker) = (&mut self.motions[self.next_swept], &mut self.walkers[self.next_swept]);
            if walker.is_waiting() && motion.actor != Handle::NULL {
                walker.look_wide(motion, looks);
            }
        }
    }

    /// Steers those whose turn it is.
    pub(super) fn steer(&mut self, map: &Map<'_>, spacing: &mut Spacing, looks: &Looks<'_>, step_s: f32) {
        if self.lap.frames_left == 0 {
            self.begin_lap(spacing, step_s);
        }
        let Lap { frames_left, next_turn } = self.lap;
        let end = next_turn + (spacing.turns().len() - next_turn).div_ceil(frames_left);
        for first in (next_turn..end).step_by(SQUAD) {
            self.steer_squad(first..end.min(first + SQUAD), map, spacing, looks);
        }
        // A frame far longer than the one that began the lap ends it sooner.
        self.lap = Lap { frames_left: (frames_left - 1).min(2 * frames_per_lap(step_s)), next_turn: end };
        spacing.age(step_s);
    }

    /// Each stage is done for all before the next. One walker's stages wait for each other and for memory, but the
    /// CPU can overlap different walkers'.
    fn steer_squad(&mut self, turns: Range<usize>, map: &Map<'_>, spacing: &mut Spacing, looks: &Looks<'_>) {
        let turns = &spacing.turns()[turns];
        let slots = turns.iter().map(|turn| turn.slot as usize);
        warm(slots.map(|slot| self.motions[slot].flags.0 ^ self.walkers[slot].status().0));
        self.requests.clear();
        self.requests.reserve(SQUAD);
        for &turn in turns {
            let (motion, walker) = (&mut self.motions[turn.slot as usize], &mut self.walkers[turn.slot as usize]);
            if motion.actor != Handle::NULL
                && let Some(speed_cm_s) = walker.wish(motion, map, looks)
            {
                self.requests.push(Request::new(turn, walker.presence(motion), speed_cm_s));
            }
        }
        let polygons = self.requests.iter().filter_map(|request| self.walkers[request.turn.slot as usize].polygon());
        warm(polygons.map(|polygon| map.mesh.patch(polygon).shape.is_flat().into()));
        spacing.avoid(&mut self.requests);
        for &Request { turn, choice, .. } in &self.requests {
            let (motion, walker) = (&mut self.motions[turn.slot as usize], &mut self.walkers[turn.slot as usize]);
            if walker.steer(motion, map.mesh, choice) {
                spacing.announce(turn, &walker.presence(motion));
            }
        }
    }

    fn begin_lap(&mut self, spacing: &mut Spacing, step_s: f32) {
        self.lap = Lap { frames_left: frames_per_lap(step_s), next_turn: 0 };
        let mut is_any_waiting = false;
        let all = (0..).zip(self.motions.iter().zip(&self.walkers));
        let present = all.filter(|(_, (motion, _))| motion.actor != Handle::NULL).map(|(slot, (motion, walker))| {
            is_any_waiting |= walker.is_waiting();
            (slot, walker.presence(motion))
        });
        spacing.survey(self.count, present);
        self.unswept = if is_any_waiting { self.walkers.len() } else { 0 };
    }

    /// Moves every walker, and writes it to `states`, which must have room for all. The frame may have more
    /// steps, unless this `is_last`.
    pub(super) fn advance(&mut self, ground: &Ground, step_s: f32, is_last: bool, states: &mut [ActorState]) {
        let mesh = ground.mesh();
        self.striding.resize(self.count + 1, (0, 0));
        let (mut written, mut striders) = (0, 0);
        for (slot, motion) in (0..).zip(&mut self.motions).filter(|(_, motion)| motion.actor != Handle::NULL) {
            // Which are clear cannot be predicted, so there is no branch on it.
            let is_clear = motion.clear_s >= step_s;
            self.striding[striders] = (slot, written);
            striders += usize::from(!is_clear);
            states[written as usize] = motion.advance(step_s * f32::from(is_clear), step_s, is_last && is_clear);
            written += 1;
        }
        for squad in self.striding[..striders].chunks(SQUAD) {
            let polygons = squad.iter().filter_map(|&(slot, _)| self.walkers[slot as usize].polygon());
            warm(polygons.map(|polygon| mesh.patch(polygon).portals.first().map_or(0, |&it| mesh.portal(it).leads_to)));
            for &(slot, written) in squad {
                let motion = &mut self.motions[slot as usize];
                self.walkers[slot as usize].stride(motion, ground, step_s);
                states[written as usize] = motion.advance(0.0, 0.0, is_last);
            }
        }
    }
}

/// Reads values only to bring their memory into the cache, many at a time.
#[inline]
fn warm(values: impl Iterator<Item = u32>) {
    std::hint::black_box(values.fold(0, |all, value| all ^ value));
}

fn frames_per_lap(step_s: f32) -> usize {
    ((TURN_S / step_s + 0.5) as usize).clamp(1, 64)
}
