//! Writes rows as a trace.

use std::path::Path;

use anyhow::Result;

use super::columns::Column;
use crate::files::CsvFile;
use crate::row::{Event, Kind, Row};

/// Writes every number with the digits that read back as the same bits, so a recording replays to the same sends.
pub(crate) struct Recorder(CsvFile);

impl Recorder {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        CsvFile::create(path, Column::WORDS).map(Self)
    }

    pub(crate) fn write(&mut self, frame: i64, rows: &[Row]) -> Result<()> {
        rows.iter().try_for_each(|row| {
            self.0.write((
                (frame, row.id.as_str(), row.kind.map(Kind::word)),
                (row.position_cm, row.velocity_cm_s),
                (row.yaw_degrees, row.pitch_degrees, row.fov_degrees, row.connection.as_deref()),
                (row.cull_distance_cm, row.rate_hz, row.priority),
                (row.parent.as_deref(), row.team.as_deref(), row.event.map(Event::word)),
            ))
        })
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.0.finish()
    }
}
