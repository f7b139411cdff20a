//! Compares what clients show with the truth, in memory that does not grow with the length of the run.

mod expectation;
mod figures;
mod records;
mod stream;
mod waits;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3Default;
use zopt_core::Handle;

use crate::client::Client;
use crate::histogram::{Histogram, rounded};
use crate::lists::List;
use crate::relevance::Relevance;
use crate::server::{Contender, EngineCost, RecordFrame, StreamFrame};
use crate::world::World;
pub(crate) use expectation::Expectation;
pub use figures::Figures;
pub(crate) use figures::mark_twins;
pub use records::RecordFigures;
use records::RecordScore;
pub use stream::StreamFigures;
use stream::StreamScore;
use waits::Waits;

/// The sends to one connection, or to all.
#[derive(Clone, Copy, Default)]
struct Load {
    frames: u64,
    sends: u64,
    most: u64,
}

impl Load {
    fn add(&mut self, sends: u64) {
        *self = Self { frames: self.frames + 1, sends: self.sends + sends, most: self.most.max(sends) };
    }

    fn mean(&self) -> f64 {
        self.sends as f64 / self.frames.max(1) as f64
    }

    fn busiest_to_mean(&self) -> f64 {
        if self.sends == 0 { 0.0 } else { self.most as f64 / self.mean() }
    }
}

/// What is kept for a connection while it lasts.
#[derive(Default)]
struct Account {
    load: Load,
    stream_bytes: u64,
    /// For how many frames each copy has been of an actor that is not relevant.
    lingering: FxHashMap<Handle, u32>,
}

impl Account {
    fn stream_bytes_per_frame(&self) -> f64 {
        self.stream_bytes as f64 / self.load.frames.max(1) as f64
    }
}

/// One contender's score so far.
pub(crate) struct Score {
    accounts: FxHashMap<Handle, Account>,
    load: Load,
    /// Of actors and of the stream.
    bytes: u64,
    waits: Waits,
    /// The worst among the connections that have ended.
    busiest_to_mean: f64,
    busiest_stream_bytes_per_frame: f64,
    stream: Option<StreamScore>,
    records: Option<RecordScore>,
    frames: u64,
    on_screen_px: Histogram,
    off_screen_px: Histogram,
    decide_us: Histogram,
    whole_us: Histogram,
    longest_gap_frames: u64,
    missing: u64,
    ghosts: u64,
    pub(crate) out_of_order: u64,
    hash: Xxh3Default,
    hashed: Vec<u8>,
}

impl Score {
    pub(crate) fn new() -> Self {
        Self {
            accounts: FxHashMap::default(),
            load: Load::default(),
            bytes: 0,
            waits: Waits::new(),
            busiest_to_mean: 0.0,
            busiest_stream_bytes_per_frame: 0.0,
            stream: None,
            records: None,
            frames: 0,
            on_screen_px: Histogram::new(),
            off_screen_px: Histogram::new(),
            decide_us: Histogram::new(),
            whole_us: Histogram::new(),
            longest_gap_frames: 0,
            missing: 0,
            ghosts: 0,
            out_of_order: 0,
            hash: Xxh3Default::new(),
            hashed: Vec::new(),
        }
    }

    /// Hashes what the send log would hold: ids, not handles.
    pub(crate) fn hash(&mut self, world: &World, list: List<'_>) {
        if list.sends.is_empty() && list.leaves.is_empty() {
            return;
        }
        self.hashed.clear();
        self.hashed.extend(world.now.tick.to_le_bytes());
        self.hashed.extend(world.name_hash(list.connection).to_le_bytes());
        for (actor, event) in list.events() {
            self.hashed.extend(world.name_hash(actor).to_le_bytes());
            self.hashed.push(event.as_bytes()[0]);
        }
        self.hash.update(&self.hashed);
    }

    pub(crate) fn count_time(&mut self, decide_us: f64, whole_us: f64) {
        self.decide_us.add(decide_us);
        self.whole_us.add(whole_us);
    }

    pub(crate) fn count_frame<'a>(&mut self, lists: impl Iterator<Item = List<'a>>, bytes: u64) {
        self.frames += 1;
        self.bytes += bytes;
        for list in lists {
            self.load.add(list.sends.len() as u64);
            self.accounts.entry(list.connection).or_default().load.add(list.sends.len() as u64);
        }
    }

    pub(crate) fn count_stream(&mut self, frame: &StreamFrame, is_scored: bool) {
        let stream = self.stream.get_or_insert_with(StreamScore::new);
        if is_scored {
            stream.count_frame(frame);
            for written in &frame.written {
                self.accounts.entry(written.connection).or_default().stream_bytes += u64::from(written.streamed.bytes);
                self.bytes += u64::from(written.streamed.bytes);
            }
        }
    }

    pub(crate) fn count_records(&mut self, frame: &RecordFrame, is_scored: bool) {
        self.records.get_or_insert_with(RecordScore::new).count_frame(frame, is_scored);
    }

    pub(crate) fn close_account(&mut self, connection: Handle) {
        self.waits.forget(connection);
        let account = self.accounts.remove(&connection).unwrap_or_default();
        self.busiest_to_mean = self.busiest_to_mean.max(account.load.busiest_to_mean());
        self.busiest_stream_bytes_per_frame = self.busiest_stream_bytes_per_frame.max(account.stream_bytes_per_frame());
    }

    /// Stands in for `score_client` in frames that are not scored.
    pub(crate) fn watch_entering(&mut self, connection: Handle, client: &Client, expected: &Expectation) {
        let wanted = client.shown(expected.time_s).filter_map(|shown| expected.find(shown.actor));
        let held = wanted.filter(|wanted| wanted.relevance == Relevance::Required).count();
        self.note_missing(connection, expected, expected.required - held as u64);
    }

    fn note_missing(&mut self, connection: Handle, expected: &Expectation, missing: u64) {
        if expected.is_binding {
            self.waits.note(connection, expected.time_s, missing == 0);
        }
    }

    pub(crate) fn score_client(&mut self, connection: Handle, client: &Client, expected: &Expectation) {
        let lingering = &mut self.accounts.entry(connection).or_default().lingering;
        let lingered = std::mem::take(lingering);
        let mut missing = expected.required;
        for shown in client.shown(expected.time_s) {
            let Some(wanted) = expected.find(shown.actor) else {
                self.ghosts += u64::from(expected.is_binding);
                continue;
            };
            missing -= u64::from(wanted.relevance == Relevance::Required);
            if let Relevance::Forbidden { after_frames } = wanted.relevance {
                let frames = match wanted.parent {
                    Some(parent) if client.has(parent) => 0,
                    Some(parent) if lingered.contains_key(&parent) => 1,
                    _ => lingered.get(&shown.actor).map_or(1, |frames| frames + 1),
                };
                lingering.insert(shown.actor, frames);
                self.ghosts += u64::from(frames > after_frames);
            }
            let Some((awake_since, error_px)) = wanted.awake_since.zip(wanted.error_px(&shown)) else { continue };
            let errors_px = if wanted.is_on_screen { &mut self.on_screen_px } else { &mut self.off_screen_px };
            errors_px.add(error_px);
            if let Some(stream) = self.stream.as_mut().filter(|_| wanted.is_on_screen) {
                stream.blended_px.add(wanted.shown_error_px(&shown).unwrap_or(error_px));
            }
            self.longest_gap_frames = self.longest_gap_frames.max(expected.tick - shown.sent_at.max(awake_since) + 1);
        }
        self.missing += missing;
        self.note_missing(connection, expected, missing);
    }

    pub(crate) fn figures(&self, contender: Contender, tick_rate_hz: f64, cost: EngineCost) -> Figures {
        let ratios = self.accounts.values().map(|account| account.load.busiest_to_mean());
        let sends_per_second = self.load.mean() * tick_rate_hz;
        let sends_per_frame = self.load.sends as f64 / self.frames.max(1) as f64;
        let stream_loads = self.accounts.values().map(Account::stream_bytes_per_frame);
        let busiest_stream = stream_loads.fold(self.busiest_stream_bytes_per_frame, f64::max);
        let shown_px = self.stream.as_ref().map_or(&self.on_screen_px, |stream| &stream.blended_px);
        Figures {
            stream: self.stream.as_ref().map(|stream| stream.figures(tick_rate_hz, busiest_stream)),
            walk: None,
            records: self.records.as_ref().map(|records| records.figures(tick_rate_hz)),
            name: contender.name(),
            baseline: contender.is_baseline(),
            same_as: None,
            sends_per_second_per_connection: rounded(sends_per_second, 1),
            most_sends_in_a_frame: self.load.most,
            busiest_frame_to_mean: rounded(ratios.fold(self.busiest_to_mean, f64::max), 2),
            error_px_p99: self.on_screen_px.percentile(99.0),
            error_px_p999: self.on_screen_px.percentile(99.9),
            shown_error_px_p99: shown_px.percentile(99.0),
            shown_error_px_p999: shown_px.percentile(99.9),
            offscreen_error_px_p99: self.off_screen_px.percentile(99.0),
            longest_gap_s: rounded(self.longest_gap_frames as f64 / tick_rate_hz, 2),
            missing: self.missing,
            longest_wait_for_horde_s: rounded(self.waits.longest.length_s, 2),
            horde_whole_at_s: self.waits.longest.ended_at_s.map(|time_s| rounded(time_s, 2)),
            ghosts: self.ghosts,
            out_of_order: self.out_of_order,
            decide_us_median: self.decide_us.percentile(50.0),
            decide_us_p99: self.decide_us.percentile(99.0),
            frame_us_median: self.whole_us.percentile(50.0),
            frame_us_p99: self.whole_us.percentile(99.0),
            modelled_engine_ms_per_frame: rounded(sends_per_frame * cost.us_per_send / 1_000.0, 3),
            modelled_bytes_per_second_per_connection: rounded(sends_per_second * f64::from(cost.bytes_per_send), 0),
            bytes_per_second_per_connection: rounded(
                self.bytes as f64 / self.load.frames.max(1) as f64 * tick_rate_hz,
                0,
            ),
            hash: format!("{:016x}", self.hash.digest()),
        }
    }
}

#[cfg(test)]
mod tests {
    use zopt_core::Settings;
    use zopt_core::graph::{DueActor, Leave, SendFlags};

    use super::*;
    use crate::Network;
    use crate::row::{Kind, Row};

    #[test]
    fn a_faulty_server_is_caught() {
        let row = |id: &str, kind, x_cm| Row {
            id: id.into(),
            kind: Some(kind),
            position_cm: [Some(x_cm), Some(0.0), None],
            ..Row::default()
        };
        let mut world = World::new(30.0);
        let zombies =
            [row("a", Kind::Zombie, 100.0), row("b", Kind::Zombie, 15_700.0), row("c", Kind::Zombie, 15_800.0)];
        world.step(&[&zombies[..], &[row("p", Kind::Viewer, 0.0)]].concat()).unwrap();
        let (connection, &[near, edge, far]) = (world.changes.joined[0], &world.changes.added[..]) else { panic!() };

        let enter = |actor| DueActor { actor, flags: SendFlags::ENTER };
        let sends = [enter(edge), enter(edge), DueActor { actor: far, ..DueActor::default() }];
        let leaves = [Leave { actor: near, ..Leave::default() }];
        let mut client = Client::new(&Network::default(), 30.0, 0);
        client.post(&world.now, List { connection, sends: &sends, leaves: &leaves });
        assert_eq!(client.receive(0), 3);

        let (mut expected, mut score) = (Expectation::new(&Settings::default()), Score::new());
        expected.update(&world.now, connection, &world.now.connections[&connection].viewers);
        score.score_client(connection, &client, &expected);
        assert_eq!((score.missing, score.ghosts), (1, 1));
    }
}
