//! The horde of `horde.h`, run on the core with no bridge between.

use zopt_core::cache::{AnswerItem, QueryCache, Question, Reply, Sharing, Verdict};
use zopt_core::graph::{DueActor, Graph, Leave, Outcome, Placement};
use zopt_core::manager::{Manager, NetMode, Observer, ZombieProfile, ZombieStatus};
use zopt_core::{ActorFlags, ActorState, Error, Handle, RateChange, Registry, Settings, Viewer};

const ZOMBIES: usize = 300;
const PLAYERS: usize = 3;
const FRAMES: usize = 120;
const FRAME_S: f64 = 1.0 / 30.0;

fn zombie_state(actor: Handle, zombie: usize, frame: usize) -> ActorState {
    let position_cm = [(zombie * 7919 + frame * 13) % 24_000, zombie * 104_729 % 3_000, 0].map(|cm| cm as f64);
    ActorState {
        flags: ActorFlags((zombie + frame / 20).is_multiple_of(7).into()),
        ..ActorState::at(actor, position_cm)
    }
}

fn player_view(player: usize, frame: usize) -> Viewer {
    Viewer::at([(player * 2_000 + frame * 20) as f64, 500.0, 0.0])
}

/// What a run prints.
#[derive(Debug, Default)]
pub(crate) struct Tally {
    hash: u64,
    pub(crate) sends: u64,
    pub(crate) leaves: u64,
    pub(crate) reuses: u64,
}

impl Tally {
    fn add(&mut self, handle: Handle, value: u32) {
        self.hash = (self.hash ^ (handle.index() as u64) << 32 ^ u64::from(value)).wrapping_mul(1_099_511_628_211);
        self.hash ^= self.hash >> 32;
    }

    fn add_reply(&mut self, reply: &Reply) {
        self.add(reply.holder, reply.verdict.0 + reply.item.position_cm[0] as u32);
        self.reuses += u64::from(reply.verdict == Verdict::REUSE);
    }

    pub(crate) fn line(&self) -> String {
        format!("hash {:016x}, {} sends, {} leaves, {} reuses\n", self.hash, self.sends, self.leaves, self.reuses)
    }
}

pub(crate) fn run() -> Result<Tally, Error> {
    let settings = Settings::from_toml("graph.max_sends_per_frame = 40")?;
    let mut registry = Registry::new(1);
    let mut manager = Manager::new(&registry, &settings, NetMode::DEDICATED_SERVER)?;
    let (mut cache, mut graph) = (QueryCache::new(&settings), Graph::new(&registry, &settings));
    let mut tally = Tally::default();
    let mut connections = [Handle::NULL; PLAYERS];
    for connection in &mut connections {
        *connection = registry.issue()?;
        graph.add_connection(&registry, *connection)?;
    }
    let mut states = [ActorState::default(); ZOMBIES];
    for frame in 0..FRAMES {
        let dead = std::mem::take(&mut states[frame * 37 % ZOMBIES].actor);
        if dead != Handle::NULL {
            manager.remove_zombie(dead)?;
            graph.remove_actor(dead)?;
            registry.release(dead)?;
        }
        for (zombie, state) in states.iter_mut().enumerate() {
            *state = zombie_state(state.actor, zombie, frame);
            if state.actor == Handle::NULL {
                state.actor = registry.issue()?;
                manager.add_zombie(&registry, state, &ZombieProfile::default())?;
                graph.add_actor(&registry, state, &Placement::zombie())?;
            }
        }

        let views: [_; PLAYERS] = std::array::from_fn(|player| player_view(player, frame));
        manager.move_actors(&states)?;
        manager.update(FRAME_S, &views.map(|view| Observer::anchor(view.position_cm)))?;
        let mut changes = [ZombieStatus::default(); ZOMBIES];
        let count = manager.take_changes(&mut changes);
        changes[..count].iter().for_each(|change| tally.add(change.actor, change.lod.0 << 8 | change.savings.0));

        cache.update(&manager, FRAME_S)?;
        let mut running = Vec::new();
        for state in states.iter().skip(frame % 10).step_by(10) {
            let question = Question { asker: state.actor, sharing: Sharing::WIDE, ..Question::default() };
            let reply = cache.ask(&manager, &question, &[])?;
            tally.add_reply(&reply);
            if reply.verdict == Verdict::RUN {
                running.push((reply.ticket, AnswerItem { actor: Handle::NULL, position_cm: state.position_cm }));
            }
        }
        running.iter().try_for_each(|&(ticket, item)| cache.finish(&manager, ticket, &[item]))?;
        let mut replies = [Reply::default(); ZOMBIES];
        let count = cache.take_replies(&manager, &mut replies);
        replies[..count].iter().for_each(|reply| tally.add_reply(reply));

        let mut rates = [RateChange::default(); ZOMBIES];
        let count = manager.take_rates(&mut rates);
        graph.set_rates(&rates[..count])?;
        graph.move_actors(&states)?;
        graph.begin_frame(FRAME_S)?;
        for (connection, view) in connections.into_iter().zip(views) {
            let (mut sends, mut leaves) = ([DueActor::default(); ZOMBIES], [Leave::default(); ZOMBIES]);
            let gathered = graph.gather(connection, &[view], &mut sends, &mut leaves)?;
            leaves[..gathered.leaves as usize].iter().for_each(|leave| tally.add(leave.actor, leave.reason.0));
            sends[..gathered.sends as usize].iter().for_each(|send| tally.add(send.actor, send.flags.0));
            graph.report(connection, &[Outcome::sent(24); ZOMBIES][..gathered.sends as usize])?;
            tally.sends += u64::from(gathered.sends);
            tally.leaves += u64::from(gathered.leaves);
        }
    }
    Ok(tally)
}
