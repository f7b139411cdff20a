//! A connection's table: one row for each actor that it holds or might soon, in handle order, stored as columns.

use super::SendFlags;
use super::clock::Cadence;
use super::position::Body;
use crate::Handle;
use crate::stream::Tracks;

/// Rows that the scan takes at once. Columns are padded with blank rows to a multiple of it.
pub(super) const LANES: usize = 8;

/// How far a new row looks for a blank one to take the place of.
const NEARBY_ROWS: usize = 128;

/// The bits of a row's state. The lowest four line up with [`SendFlags`].
pub(super) mod state {
    /// The client has the actor.
    pub(in crate::graph) const HELD: u32 = 1;
    pub(in crate::graph) const DORMANT: u32 = 1 << 1;
    pub(in crate::graph) const TEAR_OFF: u32 = 1 << 2;
    pub(in crate::graph) const ZOMBIE: u32 = 1 << 3;
    /// The row is in use. A blank one keeps its handle, and so its place, until the table is compacted.
    pub(in crate::graph) const LIVE: u32 = 1 << 4;
    /// Due, and stays so until it is sent.
    pub(in crate::graph) const PENDING: u32 = 1 << 5;
    /// A long frame held two of its periods, so it is due in the next frame as well.
    pub(in crate::graph) const OWED: u32 = 1 << 6;
    /// Its cadence makes it due.
    pub(in crate::graph) const CLOCKED: u32 = 1 << 7;
    pub(in crate::graph) const FORCED: u32 = 1 << 8;
    /// The connection's controller, pawn or view target.
    pub(in crate::graph) const FOCUS: u32 = 1 << 9;
    /// Wrapped positions cannot be trusted for it.
    pub(in crate::graph) const FAR: u32 = 1 << 10;
    /// Held, though no longer relevant.
    pub(in crate::graph) const LINGERING: u32 = 1 << 11;
    pub(in crate::graph) const PAUSED: u32 = 1 << 12;
    pub(in crate::graph) const PARENT: u32 = 1 << 13;
    /// Relevant through its parent.
    pub(in crate::graph) const FOLLOWER: u32 = 1 << 14;
    /// A follower that is sent with its parent.
    pub(in crate::graph) const DEPENDENT: u32 = 1 << 15;
    /// Out of step with the other connections since a change of rate.
    pub(in crate::graph) const OUT_OF_STEP: u32 = 1 << 16;
    /// A follower that is already in the list being written.
    pub(in crate::graph) const LISTED: u32 = 1 << 17;
    /// A zombie that the adaptive policy looks after, from its next send on.
    pub(in crate::graph) const ADAPTIVE: u32 = 1 << 18;
    /// The table knows where the client is showing it.
    pub(in crate::graph) const PREDICTED: u32 = 1 << 19;
    /// Its prediction is its first.
    pub(in crate::graph) const FRESH: u32 = 1 << 20;
    /// Its class does not mark its changes.
    pub(in crate::graph) const UNMARKED: u32 = 1 << 21;
    /// Its next send carries a change, and is to be repeated.
    pub(in crate::graph) const MARKED: u32 = 1 << 22;
    /// That repeat is still to come.
    pub(in crate::graph) const REPEATING: u32 = 1 << 23;
    /// Its movement goes by the stream.
    pub(in crate::graph) const STREAMED: u32 = 1 << 24;
    /// Its last update on the stream did not arrive.
    pub(in crate::graph) const LOST: u32 = 1 << 25;
    /// Its last update on the stream is to be followed by another, in case it is lost.
    pub(in crate::graph) const ECHO: u32 = 1 << 26;
    /// The repeat that is to come is to have one more after it.
    pub(in crate::graph) const REPEATING_TWICE: u32 = 1 << 27;
}

#[inline]
pub(super) fn send_flags(row_state: u32) -> SendFlags {
    const _: () = assert!(state::HELD == SendFlags::ENTER.0 && state::DORMANT == SendFlags::DORMANT.0);
    const _: () = assert!(state::TEAR_OFF == SendFlags::TEAR_OFF.0 && state::ZOMBIE == SendFlags::ZOMBIE.0);
    SendFlags((row_state ^ state::HELD) & (state::HELD | state::DORMANT | state::TEAR_OFF | state::ZOMBIE))
}

/// Runs a statement for each column in use, whatever its type.
macro_rules! each_column {
    ($table:expr, |$column:ident| $body:expr) => {
        each_column!(@ $table, $column, $body, handles, slots, states, culls_cm, rates, phases, sent_at_ticks, biases,
            starvation_weights, nearness_weights, absent_since_gathers);
        if $table.has_predictions {
            each_prediction!($table, |$column| $body);
        }
    };
    (@ $owner:expr, $column:ident, $body:expr, $($name:ident $([$axis:literal])?),+) => {
        $({
            let $column = &mut $owner.$name $([$axis])?;
            $body;
        })+
    };
}

macro_rules! each_prediction {
    ($table:expr, |$column:ident| $body:expr) => {
        each_column!(@ $table.predictions, $column, $body, steps[0], steps[1], steps[2], steps_per_tick[0],
            steps_per_tick[1], steps_per_tick[2], poses, made_at_ticks, repeat_at_ticks, streamed_in, track_ids)
    };
}

/// What the client last heard of each zombie. The columns are empty until the table has a zombie to predict.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Predictions {
    pub(super) steps: [Vec<i32>; 3],
    pub(super) steps_per_tick: [Vec<f32>; 3],
    pub(super) poses: Vec<u32>,
    pub(super) made_at_ticks: Vec<u32>,
    pub(super) repeat_at_ticks: Vec<u32>,
    /// The message with a streamed zombie's last update.
    pub(super) streamed_in: Vec<u32>,
    pub(super) track_ids: Vec<u32>,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Table {
    pub(super) handles: Vec<Handle>,
    /// The handles' indices.
    pub(super) slots: Vec<u32>,
    pub(super) states: Vec<u32>,
    /// Infinite for an actor that is relevant at any distance, and 0 for one that is relevant at none.
    pub(super) culls_cm: Vec<f32>,
    pub(super) rates: Vec<u32>,
    pub(super) phases: Vec<u32>,
    pub(super) sent_at_ticks: Vec<u32>,
    pub(super) biases: Vec<f32>,
    /// Priority times starvation scale.
    pub(super) starvation_weights: Vec<f32>,
    /// Priority times distance scale.
    pub(super) nearness_weights: Vec<f32>,
    /// When a lingering row stopped being relevant.
    pub(super) absent_since_gathers: Vec<u32>,
    pub(super) predictions: Predictions,
    pub(super) has_predictions: bool,
    pub(super) tracks: Tracks,
    /// Rows, blank ones included and padding not.
    len: usize,
    pub(super) live_count: usize,
    pub(super) held_count: usize,
}

impl Table {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn slot(&self, row: usize) -> usize {
        self.slots[row] as usize
    }

    #[inline]
    pub(super) fn has(&self, row: usize, any_of: u32) -> bool {
        self.states[row] & any_of != 0
    }

    pub(super) fn cadence(&self, row: usize) -> Cadence {
        Cadence { rate: self.rates[row], phase: self.phases[row] }
    }

    /// The row of `slot`, which may be blank or belong to the slot's previous actor.
    pub(super) fn find(&self, slot: usize) -> Option<usize> {
        self.slots[..self.len].binary_search(&(slot as u32)).ok()
    }

    /// The row of `actor`, if the client has it.
    pub(super) fn find_held(&self, actor: Handle) -> Option<usize> {
        self.find(actor.index()).filter(|&row| self.handles[row] == actor && self.has(row, state::HELD))
    }

    pub(super) fn start_predicting(&mut self) {
        if !std::mem::replace(&mut self.has_predictions, true) {
            let (len, capacity) = (self.handles.len(), self.handles.capacity());
            each_prediction!(self, |column| {
                column.reserve_exact(capacity);
                column.resize(len, Default::default());
            });
        }
    }

    /// Records what the client will extrapolate from.
    #[inline]
    pub(super) fn predict(&mut self, row: usize, body: &Body, steps_per_tick: [f32; 3], now_ticks: u32) {
        for (axis, speed) in steps_per_tick.into_iter().enumerate() {
            self.predictions.steps[axis][row] = body.0[axis];
            self.predictions.steps_per_tick[axis][row] = speed;
        }
        self.predictions.poses[row] = body.pose();
        self.predictions.made_at_ticks[row] = now_ticks;
        let fresh = if self.has(row, state::PREDICTED) { 0 } else { state::FRESH };
        self.states[row] = self.states[row] & !state::FRESH | state::PREDICTED | fresh;
    }

    /// Forgets what the client holds of a streamed zombie, so that its next update stands alone.
    pub(super) fn close_track(&mut self, row: usize) {
        if self.has(row, state::STREAMED) {
            self.tracks.close(&mut self.predictions.track_ids[row]);
        }
    }

    pub(super) fn blank(&mut self, row: usize) {
        self.close_track(row);
        self.live_count -= usize::from(self.has(row, state::LIVE));
        self.held_count -= usize::from(self.has(row, state::HELD));
        self.states[row] = 0;
        self.culls_cm[row] = 0.0;
    }

    /// Gives `actor`, which has no row, a blank one, if that takes moving only a few others. No row may be awaiting use.
    pub(super) fn insert_nearby(&mut self, actor: Handle) -> Option<usize> {
        let place = self.slots[..self.len].partition_point(|&slot| (slot as usize) < actor.index());
        let is_blank = |row_state: &u32| row_state & state::LIVE == 0;
        let after = self.states[place..self.len].iter().take(NEARBY_ROWS).position(is_blank);
        let before = || self.states[..place].iter().rev().take(NEARBY_ROWS).position(is_blank);
        let (moved, to, row) = match after {
            Some(distance) => (place..place + distance, place + 1, place),
            None => before().map(|distance| (place - distance..place, place - distance - 1, place - 1))?,
        };
        each_column!(self, |column| {
            column.copy_within(moved.clone(), to);
            column[row] = Default::default();
        });
        (self.handles[row], self.slots[row]) = (actor, actor.index() as u32);
        Some(row)
    }

    /// Adds a blank row for each of `actors`, which are in order and have none yet, and says where they went.
    pub(super) fn insert(&mut self, actors: &[Handle], rows: &mut Vec<u32>) {
        rows.clear();
        rows.extend(actors.iter().enumerate().map(|(earlier, actor)| {
            (earlier + self.slots[..self.len].partition_point(|&slot| (slot as usize) < actor.index())) as u32
        }));
        let old_len = self.len;
        self.len += actors.len();
        each_column!(self, |column| open_gaps(column, old_len, rows));
        for (&row, &actor) in rows.iter().zip(actors) {
            (self.handles[row as usize], self.slots[row as usize]) = (actor, actor.index() as u32);
        }
    }

    /// Whether its columns, counts and rows agree with each other, and with a graph of so many slots.
    pub(super) fn is_sound(&self, slots: usize) -> bool {
        let (mut copy, mut is_whole) = (self.clone(), true);
        let padded_len = self.len.checked_next_multiple_of(LANES);
        each_column!(copy, |column| is_whole &= Some(column.len()) == padded_len);
        each_prediction!(copy, |column| is_whole &= self.has_predictions || column.is_empty());
        let count = |bit: u32| self.states.iter().filter(|&&row_state| row_state & bit != 0).count();
        is_whole
            && (self.live_count, self.held_count) == (count(state::LIVE), count(state::HELD))
            && self.slots[..self.len].is_sorted_by(|slot, next| slot < next)
            && (0..self.slots.len()).all(|row| self.slot(row) < slots && self.has_sound_row(row))
            && self.tracks.is_sound(&self.predictions.track_ids)
    }

    fn has_sound_row(&self, row: usize) -> bool {
        const PREDICTING: u32 = state::ADAPTIVE | state::PREDICTED | state::MARKED | state::REPEATING | state::STREAMED;
        let weights = [self.biases[row], self.starvation_weights[row], self.nearness_weights[row]];
        let is_blank = self.states[row] == 0 && self.culls_cm[row] == 0.0;
        (is_blank || (row < self.len && self.has(row, state::LIVE) && self.culls_cm[row] >= 0.0))
            && self.handles[row].index() == self.slot(row)
            && (self.has_predictions || !self.has(row, PREDICTING))
            && weights.iter().all(|weight| weight.is_finite())
    }

    /// Drops the blank rows, once there are enough to slow the scan.
    pub(super) fn compact(&mut self, kept: &mut Vec<u32>) {
        if self.len - self.live_count <= self.len / 16 {
            return;
        }
        kept.clear();
        kept.extend((0..self.len as u32).filter(|&row| self.has(row as usize, state::LIVE)));
        self.len = kept.len();
        each_column!(self, |column| keep_only(column, kept));
    }
}

fn open_gaps<T: Copy + Default>(column: &mut Vec<T>, old_len: usize, gaps: &[u32]) {
    let padded_len = (old_len + gaps.len()).next_multiple_of(LANES);
    if padded_len > column.capacity() {
        // Room to spare, even at the first fill, keeps the comings and goings of a steady scene from allocating.
        column.reserve_exact(padded_len + padded_len / 4 + 8 * LANES - column.len());
    }
    column.resize(padded_len, T::default());
    let mut end = old_len;
    for (earlier, &gap) in gaps.iter().enumerate().rev() {
        let start = gap as usize - earlier;
        column.copy_within(start..end, gap as usize + 1);
        column[gap as usize] = T::default();
        end = start;
    }
}

fn keep_only<T: Copy + Default>(column: &mut Vec<T>, kept: &[u32]) {
    kept.iter().enumerate().for_each(|(row, &old_row)| column[row] = column[old_row as usize]);
    column.truncate(kept.len());
    column.resize(kept.len().next_multiple_of(LANES), T::default());
}
