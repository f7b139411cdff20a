//! What the game has said about one connection, and the routes that turn that into an actor's relevance.

use std::collections::BTreeMap;

use crate::Handle;
use crate::error::{Error, within_limit};
use crate::replication::actors::Actors;
use crate::replication::actors::actor::Activity;
use crate::replication::cadence::Cadence;
use crate::replication::limits::MAX_MEMBERSHIPS;
use crate::replication::records::{Dormancy, Relation, Route, Tuning, TuningFields};

/// From where a connection is to have an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Relevance {
    Nowhere(Exclusion),
    Within { cull_cm: f32 },
    Anywhere,
    WithParent { slot: usize },
}

/// What keeps an actor from a connection at any distance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Exclusion {
    Level,
    NeverFlushed,
    NotReplicating,
    Hidden,
    Owner,
    Group,
    Orphan,
}

/// What the game has set for one actor on one connection.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub(crate) struct Pairing {
    pub(crate) tuning: Tuning,
    pub(crate) relation: Relation,
}

impl Pairing {
    pub(crate) fn sets(&self, field: TuningFields) -> bool {
        self.tuning.fields.contains(field)
    }

    /// The cadence of every connection that gets the actor at this pairing's rate.
    pub(crate) fn shared_cadence(&self, actors: &Actors, slot: usize) -> Cadence {
        let own = actors.get(slot).cadence();
        let overridden = self.sets(TuningFields::RATE).then(|| Cadence::staggered(slot, self.tuning.rate_hz));
        overridden.filter(|overridden| overridden.rate() != own.rate()).unwrap_or(own)
    }
}

/// Its setters give whether they made a change.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub(crate) struct Filter {
    connection: Handle,
    /// In order.
    groups: Vec<u32>,
    /// In order.
    levels: Vec<u32>,
    focus: Vec<Handle>,
    /// An actor whose pairing is the default has no entry.
    pairings: BTreeMap<Handle, Pairing>,
}

impl Filter {
    pub(crate) fn new(connection: Handle) -> Self {
        Self { connection, ..Self::default() }
    }

    pub(crate) fn connection(&self) -> Handle {
        self.connection
    }

    pub(crate) fn groups(&self) -> &[u32] {
        &self.groups
    }

    pub(crate) fn levels(&self) -> &[u32] {
        &self.levels
    }

    pub(crate) fn focus(&self) -> &[Handle] {
        &self.focus
    }

    pub(crate) fn has_level(&self, level: u32) -> bool {
        level == 0 || self.levels.binary_search(&level).is_ok()
    }

    pub(crate) fn pairing(&self, actor: Handle) -> Pairing {
        self.pairings.get(&actor).copied().unwrap_or_default()
    }

    pub(crate) fn pairings(&self) -> impl Iterator<Item = (Handle, &Pairing)> {
        self.pairings.iter().map(|(&actor, pairing)| (actor, pairing))
    }

    /// The actors that are in the focus or have a pairing, which can be relevant wherever they are.
    pub(crate) fn named_actors(&self) -> impl Iterator<Item = Handle> {
        self.focus.iter().chain(self.pairings.keys()).copied()
    }

    /// `pairing` is that of the actor in `slot`, and `is_held` says whether the client has the actor now.
    pub(crate) fn relevance(&self, actors: &Actors, slot: usize, pairing: &Pairing, is_held: bool) -> Relevance {
        let actor = actors.get(slot);
        let placement = actor.placement();
        let anywhere_if =
            |condition, or_else| if condition { Relevance::Anywhere } else { Relevance::Nowhere(or_else) };
        if !self.has_level(placement.level) {
            return Relevance::Nowhere(Exclusion::Level);
        }
        if actor.dormancy() == Dormancy::INITIAL && !is_held {
            return Relevance::Nowhere(Exclusion::NeverFlushed);
        }
        if actor.activity() != Activity::Replicating {
            return anywhere_if(is_held, Exclusion::NotReplicating);
        }
        if self.focus.contains(&actors.occupant(slot)) {
            return Relevance::Anywhere;
        }
        if pairing.relation.contains(Relation::HIDDEN) || pairing.relation.contains(Relation::SHOWN) {
            return anywhere_if(!pairing.relation.contains(Relation::HIDDEN), Exclusion::Hidden);
        }
        let is_member = || self.groups.binary_search(&placement.group).is_ok();
        match placement.route {
            Route::ALWAYS => Relevance::Anywhere,
            Route::OWNED => anywhere_if(placement.target == self.connection, Exclusion::Owner),
            Route::GROUP => anywhere_if(is_member(), Exclusion::Group),
            Route::GROUP_OR_SPATIAL if is_member() => Relevance::Anywhere,
            Route::DEPENDENT | Route::ATTACHED => {
                let parent = actors.parent_slot(slot);
                parent.map_or(Relevance::Nowhere(Exclusion::Orphan), |slot| Relevance::WithParent { slot })
            }
            _ => {
                let cull_cm = pairing.tuning.over(actor.tuning()).cull_cm();
                cull_cm.map_or(Relevance::Anywhere, |cull_cm| Relevance::Within { cull_cm })
            }
        }
    }

    pub(super) fn set_groups(&mut self, groups: &[u32]) -> Result<bool, Error> {
        replace_set(&mut self.groups, groups, "groups of one connection")
    }

    pub(super) fn set_levels(&mut self, levels: &[u32]) -> Result<bool, Error> {
        replace_set(&mut self.levels, levels, "levels of one connection")
    }

    pub(super) fn replace_focus(&mut self, actors: &[Handle]) {
        actors.clone_into(&mut self.focus);
    }

    pub(super) fn set_pairing(&mut self, actor: Handle, pairing: Pairing) -> bool {
        if pairing == self.pairing(actor) {
            return false;
        }
        if pairing == Pairing::default() {
            self.pairings.remove(&actor);
        } else {
            self.pairings.insert(actor, pairing);
        }
        true
    }

    pub(super) fn forget_actor(&mut self, actor: Handle) {
        self.pairings.remove(&actor);
        self.focus.retain(|&focused| focused != actor);
    }

    pub(super) fn is_valid(&self) -> bool {
        let Self { connection: _, groups: _, levels: _, focus: _, pairings } = self;
        pairings.values().all(|pairing| pairing.tuning.check().is_ok())
    }
}

/// Makes `set` hold `members`, in order, and gives whether it held others before. Repeating a call allocates nothing.
fn replace_set(set: &mut Vec<u32>, members: &[u32], what: &'static str) -> Result<bool, Error> {
    within_limit(members.len(), MAX_MEMBERSHIPS, what)?;
    let old_len = set.len();
    set.extend_from_slice(members);
    let (old, new) = set.split_at_mut(old_len);
    new.sort_unstable();
    let is_changed = !old.iter().eq(new.chunk_by(u32::eq).map(|repeats| &repeats[0]));
    set.drain(..old_len);
    set.dedup();
    Ok(is_changed)
}
