//! What the manager takes and gives. These cross the C boundary as they are, so they never grow, and their enums are
//! plain integers that the manager checks.

use crate::error::{Error, require};
use crate::records::{bit_set, check_position};
use crate::{Handle, Viewer};

/// The part that a world plays in the game. The numbers are those of Unreal's `ENetMode`.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NetMode(pub u32);

impl NetMode {
    /// A game without a network. Local players and cameras decide, and so does an anchor for the zombies near it.
    pub const STANDALONE: NetMode = NetMode(0);
    /// A server without a camera. Anchors decide everything.
    pub const DEDICATED_SERVER: NetMode = NetMode(1);
    /// A server with a player. Anchors and local players decide the LOD; local players and cameras, the drawing LOD.
    pub const LISTEN_SERVER: NetMode = NetMode(2);
    /// A client. Local players and cameras decide everything.
    pub const CLIENT: NetMode = NetMode(3);

    pub(super) fn check(self) -> Result<(), Error> {
        require(self.0 <= Self::CLIENT.0, "net_mode", self.0, "one of the net modes")
    }
}

/// What an observer is. The host lists all that it knows of, and the net mode picks those that count.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ObserverKind(pub u32);

impl ObserverKind {
    /// A remote player's pawn, a spectator's view target, a follower or a base. Only its position is read.
    pub const ANCHOR: ObserverKind = ObserverKind(0);
    /// The pawn of a player on this machine. Only its position is read.
    pub const LOCAL_PLAYER: ObserverKind = ObserverKind(1);
    /// The camera of a player on this machine.
    pub const LOCAL_CAMERA: ObserverKind = ObserverKind(2);
    /// A remote player's view. It sets no LOD, but a zombie in it moves every frame and keeps its bones' physics.
    /// Like a local camera, it is also a line of aim.
    pub const REMOTE_CAMERA: ObserverKind = ObserverKind(3);
}

/// Something that zombies are measured against.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Observer {
    /// Where it is and, for a camera, what it sees.
    pub view: Viewer,
    /// What it is.
    pub kind: ObserverKind,
}

impl Observer {
    /// A remote player's pawn, or another place that matters to a server.
    pub fn anchor(position_cm: [f64; 3]) -> Self {
        Self { view: Viewer::at(position_cm), kind: ObserverKind::ANCHOR }
    }

    /// The pawn of a player on this machine.
    pub fn local_player(position_cm: [f64; 3]) -> Self {
        Self { view: Viewer::at(position_cm), kind: ObserverKind::LOCAL_PLAYER }
    }

    /// The camera of a player on this machine.
    pub fn local_camera(view: Viewer) -> Self {
        Self { view, kind: ObserverKind::LOCAL_CAMERA }
    }

    /// A remote player's view.
    pub fn remote_camera(view: Viewer) -> Self {
        Self { view, kind: ObserverKind::REMOTE_CAMERA }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        match self.kind {
            ObserverKind::ANCHOR | ObserverKind::LOCAL_PLAYER => check_position(self.view.position_cm),
            ObserverKind::LOCAL_CAMERA | ObserverKind::REMOTE_CAMERA => self.view.check(),
            ObserverKind(kind) => Err(Error::invalid("kind", kind, "one of the observer kinds")),
        }
    }
}

/// A level of detail. Higher is farther.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lod(pub u32);

impl Lod {
    /// The nearest.
    pub const LOD0: Lod = Lod(0);
    /// Near.
    pub const LOD1: Lod = Lod(1);
    /// At a middle distance.
    pub const LOD2: Lod = Lod(2);
    /// Far.
    pub const LOD3: Lod = Lod(3);
    /// Beyond LOD3, or beyond LOD1 and outside every local camera's view.
    pub const INVISIBLE: Lod = Lod(4);
}

/// A send-rate grade: 0, the fastest, to 4, or the one for Invisible zombies.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade(pub u32);

impl Grade {
    /// The grade of an Invisible zombie.
    pub const INVISIBLE: Grade = Grade(5);
}

/// A zombie's place in the order of distance, from 0 for the nearest.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(pub u32);

impl Rank {
    /// No lap has ended since the zombie was added.
    pub const NONE: Rank = Rank(0xFFFF_FFFF);
}

/// What kind of zombie it is, as bits.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ZombieTraits(pub u32);

impl ZombieTraits {
    /// A melee zombie of ordinary size.
    pub const NONE: ZombieTraits = ZombieTraits(0);
    /// A giant.
    pub const GIANT: ZombieTraits = ZombieTraits(1);
    /// It attacks from a distance, not in melee.
    pub const RANGED: ZombieTraits = ZombieTraits(2);
    /// It has `pinned_grade`, whatever its LOD, rank or attack.
    pub const PINNED: ZombieTraits = ZombieTraits(4);
}

bit_set!(ZombieTraits);

/// What seldom changes about a zombie. All zeros is a melee zombie of ordinary size.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ZombieProfile {
    /// What kind of zombie it is.
    pub traits: ZombieTraits,
    /// Its grade, if its traits say that it is pinned.
    pub pinned_grade: Grade,
    /// The radius of a sphere around its position that holds all of it; 0 takes `zombies.bounds_radius_cm`.
    pub bounds_radius_cm: f32,
}

impl ZombieProfile {
    /// A zombie with `traits`, and every other field at its default.
    pub fn with(traits: ZombieTraits) -> Self {
        Self { traits, ..Self::default() }
    }

    /// The same zombie, pinned to `grade`.
    #[must_use]
    pub fn pinned_to(self, grade: Grade) -> Self {
        Self { traits: self.traits | ZombieTraits::PINNED, pinned_grade: grade, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let known = ZombieTraits::GIANT | ZombieTraits::RANGED | ZombieTraits::PINNED;
        require(known.contains(self.traits), "traits", self.traits.0, "made of the known traits")?;
        require(self.pinned_grade <= Grade::INVISIBLE, "pinned_grade", self.pinned_grade.0, "from 0 to 5")?;
        let radius_cm = self.bounds_radius_cm;
        require((0.0..=1e9).contains(&radius_cm), "bounds_radius_cm", radius_cm, "from 0 to 1e9")
    }
}

/// The straight stretch that a zombie is walking.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Leg {
    /// The zombie.
    pub actor: Handle,
    /// How far it may go before it must turn or stop. It is infinite for a zombie that follows no path.
    pub length_cm: f32,
    /// The most that it covers in a second.
    pub speed_cm_s: f32,
}

impl Leg {
    pub(super) fn check(&self) -> Result<(), Error> {
        require(self.length_cm >= 0.0, "length_cm", self.length_cm, "0 or more")?;
        require((0.0..=1e9).contains(&self.speed_cm_s), "speed_cm_s", self.speed_cm_s, "from 0 to 1e9")
    }
}

/// What a zombie goes without, as bits. A clear bit means "as the designer set it". Later versions may set more.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Savings(pub u32);

impl Savings {
    /// Nothing is switched off.
    pub const NONE: Savings = Savings(0);
    /// Its mesh is hidden.
    pub const MESH: Savings = Savings(1);
    /// Its bones' physics bodies are not updated.
    pub const BONE_PHYSICS: Savings = Savings(2);
    /// It casts no shadow.
    pub const SHADOW: Savings = Savings(4);
    /// Its capsule raises no hit events for physics contacts.
    pub const HIT_EVENTS: Savings = Savings(8);
    /// Its rotation is not smoothed.
    pub const ROTATION_SMOOTHING: Savings = Savings(16);
}

bit_set!(Savings);

/// Which parts of a zombie's status changed, as bits. Later versions may set more.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StatusFields(pub u32);

impl StatusFields {
    /// Nothing.
    pub const NONE: StatusFields = StatusFields(0);
    /// `lod`.
    pub const LOD: StatusFields = StatusFields(1);
    /// `draw_lod`.
    pub const DRAW_LOD: StatusFields = StatusFields(2);
    /// `grade` or `rate_hz`.
    pub const GRADE: StatusFields = StatusFields(4);
    /// `max_movement_iterations` or `movement_interval_s`.
    pub const MOVEMENT: StatusFields = StatusFields(8);
    /// `savings`.
    pub const SAVINGS: StatusFields = StatusFields(16);
    /// All of them, as in a zombie's first report.
    pub const ALL: StatusFields = StatusFields(31);
}

bit_set!(StatusFields);

/// What the manager has decided for one zombie.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ZombieStatus {
    /// The zombie.
    pub actor: Handle,
    /// What differs from its last report.
    pub changed: StatusFields,
    /// The LOD that it moves, hits and is sent by.
    pub lod: Lod,
    /// The LOD that it is drawn by. It differs from `lod` only on a listen server.
    pub draw_lod: Lod,
    /// Its rank. Nearly every rank changes in every lap, so that alone causes no report.
    pub rank: Rank,
    /// Its send-rate grade.
    pub grade: Grade,
    /// The sends a second of that grade; 0 is every frame.
    pub rate_hz: f32,
    /// The most movement iterations in a tick; 0 leaves the designer's.
    pub max_movement_iterations: u32,
    /// The time between movement ticks; 0 leaves the designer's.
    pub movement_interval_s: f32,
    /// What it goes without.
    pub savings: Savings,
}

/// The manager's counters.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ManagerStats {
    /// Laps ended so far. Ranks are published when it goes up.
    pub laps: u64,
    /// Zombies now.
    pub zombies: u32,
    /// Zombies in each LOD, with Invisible last.
    pub zombies_by_lod: [u32; 5],
    /// Zombies that the cursor passed in the last update.
    pub measured: u32,
    /// Zombies waiting for a farther LOD's movement values.
    pub waiting_for_movement: u32,
    /// Changes of status not yet taken.
    pub waiting_changes: u32,
    /// Changes of rate not yet taken.
    pub waiting_rates: u32,
}

/// How much of a zombie's animation must run while nobody on this machine sees it.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pose(pub u32);

impl Pose {
    /// Its montages alone. On a client every zombie has this.
    pub const MONTAGES_ONLY: Pose = Pose(0);
    /// Its pose ticks and its bones are refreshed, and no animation budget may throttle it. Its status
    /// keeps its bones' physics.
    pub const REFRESH: Pose = Pose(1);
}

/// What the manager has decided for one zombie's animation.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Animation {
    /// The zombie.
    pub actor: Handle,
    /// Higher matters more. It is 0 on a dedicated server.
    pub significance: f32,
    /// What must run.
    pub pose: Pose,
}

/// What becomes of the animation of a zombie that has died or been pooled.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct InactiveAnimation {
    /// Higher matters more.
    pub significance: f32,
    /// 1 once its death has had time to play. From then on its graph need not run unseen, and nothing changes.
    pub is_at_rest: u32,
}

/// What a corpse may go without.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CorpseStatus {
    /// Sends a second, for a host without a graph.
    pub rate_hz: f32,
    /// The time between its movement ticks; 0 is every frame.
    pub movement_interval_s: f32,
    /// What is switched off.
    pub savings: Savings,
    /// 1 once it has lain still for long enough. Nothing changes after that, until it is disturbed.
    pub is_settled: u32,
}

/// A trace that is about to be made.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Shot {
    /// Where it starts.
    pub start_cm: [f64; 3],
    /// Where it ends.
    pub end_cm: [f64; 3],
    /// Of the sphere that it sweeps; 0 for a line.
    pub radius_cm: f64,
}

impl Shot {
    pub(crate) fn check(&self) -> Result<(), Error> {
        check_position(self.start_cm)?;
        check_position(self.end_cm)?;
        require((0.0..=1e9).contains(&self.radius_cm), "radius_cm", self.radius_cm, "from 0 to 1e9")
    }
}

/// A living player or follower.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    /// Its actor. The manager only hands it back, so it need not know it.
    pub actor: Handle,
    /// Where it is.
    pub position_cm: [f64; 3],
}

/// A zombie's new target.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TargetChange {
    /// The zombie.
    pub actor: Handle,
    /// Its target, or null for none.
    pub target: Handle,
}
