//! Turns a connection's wanted zombies into messages that fit its budget.

use glam::Vec3;

use super::actors::Actors;
use super::clock::TICKS_PER_S;
use super::connection::Connection;
use super::foresight::{Lens, NOT_DUE, Scrutiny};
use super::order::{self, Entry, HIGHEST_SCORE, row_of};
use super::position::{Body, STEPS_PER_CM, capped_speed, pose};
use super::relevance::World;
use super::streaming::Wanted;
use super::table::{Table, state};
use crate::Handle;
use crate::stream::{
    Code, Header, Outbox, Packer, Plan, Precision, Sample, Size, Streamed, Streaming, Update, gap_order,
};

/// Under a budget, a lost update counts as an error this many times the limit. A mere precaution comes after any error.
const LOST_URGENCY: f32 = 4.0;
const ECHO_URGENCY: f32 = 0.5;
/// An update is repeated if losing it would add this many times the limit to the error. Less costs many more bytes.
const ECHO_TOLERANCES: f32 = 1.75;
/// No update is shorter, so a budget need not have more drafted than this lets it hold.
const FEWEST_UPDATE_BYTES: usize = 2;

/// An update that may yet be held back, so that nothing has been recorded of it.
#[derive(Clone, Copy, Debug)]
struct Draft {
    entry: Entry,
    index: u32,
    code: Code,
    is_repeat: bool,
    is_worth_an_echo: bool,
    sample: Sample,
    update: Update,
}

/// Working space, shared by all connections.
#[derive(Clone, Debug, Default)]
pub(super) struct Encoder {
    lenses: Vec<Lens>,
    plans: Vec<Plan>,
    drafts: Vec<Draft>,
    entries: Vec<Entry>,
}

impl Wanted {
    fn entry(&self, table: &Table) -> Entry {
        let row_state = table.states[self.row as usize];
        let least = match row_state {
            _ if row_state & state::PREDICTED == 0 => HIGHEST_SCORE,
            _ if row_state & state::LOST != 0 => LOST_URGENCY,
            _ if row_state & state::ECHO != 0 => ECHO_URGENCY,
            _ => NOT_DUE,
        };
        order::entry(self.urgency.max(least), self.row)
    }
}

impl Encoder {
    pub(super) fn written(&self, actors: &Actors, streamed: &Streamed) -> impl Iterator<Item = Handle> {
        let count = (streamed.updates + streamed.repeats) as usize;
        self.drafts.iter().take(count).map(|draft| actors.occupant(draft.index as usize))
    }

    fn make_room(&mut self, rows: usize) {
        self.plans.clear();
        self.plans.reserve(rows);
        self.drafts.clear();
        self.drafts.reserve(rows);
        self.entries.clear();
        self.entries.reserve(rows);
    }

    fn size(&self) -> (Size, u32) {
        let order = gap_order(self.drafts.len(), self.drafts.last().map_or(0, |draft| draft.index));
        let mut size = Size::default();
        self.drafts.iter().for_each(|draft| _ = size.add(draft.index, draft.code.bits, order));
        (size, order)
    }

    /// Drops the least urgent drafts until the rest fit. Gives their gap order, and the bytes that all would have taken.
    fn fit(&mut self, most_bytes: usize, most_messages: usize) -> (u32, usize) {
        let (mut size, mut order) = self.size();
        let demand_bytes = size.bytes();
        while size.bytes() > most_bytes || size.messages > most_messages {
            let fitting = (self.drafts.len() * most_bytes / size.bytes()).min(self.drafts.len() - 1);
            keep_most_urgent(&mut self.drafts, fitting, &mut self.entries, |draft| draft.entry);
            (size, order) = self.size();
        }
        (order, demand_bytes)
    }
}

fn keep_most_urgent<T>(items: &mut Vec<T>, count: usize, entries: &mut Vec<Entry>, entry_of: impl Fn(&T) -> Entry) {
    if count < items.len() {
        entries.clear();
        entries.extend(items.iter().map(&entry_of));
        let first_dropped = *entries.select_nth_unstable(count).1;
        items.retain(|item| entry_of(item) < first_dropped);
    }
}

impl Connection {
    pub(super) fn write_stream(
        &mut self,
        world: World<'_>,
        space: &mut Encoder,
        bytes: &mut [u8],
        lengths: &mut [u32],
    ) -> Streamed {
        self.fill_lenses(world, &mut space.lenses);
        let is_lossy = self.is_stream_lossy(world);
        let Some(mut outbox) = self.stream.outbox.take() else { return Streamed::default() };
        let table = &self.table;
        self.stream.wanted.retain(|&Wanted { row, .. }| {
            // Game code ran during the sends, and may have destroyed it.
            table.states[row as usize] & (state::HELD | state::LINGERING) == state::HELD
                && world.actors.find(table.handles[row as usize]).is_some()
        });
        let wanted_count = self.stream.wanted.len();
        let room_bytes = bytes.len().min(lengths.len() * Streamed::MAX_MESSAGE_BYTES as usize);
        let most_bytes = self.budget.bytes_left().min(room_bytes);
        space.make_room(table.handles.capacity());
        keep_most_urgent(&mut self.stream.wanted, most_bytes / FEWEST_UPDATE_BYTES, &mut space.entries, |wanted| {
            wanted.entry(table)
        });
        self.draft(world, &outbox, is_lossy, space);
        let undrafted_bytes = (wanted_count - space.drafts.len()) * 2 * FEWEST_UPDATE_BYTES;
        let (gap_order, drafted_bytes) = space.fit(most_bytes, lengths.len());
        self.stream.demand_bytes = drafted_bytes + undrafted_bytes;

        let first = outbox.next_sequence();
        let mut packer =
            Packer::new(Header { sequence: first as u16, time: world.clock.wire_time(), gap_order }, bytes, lengths);

        for draft in &space.drafts {
            let sequence = first.wrapping_add(packer.add(draft.index, &draft.update, draft.code));
            self.table.note_streamed(world, draft, sequence);
        }
        if space.drafts.is_empty() && outbox.needs_probe(world.clock.now_s) && most_bytes >= Size::HEADER_BYTES {
            packer.add_empty_message();
        }
        let size = packer.finish();
        outbox.note_sent(size.messages, world.clock.now_s);
        self.stream.outbox = Some(outbox);

        let (repeats, waiting) =
            (space.drafts.iter().filter(|draft| draft.is_repeat).count(), wanted_count - space.drafts.len());
        self.budget.charge_stream(size.bytes(), waiting > 0);
        Streamed {
            messages: size.messages as u32,
            bytes: size.bytes() as u32,
            updates: (space.drafts.len() - repeats) as u32,
            repeats: repeats as u32,
            waiting: waiting as u32,
        }
    }

    fn draft(&mut self, world: World<'_>, outbox: &Outbox, is_lossy: bool, space: &mut Encoder) {
        let repair_s = outbox.repair_s(world.clock.frame_s) as f32;
        let (table, settings) = (&mut self.table, &world.settings.adaptive);

        if self.stream.mode == Streaming::ACKNOWLEDGED {
            table.tracks.make_room(table.handles.capacity());
            let ids = &mut table.predictions.track_ids;
            table.tracks.warm(self.stream.wanted.iter().map(|wanted| ids[wanted.row as usize]));
            space.plans.extend(
                self.stream.wanted.iter().map(|wanted| table.tracks.plan(&mut ids[wanted.row as usize], outbox)),
            );
        }
        space.plans.resize(self.stream.wanted.len(), Plan::alone());

        for (wanted, plan) in self.stream.wanted.drain(..).zip(&space.plans) {
            let (row, slot) = (wanted.row as usize, table.slot(wanted.row as usize));
            let scrutiny = Scrutiny::of(&world.actors.bodies[slot], &space.lenses, settings);
            let tolerance_steps = scrutiny.gain_squared.sqrt().recip();
            let sample = true_sample(world, slot, Precision::within(tolerance_steps)).rounded();
            let update = plan.update(&sample, table.handles[row].generation());

            let is_repeat = wanted.urgency == NOT_DUE && table.has(row, state::PREDICTED);
            space.drafts.push(Draft {
                entry: wanted.entry(table),
                index: slot as u32,
                code: update.code(),
                is_repeat,
                is_worth_an_echo: is_lossy
                    && !is_repeat
                    && scrutiny.is_in_view
                    && table.would_miss(row, &sample, tolerance_steps, repair_s),
                sample,
                update,
            });
        }
    }
}

/// The zombie at the message's time, which is up to a millisecond before the frame's.
#[inline]
fn true_sample(world: World<'_>, slot: usize, precision: Precision) -> Sample {
    let (steps, body_pose) = (world.actors.steps(slot), world.actors.bodies[slot].pose());
    let steps_per_s = world.actors.velocities_cm_s[slot].map(|cm_s| (capped_speed(cm_s) * STEPS_PER_CM as f32) as i32);
    Sample {
        steps: std::array::from_fn(|axis| steps[axis] - world.clock.steps_since_wire_time(steps_per_s[axis])),
        steps_per_s,
        time: world.clock.wire_time(),
        yaw: (body_pose.wrapping_add(1 << 23) >> 24) as u8,
        state: (body_pose & pose::STATE) as u8,
        precision,
    }
}

impl Table {
    /// Whether losing `sample` would show before its repair. A refresh or a slow drift can wait for that.
    fn would_miss(&self, row: usize, sample: &Sample, tolerance_steps: f32, repair_s: f32) -> bool {
        let (known, missed_steps) = (&self.predictions, ECHO_TOLERANCES * tolerance_steps);
        let drift = |axis: usize| {
            (sample.steps_per_s[axis] as f32 - known.steps_per_tick[axis][row] * TICKS_PER_S as f32) * repair_s
        };
        !self.has(row, state::PREDICTED)
            || known.poses[row] & pose::STATE != u32::from(sample.state)
            || Vec3::new(drift(0), drift(1), drift(2)).length_squared() >= missed_steps * missed_steps
    }

    /// Records an update. Predicting from its rounded values makes the limit on error count the rounding.
    #[inline]
    fn note_streamed(&mut self, world: World<'_>, draft: &Draft, sequence: u32) {
        let (row, sample) = (row_of(draft.entry), &draft.sample);
        self.tracks.note_sent(self.predictions.track_ids[row], &draft.update, sample, sequence);
        self.predictions.streamed_in[row] = sequence;
        let echo = if draft.is_worth_an_echo { state::ECHO } else { 0 };
        self.states[row] = self.states[row] & !(state::LOST | state::ECHO) | echo;

        let now =
            |axis: usize| (sample.steps[axis] + world.clock.steps_since_wire_time(sample.steps_per_s[axis])) as i32;
        let shown = Body([now(0), now(1), now(2), world.actors.bodies[draft.index as usize].0[3]]);
        self.predict(
            row,
            &shown,
            sample.steps_per_s.map(|speed| speed as f32 / TICKS_PER_S as f32),
            world.clock.ticks(),
        );
    }
}
