//! Finds which of a connection's streamed zombies need an update in this frame.

use fearless_simd::{Simd, f32x8, prelude::*, u32x8};

use super::clock::{TICKS_PER_S, Window};
use super::connection::Connection;
use super::foresight::NOT_DUE;
use super::lanes::{has_all, lanes};
use super::relevance::World;
use super::table::{LANES, Table, state};
use crate::stream::{COAST_S, Outbox, Streaming};
use crate::vector::{Kernel, VectorPath};

/// Masks the bits that are `PREDICTED` alone when a row has nothing to go by but its urgency.
const SETTLED: u32 = state::PREDICTED | state::LOST | state::ECHO;

/// A row for the stream, with what the adaptive policy made of it.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Wanted {
    pub(super) row: u32,
    pub(super) urgency: f32,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Stream {
    pub(super) mode: Streaming,
    /// Outlives a change of mode, since the client's decoder does.
    pub(super) outbox: Option<Outbox>,
    /// In row order, from a gather until they are written. Rows do not move in the meantime.
    pub(super) wanted: Vec<Wanted>,
    /// What the last frame would have taken with no budget.
    pub(super) demand_bytes: usize,
}

impl Stream {
    /// Says whether that changed it.
    pub(super) fn set_mode(&mut self, mode: Streaming) -> bool {
        if mode != Streaming::OFF {
            self.outbox.get_or_insert_with(Outbox::new);
        }
        std::mem::replace(&mut self.mode, mode) != mode
    }
}

impl Connection {
    pub(super) fn is_streaming(&self, world: World<'_>) -> bool {
        world.settings.stream.enabled && self.stream.mode != Streaming::OFF
    }

    pub(super) fn is_stream_lossy(&self, world: World<'_>) -> bool {
        let is_lossy = |outbox: &Outbox| outbox.loss > world.settings.stream.repeat_above_loss;
        self.is_streaming(world) && self.stream.outbox.as_ref().is_some_and(is_lossy)
    }

    /// How long the client moves a zombie on before it gives up.
    pub(super) fn coast_ticks(&self, world: World<'_>) -> f32 {
        if self.is_streaming(world) { (COAST_S * TICKS_PER_S) as f32 } else { f32::MAX }
    }

    pub(super) fn find_wanted(&mut self, world: World<'_>, path: VectorPath, window: Window, urgencies: &[f32]) {
        let (table, Stream { mode, outbox, wanted, .. }) = (&mut self.table, &mut self.stream);
        let Some(outbox) = outbox.as_mut().filter(|_| table.has_predictions) else { return };
        if *mode == Streaming::ONE_WAY {
            outbox.expect_no_answers();
        }
        if let Some(judged) = outbox.give_up(world.clock.now_s, window.length_s()) {
            let count = judged.end.wrapping_sub(judged.start);
            // Only a zombie's last update matters: a later one repairs any before it.
            for (row_state, &sequence) in table.states.iter_mut().zip(&table.predictions.streamed_in) {
                let is_judged = sequence.wrapping_sub(judged.start) < count;
                if is_judged && !outbox.has_arrived(sequence) && *row_state & state::STREAMED != 0 {
                    *row_state |= state::LOST;
                }
            }
        }
        wanted.reserve(table.handles.capacity());
        path.run(FindWanted { table, urgencies, wanted });
    }
}

/// It also lists rows that are not held yet, since they may enter before the stream is written.
struct FindWanted<'a> {
    table: &'a Table,
    urgencies: &'a [f32],
    wanted: &'a mut Vec<Wanted>,
}

impl Kernel for FindWanted<'_> {
    type Output = ();

    fn plain(self) {
        for (row, (&row_state, &urgency)) in self.table.states.iter().zip(self.urgencies).enumerate() {
            if row_state & state::STREAMED != 0 && (urgency > NOT_DUE || row_state & SETTLED != state::PREDICTED) {
                self.wanted.push(Wanted { row: row as u32, urgency });
            }
        }
    }

    #[inline(always)]
    fn vector<S: Simd>(self, simd: S) {
        // One bit for each row of a long run spares the branch on each short one, which would often be mispredicted.
        const RUN_CHUNKS: usize = u64::BITS as usize / LANES;
        let chunks = self.table.handles.len() / LANES;
        let runs =
            lanes(&self.table.states, chunks).chunks(RUN_CHUNKS).zip(lanes(self.urgencies, chunks).chunks(RUN_CHUNKS));
        for (run, (states, urgencies)) in runs.enumerate() {
            let mut bits = 0;
            for (chunk, (states, urgencies)) in states.iter().zip(urgencies).enumerate() {
                let row_states = u32x8::load_array_ref(simd, states);
                let is_due = f32x8::load_array_ref(simd, urgencies).simd_gt(NOT_DUE)
                    | !(row_states & SETTLED).simd_eq(state::PREDICTED);
                bits |= (is_due & has_all(row_states, state::STREAMED)).to_bitmask() << (chunk * LANES);
            }
            while bits != 0 {
                let row = run as u32 * u64::BITS + bits.trailing_zeros();
                self.wanted.push(Wanted { row, urgency: self.urgencies[row as usize] });
                bits &= bits - 1;
            }
        }
    }
}
