//! The one pass over a connection's whole table. It advances the cadences, and finds the rows that are due and those
//! that may enter or leave.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

use super::order::{RankedRow, row_of};
use super::score::ScoreKernel;
use crate::Settings;
use crate::fixed_point::{STEPS_PER_CM, squared_steps};
use crate::lanes::{LANES, first_rows, lanes};
use crate::replication::cadence::Window;
use crate::replication::connection::prediction::error::NOT_DUE;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::flag::*;
use crate::replication::connection::table::row_state::{RowState, RowStates, flag_if};
use crate::simd::{Kernel, SimdLevel};

/// Measured distances are off by less than this share, so rows count as on the boundary that much early.
const ROUNDING_SHARE: f32 = 1e-6;

/// The held rows that are due in one gather.
#[derive(Clone, Debug, Default)]
pub(crate) struct DueRows {
    /// In row order, and ranked once they are scored. Only the first `count` mean anything.
    rows: Vec<RankedRow>,
    count: usize,
    /// The union of their states.
    states: RowState,
    /// Rows that go ahead of the enters, in order, once they have been taken out of the others.
    focus: Vec<RankedRow>,
    forced: Vec<RankedRow>,
}

impl DueRows {
    pub(crate) fn reset(&mut self, capacity: usize) {
        self.rows.resize(self.rows.len().max(capacity + LANES), 0);
        (self.count, self.states) = (0, RowState::default());
        for urgent in [&mut self.focus, &mut self.forced] {
            urgent.clear();
            urgent.reserve(capacity);
        }
    }

    pub(super) fn focus(&self) -> &[RankedRow] {
        &self.focus
    }

    pub(super) fn forced(&self) -> &[RankedRow] {
        &self.forced
    }

    pub(super) fn ordinary(&self) -> &[RankedRow] {
        &self.rows[..self.count]
    }

    /// Whether any had any of `flags` when it was found.
    pub(super) fn any_has(&self, flags: u32) -> bool {
        self.states.has(flags)
    }

    pub(crate) fn contains(&self, row: usize) -> bool {
        [self.ordinary(), &self.focus, &self.forced].into_iter().flatten().any(|&ranked| row_of(ranked) == row)
    }

    pub(crate) fn score(
        &mut self,
        simd: SimdLevel,
        table: &Table,
        window: Window,
        steps_squared: &[f32],
        urgencies: Option<&[f32]>,
    ) {
        let due = &mut self.rows[..self.count.next_multiple_of(LANES)];
        due[self.count..].fill(0);
        simd.run(ScoreKernel { table, window, steps_squared, urgencies, due });
    }

    /// Sets aside the rows that go ahead of the enters. If `has_lost_any`, it also drops those that have turned out not
    /// to be relevant.
    pub(crate) fn sift(&mut self, table: &Table, has_lost_any: bool) {
        if !has_lost_any && !self.any_has(FOCUS | FORCED) {
            return;
        }
        let (rows, states, mut kept) = (&mut self.rows[..self.count], table.states(), 0);
        for index in 0..rows.len() {
            let (ranked, state) = (rows[index], states[row_of(rows[index])]);
            if state.matches(HELD, LINGERING | FOCUS | FORCED) {
                rows[kept] = ranked;
                kept += 1;
            } else if state.matches(HELD, LINGERING) {
                if state.has(FOCUS) { &mut self.focus } else { &mut self.forced }.push(ranked);
            }
        }
        self.count = kept;
        self.focus.sort_unstable();
        self.forced.sort_unstable();
    }
}

pub(crate) struct DueKernel<'a> {
    pub(crate) table: &'a mut Table,
    pub(crate) window: Window,
    pub(crate) settings: &'a Settings,
    /// Measured distances cannot be trusted for any held row.
    pub(crate) is_scattered: bool,
    /// By row.
    pub(crate) steps_squared: &'a [f32],
    /// By row; `None` if no row is predicted.
    pub(crate) urgencies: Option<&'a [f32]>,
    pub(crate) due: &'a mut DueRows,
    /// Gets the rows that may enter or leave, in order.
    pub(crate) boundary_rows: &'a mut Vec<u32>,
}

/// What both versions of the kernel work out once.
struct Constants {
    /// Turn a cull distance into the steps at which a row enters, and leaves.
    enter_scale: f32,
    leave_scale: f32,
    /// A row with any of these flags is on the boundary at any distance.
    boundary_flags: u32,
    /// An unmarked zombie this near is due once it is older than `floor_age_ticks`.
    floor_steps_squared: f32,
    floor_age_ticks: i32,
}

impl DueKernel<'_> {
    fn constants(&self) -> Constants {
        Constants {
            enter_scale: STEPS_PER_CM as f32 * (1.0 + ROUNDING_SHARE),
            leave_scale: STEPS_PER_CM as f32 * (1.0 + self.settings.graph.leave_margin) * (1.0 - ROUNDING_SHARE),
            boundary_flags: FAR | LINGERING | flag_if(self.is_scattered, HELD),
            floor_steps_squared: squared_steps(self.settings.zombies.lod1_distance_cm),
            floor_age_ticks: self.window.last_age_within(self.settings.adaptive.unmarked_rate_hz.recip()),
        }
    }

    #[inline(always)]
    fn vector_for<S: Simd, const PREDICTS: bool>(self, simd: S) {
        let constants = self.constants();
        let Self { table, window, steps_squared, urgencies, due, boundary_rows, .. } = self;
        let (states, columns) = table.states_mut_and_columns();
        let chunks = columns.handles.len() / LANES;
        let states = &mut states.as_chunks_mut::<LANES>().0[..chunks];
        let (rates, offsets) = (lanes(columns.rates, chunks), lanes(columns.offsets, chunks));
        let (steps_squared, sent_at_ticks) = (lanes(steps_squared, chunks), lanes(columns.sent_at_ticks, chunks));
        let culls_cm = lanes(columns.culls_cm, chunks);
        let predicted_chunks = if PREDICTS { chunks } else { 0 };
        let urgencies = lanes(urgencies.unwrap_or_default(), predicted_chunks);
        let repeat_at_ticks = lanes(columns.repeat_at_ticks, predicted_chunks);
        let mut rows = first_rows(simd);
        let (due_rows, mut due_count) = (&mut due.rows[..], 0);
        let (mut due_states, now_ticks) = (RowStates::blank(simd), u32x8::splat(simd, window.now_ticks));

        for chunk in 0..chunks {
            let mut row_states = RowStates::load(simd, &states[chunk]);
            let (squared, is_held) = (f32x8::load_array_ref(simd, &steps_squared[chunk]), row_states.matches(HELD, 0));
            let scale =
                is_held.select(f32x8::splat(simd, constants.leave_scale), f32x8::splat(simd, constants.enter_scale));
            let edge = f32x8::load_array_ref(simd, &culls_cm[chunk]) * scale;
            let may_cross = squared.simd_lt(edge * edge) ^ is_held;
            let mut on_boundary = (may_cross | row_states.has(constants.boundary_flags)).to_bitmask();
            while on_boundary != 0 {
                boundary_rows.push((chunk * LANES) as u32 + on_boundary.trailing_zeros());
                on_boundary &= on_boundary - 1;
            }

            if !PREDICTS || row_states.is_ticking().any_true() {
                let rate = u32x8::load_array_ref(simd, &rates[chunk]);
                row_states = tick_lanes(row_states, rate, u32x8::load_array_ref(simd, &offsets[chunk]), window);
                row_states.store(&mut states[chunk]);
            }
            let mut is_due = row_states.matches(PENDING, 0);
            if PREDICTS {
                is_due |= row_states.matches(PREDICTED, STREAMED)
                    & f32x8::load_array_ref(simd, &urgencies[chunk]).simd_gt(NOT_DUE);
            }
            if PREDICTS && !row_states.lacks(REPEATING | UNMARKED).all_true() {
                let waited_ticks = now_ticks - u32x8::load_array_ref(simd, &repeat_at_ticks[chunk]);
                is_due |= row_states.matches(REPEATING, 0) & waited_ticks.bitcast::<i32x8<S>>().simd_gt(-1);
                let age_ticks = now_ticks - u32x8::load_array_ref(simd, &sent_at_ticks[chunk]);
                is_due |= row_states.matches(UNMARKED | PREDICTED, 0)
                    & squared.simd_lt(constants.floor_steps_squared)
                    & (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).simd_gt(constants.floor_age_ticks);
            }
            rows.compress(is_due).store_slice(&mut due_rows[due_count..due_count + LANES]);
            due_count += is_due.to_bitmask().count_ones() as usize;
            rows += LANES as u32;
            due_states = due_states.union_where(is_due, row_states);
        }
        (due.count, due.states) = (due_count, due_states.union_of_lanes());
    }
}

/// [`Window::sends`] and [`RowState::ticked`], for eight rows.
#[inline(always)]
fn tick_lanes<S: Simd>(states: RowStates<S>, rate: u32x8<S>, offset: u32x8<S>, window: Window) -> RowStates<S> {
    let signed_rate: i32x8<S> = rate.bitcast();
    let has_wrapped = (rate * window.now_ticks + offset).simd_lt(rate * window.length_ticks);
    let always_wraps = signed_rate.simd_gt(window.once_rate as i32 - 1);
    if !(always_wraps | states.matches(OWED, 0)).any_true() {
        return states.ticked_once(has_wrapped);
    }
    states
        .ticked(has_wrapped | always_wraps, has_wrapped & always_wraps & signed_rate.simd_lt(window.twice_rate as i32))
}

impl Kernel for DueKernel<'_> {
    type Output = ();

    fn plain(self) {
        let constants = self.constants();
        let Self { table, window, steps_squared, urgencies, due, boundary_rows, .. } = self;
        for (row, &squared) in steps_squared[..table.len()].iter().enumerate() {
            let sends = window.sends(table.cadence(row));
            table.change(row, |state| state.ticked(sends));
            let state = table.state(row);

            let edge = table.cull_cm(row) * if state.has(HELD) { constants.leave_scale } else { constants.enter_scale };
            if (squared < edge * edge) != state.has(HELD) || state.has(constants.boundary_flags) {
                boundary_rows.push(row as u32);
            }

            let age_ticks = window.now_ticks.wrapping_sub(table.columns().sent_at_ticks[row]) as i32 & i32::MAX;
            let is_due_by_error =
                state.matches(PREDICTED, STREAMED) && urgencies.is_some_and(|urgencies| urgencies[row] > NOT_DUE);
            let is_at_floor = state.matches(UNMARKED | PREDICTED, 0)
                && squared < constants.floor_steps_squared
                && age_ticks > constants.floor_age_ticks;
            if state.has(PENDING) || is_due_by_error || table.is_repeat_due(row, window.now_ticks) || is_at_floor {
                due.rows[due.count] = row as u32;
                (due.count, due.states) = (due.count + 1, due.states.union(state));
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        if self.urgencies.is_some() { self.vector_for::<S, true>(simd) } else { self.vector_for::<S, false>(simd) }
    }
}
