//! The pass over a connection's measured table that finds the rows that are due, and those that may enter or leave.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

use super::clock::Window;
use super::foresight::{NOT_DUE, squared_steps};
use super::lanes::{bit_where, first_rows, has_all, lanes};
use super::order::Entry;
use super::position::STEPS_PER_CM;
use super::score::CARRIER;
use super::table::{LANES, Table, state};
use crate::Settings;
use crate::vector::Kernel;

/// Measured distances are off by less than this share, so rows are nominated that much early.
const ROUNDING_SHARE: f32 = 1e-6;
const TICKING: u32 = state::HELD | state::CLOCKED;
const FLOORED: u32 = state::UNMARKED | state::PREDICTED;

/// What a scan found.
#[derive(Clone, Debug, Default)]
pub(super) struct Findings {
    /// The held rows that are due, in row order, and once scored their entries. Only the first `due_count` mean anything.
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
    pub(super) window: Window,
    pub(super) settings: &'a Settings,
    /// Distances cannot be trusted for any held row.
    pub(super) is_scattered: bool,
    /// By row.
    pub(super) steps_squared: &'a [f32],
    /// By row, what the adaptive policy found; unused unless the table has predictions.
    pub(super) urgencies: &'a [f32],
    pub(super) findings: &'a mut Findings,
}

/// What both versions of the scan work out once.
struct Constants {
    /// Turn a cull distance into the steps at which a row enters, and leaves.
    enter_scale: f32,
    leave_scale: f32,
    /// A row with any of these bits is nominated at any distance.
    nominating_states: u32,
    /// An unmarked zombie this near is due once it is older than `floor_age_ticks`.
    floor_steps_squared: f32,
    floor_age_ticks: i32,
}

impl Scan<'_> {
    fn constants(&self) -> Constants {
        Constants {
            enter_scale: STEPS_PER_CM as f32 * (1.0 + ROUNDING_SHARE),
            leave_scale: STEPS_PER_CM as f32 * (1.0 + self.settings.graph.leave_margin) * (1.0 - ROUNDING_SHARE),
            nominating_states: state::FAR | state::LINGERING | if self.is_scattered { state::HELD } else { 0 },
            floor_steps_squared: squared_steps(self.settings.zombies.lod1_distance_cm),
            floor_age_ticks: self.window.last_age_within(self.settings.adaptive.unmarked_rate_hz.recip()),
        }
    }

    #[inline(always)]
    fn vector_for<S: Simd, const PREDICTS: bool>(self, simd: S) {
        let constants = self.constants();
        let Self { table, window, steps_squared, urgencies, findings, .. } = self;
        let chunks = table.handles.len() / LANES;
        let states = &mut table.states.as_chunks_mut::<LANES>().0[..chunks];
        let (rates, phases) = (lanes(&table.rates, chunks), lanes(&table.phases, chunks));
        let (steps_squared, sent_at_ticks) = (lanes(steps_squared, chunks), lanes(&table.sent_at_ticks, chunks));
        let culls_cm = lanes(&table.culls_cm, chunks);
        let predicted_chunks = if PREDICTS { chunks } else { 0 };
        let urgencies = lanes(urgencies, predicted_chunks);
        let repeat_at_ticks = lanes(&table.predictions.repeat_at_ticks, predicted_chunks);
        let mut rows = first_rows(simd);
        let (due, mut due_count) = (&mut findings.due[..], 0);
        let (mut due_states, now_ticks) = (u32x8::splat(simd, 0), u32x8::splat(simd, window.now_ticks));

        for chunk in 0..chunks {
            let mut row_states = u32x8::load_array_ref(simd, &states[chunk]);
            let (squared, is_held) =
                (f32x8::load_array_ref(simd, &steps_squared[chunk]), has_all(row_states, state::HELD));
            let scale =
                is_held.select(f32x8::splat(simd, constants.leave_scale), f32x8::splat(simd, constants.enter_scale));
            let edge = f32x8::load_array_ref(simd, &culls_cm[chunk]) * scale;
            let may_cross = squared.simd_lt(edge * edge) ^ is_held;
            let mut nominated = (may_cross | !(row_states & constants.nominating_states).simd_eq(0)).to_bitmask();
            while nominated != 0 {
                findings.nominated.push((chunk * LANES) as u32 + nominated.trailing_zeros());
                nominated &= nominated - 1;
            }

            if !PREDICTS || has_all(row_states, TICKING).any_true() {
                let rate = u32x8::load_array_ref(simd, &rates[chunk]);
                row_states = turn_dials(row_states, rate, u32x8::load_array_ref(simd, &phases[chunk]), window);
                row_states.store_array(&mut states[chunk]);
            }
            let mut is_due = has_all(row_states, state::PENDING);
            if PREDICTS {
                is_due |= (row_states & CARRIER).simd_eq(state::PREDICTED)
                    & f32x8::load_array_ref(simd, &urgencies[chunk]).simd_gt(NOT_DUE);
            }
            if PREDICTS && !(row_states & (state::REPEATING | state::UNMARKED)).simd_eq(0).all_true() {
                let waited_ticks = now_ticks - u32x8::load_array_ref(simd, &repeat_at_ticks[chunk]);
                is_due |= has_all(row_states, state::REPEATING) & waited_ticks.bitcast::<i32x8<S>>().simd_gt(-1);
                let age_ticks = now_ticks - u32x8::load_array_ref(simd, &sent_at_ticks[chunk]);
                is_due |= has_all(row_states, FLOORED)
                    & squared.simd_lt(constants.floor_steps_squared)
                    & (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).simd_gt(constants.floor_age_ticks);
            }
            rows.compress(is_due).store_slice(&mut due[due_count..due_count + LANES]);
            due_count += is_due.to_bitmask().count_ones() as usize;
            rows += LANES as u32;
            due_states |= is_due.to_vector().bitcast::<u32x8<S>>() & row_states;
        }
        findings.due_count = due_count;
        findings.due_states = due_states.to_array().into_iter().fold(0, |all, lane| all | lane);
    }
}

fn turn_dial(row_state: u32, rate: u32, phase: u32, window: Window) -> u32 {
    if row_state & TICKING != TICKING {
        return row_state;
    }
    let dial = rate.wrapping_mul(window.now_ticks).wrapping_add(phase);
    let (passed_zero, is_fast) = (dial < rate.wrapping_mul(window.length_ticks), rate >= window.once_rate);
    let (ticked, was_owed) = (passed_zero || is_fast, row_state & state::OWED != 0);
    // After a real hitch nothing is owed: two full frames in a row would only cause the next one.
    let is_owed = (passed_zero && is_fast && rate < window.twice_rate) || (ticked && was_owed);
    row_state & !state::OWED
        | if ticked || was_owed { state::PENDING } else { 0 }
        | if is_owed { state::OWED } else { 0 }
}

#[inline(always)]
fn turn_dials<S: Simd>(row_states: u32x8<S>, rate: u32x8<S>, phase: u32x8<S>, window: Window) -> u32x8<S> {
    let signed_rate: i32x8<S> = rate.bitcast();
    let passed_zero = (rate * window.now_ticks + phase).simd_lt(rate * window.length_ticks);
    let (is_fast, was_owed) = (signed_rate.simd_gt(window.once_rate as i32 - 1), has_all(row_states, state::OWED));
    let is_ticking = has_all(row_states, TICKING);
    if !(is_fast | was_owed).any_true() {
        return row_states | bit_where(passed_zero & is_ticking, state::PENDING);
    }
    let ticked = passed_zero | is_fast;
    let is_owed = (passed_zero & is_fast & signed_rate.simd_lt(window.twice_rate as i32)) | (ticked & was_owed);
    let ticked_states =
        (row_states & !state::OWED) | bit_where(ticked | was_owed, state::PENDING) | bit_where(is_owed, state::OWED);
    is_ticking.select(ticked_states, row_states)
}

impl Kernel for Scan<'_> {
    type Output = ();

    fn plain(self) {
        let constants = self.constants();
        let Self { table, window, steps_squared, urgencies, findings, .. } = self;
        for row in 0..table.len() {
            let (squared, cull_cm) = (steps_squared[row], table.culls_cm[row]);
            let row_state = turn_dial(table.states[row], table.rates[row], table.phases[row], window);
            table.states[row] = row_state;

            let is_held = row_state & state::HELD != 0;
            let edge = cull_cm * if is_held { constants.leave_scale } else { constants.enter_scale };
            let may_cross = (squared < edge * edge) != is_held;
            if may_cross || row_state & constants.nominating_states != 0 {
                findings.nominated.push(row as u32);
            }

            let ticks_since = |then_ticks: u32| window.now_ticks.wrapping_sub(then_ticks) as i32;
            let is_out_of_place = row_state & CARRIER == state::PREDICTED && urgencies[row] > NOT_DUE;
            let is_repeat_due =
                row_state & state::REPEATING != 0 && ticks_since(table.predictions.repeat_at_ticks[row]) >= 0;
            let is_at_floor = row_state & FLOORED == FLOORED
                && squared < constants.floor_steps_squared
                && ticks_since(table.sent_at_ticks[row]) & i32::MAX > constants.floor_age_ticks;
            if row_state & state::PENDING != 0 || is_out_of_place || is_repeat_due || is_at_floor {
                findings.due[findings.due_count] = row as u32;
                findings.due_count += 1;
                findings.due_states |= row_state;
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        if self.table.has_predictions { self.vector_for::<S, true>(simd) } else { self.vector_for::<S, false>(simd) }
    }
}
