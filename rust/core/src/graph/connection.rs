//! What the graph keeps for one connection.

use std::collections::{BTreeMap, VecDeque};

use super::budget::Budget;
use super::sight::Sight;
use super::streaming::Stream;
use super::table::Table;
use super::{Leave, Link, Relation, Tuning};
use crate::Handle;

/// What the game has set for one actor on one connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(super) struct Pairing {
    pub(super) tuning: Tuning,
    pub(super) relation: Relation,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(super) struct Connection {
    pub(super) handle: Handle,
    pub(super) link: Link,
    /// In order.
    pub(super) groups: Vec<u32>,
    /// In order.
    pub(super) levels: Vec<u32>,
    pub(super) focus: Vec<Handle>,
    pub(super) pairings: BTreeMap<Handle, Pairing>,
    pub(super) sight: Sight,
    pub(super) table: Table,
    /// Slots whose rows are out of date on this connection alone.
    pub(super) touched: Vec<u32>,
    /// Any row may be out of date or missing.
    pub(super) is_stale: bool,
    pub(super) budget: Budget,
    pub(super) stream: Stream,
    /// Leaves that the host has not taken yet.
    pub(super) leaves: VecDeque<Leave>,
    /// The rows of the last gather's sends, until they are reported. Rows do not move in the meantime.
    pub(super) offered: Vec<u32>,
    pub(super) gathered_at_ticks: Option<u64>,
    /// The length of the last gather's window.
    pub(super) frame_ticks: u32,
    /// Counts this connection's own frames, and wraps.
    pub(super) gathers: u32,
}

impl Connection {
    pub(super) fn new(handle: Handle) -> Self {
        // Starting just short of the wrap-around makes every connection, and so every test, cross it.
        Self { handle, is_stale: true, gathers: 0_u32.wrapping_sub(40), ..Self::default() }
    }

    /// Forgets the last gather's rows, which are about to move. What was not sent stays due.
    pub(super) fn withdraw_offers(&mut self) {
        self.offered.clear();
        self.stream.wanted.clear();
    }

    pub(super) fn has_level(&self, level: u32) -> bool {
        level == 0 || self.levels.binary_search(&level).is_ok()
    }

    pub(super) fn pairing(&self, actor: Handle) -> Pairing {
        self.pairings.get(&actor).copied().unwrap_or_default()
    }
}
