//! Which zombies are records, and which of those have actors: as the source says, or as a crowd of our own chooses.

use std::time::Instant;

use anyhow::Result;
use zopt_core::crowd::{Crowd, CrowdKind, Swap};
use zopt_core::graph::{Placement, Route, Traits};
use zopt_core::stream::Notice;
use zopt_core::{ActorState, Handle, Location, Registry, Settings, Viewer};

use crate::setting_values::number;

/// Nothing is shot at or drawn here, so the crowd needs no other.
const KIND: u32 = 0;

/// What a frame leaves of a server's records.
#[derive(Clone, Copy, Default)]
pub(crate) struct RecordFrame {
    pub(crate) records: u64,
    pub(crate) actors: u64,
    pub(crate) promotions: u64,
    /// The time of our own crowd's calls.
    pub(crate) crowd_us: f64,
}

#[derive(Clone, Copy, Default)]
struct Zombie {
    actor: Handle,
    /// As the source gave it.
    placement: Placement,
    /// It has been without an actor.
    is_record: bool,
    /// As the graph was last told.
    is_actorless: bool,
}

#[derive(Default)]
pub(super) struct Records {
    /// Every zombie is to be a record, whatever the source says.
    pub(super) takes_all: bool,
    /// `None` while the source's own swaps stand.
    crowd: Option<Crowd>,
    has_had_any: bool,
    /// By the index of a handle.
    zombies: Vec<Zombie>,
    anchors: Vec<Location>,
    swaps: Vec<Swap>,
    frame: RecordFrame,
}

impl Records {
    pub(super) fn new(takes_all: bool) -> Self {
        Self { takes_all, ..Self::default() }
    }

    /// From now on a crowd of our own chooses who has an actor.
    pub(super) fn start_crowd(&mut self, registry: &Registry, settings: &Settings) -> Result<()> {
        self.crowd.insert(Crowd::new(registry, settings)).set_kind(KIND, &CrowdKind::walker())?;
        self.apply_settings(settings);
        Ok(())
    }

    pub(super) fn apply_settings(&mut self, settings: &Settings) {
        self.crowd.iter_mut().for_each(|crowd| crowd.apply_settings(settings));
        self.swaps.resize(2 * number(settings, "crowd.swaps_per_frame") as usize, Swap::default());
    }

    /// Whether the stream has to run for their sake.
    pub(super) fn need_stream(&self) -> bool {
        self.takes_all || self.has_had_any
    }

    pub(super) fn is_actorless(&self, actor: Handle) -> bool {
        self.find(actor).is_some_and(|zombie| zombie.is_actorless)
    }

    fn find(&self, actor: Handle) -> Option<&Zombie> {
        self.zombies.get(actor.index()).filter(|zombie| zombie.actor == actor)
    }

    fn find_or_add(&mut self, actor: Handle) -> &mut Zombie {
        self.zombies.resize(self.zombies.len().max(actor.index() + 1), Zombie::default());
        let zombie = &mut self.zombies[actor.index()];
        if zombie.actor != actor {
            *zombie = Zombie { actor, ..Zombie::default() };
        }
        zombie
    }

    fn crowd_of(&mut self, actor: Handle) -> Option<&mut Crowd> {
        self.crowd.as_mut().filter(|crowd| crowd.record(actor).is_ok())
    }

    /// Takes the source's placement of an actor. One that is sent with a parent has to stay an actor.
    pub(super) fn take(&mut self, registry: &Registry, state: &ActorState, placement: Placement) -> Result<()> {
        let zombie = self.find_or_add(state.actor);
        zombie.placement = placement;
        let is_wanted = zombie.is_record || placement.traits.contains(Traits::ACTORLESS) || self.takes_all;
        let is_able =
            placement.traits.contains(Traits::ZOMBIE) && !matches!(placement.route, Route::DEPENDENT | Route::ATTACHED);
        let Some(crowd) = &mut self.crowd else { return Ok(()) };
        match (is_wanted && is_able, crowd.record(state.actor).is_ok()) {
            (true, false) => _ = crowd.add(registry, state, KIND)?,
            (false, true) => crowd.remove(state.actor)?,
            _ => {}
        }
        Ok(())
    }

    /// The graph has become the recorded game's. A record keeps the actor that it had there, if the cap allows.
    pub(super) fn take_over(&mut self, actor: Handle, is_games_record: bool) {
        let zombie = self.find_or_add(actor);
        zombie.is_actorless = zombie.placement.traits.contains(Traits::ACTORLESS);
        if is_games_record && !zombie.is_actorless {
            _ = self.crowd_of(actor).map(|crowd| crowd.demand_actor(actor));
        }
    }

    /// Gives the placement to tell the graph of, and whether that takes the zombie's actor away.
    pub(super) fn settle(&mut self, actor: Handle) -> (Placement, bool) {
        let chosen = self.crowd.as_ref().and_then(|crowd| crowd.record(actor).ok());
        let zombie = self.find_or_add(actor);
        let Placement { traits, class_id, .. } = zombie.placement;
        let (traits, class_id) = match chosen {
            None => (traits, class_id),
            Some(record) if record.has_actor != 0 => (Traits(traits.0 & !Traits::ACTORLESS.0), class_id),
            Some(_) => (traits | Traits::STREAMED | Traits::ACTORLESS, kind_of(class_id)),
        };
        let (placement, is_actorless) =
            (Placement { traits, class_id, ..zombie.placement }, traits.contains(Traits::ACTORLESS));
        let was_actorless = std::mem::replace(&mut zombie.is_actorless, is_actorless);
        zombie.is_record |= is_actorless;
        self.has_had_any |= is_actorless;
        self.frame.promotions += u64::from(was_actorless && !is_actorless);
        (placement, is_actorless && !was_actorless)
    }

    pub(super) fn kill(&mut self, actor: Handle) -> Result<()> {
        Ok(self.crowd_of(actor).map_or(Ok(()), |crowd| crowd.set_health(actor, 0.0).map(drop))?)
    }

    pub(super) fn remove(&mut self, actor: Handle) -> Result<()> {
        if self.find(actor).is_some() {
            self.zombies[actor.index()] = Zombie::default();
        }
        Ok(self.crowd_of(actor).map_or(Ok(()), |crowd| crowd.remove(actor))?)
    }

    pub(super) fn move_actors(&mut self, states: &[ActorState]) {
        let Some(crowd) = &mut self.crowd else { return };
        let start = Instant::now();
        // It refuses the actors that are not its own, and the graph has accepted every state.
        _ = crowd.move_actors(states);
        self.frame.crowd_us += start.elapsed().as_secs_f64() * 1e6;
    }

    /// Runs our crowd's frame, and adds those who get or lose an actor to `swapped`.
    pub(super) fn choose<'a>(
        &mut self,
        elapsed_s: f64,
        viewers: impl Iterator<Item = &'a Viewer>,
        swapped: &mut Vec<Handle>,
    ) -> Result<()> {
        let Some(crowd) = &mut self.crowd else { return Ok(()) };
        let start = Instant::now();
        self.anchors.clear();
        self.anchors.extend(viewers.map(|viewer| Location::from(viewer.position_cm)));
        let count = crowd.update(elapsed_s, &self.anchors, &mut self.swaps)?;
        swapped.reserve(self.swaps.len());
        swapped.extend(self.swaps[..count].iter().map(|swap| swap.actor));
        self.frame.crowd_us += start.elapsed().as_secs_f64() * 1e6;
        Ok(())
    }

    /// What has happened since the last call, once there have been records.
    pub(super) fn end_frame(&mut self) -> Option<RecordFrame> {
        let mut frame = Some(std::mem::take(&mut self.frame)).filter(|_| self.need_stream())?;
        for zombie in self.zombies.iter().filter(|zombie| zombie.is_record) {
            frame.records += 1;
            frame.actors += u64::from(!zombie.is_actorless);
        }
        Some(frame)
    }
}

/// A record's class is its kind, which has a limit. A class past it gets one from the top, where games have none.
pub(super) fn kind_of(class_id: u32) -> u32 {
    if class_id < Notice::KIND_LIMIT { class_id } else { Notice::KIND_LIMIT - 1 - class_id % (Notice::KIND_LIMIT / 2) }
}
