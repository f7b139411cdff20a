//! The one pass over a connection's whole table. It advances the cadences, and finds the rows that are due and those
//! that may enter or leave.

use fearless_simd::{Simd, f32x8, i32x8, mask32x8, prelude::*, u32x8};

use super::order::{RankedRow, behind_overdue, rank_by_age, row_of};
use super::score::ScoreKernel;
use super::urgent::UrgentRule;
use super::wave::DEFERRABLE;
use crate::Settings;
use crate::fixed_point::{STEPS_PER_CM, squared_steps};
use crate::lanes::{LANES, first_rows, lanes};
use crate::replication::cadence::Window;
use crate::replication::connection::prediction::error::NOT_DUE;
use crate::replication::connection::prediction::refresh::RefreshRule;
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
    urgent: Vec<RankedRow>,
}

impl DueRows {
    pub(crate) fn reset(&mut self, capacity: usize) {
        self.rows.resize(self.rows.len().max(capacity + LANES), 0);
        (self.count, self.states) = (0, RowState::default());
        for first in [&mut self.focus, &mut self.forced, &mut self.urgent] {
            first.clear();
            first.reserve(capacity);
        }
    }

    pub(super) fn urgent(&self) -> &[RankedRow] {
        &self.urgent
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
        [self.ordinary(), &self.focus, &self.forced, &self.urgent]
            .into_iter()
            .flatten()
            .any(|&ranked| row_of(ranked) == row)
    }

    pub(crate) fn score(
        &mut self,
        simd: SimdLevel,
        table: &Table,
        window: Window,
        steps_squared: &[f32],
        errors: Option<&[f32]>,
    ) {
        let due = &mut self.rows[..self.count.next_multiple_of(LANES)];
        due[self.count..].fill(0);
        simd.run(ScoreKernel { table, window, steps_squared, errors, due });
    }

    /// Takes out the rows that go first, and, if `has_lost_any`, drops those that have turned out not to be relevant.
    pub(crate) fn sift(&mut self, table: &Table, has_lost_any: bool, rule: &UrgentRule<'_>, now_ticks: u32) {
        if !has_lost_any && !self.any_has(FOCUS | FORCED | ZOMBIE) {
            return;
        }
        let (rows, states, mut kept) = (&mut self.rows[..self.count], table.states(), 0);
        for index in 0..rows.len() {
            let (ranked, row) = (rows[index], row_of(rows[index]));
            let is_urgent = rule.is_urgent(table, row);
            match states[row] {
                state if state.matches(HELD, LINGERING | UNSPAWNED | FOCUS | FORCED) && !is_urgent => {
                    rows[kept] = ranked;
                    kept += 1;
                }
                state if !state.matches(HELD, LINGERING | UNSPAWNED) => {}
                state if state.has(FOCUS) => self.focus.push(ranked),
                // By age, so that they take turns when there are more than fit.
                _ if is_urgent => self.urgent.push(rank_by_age(table.age_ticks(row, now_ticks), row as u32)),
                _ => self.forced.push(ranked),
            }
        }
        self.count = kept;
        [&mut self.focus, &mut self.forced, &mut self.urgent].into_iter().for_each(|first| first.sort_unstable());
    }

    /// Ranks ahead of the rest, oldest first, each ordinary row that `is_favoured` and is at least so old.
    pub(super) fn put_overdue_first(
        &mut self,
        table: &Table,
        now_ticks: u32,
        overdue_ticks: u32,
        is_favoured: impl Fn(RowState) -> bool,
    ) {
        for ranked in &mut self.rows[..self.count] {
            let row = row_of(*ranked);
            if is_favoured(table.state(row)) {
                let age_ticks = table.age_ticks(row, now_ticks);
                *ranked = if age_ticks >= overdue_ticks {
                    rank_by_age(age_ticks, row as u32)
                } else {
                    behind_overdue(*ranked)
                };
            }
        }
    }
}

/// Gives how many enters it has put off.
pub(crate) struct DueKernel<'a> {
    pub(crate) table: &'a mut Table,
    pub(crate) window: Window,
    pub(crate) settings: &'a Settings,
    /// Measured distances cannot be trusted for any held row.
    pub(crate) is_scattered: bool,
    /// A scope may let a row enter from this many times its cull distance.
    pub(crate) reach_scale: f32,
    /// Zombies beyond this are too far back in a wave to enter now.
    pub(crate) front_steps_squared: Option<f32>,
    /// By row.
    pub(crate) steps_squared: &'a [f32],
    /// By row; `None` if no row is predicted.
    pub(crate) errors: Option<&'a [f32]>,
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
    /// An unmarked zombie this near is due by `floor`.
    floor_steps_squared: f32,
    floor: RefreshRule,
}

impl DueKernel<'_> {
    fn constants(&self) -> Constants {
        Constants {
            enter_scale: STEPS_PER_CM as f32 * self.reach_scale * (1.0 + ROUNDING_SHARE),
            leave_scale: STEPS_PER_CM as f32 * (1.0 + self.settings.graph.leave_margin) * (1.0 - ROUNDING_SHARE),
            boundary_flags: FAR | LINGERING | UNSPAWNED | flag_if(self.is_scattered, HELD),
            floor_steps_squared: squared_steps(self.settings.zombies.lod1_distance_cm),
            floor: RefreshRule::new(self.window, self.settings.adaptive.unmarked_rate_hz.recip()),
        }
    }

    #[inline(always)]
    fn vector_for<S: Simd, const PREDICTS: bool>(self, simd: S) -> u32 {
        let constants = self.constants();
        let Self {
            table, window, steps_squared, errors, due, boundary_rows, front_steps_squared, is_scattered, ..
        } = self;
        let mut deferred = 0;
        let (states, columns) = table.states_mut_and_columns();
        let chunks = columns.handles.len() / LANES;
        let states = &mut states.as_chunks_mut::<LANES>().0[..chunks];
        let (rates, offsets) = (lanes(columns.rates, chunks), lanes(columns.offsets, chunks));
        let (steps_squared, sent_at_ticks) = (lanes(steps_squared, chunks), lanes(columns.sent_at_ticks, chunks));
        let culls_cm = lanes(columns.culls_cm, chunks);
        let predicted_chunks = if PREDICTS { chunks } else { 0 };
        let errors = lanes(errors.unwrap_or_default(), predicted_chunks);
        let repeat_at_ticks = lanes(columns.repeat_at_ticks, predicted_chunks);
        let unquiet_flags = constants.boundary_flags | PENDING | OWED | REPEATING | UNMARKED;
        let (due_rows, mut due_count) = (&mut due.rows[..], 0);
        let (mut due_states, now_ticks) = (RowStates::blank(simd), u32x8::splat(simd, window.now_ticks));

        for chunk in 0..chunks {
            let mut row_states = RowStates::load(simd, &states[chunk]);
            let (squared, cull_cm) =
                (f32x8::load_array_ref(simd, &steps_squared[chunk]), f32x8::load_array_ref(simd, &culls_cm[chunk]));
            // In most frames nothing happens to the actors of a streamed horde, and that is quicker to tell.
            if PREDICTS && !is_scattered && row_states.matches(HELD | STREAMED, unquiet_flags).all_true() {
                let edge = cull_cm * constants.leave_scale;
                let mut is_stirring = squared.simd_ge(edge * edge);
                if !row_states.lacks(CLOCKED).all_true() {
                    let rate = u32x8::load_array_ref(simd, &rates[chunk]);
                    let (has_wrapped, always_wraps) =
                        wrap_lanes(rate, u32x8::load_array_ref(simd, &offsets[chunk]), window);
                    is_stirring |= has_wrapped | always_wraps;
                }
                if !is_stirring.any_true() {
                    continue;
                }
            }
            let is_held = row_states.matches(HELD, 0);
            let scale =
                is_held.select(f32x8::splat(simd, constants.leave_scale), f32x8::splat(simd, constants.enter_scale));
            let edge = cull_cm * scale;
            let may_cross = squared.simd_lt(edge * edge) ^ is_held;
            let mut on_boundary = (may_cross | row_states.has(constants.boundary_flags)).to_bitmask();
            if let Some(front) = front_steps_squared {
                let is_behind = row_states.matches(DEFERRABLE.0, DEFERRABLE.1)
                    & squared.simd_gt(front)
                    & cull_cm.simd_lt(f32::INFINITY);
                deferred += (on_boundary & is_behind.to_bitmask()).count_ones();
                on_boundary &= !is_behind.to_bitmask();
            }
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
                    & f32x8::load_array_ref(simd, &errors[chunk]).simd_gt(NOT_DUE);
            }
            if PREDICTS && !row_states.lacks(REPEATING | UNMARKED).all_true() {
                let waited_ticks = now_ticks - u32x8::load_array_ref(simd, &repeat_at_ticks[chunk]);
                is_due |= row_states.matches(REPEATING, 0) & waited_ticks.bitcast::<i32x8<S>>().simd_gt(-1);
                let age_ticks = now_ticks - u32x8::load_array_ref(simd, &sent_at_ticks[chunk]);
                let age_ticks = (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).to_float();
                let slots = u32x8::load_array_ref(simd, &lanes(columns.slots, chunks)[chunk]);
                is_due |= row_states.matches(UNMARKED | PREDICTED, 0)
                    & squared.simd_lt(constants.floor_steps_squared)
                    & constants.floor.are_due(simd, slots, age_ticks, row_states.matches(FRESH, STREAMED));
            }
            // A streamed zombie's actor is seldom due. For any other, a branch would often be mispredicted.
            if !PREDICTS || (is_due | row_states.matches(HELD, STREAMED)).any_true() {
                (first_rows(simd) + (chunk * LANES) as u32)
                    .compress(is_due)
                    .store_slice(&mut due_rows[due_count..due_count + LANES]);
                due_count += is_due.to_bitmask().count_ones() as usize;
                due_states = due_states.union_where(is_due, row_states);
            }
        }
        (due.count, due.states) = (due_count, due_states.union_of_lanes());
        deferred
    }
}

/// Whether each of eight cadences has wrapped in the window once more than it must, and whether it must.
#[inline(always)]
fn wrap_lanes<S: Simd>(rate: u32x8<S>, offset: u32x8<S>, window: Window) -> (mask32x8<S>, mask32x8<S>) {
    let has_wrapped = (rate * window.now_ticks + offset).simd_lt(rate * window.length_ticks);
    (has_wrapped, rate.bitcast::<i32x8<S>>().simd_gt(window.once_rate as i32 - 1))
}

/// [`Window::sends`] and [`RowState::ticked`], for eight rows.
#[inline(always)]
fn tick_lanes<S: Simd>(states: RowStates<S>, rate: u32x8<S>, offset: u32x8<S>, window: Window) -> RowStates<S> {
    let signed_rate: i32x8<S> = rate.bitcast();
    let (has_wrapped, always_wraps) = wrap_lanes(rate, offset, window);
    if !(always_wraps | states.matches(OWED, 0)).any_true() {
        return states.ticked_once(has_wrapped);
    }
    states
        .ticked(has_wrapped | always_wraps, has_wrapped & always_wraps & signed_rate.simd_lt(window.twice_rate as i32))
}

impl Kernel for DueKernel<'_> {
    type Output = u32;

    fn plain(self) -> u32 {
        let constants = self.constants();
        let Self { table, window, steps_squared, errors, due, boundary_rows, front_steps_squared, .. } = self;
        let mut deferred = 0;
        for (row, &squared) in steps_squared[..table.len()].iter().enumerate() {
            let sends = window.sends(table.cadence(row));
            table.change(row, |state| state.ticked(sends));
            let state = table.state(row);

            let edge = table.cull_cm(row) * if state.has(HELD) { constants.leave_scale } else { constants.enter_scale };
            if (squared < edge * edge) != state.has(HELD) || state.has(constants.boundary_flags) {
                let is_deferrable = state.matches(DEFERRABLE.0, DEFERRABLE.1) && table.cull_cm(row).is_finite();
                match front_steps_squared {
                    Some(front) if is_deferrable && squared > front => deferred += 1,
                    _ => boundary_rows.push(row as u32),
                }
            }

            let age_ticks = window.now_ticks.wrapping_sub(table.columns().sent_at_ticks[row]) as i32 & i32::MAX;
            let is_due_by_error =
                state.matches(PREDICTED, STREAMED) && errors.is_some_and(|errors| errors[row] > NOT_DUE);
            let is_at_floor = state.matches(UNMARKED | PREDICTED, 0)
                && squared < constants.floor_steps_squared
                && constants.floor.is_due(table.slot(row) as u32, age_ticks as f32, state.matches(FRESH, STREAMED));
            if state.has(PENDING) || is_due_by_error || table.is_repeat_due(row, window.now_ticks) || is_at_floor {
                due.rows[due.count] = row as u32;
                (due.count, due.states) = (due.count + 1, due.states.union(state));
            }
        }
        deferred
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> u32 {
        if self.errors.is_some() { self.vector_for::<S, true>(simd) } else { self.vector_for::<S, false>(simd) }
    }
}
