//! The send log and the zombie log.

use std::path::Path;

use anyhow::Result;
use zopt_core::Handle;
use zopt_core::manager::{Lod, Rank};

use crate::files::{CsvFile, as_text};
use crate::server::Server;
use crate::world::World;

pub(crate) struct SendLog(CsvFile);

impl SendLog {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        CsvFile::create(path, &["frame", "connection", "id", "event"]).map(Self)
    }

    pub(crate) fn write(&mut self, frame: i64, world: &World, server: &Server) -> Result<()> {
        for list in server.lists().iter() {
            let connection = as_text(world.name(list.connection));
            for (actor, event) in list.events() {
                self.0.write((frame, &connection, as_text(world.name(actor)), event))?;
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.0.finish()
    }
}

pub(crate) struct ZombieLog {
    file: CsvFile,
    /// The last row for each index of a handle.
    logged: Vec<Option<(Handle, Lod, Rank, f32)>>,
}

impl ZombieLog {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Ok(Self { file: CsvFile::create(path, &["frame", "id", "lod", "rank", "rate_hz"])?, logged: Vec::new() })
    }

    pub(crate) fn write(&mut self, frame: i64, world: &World, server: &Server) -> Result<()> {
        self.logged.resize(world.now.actors.len(), None);
        let zombies = world.now.actors.iter().flatten().filter(|actor| actor.kind.is_zombie());
        for zombie in zombies {
            let handle = zombie.state.actor;
            let Some(status) = server.status(handle) else { continue };
            let rate_hz = zombie.rate_hz.unwrap_or(status.rate_hz);
            let row = (handle, status.lod, status.rank, rate_hz);
            if self.logged[handle.index()].replace(row) != Some(row) {
                let lod = ["0", "1", "2", "3"].get(status.lod.0 as usize).unwrap_or(&"invisible");
                let rank = (status.rank != Rank::NONE).then_some(status.rank.0);
                self.file.write((frame, as_text(world.name(handle)), lod, rank, rate_hz.to_string()))?;
            }
        }
        Ok(())
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.file.finish()
    }
}
