//! The host's end of a recording, which turns frame logs into text.

use std::sync::Arc;
use std::sync::mpsc::{Receiver, TryRecvError};

use super::csv::row::COLUMNS;
use super::csv::write;
use super::frame_log::FrameLog;
use super::records::RecordingRead;

/// More than the last row takes.
const END_BYTES: u64 = 64;

/// The text of one recording, as far as the graph has got. Dropping it stops the recording.
#[derive(Debug)]
pub struct Recording {
    /// `None` once the last row has been written.
    logs: Option<Receiver<Arc<FrameLog>>>,
    /// The frame after the last one that was written.
    next_frame: Option<u64>,
    room_bytes: u64,
    text: String,
    taken_bytes: usize,
}

impl Recording {
    pub(super) fn new(logs: Receiver<Arc<FrameLog>>, max_bytes: u64) -> Self {
        let text = COLUMNS.join(",") + "\n";
        let room_bytes = max_bytes - END_BYTES - text.len() as u64;
        Self { logs: Some(logs), next_frame: None, room_bytes, text, taken_bytes: 0 }
    }

    /// Writes the next bytes of the file. Fewer than fit means that there are no more for now.
    pub fn read(&mut self, bytes: &mut [u8]) -> RecordingRead {
        let mut filled = 0;
        while filled < bytes.len() && (self.taken_bytes < self.text.len() || self.write_next_frame()) {
            let waiting = &self.text.as_bytes()[self.taken_bytes..];
            let count = waiting.len().min(bytes.len() - filled);
            bytes[filled..filled + count].copy_from_slice(&waiting[..count]);
            (filled, self.taken_bytes) = (filled + count, self.taken_bytes + count);
        }
        let is_finished = self.logs.is_none() && self.taken_bytes == self.text.len();
        RecordingRead { bytes: filled as u32, is_finished: is_finished.into() }
    }

    /// Replaces the text with the next frame, or with the last row. Gives false if there is nothing to write yet.
    fn write_next_frame(&mut self) -> bool {
        self.text.clear();
        self.taken_bytes = 0;
        match self.logs.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return false,
            Some(Err(TryRecvError::Disconnected)) => {}
            Some(Ok(log)) => {
                write::frame(&log, self.next_frame.is_none(), &mut self.text);
                if let Some(room_bytes) = self.room_bytes.checked_sub(self.text.len() as u64) {
                    (self.room_bytes, self.next_frame) = (room_bytes, Some(log.frame() + 1));
                    return true;
                }
                self.text.clear();
            }
        }
        write::end(self.next_frame.unwrap_or(0), &mut self.text);
        self.logs = None;
        true
    }
}
