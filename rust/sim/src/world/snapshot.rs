//! The truth in one frame.

use std::collections::{BTreeMap, BTreeSet};

use zopt_core::graph::{Placement, Route};
use zopt_core::{ActorState, Handle, Viewer};

use crate::row::{Event, Kind};

/// Anything that can be sent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Actor {
    pub(crate) state: ActorState,
    pub(crate) kind: Kind,
    pub(crate) placement: Placement,
    pub(crate) cull_distance_cm: Option<f32>,
    pub(crate) rate_hz: Option<f32>,
    pub(crate) priority: Option<f32>,
    /// The tick from which it has been awake, unless it is dormant.
    pub(crate) awake_since: Option<u64>,
    /// The last tick in which the game forced an update.
    pub(crate) forced_at: Option<u64>,
    pub(crate) linger_frames: Option<u32>,
    /// Whether a client should have it depends on its history, as it is paused, torn off, a dead record or has never
    /// been awake.
    pub(crate) is_exception: bool,
    /// A recorded game has had it without an actor.
    pub(crate) is_record: bool,
}

impl Actor {
    pub(super) fn new(state: ActorState, kind: Kind, placement: Placement, tick: u64) -> Self {
        Self {
            state,
            kind,
            placement,
            cull_distance_cm: None,
            rate_hz: None,
            priority: None,
            awake_since: Some(tick),
            forced_at: None,
            linger_frames: None,
            is_exception: false,
            is_record: false,
        }
    }

    pub(crate) fn parent(&self) -> Option<Handle> {
        matches!(self.placement.route, Route::DEPENDENT | Route::ATTACHED).then_some(self.placement.target)
    }
}

/// The placement of an actor without links.
pub(super) fn unlinked(kind: Kind) -> Placement {
    match kind {
        Kind::Zombie | Kind::Giant => Placement::zombie(),
        Kind::Always => Placement::on(Route::ALWAYS),
        Kind::Owned => Placement::on(Route::OWNED),
        Kind::Static | Kind::Dynamic | Kind::Viewer => Placement::on(Route::SPATIAL),
    }
}

/// One client's players.
#[derive(Clone, Debug, Default)]
pub(crate) struct Connection {
    pub(crate) viewers: Vec<Viewer>,
    /// The teams of its viewers, in order.
    pub(crate) groups: Vec<u32>,
    /// Only a recording has this and the fields below.
    pub(crate) levels: Vec<u32>,
    pub(crate) focus: Vec<Handle>,
    /// The actors for which the game has set something on this connection alone.
    pub(crate) exceptions: BTreeSet<Handle>,
    /// The game did not gather for it in this frame.
    pub(crate) is_skipped: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Snapshot {
    /// Frames since the first.
    pub(crate) tick: u64,
    pub(crate) time_s: f64,
    /// Actors changed in mid-frame, so the connections did not all see this truth.
    pub(crate) is_unsettled: bool,
    /// By the index of their handles.
    pub(crate) actors: Vec<Option<Actor>>,
    pub(crate) connections: BTreeMap<Handle, Connection>,
}

impl Snapshot {
    pub(crate) fn actor(&self, handle: Handle) -> Option<&Actor> {
        self.actors.get(handle.index())?.as_ref().filter(|actor| actor.state.actor == handle)
    }

    pub(crate) fn each(&self, handles: &[Handle]) -> impl Iterator<Item = &Actor> {
        handles.iter().filter_map(|&handle| self.actor(handle))
    }

    pub(super) fn actor_mut(&mut self, handle: Handle) -> Option<&mut Actor> {
        self.actors.get_mut(handle.index())?.as_mut().filter(|actor| actor.state.actor == handle)
    }
}

/// How a frame differs from the one before. An actor that came and went within it is in none of the lists.
#[derive(Debug, Default)]
pub(crate) struct Changes {
    pub(crate) joined: Vec<Handle>,
    pub(crate) departed: Vec<Handle>,
    /// Connections with new teams.
    pub(crate) regrouped: Vec<Handle>,
    pub(crate) added: Vec<Handle>,
    pub(crate) removed: Vec<(Handle, Kind)>,
    /// Actors that have a new placement, and new actors that have links.
    pub(crate) placed: Vec<Handle>,
    /// Actors that are new, or have a new cull distance, rate or priority.
    pub(crate) tuned: Vec<Handle>,
    pub(crate) events: Vec<(Handle, Event)>,
    pub(crate) moved: Vec<ActorState>,
}

impl Changes {
    pub(super) fn clear(&mut self) {
        let Self { joined, departed, regrouped, added, removed, placed, tuned, events, moved } = self;
        [joined, departed, regrouped, added, placed, tuned].into_iter().for_each(Vec::clear);
        removed.clear();
        events.clear();
        moved.clear();
    }
}
