//! The library's walk, driven by ids and rows as a game would drive it, and timed.

use std::time::Instant;

use anyhow::Result;
use glam::DVec3;
use zopt_core::walk::{Walk, WalkStatus, WalkerBody};
use zopt_core::{ActorState, Handle, Location, Registry, Settings};

use crate::ground::Ground;
use crate::histogram::{Histogram, rounded};
use crate::row::{Event, Kind, Name, Row};
use crate::source::WalkFigures;

/// How far a zombie's centre is over the ground.
pub(super) const CENTRE_CM: f64 = 90.0;
const RADIUS_CM: f32 = 35.0;

struct Zombie {
    id: Name,
    kind: Kind,
    state: ActorState,
    is_attacking: bool,
    /// Whether it has a row in this frame.
    is_told: bool,
}

pub(super) struct Walkers {
    registry: Registry,
    walk: Walk,
    settings: Settings,
    /// By the index of a handle.
    zombies: Vec<Option<Zombie>>,
    states: Vec<ActorState>,
    step_s: f64,
    frames: u64,
    times_us: Histogram,
    pub(super) last_us: f64,
    allocations: u64,
}

fn body(speed_cm_s: f32) -> WalkerBody {
    WalkerBody { speed_cm_s, radius_cm: RADIUS_CM, centre_height_cm: CENTRE_CM as f32 }
}

impl Walkers {
    pub(super) fn new(ground: &Ground, settings: &Settings, tick_rate_hz: f64) -> Result<Self> {
        let registry = Registry::new(1);
        let mut walk = Walk::new(&registry, settings);
        ground.lay(&mut walk)?;
        let (zombies, states, frames, allocations) = Default::default();
        Ok(Self {
            registry,
            walk,
            settings: settings.clone(),
            zombies,
            states,
            step_s: 1.0 / tick_rate_hz,
            frames,
            times_us: Histogram::new(),
            last_us: 0.0,
            allocations,
        })
    }

    /// The nearest centre that is on the ground. All of that is here, so none is too far.
    pub(super) fn snap(&self, centre_cm: DVec3) -> Result<DVec3> {
        let ground = self.walk.nearest_ground((centre_cm - DVec3::Z * CENTRE_CM).into(), 1e14)?;
        Ok(if ground.is_found == 0 { centre_cm } else { DVec3::from(ground.position_cm) + DVec3::Z * CENTRE_CM })
    }

    /// Whether each of some centres has a way to a target.
    pub(super) fn have_ways(&self, centres_cm: &[DVec3], target_cm: DVec3) -> Result<Vec<bool>> {
        let (mut walk, mut registry) = (self.walk.clone(), self.registry.clone());
        // A way to the foot of the target's roof is not one to the target.
        let mut settings = self.settings.clone();
        settings.merge_pairs([("walk.target_snap_cm", "10")])?;
        walk.apply_settings(&settings);
        walk.set_targets(&[target_cm.to_array().into()])?;
        let mut scouts = Vec::new();
        for &centre_cm in centres_cm {
            let scout = ActorState::at(registry.issue()?, centre_cm.into());
            walk.add(&registry, &scout, &body(0.0))?;
            scouts.push(scout.actor);
        }
        let mut states = vec![ActorState::default(); walk.count()];
        let searches = walk.stats().searches;
        while walk.count() > 0 && walk.stats().searches == searches {
            walk.update(0.1, &mut states)?;
        }
        walk.update(0.3, &mut states)?;
        Ok(scouts.iter().map(|&scout| walk.status(scout) != Ok(WalkStatus::NO_WAY)).collect())
    }

    /// Lets a zombie that starts on a roof be put on the street before its first row.
    pub(super) fn aim_at(&mut self, targets: &[Location]) -> Result<()> {
        Ok(self.walk.set_targets(targets)?)
    }

    pub(super) fn spawn(&mut self, id: &Name, kind: Kind, state: ActorState, speed_cm_s: f32) -> Result<Handle> {
        let position_cm = self.snap(state.position_cm.into())?.into();
        let state = ActorState { actor: self.registry.issue()?, position_cm, ..state };
        self.walk.add(&self.registry, &state, &body(speed_cm_s))?;
        let state = ActorState { position_cm: self.walk.position_cm(state.actor)?, ..state };
        let slot = state.actor.index();
        self.zombies.resize_with(self.zombies.len().max(slot + 1), || None);
        self.zombies[slot] = Some(Zombie { id: id.clone(), kind, state, is_attacking: false, is_told: false });
        Ok(state.actor)
    }

    pub(super) fn set_speed(&mut self, zombie: Handle, speed_cm_s: f32) -> Result<()> {
        let state = self.zombie(zombie).state;
        self.walk.remove(zombie)?;
        Ok(self.walk.add(&self.registry, &state, &body(speed_cm_s))?)
    }

    pub(super) fn despawn(&mut self, zombie: Handle) -> Result<()> {
        self.zombies[zombie.index()] = None;
        Ok(self.walk.remove(zombie).and_then(|()| self.registry.release(zombie))?)
    }

    pub(super) fn position_cm(&mut self, zombie: Handle) -> DVec3 {
        self.zombie(zombie).state.position_cm.into()
    }

    fn zombie(&mut self, zombie: Handle) -> &mut Zombie {
        self.zombies[zombie.index()].as_mut().expect("a handle is forgotten when its zombie despawns")
    }

    /// Begins a frame, by walking to it from the last.
    pub(super) fn step(&mut self, targets: &[Location]) -> Result<()> {
        self.states.resize(self.walk.count(), ActorState::default());
        let mut walked = Ok(0.0);
        let heap = allocation_counter::measure(|| {
            let start = Instant::now();
            let update = self.walk.set_targets(targets).and_then(|()| self.walk.update(self.step_s, &mut self.states));
            walked = update.map(|_| start.elapsed().as_secs_f64() * 1e6);
        });
        self.last_us = walked?;
        if self.frames as f64 * self.step_s >= 1.0 {
            self.times_us.add(self.last_us);
            self.allocations += heap.count_total;
        }
        self.frames += 1;
        for (zombie, &state) in self.zombies.iter_mut().flatten().zip(&self.states) {
            (zombie.state, zombie.is_told) = (state, false);
        }
        Ok(())
    }

    /// A zombie's row of this frame, with what else `row` says of it. One attacks while it is at its target.
    pub(super) fn tell(&mut self, handle: Handle, row: Row) -> Row {
        let has_arrived = self.walk.status(handle) == Ok(WalkStatus::ARRIVED);
        let zombie = self.zombie(handle);
        zombie.is_told = true;
        let event = row.event.filter(|event| !matches!(event, Event::Attack | Event::Rest)).or_else(|| {
            let has_changed = std::mem::replace(&mut zombie.is_attacking, has_arrived) != has_arrived;
            has_changed.then_some(if has_arrived { Event::Attack } else { Event::Rest })
        });
        // Numbers are rounded, to keep a recording short.
        let tenths = |value: f32| Some(rounded(value.into(), 1) as f32);
        Row {
            id: zombie.id.clone(),
            kind: row.kind.or(Some(zombie.kind)),
            position_cm: zombie.state.position_cm.map(|part| Some(rounded(part, 2))),
            velocity_cm_s: zombie.state.velocity_cm_s.map(tenths),
            yaw_degrees: tenths(zombie.state.yaw_degrees),
            event,
            ..row
        }
    }

    /// Ends a frame, with a row for each zombie that has none yet.
    pub(super) fn tell_the_rest(&mut self, rows: &mut Vec<Row>) {
        for slot in 0..self.zombies.len() {
            if let Some(Zombie { is_told: false, state, .. }) = self.zombies[slot] {
                rows.push(self.tell(state.actor, Row::default()));
            }
        }
    }

    pub(super) fn figures(&self) -> WalkFigures {
        let stats = self.walk.stats();
        WalkFigures {
            walk_us_median: self.times_us.percentile(50.0),
            walk_us_p99: self.times_us.percentile(99.0),
            walk_allocations: self.allocations,
            walk_without_way: stats.without_way + stats.without_ground,
        }
    }
}
