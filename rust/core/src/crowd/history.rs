//! Where the records have lately been, so that a shot can be judged by what its shooter saw.

use std::collections::VecDeque;

use glam::DVec3;

use crate::ActorState;
use crate::extrapolation::TELEPORT_CM;

/// The longest rewind is divided into this many. One more sample lies beyond it, and one starts it.
const INTERVALS: usize = 16;
/// A record that goes further than this between two samples is searched for apart, so that it widens no search.
const LEAP_CM: f64 = 200.0;

#[derive(Clone, Debug, Default)]
struct Sample {
    time_s: f64,
    /// By row.
    positions_cm: Vec<DVec3>,
    /// The longest way, short of a leap, that any record had come since the sample before.
    stride_cm: f64,
}

#[derive(Clone, Debug)]
pub(super) struct History {
    /// Newest first.
    samples: VecDeque<Sample>,
    /// By row, the time of the last sample that it reached by a leap.
    leapt_at_s: Vec<f64>,
}

/// A moment between two samples, or between the newest and the present.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rewind<'a> {
    older_cm: &'a [DVec3],
    /// `None` for the present.
    newer_cm: Option<&'a [DVec3]>,
    share_of_older: f64,
    /// No record but a leaper is further than this from where the newest sample has it.
    pub(super) drift_cm: f64,
}

impl Rewind<'_> {
    #[inline]
    pub(super) fn position_cm(&self, row: usize, present_cm: DVec3) -> DVec3 {
        let (older_cm, newer_cm) = (self.older_cm[row], self.newer_cm.map_or(present_cm, |newer_cm| newer_cm[row]));
        let is_teleport = older_cm.distance_squared(newer_cm) > TELEPORT_CM * TELEPORT_CM;
        match is_teleport {
            true if self.share_of_older > 0.5 => older_cm,
            true => newer_cm,
            false => newer_cm + (older_cm - newer_cm) * self.share_of_older,
        }
    }
}

impl History {
    pub(super) fn new() -> Self {
        Self { samples: vec![Sample::default(); INTERVALS + 2].into(), leapt_at_s: Vec::new() }
    }

    /// A new row has always been where it is.
    pub(super) fn push(&mut self, position_cm: DVec3) {
        for Sample { positions_cm, .. } in &mut self.samples {
            // These are most of a crowd's memory, so they grow by an eighth and do not double.
            if positions_cm.len() == positions_cm.capacity() {
                positions_cm.reserve_exact(positions_cm.len() / 8 + 64);
            }
            positions_cm.push(position_cm);
        }
        self.leapt_at_s.push(f64::NEG_INFINITY);
    }

    pub(super) fn swap_remove(&mut self, row: usize) {
        self.samples.iter_mut().for_each(|sample| _ = sample.positions_cm.swap_remove(row));
        self.leapt_at_s.swap_remove(row);
    }

    /// Takes a sample, if one is due.
    pub(super) fn record(&mut self, states: &[ActorState], now_s: f64, max_rewind_s: f32) {
        if now_s - self.samples[0].time_s < f64::from(max_rewind_s) / INTERVALS as f64 {
            return;
        }
        let Some(mut sample) = self.samples.pop_back() else { return };
        let mut stride_squared: f64 = 0.0;
        let rows = states.iter().zip(&self.samples[0].positions_cm).zip(&mut sample.positions_cm);
        for (((state, last_cm), position_cm), leapt_at_s) in rows.zip(&mut self.leapt_at_s) {
            *position_cm = state.position_cm.into();
            let squared = position_cm.distance_squared(*last_cm);
            if squared > LEAP_CM * LEAP_CM {
                *leapt_at_s = now_s;
            } else if squared > stride_squared {
                stride_squared = squared;
            }
        }
        (sample.time_s, sample.stride_cm) = (now_s, stride_squared.sqrt());
        self.samples.push_front(sample);
    }

    /// How far a row is from where the newest sample has it, or `None` if it has leapt in the time that is kept.
    #[inline]
    pub(super) fn stride_cm(&self, row: usize, present_cm: DVec3) -> Option<f64> {
        let (newest, oldest) = (&self.samples[0], &self.samples[self.samples.len() - 1]);
        // The longest side of the box is quicker to find than its diagonal, and bounds the same search.
        let stride_cm = (present_cm - newest.positions_cm[row]).truncate().abs().max_element();
        (stride_cm <= LEAP_CM && self.leapt_at_s[row] < oldest.time_s).then_some(stride_cm)
    }

    /// `then_s` is before `now_s`. One from before the oldest sample is taken as that.
    pub(super) fn rewind(&self, then_s: f64, now_s: f64) -> Rewind<'_> {
        let older = self.samples.partition_point(|sample| sample.time_s > then_s).min(self.samples.len() - 1);
        let newer = older.checked_sub(1).map(|newer| &self.samples[newer]);
        let (older_s, newer_s) = (self.samples[older].time_s, newer.map_or(now_s, |newer| newer.time_s));
        Rewind {
            older_cm: &self.samples[older].positions_cm,
            newer_cm: newer.map(|newer| &newer.positions_cm[..]),
            share_of_older: if then_s > older_s { (newer_s - then_s) / (newer_s - older_s) } else { 1.0 },
            drift_cm: self.samples.range(..older).map(|sample| sample.stride_cm).sum(),
        }
    }
}
