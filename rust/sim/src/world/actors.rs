//! Rows that are about actors.

use anyhow::{Result, ensure};
use glam::DVec3;
use zopt_core::{ActorFlags, ActorState, Handle};

use super::{Actor, World, overlay, routes, update};
use crate::limits;
use crate::row::{Event, Kind, Row};

/// What an actor's rows add up to within a frame.
#[derive(Clone, Default)]
pub(super) struct Details {
    added_at: u64,
    touched_at: Option<u64>,
    /// Where it was in the frame before, if it existed.
    previous_cm: Option<[f64; 3]>,
    stated_velocity_cm_s: [Option<f32>; 3],
}

impl World {
    pub(super) fn apply_to_actor(&mut self, handle: Option<Handle>, kind: Kind, row: &Row) -> Result<()> {
        let handle = handle.map_or_else(|| self.spawn(kind, row), Ok)?;
        self.touch(handle);
        self.link(handle, kind, row);
        let (tick, details) = (self.now.tick, &mut self.details[handle.index()]);
        let actor = self.now.actor_mut(handle).expect("an id names a live actor");

        actor.state.position_cm = overlay(actor.state.position_cm, row.position_cm);
        actor.state.yaw_degrees = row.yaw_degrees.unwrap_or(actor.state.yaw_degrees);
        for (stated, cell) in details.stated_velocity_cm_s.iter_mut().zip(&row.velocity_cm_s) {
            update(stated, cell);
        }
        if update(&mut actor.cull_distance_cm, &row.cull_distance_cm)
            | update(&mut actor.rate_hz, &row.rate_hz)
            | update(&mut actor.priority, &row.priority)
        {
            self.changes.tuned.push(handle);
        }
        match row.event {
            Some(Event::Attack) => actor.state.flags = ActorFlags::ATTACKING,
            Some(Event::Rest) => actor.state.flags = ActorFlags::NONE,
            Some(Event::Sleep) => actor.awake_since = None,
            Some(Event::Wake) => actor.awake_since = actor.awake_since.or(Some(tick)),
            Some(Event::Force) => actor.forced_at = Some(tick),
            Some(Event::Despawn) => self.despawn(handle, kind, row),
            Some(Event::Flush) | None => {}
        }
        self.changes.events.extend(row.event.map(|event| (handle, event)));
        Ok(())
    }

    fn spawn(&mut self, kind: Kind, row: &Row) -> Result<Handle> {
        ensure!(self.actors.len() < limits::ACTORS, "too many actors: the limit is {}", limits::ACTORS);
        let (handle, tick) = (self.issue(&row.id)?, self.now.tick);
        self.now.actors[handle.index()] =
            Some(Actor::new(ActorState::at(handle, [0.0; 3]), kind, routes::unlinked(kind), tick));
        self.details[handle.index()] = Details { added_at: tick, ..Details::default() };
        self.actors.insert(row.id.clone(), handle);
        self.changes.added.push(handle);
        self.changes.tuned.push(handle);
        Ok(handle)
    }

    fn despawn(&mut self, handle: Handle, kind: Kind, row: &Row) {
        self.now.actors[handle.index()] = None;
        self.actors.remove(&row.id);
        self.links.remove(&handle);
        if self.details[handle.index()].added_at < self.now.tick {
            self.changes.removed.push((handle, kind));
        }
        self.retire(handle);
    }

    fn touch(&mut self, handle: Handle) {
        let Some(actor) = self.now.actor(handle) else { return };
        let (tick, details) = (self.now.tick, &mut self.details[handle.index()]);
        if details.touched_at.replace(tick) != Some(tick) {
            details.previous_cm = (details.added_at < tick).then_some(actor.state.position_cm);
            details.stated_velocity_cm_s = [None; 3];
            self.touched.push(handle);
        }
    }

    /// Works out velocities, once all of the frame's rows are in.
    pub(super) fn settle_actors(&mut self) {
        // An actor that was moving and has no row in this frame has stopped, which counts as a move.
        while let Some(handle) = self.coasting.pop() {
            self.touch(handle);
        }
        self.touched.sort_unstable();
        for handle in self.touched.drain(..) {
            let Some(Actor { state, .. }) = self.now.actor_mut(handle) else { continue };
            let details = &self.details[handle.index()];
            let move_cm =
                DVec3::from(state.position_cm) - DVec3::from(details.previous_cm.unwrap_or(state.position_cm));
            state.velocity_cm_s = overlay((move_cm * self.tick_rate_hz).as_vec3().into(), details.stated_velocity_cm_s);
            if state.velocity_cm_s != [0.0; 3] {
                self.coasting.push(handle);
            }
            self.changes.moved.push(*state);
        }
        let changes = &mut self.changes;
        for list in [&mut changes.added, &mut changes.tuned] {
            list.retain(|&handle| self.now.actor(handle).is_some());
        }
        changes.events.retain(|&(handle, _)| self.now.actor(handle).is_some());
    }
}
