//! A connection's table: one row for each actor that it holds or might soon, in handle order, stored as columns.

pub(crate) mod column;
pub(crate) mod row_state;

use column::{LazyColumn, RowMove, Shape};
use row_state::RowState;
use row_state::flag::{HELD, LINGERING, LIVE, REPEATING};

use crate::Handle;
use crate::lanes::LANES;
use crate::replication::cadence::Cadence;
use crate::replication::records::Tuning;

/// How far a new row looks for a blank one to use up.
const NEARBY_ROWS: usize = 128;

/// The columns that the kernels read beside the states. All but the last have the table's padded length.
#[derive(Clone, Copy)]
pub(crate) struct Columns<'a> {
    pub(crate) handles: &'a [Handle],
    /// The handles' indices.
    pub(crate) slots: &'a [u32],
    /// Infinite for an actor that is relevant at any distance, and 0 for one that is relevant at none.
    pub(crate) culls_cm: &'a [f32],
    /// The two parts of each cadence.
    pub(crate) rates: &'a [u32],
    pub(crate) offsets: &'a [u32],
    pub(crate) sent_at_ticks: &'a [u32],
    pub(crate) biases: &'a [f32],
    /// Priority times starvation scale.
    pub(crate) starvation_weights: &'a [f32],
    /// Priority times distance scale.
    pub(crate) nearness_weights: &'a [f32],
    /// When a `REPEATING` row is due. Empty until [`Table::allow_repeats`].
    pub(crate) repeat_at_ticks: &'a [u32],
}

/// Borrows field by field, so that the states can be borrowed mutably beside it.
macro_rules! columns_of {
    ($table:expr) => {
        Columns {
            handles: &$table.handles,
            slots: &$table.slots,
            culls_cm: &$table.culls_cm,
            rates: &$table.rates,
            offsets: &$table.offsets,
            sent_at_ticks: &$table.sent_at_ticks,
            biases: &$table.biases,
            starvation_weights: &$table.starvation_weights,
            nearness_weights: &$table.nearness_weights,
            repeat_at_ticks: $table.repeat_at_ticks.values(),
        }
    };
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Table {
    states: Vec<RowState>,
    handles: Vec<Handle>,
    slots: Vec<u32>,
    culls_cm: Vec<f32>,
    rates: Vec<u32>,
    offsets: Vec<u32>,
    sent_at_ticks: Vec<u32>,
    biases: Vec<f32>,
    starvation_weights: Vec<f32>,
    nearness_weights: Vec<f32>,
    /// The gather in which a lingering row stopped being relevant.
    lingering_since: Vec<u32>,
    repeat_at_ticks: LazyColumn<u32>,
    len: usize,
    live_count: usize,
    held_count: usize,
    spawned_count: usize,
}

impl Table {
    /// Rows, with the blank ones and without the padding.
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    pub(crate) fn shape(&self) -> Shape {
        Shape { padded_len: self.handles.len(), capacity: self.handles.capacity() }
    }

    pub(crate) fn held_count(&self) -> usize {
        self.held_count
    }

    /// How many channels are in use.
    pub(crate) fn spawned_count(&self) -> usize {
        self.spawned_count
    }

    #[inline(always)]
    pub(crate) fn states(&self) -> &[RowState] {
        &self.states
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> Columns<'_> {
        columns_of!(self)
    }

    #[inline(always)]
    pub(crate) fn states_mut_and_columns(&mut self) -> (&mut [RowState], Columns<'_>) {
        (&mut self.states, columns_of!(self))
    }

    #[inline(always)]
    pub(crate) fn states_and_send_times_mut(&mut self) -> (&mut [RowState], &mut [u32]) {
        (&mut self.states, &mut self.sent_at_ticks)
    }

    #[inline]
    pub(crate) fn state(&self, row: usize) -> RowState {
        self.states[row]
    }

    /// Whether a row has any of `flags`.
    #[inline]
    pub(crate) fn has(&self, row: usize, flags: u32) -> bool {
        self.states[row].has(flags)
    }

    #[inline]
    pub(crate) fn handle(&self, row: usize) -> Handle {
        self.handles[row]
    }

    #[inline]
    pub(crate) fn slot(&self, row: usize) -> usize {
        self.slots[row] as usize
    }

    #[inline]
    pub(crate) fn cull_cm(&self, row: usize) -> f32 {
        self.culls_cm[row]
    }

    #[inline]
    pub(crate) fn cadence(&self, row: usize) -> Cadence {
        Cadence::from_parts(self.rates[row], self.offsets[row])
    }

    /// The time since a row's actor was last sent.
    #[inline]
    pub(crate) fn age_ticks(&self, row: usize, now_ticks: u32) -> u32 {
        now_ticks.wrapping_sub(self.sent_at_ticks[row])
    }

    #[inline]
    pub(crate) fn has_reached_repeat_time(&self, row: usize, now_ticks: u32) -> bool {
        now_ticks.wrapping_sub(self.repeat_at_ticks.values()[row]) as i32 >= 0
    }

    pub(crate) fn is_repeat_due(&self, row: usize, now_ticks: u32) -> bool {
        self.has(row, REPEATING) && self.has_reached_repeat_time(row, now_ticks)
    }

    /// The row of `slot`, which may be blank or belong to the slot's previous actor.
    pub(crate) fn find(&self, slot: usize) -> Option<usize> {
        self.slots[..self.len].binary_search(&(slot as u32)).ok()
    }

    /// The row of `actor`, if the client has it.
    pub(crate) fn find_held(&self, actor: Handle) -> Option<usize> {
        self.find(actor.index()).filter(|&row| self.handles[row] == actor && self.has(row, HELD))
    }

    /// Whether the client has `actor` itself, and not only its record.
    pub(crate) fn has_spawned(&self, actor: Handle) -> bool {
        self.find_held(actor).is_some_and(|row| self.states[row].is_spawned())
    }

    pub(crate) fn spawned_rows(&self) -> impl Iterator<Item = usize> {
        (0..self.len).filter(|&row| self.states[row].is_spawned())
    }

    /// Makes a transition that may change the counts.
    #[inline]
    fn change_counted(&mut self, row: usize, transition: impl FnOnce(RowState) -> RowState) {
        let old = self.states[row];
        let new = transition(old);
        self.states[row] = new;
        self.live_count = self.live_count + usize::from(new.has(LIVE)) - usize::from(old.has(LIVE));
        self.held_count = self.held_count + usize::from(new.has(HELD)) - usize::from(old.has(HELD));
        self.spawned_count = self.spawned_count + usize::from(new.is_spawned()) - usize::from(old.is_spawned());
    }

    /// Makes one of [`RowState`]'s transitions.
    #[inline]
    pub(crate) fn change(&mut self, row: usize, transition: impl FnOnce(RowState) -> RowState) {
        self.states[row] = transition(self.states[row]);
    }

    /// Gives a blank row to the new actor of its slot.
    pub(crate) fn reassign(&mut self, row: usize, actor: Handle) {
        self.handles[row] = actor;
    }

    /// Stores all that follows from a row's actor but its cadence.
    #[inline]
    pub(crate) fn describe(&mut self, row: usize, description: u32, cull_cm: f32, tuning: &Tuning) {
        self.change_counted(row, |state| state.described_as(description));
        self.culls_cm[row] = cull_cm;
        self.biases[row] = tuning.bias;
        self.starvation_weights[row] = tuning.priority * tuning.starvation_scale;
        self.nearness_weights[row] = tuning.priority * tuning.distance_scale;
    }

    /// `is_shared` if the other connections have this very cadence, and not if it is still converging on theirs.
    #[inline]
    pub(crate) fn set_cadence(&mut self, row: usize, cadence: Cadence, is_shared: bool) {
        (self.rates[row], self.offsets[row]) = (cadence.rate(), cadence.offset());
        self.change(row, |state| state.in_step(is_shared));
    }

    #[inline]
    pub(crate) fn allow_repeats(&mut self) {
        self.repeat_at_ticks.start(self.shape());
    }

    pub(crate) fn allows_repeats(&self) -> bool {
        self.repeat_at_ticks.is_started()
    }

    #[inline]
    pub(crate) fn set_repeat_time(&mut self, row: usize, ticks: u32) {
        self.repeat_at_ticks.values_mut()[row] = ticks;
    }

    /// The client has been sent the row's actor.
    pub(crate) fn hold(&mut self, row: usize) {
        self.change_counted(row, RowState::entered);
    }

    /// From `now_ticks` the client has the row's record, and not its actor.
    pub(crate) fn hold_record(&mut self, row: usize, now_ticks: u32) {
        self.change_counted(row, RowState::without_actor);
        self.sent_at_ticks[row] = now_ticks;
    }

    /// Notes that a held row is not relevant in the connection's gather of this number. Gives how many have passed
    /// since it first was not.
    pub(crate) fn linger(&mut self, row: usize, gather: u32) -> u32 {
        if !self.has(row, LINGERING) {
            self.change(row, RowState::lingering);
            self.lingering_since[row] = gather;
        }
        gather.wrapping_sub(self.lingering_since[row])
    }

    pub(crate) fn blank(&mut self, row: usize) {
        self.change_counted(row, |_| RowState::default());
        self.culls_cm[row] = 0.0;
    }

    /// Gives `actor`, which has no row, a blank one, if that takes moving only a few others.
    pub(crate) fn insert_nearby(&mut self, actor: Handle) -> Option<(usize, RowMove<'static>)> {
        let next = self.rows_before(actor);
        let is_blank = |state: &RowState| !state.has(LIVE);
        let after = self.states[next..self.len].iter().take(NEARBY_ROWS).position(is_blank);
        let before = || self.states[..next].iter().rev().take(NEARBY_ROWS).position(is_blank);
        let (rows, to, new_row) = match after {
            Some(distance) => (next..next + distance, next + 1, next),
            None => before().map(|distance| (next - distance..next, next - distance - 1, next - 1))?,
        };
        let moved = RowMove::Shift { rows, to, new_row };
        self.move_rows(&moved);
        (self.handles[new_row], self.slots[new_row]) = (actor, actor.index() as u32);
        Some((new_row, moved))
    }

    /// Adds a blank row for each of `actors`, which are in order and have none yet, and writes which to `new_rows`.
    pub(crate) fn insert<'a>(&mut self, actors: &[Handle], new_rows: &'a mut Vec<u32>) -> RowMove<'a> {
        new_rows.clear();
        new_rows.extend(actors.iter().enumerate().map(|(earlier, &actor)| (earlier + self.rows_before(actor)) as u32));
        let moved = RowMove::Insert { old_len: self.len, new_rows };
        self.len += actors.len();
        self.move_rows(&moved);
        for (&row, &actor) in new_rows.iter().zip(actors) {
            (self.handles[row as usize], self.slots[row as usize]) = (actor, actor.index() as u32);
        }
        moved
    }

    /// Drops the blank rows, once there are enough to slow the kernels. `kept` is working space.
    pub(crate) fn compact<'a>(&mut self, kept: &'a mut Vec<u32>) -> Option<RowMove<'a>> {
        if self.len - self.live_count <= self.len / 16 {
            return None;
        }
        kept.clear();
        kept.extend((0..self.len as u32).filter(|&row| self.has(row as usize, LIVE)));
        self.len = kept.len();
        let moved = RowMove::Keep(kept);
        self.move_rows(&moved);
        Some(moved)
    }

    fn rows_before(&self, actor: Handle) -> usize {
        self.slots[..self.len].partition_point(|&slot| (slot as usize) < actor.index())
    }

    #[inline(always)]
    fn move_rows(&mut self, moved: &RowMove<'_>) {
        moved.apply(&mut self.states);
        moved.apply(&mut self.handles);
        for column in
            [&mut self.slots, &mut self.rates, &mut self.offsets, &mut self.sent_at_ticks, &mut self.lingering_since]
        {
            moved.apply(column);
        }
        for column in [&mut self.culls_cm, &mut self.biases, &mut self.starvation_weights, &mut self.nearness_weights] {
            moved.apply(column);
        }
        self.repeat_at_ticks.follow(moved);
    }

    /// Whether its columns, counts and rows agree with each other, and with a graph of so many slots.
    pub(crate) fn is_valid(&self, slot_count: usize) -> bool {
        let Self {
            states,
            handles,
            slots,
            culls_cm,
            rates,
            offsets,
            sent_at_ticks,
            biases,
            starvation_weights,
            nearness_weights,
            lingering_since,
            repeat_at_ticks,
            len,
            live_count,
            held_count,
            spawned_count,
        } = self;
        let (words, weights) =
            ([slots, rates, offsets, sent_at_ticks, lingering_since], [biases, starvation_weights, nearness_weights]);
        let lengths = [states.len(), handles.len(), culls_cm.len()].into_iter();
        let mut lengths = lengths.chain(words.map(Vec::len)).chain(weights.map(Vec::len));
        let count = |flag: u32| states.iter().filter(|state| state.has(flag)).count();
        let is_valid_row = |row: usize| {
            let is_blank = states[row] == RowState::default() && culls_cm[row] == 0.0;
            (is_blank || (row < *len && self.has(row, LIVE) && culls_cm[row] >= 0.0))
                && states[row].is_coherent()
                && self.slot(row) < slot_count
                && handles[row].index() == self.slot(row)
                && weights.iter().all(|column| column[row].is_finite())
        };
        lengths.all(|length| Some(length) == len.checked_next_multiple_of(LANES))
            && repeat_at_ticks.is_valid(self.shape())
            && (*live_count, *held_count) == (count(LIVE), count(HELD))
            && *spawned_count == self.spawned_rows().count()
            && slots[..*len].is_sorted_by(|slot, next| slot < next)
            && (0..slots.len()).all(is_valid_row)
    }
}
