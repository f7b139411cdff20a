//! The adaptive policy: works out where each client is showing each zombie, and how badly that needs correcting.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};
use glam::Vec3;

use super::clock::{TICKS_PER_S, Window};
use super::connection::Connection;
use super::lanes::{gather_bodies, has_all, lanes};
use super::measure;
use super::position::{Body, STEPS_PER_CM, pose};
use super::relevance::World;
use super::sight::{Eye, Sight};
use super::table::{LANES, Predictions, Table, state};
use crate::settings::AdaptiveSettings;
use crate::vector::Kernel;

/// The urgency of a row that need not be sent.
pub(super) const NOT_DUE: f32 = f32::NEG_INFINITY;
/// Errors count up to here, which leaves the scores above for the two tiers that outrank any error.
const MOST_FOR_ERROR: f32 = 4_000.0;
const ATTACKER_TIER: f32 = 4_096.0;
const MOST_ERRORS_AMONG_ATTACKERS: f32 = 3.0;
const OVERDUE_TIER: f32 = 17_000.0;
/// The bits of a float rise with its logarithm. At this rate no age reaches the highest score, where the oldest would tie
/// with the rest and could starve.
const OVERDUE_PER_BIT: f32 = 2_100.0 / (1 << 23) as f32;
/// A change that a player would notice counts as an error this many times the limit.
pub(super) const NOTICEABLE_CHANGE: f32 = 16.0;
/// On a lossy stream, correcting sooner leaves room for an update to be late.
const LIMIT_SHARE_UNDER_LOSS: f32 = 0.8;
/// Half of a screen 1,920 pixels wide, which spans 45°.
const PIXELS_PER_RADIAN: f32 = 960.0;
/// Nearer than this, an error counts as no larger, or a zombie at arm's length would be sent in every frame.
const NEAREST_STEPS: f32 = 200.0 * STEPS_PER_CM as f32;
/// Turns the top 24 bits of a phase into a share from 0 to 1.
const SHARE_PER_PHASE: f32 = 1.0 / (1 << 24) as f32;

/// How one viewer sees errors.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lens {
    steps: [i32; 3],
    direction: [f32; 3],
    /// The cosine of the half angle of view and guard band, times its own magnitude.
    signed_cos_squared: f32,
    /// Turns an angle into multiples of the limit, in view and out of it.
    gains: [f32; 2],
}

impl Lens {
    fn new(eye: &Eye, settings: &AdaptiveSettings, round_trip_s: f32, limit_share: f32) -> Self {
        let direction = Vec3::from(eye.viewer.direction).as_dvec3().normalize_or_zero().as_vec3();
        let half_degrees =
            eye.viewer.fov_degrees / 2.0 + settings.guard_degrees + settings.guard_degrees_per_s * round_trip_s;
        let sees_all = direction == Vec3::ZERO || half_degrees >= 180.0;
        let cos = if sees_all { -2.0 } else { libm::cosf(half_degrees.to_radians()) };
        let limits_px = [settings.max_error_px, settings.max_offscreen_error_px.max(settings.max_error_px)];
        Self {
            steps: eye.steps,
            direction: direction.to_array(),
            signed_cos_squared: cos * cos.abs(),
            gains: limits_px.map(|limit_px| PIXELS_PER_RADIAN * eye.viewer.zoom() / (limit_px * limit_share)),
        }
    }
}

impl Connection {
    pub(super) fn fill_lenses(&self, world: World<'_>, lenses: &mut Vec<Lens>) {
        let limit_share = if self.is_stream_lossy(world) { LIMIT_SHARE_UNDER_LOSS } else { 1.0 };
        let lens = |eye| Lens::new(eye, &world.settings.adaptive, self.link.round_trip_s, limit_share);
        lenses.clear();
        lenses.extend(self.sight.eyes.iter().map(lens));
    }
}

/// How the keenest of a connection's viewers sees one place.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scrutiny {
    /// The square of the multiples of the limit that one step of offset makes.
    pub(super) gain_squared: f32,
    pub(super) is_in_view: bool,
    nearest_squared: f32,
}

impl Scrutiny {
    pub(super) fn of(body: &Body, lenses: &[Lens], settings: &AdaptiveSettings) -> Self {
        let mut scrutiny = Self { gain_squared: 0.0, is_in_view: false, nearest_squared: f32::MAX };
        for lens in lenses {
            let [x, y, z] = std::array::from_fn(|axis| body.0[axis].wrapping_sub(lens.steps[axis]) as f32);
            let distance_squared = x * x + y * y + z * z;
            let ahead = x * lens.direction[0] + y * lens.direction[1] + z * lens.direction[2];
            let is_in_view = ahead * ahead.abs() >= distance_squared * lens.signed_cos_squared
                || distance_squared < squared_steps(settings.near_distance_cm);
            let gain = lens.gains[usize::from(!is_in_view)];
            scrutiny.gain_squared =
                scrutiny.gain_squared.max(gain * gain / distance_squared.max(NEAREST_STEPS * NEAREST_STEPS));
            scrutiny.is_in_view |= is_in_view;
            scrutiny.nearest_squared = scrutiny.nearest_squared.min(distance_squared);
        }
        scrutiny
    }
}

pub(super) fn squared_steps(distance_cm: f32) -> f32 {
    let steps = distance_cm * STEPS_PER_CM as f32;
    steps * steps
}

/// Measures each row, and writes its urgency: a score if its prediction needs correcting, and `NOT_DUE` if not.
pub(super) struct Foresight<'a> {
    pub(super) table: &'a Table,
    pub(super) bodies: &'a [Body],
    pub(super) sight: &'a Sight,
    pub(super) lenses: &'a [Lens],
    pub(super) window: Window,
    pub(super) settings: &'a AdaptiveSettings,
    /// How long a client moves a zombie on before it gives up.
    pub(super) coast_ticks: f32,
    pub(super) steps_squared: &'a mut [f32],
    pub(super) urgencies: &'a mut [f32],
}

/// How a zombie differs from what a client shows, in multiples of the limits.
pub(super) struct Deviation {
    pub(super) scrutiny: Scrutiny,
    pub(super) offset_errors: f32,
    pub(super) turn_errors: f32,
    pub(super) is_changed: bool,
}

impl Deviation {
    pub(super) fn of(
        known: &Predictions,
        row: usize,
        body: &Body,
        scrutiny: Scrutiny,
        coasted_ticks: f32,
        settings: &AdaptiveSettings,
    ) -> Self {
        let [x, y, z] = std::array::from_fn(|axis| {
            let moved = body.0[axis].wrapping_sub(known.steps[axis][row]) as f32;
            moved - known.steps_per_tick[axis][row] * coasted_ticks
        });
        let turn = (body.pose() & pose::YAW).wrapping_sub(known.poses[row] & pose::YAW) as i32 as f32;
        Self {
            scrutiny,
            offset_errors: ((x * x + y * y + z * z) * scrutiny.gain_squared).sqrt(),
            turn_errors: if scrutiny.is_in_view { turn.abs() * turn_gain(settings) } else { 0.0 },
            is_changed: (body.pose() ^ known.poses[row]) & pose::STATE != 0,
        }
    }
}

fn turn_gain(settings: &AdaptiveSettings) -> f32 {
    360.0 / pose::FULL_TURN / settings.max_turn_degrees
}

/// What both versions work out once.
struct Constants {
    /// Multiples of the limit for one unit of turn.
    turn_gain: f32,
    /// Older than this, a prediction would pass the longest gap before the next frame.
    stale_ticks: f32,
    overdue_ticks: f32,
}

impl Foresight<'_> {
    fn constants(&self) -> Constants {
        Constants {
            turn_gain: turn_gain(self.settings),
            stale_ticks: self.window.last_age_within(self.settings.max_gap_s) as f32,
            overdue_ticks: self.settings.overdue_s * TICKS_PER_S as f32,
        }
    }
}

impl Kernel for Foresight<'_> {
    type Output = ();

    fn plain(self) {
        let (constants, table, known) = (self.constants(), self.table, &self.table.predictions);
        for (row, urgency) in self.urgencies[..table.handles.len()].iter_mut().enumerate() {
            let body = &self.bodies[table.slot(row)];
            self.steps_squared[row] = measure::nearest(body, &self.sight.eyes, self.sight.height_mask());
            let scrutiny = Scrutiny::of(body, self.lenses, self.settings);
            let age_ticks = (self.window.now_ticks.wrapping_sub(known.made_at_ticks[row]) & i32::MAX as u32) as f32;
            let Deviation { offset_errors, turn_errors, is_changed, .. } =
                Deviation::of(known, row, body, scrutiny, age_ticks.min(self.coast_ticks), self.settings);
            let change_errors = if scrutiny.is_in_view { NOTICEABLE_CHANGE } else { 1.0 };
            let errors = offset_errors.max(turn_errors).max(if is_changed { change_errors } else { 0.0 });

            // A first gap of random length keeps zombies that entered together from being refreshed together.
            let share =
                if table.has(row, state::FRESH) { (table.phases[row] >> 8) as f32 * SHARE_PER_PHASE } else { 1.0 };
            let is_due =
                errors >= 1.0 || (age_ticks > constants.stale_ticks * share && !table.has(row, state::DORMANT));
            let is_attacker = body.pose() & pose::ATTACKING != 0
                && scrutiny.nearest_squared < squared_steps(self.settings.attacker_distance_cm);
            *urgency = if !is_due || !table.has(row, state::PREDICTED) {
                NOT_DUE
            } else if age_ticks >= constants.overdue_ticks {
                (age_ticks.to_bits() - constants.overdue_ticks.to_bits()) as f32 * OVERDUE_PER_BIT + OVERDUE_TIER
            } else if is_attacker {
                (errors.min(MOST_ERRORS_AMONG_ATTACKERS) + 1.0) * ATTACKER_TIER
            } else {
                (table.biases[row] + table.starvation_weights[row] * errors).min(MOST_FOR_ERROR)
            };
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        match (&self.sight.eyes[..], self.lenses) {
            // The usual case, compiled apart so that it has no inner loops.
            (&[eye], &[lens]) => self.vector_from(simd, &[eye], &[lens]),
            (eyes, lenses) => self.vector_from(simd, eyes, lenses),
        }
    }
}

impl Foresight<'_> {
    #[inline(always)]
    fn vector_from<S: Simd>(self, simd: S, eyes: &[Eye], lenses: &[Lens]) {
        let (constants, table, known) = (self.constants(), self.table, &self.table.predictions);
        let chunks = table.handles.len() / LANES;
        let (slots, states) = (lanes(&table.slots, chunks), lanes(&table.states, chunks));
        let (phases, biases) = (lanes(&table.phases, chunks), lanes(&table.biases, chunks));
        let (weights, poses) = (lanes(&table.starvation_weights, chunks), lanes(&known.poses, chunks));
        let made_at_ticks = lanes(&known.made_at_ticks, chunks);
        let steps = known.steps.each_ref().map(|column| lanes(column, chunks));
        let steps_per_tick = known.steps_per_tick.each_ref().map(|column| lanes(column, chunks));
        let urgencies = &mut self.urgencies.as_chunks_mut::<LANES>().0[..chunks];
        let steps_squared = &mut self.steps_squared.as_chunks_mut::<LANES>().0[..chunks];
        let height_mask = self.sight.height_mask();
        let (near_squared, attacker_squared) =
            (squared_steps(self.settings.near_distance_cm), squared_steps(self.settings.attacker_distance_cm));
        let (zero, one) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, 1.0));

        for chunk in 0..chunks {
            let body = gather_bodies(simd, self.bodies, &slots[chunk]);
            measure::nearest_of_lanes(simd, &body, eyes, height_mask).store_array(&mut steps_squared[chunk]);
            let row_states = u32x8::load_array_ref(simd, &states[chunk]);
            let is_predicted = has_all(row_states, state::PREDICTED);
            if !is_predicted.any_true() {
                urgencies[chunk] = [NOT_DUE; LANES];
                continue;
            }

            let (mut gain_squared, mut nearest_squared) = (zero, f32x8::splat(simd, f32::MAX));
            let mut is_in_view = zero.simd_gt(one);
            for lens in lenses {
                let x: f32x8<S> = (body[0] - lens.steps[0]).to_float();
                let y: f32x8<S> = (body[1] - lens.steps[1]).to_float();
                let z: f32x8<S> = (body[2] - lens.steps[2]).to_float();
                let distance_squared = x * x + y * y + z * z;
                let ahead = x * lens.direction[0] + y * lens.direction[1] + z * lens.direction[2];
                let is_seen = (ahead * ahead.abs()).simd_ge(distance_squared * lens.signed_cos_squared)
                    | distance_squared.simd_lt(near_squared);
                let gain = is_seen.select(f32x8::splat(simd, lens.gains[0]), f32x8::splat(simd, lens.gains[1]));
                gain_squared = gain_squared.max(gain * gain / distance_squared.max(NEAREST_STEPS * NEAREST_STEPS));
                is_in_view |= is_seen;
                nearest_squared = nearest_squared.min(distance_squared);
            }

            let age_ticks =
                u32x8::splat(simd, self.window.now_ticks) - u32x8::load_array_ref(simd, &made_at_ticks[chunk]);
            let age_ticks: f32x8<S> = (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).to_float();
            let mut offset_squared = zero;
            for axis in 0..3 {
                let moved: f32x8<S> = (body[axis] - i32x8::load_array_ref(simd, &steps[axis][chunk])).to_float();
                let offset =
                    moved - f32x8::load_array_ref(simd, &steps_per_tick[axis][chunk]) * age_ticks.min(self.coast_ticks);
                offset_squared += offset * offset;
            }
            let offset_errors = (offset_squared * gain_squared).sqrt();
            let (true_pose, known_pose): (u32x8<S>, _) =
                (body[3].bitcast(), u32x8::load_array_ref(simd, &poses[chunk]));
            let turn: f32x8<S> = ((true_pose & pose::YAW) - (known_pose & pose::YAW)).bitcast::<i32x8<S>>().to_float();
            let turn_errors = is_in_view.select(turn.abs() * constants.turn_gain, zero);
            let is_unchanged = ((true_pose ^ known_pose) & pose::STATE).simd_eq(0);
            let change_errors = is_in_view.select(f32x8::splat(simd, NOTICEABLE_CHANGE), one);
            let errors = offset_errors.max(turn_errors).max(is_unchanged.select(zero, change_errors));

            let phase: f32x8<S> = (u32x8::load_array_ref(simd, &phases[chunk]) >> 8).bitcast::<i32x8<S>>().to_float();
            let share = has_all(row_states, state::FRESH).select(phase * SHARE_PER_PHASE, one);
            let is_due = errors.simd_ge(one)
                | (age_ticks.simd_gt(share * constants.stale_ticks) & (row_states & state::DORMANT).simd_eq(0));
            let is_attacker = has_all(true_pose, pose::ATTACKING) & nearest_squared.simd_lt(attacker_squared);
            let ordinary =
                f32x8::load_array_ref(simd, &biases[chunk]) + f32x8::load_array_ref(simd, &weights[chunk]) * errors;
            let as_attacker = (errors.min(MOST_ERRORS_AMONG_ATTACKERS) + 1.0) * ATTACKER_TIER;
            let overdue_bits: f32x8<S> =
                (age_ticks.bitcast::<i32x8<S>>() - constants.overdue_ticks.to_bits() as i32).to_float();
            let urgency = age_ticks.simd_ge(constants.overdue_ticks).select(
                overdue_bits * OVERDUE_PER_BIT + OVERDUE_TIER,
                is_attacker.select(as_attacker, ordinary.min(MOST_FOR_ERROR)),
            );
            (is_due & is_predicted).select(urgency, f32x8::splat(simd, NOT_DUE)).store_array(&mut urgencies[chunk]);
        }
    }
}
