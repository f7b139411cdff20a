//! A server's records, as dense columns.

use glam::DVec3;

use super::records::{ActorHolds, CrowdKind, CrowdRecord};
use super::rows::Rows;
use crate::fixed_point::{STEPS_PER_CM, wrapped};
use crate::stagger::phase_of;
use crate::{ActorFlags, ActorState, Handle};

const BUSY: u32 = ActorFlags::ATTACKING.0 | ActorFlags::FALLING.0 | ActorFlags::ROOT_MOTION.0;
const NOTCH_BITS: u32 = 10;
pub(super) const NOTCH_CM: f64 = (1 << NOTCH_BITS) as f64 / STEPS_PER_CM;

/// A position in notches of 16 cm, which wrap. A difference of two is never a whole notch longer than the true one.
#[inline]
pub(super) fn notches(position_cm: DVec3) -> [i16; 3] {
    let [x, y, z] = wrapped(position_cm);
    [(x >> NOTCH_BITS) as i16, (y >> NOTCH_BITS) as i16, (z >> NOTCH_BITS) as i16]
}

/// All of a record that does not change with a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub(super) kind: u32,
    pub(super) health: f32,
    pub(super) game_bits: u32,
    pub(super) speed_cm_s: f32,
    pub(super) holds: ActorHolds,
    pub(super) has_actor: bool,
    /// Nearness neither gives it an actor nor takes one before this.
    pub(super) next_swap_s: f64,
    pub(super) added_at_s: f64,
    /// It means nothing while it lives.
    pub(super) died_at_s: f64,
}

impl Member {
    pub(super) fn new(handle: Handle, number: u32, kind: &CrowdKind, now_s: f64) -> Self {
        let share = phase_of(handle.index() as u64 + 31 * u64::from(handle.generation())) as f32;
        Self {
            kind: number,
            health: kind.health,
            game_bits: 0,
            speed_cm_s: kind.min_speed_cm_s + (kind.max_speed_cm_s - kind.min_speed_cm_s) * share,
            holds: ActorHolds::NONE,
            has_actor: false,
            next_swap_s: now_s,
            added_at_s: now_s,
            died_at_s: now_s,
        }
    }

    pub(super) fn is_alive(&self) -> bool {
        self.health > 0.0
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Members {
    rows: Rows,
    details: Vec<Member>,
    states: Vec<ActorState>,
    /// The positions again, by axis and in [`notches`], for the vector units.
    notches: [Vec<i16>; 3],
}

impl Members {
    #[inline]
    pub(super) fn rows(&self) -> &Rows {
        &self.rows
    }

    pub(super) fn len(&self) -> usize {
        self.states.len()
    }

    #[inline]
    pub(super) fn get(&self, row: usize) -> &Member {
        &self.details[row]
    }

    pub(super) fn get_mut(&mut self, row: usize) -> &mut Member {
        &mut self.details[row]
    }

    #[inline]
    pub(super) fn states(&self) -> &[ActorState] {
        &self.states
    }

    #[inline]
    pub(super) fn position_cm(&self, row: usize) -> DVec3 {
        self.states[row].position_cm.into()
    }

    #[inline(always)]
    pub(super) fn notches(&self) -> &[Vec<i16>; 3] {
        &self.notches
    }

    pub(super) fn must_keep_actor(&self, row: usize) -> bool {
        let member = &self.details[row];
        // A corpse may be left falling, or holding a montage's last frame, for good.
        let is_busy = member.holds != ActorHolds::NONE || self.states[row].flags.0 & BUSY != 0;
        if member.is_alive() { is_busy } else { member.holds.contains(ActorHolds::PINNED) }
    }

    pub(super) fn record(&self, row: usize) -> CrowdRecord {
        let Member { kind, health, game_bits, speed_cm_s, holds, has_actor, .. } = self.details[row];
        CrowdRecord { state: self.states[row], kind, health, game_bits, speed_cm_s, holds, has_actor: has_actor.into() }
    }

    pub(super) fn push(&mut self, state: &ActorState, member: Member) {
        self.rows.push(state.actor);
        self.details.push(member);
        self.states.push(*state);
        self.notches.iter_mut().zip(notches(state.position_cm.into())).for_each(|(column, notch)| column.push(notch));
    }

    #[inline]
    pub(super) fn set_state(&mut self, row: usize, state: &ActorState) {
        self.states[row] = *state;
        let ([xs, ys, zs], [x, y, z]) = (&mut self.notches, notches(state.position_cm.into()));
        (xs[row], ys[row], zs[row]) = (x, y, z);
    }

    pub(super) fn swap_remove(&mut self, row: usize) {
        self.rows.swap_remove(row);
        self.details.swap_remove(row);
        self.states.swap_remove(row);
        self.notches.iter_mut().for_each(|column| _ = column.swap_remove(row));
    }
}
