//! The one pass over a connection's table in a frame: it measures each row, turns its dial and scores it.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

use super::clock::Window;
use super::foresight::{NOT_DUE, NOTICEABLE_CHANGE};
use super::lanes::{bit_where, gather_bodies, has_all, lanes};
use super::order::{self, Entry};
use super::position::{Body, CM_PER_STEP};
use super::sight::Sight;
use super::table::{LANES, Table, state};
use crate::Settings;
use crate::vector::Kernel;

/// The scan's distances are off by less than this share plus `ROUNDING_CM`, so it nominates rows that much early.
const ROUNDING_SHARE: f32 = 1e-6;
const ROUNDING_CM: f32 = 0.05;
/// The square of the distance when there is no viewer: beyond any cull distance, yet finite.
const UNSEEN_STEPS_SQUARED: f32 = 1e32;
const TURNS_PER_RATE: f32 = 1.0 / (1_u64 << 32) as f32;
const TICKING: u32 = state::HELD | state::CLOCKED;

/// What a scan found.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    /// The held rows that are due, in row order. Only the first `due_count` mean anything.
    pub(super) due: Vec<Entry>,
    pub(super) due_count: usize,
    /// The rows that may enter or leave, in order.
    pub(super) nominated: Vec<u32>,
    /// The states of the due rows, joined with `|`.
    pub(super) due_states: u32,
}

impl Findings {
    pub(super) fn make_room(&mut self, rows: usize) {
        self.due.resize(self.due.len().max(rows + LANES), 0);
        self.nominated.clear();
        self.nominated.reserve(rows);
        (self.due_count, self.due_states) = (0, 0);
    }
}

pub(super) struct Scan<'a> {
    pub(super) table: &'a mut Table,
    pub(super) bodies: &'a [Body],
    pub(super) sight: &'a Sight,
    pub(super) window: Window,
    pub(super) settings: &'a Settings,
    /// By row, what the adaptive policy found; unused unless the table has predictions.
    pub(super) urgencies: &'a [f32],
    pub(super) findings: &'a mut Findings,
}

/// What both versions of the scan work out once.
struct Constants {
    enter_scale: f32,
    leave_scale: f32,
    /// A row with any of these bits is nominated at any distance.
    nominating_states: u32,
    /// All ones, or zero to ignore height.
    height_mask: i32,
    /// No rate counts as more than one period a frame.
    most_turns_per_tick: f32,
    /// An unmarked zombie within this distance is due once it is older than `floor_age_ticks`.
    floor_distance_cm: f32,
    floor_age_ticks: f32,
}

impl Scan<'_> {
    fn constants(&self) -> Constants {
        Constants {
            enter_scale: 1.0 + ROUNDING_SHARE,
            leave_scale: (1.0 + self.settings.graph.leave_margin) * (1.0 - ROUNDING_SHARE),
            nominating_states: state::FAR | state::LINGERING | if self.sight.is_scattered { state::HELD } else { 0 },
            height_mask: if self.sight.ignores_height { 0 } else { -1 },
            most_turns_per_tick: 1.0 / self.window.length_ticks.max(1) as f32,
            floor_distance_cm: self.settings.zombies.lod1_distance_cm,
            floor_age_ticks: self.window.last_age_within(self.settings.adaptive.unmarked_rate_hz.recip()) as f32,
        }
    }
}

impl Kernel for Scan<'_> {
    type Output = ();

    fn plain(self) {
        let constants = self.constants();
        let Self { table, bodies, sight, window, urgencies, findings, .. } = self;
        for row in 0..table.len() {
            let body = bodies[table.slot(row)].0;
            let steps_squared = sight.eyes.iter().fold(UNSEEN_STEPS_SQUARED, |nearest, eye| {
                let offset = |axis: usize| body[axis].wrapping_sub(eye.steps[axis]);
                let (x, y, z) = (offset(0) as f32, offset(1) as f32, (offset(2) & constants.height_mask) as f32);
                nearest.min(x * x + y * y + z * z)
            });
            let distance_cm = steps_squared.sqrt() * CM_PER_STEP;

            let (mut row_state, rate, cull_cm) = (table.states[row], table.rates[row], table.culls_cm[row]);
            if row_state & TICKING == TICKING {
                let dial = rate.wrapping_mul(window.now_ticks).wrapping_add(table.phases[row]);
                let (passed_zero, is_fast) = (dial < rate.wrapping_mul(window.length_ticks), rate >= window.once_rate);
                let (ticked, was_owed) = (passed_zero || is_fast, row_state & state::OWED != 0);
                // After a real hitch nothing is owed: two full frames in a row would only cause the next one.
                let is_owed = (passed_zero && is_fast && rate < window.twice_rate) || (ticked && was_owed);
                row_state &= !state::OWED;
                row_state |=
                    if ticked || was_owed { state::PENDING } else { 0 } | if is_owed { state::OWED } else { 0 };
                table.states[row] = row_state;
            }

            let may_cross = match row_state & state::HELD {
                0 => cull_cm > 0.0 && distance_cm - ROUNDING_CM < cull_cm * constants.enter_scale,
                _ => distance_cm + ROUNDING_CM >= cull_cm * constants.leave_scale,
            };
            if may_cross || row_state & constants.nominating_states != 0 {
                findings.nominated.push(row as u32);
            }

            let age_ticks = (window.now_ticks.wrapping_sub(table.sent_at_ticks[row]) & i32::MAX as u32) as f32;
            let periods = age_ticks * (rate as f32 * TURNS_PER_RATE).min(constants.most_turns_per_tick);
            let nearness = 1.0 - (distance_cm / cull_cm.max(ROUNDING_CM)).min(2.0);
            let (bias, weight) = (table.biases[row], table.starvation_weights[row]);
            let is_pending = row_state & state::PENDING != 0;
            let mut score =
                if is_pending { bias + weight * periods + table.nearness_weights[row] * nearness } else { NOT_DUE };
            if row_state & state::PREDICTED != 0 {
                let is_repeat_due = row_state & state::REPEATING != 0
                    && window.now_ticks.wrapping_sub(table.predictions.repeat_at_ticks[row]) as i32 >= 0;
                let is_at_floor = row_state & state::UNMARKED != 0
                    && distance_cm < constants.floor_distance_cm
                    && age_ticks > constants.floor_age_ticks;
                let errors = if is_pending { NOTICEABLE_CHANGE } else { 1.0 };
                score = urgencies[row].max(if is_pending || is_repeat_due || is_at_floor {
                    bias + weight * errors
                } else {
                    NOT_DUE
                });
            }
            if score > NOT_DUE {
                findings.due[findings.due_count] = order::entry(score, row as u32);
                findings.due_count += 1;
                findings.due_states |= row_state;
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        let constants = self.constants();
        let Self { table, bodies, sight, window, urgencies, findings, .. } = self;
        let chunks = table.handles.len() / LANES;
        let states = &mut table.states.as_chunks_mut::<LANES>().0[..chunks];
        let (handles, culls_cm) = (lanes(&table.handles, chunks), lanes(&table.culls_cm, chunks));
        let (rates, phases) = (lanes(&table.rates, chunks), lanes(&table.phases, chunks));
        let (sent_at_ticks, biases) = (lanes(&table.sent_at_ticks, chunks), lanes(&table.biases, chunks));
        let starvation_weights = lanes(&table.starvation_weights, chunks);
        let nearness_weights = lanes(&table.nearness_weights, chunks);
        let predicted = table
            .has_predictions
            .then(|| (lanes(urgencies, chunks), lanes(&table.predictions.repeat_at_ticks, chunks)));
        let (due, mut due_count) = (&mut findings.due[..], 0);
        let zero = u32x8::splat(simd, 0);
        let mut due_states = zero;

        for chunk in 0..chunks {
            let [body_x, body_y, body_z, _] = gather_bodies(simd, bodies, &handles[chunk]);
            let mut steps_squared = f32x8::splat(simd, UNSEEN_STEPS_SQUARED);
            for eye in &sight.eyes {
                let (x, y): (f32x8<S>, f32x8<S>) =
                    ((body_x - eye.steps[0]).to_float(), (body_y - eye.steps[1]).to_float());
                let z: f32x8<S> = ((body_z - eye.steps[2]) & constants.height_mask).to_float();
                steps_squared = steps_squared.min(x * x + y * y + z * z);
            }
            let distance_cm = steps_squared.sqrt() * CM_PER_STEP;

            let old_states = u32x8::load_array_ref(simd, &states[chunk]);
            let rate = u32x8::load_array_ref(simd, &rates[chunk]);
            let signed_rate: i32x8<S> = rate.bitcast();
            let dial = rate * window.now_ticks + u32x8::load_array_ref(simd, &phases[chunk]);
            let passed_zero = dial.simd_lt(rate * window.length_ticks);
            let is_fast = signed_rate.simd_gt(window.once_rate as i32 - 1);
            let (ticked, was_owed) = (passed_zero | is_fast, has_all(old_states, state::OWED));
            let is_owed = (passed_zero & is_fast & signed_rate.simd_lt(window.twice_rate as i32)) | (ticked & was_owed);
            let ticked_states = (old_states & !state::OWED)
                | bit_where(ticked | was_owed, state::PENDING)
                | bit_where(is_owed, state::OWED);
            let new_states = has_all(old_states, TICKING).select(ticked_states, old_states);
            new_states.store_array(&mut states[chunk]);

            let cull_cm = f32x8::load_array_ref(simd, &culls_cm[chunk]);
            let may_enter = cull_cm.simd_gt(0.0) & (distance_cm - ROUNDING_CM).simd_lt(cull_cm * constants.enter_scale);
            let may_leave = (distance_cm + ROUNDING_CM).simd_ge(cull_cm * constants.leave_scale);
            let is_plain = (new_states & constants.nominating_states).simd_eq(0);
            let mut nominated =
                (has_all(new_states, state::HELD).select(may_leave, may_enter) | !is_plain).to_bitmask();
            while nominated != 0 {
                findings.nominated.push((chunk * LANES) as u32 + nominated.trailing_zeros());
                nominated &= nominated - 1;
            }

            let age_ticks = u32x8::splat(simd, window.now_ticks) - u32x8::load_array_ref(simd, &sent_at_ticks[chunk]);
            let age_ticks: f32x8<S> = (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).to_float();
            let periods =
                age_ticks * (signed_rate.to_float::<f32x8<S>>() * TURNS_PER_RATE).min(constants.most_turns_per_tick);
            let nearness = f32x8::splat(simd, 1.0) - (distance_cm / cull_cm.max(ROUNDING_CM)).min(2.0);
            let bias = f32x8::load_array_ref(simd, &biases[chunk]);
            let weight = f32x8::load_array_ref(simd, &starvation_weights[chunk]);
            let mut scores = bias + weight * periods + f32x8::load_array_ref(simd, &nearness_weights[chunk]) * nearness;
            let mut is_due = has_all(new_states, state::PENDING);
            if let Some((urgencies, repeat_at_ticks)) = predicted {
                let waited_ticks =
                    u32x8::splat(simd, window.now_ticks) - u32x8::load_array_ref(simd, &repeat_at_ticks[chunk]);
                let is_repeat_due =
                    has_all(new_states, state::REPEATING) & waited_ticks.bitcast::<i32x8<S>>().simd_gt(-1);
                let is_at_floor = has_all(new_states, state::UNMARKED)
                    & distance_cm.simd_lt(constants.floor_distance_cm)
                    & age_ticks.simd_gt(constants.floor_age_ticks);
                let errors = is_due.select(f32x8::splat(simd, NOTICEABLE_CHANGE), f32x8::splat(simd, 1.0));
                let for_changes =
                    (is_due | is_repeat_due | is_at_floor).select(bias + weight * errors, f32x8::splat(simd, NOT_DUE));
                let urgency = f32x8::load_array_ref(simd, &urgencies[chunk]).max(for_changes);
                let is_predicted = has_all(new_states, state::PREDICTED);
                scores = is_predicted.select(urgency, scores);
                is_due |= is_predicted & urgency.simd_gt(NOT_DUE);
            }
            let rows = u32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + (chunk * LANES) as u32;
            order::entries(simd, scores, rows).compress(is_due).store_slice(&mut due[due_count..due_count + LANES]);
            due_count += is_due.to_bitmask().count_ones() as usize;
            due_states |= is_due.select(new_states, zero);
        }
        findings.due_count = due_count;
        findings.due_states = due_states.to_array().into_iter().fold(0, |all, lane| all | lane);
    }
}
