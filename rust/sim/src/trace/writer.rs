//! Writes rows as a trace.

use std::path::Path;

use anyhow::Result;

use super::columns::Column;
use crate::files::CsvFile;
use crate::row::{Event, Kind, Row};

/// Writes every number with the digits that read back as the same bits, so a recording replays to the same sends.
pub(crate) struct Recorder {
    file: CsvFile,
    has_speed: bool,
}

impl Recorder {
    pub(crate) fn create(path: &Path, has_speed: bool) -> Result<Self> {
        let columns = &Column::WORDS[..Column::Speed as usize + usize::from(has_speed)];
        CsvFile::create(path, columns).map(|file| Self { file, has_speed })
    }

    pub(crate) fn write(&mut self, frame: i64, rows: &[Row]) -> Result<()> {
        rows.iter().try_for_each(|row| {
            self.file.write((
                (frame, row.id.as_str(), row.kind.map(Kind::word)),
                (row.position_cm, row.velocity_cm_s),
                (row.yaw_degrees, row.pitch_degrees, row.fov_degrees, row.connection.as_deref()),
                (row.cull_distance_cm, row.rate_hz, row.priority),
                (row.parent.as_deref(), row.team.as_deref(), row.event.map(Event::word)),
                &[row.speed_cm_s][..usize::from(self.has_speed)],
            ))
        })
    }

    pub(crate) fn finish(self) -> Result<()> {
        self.file.finish()
    }
}
