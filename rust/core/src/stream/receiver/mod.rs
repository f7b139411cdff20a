//! The client's half of the stream.

mod arrivals;
mod clock;
mod jitter;
mod notices;
mod remote_zombie;
mod trajectory;

use arrivals::ArrivalLog;
use clock::StreamClock;
use jitter::TIME_SLACK_S;
use notices::Notices;
use remote_zombie::{Arrival, Baselines, MissingBaseline, RemoteZombie};
use trajectory::{Moment, Trajectory};

use super::records::{Notice, StreamTime};
use super::wire::departure::Departure;
use super::wire::message::{self, Contents};
use super::wire::update::Update;
use crate::error::{Error, require};
use crate::{ActorState, Handle, Settings};

const NO_SLOT: u32 = u32::MAX;
/// How long news of a zombie is kept while it is neither watched nor a record.
const UNWATCHED_LIFE_S: f64 = 10.0;
/// Zombies move on for this long after the newest message. While any moves, the server sends ten a second.
const REST_AFTER_S: f64 = 1.0;
/// A leap of the clock can be far larger than a correction, so it takes this many times as long to blend in.
const LEAP_BLENDS: f32 = 2.0;

/// Turns one server connection's messages into smooth movement. Make a new one for each connection and world, and
/// after a replay jumps.
///
/// A frame is: [`receive`](Self::receive) each message, [`acknowledge`](Self::acknowledge), then
/// [`show`](Self::show) at [`render_time_s`](Self::render_time_s).
///
/// It shows the zombies that are [watched](Self::watch), and the records that the stream says are there. A record
/// that gains or loses an actor is neither moved nor hidden by being watched or forgotten.
#[derive(Clone, Debug)]
pub struct StreamDecoder {
    arrivals: ArrivalLog,
    clock: StreamClock,
    zombies: Vec<RemoteZombie>,
    /// In the same order.
    baselines: Vec<Baselines>,
    /// For each handle index, where it is in `zombies`.
    slots: Vec<u32>,
    last_shown: Moment,
    blend_s: f32,
    /// Trajectories that came before their time, each with its zombie's index.
    early: Vec<(u32, Trajectory)>,
    swept_at_s: f64,
    /// The newest message whose leave of a record has been swept away. An older enter cannot be trusted.
    swept_sequence: Option<i64>,
    notices: Notices,
    /// Until it is forgotten. Records with another tag than its own come from damage, or from another world.
    last_watched: Option<Handle>,
    /// Working space.
    contents: Contents,
}

impl StreamDecoder {
    /// Past this many zombies, news of one that is not watched is dropped. It bounds what messages can allocate.
    pub const MAX_ZOMBIES: usize = 65_536;

    /// Makes a decoder that has heard nothing.
    pub fn new(settings: &Settings) -> Self {
        Self {
            arrivals: ArrivalLog::default(),
            clock: StreamClock::default(),
            zombies: Vec::new(),
            baselines: Vec::new(),
            slots: Vec::new(),
            last_shown: Moment { time_s: 0.0, rest_at_s: 0.0 },
            blend_s: settings.stream.blend_s,
            early: Vec::new(),
            swept_at_s: 0.0,
            swept_sequence: None,
            notices: Notices::default(),
            last_watched: None,
            contents: Contents::default(),
        }
    }

    /// Replaces the settings.
    pub fn apply_settings(&mut self, settings: &Settings) {
        self.blend_s = settings.stream.blend_s;
    }

    /// Starts showing an actor that has spawned, under the server's handle for it.
    ///
    /// `entered_at` is the server's [`stream_time`](crate::Graph::stream_time) when it sent the spawn. Older news is
    /// from an earlier stay, and is never shown. A handle that this client has never had can go without.
    pub fn watch(&mut self, actor: Handle, entered_at: StreamTime) -> Result<(), Error> {
        if actor.generation().is_multiple_of(2) {
            return Err(Error::StaleHandle(actor));
        }
        let slot = self.slot_of(actor.index()).unwrap_or_else(|| self.add(actor.index()));
        self.last_watched = Some(actor);
        // Spawns come on separate channels, so that of the index's previous owner can be the later to arrive.
        if actor.generation() >= self.zombies[slot].watched().generation() {
            self.zombies[slot].watch(actor, entered_at);
        }
        Ok(())
    }

    /// Stops showing an actor that has left. One that is not watched is ignored.
    pub fn forget(&mut self, actor: Handle) {
        self.last_watched.take_if(|last| *last == actor);
        if let Some(slot) = self.slot_of(actor.index()).filter(|&slot| self.zombies[slot].watched() == actor) {
            self.zombies[slot].watch(Handle::NULL, StreamTime::UNKNOWN);
        }
    }

    /// Takes one message, whole or not at all, at `now_s` on the client's own clock. Duplicates are ignored.
    pub fn receive(&mut self, message: &[u8], now_s: f64) -> Result<(), Error> {
        let _span = tracing::trace_span!("decode_stream").entered();
        check_time("now_s", now_s)?;
        let header = message::unpack(message, &mut self.contents)?;
        if header.records.zip(self.last_watched).is_some_and(|(records, actor)| records.tag != actor.tag()) {
            return Err(Error::MalformedStream("its records are from another registry than the watched zombies"));
        }
        let Some((sequence, is_newest)) = self.arrivals.admit(header.sequence) else { return Ok(()) };
        let time_s = self.clock.take(header.time, is_newest, now_s);
        if is_newest {
            self.postpone_rest(time_s + REST_AFTER_S);
        }
        if self.early.len() >= Self::MAX_ZOMBIES {
            self.follow_early(f64::INFINITY);
        }
        let contents = std::mem::take(&mut self.contents);
        let arrival = Arrival { header: &header, sequence, time_s, received_at_s: now_s, last_shown: self.last_shown };
        contents.departures.iter().for_each(|departure| self.depart(departure, arrival));
        contents.updates.iter().for_each(|(index, update)| self.apply(*index, update, arrival));
        self.contents = contents;
        self.sweep(now_s);
        Ok(())
    }

    /// Writes the records that have entered or left since the last call, oldest first, and gives how many. Those that
    /// do not fit stay pending.
    pub fn take_notices(&mut self, notices: &mut [Notice]) -> usize {
        self.notices.take(notices)
    }

    /// A length of array that is enough for [`show`](Self::show), until the next message or watch.
    pub fn most_shown(&self) -> usize {
        self.zombies.len()
    }

    /// Writes what to send back for [`Graph::acknowledge`](crate::Graph::acknowledge), unreliably, and gives its
    /// length, which is 0 if there is no news. `out` holds at least
    /// [`MAX_ACKNOWLEDGEMENT_BYTES`](super::Streamed::MAX_ACKNOWLEDGEMENT_BYTES).
    pub fn acknowledge(&mut self, out: &mut [u8]) -> Result<usize, Error> {
        let length = out.len();
        let too_short = || Error::invalid("the array's length", length, "at least that of the longest acknowledgement");
        Ok(self.arrivals.acknowledge(out.first_chunk_mut().ok_or_else(too_short)?))
    }

    /// The moment to show at `now_s` on the client's clock: the server's time, less the link's least delay, and less
    /// one server frame on a link with jitter. It differs from the server's own clock by a multiple of 1,024 s.
    pub fn render_time_s(&mut self, now_s: f64) -> Result<f64, Error> {
        check_time("now_s", now_s)?;
        self.sweep(now_s);
        let (render_time_s, leap_s) = self.clock.render_time_s(now_s);
        if let Some(leap_s) = leap_s {
            self.leap(Moment { time_s: self.last_shown.time_s + leap_s, ..self.last_shown });
        }
        Ok(render_time_s)
    }

    /// Writes where to show each record, and each watched zombie that there is news of, with corrections blended in.
    /// Gives how many.
    ///
    /// `TELEPORTED` is set on a zombie's first state and on its first after a teleport. `states` must have room for
    /// them all.
    pub fn show(&mut self, render_time_s: f64, states: &mut [ActorState]) -> Result<usize, Error> {
        self.check_showing(render_time_s, states)?;
        self.follow_early(render_time_s + TIME_SLACK_S);
        self.last_shown.time_s = render_time_s;
        Ok(fill(states, self.zombies.iter_mut().filter_map(|zombie| zombie.show(self.last_shown))))
    }

    /// As [`show`](Self::show), in the same order, but with no blending and changing nothing.
    pub fn extrapolate(&self, render_time_s: f64, states: &mut [ActorState]) -> Result<usize, Error> {
        self.check_showing(render_time_s, states)?;
        let moment = Moment { time_s: render_time_s, ..self.last_shown };
        Ok(fill(states, self.zombies.iter().filter_map(|zombie| zombie.extrapolate(moment))))
    }

    /// The render time of a shown zombie's newest update.
    #[cfg(feature = "tools")]
    pub fn updated_at_s(&self, actor: Handle) -> Option<f64> {
        Some(&self.zombies[self.slot_of(actor.index())?]).filter(|zombie| zombie.actor() == actor)?.updated_at_s()
    }

    #[inline]
    fn apply(&mut self, index: u32, update: &Update, arrival: Arrival<'_>) {
        if Some(arrival.sequence) < self.swept_sequence {
            return self.arrivals.request(index);
        }
        let Some(slot) = self.slot_for_news(index as usize) else { return };
        let zombie = &mut self.zombies[slot];
        match zombie.decode(&mut self.baselines[slot], update, arrival, &mut self.notices) {
            Err(MissingBaseline) => return self.arrivals.request(index),
            Ok(Some(trajectory)) if self.clock.is_delayed() && zombie.is_on_screen() => {
                self.early.push((index, trajectory))
            }
            Ok(Some(trajectory)) => zombie.follow(&trajectory, self.last_shown, self.blend_s),
            Ok(None) => {}
        }
        if update.absolute.is_some() {
            self.arrivals.withdraw_request(index);
        }
    }

    fn depart(&mut self, departure: &Departure, arrival: Arrival<'_>) {
        self.notices.explain(departure);
        // Even one that never entered is remembered, since its enter may be on its way.
        if let Some(slot) = self.slot_for_news(departure.actor.index()) {
            self.zombies[slot].depart(&mut self.baselines[slot], departure, arrival, &mut self.notices);
        }
    }

    #[inline]
    fn slot_for_news(&mut self, index: usize) -> Option<usize> {
        self.slot_of(index).or_else(|| (self.zombies.len() < Self::MAX_ZOMBIES).then(|| self.add(index)))
    }

    /// Switches to the early trajectories whose time has come. Shown sooner, they would be extrapolated backward.
    fn follow_early(&mut self, until_s: f64) {
        let mut early = std::mem::take(&mut self.early);
        early.retain(|(index, trajectory)| {
            let is_waiting = trajectory.time_s > until_s && self.clock.is_delayed();
            if !is_waiting && let Some(slot) = self.slot_of(*index as usize) {
                self.zombies[slot].follow(trajectory, self.last_shown, self.blend_s);
            }
            is_waiting
        });
        self.early = early;
    }

    /// Zombies that had come to rest for want of messages catch up without a jump.
    fn postpone_rest(&mut self, rest_at_s: f64) {
        if self.last_shown.time_s > self.last_shown.rest_at_s {
            self.leap(Moment { rest_at_s, ..self.last_shown });
        }
        self.last_shown.rest_at_s = rest_at_s;
    }

    fn leap(&mut self, to: Moment) {
        let from = std::mem::replace(&mut self.last_shown, to);
        self.zombies.iter_mut().for_each(|zombie| zombie.leap(from, to, LEAP_BLENDS * self.blend_s));
    }

    fn check_showing(&self, render_time_s: f64, states: &[ActorState]) -> Result<(), Error> {
        check_time("render_time_s", render_time_s)?;
        let shown = || self.zombies.iter().filter(|zombie| zombie.actor() != Handle::NULL).count();
        let has_room = states.len() >= self.zombies.len() || states.len() >= shown();
        require(has_room, "the array's length", states.len(), "at least the number of watched zombies and records")
    }

    fn slot_of(&self, index: usize) -> Option<usize> {
        self.slots.get(index).filter(|&&slot| slot != NO_SLOT).map(|&slot| slot as usize)
    }

    fn add(&mut self, index: usize) -> usize {
        self.slots.resize(self.slots.len().max(index + 1), NO_SLOT);
        self.slots[index] = self.zombies.len() as u32;
        self.zombies.push(RemoteZombie::new(index as u32));
        self.baselines.push([None; 2]);
        self.zombies.len() - 1
    }

    /// Drops the zombies that are not shown, and have long had no news.
    fn sweep(&mut self, now_s: f64) {
        if (now_s - self.swept_at_s).abs() < UNWATCHED_LIFE_S / 4.0 {
            return;
        }
        self.swept_at_s = now_s;
        let is_long_ago = |then_s: f64| (now_s - then_s).abs() > UNWATCHED_LIFE_S;
        self.notices.give_up(is_long_ago);
        for slot in (0..self.zombies.len()).rev() {
            let zombie = &mut self.zombies[slot];
            if !is_long_ago(zombie.heard_at_s()) {
                continue;
            }
            zombie.expire(&self.baselines[slot], self.last_shown, &mut self.notices);
            if zombie.actor() == Handle::NULL {
                self.swept_sequence = self.swept_sequence.max(zombie.announced_in());
                self.slots[self.zombies.swap_remove(slot).index()] = NO_SLOT;
                self.baselines.swap_remove(slot);
                if let Some(moved) = self.zombies.get(slot) {
                    self.slots[moved.index()] = slot as u32;
                }
            }
        }
    }
}

fn check_time(field: &'static str, time_s: f64) -> Result<(), Error> {
    require(time_s.abs() <= 1e12, field, time_s, "finite, and at most 1e12 seconds")
}

fn fill(out: &mut [ActorState], states: impl Iterator<Item = ActorState>) -> usize {
    out.iter_mut().zip(states).map(|(out, state)| *out = state).count()
}
