//! Takes from a trace who there is, and leaves where its zombies go to the walk.

use anyhow::{Context, Result, ensure};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use zopt_core::walk::{Walk, WalkerBody};
use zopt_core::{ActorState, Handle, Location};

use super::walkers::Walkers;
use crate::limits;
use crate::row::{Event, Kind, Name, Row};

/// For a zombie whose first row has none.
const SPEED_CM_S: f32 = 150.0;

#[derive(Default)]
pub(super) struct Cast {
    viewers: IndexMap<Name, Location>,
    /// Every other entity. One that walks has its handle and its speed.
    actors: FxHashMap<Name, Option<(Handle, f32)>>,
}

const _: () = assert!(limits::VIEWERS <= Walk::MAX_TARGETS);

impl Cast {
    pub(super) fn targets(&self) -> impl Iterator<Item = Location> {
        self.viewers.values().copied()
    }

    /// Changes the rows of zombies to where they have walked. A row that is wrong is left for the world to refuse.
    pub(super) fn direct(&mut self, rows: &mut [Row], walkers: &mut Walkers) -> Result<()> {
        // Handles break ties, so they are issued in the order of the ids, whatever the order of the file.
        rows.sort_by(|a, b| (a.id.len(), &a.id).cmp(&(b.id.len(), &b.id)));
        let others: Vec<_> = rows.iter_mut().filter(|row| !self.follow_viewer(row)).collect();
        // A bad position is left for the world to refuse, with its line.
        walkers.aim_at(&self.targets().collect::<Vec<_>>()).ok();
        for row in others {
            let line = row.line;
            self.follow(row, walkers).with_context(|| format!("line {line}"))?;
        }
        Ok(())
    }

    /// Gives whether the row is a viewer's.
    fn follow_viewer(&mut self, row: &Row) -> bool {
        let is_viewer = row.kind == Some(Kind::Viewer) || self.viewers.contains_key(&row.id);
        if is_viewer {
            let Location { position_cm } = self.viewers.entry(row.id.clone()).or_default();
            *position_cm = std::array::from_fn(|axis| row.position_cm[axis].unwrap_or(position_cm[axis]));
            if row.event == Some(Event::Despawn) {
                self.viewers.swap_remove(&row.id);
            }
        }
        is_viewer
    }

    fn follow(&mut self, row: &mut Row, walkers: &mut Walkers) -> Result<()> {
        let leaves = row.event == Some(Event::Despawn);
        if !self.actors.contains_key(&row.id) {
            self.actors.insert(row.id.clone(), spawn(row, walkers)?);
        }
        if let Some(Some((zombie, speed_cm_s))) = self.actors.get_mut(&row.id) {
            if let Some(changed) = speed(row)?.filter(|stated| stated != speed_cm_s) {
                *speed_cm_s = changed;
                walkers.set_speed(*zombie, changed)?;
            }
            *row = walkers.tell(*zombie, std::mem::take(row));
            if leaves {
                walkers.despawn(*zombie)?;
            }
        }
        if leaves {
            self.actors.remove(&row.id);
        }
        Ok(())
    }
}

fn speed(row: &Row) -> Result<Option<f32>> {
    let most = WalkerBody::MAX_SPEED_CM_S;
    let is_valid = row.speed_cm_s.is_none_or(|speed_cm_s| (0.0..=most).contains(&speed_cm_s));
    ensure!(is_valid, "speed must be a plain number from 0 to {most}, in cm/s");
    Ok(row.speed_cm_s)
}

/// Starts an entity's walk at its first row, if it is a zombie with a place of its own.
fn spawn(row: &Row, walkers: &mut Walkers) -> Result<Option<(Handle, f32)>> {
    let kind = row.kind.unwrap_or(Kind::Zombie);
    let ([Some(x), Some(y), z], true, None) = (row.position_cm, kind.is_zombie(), &row.parent) else { return Ok(None) };
    let state = ActorState {
        velocity_cm_s: row.velocity_cm_s.map(Option::unwrap_or_default),
        yaw_degrees: row.yaw_degrees.unwrap_or_default(),
        ..ActorState::at(Handle::NULL, [x, y, z.unwrap_or_default()])
    };
    let speed_cm_s = speed(row)?.unwrap_or(SPEED_CM_S);
    Ok(Some((walkers.spawn(&row.id, kind, state, speed_cm_s)?, speed_cm_s)))
}
