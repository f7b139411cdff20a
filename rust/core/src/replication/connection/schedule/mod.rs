//! When a connection's rows are due, and in what order they are sent.
//!
//! A gather finds the [`due`] rows, gives each a [`score`], takes out the [`urgent`] ones, puts the rest in [`order`] and
//! writes the [`send_list`]. When not everything fits, each kind of traffic has its [`shares`].

pub(crate) mod due;
mod offers;
pub(crate) mod order;
mod score;
pub(crate) mod send_list;
pub(crate) mod shares;
pub(crate) mod urgent;
mod wave;

use offers::Offers;
use send_list::SendList;
use shares::{Queue, Shares};
pub(crate) use wave::Wave;

use super::budget::Allowance;
use super::table::Table;
use crate::clock::Clock;
use crate::replication::actors::Actors;
use crate::replication::cadence::Window;
use crate::replication::records::{DueActor, Outcome};

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(crate) struct Schedule {
    offers: Offers,
    shares: Shares,
    wave: Wave,
    gathered_at_ticks: Option<u64>,
    frame_ticks: u32,
    gathers: u32,
}

impl Schedule {
    pub(crate) fn new() -> Self {
        // Starting just short of the wrap-around makes every connection, and so every test, cross it.
        Self {
            offers: Offers::default(),
            shares: Shares::default(),
            wave: Wave::default(),
            gathered_at_ticks: None,
            frame_ticks: 0,
            gathers: 0_u32.wrapping_sub(40),
        }
    }

    /// The rows of the last gather's sends, until they are reported. Rows do not move in the meantime.
    pub(crate) fn offered(&self) -> &[u32] {
        self.offers.rows()
    }

    /// The time between the last two gathers, which is this connection's own frame.
    pub(crate) fn frame_ticks(&self) -> u32 {
        self.frame_ticks
    }

    pub(crate) fn wave(&self) -> Wave {
        self.wave
    }

    /// Ends a gather in which so many rows were ready to enter.
    pub(crate) fn end_gather(&mut self, table: &Table, ready_enters: usize) {
        self.offers.close();
        let enters = self.offered().iter().filter(|&&row| !table.state(row as usize).is_spawned());
        self.wave = Wave::new(ready_enters, enters.take(ready_enters).count());
    }

    /// Counts the gathers, and wraps.
    pub(crate) fn gathers(&self) -> u32 {
        self.gathers
    }

    /// What was not sent stays due.
    pub(crate) fn withdraw_offers(&mut self) {
        self.offers.withdraw();
    }

    pub(crate) fn settle(&mut self, outcomes: &[Outcome]) {
        self.offers.settle(outcomes, &mut self.shares);
    }

    pub(crate) fn settle_stream(&mut self, bytes: u32) {
        self.offers.settle_stream(bytes, &mut self.shares);
    }

    pub(crate) fn stream_favours_overdue(&self) -> bool {
        self.shares.favours_overdue(Queue::Stream)
    }

    /// Gives the time since the last gather.
    pub(crate) fn begin_gather(&mut self, clock: &Clock) -> Window {
        let start_ticks =
            self.gathered_at_ticks.replace(clock.long_ticks()).unwrap_or_else(|| clock.frame_start_ticks());
        let window = Window::between(start_ticks, clock.long_ticks());
        (self.frame_ticks, self.gathers) = (window.length_ticks, self.gathers.wrapping_add(1));
        window
    }

    /// Starts this gather's list, and gives the shares to write it by. `family` is working space.
    pub(crate) fn send_list<'a>(
        &'a mut self,
        table: &'a mut Table,
        actors: &'a Actors,
        allowance: Allowance,
        sends: &'a mut [DueActor],
        family: &'a mut Vec<u32>,
    ) -> (SendList<'a>, &'a mut Shares) {
        self.offers.reserve(table.shape().capacity);
        (SendList::new(table, actors, allowance, sends, &mut self.offers, family), &mut self.shares)
    }

    pub(crate) fn is_valid(&self, clock: &Clock) -> bool {
        let Self { offers: _, shares, wave: _, gathered_at_ticks, frame_ticks: _, gathers: _ } = self;
        shares.is_valid() && gathered_at_ticks.is_none_or(|ticks| ticks <= clock.long_ticks())
    }
}
