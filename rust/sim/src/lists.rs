//! One frame's sends and leaves for all connections, in two arrays that are reused.

use std::ops::Range;

use zopt_core::Handle;
use zopt_core::graph::{DueActor, Leave, LeaveReason, SendFlags};

/// The reason of a leave that is not the graph's: a record gave up its actor.
pub(crate) const CLOSED: LeaveReason = LeaveReason(u32::MAX);

/// What one connection is told in a frame: first the leaves, then the sends.
#[derive(Clone, Copy)]
pub(crate) struct List<'a> {
    pub(crate) connection: Handle,
    pub(crate) sends: &'a [DueActor],
    pub(crate) leaves: &'a [Leave],
}

impl List<'_> {
    /// Each actor, and what happens to it, in the words of the send log.
    pub(crate) fn events(self) -> impl Iterator<Item = (Handle, &'static str)> {
        let event = |flags: SendFlags| if flags.contains(SendFlags::ENTER) { "enter" } else { "send" };
        let leaves = self.leaves.iter().map(|leave| (leave.actor, "leave"));
        leaves.chain(self.sends.iter().map(move |send| (send.actor, event(send.flags))))
    }
}

#[derive(Default)]
pub(crate) struct Lists {
    sends: Vec<DueActor>,
    leaves: Vec<Leave>,
    /// Each connection, with its part of the sends and of the leaves.
    parts: Vec<(Handle, Range<usize>, Range<usize>)>,
}

impl Lists {
    pub(crate) fn clear(&mut self) {
        self.parts.clear();
    }

    /// How many sends and leaves there are so far.
    pub(crate) fn used(&self) -> (usize, usize) {
        self.parts.last().map_or((0, 0), |(_, sends, leaves)| (sends.end, leaves.end))
    }

    /// Where the next connection's list goes, with room for at least `count` sends and as many leaves.
    pub(crate) fn room(&mut self, count: usize) -> (&mut [DueActor], &mut [Leave]) {
        fn rest<T: Clone + Default>(array: &mut Vec<T>, used: usize, count: usize) -> &mut [T] {
            if array.len() < used + count {
                array.resize(2 * (used + count), T::default());
            }
            &mut array[used..]
        }
        let (sends, leaves) = self.used();
        (rest(&mut self.sends, sends, count), rest(&mut self.leaves, leaves, count))
    }

    /// Makes the start of that room the list of `connection`.
    pub(crate) fn keep(&mut self, connection: Handle, send_count: usize, leave_count: usize) {
        let (sends, leaves) = self.used();
        self.parts.push((connection, sends..sends + send_count, leaves..leaves + leave_count));
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = List<'_>> {
        self.parts.iter().map(|(connection, sends, leaves)| List {
            connection: *connection,
            sends: &self.sends[sends.clone()],
            leaves: &self.leaves[leaves.clone()],
        })
    }
}
