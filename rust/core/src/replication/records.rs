//! What the graph takes and gives. These cross the C boundary as they are, so they never grow, and their enums are
//! plain integers that the graph checks.

use crate::Handle;
use crate::error::{Error, require};
use crate::records::bit_set;
use crate::stream::Notice;

/// The rule that decides which connections an actor is relevant to.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Route(pub u32);

impl Route {
    /// Connections with a viewer within its cull distance. It serves static, moving and dormancy-driven actors alike,
    /// because an actor that does not move costs no upkeep.
    pub const SPATIAL: Route = Route(0);
    /// Every connection.
    pub const ALWAYS: Route = Route(1);
    /// The connection in `target`, if any.
    pub const OWNED: Route = Route(2);
    /// The connections in `group`, at any distance.
    pub const GROUP: Route = Route(3);
    /// The connections in `group` at any distance, and the others as a spatial actor.
    pub const GROUP_OR_SPATIAL: Route = Route(4);
    /// Whoever is sent the actor in `target`, and in the same frame.
    pub const DEPENDENT: Route = Route(5);
    /// Whoever has the actor in `target`, at its own rate.
    pub const ATTACHED: Route = Route(6);
}

/// What kind of actor it is, as bits.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Traits(pub u32);

impl Traits {
    /// An ordinary actor.
    pub const NONE: Traits = Traits(0);
    /// Follows the zombie policy, and keeps within the zombies' share of a link.
    pub const ZOMBIE: Traits = Traits(1);
    /// Clients destroy it when it leaves while dormant. They always do so with a zombie.
    pub const DROP_DORMANT_COPY: Traits = Traits(2);
    /// The host signals every change of this zombie's other properties, so it needs no floor under its rate.
    pub const MARKS_CHANGES: Traits = Traits(4);
    /// The engine does not replicate this zombie's movement, so a connection that takes the stream gets it from there.
    pub const STREAMED: Traits = Traits(8);
    /// This zombie is a corpse that has settled. Under any policy it is sent at a corpse's rate.
    pub const SETTLED: Traits = Traits(16);
    /// This streamed zombie has no actor, and `class_id` is its kind. It is never a send or a leave: the stream tells of
    /// its coming and going, whatever `stream.enabled` says. Once it has had this trait it is a record, and the stream
    /// goes on doing so while it has an actor. On losing the trait it is listed as an enter. When it gains the trait,
    /// the host takes its actor from the clients.
    pub const ACTORLESS: Traits = Traits(32);
}

bit_set!(Traits);

/// Where an actor belongs in the graph. All zeros is a spatial actor of class 0 in the persistent level.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Placement {
    /// Who it is relevant to.
    pub route: Route,
    /// The group of the two group routes, numbered by the host.
    pub group: u32,
    /// The owning connection, or the parent actor, for the routes that name one.
    pub target: Handle,
    /// The class that gives its defaults, numbered by the host.
    pub class_id: u32,
    /// Its level, numbered by the host. Every connection has level 0.
    pub level: u32,
    /// What kind of actor it is.
    pub traits: Traits,
}

impl Placement {
    /// An actor on `route`, with every other field at its default.
    pub fn on(route: Route) -> Self {
        Self { route, ..Self::default() }
    }

    /// A spatial zombie that marks its changes.
    pub fn zombie() -> Self {
        Self { traits: Traits::ZOMBIE | Traits::MARKS_CHANGES, ..Self::default() }
    }

    /// A spatial zombie of this kind that has no actor.
    pub fn record(kind: u32) -> Self {
        Self { class_id: kind, traits: Self::zombie().traits | Traits::STREAMED | Traits::ACTORLESS, ..Self::default() }
    }

    pub(crate) fn parent(&self) -> Option<Handle> {
        matches!(self.route, Route::DEPENDENT | Route::ATTACHED).then_some(self.target)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        require(self.route.0 <= Route::ATTACHED.0, "route", self.route.0, "one of the routes")?;
        let known =
            Traits::ZOMBIE | Traits::DROP_DORMANT_COPY | Traits::MARKS_CHANGES | Traits::STREAMED | Traits::SETTLED;
        require(
            (known | Traits::ACTORLESS).contains(self.traits),
            "traits",
            self.traits.0,
            "made of the known traits",
        )?;
        if !self.traits.contains(Traits::ACTORLESS) {
            return Ok(());
        }
        let is_streamed = self.traits.contains(Traits::ZOMBIE | Traits::STREAMED);
        require(is_streamed, "traits", self.traits.0, "ZOMBIE and STREAMED too, if it is ACTORLESS")?;
        require(self.parent().is_none(), "route", self.route.0, "one with no parent, if it is ACTORLESS")?;
        Notice::check_kind("class_id", self.class_id)
    }
}

/// Which fields of a tuning are set, as bits.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct TuningFields(pub u32);

impl TuningFields {
    /// `rate_hz` is set.
    pub const RATE: TuningFields = TuningFields(1);
    /// `cull_distance_cm` is set.
    pub const CULL_DISTANCE: TuningFields = TuningFields(2);
    /// `priority` is set.
    pub const PRIORITY: TuningFields = TuningFields(4);
    /// `distance_scale` is set.
    pub const DISTANCE_SCALE: TuningFields = TuningFields(8);
    /// `starvation_scale` is set.
    pub const STARVATION_SCALE: TuningFields = TuningFields(16);
    /// `bias` is set.
    pub const BIAS: TuningFields = TuningFields(32);
    /// `linger_frames` is set.
    pub const LINGER: TuningFields = TuningFields(64);
    /// All are set.
    pub const ALL: TuningFields = TuningFields(127);
}

bit_set!(TuningFields);

/// One tier of an actor's settings: its class's, its own, or one connection's. A field that is not set comes from the
/// tier before, and at last from the `graph` settings of the same names. All zeros sets nothing.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Tuning {
    /// Which of the others are set.
    pub fields: TuningFields,
    /// Sends a second; 0 is every frame.
    pub rate_hz: f32,
    /// How near a viewer must be; 0 is any distance.
    pub cull_distance_cm: f32,
    /// Multiplies the score.
    pub priority: f32,
    /// How much being near a viewer adds to the score.
    pub distance_scale: f32,
    /// How much each period since the last send adds to the score.
    pub starvation_scale: f32,
    /// Added to the score.
    pub bias: f32,
    /// How many frames a client keeps the actor after it stops being relevant.
    pub linger_frames: u32,
}

/// Whether an actor is asleep.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Dormancy(pub u32);

impl Dormancy {
    /// Follows its rate.
    pub const AWAKE: Dormancy = Dormancy(0);
    /// Due until each connection reports it settled, and then not until a flush.
    pub const ALL: Dormancy = Dormancy(1);
    /// Dormant for the connections whose relation to it says so, and awake for the others.
    pub const PARTIAL: Dormancy = Dormancy(2);
    /// Placed in the level, and not sent until its first flush, which makes it dormant for all.
    pub const INITIAL: Dormancy = Dormancy(3);
}

/// What the game has decided about one actor for one connection, as bits.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Relation(pub u32);

impl Relation {
    /// Nothing: the actor's route decides.
    pub const NONE: Relation = Relation(0);
    /// Not relevant, whatever its route says.
    pub const HIDDEN: Relation = Relation(1);
    /// Relevant at any distance, whatever its route says. Hiding wins over it.
    pub const SHOWN: Relation = Relation(2);
    /// Dormant, while the actor's dormancy is partial.
    pub const DORMANT: Relation = Relation(4);
}

bit_set!(Relation);

/// Something that happened to an actor.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Signal(pub u32);

impl Signal {
    /// Send it in the next frame, ahead of the rest, to every connection that has it. This also flushes it.
    pub const FORCE: Signal = Signal(0);
    /// A dormant actor has changed: send it until it settles again.
    pub const FLUSH: Signal = Signal(1);
    /// Send it one last time to the connections that have it. They keep their copies, and get no leave.
    pub const TEAR_OFF: Signal = Signal(2);
    /// It stops replicating: it stays on the clients that have it, and meets no others.
    pub const PAUSE: Signal = Signal(3);
    /// It replicates again.
    pub const RESUME: Signal = Signal(4);
    /// Something other than its movement changed. It is due at once, though not ahead of the rest. Under the adaptive
    /// policy a zombie is then sent again a round trip later, as it is after a forced update, in case that was lost.
    pub const CHANGED: Signal = Signal(5);
    /// A record has died, and the stream tells its clients so, and where. If it has an actor, that goes on as any other
    /// streamed zombie. If not, it can be removed at once. This does nothing to a zombie that is not a record.
    pub const DIED: Signal = Signal(6);
}

/// What is known of a connection's link, and its own budget. All zeros is an unknown link with the settings' budget.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Link {
    /// The link's speed; 0 if unknown. Zombies get a share of it.
    pub speed_bytes_per_second: u32,
    /// The time to the client and back.
    pub round_trip_s: f32,
    /// Replaces `graph.max_sends_per_frame`, unless 0.
    pub max_sends_per_frame: u32,
    /// Replaces `graph.max_bytes_per_second`, unless 0.
    pub max_bytes_per_second: u32,
    /// Replaces `graph.max_enters_per_frame`, unless 0.
    pub max_enters_per_frame: u32,
}

impl Link {
    /// The speed of a connection that is not on the network, such as a replay. It takes no share of the uplink.
    pub const UNMETERED: u32 = 0xFFFF_FFFF;

    /// In bytes a second.
    pub(crate) fn known_speed(&self) -> Option<f64> {
        Some(self.speed_bytes_per_second).filter(|speed| (1..Self::UNMETERED).contains(speed)).map(f64::from)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        require((0.0..=3600.0).contains(&self.round_trip_s), "round_trip_s", self.round_trip_s, "from 0 to 3600")
    }
}

/// What a send is, as bits. Later versions may set more.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct SendFlags(pub u32);

impl SendFlags {
    /// The first since the actor became relevant.
    pub const ENTER: SendFlags = SendFlags(1);
    /// The actor is dormant here, and stays due until it is reported settled.
    pub const DORMANT: SendFlags = SendFlags(2);
    /// The last, for a torn-off actor.
    pub const TEAR_OFF: SendFlags = SendFlags(4);
    /// The actor is a zombie.
    pub const ZOMBIE: SendFlags = SendFlags(8);
    /// The actor is in the connection's focus, or is sent along with one that is. These sends come before all others.
    pub const FOCUS: SendFlags = SendFlags(16);
    /// The send was forced, or is of a near zombie that attacks or has changed. Leave no bytes for the stream before it.
    pub const URGENT: SendFlags = SendFlags(32);
}

bit_set!(SendFlags);

/// An actor to send now.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DueActor {
    /// The actor.
    pub actor: Handle,
    /// What the send is.
    pub flags: SendFlags,
}

/// Why an actor left a connection.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct LeaveReason(pub u32);

impl LeaveReason {
    /// It is too far, has a new owner or group, lost its parent, or gave up its channel to a nearer one.
    pub const NOT_RELEVANT: LeaveReason = LeaveReason(0);
    /// It was removed from the graph, so its handle is stale.
    pub const REMOVED: LeaveReason = LeaveReason(1);
    /// The client does not have its level.
    pub const LEVEL_UNLOADED: LeaveReason = LeaveReason(2);
    /// It is too far while dormant, and the client should keep its copy.
    pub const KEEP_DORMANT_COPY: LeaveReason = LeaveReason(3);
}

/// An actor that a connection no longer has.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Leave {
    /// The actor.
    pub actor: Handle,
    /// Why it left.
    pub reason: LeaveReason,
}

/// How much a gather wrote.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Gathered {
    /// Sends written, in the order to send them.
    pub sends: u32,
    /// Leaves written. Apply them before the sends.
    pub leaves: u32,
    /// Sends that a budget or the array's length held back. They stay due.
    pub waiting_sends: u32,
    /// Leaves that did not fit. Nothing enters until they have been taken.
    pub waiting_leaves: u32,
    /// The bytes that this frame's sends may take. The list was cut by estimated sizes, so stop at this many real ones.
    pub allowed_bytes: u32,
    /// The same, for the zombies among them.
    pub allowed_zombie_bytes: u32,
}

/// What became of a send.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Delivery(pub u32);

impl Delivery {
    /// The host did not send it, so it stays due.
    pub const DROPPED: Delivery = Delivery(0);
    /// It was sent.
    pub const SENT: Delivery = Delivery(1);
    /// It was sent, and had no change to carry.
    pub const UNCHANGED: Delivery = Delivery(2);
    /// The client is up to date with a dormant actor. For any other this is the same as sent.
    pub const SETTLED: Delivery = Delivery(3);
}

/// The host's report on one send.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// What became of it.
    pub delivery: Delivery,
    /// Its size, headers included.
    pub bytes: u32,
}

impl Outcome {
    /// A send of this size.
    pub fn sent(bytes: u32) -> Self {
        Self { delivery: Delivery::SENT, bytes }
    }

    /// A send of this size, after which a dormant actor needs no more.
    pub fn settled(bytes: u32) -> Self {
        Self { delivery: Delivery::SETTLED, bytes }
    }
}

/// What a graph holds now, and what it has done since it was made.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GraphStats {
    /// Actors in the graph.
    pub actors: u64,
    /// Connections in the graph.
    pub connections: u64,
    /// The actors that connections hold, summed over connections.
    pub held: u64,
    /// Frames begun.
    pub frames: u64,
    /// Sends handed to the host, enters included.
    pub sends: u64,
    /// Leaves handed to the host.
    pub leaves: u64,
    /// Sends held back, counted once for each frame they waited.
    pub waiting_sends: u64,
    /// Moves refused for a bad handle or value.
    pub refused_moves: u64,
}
