//! What a client has been told, and where it shows each actor.

mod link;
mod stream;

use glam::{DVec3, Vec3};
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use zopt_core::Handle;
use zopt_core::graph::SendFlags;

use crate::lists::{CLOSED, List};
use crate::world::Snapshot;
pub use link::Network;
use link::Pipe;
pub(crate) use stream::{Pose, StreamClient};

/// An actor as a client has it.
#[derive(Clone, Copy)]
pub(crate) struct Shown {
    pub(crate) actor: Handle,
    pub(crate) position_cm: DVec3,
    /// How far from there it is drawn while a correction of the stream is blended in.
    pub(crate) blend_cm: Vec3,
    /// The server's tick of the last update that arrived.
    pub(crate) sent_at: u64,
}

#[derive(Clone, Copy)]
struct Update {
    position_cm: DVec3,
    velocity_cm_s: Vec3,
    blend_cm: Vec3,
    sent_at: u64,
    sent_at_s: f64,
    /// `None` for an actor. For a record without one, the number of the last posing that had it.
    posing: Option<u64>,
}

impl Update {
    fn of(actor: Handle, now: &Snapshot) -> Self {
        // An actor that does not exist has no state, and the score counts its copy as a ghost.
        let state = now.actor(actor).map(|actor| actor.state).unwrap_or_default();
        let (position_cm, velocity_cm_s) = (state.position_cm.into(), state.velocity_cm_s.into());
        Self {
            position_cm,
            velocity_cm_s,
            blend_cm: Vec3::ZERO,
            sent_at: now.tick,
            sent_at_s: now.time_s,
            posing: None,
        }
    }

    fn is_actor(&self) -> bool {
        self.posing.is_none()
    }
}

enum Message {
    Enter(Update),
    Update(Update),
    Leave,
    /// A record gave up its actor, which need not have arrived.
    Close,
}

/// A client of the engine's actor channels. Enters and leaves are reliable, and a lost update stays lost.
///
/// It has a record for as long as the stream gives a pose for it.
pub(crate) struct Client {
    pipe: Pipe<(Handle, Message)>,
    copies: IndexMap<Handle, Update, FxBuildHasher>,
    /// By the index of a handle, where in `copies` its last pose went. That hardly changes, so it spares most searches.
    posed_places: Vec<u32>,
    posings: u64,
}

impl Client {
    pub(crate) fn new(network: &Network, tick_rate_hz: f64, seed: u64) -> Self {
        let pipe = Pipe::new(network, tick_rate_hz, seed);
        Self { pipe, copies: IndexMap::default(), posed_places: Vec::new(), posings: 0 }
    }

    /// Gives it actors that it had before the run began, as if they had just been sent.
    pub(crate) fn take_over(&mut self, now: &Snapshot, actors: &[Handle]) {
        self.copies.extend(actors.iter().map(|&actor| (actor, Update::of(actor, now))));
    }

    pub(crate) fn has(&self, actor: Handle) -> bool {
        self.copies.get(&actor).is_some_and(Update::is_actor)
    }

    /// Puts a frame's list on the wire.
    pub(crate) fn post(&mut self, now: &Snapshot, list: List<'_>) {
        for leave in list.leaves {
            self.pipe.send_reliably(
                now.tick,
                (leave.actor, if leave.reason == CLOSED { Message::Close } else { Message::Leave }),
            );
        }
        for send in list.sends {
            let update = Update::of(send.actor, now);
            if send.flags.contains(SendFlags::ENTER) {
                self.pipe.send_reliably(now.tick, (send.actor, Message::Enter(update)));
            } else {
                self.pipe.send(now.tick, (send.actor, Message::Update(update)));
            }
            // Its copy is the client's own from then on, and no longer follows the server's.
            if send.flags.contains(SendFlags::TEAR_OFF) {
                self.pipe.send_reliably(now.tick, (send.actor, Message::Leave));
            }
        }
    }

    /// Applies what has arrived by `tick`. Returns how many messages made no sense, such as a second enter.
    pub(crate) fn receive(&mut self, tick: u64) -> u64 {
        let mut out_of_order = 0;
        while let Some((actor, message)) = self.pipe.receive(tick) {
            let former = match message {
                Message::Enter(update) | Message::Update(update) => self.copies.insert(actor, update),
                Message::Leave | Message::Close => self.copies.swap_remove(&actor),
            };
            let had_actor = former.is_some_and(|former| former.is_actor());
            out_of_order += u64::from(match message {
                Message::Enter(_) => had_actor,
                Message::Update(_) | Message::Leave => !had_actor,
                Message::Close => false,
            });
        }
        out_of_order
    }

    /// Puts zombies where the stream has them in this frame, each with the tick of its last update. What the sends
    /// of an actor that `is_streamed` said of its movement is dropped.
    pub(crate) fn pose(&mut self, poses: impl Iterator<Item = (Pose, u64)>, is_streamed: impl Fn(Handle) -> bool) {
        self.posings += 1;
        for (pose, sent_at) in poses {
            let position_cm = DVec3::from(pose.position_cm);
            let blend_cm = (DVec3::from(pose.blended_cm) - position_cm).as_vec3();
            let posing = Some(self.posings);
            let posed = Update { position_cm, velocity_cm_s: Vec3::ZERO, blend_cm, sent_at, sent_at_s: 0.0, posing };
            if pose.actor.index() >= self.posed_places.len() {
                self.posed_places.resize(pose.actor.index() + 1, 0);
            }
            let place = &mut self.posed_places[pose.actor.index()];
            if self.copies.get_index(*place as usize).is_none_or(|(actor, _)| *actor != pose.actor) {
                let entry = self.copies.entry(pose.actor);
                *place = entry.index() as u32;
                entry.or_insert(posed);
            }
            let copy = &mut self.copies[*place as usize];
            if !copy.is_actor() || is_streamed(pose.actor) {
                *copy = Update { posing: copy.posing.and(posing), ..posed };
            }
        }
        for place in (0..self.copies.len()).rev() {
            if self.copies[place].posing.is_some_and(|posing| posing != self.posings) {
                self.copies.swap_remove_index(place);
            }
        }
    }

    pub(crate) fn copy_count(&self) -> usize {
        self.copies.len()
    }

    /// Every actor that it has, moved on at its last velocity to the server's `time_s`.
    pub(crate) fn shown(&self, time_s: f64) -> impl Iterator<Item = Shown> {
        self.copies.iter().map(move |(&actor, update)| {
            let age_s = time_s - update.sent_at_s;
            let position_cm = update.position_cm + update.velocity_cm_s.as_dvec3() * age_s;
            Shown { actor, position_cm, blend_cm: update.blend_cm, sent_at: update.sent_at }
        })
    }
}
