//! Chooses a walker's velocity among its neighbours.
//!
//! It swerves round those who are in its way, goes no faster than the one that is then ahead of it, and is pushed by any
//! that are too near. Of two walkers only one is ahead, so they never wait for each other.

use std::ops::Range;

use fearless_simd::{Simd, f32x8, i32x8, prelude::*};
use glam::Vec2;

use super::grid::{STEPS_PER_CM, STEPS_PER_CM_S, STEPS_PER_UNIT, Words};
use crate::lanes::{LANES, first_rows};
use crate::simd::Kernel;
use crate::walk::plane::direction_and_length;

/// Neighbours are judged by where they will be this much later. Much more makes a crowd sway.
pub(super) const LOOK_AHEAD_S: f32 = 0.04;
/// Nearer than this share of the sum of their radii, two bodies touch. A body is narrower than its capsule.
const TOUCH_SHARE: f32 = 0.72;
/// A body wider than the walker is heeded from this many times its radius, in time to swerve round it.
const SIGHT_RADII: f32 = 3.4;
/// The one ahead may stop dead, so this share of its speed over an amble is not counted on.
const CAUTION: f32 = 0.3;
const AMBLE_CM_S: f32 = 180.0;
/// A push doubles at this depth.
const STIFFENING_CM: f32 = 30.0;
/// The share of an overlap that is undone in a second.
const PUSH_PER_S: f32 = 3.0;
/// The tangent of the widest swerve.
const MOST_SWERVE: f32 = 1.15;
/// One who is farther to the side than this tangent can be edged past at this speed. The widest swerve is wider, or one
/// who stood would be a wall.
const BESIDE: f32 = 1.05;
const EDGING_CM_S: f32 = 32.0;
/// Centres that differ in height by more than this and their radii are on different floors.
const FLOOR_CM: f32 = 100.0;
/// The limit on the speed that is set by one who is not in the way.
const NO_LIMIT_CM_S: f32 = 1e6;

/// How much room a walker leaves: plenty where it can, and little where a crowd would otherwise hardly flow. Shares
/// are of the sum of two radii.
#[derive(Clone, Copy, Debug)]
pub(super) struct Manners {
    /// A queue closes up to this.
    queue_share: f32,
    /// One who is farther to the side can be passed.
    lane_share: f32,
    /// The share of the gap to the one ahead that is closed in a second.
    closing_per_s: f32,
}

impl Manners {
    /// Over which one set of manners gives way to the other.
    const FULLNESS: Range<f32> = 0.58..0.95;
    const IN_THE_OPEN: Self = Self { queue_share: 0.97, lane_share: 0.92, closing_per_s: 1.7 };
    const IN_A_CRUSH: Self = Self { queue_share: 0.75, lane_share: 0.53, closing_per_s: 4.5 };

    /// `fullness` is the share of the ground nearby that squares around the walkers would cover.
    #[inline(always)]
    pub(super) fn at(fullness: f32) -> Self {
        let (open, crush) = (Self::IN_THE_OPEN, Self::IN_A_CRUSH);
        let share = ((fullness - Self::FULLNESS.start) / (Self::FULLNESS.end - Self::FULLNESS.start)).clamp(0.0, 1.0);
        let between = |open: f32, crush: f32| open + (crush - open) * share;
        Self {
            queue_share: between(open.queue_share, crush.queue_share),
            lane_share: between(open.lane_share, crush.lane_share),
            closing_per_s: between(open.closing_per_s, crush.closing_per_s),
        }
    }
}

/// Eight entries of the grid, of which those from `end` on do not count.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Batch {
    pub(super) start: u32,
    pub(super) end: u32,
}

/// What the first pass leaves for the second: the offset, the velocity, the speed at which the gap may close, and half
/// the width of the lane.
pub(super) type Leaders = [[f32; LANES]; 6];

pub(super) struct AvoidKernel<'a> {
    pub(super) columns: &'a [Vec<i32>; 5],
    pub(super) batches: &'a [Batch],
    pub(super) leaders: &'a mut [Leaders],
    pub(super) entry: u32,
    pub(super) words: Words,
    /// Added to every offset: the walker's own move, and a little of its own that parts two in the same spot.
    pub(super) shift_cm: Vec2,
    /// From the grid's time to the time that is judged.
    pub(super) lead_s: f32,
    pub(super) reach_cm: f32,
    pub(super) manners: Manners,
    pub(super) wish: Vec2,
    pub(super) speed_cm_s: f32,
}

/// How near the nearest neighbour is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Company {
    None,
    Near,
    Touching,
}

type Choice = (Vec2, Company);

/// The speed at which one who goes at `speed_cm_s` can be followed closely.
fn followed(speed_cm_s: f32) -> f32 {
    speed_cm_s.max(0.0) - (speed_cm_s - AMBLE_CM_S).max(0.0) * CAUTION
}

#[inline(always)]
fn total(lanes: [f32; LANES]) -> f32 {
    let [a, b, c, d, e, f, g, h] = lanes;
    // Adding zero removes the sign of a zero, on which instruction sets disagree.
    (((a + e) + (c + g)) + ((b + f) + (d + h))) + 0.0
}

impl AvoidKernel<'_> {
    #[inline(always)]
    fn swerved(&self, swerves: [f32; LANES]) -> Vec2 {
        let swerve = (total(swerves) * MOST_SWERVE).clamp(-MOST_SWERVE, MOST_SWERVE);
        direction_and_length(self.wish - self.wish.perp() * swerve).0
    }

    #[inline(always)]
    fn slowness(&self) -> f32 {
        self.speed_cm_s.max(1.0).recip()
    }
}

#[inline(always)]
fn velocity(direction: Vec2, speed_cm_s: f32, pushes: [[f32; LANES]; 2]) -> Vec2 {
    direction * (speed_cm_s + 0.0) - Vec2::new(total(pushes[0]), total(pushes[1])) * PUSH_PER_S
}

impl Kernel for AvoidKernel<'_> {
    type Output = Choice;

    fn plain(self) -> Choice {
        let halves = |word: i32, steps: f32| Vec2::new((word << 16 >> 16) as f32, (word >> 16) as f32) * steps.recip();
        let (mut pushes, mut swerves, mut company) = ([[0.0; LANES]; 2], [0.0; LANES], Company::None);
        let (own, wish, slowness) = (self.words, self.wish, self.slowness());
        for (batch, leaders) in self.batches.iter().zip(&mut *self.leaders) {
            *leaders = Leaders::default();
            for (lane, entry) in (batch.start..batch.end).take(LANES).enumerate().filter(|it| it.1 != self.entry) {
                let [x, y, body, velocity, their_wish] = self.columns.each_ref().map(|column| column[entry as usize]);
                let velocity = halves(velocity, STEPS_PER_CM_S);
                let steps = Vec2::new(x.wrapping_sub(own[0]) as f32, y.wrapping_sub(own[1]) as f32);
                let offset = steps * STEPS_PER_CM.recip() + velocity * self.lead_s + self.shift_cm;
                let distance = offset.length_squared().sqrt().max(1e-3);
                let radii = ((body & 0xFFFF) + (own[2] & 0xFFFF)) as f32;
                let rise = (body.wrapping_sub(own[2] & !0xFFFF) >> 16) as f32;
                if distance >= ((body & 0xFFFF) as f32 * SIGHT_RADII).max(self.reach_cm)
                    || rise.abs() >= radii + FLOOR_CM
                {
                    continue;
                }
                company = company.max(if distance < radii * TOUCH_SHARE { Company::Touching } else { Company::Near });
                let gap = distance - radii * self.manners.queue_share;
                let depth = (-gap).max(0.0);
                let overlap = depth * (depth * STIFFENING_CM.recip() + 1.0) / distance;
                pushes[0][lane] += offset.x * overlap;
                pushes[1][lane] += offset.y * overlap;
                let along = offset.dot(wish);
                if along > 0.0 && along + offset.dot(halves(their_wish, STEPS_PER_UNIT)) > 0.0 {
                    // One who is near but not touching is kept pace with, or a packed file would grind to a halt.
                    let room = gap.max(0.0) + (distance - radii * TOUCH_SHARE).min(0.0);
                    let (closing, across) = (room * self.manners.closing_per_s, wish.perp_dot(offset));
                    let blocked = (1.0 - (velocity.dot(wish).max(0.0) + closing.max(0.0)) * slowness).max(0.0);
                    swerves[lane] += (blocked * (radii - across.abs()).max(0.0) / radii).copysign(across);
                    let half_width = radii * self.manners.lane_share;
                    let values = [offset.x, offset.y, velocity.x, velocity.y, closing, half_width];
                    leaders.iter_mut().zip(values).for_each(|(column, value)| column[lane] = value);
                }
            }
        }
        if company == Company::None {
            return (wish * self.speed_cm_s, Company::None);
        }
        let (direction, mut speed_cm_s) = (self.swerved(swerves), self.speed_cm_s);
        for leaders in &self.leaders[..self.batches.len()] {
            for [x, y, vx, vy, closing, half_width] in (0..LANES).map(|lane| leaders.map(|column| column[lane])) {
                let offset = Vec2::new(x, y);
                let (along, across) = (offset.dot(direction), direction.perp_dot(offset).abs());
                if along > 0.0 && across < half_width {
                    let least_cm_s = if across > along * BESIDE { EDGING_CM_S } else { 0.0 };
                    speed_cm_s = speed_cm_s.min((followed(Vec2::new(vx, vy).dot(direction)) + closing).max(least_cm_s));
                }
            }
        }
        (velocity(direction, speed_cm_s, pushes), company)
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> Choice {
        let zero = f32x8::splat(simd, 0.0);
        let (mut push_x, mut push_y, mut swerves) = (zero, zero, zero);
        let (mut near, mut touching) = (zero.simd_lt(0.0), zero.simd_lt(0.0));
        let (own, wish, slowness) = (self.words, self.wish, self.slowness());
        for (batch, leaders) in self.batches.iter().zip(&mut *self.leaders) {
            let entries = first_rows(simd).bitcast::<i32x8<S>>() + batch.start as i32;
            let counts = entries.simd_lt(batch.end as i32) & entries.simd_ne(self.entry as i32);
            let [x, y, body, velocity, their_wish] = self.columns;
            let body = load(simd, body, batch);
            let (vx, vy) = halves(load(simd, velocity, batch), STEPS_PER_CM_S);
            let x = float(load(simd, x, batch) - own[0]) * STEPS_PER_CM.recip() + vx * self.lead_s + self.shift_cm.x;
            let y = float(load(simd, y, batch) - own[1]) * STEPS_PER_CM.recip() + vy * self.lead_s + self.shift_cm.y;
            let distance = (x * x + y * y).sqrt().max(1e-3);
            let radii = float((body & 0xFFFF) + (own[2] & 0xFFFF));
            let rise = float((body - (own[2] & !0xFFFF)) >> 16);
            let is_near = counts
                & distance.simd_lt((float(body & 0xFFFF) * SIGHT_RADII).max(self.reach_cm))
                & rise.abs().simd_lt(radii + FLOOR_CM);
            near |= is_near;
            touching |= is_near & distance.simd_lt(radii * TOUCH_SHARE);
            let gap = distance - radii * self.manners.queue_share;
            let depth = (-gap).max(0.0);
            let overlap = is_near.select(depth * (depth * STIFFENING_CM.recip() + 1.0) / distance, zero);
            push_x += x * overlap;
            push_y += y * overlap;
            let (wish_x, wish_y) = halves(load(simd, their_wish, batch), STEPS_PER_UNIT);
            let along = x * wish.x + y * wish.y;
            let is_ahead = is_near & along.simd_gt(0.0) & (along + (x * wish_x + y * wish_y)).simd_gt(0.0);
            let room = gap.max(0.0) + (distance - radii * TOUCH_SHARE).min(0.0);
            let (closing, across) = (room * self.manners.closing_per_s, y * wish.x - x * wish.y);
            let blocked = (-(((vx * wish.x + vy * wish.y).max(0.0) + closing.max(0.0)) * slowness) + 1.0).max(0.0);
            swerves += is_ahead.select((blocked * (radii - across.abs()).max(0.0) / radii).copysign(across), zero);
            let half_width = is_ahead.select(radii * self.manners.lane_share, zero);
            *leaders = [x.into(), y.into(), vx.into(), vy.into(), closing.into(), half_width.into()];
        }
        if !near.any_true() {
            return (wish * self.speed_cm_s, Company::None);
        }
        let (direction, mut speeds) = (self.swerved(swerves.into()), f32x8::splat(simd, self.speed_cm_s));
        for [x, y, vx, vy, closing, half_width] in &self.leaders[..self.batches.len()] {
            let (x, y) = (f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y));
            let (vx, vy) = (f32x8::load_array_ref(simd, vx), f32x8::load_array_ref(simd, vy));
            let (along, across) = (x * direction.x + y * direction.y, (y * direction.x - x * direction.y).abs());
            let is_in_lane = along.simd_gt(0.0) & across.simd_lt(f32x8::load_array_ref(simd, half_width));
            let least = across.simd_gt(along * BESIDE).select(f32x8::splat(simd, EDGING_CM_S), zero);
            let theirs = (vx * direction.x + vy * direction.y).max(0.0);
            let limit = theirs - (theirs - AMBLE_CM_S).max(0.0) * CAUTION + f32x8::load_array_ref(simd, closing);
            speeds = speeds.min(is_in_lane.select(limit.max(least), f32x8::splat(simd, NO_LIMIT_CM_S)));
        }
        let company = if touching.any_true() { Company::Touching } else { Company::Near };
        (velocity(direction, speeds.reduce_min(), [push_x.into(), push_y.into()]), company)
    }
}

#[inline(always)]
fn load<S: Simd>(simd: S, column: &[i32], batch: &Batch) -> i32x8<S> {
    i32x8::from_slice(simd, &column[batch.start as usize..batch.start as usize + LANES])
}

#[inline(always)]
fn float<S: Simd>(whole: i32x8<S>) -> f32x8<S> {
    whole.to_float()
}

#[inline(always)]
fn halves<S: Simd>(words: i32x8<S>, steps: f32) -> (f32x8<S>, f32x8<S>) {
    (float(words << 16 >> 16) * steps.recip(), float(words >> 16) * steps.recip())
}
