//! What reaches the other end of a link late.

use std::collections::VecDeque;

use zopt_core::{Handle, Viewer};

use crate::world::Snapshot;

/// The world as it was one latency ago.
pub(crate) struct History {
    latency_frames: usize,
    snapshots: VecDeque<Snapshot>,
}

impl History {
    pub(crate) fn new(latency_frames: u64) -> Self {
        Self { latency_frames: latency_frames as usize, snapshots: VecDeque::new() }
    }

    /// Early in a run, this is the first frame.
    pub(crate) fn delay<'a>(&'a mut self, now: &'a Snapshot) -> &'a Snapshot {
        if self.latency_frames == 0 {
            return now;
        }
        if self.snapshots.len() > self.latency_frames {
            self.snapshots.pop_front();
        }
        self.snapshots.push_back(now.clone());
        &self.snapshots[0]
    }
}

/// The server moves the pawns itself, but learns where their players look one latency late.
pub(crate) fn known_views(now: &Snapshot, past: &Snapshot) -> Vec<(Handle, Vec<Viewer>)> {
    let views = now.connections.iter().map(|(&handle, connection)| {
        let reported = past.connections.get(&handle).map_or(&[][..], |connection| &connection.viewers);
        let viewers = connection.viewers.iter().enumerate();
        let known = |(seat, viewer): (usize, &Viewer)| Viewer {
            position_cm: viewer.position_cm,
            ..*reported.get(seat).unwrap_or(viewer)
        };
        (handle, viewers.map(known).collect())
    });
    views.collect()
}
