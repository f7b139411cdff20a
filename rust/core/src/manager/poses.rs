//! Whose bones a server must refresh: zombies that fight, that are aimed at, or that lately were.

use std::ops::Range;

use glam::DVec3;

use super::columns::columns;
use super::inputs::Inputs;
use super::kernels::NearAim;
use super::marks::{Marks, marked_slots};
use super::records::{NetMode, Pose, Shot};
use crate::ActorFlags;

#[derive(Clone, Debug, Default)]
struct Reasons {
    is_in_combat: bool,
    has_notifies: bool,
    grace_until_s: f64,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Poses {
    now_s: f64,
    reasons: Vec<Reasons>,
    /// Near a line of aim.
    aimed: Marks,
    /// Its grace period, in which its bones are refreshed for no other reason, has not ended.
    in_grace: Marks,
    /// Each line's start and direction.
    aims: Vec<[[f64; 3]; 2]>,
    /// How much wider "near" gets with each centimetre along a line.
    aim_spread: f64,
}

columns!(Poses: reasons, aimed, in_grace);

impl Poses {
    pub(super) fn push(&mut self) {
        self.reasons.push(Reasons::default());
        self.aimed.make_room(self.reasons.len());
        self.in_grace.make_room(self.reasons.len());
    }

    #[inline]
    pub(super) fn get(&self, inputs: &Inputs, slot: usize) -> Pose {
        let needs_bones = self.aimed.has(slot)
            || self.in_grace.has(slot)
            || self.reasons[slot].is_in_combat
            || (self.reasons[slot].has_notifies && inputs.rules.pose().follow_notifies)
            || inputs.horde.flags(slot).contains(ActorFlags::ATTACKING);
        if needs_bones && inputs.net_mode != NetMode::CLIENT { Pose::REFRESH } else { Pose::MONTAGES_ONLY }
    }

    /// The first zombie from `start` on that a shot touches, and whose bones are not being refreshed.
    pub(super) fn find_stale(&self, inputs: &Inputs, shot: &Shot, start: usize) -> Option<usize> {
        let (spheres, start_cm) = (inputs.horde.spheres(), DVec3::from(shot.start_cm));
        let (direction, length_cm) = (DVec3::from(shot.end_cm) - start_cm).normalize_and_length();
        (start..inputs.horde.len()).find(|&slot| {
            let offset_cm = DVec3::from(spheres.position_cm(slot)) - start_cm;
            let nearest_cm = direction * offset_cm.dot(direction).clamp(0.0, length_cm);
            let reach_cm = spheres.radii_cm()[slot] + shot.radius_cm;
            offset_cm.distance_squared(nearest_cm) <= reach_cm * reach_cm && self.get(inputs, slot) != Pose::REFRESH
        })
    }

    pub(super) fn set_in_combat(&mut self, slot: usize, is_in_combat: bool) {
        self.reasons[slot].is_in_combat = is_in_combat;
    }

    pub(super) fn set_has_notifies(&mut self, slot: usize, has_notifies: bool) {
        self.reasons[slot].has_notifies = has_notifies;
    }

    pub(super) fn grant_grace(&mut self, slot: usize, grace_s: f64) {
        let until_s = &mut self.reasons[slot].grace_until_s;
        *until_s = until_s.max(self.now_s + grace_s);
        self.in_grace.set(slot, *until_s > self.now_s);
    }

    /// Advances the clock, and takes the lines of aim from the observers.
    pub(super) fn begin_frame(&mut self, inputs: &Inputs, elapsed_s: f64) {
        let settings = inputs.rules.pose();
        self.now_s += elapsed_s;
        self.aim_spread = libm::tan(f64::from(settings.aim_half_angle_degrees).to_radians());
        self.aims.clear();
        if settings.follow_aim && inputs.net_mode != NetMode::CLIENT {
            self.aims.extend(inputs.observers.lines_of_aim());
        }
    }

    /// Tests a block of zombies against the lines of aim, and ends the grace periods that have run out. Gives a bit for
    /// each zombie whose pose may have changed. The block starts at a multiple of 64.
    #[inline]
    pub(super) fn update_block(&mut self, inputs: &Inputs, block: Range<usize>) -> u64 {
        let (settings, spheres, start) = (inputs.rules.pose(), inputs.horde.spheres(), block.start);
        let aimed = inputs.simd.run(NearAim {
            axes_cm: spheres.axes_cm(block.clone()),
            radii_cm: &spheres.radii_cm()[block],
            aims: &self.aims,
            margin_cm: f64::from(settings.aim_margin_cm),
            spread: self.aim_spread,
        });
        let were_aimed = std::mem::replace(&mut self.aimed.words_mut()[start / 64], aimed);
        for slot in marked_slots(start, were_aimed & !aimed) {
            self.grant_grace(slot, f64::from(settings.aim_linger_s));
        }
        let graces = &mut self.in_grace.words_mut()[start / 64];
        let ended = marked_slots(start, *graces).filter(|&slot| self.reasons[slot].grace_until_s <= self.now_s);
        let ended = ended.fold(0, |word, slot| word | 1 << (slot - start));
        *graces &= !ended;
        (aimed ^ were_aimed) | ended
    }
}
