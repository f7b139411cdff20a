//! The game's side of a run: applies rows, and tells the servers what changed.

mod actors;
mod cells;
mod ids;
mod recorded;
mod routes;
mod snapshot;
mod viewers;

use anyhow::{Context, Result, bail, ensure};
use xxhash_rust::xxh3::xxh3_64;
use zopt_core::recording::Entry;
use zopt_core::{Handle, Registry};

use crate::files::quoted;
use crate::limits;
use crate::row::{Event, Kind, Row};
use crate::source::Source;
use actors::Actors;
use ids::Ids;
use recorded::Recorded;
pub(crate) use recorded::recorded_id;
pub(crate) use routes::NOWHERE;
use routes::Routes;
pub(crate) use snapshot::{Actor, Changes, Connection, Snapshot};
use viewers::Viewers;

pub(crate) struct World {
    pub(crate) now: Snapshot,
    pub(crate) changes: Changes,
    pub(crate) tick_rate_hz: f64,
    /// As the source numbers it.
    pub(crate) frame: i64,
    /// In a recording, what the game did in this frame. Of the changes, only `departed` is then filled.
    pub(crate) calls: Option<Vec<Entry>>,
    /// What the library took to walk the zombies to this frame.
    pub(crate) walk_us: f64,
    ticks_run: u64,
    ids: Ids,
    actors: Actors,
    viewers: Viewers,
    routes: Routes,
    recorded: Recorded,
}

impl World {
    pub(crate) fn new(tick_rate_hz: f64) -> Self {
        let (now, changes, actors, viewers, routes, recorded) = Default::default();
        let (frame, calls, walk_us, ticks_run, ids) = (0, None, 0.0, 0, Ids::new());
        Self { now, changes, tick_rate_hz, frame, calls, walk_us, ticks_run, ids, actors, viewers, routes, recorded }
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.ids.registry
    }

    /// Moves on to a source's next frame, and leaves its rows in `rows`.
    pub(crate) fn advance(&mut self, source: &mut dyn Source, frame: i64, rows: &mut Vec<Row>) -> Result<()> {
        self.frame = frame;
        rows.clear();
        let result = source.read_calls().and_then(|calls| match calls {
            Some(calls) => self.follow(calls),
            None => source.read_frame(frame, rows).and_then(|()| self.step(rows)),
        });
        self.walk_us = source.walk_us();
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
        self.ids.release_retired()?;

        // Handles break ties, so they are issued in the order of the ids, whatever the order of the file.
        let mut by_id: Vec<&Row> = rows.iter().collect();
        by_id.sort_by_key(|row| (row.id.len(), &row.id));
        for row in by_id {
            self.apply(row).with_context(|| format!("line {}", row.line))?;
        }
        self.viewers.seat(&mut self.now, &mut self.changes, &mut self.ids)?;
        ensure!(
            self.actors.count() * self.now.connections.len() <= limits::PAIRS,
            "line {}: too many actors for so many connections: the limit on their product is {}",
            rows.last().map_or(0, |row| row.line),
            limits::PAIRS
        );
        self.actors.settle(&mut self.now, &mut self.changes, self.tick_rate_hz);
        self.routes.route(&mut self.now, &mut self.changes, &mut self.ids, &self.actors, &self.viewers)
    }

    /// The id of an actor or a connection that exists, or did in the last frame.
    pub(crate) fn name(&self, handle: Handle) -> &str {
        self.recorded.former_name(handle).unwrap_or_else(|| self.ids.name(handle))
    }

    pub(crate) fn name_hash(&self, handle: Handle) -> u64 {
        self.recorded.former_name(handle).map_or_else(|| self.ids.name_hash(handle), |name| xxh3_64(name.as_bytes()))
    }

    pub(crate) fn actor_count(&self) -> usize {
        self.actors.count() + self.recorded.actor_count()
    }

    /// What may have been a typing mistake in the rows so far.
    pub(crate) fn warnings(&self) -> Vec<String> {
        self.routes.warnings()
    }

    fn apply(&mut self, row: &Row) -> Result<()> {
        let handle = self.actors.find(&row.id);
        let kind = match handle.and_then(|handle| self.now.actor(handle)) {
            Some(actor) => Some(actor.kind),
            None => self.viewers.has(&row.id).then_some(Kind::Viewer),
        };
        match (kind, row.kind) {
            (Some(old), Some(new)) if old != new => {
                let (id, old, new) = (quoted(&row.id), old.word(), new.word());
                bail!("{id} has the kind {old}, and cannot become {new} without a despawn")
            }
            (None, _) => check_first_row(row)?,
            _ => {}
        }
        let Self { now, changes, ids, actors, viewers, routes, .. } = self;
        let kind = kind.or(row.kind).unwrap_or(Kind::Zombie);
        if kind == Kind::Viewer {
            let team = row.team.as_ref().filter(|_| row.event != Some(Event::Despawn));
            return viewers.apply(row, team.map(|team| routes.group(team)));
        }
        let handle = handle.map_or_else(|| actors.spawn(now, changes, ids, kind, row), Ok)?;
        routes.link(handle, kind, row);
        actors.apply(now, changes, handle, row);
        if row.event == Some(Event::Despawn) {
            actors.despawn(now, changes, handle, kind, row);
            routes.unlink(handle);
            ids.retire(handle);
        }
        Ok(())
    }

    /// Moves on to the next frame, in which the game made these calls.
    fn follow(&mut self, calls: Vec<Entry>) -> Result<()> {
        self.recorded.check_indices(&calls).with_context(|| format!("frame {}", self.frame))?;
        self.turn_frame();
        self.recorded.follower(&mut self.now, &mut self.changes, &mut self.ids).follow(&calls)?;
        self.calls = Some(calls);
        Ok(())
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
