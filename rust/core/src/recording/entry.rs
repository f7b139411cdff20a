//! What a recording is made of.

use std::sync::Arc;

use crate::replication::records::{
    Dormancy, DueActor, Leave, Link, Outcome, Placement, Relation, SendFlags, Signal, Tuning,
};
use crate::stream::Streaming;
use crate::{ActorState, Handle, RateChange, Settings, Viewer};

/// A call that a graph took, with its arguments, or a fact about the recording.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Entry {
    /// The first: the tag of the registry, and the version of the library.
    Start(u16, String),
    /// `apply_settings`.
    Settings(Box<Settings>),
    /// `set_class`.
    Class(u32, Tuning),
    /// `add_actor`.
    Add(ActorState, Placement),
    /// `remove_actor`.
    Remove(Handle),
    /// `set_placement`.
    Place(Handle, Placement),
    /// `set_tuning`.
    Tune(Handle, Tuning),
    /// One change of `set_rates`.
    Rate(RateChange),
    /// `move_actors`.
    Moves(Vec<ActorState>),
    /// `set_dormancy`.
    Dormancy(Handle, Dormancy),
    /// `signal`.
    Signal(Handle, Signal),
    /// `set_name`.
    Name(Handle, Arc<str>),
    /// `add_connection`.
    Join(Handle),
    /// `remove_connection`.
    Quit(Handle),
    /// `set_link`.
    Link(Handle, Link),
    /// `set_groups`.
    Groups(Handle, Vec<u32>),
    /// `set_levels`.
    Levels(Handle, Vec<u32>),
    /// `set_focus`.
    Focus(Handle, Vec<Handle>),
    /// `set_connection_tuning`, with the connection first.
    ConnectionTuning(Handle, Handle, Tuning),
    /// `set_relation`, with the connection first.
    Relation(Handle, Handle, Relation),
    /// The actors that a connection's client had when the recording began.
    Holds(Handle, Vec<Handle>),
    /// A snapshot of the graph when the recording began, in a form that only the same version reads.
    Memory(Vec<u8>),
    /// `begin_frame`.
    Frame(f64),
    /// `gather`.
    Gather(Box<Gather>),
    /// `report`.
    Report(Handle, Vec<Outcome>),
    /// `set_streaming`.
    Streaming(Handle, Streaming),
    /// `write_stream`.
    WriteStream(StreamWrite),
    /// `acknowledge`.
    Acknowledge(Handle, Vec<u8>),
    /// The last, unless the recording was cut short.
    End,
}

/// What a gather took and gave.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gather {
    /// Who it was for.
    pub connection: Handle,
    /// Its viewers.
    pub viewers: Vec<Viewer>,
    /// The length of the host's array for sends.
    pub send_room: usize,
    /// The length of the host's array for leaves.
    pub leave_room: usize,
    /// What the host was to send.
    pub sends: Vec<DueActor>,
    /// What left.
    pub leaves: Vec<Leave>,
}

impl Gather {
    /// A send as recordings hold it. `FOCUS` is left out, as it follows from the recorded calls and 0.1.0 did not set
    /// it.
    pub(crate) fn recorded(send: &DueActor) -> DueActor {
        DueActor { actor: send.actor, flags: SendFlags(send.flags.0 & !SendFlags::FOCUS.0) }
    }

    /// Whether a gather that was made again gave the same lists.
    pub fn agrees_with(&self, sends: &[DueActor], leaves: &[Leave]) -> bool {
        sends.iter().map(Self::recorded).eq(self.sends.iter().copied()) && leaves == self.leaves
    }
}

/// What a write to the stream took and gave.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StreamWrite {
    /// Who it was for.
    pub connection: Handle,
    /// The length of the host's array for bytes.
    pub byte_room: usize,
    /// The length of the host's array for messages.
    pub message_room: usize,
    /// The length of the messages in all.
    pub bytes: u32,
    /// The zombies in them.
    pub actors: Vec<Handle>,
}

impl Entry {
    /// The memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        size_of::<Self>()
            + match self {
                Self::Settings(_) => size_of::<Settings>(),
                Self::Moves(states) => size_of_val(&states[..]),
                Self::Name(_, name) => name.len(),
                Self::Acknowledge(_, bytes) => bytes.len(),
                Self::Groups(_, numbers) | Self::Levels(_, numbers) => size_of_val(&numbers[..]),
                Self::Focus(_, actors) | Self::WriteStream(StreamWrite { actors, .. }) => size_of_val(&actors[..]),
                Self::Report(_, outcomes) => size_of_val(&outcomes[..]),
                Self::Gather(gather) => {
                    let Gather { viewers, sends, leaves, .. } = &**gather;
                    size_of::<Gather>() + size_of_val(&viewers[..]) + size_of_val(&sends[..]) + size_of_val(&leaves[..])
                }
                _ => 0,
            }
    }
}
