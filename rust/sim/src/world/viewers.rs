//! Rows that are about viewers, and the connections that follow from them.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use zopt_core::{Handle, Viewer};

use super::cells::overlay;
use super::ids::Ids;
use super::snapshot::{Changes, Connection, Snapshot};
use crate::files::quoted;
use crate::limits;
use crate::row::{Event, Name, Row};

struct Pawn {
    /// The line of its latest row.
    line: u64,
    view: Viewer,
    yaw_degrees: f32,
    pitch_degrees: f32,
    connection: Name,
    group: Option<u32>,
}

#[derive(Default)]
pub(super) struct Viewers {
    pawns: BTreeMap<Name, Pawn>,
    connections: BTreeMap<Name, Handle>,
}

impl Viewers {
    pub(super) fn has(&self, id: &Name) -> bool {
        self.pawns.contains_key(id)
    }

    pub(super) fn connection(&self, name: &Name) -> Option<Handle> {
        self.connections.get(name).copied()
    }

    /// `group` is that of the row's team.
    pub(super) fn apply(&mut self, row: &Row, group: Option<u32>) -> Result<()> {
        if row.event == Some(Event::Despawn) {
            self.pawns.remove(&row.id);
            return Ok(());
        }
        let pawn = self.pawns.entry(row.id.clone()).or_insert_with(|| Pawn {
            line: 0,
            view: Viewer::at([0.0; 3]),
            yaw_degrees: 0.0,
            pitch_degrees: 0.0,
            connection: row.id.clone(),
            group: None,
        });
        pawn.line = row.line;
        pawn.view.position_cm = overlay(pawn.view.position_cm, row.position_cm);
        pawn.view.fov_degrees = row.fov_degrees.unwrap_or(pawn.view.fov_degrees);
        pawn.yaw_degrees = row.yaw_degrees.unwrap_or(pawn.yaw_degrees);
        pawn.pitch_degrees = row.pitch_degrees.unwrap_or(pawn.pitch_degrees);
        pawn.group = group.or(pawn.group);
        if let Some(connection) = &row.connection {
            pawn.connection.clone_from(connection);
        }
        ensure!(self.pawns.len() <= limits::VIEWERS, "too many viewers: the limit is {}", limits::VIEWERS);
        Ok(())
    }

    /// Puts every viewer on its connection, which begins with its first viewer and ends with its last.
    pub(super) fn seat(&mut self, now: &mut Snapshot, changes: &mut Changes, ids: &mut Ids) -> Result<()> {
        let mut seated = BTreeMap::<Name, Connection>::new();
        for pawn in self.pawns.values() {
            let connection = seated.entry(pawn.connection.clone()).or_default();
            connection.viewers.push(pawn.view.facing(pawn.yaw_degrees, pawn.pitch_degrees));
            connection.groups.extend(pawn.group);
            ensure!(
                connection.viewers.len() <= limits::VIEWERS_PER_CONNECTION,
                "line {}: too many viewers on the connection {}: the limit is {}",
                pawn.line,
                quoted(&pawn.connection),
                limits::VIEWERS_PER_CONNECTION
            );
        }
        let ended: Vec<_> = self.connections.extract_if(.., |name, _| !seated.contains_key(name)).collect();
        for (_, handle) in ended {
            now.connections.remove(&handle);
            changes.departed.push(handle);
            ids.retire(handle);
        }
        for (name, mut connection) in seated {
            if !self.connections.contains_key(&name) {
                let handle = ids.issue(now, &name)?;
                self.connections.insert(name.clone(), handle);
                changes.joined.push(handle);
            }
            let handle = self.connections[&name];
            connection.groups.sort_unstable();
            connection.groups.dedup();
            let known = now.connections.entry(handle).or_default();
            if known.groups != connection.groups {
                changes.regrouped.push(handle);
            }
            *known = connection;
        }
        Ok(())
    }
}
