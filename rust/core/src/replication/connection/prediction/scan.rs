//! Finds the streamed rows that need an update. It is the stream's one pass over every row, so it only compares: how
//! large an error is matters under a budget alone, and is worked out then, for the few that are due.

use fearless_simd::{Simd, f32x8, i32x8, prelude::*, u32x8};

use super::error::TurnGains;
use super::refresh::RefreshRule;
use super::view_cone::ViewCone;
use super::{FALL_STEPS, Prediction};
use crate::fixed_point::{Body, pose, squared_steps};
use crate::lanes::{LANES, axes, gather_bodies, has_all, lanes};
use crate::replication::cadence::Window;
use crate::replication::connection::distance;
use crate::replication::connection::table::Table;
use crate::replication::connection::table::row_state::RowStates;
use crate::replication::connection::table::row_state::flag::*;
use crate::replication::connection::viewers::{ViewerState, Viewers};
use crate::settings::AdaptiveSettings;
use crate::simd::Kernel;

/// A bit for each row. Those that are not held and streamed have none set.
#[derive(Clone, Debug, Default)]
pub(crate) struct ScanBits {
    /// It is out of place, or due a refresh, or has not been sent at all.
    pub(crate) due: Vec<u8>,
    /// Its last update was lost, or may have been.
    pub(crate) unsure: Vec<u8>,
}

impl ScanBits {
    /// Both have whole words of 64 rows.
    pub(crate) fn reset(&mut self, rows: usize) {
        for bits in [&mut self.due, &mut self.unsure] {
            bits.clear();
            bits.resize(rows.next_multiple_of(u64::BITS as usize) / LANES, 0);
        }
    }
}

/// Writes each row's distance too. Gives whether any row is a zombie under the adaptive policy that is not streamed.
pub(crate) struct StreamScanKernel<'a> {
    pub(crate) table: &'a Table,
    pub(crate) prediction: &'a Prediction,
    pub(crate) bodies: &'a [Body],
    pub(crate) viewers: &'a Viewers,
    pub(crate) cones: &'a [ViewCone],
    pub(crate) window: Window,
    pub(crate) settings: &'a AdaptiveSettings,
    /// For how long the client extrapolates.
    pub(crate) horizon_ticks: f32,
    /// How long a row that needs no correction goes without an update.
    pub(crate) gap_s: f32,
    pub(crate) steps_squared: &'a mut [f32],
    pub(crate) bits: &'a mut ScanBits,
}

impl StreamScanKernel<'_> {
    /// With `IS_USUAL` there is one viewer, and the distance for culling is that of its cone.
    #[inline(always)]
    fn vector_from<S: Simd, const IS_USUAL: bool>(self, simd: S, viewers: &[ViewerState], cones: &[ViewCone]) -> bool {
        let (columns, sent) = (self.table.columns(), self.prediction.columns());
        let chunks = columns.handles.len() / LANES;
        let (slots, states) = (lanes(columns.slots, chunks), lanes(self.table.states(), chunks));
        let (poses, sent_at_ticks) = (lanes(sent.poses, chunks), lanes(sent.at_ticks, chunks));
        let (steps, steps_per_tick) = (axes(sent.steps, chunks), axes(sent.steps_per_tick, chunks));
        let steps_squared = &mut self.steps_squared.as_chunks_mut::<LANES>().0[..chunks];
        let (due_bits, unsure_bits) = (&mut self.bits.due[..chunks], &mut self.bits.unsure[..chunks]);
        let (refresh, turns) = (RefreshRule::new(self.window, self.gap_s), TurnGains::new(self.settings).limits());
        let (height_mask, near_squared) = (self.viewers.height_mask(), squared_steps(self.settings.near_distance_cm));
        let (mut has_actor_rows, zero) = (false, f32x8::splat(simd, 0.0));

        for chunk in 0..chunks {
            let body = gather_bodies(simd, self.bodies, &slots[chunk]);
            let position = [body[0], body[1], body[2]];
            let squared = match IS_USUAL {
                true => cones[0].sight_lanes(position, near_squared).0,
                false => distance::nearest_of_lanes(simd, &body, viewers, height_mask),
            };
            squared.store_array(&mut steps_squared[chunk]);

            let age_ticks =
                u32x8::splat(simd, self.window.now_ticks) - u32x8::load_array_ref(simd, &sent_at_ticks[chunk]);
            let age_ticks: f32x8<S> = (age_ticks.bitcast::<i32x8<S>>() & i32::MAX).to_float();
            let (true_pose, sent_pose): (u32x8<S>, _) = (body[3].bitcast(), u32x8::load_array_ref(simd, &poses[chunk]));
            let mut offset_squared = zero;
            for axis in 0..3 {
                let moved: f32x8<S> = (body[axis] - i32x8::load_array_ref(simd, &steps[axis][chunk])).to_float();
                let mut shown =
                    f32x8::load_array_ref(simd, &steps_per_tick[axis][chunk]) * age_ticks.min(self.horizon_ticks);
                if axis == 2 {
                    shown = has_all(sent_pose, pose::FALLING).select(shown.max(-FALL_STEPS), shown);
                }
                let squared = (moved - shown) * (moved - shown);
                offset_squared = if axis == 0 { squared } else { offset_squared + squared };
            }
            let turn: f32x8<S> = ((true_pose & pose::YAW) - (sent_pose & pose::YAW)).bitcast::<i32x8<S>>().to_float();
            let mut is_wrong = zero.simd_gt(1.0);
            for cone in cones {
                is_wrong |= cone.sees_error_lanes(simd, position, near_squared, (offset_squared, turn.abs()), &turns);
            }
            let unchanged = ((true_pose ^ sent_pose) & pose::STATE).simd_eq(0).to_bitmask() as u8;

            let row_states = RowStates::load(simd, &states[chunk]);
            let row_slots = u32x8::load_array_ref(simd, &slots[chunk]);
            let is_old = refresh.are_due(simd, row_slots, age_ticks, row_states.matches(FRESH, 0));
            let is_usual = row_states.matches(HELD | STREAMED | PREDICTED, DORMANT | LOST | REDUNDANT);
            if is_usual.all_true() {
                due_bits[chunk] = (is_wrong | is_old).to_bitmask() as u8 | !unchanged;
                continue;
            }
            let is_due = is_wrong | (is_old & row_states.lacks(DORMANT)) | row_states.lacks(PREDICTED);
            let streamed = row_states.matches(HELD | STREAMED, 0).to_bitmask() as u8;
            due_bits[chunk] = (is_due.to_bitmask() as u8 | !unchanged) & streamed;
            unsure_bits[chunk] = row_states.has(LOST | REDUNDANT).to_bitmask() as u8 & streamed;
            has_actor_rows |= row_states.matches(ADAPTIVE, STREAMED).any_true();
        }
        has_actor_rows
    }
}

impl Kernel for StreamScanKernel<'_> {
    type Output = bool;

    fn plain(self) -> bool {
        let (table, near_squared) = (self.table, squared_steps(self.settings.near_distance_cm));
        let (refresh, turns) = (RefreshRule::new(self.window, self.gap_s), TurnGains::new(self.settings).limits());
        for (row, &state) in table.states().iter().enumerate() {
            let (body, sent) = (&self.bodies[table.slot(row)], self.prediction.last_sent(row));
            self.steps_squared[row] = distance::nearest(body, self.viewers.states(), self.viewers.height_mask());
            let age_ticks = (self.window.now_ticks.wrapping_sub(sent.at_ticks) & i32::MAX as u32) as f32;
            let [x, y, z] = sent.offset_steps(body, age_ticks.min(self.horizon_ticks), true);
            let error = (x * x + y * y + z * z, sent.turn(body).abs());
            let is_due = !state.has(PREDICTED)
                || sent.is_changed(body)
                || self.cones.iter().any(|cone| cone.sees_error(body, near_squared, error, &turns))
                || (refresh.is_due(table.slot(row) as u32, age_ticks, state.has(FRESH)) && !state.has(DORMANT));
            let bit = u8::from(state.matches(HELD | STREAMED, 0)) << (row % LANES);
            self.bits.due[row / LANES] |= if is_due { bit } else { 0 };
            self.bits.unsure[row / LANES] |= if state.has(LOST | REDUNDANT) { bit } else { 0 };
        }
        table.states().iter().any(|state| state.matches(ADAPTIVE, STREAMED))
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) -> bool {
        match (self.viewers.states(), self.cones) {
            // Compiled apart, so that it has no inner loops.
            (&[viewer], &[cone]) if self.viewers.height_mask() != 0 => {
                self.vector_from::<S, true>(simd, &[viewer], &[cone])
            }
            (viewers, cones) => self.vector_from::<S, false>(simd, viewers, cones),
        }
    }
}
