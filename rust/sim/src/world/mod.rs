//! The game's side of a run: applies rows, and tells the servers what changed.

mod actors;
mod recorded;
mod routes;
mod snapshot;
mod viewers;

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result, bail, ensure};
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;
use zopt_core::recording::Entry;
use zopt_core::{Handle, Registry};

use crate::files::quoted;
use crate::limits;
use crate::row::{Event, Kind, Name, Row};
use crate::source::Source;
use actors::Details;
use recorded::Recorded;
pub(crate) use recorded::recorded_id;
use routes::Links;
pub(crate) use routes::NOWHERE;
pub(crate) use snapshot::{Actor, Changes, Connection, Snapshot};
use viewers::Pawn;

pub(crate) struct World {
    pub(crate) registry: Registry,
    pub(crate) now: Snapshot,
    pub(crate) changes: Changes,
    pub(crate) tick_rate_hz: f64,
    /// As the source numbers it.
    pub(crate) frame: i64,
    /// In a recording, what the game did in this frame. Of the changes, only `departed` is then filled.
    pub(crate) calls: Option<Vec<Entry>>,
    recorded: Recorded,
    ticks_run: u64,
    /// By the index of a handle. A name outlives its handle by a frame, in which the leaves are logged.
    names: Vec<Name>,
    name_hashes: Vec<u64>,
    details: Vec<Details>,
    actors: FxHashMap<Name, Handle>,
    pawns: BTreeMap<Name, Pawn>,
    connections: BTreeMap<Name, Handle>,
    teams: FxHashMap<Name, u32>,
    /// The actors that have a parent, an owner or a team.
    links: BTreeMap<Handle, Links>,
    links_changed: bool,
    /// Parents and owners that were named and have not appeared since, as their column and name.
    awaited: BTreeSet<(&'static str, Name)>,
    /// The actors that have a row in this frame.
    touched: Vec<Handle>,
    /// The actors that had a velocity in the last frame.
    coasting: Vec<Handle>,
    /// Handles to release when the servers have removed them.
    retired: Vec<Handle>,
}

impl World {
    pub(crate) fn new(tick_rate_hz: f64) -> Self {
        Self {
            registry: Registry::new(1),
            now: Snapshot::default(),
            changes: Changes::default(),
            tick_rate_hz,
            frame: 0,
            calls: None,
            recorded: Recorded::default(),
            ticks_run: 0,
            names: Vec::new(),
            name_hashes: Vec::new(),
            details: Vec::new(),
            actors: FxHashMap::default(),
            pawns: BTreeMap::new(),
            connections: BTreeMap::new(),
            teams: FxHashMap::default(),
            links: BTreeMap::new(),
            links_changed: false,
            awaited: BTreeSet::new(),
            touched: Vec::new(),
            coasting: Vec::new(),
            retired: Vec::new(),
        }
    }

    /// Moves on to a source's next frame, and leaves its rows in `rows`.
    pub(crate) fn advance(&mut self, source: &mut dyn Source, frame: i64, rows: &mut Vec<Row>) -> Result<()> {
        self.frame = frame;
        rows.clear();
        let result = source.read_calls().and_then(|calls| match calls {
            Some(calls) => self.follow(calls),
            None => source.read_frame(frame, rows).and_then(|()| self.step(rows)),
        });
        result.with_context(|| source.name())
    }

    fn turn_frame(&mut self) {
        self.now.tick = self.ticks_run;
        self.ticks_run += 1;
        self.changes.clear();
    }

    /// Moves on to the next frame, which has these rows.
    pub(crate) fn step(&mut self, rows: &[Row]) -> Result<()> {
        self.turn_frame();
        self.now.time_s = self.now.tick as f64 / self.tick_rate_hz;
        self.retired.drain(..).try_for_each(|handle| self.registry.release(handle))?;

        // Handles break ties, so they are issued in the order of the ids, whatever the order of the file.
        let mut by_id: Vec<&Row> = rows.iter().collect();
        by_id.sort_by_key(|row| (row.id.len(), &row.id));
        for row in by_id {
            self.apply(row).with_context(|| format!("line {}", row.line))?;
        }
        self.seat_viewers()?;
        ensure!(
            self.actors.len() * self.connections.len() <= limits::PAIRS,
            "line {}: too many actors for so many connections: the limit on their product is {}",
            rows.last().map_or(0, |row| row.line),
            limits::PAIRS
        );
        self.settle_actors();
        self.route_actors()
    }

    /// The id of an actor or a connection that exists, or did in the last frame.
    pub(crate) fn name(&self, handle: Handle) -> &str {
        self.recorded.former_name(handle).unwrap_or_else(|| self.names.get(handle.index()).map_or("", Name::as_str))
    }

    pub(crate) fn name_hash(&self, handle: Handle) -> u64 {
        let present = || self.name_hashes.get(handle.index()).copied().unwrap_or_default();
        self.recorded.former_name(handle).map_or_else(present, |name| xxh3_64(name.as_bytes()))
    }

    pub(crate) fn actor_count(&self) -> usize {
        self.actors.len() + self.recorded_actor_count()
    }

    /// What may have been a typing mistake in the rows so far.
    pub(crate) fn warnings(&self) -> Vec<String> {
        let warn = |(column, name): &(_, Name)| {
            format!("the {column} {} never appeared, so the actors that name it were not sent", quoted(name))
        };
        self.awaited.iter().take(10).map(warn).collect()
    }

    fn apply(&mut self, row: &Row) -> Result<()> {
        let handle = self.actors.get(&row.id).copied();
        let kind = match handle.and_then(|handle| self.now.actor(handle)) {
            Some(actor) => Some(actor.kind),
            None => self.pawns.contains_key(&row.id).then_some(Kind::Viewer),
        };
        match (kind, row.kind) {
            (Some(old), Some(new)) if old != new => {
                let (id, old, new) = (quoted(&row.id), old.word(), new.word());
                bail!("{id} has the kind {old}, and cannot become {new} without a despawn")
            }
            (None, _) => check_first_row(row)?,
            _ => {}
        }
        match kind.or(row.kind).unwrap_or(Kind::Zombie) {
            Kind::Viewer => self.apply_to_viewer(row),
            kind => self.apply_to_actor(handle, kind, row),
        }
    }

    fn make_slot(&mut self, handle: Handle) {
        let slots = self.names.len().max(handle.index() + 1);
        self.names.resize(slots, Name::default());
        self.name_hashes.resize(slots, 0);
        self.details.resize(slots, Details::default());
        self.now.actors.resize(slots, None);
    }

    fn issue(&mut self, name: &Name) -> Result<Handle> {
        let handle = self.registry.issue()?;
        self.make_slot(handle);
        self.names[handle.index()].clone_from(name);
        self.name_hashes[handle.index()] = xxh3_64(name.as_bytes());
        self.links_changed = true;
        Ok(handle)
    }

    fn retire(&mut self, handle: Handle) {
        self.retired.push(handle);
        self.links_changed = true;
    }

    fn group(&mut self, team: &Name) -> u32 {
        let next = self.teams.len() as u32 + 1;
        *self.teams.entry(team.clone()).or_insert(next)
    }
}

/// A misspelt id would otherwise make a new entity at the origin.
fn check_first_row(row: &Row) -> Result<()> {
    let needs_place = !matches!(row.kind, Some(Kind::Always | Kind::Owned)) && row.parent.is_none();
    let has_place = row.position_cm[..2].iter().all(Option::is_some);
    let id = || quoted(&row.id);
    ensure!(has_place || row.event != Some(Event::Despawn), "{} cannot despawn, as it does not exist", id());
    ensure!(has_place || !needs_place, "{} does not exist yet, and its first row needs both x and y", id());
    Ok(())
}

/// Takes the value of a cell unless it is empty, and returns whether that was a change.
fn update<T: Clone + PartialEq>(field: &mut Option<T>, cell: &Option<T>) -> bool {
    let is_change = cell.is_some() && cell != field;
    if is_change {
        field.clone_from(cell);
    }
    is_change
}

fn overlay<T: Copy>(old: [T; 3], cells: [Option<T>; 3]) -> [T; 3] {
    std::array::from_fn(|axis| cells[axis].unwrap_or(old[axis]))
}
