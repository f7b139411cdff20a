//! When a connection's rows are due, and in what order they are sent.
//!
//! A gather finds the [`due`] rows, gives each a [`score`], puts them in [`order`] and writes the [`send_list`].

pub(crate) mod due;
pub(crate) mod order;
mod score;
mod send_list;

use send_list::SendList;

use super::budget::Allowance;
use super::table::Table;
use crate::clock::Clock;
use crate::replication::actors::Actors;
use crate::replication::cadence::Window;
use crate::replication::records::DueActor;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Schedule {
    /// The rows of the unreported sends. Snapshots leave them out, since beginning a frame withdraws them anyway.
    #[serde(skip)]
    offered: Vec<u32>,
    gathered_at_ticks: Option<u64>,
    frame_ticks: u32,
    gathers: u32,
}

impl Schedule {
    pub(crate) fn new() -> Self {
        // Starting just short of the wrap-around makes every connection, and so every test, cross it.
        Self { offered: Vec::new(), gathered_at_ticks: None, frame_ticks: 0, gathers: 0_u32.wrapping_sub(40) }
    }

    /// The rows of the last gather's sends, until they are reported. Rows do not move in the meantime.
    pub(crate) fn offered(&self) -> &[u32] {
        &self.offered
    }

    /// The time between the last two gathers, which is this connection's own frame.
    pub(crate) fn frame_ticks(&self) -> u32 {
        self.frame_ticks
    }

    /// Counts the gathers, and wraps.
    pub(crate) fn gathers(&self) -> u32 {
        self.gathers
    }

    /// What was not sent stays due.
    pub(crate) fn withdraw_offers(&mut self) {
        self.offered.clear();
    }

    /// Gives the time since the last gather.
    pub(crate) fn begin_gather(&mut self, clock: &Clock) -> Window {
        let start_ticks =
            self.gathered_at_ticks.replace(clock.long_ticks()).unwrap_or_else(|| clock.frame_start_ticks());
        let window = Window::between(start_ticks, clock.long_ticks());
        (self.frame_ticks, self.gathers) = (window.length_ticks, self.gathers.wrapping_add(1));
        window
    }

    /// Starts this gather's list. `family` is working space.
    pub(crate) fn send_list<'a>(
        &'a mut self,
        table: &'a mut Table,
        actors: &'a Actors,
        allowance: Allowance,
        sends: &'a mut [DueActor],
        family: &'a mut Vec<u32>,
    ) -> SendList<'a> {
        self.offered.reserve(table.shape().capacity);
        SendList::new(table, actors, allowance, sends, &mut self.offered, family)
    }

    pub(crate) fn is_valid(&self, clock: &Clock) -> bool {
        let Self { offered: _, gathered_at_ticks, frame_ticks: _, gathers: _ } = self;
        gathered_at_ticks.is_none_or(|ticks| ticks <= clock.long_ticks())
    }
}
