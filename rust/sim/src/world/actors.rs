//! Rows that are about actors.

use anyhow::{Result, ensure};
use glam::DVec3;
use rustc_hash::FxHashMap;
use zopt_core::{ActorFlags, ActorState, Handle};

use super::cells::{overlay, update};
use super::ids::Ids;
use super::snapshot::{Actor, Changes, Snapshot, unlinked};
use crate::limits;
use crate::row::{Event, Kind, Name, Row};

/// What an actor's rows add up to within a frame.
#[derive(Clone, Default)]
struct Details {
    added_at: u64,
    touched_at: Option<u64>,
    /// Where it was in the frame before, if it existed.
    previous_cm: Option<[f64; 3]>,
    stated_velocity_cm_s: [Option<f32>; 3],
}

#[derive(Default)]
pub(super) struct Actors {
    by_id: FxHashMap<Name, Handle>,
    /// By the index of a handle.
    details: Vec<Details>,
    /// Those that have a row in this frame.
    touched: Vec<Handle>,
    /// Those that had a velocity in the last frame.
    coasting: Vec<Handle>,
}

impl Actors {
    pub(super) fn count(&self) -> usize {
        self.by_id.len()
    }

    pub(super) fn find(&self, id: &Name) -> Option<Handle> {
        self.by_id.get(id).copied()
    }

    pub(super) fn apply(&mut self, now: &mut Snapshot, changes: &mut Changes, handle: Handle, row: &Row) {
        self.touch(now, handle);
        let (tick, details) = (now.tick, &mut self.details[handle.index()]);
        let actor = now.actor_mut(handle).expect("an id names a live actor");

        actor.state.position_cm = overlay(actor.state.position_cm, row.position_cm);
        actor.state.yaw_degrees = row.yaw_degrees.unwrap_or(actor.state.yaw_degrees);
        for (stated, cell) in details.stated_velocity_cm_s.iter_mut().zip(&row.velocity_cm_s) {
            update(stated, cell);
        }
        if update(&mut actor.cull_distance_cm, &row.cull_distance_cm)
            | update(&mut actor.rate_hz, &row.rate_hz)
            | update(&mut actor.priority, &row.priority)
        {
            changes.tuned.push(handle);
        }
        match row.event {
            Some(Event::Attack) => actor.state.flags = ActorFlags::ATTACKING,
            Some(Event::Rest) => actor.state.flags = ActorFlags::NONE,
            Some(Event::Sleep) => actor.awake_since = None,
            Some(Event::Wake) => actor.awake_since = actor.awake_since.or(Some(tick)),
            Some(Event::Force) => actor.forced_at = Some(tick),
            Some(Event::Flush | Event::Despawn) | None => {}
        }
        changes.events.extend(row.event.map(|event| (handle, event)));
    }

    pub(super) fn spawn(
        &mut self,
        now: &mut Snapshot,
        changes: &mut Changes,
        ids: &mut Ids,
        kind: Kind,
        row: &Row,
    ) -> Result<Handle> {
        ensure!(self.by_id.len() < limits::ACTORS, "too many actors: the limit is {}", limits::ACTORS);
        let (handle, tick) = (ids.issue(now, &row.id)?, now.tick);
        now.actors[handle.index()] = Some(Actor::new(ActorState::at(handle, [0.0; 3]), kind, unlinked(kind), tick));
        self.details.resize(ids.slot_count(), Details::default());
        self.details[handle.index()] = Details { added_at: tick, ..Details::default() };
        self.by_id.insert(row.id.clone(), handle);
        changes.added.push(handle);
        changes.tuned.push(handle);
        Ok(handle)
    }

    pub(super) fn despawn(&mut self, now: &mut Snapshot, changes: &mut Changes, handle: Handle, kind: Kind, row: &Row) {
        now.actors[handle.index()] = None;
        self.by_id.remove(&row.id);
        if self.details[handle.index()].added_at < now.tick {
            changes.removed.push((handle, kind));
        }
    }

    fn touch(&mut self, now: &Snapshot, handle: Handle) {
        let Some(actor) = now.actor(handle) else { return };
        let (tick, details) = (now.tick, &mut self.details[handle.index()]);
        if details.touched_at.replace(tick) != Some(tick) {
            details.previous_cm = (details.added_at < tick).then_some(actor.state.position_cm);
            details.stated_velocity_cm_s = [None; 3];
            self.touched.push(handle);
        }
    }

    /// Works out velocities, once all of the frame's rows are in.
    pub(super) fn settle(&mut self, now: &mut Snapshot, changes: &mut Changes, tick_rate_hz: f64) {
        // An actor that was moving and has no row in this frame has stopped, which counts as a move.
        while let Some(handle) = self.coasting.pop() {
            self.touch(now, handle);
        }
        self.touched.sort_unstable();
        for handle in self.touched.drain(..) {
            let Some(Actor { state, .. }) = now.actor_mut(handle) else { continue };
            let details = &self.details[handle.index()];
            let move_cm =
                DVec3::from(state.position_cm) - DVec3::from(details.previous_cm.unwrap_or(state.position_cm));
            state.velocity_cm_s = overlay((move_cm * tick_rate_hz).as_vec3().into(), details.stated_velocity_cm_s);
            if state.velocity_cm_s != [0.0; 3] {
                self.coasting.push(handle);
            }
            changes.moved.push(*state);
        }
        for list in [&mut changes.added, &mut changes.tuned] {
            list.retain(|&handle| now.actor(handle).is_some());
        }
        changes.events.retain(|&(handle, _)| now.actor(handle).is_some());
    }
}
