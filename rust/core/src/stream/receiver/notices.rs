//! The enters and leaves of records that the host has yet to take.

use std::collections::{BTreeMap, VecDeque};

use crate::Handle;
use crate::stream::records::{Notice, RecordEvent};
use crate::stream::wire::departure::{Departure, Reason};

/// Past this many, the oldest is dropped. A host that takes them in each frame never gets near it.
const MOST_WAITING: usize = 1 << 18;
/// Past this many, a record whose reason has not come is taken to have been removed.
const MOST_UNEXPLAINED: usize = 1 << 16;

#[derive(Clone, Debug, Default)]
pub(super) struct Notices {
    waiting: VecDeque<Notice>,
    /// Records that are gone, since another has their index, while the reason is still on its way. Each has the time on
    /// the client's clock.
    unexplained: BTreeMap<Handle, (Notice, f64)>,
}

impl Notices {
    pub(super) fn push(&mut self, notice: Notice) {
        if self.waiting.len() == MOST_WAITING {
            self.waiting.pop_front();
        }
        self.waiting.push_back(notice);
    }

    /// `last` says where the record was shown.
    pub(super) fn push_departure(&mut self, last: Notice, reason: Reason) {
        let position_cm = match reason {
            Reason::Died { position_cm } => position_cm.map(|cm| cm as f64),
            Reason::OutOfRange | Reason::Removed => last.position_cm,
        };
        self.push(Notice { event: reason.event(), position_cm, ..last });
    }

    pub(super) fn await_reason(&mut self, last: Notice, now_s: f64) {
        if self.unexplained.len() < MOST_UNEXPLAINED {
            self.unexplained.insert(last.actor, (last, now_s));
        } else {
            self.push_departure(last, Reason::Removed);
        }
    }

    pub(super) fn explain(&mut self, departure: &Departure) {
        if let Some((last, _)) = self.unexplained.remove(&departure.actor) {
            self.push_departure(last, departure.reason);
        }
    }

    /// Stops waiting for the reasons that `is_late`, by when the wait began.
    pub(super) fn give_up(&mut self, is_late: impl Fn(f64) -> bool) {
        let late = self.unexplained.extract_if(.., |_, (_, since_s)| is_late(*since_s));
        self.waiting.extend(late.map(|(_, (last, _))| Notice { event: RecordEvent::REMOVED, ..last }));
        self.waiting.drain(..self.waiting.len().saturating_sub(MOST_WAITING));
    }

    pub(super) fn take(&mut self, notices: &mut [Notice]) -> usize {
        let count = self.waiting.len().min(notices.len());
        notices.iter_mut().zip(self.waiting.drain(..count)).for_each(|(out, notice)| *out = notice);
        count
    }
}
