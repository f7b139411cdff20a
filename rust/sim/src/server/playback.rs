//! Drives a server by a recording's calls: as they were, or as they would have been with other settings.

use anyhow::Result;
use rustc_hash::FxHashSet;
use serde::Serialize;
use zopt_core::graph::{Delivery, Link, Outcome, Placement, Signal, Traits};
use zopt_core::manager::{Manager, NetMode};
use zopt_core::playback::Player;
use zopt_core::recording::{Entry, Gather, StreamWrite};
use zopt_core::stream::Streaming;
use zopt_core::{ActorState, Handle, RateChange, Settings};

use super::contender::Contender;
use super::host::Host;
use super::records::kind_of;
use super::stream;
use crate::copies::CopyLimit;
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
    pub(crate) difference: Option<Difference>,
    /// What the engine reported in the last step: its bytes, and the sends that it dropped.
    pub(crate) reported: (u64, u64),
}

impl Playback {
    fn note_difference(&mut self, world: &World, connection: Handle) {
        let difference = || Difference { frame: world.frame, connection: world.name(connection).to_owned() };
        self.difference.get_or_insert_with(difference);
    }

    pub(super) fn play(
        &mut self,
        host: &mut Host,
        world: &World,
        calls: &[Entry],
        limit: &mut CopyLimit,
    ) -> Result<()> {
        self.reported = (0, 0);
        for (position, call) in calls.iter().enumerate() {
            match *call {
                Entry::Frame(elapsed_s) => {
                    limit.check(&world.now, host.cull_rules)?;
                    host.begin_frame(world, elapsed_s);
                }
                Entry::Gather(_) => limit.check(&world.now, host.cull_rules)?,
                Entry::Quit(connection) => host.send_loop.forget(connection),
                _ => {}
            }
            match call {
                &Entry::Join(connection) => self.join(host, connection)?,
                &Entry::Link(connection, link) => self.link(host, connection, link)?,
                Entry::Settings(recorded) => self.take_settings(host, recorded)?,
                Entry::Memory(_) => self.resume(host, world, &calls[..=position])?,
                Entry::Gather(gather) => {
                    self.gather_again(host, world, gather, outcomes_of(gather, &calls[position + 1..]))?
                }
                Entry::Report(connection, outcomes) if self.in_step.remove(connection) => {
                    host.graph.report(*connection, outcomes)?;
                }
                Entry::WriteStream(game) if host.contender == Contender::Recorded => {
                    self.stream_again(host, world, game)?
                }
                // Any other server has clients of its own.
                Entry::Acknowledge(..) if host.contender != Contender::Recorded => {}
                _ if host.contender.is_baseline() => self.call_as_baseline(host, world, call)?,
                _ => {
                    self.call_with_manager(host, world, call)?;
                    self.call_for_stream(host, call)?;
                }
            }
        }
        let skipped = world.now.connections.iter().filter(|(_, connection)| connection.is_skipped);
        skipped.for_each(|(&handle, _)| host.send_loop.keep(handle, 0, 0));
        Ok(())
    }

    fn call(&mut self, host: &mut Host, call: &Entry) -> Result<()> {
        Ok(self.player.play(&mut host.graph, call)?)
    }

    /// Adds what a recorded call needs when the stream, or records, are tried on a game that had none.
    fn call_for_stream(&mut self, host: &mut Host, call: &Entry) -> Result<()> {
        match *call {
            Entry::Join(connection) | Entry::Streaming(connection, _) if host.stream.takes_all => {
                self.call(host, &Entry::Streaming(connection, Streaming::ACKNOWLEDGED))
            }
            Entry::Class(class_id, tuning) if host.records.takes_all => {
                self.call(host, &Entry::Class(kind_of(class_id), tuning))
            }
            _ => Ok(()),
        }
    }

    fn place(&self, host: &mut Host, world: &World, actor: Handle, placement: Placement) -> Result<()> {
        let placement = if host.stream.takes_all { stream::streamed(placement) } else { placement };
        host.place(world, self.player.registry(), actor, placement)
    }

    /// A game need not describe its links, and the run's speed applies all the same.
    fn join(&mut self, host: &mut Host, connection: Handle) -> Result<()> {
        self.call(host, &Entry::Join(connection))?;
        self.call_for_stream(host, &Entry::Join(connection))?;
        self.link(host, connection, Link::default())
    }

    fn link(&mut self, host: &mut Host, connection: Handle, link: Link) -> Result<()> {
        let link = host.connect(connection, link);
        self.call(host, &Entry::Link(connection, link))
    }

    fn take_settings(&mut self, host: &mut Host, recorded: &Settings) -> Result<()> {
        if self.overrides.is_none() {
            self.find_overrides(host, recorded)?;
        }
        host.settings = recorded.clone();
        host.settings.merge_pairs(self.overrides.iter().flatten().map(|(key, value)| (&**key, &**value)))?;
        host.cull_rules = CullRules::new(&host.settings).with_records(host.records.takes_all);
        let is_enabled = stream::is_enabled(&host.settings) && !host.contender.is_baseline();
        host.stream.is_on = is_enabled || host.records.need_stream();
        host.stream.takes_all = (is_enabled || host.records.takes_all) && !stream::is_enabled(recorded);
        host.records.apply_settings(&host.settings);
        host.manager.iter_mut().for_each(|manager| manager.apply_settings(&host.settings));
        self.call(host, &Entry::Settings(host.settings.clone().into()))
    }

    /// What the user changed stays changed, also where the game changes its settings later.
    fn find_overrides(&mut self, host: &mut Host, recorded: &Settings) -> Result<()> {
        let pinned = host.contender.pinned_settings();
        let is_pinned = |key: &str| pinned.iter().any(|(pinned, _)| key == *pinned);
        let pairs = host.settings.describe().into_iter().zip(recorded.describe());
        let changed = pairs.filter(|(ours, theirs)| ours.value != theirs.value || is_pinned(&ours.key()));
        let changed: Vec<_> = changed.map(|(ours, _)| ours).filter(|_| host.contender != Contender::Recorded).collect();
        self.has_own_rates = changed.iter().any(|setting| MANAGER_SECTIONS.contains(&setting.section));
        self.overrides = Some(changed.iter().map(|setting| (setting.key(), setting.value.to_string())).collect());
        if let Some(manager) = &mut host.manager {
            *manager = Manager::new(self.player.registry(), &host.settings, NetMode::DEDICATED_SERVER)?;
            if host.records.takes_all || changed.iter().any(|setting| setting.section == "crowd") {
                host.records.start_crowd(self.player.registry(), &host.settings)?;
            }
        }
        Ok(())
    }

    /// Takes the game's graph as it was, from the last of `opening`, and makes this server's changes to it again.
    fn resume(&mut self, host: &mut Host, world: &World, opening: &[Entry]) -> Result<()> {
        self.is_resumed = opening.last().is_some_and(|memory| self.call(host, memory).is_ok());
        for call in opening {
            match call {
                Entry::Settings(recorded) if **recorded != host.settings => self.take_settings(host, recorded)?,
                &Entry::Join(connection) => {
                    self.call_for_stream(host, call)?;
                    self.link(host, connection, Link::default())?;
                }
                &Entry::Link(connection, link) => self.link(host, connection, link)?,
                _ if !host.contender.is_baseline() => self.call_for_stream(host, call)?,
                Entry::Add(state, placement) => {
                    self.call_as_baseline(host, world, &Entry::Place(state.actor, *placement))?
                }
                Entry::Place(..) => self.call_as_baseline(host, world, call)?,
                _ => {}
            }
        }
        // Only an actor's last placement is made again, since an earlier one could take a record's actor away.
        let mut placed = FxHashSet::default();
        for call in opening.iter().rev().filter(|_| self.is_resumed) {
            if let &(Entry::Add(ActorState { actor, .. }, placement) | Entry::Place(actor, placement)) = call
                && matches!(host.contender, Contender::Policy(_))
                && placed.insert(actor)
            {
                host.records.take_over(actor, world.now.actor(actor).is_some_and(|actor| actor.is_record));
                self.place(host, world, actor, placement)?;
            }
        }
        Ok(())
    }

    /// A baseline knows of no zombies, rates for them or budgets.
    fn call_as_baseline(&mut self, host: &mut Host, world: &World, call: &Entry) -> Result<()> {
        let is_zombie = |actor: Handle| world.now.actor(actor).is_some_and(|actor| actor.kind.is_zombie());
        let plain = |placement: Placement| Placement { traits: Traits::NONE, ..placement };
        let (actor, call) = match *call {
            Entry::Add(state, placement) => (state.actor, Entry::Add(state, plain(placement))),
            Entry::Place(actor, placement) => (actor, Entry::Place(actor, plain(placement))),
            Entry::Tune(actor, tuning) if is_zombie(actor) => {
                (Handle::NULL, Entry::Tune(actor, tuning.with_rate_hz(0.0)))
            }
            Entry::Rate(change) if is_zombie(change.actor) => return Ok(()),
            _ => return self.call(host, call),
        };
        self.call(host, &call)?;
        if is_zombie(actor) { self.call(host, &Entry::Rate(RateChange { actor, rate_hz: 0.0 })) } else { Ok(()) }
    }

    /// A recording has no calls of the game's manager or crowd, so ours take the viewers for their players.
    fn call_with_manager(&mut self, host: &mut Host, world: &World, call: &Entry) -> Result<()> {
        let own_rate_hz = |actor| host.status(actor).filter(|_| self.has_own_rates).map(|status| status.rate_hz);
        match *call {
            Entry::Rate(change) if own_rate_hz(change.actor).is_some() => return Ok(()),
            Entry::Tune(actor, tuning) => {
                let tuning = own_rate_hz(actor).map_or(tuning, |rate_hz| tuning.with_rate_hz(rate_hz));
                return self.call(host, &Entry::Tune(actor, tuning));
            }
            Entry::Frame(elapsed_s) => self.update_manager(host, world, elapsed_s)?,
            Entry::Add(state, placement) => {
                self.call(host, call)?;
                return self.place(host, world, state.actor, placement);
            }
            Entry::Place(actor, placement) => return self.place(host, world, actor, placement),
            Entry::Remove(actor) => return host.remove(actor),
            Entry::Moves(ref states) => return host.move_actors(states),
            Entry::Signal(actor, Signal::DIED) => host.records.kill(actor)?,
            _ => {}
        }
        self.call(host, call)
    }

    fn update_manager(&mut self, host: &mut Host, world: &World, elapsed_s: f64) -> Result<()> {
        let viewers = || world.now.connections.values().flat_map(|connection| &connection.viewers);
        host.swap_actors(world, self.player.registry(), elapsed_s, viewers())?;
        host.update_manager(elapsed_s, viewers())?;
        let Some(manager) = &mut host.manager else { return Ok(()) };
        let mut rates = [RateChange::default(); 64];
        while let count @ 1.. = manager.take_rates(&mut rates) {
            host.graph.set_rates(&rates[..if self.has_own_rates { count } else { 0 }])?;
        }
        Ok(())
    }

    fn stream_again(&mut self, host: &mut Host, world: &World, game: &StreamWrite) -> Result<()> {
        let streamed = host.stream.write(&mut host.graph, game.connection, (game.byte_room, game.message_room))?;
        if streamed.bytes != game.bytes || !host.graph.streamed_actors(&streamed).eq(game.actors.iter().copied()) {
            self.note_difference(world, game.connection);
        }
        Ok(())
    }

    fn gather_again(&mut self, host: &mut Host, world: &World, game: &Gather, outcomes: &[Outcome]) -> Result<()> {
        let connection = game.connection;
        let delivered = || game.sends.iter().zip(outcomes).filter(|(_, outcome)| outcome.delivery != Delivery::DROPPED);
        delivered().for_each(|(send, outcome)| host.send_loop.sizes.learn(send, outcome.bytes));
        let bytes = delivered().map(|(_, outcome)| u64::from(outcome.bytes)).sum::<u64>();
        self.reported.0 += bytes;
        self.reported.1 += (game.sends.len() - delivered().count()) as u64;

        // Twice the slots is room for anything, and bounds what a damaged file can ask for.
        let most = (2 * world.now.actors.len()).max(game.sends.len()).max(game.leaves.len());
        let room = if host.contender.is_baseline() {
            (most, most)
        } else {
            (game.send_room.min(most), game.leave_room.min(most))
        };
        let gathered = host.send_loop.gather(&mut host.graph, connection, &game.viewers, most, room)?;
        let (sends, leaves) = host.send_loop.lists.room(most);
        let is_same = game.agrees_with(&sends[..gathered.sends as usize], &leaves[..gathered.leaves as usize]);
        // What the game's engine did with a list says nothing of another link, or of other sizes.
        let has_games_link =
            host.network.link_bytes_per_second.is_none() && !host.send_loop.sizes.cost.overrides_recorded_spawns;
        if is_same && (host.contender == Contender::Recorded || (has_games_link && !host.contender.is_baseline())) {
            self.in_step.insert(connection);
        } else {
            self.in_step.remove(&connection);
            self.note_difference(world, connection);
            if host.contender != Contender::Recorded {
                return host.send_loop.deliver(&mut host.graph, &world.now, connection, &game.viewers, &gathered);
            }
            host.send_loop.report_all_sent(&mut host.graph, connection, &gathered)?;
        }
        let (sends, leaves) = host.send_loop.lists.room(most);
        let send_count = sends.iter_mut().zip(delivered()).map(|(out, (send, _))| *out = *send).count();
        leaves[..game.leaves.len()].copy_from_slice(&game.leaves);
        host.send_loop.keep(connection, send_count, game.leaves.len());
        host.send_loop.sent_bytes += bytes;
        host.send_loop.link(connection).charge(bytes.try_into().unwrap_or(u32::MAX));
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
