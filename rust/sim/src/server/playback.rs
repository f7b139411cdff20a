//! Drives a server by a recording's calls: as they were, or as they would have been with other settings.

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;
use zopt_core::graph::{Delivery, DueActor, Link, Outcome, Placement, SendFlags, Traits};
use zopt_core::manager::{Manager, NetMode, Observer, ZombieProfile, ZombieStatus};
use zopt_core::playback::Player;
use zopt_core::recording::{Entry, Gather, StreamWrite};
use zopt_core::{Handle, RateChange, Settings};

use super::{Contender, NO_BUDGETS, POLICY_KEY, Server, stream};
use crate::relevance::CullRules;
use crate::world::World;

/// The sections of the settings that decide the rates of zombies.
const MANAGER_SECTIONS: [&str; 2] = ["zombies", "grades"];

/// The first list that was not the game's.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    /// Its frame.
    pub frame: i64,
    /// Its connection.
    pub connection: String,
}

/// The sizes that the engine reported, by kind of send.
#[derive(Default)]
struct Sizes([(f64, f64); 4]);

impl Sizes {
    /// How many sends the mean covers, so that it follows what the horde is doing.
    const MEMORY: f64 = 1_000.0;

    fn kind(send: &DueActor) -> usize {
        usize::from(send.flags.contains(SendFlags::ENTER)) + 2 * usize::from(send.flags.contains(SendFlags::ZOMBIE))
    }

    fn learn(&mut self, send: &DueActor, bytes: u32) {
        let (count, mean) = &mut self.0[Self::kind(send)];
        *count = Self::MEMORY.min(*count + 1.0);
        *mean += (f64::from(bytes) - *mean) / *count;
    }
}

#[derive(Default)]
pub(crate) struct Playback {
    player: Player,
    /// The settings in which this server differs from the game.
    overrides: Option<Vec<(String, String)>>,
    /// Its own manager decides the rates, since the recorded ones follow other settings.
    has_own_rates: bool,
    /// It began with the game's own graph, and so with what the game's clients had.
    pub(crate) is_resumed: bool,
    /// The connections whose last list was the game's, and so gets the engine's own report.
    in_step: FxHashSet<Handle>,
    sizes: Sizes,
    pub(crate) difference: Option<Difference>,
    /// What the engine reported in the last step: its bytes, and the sends that it dropped.
    pub(crate) reported: (u64, u64),
}

impl Playback {
    fn note_difference(&mut self, world: &World, connection: Handle) {
        let difference = || Difference { frame: world.frame, connection: world.name(connection).to_owned() };
        self.difference.get_or_insert_with(difference);
    }

    /// The usual size of such a send in the game, once it has made one.
    pub(super) fn bytes_of(&self, send: &DueActor) -> Option<f64> {
        Some(self.sizes.0[Sizes::kind(send)]).filter(|(count, _)| *count > 0.0).map(|(_, mean)| mean)
    }
}

impl Server {
    /// Whether its clients begin with what the game's had.
    pub(crate) fn has_taken_over(&self) -> bool {
        self.playback.is_resumed || self.contender == Contender::Recorded
    }

    pub(super) fn play_back(&mut self, world: &World, calls: &[Entry]) -> Result<()> {
        self.lists.clear();
        self.playback.reported = (0, 0);
        for (position, call) in calls.iter().enumerate() {
            match call {
                Entry::Settings(recorded) => self.take_settings(recorded)?,
                Entry::Memory(_) => self.resume(world, &calls[..=position])?,
                Entry::Gather(gather) => {
                    self.gather_again(world, gather, outcomes_of(gather, &calls[position + 1..]))?
                }
                Entry::Report(connection, outcomes) if self.playback.in_step.remove(connection) => {
                    self.graph.report(*connection, outcomes)?;
                }
                Entry::WriteStream(game) if self.contender == Contender::Recorded => self.stream_again(world, game)?,
                // Any other server has clients of its own.
                Entry::Acknowledge(..) if self.contender != Contender::Recorded => {}
                _ if self.contender.is_baseline() => self.call_as_baseline(world, call)?,
                _ => {
                    self.call_with_manager(world, call)?;
                    self.with_stream(call).iter().try_for_each(|call| self.call(call))?;
                }
            }
        }
        let skipped = world.now.connections.iter().filter(|(_, connection)| connection.is_skipped);
        skipped.for_each(|(&handle, _)| self.lists.keep(handle, 0, 0));
        Ok(())
    }

    fn call(&mut self, call: &Entry) -> Result<()> {
        Ok(self.playback.player.play(&mut self.graph, call)?)
    }

    fn take_settings(&mut self, recorded: &Settings) -> Result<()> {
        if self.playback.overrides.is_none() {
            self.find_overrides(recorded)?;
        }
        self.settings = recorded.clone();
        self.settings.merge_pairs(self.playback.overrides.iter().flatten().map(|(key, value)| (&**key, &**value)))?;
        self.cull_rules = CullRules::new(&self.settings);
        self.streams.is_on = stream::is_enabled(&self.settings) && !self.contender.is_baseline();
        self.streams.takes_all = self.streams.is_on && !stream::is_enabled(recorded);
        self.manager.iter_mut().for_each(|manager| manager.apply_settings(&self.settings));
        self.call(&Entry::Settings(self.settings.clone().into()))
    }

    /// What the user changed stays changed, also where the game changes its settings later.
    fn find_overrides(&mut self, recorded: &Settings) -> Result<()> {
        let is_pinned = |key: &str| match self.contender {
            Contender::Policy(_) => key == POLICY_KEY,
            _ => NO_BUDGETS.iter().any(|(budget, _)| key == *budget),
        };
        let pairs = self.settings.describe().into_iter().zip(recorded.describe());
        let changed = pairs.filter(|(ours, theirs)| ours.value != theirs.value || is_pinned(&ours.key()));
        let changed: Vec<_> = changed.map(|(ours, _)| ours).filter(|_| self.contender != Contender::Recorded).collect();
        self.playback.has_own_rates = changed.iter().any(|setting| MANAGER_SECTIONS.contains(&setting.section));
        self.playback.overrides =
            Some(changed.iter().map(|setting| (setting.key(), setting.value.to_string())).collect());
        if let Some(manager) = &mut self.manager {
            *manager = Manager::new(self.playback.player.registry(), &self.settings, NetMode::DEDICATED_SERVER)?;
        }
        Ok(())
    }

    /// Takes the game's graph as it was, from the last of `opening`, and makes this server's changes to it again.
    fn resume(&mut self, world: &World, opening: &[Entry]) -> Result<()> {
        self.playback.is_resumed = opening.last().is_some_and(|memory| self.call(memory).is_ok());
        for call in opening {
            match call {
                Entry::Settings(recorded) if **recorded != self.settings => self.take_settings(recorded)?,
                _ if !self.contender.is_baseline() => {
                    self.with_stream(call).iter().try_for_each(|call| self.call(call))?
                }
                Entry::Add(state, placement) => self.call_as_baseline(world, &Entry::Place(state.actor, *placement))?,
                Entry::Place(..) | Entry::Link(..) => self.call_as_baseline(world, call)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// A baseline knows of no zombies, rates for them or budgets.
    fn call_as_baseline(&mut self, world: &World, call: &Entry) -> Result<()> {
        let is_zombie = |actor: Handle| world.now.actor(actor).is_some_and(|actor| actor.kind.is_zombie());
        let plain = |placement: Placement| Placement { traits: Traits::NONE, ..placement };
        let (actor, call) = match *call {
            Entry::Add(state, placement) => (state.actor, Entry::Add(state, plain(placement))),
            Entry::Place(actor, placement) => (actor, Entry::Place(actor, plain(placement))),
            Entry::Tune(actor, tuning) if is_zombie(actor) => {
                (Handle::NULL, Entry::Tune(actor, tuning.with_rate_hz(0.0)))
            }
            Entry::Link(connection, _) => (Handle::NULL, Entry::Link(connection, Link::default())),
            Entry::Rate(change) if is_zombie(change.actor) => return Ok(()),
            _ => return self.call(call),
        };
        self.call(&call)?;
        if is_zombie(actor) { self.call(&Entry::Rate(RateChange { actor, rate_hz: 0.0 })) } else { Ok(()) }
    }

    /// A recording has no calls of the game's manager, so this one takes the viewers for its players.
    fn call_with_manager(&mut self, world: &World, call: &Entry) -> Result<()> {
        let own_rate_hz =
            |actor| self.status(actor).filter(|_| self.playback.has_own_rates).map(|status| status.rate_hz);
        match *call {
            Entry::Rate(change) if own_rate_hz(change.actor).is_some() => return Ok(()),
            Entry::Tune(actor, tuning) => {
                let tuning = own_rate_hz(actor).map_or(tuning, |rate_hz| tuning.with_rate_hz(rate_hz));
                return self.call(&Entry::Tune(actor, tuning));
            }
            Entry::Frame(elapsed_s) => self.update_manager(world, elapsed_s)?,
            _ => {}
        }
        self.call(call)?;
        let Some(manager) = &mut self.manager else { return Ok(()) };
        match call {
            Entry::Add(state, placement) if placement.traits.contains(Traits::ZOMBIE) => {
                manager.add_zombie(self.playback.player.registry(), state, &ZombieProfile::default())?;
            }
            Entry::Remove(actor) if manager.status(*actor).is_ok() => manager.remove_zombie(*actor)?,
            Entry::Moves(states) => manager.move_actors(states)?,
            _ => {}
        }
        Ok(())
    }

    fn update_manager(&mut self, world: &World, elapsed_s: f64) -> Result<()> {
        let Some(manager) = &mut self.manager else { return Ok(()) };
        let viewers = world.now.connections.values().flat_map(|connection| &connection.viewers);
        self.observers.clear();
        self.observers.extend(viewers.map(|viewer| Observer::anchor(viewer.position_cm)));
        manager.update(elapsed_s, &self.observers)?;
        while manager.take_changes(&mut [ZombieStatus::default(); 64]) > 0 {}
        let mut rates = [RateChange::default(); 64];
        while let count @ 1.. = manager.take_rates(&mut rates) {
            self.graph.set_rates(&rates[..if self.playback.has_own_rates { count } else { 0 }])?;
        }
        Ok(())
    }

    fn stream_again(&mut self, world: &World, game: &StreamWrite) -> Result<()> {
        let streamed = self.write_stream(game.connection, game.byte_room, game.message_room)?;
        if streamed.bytes != game.bytes || !self.graph.streamed_actors(&streamed).eq(game.actors.iter().copied()) {
            self.playback.note_difference(world, game.connection);
        }
        Ok(())
    }

    fn gather_again(&mut self, world: &World, game: &Gather, outcomes: &[Outcome]) -> Result<()> {
        let connection = game.connection;
        let delivered = || game.sends.iter().zip(outcomes).filter(|(_, outcome)| outcome.delivery != Delivery::DROPPED);
        delivered().for_each(|(send, outcome)| self.playback.sizes.learn(send, outcome.bytes));
        self.playback.reported.0 += delivered().map(|(_, outcome)| u64::from(outcome.bytes)).sum::<u64>();
        self.playback.reported.1 += (game.sends.len() - delivered().count()) as u64;

        // Twice the slots is room for anything, and bounds what a damaged file can ask for.
        let most = (2 * world.now.actors.len()).max(game.sends.len()).max(game.leaves.len());
        let room = if self.contender.is_baseline() {
            (most, most)
        } else {
            (game.send_room.min(most), game.leave_room.min(most))
        };
        let gathered = self.gather(connection, &game.viewers, most, room)?;
        let (sends, leaves) = self.lists.room(most);
        let is_same = game.agrees_with(&sends[..gathered.sends as usize], &leaves[..gathered.leaves as usize]);
        if is_same && !self.contender.is_baseline() {
            self.playback.in_step.insert(connection);
        } else {
            self.playback.in_step.remove(&connection);
            self.playback.note_difference(world, connection);
            if self.contender != Contender::Recorded {
                return self.deliver(world, connection, &game.viewers, &gathered);
            }
            self.report_all_sent(connection, &gathered)?;
        }
        let (sends, leaves) = self.lists.room(most);
        let send_count = sends.iter_mut().zip(delivered()).map(|(out, (send, _))| *out = *send).count();
        leaves[..game.leaves.len()].copy_from_slice(&game.leaves);
        self.lists.keep(connection, send_count, game.leaves.len());
        Ok(())
    }
}

/// What the engine went on to report of a gather.
fn outcomes_of<'a>(gather: &Gather, later: &'a [Entry]) -> &'a [Outcome] {
    let answer = later.iter().find_map(|call| match call {
        Entry::Report(connection, outcomes) if *connection == gather.connection => Some(&outcomes[..]),
        Entry::Gather(next) if next.connection == gather.connection => Some(&[][..]),
        _ => None,
    });
    answer.unwrap_or_default()
}
