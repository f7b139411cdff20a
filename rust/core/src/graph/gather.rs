//! One connection's frame, from its table to its list of sends.

use super::budget::{Allowance, Room};
use super::clock::Window;
use super::connection::Connection;
use super::encoder::Encoder;
use super::foresight::{Foresight, Lens, NOT_DUE};
use super::listing::Listing;
use super::measure::Measure;
use super::membership::Nearness;
use super::order::{Entry, Sorter, row_of};
use super::relevance::World;
use super::scan::{Findings, Scan};
use super::score::Score;
use super::table::{LANES, Table, state};
use super::{DueActor, Gathered, Leave};

use crate::vector::VectorPath;

/// Working space, shared by all connections.
#[derive(Clone, Debug, Default)]
pub(super) struct Workspace {
    findings: Findings,
    sorter: Sorter,
    lenses: Vec<Lens>,
    /// By row.
    steps_squared: Vec<f32>,
    urgencies: Vec<f32>,
    /// Due rows that go ahead of the enters: those in focus, and then the forced ones.
    urgent: Vec<(bool, Entry)>,
    enters: Vec<Nearness>,
    family: Vec<u32>,
    pub(super) encoder: Encoder,
    /// As the last gather left it.
    allowance: Allowance,
}

impl Workspace {
    fn make_room(&mut self, rows: usize) {
        self.findings.make_room(rows);
        self.sorter.make_room(rows);
        self.steps_squared.resize(self.steps_squared.len().max(rows), 0.0);
        self.urgent.clear();
        self.urgent.reserve(rows);
        self.enters.clear();
        self.enters.reserve(rows);
    }

    /// Whether the last gather found a held row due.
    pub(super) fn was_due(&self, row: usize) -> bool {
        let due = self.findings.due[..self.findings.due_count].iter();
        due.chain(self.urgent.iter().map(|(_, entry)| entry)).any(|&entry| row_of(entry) == row)
    }

    /// Whether a predicted row's error or age made it so.
    pub(super) fn was_foreseen(&self, row: usize) -> bool {
        self.urgencies[row] > NOT_DUE
    }

    pub(super) fn lenses(&self) -> &[Lens] {
        &self.lenses
    }

    pub(super) fn allowance(&self) -> &Allowance {
        &self.allowance
    }

    /// Takes the urgent rows out of the due ones, and drops those that turned out not to be relevant.
    fn sift(&mut self, table: &Table) {
        let mut kept = 0;
        for position in 0..self.findings.due_count {
            let entry = self.findings.due[position];
            let row_state = table.states[row_of(entry)];
            if row_state & (state::HELD | state::LINGERING | state::FOCUS | state::FORCED) == state::HELD {
                self.findings.due[kept] = entry;
                kept += 1;
            } else if row_state & (state::HELD | state::LINGERING) == state::HELD {
                self.urgent.push((row_state & state::FOCUS == 0, entry));
            }
        }
        self.findings.due_count = kept;
        self.urgent.sort_unstable();
    }
}

impl Connection {
    fn foresee(&self, world: World<'_>, path: VectorPath, window: Window, space: &mut Workspace) {
        let settings = &world.settings.adaptive;
        self.fill_lenses(world, &mut space.lenses);
        space.urgencies.resize(space.urgencies.len().max(self.table.handles.capacity()), NOT_DUE);
        path.run(Foresight {
            table: &self.table,
            bodies: &world.actors.bodies,
            sight: &self.sight,
            lenses: &space.lenses,
            window,
            settings,
            coast_ticks: self.coast_ticks(world),
            steps_squared: &mut space.steps_squared,
            urgencies: &mut space.urgencies,
        });
    }

    pub(super) fn gather(
        &mut self,
        world: World<'_>,
        path: VectorPath,
        window: Window,
        space: &mut Workspace,
        (sends, leaves): (&mut [DueActor], &mut [Leave]),
    ) -> Gathered {
        let settings = &world.settings.graph;
        self.gathers = self.gathers.wrapping_add(1);
        space.make_room(self.table.handles.capacity());
        self.frame_ticks = window.length_ticks;
        if self.table.has_predictions {
            self.foresee(world, path, window, space);
        } else {
            let (slots, bodies) = (&self.table.slots, &world.actors.bodies);
            path.run(Measure { slots, bodies, sight: &self.sight, steps_squared: &mut space.steps_squared });
        }
        path.run(Scan {
            table: &mut self.table,
            window,
            settings: world.settings,
            is_scattered: self.sight.is_scattered,
            steps_squared: &space.steps_squared,
            urgencies: &space.urgencies,
            findings: &mut space.findings,
        });
        let Findings { due, due_count, .. } = &mut space.findings;
        let padded = &mut due[..due_count.next_multiple_of(LANES)];
        padded[*due_count..].fill(0);
        path.run(Score {
            table: &self.table,
            window,
            steps_squared: &space.steps_squared,
            urgencies: &space.urgencies,
            due: padded,
        });
        let has_lost_any = self.judge(world, &space.findings.nominated, &mut space.enters);
        if has_lost_any || space.findings.due_states & (state::FOCUS | state::FORCED) != 0 {
            space.sift(&self.table);
        }

        let is_streaming = self.is_streaming(world);
        if is_streaming {
            self.find_wanted(world, path, window, &space.urgencies);
        }

        let leave_count = self.leaves.len().min(leaves.len());
        leaves.iter_mut().zip(self.leaves.drain(..leave_count)).for_each(|(place, leave)| *place = leave);
        // An actor must not enter again before the host has heard that it left.
        let free_channels =
            if self.leaves.is_empty() { settings.max_channels as usize - self.table.held_count } else { 0 };
        let room = Room {
            sends: sends.len().min(self.table.len()) as i32,
            enters: free_channels as i32,
            stream_bytes: if is_streaming { self.stream.demand_bytes as i32 } else { 0 },
        };
        let allowance = self.budget.open(settings, &self.link, window.length_s(), room);

        let mut listing = Listing {
            table: &mut self.table,
            actors: world.actors,
            allowance,
            best_case: allowance.left,
            sends,
            offered: &mut self.offered,
            family: &mut space.family,
            has_followers: false,
            waiting: 0,
        };
        space.enters.sort_unstable();
        let (focus_enters, enters) = space.enters.split_at(space.enters.partition_point(|enter| enter.is_focus()));
        focus_enters.iter().for_each(|enter| listing.offer(enter.row()));
        space.urgent.iter().for_each(|&(_, entry)| listing.offer(row_of(entry)));
        listing.best_case = listing.allowance.left;
        enters.iter().for_each(|enter| listing.offer(enter.row()));
        listing.offer_all(
            &mut space.sorter,
            &space.findings.due[..space.findings.due_count],
            space.findings.due_states,
        );
        listing.finish();

        self.budget.close(&listing.allowance);
        space.allowance = listing.allowance;
        Gathered {
            waiting_sends: listing.waiting as u32,
            sends: self.offered.len() as u32,
            leaves: leave_count as u32,
            waiting_leaves: self.leaves.len() as u32,
            allowed_bytes: allowance.left.bytes as u32,
            allowed_zombie_bytes: allowance.left.zombie_bytes as u32,
        }
    }
}
