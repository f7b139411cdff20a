//! The server's copy of one client's dead reckoning: what it last heard of each zombie, and so where it shows it.
//!
//! The adaptive policy and the stream send a zombie when the [`error`] of that is large enough to see. The
//! stream finds those by its own [`scan`].

pub(crate) mod error;
pub(crate) mod refresh;
pub(crate) mod scan;
pub(crate) mod view_cone;

use super::table::column::{RowMove, Shape};
use super::table::row_state::RowState;
use crate::extrapolation::STREAM_FALL_CM;
use crate::fixed_point::{Body, STEPS_PER_CM, pose};

const FALL_STEPS: f32 = STREAM_FALL_CM * STEPS_PER_CM as f32;

/// What a client extrapolates one zombie from.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LastSent {
    pub(crate) body: Body,
    pub(crate) steps_per_tick: [f32; 3],
    pub(crate) at_ticks: u32,
}

impl LastSent {
    /// From where a client shows the zombie, after extrapolating for so long, to where it is.
    #[inline]
    pub(crate) fn offset_steps(&self, body: &Body, moving_ticks: f32, is_streamed: bool) -> [f32; 3] {
        let moved = |axis: usize| body.words()[axis].wrapping_sub(self.body.words()[axis]) as f32;
        let [x, y, mut z] = self.steps_per_tick.map(|speed| speed * moving_ticks);
        if is_streamed && self.body.pose() & pose::FALLING != 0 {
            z = z.max(-FALL_STEPS);
        }
        // A client walks an actor along its own copy of the ground, on slopes of up to 45°.
        if !is_streamed && self.body.pose() & body.pose() & pose::WALKING != 0 {
            let run = (x * x + y * y).sqrt();
            z = moved(2).max(-run).min(run);
        }
        [moved(0) - x, moved(1) - y, moved(2) - z]
    }

    /// How far the zombie has turned since, in the units of a pose.
    #[inline]
    pub(crate) fn turn(&self, body: &Body) -> f32 {
        (body.pose() & pose::YAW).wrapping_sub(self.body.pose() & pose::YAW) as i32 as f32
    }

    /// Whether its flags differ, or it has teleported.
    #[inline]
    pub(crate) fn is_changed(&self, body: &Body) -> bool {
        (body.pose() ^ self.body.pose()) & pose::STATE != 0
    }
}

/// The fields of [`LastSent`] for every row, as columns.
pub(crate) struct LastSentColumns<'a> {
    pub(crate) steps: &'a [Vec<i32>; 3],
    pub(crate) steps_per_tick: &'a [Vec<f32>; 3],
    pub(crate) poses: &'a [u32],
    pub(crate) at_ticks: &'a [u32],
}

/// The same columns, cut to one length, so that one bounds check serves them all.
pub(crate) struct Recorder<'a> {
    steps: [&'a mut [i32]; 3],
    steps_per_tick: [&'a mut [f32]; 3],
    poses: &'a mut [u32],
    at_ticks: &'a mut [u32],
}

impl Recorder<'_> {
    /// Gives the row's new state. The age is [`RefreshRule::crowded_age_ticks`](refresh::RefreshRule).
    #[inline(always)]
    pub(crate) fn record(&mut self, row: usize, state: RowState, sent: &LastSent, crowded_age_ticks: u32) -> RowState {
        let is_crowded = sent.at_ticks.wrapping_sub(self.at_ticks[row]) >= crowded_age_ticks;
        for axis in 0..3 {
            self.steps[axis][row] = sent.body.words()[axis];
            self.steps_per_tick[axis][row] = sent.steps_per_tick[axis];
        }
        (self.poses[row], self.at_ticks[row]) = (sent.body.pose(), sent.at_ticks);
        state.predicted(is_crowded)
    }

    #[inline]
    pub(crate) fn last_sent(&self, row: usize) -> LastSent {
        LastSent {
            body: Body::new(std::array::from_fn(|axis| self.steps[axis][row]), self.poses[row]),
            steps_per_tick: std::array::from_fn(|axis| self.steps_per_tick[axis][row]),
            at_ticks: self.at_ticks[row],
        }
    }
}

/// Columns beside the table's. Only the values of `PREDICTED` rows mean anything.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Prediction {
    is_started: bool,
    steps: [Vec<i32>; 3],
    steps_per_tick: [Vec<f32>; 3],
    poses: Vec<u32>,
    at_ticks: Vec<u32>,
}

impl Prediction {
    /// The columns are empty, and cost nothing, until the table has a zombie to predict.
    pub(crate) fn is_started(&self) -> bool {
        self.is_started
    }

    /// Does nothing after the first time.
    #[inline]
    pub(crate) fn start(&mut self, shape: Shape) {
        if !self.is_started {
            *self = Self {
                is_started: true,
                steps: std::array::from_fn(|_| shape.new_column()),
                steps_per_tick: std::array::from_fn(|_| shape.new_column()),
                poses: shape.new_column(),
                at_ticks: shape.new_column(),
            };
        }
    }

    #[inline(always)]
    pub(crate) fn follow(&mut self, moved: &RowMove<'_>) {
        if self.is_started {
            self.steps.iter_mut().for_each(|column| moved.apply(column));
            self.steps_per_tick.iter_mut().for_each(|column| moved.apply(column));
            moved.apply(&mut self.poses);
            moved.apply(&mut self.at_ticks);
        }
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> LastSentColumns<'_> {
        let Self { steps, steps_per_tick, poses, at_ticks, .. } = self;
        LastSentColumns { steps, steps_per_tick, poses, at_ticks }
    }

    #[inline]
    pub(crate) fn last_sent(&self, row: usize) -> LastSent {
        LastSent {
            body: Body::new(std::array::from_fn(|axis| self.steps[axis][row]), self.poses[row]),
            steps_per_tick: std::array::from_fn(|axis| self.steps_per_tick[axis][row]),
            at_ticks: self.at_ticks[row],
        }
    }

    /// For recording what the client will extrapolate from, in a table of this many rows.
    #[inline(always)]
    pub(crate) fn recorder(&mut self, rows: usize) -> Recorder<'_> {
        let Self { steps: [x, y, z], steps_per_tick: [vx, vy, vz], poses, at_ticks, .. } = self;
        Recorder {
            steps: [&mut x[..rows], &mut y[..rows], &mut z[..rows]],
            steps_per_tick: [&mut vx[..rows], &mut vy[..rows], &mut vz[..rows]],
            poses: &mut poses[..rows],
            at_ticks: &mut at_ticks[..rows],
        }
    }

    /// Whether a predicted zombie has stopped, teleported, or started or stopped falling. After that it may do nothing
    /// that would bring another send, and so repair a lost one.
    #[inline]
    pub(crate) fn is_abrupt_change(&self, row: usize, now: &LastSent) -> bool {
        (self.poses[row] ^ now.body.pose()) & (pose::FALLING | pose::TELEPORTS) != 0
            || (now.steps_per_tick == [0.0; 3] && self.steps_per_tick.iter().any(|column| column[row] != 0.0))
    }

    pub(crate) fn is_valid(&self, shape: Shape) -> bool {
        let Self { is_started, steps, steps_per_tick, poses, at_ticks } = self;
        let lengths = steps.iter().map(Vec::len).chain(steps_per_tick.iter().map(Vec::len));
        lengths.chain([poses.len(), at_ticks.len()]).all(|len| len == if *is_started { shape.padded_len } else { 0 })
    }
}
